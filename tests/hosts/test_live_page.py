"""A live page, with a local copy of Pyodide. No test asks for the default runtime."""

import pytest
from playwright.sync_api import expect

from hearts_widget import HeartsWidget, Match, Rules
from hearts_widget.export.live import PYODIDE_VERSION

from ..browser.conftest import LAPTOP
from ..browser.positions import after_cards, moon_for_south
from ..browser.table import Mouse, Table
from .runtime import fetch_runtime
from .twin import RecordingMouse

STARTUP_MS = 300_000
PHONE = {"width": 390, "height": 760}


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    return fetch_runtime(tmp_path_factory.mktemp("runtime") / "pyodide", PYODIDE_VERSION, "numpy")


@pytest.fixture
def visit(page, serve, tmp_path, runtime):
    (tmp_path / "pyodide").symlink_to(runtime)
    address = serve("http.server", "PORT", "--bind=127.0.0.1")
    page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion="reduce")

    def visit(game, runtime="pyodide", page_name="play.html"):
        game.export_html(tmp_path / "play.html", live=True, runtime=runtime)
        page.goto(f"{address}/{page_name}")

    return visit


def table_on(page):
    page.locator(".hearts-widget .shell, #failure small").first.wait_for(timeout=STARTUP_MS)
    expect(page.locator("#failure")).to_be_empty()
    return Table(page.locator(".hearts-widget"))


def test_a_whole_match_on_a_phone_ends_as_in_python(page, visit):
    players = ["human", "expert", "strong", "classic"]
    game = HeartsWidget(seed=7, target=20, speed=8, players=players)
    visit(game)
    expect(page.get_by_role("img", name="Hearts table.")).to_be_visible()
    table = table_on(page)
    table.press("Hint")
    expect(table.root.locator(".hand .hinted")).to_have_count(3)
    assert set(table.cards(table.root.locator(".hand .hinted"))) == set(game.hint().move)
    table.play_out(mouse := RecordingMouse())
    expect(table.dialog.locator("li b")).to_have_text(mouse.scores_at(game))

    table.press("Close")
    table.root.press("i")
    table.timeline.get_by_role("button", name="Step back").click()
    expect(table.pane.locator("[data-part=reason]")).to_contain_text("the only legal card")
    table.root.press("r")
    expect(table.pane).to_contain_text("Luck", timeout=STARTUP_MS)
    expect(table.notice).to_have_count(0)


def play_a_card(table):
    table.move(Mouse)
    table.wait_for_turn()


def continued(page):
    table = table_on(page)
    table.press("Continue")
    expect(table.dialog).to_have_count(0)
    table.wait_for_turn()
    return table


def test_a_casual_match_and_its_study_survive_a_reload(page, visit):
    page.set_viewport_size(LAPTOP)
    visit(HeartsWidget(speed=8, passing=False, four_colours=True))
    table = table_on(page)
    for _ in range(3):
        play_a_card(table)
    as_played = table.cards()
    table.root.press("t")
    table.strip("Tricks").press("Home")
    table.press("Lines", "Play on from here")
    play_a_card(table)
    in_the_study = table.cards()
    assert (len(as_played), len(in_the_study)) == (10, 12)

    page.reload()
    table = continued(page)
    assert table.cards() == in_the_study
    expect(table.root).to_contain_class("four-colours")
    table.press("Lines 2", "Go back")
    expect(table.hand).to_have_count(10)
    assert table.cards() == as_played
    table.press("Menu")
    expect(table.button("Statistics")).to_be_visible()
    expect(table.button("Invite")).to_have_count(0)


def test_a_note_on_a_past_match_survives_a_reload(page, visit):
    page.set_viewport_size(LAPTOP)
    visit(HeartsWidget(speed=8, passing=False))
    table = table_on(page)
    play_a_card(table)
    table.press("Menu", "New match", "New match")

    def open_past_match():
        table.press("Menu", "Past matches")
        table.dialog.locator("[data-act=open]").click(timeout=STARTUP_MS)
        table.wait_for_cursor(0)

    open_past_match()
    for text in ("First", "Later"):  # of one length, so that only the file's time tells them apart
        table.root.press("a")
        table.dialog.get_by_role("textbox").fill(text)
        table.press("Save")
        expect(table.dialog).to_have_count(0)
    page.reload()
    table = table_on(page)
    open_past_match()
    expect(table.root.locator(".note-text")).to_have_text("Later")


