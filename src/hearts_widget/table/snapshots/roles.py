"""Builds the snapshot of a State for the host, a guest, a watcher or a replay.

Each starts from what anybody may know, and adds only what that viewer may see.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from hearts_widget.core import SEATS, Cards, Match, Seat
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.players import LEVELS
from hearts_widget.players.registry import built_in_name
from hearts_widget.players.seating import CUSTOM, HUMAN, shown_name
from hearts_widget.storage.autosave_format import SavedMatch
from hearts_widget.table.commands.moves import (
    forced_card,
    guest_undo_point,
    host_undo_point,
    seat_to_think,
)
from hearts_widget.table.history.line import Line
from hearts_widget.table.people.room import is_same_position
from hearts_widget.table.protocol import snapshot as s
from hearts_widget.table.protocol.position import Position, SheetRow
from hearts_widget.table.protocol.room import RoomAtTable
from hearts_widget.table.protocol.snapshot import Snapshot
from hearts_widget.table.snapshots.advice import (
    cards_of_move,
    describe_focus,
    describe_hint,
    describe_ideas,
    describe_mistake,
    describe_reason,
    explain_move,
)
from hearts_widget.table.snapshots.game import describe_game_options, describe_rule_fields
from hearts_widget.table.snapshots.position import (
    describe_position,
    describe_seat,
    describe_sheet,
    points_are_settled,
)
from hearts_widget.table.snapshots.timeline import describe_branches, describe_timeline
from hearts_widget.table.snapshots.visibility import (
    focus,
    focus_on,
    guessed_on_show,
    public_view,
)
from hearts_widget.table.state import Location, State

_LEVELS = [s.LevelChoice(id=level.id, label=level.label, about=level.about) for level in LEVELS]


def host_snapshot(state: State) -> Snapshot:
    """The position at the cursor. Only `reveal` adds cards to the displayed seat's View."""
    match, options, history = state.shown_match, state.options, state.history
    cursor, is_live = match.move_count, not history.is_looking_back
    is_closed = history.study is not None and state.is_closed_to_study(match)
    is_seated = state.seat in options.humans and state.shows_hand
    own = state.seat if state.shows_hand else None
    snapshot = _base_snapshot(
        state, Location.CURSOR, match, state.seat, own, is_seated, options.reveal
    )
    your_turn = snapshot["your_turn"] and not is_closed
    last = focus_on(state, cursor - 1) if cursor else None
    tells_thought = options.reveal or (not is_live and state.line.is_deal_over(cursor - 1))
    can_skip = is_live and not options.guests and points_are_settled(match.view(state.seat))
    focused, forced = focus(state), forced_card(state)
    thinking = focused if focused and focused.kind == "thinking" else None
    snapshot.update(
        {
            "role": "host",
            "revision": history.host_cursor.revision,
            "line": history.host_cursor.jumps,
            "your_turn": your_turn,
            "curtain": state.screen.curtain,
            "computer_to_move": state.is_browser_paced and state.waits_for_computer(Location.END),
            "timeline": describe_timeline(state, cursor, describe_branches(history)),
            "note": state.notes.get(cursor),
            "study": {"is_at_limit": is_closed} if history.study else None,
            "focus": describe_focus(focused),
            "mistake": describe_mistake(state),
            "hint": describe_hint(state),
            "thought": describe_reason(last) if tells_thought and not thinking else None,
            "next_move": describe_reason(thinking) if thinking and thinking.is_open else None,
            "forced_card": forced and str(forced),
            "played_here": _next_move_by(state.seat, state.line, cursor) if your_turn else [],
            "can_think": not thinking and seat_to_think(state) is not None,
            "can_claim": is_live and your_turn and _offers_claim(match, state.seat),
            "can_step": bool(state.computers_to_move(Location.CURSOR)),
            "can_undo": is_live and host_undo_point(state) is not None,
            "can_hint": your_turn,
            "can_fast_forward": can_skip,
            "next_rules": None if options.rules == match.rules else rules_to_json(options.rules),
            "rule_fields": describe_rule_fields(options.rules),
            "game_options": describe_game_options(options.rules),
            "levels": _LEVELS,
            "autoplay": options.autoplay,
            "sounds": options.sounds,
            "coach": options.coach,
            "idea_first": options.idea_first,
            "adviser": built_in_name(options.adviser_bot) or CUSTOM,
            "saving": state.is_saving,
            "resumable": _saved_match_offer(state.saves.offer),
            "keeps_statistics": state.uses_data_folder,
            "past_match": state.visit.day if state.visit else None,
            "account_seat": state.account_seat,
            "room": _describe_room(state),
            "notices": list(state.notices.shown),
        }
    )
    return snapshot


