"""The real table as one HTML file, whose Session runs in Pyodide (`in_page.py`)."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import distributions
from importlib.util import find_spec
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from markupsafe import Markup

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.core.checks import path_text
from hearts_widget.core.saves.files import StrPath
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.picture import Scene, picture_of
from hearts_widget.export.pages import pack_json, script_page
from hearts_widget.players.registry import built_in_name
from hearts_widget.players.seating import HUMAN, SeatedPlayer, built_in, parse_player
from hearts_widget.storage.autosave_format import to_autosave
from hearts_widget.table.options import SWITCHES, Options
from hearts_widget.table.saved_lines import saved_table_of
from hearts_widget.table.snapshots.visibility import public_view
from hearts_widget.table.state import State

PYODIDE_VERSION = "314.0.8"
DEFAULT_RUNTIME = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
BUNDLED_PACKAGES = ("htpy", "markupsafe", "platformdirs", "threadpoolctl")
"""The packages that a Session imports, apart from NumPy. Each runs as pure Python."""

_FOLDERS_LEFT_OUT = {
    "__pycache__",
    "bridges",
    "cli",
    "course",
    "grader",
    "guests",
    "notebooks",
    "widget",
}
_STYLE = """
main, [role=alert] { max-width: 1200px; margin: auto }
@media (width > 640px) { main { padding: 16px } }
main > img { display: block; max-width: 100%; margin: auto }
.progress, [role=alert]:not(:empty) { padding: 1em; text-align: center; overflow-wrap: anywhere }
[role=alert]:not(:empty) { margin-top: .5em; border-radius: .6em; background: #c98a0030 }
#held-up:not(:empty) { position: fixed; z-index: 1; inset: .6em 0 auto; width: fit-content;
  max-width: 80%; margin: auto; padding: .5em 1em; border-radius: 1.2em; pointer-events: none;
  background: #10202e; color: #fff; text-align: center }
small:empty { display: none }
progress { display: block; width: min(20em, 80%); margin: 0 auto .5em; accent-color: #1f7a50 }
small { display: block; margin-top: .6em; opacity: .75; white-space: pre-wrap }
"""


def live_page(state: State, scene: Scene, runtime: StrPath | None) -> str:
    if state.notes_of_match or state.visit or state.match.is_entered:
        state = replace(state, is_casual=False)  # a study is handed out with its cards
    contents = {
        "worker": bundle("worker.js"),
        "runtime": _runtime_address(runtime),
        "setup": _setup(state),
    }
    if state.is_casual:  # the reader gets other cards, so nothing of the author's match is shown
        scene = Scene(public_view(Match(seed=0).view(Seat.SOUTH)), status_text="Shuffling…")
    body = (
        '<p role="alert" id="failure"></p><p role="alert" id="full"></p>'
        f'<main>{picture_of(scene).html}<div class="progress">'
        '<progress aria-label="Loading" value="0">'
        '</progress><span role="status">Loading…</span></div></main>'
        '<p role="status" id="held-up"></p>'
        f'<script type="text/plain">This page also carries {", ".join(BUNDLED_PACKAGES)} and '
        'hearts-widget, each with its licence, in the zip that is named "packages" below.</script>'
    )
    parts = {
        "table": pack_json(contents),
        "widget": pack_json(bundle("widget.js")),
        "packages": _zip_packages(),
    }
    return script_page(
        "Hearts", "live.js", parts, style=_STYLE, body=Markup(body), is_offline=False
    )


def _runtime_address(runtime: object) -> str:
    if runtime is None:
        return DEFAULT_RUNTIME
    address = (
        path_text(runtime, "runtime", 'a folder, such as "pyodide"').strip().replace("\\", "/")
    )
    return address.removesuffix("pyodide.mjs").removesuffix("pyodide.js").rstrip("/") + "/"


def _setup(state: State) -> dict[str, Any]:
    """The page's options. A casual table sends only those changed, so the reader's own apply."""
    options, usual = state.options, Options()
    if state.has_guests:
        raise ValueError("A live page has no server, so it cannot seat a guest.")
    players = [
        _name_and_effort(each, f"{seat}'s player")
        for seat, each in zip(SEATS, options.seated, strict=True)
    ]
    given = {name: options[name] for name in (*SWITCHES, "hand_order", "speed")}
    if state.is_casual:
        watched = {"paused", "reveal"} if not options.people else set()
        given = {k: v for k, v in given.items() if v != usual[k] or k in watched}
        rules = rules_to_json(options.rules)
        given |= {name: rules[name] for name in rules if options[name] != usual[name]}
    if tuple(options.names) != options.default_names:
        given["names"] = list(options.names)
    is_usual = state.is_casual and options.kinds == usual.kinds
    adviser = _name_and_effort(parse_player(options.adviser), "The adviser")
    return {
        "match": None if state.is_casual else _study(state),
        "players": None if is_usual else players,
        "adviser": None if state.is_casual and options.adviser == usual.adviser else adviser,
        "options": given,
    }


def _study(state: State) -> dict[str, Any]:
    """The match as a save, less the lines that were only taken back."""
    table, history = saved_table_of(state), state.history
    lines = tuple(
        each for each in table.lines if not each.is_taken_back or history.own_notes(each.match)
    )
    return to_autosave(replace(table, lines=lines), owner=0)


def _name_and_effort(player: SeatedPlayer, role: str) -> tuple[str, int | None]:
    """A built-in player's name and effort. A page can be sent nothing else of a player."""
    if player.kind == HUMAN:
        return HUMAN, None
    if name := built_in_name(player.bot):
        same = built_in(name, player.effort)
        if vars(same) == vars(player.bot) or same == player.bot:
            return name, player.effort
    raise ValueError(
        f"{role}, {player.label}, is a custom bot. A live page runs only the built-in players, "
        "with no setting but their effort. A replay can show any bot: leave out live=True."
    )


def _zip_packages() -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name in ("hearts_widget", *BUNDLED_PACKAGES):
            for inside, file in (*_package_files(name), *_licences(name)):
                method = ZIP_STORED if file.suffix == ".npz" else ZIP_DEFLATED  # a zip already
                zipped.writestr(ZipInfo(inside.as_posix()), file.read_bytes(), method)
    return archive.getvalue()


def _package_files(name: str) -> Iterator[tuple[PurePath, Path]]:
    spec = find_spec(name)
    assert spec and spec.origin
    origin = Path(spec.origin)
    root = origin.parent if spec.submodule_search_locations else origin
    for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
        inside = file.relative_to(root.parent)
        if file.suffix in (".py", ".css", ".json", ".npz") and _FOLDERS_LEFT_OUT.isdisjoint(
            inside.parts
        ):
            yield inside, file


def _licences(name: str) -> Iterator[tuple[PurePath, Path]]:
    for package in islice(distributions(name=name), 1):  # a checkout may not be installed
        for file in package.files or ():
            if file.name.startswith("LICENSE"):
                yield PurePath("licences", name, file.name), Path(str(file.locate()))