def test_the_older_of_two_tabs_stops_saving_and_says_so(page, visit, context):
    visit(HeartsWidget(speed=8, passing=False))
    older = table_on(page)
    play_a_card(older)
    tab = context.new_page()
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(page.url)
    table_on(tab)
    play_a_card(older)

    newer = continued(tab)
    assert set(newer.cards()) == set(older.cards())
    expect(older.notice).to_contain_text("stopped saving. Another tab has taken over this match.")
    for _ in range(3):
        play_a_card(newer)
    play_a_card(older)
    expect(newer.notice).to_have_count(0)
    hand = set(newer.cards())
    tab.close()
    page.reload()
    assert set(continued(page).cards()) == hand and len(hand) == 8


def test_think_shows_what_clairvoyant_solved_and_review_has_hindsight(page, visit):
    page.set_viewport_size(LAPTOP)
    ending = after_cards(Match(seed=1, rules=Rules(passing=False, target=1)), 32)
    game = HeartsWidget(ending, players=["clairvoyant"] * 4, speed=8)
    visit(game)
    table, decision = table_on(page), game.think()
    assert decision.reason.startswith("Solved with open hands")
    table.press("Think")
    table.pane.get_by_role("button", name="Concludes").click(timeout=STARTUP_MS)
    expect(table.pane).to_contain_text(decision.reason)
    table.press("Step")
    expect(table.trick).to_have_count(1)
    assert table.cards(table.trick) == [decision.move]

    table.press("Play")
    while not game.match.is_over:
        game.step()
    scores = [str(score) for score in sorted(game.match.scores)]
    expect(table.dialog.locator("li b")).to_have_text(scores, timeout=STARTUP_MS)
    table.press("Close")
    table.root.press("r")
    table.pane.get_by_role("button", name="Hindsight").click(timeout=STARTUP_MS)
    expect(table.pane).to_contain_text("Hindsight, not a verdict.")
    expect(table.notice).to_have_count(0)


def test_a_sure_hand_is_claimed(page, visit):
    visit(HeartsWidget(after_cards(moon_for_south(target=1), 40), speed=8))
    table = table_on(page)
    table.press("Claim the rest")
    expect(table.dialog.locator("li b")).to_have_text(["0", "26", "26", "26"])


def test_cards_are_played_while_numpy_is_on_its_way_and_after_it_fails(page, visit, context):
    held = []
    context.route("**/numpy-*", lambda route: held.append(route))
    visit(HeartsWidget(seed=1, passing=False, speed=8))
    table = table_on(page)
    play_a_card(table)
    table.press("Hint")
    expect(page.locator("#held-up")).to_contain_text("Still loading Expert")

    (request,) = held
    request.abort()
    expect(page.locator("#failure")).to_contain_text("need NumPy, which could not be had from")
    expect(page.locator("#held-up")).to_be_empty()
    expect(table.notice).to_contain_text("That needs NumPy")
    play_a_card(table)
    expect(table.hand).to_have_count(11)


@pytest.mark.parametrize(
    ("missing", "cause"),
    [("pyodide.mjs", "pyodide.mjs"), ("*.wasm", "pyodide.asm.wasm")],
)
def test_it_says_what_the_runtime_lacks(page, visit, runtime, tmp_path, missing, cause):
    (tmp_path / "part").mkdir()
    for file in runtime.iterdir():
        if not file.match(missing):
            (tmp_path / "part" / file.name).symlink_to(file)
    visit(HeartsWidget(seed=1), "part")
    alert = page.locator("#failure")
    expect(alert).to_contain_text("could not be had from", timeout=STARTUP_MS)
    expect(alert.locator("small")).to_contain_text(cause)
    expect(page.get_by_role("img", name="Hearts table.")).to_be_visible()


def test_it_plays_in_a_sandboxed_frame_that_cannot_save(page, visit, context, tmp_path):
    def allow_other_origins(route):
        response = route.fetch()
        route.fulfill(
            response=response, headers=response.headers | {"access-control-allow-origin": "*"}
        )

    context.route("**/pyodide/*", allow_other_origins)
    frame = '<iframe sandbox="allow-scripts" src="play.html" width=370 height=700></iframe>'
    (tmp_path / "course.html").write_text(frame)
    visit(HeartsWidget(speed=8, passing=False), page_name="course.html")
    table = table_on(page.frames[1])
    play_a_card(table)
    expect(table.hand).to_have_count(12)
    expect(table.notice).to_have_count(0)
