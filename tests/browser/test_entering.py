import random

from playwright.sync_api import expect

from hearts_widget import Match

REAL, _rng = Match(seed=3), random.Random(3)
while REAL.move_count < 14 or REAL.turn != 0:
    REAL = REAL.after(_rng.sample(REAL.view(REAL.turn).legal, 3 if REAL.deal.is_passing else 1))
DEAL = REAL.deal


def test_a_deal_is_typed_in_without_waiting_and_its_guesses_look_guessed(seat):
    host = seat(seed=1)
    table, keys = host.table, host.page.keyboard
    table.press("Menu", "Enter a game")
    prompt = table.dialog.locator("h2")
    expect(prompt).to_contain_text("13 cards")
    keys.type("".join(DEAL.hands[0]).replace("T", "10").lower())
    expect(prompt).to_contain_text("Which way")
    keys.press("l")
    expect(prompt).to_contain_text("passed to West")
    keys.type("".join(DEAL.passed_by(0) + DEAL.received_by(0)))
    expect(prompt).to_contain_text("What did West play")  # South has 2♣, so nobody is asked who led
    keys.type("".join(DEAL.played))
    keys.press("f")
    expect(table.root.locator(".hand .hinted")).to_have_count(1)
    assert host.match.view("south") == REAL.view("south")
    host.session.set_options(reveal=True)
    host.flush()
    guesses = table.root.locator("[data-guess]")
    expect(guesses).to_have_count(len(host.match.guessed))
    assert set(table.cards(guesses)) == set(host.match.guessed)


def test_a_pasted_slip_is_named_and_the_text_stays_to_be_mended(seat):
    host = seat(seed=1, width=390, touch=True)
    table, passed, received = host.table, DEAL.passed_by(0), DEAL.received_by(0)
    text = f"Hand: {DEAL.hands[0]}\nPassed left: {passed}\nReceived: {received}\n{DEAL.played}"
    table.press("Menu", "Enter a game", "Paste it")
    box = table.dialog.locator("textarea")
    box.fill(text + " <b>")
    table.button("Read it").tap()
    expect(table.dialog.locator(".refusal")).to_contain_text(
        f"Trick {DEAL.trick_number}: 'b' is not a card"
    )
    table.press("Close", "Menu", "Enter a game", "Paste it")
    expect(box).to_have_value(text + " <b>")
    box.fill(text)
    table.button("Read it").tap()
    expect(table.root.locator(".editor")).to_have_count(0)
    assert host.match == Match.from_play(text)
