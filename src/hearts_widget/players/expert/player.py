"""Expert: a self-play network, checked by a search over the deals it believes in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from hearts_widget.core import BeliefModel, CardsLike, IllegalMoveError, Move, PerSeat, View
from hearts_widget.core.checks import brief, true_or_false
from hearts_widget.core.sampling.weights import weights_of
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.estimates import estimate, paired
from hearts_widget.players.expert.weights_check import check_weights
from hearts_widget.players.match_end import may_end_the_match
from hearts_widget.players.player import SeededPlayer, check_effort, require_turn
from hearts_widget.players.protocol import legal_move

if TYPE_CHECKING:
    from hearts_widget.players.expert.observation import CardWeights
    from hearts_widget.players.expert.search import MoveSearch
    from hearts_widget.players.expert.selection import MoveChoice
    from hearts_widget.players.expert.working import Trial
    from hearts_widget.players.ideas.explanation import Explanation


@dataclass(frozen=True)
class Expert(SeededPlayer):
    """The strongest built-in player. It imagines up to `samples` deals for each decision.

    A Decision's `working` is the sequence of those deals, with how each move played out.
    """

    samples: int = 96
    beliefs: BeliefModel | str | None = field(default=None, kw_only=True, hash=False)
    """A belief model, "counting" or "expert". Left out, it is Expert's own."""
    exploit: bool = field(default=True, kw_only=True)
    """Whether it counts on the others' habits. If not, it expects them to play well."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "samples", check_effort(self.samples, "samples"))
        object.__setattr__(self, "exploit", true_or_false(self.exploit, "exploit"))
        if type(self) is Expert and not self.exploit:
            object.__setattr__(self, "__name__", "Sound Expert")  # as tables and results show it
        is_a_model = callable(self.beliefs) and not isinstance(self.beliefs, type)
        if not is_a_model and self._beliefs_name not in ("counting", "expert"):
            raise ValueError(
                f"{brief(self.beliefs)} is not a belief model. Give a function from a View to "
                "{card: four weights}, or one of: counting, expert."
            )
        check_weights()

    @property
    def _beliefs_name(self) -> str | None:
        name = "expert" if self.beliefs is None else self.beliefs
        return name.strip().lower() if isinstance(name, str) else None

    def weights(self, view: View) -> CardWeights | None:
        """Return the weights that `beliefs` gives this View, or None for Expert's own beliefs."""
        if self.beliefs is None or isinstance(self.beliefs, str):
            return {} if self._beliefs_name == "counting" else None
        weights = weights_of(self.beliefs, view)
        view.chances(weights)  # Weights that leave no possible deal are refused here.
        return weights

    def choose_pass(self, view: View) -> Decision:
        return self._decide(view)

    def choose_card(self, view: View) -> Decision:
        return self._decide(view)

    def evaluate(self, view: View, *moves: CardsLike) -> Decision:
        """Decide as usual, but add these cards or passes to the candidates, with every sample."""
        require_turn(view)
        try:
            required = [legal_move(move, view) for move in moves]
        except ValueError as error:
            raise IllegalMoveError(f"Expert can only value a legal move. {error}") from None
        return self._decide(view, required)

    def advise(self, view: View) -> Decision:
        """Decide as usual, and give the coach's reason to a person. That takes further searches."""
        from hearts_widget.players.expert.move_comparison import explain_hint, own_choice

        require_turn(view)
        search, choice = own_choice(self, view)
        return _decision(view, search, choice, explain_hint(self, view, choice.chosen.move))

    def new_search(
        self, view: View, required: Sequence[Move], style: int, **options: bool
    ) -> MoveSearch:
        """Set up a search of this position that assumes what this Expert assumes."""
        from hearts_widget.players.expert.search import MoveSearch

        seen = view if self.exploit else this_deal_alone(view)
        weights = self.weights(view)
        return MoveSearch(seen, required, style, exploit=self.exploit, beliefs=weights, **options)

    def choose(self, view: View, required: Sequence[Move] = ()) -> tuple[MoveSearch, MoveChoice]:
        """Search, and choose a move without explaining it."""
        import numpy as np

        from hearts_widget.players.expert import selection
        from hearts_widget.players.expert.engine import PLAIN, TIMID
        from hearts_widget.players.expert.network import on_one_thread

        @on_one_thread()
        def finished_search(style: int) -> MoveSearch:
            search = self.new_search(view, required, style)
            seed = self.rng(search.working.view).getrandbits(128)
            search.run(self.samples, np.random.default_rng(seed))
            return search

        search = finished_search(PLAIN)
        choice = selection.choose_move(search.trials, view.rules)
        if selection.risks_a_losing_moon(choice.chosen, view.seat):
            # The playouts go on to shoot whichever card comes first, so search again without moons.
            timid = finished_search(TIMID)
            if dodge := selection.choose_without_moon(timid.trials, choice.chosen):
                search, choice = timid, dodge
        search.working.conclusion = selection.conclude(view, search.trials, choice)
        return search, choice

    def _decide(self, view: View, required: Sequence[Move] = ()) -> Decision:
        from hearts_widget.players.expert.advice import explain_choice
        from hearts_widget.players.expert.network import on_one_thread
        from hearts_widget.players.ideas.explanation import Explanation
        from hearts_widget.players.ideas.first_person import in_the_first_person

        search, choice = self.choose(view, required)
        with on_one_thread():
            idea, text = explain_choice(search.working, choice)
        return _decision(
            view, search, choice, Explanation(idea, in_the_first_person(text, view.rules))
        )


def this_deal_alone(view: View) -> View:
    """Return the View without earlier deals, and without scores unless they may end the match."""
    scores = view.scores if may_end_the_match(view) else PerSeat((0, 0, 0, 0))
    return replace(view, past_deals=(), scores=scores)


def _decision(
    view: View, search: MoveSearch, choice: MoveChoice, explanation: Explanation
) -> Decision:
    candidates = sorted(
        (_candidate(trial, choice) for trial in search.trials),
        key=lambda candidate: (candidate.move != choice.chosen.move, candidate.points),
    )
    return Decision(
        choice.chosen.move,
        explanation.text,
        idea=explanation.idea,
        candidates=candidates,
        view=view,
        beliefs=search.imagination.beliefs,
        working=search.working,
    )


def _candidate(trial: Trial, choice: MoveChoice) -> Candidate:
    """Value a move relative to the chosen one, so that one dropped early gains no luck."""
    chosen = choice.chosen
    points = chosen.points.mean() + paired(trial.points, chosen.points).mean
    win_chance = None
    if choice.beaten_for_the_match:
        gain = paired(trial.win_chances, chosen.win_chances).mean
        win_chance = min(1.0, max(0.0, chosen.win_chances.mean() + gain))
    return Candidate(trial.move, points, estimate(trial.points).stderr, win_chance)
