"""The course notebooks: their worked solutions, and the usual mistakes."""

import ast
from functools import cache
from pathlib import Path

import nbformat
import pytest

from hearts_widget import check_step
from hearts_widget.cli import shipped_notebooks

ROOT = Path(__file__).parents[2]
UNITS = ["where-is-the-queen", "tree-search", "solving-endings", "a-bot-that-learns"]
SLOW = ("compare(", "HeartsWidget(", "scores", "guess", "print(guess", "game")
"""Statements that test_notebooks.py runs."""


@cache
def cells(unit):
    notebook = nbformat.read(ROOT / "notebooks" / f"{unit}.ipynb", as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def solution(unit):
    return (ROOT / "solutions" / f"{unit.replace('-', '_')}.py").read_text("utf-8")


def work_through(unit):
    """Each step's verdict, with the worked solution in place of the notebook's own functions."""
    verdicts = []

    def check(step, work):
        verdicts.append(check_step(step, work))

    names = {"__name__": "__main__"}
    for source in cells(unit):
        for statement in ast.parse(source).body:
            code = ast.unparse(statement)
            if not code.startswith(SLOW):
                exec(code, names)
            if isinstance(statement, ast.FunctionDef):
                exec(solution(unit), names)
            names |= {"check_step": check, "ROUNDS": 20}
    return verdicts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("unit", UNITS)
def test_a_worked_solution_passes_every_step_and_is_not_shipped(unit):
    verdicts = work_through(unit)
    assert len(verdicts) == 4 and all(verdicts), verdicts
    assert all("Worked solution" not in path.read_text("utf-8") for path in shipped_notebooks())


MISTAKES = {
    "where-is-the-queen": [
        ("missed_chances", '"QS" not in view.unseen', "False", "so it takes no weights"),
        ("missed_chances", " and number > 1", "", "first trick"),
        ("missed_chances", ' or winning in ("KS", "AS")', "", "under your A♠"),
        ("missed_chances", "UNLIKELY = 0.05", "UNLIKELY = 0", "claims a proof"),
        ("missed_chances", "[*view.tricks, view.trick]", "view.tricks", "in progress"),
        ("missed_chances", "winning and card.suit !=", "card.suit !=", "AttributeError"),
        ("missed_chances", 'return {"QS": weights}', "return weights", "must return {card"),
        ("highest_ducks", "card < other < winning", "card < other", "no duck"),
        ("highest_ducks", "other.suit == card.suit and card <", "card <", "another suit"),
        ("combine", "a * b", "a + b", "multiply"),
    ],
    "tree-search": [
        ("promise", "- EXPLORATION", "+ EXPLORATION", "subtracted"),
        ("promise", "node.total / node.visits", "node.total", "the mean"),
        ("promise", "log(node.available)", "log(node.visits)", "`available`"),
        ("choose", "min(legal,", "min(node.children,", "choose among `legal`"),
        ("choose", "min(legal,", "max(legal,", "lower mean"),
        ("back_up", "(node.seat)", "(path[0].seat)", "plays for itself"),
        ("back_up", "node.total +=", "node.total =", "should go from"),
        ("search", "view.imagine(rng)", "view.imagine(view.rng())", "new deal in every"),
        ("search", "leaf.play_out", "view.imagine(rng).play_out", "Play out the leaf"),
    ],
    "solving-endings": [
        ("minimax", "min(values) if deal.turn == seat else max(values)", "min(values)", "highest"),
        ("minimax", "minimax(deal.after(card), seat)", "minimax(deal.after(card), 0)", "same seat"),
        ("minimax", "= minimax(deal.after(card), seat)", "= 0.0", "AttributeError"),
        ("alpha_beta", "if alpha >= beta:", "if alpha > beta:", "as soon as"),
        ("alpha_beta", "(card), seat, alpha, beta)", "(card), seat)", "Pass both down"),
        ("alpha_beta", "if alpha >= beta:", "if beta < inf:", "could still matter"),
        ("with_table", "= low, high\n", "= node.value, node.value\n", "only an upper bound"),
        ("with_table", "deal.key", "deal.held", "Store by `deal.key`"),
        ("with_table", "(card), seat, table,", "(card), seat, {},", "no value taken"),
        ("with_table", "low if low >= beta else high", "low", "the bound that settled it"),
        ("with_table", "low if low >= beta else high", "high", "the bound that settled it"),
        ("with_table", "if node.value > alpha:", "if node.value < beta:", "only an upper bound"),
        ("with_table", "if node.value > alpha:", "if node.value >= alpha:", "only an upper bound"),
        ("with_table", "else node.value >= beta:", "else False:", "as soon as"),
        ("average", "view.all_deals()", "view.all_deals()[:2]", "Use all of"),
        (
            "average",
            "alpha_beta(deal.after(card), view.seat)",
            "alpha_beta(deal, view.seat).children[card]",
            "only a bound",
        ),
    ],
    "a-bot-that-learns": [
        ("probabilities", "-np.inf", "0", "illegal card"),
        ("probabilities", "sum(axis=1, keepdims=True)", "sum()", "add up to 1"),
        ("probabilities", " - legal.max(axis=1, keepdims=True)", "", "overflows"),
        ("advantages", " + 1e-8", "", "Equal rewards"),
        ("gradient", "np.eye(52)[actions] - chances", "chances - np.eye(52)[actions]", "downhill"),
        ("gradient", " / len(actions)", "", "their mean"),
        ("gradient", " * advantage[:, None]", "", "ignores `advantage`"),
        ("gradient", "advantage[:, None]", "advantage", "ValueError"),
    ],
}


def verdict_on_a_change(unit, step, right, changed):
    assert right in solution(unit)
    names = {}
    for statement in (each for source in cells(unit) for each in ast.parse(source).body):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.ImportFrom):
            exec(ast.unparse(statement), names)
    exec(solution(unit).replace(right, changed), names)
    return check_step(step, names[step])


MARK_THE_REST = """if alpha >= beta:
            for rest in set(deal.legal()) - set(node.children):
                cut = node.children[rest] = Node(None)
                cut."""


@pytest.mark.parametrize(
    ("right", "also_right"),
    [
        ("if alpha >= beta:", MARK_THE_REST + "value = None"),
        ("if alpha >= beta:", MARK_THE_REST + "pruned = True"),
        ("in deal.legal():", "in reversed(deal.legal()):"),
        ("inf if deal.turn == seat else -inf", "beta if deal.turn == seat else alpha"),
    ],
)
def test_other_styles_of_alpha_beta_pass(right, also_right):
    for step in ("alpha_beta", "with_table"):
        assert verdict_on_a_change("solving-endings", step, right, also_right)


@pytest.mark.parametrize(
    ("unit", "step", "right", "wrong", "words"),
    [(unit, *mistake) for unit, mistakes in MISTAKES.items() for mistake in mistakes],
)
def test_a_usual_mistake_is_named(unit, step, right, wrong, words):
    verdict = verdict_on_a_change(unit, step, right, wrong)
    assert not verdict and words in verdict.words
    assert verdict.heading in verdict._repr_html_()


def test_a_check_needs_a_step_and_a_function():
    with pytest.raises(ValueError, match='step must be "missed_chances"'):
        check_step("1", print)
    with pytest.raises(ValueError, match="no brackets"):
        check_step("promise", 0.5)
