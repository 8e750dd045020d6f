"""The four files that the server offers. None of them holds anything about a table."""

import gzip
from functools import cache

import htpy as h
from tornado.web import RequestHandler

from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.page import html_page

SCRIPTS = ("guest.js", "widget.js", "room.js")

_PAGE = html_page(
    "Hearts",
    h.noscript["This Hearts table needs JavaScript."],
    head=[
        h.meta(name="theme-color", content="#0d412b"),
        h.script(type="module", src="guest.js"),
    ],
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Vary": "Accept-Encoding",
}


class PageHandler(RequestHandler):
    def get(self, script: str | None = None) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)
        if script:
            self.set_header("Content-Type", "text/javascript; charset=utf-8")
        if script and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(script))
        else:
            self.finish(bundle(script) if script else _PAGE)


@cache
def _compressed(script: str) -> bytes:
    """Tornado would compress it anew for each phone, while all the others waited."""
    return gzip.compress(bundle(script).encode())
