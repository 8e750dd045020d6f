"""A progress bar, for a notebook or a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def progress_bar(total: int, unit: str, title: str, *, is_shown: bool) -> Iterator[Any]:
    # Imported here, since a live page and a bot's process load this module but have no bar.
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    options: dict[str, Any] = {"total": total, "desc": title, "unit": f" {unit}", "leave": False}
    ipython = sys.modules.get("IPython")
    if not (is_shown and ipython and hasattr(ipython.get_ipython(), "kernel")):
        with tqdm(disable=not is_shown, **options) as bar:
            yield bar
        return
    from tqdm.notebook import tqdm as widget_bar

    # Left to display itself, tqdm's widget would stay in the saved notebook, stuck at 0%.
    with widget_bar(display=False, **options) as bar:
        bar.displayed = True
        output = ipython.display.display(getattr(bar, "container", ""), display_id=True)
        try:
            yield bar
        finally:
            output.update({"text/plain": ""}, raw=True)
