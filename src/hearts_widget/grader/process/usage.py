"""Measures and kills a process together with all the processes that it started."""

import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

# Only Linux says whether a process is asleep or waiting its turn. Elsewhere, sleep is taken to
# be a stretch without any CPU time, which must be long enough to rule out a busy machine.
CAN_DETECT_SLEEP = sys.platform == "linux"


def peak_memory() -> int:
    """The most memory that this process has had resident, in bytes."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    elif sys.platform == "linux":  # noqa: RET505 (mypy tells platforms apart by the branches)
        # getrusage would start from the peak of the process that started this one.
        _, found, rest = Path("/proc/self/status").read_bytes().partition(b"VmHWM:")
        return 1024 * int(rest.split()[0]) if found else psutil.Process().memory_info().rss
    else:
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def process_tree(process: psutil.Process) -> list[psutil.Process]:
    """The process, then its descendants."""
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return [process]


def cpu_seconds(tree: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in tree:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # its own, and that of children it has reaped
    return total


def own_cpu_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(process.cpu_times()[:2])
    return 0.0


def resident_memory(tree: list[psutil.Process]) -> int:
    """The processes' total memory in bytes. Pages that a forked child shares are counted once."""
    total = 0
    for process in tree:
        with suppress(psutil.Error):
            size = process.memory_info().rss
            if process is not tree[0]:
                with suppress(psutil.AccessDenied):  # as on macOS
                    size = process.memory_full_info().uss
            total += size
    return total


def is_waiting_for_the_machine(tree: Iterable[psutil.Process]) -> bool:
    """Whether some thread is known to want a core or the disk."""
    for process in tree if CAN_DETECT_SLEEP else ():
        with suppress(psutil.Error):
            states = {psutil.Process(thread.id).status() for thread in process.threads()}
            if states & {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}:
                return True
    return False


def kill_process_tree(leader: psutil.Process, seen_before: Iterable[psutil.Process] = ()) -> None:
    """Kill the leader of a process group, its descendants, and those that it has orphaned."""
    for process in {*process_tree(leader), *seen_before} - {leader}:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        leader.kill()
