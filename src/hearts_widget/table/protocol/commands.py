"""Everything that a table can be told or asked, by a cell, a browser or its own pacer."""

from dataclasses import dataclass
from typing import Any

from hearts_widget.core import Match, Seat

BY_MESSAGE_TYPE: dict[str, type["Command"]] = {}


class Command:
    """A browser may send only the commands that declare a `message`, which is their "type"."""

    def __init_subclass__(cls, message: str | None = None) -> None:
        if message:
            BY_MESSAGE_TYPE[message] = cls


class AboutPosition(Command):
    """A command that is dropped if the position has changed since the `revision` it names."""


class Question(Command):
    """A request from the host. Its answer comes in the receipt, and is never part of the state."""


@dataclass(frozen=True)
class PlayCard(AboutPosition, message="play"):
    card: str


@dataclass(frozen=True)
class PassCards(AboutPosition, message="pass"):
    cards: list[str]


class Advance(AboutPosition, message="advance"):
    """Makes the next computer move, if one is due and the table is not paused."""


class StepComputer(AboutPosition, message="step"):
    """Makes one computer move, even while paused."""


class Think(AboutPosition, message="think"):
    """Pauses, and shows the next computer's decision. The next step makes that very move."""


class Claim(AboutPosition, message="claim"):
    """Takes the remaining tricks, for a seat on lead whose cards cannot be beaten."""


class Undo(AboutPosition, message="undo"):
    pass


class Hint(AboutPosition, message="hint"):
    pass


class FastForward(AboutPosition, message="fast_forward"):
    pass


@dataclass(frozen=True)
class NewMatch(AboutPosition, message="new_match"):
    seed: int | None = None


class Continue(AboutPosition, message="continue"):
    """Resumes the saved match on offer."""


class Decline(Command, message="decline"):
    """Gives up the saved match on offer, which is not offered again."""


@dataclass(frozen=True)
class OpenPastMatch(Command, message="open_past"):
    """Sets the table's own match aside, and shows one from the data folder."""

    name: str
    """The name of its file."""


class LeavePastMatch(Command, message="leave_past"):
    """Brings back the table's own match, as it was left."""


class Resign(Command, message="resign"):
    pass


@dataclass(frozen=True)
class Assign(Command):
    match: Match


@dataclass(frozen=True)
class ShowEntered(Command):
    """Puts the editor's game or position on the table."""

    match: Match


@dataclass(frozen=True)
class MoveCursor(Command, message="look"):
    """Moves the cursor, and changes nothing else. None, or anything past the end, is the end."""

    cursor: int | None = None


@dataclass(frozen=True)
class WatchFrom(Command):
    """Draws the table from this seat, for as long as nobody is at the screen."""

    seat: Seat


class PlayOn(Command, message="play_on"):
    """Unpauses. From an earlier point, it starts a study in which everyone chooses afresh."""


@dataclass(frozen=True)
class Retry(Command, message="retry"):
    """Looks at the position before a person's move, from their seat, to try another."""

    move: int


@dataclass(frozen=True)
class Revisit(Command):
    """Goes to a move of a line that the table has had, without changing the record."""

    match: Match
    move: int


@dataclass(frozen=True)
class Redecide(Command, message="redecide"):
    """Has a computer decide a move again, in a study. `player` and `effort` are as in GiveSeat."""

    move: int
    player: str | None = None
    effort: int | None = None


@dataclass(frozen=True)
class GoBack(Command, message="branch"):
    """Goes to the end of another line, with the computers that played it. 0 is the record."""

    branch: int


class KeepStudy(Command, message="keep_study"):
    """Makes the study the record."""


@dataclass(frozen=True)
class SetNote(Command, message="note"):
    """Puts a note on a move of the current line, or else at the cursor. Blank text deletes it."""

    text: str
    move: int | None = None
    """Counted from 1, as the cursor is. 0 is the start."""


