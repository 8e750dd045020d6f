"""A live page in two tabs, with the page's storage played by a dict."""

import json

import pytest

from hearts_widget import HeartsWidget
from hearts_widget.export.in_page import LiveTable
from hearts_widget.players.expert import weights_check

from .pages import unpacked

TAKEN_OVER = "This table has stopped saving. Another tab has taken over this match."


class Tab:
    """Does what js/src/pages/storage.ts does, and has a data folder of its own."""

    def __init__(self, storage, setup, home, monkeypatch):
        self.storage, self.known = storage, dict(storage)
        self.enter = lambda: monkeypatch.setenv("HEARTS_WIDGET_HOME", str(home))
        self.enter()
        self.table = LiveTable(json.dumps({"setup": setup, "files": storage}), self.receive)

    def receive(self, text):
        report = json.loads(text)
        self.seen = report.get("snapshot") or self.seen
        for name, change in report.get("changes", {}).items():
            self.known[name] = change["after"]
            if self.storage.get(name) in (None, change["before"]):
                self.storage[name] = change["after"]

    def hear(self):
        self.enter()
        news = {
            name: entry for name, entry in self.storage.items() if self.known.get(name) != entry
        }
        self.known |= news
        self.table.receive_files(json.dumps(news))

    def send(self, kind, **more):
        self.enter()
        self.table.handle(json.dumps({"type": kind, "revision": self.seen["revision"], **more}))

    def move(self, count=1):
        for _ in range(count):
            legal = self.seen["legal"]
            self.send("play", card=legal[0]) if self.seen["your_turn"] else self.send("advance")

    @property
    def notices(self):
        return [notice["text"] for notice in self.seen["notices"]]


@pytest.fixture
def open_tab(tmp_path, monkeypatch):
    monkeypatch.setattr(weights_check, "is_put_off", False)  # so that it is put back afterwards
    page = HeartsWidget(passing=False).export_html(tmp_path / "play.html", live=True)
    storage, setup = {}, unpacked(page, "table")["setup"]
    return lambda name: Tab(storage, setup, tmp_path / name, monkeypatch)


def length_after_a_reload(open_tab):
    tab = open_tab("reloaded")
    tab.send("continue")
    return tab.seen["timeline"]["cursor"]


@pytest.mark.parametrize("moves_unaware", [0, 2])
def test_the_older_tab_stops_saving_and_says_so(open_tab, moves_unaware):
    older = open_tab("older")
    older.move(6)
    newer = open_tab("newer")
    newer.send("continue")
    newer.move(10)

    older.move(moves_unaware)
    older.hear()
    assert older.notices == [TAKEN_OVER] and not older.seen["saving"]
    older.move()
    newer.hear()
    assert newer.notices == [] and newer.seen["saving"]
    assert length_after_a_reload(open_tab) == 16


def test_continue_takes_what_the_older_tab_has_played_since(open_tab):
    older = open_tab("older")
    older.move(6)
    newer = open_tab("newer")
    older.move(5)
    newer.hear()
    newer.send("continue")
    assert newer.seen["timeline"]["cursor"] == 11


def test_the_newer_tab_wins_when_both_write_at_once(open_tab):
    older = open_tab("older")
    older.move(6)
    newer = open_tab("newer")
    older.move()
    newer.send("continue")
    newer.move(4)
    newer.hear()
    older.hear()
    assert (older.notices, newer.notices) == ([TAKEN_OVER], [])
    assert length_after_a_reload(open_tab) == 10
