"""Answers the inspector's questions about the decision under the cursor."""

from typing import NamedTuple

from htpy import Node

from hearts_widget.core import Cards, View, parse_cards
from hearts_widget.core.checks import whole_number
from hearts_widget.drawing.inspector.compare import NOTCHES, OpinionControls, comparison
from hearts_widget.drawing.inspector.concludes import badges
from hearts_widget.drawing.inspector.frame import (
    Drawing,
    PanelChoice,
    draw_caution,
    draw_message,
    draw_panel,
)
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.page import split_styles
from hearts_widget.players import Bot, Decision, bot_name
from hearts_widget.players.registry import player_label
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.errors import BotFailure, refuse_bad_input
from hearts_widget.table.panes.second_opinions import Intent, SecondOpinions, is_same_bot
from hearts_widget.table.protocol.answers import Inspection
from hearts_widget.table.protocol.commands import AskInspector
from hearts_widget.table.snapshots.visibility import FocusedMove, focus, guess_behind
from hearts_widget.table.state import State

LAST_STEP = 10**6
SECOND_OPINION_WARNING = "A second opinion, worked out just now. It is not what chose the move."
NO_DECISION_TEXT = {
    "person": ("A person", "A person made this move, so there is no thinking to show."),
    "claimed": ("A claim", "A claim played this card, so nobody chose it."),
    "unrecorded": (
        "No record",
        "This move was not decided at this table, so there is no record of why it was made.",
    ),
}


class _CachedOpinion(NamedTuple):
    bot: Bot
    view: View
    answer: Decision | str


class InspectorPane:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._table, self._bots = dispatcher.table, dispatcher.bots
        self._cached: _CachedOpinion | None = None

    def answer(self, request: AskInspector) -> Inspection:
        with refuse_bad_input():
            if request.step is not None:
                whole_number(request.step, "step", 0, LAST_STEP)
            if request.effort is not None:
                whole_number(request.effort, "effort", NOTCHES[0], NOTCHES[-1])
            branch = parse_cards(request.branch)
        choice = PanelChoice(request.panel, request.step, request.playing, branch)
        state = self._table.state
        focused = focus(state)
        if focused is None or not focused.is_open:
            return _placeholder(state, focused, request)
        first, opinions = subject_of(state, focused), SecondOpinions(state, focused)
        intents: dict[str, Intent] = {}

        def second_opinion(bot: Bot) -> Subject | str:
            decision = self._opinion(bot, focused.view)
            if isinstance(decision, str):
                return decision
            verb = "pass" if focused.view.is_passing else "play"
            title = f"{first.names[focused.seat]} could {verb}"
            return Subject(decision, player_label(bot), title, first.names, first.truth)

        def compare() -> Node:
            bot, rival = opinions.pick(request.rival, request.effort)
            second, actions = second_opinion(bot), {}
            if isinstance(second, Subject):
                if adopt_button := opinions.adopt_button(bot, second.decision):
                    actions["adopt"], intents["adopt"] = adopt_button
                actions["inside"] = "Inspect it"
            return comparison(first, second, OpinionControls(opinions.labels, rival, actions))

        guess = guess_behind(state.line, focused.seat, focused.index)
        shown, warning = first, draw_caution(f"This is a study. {guess}", {}) if guess else None
        if request.inside and request.panel != "compare":
            second = second_opinion(opinions.pick(request.rival, request.effort)[0])
            if isinstance(second, Subject):
                shown, warning = second, draw_caution(SECOND_OPINION_WARNING, {"outside": "Back"})
        drawing = draw_panel(shown, choice, compare, warning)
        marks = {} if drawing.hides_move else badges(shown)
        return _inspection(request, drawing, focused.index, marks, intents)

    def _opinion(self, bot: Bot, view: View) -> Decision | str:
        """The bot's Decision, or its error. It is cached: a search is slow, and may not repeat."""
        cached = self._cached
        if cached is None or cached.view != view or not is_same_bot(cached.bot, bot):
            answer: Decision | str
            try:
                answer = self._bots.ask_opinion(bot, view)
            except BotFailure as failure:
                answer = f"{bot_name(bot)} failed. {type(failure.error).__name__}: {failure.error}"
            cached = self._cached = _CachedOpinion(bot, view, answer)
        return cached.answer


def _inspection(
    request: AskInspector,
    drawing: Drawing,
    index: int | None,
    marks: dict[str, dict[str, str]],
    intents: dict[str, Intent],
) -> Inspection:
    html, style = split_styles(drawing.html)
    return {
        "html": html,
        "style": None if request.has_style else style,
        "move": index,
        "badges": marks,
        "step": drawing.step,
        "last_step": drawing.last_step,
        "intents": intents,
    }


def _placeholder(state: State, focused: FocusedMove | None, request: AskInspector) -> Inspection:
    """The answer when there is no move, or its cards are hidden. It names only who moved."""
    actions = {"hint": "Inspect a hint"} if request.can_hint else {}
    if focused is None:
        headline, words = "No move yet", "Step or play a move, and its thinking appears here."
    elif guess := guess_behind(state.line, focused.seat, focused.index):
        headline = f"{state.names[focused.seat]}: cards not known"
        words = f"{guess} So there is nothing true to show of this move."
        if focused.choice:
            words = f"{guess} Turn every hand up to see what a computer made of that guess."
            actions = {"reveal": "Reveal all hands", **actions}
    else:
        headline = f"{state.names[focused.seat]}: cards hidden"
        words = (
            "The thinking behind this move would give away a hand that is still in play. "
            "Turn every hand up, or look back here once the deal is over."
        )
        actions = {"reveal": "Reveal all hands", **actions}
    intents = {"reveal": {"type": "options", "options": {"reveal": True}}}
    drawing = Drawing(draw_message(headline, words, actions), 0, 0)
    return _inspection(request, drawing, None, {}, intents)


def subject_of(state: State, focused: FocusedMove) -> Subject:
    view, names = focused.view, tuple(state.names)
    truth: tuple[Cards, ...] | None = None
    if state.options.reveal:
        position = state.line.at(focused.index)
        deal, guessed = position.deal, set(position.guessed)
        # Beliefs about a pass are about the hands as dealt, whoever has passed already.
        hands = deal.hands if view.is_passing else deal.held
        truth = tuple(Cards(card for card in hand if card not in guessed) for hand in hands)
    title = f"{names[focused.seat]} {'passed' if view.is_passing else 'played'}"
    if focused.kind == "hint":
        title = f"Hint: {'pass' if view.is_passing else 'play'}"
    elif focused.kind == "thinking":
        title = f"{names[focused.seat]} would {'pass' if view.is_passing else 'play'}"
    if focused.choice is None:
        player, words = NO_DECISION_TEXT[focused.kind]
        decision = Decision(focused.move, f"{words} A computer can give its opinion.", view=view)
        return Subject(decision, player, title, names, truth)
    decision, player = focused.choice.decision, player_label(focused.choice.bot)
    return Subject(decision, player, title, names, truth, is_unplayed=focused.kind == "thinking")
