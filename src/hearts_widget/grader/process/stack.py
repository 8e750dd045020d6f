"""Finds where a bot's code was when it had to be stopped from outside."""

import faulthandler
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from hearts_widget.grader.bots.stops import Frame, bot_frames

_SECONDS_TO_DUMP = 2
_DUMPED_FRAME = re.compile(rb'File "(.*)", line (\d+) in (.*)')


def dump_stack_when_stopped(folder: Path) -> None:
    """In the bot's process, have SIGPROF write the stack to a file as it ends the process."""
    if sys.platform != "win32":
        file = os.open(folder / "stack", os.O_WRONLY | os.O_CREAT)
        faulthandler.register(signal.SIGPROF, file, all_threads=False, chain=True)


def stop_and_read_stack(process: "subprocess.Popen[bytes]", folder: Path) -> list[Frame]:
    """End the process and return its frames: none on Windows, or if it had already ended."""
    if sys.platform != "win32":
        with suppress(OSError, subprocess.TimeoutExpired):
            process.send_signal(signal.SIGPROF)
            process.wait(_SECONDS_TO_DUMP)
            dumped = _DUMPED_FRAME.findall((folder / "stack").read_bytes())
            return bot_frames(
                (file.decode("unicode_escape"), int(line), function.decode("unicode_escape"))
                for file, line, function in reversed(dumped)
            )
    return []
