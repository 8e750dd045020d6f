"""Matches from the pass to the result, by each way of playing. Lab's tests click every card."""

import pytest
from playwright.sync_api import expect

from .positions import after_cards, moon_for_south
from .table import Finger, Keys, Mouse


def skip_to_the_last_two_tricks(host):
    host.session.match = after_cards(host.match, 44 - len(host.match.deal.plays))
    host.flush()
    expect(host.table.hand).to_have_count(2)


@pytest.mark.parametrize(
    ("hands", "target", "page"),
    [
        (Mouse, 1, {"motion": True}),
        (Finger, 1, {"width": 340, "touch": True}),
        (Keys, 27, {}),
    ],
    ids=["mouse", "touch", "keyboard"],
)
def test_a_match_ends_with_pythons_scores(seat, hands, target, page):
    host = seat(seed=7, target=target, **page)
    table = host.table
    if hands is Keys:
        host.page.keyboard.press("Tab")
    while not host.match.is_over:
        if len(host.session.view.hand) == 11:
            skip_to_the_last_two_tricks(host)
        table.move(hands)
        table.wait_for_turn()
    table.wait_for_beat("final")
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
