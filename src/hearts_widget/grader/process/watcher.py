"""Starts a bot's process, and watches its time, memory and output while it answers."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

import psutil

from hearts_widget.grader.bots.errors import BotError
from hearts_widget.grader.bots.import_paths import PACKAGE_FOLDER
from hearts_widget.grader.process import usage
from hearts_widget.grader.process.messages import (
    FILES_FOLDER,
    Activity,
    BotStoppedError,
    FailureCause,
    PlayReply,
    PlayRequest,
    ProcessSetup,
    SharedStatus,
)
from hearts_widget.grader.process.stack import stop_and_read_stack

CHECK_SECONDS = 0.05 if usage.CAN_DETECT_SLEEP else 0.25
MOST_REPLY_BYTES = 100_000
PRINTED_BYTES_KEPT = 2000
_IDLE_CPU_SHARE = 0.02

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
        self._tree: list[psutil.Process] = []
        self._memory_before = inf
        self._cpu = self._seconds = self._checked_at = 0.0
        with ExitStack() as cleanup:
            self._start(path, cleanup)
            try:
                self._ask(setup)
            except BotStoppedError as stopped:
                raise RuntimeError(f"A bot's process did not start.\n{stopped.printed}") from None
            self._memory_before = usage.resident_memory(usage.process_tree(self._leader))
            self.notes: list[str] = list(map(self._without_scratch, self._ask("load")))
            self.close = cleanup.pop_all().close

    def play(self, request: PlayRequest) -> PlayReply:
        return cast(PlayReply, self._ask(request))

    def _start(self, path: list[str], cleanup: ExitStack) -> None:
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
        cleanup.callback(self._kill)
        threading.Thread(target=self._read_replies, daemon=True).start()

    def _read_replies(self) -> None:
        """Queue the replies, on a thread, since Windows has no timeout for reading a pipe."""
        with cast(IO[bytes], self._process.stdout) as pipe:
            while line := pipe.readline(MOST_REPLY_BYTES):
                self._replies.put(line)
        self._replies.put(b"")

    def _kill(self) -> None:
        usage.kill_process_tree(self._leader, self._tree)
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _ask(self, message: object) -> Any:
        self._shared.write(0, Activity.NONE, [])
        self._status, self._timed_step = self._shared.read(), 0
        assert self._process.stdin
        with suppress(OSError):  # the process has died, which `_wait_for_reply` will report
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()
        try:
            reply = self._wait_for_reply()
        except BotError as error:
            frames = stop_and_read_stack(self._process, self._folder)
            reply = {"failure": FailureCause(str(error), frames)}
        if "done" in reply:
            return reply["done"]
        reason, frames, is_overall = reply["failure"]
        frames = [(self._without_scratch(file), line, function) for file, line, function in frames]
        cause = FailureCause(self._without_scratch(reason), frames, is_overall)
        raise BotStoppedError(cause, self._status.cards, self._without_scratch(self._last_output()))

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
            self._status = self._shared.read()
            if line is None:
                self._check_limits()
            elif line:
                with suppress(ValueError):
                    return dict(json.loads(line))
                raise BotError("It wrote to the pipe that its moves are sent through.")
            else:
                raise BotError(self._why_it_ended())

    def _check_limits(self) -> None:
        """Raise BotError if the process is past a limit."""
        step, activity, _ = self._status
        self._tree = usage.process_tree(self._leader)
        cpu, now = usage.cpu_seconds(self._tree), time.monotonic()
        if activity is Activity.NONE or step != self._timed_step:
            self._timed_step, self._seconds = step, 0.0
        else:
            # A long gap means that this process was held up, or the machine suspended.
            used, passed = max(0.0, cpu - self._cpu), min(now - self._checked_at, 2 * CHECK_SECONDS)
            is_idle = used < _IDLE_CPU_SHARE * passed
            is_asleep = is_idle and not usage.is_waiting_for_the_machine(self._tree)
            self._seconds += passed if is_asleep else used
        self._cpu, self._checked_at = cpu, now
        memory, output = usage.resident_memory(self._tree), self._output.stat().st_size
        if self._shared.read() == self._status:  # if not, the figures belong to a later move
            self._limits.enforce(
                activity is Activity.LOADING,
                seconds=self._seconds,
                memory=memory - self._memory_before,
                output=output,
            )

    def _why_it_ended(self) -> str:
        try:
            code = self._process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            return "It closed the pipe that its moves are sent through."
        if -code == getattr(signal, "SIGPROF", None):
            self._limits.enforce(self._status.activity is Activity.LOADING, seconds=inf)
        with suppress(ValueError):
            return f"Its process was ended by {signal.Signals(-code).name}."
        return f"It ended its process, with exit code {code}."

    def _last_output(self) -> str:
        with self._output.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - PRINTED_BYTES_KEPT))
            return file.read(PRINTED_BYTES_KEPT).decode(errors="replace")
