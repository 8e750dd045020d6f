"""Starts a bot's process, and watches its time, memory and output while it answers."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

import psutil

from hearts_widget.grader.bots.errors import (
    BotError,
    LimitError,
    MachineError,
    UnconfirmedError,
    one_short_line,
)
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.grader.bots.limits import Activity
from hearts_widget.grader.bots.stops import FailureCause, Frame, StopKind, failure_cause
from hearts_widget.grader.process import usage
from hearts_widget.grader.process.inputs import Input, read_inputs
from hearts_widget.grader.process.messages import (
    FILES_FOLDER,
    NOT_LOADING,
    BotStoppedError,
    CheckReply,
    PlayReply,
    PlayRequest,
    ProcessSetup,
    SharedStatus,
)
from hearts_widget.grader.process.meter import CHECK_SECONDS, UsageMeter
from hearts_widget.grader.process.stack import stop_and_read_stack
from hearts_widget.grader.submissions.load_log import LoadLog

MOST_REPLY_BYTES = 100_000
PRINTED_BYTES_KEPT = 2000
_FIRST_WINDOWS_CRASH_CODE = 0x8000_0000
_CRASH_SIGNALS = ("SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP")
"""The signals that a program's own mistake brings on it. Any other may have come from outside."""

_START_SCRIPT = Path(__file__).with_name("start.py")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that a set of cards has one order in every process
    "PYTHONIOENCODING": "utf-8:replace",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class WatchedProcess:
    """One process with one entrant in it. Whatever goes wrong there raises BotStoppedError here.

    `check_cancelled` is called now and then during a wait, and may raise to end it.
    """

    def __init__(
        self, setup: ProcessSetup, path: list[str], check_cancelled: Callable[[], None]
    ) -> None:
        self._limits, self._check_cancelled = setup.limits, check_cancelled
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.log = LoadLog()
        with ExitStack() as cleanup:
            try:
                self._start(setup, path, cleanup)
                self._meter.begin(psutil.Process(self._ask(setup)))
            except (OSError, psutil.Error, BotStoppedError) as error:
                raise BotStoppedError(_why_it_did_not_start(error)) from None
            self.close = cleanup.pop_all().close

    def load(self) -> None:
        self._ask("load")

    def check(self) -> CheckReply:
        passed, message = self._ask("check")
        return CheckReply(passed, self._without_scratch(message))

    def play(self, request: PlayRequest) -> PlayReply:
        reply = cast(PlayReply, self._ask(request))
        reply["seconds_used"] = self._meter.add_to_total(reply["seconds_used"])
        if reply["first_fault"]:
            reply["first_fault"] = self._read_cause(*reply["first_fault"])
        return reply

    def inputs(self) -> list[Input] | None:
        """What it has read from outside its own folder. None if that is not known."""
        return read_inputs(self._folder)

    def _start(self, setup: ProcessSetup, path: list[str], cleanup: ExitStack) -> None:
        scratch = TemporaryDirectory(prefix="hearts-widget-", ignore_cleanup_errors=True)
        folder = self._folder = Path(cleanup.enter_context(scratch)).resolve()
        self._shared = SharedStatus(folder)
        cleanup.callback(self._shared.close)
        self._output = folder / "output"
        folders = dict.fromkeys([*filter(None, sys.path), *path, str(PACKAGE_FOLDER.parent)])
        with self._output.open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, _START_SCRIPT, folder, str(os.getpid()), *folders],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                env={**os.environ, **_ENVIRONMENT, "HEARTS_WIDGET_HOME": str(folder / "home")},
                # A new process group can be killed whole, and does not get the terminal's Ctrl+C.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._leader = psutil.Process(self._process.pid)
        self._meter = UsageMeter(self._leader, setup.limits, setup.seconds_used)
        cleanup.callback(self._kill)
        threading.Thread(target=self._read_replies, daemon=True).start()

    def _read_replies(self) -> None:
        """Queue the replies, on a thread, since Windows has no timeout for reading a pipe."""
        with cast(IO[bytes], self._process.stdout) as pipe:
            while line := pipe.readline(MOST_REPLY_BYTES):
                self._replies.put(line)
        self._replies.put(b"")

    def _kill(self) -> None:
        usage.kill_process_tree(self._leader, self._meter.tree)
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _ask(self, message: object) -> Any:
        self._shared.write(0, Activity.NONE, NOT_LOADING, [])
        request = pickle.dumps(message)
        assert self._process.stdin
        with suppress(OSError):  # the process has died, which `_wait_for_reply` will report
            self._process.stdin.write(request)
            self._process.stdin.flush()
        try:
            reply = self._wait_for_reply()
        except BotError as error:
            frames = stop_and_read_stack(self._process, self._folder)
            reply = {"failure": failure_cause(error)._replace(frames=frames)}
        if "log" in reply:
            notes, self.log.graded = reply["log"]
            self.log.notes = list(map(self._without_scratch, notes))
        if "done" in reply:
            return reply["done"]
        cause, status = self._read_cause(*reply["failure"]), self._shared.read()
        printed = self._without_scratch(self._last_output())
        raise BotStoppedError(cause, status.cards, printed, status.load_step)

    def _read_cause(self, reason: str, frames: Sequence[Frame], kind: int) -> FailureCause:
        frames = [(self._without_scratch(file), line, function) for file, line, function in frames]
        return FailureCause(self._without_scratch(reason), frames, StopKind(kind))

    def _without_scratch(self, text: str) -> str:
        """Remove the scratch folder's name from the text, since it differs from run to run."""
        return text.replace(f"{self._folder / FILES_FOLDER}{os.sep}", "")

    def _wait_for_reply(self) -> dict[str, Any]:
        line: bytes | None
        while True:
            self._check_cancelled()
            try:
                line = self._replies.get(timeout=CHECK_SECONDS)
            except queue.Empty:
                # Check for an exit too, since a child of the bot may be holding the pipe open.
                line = None if self._process.poll() is None else b""
            if line is None:
                self._meter.enforce_limits(self._shared.read, self._output.stat().st_size)
            elif line:
                with suppress(ValueError):
                    return dict(json.loads(line))
                if not line.endswith(b"\n") and len(line) < MOST_REPLY_BYTES:
                    raise self._why_it_ended()
                raise LimitError("It wrote to the pipe that its moves are sent through.")
            else:
                raise self._why_it_ended()

    def _why_it_ended(self) -> BotError:
        try:
            code = self._process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            return UnconfirmedError("It closed the pipe that its moves are sent through.")
        if -code == getattr(signal, "SIGPROF", None):
            self._limits.enforce(self._shared.read().activity, seconds=inf)
        if code >= _FIRST_WINDOWS_CRASH_CODE:
            return UnconfirmedError(f"Its process crashed, with code 0x{code:X}.")
        if -code not in list(signal.Signals):
            return UnconfirmedError(f"It ended its process, with exit code {code}.")
        name = signal.Signals(-code).name
        error = UnconfirmedError if name in _CRASH_SIGNALS else MachineError
        return error(f"Its process was ended by {name}.")

    def _last_output(self) -> str:
        with self._output.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - PRINTED_BYTES_KEPT))
            return file.read(PRINTED_BYTES_KEPT).decode(errors="replace")


def _why_it_did_not_start(error: Exception) -> FailureCause:
    why = str(getattr(error, "strerror", None) or error)
    if isinstance(error, BotStoppedError):
        why = error.printed.strip().rpartition("\n")[2] or error.cause.reason
    reason = f"Its process did not start. {one_short_line(why).rstrip('.')}."
    return FailureCause(reason, kind=StopKind.MACHINE)
