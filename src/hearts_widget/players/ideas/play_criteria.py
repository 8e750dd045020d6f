"""Decides whether a legal card fits each idea, from the View alone."""

from collections.abc import Callable

from hearts_widget.core import QUEEN_OF_SPADES, Card
from hearts_widget.players.ideas.situation import Situation, outranks_the_queen

MOST_FOR_A_CHEAP_TRICK = 2
# With fewer cards of a suit than this in the other hands, one of those hands is probably void.
LEAST_UNSEEN_IN_A_FRESH_SUIT = 5
# With fewer cards in hand, there is no time left to use a void.
LEAST_HAND_FOR_A_VOID = 4
LAST_EARLY_TRICK = 6
LEAST_RANK_TO_LEAD_HIGH = 10
MOST_CARDS_TO_COUNT = 4


def _is_ordinary(now: Situation, card: Card) -> bool:
    """Whether the card is neither Q♠ nor a J♦ that scores, which have ideas of their own."""
    return card is not QUEEN_OF_SPADES and not now.is_scoring_jack(card)


def _goes_ahead_safely(now: Situation, card: Card) -> bool:
    return now.beats_the_trick(card) and not now.risks_the_queen(card)


def _is_queen_safe_winner(now: Situation, card: Card) -> bool:
    return now.is_following and _is_ordinary(now, card) and _goes_ahead_safely(now, card)


def _is_queen_safe_lead(now: Situation, card: Card) -> bool:
    return not now.top and _is_ordinary(now, card) and not now.risks_the_queen(card)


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
    is_free = not now.penalty_in_the_trick and _is_queen_safe_winner(now, card)
    return is_free and card not in now.equals_of(now.options[0])


def _win_high(now: Situation, card: Card) -> bool:
    if not now.is_following:
        return False
    if now.is_sure_to_win(now.options[0]):
        has_the_queen = QUEEN_OF_SPADES in now.view.trick.cards
        return _is_highest(now, card, _is_ordinary if has_the_queen else _is_queen_safe_winner)
    is_cheap = 0 < now.penalty_in_the_trick <= MOST_FOR_A_CHEAP_TRICK
    return is_cheap and card is not now.options[0] and _is_highest(now, card, _is_queen_safe_winner)


def _stay_low(now: Situation, card: Card) -> bool:
    is_lowest = now.is_following and card is now.options[0] and _is_ordinary(now, card)
    return is_lowest and now.beats_the_trick(card) and now.may_be_overtaken(card)


def _dodge_the_queen(now: Situation, card: Card) -> bool:
    if not any(map(now.risks_the_queen, now.options_in("S"))):
        return False
    is_low_spade = card.suit == "S" and card < QUEEN_OF_SPADES and not now.risks_the_queen(card)
    return is_low_spade if now.top else _is_queen_safe_lead(now, card)


def _drop_the_queen(now: Situation, card: Card) -> bool:
    if card is not QUEEN_OF_SPADES:
        return False
    if now.top:
        return not now.beats_the_trick(card)
    return now.unseen_above(card) > 0 and not now.unseen_below(card)


def _flush_the_queen(now: Situation, card: Card) -> bool:
    return not now.top and card.suit == "S" and card < QUEEN_OF_SPADES and now.queen_is_out


def _short_suit(now: Situation, card: Card) -> bool:
    view, held = now.view, now.held_in(card.suit)
    if now.is_following or len(view.hand) < LEAST_HAND_FOR_A_VOID:
        return False
    guards_the_queen = card.suit == "S" and QUEEN_OF_SPADES not in view.played
    is_seldom_led = len(now.unseen_in(card.suit)) <= len(held)
    if guards_the_queen or is_seldom_led or any(map(now.is_scoring_jack, held)):
        return False
    if not now.top and now.shown_out_of(card.suit) and not now.may_be_overtaken(card):
        return False
    return len(held) <= 2 or (len(held) == 3 and card is held[-1] and card.suit != "H")


def _shed_a_danger(now: Situation, card: Card) -> bool:
    if not now.is_discarding or not _is_ordinary(now, card):
        return False
    if outranks_the_queen(card) and now.queen_is_out:
        return True
    beaten, beaten_by = now.unseen_below(card), now.unseen_above(card)
    tops_its_suit = card is now.held_in(card.suit)[-1]
    if not beaten:
        return not beaten_by and tops_its_suit
    return beaten >= beaten_by or (tops_its_suit and 2 * beaten >= beaten_by)


def _keep_low_cards(now: Situation, card: Card) -> bool:
    return now.is_discarding and _is_ordinary(now, card) and bool(now.lower_card_kept(card))


def _exit(now: Situation, card: Card) -> bool:
    if not _is_queen_safe_lead(now, card) or not (beaten_by := now.unseen_above(card)):
        return False
    beaten = now.unseen_below(card)
    return beaten <= max(2, beaten_by) or (beaten <= 4 and not now.lower_card_kept(card))


def _lead_high_early(now: Situation, card: Card) -> bool:
    return (
        _is_queen_safe_lead(now, card)
        and card.suit != "H"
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
    must_lose = now.unseen_above(card) > 0 and not now.unseen_below(card)
    is_safer = must_lose or not now.is_open_to_throws(card)
    others = (other for other in now.options if other.suit != card.suit)
    return not now.top and is_safer and any(now.is_open_to_throws(other) for other in others)


def _count_the_cards(now: Situation, card: Card) -> bool:
    return max(len(now.view.hand), len(now.unseen_in(card.suit))) <= MOST_CARDS_TO_COUNT


def takes_a_point(now: Situation, card: Card) -> bool:
    """Whether the card goes ahead in a trick that holds a heart, or is a heart that must win."""
    has_a_heart = now.penalty_in_the_trick > 0 or (card.suit == "H" and now.is_sure_to_win(card))
    return has_a_heart and _goes_ahead_safely(now, card)


def splits_the_points(now: Situation, card: Card) -> bool:
    """Whether the card throws a point on a trick that the sole taker has already lost."""
    has_lost = now.sole_taker not in (None, now.winning_seat, *now.still_to_play)
    return now.is_discarding and now.view.rules.is_penalty(card) and has_lost


def stopper_kept(now: Situation, card: Card) -> Card | None:
    """Return the high card that is saved by playing `card` to this lost trick, if any."""
    if now.beats_the_trick(card):
        return None
    for kept in (*now.options_in("H")[-1:], now.options_in(card.suit)[-1]):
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
    if any(map(now.is_scoring_jack, now.view.trick.cards)):
        return now.is_last or _is_highest(now, card, _goes_ahead_safely)
    return now.is_scoring_jack(card) and not now.may_be_overtaken(card)


def _keep_the_jack(now: Situation, card: Card) -> bool:
    would_lose = any(now.is_scoring_jack(c) and not now.beats_the_trick(c) for c in now.options)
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
