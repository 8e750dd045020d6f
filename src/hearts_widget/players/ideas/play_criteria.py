"""Decides whether a legal card fits each idea, from the View alone.

The ideas that are named after the queen are about any big card, and those of the jack about any
bonus card.
"""

from collections.abc import Callable

from hearts_widget.core import Card
from hearts_widget.players.ideas.situation import Situation

MOST_CARDS_IN_A_CHEAP_TRICK = 2  # penalty cards of the usual worth
# With fewer cards of a suit than this in the other hands, one of those hands is probably void.
LEAST_UNSEEN_IN_A_FRESH_SUIT = 5
# With fewer cards in hand, there is no time left to use a void.
LEAST_HAND_FOR_A_VOID = 4
LAST_EARLY_TRICK = 6
LEAST_RANK_TO_LEAD_HIGH = 10
MOST_CARDS_TO_COUNT = 4


def _is_ordinary(now: Situation, card: Card) -> bool:
    """Whether the card is neither big nor a bonus card, which have ideas of their own."""
    return not now.is_big(card) and not now.is_bonus(card)


def _must_lose_if_led(now: Situation, card: Card) -> bool:
    return now.unseen_above(card) > 0 and not now.unseen_below(card)


def _goes_ahead_safely(now: Situation, card: Card) -> bool:
    return now.beats_the_trick(card) and not now.big_card_risked(card)


def _is_safe_winner(now: Situation, card: Card) -> bool:
    return now.is_following and _is_ordinary(now, card) and _goes_ahead_safely(now, card)


def _is_safe_lead(now: Situation, card: Card) -> bool:
    return not now.top and _is_ordinary(now, card) and not now.big_card_risked(card)


def _is_highest(now: Situation, card: Card, test: Callable[[Situation, Card], bool]) -> bool:
    """Whether the card is the highest of the options that pass the test."""
    return card is next((each for each in reversed(now.options) if test(now, each)), None)


def _duck(now: Situation, card: Card) -> bool:
    if not now.is_following or now.beats_the_trick(card) or not _is_ordinary(now, card):
        return False
    higher = [c for c in now.options if c > card and _is_ordinary(now, c)]
    is_highest = not any(now.lower_card_kept(c) for c in higher if not now.beats_the_trick(c))
    return is_highest or bool(now.lower_card_kept(card))


def _win_clean(now: Situation, card: Card) -> bool:
    is_free = not (now.penalty_in_the_trick or now.penalty_of(card)) and _is_safe_winner(now, card)
    return is_free and card not in now.equals_of(now.options[0])


def _win_high(now: Situation, card: Card) -> bool:
    if not now.is_following or now.penalty_of(card) > now.penalty_of(now.options[0]):
        return False
    if now.is_sure_to_win(now.options[0]):
        has_a_big_card = now.big_cards_among(now.view.trick.cards)
        return _is_highest(now, card, _is_ordinary if has_a_big_card else _is_safe_winner)
    usual = now.stakes.typical_points
    is_cheap = 0 < now.penalty_in_the_trick <= MOST_CARDS_IN_A_CHEAP_TRICK * usual
    return is_cheap and card is not now.options[0] and _is_highest(now, card, _is_safe_winner)


def _stay_low(now: Situation, card: Card) -> bool:
    is_lowest = now.is_following and card is now.options[0] and _is_ordinary(now, card)
    return is_lowest and now.beats_the_trick(card) and now.may_be_overtaken(card)


def risk_to_dodge(now: Situation) -> tuple[Card, Card] | None:
    """Return the option that could win the costliest big card of its own suit, and that card."""
    options = (card for card in now.options if now.top or not _must_lose_if_led(now, card))
    risks = ((card, now.big_card_risked(card)) for card in options)
    in_suit = [(card, big) for card, big in risks if big and big.suit == card.suit]
    return max(in_suit, key=lambda risk: now.penalty_of(risk[1]), default=None)


def _dodge_the_queen(now: Situation, card: Card) -> bool:
    if not (risk := risk_to_dodge(now)):
        return False
    if not now.top:
        return _is_safe_lead(now, card)
    return card < risk[1] and not now.is_big(card) and not now.big_card_risked(card)


def _drop_the_queen(now: Situation, card: Card) -> bool:
    if not now.is_big(card):
        return False
    return not now.beats_the_trick(card) if now.top else _must_lose_if_led(now, card)


def flushed_by(now: Situation, card: Card) -> list[Card]:
    """The big cards that a lead of `card` presses on, at no risk. Costliest first."""
    is_safe = not now.top and not now.big_card_risked(card)
    return [big for big in now.big_cards_out if is_safe and big.suit == card.suit]


def _flush_the_queen(now: Situation, card: Card) -> bool:
    return bool(flushed_by(now, card))


def _short_suit(now: Situation, card: Card) -> bool:
    view, held = now.view, now.held_in(card.suit)
    if now.is_following or len(view.hand) < LEAST_HAND_FOR_A_VOID:
        return False
    is_seldom_led = len(now.unseen_in(card.suit)) <= len(held)
    if now.big_cards_in(card.suit) or is_seldom_led or any(map(now.is_bonus, held)):
        return False
    if not now.top and now.shown_out_of(card.suit) and not now.may_be_overtaken(card):
        return False
    return len(held) <= 2 or (len(held) == 3 and card is held[-1] and not now.penalty_of(card))


