"""Opens notebooks in the browser tests' JupyterLab, and prints timings."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright


@contextmanager
def notebook_opener() -> Iterator[Callable[..., Any]]:
    """Yield a function that opens a notebook of the given cells, in a laptop-sized window."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from browser.chromium import ADVICE, find_chromium
    from browser.lab import running_lab

    chromium = find_chromium() or sys.exit(ADVICE)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        window = {"width": 1366, "height": 768}
        yield lambda *cells: lab.open(browser.new_page(viewport=window), *cells)


def p95(milliseconds: list[float]) -> float:
    return statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]


def print_times(what: str, milliseconds: list[float], target: int) -> None:
    print(
        f"{len(milliseconds)} {what}: median {statistics.median(milliseconds):.0f} ms, "
        f"p95 {p95(milliseconds):.0f} ms (target {target}), slowest {max(milliseconds):.0f} ms"
    )
