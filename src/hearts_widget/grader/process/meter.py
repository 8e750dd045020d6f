"""Measures a bot's process from outside, to catch a move that never ends."""

import time
from collections.abc import Callable
from math import inf

import psutil

from hearts_widget.grader.bots.errors import LimitError, UnconfirmedError
from hearts_widget.grader.bots.limits import Activity, Limits
from hearts_widget.grader.process import usage
from hearts_widget.grader.process.messages import ProcessStatus

CHECK_SECONDS = 0.05 if usage.CAN_DETECT_SLEEP else 0.25
_IDLE_CPU_SHARE = 0.02


class UsageMeter:
    """The time and memory of a process and its descendants, sampled while an answer is awaited."""

    def __init__(self, leader: psutil.Process, limits: Limits, seconds_used: float) -> None:
        self.tree, self._python = [leader], leader
        self._limits, self._memory_before = limits, inf
        self._cpu = self._pythons_cpu = self._checked_at = 0.0
        self._turn, self._awake, self._asleep = 0, 0.0, 0.0
        self._total = seconds_used
        self._unreported = 0.0
        """The time that the process cannot measure itself: asleep, or in its descendants."""

    def begin(self, python: psutil.Process) -> None:
        """Count from here. In a virtual environment on Windows, `python` is the leader's child."""
        self._python = python
        self._memory_before = usage.resident_memory(usage.process_tree(self.tree[0]))

    def add_to_total(self, cpu_seconds: float) -> float:
        """Add a reply's CPU time, and return it with the time that only this meter has seen."""
        seconds, self._unreported = cpu_seconds + self._unreported, 0.0
        self._total += seconds
        return seconds

    def enforce_limits(self, read_status: Callable[[], ProcessStatus], output: int) -> None:
        """Take a sample, and raise a BotError if the process is past a limit."""
        status = read_status()
        self.tree = usage.process_tree(self.tree[0])
        cpu, pythons_cpu = usage.cpu_seconds(self.tree), usage.own_cpu_seconds(self._python)
        now, used = time.monotonic(), max(0.0, cpu - self._cpu)
        # A long gap means that this process was held up, or the machine suspended.
        passed = min(now - self._checked_at, 2 * CHECK_SECONDS)
        unreported = max(0.0, used - (pythons_cpu - self._pythons_cpu))
        if status.activity is Activity.NONE or status.turn != self._turn:
            self._turn, self._awake, self._asleep = status.turn, 0.0, 0.0
            if usage.CAN_DETECT_SLEEP and not usage.is_waiting_for_the_machine(self.tree):
                unreported = CHECK_SECONDS
        elif used < _IDLE_CPU_SHARE * passed and not usage.is_waiting_for_the_machine(self.tree):
            self._asleep += passed
            # Where sleep is a guess, many short waits for a busy machine could add up to a failure.
            unreported = passed if usage.CAN_DETECT_SLEEP else 0
        else:
            self._awake += used
        self._cpu, self._pythons_cpu, self._checked_at = cpu, pythons_cpu, now
        memory = usage.resident_memory(self.tree) - self._memory_before
        if read_status() == status:  # if not, the figures belong to a later move
            self._unreported += unreported * (status.activity is not Activity.NONE)
            self._limits.enforce(status.activity, seconds=self._awake, memory=memory, output=output)
            self._limits.enforce_total(self._total + self._unreported)
            try:
                self._limits.enforce(status.activity, seconds=self._awake + self._asleep)
            except LimitError as error:  # a paused process or a slow drive looks like sleep
                raise UnconfirmedError(str(error)) from None
