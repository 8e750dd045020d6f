"""A student's Decision fills the panels that the built-ins' do."""

import ast
import re
import runpy
import statistics
from pathlib import Path
from types import SimpleNamespace

import pytest
from markupsafe import Markup

import hearts_widget
from hearts_widget import Candidate, Classic, Decision, MonteCarlo, TreeSearch
from hearts_widget.core import DECK, Seat
from hearts_widget.players import clairvoyant, montecarlo, treesearch

from .test_inspector import FOLLOWING, OPEN, PASSING, cell, panel, values

SCRIPT = "<script>alert(1)</script>"


def node(visits=1, total=0.0, **children):
    return SimpleNamespace(visits=visits, total=total, children=children)


def decided(**parts):
    return Decision(OPEN.legal[0], view=OPEN, **parts)


def panels(decision):
    return set(values(cell(decision), "[data-panel]", "data-panel"))


@pytest.mark.parametrize(
    ("module", "name", "shown"),
    [
        (montecarlo, "MonteCarlo", "imagines"),
        (treesearch, "TreeSearch", "tree"),
        (clairvoyant, "Clairvoyant", "imagines"),
    ],
)
def test_a_textbook_search_uses_public_names_alone_and_a_copy_works(module, name, shown):
    for each in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
        if isinstance(each, ast.ImportFrom) and each.module.startswith("hearts_widget"):
            assert {alias.name for alias in each.names} <= set(hearts_widget.__all__)
        assert not isinstance(each, ast.Import) or "hearts" not in ast.unparse(each)
        if isinstance(each, ast.Attribute):
            assert not each.attr.startswith("_") or each.attr.endswith("__")
    copy = runpy.run_path(module.__file__)[name](10)(OPEN)
    assert copy == getattr(module, name)(10)(OPEN)
    assert panels(copy) == {"knows", "believes", shown, "concludes"}


def test_every_panel_can_show_at_once():
    decision = decided(
        candidates=[Candidate("5D", 1, visits=7), Candidate("JC", 2, visits=3)],
        beliefs=OPEN.chances(),
        policy={"5♦": 0.7, "JC": 0.3},
        tree=node(),
        samples=[OPEN.imagine(OPEN.rng())],
        working="Notes",
    )
    assert len(panels(decision)) == 7
    assert [td.text for td in panel(decision, "concludes").select(".aside")] == ["7", "3"]
    assert not re.search("±|Too close", panel(decision, "concludes").text)
    assert values(panel(decision, "instinct"), "li", "data-chance") == ["0.7", "0.3"]


def test_any_tree_is_drawn_as_the_built_in_one_is():
    def plain(real):
        return node(real.visits, real.total, **{c: plain(n) for c, n in real.children.items()})

    decision = TreeSearch(iterations=200)(OPEN)
    ours = panel(decision, "tree").select_one(".tree")
    assert panel(decided(tree=plain(decision.tree)), "tree").select_one(".tree") == ours
    path = values(ours, ".node.followed", "data-value")[-1].split()
    seats, real = [], decision.tree
    for card in path:
        real = real.children[card]
        seats.append(str(real.seat))
    assert [name.text for name in ours.select(".level bdi")] == seats


def test_a_circular_deep_or_huge_tree_is_cut_short_with_a_note():
    loop = node()
    loop.children["5D"] = loop
    deep = node()
    for _ in range(5000):
        deep = node(**{"5D": deep})
    huge = node(**dict.fromkeys(DECK, node()))
    huge.children |= dict.fromkeys(range(10**5))
    for tree, words in [(loop, "leads back"), (deep, "cut short after"), (huge, "100,000 of")]:
        page = panel(decided(tree=tree), "tree", branch="5D " * 200)
        assert words in page.text and len(page.select(".node")) <= 52


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"tree": {"visits": 1}}, "has no children"),
        ({"tree": SimpleNamespace(visits=1, total=0, children=[])}, "children must be"),
        ({"policy": {"QS": 3}}, "Q♠ must be a probability"),
        ({"policy": [0.5, 0.5]}, "policy must be"),
        ({"samples": 100}, "samples must be a list of deals"),
        ({"beliefs": lambda view: {}}, r"view\.chances\(model\)"),
    ],
)
def test_a_part_of_the_wrong_shape_is_refused_at_once(parts, message):
    with pytest.raises(ValueError, match=message):
        decided(**parts)


