"""Plays timed players against each other for the strength benchmarks, and logs the results.

Import this before anything that imports NumPy, which reads its thread count only once.
"""

import argparse
import inspect
import json
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from math import ceil, sqrt
from pathlib import Path
from statistics import fmean
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["MKL_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

from held_out_players import HELD_OUT_PLAYERS

from hearts_widget.cli.grading import chosen_rules
from hearts_widget.core import SEATS, Match, Rules, View
from hearts_widget.core.deal import Move
from hearts_widget.grader.seating import DEALS_PER_SEED, starting_match
from hearts_widget.players import BUILT_INS, Bot, ask, estimates, make_bot

Settings = dict[str, Any]


class TimedPlayer:
    """A named player, and the CPU time of each decision in which it had a choice."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self.bot = name, bot
        self.ms: list[float] = []

    def move(self, view: View) -> Move:
        start = time.process_time()
        decision = ask(self.bot, view)
        if len(view.legal) > 1:
            self.ms.append(round(1000 * (time.process_time() - start), 3))
        return decision.move


def timed_player(spec: str) -> TimedPlayer:
    """The player written as `name`, or as `name:64` to set its samples or iterations."""
    name, colon, effort = (part.strip() for part in spec.lower().partition(":"))
    bot = HELD_OUT_PLAYERS.get(name) or make_bot(name)
    if not colon:
        return TimedPlayer(name, bot)
    make: Callable[..., Bot] = BUILT_INS[name]
    for option in ("samples", "iterations"):
        if option in inspect.signature(make).parameters:
            count = int(effort) if effort.isdecimal() else effort
            return TimedPlayer(f"{name}:{count}", make(**{option: count}))
    raise ValueError(f"{name} has neither samples nor iterations to set.")


@dataclass(frozen=True)
class GameResult:
    """One pair of deals, or one match. Each pair of values is the player's, then the rival's."""

    score: float
    """The margin, or the player's share of the win."""
    moons: tuple[int, int]
    ms: tuple[list[float], list[float]]


def play(match: Match, table: Sequence[TimedPlayer], *, one_deal: bool = False) -> Match:
    while (seat := match.turn) is not None and not (one_deal and match.deals[0].is_over):
        match = match.after(table[seat].move(match.view(seat)))
    return match


def play_pair(
    player: TimedPlayer, rival: TimedPlayer, seed: int, rules: Rules
) -> tuple[float, list[TimedPlayer]]:
    """The margin over one deal played from both pairs of seats, and who shot any moons."""
    start = starting_match(seed, rules)
    lead, shooters = 0, []
    for table in ([player, rival] * 2, [rival, player] * 2):
        deal = play(start, table, one_deal=True).deals[0]
        lead += sum(deal.points[seat] * (1 if table[seat] is rival else -1) for seat in SEATS)
        if deal.shooter is not None:
            shooters.append(table[deal.shooter])
    return lead / 4, shooters


def play_match(
    player: TimedPlayer, rival: TimedPlayer, seed: int, rules: Rules
) -> tuple[float, list[TimedPlayer]]:
    """The player's share of the win against three rivals, and who shot any moons."""
    own = SEATS[seed % 4]
    table = [player if seat is own else rival for seat in SEATS]
    match = play(Match(seed=seed, rules=rules), table)
    shooters = [table[deal.shooter] for deal in match.deals if deal.shooter is not None]
    return (own in match.winners) / len(match.winners), shooters


MODES = {"deals": play_pair, "matches": play_match}


def add_run_options(parser: argparse.ArgumentParser, mode: str, count: int) -> None:
    """Add the arguments that `run` needs."""
    parser.set_defaults(mode=mode)
    parser.add_argument("player", help="a built-in player, such as expert or expert:64")
    parser.add_argument(f"--{mode}", dest="count", type=int, default=count, help=f"default {count}")
    parser.add_argument("--seed", type=int, default=0, help="different seeds share no deals")
    parser.add_argument("--log", type=Path, help="a JSONL file to append to and resume from")


def run(
    player: TimedPlayer, rival: TimedPlayer, args: argparse.Namespace, rules: Rules | None = None
) -> str:
    """Play what the log still lacks, and return the summary."""
    if not 1 <= args.count <= DEALS_PER_SEED:
        raise ValueError(f"--{args.mode} must be from 1 to {DEALS_PER_SEED:,}.")
    rules = rules or chosen_rules(args)
    first_seed = Match(seed=args.seed * DEALS_PER_SEED).seed  # refused before a log is begun
    settings = {"mode": args.mode, "seed": args.seed, "player": player.name, "rival": rival.name}
    settings |= json.loads(json.dumps(asdict(rules), default=dict))  # as a log gives them back
    results = resume_log(args.log, settings) if args.log else []
    for number in range(len(results), args.count):
        marks = len(player.ms), len(rival.ms)
        score, shooters = MODES[args.mode](player, rival, first_seed + number, rules)
        moons = shooters.count(player), shooters.count(rival)
        results.append(GameResult(score, moons, (player.ms[marks[0] :], rival.ms[marks[1] :])))
        if args.log:
            append_line(args.log, {"number": number, **asdict(results[-1])})
    return summarise(settings, results[: args.count])


def append_line(log: Path, record: dict[str, Any]) -> None:
    with log.open("a", encoding="utf-8") as file:
        file.write(json.dumps(record) + "\n")


def read_log(log: Path) -> tuple[Settings, list[GameResult]]:
    """A log's settings and results, less a last line that is still unfinished."""
    try:
        header, *rows = map(json.loads, log.read_bytes().split(b"\n")[:-1])
        numbers = [row.pop("number") for row in rows]
        settings, results = header["settings"], [GameResult(**row) for row in rows]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{log} is not a benchmark log.") from None
    if numbers != list(range(len(rows))):
        raise ValueError(f"{log} repeats or skips a game. Did two runs write to it at once?")
    return settings, results


def resume_log(log: Path, settings: Settings) -> list[GameResult]:
    """The results so far, with the log made ready for the next."""
    if not log.exists() or not log.stat().st_size:
        append_line(log, {"settings": settings})
    logged, results = read_log(log)
    require_same(logged, settings, f"{log} was made with other settings")
    os.truncate(log, log.read_bytes().rfind(b"\n") + 1)
    return results


def require_same(first: Settings, second: Settings, complaint: str) -> None:
    changed = [key for key in first | second if first.get(key) != second.get(key)]
    if changed:
        details = "; ".join(f"{key} {first.get(key)}, not {second.get(key)}" for key in changed)
        raise ValueError(f"{complaint}: {details}.")


def mean_interval(values: Sequence[float]) -> str:
    return repr(estimates.interval(values))


def share_interval(wins: Sequence[float]) -> str:
    """Wilson's interval, which stays sensible when nearly every match is won or lost."""
    share, prior = fmean(wins), estimates.Z_95**2 / len(wins)
    centre = (share + prior / 2) / (1 + prior)
    error = sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    return f"{share:.1%} ({max(centre - error, 0):.1%} to {centre + error:.1%})"


def title(settings: Settings) -> str:
    rules = Rules(**{name: settings[name] for name in asdict(Rules())})
    return f"{settings['player']} against {settings['rival']}, seed {settings['seed']}, {rules}"


def summarise(settings: Settings, results: Sequence[GameResult]) -> str:
    if not results:
        return f"{title(settings)}\nNothing is finished yet."
    scores = [result.score for result in results]
    if settings["mode"] == "deals":
        outcome = f"Margin: {mean_interval(scores)} over {len(scores)} deals, each played twice"
    else:
        outcome = f"Won: {share_interval(scores)} of {len(scores)} matches against three"
    made, conceded = (sum(result.moons[side] for result in results) for side in (0, 1))
    lines = [title(settings), outcome, f"Moons: {made} made, {conceded} conceded"]
    for side, role in enumerate(("player", "rival")):
        ms = sorted(each for result in results for each in result.ms[side])
        lines.append(
            f"CPU a decision, {settings[role]}: {fmean(ms):.2f} ms mean, "
            f"{ms[ceil(0.99 * len(ms)) - 1]:.2f} ms p99, of {len(ms):,}"
        )
    return "\n".join(lines)


def compare(first_log: Path, second_log: Path) -> str:
    """How much better the first log's player did, game by game, over the games in both."""
    (first, ours), (second, theirs) = read_log(first_log), read_log(second_log)
    anyone = {"player": None, "rival": None}
    require_same(first | anyone, second | anyone, "The logs are not of the same games")
    gains = [one.score - other.score for one, other in zip(ours, theirs, strict=False)]
    if not gains:
        raise ValueError("The logs have no finished game in common.")
    count = len(gains)
    difference = f"First less second: {mean_interval(gains)} over {count} {first['mode']}"
    return "\n\n".join(
        [summarise(first, ours[:count]), summarise(second, theirs[:count]), difference]
    )


def main(parser: argparse.ArgumentParser, command: Callable[[argparse.Namespace], str]) -> None:
    """Print what `command` returns, or its complaint about the input without a traceback."""
    try:
        print(command(parser.parse_args()))
    except (ValueError, OSError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
