import re
from pathlib import Path

import pytest

import hearts_widget

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
EXAMPLES = {
    page: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S) for page in PAGES
}


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def local_links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def anchors(page):
    """The anchor that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLES[page]], ids=page_name)
def test_the_pages_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert EXAMPLES[ROOT / "README.md"]
    names = {}
    for block in EXAMPLES[page]:
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_the_pages_links_lead_somewhere(page):
    assert [link for link in local_links(page) if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    assert set(map(page_name, MANUAL)) - set(local_links(ROOT / "README.md")) == set()


def test_every_public_name_is_in_the_reference():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in hearts_widget.__all__ if f"`{name}" not in reference] == []
