import os

import pytest
from playwright.sync_api import expect, sync_playwright

from .chromium import ADVICE, ARGUMENTS, find_chromium
from .host import Host
from .lab import Notebook, running_lab

# Only a failing test waits this long; a loaded machine may need much of it.
PATIENCE_MS = int(os.environ.get("HEARTS_WIDGET_PATIENCE_MS", "60000"))
LAPTOP = {"width": 1280, "height": 720}


@pytest.fixture(scope="package")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def seat(browser):
    """Opens a table in a plain page. A script error there fails the test."""
    pages, errors = [], []

    def seat(match=None, *, width=848, motion=False, touch=False, **options):
        page = browser.new_page(
            viewport=LAPTOP | {"width": width},
            reduced_motion="no-preference" if motion else "reduce",
            has_touch=touch,
        )
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return Host(page, match, **{"speed": 8, "adviser": "classic"} | options)

    yield seat
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="package")
def lab_context(browser):
    """Shared, with its one page, since loading Lab takes longer than most tests."""
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def notebook(lab, lab_context, request):
    """Opens a notebook of the given cells in JupyterLab. A test that fails takes its page away."""
    page, failures = next(iter(lab_context.pages), None), request.session.testsfailed
    page = page or lab_context.new_page()
    yield lambda *cells: lab.open(page, *cells)
    if request.session.testsfailed > failures:
        page.close()
    else:
        Notebook(page).close()
    lab.stop_kernels(lab_context.request)
