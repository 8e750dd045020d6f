"""Playing a graded deal again on a table, to be stepped through."""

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


class _Replaying:
    """Makes a seat's graded moves again, and leaves any other position to the bot itself."""

    def __init__(self, name: str, bot: Bot, record: dict[View, Decision]) -> None:
        self.__name__, self._bot, self._record = name, bot, record

    def __call__(self, view: View) -> Decision:
        return self._record.get(view) or ask(self._bot, view)

    pass_cards = __call__


def replay_on(session: Session, deal: GradedDeal) -> None:
    """Only moves are kept from grading, so the bots are asked again for their reasons."""
    players: dict[int, Bot] = {}
    with keeping_random_state(), redirect_stdout(StringIO()):
        for seat in SEATS:
            if seat not in players:
                players |= _players_with(seat, deal)
    _step_through(session, deal, [players[seat] for seat in SEATS], _names(deal))


def graded_replay(deal: GradedDeal, name: str) -> str:
    """The deal as a page that steps through it offline. No bot is run, and no other is named."""
    moves = zip(deal.views(SEATS), deal.match.moves, strict=False)
    record = {view: Decision(move, view=view) for view, move in moves}
    names = [name if seat is deal.seat else str(seat) for seat in SEATS]
    session = Session(deal.match.at(0), players=["classic"] * 4, paused=True, reveal=True)
    _step_through(session, deal, [_Replaying("Bot", Classic(), record)] * 4, names)
    return replay_page(session)


def _step_through(session: Session, deal: GradedDeal, players: list[Bot], names: list[str]) -> None:
    session.set_options(players=players, names=names)
    for _ in deal.match.moves:
        session.step()
    session.watch_from(deal.seat)
    if deal.match.is_over:
        session.match = deal.match  # the last step dealt a second deal
        session.look(0)


def _names(deal: GradedDeal) -> list[str]:
    """Copies of one bot go by their seats, which is also how their reasons speak of them."""
    names = [entrant.name for entrant in deal.table]
    return [
        name if names.count(name) == 1 else f"{seat} ({name})"
        for seat, name in zip(SEATS, names, strict=True)
    ]


def _players_with(seat: Seat, deal: GradedDeal) -> dict[int, Bot]:
    bots, entrant = deal.fresh_bots(seat), deal.table[seat]
    if entrant.is_built_in:
        return bots
    moves = zip(deal.match.moves, deal.match.movers, strict=True)
    made = [move for move, mover in moves if mover in bots]
    record = {}
    for view, move in zip(deal.views(bots), made, strict=False):
        record[view] = Decision(move, UNREPEATABLE, view=view)
        with suppress(Exception):
            if (again := ask(bots[view.seat], view)).move == move:
                record[view] = again
    return {place: _Replaying(entrant.name, bot, record) for place, bot in bots.items()}
