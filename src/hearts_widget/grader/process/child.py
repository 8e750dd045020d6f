"""The process that a bot runs in."""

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

from hearts_widget.grader.bots.errors import refuse_input
from hearts_widget.grader.bots.seeding import reseed
from hearts_widget.grader.process.messages import FILES, ProcessSetup, SharedStatus, Task
from hearts_widget.grader.process.runner import BotRunner, describe
from hearts_widget.grader.process.stack import dump_stack_when_stopped
from hearts_widget.grader.process.usage import kill_family, peak_memory
from hearts_widget.grader.submissions.loading import MODULE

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
        self._shared, self._step, self._pid = shared, 0, os.getpid()
        reseed("")  # imports NumPy's generators, which are not the bot's to pay for
        self._memory_before = peak_memory()
        gc.freeze()

    def run(self, task: Task, work: Callable[[], T]) -> T:
        limits, is_loading = self.setup.limits, task is Task.LOADING
        self._step += 1
        self._shared.write(self._step, task, self.added)
        _end_process_after(limits.seconds(is_loading) + 1)
        start = time.process_time()
        try:
            result = super().run(task, work)
        finally:
            if os.getpid() != self._pid:  # the bot forked, and only one of the two may answer
                os._exit(0)
            _flush()
        seconds = time.process_time() - start
        _end_process_after(0)
        self._shared.write(self._step, Task.NONE, self.added)
        limits.enforce(
            is_loading,
            seconds=seconds,
            memory=peak_memory() - self._memory_before if seconds > _QUICK_SECONDS else 0,
            output=os.fstat(_STDOUT).st_size,
        )
        return result

    def clear_table(self) -> None:
        super().clear_table()
        # The old copy must not count against the new. Freezing keeps the next collection short.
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
    """For a loop inside C code, which no thread could stop if the watching process were gone."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, min(cpu_seconds, _LONGEST_TIMER))


def _leave(folder: Path) -> NoReturn:
    os.chdir(folder.parent)  # Windows cannot remove the working folder
    shutil.rmtree(folder, ignore_errors=True)
    kill_family(psutil.Process())
    os._exit(1)


def _leave_with(watcher: psutil.Process, folder: Path) -> None:
    with suppress(psutil.NoSuchProcess):
        while watcher.is_running() and watcher.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    _leave(folder)


def _name_in_the_submission(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(sys.modules.get(MODULE), name)


def main(scratch: str, watcher: int) -> None:
    folder = Path(scratch)
    # The pipes move out of the bot's way: it reads nothing, and prints to the output file.
    requests, replies = os.fdopen(os.dup(_STDIN), "rb"), os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(sys.stderr.fileno(), _STDOUT)
    sys.stdout = sys.__stdout__ = open(_STDOUT, "w", 1, "utf-8", "replace", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    builtins.input = refuse_input
    faulthandler.enable()
    dump_stack_when_stopped(folder)
    lifeline = (psutil.Process(watcher), folder)
    threading.Thread(target=_leave_with, args=lifeline, daemon=True).start()

    def reply(message: object) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    def answer(work: Callable[[], object]) -> None:
        try:
            message = {"done": work()}
        except BaseException as error:
            message = {"fault": describe(error)}
        reply(message)

    try:
        setup: ProcessSetup = pickle.load(requests)
        runner = LimitedRunner(setup, SharedStatus(folder))
        program = setup.entrant.program
        sys.argv, sys.dont_write_bytecode = [program.path if program else ""], True
        if program:  # a pickle saved in a notebook looks for its classes in __main__
            vars(sys.modules["__main__"])["__getattr__"] = _name_in_the_submission
        reply({"done": None})
        pickle.load(requests)
        answer(partial(runner.load, folder / FILES))
        while True:
            answer(partial(runner.play, pickle.load(requests)))
    except (EOFError, BrokenPipeError):
        _leave(folder)
