"""Many deals at once on Expert's engine, as a Gymnasium VectorEnv. The agent is always South."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts_widget.bridges import episodes, observation
from hearts_widget.bridges.actions import ALREADY_PICKED
from hearts_widget.core import DECK, IllegalMoveError, Rules, Seat, breaks_hearts, receiver
from hearts_widget.core.checks import brief
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.legality import legal_cards
from hearts_widget.core.passing import DIRECTIONS, PASS_SIZE
from hearts_widget.core.rules import HAND_SIZE, MOON_POINTS
from hearts_widget.players.expert import bits, engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import MASKS, rule_flags, to_cards, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.playout import ALL_STRONG, next_cards

with needing_extra("gymnasium"):
    from gymnasium.error import ResetNeeded
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

Chooser: TypeAlias = Callable[[Deals, np.random.Generator], Ints]
"""A function that gives a card for each deal's mover."""
Array: TypeAlias = NDArray[Any]

_ACTION_MASKS = np.array([MASKS[card] for card in DECK], dtype=np.int64)
_ACTION_BITS = np.array([MASKS[card].bit_length() - 1 for card in DECK])
_OFFSETS = np.array([receiver(Seat.SOUTH, way) for way in DIRECTIONS], dtype=np.int64)
_SEATS = np.arange(4, dtype=np.int64)


def _random_legal_cards(deals: Deals, rng: np.random.Generator) -> Ints:
    cards = engine.legal(deals)
    skips = rng.integers(bits.count(cards))
    for skipped in range(skips.max()):
        cards = cards & (cards - (skips > skipped))
    return cards & -cards


CHOOSERS: dict[str, Chooser] = {
    "random": _random_legal_cards,
    "strong": lambda deals, _: next_cards(deals, ALL_STRONG),
}


