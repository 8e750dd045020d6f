"""The parts of a snapshot that explain a move: a hint, a computer's reason, the coach's remark."""

from hearts_widget.core import Move, Rules, parse_cards
from hearts_widget.core.text import clip, in_display_order
from hearts_widget.players.ideas.equals import all_points_taken, runs_of_equals
from hearts_widget.players.ideas.lessons import STANDARD_LESSONS, lessons_for
from hearts_widget.table.history.line import ComputerMove
from hearts_widget.table.protocol import snapshot as s
from hearts_widget.table.snapshots.visibility import (
    FocusedMove,
    shown_hint,
)
from hearts_widget.table.state import State

LONGEST_REASON = 600


def cards_of_move(move: Move) -> list[str]:
    return in_display_order(parse_cards(move))


def describe_ideas(rules: Rules) -> dict[str, s.IdeaWords | None]:
    lessons = lessons_for(rules)
    return {
        name: {"heading": own.heading, "lesson": own.text} if own else None
        for name, standard in STANDARD_LESSONS.items()
        if (own := lessons.get(name)) != standard
    }


def explain_move(choice: ComputerMove | None) -> s.ExplainedMove | None:
    if choice is None:
        return None
    decision = choice.decision
    reason = clip(decision.reason, LONGEST_REASON)
    return {"cards": cards_of_move(decision.move), "reason": reason, "idea": decision.idea}


def describe_hint(state: State) -> s.ShownHint | None:
    cursor = state.history.host_cursor
    if explained := explain_move(shown_hint(state)):
        view = cursor.match.view(state.seat)
        return {
            **explained,
            "can_show": not all_points_taken(view) and len(runs_of_equals(view)) > 1,
        }
    held_back = cursor.hints.get(state.seat) if state.shows_hand else None
    if held_back and (idea := held_back.decision.idea):
        rules = cursor.match.rules
        reason = f"{idea.heading_in(rules)}. {idea.lesson_in(rules)}"
        return {"cards": [], "reason": reason, "idea": idea, "can_show": False}
    return None


def describe_reason(last: FocusedMove | None) -> s.ComputerReason | None:
    explained = explain_move(last.choice) if last else None
    if not (last and last.choice and explained):
        return None
    return {"seat": last.seat, **explained}


def describe_focus(shown: FocusedMove | None) -> s.Focus | None:
    if shown is None:
        return None
    return {"move": shown.index, "seat": shown.seat, "kind": shown.kind, "open": shown.is_open}


def describe_mistake(state: State) -> s.Mistake | None:
    coaching = state.coaching
    if coaching is None or coaching.mistake is None or not state.is_being_coached:
        return None
    return {
        "move": coaching.index,
        "seat": coaching.view.seat,
        "played": cards_of_move(coaching.mistake.played),
        "better": cards_of_move(coaching.mistake.better),
        "headline": coaching.mistake.headline,
        "why": coaching.mistake.why,
        "idea": coaching.mistake.idea,
    }
