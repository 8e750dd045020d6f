"""Time from a click on a card to its first frame of motion, in real JupyterLab.

Each sample runs from the input event's timestamp to the end of the first rendered frame in
which the card is on its way to the trick. Needs the `test` extra and Chromium.
"""

import argparse

from lab_timing import open_notebook, print_times

TARGET_MS = 50
CELL = "from hearts_widget import HeartsWidget\nHeartsWidget(seed=1, speed=4, target=10_000)"
STOPWATCH = """table => {
  window.samples = [];
  table.addEventListener("click", click => {
    const card = click.target.closest(".hand .legal:not([aria-pressed])");
    if (!card) return;
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => samples.push(performance.now() - click.timeStamp);
    const look = () => table.querySelector(`.trick [aria-label="${card.ariaLabel}"]`)
      ? afterFrame.port2.postMessage(null) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true);
}"""


def measure(clicks: int) -> list[float]:
    with open_notebook(CELL) as notebook:
        from browser.table import Mouse

        notebook.run(0)
        table, page = notebook.table(0), notebook.page
        table.root.evaluate(STOPWATCH)
        while page.evaluate("samples.length") < clicks:
            table.move(Mouse)
        samples: list[float] = page.evaluate("samples")
        return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=100)
    print_times("clicks", measure(parser.parse_args().clicks), TARGET_MS)


if __name__ == "__main__":
    main()
