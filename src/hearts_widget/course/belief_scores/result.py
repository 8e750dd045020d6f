"""The result of `score_beliefs`: each model's score, and its worst guess."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import BeliefModel, Card, Match, Rules, Seat, View
from hearts_widget.core.checks import brief
from hearts_widget.core.extras import needing_extra
from hearts_widget.course.belief_scores.drawing import scores_html
from hearts_widget.drawing.inspector.frame import chances_html
from hearts_widget.players import Bot, Decision, ask
from hearts_widget.players.estimates import Interval, interval

if TYPE_CHECKING:
    from hearts_widget.widget import HeartsWidget

BASELINE = "counting"
LEAST_CHANCE = 1e-6
"""A smaller chance for the truth is scored as this, so that one certainty is not infinite."""


@dataclass(frozen=True, repr=False)
class Guess:
    """One card, and the chance that a model gave to the seat that really held it."""

    name: str
    model: BeliefModel
    match: Match
    """The match at the moment of the guess, which is made by the seat to move."""
    table: tuple[Bot, ...]
    card: Card
    holder: Seat
    chance: float

    @property
    def view(self) -> View:
        return self.match.view(self.match.waiting[0])

    def open(self) -> HeartsWidget:
        """A paused table with every hand up, whose inspector shows what the model believed."""
        from hearts_widget.widget import HeartsWidget

        players = list(self.table)
        players[self.view.seat] = _BotShowingBeliefs(self)
        game = HeartsWidget(self.match, players=players, paused=True, reveal=True)
        game.step()
        return game

    def _repr_html_(self) -> str:
        chances = self.view.chances(self.model)
        return chances_html(chances, self.view, self.match.deal.held, str(self))

    def __str__(self) -> str:
        odds = (
            f"one chance in {1 / self.chance:,.0f}" if self.chance >= LEAST_CHANCE else "no chance"
        )
        if self.chance > 0.1:
            odds = f"a chance of {self.chance:.0%}"
        return (
            f"At trick {self.view.trick_number}, from {self.view.seat}'s seat, {self.name} gave "
            f"{self.holder} {odds} of holding {self.card.label}. {self.holder} held it."
        )

    def __repr__(self) -> str:
        return f"<Guess: {self}>"


class _BotShowingBeliefs:
    """Moves as the seat's own player does, and shows the model's beliefs with every move."""

    def __init__(self, guess: Guess) -> None:
        self.__name__, self._guess = guess.name, guess

    def __call__(self, view: View) -> Decision:
        guess = self._guess
        move = ask(guess.table[view.seat], view).move
        decision = Decision(move, beliefs=view.chances(guess.model), view=view)
        return replace(decision, reason=str(guess)) if view == guess.view else decision

    pass_cards = __call__


class Score(NamedTuple):
    """One model's score. A log loss is in nats a card, and lower is better."""

    by_deal: NDArray[np.float64]
    by_trick: NDArray[np.float64]
    queen_log_loss: float
    """The log loss for Q♠ alone. NaN if that card was never unseen."""
    calibration: list[tuple[float, float]]
    """For each tenth of the scale with enough claims: their mean, and the share that came true."""
    ruled_out: int
    """How many times the model gave the real holder no chance."""
    worst: Guess

    @property
    def log_loss(self) -> float:
        return float(self.by_deal.mean())


class BeliefScores:
    """Each model's Score on the same positions, best first. Counting is always among them."""

    baseline = BASELINE

    def __init__(self, scores: Mapping[str, Score], terms: str, rules: Rules) -> None:
        self.scores = dict(sorted(scores.items(), key=lambda item: item[1].log_loss))
        self.terms, self.rules = terms, rules

    def gain(self, name: Any, over: Any = BASELINE) -> Interval:
        """How much lower this model's log loss is, with its 95% interval, paired deal by deal."""
        return interval(self._score(over).by_deal - self._score(name).by_deal)

    def worst_guess(self, name: Any) -> Guess:
        """The guess in which the model gave the least chance to the truth."""
        return self._score(name).worst

    def _score(self, name: Any) -> Score:
        for known, score in self.scores.items():
            if name is score.worst.model or name == known:
                return score
        raise ValueError(f"{brief(name)} was not scored. The models are: {', '.join(self.scores)}.")

    def to_frame(self) -> Any:
        """A row for each model. `gain` is over counting, and `gain_95` half its interval."""
        rows = {
            name: (score.log_loss, *self.gain(name), score.queen_log_loss, score.ruled_out)
            for name, score in self.scores.items()
        }
        columns = ["log_loss", "gain", "gain_95", "queen_log_loss", "ruled_out"]
        with needing_extra("lab"):
            import pandas

        frame = pandas.DataFrame.from_dict(rows, orient="index", columns=columns)
        return frame.rename_axis("model")

    def _repr_html_(self) -> str:
        return scores_html(self)

    def __repr__(self) -> str:
        width = max(map(len, self.scores))
        rows = (
            f"{name:<{width}}  log loss {score.log_loss:.3f}, gain {mean:+.3f} ± {error:.3f}"
            for name, score in self.scores.items()
            for mean, error in [self.gain(name)]
        )
        return "\n".join([self.terms, *rows])
