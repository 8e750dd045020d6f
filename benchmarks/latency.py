"""Time from a click on a card to its first frame of motion, in real JupyterLab.

Each sample runs from the input event's timestamp to the end of the first rendered frame in
which the card is on its way to the trick. With --release, another version has a window and a
kernel of its own, and the two take turns, so that both meet the same load. Needs the `test` extra
and Chromium.
"""

import argparse
from pathlib import Path

from lab_timing import notebook_opener, p95, print_times

TARGET_MS = 50
TARGET_SHARE = 0.6
CLICKS_A_TURN = 5
CELL = """import sys; sys.path.insert(0, {source!r})
from hearts_widget import HeartsWidget
HeartsWidget(seed=1, speed=4, target=10_000)"""
STOPWATCH = """table => {
  window.samples = [];
  table.addEventListener("click", click => {
    const card = click.target.closest(".hand .legal:not([aria-pressed])");
    if (!card) return;
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => samples.push(performance.now() - click.timeStamp);
    const look = () => table.querySelector(`.trick [data-card="${card.dataset.card}"]`)
      ? afterFrame.port2.postMessage(null) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true);
}"""


def measure(sources: list[Path], clicks: int) -> list[list[float]]:
    """Return the milliseconds of each click, for each of these `src` folders."""
    with notebook_opener() as open_notebook:
        from browser.table import Mouse

        tables = []
        for source in sources:
            notebook = open_notebook(CELL.format(source=str(source.resolve())))
            notebook.run(0)
            tables.append(notebook.table(0))
            tables[-1].root.evaluate(STOPWATCH)
        for done in range(0, clicks, CLICKS_A_TURN):
            for table in tables:
                while table.page.evaluate("samples.length") < min(done + CLICKS_A_TURN, clicks):
                    table.move(Mouse)
                table.wait_for_turn()
                table.rest()
        return [table.page.evaluate("samples") for table in tables]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=100)
    parser.add_argument("--release", type=Path, help="another version's src folder, to time too")
    args = parser.parse_args()
    sources = [Path(__file__).parents[1] / "src", *filter(None, [args.release])]
    own, *others = measure(sources, args.clicks)
    print_times("clicks", own, TARGET_MS)
    for release in others:
        print_times("clicks in the release", release, TARGET_MS)
        print(f"p95 is {p95(own) / p95(release):.2f} of the release's (target {TARGET_SHARE})")


if __name__ == "__main__":
    main()