@pytest.mark.parametrize("view", [OPEN, FOLLOWING, PASSING], ids=["lead", "follow", "pass"])
def test_imagined_deals_show_their_hands_even_once_played_out(view):
    rng = view.rng()
    deals = [view.imagine(rng), view.imagine(rng)]
    for samples in (deals, [deal.play_out(rng) for deal in deals]):
        decision = Decision(Classic()(view).move, samples=samples, view=view)
        hands = values(panel(decision, "imagines", 1), "[data-seat]", "data-hand")
        others = [Seat((view.seat + step) % 4) for step in (1, 2, 3)]
        real = deals[1].hands if view.is_passing else deals[1].held
        assert hands == [str(real[seat]) for seat in others]
    assert "imagines" not in panels(Decision("2C", samples=deals, view=PASSING.sample(rng).view(0)))


def test_deals_played_out_for_every_card_give_the_running_means():
    rng, view = FOLLOWING.rng(), FOLLOWING
    deals = [view.imagine(rng) for _ in range(5)]
    endings = [deal.after(card).play_out(rng) for deal in deals for card in view.legal]
    points = [ending.against_the_table(view.seat) for ending in endings]
    candidates = [Candidate.from_outcomes(c, points[at::3]) for at, c in enumerate(view.legal)]
    decision = Decision(view.legal[0], candidates=candidates, samples=endings, view=view)
    page = panel(decision, "imagines", 4)
    means = [float(mean) for mean in values(page, "details", "data-mean")]
    assert means == pytest.approx([statistics.mean(points[at::3]) for at in range(3)])
    assert page.select(".chart") and "the same 5 deals" in panel(decision, "concludes").text


def test_a_working_with_html_is_shown_in_a_frame_that_runs_no_script():
    class Rich:
        def _repr_html_(self):
            return Markup(f'"><b>Mine</b>{SCRIPT}')

    page = cell(decided(working=Rich()))
    frame = page.select_one("iframe")
    assert not frame["sandbox"] and frame["srcdoc"].endswith(SCRIPT)
    assert "default-src 'none'" in frame["srcdoc"] and not page.select("script")


def test_a_working_that_fails_to_draw_says_why():
    class Broken:
        def _repr_html_(self):
            raise KeyError("oops")

    assert "KeyError: 'oops'" in panel(decided(working=Broken()), "working").text


def test_a_figure_is_shown_as_a_picture():
    axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
    for working in (axes, axes.figure):
        picture = panel(decided(working=working), "working").select_one("img")
        assert picture["src"].startswith("data:image/png;base64,iVBOR")


@pytest.mark.parametrize("search", [MonteCarlo, TreeSearch])
def test_a_search_takes_a_belief_model_and_any_playout(search):
    asked = []

    def lowest(view):
        asked.append(view.seat)
        return view.legal[0]

    decision = search(4, beliefs=lambda view: {"QS": [0, 0, 0, 1]}, playout=lowest)(OPEN)
    assert decision.beliefs["QS"]["east"] == 1 and set(asked) == set(Seat)
    name = "imagines" if search is MonteCarlo else "tree"
    assert "QS" in panel(decision, name, 0).select_one("[data-seat='3']")["data-hand"]
    assert search(2, playout=" Classic")(OPEN) == search(2, playout=Classic())(OPEN)
    assert search(2, beliefs="counting", playout="random")(OPEN) == search(2)(OPEN)
    for option in ("beliefs", "playout"):
        with pytest.raises(ValueError, match="one of: "):
            search(**{option: "psychic"})


def test_chances_draw_themselves():
    assert OPEN.chances()._repr_html_().count("data-chance=") == 3 * len(OPEN.unseen)
