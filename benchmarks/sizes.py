"""The size of the front-end bundle, and of the snapshots that Python sends it."""

import argparse
import gzip
import json
import statistics
from importlib.resources import files

from hearts_widget.table import Session


def snapshot_sizes(seed: int, target: int, reveal: bool) -> list[int]:
    """The bytes of JSON after every change in one match, played by taking each hint."""
    session = Session(seed=seed, target=target, reveal=reveal, adviser="classic")
    sizes: list[int] = []
    session.listen(lambda: sizes.append(len(json.dumps(session.snapshot()))))
    while not session.match.is_over:
        make_move = session.pass_cards if session.view.is_passing else session.play
        make_move(session.hint().move)
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3, help="matches for each row")
    matches = parser.parse_args().matches

    bundle = (files("hearts_widget") / "static" / "widget.js").read_bytes()
    zipped = len(gzip.compress(bundle))
    print(f"Bundle: {len(bundle):,} bytes, {zipped:,} gzipped")
    for target, reveal in ((100, False), (100, True), (1000, True)):
        sizes = [size for seed in range(matches) for size in snapshot_sizes(seed, target, reveal)]
        print(
            f"Snapshots, {target=}, {reveal=}: median {statistics.median(sizes):,.0f} bytes, "
            f"largest {max(sizes):,} of {len(sizes):,}"
        )


if __name__ == "__main__":
    main()
