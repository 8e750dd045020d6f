"""The file of the options last set in the Options panel, from which a casual table starts."""

import os
from collections.abc import Callable
from typing import Any

from hearts_widget.core.checks import brief
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.core.saves.files import SaveError
from hearts_widget.storage.folder import options_file
from hearts_widget.storage.json_files import as_object, read_versioned, write_versioned

FORMAT, VERSION = "hearts-widget-options", 4
REMEMBERED = (
    *RULE_OPTIONS,
    "names",
    "players",
    "speed",
    "sounds",
    "coach",
    "idea_first",
    "adviser",
    "autoplay",
    "four_colours",
    "hand_order",
)


def read_options(check: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
    """Read the options. Raises ValueError, naming the file, if damaged or refused by `check`."""

    def parse(document: dict[str, Any]) -> dict[str, Any]:
        values = as_object(document.get("options"), '"options"')
        for name in values:
            if name not in REMEMBERED:
                raise ValueError(f"{brief(name)} is not a remembered option.")
        check(values)
        return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}

    path = options_file()
    try:
        return read_versioned(path, FORMAT, VERSION, parse) if os.path.exists(path) else {}
    except SaveError as error:
        advice = "Options are not remembered until it is mended or deleted."
        raise ValueError(f"{error} {advice}") from None


def write_options(values: dict[str, Any]) -> None:
    write_versioned(options_file(), FORMAT, VERSION, {"options": values})
