import re

import pytest
from playwright.sync_api import expect

from hearts_widget import Exercise, Match, Rules

PLAY = """from hearts_widget import Exercise, Match
match = Match.from_position("QS 4S 3D", leader="north", trick="KS 2S")
q1 = Exercise(match, "<b>Which</b> spade?", answer="QS", lesson="Drop her.")
q1"""
PASS = 'examples = Exercise.examples()\nexamples["passing-1"]'
CORNER = {"x": 12, "y": 20}
LAYOUT_FAULTS = """board => {
  const box = element => element.getBoundingClientRect(), frame = box(board);
  const all = selector => [...board.querySelectorAll(selector)];
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const solid = all(".plate, .button, .progress, .chip, .trick .card, .slot, .bubble");
  return [
    ...all(".plate, .button, .face, .ex-voids")
      .filter(each => box(each).left < frame.left - 1 || box(each).right > frame.right + 1)
      .map(each => `outside: ${each.getAttribute("class")}`),
    ...solid.flatMap((a, index) => solid.slice(index + 1).filter(b => overlap(box(a), box(b)))
      .map(b => `overlap: ${a.className} and ${b.className}`)),
  ];
}"""


@pytest.fixture
def exported(browser, tmp_path):
    """Opens a match's exercise as an exported page, on a touch screen."""
    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:

        def exported(match, **options):
            page = context.new_page()
            page.goto(Exercise(match, "?", **options).export_html(tmp_path / "q.html").as_uri())
            return page

        yield exported


def layout_faults(page):
    faults = []
    for width in (262, 320, 400, 538, 540, 718):
        page.set_viewport_size({"width": width + 2, "height": 900})
        expect(page.locator(".side-0")).to_have_css("left", f"{width // 2}px")
        faults += [(width, fault) for fault in page.locator(".table").evaluate(LAYOUT_FAULTS)]
    return faults


def test_a_student_in_any_seat_is_shown_the_deal_so_far_and_each_cost(exported):
    match = Match.from_position(
        {"east": "QS 4S 3S 3D"}, leader="west", trick="KS 2S", voids={"north": "C D"}, seed=1
    )
    page = exported(match, answer="QS")
    expect(page.locator(".side-0")).to_contain_text("You")
    expect(page.locator(".side-3")).to_have_accessible_name(re.compile("North.*no clubs, no dia"))
    expect(page.get_by_label("West led the king of spades")).to_be_visible()
    expect(page.get_by_label("North played the two of spades")).to_be_visible()
    assert layout_faults(page) == []

    page.get_by_label("four of spades").tap(position=CORNER)
    expect(page.locator(".verdict-wrong")).to_have_attribute("data-card", "4S")
    expect(page.locator(".verdict-right")).to_have_attribute("data-card", "QS")
    expect(page.locator(".card-badge")).to_have_count(3)
    expect(page.locator(".verdict-right")).to_have_accessible_description(re.compile("^0 points"))
    page.get_by_label("three of spades").tap(position=CORNER, force=True)
    expect(page.get_by_role("status")).to_contain_text("Not 4♠.")
    assert layout_faults(page) == []


@pytest.mark.parametrize("must_break", [True, False])
def test_hearts_are_called_unbroken_only_where_they_must_be_broken(exported, must_break):
    rules = Rules(must_break_hearts=must_break, moon="best")
    match = Match.from_position("AH KH QH JH TH 2D", leader="south", rules=rules, seed=1)
    page = exported(match, answer="2D")
    expect(page.locator(".ex-known")).to_contain_text("If that would lose you the match")
    expect(page.get_by_text("Hearts unbroken")).to_have_count(int(must_break))
    expect(page.get_by_text("You may lead one to any trick")).to_have_count(int(not must_break))
    assert layout_faults(page) == []


def test_an_exercise_and_the_table_mark_the_jack_alike_and_only_where_it_counts(exported, seat):
    def position(**rules):
        taken = {"west": "JD QS"} if rules else {"west": "QS"}
        return Match.from_position(
            "KD 4S", leader="south", taken=taken, rules=Rules(**rules), seed=1
        )

    jack = position(jack_of_diamonds=True)
    for page in (exported(jack), seat(jack).page):
        expect(page.locator(".side-1 .mark")).to_have_text(["Q", "J"])
        expect(page.locator('.mark[data-suit="D"]')).to_have_count(1)
    expect(seat(position()).page.locator(".plate .mark")).to_have_text(["Q"])


def test_a_card_by_mouse_and_a_pass_by_keyboard_are_marked(notebook):
    lab = notebook(PLAY, PASS)
    lab.run(0)
    play, passing = (lab.page.locator(".hearts-exercise").nth(n) for n in range(2))
    expect(play.get_by_role("heading")).to_have_text("<b>Which</b> spade?")
    play.get_by_label("three of diamonds").click(position=CORNER, force=True)
    expect(play.get_by_role("alert")).to_contain_text("must follow suit")
    assert "Drop her" not in lab.evaluate("q1.get_state()['_exercise'], q1.get_state()['_reply']")

    play.get_by_label("four of spades").click(position=CORNER)
    expect(play.get_by_role("status")).to_contain_text("Not 4♠. The answer is Q♠.")
    expect(play.get_by_role("status")).to_contain_text("Drop her.")
    expect(play.locator("code")).to_have_text('q1.check("4S")')
    play.get_by_role("button", name="Try again").click()
    expect(play.get_by_role("status")).to_be_empty()
    assert lab.evaluate("bool(q1.check('QS'))") == "True"
    expect(play.get_by_role("status")).to_contain_text("Right: Q♠.")

    lab.run(1)
    passing.get_by_label("queen of spades").focus()
    # In Lab, x would cut the cell.
    for key in ("x", "Enter", "ArrowRight", "Space", "ArrowRight", "Enter", "p"):
        lab.page.keyboard.press(key)
    expect(passing.locator("code")).to_have_text('examples["passing-1"].check("QS KS AS")')
    expect(passing.get_by_role("status")).to_contain_text("Right")
    lab.page.keyboard.press("t")
    expect(passing.locator(".bubble")).to_have_text("Choose three cards to pass to West")
    expect(passing.locator(".hand :focus")).to_have_count(1)

    lab.restart_kernel()
    lab.page.get_by_role("button", name="Try again").first.click()
    play.get_by_label("four of spades").click(position=CORNER)
    expect(play.get_by_role("alert")).to_contain_text("Run the cell again")


@pytest.mark.parametrize("width", [280, 934])
def test_a_pass_in_help_fits_its_panel_and_is_chosen_by_touch(seat, width):
    table = seat(seed=1, width=width, touch=True).table
    table.press("Help", "Shed a danger")
    board = table.dialog.locator(".table")
    expect(board.locator(".slot")).to_have_count(3)
    assert board.evaluate(LAYOUT_FAULTS) == []
    for place in range(4):
        board.locator(".hand button").nth(place).tap(position=CORNER)
    expect(board.get_by_role("alert")).to_contain_text("You have chosen three")
    expect(board.locator(".pass button")).to_be_enabled()
