"""What a live page carries. tests/hosts/test_live_page.py plays one in a browser."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy
import pytest

from hearts_widget import Classic, Expert, HeartsWidget, MonteCarlo
from hearts_widget.export import live

from .pages import part, unpacked

# With no site-packages but NumPy, so that an import which the page lacks fails here.
IN_THE_PAGE = """
import json, sys
sys.path[:0] = sys.argv[1:3]
import numpy
from hearts_widget.export.in_page import open_table

said = []
def product(left, right, out): numpy.matmul(left, right, out=out)
handle = open_table(sys.stdin.read(), lambda text: said.append(json.loads(text)), product)
seen = said[0]["snapshot"]
cards = seen["legal"][:3]
for message in ({"type": "hint"}, {"type": "pass", "cards": cards}):
    handle(json.dumps({**message, "revision": seen["revision"]}))
for question in ("inspect", "review"):
    handle(json.dumps({"type": question}))
print(json.dumps(said))
"""


@pytest.fixture
def export(tmp_path):
    return lambda game, **more: game.export_html(tmp_path / "play.html", live=True, **more)


def run(path, files):
    folder = path.parent
    ZipFile(BytesIO(part(path, "packages"))).extractall(folder / "packages")
    (folder / "runtime").mkdir(exist_ok=True)
    site = Path(numpy.__file__).parents[1]
    # Pyodide's Python is new enough for htpy to need no typing_extensions.
    for each in [*site.glob("numpy*"), *site.glob("typing_extensions.py")]:
        if not (folder / "runtime" / each.name).exists():
            (folder / "runtime" / each.name).symlink_to(each)
    start = json.dumps({"setup": unpacked(path, "table")["setup"], "files": files})
    command = [sys.executable, "-IS", "-c", IN_THE_PAGE, folder / "packages", folder / "runtime"]
    return json.loads(subprocess.check_output(command, input=start.encode()))


def snapshots(said):
    return [each["snapshot"] for each in said if each["type"] == "snapshot"]


def test_a_lesson_page_runs_the_same_table_on_what_it_carries(export):
    players = ["human", Expert(samples=4), Classic(), "treesearch"]
    game = HeartsWidget(seed=3, players=players, adviser=Expert(8), coach=True, target=50)
    said = run(export(game), {})
    first, hinted, *_ = snapshots(said)
    for field in ("target", "coach", "legal"):
        assert first[field] == game._snapshot[field]
    seated = [(seat["player"], seat["effort"]) for seat in first["seats"]]
    assert seated[:3] == [("human", None), ("expert", 4), ("classic", None)]
    assert hinted["hint"]["reason"] == game.hint().reason
    assert snapshots(said)[-1]["notices"] == []
    assert [each for each in said if "error" in each or each["type"] == "files"] == []


def test_a_casual_page_deals_its_own_match_and_offers_it_again(export, monkeypatch, tmp_path):
    monkeypatch.setenv("LOGNAME", "the-author")
    path = export(HeartsWidget(adviser="classic", names=["the-author", "W", "N", "E"]))
    contents = unpacked(path, "table")
    assert contents["setup"]["match"] is None
    assert "the-author" not in path.read_text("utf-8") + json.dumps(contents)

    said = run(path, {})
    assert [seat["name"] for seat in snapshots(said)[0]["seats"]] == ["You", "W", "N", "E"]
    (saved,) = [each["files"] for each in said if each["type"] == "files"]
    monkeypatch.setenv("HEARTS_WIDGET_HOME", str(tmp_path / "after a reload"))
    assert snapshots(run(path, saved))[0]["resumable"]["deal"] == 1


def test_each_carried_package_has_its_licence(export):
    names = ZipFile(BytesIO(part(export(HeartsWidget(seed=1)), "packages"))).namelist()
    assert {name.split("/")[1] for name in names if "licences/" in name} >= set(
        live.BUNDLED_PACKAGES
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": lambda view: view.legal[0]}, "West's player.*custom bot"),
        ({"players": MonteCarlo(playout="classic")}, "no setting but their effort"),
        ({"players": Expert(seed=2)}, "no setting but their effort"),
        ({"adviser": lambda view: view.legal[0]}, "The adviser"),
        ({"players": ["human", "guest", "classic", "classic"]}, "cannot seat a guest"),
    ],
)
def test_what_cannot_run_there_is_refused(export, tmp_path, options, reason):
    with pytest.raises(ValueError, match=reason):
        export(HeartsWidget(seed=1, **options))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "given", ["lib/pyodide", " lib/pyodide/", "lib\\pyodide", "lib/pyodide/pyodide.mjs"]
)
def test_a_runtime_is_a_folder_however_it_is_typed(export, given):
    path = export(HeartsWidget(seed=1), runtime=given)
    assert unpacked(path, "table")["runtime"] == "lib/pyodide/"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"runtime": "pyodide"}, "only for a live page"),
        ({"live": True, "runtime": ""}, "must name a folder"),
        ({"live": "yes"}, "live must be"),
        ({"inspector": 1}, "inspector must be"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        HeartsWidget(seed=1).export_html(tmp_path / "play.html", **arguments)
