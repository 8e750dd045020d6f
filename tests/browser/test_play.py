"""What the felt shows, and what tapping it does."""

import re

from playwright.sync_api import expect

from hearts_widget import Card, Match

from .positions import after_cards, moon_for_south, opening_lead
from .table import CORNER, Mouse


def test_passing_takes_three_cards_and_outlines_those_received(seat):
    host = seat(seed=3)
    table = host.table
    first, *chosen, extra = table.cards()[:5]
    for card in (first, *chosen[:2]):
        expect(table.button("Pass left")).to_have_attribute("aria-disabled", "true")
        Mouse.choose(table, card)
    Mouse.choose(table, extra)
    expect(table.prompt).to_contain_text("You have chosen three")
    Mouse.choose(table, first)
    Mouse.choose(table, chosen[2])
    table.press("Pass left")

    received = table.root.locator(".received")
    expect(received).to_have_count(3)
    assert set(host.session.view.passed) == set(chosen)
    assert set(table.cards(received)) == set(host.session.view.received)
    table.move(Mouse)
    expect(received).to_have_count(0)


def test_a_dimmed_card_says_which_rule_forbids_it(seat):
    host = seat(opening_lead())
    table = host.table
    assert table.labels(table.hand.and_(table.root.locator("[aria-disabled=false]"))) == [
        "two of clubs"
    ]
    table.button("queen of spades").click(position=CORNER, force=True)
    expect(table.prompt).to_have_text(host.session.view.why_not("QS"))
    assert host.heard == []


def test_a_hint_lights_its_cards_and_gives_its_reason(seat):
    host = seat(seed=3)
    host.table.press("Hint")
    hinted = host.table.root.locator(".hinted")
    expect(hinted).to_have_count(3)
    decision = host.session.hint()
    assert set(host.table.cards(hinted)) == set(decision.move)
    expect(host.table.prompt).to_have_text(decision.reason)
    host.table.press("Pass the hinted cards")
    expect(host.table.root.locator(".received")).to_have_count(3)
    assert set(host.session.view.passed) == set(decision.move)


def test_a_trick_is_announced_and_can_be_seen_again_then_undone(seat):
    host = seat(opening_lead())
    table = host.table
    table.move(Mouse)
    table.wait_for_turn()
    names = [Card(card).name for card in host.match.deal.tricks[0].cards]
    for name in names:
        expect(table.root.get_by_role("log")).to_contain_text(name)
    table.press("Last trick")
    assert table.labels(table.dialog.get_by_role("img")) == names

    table.press("Close", "Undo")
    expect(table.hand).to_have_count(13)
    expect(table.trick).to_have_count(0)
    assert not host.match.moves


def test_plays_from_python_run_through_the_queen_and_the_moon_to_the_sheet(seat):
    host = seat(moon_for_south())
    table = host.table
    table.root.evaluate(
        """table => { window.seen = new Set(); new MutationObserver(() => table
          .querySelectorAll(".moment-title, .chip").forEach(each => seen.add(each.textContent))
        ).observe(table, {childList: true, subtree: true}) }"""
    )
    for _ in range(13):
        host.session.play(host.session.view.legal[0])
    host.flush()

    table.wait_for_beat("sheet")
    seen = host.page.evaluate("[...seen]")
    assert seen == ["Hearts broken", "You take the queen", "You shoot the moon"]
    assert table.dialog.locator("tfoot b").all_inner_texts() == ["0", "26", "26", "26"]
    table.press("Next deal")
    expect(table.hand).to_have_count(13)
    expect(table.root.locator(".chip")).to_have_count(0)


def test_fast_forward_is_offered_once_the_points_are_settled(seat):
    host = seat(seed=3)
    while not host.session.snapshot()["can_fast_forward"]:
        move = host.session.hint().move
        (host.session.pass_cards if host.session.view.is_passing else host.session.play)(move)
    host = seat(host.match)
    deal, points = len(host.match.deals), host.session.view.points
    host.table.press("Fast-forward")
    host.table.wait_for_beat("sheet")
    assert host.match.deals[deal - 1].points == points


