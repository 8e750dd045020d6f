"""Where a bot's code was when it failed, even if it had to be stopped from outside."""

import faulthandler
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER

Frame = tuple[str, int, str]
"""A file, a line and a function."""

MOST_FRAMES = 12
_NOT_THE_BOTS = (str(PACKAGE_FOLDER), "<frozen")
_SECONDS_TO_DUMP = 2
_DUMPED_FRAME = re.compile(rb'File "(.*)", line (\d+) in (.*)')


def own_frames(frames: Iterable[Frame]) -> list[Frame]:
    """The last few that are the bot's, and not this package's."""
    own = [frame for frame in frames if not frame[0].startswith(_NOT_THE_BOTS)]
    return own[-MOST_FRAMES:]


def dump_stack_when_stopped(folder: Path) -> None:
    """Call this in the bot's process. The signal still ends it, even inside C code."""
    if sys.platform != "win32":
        file = os.open(folder / "stack", os.O_WRONLY | os.O_CREAT)
        faulthandler.register(signal.SIGPROF, file, all_threads=False, chain=True)


def stop_and_read_stack(process: "subprocess.Popen[bytes]", folder: Path) -> list[Frame]:
    """Empty where there is no such signal, or the process had already ended without it."""
    if sys.platform != "win32":
        with suppress(OSError, subprocess.TimeoutExpired):
            process.send_signal(signal.SIGPROF)
            process.wait(_SECONDS_TO_DUMP)
            dumped = _DUMPED_FRAME.findall((folder / "stack").read_bytes())
            return own_frames(
                (file.decode("unicode_escape"), int(line), function.decode("unicode_escape"))
                for file, line, function in reversed(dumped)
            )
    return []
