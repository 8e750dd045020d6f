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
from hearts_widget.players.classic import classic_move
from hearts_widget.players.estimates import STDERRS_TO_BE_CLEAR, Estimate, paired
from hearts_widget.players.expert.advice import collect_findings
from hearts_widget.players.expert.causes import CauseFinder
from hearts_widget.players.expert.costly_cards import FoundCause
from hearts_widget.players.expert.engine import TIMID
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.search import MoveSearch
from hearts_widget.players.expert.selection import MoveChoice, wins_more_matches
from hearts_widget.players.expert.working import Trial, Working
from hearts_widget.players.gaps import LEAST_MISTAKE, LEAST_SLIP, Gap, point_scale
from hearts_widget.players.ideas import explanation
from hearts_widget.players.ideas.equals import are_equals, representative, runs_of_equals
from hearts_widget.players.ideas.explanation import Explanation
from hearts_widget.players.ideas.findings import MatchReason, Rival
from hearts_widget.players.simple import Beginner

if TYPE_CHECKING:
    from hearts_widget.players.expert.player import Expert

# Each search grows by these steps until its question is settled, in multiples of Expert's samples.
EFFORTS = (1, 2, 4)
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
    search, choice = expert.choose(view)
    search.working.is_coachs = True
    return OwnChoice(search, choice)


def _growing_search(
    expert: Expert, view: View, moves: Sequence[Move], *, to_the_end: bool, by_counting: bool
) -> Iterator[Working]:
    """Search only these moves, in other deals than Expert decides by. Yield after each step."""
    style = own_choice(expert, view).working.style
    searcher = replace(expert, beliefs="counting") if by_counting else expert
    search = searcher.new_search(view, moves, style, only_required=True, to_the_end=to_the_end)
    seed = expert.rng(search.working.view).getrandbits(128)
    rng = np.random.default_rng([seed, 1 + to_the_end + 2 * by_counting])
    for effort in EFFORTS:
        search.run(expert.samples * effort, rng)
        yield search.working


def measure_gap(expert: Expert, view: View, best: Move, move: Move) -> Gap:
    """Measure how much worse `move` is than `best`. Equal moves get equal figures."""
    own = own_choice(expert, view)
    if are_equals(view, best, move) and are_equals(view, best, own.move):
        return Gap(view.rules, best, float(own.choice.chosen.points.mean()), Estimate(0.0, 0.0))
    runs = runs_of_equals(view)
    moves = representative(best, runs), representative(move, runs)
    counts_too = _must_hold_by_counting(expert, view) and not view.is_passing
    gap = _gap_in_own_search(own, best, move)
    # Expert's own search flatters its move, so can clear another but cannot be the last word on it.
    if not gap or not (_is_plainly_no_slip(gap) or (counts_too and _is_plainly_a_mistake(gap))):
        gap = _measure_gap(expert, view, moves, by_counting=False)
    if counts_too and _is_a_fault(gap):
        counted = _measure_gap(expert, view, moves, by_counting=True)
        if counted.size.mean < gap.size.mean:
            gap = counted._replace(expected=gap.expected, is_larger_by_reading=True)
    return gap._replace(best=best)


def _must_hold_by_counting(expert: Expert, view: View) -> bool:
    """Whether a fault must show with the hidden cards dealt by counting alone, too.

    Expert reads much into each play, and a reason cannot say what. Sound advice blames a player
    only for what they could have worked out, and only where that reading agrees. Under other
    values it reads nothing, and so has counted already.
    """
    return not expert.exploit and expert.beliefs is None and view.rules.has_standard_values


@lru_cache(GAPS_CACHED)
@on_one_thread()
def _measure_gap(expert: Expert, view: View, moves: tuple[Move, Move], *, by_counting: bool) -> Gap:
    own = own_choice(expert, view)
    for working in _growing_search(expert, view, moves, to_the_end=False, by_counting=by_counting):
        gap = _gap_between(own, *(working.trials[each] for each in moves))
        if _is_plainly_no_slip(gap) or _is_plainly_a_mistake(gap):
            break
    return gap


def _gap_in_own_search(own: OwnChoice, best: Move, move: Move) -> Gap | None:
    view, trials = own.working.view, own.working.trials
    tried = next((trials[each] for each in trials if are_equals(view, move, each)), None)
    is_compared = tried and are_equals(view, best, own.move)
    return _gap_between(own, own.choice.chosen, tried) if tried and is_compared else None


