"""The progress bar."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any


def text_bar(**options: Any) -> AbstractContextManager[Any]:
    from tqdm import tqdm

    bar: AbstractContextManager[Any] = tqdm(**options)
    return bar


make_bar: Callable[..., AbstractContextManager[Any]] = text_bar
"""The widget, which this layer may not import, puts one here that suits a notebook too."""


def progress_bar(
    total: int, unit: str, title: str, *, is_shown: bool
) -> AbstractContextManager[Any]:
    if sys.platform == "emscripten":
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    if not is_shown:
        return text_bar(disable=True)
    return make_bar(total=total, desc=title, unit=f" {unit}", leave=False)
