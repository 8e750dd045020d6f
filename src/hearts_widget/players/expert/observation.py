"""All that Expert concludes from one View before it searches: who plays how, and who holds what."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from hearts_widget.core import SEATS, Card, PastDeal, Rules, Seat, View, possible_holders
from hearts_widget.players.expert import engine, features, habit_inference, imitation
from hearts_widget.players.expert.batch_sampler import BatchSampler
from hearts_widget.players.expert.belief_network import BeliefInputs, belief_inputs, log_weights
from hearts_widget.players.expert.encoding import CARDS, MASKS, guess_who_played, replay
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habit_inference import DEALS_REMEMBERED, DECAY_A_DEAL, evidence
from hearts_widget.players.expert.network import Floats, input_rows, networks, on_one_thread
from hearts_widget.players.expert.play_history import (
    PlayHistory,
    SeenChoices,
    as_batch,
    seen_choices,
    stack,
)

CardWeights = Mapping[Card, Sequence[float]]

# The policy learnt from deals in which it saw who played each card. In a position, it is given
# several guesses at that, and its beliefs are softened, since at full strength they do no better
# than none. benchmarks/positions.py measures the result.
GUESSES_AT_THE_PAST = 8
TRUST_IN_A_GUESSED_PAST = 0.5
# The least share of a card's weight. Smaller ones, multiplied over a hand, would underflow to 0.
LEAST_WEIGHT = 1e-11


def _choices_in(deal: View | PastDeal, states: list[Deals]) -> SeenChoices:
    cards = np.array([MASKS[card] for _, card in deal.plays], dtype=np.int64)
    now = as_batch(states[-1])
    return seen_choices(PlayHistory(stack(states[:-1], 1), cards[:, None], now))


@lru_cache(maxsize=32 * DEALS_REMEMBERED)
def _past_evidence(deal: PastDeal, seat: Seat, rules: Rules) -> Floats:
    seen = _choices_in(deal, replay(deal, seat, rules))
    return evidence(seen, imitation.legal_cards(seen.deals), 1, networks(), is_finished=True)


class Observation:
    """What Expert infers from a View. Card arrays are by card of `unseen` and seat of `others`."""

    def __init__(self, view: View, style: int = engine.PLAIN) -> None:
        self.view = view
        self.others = [SEATS[(view.seat + step) % 4] for step in (1, 2, 3)]
        self.unseen = sorted(view.unseen, key=MASKS.__getitem__)
        states = replay(view, view.seat, view.rules)
        self.known = states[-1]._replace(styles=style << 2 * view.seat)
        self.can_read = view.rules.has_standard_values
        """Whether the readers know this game. If not, no play is evidence of a habit or a card."""
        if not self.can_read:
            self.inferred = habit_inference.infer_habits(habit_inference.no_evidence(1))
            return
        self._seen = _choices_in(view, states)
        self._offered = imitation.legal_cards(self._seen.deals)
        totals = evidence(self._seen, self._offered, 1, networks(), is_finished=False)
        for age, deal in enumerate(reversed(view.past_deals[-DEALS_REMEMBERED:])):
            totals += DECAY_A_DEAL**age * _past_evidence(deal, view.seat, view.rules)
        self.inferred = habit_inference.infer_habits(totals)

    @cached_property
    def policy(self) -> Floats:
        """The policy's logits: a row for the move, then a row for each other seat's cards."""
        pasts = [self.known]
        if gone := self.view.start.gone:
            rng = self.view.rng()
            pasts = [guess_who_played(self.known, gone, rng) for _ in range(GUESSES_AT_THE_PAST)]
        words = np.concatenate([input_rows(features.seat_view(past)) for past in pasts])
        outputs: Floats = networks().policy(words).mean(axis=0).reshape(4, len(CARDS))
        return outputs

    @cached_property
    def allowed(self) -> Floats:
        holders = possible_holders(self.view)
        allowed = [[seat in holders[card] for seat in self.others] for card in self.unseen]
        return np.array(allowed, dtype=bool).reshape(-1, 3)

    def belief_inputs(self, *, with_guess: bool) -> BeliefInputs:
        guess = np.zeros(self.allowed.T.shape, dtype=np.float32)
        if with_guess:
            guess = self.policy[1:, [CARDS.index(card) for card in self.unseen]]
        now = as_batch(self.known)
        allowed = self.allowed.T[None]
        return belief_inputs(now, self._seen, self._offered, self.inferred, allowed, guess[None])

    @cached_property
    def weights(self) -> Floats:
        """How likely each seat is to hold each card, as a weight on top of counting."""
        view = self.view
        if view.is_passing or not self.unseen or not self.can_read:
            return np.ones(self.allowed.shape)
        inputs = self.belief_inputs(with_guess=bool(view.legal) and not view.start.gone)
        logits = log_weights(inputs, networks().readers)
        if view.start.gone:
            # The network would take the missing tricks as evidence. Keep only what the plays add.
            no_plays = inputs._replace(card_sets=0 * inputs.card_sets)
            logits -= log_weights(no_plays, networks().readers)
            logits += TRUST_IN_A_GUESSED_PAST * self.belief_inputs(with_guess=True).policy_guess
        odds = np.exp(logits[0].T, dtype=np.float64)
        odds /= np.average(odds, axis=1, weights=self.allowed, keepdims=True)
        fallback = habit_inference.share_left_to_counting(self.inferred)
        weights: Floats = (1 - fallback) * odds + fallback
        return weights

    def weights_array(self, weights: CardWeights) -> Floats:
        """Convert a belief model's weights to an array that is laid out as `self.weights` is."""
        table = np.array([weights.get(card, (1, 1, 1, 1)) for card in self.unseen], dtype=float)
        table = table.reshape(-1, len(SEATS))[:, self.others] * self.allowed
        floor = LEAST_WEIGHT * (table > 0)
        shares: Floats = np.maximum(table / table.max(axis=1, keepdims=True), floor)
        return shares

    def sampler(self, weights: Floats) -> BatchSampler:
        view = self.view
        # Who has already passed must make no difference.
        sizes = [len(view.hand) if view.is_passing else view.hand_sizes[s] for s in self.others]
        return BatchSampler(weights * self.allowed, sizes)

    def by_seat(self, array: Floats) -> dict[Card, list[float]]:
        """Convert an array to four numbers for each card, with zero for the View's own seat."""
        table = np.zeros((len(self.unseen), len(SEATS)))
        table[:, self.others] = array
        by_card = dict(zip(self.unseen, table.tolist(), strict=True))
        return {card: by_card[card] for card in self.view.unseen}


# One decision may search several times, and the inspector then asks again.
observe = lru_cache(maxsize=8)(Observation)


@on_one_thread()
def believed_weights(view: View) -> dict[Card, list[float]]:
    if view.is_passing:
        return {}
    observation = observe(view, engine.PLAIN)
    return observation.by_seat(observation.weights)
