"""Answers the inspector's questions about the decision under the cursor."""

from dataclasses import replace
from typing import NamedTuple

from htpy import Node

from hearts_widget.core import Cards, View, parse_cards
from hearts_widget.core.checks import whole_number
from hearts_widget.drawing.inspector import (
    NOTCHES,
    Drawing,
    OpinionControls,
    PanelChoice,
    Subject,
    badges,
    comparison,
    draw_caution,
    draw_message,
    draw_panel,
)
from hearts_widget.drawing.page import split_styles
from hearts_widget.players import Bot, Decision, bot_name
from hearts_widget.players.registry import player_label
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.errors import BotFailure, refusing
from hearts_widget.table.panes.opinions import Intent, Opinions, is_same
from hearts_widget.table.protocol.answers import Inspection
from hearts_widget.table.protocol.commands import AskInspector
from hearts_widget.table.snapshots.sight import FocusedMove, focus
from hearts_widget.table.state import State

LAST_STEP = 10**6
NOT_THE_RECORD = "A second opinion, worked out just now. It is not what chose the move."
NO_RECORD = {
    "person": ("A person", "A person made this move, so there is no thinking to show."),
    "unrecorded": (
        "No record",
        "This move was not decided at this table, so there is no record of why it was made.",
    ),
}


class _Heard(NamedTuple):
    bot: Bot
    view: View
    answer: Decision | str


class Inspector:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._table, self._turns = dispatcher.table, dispatcher.turns
        self._heard: _Heard | None = None

    def answer(self, asked: AskInspector) -> Inspection:
        with refusing():
            step = None if asked.step is None else whole_number(asked.step, "step", 0, LAST_STEP)
            if asked.effort is not None:
                whole_number(asked.effort, "effort", NOTCHES[0], NOTCHES[-1])
            showing = PanelChoice(asked.panel, step, asked.playing, parse_cards(asked.branch))
        state = self._table.state
        seen = focus(state)
        if seen is None or not seen.is_open:
            return _nothing_to_show(state, seen, asked)
        first, opinions = subject_of(state, seen), Opinions(state, seen)
        intents: dict[str, Intent] = {}

        def second_opinion(bot: Bot) -> Subject | str:
            decision = self._opinion(bot, seen.view)
            if isinstance(decision, str):
                return decision
            title = f"{first.names[seen.seat]} could {'pass' if seen.view.is_passing else 'play'}"
            return replace(first, decision=decision, player=player_label(bot), title=title)

        def compare() -> Node:
            bot, rival = opinions.pick(asked.rival, asked.effort)
            second, actions = second_opinion(bot), {}
            if isinstance(second, Subject):
                if adoption := opinions.adoption(bot, second.decision):
                    actions["adopt"], intents["adopt"] = adoption
                actions["inside"] = "Inspect it"
            return comparison(first, second, OpinionControls(opinions.labels, rival, actions))

        shown, warning = first, None
        if asked.inside and asked.panel != "compare":
            second = second_opinion(opinions.pick(asked.rival, asked.effort)[0])
            if isinstance(second, Subject):
                shown, warning = second, draw_caution(NOT_THE_RECORD, {"outside": "Back"})
        drawing = draw_panel(shown, showing, compare, warning)
        return _reply(asked, drawing, seen.index, badges(shown), intents)

    def _opinion(self, bot: Bot, view: View) -> Decision | str:
        """Or what went wrong. It is asked once: a search is slow, and a bot may change its mind."""
        heard = self._heard
        if heard is None or heard.view != view or not is_same(heard.bot, bot):
            answer: Decision | str
            try:
                answer = self._turns.consult(bot, view)
            except BotFailure as failure:
                answer = f"{bot_name(bot)} failed. {type(failure.error).__name__}: {failure.error}"
            heard = self._heard = _Heard(bot, view, answer)
        return heard.answer


def _reply(
    asked: AskInspector,
    drawing: Drawing,
    move: int | None,
    marks: dict[str, dict[str, str]],
    intents: dict[str, Intent],
) -> Inspection:
    html, style = split_styles(drawing.html)
    return {
        "html": html,
        "style": None if asked.has_style else style,
        "move": move,
        "badges": marks,
        "step": drawing.step,
        "last_step": drawing.last_step,
        "intents": intents,
    }


def _nothing_to_show(state: State, seen: FocusedMove | None, asked: AskInspector) -> Inspection:
    """It says only what the table itself shows: who moved last."""
    actions = {"hint": "Inspect a hint"} if asked.can_hint else {}
    if seen is None:
        headline, words = "No move yet", "Step or play a move, and its thinking appears here."
    else:
        headline = f"{state.names[seen.seat]}: cards hidden"
        words = (
            "The thinking behind this move would give away a hand that is still in play. "
            "Turn every hand up, or look back here once the deal is over."
        )
        actions = {"reveal": "Reveal all hands", **actions}
    intents = {"reveal": {"type": "options", "options": {"reveal": True}}}
    return _reply(asked, Drawing(draw_message(headline, words, actions), 0, 0), None, {}, intents)


def subject_of(state: State, seen: FocusedMove) -> Subject:
    view, names = seen.view, tuple(state.names)
    truth: tuple[Cards, ...] | None = None
    if state.options.reveal:
        deal = state.line.at(seen.index).deal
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
