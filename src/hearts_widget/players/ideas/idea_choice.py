"""Chooses which idea a hint gives, when several fit the move."""

from hearts_widget.core import QUEEN_OF_SPADES, Card, Move
from hearts_widget.players.ideas.findings import Findings, Rival
from hearts_widget.players.ideas.idea import Idea, ideas_of
from hearts_widget.players.ideas.pass_criteria import LEAST_COURT_RANK, kept_in, shortened_suits
from hearts_widget.players.ideas.situation import Situation, outranks_the_queen

MOST_WINS_FOR_AN_EXIT = 2 / 3
# When the search gives nothing to choose by, the idea that says most about the move comes first.
_IDEA_PRIORITY = (
    *("shoot the moon", "stop the moon", "win the jack", "drop the queen", "keep the jack"),
    *("duck", "flush the queen", "win clean", "win high", "dodge the queen", "stay low"),
    *("short suit", "shed a danger", "keep low cards", "exit", "lead high early"),
)


def choose_idea(now: Situation, move: Move, findings: Findings, rival: Rival | None) -> Idea | None:
    """Pick the idea that fits, that the search supports, and that best tells the moves apart."""
    # The passes worth weighing are so alike that they nearly always share their ideas.
    shared = ideas_of(now, rival.move) if rival and isinstance(move, Card) else []

    def rank(idea: Idea) -> tuple[int, ...]:
        return (
            idea not in ("shoot the moon", "stop the moon"),
            idea == "dodge the queen" and not now.top,  # nearly any lead fits this idea
            idea in shared,
            idea != findings.hinted,
            not _beats_short_suit(idea, now, move, rival),
            _IDEA_PRIORITY.index(idea),
        )

    ideas = (idea for idea in ideas_of(now, move) if _search_supports(idea, now, findings, rival))
    return min(ideas, key=rank, default=None)


def _search_supports(idea: Idea, now: Situation, findings: Findings, rival: Rival | None) -> bool:
    if idea == "shoot the moon":
        return bool(findings.moon or (rival and rival.moons))
    if idea == "stop the moon":
        return rival is not None and rival.event == "their moon"
    if idea == "keep the jack":
        return any(each.move == "JD" for each in findings.rivals)
    if idea == "dodge the queen" and not now.top:
        return any(each.event == "queen" for each in findings.rivals)
    return idea != "exit" or (findings.wins_the_trick or 0) <= MOST_WINS_FOR_AN_EXIT


def _beats_short_suit(idea: Idea, now: Situation, move: Move, rival: Rival | None) -> bool:
    """Whether the idea says more than that the move shortens a suit, as very many moves do."""
    if not isinstance(move, Card):
        empties_a_suit = any(not kept_in(now, move, suit) for suit in shortened_suits(now, move))
        return idea == "shed a danger" and (QUEEN_OF_SPADES in move or not empties_a_suit)
    is_last_of_its_suit = len(now.held_in(move.suit)) == 1
    if idea == "exit":
        return bool(rival and rival.wins_the_trick_more and rival.cost)
    if idea == "lead high early":
        return move.rank >= LEAST_COURT_RANK and not is_last_of_its_suit
    may_win_the_queen = outranks_the_queen(move) and now.queen_is_out
    return idea == "shed a danger" and (may_win_the_queen or not is_last_of_its_suit)