def _shed_a_danger(now: Situation, card: Card) -> bool:
    if not now.is_discarding or not _is_ordinary(now, card):
        return False
    if now.big_card_under(card):
        return True
    beaten, beaten_by = now.unseen_below(card), now.unseen_above(card)
    tops_its_suit = card is now.held_in(card.suit)[-1]
    if not beaten:
        return not beaten_by and tops_its_suit
    return beaten >= beaten_by or (tops_its_suit and 2 * beaten >= beaten_by)


def _keep_low_cards(now: Situation, card: Card) -> bool:
    return now.is_discarding and _is_ordinary(now, card) and bool(now.lower_card_kept(card))


def _exit(now: Situation, card: Card) -> bool:
    if not _is_safe_lead(now, card) or not (beaten_by := now.unseen_above(card)):
        return False
    beaten = now.unseen_below(card)
    return beaten <= max(2, beaten_by) or (beaten <= 4 and not now.lower_card_kept(card))


def _lead_high_early(now: Situation, card: Card) -> bool:
    return (
        _is_safe_lead(now, card)
        and now.stakes.small.isdisjoint((card, *now.unseen_in(card.suit)))
        and card.rank >= LEAST_RANK_TO_LEAD_HIGH
        and now.view.trick_number <= LAST_EARLY_TRICK
        and now.unseen_below(card) > now.unseen_above(card)
        and len(now.unseen_in(card.suit)) >= LEAST_UNSEEN_IN_A_FRESH_SUIT
        and not now.shown_out_of(card.suit)
    )


def _is_a_guard(now: Situation, card: Card) -> bool:
    return any(now.needs_guard(other, card) for other in now.held_in(card.suit))


def _keep_a_guard(now: Situation, card: Card) -> bool:
    return any(_is_a_guard(now, other) for other in now.options if other.suit != card.suit)


def _keep_an_exit(now: Situation, card: Card) -> bool:
    others = (other for other in now.options if other not in now.equals_of(card))
    return any(now.unseen_above(other) > 0 for other in others)


def _mind_who_is_out(now: Situation, card: Card) -> bool:
    is_safer = _must_lose_if_led(now, card) or not now.is_open_to_throws(card)
    others = (other for other in now.options if other.suit != card.suit)
    return not now.top and is_safer and any(now.is_open_to_throws(other) for other in others)


def _count_the_cards(now: Situation, card: Card) -> bool:
    return max(len(now.view.hand), len(now.unseen_in(card.suit))) <= MOST_CARDS_TO_COUNT


def takes_a_point(now: Situation, card: Card) -> bool:
    """Whether the card goes ahead in a trick that holds points, or has some itself and must win."""
    has_points = now.penalty_in_the_trick or (now.penalty_of(card) and now.is_sure_to_win(card))
    return bool(has_points) and _goes_ahead_safely(now, card)


def splits_the_points(now: Situation, card: Card) -> bool:
    """Whether the card throws a point on a trick that the sole taker has already lost."""
    has_lost = now.sole_taker not in (None, now.winning_seat, *now.still_to_play)
    return now.is_discarding and now.view.rules.is_penalty(card) and has_lost


def stopper_kept(now: Situation, card: Card) -> Card | None:
    """Return the high card that is saved by playing `card` to this lost trick, if any."""
    if now.beats_the_trick(card):
        return None
    costly = [each for each in now.options if each in now.stakes.small]
    for kept in (*costly[-1:], now.options_in(card.suit)[-1]):
        if _is_ordinary(now, kept) and kept not in now.equals_of(card):
            return kept if now.unseen_below(kept) else None
    return None


def _stop_the_moon(now: Situation, card: Card) -> bool:
    if now.view.penalty_takers and not now.sole_taker:
        return False
    if ends_it := [c for c in now.options if takes_a_point(now, c) or splits_the_points(now, c)]:
        return card in ends_it
    return _is_ordinary(now, card) and bool(stopper_kept(now, card))


def _shoot_the_moon(now: Situation, card: Card) -> bool:
    has_points = now.view.rules.is_penalty(card) or now.penalty_in_the_trick > 0
    gives_a_point_away = has_points and not now.beats_the_trick(card)
    return now.view.penalty_takers <= {now.view.seat} and not gives_a_point_away


def _win_the_jack(now: Situation, card: Card) -> bool:
    if not _goes_ahead_safely(now, card):
        return False
    if any(map(now.is_bonus, now.view.trick.cards)):
        return now.is_last or _is_highest(now, card, _goes_ahead_safely)
    return now.is_bonus(card) and not now.may_be_overtaken(card)


def _keep_the_jack(now: Situation, card: Card) -> bool:
    would_lose = any(now.is_bonus(c) and not now.beats_the_trick(c) for c in now.options)
    return would_lose and _is_ordinary(now, card) and not now.beats_the_trick(card)


PLAY_CRITERIA: dict[str, Callable[[Situation, Card], bool]] = {
    "duck": _duck,
    "win clean": _win_clean,
    "win high": _win_high,
    "stay low": _stay_low,
    "dodge the queen": _dodge_the_queen,
    "drop the queen": _drop_the_queen,
    "flush the queen": _flush_the_queen,
    "short suit": _short_suit,
    "shed a danger": _shed_a_danger,
    "keep low cards": _keep_low_cards,
    "exit": _exit,
    "lead high early": _lead_high_early,
    "keep a guard": _keep_a_guard,
    "keep an exit": _keep_an_exit,
    "mind who is out": _mind_who_is_out,
    "count the cards": _count_the_cards,
    "stop the moon": _stop_the_moon,
    "shoot the moon": _shoot_the_moon,
    "win the jack": _win_the_jack,
    "keep the jack": _keep_the_jack,
}
