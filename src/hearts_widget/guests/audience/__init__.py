"""Ask the room: polls that a class answers on its phones, through the guests' server."""
