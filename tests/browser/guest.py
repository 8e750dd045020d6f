"""A guest in a browser context of their own, with a record of every frame that they are sent."""

import json
import re
import time

from .table import Finger, Mouse, Table

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1100, "height": 700}}
PATIENCE_SECONDS = 60
KEEP_SOCKETS = """window.sockets = [];
WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this) } }"""
_CARD = re.compile(r"\b([2-9TJQKA][CDHS])\b|(10|[2-9JQKA])([♣♦♥♠])")
_SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))


def cards_named(value):
    """Every card anywhere in a value, as a code or in a sentence, but for what scores or scored."""
    public = dict.fromkeys(["game", "game_options", "marks", "big_cards"])
    value = json.loads(json.dumps(value), object_hook=lambda part: part | public)
    found = _CARD.findall(json.dumps(value, ensure_ascii=False))
    return {code or rank.replace("10", "T") + _SUITS[suit] for code, rank, suit in found}


class Guest:
    def __init__(self, browser, device):
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.context.set_default_timeout(1000 * PATIENCE_SECONDS)
        self.context.add_init_script(KEEP_SOCKETS)
        self.hands = Finger if device.get("has_touch") else Mouse
        self.frames, self.requests, self.errors = [], [], []
        self.page = self.context.new_page()
        self.page.on("websocket", self._record)
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.heading = self.page.get_by_role("heading", level=1)

    @property
    def snapshot(self):
        return next(frame["snapshot"] for frame in self.frames[::-1] if "snapshot" in frame)

    @property
    def table(self):
        return Table(self.page.locator(".hearts-widget"))

    def sit(self, url, name):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(name)
        self.hands.press(self.page.get_by_role("button", name="Take my seat"))
        return self.table

    def sees(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(self.snapshot):
            assert time.monotonic() < deadline, self.snapshot
            self.page.wait_for_timeout(10)
        return self.snapshot

    def _record(self, socket):
        socket.on("framereceived", lambda text: self.frames.append(json.loads(text)))