class BatchedHearts(VectorEnv[Array, Array, Array]):
    """Plays `n` deals at once. The step after a deal ends deals again, and ignores its action."""

    def __init__(self, n: int, choose: Chooser, rules: Rules) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self.rules, self._choose = n, rules, choose
        self.single_observation_space = episodes.observation_space()
        self.single_action_space = episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)
        self._cycle = _OFFSETS[[DIRECTIONS.index(way) for way in episodes.directions(rules)]]
        self._breakers = to_mask(card for card in DECK if breaks_hearts(card, rules))
        self._fields = np.zeros((len(Deals._fields), n), np.int64)
        self._deals = Deals(*self._fields)
        """The deals, whose fields are NumPy views of `_fields`."""
        self._trick_numbers = np.zeros((4, n), np.int64)
        """The number of the trick that each card was played to, a mask for each binary digit."""
        self._deal_counts = np.arange(n)
        self._ended = np.ones(n, bool)
        self._is_reset = False

    @on_one_thread()
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._deal_counts = np.arange(self.num_envs)
        self._is_reset, self._ended = True, np.zeros(self.num_envs, bool)
        self._deal(np.arange(self.num_envs))
        self._others_play()
        return self._observations(), self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True at each legal action; and at every action of a deal that has just ended."""
        legal = np.where(self._ended, bits.DECK, engine.legal(self._deals))
        return _unpack_actions(legal[:, None]).reshape(self.num_envs, -1).astype(bool)

    @on_one_thread()
    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if not self._is_reset:
            raise ResetNeeded("There are no deals in progress: call reset().")
        deals, cards = self._deals, _ACTION_MASKS[self._checked_actions(actions)]
        is_legal = cards & engine.legal(deals) != 0
        forfeits, moves = ~self._ended & ~is_legal, ~self._ended & is_legal
        picks, plays = (np.flatnonzero(moves & (deals.passing == flag)) for flag in (1, 0))
        self._pick_for_pass(picks, cards[picks])
        self._play(plays, self._select(plays), cards[plays])
        self._deal(np.flatnonzero(self._ended))
        self._others_play()

        is_over = deals.held == 0
        self._ended = is_over | forfeits
        points = np.zeros((4, self.num_envs), np.int64)
        points[:, is_over] = engine.points(self._select(np.flatnonzero(is_over)))
        rewards = 0.0 - engine.against_the_table(list(points))[Seat.SOUTH]
        rewards[forfeits] = episodes.worst_reward(self.rules)
        info = self._info()
        if is_over.any():
            info |= {"points": points[Seat.SOUTH], "_points": is_over}
        if forfeits.any():
            rules = np.full(self.num_envs, None)
            rules[forfeits] = [
                self._why_not(row, cards[row]) for row in np.flatnonzero(forfeits).tolist()
            ]
            info |= {"rule": rules, "_rule": forfeits}
        truncated = np.zeros(self.num_envs, bool)
        return self._observations(points), rewards, self._ended.copy(), truncated, info

    def _checked_actions(self, actions: Array) -> Array:
        given = np.asarray(actions)
        is_whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not is_whole or given.min() < 0 or given.max() >= len(DECK):
            raise IllegalMoveError(
                f"A step takes {self.num_envs:,} whole numbers from 0 to 51, one for each deal, "
                f"not {given.dtype} of shape {given.shape}: {brief(given.tolist())}."
            )
        return given

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "_action_mask": np.ones(self.num_envs, bool)}

    def _select(self, rows: Array) -> Deals:
        return Deals(*self._fields.take(rows, axis=1))

    def _deal(self, rows: Array) -> None:
        """Deal new cards in these rows, and have the other seats pick their passes."""
        if not len(rows):
            return
        owners = self.np_random.permuted(np.tile(_SEATS, (len(rows), HAND_SIZE)), axis=1)
        offsets = self._cycle[self._deal_counts[rows] % len(self._cycle)]
        low, high = (owners & 1) @ _ACTION_MASKS, (owners >> 1) @ _ACTION_MASKS
        self._fields[:, rows] = engine.start(low, high, rule_flags(self.rules), offsets)
        self._deal_counts[rows] += 1
        self._trick_numbers[:, rows] = 0
        if len(passing := rows[offsets != 0]):
            deals = self._select(passing)
            for seat in _SEATS[1:].repeat(PASS_SIZE):
                picker = deals._replace(turn=deals.turn + seat)
                deals = engine.pick(deals, self._choose(picker, self.np_random))
            self._fields[:, passing] = deals

    def _pick_for_pass(self, rows: Array, cards: Ints) -> None:
        self._fields[:, rows] = engine.pick(self._select(rows), cards)
        done = rows[bits.count(self._deals.passed[rows]) == 4 * PASS_SIZE]
        self._fields[:, done] = engine.exchange(self._select(done))

    def _play(self, rows: Array, deals: Deals, cards: Ints) -> None:
        number = (len(DECK) - bits.count(deals.held)) // 4 + 1
        self._trick_numbers[:, rows] |= cards * (number >> _SEATS[:, None] & 1)
        self._fields[:, rows] = engine.play(deals, cards)

    def _others_play(self) -> None:
        while len(rows := np.flatnonzero((self._deals.turn != 0) & (self._deals.held != 0))):
            deals = self._select(rows)
            self._play(rows, deals, self._choose(deals, self.np_random))

    def _why_not(self, row: int, mask: int) -> str:
        deal = Deals(*self._fields[:, row].tolist())
        (card,), hand = to_cards(mask), to_cards(engine.hand(deal))
        if card not in hand:
            is_picked = deal.passing and mask & deal.passed & engine.owned(deal, 0)
            return ALREADY_PICKED if is_picked else f"You do not hold {card.label}."
        led = to_cards(deal.best)
        broken = bool(self._breakers & ~deal.held)
        return legal_cards(hand, led[0].suit if led else None, broken, self.rules)[1]

    def _observations(self, final_points: Ints = 0) -> Array:
        """Return what `observation.encode` would give for South's View in every deal."""
        deals, count = self._deals, self.num_envs
        owned = [engine.owned(deals, seat) for seat in range(4)]
        own_pass, finished = deals.passed & owned[0], ~(deals.held | deals.table)
        sent = np.where(deals.passing, own_pass, deals.passed & engine.owned(deals, deals.offset))
        planes = [
            owned[0] & deals.held & ~sent,
            sent,
            own_pass & ~sent,
            deals.held & ~owned[0],
            *(cards & deals.table for cards in owned),
            *(cards & finished for cards in owned),
            *(self._trick_numbers & finished),
        ]
        marks = _unpack_actions(np.stack(planes, axis=1))
        marks[:, 12] += 2 * marks[:, 13] + 4 * marks[:, 14] + 8 * marks[:, 15]
        seen = np.empty((count, observation.SIZE), np.float32)
        end = 13 * len(DECK)
        seen[:, :end] = marks[:, :13].reshape(count, end)
        seen[:, end - len(DECK) : end] /= HAND_SIZE
        leader = np.where(deals.passing, -1, (deals.turn - deals.place) % 4)
        seen[:, end:] = np.vstack(
            [
                deals.voids >> (_SEATS[:, None] + bits.LANE * _SEATS).reshape(-1, 1) & 1,
                leader == _SEATS[:, None],
                deals.offset == _OFFSETS[:, None],
                deals.passing,
                self._breakers & ~deals.held != 0,
                engine.points_taken(deals, _SEATS[:, None]) / MOON_POINTS,
                np.clip(np.broadcast_to(final_points, (4, count)) / self.rules.target, -1, 1),
            ]
        ).T
        return seen


def _unpack_actions(masks: Array) -> NDArray[np.uint8]:
    """Unpack each mask into a 0 or a 1 for each action."""
    marks = np.unpackbits(masks.astype("<i8").view(np.uint8), axis=1, bitorder="little")
    return marks.reshape(*masks.shape, -1).take(_ACTION_BITS, axis=2)
