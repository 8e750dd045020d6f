"""What the editor shows of a game that is being entered."""

from hearts_widget.core import DECK, SEATS, Card, Seat, Trick, receiver
from hearts_widget.core.passing import PASS_SIZE, giver
from hearts_widget.core.records.writing import write_game
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.core.text import counted, in_display_order
from hearts_widget.drawing.rule_words import game_title, is_standard_game
from hearts_widget.table.editor.deal_entry import DealEntry
from hearts_widget.table.protocol.editor import (
    CardLook,
    ChoiceRow,
    EditorChoice,
    EditorSeat,
    EditorView,
)

_WAYS = {"left": "Left", "right": "Right", "across": "Across", "hold": "No pass"}
_SIDES = ("", "left", "opposite", "right")


def seat_name(seat: Seat, own: Seat) -> str:
    return "You" if seat is own else str(seat)


def button(
    act: str, value: object, label: str, key: str = "", is_on: bool | None = None
) -> EditorChoice:
    return {"act": act, "value": str(value), "label": label, "key": key, "is_on": is_on}


def describe_entry(entry: DealEntry) -> EditorView:
    step, holders = entry.step, _holders(entry)
    is_playing = step in ("play", "over")
    stage = {"hand": "your hand", "play": "", "over": "complete"}.get(step, "the pass")
    stage = "trick 1" if step == "leader" else stage or f"trick {entry.play.trick_number}"

    rules = entry.game.rules
    game = "" if is_standard_game(rules) else f" · {game_title(rules)}"

    def look(card: Card) -> CardLook:
        if card in entry.chosen:
            return "chosen"
        if is_playing and (card in entry.play.played_in or card in entry.play.start.gone):
            return "gone"
        return "possible" if card in entry.possible else "barred"

    return {
        "mode": "deal",
        "seat": entry.seat,
        "stage": f"Deal {len(entry.game.deals)}, {stage}{game}",
        "prompt": _prompt(entry),
        "remark": None,
        "is_refusal": False,
        "deck": {str(card): {"look": look(card), "holder": holders.get(card)} for card in DECK},
        "seats": [_describe_seat(entry, seat) for seat in SEATS],
        "hand": in_display_order(card for card in holders if holders[card] is entry.seat),
        "rows": _questions(entry),
        "can_undo": not entry.is_empty,
        "can_clear": not entry.is_empty,
        "finish": _finish_label(entry),
        "text": "" if entry.is_empty else write_game(entry.game),
        "shown": None,
    }


def _holders(entry: DealEntry) -> dict[Card, Seat]:
    if entry.step in ("play", "over"):
        return {card: seat for seat in SEATS for card in entry.play.held_by(seat)}
    to = receiver(entry.seat, entry.deal.direction or "hold")
    return dict.fromkeys((*entry.hand, *entry.received), entry.seat) | dict.fromkeys(
        entry.passed, to
    )


def _prompt(entry: DealEntry) -> str:
    step, own, direction = entry.step, entry.seat, entry.deal.direction or "hold"
    size = HAND_SIZE if step == "hand" else PASS_SIZE
    count = f" ({len(entry.chosen)} of {size})" if entry.chosen else ""
    if step == "play":
        seat, verb = entry.play.turn, "play" if entry.play.trick.cards else "lead"
        return f"What did {'you' if seat is own else seat} {verb}?"
    return {
        "hand": f"Tap the 13 cards that you were dealt{count}",
        "direction": "Which way did you pass?",
        "passed": f"Tap the three that you passed to {receiver(own, direction)}{count}",
        "received": f"Tap the three that you got from {giver(own, direction)}{count}",
        "leader": "Who led 2♣?",
        "over": "The deal is complete.",
    }[step]


def _questions(entry: DealEntry) -> list[ChoiceRow]:
    choices = []
    if entry.step == "direction":
        choices = [button("choose", way, _WAYS[way], _WAYS[way][0]) for way in entry.directions]
    elif entry.step == "leader":
        for seat in sorted(entry.leaders, key=lambda seat: (seat - entry.seat) % 4):
            label = f"{seat} ({_SIDES[(seat - entry.seat) % 4]})"
            choices.append(button("choose", int(seat), label, seat.name[0]))
    elif entry.step == "over":
        choices = [button("choose", "next", "Add another deal", "N")] * (not entry.match.is_over)
        choices.append(button("clear", "", "Start a new game"))
    return [{"label": "", "choices": choices}] if choices else []


def _describe_seat(entry: DealEntry, seat: Seat) -> EditorSeat:
    name = seat_name(seat, entry.seat)
    if entry.step not in ("play", "over"):
        return {"name": name, "card": None, "detail": "", "is_next": False, "is_winning": False}
    play = entry.play
    # A finished trick stays in sight until the next is led.
    trick: Trick = play.trick if play.trick.cards or not play.tricks else play.tricks[-1]
    points = sum(play.rules.points_of(each.cards) for each in play.tricks if each.winner is seat)
    if play.is_over:
        points = entry.match.deals[len(entry.game.deals) - 1].points[seat]
    card = dict(trick.plays).get(seat)
    return {
        "name": name,
        "card": card and str(card),
        "detail": counted(points, "point").replace("-", "−"),
        "is_next": seat is play.turn and not play.is_over,
        "is_winning": bool(trick.winning and trick.winning[0] is seat),
    }


def _finish_label(entry: DealEntry) -> str | None:
    if entry.step == "passed" or (entry.step == "play" and entry.play.turn is entry.seat):
        return "Get a hint"
    return "Review" if entry.can_finish else None
