"""What the textbook searches share, and what a student's copy of one starts from."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from hearts_widget.core import BeliefModel, View
from hearts_widget.core.checks import brief
from hearts_widget.core.sampling.weights import Weights, weights_of
from hearts_widget.players.beliefs import belief_model
from hearts_widget.players.classic import Classic
from hearts_widget.players.decision import Decision
from hearts_widget.players.expert import Expert, Strong
from hearts_widget.players.player import SeededPlayer, check_effort
from hearts_widget.players.protocol import Bot, bot_name
from hearts_widget.players.simple import Beginner

_PLAYOUTS = {kind.__name__.lower(): kind for kind in (Beginner, Classic, Strong, Expert)}


@dataclass(frozen=True)
class Search(SeededPlayer):
    """A player that searches its plays, and leaves its pass to Classic.

    A subclass writes `choose_card(view)`, which is asked only when there are two or more legal
    cards. Its `samples` or `iterations`, if it has such a field, is checked here.
    """

    beliefs: BeliefModel | str | None = field(default=None, kw_only=True, hash=False)
    """A belief model, "counting" or "expert". Left out, it is counting."""
    playout: Bot | str | None = field(default=None, kw_only=True, hash=False)
    """The bot, or the name of one, that finishes imagined deals. Left out, cards are random."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in {"samples", "iterations"}.intersection(vars(self)):
            object.__setattr__(self, name, check_effort(getattr(self, name), name))
        belief_model(self.beliefs)
        _ = self.playout_bot

    def weights(self, view: View) -> Weights:
        """Return the weights that `beliefs` gives this View, for `view.imagine` and `chances`."""
        return weights_of(belief_model(self.beliefs), view)

    @cached_property
    def playout_bot(self) -> Bot | None:
        """The bot that `playout` names, for `deal.play_out`. None means random cards."""
        playout = self.playout.strip().lower() if isinstance(self.playout, str) else self.playout
        if playout is None or playout == "random":
            return None
        if isinstance(playout, str) and playout in _PLAYOUTS:
            return _PLAYOUTS[playout]()
        if isinstance(playout, type) or not callable(playout):
            raise ValueError(
                "playout must be a bot, such as Classic() or a function of a View, or one of: "
                f"random, {', '.join(_PLAYOUTS)}. It is {brief(self.playout)}."
            )
        return playout

    @property
    def playout_label(self) -> str:
        """How deals are played out: "at random", or "by Classic"."""
        return "at random" if self.playout_bot is None else f"by {bot_name(self.playout_bot)}"

    def choose_pass(self, view: View) -> Decision:
        decision = Classic().choose_pass(view)
        return replace(decision, reason=f"Passed by Classic's rules. {decision.reason}")
