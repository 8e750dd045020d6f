"""Imagines deals that fit a View, and the habits of the opponents who play them."""

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import Card, Seat
from hearts_widget.players.expert import engine, features, general
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import CARDS, MASKS, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habit_inference import InferredHabits
from hearts_widget.players.expert.habits import ADAPTED, HABITS, KINDS, LEAD, RANDOM, STRONG
from hearts_widget.players.expert.network import Floats, input_rows, networks
from hearts_widget.players.expert.observation import CardWeights, Observation
from hearts_widget.players.expert.play_history import as_batch
from hearts_widget.players.expert.playout import SeatHabits, all_strong, habit_lanes, next_cards

# Good play is safest to expect, so a seat is imagined as Strong until that chance falls below this.
LEAST_CHANCE_OF_STRONG = 0.1
LEAST_SEATS_WITH_HABITS = 2
# Rarer habits would change no choice, and each one in a batch costs time.
LEAST_HABIT_SHARE = 0.1


def _has_habit(inferred: InferredHabits) -> NDArray[np.bool_]:
    """For each other seat, tell whether its leads, follows or discards are unlike Strong's."""
    return np.asarray(inferred.habits[0, :, LEAD:, STRONG].min(axis=1) < LEAST_CHANCE_OF_STRONG)


def _habit_shares(inferred: InferredHabits, has_habit: NDArray[np.bool_]) -> Floats:
    shares: Floats = inferred.shares[0].copy()
    # A plan that Expert cannot follow looks random too, so slips are played as Strong would.
    shares[..., RANDOM] = np.minimum(shares[..., RANDOM], 2 * inferred.habits[0, ..., RANDOM] - 1)
    shares[..., RANDOM] = shares[..., RANDOM].clip(min=0)
    shares *= has_habit[:, None, None]
    shares[..., STRONG] += 1 - shares.sum(axis=-1)
    shares[shares < LEAST_HABIT_SHARE] = 0
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


class BatchImaginer:
    """Draws imagined deals. `beliefs` are checked weights to use in place of Expert's own.

    Unless `exploit` is true, every seat is imagined to play as Strong does.
    """

    def __init__(
        self, observation: Observation, beliefs: CardWeights | None = None, *, exploit: bool = True
    ) -> None:
        self._observation = observation
        self._other_values = all_strong(observation.view.rules).other_values
        weights = observation.weights if beliefs is None else observation.weights_array(beliefs)
        self._sampler = observation.sampler(weights)
        has_habit, habits = (
            _has_habit(observation.inferred) & exploit,
            observation.inferred.habits[0],
        )
        self.shares = _habit_shares(observation.inferred, has_habit)
        """By other seat and kind of choice: how often each habit is used in imagined deals."""
        self._likeliest = np.where(has_habit[:, None], habits.argmax(axis=-1), STRONG)
        self.has_habits = bool(has_habit.sum() >= LEAST_SEATS_WITH_HABITS)
        """Whether the table is unlike the strong players that self-play prepared Expert for."""
        # The adapted network knows no other style.
        self.uses_adapted = self.has_habits and not observation.known.styles

    def policy(self, deals: Deals) -> Floats:
        """Return the seat's own logits for its move, with no search."""
        if self._other_values:
            return general.logits(as_batch(deals), self._other_values, networks().general)
        if not self.uses_adapted:
            return networks().policy(input_rows(features.seat_view(deals)))
        lanes = habit_lanes(self._with_own_seat(self._likeliest[None]))
        return networks().adapted(input_rows(features.adapted_inputs(deals, int(lanes[0]))))

    @property
    def habits(self) -> dict[Seat, str]:
        """The seats imagined to play by habit, each with the player that it is most like."""
        use = self.shares[:, LEAD:].sum(axis=1)
        use[:, STRONG] = 0
        seats = zip(self._observation.others, use, strict=True)
        return {seat: HABITS[row.argmax()].like for seat, row in seats if row.any()}

    @property
    def beliefs(self) -> dict[Card, list[float]]:
        """For each unseen card, how often `deals` gives it to each seat."""
        return self._observation.by_seat(self._sampler.chances)

    def _with_own_seat(self, others: Ints) -> Ints:
        habits = np.full((len(others), 4, len(KINDS)), ADAPTED if self.uses_adapted else STRONG)
        habits[:, self._observation.others] = others
        return habits

    def cast(self, count: int, rng: np.random.Generator) -> SeatHabits:
        # One draw a seat, so that a seat keeps to one habit as far as the odds allow.
        draws = rng.random((count, 3, 1, 1))
        habits = self._with_own_seat((draws > self.shares.cumsum(-1)[..., :-1]).sum(-1))
        return SeatHabits(habits, rng.random((count, len(CARDS))), self._other_values)

    def deals(self, cast: SeatHabits, rng: np.random.Generator) -> Deals:
        """Draw a deal for each row of `cast`. During the pass, the other seats have picked."""
        observation, count = self._observation, len(cast.habits)
        known = observation.known
        seats = np.array(observation.others)[self._sampler.draw(count, rng)]
        masks = np.array([MASKS[card] for card in observation.unseen], dtype=np.int64)
        seen = ~to_mask(observation.unseen)
        deals = Deals(*(np.full(count, field, dtype=np.int64) for field in known))._replace(
            owner_low=(known.owner_low & seen) | (masks @ (seats & 1)),
            owner_high=(known.owner_high & seen) | (masks @ (seats >> 1)),
        )
        if not known.passing:
            return deals
        pickers = Deals(*(np.tile(field, 3) for field in deals))
        pickers = pickers._replace(turn=np.repeat(observation.others, count).astype(np.int64))
        for _ in range(3):
            pickers = engine.pick(pickers, next_cards(pickers, cast))
        return engine.pick(deals, pickers.passed.reshape(3, count).sum(axis=0))
