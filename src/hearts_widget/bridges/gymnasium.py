"""One seat against three, as Gymnasium environments. Needs the `gymnasium` extra."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts_widget.bridges import episodes, vectors
from hearts_widget.bridges.actions import ALREADY_PICKED, card_of
from hearts_widget.bridges.batched import OPPONENTS, BatchedHearts
from hearts_widget.bridges.copying import CopiedDeeply
from hearts_widget.bridges.observation import encode, multi_hot
from hearts_widget.bridges.policy import from_policy
from hearts_widget.bridges.rendering import RENDER_MODES, checked_render_mode, render
from hearts_widget.bridges.vectors import Array
from hearts_widget.core import DECK, Card, CardsLike, Match, Rules, Seat, View, parse_cards
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.rules import parse_rules
from hearts_widget.core.setup import SEED_BITS
from hearts_widget.players import Bot, ask, make_bot

with needing_extra("gymnasium"):
    import gymnasium
    from gymnasium.envs.registration import EnvSpec
    from gymnasium.vector import SyncVectorEnv

__all__ = ["env", "from_policy", "observe", "vector_env"]

Opponents: TypeAlias = str | Bot | Sequence[str | Bot]
Observation: TypeAlias = NDArray[np.float32]

MOST_ENVIRONMENTS = 65_536


def observe(view: View, picked: CardsLike = ()) -> Observation:
    """The 710 numbers that an agent is shown. `picked` is its own pass so far."""
    if not isinstance(view, View):
        raise TypeError(f"observe needs a View, such as match.view(seat), not {brief(view)}.")
    return encode(view, parse_cards(picked))


def env(
    opponents: Opponents = "classic",
    rules: Rules | str | None = None,
    *,
    render_mode: str | None = None,
) -> "OneSeat":
    """Make an environment in which South plays three of one player, or three given West first."""
    hearts = OneSeat(opponents, rules, render_mode)
    options = {"opponents": opponents, "rules": rules, "render_mode": render_mode}
    hearts.spec = EnvSpec("Hearts-v0", f"{__name__}:OneSeat", kwargs=options)
    return hearts


def vector_env(
    n: int, opponents: Opponents = "strong", rules: Rules | str | None = None
) -> "BatchedHearts | SequentialHearts":
    """Make `n` environments like `env`. Against "strong" or "random" they run as one batch."""
    n = whole_number(n, "n", 1, MOST_ENVIRONMENTS)
    if isinstance(opponents, str) and (name := opponents.strip().lower()) in OPPONENTS:
        return BatchedHearts(n, name, parse_rules(rules))
    return SequentialHearts(n, opponents, rules)


class OneSeat(CopiedDeeply, gymnasium.Env[Observation, Any]):
    """An episode is one deal, and its last step is rewarded with the points against the table.

    An action is a card, and a pass is three actions. A masked one forfeits the deal.
    """

    match: Match
    """The episode so far, with all four hands: for people to look at, not for agents."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Opponents = "classic",
        rules: Rules | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        three: Sequence[Any] = opponents if isinstance(opponents, list | tuple) else [opponents] * 3
        if len(three) != 3:
            raise ValueError(f"opponents must be one player or three, not {len(three)}.")
        self._opponents = list(map(make_bot, three))
        self.rules = parse_rules(rules)
        self.observation_space = episodes.observation_space()
        self.action_space = episodes.action_space()
        self._view: View | None = None
        """South's View, or None outside an episode."""
        self._picked: list[Card] = []
        self._dealt = 0
        _ = self.np_random  # made at once, so that a copy has the same one

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else vectors.checked_seed(seed)
        super().reset(seed=seed)
        self._dealt = self._dealt + 1 if seed is None else seed
        cycle = self.rules.pass_cycle
        self.match = Match(
            seed=int(self.np_random.integers(2**SEED_BITS)),
            rules=self.rules,
            first_pass=cycle[self._dealt % len(cycle)],
        )
        self._picked = []
        self._view = self._others_play()
        if self.render_mode == "human":
            self.render()
        return encode(self._view), {"action_mask": self.action_masks().view(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """True at each legal action."""
        legal = self._view.legal if self._view else ()
        return multi_hot(card for card in legal if card not in self._picked).astype(bool)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (view := self._view) is None:
            raise gymnasium.error.ResetNeeded("There is no deal in progress: call reset().")
        card, reward = card_of(action), 0.0
        info: dict[str, Any] = {}
        if rule := ALREADY_PICKED if card in self._picked else view.why_not(card):
            self._view, reward, info["rule"] = None, episodes.worst_reward(self.rules), rule
        else:
            self._picked.append(card)
            if not view.is_passing or len(self._picked) == PASS_SIZE:
                self.match, self._picked = self.match.after(self._picked), []
                view = self._view = self._others_play()
            if (deal := self.match.deals[0]).is_over:
                self._view, reward = None, 0.0 - deal.against_the_table(Seat.SOUTH)
                info["points"] = deal.points[Seat.SOUTH]
        info["action_mask"] = self.action_masks().view(np.int8)
        if self.render_mode == "human":
            self.render()
        return encode(view, self._picked), reward, self._view is None, False, info

    def render(self) -> Any:
        """The position with every hand: returned for "ansi", printed for "human"."""
        if not hasattr(self, "match"):
            raise gymnasium.error.ResetNeeded("There is no deal to show: call reset().")
        return render(self.match, self.match.deals[0], self.render_mode)

    def _others_play(self) -> View:
        """Play the other seats up to South's turn, or to the end of the deal."""
        while (seat := self.match.deals[0].turn) not in (None, Seat.SOUTH):
            self.match = self.match.after(
                ask(self._opponents[seat - 1], self.match.view(seat)).move
            )
        return self.match.deals[0].view(Seat.SOUTH)


class SequentialHearts(CopiedDeeply, SyncVectorEnv):
    """Steps its environments one by one, for opponents that the batched engine cannot play."""

    def __init__(self, n: int, opponents: Opponents, rules: Rules | str | None) -> None:
        super().__init__([partial(OneSeat, opponents, rules)] * n)
        self.action_space = vectors.ActionBatch(np.full(n, len(DECK)))
        self._ended: Array | None = None

    def reset(
        self, *, seed: vectors.Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        chosen = vectors.tables_to_reset(options, self.num_envs, self._ended is not None)
        seeds = vectors.seeds_by_table(seed, self.num_envs)
        # SyncVectorEnv takes the mask out of its options, where a wrapper would then miss it.
        seen, _ = super().reset(seed=seeds, options={"reset_mask": chosen})
        self._ended = ~chosen if self._ended is None else self._ended & ~chosen
        return seen, vectors.mask_info(self.action_masks())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        seen, rewards, ended, truncated, info = super().step(
            vectors.checked_actions(actions, self._ended)
        )
        self._ended = ended.copy()
        info["action_mask"][ended] = 1
        return seen, rewards, ended, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True at each legal action; and at every action of a deal that has just ended."""
        masks = np.array(self.call("action_masks"))
        masks[~masks.any(axis=1)] = True
        return masks
