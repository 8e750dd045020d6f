"""The teacher's screen: what it shows of a poll, and what its buttons do."""

from collections import Counter

from hearts_widget.core import Card, Move
from hearts_widget.core.checks import one_of
from hearts_widget.guests.audience.room import Room
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.panes.exercise_state import card_codes
from hearts_widget.table.protocol.commands import AskRoom
from hearts_widget.table.protocol.room import RoomScreen, ShownPoll, Split, SplitRow

MOST_ROWS = 5
_ACTS = ("link", "reach", "end", "close", "split", "hide", "reveal", "again")


def describe_screen(room: Room, voting: Voting | None) -> RoomScreen:
    with room.lock:
        return {
            "link_id": room.link_id,
            "phones": len(room.phones),
            "poll": _describe_poll(voting) if voting else None,
        }


def press(room: Room, voting: Voting | None, pressed: AskRoom) -> None:
    """Do what a button asks. One that was meant for an earlier poll does nothing."""
    with refuse_bad_input():
        act = one_of(pressed.act, "act", _ACTS)
    if act == "reach":
        try:
            room.serve(room.reach.moved_to(pressed.value))
        except (OSError, ValueError) as error:
            raise Refusal(str(error)) from None
    elif act == "end":
        room.close()
    if voting is None or voting.number != pressed.poll:
        return
    if act == "close":
        room.close_poll(voting)
    elif act in ("split", "hide"):
        with room.changing(voting):
            voting.is_split_shown = act == "split"
    elif act == "reveal":
        room.reveal(voting)
    elif act == "again":
        room.ask_again(voting)


def _describe_poll(voting: Voting) -> ShownPoll:
    version = voting.changes, voting.seconds_left
    if voting.last_shown and voting.last_shown[0] == version:
        return voting.last_shown[1]
    is_decided = voting.is_turn and voting.stage != "open"
    has_split = voting.is_split_shown or is_decided or voting.stage == "revealed"
    leaders = voting.leaders if is_decided and voting.played is None else []
    shown: ShownPoll = {
        "number": voting.number,
        "stage": voting.stage,
        "exercise": voting.exercise,
        "voted": voting.counts.total(),
        "seconds_left": version[1],
        "split": _describe_split(voting) if has_split else None,
        "is_turn": voting.is_turn,
        "tied": list(map(card_codes, leaders)) if len(leaders) > 1 else [],
        "played": card_codes(voting.played),
    }
    voting.last_shown = version, shown
    return shown


def _describe_split(voting: Voting) -> Split:
    counts, is_revealed = voting.counts, voting.stage == "revealed"
    before, moves = voting.earlier_counts, voting.ranked[:MOST_ROWS]
    if is_revealed and voting.answer and voting.answer not in moves:
        moves = [*moves[: MOST_ROWS - 1], voting.answer]

    def row(move: Move) -> SplitRow:
        mark = voting.marks.get(move) if is_revealed else None
        cost = None
        if mark is not None:
            cost = mark.costs.get(move, mark.cost) if isinstance(move, Card) else mark.cost
        return {
            "cards": card_codes(move),
            "votes": counts[move],
            "earlier_votes": before[move],
            "mark": voting.described_mark(move) if is_revealed else None,
            "cost": None if cost is None else round(cost, 1),
        }

    by_card = Counter[str]()
    for move, votes in counts.items():
        by_card.update(dict.fromkeys(card_codes(move), votes))
    return {
        "rows": list(map(row, moves)),
        "other_votes": counts.total() - sum(counts[move] for move in moves),
        "other_earlier_votes": before.total() - sum(before[move] for move in moves),
        "earlier_total": before.total() if voting.earlier else None,
        "by_card": dict(by_card),
        "answer": voting.answer_mark() if is_revealed else None,
        "summary": _summary(voting, counts, before) if is_revealed else "",
    }


def _summary(voting: Voting, counts: Counter[Move], before: Counter[Move]) -> str:
    if voting.failure:
        return f"The coach could not mark every vote. {voting.failure}"
    if voting.answer_mark() is None or any(move not in voting.marks for move in counts + before):
        return "The coach is still marking…"

    def share(votes: Counter[Move]) -> str:
        right = sum(count for move, count in votes.items() if voting.marks[move].is_right)
        return f"{right} of {votes.total()}"

    now = f"{share(counts)} got it right." if counts else "Nobody voted."
    return f"{now} Before, {share(before)} did." if before else now
