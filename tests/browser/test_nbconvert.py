"""An executed notebook as nbconvert's HTML, with no kernel and no network."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from hearts_widget.drawing.bundles import bundle

from .built_lesson import check_lesson, execute_lesson

# As Jupyter's managers give a widget that they have drawn from saved state: it has no comm.
FROM_SAVED_STATE = """async source => {
  const { render } = (await import(URL.createObjectURL(
    new Blob([source], { type: "text/javascript" })))).default;
  render({ model: { widget_manager: { has_model() {} }, set: () => ({}) }, el: document.body });
}"""


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    return execute_lesson(tmp_path_factory.mktemp("executed"))


@pytest.mark.parametrize(
    ("template", "has_widget_state"), [("lab", True), ("lab", False), ("classic", False)]
)
def test_a_lesson_shows_and_answers(context, executed, tmp_path, template, has_widget_state):
    notebook = nbformat.v4.new_notebook(cells=executed.cells)
    if has_widget_state:
        notebook.metadata.widgets = executed.metadata.widgets
    path = tmp_path / "notebook.html"
    path.write_text(HTMLExporter(template_name=template).from_notebook_node(notebook)[0], "utf-8")
    context.route("http*://**", lambda route: route.abort())
    page = context.new_page()
    page.goto(path.as_uri())
    check_lesson(page)


@pytest.mark.parametrize("name", ["widget.js", "exercise.js"])
def test_a_widget_with_no_kernel_says_so_and_offers_nothing_to_press(context, name):
    page = context.new_page()
    page.evaluate(FROM_SAVED_STATE, bundle(name))
    expect(page.locator("body")).to_contain_text("no kernel")
    expect(page.get_by_role("button")).to_have_count(0)
