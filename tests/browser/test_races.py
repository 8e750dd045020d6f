"""No move is lost or repeated, whatever the timing."""

from playwright.sync_api import expect

from hearts_widget import Match

from .positions import after_cards, moon_for_south, opening_lead
from .table import CORNER, Mouse


def test_a_double_click_plays_one_card(seat):
    host = seat(after_cards(moon_for_south(), 4))
    host.table.card("8C").dblclick(position=CORNER)
    host.table.wait_for_turn()
    assert host.heard.count("play") == 1
    assert len(host.session.view.hand) == 11


def test_a_double_click_chooses_one_card_to_pass_and_undoes_one_move(seat):
    table = seat(seed=3).table
    table.hand.nth(5).dblclick(position=CORNER)
    expect(table.root.locator("[aria-pressed=true]")).to_have_count(1)

    host = seat(after_cards(moon_for_south(), 12))
    host.table.button("Undo").dblclick()
    expect(host.table.hand).to_have_count(11)
    assert host.heard == ["undo"]


def test_a_card_moves_before_the_kernel_answers_and_returns_if_refused(seat):
    host = seat(opening_lead())
    table = host.table
    host.queue = []
    Mouse.choose(table, "2C")
    expect(table.trick).to_have_count(1)
    expect(table.notice).to_contain_text("Waiting for the kernel")

    host.queue[0]["revision"] -= 1
    host.flush()
    expect(table.card("2C")).to_have_attribute("aria-disabled", "false")
    expect(table.trick).to_have_count(0)
    expect(table.notice).to_have_count(0)
    assert not host.match.moves


def test_resign_works_while_a_computer_thinks(seat):
    host = seat(opening_lead(), paused=True)
    table = host.table
    table.move(Mouse)
    host.queue = []
    table.press("Step")
    expect(table.notice).to_contain_text("West may still be thinking")
    table.press("Menu", "Resign", "Resign")
    expect(table.prompt).to_have_text("Resigning…")
    host.flush()
    expect(table.dialog).to_contain_text("You resigned")
    assert host.match.resigned == 0


def test_two_views_that_both_play_make_one_move_and_agree(seat):
    host = seat(after_cards(moon_for_south(), 4))
    first, second = host.table, host.add_view()
    host.queue = []
    Mouse.choose(first, "5C")
    Mouse.choose(second, "9C")
    expect(second.trick).to_have_count(1)
    host.flush()

    for view in (first, second):
        expect(view.legal).to_have_count(11)
        assert view.cards() == list(host.session.view.hand)
    assert "5C" not in host.session.view.hand
    assert len(host.match.moves) == 8


def test_a_lead_is_kept_while_the_kernel_is_still_busy_with_the_last_card(seat):
    match = Match.from_position("AD KD 4C 3C", leader="west", trick="5D 7D 2D", seed=1)
    host = seat(match, speed=0.25)
    table = host.table
    host.queue = []
    Mouse.choose(table, "AD")
    expect(table.trick).to_have_count(4)
    # The coach judges a card between its snapshot and its receipt.
    host.session.play("AD")
    first, host.queue = host.queue, []
    host.flush()
    table.wait_for_beat("won")
    table.card("3C").click(position=CORNER, force=True)
    expect(table.card("3C")).to_have_count(0)
    host.queue = first
    host.flush()
    expect(table.trick).to_have_count(2)
    assert "3C" not in host.session.view.hand