def guest_snapshot(state: State, key: int) -> Snapshot:
    """What one link shows: the end of the record. `reveal` adds nothing to it."""
    link, live, options = state.links.issued[key], state.history.guest_cursor, state.options
    # A link shows no hand once it has ended, or while a person at the host's screen has its seat.
    own = None if link.end_reason or link.seat in options.humans else link.seat
    is_seated = own in options.guests
    seat = link.seat or Seat.SOUTH
    snapshot = _base_snapshot(state, Location.RECORD, live.match, seat, own, is_seated, False)
    snapshot["role"] = "guest" if link.seat else "watcher"
    snapshot["revision"], snapshot["line"] = live.revision, live.jumps
    snapshot["notices"] = list(link.notices.shown)
    if is_seated:
        if len(snapshot["legal"]) == 1 and not options.paused:
            snapshot["forced_card"] = snapshot["legal"][0]
        snapshot["can_claim"] = _offers_claim(live.match, seat)
        undo_point = guest_undo_point(state.history.record, seat) if options.guest_undo else None
        hint = explain_move(live.hints.get(seat)) if options.guest_hints else None
        snapshot["hint"] = {**hint, "can_show": False} if hint else None
        snapshot["can_hint"] = options.guest_hints and snapshot["your_turn"]
        snapshot["can_undo"] = undo_point is not None
    if snapshot["people"]:
        snapshot["people"]["needs_name"] = link.seat is not None and link.name is None
    _rename_you(snapshot, "Host")
    return snapshot


def replay_snapshots(
    state: State, reveal: bool, other: Line | None = None, start: int = 0
) -> Iterator[Snapshot]:
    """Each position of the current line, or of an `other`, from move `start` on.

    The deals that the current line or the record has finished are face up, whatever `reveal` is.
    """
    played = (state.match, state.history.record.match)
    finished = max(len(match.deals) - (not match.deal.is_over) for match in played)
    if other:
        players = [player.entry for player in state.players_of(other)]
        history = replace(state.history, study=other)
        state = replace(state, history=history, options=replace(state.options, players=players))
    line = state.line
    made = list(zip(line.match.moves, line.match.movers, strict=True))[start:]
    first = line.match.at(start)
    positions = accumulate(made, lambda match, move: match.after(*move), initial=first)
    for cursor, position in enumerate(positions, start):
        match = position if cursor < line.length else line.match
        # The sheet and timeline grow with the match, so rebuild them only between deals.
        if cursor == start or not match.deal.move_count or match.is_over:
            sheet, timeline = describe_sheet(match), describe_timeline(state, cursor, [])
        is_face_up = reveal or len(match.deals) <= finished
        own = state.seat if is_face_up or state.shows_hand else None
        snapshot = _base_snapshot(
            state, Location.CURSOR, match, state.seat, own, False, is_face_up, sheet
        )
        last = focus_on(state, cursor - 1) if cursor else None
        is_open = reveal or len(match.deals) - (not match.deal.move_count) <= finished
        for seat in snapshot["seats"]:
            seat["link"] = None
        _rename_you(snapshot)
        snapshot.update({"role": "replay", "people": None, "paused": True})
        snapshot["timeline"] = {**timeline, "cursor": cursor}
        snapshot["note"] = state.notes.get(cursor)
        snapshot["focus"] = {**shown, "open": is_open} if (shown := describe_focus(last)) else None
        snapshot["thought"] = describe_reason(last) if is_open else None
        yield snapshot


def imagined_snapshot(state: State, match: Match, seat: Seat) -> Snapshot:
    """A deal that is not the table's own, face up. Seats are named as explanations name them."""
    snapshot = _base_snapshot(state, Location.CURSOR, match, seat, seat, False, True)
    for other, shown in zip(SEATS, snapshot["seats"], strict=True):
        shown["link"], shown["name"] = None, "You" if other is seat else str(other)
    snapshot.update({"role": "replay", "people": None, "finish": None})
    for deal in filter(None, (snapshot["deal"], snapshot["previous_deal"])):
        deal["claimed"] = 0
    return snapshot


def _base_snapshot(
    state: State,
    where: Location,
    match: Match,
    seat: Seat,
    own: Seat | None,
    is_seated: bool,
    reveal: bool,
    sheet: list[SheetRow] | None = None,
) -> Snapshot:
    """What anybody may see from `seat`, plus the hand of `own`, or every hand with `reveal`."""
    options, links = state.options, state.links
    view = match.view(seat) if own else public_view(match.view(seat))
    hands: Sequence[Cards | None] = match.deal.held
    if not reveal:
        hands = [view.hand if other is own else None for other in SEATS]
    players = state.players_at(where) if where is Location.RECORD else options.seated
    # The computers made none of an entered game's moves.
    is_entered_play = match.is_entered and state.is_record(where)
    seats: list[s.SeatState] = []
    for other, player, hand in zip(SEATS, players, hands, strict=True):
        link = links.by_seat.get(other)
        seats.append(
            {
                **describe_seat(view, other, state.names[other], hand),
                "player": player.kind,
                "player_label": "" if is_entered_play else player.label,
                "effort": player.effort,
                "link": None if link is None else "connected" if link.connections else "away",
            }
        )
    people: s.People = {
        "watchers": links.watchers,
        "host_sees_all": options.reveal,
        "host_is_studying": state.history.study is not None,
        "guest_hints": options.guest_hints,
        "guest_undo": options.guest_undo,
        "needs_name": False,
    }
    line = state.history.record if where is Location.RECORD else state.line
    position = describe_position(view, sheet or describe_sheet(match), is_seated=is_seated)
    _mark_claims(position, line, match.move_count)
    return {
        **position,
        "role": "watcher",
        "revision": 0,
        "line": 0,
        "seats": seats,
        "winners": list(match.winners),
        "finish": _final_seating(state, line, seat if is_seated else None)
        if match.is_over
        else None,
        "people": people if options.guests or links.open else None,
        "ideas": describe_ideas(match.rules),
        "four_colours": options.four_colours,
        "hand_order": options.hand_order,
        "speed": options.speed,
        "paused": options.paused,
        "reveal": reveal,
        "entered": _describe_entered(match, line, hands),
        **_EMPTY_VIEWER_FIELDS,
    }


