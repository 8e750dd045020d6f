"""What a table keeps of an audience. The votes themselves are in `guests/audience/`."""

from dataclasses import dataclass

from hearts_widget.table.protocol.room import RoomScreen

ROOM_NAME = "The room"


@dataclass(frozen=True)
class RoomState:
    screen: RoomScreen | None = None
    is_playing: bool = False
    """Whether the room has the person's seat. `State.room_seat` says if that is possible now."""
    seconds: int | None = None
    asked_at: int | None = None
    """The revision of the host's cursor at which the room was last asked."""
