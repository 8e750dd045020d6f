"""The timeline, branches, full screen and a table that people share."""

import pytest
from playwright.sync_api import expect

from hearts_widget import Match, Rules

from .positions import after_cards, moon_for_south, opening_lead
from .table import Mouse

COMPUTERS = ["classic"] * 4
DEAL = 52
REFUSE_FULL_SCREEN = """() => { Element.prototype.requestFullscreen = () => Promise.reject();
  document.querySelector("main").style.cssText = "contain: paint; width: 600px" }"""


@pytest.fixture(scope="module")
def long_match():
    """Fifteen deals, the last of them half played."""
    return after_cards(Match(seed=5, rules=Rules(passing=False, target=1000)), 14 * DEAL + 26)


def held(match):
    return {card for hand in match.deal.held for card in hand}


def test_a_casual_table_has_no_timeline_until_it_is_asked_for_or_paused(seat):
    host = seat(opening_lead())
    table = host.table
    expect(table.timeline).to_have_count(0)
    table.card("2C").press("v")
    table.press("Menu")
    expect(table.button("All hands").locator(".key")).to_be_hidden()
    table.press("Timeline", "Menu")
    expect(table.button("All hands").locator(".key")).to_be_visible()
    table.press("All hands")
    expect(table.root.locator(".opponent .face")).to_have_count(39)
    assert host.heard == ["options"]
    expect(table.button("Pause")).to_have_count(0)
    host.page.keyboard.press("t")
    expect(table.timeline).to_have_count(0)
    host.page.keyboard.press("k")
    expect(table.button("Play")).to_be_enabled()
    assert host.session.options.paused


def test_a_finger_reaches_any_deal_and_trick_of_a_long_match_on_a_phone(seat, long_match):
    host = seat(long_match, players=COMPUTERS, width=336, touch=True)
    table, finger = host.table, host.page.touchscreen
    expect(table.timeline.locator(".pin-big")).to_have_count(14 + ("QS" not in held(long_match)))
    finger.tap(*table.point_on("Deals", 8.5 / 15))
    table.wait_for_cursor(8 * DEAL)
    finger.tap(*table.point_on("Tricks", 6.5 / 13))
    table.wait_for_cursor(8 * DEAL + 26)

    expect(table.root.locator(".progress")).to_contain_text("Deal 9Trick 7")
    expect(table.root.get_by_text("Looking back")).to_be_visible()
    assert table.face_up() == held(long_match.at(8 * DEAL + 26))
    queens_trick = long_match.deals[8].moves.index("QS") // 4
    expect(table.strip("Tricks").locator(".span").nth(queens_trick)).to_have_text("Q")
    table.button("Now").tap()
    expect(table.root.get_by_text("Looking back")).to_have_count(0)
    assert host.match == long_match


def test_a_drag_on_a_busy_kernel_asks_only_for_where_it_began_and_ended(seat, long_match):
    host = seat(long_match, players=COMPUTERS)
    table, mouse = host.table, host.page.mouse
    host.queue = []
    mouse.move(*table.point_on("Deals", 0.9))
    mouse.down()
    mouse.move(*table.point_on("Deals", 2.5 / 15), steps=8)
    mouse.up()
    aim = int(table.strip("Deals").get_attribute("aria-valuenow"))
    assert aim == pytest.approx(2.5 * DEAL, abs=1)
    host.flush()
    table.wait_for_cursor(aim)
    assert host.heard.count("look") == 2


def test_keys_move_by_a_card_a_trick_and_a_deal(seat, long_match):
    host = seat(long_match, players=COMPUTERS)
    table, end = host.table, len(long_match.moves)
    table.button("Step").focus()
    for keys, cursor in [
        ([",", "ArrowLeft", "PageUp"], end - 3),
        (["<"], end - 6),
        (["[", "["], 13 * DEAL),
        ([">", ".", "PageDown"], 13 * DEAL + 6),
        (["]"], 14 * DEAL),
        (["e", "n"], end + 1),
    ]:
        for key in keys:
            host.page.keyboard.press(key)
        table.wait_for_cursor(cursor)
    for strip, key, cursor in [("Deals", "Home", 0), ("Deals", "ArrowRight", DEAL)]:
        table.strip(strip).press(key)
        table.wait_for_cursor(cursor)
    table.strip("Tricks").press("End")
    table.wait_for_cursor(2 * DEAL - 1)
    assert host.match.at(end) == long_match


