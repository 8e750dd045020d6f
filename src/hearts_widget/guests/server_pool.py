"""The servers of this process, which tables share."""

import sys
import threading
from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearts_widget.guests.server import Server

# Guards the servers and every table's links. Never held while waiting for a table's own lock.
lock = threading.RLock()
_tables: Counter["Server"] = Counter()  # how many use each server


def acquire(address: str, port: int | None) -> "Server":
    if sys.platform in ("emscripten", "wasi"):
        raise RuntimeError(
            "Guest links need a server, and none can run in a kernel inside the browser, such as "
            'JupyterLite\'s. People can still share this table: put several "human"s in players.'
        )
    if "google.colab" in sys.modules:
        raise RuntimeError(
            "Guest links cannot work in Colab: its kernel runs on a machine that guests cannot "
            "reach, and it does not pass on their moves to your table. People can still share "
            'this table: put several "human"s in players.'
        )
    from hearts_widget.guests.server import Server  # needs Tornado, which Pyodide lacks

    running = (each for each in _tables if each.address == address and port in (None, each.port))
    server = next(running, None) or Server(address, port)
    _tables[server] += 1
    return server


def release(server: "Server") -> None:
    _tables[server] -= 1
    if not _tables[server]:
        del _tables[server]
        server.stop()
