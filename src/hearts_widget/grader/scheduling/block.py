"""The work for one task, and its report."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hearts_widget.core import Rules
from hearts_widget.grader.bots.limits import Limits
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.process.inputs import Input
from hearts_widget.grader.process.messages import CheckReply, OnFault
from hearts_widget.grader.scheduling.totals import EntrantTotals, FailureRecord
from hearts_widget.grader.seating import Lineup, tables

AGAINST = "\0"
"""The name of the `against` player at a table. No entrant can have this name."""


@dataclass(frozen=True)
class Block:
    """Some deals to play, or one check of one entrant. How they are cut never depends on `jobs`."""

    entrants: tuple[Entrant, ...]
    against: Entrant | None
    seeds: range
    rules: Rules
    limits: Limits
    on_fault: OnFault = "fail"
    lineups: tuple[Lineup, ...] = ()
    """The seating for each deal of a tournament."""
    check: bytes = b""
    """A pickled Check."""

    @property
    def size(self) -> int:
        """Its number of tables or checks, for a progress bar."""
        return 1 if self.check else len(self.seeds) * (4 if self.against else len(self.entrants))

    def tables_for(self, seed: int) -> list[tuple[str, ...]]:
        names = [entrant.name for entrant in self.entrants]
        if self.against:
            return [
                tuple(names[0] if seat == own else AGAINST for seat in range(4)) for own in range(4)
            ]
        lineup = self.lineups[self.seeds.index(seed)]
        return [tuple(names[place] for place in table) for table in tables(lineup, len(names))]


@dataclass(frozen=True)
class Attempt:
    """A block, with what its task must know of the run so far."""

    number: int
    """The block's place among those of its round."""
    block: Block
    path: list[str]
    """The caller's `sys.path`."""
    records_inputs: bool
    seconds_used: Mapping[str, float]
    """The seconds that each entrant has used in other blocks."""
    earlier_stops: Mapping[str, FailureRecord]
    """How each player stopped in the first attempt, if this is the second."""


@dataclass
class BlockReport:
    """What came of one block. The cache keeps it."""

    totals: dict[str, EntrantTotals] = field(default_factory=dict)
    check: CheckReply | None = None
    stops: dict[str, FailureRecord] = field(default_factory=dict)
    """Why each player that did not finish stopped, whoever is at fault."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    graded: dict[str, str] = field(default_factory=dict)
    skipped_steps: dict[str, tuple[tuple[int, str], ...]] = field(default_factory=dict)
    """For each player, the statements that it could be loaded only without."""
    inputs: set[Input] | None = field(default_factory=set)
    """What the players read from outside their own files. None if that is not known."""
    progress_shown: int = 0
    """How much of the block its task could put on the progress bar."""
