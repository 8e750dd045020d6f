"""What became of one entrant's work: it is marked, it failed, or it is held."""

import re
from dataclasses import dataclass, replace
from typing import Literal

# How a reason words its offer: "Choose one", "Choose again", "choose that" or "choose `a.py`".
_OFFER_TO_CHOOSE = re.compile(r"\b[Cc]hoose (?:one,|again\.|that\.|`)")


@dataclass(frozen=True)
class Outcome:
    """Whether work is marked, and what was graded. Work counts as marked until a stage objects."""

    status: Literal["marked", "failed", "held"] = "marked"
    graded: str = ""
    """The file, cell and function, as far as they are known: "hw.ipynb, cell 4, bot"."""
    reason: str = ""
    """Why it failed, or why it is held and what would settle that."""

    @property
    def is_failed(self) -> bool:
        """Whether the work has a fault of the student's own."""
        return self.status == "failed"

    @property
    def is_held(self) -> bool:
        """Whether the grader is in doubt, so that no mark may be given."""
        return self.status == "held"

    @property
    def offers_choice(self) -> bool:
        """Whether it is held for a doubt that `choose=` can settle."""
        return self.is_held and bool(_OFFER_TO_CHOOSE.search(self.reason))

    def failed(self, reason: str) -> "Outcome":
        """This outcome as a failure. Held work stays held: the fault may not be the student's."""
        return self if self.is_held else replace(self, status="failed", reason=reason)

    def held(self, reason: str) -> "Outcome":
        """This outcome as a doubt. The first doubt is the one that is kept."""
        return self if self.is_held else replace(self, status="held", reason=reason)
