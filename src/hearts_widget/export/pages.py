"""What the exported pages share: one HTML file, with its contents packed inside it."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path

import htpy as h
from markupsafe import Markup

from hearts_widget.core.checks import path_text
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.page import HOST_BACKGROUND, HOST_TEXT_COLOUR, html_page

_OFFLINE = h.meta(
    http_equiv="Content-Security-Policy",
    content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data:",
)


def pack_json(contents: object) -> bytes:
    """Gzipped JSON. Packing also keeps any markup in a name away from the HTML parser."""
    return gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), 6, mtime=0)


def script_page(
    title: str,
    script: str,
    parts: Mapping[str, bytes],
    *,
    style: str = "",
    body: h.Node = h.main,
    is_offline: bool = True,
) -> str:
    """`script` names the bundle that runs the page, which finds each of `parts` by its key."""
    content = [
        h.noscript['This page needs JavaScript. In a sandboxed frame, add "allow-scripts".'],
        body,
        [
            h.script(type="text/plain", id=name)[b64encode(part).decode()]
            for name, part in parts.items()
        ],
        h.script(type="module")[Markup(bundle(script))],
        h.script(type="text/plain", id="credits")[Markup(bundle("CREDITS.txt"))],
    ]
    return html_page(title, content, style=style, head=_OFFLINE if is_offline else None)


def iframe_html(html: str, title: str, height: int) -> str:
    """An iframe that holds a page, which takes its host's colours (js/src/pages/frame.ts)."""
    style = (
        f"display:block;width:100%;height:{height}px;border:0;border-radius:14px;"
        f"color:{HOST_TEXT_COLOUR};background:{HOST_BACKGROUND}"
    )
    return (
        f'<iframe class="hearts-frame" title="{title}" style="{style}" allow="fullscreen" '
        f'srcdoc="{escape(html).replace(chr(10), "&#10;")}"></iframe>'
    )


def checked_path(path: object) -> StrPath:
    return path_text(path, "path", 'a file, such as "match.html"')


def write_page(path: StrPath, html: str) -> Path:
    """Write the file whole or not at all, and return its path."""
    write_bytes(path, html.encode())
    return Path(path).expanduser()