def test_the_seat_to_move_is_marked_and_shows_its_points(seat):
    table = seat(after_cards(moon_for_south(), 8)).table
    mover = table.root.locator(".to-act")
    assert table.labels(mover) == ["You, 2 points this deal, score 0, to move"]


def test_a_position_shows_levels_the_led_and_winning_cards_and_each_pile(seat):
    match = Match.from_position(
        "AD 4C 3C", leader="west", trick="5D KD 2D", taken={"north": "QS 9H 2H"}, seed=1
    )
    host = seat(match, players=["human", "beginner", "classic", "random"], four_colours=True)
    table = host.table
    expect(table.root.locator(".plate-level")).to_have_text(["Beginner", "Classic", "Random"])
    marks = table.trick.evaluate_all("all => all.map(card => card.ariaDescription)")
    assert marks == ["led", "winning", None]
    fills = table.root.locator(".face").evaluate_all(
        "all => all.map(face => getComputedStyle(face).fill)"
    )
    assert set(fills) == {"rgb(10, 122, 51)", "rgb(21, 87, 208)"}

    points = match.deal.points[2]
    pile, opened = (
        table.button(f"North’s tricks: {points} points"),
        table.root.locator(".open-pile"),
    )
    pile.press("Enter")
    expect(opened).to_contain_text(f"{points} points")
    assert set(table.labels(opened.get_by_role("img"))) == {
        card.name for card in match.deal.start.taken[2] if card != "JD"
    }
    pile.press("Escape")
    expect(opened).to_have_count(0)


def test_autoplay_in_two_views_plays_a_forced_card_once_and_undo_holds(seat):
    host = seat(opening_lead(), autoplay=True, paused=True)
    table, _ = host.table, host.add_view()
    host.session.set_options(paused=False)
    host.flush()
    expect(table.hand).to_have_count(12)
    expect(table.legal.nth(1)).to_be_visible()
    hand = set(host.session.view.hand)
    assert len(hand) == 12
    table.move(Mouse)
    table.press("Undo")
    expect(table.hand).to_have_count(12)
    assert set(host.session.view.hand) == hand


def test_a_claim_lays_the_hand_down_at_once(seat):
    table = seat(after_cards(moon_for_south(), 32), speed=1).table
    table.press("Claim the rest")
    expect(table.prompt).to_have_text("You claim the last 5 tricks: 18 points")
    expect(table.trick).to_have_count(5)


def test_cards_glide_unless_motion_is_reduced(seat):
    for motion in (True, False):
        table = seat(opening_lead(), motion=motion, speed=0.25).table
        moving = table.card("2C").evaluate(
            """async card => { const table = card.closest(".shell"); card.click();
              await new Promise(requestAnimationFrame);
              return table.querySelector(".trick .card").getAnimations().length }"""
        )
        assert (moving > 0) is motion


def test_a_bots_error_is_shown_with_its_traceback(seat):
    def broken(view):
        raise KeyError("no such plan")

    host = seat(opening_lead(), players=broken)
    host.table.move(Mouse)
    host.table.notice.get_by_text("Details").click()
    expect(host.table.notice.locator("pre")).to_contain_text(re.compile("KeyError.*no such plan"))
    assert len(host.match.moves) == 1
    host.table.press("Dismiss")
    expect(host.table.notice).to_have_count(0)


def test_a_host_that_reads_keys_first_is_told_which_are_the_tables(seat):
    host = seat(opening_lead())
    host.page.evaluate(
        """() => { window.taken = []; document.addEventListener("keydown", ({target, key}) =>
          target.closest("[data-lm-suppress-shortcuts]") || taken.push(key), true) }"""
    )
    for key in ("x", "Shift+Enter", "d"):
        host.table.card("9C").press(key)
    assert host.page.evaluate("taken") == ["Enter"]


def test_a_hint_leaves_the_claim_on_offer(seat):
    table = seat(Match.from_position("AS KS AC AH", leader="south", seed=1), adviser="expert").table
    table.press("Hint")
    expect(table.root.locator(".hinted")).to_have_count(1)
    table.page.keyboard.press("c")
    expect(table.hand).to_have_count(0)
