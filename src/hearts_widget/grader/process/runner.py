"""Plays one entrant's moves, or runs a check on its code, in the process where that code runs."""

import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from hearts_widget.core import QUEEN_OF_SPADES, Card, Deal, Move, View, parse_cards
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.grader.bots.limits import Activity
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.bots.stops import StopKind, failure_cause
from hearts_widget.grader.process.checking import load_check
from hearts_widget.grader.process.messages import (
    SUBSTITUTED,
    CheckReply,
    DealResult,
    PlayReply,
    PlayRequest,
    ProcessSetup,
)
from hearts_widget.grader.seating import starting_match
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.players import BUILT_INS, Bot, Classic, ask
from hearts_widget.players.classic import classic_move
from hearts_widget.players.player import CALLS_BY_CLASS

T = TypeVar("T")


def fresh_bots(copy: Callable[[], Bot], seed: int, seats: tuple[int, ...]) -> dict[int, Bot]:
    """Reseed and make a new copy for each seat. Every entrant gets the same random numbers."""
    reseed(f"{seed}:{seats}")
    return {seat: copy() for seat in seats}


def cards_of(move: Move) -> list[str]:
    return [move] if type(move) is Card else list(move)


class BotRunner:
    """Answers a task's requests. The only limit that it checks is the bot's total time."""

    def __init__(self, setup: ProcessSetup) -> None:
        self.setup = setup
        self.added_cards: list[str] = []
        self.log = LoadLog()
        self._built_in = _mover_for(setup.built_in.load()()) if setup.built_in else None
        self._bots: dict[int, Bot] = {}
        self._seconds_used = self._seconds_reported = setup.seconds_used
        self._clock_seconds = 0.0

    def run(self, activity: Activity, work: Callable[[], T]) -> T:
        """Run and time some of the entrant's code. All of that code goes through here."""
        self._started, wall_start = time.process_time(), time.perf_counter()
        result = work()
        self._last_seconds = time.process_time() - self._started
        self._last_wall_seconds = time.perf_counter() - wall_start
        self._seconds_used += self._last_seconds
        self._clock_seconds += self._last_wall_seconds
        self.setup.limits.enforce_total(self._seconds_used, self._clock_seconds)
        return result

    def clear_table(self) -> None:
        self._bots = {}

    def load(self, root: Path | None = None) -> None:
        """Load the bot, or what the check needs. `log` then says what was graded and skipped."""
        entrant = self.setup.entrant
        if self.setup.check:
            load = partial(load_check, self.setup.check, entrant, root, self.log)
            self._check = self.run(Activity.LOADING, load)
        else:
            self._copy = self.run(Activity.LOADING, partial(entrant.load, root, log=self.log))

    def check(self) -> CheckReply:
        return self.run(Activity.CHECKING, self._check)

    def play(self, request: PlayRequest) -> PlayReply:
        self.added_cards = []
        if request.is_new_table:
            self._deal = starting_match(request.seed, self.setup.rules).deal
            self._cards_applied = 0
            self.run(Activity.LOADING, partial(self._take_seats, request))
        deal = _after_cards(self._deal, request.cards[self._cards_applied :])
        reply = self._reply = PlayReply(
            cards=self.added_cards,
            chosen_moves=[],
            seconds=0,
            wall_seconds=0,
            seconds_used=0,
            built_in_calls=Counter(),
            has_own_pass=any(hasattr(bot, "pass_cards") for bot in self._bots.values()),
            sound_choices=0,
            faults=[],
            first_fault=None,
            turn=None,
            deal_result=None,
        )
        while (turn := deal.turn) is not None:
            if turn in self._bots:
                move = self._own_move(deal.view(turn), len(request.cards) + len(self.added_cards))
            elif self._built_in:
                legal = deal.legal()
                move = self._built_in(deal.view(turn)) if len(legal) > 1 else legal[0]
            else:
                break
            deal = deal.after(move)
            self.added_cards += cards_of(move)
        self._deal, self._cards_applied = deal, len(request.cards) + len(self.added_cards)
        reply["seconds_used"] = self._seconds_used - self._seconds_reported
        reply["turn"], reply["deal_result"] = turn, _deal_result(deal)
        self._seconds_reported = self._seconds_used
        return reply

    def _take_seats(self, request: PlayRequest) -> None:
        self.clear_table()
        self._bots = fresh_bots(self._copy, request.seed, request.seats)

    def _own_move(self, view: View, cards_before: int) -> Move:
        """Ask the entrant for its move, and add to the reply what that showed."""
        bot, reply = self._bots[view.seat], self._reply
        CALLS_BY_CLASS.clear()
        answer = self.run(Activity.MOVING, partial(self._ask, bot, view))
        if answer is None:
            reply["faults"].append(cards_before)
        move = answer or (parse_cards(view.legal[:PASS_SIZE]) if view.is_passing else view.legal[0])
        if len(view.legal) > 1:
            reply["seconds"] += self._last_seconds
            reply["wall_seconds"] += self._last_wall_seconds
            reply["chosen_moves"].append("".join(cards_of(answer)) if answer else SUBSTITUTED)
            # Classic passes for a bot with no `pass_cards`. That is no choice or call of the bot's.
            if reply["has_own_pass"] or not view.is_passing:
                reply["sound_choices"] += answer is not None
                if CALLS_BY_CLASS:
                    bases = {base for kind in CALLS_BY_CLASS for base in kind.__mro__}
                    for base in bases.intersection(BUILT_INS.values()):
                        reply["built_in_calls"][base.__name__] += 1
        return move

    def _ask(self, bot: Bot, view: View) -> Move | None:
        """The bot's move, or None after a fault if another move may be substituted."""
        if view.is_passing and not self._reply["has_own_pass"]:
            return classic_move(view)
        try:
            return ask(bot, view).move
        except (Exception, SystemExit) as error:
            cause = failure_cause(error)
            if self.setup.on_fault == "fail" or cause.kind is not StopKind.FAULT:
                raise
            self._reply["first_fault"] = self._reply["first_fault"] or cause
            return None


def _mover_for(built_in: Bot) -> Callable[[View], Move]:
    """A function that gives the built-in's move. A seat's pass is the same in a deal's sittings."""
    move = classic_move if type(built_in) is Classic else lambda view: ask(built_in, view).move
    recent_pass = lru_cache(maxsize=4)(move)
    return lambda view: recent_pass(view) if view.is_passing else move(view)


def _after_cards(deal: Deal, cards: list[str]) -> Deal:
    rest = parse_cards(cards)[:]
    while rest and deal.is_passing:
        deal, rest = deal.after(rest[:PASS_SIZE]), rest[PASS_SIZE:]
    for card in rest:
        deal = deal.after(card)
    return deal


def _deal_result(deal: Deal) -> DealResult | None:
    if not deal.is_over:
        return None
    queen_taker = deal.taker(QUEEN_OF_SPADES)
    return DealResult(points=list(deal.points), shooter=deal.shooter, queen_taker=queen_taker)
