"""Plain JSON values for the hosts that do not send messages as `json` would.

JupyterLite turns None into `undefined`, so that the field is lost, and null into an object that is
not None. marimo does not send a subclass of str, such as an Idea, as a string.
"""

import json
import sys
from importlib import import_module
from typing import Any

import anywidget


class JsonWidget(anywidget.AnyWidget):
    """A widget whose state and messages reach the browser as plain JSON, in every host."""

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        state = super().get_state(key, drop_defaults)
        return {name: _for_the_browser(value) for name, value in state.items()}

    def send(self, content: Any, buffers: Any = None) -> None:
        super().send(_for_the_browser(content), buffers)


def from_the_browser(message: object) -> object:
    if _is_in_jupyterlite():
        return json.loads(json.dumps(message, default=lambda _null: None))
    return message


def _for_the_browser(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    parse = import_module("js").JSON.parse if _is_in_jupyterlite() else json.loads
    return parse(json.dumps(value))


def _is_in_jupyterlite() -> bool:
    return "pyodide_kernel" in sys.modules
