"""The Rules, Instinct and Working panels, for players that do not search."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import htpy as h

from hearts_widget.core import Card, parse_cards
from hearts_widget.core.text import clip
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.custom_working import own_drawing
from hearts_widget.drawing.inspector.parts import note
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.verdict import Heading, policy_verdict, verdict_box
from hearts_widget.drawing.scale import percent
from hearts_widget.players.classic import rule_list
from hearts_widget.players.classic.advice import RuleTrial

MOST_ENTRIES = 40
MOST_MOVES = 20
LONGEST_TEXT = 4000

_REPR = reprlib.Repr()
_REPR.maxlevel = 3
_REPR.maxstring = _REPR.maxother = 200
_REPR.maxlist = _REPR.maxtuple = _REPR.maxset = _REPR.maxdict = 13


def is_rule_record(working: object) -> bool:
    return isinstance(working, tuple) and {*map(type, working)} == {RuleTrial}


def rules_panel(subject: Subject) -> h.Node:
    trials: Sequence[RuleTrial] = subject.working[:MOST_ENTRIES]
    view = subject.decision.view
    listed = rule_list(view) if view and view.legal else ()
    is_classics = [name for name, _ in listed[: len(trials)]] == [each.name for each in trials]

    def item(state: str, name: str, when: str, why: str = "") -> h.Element:
        condition = "Always." if when == "always" else f"When {when}."
        return h.li(data_rule=name, data_state=state)[
            h.p[h.b[name], " ", h.span(".soft")[prose(condition)]],
            h.span(".state")[{"fired": "Fired", "failed": "No", "unreached": "Not reached"}[state]],
            state == "failed" and why and h.p[prose(why)],
        ]

    whys = [each.why for each in trials]
    whys = [why * (why != above) for why, above in zip(whys, ["", *whys], strict=False)]
    items = [
        item("fired" if each.fired else "failed", each.name, each.when, why)
        for each, why in zip(trials, whys, strict=True)
    ]
    items += [item("unreached", *rule) for rule in listed[len(trials) :] if is_classics]
    how = "The first that applies picks the card."
    if not isinstance(subject.decision.move, Card):
        how = "Each adds cards in turn, until there are three."
    fired = [each.name for each in trials if each.fired]
    heading = Heading(f"Decided by {'rules' if fired[1:] else 'a rule'}", how)
    is_decisive = fired and not subject.decision.candidates
    return [verdict_box(heading) if is_decisive else None, h.ol(".rules")[items]]


def instinct_panel(subject: Subject, policy: Mapping[Any, float]) -> h.Node:
    chosen = subject.decision.move
    rows = [
        h.li(data_move=str(move), data_chance=repr(chance))[
            chips(move, {*parse_cards(move)} <= {*parse_cards(chosen)} and "lit"),
            h.span(".share")[h.i(style=f"width:{chance:.1%}")],
            h.b(".figure")[percent(chance)],
        ]
        for move, chance in sorted(policy.items(), key=lambda item: -item[1])[:MOST_MOVES]
    ]
    more = len(policy) - len(rows)
    return [
        policy_verdict(subject, policy),
        h.h4["Its preference for each move"],
        h.ol(".instinct")[rows],
        note(f"And {more:,} more.") if more else None,
    ]


def working_panel(subject: Subject) -> h.Node:
    """A student's own `working`, cut to a size that can be read."""
    working = subject.working
    if drawing := own_drawing(working):
        return drawing
    if isinstance(working, str):
        return h.pre[clip(working, LONGEST_TEXT)]
    entries: Iterable[tuple[object, object]]
    if isinstance(working, dict):
        entries = working.items()
    elif isinstance(working, list | tuple):
        entries = zip(getattr(working, "_fields", range(len(working))), working, strict=False)
    else:
        return h.pre[_text(working)]
    rows = [
        h.tr[h.th(scope="row")[_text(key, 40)], h.td[_text(value)]]
        for key, value in islice(entries, MOST_ENTRIES)
    ]
    more = len(working) - len(rows)
    return [
        h.table(".entries")[h.tbody[rows]] if rows else h.pre[_text(working)],
        note(f"And {more:,} more, in decision.working.") if more else None,
    ]


def _text(value: object, most: int = 400) -> str:
    try:
        return clip(value if isinstance(value, str) else _REPR.repr(value), most)
    except Exception:  # such as an int too long to print
        return f"<{type(value).__name__}>"
