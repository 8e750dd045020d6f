"""Putting a match on a table: the first, a new one, an assigned one or a saved one."""

import random
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from hearts_widget.core import Match, Seat
from hearts_widget.table.autosave import find_unfinished
from hearts_widget.table.line import Line
from hearts_widget.table.notices import Notices
from hearts_widget.table.opening import check_match, open_table
from hearts_widget.table.options import RULE_OPTIONS
from hearts_widget.table.saved import Saved, load_saved, reseat
from hearts_widget.table.seating import GUEST, four_entries, shortest_form
from hearts_widget.table.state import Table
from hearts_widget.table.stepping import look
from hearts_widget.table.storage import chosen_path, saved_at
from hearts_widget.table.vantage import Vantage


def set_table(match: Match | None, seed: int | None, arguments: dict[str, Any]) -> Table:
    notices = Notices()
    opening = open_table(match, seed, arguments, notices)
    table = Table(opening, notices)
    if saved := saved_at(table.options.autosave):
        table.line = take_over(table, saved, keep=opening.given)
        if not table.is_casual and saved.match.seed != opening.match.seed:
            notices.post("info", f"This is the match in {saved.path}, not the one given.")
    else:
        table.storage.use(chosen_path(table.options.autosave))
    if table.is_casual and table.options.autosave is True:
        with_people = bool(table.options.people)
        table.storage.offer = find_unfinished(with_people=with_people, notices=notices)
    table.host.match = table.match
    table.call_next_person()
    table.live, table.host = Vantage(table.match), Vantage(table.match)
    table.storage.save(table.match, table.options)
    return table


def new_match(table: Table, seed: int | None = None) -> None:
    if seed is None and not table.is_casual:
        # A lesson must come out the same every time that it is run.
        seed = random.Random(f"after {table.match.seed}").getrandbits(32)
    line = Line(Match(seed=seed, rules=table.options.rules))
    _leave_casual_file(table)
    start_afresh(table, line)


def continue_match(table: Table) -> None:
    offer = table.storage.offer
    if offer is None:
        raise ValueError("This table has no unfinished match on offer.")
    # It is read again because an older table may have played on since.
    start_afresh(table, take_over(table, load_saved(offer.path)))


def start_afresh(table: Table, line: Line) -> None:
    """Begin a line with no way back to the earlier ones."""
    table.line = line
    table.branches.left = {}
    table.chair.is_lifted = False
    table.switch(line)


def assign(table: Table, match: Match) -> None:
    """Put any match on the table. Rule options follow it, but for those left pending."""
    if check_match(match) == table.match:
        look(table)
        return
    if match.setup != table.match.setup:
        _leave_casual_file(table)
    rules = table.match.rules
    pending = [name for name in RULE_OPTIONS if table.options[name] != getattr(rules, name)]
    _adopt_rules(table, match, keep=pending)
    table.switch(table.branches.line_of(match, table.line))


def return_to(table: Table, branch: int) -> None:
    """A branch that is no longer kept was most likely returned to by an earlier click."""
    if line := table.branches.left.get(branch):
        assign(table, line.match)


def take_over(table: Table, saved: Saved, keep: Container[str] = ()) -> Line:
    """Adopt a save's file and seating, but for the options named in `keep`. Returns its line."""
    if saved.seating is not None:
        players, replaced = reseat(saved.seating, table.options)
        if "players" not in keep:
            table.options = table.options.changed(players=shortest_form(players))
            if replaced:
                table.storage.disk.warn(" ".join(replaced))
            if not table.options.people:
                watching = {name: True for name in ("paused", "reveal") if name not in keep}
                table.options = table.options.changed(**watching)
        else:
            _keep_guests_seats(table, saved.seating.guests)
        if "names" not in keep and table.options.human is saved.seating.human:
            table.options = table.options.changed(names=saved.seating.names)
    _adopt_rules(table, saved.match, keep=table.chosen_rules)
    table.storage.use(saved.path, saved.owner)
    return Line(saved.match)


def _keep_guests_seats(table: Table, guests: Iterable[Seat]) -> None:
    """A cell that is run again seats computers first, which would move before it can invite."""
    entries = list(four_entries(table.options.players))
    kept = [seat for seat in guests if seat not in table.options.people]
    for seat in kept:
        entries[seat] = GUEST
    if kept:
        table.options = table.options.changed(players=shortest_form(entries))


def _leave_casual_file(table: Table) -> None:
    if table.options.autosave is True:
        table.storage.use(None)


def _adopt_rules(table: Table, match: Match, keep: Iterable[str]) -> None:
    kept = {name: table.options[name] for name in keep}
    table.options = replace(table.options, rules=replace(match.rules, **kept))
