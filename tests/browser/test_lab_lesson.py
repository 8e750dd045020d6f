"""A lesson in real JupyterLab. Every figure on screen is checked against the kernel's."""

import json
from ast import literal_eval

import pytest
from playwright.sync_api import expect

from .table import Mouse

WATCH = """from hearts_widget import *
opening = Match(seed=1, rules=Rules(passing=False))
for _ in range(4):
    opening = opening.after(opening.view(opening.turn).legal[0])
game = HeartsWidget(opening, players=["expert", "montecarlo", "treesearch", "classic"])
game"""
PLAY = """ending = Match.from_position("KS 4S AC", leader="west", trick="9S QS 2S", seed=1)
mine = HeartsWidget(ending, speed=8)
mine.play("KS")
while len(mine.match.deals) == 1:
    mine.play(mine.view.legal[0])
mine"""
HIGHEST = "lambda view: Decision(view.legal[-1], 'The highest, <b>always</b>.')"
ROWS = """rows => rows.map(row =>
  [row.dataset.move, row.querySelector(".figure").textContent.replaceAll("−", "-")])"""
BADGES = """badges => badges.map(badge =>
  [badge.parentElement.dataset.card, Number(badge.textContent.replace("−", "-"))])"""
CHANCES = """cells => cells.map(({dataset, textContent}) =>
  [dataset.card, Number(dataset.seat), textContent.match(/\\d+/)?.[0] ?? "0"])"""


def value(lab, expression):
    """A value from the kernel, with cards and seats as plain text and numbers."""
    return json.loads(literal_eval(lab.evaluate(f"__import__('json').dumps({expression})")))


def to_a_tenth(number):
    return pytest.approx(number, abs=0.0501)


def inspected(lab, table, panel, decision="game.decisions[-1]"):
    """One of the inspector's panels, once it shows that decision."""
    move = value(lab, f"{decision}.move")
    table.pane.locator(f'[data-waiting=false] .heading[data-chosen="{move}"]').wait_for()
    table.pane.locator(f"[data-act=panel][data-value={panel}]").click()
    shown = table.pane.locator(f"[data-waiting=false] [data-panel={panel}]")
    shown.wait_for()
    return shown


def check_candidates(lab, table, decision="game.decisions[-1]"):
    rows = inspected(lab, table, "concludes", decision).locator("tr[data-move]").evaluate_all(ROWS)
    truth = value(lab, f"[(c.move, c.points) for c in {decision}.candidates]")
    assert len(truth) > 1
    assert [[move, float(figures.split("±")[0])] for move, figures in rows] == [
        [move, to_a_tenth(points)] for move, points in truth
    ]
    badges = dict(table.root.locator(".card-badge").evaluate_all(BADGES))
    assert badges == {move: to_a_tenth(points) for move, points in truth}


def check_each_kind_of_player(lab, table):
    table.press("Step", "Inspector")
    table.wait_for_cursor(5)
    fired = inspected(lab, table, "rules").locator("[data-state=fired]")
    assert fired.get_attribute("data-rule") == value(lab, "game.decisions[-1].working[-1].name")

    for cursor, player in enumerate(["Expert", "MonteCarlo", "TreeSearch"], 6):
        table.press("Step")
        table.wait_for_cursor(cursor)
        check_candidates(lab, table)
        expect(table.pane.locator("[data-part=player]")).to_contain_text(player)
    inspected(lab, table, "tree").locator(".node").first.wait_for()


def check_scrubbing_only_looks(lab, table):
    line, mouse = value(lab, "game.match.moves"), lab.page.mouse
    mouse.move(*table.point_on("Tricks", 0))
    mouse.down()
    mouse.move(*table.point_on("Tricks", 1.5 / 13), steps=4)
    mouse.up()
    table.wait_for_cursor(6)
    assert table.cards(table.trick) == line[4:6]
    assert table.face_up() == set(value(lab, "sum(game.match.at(6).deal.held, ())"))
    check_candidates(lab, table, "game.decisions[1]")

    believes = inspected(lab, table, "believes", "game.decisions[1]")
    cells = believes.locator("td[data-card]").evaluate_all(CHANCES)
    beliefs = value(lab, "{c: list(each) for c, each in game.decisions[1].beliefs.items()}")
    assert {card for card, _, _ in cells} == set(beliefs)
    for card, seat, percent in cells:
        assert int(percent) == pytest.approx(100 * beliefs[card][seat], abs=1)
    assert value(lab, "game.match.moves") == line


def check_a_students_bot_branches(lab, table):
    line = value(lab, "game.match.moves")
    lab.evaluate(f"setattr(game, 'players', [{HIGHEST}, *game.players[1:]])")
    lab.evaluate("setattr(game, 'match', game.match.at(5))")
    table.wait_for_cursor(5)
    table.press("Step")
    table.wait_for_cursor(6)
    inspected(lab, table, "knows")
    expect(table.pane).to_contain_text("The highest, <b>always</b>.")
    assert value(lab, "game.match.moves") != line[:6]

    table.press("Lines 2", "Go back")
    table.wait_for_cursor(8)
    assert value(lab, "game.match.moves") == line


def check_a_mistake_is_retried(lab, table):
    line = value(lab, "mine.match.moves")
    table.press("Scores", "Review")
    mistake = table.pane.locator('.mistake[data-move="0"]')
    cost = value(lab, "review(mine.match).mistakes[0].cost")
    assert float(mistake.locator(".price").inner_text().split()[-2]) == to_a_tenth(cost)

    mistake.click()
    expect(table.root.get_by_text("Looking back")).to_be_visible()
    assert table.cards(table.trick) == ["9S", "QS", "2S"]
    Mouse.choose(table, "4S")
    table.press("Lines 2")
    expect(table.dialog).to_contain_text("The match as played")
    assert value(lab, "mine.match.moves[0]") == "4S"
    table.press("Go back")
    table.wait_for_cursor(len(line))
    assert value(lab, "mine.match.moves") == line


def test_a_teacher_steps_inspects_scrubs_branches_and_retries_a_mistake(notebook):
    lab = notebook(WATCH, PLAY)
    lab.run(0)
    table = lab.table(0)
    check_each_kind_of_player(lab, table)
    check_scrubbing_only_looks(lab, table)
    check_a_students_bot_branches(lab, table)
    lab.run(1)
    check_a_mistake_is_retried(lab, lab.table(1))
