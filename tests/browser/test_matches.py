"""Whole matches, by each way of playing."""

import pytest
from playwright.sync_api import expect

from .positions import after_cards, moon_for_south
from .table import Finger, Keys, Mouse


@pytest.mark.parametrize(
    ("hands", "target", "page"),
    [
        (Mouse, 1, {"motion": True}),
        (Finger, 1, {"width": 340, "touch": True}),
        (Keys, 27, {}),
    ],
    ids=["mouse", "touch", "keyboard"],
)
def test_a_whole_match_ends_with_pythons_scores(seat, hands, target, page):
    host = seat(seed=7, target=target, **page)
    table = host.table
    if hands is Keys:
        host.page.keyboard.press("Tab")
    table.play_out(hands)

    assert host.match.is_over
    shown = table.dialog.locator("li b").all_inner_texts()
    assert shown == [str(score) for score in sorted(host.match.scores)]
    expect(table.dialog.locator(".winner")).to_have_count(len(host.match.winners))

    hands.press(table.button("New match"))
    expect(table.hand).to_have_count(13)
    assert not host.match.moves


def test_computers_alone_step_play_and_pause(seat):
    host = seat(after_cards(moon_for_south(), 44), players=["classic"] * 4)
    table = host.table
    expect(table.root.locator(".opponent .face")).to_have_count(6)

    table.press("Step")
    expect(table.trick).to_have_count(1)
    expect(table.prompt).to_contain_text(host.session.decisions[0].reason)
    assert len(host.match.moves) == 45

    table.press("Play")
    expect(table.root.locator(".progress")).to_contain_text("Deal 2")
    table.press("Pause")
    expect(table.prompt).not_to_be_empty()
    expect(table.button("Play")).to_be_visible()
    assert host.session.options.paused
