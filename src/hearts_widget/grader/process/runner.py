"""Playing one entrant's moves, in the process where its code runs."""

import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from hearts_widget.core import QUEEN_OF_SPADES, Card, Match, Move, View
from hearts_widget.grader.bots.errors import TotalTimeError, in_one_line, what_it_raised
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.process.messages import (
    Ending,
    Fault,
    Played,
    ProcessSetup,
    Request,
    Task,
)
from hearts_widget.grader.process.stack import own_frames
from hearts_widget.grader.seating import opening
from hearts_widget.players import BUILT_INS, Bot, ask
from hearts_widget.players.player import CALLS_BY_CLASS
from hearts_widget.players.protocol import IllegalAnswerError

T = TypeVar("T")


def fresh_bots(copy: Callable[[], Bot], seed: int, seats: tuple[int, ...]) -> dict[int, Bot]:
    """A new copy for each seat. Every entrant gets the same random numbers there."""
    reseed(f"{seed}:{seats}")
    return {seat: copy() for seat in seats}


def cards_of(move: Move) -> list[str]:
    return [move] if isinstance(move, Card) else list(move)


class BotRunner:
    """Answers the referee's requests, with no limit on the bot but that on its total time."""

    def __init__(self, setup: ProcessSetup) -> None:
        self.setup = setup
        self.added: list[str] = []
        self._built_in = setup.built_in.load()() if setup.built_in else None
        self._bots: dict[int, Bot] = {}
        self._spent = self._reported = setup.spent

    def run(self, task: Task, work: Callable[[], T]) -> T:
        """All of the entrant's code runs through here."""
        start = time.perf_counter()
        result = work()
        self._spent += time.perf_counter() - start
        self.setup.limits.enforce_total(self._spent)
        return result

    def clear_table(self) -> None:
        self._bots = {}

    def load(self, root: Path | None = None) -> list[str]:
        """Gives a note for each part of a notebook that was skipped."""
        notes: list[str] = []
        self._copy = self.run(Task.LOADING, partial(self.setup.entrant.load, root, notes))
        return notes

    def play(self, request: Request) -> Played:
        self.added = []
        if request.is_new_table:
            self._match, self._known = opening(request.seed, self.setup.rules), 0
            self.run(Task.LOADING, partial(self._take_seats, request))
        match = self._match.after(request.cards[self._known :])
        self._picks: list[str] = []
        self._seconds = self._wall_seconds = 0.0
        self._built_in_calls = Counter[str]()
        while (turn := match.turn) is not None and match.deals[0] is match.deal:
            if turn in self._bots:
                move = self.run(Task.MOVING, partial(self._timed_move, match.view(turn)))
            elif self._built_in:
                move = ask(self._built_in, match.view(turn)).move
            else:
                break
            match = match.after(move)
            self.added += cards_of(move)
        self._match, self._known = match, len(request.cards) + len(self.added)
        spent, self._reported = self._spent - self._reported, self._spent
        return Played(
            cards=self.added,
            picks=self._picks,
            seconds=self._seconds,
            wall_seconds=self._wall_seconds,
            spent=spent,
            built_in_calls=self._built_in_calls,
            has_own_pass=any(hasattr(bot, "pass_cards") for bot in self._bots.values()),
            turn=turn,
            ending=_ending(match),
        )

    def _take_seats(self, request: Request) -> None:
        self.clear_table()
        self._bots = fresh_bots(self._copy, request.seed, request.seats)

    def _timed_move(self, view: View) -> Move:
        bot = self._bots[view.seat]
        CALLS_BY_CLASS.clear()
        start, wall_start = time.process_time(), time.perf_counter()
        move = ask(bot, view).move
        if len(view.legal) > 1:
            self._seconds += time.process_time() - start
            self._wall_seconds += time.perf_counter() - wall_start
            self._picks.append("".join(cards_of(move)))
            # Classic passes for a bot that does not, which is no call of the bot's.
            if CALLS_BY_CLASS and (not view.is_passing or hasattr(bot, "pass_cards")):
                bases = {base for kind in CALLS_BY_CLASS for base in kind.__mro__}
                self._built_in_calls.update(b.__name__ for b in bases if b in BUILT_INS.values())
        return move


def _ending(match: Match) -> Ending | None:
    deal = match.deals[0]
    if not deal.is_over:
        return None
    queen_taker = deal.taker(QUEEN_OF_SPADES)
    return Ending(points=list(deal.points), shooter=deal.shooter, queen_taker=queen_taker)


def describe(error: BaseException) -> Fault:
    """Why the bot failed, in words that are the same on every run."""
    frames = own_frames(
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    )
    reason = in_one_line(_reason(error, is_its_own=bool(frames)))
    return Fault(reason, frames, isinstance(error, TotalTimeError))


def _reason(error: BaseException, *, is_its_own: bool) -> str:
    if isinstance(error, IllegalAnswerError) and not is_its_own:
        return f"It gave no legal move. {error.fault}"
    if isinstance(error, SyntaxError) and not is_its_own:
        place = f" on line {error.lineno}" if error.lineno else ""
        return f"The file has a syntax error{place}: {error.msg}."
    return what_it_raised(error)
