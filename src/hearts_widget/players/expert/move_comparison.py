"""Compares Expert's move with another, in longer searches over fresh deals.

The search that picked a move overrates it, having picked it for its luck as well as its merit. So a
second search measures the gap, and a third plays deals to the end to find its cause. Hints and
grades are both made from these, which is why they agree.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hearts_widget.core import Move, View
from hearts_widget.players.classic import Classic
from hearts_widget.players.estimates import STDERRS_TO_BE_CLEAR, Estimate, paired
from hearts_widget.players.expert.advice import collect_findings
from hearts_widget.players.expert.causes import CauseFinder
from hearts_widget.players.expert.costly_cards import FoundCause
from hearts_widget.players.expert.engine import TIMID
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.search import MoveSearch
from hearts_widget.players.expert.selection import MoveChoice, wins_more_matches
from hearts_widget.players.expert.working import Working
from hearts_widget.players.gaps import LEAST_MISTAKE, LEAST_SLIP, Gap
from hearts_widget.players.ideas import explanation
from hearts_widget.players.ideas.equals import are_equals, representative, runs_of_equals
from hearts_widget.players.ideas.explanation import Explanation
from hearts_widget.players.ideas.findings import MatchReason, Rival
from hearts_widget.players.simple import Beginner

if TYPE_CHECKING:
    from hearts_widget.players.expert.player import Expert

# Each search grows by these steps until its question is settled, in multiples of Expert's samples.
EFFORTS, EFFORTS_IN_LONG_DEALS, EFFORTS_TO_EXPLAIN = (2, 4), (1, 2, 3), (1, 2, 4)
EFFORT_FOR_A_SLIP = 2
# A clear gap of this many points is explained. A smaller one is called close.
LEAST_GAP_TO_EXPLAIN = 0.3
# Stopping as soon as a gap looks settled would favour lucky ones, so it takes more than clear.
STDERRS_TO_STOP = 3.0
POSITIONS_CACHED, GAPS_CACHED = 16, 256


class Trap(NamedTuple):
    """A move that the usual rules of thumb would make."""

    move: Move
    rough_cost: float
    """Its cost in points, in the short search that chose Expert's move."""


class OwnChoice(NamedTuple):
    """The search by which Expert chose its move."""

    search: MoveSearch
    choice: MoveChoice

    @property
    def working(self) -> Working:
        return self.search.working

    @property
    def move(self) -> Move:
        return self.choice.chosen.move


@lru_cache(POSITIONS_CACHED)
def own_choice(expert: Expert, view: View) -> OwnChoice:
    return OwnChoice(*expert.choose(view))


def _growing_search(
    expert: Expert, view: View, moves: Sequence[Move], *, to_the_end: bool, by_counting: bool
) -> Iterator[Working]:
    """Search only these moves, in other deals than Expert decides by. Yield after each step."""
    style = own_choice(expert, view).working.style
    searcher = replace(expert, beliefs="counting") if by_counting else expert
    search = searcher.new_search(view, moves, style, only_required=True, to_the_end=to_the_end)
    seed = expert.rng(search.working.view).getrandbits(128)
    rng = np.random.default_rng([seed, 1 + to_the_end + 2 * by_counting])
    efforts = EFFORTS_IN_LONG_DEALS if search.has_slow_playouts else EFFORTS
    for effort in EFFORTS_TO_EXPLAIN if to_the_end else efforts:
        search.run(expert.samples * effort, rng)
        yield search.working


def measure_gap(expert: Expert, view: View, best: Move, move: Move) -> Gap:
    """Measure how much worse `move` is than `best`. Equal moves get equal figures."""
    own = own_choice(expert, view)
    if are_equals(view, best, move) and are_equals(view, best, own.move):
        return Gap(best, float(own.choice.chosen.points.mean()), Estimate(0.0, 0.0))
    runs = runs_of_equals(view)
    moves = representative(best, runs), representative(move, runs)
    gap = _measure_gap(expert, view, moves, by_counting=False)
    if _is_worth_explaining(gap) and _must_hold_by_counting(expert) and not view.is_passing:
        counted = _measure_gap(expert, view, moves, by_counting=True)
        if counted.size.mean < gap.size.mean:
            gap = counted._replace(expected=gap.expected, is_larger_by_reading=True)
    return gap._replace(best=best)


def _must_hold_by_counting(expert: Expert) -> bool:
    """Whether a fault must show with the hidden cards dealt by counting alone, too.

    Expert reads much into each play, and a reason cannot say what. Sound advice blames a player
    only for what they could have worked out, and only where that reading agrees.
    """
    return not expert.exploit and expert.beliefs is None


