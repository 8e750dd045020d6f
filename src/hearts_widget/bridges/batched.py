"""Many deals at once on Expert's engine, as a Gymnasium VectorEnv. The agent is always South."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearts_widget.bridges import episodes, observation, vectors
from hearts_widget.bridges.actions import ALREADY_PICKED
from hearts_widget.bridges.copying import CopiedDeeply
from hearts_widget.bridges.own_seeds import OwnSeeds
from hearts_widget.bridges.vectors import Array
from hearts_widget.core import DECK, Rules, Seat, breaks_hearts, receiver
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.legality import legal_cards
from hearts_widget.core.passing import DIRECTIONS, PASS_SIZE
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.players.expert import bits, engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import MASKS, card_values, start_deals, to_cards, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.network import on_one_thread
from hearts_widget.players.expert.playout import all_strong, next_cards

with needing_extra("gymnasium"):
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

OPPONENTS = ("random", "strong")

_ACTION_MASKS = np.array([MASKS[card] for card in DECK], dtype=np.int64)
_ACTION_BITS = np.array([MASKS[card].bit_length() - 1 for card in DECK])
_OFFSETS = np.array([receiver(Seat.SOUTH, way) for way in DIRECTIONS], dtype=np.int64)
_SEATS = np.arange(4, dtype=np.int64)


class BatchedHearts(CopiedDeeply, VectorEnv[Array, Array, Array]):
    """Plays `n` deals at once. The step after a deal ends deals again, and ignores its action."""

    def __init__(self, n: int, opponents: str, rules: Rules) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs, self.rules, self._opponents = n, rules, opponents
        self.single_observation_space = episodes.observation_space()
        self.single_action_space = episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = vectors.ActionBatch(np.full(n, len(DECK)))
        _ = self.np_random  # made at once, so that a copy has the same one
        self._cycle = _OFFSETS[[DIRECTIONS.index(way) for way in episodes.directions(rules)]]
        self._breakers = to_mask(card for card in DECK if breaks_hearts(card, rules))
        self._values, self._cast = card_values(rules), all_strong(rules)
        self._fields = np.zeros((len(Deals._fields), n), np.int64)
        self._trick_numbers = np.zeros((4, n), np.int64)
        """The number of the trick that each card was played to, a mask for each binary digit."""
        self._deal_counts = np.arange(n)
        self._own_seeds: OwnSeeds | None = None
        """Every other table draws from `np_random`, which is quicker."""
        self._ended = np.ones(n, bool)
        self._is_reset = False

    @property
    def _deals(self) -> Deals:
        """The deals, whose fields are NumPy views of `_fields`."""
        return Deals(*self._fields)

    @on_one_thread()
    def reset(
        self, *, seed: vectors.Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal again at every table, or at those in `options["reset_mask"]`.

        One seed fixes the whole batch. A table that is given its own depends on no other.
        """
        chosen = vectors.tables_to_reset(options, self.num_envs, self._is_reset)
        if isinstance(seed, int | np.integer) and chosen.all():
            super().reset(seed=vectors.checked_seed(seed))
            self._deal_counts, self._own_seeds = np.arange(self.num_envs), None
        elif seed is not None:
            self._seed_tables(chosen, vectors.seeds_by_table(seed, self.num_envs))
        self._is_reset, self._ended = True, self._ended & ~chosen
        self._deal(np.flatnonzero(chosen))
        self._others_play()
        return self._observations(self._final_points()), vectors.mask_info(self.action_masks())

    def action_masks(self) -> NDArray[np.bool_]:
        """True at each legal action; and at every action of a deal that has just ended."""
        legal = np.where(self._ended, bits.DECK, engine.legal(self._deals))
        return _unpack_actions(legal[:, None]).reshape(self.num_envs, -1).astype(bool)

    @on_one_thread()
    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions = vectors.checked_actions(actions, self._ended if self._is_reset else None)
        deals, cards = self._deals, _ACTION_MASKS[actions]
        is_legal = cards & engine.legal(deals) != 0
        forfeits, moves = ~self._ended & ~is_legal, ~self._ended & is_legal
        picks, plays = (np.flatnonzero(moves & (deals.passing == flag)) for flag in (1, 0))
        self._pick_for_pass(picks, cards[picks])
        self._play(plays, self._select(plays), cards[plays])
        self._deal(np.flatnonzero(self._ended))
        self._others_play()

        is_over = deals.held == 0
        self._ended = is_over | forfeits
        points = self._final_points()
        rewards = 0.0 - engine.against_the_table(list(points))[Seat.SOUTH]
        rewards[forfeits] = episodes.worst_reward(self.rules)
        info = vectors.mask_info(self.action_masks())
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

    def _seed_tables(self, chosen: Array, seeds: list[int | None]) -> None:
        self._own_seeds = self._own_seeds or OwnSeeds(self.num_envs)
        for row, seed in enumerate(seeds):
            if chosen[row] and seed is not None:
                self._own_seeds.seed(row, seed)
                self._deal_counts[row] = seed % len(self._cycle)

    def _final_points(self) -> Ints:
        """Each seat's points in the deals that have been played out, and 0 in the others."""
        points, rows = np.zeros((4, self.num_envs), np.int64), np.flatnonzero(self._deals.held == 0)
        points[:, rows] = engine.points(self._select(rows), self._values)
        return points

    def _choose(self, rows: Array, deals: Deals) -> Ints:
        """Return the opponents' card in each of these deals."""
        if self._opponents == "strong":
            return next_cards(deals, self._cast)
        cards = engine.legal(deals)
        counts = bits.count(cards)
        skips = np.asarray(self.np_random.integers(counts))
        if own := self._own_seeds:
            moves = bits.count(deals.passed) + len(DECK) - bits.count(deals.held)
            own_skips = (own.chances[rows, moves] * counts).astype(np.int64)
            skips = np.where(own.is_seeded[rows], own_skips, skips)
        for skipped in range(skips.max()):
            cards = cards & (cards - (skips > skipped))
        return cards & -cards

    def _select(self, rows: Array) -> Deals:
        return Deals(*self._fields.take(rows, axis=1))

    def _update(self, rows: Array, before: Deals, after: Deals) -> None:
        """Store the fields that have changed."""
        for field, old, new in zip(self._fields, before, after, strict=True):
            if new is not old:
                field[rows] = new

    def _deal(self, rows: Array) -> None:
        """Deal new cards in these rows, and have the other seats pick their passes."""
        if not len(rows):
            return
        owners = self.np_random.permuted(np.tile(_SEATS, (len(rows), HAND_SIZE)), axis=1)
        if (own := self._own_seeds) and (is_own := own.is_seeded[rows]).any():
            owners[is_own] = own.deal(rows[is_own])
        offsets = self._cycle[self._deal_counts[rows] % len(self._cycle)]
        low, high = (owners & 1) @ _ACTION_MASKS, (owners >> 1) @ _ACTION_MASKS
        self._fields[:, rows] = start_deals(low, high, self.rules, offsets)
        self._deal_counts[rows] += 1
        self._trick_numbers[:, rows] = 0
        if len(passing := rows[offsets != 0]):
            deals = self._select(passing)
            for seat in _SEATS[1:].repeat(PASS_SIZE):
                picker = deals._replace(turn=deals.turn + seat)
                deals = engine.pick(deals, self._choose(passing, picker))
            self._fields[:, passing] = deals

    def _pick_for_pass(self, rows: Array, cards: Ints) -> None:
        deals = self._select(rows)
        self._update(rows, deals, engine.pick(deals, cards))
        done = rows[bits.count(self._deals.passed[rows]) == 4 * PASS_SIZE]
        self._fields[:, done] = engine.exchange(self._select(done))

    def _play(self, rows: Array, deals: Deals, cards: Ints) -> None:
        number = (len(DECK) - bits.count(deals.held)) // 4 + 1
        self._trick_numbers[:, rows] |= cards * (number >> _SEATS[:, None] & 1)
        self._update(rows, deals, engine.play(deals, cards))

    def _others_play(self) -> None:
        while len(rows := np.flatnonzero((self._deals.turn != 0) & (self._deals.held != 0))):
            deals = self._select(rows)
            self._play(rows, deals, self._choose(rows, deals))

    def _why_not(self, row: int, mask: int) -> str:
        deal = Deals(*self._fields[:, row].tolist())
        (card,), hand = to_cards(mask), to_cards(engine.hand(deal))
        if card not in hand:
            is_picked = deal.passing and mask & deal.passed & engine.owned(deal, 0)
            return ALREADY_PICKED if is_picked else f"You do not hold {card.label}."
        led = to_cards(deal.best)
        broken = bool(self._breakers & ~deal.held)
        return legal_cards(hand, led[0].suit if led else None, broken, self.rules)[1]

    def _observations(self, final_points: Ints) -> Array:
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
                engine.points_taken(deals, _SEATS[:, None], self._values)
                / observation.points_scale(self.rules),
                np.clip(final_points / self.rules.target, -1, 1),
            ]
        ).T
        return seen


def _unpack_actions(masks: Array) -> NDArray[np.uint8]:
    """Unpack each mask into a 0 or a 1 for each action."""
    marks = np.unpackbits(masks.astype("<i8").view(np.uint8), axis=1, bitorder="little")
    return marks.reshape(*masks.shape, -1).take(_ACTION_BITS, axis=2)
