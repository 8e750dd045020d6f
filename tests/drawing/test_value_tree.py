"""The Tree panel for trees of values, and the Fusion panel."""

import re
import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from hearts_widget import Clairvoyant, Decision, Match, solve
from hearts_widget.drawing.inspector.concludes import badge_legend
from hearts_widget.drawing.inspector.frame import PanelChoice, draw_panel
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.value_nodes import read_value_tree
from hearts_widget.players import clairvoyant

from ..players.solver.test_solver import ending, ganged_up
from .test_inspector import cell, panel, values


class Node:
    def __init__(self, deal):
        self.deal, self.value, self.children = deal, 0.0, {}


SOLUTION = Path(__file__).parents[2] / "solutions" / "solving_endings.py"
STUDENT = SimpleNamespace(**runpy.run_path(str(SOLUTION), {"Node": Node}))
FAIL_HARD = {"Node": Node}
exec(
    SOLUTION.read_text("utf-8").replace(
        "inf if deal.turn == seat else -inf", "beta if deal.turn == seat else alpha"
    ),
    FAIL_HARD,
)
STUDENT.fail_hard = FAIL_HARD["alpha_beta"]
SMALL = Match.from_position(["3S KD", "QS KC", "5H AC", "5D AS"], leader="south")
HIDDEN = Match.from_position(
    ["3C QS AS", "TH KH", "KC 7S", "3S KS"],
    leader="west",
    trick="3D 7D 9D",
    voids={"west": "CS", "east": "C"},
).view("south")


def decided(tree, deal=SMALL.deal):
    return Decision(deal.legal()[0], tree=tree, view=deal.view(deal.turn))


def figures(page):
    return {node["data-value"]: node.b.text for node in page.select(".node")}


def count(node):
    return 1 + sum(map(count, node.children.values()))


def every_step(decision, most=99):
    last = draw_panel(Subject(decision), PanelChoice("tree"), list).last_step
    return [panel(decision, "tree", step) for step in range(last + 1)[-most:]]


def test_alpha_beta_is_retold_with_its_bounds_its_pruning_and_its_count():
    tree = STUDENT.alpha_beta(SMALL.deal, 0)
    first, *middle, last = every_step(decided(tree))
    assert set(figures(first).values()) == {""}
    assert [page.select_one("[data-phase]")["data-phase"] for page in middle].count("prune") == 2
    assert "South already has −3.3 elsewhere, so K♣ is pruned" in middle[-1].text
    assert figures(last)["KD"] == "≥+14.0" and figures(last)["3S"] == "−3.3"
    assert figures(last)["KD KC"] == figures(last)["KD QS AC"] == "pruned"
    assert values(last, ".main-line .chip")[:3] == ["3S", "QS", "AC"]
    assert values(last, ".node-count", "data-nodes") == [str(count(tree))]
    assert values(last, ".node-count", "data-plain") == [str(count(STUDENT.minimax(SMALL.deal, 0)))]


@pytest.mark.parametrize("search", ["minimax", "alpha_beta", "fail_hard", "with_table", "solve"])
def test_every_figure_at_every_step_is_true(search):
    signs = set()
    for seed in range(3):
        deal = ending(seed, 10).deal
        table = [{}] * (search == "with_table")
        tree = (
            solve(deal).tree
            if search == "solve"
            else vars(STUDENT)[search](deal, deal.turn, *table)
        )
        for page in every_step(decided(tree, deal), most=6):
            assert "rules that out" not in page.text
            for route, text in figures(page).items():
                if found := re.fullmatch(r"([≤≥]?)([+−]?[\d.]+)", text):
                    later = deal
                    for card in route.split():
                        later = later.after(card)
                    gap = float(found[2].replace("−", "-")) - ganged_up(later, deal.turn)
                    assert {"": abs(gap) < 0.06, "≤": gap > -0.06, "≥": gap < 0.06}[found[1]]
                    signs.add(found[1])
    assert len(signs) > 1


def bare(value, **children):
    return SimpleNamespace(value=value, children=children)


@pytest.mark.parametrize("pruned", [None, bare(None), SimpleNamespace(value=0, pruned=True)])
def test_a_node_needs_only_a_value_and_children(pruned):
    tree = bare(1, **{"3s": bare(1), "K♦": bare(5, QS=bare(5), KC=pruned)})
    assert figures(cell(decided(tree))) == {
        "3S": "+1.0", "KD": "≥+5.0", "KD QS": "+5.0", "KD KC": "pruned"
    }  # fmt: skip
    assert figures(cell(Decision("3S", tree=tree)))["KD KC"] == "pruned"


def test_pruning_that_nothing_justifies_is_not_explained_away():
    tree = bare(1, **{"3S": bare(1), "KD": bare(-5, QS=bare(-5), KC=None)})
    assert "nothing found so far rules that out" in every_step(decided(tree))[-2].text


def test_a_value_that_the_cards_searched_do_not_prove_is_marked():
    def first_card_only(deal):
        children = {card: first_card_only(deal.after(card)) for card in deal.legal()[:1]}
        value = next(iter(children.values())).value if children else deal.against_the_table(0)
        return SimpleNamespace(deal=deal, value=value, children=children)

    page = cell(decided(first_card_only(SMALL.deal)))
    assert page.select_one(".top b").text.startswith("?") and "do not prove" in page.text


