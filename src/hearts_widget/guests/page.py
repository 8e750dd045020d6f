"""The three files that the server offers. None of them holds anything about a table."""

import gzip
from functools import cache
from importlib.resources import files

from tornado.web import RequestHandler

SCRIPTS = ("guest.js", "widget.js")

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#0d412b">
<title>Hearts</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
viewBox='2 2 20 20'%3E%3Cpath fill='%23c4202f' \
d='M12 20C8 16 3 13 3 8.5 3 4 9.5 2.5 12 7c2.5-4.5 9-3 9 1.5C21 13 16 16 12 20Z'/%3E%3C/svg%3E">
<link rel="modulepreload" href="widget.js">
<script type="module" src="guest.js"></script>
<body><noscript>This Hearts table needs JavaScript.</noscript></body>
</html>
"""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
    "Connection": "close",
}


class Page(RequestHandler):
    def get(self, script: str | None = None) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)
        if script is None:
            self.finish(_PAGE)
            return
        is_packed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        if is_packed:
            self.set_header("Content-Encoding", "gzip")
        self.finish(_script(script, is_packed))


@cache
def _script(name: str, is_packed: bool) -> bytes:
    """Kept, since packing it for every request would hold up the loop."""
    script = (files("hearts_widget") / "static" / name).read_bytes()
    return gzip.compress(script, mtime=0) if is_packed else script
