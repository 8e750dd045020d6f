"""The CPU time of statistics() and of opening a table, with many finished matches in the folder.

Nothing is kept in memory between calls, so each costs what it would in a new kernel.
"""

import argparse
import os
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hearts_widget import HeartsWidget
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.folder import matches_folder, summary_file
from hearts_widget.storage.summary_cache import cache_summary


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def finished_save():
    game = HeartsWidget(players="random", adviser="random")
    while not game.match.is_over:
        (game.pass_cards if game.view.is_passing else game.play)(game.hint().move)
    return load_saved(next(matches_folder().iterdir()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--rebuild", action="store_true", help="delete the summary first")
    args = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["HEARTS_WIDGET_HOME"] = home
        saved, game, have = finished_save(), HeartsWidget(), 1
        print(f"Copies of a match of {len(saved.match.deals)} deals")
        for count in sorted(args.matches):
            for number in range(have, count):
                copy = Path(shutil.copy(saved.path, matches_folder() / f"{number}.json"))
                cache_summary(copy, saved.match, saved.seatings)  # as a table does at the end
            have = count
            if args.rebuild:
                summary_file().unlink()
            opening, statistics = cpu_seconds(HeartsWidget), cpu_seconds(game.statistics)
            print(f"{count:,} matches: opening {opening:.3f} s, statistics {statistics:.3f} s")


if __name__ == "__main__":
    main()
