"""Options, the menu, and coming back to a saved match."""

from playwright.sync_api import expect

from hearts_widget import Rules

from .positions import after_cards, moon_for_south, opening_lead
from .table import Mouse


def test_every_option_reaches_python_and_is_remembered(seat):
    host = seat()
    dialog = host.table.dialog
    host.table.press("Options", "Rules")
    dialog.get_by_label("Any other target").fill("75")
    host.page.keyboard.press("Tab")
    dialog.get_by_label("A moon").select_option(label="Shooter −26")
    dialog.get_by_label("Passes go").select_option(label="Always right")
    for page in ("Rules", "Coach", "Table"):
        host.table.press(page)
        for switch in dialog.get_by_role("checkbox").all():
            switch.click()
    dialog.get_by_label("High first").check()
    host.table.press("Players")
    dialog.get_by_label("West’s name").fill("Ada")
    opponent = dialog.get_by_label("North’s player")
    levels = [level["label"] for level in host.session.snapshot()["levels"]]
    assert opponent.locator("option").all_inner_texts() == ["Person", *levels]
    opponent.select_option("random")
    host.table.press("Done", "Help")
    expect(dialog).to_contain_text("75 or more")

    for session in (host.session, seat().session):
        assert session.match.rules == Rules(
            target=75,
            moon="subtract",
            passing=False,
            jack_of_diamonds=True,
            queen_breaks_hearts=True,
            points_on_first_trick=True,
            pass_cycle=["right"],
            must_break_hearts=False,
        )
        assert all(session.options[name] for name in ("coach", "autoplay", "four_colours"))
        assert session.options.hand_order == "suit, high first"
        seats = session.snapshot()["seats"]
        assert (seats[1]["name"], seats[2]["player"]) == ("Ada", "random")


def test_the_other_target_keeps_the_focus_and_says_what_is_wrong(seat):
    host = seat(seed=1)
    host.table.press("Options", "Rules")
    box = host.table.dialog.get_by_label("Any other target")
    box.fill("48")
    for _ in range(3):
        host.page.keyboard.press("ArrowUp")
    for wrong in ("0", "1.5"):
        expect(box).to_be_focused()
        box.fill(wrong)
        host.page.keyboard.press("Enter")
        expect(host.table.dialog.get_by_role("alert")).to_contain_text("still 51")
    assert host.match.rules.target == 51


def test_one_key_leads_into_the_table_and_tab_stays_in_a_panel(seat):
    host = seat(seed=1)
    table, keys = host.table, host.page.keyboard
    keys.press("Alt+h")
    expect(table.hand.first).to_be_focused()
    keys.press("m")
    expect(table.dialog).to_be_visible()
    for key in ["Tab"] * 16 + ["Shift+Tab"] * 16:
        keys.press(key)
        assert table.dialog.evaluate("dialog => dialog.matches(':focus-within')")


def test_a_rule_changed_in_mid_match_waits_behind_a_badge(seat):
    host = seat(after_cards(moon_for_south(), 4))
    table = host.table
    table.press("Options", "Rules")
    table.dialog.get_by_label("50", exact=True).check()
    table.press("Done", "New rules next match")
    assert host.match.rules.target == 100
    table.press("Restart now", "New match")
    expect(table.root.locator(".progress")).to_contain_text("to 50")
    expect(table.root.locator(".badge")).to_have_count(0)


def test_sounds_are_off_until_chosen_and_speed_is_live(seat):
    host = seat(opening_lead())
    table = host.table
    host.page.evaluate(
        """() => { window.sounds = 0; const { start } = AudioBufferSourceNode.prototype;
          AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at) }
        }"""
    )
    table.move(Mouse)
    table.wait_for_turn()
    assert host.page.evaluate("sounds") == 0
    table.press("Menu")
    table.dialog.get_by_label("4×").check()
    table.press("Options", "Table")
    table.dialog.get_by_label("Sounds").check()
    table.press("Close")
    table.move(Mouse)
    host.page.wait_for_function("sounds > 0")
    assert host.session.options["speed"] == 4


