"""`Audience` and `Poll`, as a notebook's cells use them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.core import Match, Move
from hearts_widget.core.checks import brief
from hearts_widget.core.extras import needing_extra
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.guests.addresses import parse_address
from hearts_widget.guests.audience.room import CLOSED, Room
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.table.room_questions import require_choice, require_real_cards

if TYPE_CHECKING:
    import pandas

    from hearts_widget.widget import Exercise, HeartsWidget

_COLUMN_TYPES = {
    "poll": "int64",
    "phone": "int64",
    "vote": "string",
    "right": "boolean",
    "question": "string",
    "repeats": "Int64",
}


class Audience:
    """A class, each with a phone. As a cell's result it shows the code that they join by.

    It listens on this computer alone, unless `address` or `public_url` says otherwise, as for
    `HeartsWidget.invite`. Neither its card nor its repr puts the link in the saved notebook;
    printing `url` does.
    """

    def __init__(
        self, *, address: str | None = None, port: int | None = None, public_url: str | None = None
    ) -> None:
        self._room = Room(parse_address(address, port, public_url))
        self._room.audience = self
        if self._room.link and (exposure := self._room.link["exposure"]):
            print(exposure)

    @classmethod
    def _of(cls, room: Room) -> Audience:
        """The room's Audience. One that a table's button made has none until a cell asks."""
        if room.audience is None:
            room.audience = cls.__new__(cls)
            room.audience._room = room
        return room.audience

    @property
    def url(self) -> str:
        """The link, code included. Raises ValueError once the audience is closed."""
        if (link := self._room.link) is None:
            raise ValueError(CLOSED)
        return link["url"]

    @property
    def phones(self) -> int:
        """How many are connected now."""
        return len(self._room.phones)

    @property
    def polls(self) -> tuple[Poll, ...]:
        """Every poll so far, the oldest first, whether a cell or a button asked it."""
        return tuple(Poll(self._room, voting) for voting in list(self._room.votings))

    def ask(self, subject: Exercise | Match | HeartsWidget) -> Poll:
        """Show every phone the position from the seat to move, and close any earlier poll.

        An exercise brings its question and its answer. Anything else is marked by the coach.
        """
        room = self._room
        if isinstance(subject, Match):
            puzzle = _puzzle_of(subject)
            voting = room.ask(puzzle.marker(), puzzle.question)
        elif hasattr(subject, "_ask_room") and not isinstance(subject, type):
            voting = subject._ask_room(room)
        else:
            raise TypeError(f"ask takes an Exercise, a Match or a table, not {brief(subject)}.")
        Room.latest = room
        room.update_screens()
        return Poll(room, voting, _follows_screen=True)

    def take_seat(self, table: HeartsWidget, *, seconds: int | None = None) -> None:
        """Play the table's "human" seat: each turn is a poll, and the commonest move is made.

        A poll closes after `seconds`, or else when the teacher closes it.
        """
        if not hasattr(table, "_table_room"):
            raise TypeError(f"take_seat takes a HeartsWidget, not {brief(table)}.")
        table._table_room.take_seat(self._room, seconds)
        Room.latest = self._room

    def leave_seat(self) -> None:
        """Give the seat back to the person at the table."""
        self._room.seat_holder = None
        self._room.update_screens()

    def to_frame(self) -> pandas.DataFrame:
        """A row for each poll and each phone that was there for it, with its final vote."""
        with needing_extra("lab"):
            import pandas

        room = self._room
        with room.lock:
            polls = [(voting, dict(voting.votes)) for voting in room.votings]
        unmarked = [each for each, votes in polls if {*votes.values()} - {None, *each.marks}]
        with progress_bar(len(unmarked), "polls", "Marking", is_shown=len(unmarked) > 1) as bar:
            for voting in unmarked:
                while room.mark_next(voting):
                    pass
                bar.update()
        rows = [
            (
                voting.number,
                phone,
                vote and str(vote),
                voting.marks[vote].is_right if vote in voting.marks else None,
                voting.question,
                voting.earlier and voting.earlier.number,
            )
            for voting, votes in polls
            for phone, vote in sorted(votes.items())
        ]
        return pandas.DataFrame(rows, columns=list(_COLUMN_TYPES)).astype(_COLUMN_TYPES)

    def close(self) -> None:
        """End the link and disconnect the phones. The polls and their votes are kept."""
        self._room.close()
        self._room.update_screens()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from hearts_widget.widget.audience_card import AudienceCard

        return AudienceCard(self._room, None, repr(self))._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Audience: {'closed' if self._room.end_reason else 'its link is in .url'}>"


@dataclass(frozen=True, repr=False, eq=False)
class Poll:
    """One question put to an audience. As a cell's result it is the teacher's screen.

    The one that `ask` returns follows its screen: after Ask again, it is the new round.
    """

    _room: Room
    _first: Voting
    _follows_screen: bool = False

    @property
    def _voting(self) -> Voting:
        return self._first.latest if self._follows_screen else self._first

    @property
    def counts(self) -> Counter[Move]:
        """Each move's votes so far, the commonest first. A pass is a tuple, lowest card first."""
        with self._room.lock:
            return Counter(dict(self._voting.counts.most_common()))

    @property
    def is_open(self) -> bool:
        return self._voting.stage == "open"

    def close(self) -> None:
        """Take no more votes. The phones are told nothing else."""
        self._room.close_poll(self._voting)
        self._room.update_screens()

    def reveal(self) -> None:
        """Close the poll, show the split and the answer, and send each phone its own verdict."""
        self._room.reveal(self._voting)
        self._room.update_screens()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from hearts_widget.widget.audience_card import AudienceCard

        self._voting.latest.has_screen = True
        return AudienceCard(self._room, self._voting, repr(self))._repr_mimebundle_(**options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poll) and other._voting is self._voting

    def __hash__(self) -> int:
        return hash(self._room)

    def __repr__(self) -> str:
        voting = self._voting
        return f"<Poll {voting.number}, {voting.stage}: {voting.question}>"


def _puzzle_of(match: Match) -> Puzzle:
    if match.turn is None:
        raise ValueError("The match is over, so there is no move to ask for.")
    if match.entered_move_count == match.move_count:
        require_real_cards(match, match.turn)
    require_choice(match.view(match.turn))
    return Puzzle(match)
