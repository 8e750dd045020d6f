"""A replay with the inspector and a live page, in Chromium, from a local server.

Needs the `test` extra, Chromium, and npm or a `--runtime` folder that has Pyodide and NumPy.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
from lab_timing import print_times
from latency import STOPWATCH, TARGET_MS
from playwright.sync_api import sync_playwright

from hearts_widget import HeartsWidget
from hearts_widget.export.live import PYODIDE_VERSION

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.chromium import ADVICE, find_chromium
from tests.browser.table import Mouse, Table
from tests.hosts.runtime import fetch_runtime
from tests.hosts.servers import serving

PATIENCE_MS = 600_000
FOUR_EXPERTS = {"seed": 1, "players": ["expert"] * 4, "target": 1}
# Lets the benchmark talk to the worker itself, while the table hears and draws nothing.
WORKER_HOOK = """window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.worker = this;
    this.addEventListener("message", event => {
      if (event.data.snapshot) window.seen = event.data.snapshot;
      if (!window.answered) return;
      event.stopImmediatePropagation();
      if (event.data.type === "receipt") answered();
    });
  }
}"""
PLAY_THE_DEAL = """async () => {
  while (seen.phase !== "over") await new Promise(answered => {
    window.answered = answered;
    worker.postMessage(JSON.stringify({ type: "step", revision: seen.revision }));
  });
  return seen.seats.map(seat => seat.score);
}"""


class Stopwatch:
    """Measures clock time, and the CPU time of Chromium's page threads, which load affects less."""

    def __init__(self) -> None:
        self._start, self._before = time.perf_counter(), self._threads()

    def read(self) -> tuple[str, float]:
        seconds = time.perf_counter() - self._start
        spent = [now - self._before.get(thread, 0) for thread, now in self._threads().items()]
        words = f"{seconds:.1f} s; CPU {sum(spent):.2f} s, {max(spent):.2f} s in its busiest thread"
        return words, sum(spent)

    @staticmethod
    def _threads() -> dict[int, float]:
        children = psutil.Process().children(recursive=True)
        return {
            thread.id: thread.user_time + thread.system_time
            for child in children
            if child.status() != psutil.STATUS_ZOMBIE and "=renderer" in " ".join(child.cmdline())
            for thread in child.threads()
        }


def open_table(browser: Any, address: str) -> Table:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(WORKER_HOOK)
    watch = Stopwatch()
    page.goto(address)
    table = Table(page.locator(".hearts-widget"))
    print(f"{address.rpartition('/')[2]} opens in {watch.read()[0]}")
    return table


def measure(browser: Any, address: str, folder: Path) -> None:
    game = HeartsWidget(**FOUR_EXPERTS)
    live = game.export_html(folder / "watched.html", live=True, runtime="pyodide")
    start = time.process_time()
    while not game.match.is_over:
        game.step()
    native = time.process_time() - start
    replay = game.export_html(folder / "replay.html", inspector=True)
    print(f"Exporting the replay: {time.process_time() - start - native:.1f} s of CPU")
    print(f"Replay: {replay.stat().st_size:,} bytes. Live page: {live.stat().st_size:,} bytes")
    open_table(browser, f"{address}/replay.html").page.close()

    page = open_table(browser, f"{address}/watched.html").page
    watch = Stopwatch()
    scores = page.evaluate(PLAY_THE_DEAL)
    words, seconds = watch.read()
    print(f"A deal of four Experts: {words}, {seconds / native:.1f} times CPython's {native:.2f} s")
    print(f"Scores: {scores} on the page, {list(game.match.scores)} in CPython")
    page.close()

    game = HeartsWidget(seed=1, passing=False, target=1, speed=4)
    game.export_html(folder / "play.html", live=True, runtime="pyodide")
    table = open_table(browser, f"{address}/play.html")
    table.root.evaluate(STOPWATCH)
    for _ in range(12):
        table.wait_for_turn()
        table.root.press("h")  # sets Expert thinking
        table.move(Mouse)
    print_times("clicks just after asking for a hint", table.page.evaluate("samples"), TARGET_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime", type=Path, help="left out, it is fetched with npm and pip")
    runtime = parser.parse_args().runtime
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        if runtime:
            (folder / "pyodide").symlink_to(runtime.resolve())
        else:
            fetch_runtime(folder / "pyodide", PYODIDE_VERSION, "numpy")
        browser = playwright.chromium.launch(executable_path=find_chromium() or sys.exit(ADVICE))
        with serving(("http.server", "PORT", "--bind=127.0.0.1"), folder) as address:
            measure(browser, address, folder)


if __name__ == "__main__":
    main()
