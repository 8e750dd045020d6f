"""What one browser, link and server may use. docs/teachers/guest-links.md states each limit."""

MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 20
MESSAGES_IN_A_BURST = 60
UNREAD_BYTES = 256 * 1024

CONNECTIONS_A_SEAT = 4
WATCHERS_A_TABLE = 50
CONNECTIONS_A_SERVER = 200

# A connection is pending until it has sent a valid token.
PENDING_CONNECTIONS = 100
PENDING_SECONDS = 10.0

HEARTBEAT_SECONDS = 5.0
HEARTBEATS_MISSED = 4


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
