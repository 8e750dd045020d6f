"""Deals that a View could be part of, and opponents to play them."""

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import Card
from hearts_widget.players.expert import engine, features
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import CARDS, MASKS, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import ADAPTED, KINDS, LEAD, RANDOM, STRONG
from hearts_widget.players.expert.network import Floats, networks, rows
from hearts_widget.players.expert.observation import CardWeights, Observation
from hearts_widget.players.expert.playout import Cast, habit_lanes, next_cards
from hearts_widget.players.expert.reading import Reading

# It is safest to expect good play, so a seat is imagined as Strong until that is this unlikely.
LEAST_CHANCE_OF_STRONG = 0.1
LEAST_SEATS_OF_HABIT = 2
# Rarer habits would change no choice, and each one in a batch costs time.
LEAST_PART = 0.1


def _is_of_habit(reading: Reading) -> NDArray[np.bool_]:
    """By other seat: whether its leads, its follows or its discards are not a strong player's."""
    return np.asarray(reading.habits[0, :, LEAD:, STRONG].min(axis=1) < LEAST_CHANCE_OF_STRONG)


def _parts(reading: Reading) -> Floats:
    parts: Floats = reading.shares[0] * _is_of_habit(reading)[:, None, None]
    # A plan that Expert cannot follow looks random too, so slips are played as Strong would.
    parts[..., RANDOM] = np.minimum(parts[..., RANDOM], 2 * reading.habits[0, ..., RANDOM] - 1)
    parts[..., RANDOM] = parts[..., RANDOM].clip(min=0)
    parts[..., STRONG] += 1 - parts.sum(axis=-1)
    parts[parts < LEAST_PART] = 0
    parts /= parts.sum(axis=-1, keepdims=True)
    return parts


class Imagination:
    """`beliefs` are a belief model's checked weights, to deal by in place of Expert's own."""

    def __init__(self, observation: Observation, beliefs: CardWeights | None = None) -> None:
        self._observation = observation
        weights = observation.weights if beliefs is None else observation.by_other(beliefs)
        self._sampler = observation.sampler(weights)
        self.parts = _parts(observation.reading)
        """By other seat and kind of choice: how often each habit makes it in the imagined deals."""
        is_of_habit, habits = _is_of_habit(observation.reading), observation.reading.habits[0]
        self._likeliest = np.where(is_of_habit[:, None], habits.argmax(axis=-1), STRONG)
        self.has_habits = bool(is_of_habit.sum() >= LEAST_SEATS_OF_HABIT)
        """Whether the table is unlike the strong players that self-play prepared Expert for."""
        # The adapted network knows no other style.
        self.adapts = self.has_habits and not observation.known.styles

    def policy(self, deals: Deals) -> Floats:
        """The seat's own logits for its move, with no search."""
        if not self.adapts:
            return networks().policy(rows(features.seat_view(deals)))
        lanes = habit_lanes(self._seated(self._likeliest[None]))
        return networks().adapted(rows(features.glance_at_habits(deals, int(lanes[0]))))

    @property
    def beliefs(self) -> dict[Card, list[float]]:
        """For each unseen card, how often `deals` gives it to each seat."""
        return self._observation.by_seat(self._sampler.chances)

    def _seated(self, others: Ints) -> Ints:
        habits = np.full((len(others), 4, len(KINDS)), ADAPTED if self.adapts else STRONG)
        habits[:, self._observation.others] = others
        return habits

    def cast(self, count: int, rng: np.random.Generator) -> Cast:
        # One draw a seat, so that a seat keeps to one habit as far as the odds allow.
        draws = rng.random((count, 3, 1, 1))
        habits = self._seated((draws > self.parts.cumsum(-1)[..., :-1]).sum(-1))
        return Cast(habits, rng.random((count, len(CARDS))))

    def deals(self, cast: Cast, rng: np.random.Generator) -> Deals:
        """A deal for each row of the cast. During the pass, the other seats have picked."""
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