def test_steps_keep_a_trick_on_the_felt_and_pass_through_the_score_sheet(seat):
    host = seat(after_cards(moon_for_south(), 47), players=COMPUTERS)
    table = host.table
    table.press("Step")
    expect(table.root.locator(".trick .winning")).to_have_count(1)
    for cursor in range(49, 53):
        table.press("Step")
        table.wait_for_cursor(cursor)
    table.wait_for_beat("sheet")
    host.page.keyboard.press(".")
    expect(table.hand).to_have_count(13)
    assert len(host.match.moves) == DEAL


def test_a_clicker_shows_each_decision_and_then_has_it_played(seat):
    host = seat(after_cards(moon_for_south(), 1), players=COMPUTERS)
    table, keys = host.table, host.page.keyboard
    table.press("Think")
    for moves, name in [(1, "West"), (2, "North")]:
        expect(table.prompt).to_have_text(f"{name} is about to play")
        expect(table.pane.locator(".heading")).to_contain_text(name)
        assert len(host.match.moves) == moves
        keys.press("PageDown")
        table.wait_for_cursor(moves + 1)
        keys.press("PageDown")
    keys.press("PageUp")
    table.wait_for_cursor(2)


def test_play_from_the_past_shows_the_same_moves_and_play_on_starts_a_line(seat):
    match = after_cards(moon_for_south(), 6)
    host = seat(match, players=COMPUTERS)
    table = host.table
    table.press("Step back", "Step back", "Play")
    expect(table.root.locator(".progress")).not_to_contain_text("Trick 2")
    table.press("Pause")
    expect(table.button("Play")).to_be_visible()
    assert host.match.at(6) == match

    host.page.keyboard.press("[")
    table.press("Lines", "Play on from here")
    expect(table.button("Lines 2")).to_be_visible()
    assert not host.session.options.paused


@pytest.mark.parametrize("is_refused", [False, True], ids=["granted", "refused"])
def test_full_screen_scales_the_table_and_the_pane(seat, is_refused):
    host = seat(after_cards(moon_for_south(), 2), players=COMPUTERS, width=1366)
    table = host.table
    if is_refused:
        host.page.evaluate(REFUSE_FULL_SCREEN)
    table.press("Inspector", "Full screen")
    table.root.page.locator(".stage:popover-open" if is_refused else ".stage:fullscreen").wait_for()
    window = host.page.evaluate("({x: 0, y: 0, width: innerWidth, height: innerHeight})")
    assert table.root.bounding_box() == pytest.approx(window, abs=1)
    scale = table.pane.bounding_box()["width"] / table.pane.evaluate("it => it.offsetWidth")
    assert scale == pytest.approx(1.2)
    host.page.keyboard.press("Escape")
    expect(host.page.locator(".stage:is(.full, :popover-open, :fullscreen)")).to_have_count(0)


def test_options_seat_a_second_person_whose_hand_waits_behind_a_curtain(seat):
    host = seat(opening_lead())
    table = host.table
    table.press("Options", "Players")
    table.dialog.get_by_label("West’s player").select_option("human")
    table.press("Done")
    table.move(Mouse)
    table.root.locator(".curtain").wait_for()
    assert table.face_up() == set()
    table.press("Show my hand")
    expect(table.hand).to_have_count(13)
    assert table.face_up() == set(host.match.view("west").hand)
    expect(table.root.locator(".side-0")).to_contain_text("West")


def test_a_position_shows_its_trick_and_what_was_taken_before_it(seat):
    taken = {"west": "QS 2H 5H"}
    match = Match.from_position("4S 9H 3D 8D", leader="east", trick="KS", taken=taken, seed=1)
    table = seat(match, paused=True).table
    expect(table.root.locator(".progress")).to_contain_text("Trick 10")
    assert table.cards(table.trick) == ["KS"]
    assert table.labels(table.root.locator(".plate"))[1] == (
        f"West, Classic, {match.view('south').points[1]} points this deal, score 0, took the queen"
    )
    assert table.strip("Tricks").locator(".span").all_inner_texts() == ["10", "11", "12", "13"]
