"""Warns whoever gives a command that affects other people or a win, and tells those people.

It looks only at the states before and after, so no command can change what another person has done
without passing through here.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.storage.match_totals import your_seat
from hearts_widget.table.errors import ConfirmationNeeded
from hearts_widget.table.history.line import shared_moves
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.seen_cards import note_seen_cards
from hearts_widget.table.state import State
from hearts_widget.table.visit import earlier_state_of


class Alert(NamedTuple):
    """What to say about one effect that a command has on other people."""

    warning: str
    """Shown to the actor beforehand. Empty if the command needs no confirmation."""
    news: str = ""
    """Shown to everyone else afterwards."""


def notify_or_confirm(before: State, after: State, actor: Actor) -> State:
    """Add everyone's notices to `after`, or raise ConfirmationNeeded to warn the actor first."""
    before = earlier_state_of(before, after)
    alerts = [*_record_changes(before, after, actor), *_seat_changes(before, after)]
    if actor.role is Role.HOST and after.counts_wins:  # anyone else gets a notice from the table
        after, warning = note_seen_cards(before, after)
        alerts.append(Alert(warning))
    warnings = [each.warning for each in alerts if each.warning]
    told = {seat for seat in after.links.by_seat if actor.link is None or seat is not actor.seat}
    news = " ".join(each.news for each in alerts if each.news)
    if warnings and not actor.is_confirmed:
        everyone = ["Everyone at the table will be told."] * bool(news and after.has_guests)
        raise ConfirmationNeeded(" ".join(warnings + everyone))
    if news and told:
        after = replace(after, links=after.links.with_warning(news, told))
    return after.with_notice("warning", news) if news and actor.role is Role.GUEST else after


def _record_changes(before: State, after: State, actor: Actor) -> Iterator[Alert]:
    if after.history.guest_cursor.jumps == before.history.guest_cursor.jumps:
        return
    record, new = before.history.record, after.history.record.match
    old, is_guest = record.match, actor.role is Role.GUEST
    who = before.names[actor.seat] if is_guest and actor.seat else "The host"
    shared = shared_moves(old, new)
    if shared is None:
        guests = set(before.options.guests) & record.people_who_moved(0)
        ends_guests_match = guests and not old.is_over
        warning = "This ends the match that your guests are playing." if ends_guests_match else ""
        is_redealt = old.seed == new.seed and old.rules != new.rules
        what = "changed the rules" if is_redealt else "started another match"
        yield Alert(warning, f"{who} has {what}.")
        return
    if before.history.study and new is before.history.study.match:
        yield Alert("The study takes the place of the match as it was played, in its save too.")
    own = actor.seat if is_guest else before.seat if before.options.humans else None
    undone = sorted(record.people_who_moved(shared) - {own})
    names = " and ".join(_name_in_message(before, seat, by_guest=is_guest) for seat in undone)
    warning = f"This takes back play by {names}." if undone else ""
    if shared == new.move_count and not new.is_over:
        is_reopened = shared == old.move_count
        what = "reopened the match" if is_reopened else f"went back to {_stage_of(new)}"
        yield Alert(warning, f"{who} {what}. Any later moves are to be played again.")
    else:
        news = f"{who} changed the match from {_stage_of(new.at(shared))} on."
        yield Alert(warning or "This changes the match." * before.has_guests, news)


def _seat_changes(before: State, after: State) -> Iterator[Alert]:
    old, new, record = before.options, after.options, after.history.record
    if old.kinds == new.kinds and before.room_seat is after.room_seat:
        return
    active = () if record.match.is_over else record.people_who_moved(0)
    is_own = before.counts_wins and your_seat(record.match, record.seatings) is not None
    if is_own and after.room_seat in active:
        yield Alert("The room will play your cards from here, and a win will not count as yours.")
    for seat in SEATS:
        name = before.names[seat]
        if seat in new.humans and seat not in old.humans and before.has_guests:
            yield Alert(
                f"You will play {name}’s seat, and see its hand.",
                f"The host has taken {name}’s seat, and can see its hand.",
            )
        elif seat in old.guests and seat not in new.people and seat in after.links.by_seat:
            is_connected = bool(after.links.by_seat[seat].connections)
            warning = f"{name} is connected, and a computer will play their cards."
            yield Alert(warning * is_connected, f"The host gave {name}’s seat to a computer.")
        elif seat in new.guests and seat not in old.guests and seat in before.links.by_seat:
            yield Alert("", f"The host handed {after.names[seat]}’s seat back.")
        elif seat in old.humans and seat not in new.humans and seat in active:
            player = "A guest" if seat in new.guests else "A computer"
            cost = ", and a win will not count as yours" if seat is old.human else ""
            yield Alert(f"{player} will play {seat}’s cards from here{cost}.")


def _name_in_message(state: State, seat: Seat, *, by_guest: bool) -> str:
    name = state.names[seat]
    return name if name != "You" else "the host" if by_guest else str(seat)


def _stage_of(match: Match) -> str:
    step = "the pass" if match.deal.is_passing else f"trick {match.deal.trick_number}"
    return f"{step} of deal {len(match.deals)}"
