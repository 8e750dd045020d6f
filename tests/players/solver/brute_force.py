"""Hearts endings by plain brute force, on text, with none of the package's code."""

from collections import namedtuple
from fractions import Fraction
from functools import lru_cache
from itertools import permutations

State = namedtuple("State", "hands leader trick won broken played")
RANKS = "23456789TJQKA"


def state_of(deal):
    view = deal.view(0)
    hands = tuple(frozenset(map(str, hand)) for hand in deal.held)
    won = [frozenset(map(str, cards)) for cards in view.taken]
    for trick in deal.tricks:
        won[trick.winner] |= set(map(str, trick.cards))
    # In a position, every seat is said to have won a trick.
    won = tuple(pile | {"??"} if deal.start.gone else pile for pile in won)
    trick = tuple(map(str, deal.trick.cards))
    return State(hands, int(deal.trick.leader), trick, won, deal.hearts_broken, ())


def mover(state):
    return (state.leader + len(state.trick)) % 4


def legal(state, rules):
    hand = state.hands[mover(state)]
    if state.trick:
        return {card for card in hand if card[1] == state.trick[0][1]} or hand
    if state.broken or not rules.must_break_hearts:
        return hand
    return {card for card in hand if card[1] != "H"} or hand


def after(state, card, rules):
    hands, trick = tuple(hand - {card} for hand in state.hands), (*state.trick, card)
    broken = state.broken or card[1] == "H" or (card == "QS" and rules.queen_breaks_hearts)
    if len(trick) < 4:
        return State(hands, state.leader, trick, state.won, broken, (*state.played, card))
    top = max((each for each in trick if each[1] == trick[0][1]), key=lambda c: RANKS.index(c[0]))
    winner = (state.leader + trick.index(top)) % 4
    won = tuple(
        pile | set(trick) if seat == winner else pile for seat, pile in enumerate(state.won)
    )
    return State(hands, winner, (), won, broken, (*state.played, card))


@lru_cache(maxsize=1)
def worths(rules):
    usual = {rank + "H": 1 for rank in RANKS} | {"QS": 13, "JD": -10 * rules.jack_of_diamonds}
    return usual | {str(card): points for card, points in (rules.card_points or {}).items()}


def result(state, seat, rules):
    worth = worths(rules)
    values = [[worth.get(card, 0) for card in pile] for pile in state.won]
    points = [sum(each for each in pile if each > 0) for pile in values]
    if points.count(0) == 3:
        points = [-each if rules.moon == "subtract" else sum(points) - each for each in points]
    else:
        points = [
            n if pile else -rules.no_trick_bonus for n, pile in zip(points, values, strict=True)
        ]
    points = [n + sum(e for e in pile if e < 0) for n, pile in zip(points, values, strict=True)]
    return points[seat] - Fraction(sum(points) - points[seat], 3)


def ganged_up(state, seat, rules):
    if not any(state.hands):
        return result(state, seat, rules)
    values = [ganged_up(after(state, card, rules), seat, rules) for card in legal(state, rules)]
    return min(values) if mover(state) == seat else max(values)


def total_against(states, seat, rules, policy):
    """The least total, over these states, of a seat that plays one card in all that look alike."""
    first = states[0]
    if not any(first.hands):
        return sum(result(state, seat, rules) for state in states)
    if mover(first) == seat:
        return min(
            total_against([after(state, card, rules) for state in states], seat, rules, policy)
            for card in legal(first, rules)
        )
    moved = [after(state, policy(legal(state, rules), state.played), rules) for state in states]
    return sum(
        total_against([state for state in moved if state.played == seen], seat, rules, policy)
        for seen in {state.played for state in moved}
    )


def arrangements(view):
    """Every way to give the unseen cards to the other seats, whether or not it fits the play."""
    seats = [seat for seat in range(4) if seat != view.seat for _ in range(view.hand_sizes[seat])]
    for owners in set(permutations(seats)):
        hands = [set(view.hand) if seat == view.seat else set() for seat in range(4)]
        for card, owner in zip(view.unseen, owners, strict=True):
            hands[owner].add(card)
        yield hands
