"""What one browser, link and server may use. docs/teachers/guest-links.md states each limit."""

import sys

MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 20
MESSAGES_IN_A_BURST = 60
UNREAD_BYTES = 256 * 1024

CONNECTIONS_A_SEAT = 4
WATCHERS_A_TABLE = 50
CONNECTIONS_A_SERVER = 200

PHONES_AT_ONCE = 1000
PHONES_IN_ALL = 5000

# A connection is pending until it has sent a valid token.
PENDING_CONNECTIONS = 100
PENDING_SECONDS = 10.0

HEARTBEAT_SECONDS = 5.0
HEARTBEATS_MISSED = 4


# Python's select() takes 512 sockets on Windows. Elsewhere the kernel needs some files of its own.
_SOCKETS_ON_WINDOWS = 500
_FILES_TO_SPARE = 100
_MOST_SOCKETS = 3000


def most_sockets() -> int:
    """How many connections of any kind the system lets a server hold."""
    if sys.platform == "win32":
        return _SOCKETS_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if files == resource.RLIM_INFINITY:
        return _MOST_SOCKETS
    return min(files - _FILES_TO_SPARE, _MOST_SOCKETS)


class RateLimiter:
    """A token bucket for one connection's messages."""

    def __init__(self, now: float) -> None:
        self._left = float(MESSAGES_IN_A_BURST)
        self._counted_at = now

    def allow_message(self, now: float) -> bool:
        """Count a message, and say whether it was within the rate."""
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._left = min(self._left + earned, MESSAGES_IN_A_BURST) - 1
        self._counted_at = now
        return self._left >= 0
