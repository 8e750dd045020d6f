"""Why and where an entrant failed, and how to make it fail again."""

import linecache
from dataclasses import dataclass, field
from pathlib import Path
from traceback import FrameSummary, StackSummary

from hearts_widget.core import View
from hearts_widget.grader.bots.seeding import keeping_random_state
from hearts_widget.grader.bots.stops import FailureCause
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.players import Decision, ask


@dataclass(frozen=True, repr=False)
class Failure:
    """The first thing that went wrong for an entrant."""

    name: str
    reason: str
    deal: GradedDeal | None
    """The deal up to the failed move. None if the bot failed to load, or on total time."""
    traceback: str = field(compare=False)
    """The bot's own frames. For a bot stopped at a limit, they show where it happened to be."""
    printed: str = field(compare=False)
    """The end of the bot's output in that deal."""
    entrant: Entrant = field(compare=False)
    is_overall: bool = False

    @property
    def view(self) -> View | None:
        return self.deal.match.view(self.deal.seat) if self.deal else None

    @property
    def where(self) -> str:
        if self.deal is None:
            return "over all its deals" if self.is_overall else "before the first deal"
        deal = self.deal.match.deal
        stage = "the pass" if deal.is_passing else f"trick {deal.trick_number}"
        return f"as {self.deal.seat} at {stage}, seed {self.deal.seed}"

    def reproduce(self) -> Decision | None:
        """Ask a fresh copy the same questions in this process, with no limits, for a debugger."""
        with keeping_random_state():
            if self.deal is None:
                self.entrant.load()
                return None
            bots, decision = self.deal.fresh_bots(self.deal.seat), None
            for view in self.deal.views_given(bots):
                decision = ask(bots[view.seat], view)
            return decision

    def __repr__(self) -> str:
        parts = [
            f"{self.name} failed {self.where}. {self.reason}",
            self.traceback,
            self.printed and f"It printed:\n{self.printed}",
            self.deal and f"{self.view}\n\n{self.deal.position}",
        ]
        return "\n\n".join(part.rstrip() for part in parts if part)


def format_traceback(cause: FailureCause, entrant: Entrant) -> str:
    """The traceback as text. Only the caller's process can look up lines in its notebook."""
    frames = []
    for file, line, function in cause.frames:
        is_submitted = not Path(file).is_absolute()
        read = entrant.program.line if entrant.program and is_submitted else linecache.getline
        frames.append(FrameSummary(file, line, function, line=read(file, line)))
    return "".join(StackSummary.from_list(frames).format())
