"""A second opinion: another player, or another effort, on the same position."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from hearts_widget.core import Card, Move
from hearts_widget.core.text import clip
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.concludes import (
    exact_attributes,
    points_and_error,
    scale_for,
    shown_candidates,
)
from hearts_widget.drawing.inspector.parts import LONGEST_LABEL, LONGEST_TEXT, buttons, note
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import Scale, axis, error_bar, percent
from hearts_widget.players import Candidate

MOST_CANDIDATES = 7
LONGEST_REASON = 300
SIDES = ("first", "second")
NOTCHES = range(-5, 5)
"""The effort slider. Each notch doubles the player's default effort."""


class SecondPlayer(NamedTuple):
    """The player who is asked for a second opinion."""

    key: str
    notch: int | None
    """Its place on the effort slider; None for a player that does not search."""
    effort: str
    """The effort in words, such as "96 samples"."""


class OpinionControls(NamedTuple):
    """The menu, slider and buttons of the Compare panel."""

    players: dict[str, str]
    """Labels, by key."""
    rival: SecondPlayer
    actions: dict[str, str]
    """The buttons' labels, by act."""


def comparison(first: Subject, second: Subject | str, choices: OpinionControls) -> h.Node:
    """The Compare panel. `second` is the second opinion, or a sentence on why there is none."""
    subjects = [first] if isinstance(second, str) else [first, second]
    shown = [each for subject in subjects for each in shown_candidates(subject, MOST_CANDIDATES)]
    scale = scale_for(shown, 3)
    moves = list(dict.fromkeys(each.move for each in shown))
    if isinstance(second, str):
        opinion = h.div(".opinion", data_part="failure")[h.p(".red")[clip(second, LONGEST_TEXT)]]
    else:
        opinion = _opinion(second, "second")
    return [
        _controls(choices),
        h.div(".halves")[_opinion(first, "first"), opinion],
        buttons(choices.actions),
        moves and _side_by_side(subjects, moves, scale),
    ]


def _controls(choices: OpinionControls) -> h.Element:
    rival = choices.rival
    options = [
        h.option(value=key, selected=key == rival.key)[clip(label, LONGEST_LABEL)]
        for key, label in choices.players.items()
    ]
    slider = (
        rival.notch is not None
        and h.label[
            h.b[rival.effort],
            h.input(
                type="range",
                min=NOTCHES[0],
                max=NOTCHES[-1],
                value=rival.notch,
                data_act="effort",
                aria_label="Search effort",
                aria_valuetext=rival.effort,
            ),
        ]
    )
    return h.div(".halves.asking")[
        h.label[h.span(".soft")["Ask"], h.select(data_act="rival")[options]], slider
    ]


def _player(subject: Subject) -> h.Element:
    return h.bdi[clip(subject.player, LONGEST_LABEL)]


def _opinion(subject: Subject, side: str) -> h.Element:
    decision = subject.decision
    return h.div(class_=["opinion", side], data_side=side, data_move=str(decision.move))[
        h.h4[_player(subject)],
        h.p(".large")[chips(decision.move)],
        h.p[prose(clip(decision.reason, LONGEST_REASON))],
    ]


def _side_by_side(subjects: Sequence[Subject], moves: Sequence[Move], scale: Scale) -> h.Node:
    """A table of both players' figures, with a row for each move."""
    weighers = [
        (side, each)
        for side, each in zip(SIDES, subjects, strict=False)
        if each.decision.candidates
    ]
    sides = {
        side: {each.move: each for each in reversed(subject.decision.candidates)}
        for side, subject in weighers
    }

    def cell(side: str, candidate: Candidate | None) -> h.Element:
        if candidate is None:
            return h.td(".soft")["not weighed"]
        chance = candidate.win_chance
        return h.td(exact_attributes(candidate), class_=side, data_side=side)[
            points_and_error(candidate),
            chance is not None and h.span(".soft")[f", {percent(chance, 1)} to win"],
            error_bar(scale, candidate.points, abs(candidate.stderr or 0)),
        ]

    rows = [
        h.tr[
            h.th(scope="row")[chips(move)],
            [cell(side, found.get(move)) for side, found in sides.items()],
        ]
        for move in moves
    ]
    heads = [h.th(class_=side)[_player(subject)] for side, subject in weighers]
    is_pass = not isinstance(moves[0], Card)
    return [
        h.table(class_=["both", is_pass and "passes"])[
            h.thead[h.tr[h.td, heads]],
            h.tbody[rows],
            h.tfoot[h.tr[h.td, [h.td[axis(scale)] for _ in sides]]],
        ],
        note("Points against the table, by each player's own idea of how the deal goes on."),
    ]
