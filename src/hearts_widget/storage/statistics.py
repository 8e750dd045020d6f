"""How the person has done over their saved casual matches."""

from collections import defaultdict
from dataclasses import dataclass

from hearts_widget.core import Rules
from hearts_widget.storage.folder import FileStamp
from hearts_widget.storage.games import game_key, game_name, rules_of_game
from hearts_widget.storage.match_summary import MatchSummary
from hearts_widget.storage.match_totals import MatchTotals
from hearts_widget.storage.save_file import retry_failed_writes
from hearts_widget.storage.summary_cache import all_summaries


@dataclass(frozen=True)
class GameStatistics:
    """Totals over the matches of one game. Matches count once over, and deals once finished."""

    played: int
    won: int
    """Shared wins included."""
    deals: int
    points_a_deal: float | None
    moons: int
    queens: int
    """Deals in which you took `big_card`."""
    big_card: str | None
    """The game's costliest card, if one stands out as the queen of spades does."""


@dataclass(frozen=True)
class Statistics:
    """`played`, `won` and `deals` count every game. Points, moons and queens are `game`'s alone."""

    played: int
    won: int
    deals: int
    points_a_deal: float | None
    moons: int
    queens: int
    unreadable: tuple[str, ...]
    """Saves that could not be read, and so were not counted."""
    game: str
    """The table's game or, if you have finished no deal of it, the one that you played last."""
    by_game: dict[str, GameStatistics]


@dataclass(frozen=True)
class SavedGame:
    """The person's saves of one game, the last played first."""

    rules: Rules
    saves: dict[FileStamp, MatchSummary]


def saved_games(at_table: Rules) -> tuple[dict[str, SavedGame], list[str]]:
    """The games by name, `Statistics.game` first, and the names of the unreadable saves."""
    retry_failed_writes()
    summaries, unreadable = all_summaries()
    by_key: dict[str, dict[FileStamp, MatchSummary]] = defaultdict(dict)
    for stamp, summary in summaries.items():
        if summary.deals_to_grade or summary.totals.played:
            by_key[summary.game][stamp] = summary
    own = game_key(at_table)

    def rank(key: str) -> tuple[bool, bool]:
        return not any(each.totals.deals for each in by_key[key].values()), key != own

    keys = sorted(by_key or [own], key=rank)
    return {game_name(key): SavedGame(rules_of_game(key), by_key[key]) for key in keys}, unreadable


def gather_statistics(at_table: Rules) -> Statistics:
    games, unreadable = saved_games(at_table)
    by_game = {name: _statistics_of(game) for name, game in games.items()}
    name, first = next(iter(by_game.items()))
    return Statistics(
        sum(each.played for each in by_game.values()),
        sum(each.won for each in by_game.values()),
        sum(each.deals for each in by_game.values()),
        first.points_a_deal,
        first.moons,
        first.queens,
        tuple(unreadable),
        name,
        by_game,
    )


def _statistics_of(game: SavedGame) -> GameStatistics:
    total = MatchTotals(*map(sum, zip(*(each.totals for each in game.saves.values()), strict=True)))
    average = total.points / total.deals if total.deals else None
    big_card = next(map(str, game.rules.big_cards), None)
    return GameStatistics(
        total.played, total.won, total.deals, average, total.moons, total.queens, big_card
    )
