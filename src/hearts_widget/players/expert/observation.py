"""All that Expert concludes from one View before it searches: who plays how, and who holds what."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from hearts_widget.core import SEATS, Card, PastDeal, Rules, Seat, View, possible_holders
from hearts_widget.players.expert import engine, features, imitation
from hearts_widget.players.expert.clues import Clues, clues, log_weights
from hearts_widget.players.expert.encoding import CARDS, MASKS, replay, share_out_gone
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import Floats, networks, on_one_thread, rows
from hearts_widget.players.expert.reading import (
    DEALS_REMEMBERED,
    FADING,
    doubt_of_sense,
    evidence,
    read,
)
from hearts_widget.players.expert.record import Choices, Record, choices, stack
from hearts_widget.players.expert.sampler import Sampler

CardWeights = Mapping[Card, Sequence[float]]

# The policy learnt from deals in which it saw who played each card. In a position it is asked about
# several guesses at that, and its beliefs are softened, since at full strength they do no better
# than none. benchmarks/positions.py measures the result.
GUESSES_AT_THE_PAST = 8
TRUST_IN_A_GUESSED_PAST = 0.5
# A smaller share of a card's weight, over a whole hand, would underflow to no possible deal.
LEAST_WEIGHT = 1e-11


def _choices(deal: View | PastDeal, states: list[Deals]) -> Choices:
    cards = np.array([MASKS[card] for _, card in deal.plays], dtype=np.int64)
    now = Deals(*np.array(states[-1], dtype=np.int64)[:, None])
    return choices(Record(stack(states[:-1], 1), cards[:, None], now))


@lru_cache(maxsize=32 * DEALS_REMEMBERED)
def _past_evidence(deal: PastDeal, seat: Seat, rules: Rules) -> Floats:
    seen = _choices(deal, replay(deal, seat, rules))
    return evidence(seen, imitation.options(seen.deals), 1, networks(), is_finished=True)


class Observation:
    """Arrays about cards have a row for each of `unseen`, and a column for each of `others`."""

    def __init__(self, view: View, style: int = engine.PLAIN) -> None:
        self.view = view
        self.others = [SEATS[(view.seat + step) % 4] for step in (1, 2, 3)]
        self.unseen = sorted(view.unseen, key=MASKS.__getitem__)
        states = replay(view, view.seat, view.rules)
        self.known = states[-1]._replace(styles=style << 2 * view.seat)
        self._seen = _choices(view, states)
        self._offered = imitation.options(self._seen.deals)
        totals = evidence(self._seen, self._offered, 1, networks(), is_finished=False)
        for age, deal in enumerate(reversed(view.past_deals[-DEALS_REMEMBERED:])):
            totals += FADING**age * _past_evidence(deal, view.seat, view.rules)
        self.reading = read(totals)

    @cached_property
    def policy(self) -> Floats:
        """A row of logits for the move, and one for each other seat's holding each card."""
        pasts = [self.known]
        if gone := self.view.start.gone:
            rng = self.view.rng()
            pasts = [share_out_gone(self.known, gone, rng) for _ in range(GUESSES_AT_THE_PAST)]
        words = np.concatenate([rows(features.seat_view(past)) for past in pasts])
        outputs: Floats = networks().policy(words).mean(axis=0).reshape(4, len(CARDS))
        return outputs

    @cached_property
    def allowed(self) -> Floats:
        holders = possible_holders(self.view)
        allowed = [[seat in holders[card] for seat in self.others] for card in self.unseen]
        return np.array(allowed, dtype=bool).reshape(-1, 3)

    def clues(self, *, with_instinct: bool) -> Clues:
        instinct = np.zeros(self.allowed.T.shape, dtype=np.float32)
        if with_instinct:
            instinct = self.policy[1:, [CARDS.index(card) for card in self.unseen]]
        now = Deals(*np.array(self.known, dtype=np.int64)[:, None])
        allowed = self.allowed.T[None]
        return clues(now, self._seen, self._offered, self.reading, allowed, instinct[None])

    @cached_property
    def weights(self) -> Floats:
        """Likelihoods on top of counting."""
        view = self.view
        if view.is_passing or not self.unseen:
            return np.ones(self.allowed.shape)
        given = self.clues(with_instinct=bool(view.legal) and not view.start.gone)
        logits = log_weights(given, networks().readers)
        if view.start.gone:
            # The network would read the missing tricks as silence. Keep only what the plays add.
            logits -= log_weights(given._replace(marks=0 * given.marks), networks().readers)
            logits += TRUST_IN_A_GUESSED_PAST * self.clues(with_instinct=True).instinct
        odds = np.exp(logits[0].T, dtype=np.float64)
        odds /= np.average(odds, axis=1, weights=self.allowed, keepdims=True)
        doubt = doubt_of_sense(self.reading)
        weights: Floats = (1 - doubt) * odds + doubt
        return weights

    def by_other(self, weights: CardWeights) -> Floats:
        """A belief model's weights, laid out as `weights` is."""
        table = np.array([weights.get(card, (1, 1, 1, 1)) for card in self.unseen], dtype=float)
        table = table.reshape(-1, len(SEATS))[:, self.others] * self.allowed
        floor = LEAST_WEIGHT * (table > 0)
        shares: Floats = np.maximum(table / table.max(axis=1, keepdims=True), floor)
        return shares

    def sampler(self, weights: Floats) -> Sampler:
        view = self.view
        # Who has already passed must make no difference.
        sizes = [len(view.hand) if view.is_passing else view.hand_sizes[s] for s in self.others]
        return Sampler(weights * self.allowed, sizes)

    def by_seat(self, by_other: Floats) -> dict[Card, list[float]]:
        """With a zero for the View's own seat."""
        table = np.zeros((len(self.unseen), len(SEATS)))
        table[:, self.others] = by_other
        rows = dict(zip(self.unseen, table.tolist(), strict=True))
        return {card: rows[card] for card in self.view.unseen}


# One decision may search several times, and the inspector then asks again.
observe = lru_cache(maxsize=8)(Observation)


@on_one_thread()
def expert_beliefs(view: View) -> dict[Card, list[float]]:
    """Expert's own belief model: for each unseen card, a weight a seat on top of counting."""
    if view.is_passing:
        return {}
    observation = observe(view, engine.PLAIN)
    return observation.by_seat(observation.weights)
