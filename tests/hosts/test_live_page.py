"""A live page, with a local copy of Pyodide. No test asks for the default runtime."""

import pytest
from playwright.sync_api import expect

from hearts_widget import HeartsWidget
from hearts_widget.core.text import in_display_order
from hearts_widget.export.live import PYODIDE_VERSION

from ..browser.table import Mouse, Table
from .runtime import fetch_runtime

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

    def visit(game, runtime="pyodide"):
        game.export_html(tmp_path / "play.html", live=True, runtime=runtime)
        page.goto(f"{address}/play.html")

    return visit


def table_on(page):
    page.locator(".hearts-widget .shell, body > [role=alert] small").wait_for(timeout=STARTUP_MS)
    expect(page.locator("body > [role=alert]")).to_be_empty()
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
    table.play_out(Mouse)

    while not game.match.is_over:
        legal = in_display_order(game.view.legal)
        game.pass_cards(legal[-3:]) if game.view.is_passing else game.play(legal[0])
    expect(table.dialog.locator("li b")).to_have_text(list(map(str, sorted(game.match.scores))))

    table.press("Close")
    table.root.press("i")
    table.timeline.get_by_role("button", name="Step back").click()
    expect(table.pane.locator("[data-part=reason]")).to_contain_text("the only legal card")
    table.root.press("r")
    expect(table.pane).to_contain_text("Luck", timeout=STARTUP_MS)
    expect(table.notice).to_have_count(0)


def test_a_casual_match_survives_a_reload(page, visit):
    visit(HeartsWidget(speed=8, passing=False, coach=False))
    table = table_on(page)
    table.move(Mouse)
    table.wait_for_turn()
    hand = table.cards()
    page.reload()
    table = table_on(page)
    table.press("Continue")
    expect(table.hand).to_have_count(12)
    assert table.cards() == hand
    table.press("Menu")
    expect(table.button("Statistics")).to_be_visible()
    expect(table.button("Invite")).to_have_count(0)


@pytest.mark.parametrize(
    ("missing", "cause"),
    [("pyodide.mjs", "pyodide.mjs"), ("*.wasm", "pyodide.asm.wasm"), ("numpy*", "NumPy is")],
)
def test_it_says_what_the_runtime_lacks(page, visit, runtime, tmp_path, missing, cause):
    (tmp_path / "part").mkdir()
    for file in runtime.iterdir():
        if not file.match(missing):
            (tmp_path / "part" / file.name).symlink_to(file)
    visit(HeartsWidget(seed=1), "part")
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("could not be had from", timeout=STARTUP_MS)
    expect(alert.locator("small")).to_contain_text(cause)
    expect(page.get_by_role("img", name="Hearts table.")).to_be_visible()
