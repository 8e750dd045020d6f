"""Tells whether a move plays for the moon, by playing imagined deals to the end.

Expert keeps no plan from move to move. So that a hint can say when a moon begins and when it is
given up, the seat's last choice is read from the View and put to the same test.
"""

from dataclasses import replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from hearts_widget.core import Card, Move, View
from hearts_widget.core.trick import penalty_takers
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.batch_imaginer import BatchImaginer
from hearts_widget.players.expert.encoding import move_mask
from hearts_widget.players.expert.observation import observe
from hearts_widget.players.expert.playout import play_until, start_playout
from hearts_widget.players.expert.working import Trial
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.idea import fits
from hearts_widget.players.ideas.situation import Situation

# The success rate needed to start a moon, and to keep going: lower, so that advice does not waver.
LEAST_TO_BEGIN, LEAST_TO_GO_ON = 0.25, 0.12
LEAST_HOPEFUL_SHARE = 0.06
# The hand strength that earns a moon search: half of all hands. Real attempts score 0.7 or more.
LEAST_STRENGTH = 0.66
DEALS_PLAYED_OUT = 48
TRICKS_TO_LOOK_BACK = 3
_SHOOT = Idea("shoot the moon")


def moon_plan(view: View, trial: Trial, *, exploit: bool) -> float | None:
    """Return how often the seat goes on to shoot, or None if too seldom to be its plan."""
    # A seat that takes no point ends a third of them ahead; to expect more is to expect a moon.
    hopeful = -(view.rules.moon_points + 1) / 3
    is_hopeful = (trial.points < hopeful).mean() >= LEAST_HOPEFUL_SHARE
    return _plan(view, trial.move, exploit) if is_hopeful else None


def was_shooting(view: View, *, exploit: bool) -> bool:
    """Whether the seat's last choice in this deal played for the moon."""
    earlier = _last_choice(view)
    return earlier is not None and plays_for_the_moon(*earlier, exploit=exploit)


def plays_for_the_moon(view: View, move: Move, *, exploit: bool) -> bool:
    """Whether a move that no search has tried yet plays for the moon."""
    is_worth_asking = bool(view.penalty_takers) or _hand_strength(view) >= LEAST_STRENGTH
    return is_worth_asking and _plan(view, move, exploit) is not None


@lru_cache(maxsize=64)
def _plan(view: View, move: Move, exploit: bool) -> float | None:
    if not fits(_SHOOT, Situation(view, view.legal), move):
        return None
    share = _share_of_moons(view, move, exploit)
    is_the_plan = share >= LEAST_TO_BEGIN or (
        share >= LEAST_TO_GO_ON and was_shooting(view, exploit=exploit)
    )
    return share if is_the_plan else None


def _hand_strength(view: View) -> float:
    """Return the mean share of its suit that a card beats, once higher held cards are led."""
    now = Situation(view, view.legal)

    def share_beaten(card: Card) -> float:
        drawn_out = sum(other > card for other in now.held_in(card.suit))
        unseen = len(now.unseen_in(card.suit))
        return min(1, (now.unseen_below(card) + drawn_out) / unseen) if unseen else 1

    return fmean(map(share_beaten, view.hand))


def _share_of_moons(view: View, move: Move, exploit: bool) -> float:
    """Return the share of playouts that shoot. Stop early once it is under `LEAST_TO_GO_ON`."""
    rng = np.random.default_rng(view.rng().getrandbits(128))
    imagination = BatchImaginer(observe(view, engine.PLAIN), exploit=exploit)
    cast = imagination.cast(DEALS_PLAYED_OUT, rng)
    playout = start_playout(imagination.deals(cast, rng), cast, [move_mask(move)])
    for tricks_left in reversed(range(len(view.hand))):
        playout = play_until(playout, 4 * tricks_left)
        deals = playout.deals
        lost = deals.penalties & ~deals.held & ~engine.taken(deals, int(view.seat))
        if (share := float((lost == 0).mean())) < LEAST_TO_GO_ON:
            break
    return share


def _last_choice(view: View) -> tuple[View, Move] | None:
    """Return the View and move of the seat's last real choice, by rewinding a sampled match."""
    if view.is_passing or penalty_takers(view.tricks[:-TRICKS_TO_LOOK_BACK], view.rules) - {
        view.seat
    }:
        return None
    # Leave out earlier deals, which would be sampled too. A long match has many.
    match = replace(view, past_deals=()).sample(view.rng())
    for index in reversed(range(match.move_count)):
        if match.movers[index] is view.seat:
            move = match.moves[index]
            # Whoever has passed already must make no difference.
            earlier = match.at(index if isinstance(move, Card) else 0).view(view.seat)
            if len(earlier.legal) > 1:
                earlier = replace(earlier, past_deals=view.past_deals)
                return earlier, move if isinstance(move, Card) else view.passed
    return None
