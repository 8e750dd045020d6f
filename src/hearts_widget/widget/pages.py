"""What the exported pages share: one HTML file, with its contents packed inside it."""

import gzip
import json
import os
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path

from hearts_widget.core.checks import brief
from hearts_widget.core.saves.files import StrPath, write_bytes
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.page import HOST_INK, HOST_PAPER

_OFFLINE = (
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:\">"
)
STYLE = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif;
  background: var(--jp-layout-color1, #fff); color: var(--jp-ui-font-color0, #111) }
@media (prefers-color-scheme: dark) {
  :root { --jp-layout-color1: #212121; --jp-ui-font-color0: #fff; --jp-ui-font-color2: #bbb }
}
body { margin: 0 }
"""


def packed(contents: object) -> bytes:
    """Names and reasons travel packed, where no markup in them can reach the HTML parser."""
    return gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), 6, mtime=0)


def page(
    title: str,
    script: str,
    parts: Mapping[str, bytes],
    *,
    style: str = "",
    body: str = "<main></main>",
    is_offline: bool = True,
) -> str:
    """`script` names the bundle that runs the page, which finds each of `parts` by its key."""
    data = "\n".join(
        f'<script type="text/plain" id="{name}">{b64encode(part).decode()}</script>'
        for name, part in parts.items()
    )
    html = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
{_OFFLINE if is_offline else ""}
<meta name="viewport" content="width=device-width">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{STYLE}{style}</style>
<noscript>This page needs JavaScript. In a sandboxed frame, add "allow-scripts".</noscript>
{body}
{data}
<script type="module">{bundle(script)}</script>
<script type="text/plain" id="credits">
{bundle("CREDITS.txt")}</script>
</html>
"""
    return html.encode(errors="replace").decode()  # half a surrogate pair is not UTF-8


def framed(html: str, title: str, height: int) -> str:
    """A page for inside another, whose colours it takes (js/src/pages/frame.ts)."""
    style = (
        f"display:block;width:100%;height:{height}px;border:0;border-radius:14px;"
        f"color:{HOST_INK};background:{HOST_PAPER}"
    )
    return (
        f'<iframe class="hearts-frame" title="{title}" style="{style}" allow="fullscreen" '
        f'srcdoc="{escape(html).replace(chr(10), "&#10;")}"></iframe>'
    )


def checked_path(path: object) -> StrPath:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path).strip():
        raise ValueError(f'path must name a file, such as "match.html", not {brief(path)}.')
    return path


def write_page(path: StrPath, html: str) -> Path:
    """Whole or not at all. Returns where it went."""
    write_bytes(path, html.encode())
    return Path(path).expanduser()
