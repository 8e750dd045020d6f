"""What the Enter a game panel draws. Every press goes to Python, which answers with all of this."""

from typing import Literal, TypedDict

from hearts_widget.core import Seat

EditorMode = Literal["deal", "position"]
Shown = Literal["review", "hint", "table"]
CardLook = Literal["possible", "chosen", "barred", "gone"]


class DeckCard(TypedDict):
    look: CardLook
    holder: Seat | None
    """Who is known to hold it."""


class EditorChoice(TypedDict):
    """A button. Pressing it sends its `act` and `value`."""

    act: str
    value: str
    label: str
    key: str
    is_on: bool | None
    """None unless it is one of a set of switches."""


class ChoiceRow(TypedDict):
    label: str
    choices: list[EditorChoice]


class EditorSeat(TypedDict):
    name: str
    card: str | None
    """Its card in the trick on show."""
    detail: str
    is_next: bool
    is_winning: bool


class EditorView(TypedDict):
    mode: EditorMode
    seat: Seat
    stage: str
    prompt: str
    remark: str | None
    """Why the last press did nothing, or what was filled in after it."""
    is_refusal: bool
    deck: dict[str, DeckCard]
    seats: list[EditorSeat]
    hand: list[str]
    rows: list[ChoiceRow]
    """Questions that are not answered with a card."""
    can_undo: bool
    can_clear: bool
    finish: str | None
    """The label of the button that puts it on the table, once that can be done."""
    text: str
    """The game so far as a record, or the line of Python that makes the position."""
    shown: Shown | None
    """What the browser is to turn to, now that the match is on the table."""
