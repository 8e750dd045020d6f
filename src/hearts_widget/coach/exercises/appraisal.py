"""Has Expert try several moves in the same imagined deals, to rank and explain them."""

from collections.abc import Iterable, Mapping

from hearts_widget.coach.review.grading import LEAST_WIN_COST, describe_move
from hearts_widget.core import Move, View
from hearts_widget.players import Expert
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.expert.advice import collect_findings
from hearts_widget.players.expert.working import Working
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.explanation import Explanation, explain
from hearts_widget.players.ideas.words import percent


class Appraisal:
    def __init__(self, view: View, moves: Iterable[Move], expert: Expert) -> None:
        self.moves = list(dict.fromkeys(moves))
        decision = expert.evaluate(view, *self.moves)
        self._view = view
        self._working: Working = decision.working
        self.is_for_the_match = decision.candidates[0].win_chance is not None

    def ranked(self) -> list[Move]:
        """The moves, best first."""
        return sorted(self.moves, key=lambda move: self.cost(move, self.moves[0]).mean)

    def cost(self, move: Move, other: Move) -> Estimate:
        """How many points `move` is worse by; or their equivalent, where the match is at stake."""
        if not self.is_for_the_match:
            return self._working.difference(move, other)
        trials = self._working.trials
        lost = paired(trials[other].win_chances, trials[move].win_chances)
        return Estimate(lost.mean / LEAST_WIN_COST, lost.stderr / LEAST_WIN_COST)

    def explain(
        self,
        move: Move,
        rival: Move | None = None,
        as_given: Mapping[Move, Move] = {},
        idea: Idea | None = None,
    ) -> Explanation:
        """The idea behind `move`, and what goes wrong with `rival` or else with the next best.

        Of several equal moves only one is searched. `as_given` maps it to the one to name.
        """
        view, trials = self._view, self._working.trials
        rivals = [rival] if rival else [each for each in self.ranked() if each != move]
        worse = [trials[each] for each in rivals if self.cost(each, move).mean > 0]
        found = collect_findings(view, self._working, trials[move], worse)
        found = found._replace(
            rivals=tuple(r._replace(move=as_given.get(r.move, r.move)) for r in found.rivals),
            for_the_match="wins more" if self.is_for_the_match and worse else None,
        )
        return explain(view, as_given.get(move, move), found, with_cost=False, idea=idea)

    def compare(self, move: Move, other: Move, as_given: Mapping[Move, Move]) -> str:
        """A sentence with the search's figures for two moves."""
        if self.cost(move, other).mean > 0:
            move, other = other, move
        better, worse = (self._working.trials[each] for each in (move, other))
        ours, theirs = (describe_move(as_given.get(each, each)) for each in (move, other))
        gap = self.cost(other, move)
        opening = f"Over {len(self._working):,} imagined deals, Expert"
        if gap.mean < 0.05:
            return f"{opening} cannot tell {ours} from {theirs}."
        finding = f"{ours} does {gap.mean:.1f} points better than {theirs}"
        if self.is_for_the_match:
            more, less = (percent(trial.win_chances.mean()) for trial in (better, worse))
            finding = f"{ours} leaves a chance to win the match of {more}, and {theirs} {less}"
        doubt = "" if gap.is_clear else ", a gap that could be chance"
        return f"{opening} finds that {finding}{doubt}."
