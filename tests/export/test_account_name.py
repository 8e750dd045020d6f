"""The account's name, often a student number, is only for the live screen."""

import json

import pytest

from hearts_widget import HeartsWidget
from hearts_widget.export import site

from .pages import all_text

ACCOUNT = "s20714563"


@pytest.fixture(autouse=True)
def account(monkeypatch):
    monkeypatch.setenv("LOGNAME", ACCOUNT)


def everything_shared(game, folder):
    """All the text of each thing that can leave the table, by name."""
    replay = game.replay(inspector=True)
    texts = {
        "page": game.export_html(folder / "a.html", reveal=True, inspector=True).read_text("utf-8"),
        "live page": game.export_html(folder / "b.html", live=True).read_text("utf-8"),
        "replay": replay._repr_html_(),
        "replay's LaTeX": replay._repr_latex_(),
        "picture": game._repr_mimebundle_()[0]["text/html"],
        "state": json.dumps(game.get_state(), default=str),
    }
    return {name: all_text(text) for name, text in texts.items()}


def test_no_export_of_a_casual_table_has_it(tmp_path):
    game = HeartsWidget(names=["You", "Fixture-W", "N", "E"], passing=False)
    game.play(game.view.legal[0])
    game.resign()
    for name, text in everything_shared(game, tmp_path).items():
        assert "Fixture-W" in text and ACCOUNT not in text, name


def test_the_site_does_not_have_it(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "LESSON_PLAYERS", ["classic"] * 4)
    monkeypatch.setattr(site, "EXAMPLES", dict([next(iter(site.EXAMPLES.items()))]))
    site.write_site(tmp_path / "site", None)
    pages = [all_text(page.read_text("utf-8")) for page in (tmp_path / "site").iterdir()]
    assert len(pages) == 4 and not any(ACCOUNT in page for page in pages)
