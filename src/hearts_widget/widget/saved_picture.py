"""The picture that stands in for a widget that has no kernel.

A widget's text/html fallback is ignored by Lab in a trusted notebook, which prints "model not
found", and by site builders, which leave a gap for scripts from the network to fill. So a table is
followed by a second output, which is hidden wherever the widget is alive. In Lab its style paints
the picture on the dead widget. On a built page it shows itself. Sanitisers leave nothing of it.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from hearts_widget.drawing.latex import scenes_latex
from hearts_widget.drawing.page import HOST_TEXT_COLOUR, NO_BACKGROUND
from hearts_widget.drawing.picture import WIDTH, Picture, Scene, picture_of
from hearts_widget.export.pages import iframe_html
from hearts_widget.widget.json_widget import JsonWidget

CAPTION = "A picture of the table when this cell last ran. Run the cell to play."
SAVED_CAPTION = (
    "A picture of the table as it was earlier. Your match is saved: "
    "run the cell again, and press Continue."
)
BUILT_CAPTION = "This is a picture. To play it, run the notebook."
FRAME_HEIGHT = 520

_LAB_OUTPUT = ".jp-OutputArea-child"
_LAB_WIDGET = ":is(.lm-Panel,.jupyter-widgets).jp-OutputArea-output"
# A builder writes a widget's view as this script. Without saved state, nbconvert writes none, and
# is known by the layout of its two templates.
_IS_BUILT = (
    ':has(script[type="application/vnd.jupyter.widget-view+json"],'
    ">body.jp-Notebook>main>.jp-Cell,>body>main #notebook-container)"
)
_NO_KERNEL = ".hearts-no-kernel"

_captured: dict[str, "WidgetWithPicture"] = {}
"""The last table that this cell has shown in each Output widget."""


class WidgetWithPicture(JsonWidget):
    """A widget that leaves a picture in the notebook: alone, or inside a Box or an Output."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._own_layout = None if "layout" in traits else self.layout
        _register_box_formatter()

    def close(self) -> None:
        super().close()
        if layout := getattr(self, "_own_layout", None):  # __del__ calls this if __init__ raises
            layout.close()

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _caption(self) -> str:
        return CAPTION

    def _built_page(self) -> str | None:
        """A page for a built site to show in place of the picture."""
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": picture_of(self._scene()).html}, metadata

    def _ipython_display_(self) -> None:
        _display_widget(self, [self])


def output_is_capturing() -> bool:
    """Whether a `with Output():` block is running, and so already shows what is printed."""
    return bool(_capturing_outputs())


def _capturing_outputs() -> list[ipywidgets.Output]:
    # ipywidgets 8 deprecates the public list of widgets that 7 has.
    known = getattr(ipywidgets.widgets.widget, "_instances", None) or ipywidgets.Widget.widgets
    widgets = list(known.values())
    return [each for each in widgets if isinstance(each, ipywidgets.Output) and each.msg_id]


def _register_box_formatter() -> None:
    """Have IPython show a Box that holds a table with that table's picture."""
    if formatters := getattr(get_ipython(), "display_formatter", None):
        formatter = formatters.ipython_display_formatter
        if ipywidgets.Box not in formatter:
            formatter.for_type(ipywidgets.Box, _show_box)


def _show_box(box: ipywidgets.Box) -> None:
    if hasattr(box, "_ipython_display_"):
        box._ipython_display_()
    elif tables := list(dict.fromkeys(_tables_in(box))):
        _display_widget(box, tables)
    else:
        raise NotImplementedError  # IPython then shows it in the usual way


def _tables_in(box: ipywidgets.Box) -> Iterator[WidgetWithPicture]:
    for child in box.children:
        if isinstance(child, WidgetWithPicture):
            yield child
        elif isinstance(child, ipywidgets.Box):
            yield from _tables_in(child)


