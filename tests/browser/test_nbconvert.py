"""An executed notebook as nbconvert's HTML, with no kernel and no network."""

import os
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

CELLS = {
    "table": "from hearts_widget import *\ngame = HeartsWidget(seed=1)\ngame",
    "box": "from ipywidgets import *\nVBox([Checkbox(), HBox([game])])",
    "exercise": (
        "match = Match.from_position('QS 4S 9H', leader='north', trick='KS 2S', seed=1)\n"
        "Exercise(match, 'Which card?', answer='QS')"
    ),
    "decision": "MonteCarlo(samples=5)(match.view('south'))",
}
OUTPUTS = ".jp-Cell-outputWrapper, .output_wrapper"
# An <img>, or the picture that a style paints on an empty widget: its height and its SVG.
PICTURES = """async output => {
  const found = [];
  for (const each of output.querySelectorAll("*")) {
    const painted = getComputedStyle(each, "::before");
    const uri = each.src ?? painted.backgroundImage.match(/data:[^"]+/)?.[0];
    const height = each.src ? each.height : parseFloat(painted.height);
    if (uri && each.checkVisibility()) found.push([height, await (await fetch(uri)).text()]);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("executed")
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS.values()]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "IPYTHONDIR": str(folder)}
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=120)
    return client.execute(env=environment, cwd=folder)


@pytest.mark.parametrize(
    ("template", "has_widget_state"), [("lab", True), ("lab", False), ("classic", True)]
)
def test_each_output_is_one_picture(browser, executed, tmp_path, template, has_widget_state):
    notebook = nbformat.v4.new_notebook(cells=executed.cells)
    if has_widget_state:
        notebook.metadata.widgets = executed.metadata.widgets
    path = tmp_path / "notebook.html"
    path.write_text(HTMLExporter(template_name=template).from_notebook_node(notebook)[0], "utf-8")

    with browser.new_context() as context:
        context.route("http*://**", lambda route: route.abort())
        page = context.new_page()
        page.goto(path.as_uri())
        outputs = dict(zip(CELLS, page.locator(OUTPUTS).all(), strict=True))
        words = {"table": "Pass three cards", "box": "Pass three cards", "exercise": "Which card?"}
        for name, text in words.items():
            ((height, svg),) = outputs[name].evaluate(PICTURES)
            assert height > 400
            assert text in svg
        expect(outputs["decision"].locator('tr[data-move="QS"]')).to_be_visible()
