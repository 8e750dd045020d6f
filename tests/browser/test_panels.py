"""Options, the menu, and coming back to a saved match."""

from playwright.sync_api import expect

from hearts_widget import Rules

from .positions import after_cards, moon_for_south, opening_lead
from .table import Mouse


def test_every_option_reaches_python_and_is_remembered(seat):
    host = seat()
    dialog = host.table.dialog
    host.table.press("Options")
    dialog.get_by_label("Any other target").fill("75")
    dialog.get_by_label("Shooter −26").check()
    for switch in dialog.get_by_role("checkbox").all():
        switch.click()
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
        )
        assert session.options.coach
        seats = session.snapshot()["seats"]
        assert (seats[1]["name"], seats[2]["player"]) == ("Ada", "random")


def test_a_rule_changed_in_mid_match_waits_behind_a_badge(seat):
    host = seat(after_cards(moon_for_south(), 4))
    table = host.table
    table.press("Options")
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
    table.dialog.get_by_label("Sounds").check()
    table.dialog.get_by_label("4×").check()
    table.press("Close")
    table.move(Mouse)
    host.page.wait_for_function("sounds > 0")
    assert host.session.options["speed"] == 4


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
    table.press("Menu", "Resign", "Resign")
    table.wait_for_beat("final")
    table.press("Close", "Menu", "Statistics")
    expect(table.dialog.locator("dd").first).to_have_text("1")