@lru_cache(GAPS_CACHED)
@on_one_thread()
def _measure_gap(expert: Expert, view: View, moves: tuple[Move, Move], *, by_counting: bool) -> Gap:
    own = own_choice(expert, view)
    for working in _growing_search(expert, view, moves, to_the_end=False, by_counting=by_counting):
        first, other = (working.trials[each] for each in moves)
        cost = paired(other.points, first.points)
        gap = Gap(first.move, float(first.points.mean()), cost, len(working))
        if len(first.win_chances) and (
            own.choice.beaten_for_the_match
            or wins_more_matches(first, other)
            or wins_more_matches(other, first)
        ):
            win_cost = paired(first.win_chances, other.win_chances)
            gap = gap._replace(win_cost=win_cost, win_chance=float(first.win_chances.mean()))
        size, error = gap.size
        if (
            size + STDERRS_TO_BE_CLEAR * error < LEAST_SLIP
            or size - STDERRS_TO_STOP * error > LEAST_MISTAKE
        ):
            break
    return gap


@lru_cache(2)
@on_one_thread()
def play_out(
    expert: Expert, view: View, best: Move, move: Move
) -> tuple[Working, FoundCause | None]:
    """Play both moves to the end of the deal, until the cause of their gap stands out."""
    gap = measure_gap(expert, view, best, move)
    counts = _must_hold_by_counting(expert)
    for working in _growing_search(expert, view, [best, move], to_the_end=True, by_counting=counts):
        if not _is_worth_explaining(gap):
            return working, None
        finder = CauseFinder(working.view, working.trials[best], working.trials[move])
        found = finder.find(gap.cost.mean) if gap.cost.mean >= LEAST_GAP_TO_EXPLAIN else None
        found = found or (finder.find_match_ender() if gap.win_cost else None)
        if found and found.evidence >= STDERRS_TO_STOP and found.cause.kind != "wins later":
            break
        if gap.size.mean < LEAST_MISTAKE and len(working) >= EFFORT_FOR_A_SLIP * expert.samples:
            break
    return working, found


def _is_worth_explaining(gap: Gap) -> bool:
    return gap.size.is_clear and gap.size.mean >= LEAST_GAP_TO_EXPLAIN


@lru_cache(GAPS_CACHED)
@on_one_thread()
def explain_gap(expert: Expert, view: View, best: Move, move: Move) -> Explanation:
    """Say what `best` does, and why `move` is worse; or that the two are close."""
    own, gap = own_choice(expert, view), measure_gap(expert, view, best, move)
    is_ahead = gap.size.is_clear and gap.size.mean < -LEAST_SLIP
    rival = Rival(move, is_ahead=is_ahead, is_worse_by_reading=gap.is_larger_by_reading)
    if _is_worth_explaining(gap):
        found = play_out(expert, view, best, move)[1]
        rival = Rival(move, gap.size.mean, found.cause if found else None)
    working = own.working
    is_own = are_equals(view, best, own.move)
    trial = own.choice.chosen if is_own else play_out(expert, view, best, move)[0].trials[best]
    why: MatchReason = "dodges a moon" if working.style == TIMID else "wins more"
    findings = collect_findings(working, trial)._replace(
        rivals=(rival,), for_the_match=why if gap.win_cost and rival.cost else None
    )
    return explanation.advise(working.view, best, findings)


def tempting_move(expert: Expert, view: View) -> Move | None:
    """Return the move that a hint is explained against. None if every move is equal.

    That is Classic's move if it is worse, since it is what the books teach. Otherwise it is the
    policy's favourite among those that did clearly worse, or else among all the others.
    """
    own = own_choice(expert, view)
    by_the_book = _move_of(Classic(), view)
    if _is_worth_explaining(measure_gap(expert, view, own.move, by_the_book)):
        return by_the_book
    beaten = own.choice.beaten_for_the_match
    if beaten and not are_equals(view, own.move, beaten.move):
        return beaten.move

    def temptation(move: Move) -> tuple[bool, float]:
        gap = own.working.difference(move, own.move)
        return gap.is_clear and gap.mean >= LEAST_SLIP, own.working.trials[move].preference

    others = (move for move in own.working.trials if not are_equals(view, own.move, move))
    return max(others, key=temptation, default=None)


def costliest_trap(expert: Expert, view: View) -> Trap | None:
    """Return Classic's or Beginner's move, whichever did worse."""
    own = own_choice(expert, view)
    usual = [_move_of(bot, view) for bot in (Classic(), Beginner())]
    traps = [
        Trap(move, own.working.difference(tried, own.move).mean)
        for move in usual
        for tried in own.working.trials
        if are_equals(view, move, tried)
    ]
    return max(traps, key=lambda trap: trap.rough_cost, default=None)


def _move_of(bot: Classic | Beginner, view: View) -> Move:
    # Calling the bot would count as a student's call of it, in `compare`.
    return (bot.choose_pass if view.is_passing else bot.choose_card)(view).move


def explain_hint(expert: Expert, view: View, move: Move) -> Explanation:
    """Explain Expert's own move, or its equal, as a grade of the most tempting other move would."""
    own = own_choice(expert, view)
    if len(view.legal) > 1 and (rival := tempting_move(expert, view)):
        return explain_gap(expert, view, move, rival)
    with on_one_thread():
        findings = collect_findings(own.working, own.choice.chosen)
    return explanation.advise(own.working.view, move, findings)
