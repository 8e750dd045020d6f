"""Widgets whose code is slow to load, as on a page that is busy with Run All."""

from playwright.sync_api import expect

from .table import Mouse

# Longer than the two seconds that anywidget allows a module.
DELAY_MODULES = """() => { const create = window.undelayed = URL.createObjectURL;
  const pause = "await new Promise(then => setTimeout(then, 2500));";
  URL.createObjectURL = blob => create(
    blob.type === "text/javascript" ? new Blob([pause, blob], {type: blob.type}) : blob) }"""
CELL = """from hearts_widget import Exercise, HeartsWidget, Match
game, hosted = HeartsWidget(seed=7, speed=8), HeartsWidget(seed=8)
match = Match.from_position("QS 4S 3D", leader="north", trick="KS 2S")
invitation = hosted.invite("west")
display(game, Exercise(match, "Which spade?", answer="QS"), invitation)
game.pass_cards(game.view.hand[:3])"""


def test_late_widgets_catch_up_with_python_and_go_on_hearing_it(notebook):
    lab = notebook(CELL)
    lab.page.evaluate(DELAY_MODULES)
    lab.run(0)
    table = lab.table(0)
    expect(table.root.locator(".hand .received")).to_have_count(3)
    table.move(Mouse)
    table.wait_for_turn()
    assert lab.evaluate("len(game.view.hand), len(game.view.tricks)") == "(12, 1)"

    exercise = lab.page.locator(".hearts-exercise")
    exercise.get_by_label("queen of spades").click(position={"x": 12, "y": 20})
    expect(exercise.get_by_role("status")).to_contain_text("Right: Q♠.")

    card = lab.page.locator(".hearts-invitation")
    expect(card).to_contain_text("Whoever has it can play this seat")
    lab.evaluate("invitation.revoke()")
    expect(card).to_contain_text("This invitation has ended")
    lab.page.evaluate("void (URL.createObjectURL = undelayed)")
