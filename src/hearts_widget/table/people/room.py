"""What a table keeps of an audience. The votes themselves are in `guests/audience/`."""

from dataclasses import dataclass, replace

from hearts_widget.core import View
from hearts_widget.table.protocol.room import RoomScreen

ROOM_NAME = "The room"


@dataclass(frozen=True)
class RoomState:
    screen: RoomScreen | None = None
    is_playing: bool = False
    """Whether the room has the person's seat. `State.room_seat` says if that is possible now."""
    seconds: int | None = None
    is_covered: bool = False
    """Whether the class cannot see the felt: a panel is over it, or its output has gone."""
    asked_about: View | None = None
    """The position of the last question, which a clicker then steps past."""


def is_same_position(one: View, other: View) -> bool:
    """Whether a seat faces the same choice. Who else has passed so far makes no difference."""
    return replace(one, waiting=other.waiting, hand_sizes=other.hand_sizes) == other
