"""Plays one entrant's moves, in the process where its code runs."""

import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from hearts_widget.core import QUEEN_OF_SPADES, Card, Match, Move, View
from hearts_widget.grader.bots.errors import TotalTimeError, describe_error, one_short_line
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.process.messages import (
    Activity,
    DealResult,
    FailureCause,
    PlayReply,
    PlayRequest,
    ProcessSetup,
)
from hearts_widget.grader.process.stack import bot_frames
from hearts_widget.grader.seating import starting_match
from hearts_widget.players import BUILT_INS, Bot, ask
from hearts_widget.players.player import CALLS_BY_CLASS
from hearts_widget.players.protocol import IllegalAnswerError

T = TypeVar("T")


def fresh_bots(copy: Callable[[], Bot], seed: int, seats: tuple[int, ...]) -> dict[int, Bot]:
    """Reseed and make a new copy for each seat. Every entrant gets the same random numbers."""
    reseed(f"{seed}:{seats}")
    return {seat: copy() for seat in seats}


def cards_of(move: Move) -> list[str]:
    return [move] if isinstance(move, Card) else list(move)


class BotRunner:
    """Answers a task's requests. The only limit that it checks is the bot's total time."""

    def __init__(self, setup: ProcessSetup) -> None:
        self.setup = setup
        self.added_cards: list[str] = []
        self._built_in = setup.built_in.load()() if setup.built_in else None
        self._bots: dict[int, Bot] = {}
        self._seconds_used = self._seconds_reported = setup.seconds_used

    def run(self, activity: Activity, work: Callable[[], T]) -> T:
        """Run and time some of the entrant's code. All of that code goes through here."""
        start = time.perf_counter()
        result = work()
        self._seconds_used += time.perf_counter() - start
        self.setup.limits.enforce_total(self._seconds_used)
        return result

    def clear_table(self) -> None:
        self._bots = {}

    def load(self, root: Path | None = None) -> list[str]:
        """Load the bot, and return a note for each part of a notebook that was skipped."""
        notes: list[str] = []
        self._copy = self.run(Activity.LOADING, partial(self.setup.entrant.load, root, notes))
        return notes

    def play(self, request: PlayRequest) -> PlayReply:
        self.added_cards = []
        if request.is_new_table:
            self._match, self._cards_applied = starting_match(request.seed, self.setup.rules), 0
            self.run(Activity.LOADING, partial(self._take_seats, request))
        match = self._match.after(request.cards[self._cards_applied :])
        self._chosen_moves: list[str] = []
        self._seconds = self._wall_seconds = 0.0
        self._built_in_calls = Counter[str]()
        while (turn := match.turn) is not None and match.deals[0] is match.deal:
            if turn in self._bots:
                move = self.run(Activity.MOVING, partial(self._timed_move, match.view(turn)))
            elif self._built_in:
                move = ask(self._built_in, match.view(turn)).move
            else:
                break
            match = match.after(move)
            self.added_cards += cards_of(move)
        self._match, self._cards_applied = match, len(request.cards) + len(self.added_cards)
        seconds_used = self._seconds_used - self._seconds_reported
        self._seconds_reported = self._seconds_used
        return PlayReply(
            cards=self.added_cards,
            chosen_moves=self._chosen_moves,
            seconds=self._seconds,
            wall_seconds=self._wall_seconds,
            seconds_used=seconds_used,
            built_in_calls=self._built_in_calls,
            has_own_pass=any(hasattr(bot, "pass_cards") for bot in self._bots.values()),
            turn=turn,
            deal_result=_deal_result(match),
        )

    def _take_seats(self, request: PlayRequest) -> None:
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
            self._chosen_moves.append("".join(cards_of(move)))
            # Classic passes for a bot with no `pass_cards`. That does not count as calling Classic.
            if CALLS_BY_CLASS and (not view.is_passing or hasattr(bot, "pass_cards")):
                bases = {base for kind in CALLS_BY_CLASS for base in kind.__mro__}
                self._built_in_calls.update(b.__name__ for b in bases if b in BUILT_INS.values())
        return move


def _deal_result(match: Match) -> DealResult | None:
    deal = match.deals[0]
    if not deal.is_over:
        return None
    queen_taker = deal.taker(QUEEN_OF_SPADES)
    return DealResult(points=list(deal.points), shooter=deal.shooter, queen_taker=queen_taker)


def failure_cause(error: BaseException) -> FailureCause:
    """Why the bot failed, in words that are the same on every run."""
    frames = bot_frames(
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    )
    reason = one_short_line(_failure_reason(error, is_in_bots_code=bool(frames)))
    return FailureCause(reason, frames, isinstance(error, TotalTimeError))


def _failure_reason(error: BaseException, *, is_in_bots_code: bool) -> str:
    if isinstance(error, IllegalAnswerError) and not is_in_bots_code:
        return f"It gave no legal move. {error.fault}"
    if isinstance(error, SyntaxError) and not is_in_bots_code:
        place = f" on line {error.lineno}" if error.lineno else ""
        return f"The file has a syntax error{place}: {error.msg}."
    return describe_error(error)
