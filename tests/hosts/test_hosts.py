"""A deal played by clicking in each host. Run with `pytest tests/hosts` and the `hosts` extra."""

import secrets

import nbformat
import pytest
from playwright.sync_api import expect

from hearts_widget import HeartsWidget

from ..browser.lab import Notebook
from ..browser.table import Table
from .lite import build_site
from .twin import RecordingMouse

OPTIONS = {"seed": 7, "target": 1, "speed": 8}
IMPORT = "from hearts_widget import HeartsWidget"
TABLE = f"HeartsWidget(**{OPTIONS})"
IN_A_BOX = f"""{IMPORT}
from ipywidgets import Checkbox, VBox, link

game, reveal = {TABLE}, Checkbox(description="Show all hands")
link((game, "reveal"), (reveal, "value"))
VBox([reveal, game])"""
MARIMO = f"""import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    {IMPORT}

    {{shown}}
"""
PYODIDE_STARTUP_MS = 300_000
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
)
# Cells for JupyterLite, and words that each one's output must have.
BEYOND_THE_TABLE = {
    "import hearts_widget as hw\nhw.Exercise.examples()['moon-1'].check('KH')": "K♥",
    "game.export_html('match.html').stat().st_size > 100_000": "True",
    "game.invite('west')": "JupyterLite",
    "print(hw.compare(['random'], deals=2))": "points a deal",
    "hw.review(game.match)": "Luck",
}
LOOPBACK = ("--no-browser", "--port=PORT")


def write_notebook(path, *cells, kernel="python3"):
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    metadata = {"kernelspec": {"name": kernel, "display_name": "Python", "language": "python"}}
    path.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


def play_a_deal(page):
    table = Table(page.locator(".hearts-widget"))
    table.wait_for_turn()
    table.press("Hint")
    expect(table.root.locator(".hand .hinted")).to_have_count(3)
    table.play_out(mouse := RecordingMouse())
    expect(table.dialog.locator("li b")).to_have_text(mouse.scores_at(HeartsWidget(**OPTIONS)))

    table.press("Close")
    table.root.press("t")
    table.timeline.get_by_role("button", name="Step back").click()
    table.wait_for_cursor(55)
    table.root.press("i")
    expect(table.pane.locator("[data-part=reason]")).to_contain_text("the only legal card")
    table.timeline.get_by_role("button", name="Now").click()
    table.wait_for_cursor(56)
    expect(table.notice).to_have_count(0)


def turn_the_hands_up(page):
    page.get_by_label("Show all hands").check()
    expect(page.locator(".hearts-widget .opponent .face")).to_have_count(39)
    page.get_by_label("Show all hands").uncheck()


def test_notebook_7(page, serve, tmp_path):
    write_notebook(tmp_path / "deal.ipynb", IN_A_BOX)
    token = secrets.token_hex()
    address = serve(
        *("notebook", *LOOPBACK, "--ip=127.0.0.1", "--allow-root"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
    )
    page.goto(f"{address}/notebooks/deal.ipynb?token={token}")
    notebook = Notebook(page).ready()
    notebook.run(0)
    turn_the_hands_up(page)
    play_a_deal(page)

    # Unlike Lab, it hears a key before the table does. X would cut the cell.
    table = Table(page.locator(".hearts-widget"))
    table.root.press("x")
    table.root.press("Shift+Enter")
    expect(page.locator(".jp-CodeCell .jp-InputPrompt")).to_have_text(["[2]:", "[ ]:"])


def test_voila(page, serve, tmp_path):
    write_notebook(tmp_path / "deal.ipynb", IN_A_BOX)
    page.goto(serve("voila", "deal.ipynb", *LOOPBACK, "--Voila.ip=127.0.0.1"))
    turn_the_hands_up(page)
    play_a_deal(page)


@pytest.mark.parametrize("shown", [TABLE, f"mo.ui.anywidget({TABLE})"], ids=["bare", "wrapped"])
def test_marimo(page, serve, tmp_path, shown):
    (tmp_path / "deal.py").write_text(MARIMO.replace("{shown}", shown))
    page.goto(serve("marimo", "run", "deal.py", "--headless", "--host=127.0.0.1", "--port=PORT"))
    play_a_deal(page)


def test_jupyterlite(page, serve, tmp_path):
    install = "%pip install --pre hearts-widget"
    write_notebook(
        tmp_path / "files" / "deal.ipynb", install, IN_A_BOX, *BEYOND_THE_TABLE, kernel="python"
    )
    build_site(tmp_path)
    address = serve("http.server", "PORT", "--bind=127.0.0.1", "--directory=site")
    page.goto(f"{address}/lab/index.html?path=deal.ipynb")
    page.wait_for_function(KERNEL_IS_IDLE, timeout=PYODIDE_STARTUP_MS, polling=500)
    notebook = Notebook(page)
    notebook.run(0)
    notebook.run(1)
    turn_the_hands_up(page)
    play_a_deal(page)

    for cell, words in enumerate(BEYOND_THE_TABLE.values(), 2):
        notebook.run(cell)
        expect(page.locator(".jp-CodeCell .jp-OutputArea").nth(cell)).to_contain_text(words)