def test_the_cards_still_out_are_listed_and_a_sure_hand_is_claimed(seat):
    host = seat(after_cards(moon_for_south(), 40))
    table, keys = host.table, host.page.keyboard
    table.press("Cards out")
    listed = table.cards(table.dialog.locator("[data-card]"))
    assert sorted(listed) == sorted(map(str, host.match.view("south").unseen))
    keys.press("o")
    expect(table.dialog).to_have_count(0)
    keys.press("c")
    table.wait_for_beat("sheet")
    assert host.match.scores == (0, 26, 26, 26)


def test_resigning_needs_confirming(seat):
    host = seat(seed=1)
    host.table.press("Menu", "Resign", "Keep playing")
    assert host.heard == []


def test_a_saved_match_is_continued_and_counted(seat):
    first = seat()
    for _ in range(2):
        first.table.move(Mouse)
    first.table.wait_for_turn()

    second = seat()
    table = second.table
    table.press("Continue")
    expect(table.hand).to_have_count(12)
    assert second.match == first.match
    table.press("Menu", "All hands")
    expect(table.dialog).to_contain_text("win")
    table.press("Cancel")
    assert not second.session.options.reveal
    table.press("Menu", "Resign", "Resign")
    table.wait_for_beat("final")
    table.press("Close", "Menu", "Statistics")
    expect(table.dialog.locator("dd").first).to_have_text("1")


def test_a_panel_that_is_asked_for_comes_into_sight(seat):
    host = seat(after_cards(moon_for_south(), 6), width=390, paused=True)
    table = host.table
    table.press("Step back")
    host.page.evaluate("document.body.style.paddingBottom = '900px'")
    table.timeline.evaluate("timeline => timeline.scrollIntoView()")
    table.press("Lines")
    expect(table.dialog).to_be_in_viewport(ratio=1)


def test_cards_out_leaves_the_trick_and_the_hand_in_sight(seat):
    table = seat(after_cards(moon_for_south(), 3), paused=True).table
    table.press("Cards out")
    table.rest()
    panel = table.dialog.bounding_box()
    expect(table.trick).to_have_count(3)
    for card in (*table.trick.all(), *table.hand.all()):
        box = card.bounding_box()
        assert box["x"] >= panel["x"] + panel["width"] or box["y"] >= panel["y"] + panel["height"]


def test_a_game_is_chosen_and_bad_values_are_refused_and_kept(seat):
    host = seat(seed=7)
    table, keyboard = host.table, host.page.keyboard
    title, queen = table.root.locator(".game-title"), table.dialog.get_by_label("queen of spades")
    expect(table.root.locator(".worth, .game-title")).to_have_count(0)
    table.press("Options")
    table.dialog.get_by_text("Plain").click()
    expect(title).to_have_text("Plain")
    table.dialog.get_by_text("House values").click()
    table.dialog.get_by_label("All hearts").fill("")
    queen.fill("9")
    expect(table.dialog.get_by_role("alert")).to_contain_text("At least 5 cards must cost points")
    table.press("Done", "Options")
    expect(queen).to_have_value("9")
    assert host.match.rules == Rules.named("plain")

    queen.focus()
    keyboard.press("ArrowUp")
    keyboard.type("-3")
    table.dialog.get_by_label("All clubs").fill("2")
    keyboard.press("Escape")
    expect(title).to_have_text("House values")
    own = Rules(target=50, card_points="hearts 0, clubs 2, Q♠ 9, Q♦ -3")
    assert host.match.rules == own
    expect(table.card("QD").locator(".worth")).to_have_text("−3")

    table.press("Options")
    table.dialog.get_by_text("Black Maria").click()
    expect(title).to_have_text("Black Maria")
    table.dialog.get_by_text("House values").click()
    expect(title).to_have_text("House values")
    assert host.match.rules.values == own.values