def _gap_between(own: OwnChoice, best: Trial, other: Trial) -> Gap:
    rules, cost = own.working.view.rules, paired(other.points, best.points)
    gap = Gap(rules, best.move, float(best.points.mean()), cost, len(other.points))
    if len(best.win_chances) and (
        own.choice.beaten_for_the_match
        or wins_more_matches(best, other)
        or wins_more_matches(other, best)
    ):
        win_cost = paired(best.win_chances, other.win_chances)
        return gap._replace(win_cost=win_cost, win_chance=float(best.win_chances.mean()))
    return gap


def _is_plainly_no_slip(gap: Gap) -> bool:
    return gap.size.mean + STDERRS_TO_BE_CLEAR * gap.size.stderr < LEAST_SLIP


def _is_plainly_a_mistake(gap: Gap) -> bool:
    return gap.size.mean - STDERRS_TO_STOP * gap.size.stderr > LEAST_MISTAKE


@lru_cache(2)
@on_one_thread()
def play_out(
    expert: Expert, view: View, best: Move, move: Move
) -> tuple[Working, FoundCause | None]:
    """Play both moves to the end of the deal, until the cause of their gap stands out."""
    gap = measure_gap(expert, view, best, move)
    counts = _must_hold_by_counting(expert, view)
    for working in _growing_search(expert, view, [best, move], to_the_end=True, by_counting=counts):
        if not _is_a_fault(gap):
            return working, None
        finder = CauseFinder(working.view, working.trials[best], working.trials[move])
        costs_points = gap.cost.mean > LEAST_SLIP * point_scale(view.rules)
        found = finder.find(gap.cost.mean) if costs_points else None
        found = found or (finder.find_match_ender() if gap.win_cost else None)
        if found and found.evidence >= STDERRS_TO_STOP and found.cause.kind != "wins later":
            break
        if gap.size.mean < LEAST_MISTAKE:
            break  # a slip is not worth a longer search
    return working, found


def _is_a_fault(gap: Gap) -> bool:
    return gap.size.is_clear and gap.size.mean > LEAST_SLIP


@lru_cache(GAPS_CACHED)
@on_one_thread()
def explain_gap(expert: Expert, view: View, best: Move, move: Move) -> Explanation:
    """Say what `best` does, and why `move` is worse; or that the two are close."""
    own, gap = own_choice(expert, view), measure_gap(expert, view, best, move)
    is_ahead = gap.size.is_clear and gap.size.mean < -LEAST_SLIP
    rival = Rival(move, is_ahead=is_ahead, is_worse_by_reading=gap.is_larger_by_reading)
    if _is_a_fault(gap):
        found = play_out(expert, view, best, move)[1]
        rival = Rival(move, gap.size.mean * point_scale(view.rules), found.cause if found else None)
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
    policy's favourite among those that did clearly worse, or Beginner's move if that is worse, or
    the favourite among all the others.
    """
    own = own_choice(expert, view)
    by_the_book = classic_move(view)
    if _is_a_fault(measure_gap(expert, view, own.move, by_the_book)):
        return by_the_book
    beaten = own.choice.beaten_for_the_match
    if beaten and not are_equals(view, own.move, beaten.move):
        return beaten.move

    def temptation(move: Move) -> tuple[bool, float]:
        gap = own.working.difference(move, own.move)
        is_a_slip = gap.is_clear and gap.mean >= LEAST_SLIP * point_scale(view.rules)
        return is_a_slip, own.working.trials[move].preference

    others = (move for move in own.working.trials if not are_equals(view, own.move, move))
    favourite = max(others, key=temptation, default=None)
    if favourite and not temptation(favourite)[0]:
        naive = _beginners_move(view)
        return naive if _is_a_fault(measure_gap(expert, view, own.move, naive)) else favourite
    return favourite


def costliest_trap(expert: Expert, view: View) -> Trap | None:
    """Return Classic's or Beginner's move, whichever did worse."""
    own = own_choice(expert, view)
    usual = classic_move(view), _beginners_move(view)
    traps = [
        Trap(move, own.working.difference(tried, own.move).mean)
        for move in usual
        for tried in own.working.trials
        if are_equals(view, move, tried)
    ]
    return max(traps, key=lambda trap: trap.rough_cost, default=None)


def _beginners_move(view: View) -> Move:
    # Calling the bot would count as a student's call of it, in `compare`.
    bot = Beginner()
    return (bot.choose_pass if view.is_passing else bot.choose_card)(view).move


def explain_hint(expert: Expert, view: View, move: Move) -> Explanation:
    """Explain Expert's own move, or its equal, as a grade of the most tempting other move would."""
    own = own_choice(expert, view)
    if len(view.legal) > 1 and (rival := tempting_move(expert, view)):
        return explain_gap(expert, view, move, rival)
    with on_one_thread():
        findings = collect_findings(own.working, own.choice.chosen)
    return explanation.advise(own.working.view, move, findings)