def _display_widget(widget: ipywidgets.Widget, tables: Sequence[WidgetWithPicture]) -> None:
    scenes = [table._scene() for table in tables]
    picture = picture_of(*scenes)
    if widget.comm is None:  # closed, so only the picture is left
        still = {"text/html": picture.html, "text/latex": scenes_latex(*scenes)}
        display({**still, "text/plain": repr(widget)}, raw=True)
        return
    bundle = widget._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    fallback = f'<span class="hearts-fallback">{picture.html}</span>'
    display({**data, "text/html": fallback, "text/latex": r"\relax"}, metadata=metadata, raw=True)
    if outputs := _capturing_outputs():
        _display_picture_after_cell(outputs[-1], tables[-1])
    else:
        _display_picture(tables, scenes)


def _display_picture_after_cell(output: ipywidgets.Output, table: WidgetWithPicture) -> None:
    """What an Output captures is not among the cell's outputs, so the picture has to wait."""
    _captured[output.model_id] = table
    if shell := get_ipython():
        for event, callback in (
            ("pre_run_cell", _forget_captured),
            ("post_run_cell", _display_captured),
        ):
            if callback not in shell.events.callbacks[event]:
                shell.events.register(event, callback)


def _forget_captured(_: object) -> None:
    """Drop tables that were captured between cells, as when a control redraws its Output."""
    _captured.clear()


def _display_captured(_: object) -> None:
    if tables := list(dict.fromkeys(_captured.values())):
        _captured.clear()
        _display_picture(tables, [table._scene() for table in tables])


def _display_picture(tables: Sequence[WidgetWithPicture], scenes: Sequence[Scene]) -> None:
    pages = [table._built_page() for table in tables]
    html = "".join(iframe_html(page, "A Hearts exercise", FRAME_HEIGHT) for page in pages if page)
    picture = picture_of(*scenes)
    name = f"hearts-picture-{sha256(picture.uri.encode()).hexdigest()[:12]}"
    if not all(pages):
        html += f'<figure role="img" aria-label="{escape(picture.words)}"></figure>'
    style = _style(name, picture, tables[0]._caption())
    still = f'<div class="hearts-still {name}" hidden>{html}</div><style>{style}</style>'
    display({"text/html": still, "text/latex": scenes_latex(*scenes), "text/plain": ""}, raw=True)


def _style(name: str, picture: Picture, caption: str) -> str:
    dead = f"{_LAB_WIDGET}:is(:not(:has(>*)),:has({_NO_KERNEL}))"
    in_lab = f":root:not({_IS_BUILT}) {_LAB_OUTPUT}:has(+*>*>.{name})>{dead}"
    figure = f".{name}>figure"
    return (
        f":root:not({_IS_BUILT}) {_LAB_OUTPUT}:has(>*>.{name}){{display:none!important}}"
        f":root{_IS_BUILT} .{name}{{display:block!important;width:100%}}"
        f":root{_IS_BUILT} :is(.hearts-fallback,{_NO_KERNEL}){{display:none}}"
        f".text_html:has(>.{name}){NO_BACKGROUND}"
        f"{figure}{{display:block;margin:0;text-align:start}}"
        f"{in_lab}{{font-size:0}}"
        f'{in_lab}::before,{figure}::before{{content:"";display:block;max-width:{WIDTH}px;'
        f"print-color-adjust:exact;aspect-ratio:{WIDTH}/{picture.height};"
        f'background:url("{picture.uri}") 0 0/contain no-repeat}}'
        f'{in_lab}::after,{figure}::after{{content:"{caption}";display:block;padding:6px 0;'
        f"font:13px var(--jp-ui-font-family,sans-serif);color:{HOST_TEXT_COLOUR};opacity:.7}}"
        f'{figure}::after{{content:"{BUILT_CAPTION}"}}'
        # A live table is also empty for an instant, and should not flash a picture first.
        f"{in_lab}::before,{in_lab}::after{{animation:hearts-picture-wait .7s}}"
        "@keyframes hearts-picture-wait{from,to{visibility:hidden}}"
    )
