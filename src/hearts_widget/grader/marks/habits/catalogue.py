"""The habits that are counted. Each is a kind of choice, told from the seat's View alone.

A habit's function is given the position and the move made. If the move is one of its kind, it
returns the move that the habit's advice would have made instead. Its words have blanks, which
`game_words` fills. "The queen" in a function's name stands for any big card.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from hearts_widget.core import Card, Cards, Move, View, sort_cards
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.grader.marks.habits.game_words import game_words, moon_warning_points
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.stakes import Stakes

HIGH_RANK, LOW_RANK = 10, 7
EARLY_TRICKS = 3  # in which nearly every seat can still follow suit
GUARDS_NEEDED = 3


class Habit(NamedTuple):
    did: str
    """What the bot did, to follow the words "Your bot"."""
    advice: str
    mend: Callable[[Situation, Any], Move | None]


def _plain_cards(now: Situation) -> list[Card]:
    """The legal cards but the big cards and the bonus cards, lowest first."""
    return [card for card in now.options if not (now.is_big(card) or now.is_bonus(card))]


def _has_a_big_card(now: Situation) -> bool:
    return any(map(now.is_big, now.view.trick.cards))


def _big_loser(now: Situation) -> Card | None:
    """The costliest big card that can be played and lose."""
    return next(
        (c for c in now.stakes.big if c in now.options and not now.beats_the_trick(c)), None
    )


def _is_a_catcher(now: Situation, card: Card) -> bool:
    return card in now.stakes.catchers and now.big_card_under(card) is not None


def _highest_duck(now: Situation) -> Card | None:
    return max((c for c in _plain_cards(now) if not now.beats_the_trick(c)), default=None)


def _if_higher(now: Situation, other: Card | None, card: Card) -> Card | None:
    """`other`, if it is higher than `card` and an unseen card lies between the two."""
    if other is None or other.rank <= card.rank or card not in _plain_cards(now):
        return None
    return other if now.unseen_above(other) < now.unseen_above(card) else None


def _played_over_the_queen(now: Situation, card: Card) -> Card | None:
    is_exposed = _has_a_big_card(now) and now.beats_the_trick(card)
    return (_big_loser(now) or _highest_duck(now)) if is_exposed else None


def _played_own_queen(now: Situation, card: Card) -> Card | None:
    if not (now.is_big(card) and now.beats_the_trick(card)):
        return None
    return _highest_duck(now) or max(_plain_cards(now), default=None)


def _risked_a_high_spade(now: Situation, card: Card) -> Card | None:
    if not (_is_a_catcher(now, card) and now.beats_the_trick(card)) or now.is_last:
        return None
    return max((c for c in _plain_cards(now) if not now.big_card_under(c)), default=None)


def _kept_the_queen(now: Situation, card: Card) -> Card | None:
    return None if now.is_big(card) and not now.beats_the_trick(card) else _big_loser(now)


def _played_over_hearts(now: Situation, card: Card) -> Card | None:
    if _has_a_big_card(now) or not now.penalty_in_the_trick:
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
    view, rules = now.view, now.view.rules
    if view.trick_number > EARLY_TRICKS or now.beats_the_trick(card) or now.penalty_in_the_trick:
        return None
    stays_clean = now.forbids_points and not rules.penalty_mask & card.suit_bits
    if not (now.is_last or stays_clean) or (rules.no_trick_bonus and view.seat in view.trickless):
        return None
    winners = (c for c in _plain_cards(now) if now.beats_the_trick(c) and not rules.is_penalty(c))
    return _if_higher(now, max(winners, default=None), card)


def _let_a_moon_pass(now: Situation, card: Card) -> Card | None:
    if not now.is_last or now.beats_the_trick(card) or _has_a_big_card(now):
        return None
    if not now.penalty_in_the_trick or (taker := now.sole_taker) != now.winning_seat:
        return None
    if taker is None or now.view.points[taker] < moon_warning_points(now.view.rules):
        return None
    return max(filter(now.beats_the_trick, _plain_cards(now)), default=None)


def _kept_a_high_spade(now: Situation, card: Card) -> Card | None:
    high = [other for other in now.options if _is_a_catcher(now, other)]
    return high[-1] if high and card not in high else None


def _threw_low(now: Situation, card: Card) -> Card | None:
    highest = max(_plain_cards(now), default=card)
    is_low = card.rank <= LOW_RANK and not now.is_big(card)
    return highest if is_low and highest.rank >= HIGH_RANK else None


def _safest_lead(now: Situation, cards: Iterable[Card]) -> Card | None:
    """Of the cards that can be beaten, or else of all, the one that fewest unseen cards duck."""
    plain = _plain_cards(now)
    return min(
        (card for card in cards if card in plain),
        key=lambda c: (not now.unseen_above(c), now.unseen_below(c), -now.unseen_above(c)),
        default=None,
    )


def _led_the_queen(now: Situation, card: Card) -> Card | None:
    return _safest_lead(now, now.options) if now.is_big(card) else None


def _led_a_high_spade(now: Situation, card: Card) -> Card | None:
    if not _is_a_catcher(now, card):
        return None
    return _safest_lead(now, (other for other in now.options if not _is_a_catcher(now, other)))


def _led_high_late(now: Situation, card: Card) -> Card | None:
    def is_low(card: Card) -> bool:
        return now.unseen_above(card) > now.unseen_below(card)

    if now.is_big(card) or now.view.trick_number <= EARLY_TRICKS or is_low(card):
        return None
    return _safest_lead(now, filter(is_low, now.options))


def _led_away_a_guard(now: Situation, card: Card) -> Card | None:
    guarding = {big.suit for big in now.stakes.big if big in now.view.hand}
    if card.suit not in guarding or now.is_big(card):
        return None
    return _safest_lead(now, (other for other in now.options if other.suit not in guarding))


def _did_not_flush_the_queen(now: Situation, card: Card) -> Card | None:
    suits = [big.suit for big in now.big_cards_out]
    for cards in map(now.options_in, [] if card.suit in suits else suits):
        if cards and {*cards} <= {*_plain_cards(now)} and not now.big_card_under(cards[-1]):
            return cards[-1]
    return None


def _swapped(passed: Cards, kept: Card, given: Card) -> Cards:
    return sort_cards([given, *(card for card in passed if card is not kept)])


def _kept_unguarded_spades(now: Situation, passed: Cards) -> Cards | None:
    for suit in sorted(now.stakes.big_suits):
        held = now.held_in(suit)
        high = [card for card in held if card in now.stakes.dangers][-PASS_SIZE:]
        kept = [card for card in high if card not in passed]
        if kept and sum(card < high[0] for card in held) < GUARDS_NEEDED:
            return sort_cards([*high, *[card for card in passed if card not in high][len(kept) :]])
    return None


def _passed_low(now: Situation, passed: Cards) -> Cards | None:
    kept = [c for c in _plain_cards(now) if c not in passed and c.suit not in now.stakes.big_suits]
    if not kept or passed[0].rank > LOW_RANK or kept[-1].rank < HIGH_RANK:
        return None
    return _swapped(passed, passed[0], kept[-1])


_KEPT_THE_QUEEN = Habit(
    "kept {big} when it could have dropped {her} on another player’s trick",
    "Play {big} whenever {she} cannot win: under {higher}, or when you cannot follow suit.",
    _kept_the_queen,
)
_FOLLOWING = (
    _KEPT_THE_QUEEN,
    Habit(
        "played the top card on a trick with {big} in it, when it could have ducked",
        "When {big} is in the trick, play your highest card that loses.",
        _played_over_the_queen,
    ),
    Habit(
        "followed with its own {big} when nothing in the trick beat {her} and it had {spare}",
        "Keep {big} back. Play your highest {spade} that loses or, if none does, your "
        "highest other.",
        _played_own_queen,
    ),
    Habit(
        "went up with {catchers}, not a low {spade}, with {big} unseen and others still to play",
        "While {big} could be dropped on you, follow with your highest {spade} below {them}.",
        _risked_a_high_spade,
    ),
    Habit(
        "played the top card on a trick with {hearts} in it, when it could have ducked",
        "When {hearts} are in the trick, play your highest card that loses.",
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
        "If you play last and are taking the trick anyway, spend your highest card{aside}.",
        _won_low,
    ),
    Habit(
        "ducked on the first trick, or last to a clean second or third, when it could have "
        "spent a high card",
        "Winning such a trick costs no points, so play your highest card{aside}.",
        _ducked_a_free_trick,
    ),
    Habit(
        "ducked from the last seat, and let {hearts} go to a player who had all the points so far, "
        "{ten} or more",
        "That player may shoot the moon. Take the trick, with your highest card.",
        _let_a_moon_pass,
    ),
)
_DISCARDING = (
    _KEPT_THE_QUEEN,
    Habit(
        "kept {catchers} when it could not follow suit and {big} was unseen",
        "Throw {catchers} at the first chance, since {either} can win you {queen}.",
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
        "led {big} when it had another lead",
        "Keep {big} for another’s trick. Lead the card that beats fewest unseen cards of its suit.",
        _led_the_queen,
    ),
    Habit(
        "led {catchers} while {big} was unseen, when it had another lead",
        "{Queen} may be dropped on it. Lead the card that beats fewest unseen cards of its suit.",
        _led_a_high_spade,
    ),
    Habit(
        "led a high card after the third trick, when it could have led a low one",
        "A card is low if most of its suit in `view.unseen` can beat it. Lead the low card that "
        "beats fewest.",
        _led_high_late,
    ),
    Habit(
        "led another {spade} while it held {big}, when it could have led another suit",
        "Your other {spades} keep you from having to play {queen}. Lead low in another suit.",
        _led_away_a_guard,
    ),
    Habit(
        "did not lead a {spade} to flush out {big}, when all its {spades} were below {them}",
        "Lead your highest {spade}. It cannot win {queen}, and {owner} may have to take {her}.",
        _did_not_flush_the_queen,
    ),
)
_PASSING = (
    Habit(
        "kept {dangers} in the pass, with fewer than three lower {spades}",
        "Pass the high {spades} unless you have three low ones to guard them.",
        _kept_unguarded_spades,
    ),
    Habit(
        "passed a 7 or lower while it kept {outside} of 10 or higher",
        "Pass high cards, and keep the low ones, which get you out of tricks.",
        _passed_low,
    ),
)


@lru_cache(maxsize=32)
def _worded(habits: tuple[Habit, ...], stakes: Stakes) -> list[Habit]:
    """The habits in the game's words, less those about a kind of card that it lacks."""
    words, worded = game_words(stakes), []
    for did, advice, mend in habits:
        with suppress(KeyError):
            worded.append(Habit(did.format_map(words), advice.format_map(words), mend))
    return worded


def all_habits(stakes: Stakes) -> set[Habit]:
    return {*_worded(_FOLLOWING + _DISCARDING + _LEADING + _PASSING, stakes)}


def habits_in(view: View, move: Move) -> Iterator[tuple[Habit, Move]]:
    """Each habit that the move shows, with the move that its advice would have made."""
    now = Situation(view, view.legal)
    habits: tuple[Habit, ...] = _PASSING if view.is_passing else _LEADING
    if now.top:
        habits = _FOLLOWING if now.is_following else _DISCARDING
    for habit in _worded(habits, now.stakes):
        if (better := habit.mend(now, move)) and better != move:
            yield habit, better
