"""Shows how far a solve has got, once it has taken long enough to wonder."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from time import monotonic

SECONDS_BEFORE_SHOWN = 2.0


@contextmanager
def slow_progress() -> Iterator[Callable[[float], None]]:
    """Yield a function to call, often, with the share of the work that is done."""
    due, bar = monotonic() + SECONDS_BEFORE_SHOWN, None

    def report(share: float) -> None:
        nonlocal due, bar
        if monotonic() < due:
            return
        due = monotonic() + 0.5
        if bar is None and find_spec("tqdm"):  # a live page has no bars
            from hearts_widget.drawing.progress_bar import progress_bar

            bar = stack.enter_context(progress_bar(100, "%", "Solving", is_shown=True))
        if bar is not None:
            bar.update(int(100 * share) - bar.n)
            bar.refresh()

    with ExitStack() as stack:
        yield report
