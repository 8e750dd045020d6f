"""How long `compare` takes for a class, and how its time and memory grow."""

import argparse
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import psutil

import hearts_widget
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


def grade(download: Path, deals: int, jobs: int, cache: Path | None) -> dict[str, float]:
    """Grade the class in this process, and return the time and peak memory that it took."""
    caller, finished = psutil.Process(), threading.Event()
    peaks = {"caller": caller.memory_info().rss, "child": 0}

    def sample() -> None:
        while not finished.wait(0.5):
            peaks["caller"] = max(peaks["caller"], caller.memory_info().rss)
            for child in caller.children():
                with suppress(psutil.Error):
                    peaks["child"] = max(peaks["child"], child.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    start, cpu = time.perf_counter(), sum(caller.cpu_times()[:4])
    result = compare(download, deals=deals, seed=0, jobs=jobs, cache=cache, progress=False)
    seconds, cpu = time.perf_counter() - start, sum(caller.cpu_times()[:4]) - cpu
    finished.set()
    if not len(result.standings) == len(result.students) > 0:
        raise SystemExit(result)
    points = sum(each.points.mean for each in result.standings)
    return {"seconds": seconds, "cpu": cpu, "points": points, **peaks}


def grade_with(source: Path, *arguments: object) -> dict[str, float]:
    """Call `grade` in a new process, which imports the package from `source`."""
    command = [sys.executable, __file__, "--grade", json.dumps(arguments, default=str)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output(command, env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--growth-bots", type=int, default=2, help="at 1 and 10 times the deals")
    parser.add_argument("--growth-deals", type=int, default=20, help="at 1 and 10 times the bots")
    parser.add_argument("--release", type=Path, help="another version's src folder, to time too")
    parser.add_argument("--grade", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.grade:
        print(json.dumps(grade(*args.grade)))
        return

    def report(what, download, deals, cache=None, release=None):
        """Print the figures. A release runs at the same time, so that both meet the same load."""
        sources = [Path(hearts_widget.__file__).parents[1], *filter(None, [release])]
        with ThreadPoolExecutor() as pool:
            runs = pool.map(lambda src: grade_with(src, download, deals, args.jobs, cache), sources)
            ours, *theirs = runs
        print(
            f"{what} × {deals:,} deals: {ours['seconds']:.1f} s ({ours['cpu']:.1f} s of CPU); peak "
            f"{ours['caller'] / 1e6:.0f} MB in the caller, {ours['child'] / 1e6:.0f} MB in a bot's",
            flush=True,
        )
        for other in theirs:
            points = "the same" if other["points"] == ours["points"] else "OTHER"
            ratio = ours["cpu"] / other["cpu"]
            print(f"  {ratio:.2f} of the release's {other['cpu']:.1f} s, for {points} points")

    with TemporaryDirectory() as scratch:
        root, bots, deals = Path(scratch), args.bots, args.deals
        download, cache = root / "class.zip", root / "cache"
        if deals:
            scripts = write_scripts(root / "class", bots)
            report(f"{bots} scripts", scripts, deals, release=args.release)
            write_canvas_zip(download, bots)
            report(f"{bots} notebooks", download, deals, release=args.release)
            report("the same, into a cache", download, deals, cache)
            report("one more, cached", write_canvas_zip(download, bots + 1), deals, cache)
        if deals and args.growth_bots:
            few = write_scripts(root / "few", args.growth_bots)
            for count in (deals, 10 * deals):
                report(f"{args.growth_bots} scripts", few, count)
        for count in (bots, 10 * bots) if args.growth_deals else ():
            report(f"{count} notebooks", write_canvas_zip(download, count), args.growth_deals)


if __name__ == "__main__":
    main()
