"""Answers the inspector's questions about the decision under the cursor."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from htpy import Node

from hearts_widget.core import Cards, parse_cards
from hearts_widget.core.checks import brief, whole_number
from hearts_widget.drawing.inspector import (
    NOTCHES,
    Choices,
    Drawing,
    Showing,
    Subject,
    badges,
    caution,
    comparison,
    draw,
    message,
)
from hearts_widget.players import Bot, Decision
from hearts_widget.players.registry import player_label
from hearts_widget.table.opinions import Intent, Opinions
from hearts_widget.table.sight import Focus, focus
from hearts_widget.table.state import Table
from hearts_widget.table.turns import Turns

T = TypeVar("T")
Intents = dict[str, list[Intent]]
"""For each button's act, what the browser is to send when it is pressed."""

LAST_STEP = 10**6
NOT_THE_RECORD = "A second opinion, worked out just now. It is not what chose the move."
NO_RECORD = {
    "person": ("A person", "A person made this move, so there is no thinking to show."),
    "unrecorded": (
        "No record",
        "This move was not decided at this table, so there is no record of why it was made.",
    ),
}


class Request(NamedTuple):
    showing: Showing
    rival: str
    notch: int | None
    is_inside: bool
    """Whether the panels are to show the second opinion, rather than the move's own record."""
    can_hint: bool


def answer(table: Table, turns: Turns, request: dict[str, Any]) -> dict[str, Any]:
    asked = _read(request)
    with table.lock:
        seen = focus(table)
        if seen is None or not seen.is_open:
            return _nothing_to_show(table, seen, asked.can_hint)
        first, opinions = _subject(table, seen), Opinions(table, seen)
    intents: Intents = {}

    def second_opinion(bot: Bot) -> Subject | str:
        decision = opinions.ask(bot, turns)
        if isinstance(decision, str):
            return decision
        title = f"{first.names[seen.seat]} could {'pass' if seen.view.is_passing else 'play'}"
        return replace(first, decision=decision, player=player_label(bot), title=title)

    def compare() -> Node:
        bot, rival = opinions.pick(asked.rival, asked.notch)
        second, actions = second_opinion(bot), {}
        if isinstance(second, Subject):
            if adoption := opinions.adoption(bot, second.decision):
                actions["adopt"], intents["adopt"] = adoption
            actions["inside"] = "Inspect it"
        return comparison(first, second, Choices(opinions.labels, rival, actions))

    shown, warning = first, None
    if asked.is_inside and asked.showing.panel != "compare":
        second = second_opinion(opinions.pick(asked.rival, asked.notch)[0])
        if isinstance(second, Subject):
            shown, warning = second, caution(NOT_THE_RECORD, {"outside": "Back"})
    return _reply(draw(shown, asked.showing, compare, warning), seen.index, badges(shown), intents)


def _reply(
    drawing: Drawing, move: int | None, marks: dict[str, dict[str, str]], intents: Intents
) -> dict[str, Any]:
    return {**drawing._asdict(), "move": move, "badges": marks, "intents": intents}


def _read(request: dict[str, Any]) -> Request:
    def field(name: str, kind: type[T], default: T) -> T:
        value = request.get(name)
        if value is not None and not isinstance(value, kind):
            raise ValueError(f"The inspector's {name} must be {kind.__name__}, not {brief(value)}.")
        return default if value is None else value

    def number(name: str, least: int, most: int) -> int | None:
        value = request.get(name)
        return None if value is None else whole_number(value, name, least, most)

    showing = Showing(
        field("panel", str, ""),
        number("step", 0, LAST_STEP),
        field("playing", bool, False),
        parse_cards(field("branch", str, "")),
    )
    notch = number("effort", NOTCHES[0], NOTCHES[-1])
    is_inside, can_hint = field("inside", bool, False), field("can_hint", bool, False)
    return Request(showing, field("rival", str, ""), notch, is_inside, can_hint)


def _nothing_to_show(table: Table, seen: Focus | None, can_hint: bool) -> dict[str, Any]:
    """It says only what the table itself shows: who moved last."""
    actions = {"hint": "Inspect a hint"} if can_hint else {}
    if seen is None:
        headline, words = "No move yet", "Step or play a move, and its thinking appears here."
    else:
        headline = f"{table.names[seen.seat]}: cards hidden"
        words = (
            "The thinking behind this move would give away a hand that is still in play. "
            "Turn every hand up, or look back here once the deal is over."
        )
        actions = {"reveal": "Reveal all hands", **actions}
    intents = {"reveal": [{"type": "options", "options": {"reveal": True}}]}
    return _reply(Drawing(message(headline, words, actions), 0, 0), None, {}, intents)


def _subject(table: Table, seen: Focus) -> Subject:
    view, names = seen.view, tuple(table.names)
    truth: tuple[Cards, ...] | None = None
    if table.options.reveal:
        deal = table.line.at(seen.index).deal
        # Beliefs about a pass are about the hands as dealt, whoever has passed already.
        truth = deal.hands if view.is_passing else deal.held
    title = f"{names[seen.seat]} {'passed' if view.is_passing else 'played'}"
    if seen.kind == "hint":
        title = f"Hint: {'pass' if view.is_passing else 'play'}"
    if seen.choice is None:
        player, words = NO_RECORD[seen.kind]
        decision = Decision(seen.move, f"{words} A computer can give its opinion.", view=view)
        return Subject(decision, player, title, names, truth)
    return Subject(seen.choice.decision, player_label(seen.choice.bot), title, names, truth)
