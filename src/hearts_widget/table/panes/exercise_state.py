"""What an exercise's table draws, as JSON values. `js/src/exercise/state.ts` declares them."""

from collections.abc import Iterator
from typing import Any

from hearts_widget.coach.exercises import Mark
from hearts_widget.core import SEATS, Rules, View, labels, parse_cards, receiver
from hearts_widget.core.notation import SUITS
from hearts_widget.core.text import in_display_order


def describe_table(view: View, question: str) -> dict[str, Any]:
    """The seats run clockwise from the student's."""
    played = dict(view.trick.plays)
    seats = [SEATS[(view.seat + side) % 4] for side in range(4)]
    return {
        "question": question,
        "trick_number": view.trick_number,
        "pass_to": str(receiver(view.seat, view.pass_direction)) if view.is_passing else None,
        "hearts_broken": view.hearts_broken,
        "hand": in_display_order(view.hand),
        "forbidden": {
            str(card): view.why_not(card) for card in view.hand if card not in view.legal
        },
        "unseen": list(map(str, view.unseen)),
        "seats": [
            {
                "name": "You" if seat is view.seat else str(seat),
                "card": str(played[seat]) if seat in played else None,
                "has_led": seat in played and seat is view.trick.leader,
                "points": view.points[seat],
                "score": view.scores[seat] if any(view.scores) else None,
                "taken": list(map(str, view.taken[seat])),
                "voids": [suit for suit in SUITS if suit in view.voids[seat] and seat != view.seat],
            }
            for seat in seats
        ],
        "notes": list(_notes(view)),
    }


def describe_mark(mark: Mark, variable: str | None) -> dict[str, Any]:
    return {
        "cards": list(map(str, parse_cards(mark.move))),
        "best": list(map(str, parse_cards(mark.best))),
        "is_right": mark.is_right,
        "headline": mark.headline,
        "explanation": mark.explanation,
        "costs": {str(card): round(cost, 1) for card, cost in mark.costs.items()},
        "line": variable and f'{variable}.check("{mark.move}")',
    }


def _notes(view: View) -> Iterator[str]:
    """What else the student needs to know: the pass, and any rule that is not the usual one."""
    rules = view.rules
    if view.passed:
        yield f"You passed {labels(view.passed)} to {receiver(view.seat, view.pass_direction)}."
    if rules.jack_of_diamonds:
        yield "J♦ is worth −10."
    if rules.moon == "subtract":
        yield "A moon takes 26 off the shooter."
    if rules.queen_breaks_hearts:
        yield "Q♠ breaks hearts."
    if rules.points_on_first_trick and view.trick_number == 1:
        yield "Points may fall on the first trick."
    if any(view.scores) or rules.target != Rules().target:
        yield f"The match is to {rules.target:,}."
