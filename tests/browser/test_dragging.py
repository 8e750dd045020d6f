"""Dragging and flicking cards, by mouse and by finger."""

import pytest
from playwright.sync_api import expect

from .positions import opening_lead
from .table import CORNER


def grip(table, card):
    box = table.card(card).bounding_box()
    return box["x"] + CORNER["x"], box["y"] + CORNER["y"]


def drag_by_mouse(table, card, *rises):
    x, y = grip(table, card)
    mouse = table.page.mouse
    mouse.move(x, y)
    mouse.down()
    for rise in rises:
        mouse.move(x, y - rise, steps=3)
    mouse.up()


def drag_by_finger(table, card, *rises):
    x, y = grip(table, card)
    screen = table.page.context.new_cdp_session(table.page)

    def touch(kind, *heights):
        points = [{"x": x, "y": height} for height in heights]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", y)
    for rise in rises:
        for share in (0.5, 0.75, 1):
            touch("touchMove", y - rise * share)
    touch("touchEnd")


def seat_in_long_page(seat, drag, match=None, **options):
    is_finger = drag is drag_by_finger
    host = seat(match, touch=is_finger, width=390 if is_finger else 848, **options)
    host.page.evaluate("document.body.style.padding = '100px 0 900px'; scrollTo(0, 100)")
    return host


@pytest.mark.parametrize("drag", [drag_by_mouse, drag_by_finger])
def test_only_a_legal_card_that_is_carried_up_is_played(seat, drag):
    host = seat_in_long_page(seat, drag, opening_lead(), paused=True)
    table = host.table
    home = grip(table, "QS")
    drag(table, "QS", 120)
    expect(table.prompt).to_have_text(host.session.view.why_not("QS"))
    assert grip(table, "QS") == home
    drag(table, "2C", 120, 0)
    assert host.heard == []

    drag(table, "2C", 120)
    expect(table.trick).to_have_count(1)
    assert host.heard == ["play"]
    assert host.page.evaluate("scrollY") == 100


@pytest.mark.parametrize("drag", [drag_by_mouse, drag_by_finger])
def test_a_card_is_dragged_into_the_pass_and_out_again(seat, drag):
    table = seat_in_long_page(seat, drag, seed=3).table
    card = table.cards()[1]
    drag(table, card, 100)
    expect(table.card(card)).to_have_attribute("aria-pressed", "true")
    drag(table, card, -100)
    expect(table.card(card)).to_have_attribute("aria-pressed", "false")


def test_a_finger_that_pulls_down_from_a_card_scrolls_the_page(seat):
    host = seat_in_long_page(seat, drag_by_finger, opening_lead())
    drag_by_finger(host.table, "2C", -80)
    host.page.wait_for_function("scrollY < 100")
    expect(host.table.root.locator("[data-dragged]")).to_have_count(0)
    assert host.heard == []
