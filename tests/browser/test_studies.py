"""Notes, past matches, and the lines of a replay."""

from playwright.sync_api import expect

from hearts_widget import HeartsWidget, Match, Rules

from .table import Mouse, Table

NOTE = "<b>Keep</b> the queen: m, u, z"


def test_a_past_match_is_studied_noted_and_left(seat, play_on):
    past = play_on(HeartsWidget(Match(seed=1, rules=Rules(target=1)), autosave=True))
    table = seat().table
    own = table.cards()
    table.press("Menu", "Past matches")
    table.dialog.locator("[data-act=open]").click()
    table.wait_for_cursor(0)
    table.move(Mouse)
    expect(table.root.locator(".looking-back")).to_have_text("Study")
    table.wait_for_turn()

    table.press("Add a note")
    table.page.keyboard.type(NOTE)
    table.page.keyboard.press("Enter")
    expect(table.root.locator(".has-note .note-text")).to_have_text(NOTE)
    expect(table.strip("Tricks").locator(".pin-note")).to_have_count(1)
    table.page.keyboard.press("x")
    expect(table.root.locator(".note-band")).to_have_count(0)
    assert table.cards() == own
    (listed,) = HeartsWidget().past_matches()
    assert (listed.match, listed.note_count) == (past.match, 1)


def test_a_reader_walks_each_line_of_a_replay(context, play_on, tmp_path):
    game = play_on(HeartsWidget(seed=1), 3)
    game.note(NOTE)
    noted, game.match = game.match, game.match.at(4)
    page = context.new_page()
    page.goto(game.export_html(tmp_path / "study.html").as_uri())
    table = Table(page.locator("main"))
    table.press("Lines 2")
    expect(table.dialog).to_contain_text(NOTE)
    table.press("Show")
    table.wait_for_cursor(5)
    page.keyboard.press("j")
    table.wait_for_cursor(noted.move_count)
    expect(table.root.locator(".note-text")).to_have_text(NOTE)
    assert set(table.cards()) == set(noted.view("south").hand)
    page.keyboard.press("g")
    table.wait_for_cursor(4)
