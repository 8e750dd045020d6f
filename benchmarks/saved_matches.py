"""The CPU time of statistics(), Past matches and opening a table, with many saved matches.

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


def look_at_one(game, name):
    game._session.handle({"type": "open_past", "name": name})
    assert game._snapshot["past_match"]
    game._session.handle({"type": "leave_past"})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--rebuild", action="store_true", help="delete the summary first")
    parser.add_argument("--cold", action="store_true", help="the same, without statistics()")
    args = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["HEARTS_WIDGET_HOME"] = home
        saved, game, have = finished_save(), HeartsWidget(), 1
        print(f"Copies of a match of {len(saved.match.deals)} deals")
        for count in sorted(args.matches):
            for number in range(have, count):
                copy = Path(
                    shutil.copy(saved.path, matches_folder() / f"2026-01-01-000000-{number}.json")
                )
                cache_summary(copy, saved.table)  # as a table does at the end
            have = count
            if args.rebuild or args.cold:
                summary_file().unlink()
            work = {
                "opening": HeartsWidget,
                "Past matches": lambda: game._session.handle({"type": "past_matches"})["answer"],
                "past_matches()": lambda: game.past_matches()._repr_html_(),
                "opening one": lambda: look_at_one(game, saved.path.name),
                "statistics": game.statistics,
            }
            if args.cold:
                del work["statistics"]
            times = (f"{name} {cpu_seconds(each):.3f} s" for name, each in work.items())
            print(f"{count:,} matches: {', '.join(times)}")


if __name__ == "__main__":
    main()
