"""One joblib task: plays a block of deals, passing the turn between the bots' processes."""

import sys
from contextlib import closing

from hearts_widget.grader.process.messages import BotStoppedError, PlayReply, PlayRequest
from hearts_widget.grader.scheduling.block import AGAINST, Attempt, BlockReport
from hearts_widget.grader.scheduling.block_processes import BlockProcesses, ProcessKey
from hearts_widget.grader.scheduling.sittings import Sitting
from hearts_widget.grader.scheduling.task_group import TaskGroup
from hearts_widget.grader.scheduling.totals import EntrantTotals
from hearts_widget.grader.seating import starting_match

CAN_START_PROCESSES = sys.platform not in ("emscripten", "wasi")


def play_block(attempt: Attempt, group: TaskGroup) -> tuple[int, BlockReport]:
    """Play the block or run its check, and return its number and its report."""
    block, report = attempt.block, BlockReport()
    processes = BlockProcesses(attempt, report, group, is_watched=CAN_START_PROCESSES)
    with group.running_task(), closing(processes):
        if block.check:
            _run_check(block.entrants[0].name, processes, report)
            return attempt.number, report
        report.totals = {entrant.name: EntrantTotals() for entrant in block.entrants}
        for seed in block.seeds:
            for totals in report.totals.values():
                totals.begin_deal()
            for table in block.tables_for(seed):
                if report.stops.keys().isdisjoint(table):
                    _play_table(seed, table, processes, report)
                    if not attempt.earlier_stops:
                        report.progress_shown += group.report_progress(1)
    return attempt.number, report


def _run_check(name: str, processes: BlockProcesses, report: BlockReport) -> None:
    if processes.start((name, 0)):
        try:
            report.check = processes[name, 0].check()
        except BotStoppedError as stopped:
            processes.stop(name, stopped)


def _play_table(
    seed: int, table: tuple[str, ...], processes: BlockProcesses, report: BlockReport
) -> None:
    # An entrant that sits twice has two processes, so that its copies share nothing.
    keys = [
        (player, 0 if player == AGAINST else table[:seat].count(player))
        for seat, player in enumerate(table)
    ]
    seated = [key for key in dict.fromkeys(keys) if key[0] != AGAINST or not processes.built_in]
    if not all(map(processes.start, seated)):
        return
    replies: dict[ProcessKey, list[PlayReply]] = {key: [] for key in seated}
    cards: list[str] = []
    turn: int | None = starting_match(seed, processes.rules).turn if len(seated) > 1 else 0
    while turn is not None:
        key = keys[turn] if keys[turn] in seated else seated[0]
        seats = tuple(seat for seat in range(4) if keys[seat] == key)
        try:
            reply = processes[key].play(PlayRequest(seed, seats, cards, not replies[key]))
        except BotStoppedError as stopped:
            sitting = Sitting(seed, seats[0], table, " ".join([*cards, *stopped.cards]))
            processes.stop(key[0], stopped, sitting)
            return
        replies[key].append(reply)
        cards += reply["cards"]
        turn = reply["turn"]
    assert reply["deal_result"]
    for seat, player in enumerate(table):
        if player != AGAINST:
            sitting = Sitting(seed, seat, table, " ".join(cards))
            report.totals[player].add_sitting(sitting, reply["deal_result"], replies[keys[seat]])
