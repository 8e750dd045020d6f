"""The table as a citizen of real JupyterLab."""

from playwright.sync_api import expect

from .table import Mouse

IMPORT = "from hearts_widget import HeartsWidget\n"
LESSON = IMPORT + "game = HeartsWidget(seed=7, speed=8)\ngame"
MOVES = "game.match.moves"
HAS_PICTURE = """() => [...document.querySelectorAll(".jp-OutputArea-output")]
  .map(output => getComputedStyle(output, "::before"))
  .some(style => style.backgroundImage.includes("image/svg+xml") && parseInt(style.height) > 100)"""


def play(table, moves):
    for _ in range(moves):
        table.move(Mouse)
    table.wait_for_turn()


def test_a_whole_match_by_clicks_survives_a_rerun_and_a_kernel_restart(notebook):
    lab = notebook(IMPORT + "game = HeartsWidget(speed=8, target=1)\ngame")
    lab.run(0)

    def come_back_after(interruption, moves):
        table = lab.table(0)
        play(table, moves)
        before = lab.evaluate(MOVES), table.cards(), table.labels(table.trick)
        interruption(table)
        lab.run(0)
        table.root.get_by_role("button", name="Continue").click()
        expect(table.dialog).to_have_count(0)
        assert (lab.evaluate(MOVES), table.cards(), table.labels(table.trick)) == before

    def restart(table):
        lab.restart_kernel()
        expect(table.notice).to_contain_text("run the cell again to continue")

    come_back_after(lambda table: None, moves=2)
    come_back_after(restart, moves=4)
    table = lab.table(0)
    table.play_out(Mouse)
    scores = sorted(map(int, table.dialog.locator("li b").all_inner_texts()))
    assert lab.evaluate("game.match.is_over, sorted(game.match.scores)") == f"(True, {scores})"


def test_the_table_fits_a_laptop_and_keeps_its_keys(notebook):
    lab = notebook(LESSON, "'a neighbour'")
    lab.run(0)
    table, keyboard = lab.table(0), lab.page.keyboard
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()

    def check_is_all_in_sight():
        box = table.root.bounding_box()
        assert room["y"] <= box["y"] + 1
        assert box["y"] + box["height"] <= room["y"] + room["height"] + 1

    check_is_all_in_sight()
    table.press("Menu", "Timeline")
    check_is_all_in_sight()
    table.press("Inspector")
    expect(table.root).to_contain_class("beside")
    check_is_all_in_sight()
    table.press("Close Inspector", "Menu", "Timeline")

    def notebook_state():
        cells = "model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        return lab.panel(cells), lab.panel("content.activeCellIndex"), lab.panel("content.mode")

    before = notebook_state()
    play(table, 2)
    box = table.root.bounding_box()
    for key in [*"xddabcvyj12m", "Escape", "ArrowDown", "ArrowUp", "s", *"xdd", "Escape", "x"]:
        keyboard.press(key)
    assert table.root.bounding_box() == box
    table.press("Options", "Players")
    name = table.dialog.get_by_label("West’s name")
    name.clear()
    name.press_sequentially("Max ddb")
    keyboard.press("Escape")
    keyboard.press("x")
    expect(table.root.locator(".plate-name").nth(1)).to_have_text("Max ddb")
    assert notebook_state() == before

    moves = lab.evaluate(MOVES)
    lab.evaluate("globals().update(kept=game)")
    table.legal.first.focus()
    keyboard.press("Shift+Enter")
    lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")
    assert lab.evaluate("kept.match.moves") == moves


def test_two_views_and_a_reload_keep_every_move(notebook):
    lab = notebook(LESSON, "game")
    lab.run(0)
    lab.run(1)
    for cell in (0, 1, 0, 1):
        play(lab.table(cell), 1)
    hand = lab.table(1).cards()
    assert len(hand) == 10
    expect(lab.table(0).hand).to_have_count(10)
    moves = lab.evaluate(MOVES)

    lab.command("docmanager:save")
    lab.page.reload()
    table = lab.ready().table(0)
    assert (table.cards(), lab.evaluate(MOVES)) == (hand, moves)
    play(table, 1)
    assert lab.evaluate("len(game.view.hand)") == "9"


def test_five_tables_play_apart_and_all_notice_a_crash(notebook):
    lab = notebook(
        IMPORT + "games = [HeartsWidget(seed=n, speed=8) for n in range(5)]\ndisplay(*games)"
    )
    lab.run(0)
    for nth in (0, 2, 4, 2):
        play(lab.table(0, nth), 1)
    shown = "[(len(game.view.passed), len(game.view.hand)) for game in games]"
    assert lab.evaluate(shown) == "[(3, 13), (0, 13), (3, 12), (0, 13), (3, 13)]"

    lab.crash_kernel()
    expect(lab.page.locator(".notice", has_text="has stopped")).to_have_count(5)


def test_without_its_kernel_a_table_says_so_and_reopens_as_a_picture(notebook):
    lab = notebook(LESSON)
    lab.run(0)
    table = lab.table(0)
    play(table, 1)
    assert not lab.page.evaluate(HAS_PICTURE)
    lab.command("docmanager:save")
    lab.shut_down_kernel()
    Mouse.choose(table, table.cards(table.legal)[0])
    expect(table.notice).to_contain_text("has stopped")
    expect(table.hand).to_have_count(13)

    lab.page.reload()
    lab.page.wait_for_function(HAS_PICTURE)
    expect(lab.page.locator(".hearts-widget")).to_have_count(0)
