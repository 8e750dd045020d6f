"""How long `compare` takes for a class, and how its time and memory grow."""

import argparse
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import psutil

from hearts_widget import compare

# It ducks when it can; otherwise each plays a different one of its legal cards.
BOT = """def bot(view):
    best = view.trick.winning
    losers = [c for c in view.legal if best and c.suit == best[1].suit and c < best[1]]
    return losers[-1] if losers else view.legal[{number} % len(view.legal)]
"""
CELLS = [
    "!pip install hearts-widget",
    "import matplotlib.pyplot as plt\nfrom hearts_widget import HeartsWidget, Match, compare",
    "match = Match(seed=1)\nview = match.view('south')\ndisplay(view)",
    "def lowest(view):\n    return view.legal[0]",
    "HeartsWidget(players=['human', lowest, lowest, lowest])",
    "print(a_name_that_was_deleted)",
    "%%time\n" + BOT,
    "result = compare([bot, lowest, 'classic'], deals=200)\nplt.plot(result.to_frame().points)",
]
PICTURE = {"output_type": "display_data", "data": {"image/png": "A" * 100_000}}


def write_scripts(folder: Path, students: int) -> Path:
    folder.mkdir()
    for number in range(students):
        (folder / f"student-{number}.py").write_text(BOT.format(number=number))
    return folder


def write_canvas_zip(path: Path, students: int) -> Path:
    with ZipFile(path, "w") as archive:
        for number in range(students):
            cells = [
                {"cell_type": "code", "source": cell.format(number=number), "outputs": [PICTURE]}
                for cell in CELLS
            ]
            name = f"student{number}_{1000 + number}_{5000 + number}_hearts.ipynb"
            archive.writestr(name, json.dumps({"nbformat": 4, "cells": cells}))
    return path


@contextmanager
def print_time_and_memory(what: str) -> Iterator[None]:
    caller, finished = psutil.Process(), threading.Event()
    peaks = {"caller": caller.memory_info().rss, "child": 0}

    def sample() -> None:
        while not finished.wait(0.25):
            peaks["caller"] = max(peaks["caller"], caller.memory_info().rss)
            for child in caller.children():
                with suppress(psutil.Error):
                    peaks["child"] = max(peaks["child"], child.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    start, cpu = time.perf_counter(), sum(caller.cpu_times()[:4])
    yield
    seconds, cpu = time.perf_counter() - start, sum(caller.cpu_times()[:4]) - cpu
    finished.set()
    print(
        f"{what}: {seconds:.1f} s ({cpu:.1f} s of CPU); peak {peaks['caller'] / 1e6:.0f} MB in "
        f"the caller, {peaks['child'] / 1e6:.0f} MB in a bot's process",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--growth-bots", type=int, default=2, help="at 1 and 10 times the deals")
    parser.add_argument("--growth-deals", type=int, default=20, help="at 1 and 10 times the bots")
    args = parser.parse_args()

    def grade(what, download, deals, **options):
        with print_time_and_memory(f"{what} × {deals:,} deals"):
            result = compare(download, deals=deals, jobs=args.jobs, progress=False, **options)
        if result.failures:
            raise SystemExit(result)
        return result

    with TemporaryDirectory() as scratch:
        root, bots = Path(scratch), args.bots
        grade(f"{bots} scripts", write_scripts(root / "class", bots), args.deals)
        download, cache = root / "class.zip", root / "cache"
        grade(f"{bots} notebooks", write_canvas_zip(download, bots), args.deals, cache=cache)
        result = grade(
            "one more, cached", write_canvas_zip(download, bots + 1), args.deals, cache=cache
        )
        if args.growth_bots:
            few = write_scripts(root / "few", args.growth_bots)
            for deals in (args.deals, 10 * args.deals):
                grade(f"{args.growth_bots} scripts", few, deals)
        for count in (bots, 10 * bots) if args.growth_deals else ():
            grade(f"{count} notebooks", write_canvas_zip(download, count), args.growth_deals)
        with print_time_and_memory(f"the ladder and {bots + 1} pages of feedback"):
            result.write_feedback(root / "feedback")


if __name__ == "__main__":
    main()
