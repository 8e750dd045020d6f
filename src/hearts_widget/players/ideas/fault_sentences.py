"""Says what goes wrong with a rival card, from what the View shows."""

from hearts_widget.core import Card
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.ideas.card_names import named
from hearts_widget.players.ideas.play_criteria import flushed_by
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import (
    count_in_words,
    count_still_out,
    points_in_it,
    suit_noun,
)


def describe_danger(now: Situation, card: Card, other: Card) -> str | None:
    """Describe points that `other` would visibly take or give away, and `card` would not."""
    name = f"The {other.label}"
    verb = "could" if now.may_be_overtaken(other) else "would"
    rules, trick = now.view.rules, now.view.trick.cards
    if (big := now.big_card_risked(other)) and not now.big_card_risked(card):
        if big is other or big in trick:
            return wins_a_big_card(now, other, verb, big)
        if seats := now.may_yet_play(big):
            who = f"{seats[0]}, still to play," if len(seats) == 1 else "somebody"
            return f"{name} could win a trick that {who} may drop the {named(big, rules).noun} on."
    if now.is_bonus(other) and not now.beats_the_trick(other):
        return f"{name} would take {named(other, rules).points} off somebody else’s score."
    if now.is_big(card) and not now.beats_the_trick(card):
        return f"{name} would leave you holding {named(card, rules).again}."
    if not now.beats_the_trick(other):
        bonus = next((each for each in rules.bonus_cards if each in trick), None)
        if bonus and now.beats_the_trick(card):
            return f"{name} would let somebody else have the {named(bonus, rules).noun}."
        return None
    return _describe_costly_win(now, card, other, verb)


def wins_a_big_card(now: Situation, card: Card, verb: str, big: Card) -> str:
    """Say that `card` wins `big`, which is that card itself or is in the trick."""
    name = named(big, now.view.rules)
    if big is card:
        return f"The {card.label} {verb} win the trick {name.itself}, and cost you {name.points}."
    return f"The {card.label} {verb} win the trick, and the {name.noun} with it."


def _describe_costly_win(now: Situation, card: Card, other: Card, verb: str) -> str | None:
    name, suit = f"The {other.label}", other.suit
    if now.beats_the_trick(card) and not now.may_be_overtaken(card):
        return None
    if now.beats_the_trick(card) and verb == "could":
        return None
    if now.penalty_in_the_trick:
        points = points_in_it(now.penalty_in_the_trick + now.penalty_of(other))
        return f"{name} {verb} win the trick and {points}."
    if not any(map(now.view.rules.is_penalty, now.view.unseen)) or now.forbids_points:
        return None
    if not now.top and not now.unseen_in(suit):
        return f"{name} would win whatever is thrown on it, as nobody else has a {suit_noun(suit)}."
    if seats := now.shown_out_of(suit):
        return f"{seats[0]} has no {SUIT_NAMES[suit]}, and could throw points on the {other.label}."
    return None


def why_card_is_worse(now: Situation, card: Card, other: Card, idea: str | None) -> str | None:
    """Say how the rival card falls short of the idea."""
    name = f"The {other.label}"
    if idea in ("duck", "exit", "stay low", "dodge the queen") and now.beats_the_trick(other):
        verb = "could" if now.may_be_overtaken(other) else "would"
        return f"{name} {verb} win the trick and leave you on lead."
    if idea == "flush the queen" and other.suit != card.suit:
        big = named(flushed_by(now, card)[0], now.view.rules)
        return f"{name} would put no pressure on {big.again}."
    if idea == "short suit" and other.suit not in (card.suit, *now.stakes.big_suits):
        left = len(now.held_in(other.suit)) - 1
        if left >= len(now.held_in(card.suit)):
            return f"{name} would still leave you {count_in_words(left, suit_noun(other.suit))}."
    is_safer = now.unseen_above(other) > max(now.unseen_above(card), now.unseen_below(other))
    if idea == "shed a danger" and other.suit != card.suit and is_safer:
        higher = count_still_out(now, now.unseen_above(other), other.suit)
        return f"{name} can wait: it is lower than {higher}."
    if other.suit != card.suit or now.unseen_below(other) >= now.unseen_below(card):
        return None
    if idea in ("shed a danger", "keep low cards"):
        return f"{name} is worth keeping, to duck with."
    if idea in ("duck", "win clean", "win high", "lead high early"):
        return f"If you played the {other.label}, the {card.label} could win a costly trick later."
    return None