@dataclass(frozen=True)
class GiveSeat(Command, message="seat"):
    """Changes a seat's `player`, unless that is None. An `effort` of None is the default."""

    seat: Seat
    player: str | None = None
    effort: int | None = None


@dataclass(frozen=True)
class SetOptions(Command, message="options"):
    """Changes options. From a browser, a null among `players` leaves that seat as it is."""

    options: dict[str, Any]


class TakeBack(Command, message="take_back"):
    """Undoes the move that the coach has spoken of."""


class CarryOn(Command, message="carry_on"):
    """Dismisses the coach."""


@dataclass(frozen=True)
class LiftCurtain(Command, message="lift"):
    seat: Seat


@dataclass(frozen=True)
class SetName(Command, message="name"):
    name: str


@dataclass(frozen=True)
class SeatRoom(Command, message="seat_room"):
    """Has the audience play the person's seat, or else the bottom one; or ends that."""

    is_playing: bool
    seconds: int | None = None
    """How long each turn's poll stays open. With None, the teacher closes it."""


class Leave(Command, message="leave"):
    """Ends a guest's link, and frees the seat."""


@dataclass(frozen=True)
class Dismiss(Command, message="dismiss"):
    notice: int


class Ping(Command, message="ping"):
    pass


@dataclass(frozen=True)
class AskInspector(Question, message="inspect"):
    panel: str = ""
    step: int | None = None
    """Which sample to show, or which phase of an iteration."""
    playing: bool = False
    branch: str = ""
    """The cards down to the open node of a tree."""
    rival: str = ""
    """The player to ask for a second opinion. `effort` says how hard it searches."""
    effort: int | None = None
    inside: bool = False
    """The panels are to show the second opinion."""
    can_hint: bool = False
    has_style: bool = False


@dataclass(frozen=True)
class AskReview(Question, message="review"):
    seat: Seat | None = None
    deal: int | None = None
    retry: int | None = None
    hindsight: int | None = None
    """The trick to show with all hands open."""
    grade: bool = False
    """Grade a little more before answering."""
    has_style: bool = False


class AskAccountName(Question, message="account_name"):
    """Asks for the account's name, which no state holds, since a notebook saves its widgets'."""


@dataclass(frozen=True)
class AskValues(Question, message="values"):
    """Asks for the options that give these values, which are as typed. A blank is 0."""

    points: dict[str, str]
    bonus: str


class AskStatistics(Question, message="statistics"):
    pass


@dataclass(frozen=True)
class AskProgress(Question, message="progress"):
    game: str = ""
    """A key of `Statistics.by_game`."""
    grade: bool = False
    """Grade a little more before answering."""
    has_style: bool = False


@dataclass(frozen=True)
class AskPastMatches(Question, message="past_matches"):
    page: int = 0
    has_style: bool = False


@dataclass(frozen=True)
class AskShowMe(Question, message="show"):
    move: int | None = None
    """The move of a mistake in the review. None means the coach's remark, or else the hint."""


@dataclass(frozen=True)
class AskEditor(Question, message="enter"):
    """One press in Enter a game."""

    act: str = "open"
    value: str = ""


class AskPractice(Question, message="practice"):
    pass


@dataclass(frozen=True)
class AskIdea(Question, message="idea"):
    name: str


@dataclass(frozen=True)
class AskMark(Question, message="mark"):
    number: int
    cards: list[str]


@dataclass(frozen=True)
class AskLinks(Question, message="links"):
    reach: str | None = None


@dataclass(frozen=True)
class Invite(Question, message="invite"):
    seat: Seat | None


@dataclass(frozen=True)
class Revoke(Question, message="revoke"):
    seat: Seat | None


@dataclass(frozen=True)
class AskRoom(Question, message="room"):
    """One press on the teacher's controls. The answer is the audience's link."""

    act: str = "link"
    poll: int = 0
    """The poll that was on show, so that a late press cannot act on the next."""
    value: str = ""
