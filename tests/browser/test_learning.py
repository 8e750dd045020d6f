import pytest
from playwright.sync_api import expect

from hearts_widget import Idea, Match, Rules

from .table import Mouse

ENDING = Match.from_position(
    "KS 4S AC", leader="west", trick="9S QS 2S", seed=1, rules=Rules(target=1)
)


def test_a_hint_comes_in_two_steps_and_is_shown_in_an_imagined_deal(seat):
    host = seat(ENDING, adviser="expert", idea_first=True)
    table, page = host.table, host.page
    table.press("Menu", "Timeline", "Hint")
    expect(table.prompt).to_contain_text(Idea("duck").lesson)
    expect(page.locator(".hinted")).to_have_count(0)
    table.press("Which card?", "Show me")
    imagined = page.get_by_role("dialog", name="An imagined deal")
    expect(imagined).to_contain_text("With 4♠. North wins trick 11, with 13 points in it.")
    expect(page.get_by_role("button", name="Step back")).to_have_count(1)
    table.press("Now with K♠")
    expect(imagined).to_contain_text("With K♠. You win trick 11, with 13 points in it.")
    page.keyboard.press("Escape")
    expect(page.locator(".hinted")).to_have_attribute("data-card", "4S")
    assert host.match == ENDING


def test_a_mistake_is_graded_for_statistics_and_comes_up_in_practice(seat):
    host = seat(target=1, width=400, hand_order="suit, high first")
    table, page, session = host.table, host.page, host.session
    session.match = ENDING
    session.play("KS")
    while not session.match.is_over:
        session.play(session.view.legal[0])
    session.new_match()
    host.flush()
    Mouse.press(page.get_by_role("button", name="Menu"))
    for name in ("Statistics", "Grade", "Duck"):
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("dialog", name="Duck")).to_contain_text("What do you play?")

    page.keyboard.press("Escape")
    table.press("Menu", "Practice")
    expect(page.locator(".attempt .hand button").last).to_have_attribute("data-card", "4S")
    page.locator('.attempt [data-card="4S"]').click(position={"x": 8, "y": 20})
    expect(page.locator(".ex-feedback h3")).to_have_text("Right: 4♠.")
    expect(page.locator(".ex-feedback p").last).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("width", [340, 604, 780])
def test_a_position_in_a_panel_shows_whole_and_takes_the_keys(seat, width):
    table = seat(seed=1, width=width).table
    page, height = table.page, table.root.bounding_box()["height"]
    table.press("Help", "Short suit")
    expect(page.locator(".attempt .hand :focus")).to_have_count(1)
    body = page.locator(".dialog-body")
    assert body.evaluate("body => body.scrollHeight <= body.clientHeight")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert table.root.bounding_box()["height"] == height


def test_help_teaches_the_ideas_of_the_tables_game(seat):
    table = seat(seed=1, rules="black maria").table
    table.press("Help")
    expect(table.page.locator(".idea-list")).not_to_contain_text("queen")
    table.press("Drop a big spade")
    page = table.page.get_by_role("dialog", name="Drop a big spade")
    expect(page).to_contain_text("10 for the K♠ and 7 for the A♠")
