"""The part of a snapshot that shows the cards. It is given a View, so it cannot leak one."""

from functools import lru_cache
from operator import sub

from hearts_widget.core import (
    SEATS,
    Cards,
    Match,
    PastDeal,
    Rules,
    Seat,
    Start,
    Trick,
    View,
    breaks_hearts,
)
from hearts_widget.core.notation import SUITS
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.core.text import in_display_order
from hearts_widget.drawing.rule_words import rules_in_words
from hearts_widget.players.ideas.equals import all_points_taken
from hearts_widget.table.protocol.position import (
    BoardPosition,
    BoardSeat,
    Position,
    SheetRow,
    ShownDeal,
    TakenBeforeStart,
)
from hearts_widget.table.snapshots.game import describe_game, marked_cards

MOST_SHEET_ROWS = 30


def describe_position(view: View, sheet: list[SheetRow], *, is_seated: bool) -> Position:
    number = len(view.past_deals) + 1
    your_turn = is_seated and view.seat in view.waiting
    has_played = view.hand_sizes[view.seat] < 13 and not view.is_passing
    # Somebody with no seat may linger at the score sheet while the next deal begins.
    has_moved_on = bool(view.passed) or has_played if is_seated else bool(view.tricks)
    previous = None
    if view.past_deals and not has_moved_on:
        previous = _describe_deal(number - 1, view.past_deals[-1], view.rules)
    legal = view.legal if your_turn else ()
    forbidden = (card for card in view.hand if your_turn and card not in legal)
    words = rules_in_words(view.rules)
    return {
        "seat": view.seat,
        "seated": is_seated,
        "phase": "over" if not view.waiting else "passing" if view.is_passing else "playing",
        "waiting": list(view.waiting),
        "your_turn": your_turn,
        "deal": _describe_deal(number, view, view.rules),
        "previous_deal": previous,
        "legal": in_display_order(legal),
        "forbidden": {str(card): view.why_not(card) or "" for card in forbidden},
        "passed": in_display_order(view.passed),
        "received": [] if has_played else in_display_order(view.received),
        "still_out": {
            suit: "".join(card[0] for card in view.unseen if card.suit == suit) for suit in SUITS
        },
        "sheet": sheet,
        "resigned": view.resigned,
        "target": view.rules.target,
        "game": describe_game(view.rules),
        "rules": rules_to_json(view.rules),
        "rules_in_words": [{"lead": lead, "text": text} for lead, text in words.items()],
    }


def describe_seat(view: View, seat: Seat, name: str, hand: Cards | None) -> BoardSeat:
    return {
        "name": name,
        "cards": view.hand_sizes[seat],
        "hand": None if hand is None else in_display_order(hand),
        "points": view.points[seat],
        "score": view.scores[seat],
    }


def describe_board(view: View) -> BoardPosition:
    """The position for a board with no table behind it, as the View's seat sees it."""
    seats = [describe_seat(view, seat, str(seat), None) for seat in SEATS]
    seats[view.seat] = describe_seat(view, view.seat, "You", view.hand)
    return {**describe_position(view, [], is_seated=True), "seats": seats}


def points_are_settled(view: View) -> bool:
    """Whether the deal goes on although every scoring card has been won."""
    return bool(view.waiting) and all_points_taken(view)


def _describe_deal(number: int, deal: View | PastDeal, rules: Rules) -> ShownDeal:
    played = [card for trick in deal.all_tricks for card in trick.cards]
    breaking = (count for count, card in enumerate(played, 1) if breaks_hearts(card, rules))
    was_broken = any(breaks_hearts(card, rules) for card in deal.start.gone)
    broken_at = 0 if was_broken else next(breaking, None)
    return {
        "number": number,
        "direction": deal.pass_direction,
        "first_trick": len(deal.start.gone) // 4 + 1,
        "before": _taken_before(deal.start, rules) if deal.start.is_position else None,
        "tricks": [
            {
                "leader": trick.leader,
                "cards": list(map(str, trick.cards)),
                "winning": list(_winning_seats(trick)),
                "winner": trick.winner,
                "points": rules.points_of(trick.cards),
            }
            for trick in deal.all_tricks
            if trick.cards and trick.leader
        ],
        "broken_at": broken_at if rules.must_break_hearts else None,
        "claimed": 0,
    }


@lru_cache(maxsize=512)
def _winning_seats(trick: Trick) -> tuple[Seat, ...]:
    so_far = (Trick(trick.leader, Cards(trick.cards[: n + 1])) for n in range(len(trick.cards)))
    return tuple(each.winning[0] for each in so_far if each.winning)


def _taken_before(start: Start, rules: Rules) -> TakenBeforeStart:
    return {
        "points": [rules.points_of(cards) for cards in start.taken],
        "taken": list(map(in_display_order, start.taken)),
    }


def describe_sheet(match: Match) -> list[SheetRow]:
    """The score sheet's rows. Every seat knows the same about a finished deal."""
    view, points = match.view(Seat.SOUTH), match.deal.points
    finished = view.past_deals[-MOST_SHEET_ROWS:]
    number = len(view.past_deals)
    if not any(view.hand_sizes):  # the deal that ended the match never becomes a past one
        final = PastDeal(
            view.pass_direction,
            view.passed,
            view.received,
            view.tricks,
            points,
            view.start,
            view.rules,
        )
        finished, number = (*finished, final), number + 1
    rows: list[SheetRow] = []
    scores = list(view.scores)
    for deal in reversed(finished):
        moon, marks, trickless = _deal_marks(deal)
        rows.append(
            SheetRow(
                number=number,
                points=list(deal.points),
                scores=scores,
                moon=moon,
                marks=marks,
                trickless=trickless,
            )
        )
        number, scores = number - 1, list(map(sub, scores, deal.points))
    return rows[::-1]


@lru_cache(maxsize=512)
def _deal_marks(deal: PastDeal) -> tuple[Seat | None, list[list[str]], list[Seat]]:
    """The shooter, the marked cards that each seat took, and who earned the no-trick bonus."""
    rules, shooter = deal.rules, deal.shooter
    cards = [card for card in marked_cards(rules) if not (shooter and rules.is_penalty(card))]
    marks = [[str(card) for card in cards if deal.taker(card) is seat] for seat in SEATS]
    return shooter, marks, list(deal.trickless) if rules.no_trick_bonus and not shooter else []
