"""Hearts as a PettingZoo environment. Needs the `pettingzoo` extra."""

import random
from typing import Any, ClassVar

import numpy as np

from hearts_widget.bridges import observation
from hearts_widget.bridges.actions import ALREADY_PICKED, BotActions, card_of
from hearts_widget.bridges.copying import CopiedDeeply
from hearts_widget.bridges.rendering import RENDER_MODES, checked_render_mode, render
from hearts_widget.core import DECK, SEATS, Card, Deal, IllegalMoveError, Match, Rules, Seat, View
from hearts_widget.core.checks import brief, one_of, whole_number
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.match import assemble_match
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.rules import MAX_SCORE, parse_rules
from hearts_widget.core.setup import SEED_BITS, parse_seed
from hearts_widget.players import Bot, make_bot

with needing_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["HeartsEnv", "env"]

AGENTS = tuple(f"player_{seat:d}" for seat in SEATS)


def env(
    rules: Rules | str | None = None, *, deals: int | None = 1, render_mode: str | None = None
) -> Any:
    """Make a HeartsEnv, wrapped in PettingZoo's check that `reset` comes first."""
    return OrderEnforced(HeartsEnv(rules, deals=deals, render_mode=render_mode))


class OrderEnforced(CopiedDeeply, OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, whose copy has an environment of its own."""

    def __str__(self) -> str:
        return str(self.env)


class HeartsEnv(CopiedDeeply, AECEnv):  # type: ignore[misc]
    """Four agents, South first, each acting with one card. A pass takes three actions in a row.

    An episode lasts `deals` deals, or with None the whole match. After each deal, an agent is
    rewarded with the mean of the other three seats' points less its own.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "hearts_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    match: Match
    """The episode so far, with all four hands: for people to look at, not for agents."""

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        deals: int | None = 1,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.rules = parse_rules(rules)
        self.deals = None if deals is None else whole_number(deals, "deals", 1, MAX_SCORE)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(DECK)) for agent in AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in AGENTS}
        self._rng = random.Random()
        self._bot_actions = BotActions()
        self._built_ins: dict[str, Bot] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves out the bot last given to `action_of`, which may not pickle."""
        return vars(self) | {"_bot_actions": BotActions()}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal anew, or with `options={"match": match}` play on from that Match.

        A seed fixes this episode and the unseeded ones after it.
        """
        given = (options or {}).get("match")
        if given is not None and (not isinstance(given, Match) or given.is_over):
            raise ValueError(f'options["match"] must be an unfinished Match, not {brief(given)}.')
        if seed is not None:
            self._rng.seed(str(parse_seed(seed)))  # as ints, -1 and 1 would seed alike
        self.match = given or Match(
            seed=self._rng.getrandbits(SEED_BITS),
            rules=self.rules,
            first_pass=None if self.deals is None else self._rng.choice(self.rules.pass_cycle),
        )
        self._observed = self.match
        self._last_deal = self.deals and len(self.match.deals) - 1 + self.deals
        self._picked: list[Card] = []
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[self.match.waiting[0]]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in AGENTS}

    def view(self, agent: str) -> View:
        """All that the agent knows. Its observation is made from this and its unfinished pass."""
        return self._observed.view(_seat_of(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        is_to_act = agent == self.agent_selection
        picked = self._picked if is_to_act else []
        allowed = (card for card in view.legal if is_to_act and card not in picked)
        return {
            "observation": observation.encode(view, picked),
            "action_mask": observation.multi_hot(allowed),
        }

    def action_of(self, player: str | Bot) -> int | None:
        """What a built-in player or a bot would do for the agent to act; None once it is done."""
        if self._is_done:
            return None
        if isinstance(player, str) and player not in self._built_ins:
            self._built_ins[player] = make_bot(player)
        bot = self._built_ins[player] if isinstance(player, str) else make_bot(player)
        return self._bot_actions.action(bot, self.view(self.agent_selection), self._picked)

    def step(self, action: int | None) -> None:
        """Make the acting agent's move. A masked one raises IllegalMoveError, changing nothing."""
        agent = self.agent_selection
        if self._is_done:
            self._was_dead_step(action)
            return
        view, card = self.view(agent), card_of(action)
        if rule := ALREADY_PICKED if card in self._picked else view.why_not(card):
            raise IllegalMoveError(f"{agent} cannot take action {action} ({card.label}). {rule}")
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        self._picked.append(card)
        if not view.is_passing or len(self._picked) == PASS_SIZE:
            self._move()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    @property
    def _is_done(self) -> bool:
        """Whether the agent to act has finished, which a wrapper may also decide."""
        agent = self.agent_selection
        return self.terminations.get(agent, True) or self.truncations[agent]

    def _move(self) -> None:
        number = len(self.match.deals)
        self.match = self._observed = self.match.after(self._picked)
        self._picked = []
        *earlier, deal = self.match.deals[:number]
        if deal.is_over:
            self._reward(deal)
            if number == self._last_deal:
                # The match has dealt again, but the last observation is of the deal just played.
                self._observed = assemble_match(self.match.setup, earlier, deal)
        if self._observed.turn is None:
            self.terminations = dict.fromkeys(AGENTS, True)
        else:
            self.agent_selection = AGENTS[self._observed.turn]

    def _reward(self, deal: Deal) -> None:
        for agent, points, score in zip(AGENTS, deal.points, self.match.scores, strict=True):
            self.rewards[agent] = 0.0 - deal.against_the_table(_seat_of(agent))
            self.infos[agent] = {"points": points, "score": score}

    def render(self) -> str | None:
        """The position with every hand: returned for "ansi", printed for "human"."""
        return render(self.match, self._observed.deal, self.render_mode)

    def close(self) -> None:
        """There is nothing to free, but PettingZoo expects this beside `render`."""


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (observation.SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(DECK),), np.int8),
    )


def _seat_of(agent: str) -> Seat:
    return SEATS[AGENTS.index(one_of(agent, "agent", AGENTS))]
