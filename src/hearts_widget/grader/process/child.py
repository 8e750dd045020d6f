"""The main loop of a bot's process, which answers requests and checks the limits."""

import builtins
import faulthandler
import gc
import json
import os
import pickle
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeVar

import psutil

import hearts_widget.players.expert.advice  # noqa: F401 (not the bot's to pay for)
from hearts_widget.grader.bots.errors import refuse_input
from hearts_widget.grader.bots.limits import Activity
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.bots.stops import failure_cause
from hearts_widget.grader.process.inputs import InputRecorder
from hearts_widget.grader.process.messages import (
    FILES_FOLDER,
    NOT_LOADING,
    ProcessSetup,
    SharedStatus,
)
from hearts_widget.grader.process.runner import BotRunner
from hearts_widget.grader.process.stack import dump_stack_when_stopped
from hearts_widget.grader.process.usage import kill_process_tree, peak_memory
from hearts_widget.grader.submissions.load_log import LoadLog
from hearts_widget.grader.submissions.running import SUBMISSION_MODULE

T = TypeVar("T")

_STDIN, _STDOUT = 0, 1
_QUICK_SECONDS = 0.0005  # too short a time to fill much memory
_LONGEST_TIMER = 1e6


class LimitedRunner(BotRunner):
    """Checks the limits as each move ends, so that a bot fails at the same move on every run.

    The watching process catches the moves that never end.
    """

    def __init__(self, setup: ProcessSetup, shared: SharedStatus) -> None:
        super().__init__(setup)
        self._shared, self._turn, self._pid = shared, 0, os.getpid()
        self.log.on_step = self._begin_load_step
        reseed("")  # imports NumPy's generators, which are not the bot's to pay for
        self._memory_before = peak_memory()
        gc.freeze()

    def run(self, activity: Activity, work: Callable[[], T]) -> T:
        self._turn += 1
        self._shared.write(self._turn, activity, NOT_LOADING, self.added_cards)
        _end_process_after(self.setup.limits.seconds(activity) + 1)
        try:
            result = super().run(activity, work)
        finally:
            if os.getpid() != self._pid:  # the bot forked, and only one of the two may answer
                os._exit(0)
            _flush()
        _end_process_after(0)
        self._shared.write(self._turn, Activity.NONE, NOT_LOADING, self.added_cards)
        self._enforce_limits(activity, self._last_seconds)
        return result

    def _begin_load_step(self, step: int) -> None:
        """Check the limits first, so that the statement which passed one is the one blamed."""
        self._enforce_limits(Activity.LOADING, time.process_time() - self._started)
        self._shared.write(self._turn, Activity.LOADING, step, [])

    def _enforce_limits(self, activity: Activity, seconds: float) -> None:
        self.setup.limits.enforce(
            activity,
            seconds=seconds,
            memory=peak_memory() - self._memory_before if seconds > _QUICK_SECONDS else 0,
            output=os.fstat(_STDOUT).st_size,
        )

    def clear_table(self) -> None:
        super().clear_table()
        # Free the old bot's memory. `gc.freeze` keeps the next collection short.
        gc.collect()
        gc.freeze()
        _flush()
        if os.lseek(_STDOUT, 0, os.SEEK_END):
            os.ftruncate(_STDOUT, 0)
            os.lseek(_STDOUT, 0, os.SEEK_SET)


def _flush() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()


def _end_process_after(cpu_seconds: float) -> None:
    """Set a timer that ends even a loop in C code, with no watcher. 0 cancels the timer."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, min(cpu_seconds, _LONGEST_TIMER))


def _clean_up_and_exit(folder: Path) -> NoReturn:
    os.chdir(folder.parent)  # Windows cannot remove the working folder
    shutil.rmtree(folder, ignore_errors=True)
    kill_process_tree(psutil.Process())
    os._exit(1)


def _exit_when_watcher_ends(watcher: psutil.Process, folder: Path) -> None:
    with suppress(psutil.NoSuchProcess):
        while watcher.is_running() and watcher.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    _clean_up_and_exit(folder)


def _submission_attribute(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(sys.modules.get(SUBMISSION_MODULE), name)


def main(scratch: str, watcher: int) -> None:
    folder = Path(scratch)
    # The pipes move out of the bot's way: it reads nothing, and prints to the output file.
    requests, replies = os.fdopen(os.dup(_STDIN), "rb"), os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(sys.stderr.fileno(), _STDOUT)
    sys.stdout = sys.__stdout__ = open(_STDOUT, "w", 1, "utf-8", "replace", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    builtins.input = refuse_input
    faulthandler.enable()
    if sys.platform == "win32":  # or a crash would wait for somebody to close a dialog
        import msvcrt

        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    dump_stack_when_stopped(folder)
    arguments = (psutil.Process(watcher), folder)
    threading.Thread(target=_exit_when_watcher_ends, args=arguments, daemon=True).start()

    def answer(work: Callable[[], object], log: LoadLog | None = None) -> None:
        try:
            message = {"done": work()}
        except BaseException as error:
            message = {"failure": failure_cause(error)}
        if log:
            message["log"] = log.notes, log.graded
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    try:
        setup: ProcessSetup = pickle.load(requests)
        runner = LimitedRunner(setup, SharedStatus(folder))
        program = setup.entrant.program
        sys.argv, sys.dont_write_bytecode = [program.path if program else ""], True
        if program:  # a pickle saved in a notebook looks for its classes in __main__
            vars(sys.modules["__main__"])["__getattr__"] = _submission_attribute
        if setup.records_inputs:
            InputRecorder(folder).start()
        answer(os.getpid)  # ready to load
        pickle.load(requests)
        answer(partial(runner.load, folder / FILES_FOLDER), runner.log)
        while True:
            request = pickle.load(requests)
            answer(runner.check if setup.check else partial(runner.play, request))
    except (EOFError, BrokenPipeError):
        _clean_up_and_exit(folder)
