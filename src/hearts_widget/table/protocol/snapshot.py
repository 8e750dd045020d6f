"""The snapshot that a browser draws. A browser knows no rules, so all that it needs is here."""

from typing import Any, Literal, TypedDict

from hearts_widget.core import Seat
from hearts_widget.table.protocol.position import BoardSeat, Position
from hearts_widget.table.protocol.room import RoomAtTable

NoticeKind = Literal["info", "warning", "error"]
FocusKind = Literal["hint", "thinking", "computer", "person", "claimed", "unrecorded"]
BranchKind = Literal["record", "study", "undone"]
HandOrder = Literal["suit", "suit, high first", "rank"]
Role = Literal["host", "guest", "watcher", "replay"]


class SeatState(BoardSeat):
    player: str
    """One of "human", "guest", a built-in's name, or "custom" for any other bot."""
    player_label: str
    effort: int | None
    link: Literal["connected", "away"] | None
    """None if the seat has no link. A computer's seat with a link was handed over by a guest."""


class GameChoice(TypedDict):
    name: str
    title: str
    about: str


class GameOptions(TypedDict):
    """The named games, and the values chosen, which may be waiting for the next match."""

    named: list[GameChoice]
    chosen: str | None
    points: dict[str, int]
    no_trick_bonus: int


class LevelChoice(TypedDict):
    id: str
    label: str
    about: str


class RuleChoice(TypedDict):
    value: Any
    label: str


class RuleField(TypedDict):
    name: str
    label: str
    choices: list[RuleChoice]
    """Empty for a switch."""


class Notice(TypedDict):
    id: int
    kind: NoticeKind
    text: str
    detail: str | None


class TimelineCard(TypedDict):
    card: str
    at: int
    """The place just after it was played."""
    taker: Seat | None


class TimelineDeal(TypedDict):
    """Where a deal lies on the timeline. Each place is a count of moves made."""

    number: int
    start: int
    tricks_from: int
    """Trick n is complete at `tricks_from + 4 * n`. It is below `start` in a deal set up midway."""
    big_cards: list[TimelineCard]


class TimelineBranch(TypedDict):
    """A line that the table can go back to."""

    id: int
    kind: BranchKind
    fork: int | None
    """How many moves it shares with the current line. None if it is another match altogether."""
    length: int
    deal: int
    """`deal` and `trick` locate the line's first move that no other line has, or else its end."""
    trick: int | None
    mover: Seat | None
    card: str | None
    """The card of that first move, or None for a pass."""
    note: str | None
    """The opening words of its first note that the current line lacks."""


class Timeline(TypedDict):
    cursor: int
    """How many moves are shown. Below `length`, the table is looking back."""
    length: int
    deals: list[TimelineDeal]
    """Of a very long match, only those around the cursor."""
    branches: list[TimelineBranch]
    notes: list[int]
    """The places that have a note, in order."""
    longest_note: int
    """The room that any of them needs, in characters, so that stepping moves nothing about."""


class Focus(TypedDict):
    """The decision under the cursor: a lit hint, else what Think showed, else the last move."""

    move: int
    seat: Seat
    kind: FocusKind
    open: bool
    """Whether it may be inspected: it is the viewer's own, `reveal` is on, or its deal is over."""


class ExplainedMove(TypedDict):
    cards: list[str]
    reason: str
    idea: str | None


class ShownHint(ExplainedMove):
    """A hint. Its `cards` are empty while only its idea is shown."""

    can_show: bool


class ComputerReason(ExplainedMove):
    seat: Seat


class Mistake(TypedDict):
    move: int
    seat: Seat
    played: list[str]
    better: list[str]
    headline: str
    why: str
    idea: str | None


class IdeaWords(TypedDict):
    heading: str
    lesson: str


class People(TypedDict):
    watchers: int
    host_sees_all: bool
    host_is_studying: bool
    guest_hints: bool
    guest_undo: bool
    needs_name: bool


class SavedMatchOffer(TypedDict):
    """Where Continue would go: the end of the line that was being played."""

    is_study: bool
    deal: int
    trick: int
    names: list[str]
    scores: list[int]


class Study(TypedDict):
    is_at_limit: bool
    """The study has reached a deal that guests are still to play, so it may not go on."""


class Entered(TypedDict):
    """What is known of a position of a game that was played elsewhere."""

    guessed: list[str]
    """The cards on show whose holder is a guess."""
    is_made_up: bool
    """The deal comes after those that were entered."""
    is_real: bool
    """Every move up to here happened."""
    is_at_end: bool
    """The record stops here, so that any further move is a study."""


class FinalSeating(TypedDict):
    """Who was at the table when the match ended, whoever has changed seats since."""

    names: list[str]
    seat: Seat | None
    """The seat that the viewer had, if any."""


class ViewerFields(TypedDict):
    """The fields that depend on who is looking. Each is empty until a role fills it in."""

    curtain: Seat | None
    """The seat that must "lift" the hot seat's curtain. No hand is sent until then."""
    computer_to_move: bool
    """Unless paused, the browser is to send "advance" when it is ready."""
    timeline: Timeline | None
    study: Study | None
    note: str | None
    """The note at the cursor. It is plain text."""
    focus: Focus | None
    mistake: Mistake | None
    """The coach's remark. The computers and the curtain wait for "take_back" or "carry_on"."""
    hint: ShownHint | None
    thought: ComputerReason | None
    """Why a computer made the last move. Sent with `reveal`, or looking back at a finished deal."""
    next_move: ComputerReason | None
    """What Think showed: the move that a computer is about to make. Only if `focus` is open."""
    forced_card: str | None
    """The viewer's only legal card, which `autoplay` is to send as a "play" after a beat."""
    played_here: list[str]
    """Looking back at the viewer's own turn, the move that their seat made there."""
    can_think: bool
    can_claim: bool
    can_step: bool
    can_undo: bool
    can_hint: bool
    can_fast_forward: bool
    next_rules: dict[str, Any] | None
    rule_fields: list[RuleField]
    game_options: GameOptions | None
    levels: list[LevelChoice]
    autoplay: bool
    sounds: bool
    coach: bool
    idea_first: bool
    adviser: str
    """A built-in player's name, or "custom"."""
    saving: bool
    resumable: SavedMatchOffer | None
    keeps_statistics: bool
    past_match: str | None
    """The day of the past match that is shown. "leave_past" goes back to the table's own."""
    account_seat: Seat | None
    """The seat that the live screen names after the account. "account_name" asks for the name."""
    room: RoomAtTable | None
    """None until this table has had to do with an audience."""
    notices: list[Notice]


class Snapshot(Position, ViewerFields):
    """The position at the host's cursor or, for guests and watchers, at the end of the record."""

    role: Role
    revision: int
    """Rises whenever the position shown changes."""
    line: int
    """Rises when the position jumps, and so is to be redrawn rather than animated."""
    seats: list[SeatState]
    winners: list[Seat]
    finish: FinalSeating | None
    people: People | None
    ideas: dict[str, IdeaWords | None]
    """The ideas whose words differ from `lessons.json` in this game; None for one that it lacks."""
    four_colours: bool
    hand_order: HandOrder
    speed: float
    paused: bool
    reveal: bool
    entered: Entered | None
