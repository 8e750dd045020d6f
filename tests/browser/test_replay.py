"""The file that export_html writes."""

import re

import pytest
from playwright.sync_api import expect

from hearts_widget import Card, Classic, Decision, HeartsWidget, MonteCarlo

from .positions import after_cards, moon_for_south
from .table import Table

MARKUP = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture
def visit(context, tmp_path):
    """Exports a table and opens the file. An error, or a request for anything else, fails."""
    path, trouble = tmp_path / "match.html", []
    page = context.new_page()
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda said: said.type == "error" and trouble.append(said.text))
    page.on("dialog", lambda dialog: trouble.append(dialog.message))
    requests = []
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def visit(game, address="", *, framed=False, **options):
        game.export_html(path, **options)
        course = tmp_path / "course.html"
        frame = f'<iframe sandbox="allow-scripts" src="match.html{address}" width=900 height=700>'
        course.write_text(frame + "</iframe>")
        page.goto(course.as_uri() if framed else path.as_uri() + address)
        place = page.frames[1] if framed else page
        return Table(place.locator(".hearts-widget"))

    yield visit
    own_files = {file.as_uri() for file in tmp_path.iterdir()}
    assert {url for url in requests if not url.startswith(("data:", "blob:"))} <= own_files
    assert trouble == []


def slider(table):
    return table.root.get_by_role("slider", name="Deals")


@pytest.mark.parametrize("framed", [False, True], ids=["file", "sandboxed frame"])
def test_a_match_steps_and_scrubs_with_its_reasons(visit, play_on, framed):
    game = play_on(HeartsWidget(seed=1, target=30, speed=8))
    match, table = game.match, visit(game, framed=framed)
    expect(table.root.locator(".opponent .face")).to_have_count(39)
    assert set(table.cards()) == set(match.deals[0].hands[0])

    table.press("Step")
    expect(slider(table)).to_have_attribute("aria-valuenow", "1")
    table.press("Step")
    expect(table.prompt).to_contain_text(game.decisions[0].reason)

    slider(table).press("ArrowRight")
    expect(table.root.locator(".progress")).to_contain_text("Deal 2")
    expect(table.hand).to_have_count(13)
    assert set(table.cards()) == set(match.deals[1].hands[0])

    slider(table).press("End")
    expect(table.dialog.locator("li b")).to_have_text(list(map(str, sorted(match.scores))))
    expect(table.root.get_by_role("button", name="New match")).to_have_count(0)


def test_it_opens_at_the_move_in_its_address_and_plays_to_the_end(visit, play_on):
    game = play_on(HeartsWidget(after_cards(moon_for_south(), 40), speed=8), 2)
    table = visit(game, "#move=44")
    expect(slider(table)).to_have_attribute("aria-valuenow", "44")
    table.page.keyboard.press("ArrowLeft")
    expect(slider(table)).to_have_attribute("aria-valuenow", "43")
    table.press("Play")
    expect(slider(table)).to_have_attribute("aria-valuenow", str(len(game.match.moves)))
    table.page.evaluate("location.hash = 'move=3'")
    expect(slider(table)).to_have_attribute("aria-valuenow", "3")


def test_it_has_the_tables_colours_and_order_until_the_reader_chooses(visit):
    game = HeartsWidget(seed=1, players=["classic"] * 4, four_colours=True, hand_order="rank")
    game.step()
    table = visit(game)
    expect(table.root).to_contain_class("four-colours")
    expect(table.hand).to_have_count(13)
    ranks = [Card(card).rank for card in table.cards()]
    assert ranks == sorted(ranks)

    table.press("Menu", "Options")
    table.dialog.get_by_text("Four colours").click()
    table.page.keyboard.press("Escape")
    table.press("Step")
    table.wait_for_cursor(1)
    expect(table.root).not_to_contain_class("four-colours")


def test_names_and_reasons_stay_text(visit):
    def bot(view):
        return Decision(Classic()(view).move, MARKUP)

    game = HeartsWidget(
        seed=1, players=[bot] * 4, names=["</title>&", MARKUP, "N", "E"], passing=False
    )
    game.step()
    table = visit(game, "#move=1")
    expect(table.prompt).to_contain_text(MARKUP)
    assert table.page.title().startswith("Hearts: </title>&, </script><img")
    expect(table.page.locator('img[src="x"]')).to_have_count(0)


def test_the_inspector_steps_through_the_imagined_deals_that_were_kept(visit):
    game = HeartsWidget(seed=1, players=[MonteCarlo(samples=15)] * 4, passing=False)
    game.step(), game.step()
    table = visit(game, "#move=2", framed=True, inspector=True)
    table.press("Inspector")
    expect(table.pane).to_contain_text(game.decisions[1].reason)
    expect(table.pane.get_by_role("button", name=re.compile("Compare|Review"))).to_have_count(0)
    table.press("Imagines")
    for button, deal in (("One on", 3), ("One on", 5), ("One back", 3), ("To the end", 15)):
        table.press(button)
        expect(table.pane).to_contain_text(f"Deal {deal} of 15")
    table.press("Step back", "Step back")
    expect(table.pane).to_contain_text("No move yet")


def test_a_damaged_file_says_so(context, tmp_path):
    path = HeartsWidget(seed=1).export_html(tmp_path / "match.html")
    path.write_text(path.read_text("utf-8").replace('id="match">H4sI', 'id="match">'), "utf-8")
    page = context.new_page()
    page.goto(path.as_uri())
    expect(page.locator("main")).to_contain_text("the file is damaged")


def test_a_replay_shows_its_game(visit):
    table = visit(HeartsWidget(seed=7, rules="spot"), reveal=True)
    expect(table.root.locator(".game-title")).to_have_text("Spot")
    assert sum(map(int, table.root.locator(".worth").all_text_contents())) == 129
