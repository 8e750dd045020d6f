"""Wraps a drawing with its styles, so that it looks the same anywhere, and makes HTML files."""

import re
from functools import cache
from pathlib import Path

import htpy as h
from markupsafe import Markup

# Theme colours: Jupyter Book's, then Quarto's. Jupyter's come last, as a site may load them too.
HOST_TEXT_COLOUR = (
    "var(--pst-color-text-base, var(--bs-body-color, var(--jp-ui-font-color0, #111)))"
)
HOST_BACKGROUND = "var(--pst-color-background, var(--bs-body-bg, var(--jp-layout-color1, #fff)))"
# In its dark theme, Jupyter Book would put the output on a white plate.
NO_BACKGROUND = "{background:none!important;padding:0!important}"

_BASE_CSS = Path(__file__).with_name("base.css")
_PAGE_CSS = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif;
  background: var(--jp-layout-color1, #fff); color: var(--jp-ui-font-color0, #111) }
@media (prefers-color-scheme: dark) {
  :root { --jp-layout-color1: #212121; --jp-ui-font-color0: #fff; --jp-ui-font-color2: #bbb }
}
body { margin: 0 }
"""
_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='2 2 20 20'%3E"
    "%3Cpath fill='%23c4202f' d='M12 20C8 16 3 13 3 8.5 3 4 9.5 2.5 12 7c2.5-4.5 9-3 9 1.5"
    "C21 13 16 16 12 20Z'/%3E%3C/svg%3E"
)


@cache
def _scoped_css(styles: Path) -> Markup:
    name = styles.stem
    own = sorted(styles.glob("*.css")) if styles.is_dir() else [styles]
    sheets = "".join(path.read_text("utf-8") for path in (_BASE_CSS, *own))
    rules = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", sheets, flags=re.DOTALL))
    rules = f"--host-ink:{HOST_TEXT_COLOUR};--host-paper:{HOST_BACKGROUND};{rules}"
    # Nest the rules so that none leaks out. Repeat the class three times to outrank Jupyter's CSS.
    return Markup(f"{f'.hw-{name}' * 3}{{{rules}}}.text_html:has(> .hw-{name}){NO_BACKGROUND}")


def _hide_from_contents(heading: re.Match[str]) -> str:
    """JupyterLab would list every heading of an output in the notebook's table of contents."""
    tag = heading[0] if ' class="' in heading[0] else f'{heading[0]} class=""'
    return tag.replace(' class="', ' class="jp-toc-ignore ', 1)


def split_styles(html: str) -> tuple[str, str]:
    """Split what `standalone` made into its markup and its CSS, so that the CSS is sent once."""
    before, _, rest = html.partition("<style>")
    style, _, after = rest.partition("</style>")
    return before + after, style


def standalone(styles: Path, content: h.Node) -> str:
    """`content` as HTML with its styles: `base.css`, and a style sheet or a folder of them."""
    sheet = h.div(".sheet")[content]
    html = str(h.div(class_=f"hw-{styles.stem}")[h.style[_scoped_css(styles)], sheet])
    html = re.sub(r"<h[1-6]\b[^>]*", _hide_from_contents, html)
    # Quarto would rebuild each table, without its classes.
    html = html.replace("<table", '<table data-quarto-disable-processing="true"')
    # Half of a surrogate pair, as in a name cut short, could not be sent as UTF-8.
    return html.encode(errors="replace").decode()


def html_page(title: str, body: h.Node, *, style: str = "", head: h.Node = None) -> str:
    """A whole HTML file, which follows the browser's light or dark setting."""
    tags = [
        h.meta(charset="utf-8"),
        head,
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.link(rel="icon", href=_ICON),
        h.style[Markup(_PAGE_CSS + style)],
    ]
    return str(h.html(lang="en")[h.head[tags], h.body[body]]).encode(errors="replace").decode()
