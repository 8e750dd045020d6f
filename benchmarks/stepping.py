"""Time from a step, a scrub or opening the inspector to its paint, in real JupyterLab.

Each sample runs from the input event's timestamp, through the kernel, to the end of the first
rendered frame that shows the result. The match is fifteen deals long, with every hand face up.
Steps are Classic's, whose thinking takes no time. Needs the `test` extra and Chromium.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial
from typing import Any

from lab_timing import notebook_opener, print_times

STEP_TARGET_MS = 100
INSPECTOR_TARGET_MS = 300
CELL = """from hearts_widget import Classic, HeartsWidget, Match, Rules
match, player = Match(seed=1, rules=Rules(target=10_000)), Classic()
while len(match.deals) < 15:
    view = match.view(match.turn)
    match = match.after((player.pass_cards if view.is_passing else player)(view).move)
game = HeartsWidget(match, players=[player] * 4)
game"""
STEP_TO_A_CHOICE = "next(0 for _ in range(99) if len(game.step().candidates) > 1)"
STOPWATCH = """(table, [event, selector]) => {
  window.sample = new Promise(resolve => table.addEventListener(event, input => {
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => resolve(performance.now() - input.timeStamp);
    const look = () => table.querySelector(selector)
      ? afterFrame.port2.postMessage(null) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, {capture: true, once: true}));
}"""


class TableTimer:
    def __init__(self, notebook: Any) -> None:
        self.notebook, self.page, self.table = notebook, notebook.page, notebook.table(0)
        self.table.root.scroll_into_view_if_needed()
        self.table.root.focus()
        self.rng = random.Random(0)

    @property
    def cursor(self) -> int:
        return int(self.table.timeline.get_attribute("data-cursor"))

    def time(self, event: str, act: Callable[[], None], until: str = "") -> float:
        """Milliseconds until the selector `until` matches, or else the table changes position."""
        self.table.rest()
        moved = f'.timeline:not([data-cursor="{self.cursor}"])'
        self.table.root.evaluate(STOPWATCH, [event, until or moved])
        act()
        return float(self.page.evaluate("sample"))

    def key(self, key: str, until: str = "") -> float:
        return self.time("keydown", partial(self.page.keyboard.press, key), until)

    def scrub(self) -> float:
        """Time a press on another deal of the timeline."""
        here = self.table.strip("Deals").locator(".current").inner_text()
        deal = self.rng.choice([number for number in range(1, 15) if str(number) != here])
        point = self.table.point_on("Deals", (deal - self.rng.uniform(0.1, 0.9)) / 15)
        return self.time("pointerdown", partial(self.page.mouse.click, *point))

    def open_inspector(self) -> float:
        milliseconds = self.key("i", until="[data-panel=concludes] tr[data-points]")
        self.page.keyboard.press("i")
        return milliseconds

    def look_at(self, cursor: int) -> None:
        while self.cursor > cursor:
            self.key(",")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=20, choices=range(2, 41), metavar="2..40")
    repeats = range(parser.parse_args().samples)
    with notebook_opener() as open_notebook:
        notebook = open_notebook(CELL)
        notebook.run(0)
        timer = TableTimer(notebook)
        print_times("steps", [timer.key(".") for _ in repeats], STEP_TARGET_MS)
        print_times("steps back", [timer.key(",") for _ in repeats], STEP_TARGET_MS)
        print_times("scrubs", [timer.scrub() for _ in repeats], STEP_TARGET_MS)

        timer.key("e")
        notebook.evaluate("game.new_match(2), setattr(game, 'players', ['expert'] * 4)")
        choices, latest, earlier = [], [], []
        for _ in repeats:
            notebook.evaluate(STEP_TO_A_CHOICE)
            choices.append(int(notebook.evaluate("len(game.match.moves)")))
            timer.table.wait_for_cursor(choices[-1])
            latest.append(timer.open_inspector())
        for cursor in reversed(choices):
            timer.look_at(cursor)
            earlier.append(timer.open_inspector())
        print_times("inspections of Expert's last move", latest, INSPECTOR_TARGET_MS)
        print_times("inspections of its earlier moves", earlier, INSPECTOR_TARGET_MS)


if __name__ == "__main__":
    main()
