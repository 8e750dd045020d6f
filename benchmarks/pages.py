"""A replay with the inspector and a live page, in Chromium, from a local server.

Needs the `test` extra, Chromium, and npm or a `--runtime` folder that has Pyodide and NumPy.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from lab_timing import print_times
from latency import STOPWATCH, TARGET_MS
from playwright.sync_api import sync_playwright

import hearts_widget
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
      if (event.data.type === "receipt") window.answeredAt ??= performance.now();
      if (!window.answered) return;
      event.stopImmediatePropagation();
      if (event.data.type === "receipt") answered();
    });
  }
}"""
WAIT_FOR_EXPERT = """() => new Promise(answered => {
  window.answered = answered;
  worker.postMessage(JSON.stringify({ type: "inspect" }));
})"""
PLAY_THE_DEAL = """async () => {
  while (seen.phase !== "over") await new Promise(answered => {
    window.answered = answered;
    worker.postMessage(JSON.stringify({ type: "step", revision: seen.revision }));
  });
  return seen.seats.map(seat => seat.score);
}"""

EXPORT = """import sys
from hearts_widget import HeartsWidget
HeartsWidget({}).export_html(sys.argv[1], live=True, runtime="pyodide")"""
STARTS = {
    "A casual page": "",
    "A lesson against Experts": 'seed=1, players="expert"',
}
# Notes when a card can first be chosen, and at once presses Hint or makes the first move.
FIRST_PRESS = """wantsHint => new Promise(function look(done) {
  const table = document.querySelector(".hearts-widget")?.shadowRoot;
  const cards = [...table?.querySelectorAll(".felt:not([inert]) .hand .legal") ?? []];
  if (!cards.length) return setTimeout(look, 20, done);
  const { revision, legal } = seen;
  const message = wantsHint ? { type: "hint" } : { type: "pass", cards: legal.slice(0, 3) };
  window.answeredAt = undefined;
  worker.postMessage(JSON.stringify({ ...message, revision }));
  done(performance.now());
})"""


class Stopwatch:
    """Measures clock time, and the CPU time of Chromium's page threads, which load affects less."""

    def __init__(self) -> None:
        self._start, self._before = time.perf_counter(), self._threads()

    def cpu_by_thread(self) -> list[float]:
        return [now - self._before.get(thread, 0) for thread, now in self._threads().items()]

    def read(self) -> tuple[str, float]:
        seconds, spent = time.perf_counter() - self._start, self.cpu_by_thread()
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


def time_start(browser: Any, address: str, wants_hint: bool) -> dict[str, float]:
    """Visit with an empty cache, and give the seconds that each stage took from the start."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(WORKER_HOOK)
    watch = Stopwatch()
    page.goto(address)
    playable, cpu = page.evaluate(FIRST_PRESS, wants_hint), sum(watch.cpu_by_thread())
    answered = page.wait_for_function("window.answeredAt", polling=100).json_value()
    page.close()
    first = "a hint" if wants_hint else "a pass"
    return {
        "a card can be played": playable / 1000,
        "the same, in CPU time": cpu,
        f"{first}, sent at that moment, is answered": answered / 1000,
    }


def compare_starts(browser: Any, address: str, folder: Path, sources: list[Path], rounds: int):
    """Time each version's pages in turns, so that all meet the same load."""
    for title, options in STARTS.items():
        for number, source in enumerate(sources):
            command = [sys.executable, "-c", EXPORT.format(options), folder / f"{number}.html"]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": str(source)}, check=True)
        times = defaultdict(lambda: [[] for _ in sources])
        for _, wants_hint, number in product(range(rounds), (False, True), range(len(sources))):
            for what, seconds in time_start(
                browser, f"{address}/{number}.html", wants_hint
            ).items():
                times[what][number].append(seconds)
        print(f"{title}, median seconds until")
        for what, by_source in times.items():
            ours, *others = map(median, by_source)
            beside = "".join(f", {ours / each:.2f} of the release's {each:.1f}" for each in others)
            print(f"  {what}: {ours:.1f}{beside}", flush=True)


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
    page.evaluate(WAIT_FOR_EXPERT)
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
    parser.add_argument("--release", type=Path, help="another version's src folder, to time too")
    parser.add_argument("--rounds", type=int, default=3, help="each is two visits to each page")
    parser.add_argument("--start-only", action="store_true", help="time only a live page's start")
    args = parser.parse_args()
    sources = [Path(hearts_widget.__file__).parents[1], *filter(None, [args.release])]
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        if args.runtime:
            (folder / "pyodide").symlink_to(args.runtime.resolve())
        else:
            fetch_runtime(folder / "pyodide", PYODIDE_VERSION, "numpy")
        browser = playwright.chromium.launch(executable_path=find_chromium() or sys.exit(ADVICE))
        with serving(("http.server", "PORT", "--bind=127.0.0.1"), folder) as address:
            compare_starts(browser, address, folder, sources, args.rounds)
            if not args.start_only:
                measure(browser, address, folder)


if __name__ == "__main__":
    main()