_EMPTY_VIEWER_FIELDS: s.ViewerFields = {
    "curtain": None,
    "computer_to_move": False,
    "timeline": None,
    "study": None,
    "note": None,
    "focus": None,
    "mistake": None,
    "hint": None,
    "thought": None,
    "next_move": None,
    "forced_card": None,
    "played_here": [],
    "can_think": False,
    "can_claim": False,
    "can_step": False,
    "can_undo": False,
    "can_hint": False,
    "can_fast_forward": False,
    "next_rules": None,
    "rule_fields": [],
    "game_options": None,
    "levels": [],
    "autoplay": False,
    "sounds": False,
    "coach": False,
    "idea_first": False,
    "adviser": "",
    "saving": False,
    "resumable": None,
    "keeps_statistics": False,
    "past_match": None,
    "account_seat": None,
    "room": None,
    "notices": [],
}


def _describe_room(state: State) -> RoomAtTable | None:
    room = state.room
    if room.screen is None:
        return None
    view = state.shown_match.view(state.seat)
    is_asked = room.asked_about is not None and is_same_position(room.asked_about, view)
    asks_here = state.shows_hand and len(view.legal) > 1 and not is_asked
    return {
        **room.screen,
        "seat": state.room_seat,
        "seconds": room.seconds,
        "is_covered": room.is_covered,
        "asks_here": asks_here,
    }


def _describe_entered(match: Match, line: Line, hands: Sequence[Cards | None]) -> s.Entered | None:
    if (entered := match.setup.entered) is None:
        return None
    is_real = match.entered_move_count == match.move_count
    return {
        "guessed": guessed_on_show(match, hands),
        "is_made_up": len(match.deals) > len(entered.deals),
        "is_real": is_real,
        "is_at_end": is_real and len(entered.moves) == line.length == match.move_count,
    }


def _next_move_by(seat: Seat, line: Line, cursor: int) -> list[str]:
    move = line.next_move_by(seat, cursor)
    return cards_of_move(move) if move else []


def _offers_claim(match: Match, seat: Seat) -> bool:
    """Whether the seat can claim more than the last trick, which is as quickly played."""
    view = match.view(seat)
    return len(view.hand) > 1 and view.can_claim


def _mark_claims(position: Position, line: Line, cursor: int) -> None:
    for deal in filter(None, (position["deal"], position["previous_deal"])):
        for claim in line.claims:
            if claim.stop <= cursor and line.locate(claim.start)[0] == deal["number"]:
                deal["claimed"] = len(claim) // 4


def _final_seating(state: State, line: Line, seat: Seat | None) -> s.FinalSeating:
    then, now = line.seatings[-1].seating if line.seatings else state.seating, state.seating
    if then.roles == now.roles:
        return {"names": list(now.names), "seat": seat}
    is_theirs = seat is not None and then.roles[seat] == now.roles[seat]
    names = [shown_name(name) or str(each) for each, name in zip(SEATS, then.names, strict=True)]
    return {"names": names, "seat": seat if is_theirs else None}


def _rename_you(snapshot: Snapshot, name: str | None = None) -> None:
    """Replaces the host's "You" with `name`, or else the seat's name, for other viewers."""
    finish = snapshot["finish"]
    for seat, shown in zip(SEATS, snapshot["seats"], strict=True):
        if shown["name"] == "You" and shown["player"] == HUMAN:
            shown["name"] = name or str(seat)
        if finish and finish["names"][seat] == "You":
            finish["names"][seat] = name or str(seat)


def _saved_match_offer(saved: SavedMatch | None) -> s.SavedMatchOffer | None:
    if saved is None:
        return None
    table = saved.table
    match, names = (table.current.match, table.names) if table else (saved.match, ("",) * 4)
    return {
        "is_study": bool(table and table.study),
        "deal": len(match.deals),
        "trick": match.deal.trick_number,
        "names": [shown_name(names[seat]) or str(seat) for seat in SEATS],
        "scores": list(match.scores),
    }
