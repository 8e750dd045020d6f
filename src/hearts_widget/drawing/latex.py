"""Positions and reasons for LaTeX and PDF exports, which drop HTML.

Each is one box on one line, since Jupyter Book sets it as mathematics and other builders as text.
It needs only xcolor, which they all load.
"""

from collections.abc import Iterable, Iterator

from hearts_widget.core import SEATS, Card, View
from hearts_widget.core.text import in_display_order
from hearts_widget.drawing.picture import Scene

MOST_LINES = 16  # the limit on lines of text, since a LaTeX box cannot break across pages

_ESCAPES = str.maketrans(
    {
        **{special: "\\" + special for special in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        # Text fonts have no suits.
        "♠": r"\ensuremath{\spadesuit}",
        "♥": r"\ensuremath{\heartsuit}",
        "♦": r"\ensuremath{\diamondsuit}",
        "♣": r"\ensuremath{\clubsuit}",
    }
)


def scenes_latex(*scenes: Scene) -> str:
    return _box(line for scene in scenes for line in _position(scene))


def described_latex(value: object, view: View | None = None) -> str:
    """The text of a value, such as a Decision or a review, under its position if it has one."""
    return _box([*(_position(Scene(view)) if view else ()), *_words(value)])


def _words(value: object) -> list[str]:
    lines = list(map(_text, str(value).splitlines()))
    left_out = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"And {left_out} more."] if left_out > 0 else lines


def _position(scene: Scene) -> Iterator[str]:
    view, names = scene.view, list(map(_text, scene.fitted_names))
    yield rf"\textbf{{{_text(f'{scene.stage}. {scene.status}.')}}}"
    if view.trick.cards:
        plays = (f"{names[seat]}~{_draw_card(card)}" for seat, card in view.trick.plays)
        yield _row("Trick", r"\quad ".join(plays))
    for seat in SEATS:
        hand = scene.revealed[seat] if scene.revealed else view.hand if seat is view.seat else ()
        if hand:
            cards = (_draw_card(card, card in scene.guessed) for card in in_display_order(hand))
            yield _row(names[seat], r"\hspace{1pt}".join(cards))
    for label, totals in (("Points", view.points), ("Scores", view.scores)):
        if any(totals):
            yield _row(label, ", ".join(f"{names[seat]}~{totals[seat]}" for seat in SEATS))
    if view.hearts_broken and view.waiting:
        yield "Hearts are broken."
    yield from map(_text, scene.notes)
    if scene.caption:
        yield rf"\textit{{{_text(scene.caption)}}}"


def _row(label: str, content: str) -> str:
    return rf"\makebox[4em][l]{{{label}}}{content}" if len(label) < 8 else f"{label} {content}"


def _draw_card(text: str, is_guess: bool = False) -> str:
    card = Card(text)
    ink = "red!75!black" if card.suit in "DH" else "black"
    label = _text(card.label) + r"\textsuperscript{?}" * is_guess
    face = rf"\makebox[1.75em]{{\rule[-.6em]{{0pt}}{{1.9em}}\textbf{{{label}}}}}"
    return rf"{{\fboxsep=1pt\fcolorbox{{gray}}{{white}}{{\small\textcolor{{{ink}}}{{{face}}}}}}}"


def _text(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split()))).translate(_ESCAPES)


def _box(lines: Iterable[str]) -> str:
    body = r"\endgraf\smallskip ".join(lines)
    return rf"\noindent\fbox{{\parbox{{.94\linewidth}}{{\raggedright {body}}}}}"
