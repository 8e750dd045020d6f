"""Has Expert try several moves in the same imagined deals, to find an answer that is clear."""

from collections.abc import Iterable

import numpy as np

from hearts_widget.core import Move, View
from hearts_widget.players import Expert
from hearts_widget.players.estimates import Estimate
from hearts_widget.players.expert.causes import CauseFinder
from hearts_widget.players.expert.engine import PLAIN
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.idea_choice import idea_of_cause
from hearts_widget.players.ideas.situation import Situation


class Appraisal:
    def __init__(
        self,
        view: View,
        moves: Iterable[Move],
        samples: int,
        seed: int,
        *,
        to_the_end: bool = False,
    ) -> None:
        self.moves = list(dict.fromkeys(moves))
        expert = Expert(samples, seed=seed, exploit=False)
        search = expert.new_search(
            view, self.moves, PLAIN, only_required=True, to_the_end=to_the_end
        )
        search.run(samples, np.random.default_rng(expert.rng(view).getrandbits(128)))
        self._working = search.working

    def ranked(self) -> list[Move]:
        """The moves, best first."""
        return sorted(self.moves, key=lambda move: self.cost(move, self.moves[0]).mean)

    def cost(self, move: Move, other: Move) -> Estimate:
        """How many points `move` is worse by."""
        return self._working.difference(move, other)

    def idea_missed(self, move: Move, better: Move) -> Idea | None:
        """The idea behind `better`'s lead over `move`, as far as these deals show it."""
        view, trials = self._working.view, self._working.trials
        found = CauseFinder(view, trials[better], trials[move]).find(self.cost(move, better).mean)
        return found and idea_of_cause(Situation(view, view.legal), better, move, found.cause)
