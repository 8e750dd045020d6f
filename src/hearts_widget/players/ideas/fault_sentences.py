"""Says what goes wrong with a rival card, from what the View shows."""

from hearts_widget.core import QUEEN_OF_SPADES, Card
from hearts_widget.core.notation import SUIT_NAMES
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
    if now.risks_the_queen(other) and not now.risks_the_queen(card):
        if other is QUEEN_OF_SPADES:
            return f"{name} {verb} win the trick herself, and cost you 13 points."
        if QUEEN_OF_SPADES in now.view.trick.cards:
            return f"{name} {verb} win the trick, and the queen with it."
        if seats := now.may_yet_play(QUEEN_OF_SPADES):
            who = f"{seats[0]}, still to play," if len(seats) == 1 else "somebody"
            return f"{name} could win a trick that {who} may drop the queen on."
    if now.is_scoring_jack(other) and not now.beats_the_trick(other):
        return f"{name} would take 10 points off somebody else’s score."
    if card is QUEEN_OF_SPADES and not now.beats_the_trick(card):
        return f"{name} would leave you holding her."
    if not now.beats_the_trick(other):
        has_jack = any(map(now.is_scoring_jack, now.view.trick.cards))
        if has_jack and now.beats_the_trick(card):
            return f"{name} would let somebody else have the jack."
        return None
    return _describe_costly_win(now, card, other, verb)


def _describe_costly_win(now: Situation, card: Card, other: Card, verb: str) -> str | None:
    name, suit = f"The {other.label}", other.suit
    if now.beats_the_trick(card) and not now.may_be_overtaken(card):
        return None
    if now.beats_the_trick(card) and verb == "could":
        return None
    if now.penalty_in_the_trick:
        points = points_in_it(now.penalty_in_the_trick + now.view.rules.is_penalty(other))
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
    if idea == "flush the queen" and other.suit != "S":
        return f"{name} would put no pressure on her."
    if idea == "short suit" and other.suit not in (card.suit, "S"):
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
