import json
import random
import re
import threading
from contextlib import contextmanager
from functools import partial

import pytest

from hearts_widget import Match, Rules
from hearts_widget.table import Session

PATIENCE = 60  # seconds, reached only if something is stuck


class Browser:
    """Shorthands for what a browser would send and see."""

    def send(self, kind, **fields):
        return self.handle({"type": kind, "revision": self["revision"], **fields})

    def agree(self, kind, **fields):
        """Send it, and say yes to the warning that it must bring. Returns the warning."""
        warning = self.send(kind, **fields)["confirm"]
        assert "error" not in self.send(kind, **fields, confirmed=True)
        return warning

    def __getitem__(self, name):
        return self.snapshot()[name]

    def click(self):
        """Send the next move, whoever's it is."""
        snapshot = self.snapshot()
        if snapshot["computer_to_move"]:
            return self.send("advance")
        if snapshot["curtain"] is not None:
            return self.send("lift", seat=snapshot["curtain"])
        if snapshot["phase"] == "passing":
            return self.send("pass", cards=snapshot["legal"][:3])
        return self.send("play", card=snapshot["legal"][0])

    def click_until(self, reached):
        while not reached(self):
            before = self["revision"]
            assert self.click()["revision"] > before, self["notices"]
        return self

    @property
    def said(self):
        return [notice["text"] for notice in self["notices"]]


class Driven(Session, Browser):
    def reuse_snapshots(self, *guests):
        """Speed up a long run, by building each viewer's snapshot once for each state."""
        for viewer in (self, *guests):
            viewer.snapshot = partial(self._reuse, viewer.snapshot, {})

    def _reuse(self, build, last):
        if last.get("state") is not self.state:
            last.update(state=self.state, snapshot=build())
        return last["snapshot"]

    def unseen_by_browser(self, cards):
        text = json.dumps(
            self.snapshot()
            | dict.fromkeys(["previous_deal", "sheet", "timeline", "game", "game_options"])
        )
        return not set(cards) & set(re.findall(r'"(\w\w)"', text))

    @property
    def line(self):
        return self.state.line

    @property
    def record(self):
        return self.state.history.record.match

    def look_at(self, cursor):
        self.send("look", cursor=cursor)
        return self


@pytest.fixture(scope="session")
def table():
    return Driven


@pytest.fixture(scope="session")
def random_match():
    def random_match(seed, rules=None, moves=10_000, *, start=None):
        """Seats pass in turn, since a View does not keep the order."""
        match, rng = start or Match(seed=seed, rules=rules or Rules()), random.Random(seed)
        while moves and not match.is_over:
            view = match.view(match.turn)
            match = match.after(rng.sample(view.legal, 3 if view.is_passing else 1))
            moves -= 1
        return match

    return random_match


class Guest(Browser):
    """One connection by a link, with every snapshot that it would have been sent."""

    def __init__(self, link):
        self.link, self.news, self.heard = link, threading.Condition(), []
        self.snapshot, self.handle = link.snapshot, link.handle
        link.connect(self._hear)

    def disconnect(self):
        self.link.disconnect(self._hear)

    def _hear(self):
        with self.news:
            self.heard.append(self.snapshot())
            self.news.notify_all()

    def wait_until(self, reached):
        with self.news:
            assert self.news.wait_for(lambda: reached(self.heard[-1]), PATIENCE)
            return self.heard[-1]


@pytest.fixture(scope="session")
def invited():
    @contextmanager
    def invited(game, *seats):
        guests = [Guest(game.open_link(seat)) for seat in seats]
        try:
            yield guests
        finally:
            for guest in guests:
                guest.link.close()

    return invited
