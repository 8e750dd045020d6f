"""Plays a graded deal again on a table, to be stepped through."""

from __future__ import annotations

from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import TYPE_CHECKING

from hearts_widget.core import SEATS, Seat, View
from hearts_widget.export.replay import replay_page
from hearts_widget.grader.bots.seeding import keeping_random_state
from hearts_widget.players import Bot, Classic, Decision, ask
from hearts_widget.table import Session

if TYPE_CHECKING:
    from hearts_widget.grader.graded_deal import GradedDeal

UNREPEATABLE = "Played so when it was graded. Asked again here, it did not repeat the move."
AFTER_A_FAULT = "The bot raised an error or gave no legal move, so this one was made for it."


class _RecordedBot:
    """Makes a seat's graded moves again, and leaves any other position to the bot itself."""

    def __init__(self, name: str, bot: Bot, decisions: dict[View, Decision]) -> None:
        self.__name__, self._bot, self._decisions = name, bot, decisions

    def __call__(self, view: View) -> Decision:
        return self._decisions.get(view) or ask(self._bot, view)

    pass_cards = __call__


def replay_on(session: Session, deal: GradedDeal) -> None:
    """Play the deal in the session. Grading keeps only moves, so bots are asked for reasons."""
    players: dict[int, Bot] = {}
    with keeping_random_state(), redirect_stdout(StringIO()):
        for seat in SEATS:
            if seat not in players:
                players |= _recorded_bots(seat, deal)
    _step_through(session, deal, [players[seat] for seat in SEATS], _seat_names(deal))


def graded_replay(deal: GradedDeal, name: str) -> str:
    """A page that steps through the deal offline. No bot is run, and no rival is named."""
    moves = zip(deal.views_given(SEATS), deal.match.moves, strict=False)
    decisions = {
        view: Decision(move, AFTER_A_FAULT * (view in deal.substituted), view=view)
        for view, move in moves
    }
    names = [name if seat is deal.seat else str(seat) for seat in SEATS]
    session = Session(deal.match.at(0), players=["classic"] * 4, paused=True, reveal=True)
    _step_through(session, deal, [_RecordedBot("Bot", Classic(), decisions)] * 4, names)
    return replay_page(session)


def _step_through(session: Session, deal: GradedDeal, players: list[Bot], names: list[str]) -> None:
    session.set_options(players=players, names=names)
    for _ in deal.match.moves:
        session.step()
    session.watch_from(deal.seat)
    if deal.match.is_over:
        session.match = deal.match  # the last step dealt a second deal
        session.look(0)


def _seat_names(deal: GradedDeal) -> list[str]:
    """A name for each seat. Copies of one bot are named by seat, as they are in bots' reasons."""
    names = [entrant.name for entrant in deal.table]
    return [
        name if names.count(name) == 1 else f"{seat} ({name})"
        for seat, name in zip(SEATS, names, strict=True)
    ]


def _recorded_bots(seat: Seat, deal: GradedDeal) -> dict[int, Bot]:
    """Bots that repeat the graded moves, for each seat that shared `seat`'s process."""
    bots, entrant = deal.fresh_bots(seat), deal.table[seat]
    if entrant.is_built_in:
        return bots
    moves = zip(deal.match.moves, deal.match.movers, strict=True)
    made = [move for move, mover in moves if mover in bots]
    decisions = {}
    for view, move in zip(deal.views_given(bots), made, strict=False):
        decisions[view] = Decision(move, UNREPEATABLE, view=view)
        with suppress(Exception):
            if (again := ask(bots[view.seat], view)).move == move:
                decisions[view] = again
        if view in deal.substituted:
            decisions[view] = Decision(move, AFTER_A_FAULT, view=view)
    return {place: _RecordedBot(entrant.name, bot, decisions) for place, bot in bots.items()}
