"""The servers of this process, which tables and audiences share."""

import sys
import threading
from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearts_widget.guests.server import Server

# Guards the servers and every table's links. Never held while waiting for a table's own lock.
lock = threading.RLock()
_users: Counter["Server"] = Counter()


def require_server(what: str, instead: str) -> None:
    """Raise RuntimeError in a kernel that no other browser can reach."""
    if sys.platform in ("emscripten", "wasi"):
        raise RuntimeError(
            f"{what} cannot work in a kernel inside the browser, such as JupyterLite's, since no "
            f"server can run there. {instead}"
        )
    if "google.colab" in sys.modules:
        raise RuntimeError(
            f"{what} cannot work in Colab: its kernel runs on a machine that other people cannot "
            f"reach. {instead}"
        )


def acquire(address: str, port: int | None) -> "Server":
    from hearts_widget.guests.server import Server  # needs Tornado, which Pyodide lacks

    running = (each for each in _users if each.address == address and port in (None, each.port))
    server = next(running, None) or Server(address, port)
    _users[server] += 1
    return server


def release(server: "Server") -> None:
    _users[server] -= 1
    if not _users[server]:
        del _users[server]
        server.stop()
