"""Plays blocks in parallel through joblib, as many at once as the machine has room for."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from hearts_widget.grader.bots.limits import MB
from hearts_widget.grader.scheduling.block import Attempt, BlockReport
from hearts_widget.grader.scheduling.block_player import CAN_START_PROCESSES, play_block
from hearts_widget.grader.scheduling.task_group import TaskGroup

PROCESS_BYTES = 80 * MB
FILES_A_PROCESS = 3  # its two pipes and its shared status
SPARE_FILES = 10  # for each task, which opens more while it starts or measures a process


@contextmanager
def play_in_parallel(
    attempts: Iterable[Attempt], group: TaskGroup, jobs: int | None, processes: int
) -> Iterator[Iterator[tuple[int, BlockReport]]]:
    """Yield each block's number and report as it ends. An interrupt or error stops the tasks."""
    import joblib

    # A task only waits on its processes, so threads will do unless the caller chose a backend.
    backend, configured_jobs = joblib.parallel.get_active_backend(prefer="threads")
    cluster = getattr(backend, "client", None)
    if jobs is None and not getattr(backend, "uses_threads", False):
        jobs = configured_jobs
    if not cluster:
        jobs = joblib.effective_n_jobs(jobs) if jobs and jobs < 0 else jobs
        jobs = min(jobs or _jobs_within_memory(processes), jobs_within_file_limit(processes))
    parallel = joblib.Parallel(
        jobs or -1,
        backend=backend,
        return_as="generator_unordered",
        batch_size=1,
        pre_dispatch="n_jobs",
    )
    reports = None
    try:
        reports = parallel(joblib.delayed(play_block)(each, group) for each in attempts)
        yield reports
    except BaseException as error:
        if reports is not None:
            with suppress(type(error)):  # joblib drops what is queued, and raises it again
                reports.throw(error)
        group.cancel()
        if cluster:  # Dask does not stop a task that has begun
            cluster.run(group.cancel, on_error="ignore")
        raise


def _jobs_within_memory(processes: int) -> int:
    """One job a core, or fewer if a large tournament's processes would fill the memory."""
    if not CAN_START_PROCESSES:
        return 1
    import joblib
    import psutil

    room = psutil.virtual_memory().available // (processes * PROCESS_BYTES)
    return int(max(1, min(joblib.cpu_count(), room)))


def jobs_within_file_limit(processes: int) -> int:
    """How many tasks fit in the limit on open files, which is raised if even one does not."""
    if sys.platform == "win32" or not CAN_START_PROCESSES:
        return sys.maxsize
    import resource

    import psutil

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return sys.maxsize
    in_use = psutil.Process().num_fds() + SPARE_FILES
    each = processes * FILES_A_PROCESS + SPARE_FILES
    if in_use + each > limit:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (in_use + each, ceiling))
        except (ValueError, OSError):
            raise ValueError(
                f"{processes} bots at once need {in_use + each} open files, and this system "
                f"allows {ceiling}. Raise its limit (ulimit -n), or enter fewer."
            ) from None
    return max(1, (limit - in_use) // each)
