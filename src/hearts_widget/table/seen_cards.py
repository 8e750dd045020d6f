"""Notes when the person has seen cards that should be hidden, since a win then does not count.

It looks only at the states before and after a change, so no command can get round it.
"""

from collections.abc import Iterable
from dataclasses import replace

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.storage.match_totals import your_seat
from hearts_widget.table.history.line import Line, shared_moves
from hearts_widget.table.history.table_history import TableHistory
from hearts_widget.table.state import State


def has_seen_cards(state: State) -> bool:
    """Whether the host's screen has shown more than one of the record's hands."""
    seed = state.history.record.match.seed
    return sum((seed, seat) in state.seen_hands for seat in SEATS) > 1


def with_all_seen(state: State) -> State:
    return with_seen(state, SEATS)


def note_seen_cards(before: State, after: State) -> tuple[State, str]:
    """Record what `after` shows. If that costs the person a win, also give a sentence to say so."""
    record = after.history.record.match
    seats: Iterable[Seat] = SEATS
    if record.is_entered:  # it is never a win
        return after, ""
    if _has_replayed_a_deal(before, after) or _is_known_from_another_line(before, after):
        cause = "You have seen how this deal’s cards lie"
    elif record.is_over and record.resigned not in after.options.humans:
        return after, ""  # only a match that they have resigned could be reopened and won
    elif after.options.reveal:
        cause = "All hands shows everyone’s cards"
    else:
        seats = [after.seat] if after.shows_hand else []
        cause = "This screen shows more than one seat’s cards"
    noted = with_seen(after, seats)
    has_begun_counting = after.counts_wins and not before.counts_wins
    was_told = has_seen_cards(after) and not has_begun_counting
    if was_told or not has_seen_cards(noted) or record.resigned or not _is_counted(after):
        return noted, ""
    return noted, f"{cause}, so a win in this match will not count in your statistics."


def _is_counted(state: State) -> bool:
    """Whether the record could be a win: it may be someone's own though others have since sat."""
    record = state.history.record
    is_own = your_seat(record.match, record.seatings) is not None
    return state.counts_wins or (state.options.autosave is True and is_own)


def with_seen(state: State, seats: Iterable[Seat]) -> State:
    seen = {(state.history.record.match.seed, seat) for seat in seats}
    return state if seen <= state.seen_hands else replace(state, seen_hands=state.seen_hands | seen)


def _has_replayed_a_deal(before: State, after: State) -> bool:
    """Whether the record has been changed within a deal that some line has played to its end."""
    if after.history.guest_cursor.jumps == before.history.guest_cursor.jumps:
        return False
    old, new = before.history.record, after.history.record.match
    if (changed_from := shared_moves(old.match, new)) is None:
        return False
    for line in (old, *(each.line for each in after.history.abandoned)):
        differs_from = max(changed_from, shared_moves(line.match, new) or 0)
        if _gives_away(line, new.at(differs_from)):
            return True
    return False


def _is_known_from_another_line(before: State, after: State) -> bool:
    """Whether the host is playing the record, in a deal that another line has finished.

    A host in a study may never go back to the record, so that waits, unless the line is dropped.
    """
    record = after.history.record.match

    def has_such_a_line(history: TableHistory) -> bool:
        lines = (history.line, *(each.line for each in history.abandoned))
        return any(_gives_away(line, record) for line in lines)

    if record.is_over:
        return False
    if after.history.study is None:
        return has_such_a_line(after.history)
    return has_such_a_line(before.history) and not has_such_a_line(after.history)


def _gives_away(line: Line, position: Match) -> bool:
    """Whether the line has finished the position's deal, in which there are choices to come."""
    finished = len(line.match.deals) - (not line.match.deal.is_over)
    if finished < len(position.deals) or line.match.setup != position.setup:
        return False
    return any(len(hand) > 1 for hand in position.deal.held)
