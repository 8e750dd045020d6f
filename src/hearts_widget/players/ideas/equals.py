"""Finds moves that are interchangeable, such as 7♣ and 8♣ from one hand."""

from itertools import combinations, groupby

from hearts_widget.core import TWO_OF_CLUBS, Card, Move, View, parse_cards, sort_cards
from hearts_widget.core.notation import SUITS
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.rules import breaks_hearts


def runs_of_equals(view: View) -> list[list[Card]]:
    """Group the legal cards of one suit and value that have no live card between them."""
    return [run for suit in SUITS for run in runs_in(view, suit)]


def runs_in(view: View, suit: str) -> list[list[Card]]:
    winning = view.trick.winning
    others = (*view.unseen, *(winning[1:] if winning else ()))
    legal = {card for card in view.legal if card.suit == suit}

    def kind(card: Card) -> tuple[bool, object]:
        effects = view.rules.points(card), breaks_hearts(card, view.rules), card is TWO_OF_CLUBS
        return card in legal, effects

    live = sort_cards([card for card in (*view.hand, *others) if card.suit == suit])
    return [list(run) for (is_legal, _), run in groupby(live, kind) if is_legal]


def representative(move: Move, runs: list[list[Card]]) -> Move:
    """Return the move that stands for all those equal to `move`: each run's highest cards."""
    chosen = parse_cards(move)
    cards = [card for run in runs for card in run[::-1][: sum(card in chosen for card in run)]]
    return cards[0] if isinstance(move, Card) else sort_cards(cards)


def distinct_moves(view: View) -> list[Move]:
    """List the legal moves, keeping one from each group of equal moves."""
    runs = runs_of_equals(view)
    if not view.is_passing:
        return [run[-1] for run in runs]
    passes = map(sort_cards, combinations(view.hand, PASS_SIZE))
    return list(dict.fromkeys(representative(cards, runs) for cards in passes))


def all_points_taken(view: View) -> bool:
    """Whether no card can change the deal's points: no scoring card or no-trick bonus is left."""
    live = (*view.hand, *view.unseen, *view.trick.cards)
    is_bonus_open = view.rules.no_trick_bonus and view.trickless
    return not is_bonus_open and not any(view.rules.points(card) for card in live)


def are_equals(view: View, move: Move, other: Move) -> bool:
    """Whether two moves provably have the same result, wherever the hidden cards lie."""
    runs = runs_of_equals(view)
    return representative(move, runs) == representative(other, runs) or all_points_taken(view)
