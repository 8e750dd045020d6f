"""A table as one HTML file or one output: a replay, which needs no Python, or a live page."""

from dataclasses import dataclass
from pathlib import Path

from hearts_widget.core.checks import brief, true_or_false
from hearts_widget.core.saves.files import StrPath
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.latex import scenes_latex
from hearts_widget.drawing.page import NO_BACKGROUND
from hearts_widget.drawing.picture import Scene, picture_of
from hearts_widget.export import inspections
from hearts_widget.export.live import live_page
from hearts_widget.export.pages import checked_path, iframe_html, pack_json, script_page, write_page
from hearts_widget.export.replay_lines import changes_of, describe_lines
from hearts_widget.table import Session
from hearts_widget.table.snapshots.visibility import public_view
from hearts_widget.table.state import State

FRAME_HEIGHT = 620


def export_html(
    session: Session,
    path: StrPath,
    *,
    reveal: bool | None = None,
    inspector: bool = False,
    live: bool = False,
    runtime: StrPath | None = None,
) -> Path:
    path = checked_path(path)
    _check_options(reveal, inspector)
    if true_or_false(live, "live"):
        state = _with_reveal(session.state, reveal)
        return write_page(path, live_page(state, scene_of(state), runtime))
    if runtime is not None:
        raise ValueError("runtime is only for a live page. Add live=True, or leave it out.")
    return write_page(path, replay_page(session, reveal, inspector))


@dataclass(frozen=True, repr=False)
class Replay:
    """A cell's result that steps through a match with no kernel, as it was when this was made."""

    _page: str
    _scene: Scene

    def _repr_html_(self) -> str:
        """An untrusted notebook drops the frame and the style, which leaves the picture."""
        return (
            f'<div class="hearts-replay">{iframe_html(self._page, "A Hearts replay", FRAME_HEIGHT)}'
            f"{picture_of(self._scene).html}<style>.hearts-replay>img{{display:none!important}}"
            f".text_html:has(>.hearts-replay){NO_BACKGROUND}</style></div>"
        )

    def _repr_latex_(self) -> str:
        return scenes_latex(self._scene)

    def __repr__(self) -> str:
        return f"<Replay: {self._scene.stage}>"


def replay(session: Session, *, reveal: bool | None = None, inspector: bool = False) -> Replay:
    _check_options(reveal, inspector)
    scene = scene_of(_with_reveal(session.state, reveal))
    return Replay(replay_page(session, reveal, inspector), scene)


def replay_page(session: Session, reveal: bool | None = None, inspector: bool = False) -> str:
    state, snapshots = session.state, list(session.replay(reveal))
    contents = {
        "bundle": bundle("widget.js"),
        "changes": list(changes_of(snapshots)),
        "lines": describe_lines(state, state.options.reveal if reveal is None else reveal),
        "inspector": inspections.style_and_messages() if inspector else None,
    }
    # Each move's drawings are packed apart, so that opening the page unpacks none of them.
    moves = inspections.panels_by_move(state, snapshots) if inspector else ()
    parts = {
        "match": pack_json(contents),
        **{f"move-{move}": pack_json(each) for move, each in moves},
    }
    names = ", ".join(seat["name"] for seat in snapshots[0]["seats"])
    return script_page(f"Hearts: {names}", "replay.js", parts)


def scene_of(state: State) -> Scene:
    """The table's picture, with only the hands that are face up."""
    match, view = state.shown_match, state.shown_match.view(state.seat)
    revealed = match.deal.held if state.options.reveal else None
    view = view if state.shows_hand else public_view(view)
    looks = {name: state.options[name] for name in ("four_colours", "hand_order")}
    return Scene(view, state.names, revealed, match.winners, **looks).with_guesses_of(match)


def _with_reveal(state: State, reveal: bool | None) -> State:
    return (
        state if reveal is None else state.with_options(state.options.with_changes(reveal=reveal))
    )


def _check_options(reveal: object, inspector: object) -> None:
    if not isinstance(reveal, bool | None):
        raise ValueError(f"reveal must be True, False or None, not {brief(reveal)}.")
    true_or_false(inspector, "inspector")
