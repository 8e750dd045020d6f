"""The habits that are counted. Each is a kind of choice, told from the seat's View alone.

A habit's function is given the position and the move made. If the move is one of its kind, it
returns the move that the habit's advice would have made instead.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse
from typing import Any, NamedTuple

from hearts_widget.core import QUEEN_OF_SPADES, Card, Cards, Move, View, sort_cards
from hearts_widget.players.ideas.situation import Situation, outranks_the_queen

HIGH_RANK, LOW_RANK = 10, 7
EARLY_TRICKS = 3  # in which nearly every seat can still follow suit
MOON_WARNING_POINTS = 10


class Habit(NamedTuple):
    did: str
    """What the bot did, to follow the words "Your bot"."""
    advice: str
    mend: Callable[[Situation, Any], Move | None]


def _plain_cards(now: Situation) -> list[Card]:
    """The legal cards but Q♠ and a J♦ that scores, lowest first."""
    return [c for c in now.options if c is not QUEEN_OF_SPADES and not now.is_scoring_jack(c)]


def _highest_duck(now: Situation) -> Card | None:
    return max((c for c in _plain_cards(now) if not now.beats_the_trick(c)), default=None)


def _if_higher(now: Situation, other: Card | None, card: Card) -> Card | None:
    """`other`, if it is higher than `card` and an unseen card lies between the two."""
    if other is None or other.rank <= card.rank or card not in _plain_cards(now):
        return None
    return other if now.unseen_above(other) < now.unseen_above(card) else None


def _played_over_the_queen(now: Situation, card: Card) -> Card | None:
    is_exposed = QUEEN_OF_SPADES in now.view.trick.cards and now.beats_the_trick(card)
    return _highest_duck(now) if is_exposed else None


def _played_own_queen(now: Situation, card: Card) -> Card | None:
    if card is not QUEEN_OF_SPADES or not now.beats_the_trick(card):
        return None
    return _highest_duck(now) or _plain_cards(now)[-1]


def _risked_a_high_spade(now: Situation, card: Card) -> Card | None:
    if not (outranks_the_queen(card) and now.beats_the_trick(card) and now.queen_is_out):
        return None
    low = [other for other in now.options if not outranks_the_queen(other)]
    return low[-1] if low and not now.is_last else None


def _kept_the_queen(now: Situation, card: Card) -> Card | None:
    could_go = QUEEN_OF_SPADES in now.options and not now.beats_the_trick(QUEEN_OF_SPADES)
    return QUEEN_OF_SPADES if could_go and card is not QUEEN_OF_SPADES else None


def _played_over_hearts(now: Situation, card: Card) -> Card | None:
    trick = now.view.trick.cards
    if QUEEN_OF_SPADES in trick or not any(other.suit == "H" for other in trick):
        return None
    return _highest_duck(now) if now.beats_the_trick(card) else None


def _overtook_late(now: Situation, card: Card) -> Card | None:
    if now.is_last or now.view.trick_number <= EARLY_TRICKS or not now.beats_the_trick(card):
        return None
    return None if now.penalty_in_the_trick else _highest_duck(now)


def _ducked_low(now: Situation, card: Card) -> Card | None:
    return _if_higher(now, _highest_duck(now), card)


def _won_low(now: Situation, card: Card) -> Card | None:
    if not (now.is_last and now.beats_the_trick(card)):
        return None
    return _if_higher(now, max(_plain_cards(now), default=None), card)


def _ducked_a_free_trick(now: Situation, card: Card) -> Card | None:
    is_safe = now.forbids_points or (now.is_last and not now.penalty_in_the_trick)
    if not is_safe or now.beats_the_trick(card) or now.view.trick_number > EARLY_TRICKS:
        return None
    winners = filter(now.beats_the_trick, _plain_cards(now))
    return _if_higher(now, max(winners, default=None), card)


def _let_a_moon_pass(now: Situation, card: Card) -> Card | None:
    if not now.is_last or now.beats_the_trick(card) or QUEEN_OF_SPADES in now.view.trick.cards:
        return None
    if not now.penalty_in_the_trick or (taker := now.sole_taker) != now.winning_seat:
        return None
    if taker is None or now.view.points[taker] < MOON_WARNING_POINTS:
        return None
    return max(filter(now.beats_the_trick, _plain_cards(now)), default=None)


def _kept_a_high_spade(now: Situation, card: Card) -> Card | None:
    high = [other for other in now.options if outranks_the_queen(other)]
    return high[-1] if high and card not in high and now.queen_is_out else None


def _threw_low(now: Situation, card: Card) -> Card | None:
    highest = max(_plain_cards(now), default=card)
    return highest if card.rank <= LOW_RANK and highest.rank >= HIGH_RANK else None


def _safest_lead(now: Situation, cards: Iterable[Card]) -> Card | None:
    """Of the cards that can be beaten, or else of all, the one that fewest unseen cards duck."""
    plain = _plain_cards(now)
    return min(
        (card for card in cards if card in plain),
        key=lambda c: (not now.unseen_above(c), now.unseen_below(c), -now.unseen_above(c)),
        default=None,
    )


def _led_the_queen(now: Situation, card: Card) -> Card | None:
    return _safest_lead(now, now.options) if card is QUEEN_OF_SPADES else None


def _led_a_high_spade(now: Situation, card: Card) -> Card | None:
    if not (outranks_the_queen(card) and now.queen_is_out):
        return None
    return _safest_lead(now, filterfalse(outranks_the_queen, now.options))


def _led_high_late(now: Situation, card: Card) -> Card | None:
    def is_low(card: Card) -> bool:
        return now.unseen_above(card) > now.unseen_below(card)

    if card is QUEEN_OF_SPADES or now.view.trick_number <= EARLY_TRICKS or is_low(card):
        return None
    return _safest_lead(now, filter(is_low, now.options))


def _led_away_a_guard(now: Situation, card: Card) -> Card | None:
    if card.suit != "S" or card is QUEEN_OF_SPADES or QUEEN_OF_SPADES not in now.view.hand:
        return None
    return _safest_lead(now, (other for other in now.options if other.suit != "S"))


def _did_not_flush_the_queen(now: Situation, card: Card) -> Card | None:
    spades = now.options_in("S")
    if card.suit == "S" or not spades or outranks_the_queen(spades[-1]):
        return None
    return spades[-1] if now.queen_is_out else None


def _swapped(passed: Cards, kept: Card, given: Card) -> Cards:
    return sort_cards([given, *(card for card in passed if card is not kept)])


def _kept_unguarded_spades(now: Situation, passed: Cards) -> Cards | None:
    spades = now.held_in("S")
    high = [card for card in spades if card >= QUEEN_OF_SPADES]
    kept = [card for card in high if card not in passed]
    if not kept or len(spades) - len(high) >= 3:
        return None
    return sort_cards([*high, *[card for card in passed if card not in high][len(kept) :]])


def _passed_low(now: Situation, passed: Cards) -> Cards | None:
    kept = [card for card in _plain_cards(now) if card not in passed and card.suit != "S"]
    if not kept or passed[0].rank > LOW_RANK or kept[-1].rank < HIGH_RANK:
        return None
    return _swapped(passed, passed[0], kept[-1])


_KEPT_THE_QUEEN = Habit(
    "kept Q♠ when it could have dropped her on another player’s trick",
    "Play Q♠ whenever she cannot win: under A♠ or K♠, or when you cannot follow suit.",
    _kept_the_queen,
)
_FOLLOWING = (
    _KEPT_THE_QUEEN,
    Habit(
        "played the top card on a trick with Q♠ in it, when it could have ducked",
        "When Q♠ is in the trick, play your highest card that loses.",
        _played_over_the_queen,
    ),
    Habit(
        "followed with its own Q♠ when nothing in the trick beat her and it had another spade",
        "Keep Q♠ back. Play your highest spade that loses or, if none does, your highest other.",
        _played_own_queen,
    ),
    Habit(
        "went up with A♠ or K♠, not a low spade, with Q♠ unseen and others still to play",
        "While Q♠ could be dropped on you, follow with your highest spade below her.",
        _risked_a_high_spade,
    ),
    Habit(
        "played the top card on a trick with hearts in it, when it could have ducked",
        "When hearts are in the trick, play your highest card that loses.",
        _played_over_hearts,
    ),
    Habit(
        "played the top card on a clean trick after the third, with others still to play, when "
        "it could have ducked",
        "Later in a deal, a player after you may throw points. Play your highest card that loses.",
        _overtook_late,
    ),
    Habit(
        "ducked with a low card when a higher one would have lost too",
        "Duck with your highest card that loses, and keep the low ones for later tricks.",
        _ducked_low,
    ),
    Habit(
        "won a trick from the last seat without using its highest card",
        "If you play last and are taking the trick anyway, spend your highest card, Q♠ aside.",
        _won_low,
    ),
    Habit(
        "ducked on the first trick, or last to a clean second or third, when it could have "
        "spent a high card",
        "Winning such a trick costs no points, so play your highest card, Q♠ aside.",
        _ducked_a_free_trick,
    ),
    Habit(
        "ducked from the last seat, and let hearts go to a player who had all the points so far, "
        "ten or more",
        "That player may shoot the moon. Take the trick, with your highest card.",
        _let_a_moon_pass,
    ),
)
_DISCARDING = (
    _KEPT_THE_QUEEN,
    Habit(
        "kept A♠ or K♠ when it could not follow suit and Q♠ was unseen",
        "Throw A♠ or K♠ at the first chance, since either can win you the queen.",
        _kept_a_high_spade,
    ),
    Habit(
        "threw away a 7 or lower when it could have thrown a 10 or higher",
        "When you cannot follow suit, throw your highest card. Low ones get you out of tricks.",
        _threw_low,
    ),
)
_LEADING = (
    Habit(
        "led Q♠ when it had another lead",
        "Keep Q♠ for another’s trick. Lead the card that beats fewest unseen cards of its suit.",
        _led_the_queen,
    ),
    Habit(
        "led A♠ or K♠ while Q♠ was unseen, when it had another lead",
        "The queen may be dropped on it. Lead the card that beats fewest unseen cards of its suit.",
        _led_a_high_spade,
    ),
    Habit(
        "led a high card after the third trick, when it could have led a low one",
        "A card is low if most of its suit in `view.unseen` can beat it. Lead the low card that "
        "beats fewest.",
        _led_high_late,
    ),
    Habit(
        "led another spade while it held Q♠, when it could have led another suit",
        "Your other spades keep you from having to play the queen. Lead low in another suit.",
        _led_away_a_guard,
    ),
    Habit(
        "did not lead a spade to flush out Q♠, when all its spades were below her",
        "Lead your highest spade. It cannot win the queen, and her owner may have to take her.",
        _did_not_flush_the_queen,
    ),
)
_PASSING = (
    Habit(
        "kept Q♠, K♠ or A♠ in the pass, with fewer than three lower spades",
        "Pass the high spades unless you have three low ones to guard them.",
        _kept_unguarded_spades,
    ),
    Habit(
        "passed a 7 or lower while it kept a club, diamond or heart of 10 or higher",
        "Pass high cards, and keep the low ones, which get you out of tricks.",
        _passed_low,
    ),
)
HABITS = tuple(dict.fromkeys(_FOLLOWING + _DISCARDING + _LEADING + _PASSING))


def habits_in(view: View, move: Move) -> Iterator[tuple[Habit, Move]]:
    """Each habit that the move shows, with the move that its advice would have made."""
    now = Situation(view, view.legal)
    habits: tuple[Habit, ...] = _PASSING if view.is_passing else _LEADING
    if now.top:
        habits = _FOLLOWING if now.is_following else _DISCARDING
    for habit in habits:
        if (better := habit.mend(now, move)) and better != move:
            yield habit, better