def test_a_pruned_node_in_a_tree_of_visits_is_not_called_new():
    cut = SimpleNamespace(visits=0, total=0, children={}, pruned=True)
    page = cell(decided(SimpleNamespace(visits=1, total=0, children={"KD": cut})))
    assert page.select_one(".node span:last-child").text == "pruned"


def test_a_broken_circular_or_huge_tree_is_drawn_as_far_as_it_can_be():
    circle = bare(1, junk=bare(1), KD=bare("high"), QS=bare(float("nan")))
    circle.children["3S"] = circle
    assert "Left out: 7" in cell(decided(circle)).text
    huge = bare(0)
    for _ in range(50):
        huge = bare(0, **{"3S": huge, "KD": huge})
    page = panel(decided(huge), "tree")
    assert "over 5,000 nodes" in page.text and not page.select(".stepper, .node-count")


def test_a_tree_of_another_position_is_not_drawn():
    other = decided(solve(SMALL.deal).tree, SMALL.after("3S").deal)
    assert "tree" not in values(cell(other), "[data-panel]", "data-panel")


def test_a_long_ending_opens_any_branch():
    deal = ending(0, 24).deal
    decision, card = solve(deal), deal.legal()[-1]
    assert values(panel(decision, "tree", branch=card), ".node.followed", "data-value")[0] == card
    assert len(values(cell(decision), ".main-line .chip")) == 24


def test_a_small_search_opens_at_its_first_step_until_it_is_played():
    subject = Subject(decided(STUDENT.alpha_beta(SMALL.deal, 0)), is_unplayed=True)
    thought = draw_panel(subject, PanelChoice(), list)
    assert thought.step == 0 and thought.hides_move
    played = draw_panel(replace(subject, is_unplayed=False), PanelChoice(), list)
    assert played.step == played.last_step == thought.last_step > 0


def test_the_lectures_average_promises_more_than_any_card_gets_and_picks_a_worse_one():
    promised = STUDENT.average(HIDDEN)
    real = {each.move: each.points for each in solve(HIDDEN, opponents="classic").candidates}
    assert min(promised, key=promised.get) == "3C" and min(real, key=real.get) == "QS"
    assert promised["3C"] < real["QS"] < real["3C"]
    for deal in HIDDEN.all_deals():
        assert solve(deal).candidates == solve(deal, opponents="classic").candidates


def test_fusion_shows_one_view_with_two_different_cards_or_says_that_there_is_none():
    trees = [solve(deal).tree for deal in HIDDEN.all_deals()]
    page = panel(Decision("3C", working=trees, view=HIDDEN), "fusion")
    assert values(page, ".seen .chip") == ["3C", "3S"]
    assert values(page, ".best .chip") == ["AS", "QS"]
    assert "None found" in panel(Decision("QS", working=trees, view=HIDDEN), "fusion").text


def test_the_solver_gives_its_trees_main_line_without_searching_the_tree():
    deal = Match.from_position(
        ["5C JD JH", "3D 7H AS", "7D 3H QS", "7C KD 9H"], leader="south"
    ).deal
    for each in (deal, SMALL.deal, *HIDDEN.all_deals()):
        tree = solve(each).tree
        for node in tree.children.values():
            assert list(node.best_line())[-1].is_over and "children" not in vars(node)
        for child in read_value_tree(tree, None).children.values():
            assert child.main_deals() == [node.deal for node in (child, *child.main_line())]


def test_a_forced_card_needs_no_reason_from_its_bot():
    deal = SMALL.deal.after("3S")
    assert "Q♠ is the only legal card." in cell(Decision("QS", view=deal.view("west"))).text
    assert "gave no reason" in cell(Decision("3S", view=SMALL.view("south"))).text
    assert "gave no reason" in cell(Decision("3S")).text


def test_the_legend_does_not_call_a_better_card_worse_and_exact_values_have_no_error():
    solved = solve(SMALL.deal)
    assert "±" not in str(solved)
    for move, is_beaten in [("3S", False), ("KD", True)]:
        subject = Subject(Decision(move, candidates=solved.candidates, view=solved.view))
        assert ("better, or" in str(badge_legend(subject))) == is_beaten


def test_a_copy_of_clairvoyant_fills_the_same_panels():
    decision = runpy.run_path(clairvoyant.__file__)["Clairvoyant"](6)(HIDDEN)
    assert decision == Clairvoyant(6)(HIDDEN)
    page = cell(decision)
    assert set(values(page, "[data-panel]", "data-panel")) == {
        "knows", "believes", "imagines", "fusion", "concludes"
    }  # fmt: skip
    means = [float(each) for each in values(page, "details[data-mean]", "data-mean")]
    assert means == pytest.approx([each.points for each in decision.candidates])


def test_each_card_has_its_best_line_in_each_of_clairvoyants_deals():
    match = ending(8, 20)
    view = match.view(match.turn)
    decision = Clairvoyant(4)(view)
    for step in range(4):
        assert len(panel(decision, "imagines", step).select("[data-result]")) == len(view.legal)
