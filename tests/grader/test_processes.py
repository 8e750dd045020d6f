"""Where `compare` runs from, and what it leaves behind."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import joblib
import psutil
import pytest

from hearts_widget import compare
from hearts_widget.grader.scheduling.parallel import play_in_parallel
from hearts_widget.grader.scheduling.task_group import TaskGroup

from .courses import WORK, notebook, zipped

PATIENCE_SECONDS = 120

# With no main guard. Each bot starts a child, leaves both pids in the working folder, and hangs.
SCRIPT = """
import os, pathlib, subprocess, sys, time
from hearts_widget import compare

def hangs(view):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    for pid in (os.getpid(), child.pid):
        pathlib.Path(f"{pid}.pid").touch()
    time.sleep(600)

try:
    compare([hangs] * 3, jobs=int(sys.argv[1]), move_seconds=600)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def pids_in(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def start_script(tmp_path):
    (tmp_path / "grade.py").write_text(SCRIPT)
    (tmp_path / "scratch").mkdir()
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(tmp_path / "scratch")}
    started = []

    def start(jobs):
        script = subprocess.Popen(
            [sys.executable, "grade.py", str(jobs)],
            cwd=tmp_path,
            env=os.environ | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(script)
        wait_until(lambda: len(pids_in(tmp_path)) == 2 * jobs)
        return script

    yield start
    for script in started:
        script.kill()
        script.communicate()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_leaves_nothing_behind(start_script, tmp_path, jobs):
    script = start_script(jobs)
    script.send_signal(signal.SIGINT)
    assert script.stdout.readline() == b"interrupted\n"
    wait_until(lambda: not any(map(is_running, pids_in(tmp_path))))
    assert len(pids_in(tmp_path)) == 2 * jobs
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_nor_does_a_killed_kernel(start_script, tmp_path):
    script = start_script(1)
    script.kill()
    wait_until(lambda: not any(map(is_running, pids_in(tmp_path))))
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a core")
def test_waiting_for_a_busy_core_is_not_held_against_a_bot(tmp_path):
    def starved(view):
        """Its first move yields to a rival for the core, for three times the limit."""
        if not (marker := tmp_path / "starved").exists():
            marker.touch()
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
            # The shell leaves at once, so that the rival is not counted as the bot's child.
            rival = "import time\nend = time.time() + 1\nwhile time.time() < end: pass"
            subprocess.run(["sh", "-c", '"$0" -c "$1" &', sys.executable, rival])
            end = time.monotonic() + 0.9
            with ThreadPoolExecutor() as pool:
                pool.submit(crawl, end).result()
        return view.legal[0]

    def crawl(end):
        os.nice(19)  # on Linux, this thread alone
        stop = time.thread_time() + 0.1
        while time.monotonic() < end and time.thread_time() < stop:
            pass

    assert compare([starved], deals=1, move_seconds=0.3).failures == {}


def test_a_bots_process_imports_only_what_playing_needs(write):
    unwanted = ["IPython", "ipywidgets", "traitlets", "tornado", "joblib", "pandas", "htpy", "yaml"]
    unwanted += ["bs4", "hearts_widget.grader.scheduling.contest", "hearts_widget.table"]
    shows = "from hearts_widget import *\nfrom hearts_widget import compare\n!ls\nHeartsWidget()"
    shows += "\naudience = Audience()\naudience.ask(Match(seed=1))"
    tells = f"import sys\nbot = lambda view: sys.exit(sys.modules.keys() & {unwanted})"
    result = compare(write({"a.ipynb": notebook(shows, tells)}), deals=1)
    assert (result.failures["a.ipynb"].reason, result.notes) == ("It called exit(set()).", {})


def test_a_bot_may_import_the_whole_package():
    def bot(view):
        from hearts_widget import Classic, HeartsWidget

        assert HeartsWidget.__name__
        return Classic()(view)

    assert compare([bot], deals=1).to_frame().points["bot"] == 6.5


def test_by_default_there_is_one_job_a_core_whatever_joblibs_own_default(monkeypatch):
    jobs, parallel = [], joblib.Parallel
    monkeypatch.setattr(joblib, "cpu_count", lambda: 3)
    monkeypatch.setattr(joblib, "Parallel", lambda n, **rest: jobs.append(n) or parallel(n, **rest))
    with (
        joblib.parallel_config(n_jobs=1),
        play_in_parallel([], TaskGroup(), None, processes=1) as reports,
    ):
        assert (jobs, list(reports)) == ([3], [])


def lowest(view):
    return view.legal[0]


def grade(work):
    entrants = {"lowest": lowest, "quits": lambda view: os._exit(1), "student": work}
    return compare(entrants, deals=3).to_frame().filter(regex="^(?!.*ms_a_move)").to_csv()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_dask_cluster_gives_the_same_rows(client, tmp_path):
    (work := tmp_path / "work.zip").write_bytes(zipped(WORK[2][0]))
    expected, workers = grade(work), client.run(os.getpid)
    assert expected.count("It ") == 1
    with joblib.parallel_config(backend="dask"):
        assert grade(work) == expected
        parent = compare([lambda view: sys.exit(os.getppid())], deals=1).failures["lambda"]
    assert parent.reason == f"It called exit({next(iter(workers.values()))})."
    assert client.run(os.getpid) == workers


def test_it_runs_inside_a_dask_worker(client):
    frame = client.submit(lambda: compare(["classic"], deals=1).to_frame()).result()
    assert frame.points["classic"] == 6.5


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_an_interrupt_reaches_the_cluster(client, tmp_path):
    caller = os.getpid()

    def interrupts(view):
        (tmp_path / f"{os.getpid()}.pid").touch()
        os.kill(caller, signal.SIGINT)
        time.sleep(600)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with joblib.parallel_config(backend="dask"), pytest.raises(KeyboardInterrupt):
            compare([interrupts], move_seconds=600)
    finally:
        signal.signal(signal.SIGINT, before)
    assert [is_running(pid) for pid in pids_in(tmp_path)] == [False]
