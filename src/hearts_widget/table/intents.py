"""Doing what the host's browser asks."""

from typing import Any

from hearts_widget.core import Seat
from hearts_widget.core.seat import parse_seat
from hearts_widget.table import matches, moves, stepping
from hearts_widget.table.seating import at_effort, four_entries
from hearts_widget.table.settings import give_seat, set_from_panel
from hearts_widget.table.state import Table
from hearts_widget.table.statistics import Statistics, gather_statistics
from hearts_widget.table.turns import Turns


def carry_out(intent: dict[str, Any], table: Table, turns: Turns) -> None:
    """Do what a checked intent asks, unless it is stale."""
    match intent["type"]:
        case "advance":
            with table.lock:
                is_wanted = table.browser_paces and not table.host.is_stale(intent["revision"])
                revision = table.live.revision
            if is_wanted:
                turns.step(table.live, revision, unless_paused=True)
        case "step":
            if turns.step(table.host, intent["revision"]):
                with table.lock:
                    moves.carry_on(table)
        case "redecide":
            turns.redecide(intent["move"])
        case "hint":
            with table.lock:
                if table.host.is_stale(intent["revision"], table.seat):
                    return
                seat = _at_the_screen(table)
            turns.hint(table.host, intent["revision"], seat)
        case "play" | "pass":
            try:
                with table.lock:
                    _move(intent, table)
            finally:  # even if an observer has raised, the table waits for the coach
                turns.coach()
        case "fast_forward":
            turns.fast_forward(intent["revision"])
        case "statistics":
            show_statistics(table)
        case _:
            with table.lock:
                if not table.host.is_stale(intent.get("revision", table.host.revision)):
                    _carry_out_at_once(intent, table)


def show_statistics(table: Table) -> Statistics:
    """Call it without the lock: it may have many saves to replay."""
    if not table.remembers:
        raise ValueError(
            "Statistics are kept by casual tables, which have no seed or match, and autosave on."
        )
    statistics = gather_statistics()
    with table.lock:
        table.statistics = statistics
        table.announce()
    return statistics


def _at_the_screen(table: Table) -> Seat:
    if not table.shows_hand:
        why = "Lift the curtain first" if table.options.humans else "You have no seat at this table"
        raise ValueError(f"{why}.")
    return table.seat


def _move(intent: dict[str, Any], table: Table) -> None:
    if table.host.is_stale(intent["revision"], table.seat):
        return
    seat = moves.require_human(table, _at_the_screen(table))
    move = moves.from_intent(intent, table.shown, seat)
    moves.move_human(table, table.host, seat, move, by_click=True)


def _carry_out_at_once(intent: dict[str, Any], table: Table) -> None:
    match intent["type"]:
        case "look":
            stepping.look(table, intent["cursor"])
        case "play_on":
            stepping.play_on(table)
        case "retry":
            stepping.retry(table, intent["move"])
        case "lift":
            stepping.lift(table, parse_seat(intent["seat"]))
        case "branch":
            matches.return_to(table, intent["branch"])
        case "new_match":
            matches.new_match(table)
        case "continue":
            matches.continue_match(table)
        case "undo":
            moves.go_back(table, moves.undo_point(table))
        case "take_back":
            moves.take_back(table)
        case "carry_on":
            moves.carry_on(table)
        case "resign" if not table.match.is_over:
            seat = table.seat if table.chair.is_lifted else None
            stepping.look(table)
            moves.resign(table, moves.require_human(table, seat))
        case "seat":
            seat = parse_seat(intent["seat"])
            player = intent["player"]
            if player is None:
                player = four_entries(table.options.players)[seat]
            give_seat(table, seat, at_effort(player, intent["effort"]))
        case "options":
            set_from_panel(table, dict(intent["options"]))
        case "dismiss":
            table.notices.dismiss(intent["notice"])
        case "name":
            raise ValueError("Only a guest sends a name. The host's names are an option.")
