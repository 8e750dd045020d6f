"""The game and the position that are half entered, each as the text of its record."""

from collections.abc import Mapping
from typing import Any

from hearts_widget.core.checks import brief
from hearts_widget.storage.folder import data_folder
from hearts_widget.storage.json_files import as_object, read_versioned, write_versioned

FORMAT, VERSION = "hearts-widget-drafts", 1
FILE_NAME = "entering.json"


def read_drafts() -> dict[str, str]:
    """The texts, by the editor's mode. Raises SaveError for a damaged file."""
    path = data_folder() / FILE_NAME
    return read_versioned(path, FORMAT, VERSION, _texts) if path.exists() else {}


def write_drafts(texts: Mapping[str, str]) -> None:
    write_versioned(data_folder() / FILE_NAME, FORMAT, VERSION, {"drafts": dict(texts)})


def _texts(document: dict[str, Any]) -> dict[str, str]:
    texts = as_object(document.get("drafts"), '"drafts"')
    if not all(isinstance(text, str) for text in texts.values()):
        raise ValueError(f"each draft must be text, not {brief(texts)}.")
    return texts
