"""Changing the options of a table that is in use. The table must be locked."""

from dataclasses import replace
from typing import Any

from hearts_widget.core import SEATS, Seat
from hearts_widget.core.checks import one_a_seat
from hearts_widget.core.match import with_rules
from hearts_widget.table.line import Line
from hearts_widget.table.matches import start_afresh, take_over
from hearts_widget.table.options import RULE_OPTIONS, Options
from hearts_widget.table.remembered import remember
from hearts_widget.table.seating import PlayerLike, four_entries, shortest_form, shown_name
from hearts_widget.table.state import Table
from hearts_widget.table.storage import chosen_path, saved_at


def set_options(table: Table, changes: dict[str, Any]) -> None:
    """Apply all the changes, or raise and apply none."""
    before, match = table.options, table.match
    options = before.changed(**changes)
    is_rerouted = options.autosave != before.autosave
    saved = saved_at(options.autosave) if is_rerouted else None
    if options.rules != before.rules and not (saved or match.move_count or match.is_over):
        match = with_rules(match, options.rules)

    table.options = options
    table.chosen_rules |= changes.keys() & set(RULE_OPTIONS)
    if table.is_paused_by_failure and changes.keys() & {"paused", "players"}:
        table.is_paused_by_failure = False
        table.options = replace(options, paused=changes.get("paused", False))
    _drop_what_is_outdated(table, before)

    if saved:
        start_afresh(table, take_over(table, saved, keep=changes))
        return
    if is_rerouted:
        table.storage.use(chosen_path(options.autosave))
    if match is not table.match:
        table.switch(Line(match))
        return
    if options.humans != before.humans:
        table.host.show(table.shown, jump=True)
    table.call_next_person(among=_still_called(table))
    if is_rerouted or changes.keys() & {"players", "names"}:
        table.save_and_announce()
    else:
        table.announce()


def set_from_panel(table: Table, changes: dict[str, Any]) -> None:
    options = table.options
    if "players" in changes:
        entries = one_a_seat(changes["players"], "players")
        pairs = zip(entries, four_entries(options.players), strict=True)
        changes["players"] = shortest_form([old if new is None else new for new, old in pairs])
    if "names" in changes:
        # The panel knows a long name only in its shortened form.
        typed = one_a_seat(changes["names"], "names")
        triples = zip(typed, table.names, options.names, strict=True)
        changes["names"] = tuple(full if new == shown else new for new, shown, full in triples)
    chosen = options.changed(**changes)
    if table.remembers:
        remember(list(changes), chosen, table.storage.disk)
    set_options(table, changes)


def give_seat(table: Table, seat: Seat, player: PlayerLike) -> None:
    entries = list(four_entries(table.options.players))
    entries[seat] = player
    set_options(table, {"players": shortest_form(entries)})


def pause_after_failure(table: Table) -> None:
    """Stop asking a bot that has failed. Giving the table other players sets it going again."""
    if not table.options.paused:
        table.is_paused_by_failure = True
        table.options = replace(table.options, paused=True)


def _drop_what_is_outdated(table: Table, before: Options) -> None:
    options = table.options
    if options.adviser != before.adviser:
        table.host.hints, table.live.hints = {}, {}
    if not options.coach or options.humans != before.humans:
        table.coaching = None
    for seat in SEATS:
        name = shown_name(options.names[seat])
        if name and seat in table.company.names and options.names[seat] != before.names[seat]:
            table.company.names[seat] = name  # the host has the last word on a guest's name


def _still_called(table: Table) -> list[Seat] | None:
    if not table.is_looking_back:
        return None
    return [table.chair.curtain] if table.chair.curtain else []
