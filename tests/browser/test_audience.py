"""A teacher in JupyterLab, and students with phones."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .guest import PHONE, Guest
from .table import CORNER
from .test_guests import SAVE_WIDGET_STATE

TABLE = """from hearts_widget import Exercise, HeartsWidget
game = HeartsWidget(Exercise.examples()["following-1"].match, players=["classic"] * 4, speed=8)
game"""


def tap(phone, *cards):
    for card in cards:
        phone.page.locator(f'.hand .legal[data-card="{card}"]').tap(position=CORNER)


def says(phone, text):
    expect(phone.page.locator(".bubble, .ex-feedback h3")).to_contain_text(text)


def test_a_lecture_by_clicker_and_from_a_cell(browser, lab, notebook):
    book = notebook(TABLE, 'game.audience.ask(Exercise.examples()["passing-1"])')
    book.run(0)
    table, keys = book.table(0), book.page.keyboard
    status = table.pane.locator(".room-status")

    def click(key, until):
        keys.press(key)
        expect(table.pane.locator(".button-primary")).to_have_text(until)

    table.press("Ask the room")
    expect(table.pane).to_contain_text("Phones cannot reach this yet")
    assert table.face_up() == set(table.cards())
    url = table.pane.get_by_role("link").get_attribute("href")
    base, code = url.split("#")
    early, late = Guest(browser, PHONE), Guest(browser, PHONE)
    early.page.goto(url)
    tap(early, "9S", "AS")
    says(early, "You voted A♠")
    early.page.reload()
    says(early, "You voted A♠")
    late.page.goto(f"{base}#{code[:-1]}")
    late.page.get_by_label("The code").fill(f" {code[:3].upper()} {code[3:]}.")
    late.page.get_by_role("button", name="Join").tap()
    says(late, "Tap a card")
    late.page.evaluate("sockets.at(-1).send = () => sockets.at(-1).close()")
    tap(late, "JS")
    expect(status).to_have_text("2 of 2 voted")
    expect(table.root.locator(".card-badge")).to_have_count(0)

    keys.press("z")
    click("PageDown", "Show the split")
    click("PageUp", "Close voting")
    for phone, card in ((early, "QS"), (late, "AS")):
        says(phone, "vote again")
        tap(phone, card)
    expect(status).to_have_text("2 of 2 voted")
    for label in ("Show the split", "Reveal", "Go on"):
        click("PageDown", label)
    expect(status).to_have_text("1 of 2 got it right. Before, 0 of 2 did.")
    expect(table.card("QS").locator(".card-badge")).to_have_text(["1", "0"])
    says(early, "Right: Q♠")
    says(late, "Not A♠")
    assert Axe().run(late.page).response["violations"] == []
    click("PageDown", "Ask the room")

    keys.press("q")
    says(early, "vote again")
    table.pane.get_by_role("button", name="Inspector").click()
    says(early, "Voting has closed")
    table.pane.get_by_role("button", name="Room").click()

    table.pane.get_by_label("The room plays South").click()
    table.pane.get_by_label("60 s").click()
    expect(early.page.get_by_role("timer")).to_be_visible()
    for stop, go_on in (("Help", "Escape"), ("Pause", "k")):
        table.press(stop)
        expect(early.page.get_by_role("timer")).to_be_hidden()
        keys.press(go_on)
        expect(early.page.get_by_role("timer")).to_be_visible()
    says(early, "vote again")
    tap(early, "JS")
    expect(status).to_contain_text("1 of 2 voted")
    keys.press("PageDown")
    says(late, "The room played J♠")
    keys.press("z")

    book.run(1)
    says(early, "Tap three cards")
    tap(early, "QS", "KS", "2D", "2D", "AS")
    says(early, "You voted Q♠ K♠ A♠")
    card = book.page.locator(".hearts-audience")
    for name in ("Close voting", "Reveal"):
        card.get_by_role("button", name=name).click()
    says(early, "Right")
    says(late, "You did not vote")
    assert book.evaluate("game.audience.polls[0].counts.total()") == "2"

    book.command(SAVE_WIDGET_STATE)
    book.command("docmanager:save")
    book.command(SAVE_WIDGET_STATE)
    file = (lab.folder / "notebooks" / book.panel("context.path")).read_text("utf-8")
    assert "_snapshot" in file and code not in file
    for phone in (early, late):
        assert phone.errors == []
        phone.context.close()
