"""A second opinion: another player, or another effort, on the same position."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from hearts_widget.core import Card, Move
from hearts_widget.core.text import clip
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.concludes import exact_attributes, shown_candidates
from hearts_widget.drawing.inspector.parts import LONGEST_LABEL, LONGEST_TEXT, buttons, note
from hearts_widget.drawing.inspector.standings import Standing, gap_bar, gap_scale, standing
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import axis, percent, signed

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
    moves = list(dict.fromkeys(each.move for each in shown))
    if isinstance(second, str):
        opinion = h.div(".opinion", data_part="failure")[h.p(".red")[clip(second, LONGEST_TEXT)]]
    else:
        opinion = _opinion(second, "second")
    return [
        _controls(choices),
        h.div(".halves")[_opinion(first, "first"), opinion],
        buttons(choices.actions),
        moves and _side_by_side(subjects, moves),
        [
            h.p(class_=["opinion", side], data_part="reason")[h.span[prose(words)]]
            for side, subject in zip(SIDES, subjects, strict=False)
            if (words := clip(subject.decision.reason, LONGEST_REASON))
        ],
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
    ]


def _side_by_side(subjects: Sequence[Subject], moves: Sequence[Move]) -> h.Node:
    """A table of both players' figures, with a row for each move."""
    weighers = [
        (side, each)
        for side, each in zip(SIDES, subjects, strict=False)
        if each.decision.candidates
    ]
    sides = {
        side: {
            each.move: standing(subject, each)
            for each in reversed(subject.decision.candidates)
            if each.move in moves
        }
        for side, subject in weighers
    }
    # Both share a scale, unless one is in points and the other in wins.
    scales = {
        side: gap_scale(
            [
                found
                for other_side, other in weighers
                if other.is_for_the_match == subject.is_for_the_match
                for found in sides[other_side].values()
            ],
            2,
        )
        for side, subject in weighers
    }

    def cell(side: str, subject: Subject, found: Standing | None) -> h.Element:
        if found is None:
            return h.td(".soft")["not weighed"]
        candidate = found.candidate
        figure = signed(candidate.points)
        if subject.is_for_the_match and candidate.win_chance is not None:
            figure = f"{percent(candidate.win_chance, 1)} to win"
        classes = [side, candidate is subject.chosen and "chosen"]
        return h.td(exact_attributes(candidate), class_=classes, data_side=side)[
            h.b(".figure")[figure], gap_bar(scales[side], found)
        ]

    rows = [
        h.tr[
            h.th(scope="row")[chips(move)],
            [cell(side, subject, sides[side].get(move)) for side, subject in weighers],
        ]
        for move in moves
    ]
    heads = [h.th(class_=side)[_player(subject)] for side, subject in weighers]
    is_pass = not isinstance(moves[0], Card)
    return [
        h.table(class_=["both", is_pass and "passes"])[
            h.thead[h.tr[h.td, heads]],
            h.tbody[rows],
            h.tfoot[h.tr[h.td, [h.td[axis(scale)] for scale in scales.values()]]],
        ],
        note(
            "Points against the table, by each player's own idea of how the deal goes on. "
            "A bar is the gap from that player's choice, as in Concludes."
        ),
    ]
