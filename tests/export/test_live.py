"""What a live page carries. tests/hosts/test_live_page.py plays one in a browser."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy
import pytest

from hearts_widget import Classic, Expert, HeartsWidget, MonteCarlo, Rules
from hearts_widget.export import live
from hearts_widget.table import Session

from .pages import part, unpacked

# With no site-packages, so that an import which the page lacks fails here. NumPy is added only
# once a message needs it, as the worker holds such a message until NumPy has come.
IN_THE_PAGE = """
import json, sys
packages, runtime, has_numpy = sys.argv[1:]
sys.path.insert(0, packages)
from hearts_widget.export.in_page import LiveTable

said = []
table = LiveTable(sys.stdin.read(), lambda text: said.append(json.loads(text)))

def seen():
    return [each["snapshot"] for each in said if "snapshot" in each][-1]

def product(left, right, out):
    out[...] = left @ right

def send(kind, **more):
    message = json.dumps({"type": kind, "revision": seen()["revision"], **more})
    if table.needs_numpy(message) and runtime not in sys.path:
        said.append({"type": "waited", "for": kind})
        sys.path.insert(0, runtime)
        list(table.load_expert(product)) if has_numpy else table.do_without_numpy("No NumPy.")
    table.handle(message)

send("pass", cards=seen()["legal"][:3])
for card in range(2):
    while seen()["computer_to_move"] and not seen()["paused"]:
        send("advance")
    if seen()["legal"] and not card:
        send("play", card=seen()["legal"][0])
send("look", cursor=None)
for kind in ("hint", "inspect", "review", *["past_matches"] * seen()["keeps_statistics"]):
    send(kind)
print(json.dumps(said))
"""


@pytest.fixture
def export(tmp_path):
    return lambda game, **more: game.export_html(tmp_path / "play.html", live=True, **more)


def run(path, files, has_numpy=True):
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
    command.append("yes" * has_numpy)
    return json.loads(subprocess.check_output(command, input=start.encode()))


def snapshots(said):
    return [each["snapshot"] for each in said if each["type"] == "snapshot"]


def waited_for(said):
    (kind,) = [each["for"] for each in said if each["type"] == "waited"]
    return kind


def test_a_lesson_page_runs_the_same_table_on_what_it_carries(export):
    players = ["human", Expert(samples=4), Classic(), "treesearch"]
    game = HeartsWidget(seed=3, players=players, adviser=Expert(8), coach=True, target=50)
    said = run(export(game), {})
    first, *_, hinted = snapshots(said)
    assert waited_for(said) == "pass"  # which the coach judges
    for field in ("target", "coach", "legal"):
        assert first[field] == game._snapshot[field]
    seated = [(seat["player"], seat["effort"]) for seat in first["seats"]]
    assert seated[:3] == [("human", None), ("expert", 4), ("classic", None)]
    game.pass_cards(first["legal"][:3])
    game.play(game._snapshot["legal"][0])
    assert hinted["hint"]["reason"] == game.hint().reason
    assert snapshots(said)[-1]["notices"] == []
    assert [each for each in said if "error" in each or each["type"] == "files"] == []


def test_a_page_of_a_study_has_its_lines_and_notes_even_from_a_casual_table(export, play_on):
    game = play_on(HeartsWidget(paused=True), 1)
    game.note("Taken back, but noted")
    game.undo()
    game.note("At the start")
    seen = run(export(game), files={})[0]["snapshot"]
    assert (seen["note"], seen["saving"]) == ("At the start", False)
    assert [each["note"] for each in seen["timeline"]["branches"]] == ["Taken back, but noted"]


def test_a_casual_page_deals_its_own_match_and_offers_it_again(export, monkeypatch, tmp_path):
    path = export(HeartsWidget(names=["You", "W", "N", "E"]))
    assert unpacked(path, "table")["setup"]["match"] is None

    said = run(path, {})
    assert waited_for(said) == "hint"
    assert [seat["name"] for seat in snapshots(said)[0]["seats"]] == ["You", "W", "N", "E"]
    assert snapshots(said)[-1]["hint"] and snapshots(said)[-1]["notices"] == []
    saved = {
        name: change["after"] for each in said for name, change in each.get("changes", {}).items()
    }
    monkeypatch.setenv("HEARTS_WIDGET_HOME", str(tmp_path / "after a reload"))
    assert snapshots(run(path, saved, has_numpy=False))[0]["resumable"]["deal"] == 1


def test_a_casual_page_is_the_same_whatever_its_author_has_played(export):
    game = HeartsWidget(passing=False)
    before = export(game).read_bytes()
    game.play(game.view.legal[0])
    assert export(game).read_bytes() == before


def test_what_needs_numpy_is_refused_in_words_if_it_never_comes(export):
    said = run(export(HeartsWidget(seed=1, players="strong")), {}, has_numpy=False)
    assert waited_for(said) == "advance"
    last = snapshots(said)[-1]
    assert last["paused"] and "No NumPy." in last["notices"][0]["text"]
    assert said[-1]["error"] == "No NumPy."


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


def test_a_casual_page_plays_the_authors_game(export):
    rules = Rules.named("black maria", no_trick_bonus=4)
    setup = unpacked(export(HeartsWidget(rules=rules)), "table")["setup"]
    assert Session(seed=1, **setup["options"]).match.rules == rules
