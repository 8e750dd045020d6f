import random
import re
from base64 import b64decode
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Checkbox, HBox, VBox

from hearts_widget import Exercise, HeartsWidget, Match
from hearts_widget.core import parse_cards
from hearts_widget.drawing.picture import Scene, picture_of
from hearts_widget.widget import saved_picture

SVG = "{http://www.w3.org/2000/svg}"


def html_of(value):
    if isinstance(value, Scene):
        return picture_of(value).html
    if isinstance(value, HeartsWidget):
        return value._repr_mimebundle_()[0]["text/html"]
    return DisplayFormatter().format(value)[0]["text/html"]


def svg_of(value):
    return ElementTree.fromstring(b64decode(re.search(r'base64,([^"]+)', html_of(value))[1]))


def texts_of(value):
    return [text.text for text in svg_of(value).iter(f"{SVG}text")]


def faces(value):
    found = set()
    for group in svg_of(value).findall(f"{SVG}g/{SVG}g"):
        uses = [use.get("href") for use in group.findall(f"{SVG}use")]
        if "#face" in uses:
            found.update(parse_cards(group.find(f"{SVG}text").text + uses[1][-1]))
    return found


@pytest.fixture
def game(play_on):
    return play_on(HeartsWidget(seed=1), 4)


def test_a_tables_picture_shows_your_hand_and_the_trick(game):
    assert faces(game) == faces(game.view) == {*game.view.hand, *game.view.trick.cards}


def test_a_tables_picture_does_not_depend_on_hidden_hands(game):
    twin = HeartsWidget(game.view.sample(random.Random(1)))
    assert twin.match.deal.held != game.match.deal.held
    assert html_of(twin) == html_of(game)


def test_a_match_and_a_revealed_table_show_every_hand():
    assert len(faces(Match(seed=1))) == len(faces(HeartsWidget(seed=1, reveal=True))) == 52


def test_names_stay_text():
    game = HeartsWidget(seed=1, passing=False, names=['"><img src>', "\0&", "W" * 500, "🂭"])
    assert {'"><img src>', "&", "WWWWWWW…", "🂭"} <= set(texts_of(game))
    assert html_of(game).count("<img") == 1


def test_a_finished_match_names_its_winners():
    assert "Won by South and North and East" in html_of(Match(seed=1).resign("west"))


def test_a_position_shows_its_trick_number_and_what_went_before():
    match = Match.from_position(
        ["QS 4S", "AH 9C", "KH", "3D"],
        leader="north",
        trick="KS 2S",
        taken={"south": "2H 3H 4H 5H 6H", "north": "7H 8H 9H TH JH QH"},
        voids={"west": "S D"},
    )
    assert faces(match.view("south")) == {"QS", "4S", "KS", "2S"}
    assert {
        "Deal 1, trick 12",
        "6 this deal · score 0",
        "In other hands: ♥ A K, ♦ 3, ♣ 9.",
        "South: took 2♥, 3♥, 4♥, 5♥ and 6♥.",
        "West: no diamonds or spades.",
    } <= set(texts_of(match.view("south")))


def test_a_long_caption_stays_text_and_is_cut_short():
    scene = Scene(Match(seed=1).view("south"), caption='<b>"Why"</b>\0\n' + "so " * 5000)
    lines = [text for text in texts_of(scene) if "so" in text.split()]
    assert lines[0].startswith('<b>"Why"</b> so')
    assert (len(lines), lines[-1][-1]) == (8, "…")
    assert html_of(scene).count("<") == 1


def test_a_hot_seat_tables_picture_shows_no_hand():
    game = HeartsWidget(seed=1, players=["human", "human", "classic", "classic"])
    assert faces(game) == set()
    assert len(svg_of(game).findall(f"{SVG}g/{SVG}use[@href='#back']")) == 52


@pytest.fixture
def outputs(monkeypatch):
    """What a shell in which a table was made displays for a value, beyond the usual."""
    formatter, shown = DisplayFormatter(), []
    shell = SimpleNamespace(display_formatter=formatter)
    monkeypatch.setattr(saved_picture, "get_ipython", lambda: shell)
    monkeypatch.setattr(saved_picture, "display", lambda data, **_: shown.append(data))
    return lambda value: formatter.format(value)[0] or shown


needs_ipywidgets_8 = pytest.mark.skipif(
    hasattr(VBox, "_ipython_display_"), reason="an older Box displays itself"
)


@needs_ipywidgets_8
def test_a_box_leaves_a_picture_of_each_table_in_it(outputs, game):
    box = VBox([Checkbox(), HBox([game, game, HeartsWidget(seed=2)])])
    widget, style = outputs(box)
    assert widget["application/vnd.jupyter.widget-view+json"]["model_id"] == box.model_id
    assert widget["text/html"].count("Hearts table.") == 2
    assert re.search(r'src="([^"]+)', widget["text/html"])[1] in style["text/html"]


@needs_ipywidgets_8
def test_a_box_with_no_table_shows_as_usual(outputs):
    box = VBox([Checkbox()])
    assert outputs(box) == box._repr_mimebundle_()


@pytest.mark.parametrize("seed", [None, 1])
def test_only_a_casual_tables_picture_says_that_its_match_is_saved(outputs, seed):
    _, style = outputs(HeartsWidget(seed=seed))
    assert ("press Continue" in style["text/html"]) == (seed is None)


@pytest.mark.parametrize("on_page", [False, True])
def test_only_on_page_puts_an_exercises_answers_in_its_outputs(outputs, on_page):
    match = Match.from_position("QS 4S", leader="north", trick="KS 2S", seed=1)
    _, still = outputs(Exercise(match, "Which?", answer="QS", on_page=on_page))
    assert ("<iframe" in still["text/html"]) == on_page


def test_latex_shows_the_cards_in_sight_and_keeps_text_as_text(outputs):
    game = HeartsWidget(seed=1, passing=False, names=["\\input{x}%", "W", "N", "E"])
    latex = outputs(game)[1]["text/latex"]
    assert latex.count("fcolorbox") == 13 + len(game.view.trick.cards)
    assert r"\textbackslash{}input\{x\}\%" in latex
    assert DisplayFormatter().format(Match(seed=1))[0]["text/latex"].count("fcolorbox") == 52
