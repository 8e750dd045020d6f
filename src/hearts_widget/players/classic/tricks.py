"""Classic's everyday rules: following, discarding and leading."""

from collections.abc import Container
from functools import lru_cache

from hearts_widget.core import Card, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.classic.advice import Advice, Rule, first_card
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.stakes import Stakes, any_of, her_or_it, none_is

HEARTS_GONE_FOR_A_CHEAP_LEAD = 8
GUARDS_KEPT_WHILE_FLUSHING = 3
# A catcher is thrown before a penalty card if what it could catch costs this many times as much.
CATCH_RATIO = 2.5


def big_options(now: Situation) -> list[Card]:
    """List the big cards that may be played, costliest first."""
    return [card for card in now.stakes.big if card in now.options]


def small_options(now: Situation) -> list[Card]:
    """List the other penalty cards that may be played, cheapest first, and then lowest first."""
    return sorted(now.stakes.small.intersection(now.options), key=now.stakes.cost)


def _drop_a_big_card(now: Situation) -> Advice | str:
    if not (big := big_options(now)) or not now.top:
        return _no_big_card_to_play(now)
    if losers := [card for card in big if not now.beats_the_trick(card)]:
        return Advice(losers[0], f"{losers[0].label} loses to {now.top.label}.")
    if now.stakes.is_queen:
        return none_is(now.stakes.catchers, "", "in the trick")
    return f"{labels(big)} would be winning."


def _no_big_card_to_play(now: Situation) -> str:
    big = now.view.rules.big_cards
    if held := [card for card in big if card in now.view.hand]:
        return f"{labels(held)} may not be played to this trick."
    return none_is(big, "big card", "in the hand")


def _is_not_out(now: Situation, big: list[Card]) -> str:
    if len(big) > 1:
        return none_is(big, "big card", "in another hand")
    return f"{big[0].label} {'is in this hand' if big[0] in now.view.hand else 'has been played'}."


def _duck(now: Situation) -> Advice | str:
    losers = [card for card in now.options if not now.beats_the_trick(card)]
    if not losers or not now.top:
        return f"Even {now.options[0].label} would be winning."
    card = max(losers, key=now.stakes.cost)
    which = "only" if len(losers) == 1 else "highest" if card is losers[-1] else "costliest"
    return Advice(card, f"{card.label} is the {which} card that loses to {now.top.label}.")


def _without_big_cards(now: Situation) -> list[Card]:
    big = big_options(now)
    return [card for card in now.options if card not in big] or big[-1:]


def _stay_low(now: Situation) -> Advice | str:
    cards = _without_big_cards(now)
    low, suit = cards[0], cards[0].suit
    if now.is_last:
        return "Nobody plays after this seat."
    if (big := now.big_card_risked(cards[-1])) and not now.big_card_risked(low):
        card = [card for card in cards if not now.big_card_risked(card)][-1]
        reason = f"{big.label} could still fall under {cards[-1].label}, but not {card.label}."
        return Advice(card, reason)
    if now.is_sure_to_win(low):
        return f"Even {low.label} is sure to win."
    hope = f"so play {low.label} and hope that someone beats it."
    if any(map(now.view.rules.is_penalty, now.view.trick.cards)):
        return Advice(low, f"nothing ducks and this trick costs points, {hope}")
    for seat in now.still_to_play:
        if suit in now.view.voids[seat]:
            return Advice(low, f"nothing ducks and {seat} is out of {SUIT_NAMES[suit]}, {hope}")
    if (left := len(now.unseen_in(suit))) <= 2 * len(now.still_to_play) + 1:
        return Advice(low, f"nothing ducks and only {_count_is_or_are(left, suit)} unseen, {hope}")
    return f"The trick is clean, and with {left} {SUIT_NAMES[suit]} unseen the rest should follow."


def _win_high(now: Situation) -> Advice:
    stakes, cards = now.stakes, _without_big_cards(now)
    card = cards[-1]
    higher = [other for other in now.options if other > card]
    aside = f" but {'the queen' if stakes.is_queen else labels(higher)}" if higher else ""
    return Advice(card, f"nothing ducks, so be rid of {card.label}, the highest card{aside}.")


def _throw_a_big_card(now: Situation) -> Advice | str:
    if not (big := big_options(now)) or not now.top:
        return _no_big_card_to_play(now)
    return Advice(big[0], f"with no {SUIT_NAMES[now.top.suit]} to follow, {big[0].label} can go.")


def _throw_a_catcher(now: Situation) -> Advice | str:
    stakes, points = now.stakes, now.view.rules.points
    cards = [card for card in stakes.catchers if card in now.options]
    if not cards:
        is_held = any(card in now.view.hand for card in stakes.catchers)
        where = "among the legal cards" if is_held else "in the hand"
        return none_is(stakes.catchers, "high card that beats a big card", where)
    for card in cards:
        if not (big := now.big_card_under(card)):
            continue
        small = small_options(now)
        if small and CATCH_RATIO * points(small[-1]) > points(big):
            return f"{small[-1].label} costs {points(small[-1])} for sure, and should go first."
        reason = f"{big.label} is still out, and {card.label} could catch {her_or_it(big)}."
        return Advice(card, reason)
    return _is_not_out(now, stakes.big_under(cards[0]))


def _throw_a_small_card(now: Situation) -> Advice | str:
    stakes = now.stakes
    noun = stakes.small_noun
    if not (cards := small_options(now)):
        if stakes.small.isdisjoint(now.view.hand):
            return f"The hand has no {noun}."
        return f"{noun.capitalize()}s may not be played yet."
    card = cards[-1]
    if (points := now.view.rules.points(card)) < stakes.least_worth_throwing:
        return f"{card.label} costs only {points}."
    is_highest = noun == "heart" and card is max(cards)
    return Advice(card, f"{card.label} is the {'highest' if is_highest else 'costliest'} {noun}.")


def _throw_a_winner(now: Situation) -> Advice:
    def guards(card: Card) -> int:
        return now.held_in(card.suit).index(card)

    # Until a big card falls, its suit is worth keeping to duck it with.
    kept = {big.suit for big in now.view.rules.big_cards if big not in now.view.played}
    cards = [card for card in now.options if card.suit not in kept] or now.options
    card = max(cards, key=lambda card: (now.unseen_below(card) / (2 + guards(card)), card.rank))
    suits = sorted({SUIT_NAMES[other.suit] for other in now.options if other not in cards})
    aside = f"{joined(suits)} aside, " if suits else ""
    return Advice(
        card,
        f"{aside}{card.label} looks hardest to lose with: it beats {now.unseen_below(card)} of "
        f"the unseen {SUIT_NAMES[card.suit]}, with {guards(card) or 'none'} lower in hand.",
    )


def _flush_a_big_card(now: Situation) -> Advice | str:
    """Flush the costliest big card that can be, or say what stops the cheapest."""
    advice: Advice | str = ""
    for big in now.big_cards_out:
        if not isinstance(advice := _flush(now, big), str):
            break
    return advice or _is_not_out(now, list(now.view.rules.big_cards))


def _flush(now: Situation, big: Card) -> Advice | str:
    cards, suit = now.options_in(big.suit), SUIT_NAMES[big.suit]
    if not cards and now.held_in(big.suit) and not now.view.hearts_broken and big.suit == "H":
        return "Hearts may not be played yet."
    if held := [card for card in now.held_in(big.suit) if now.is_big(card)]:
        return f"Leading {suit} would wear away the guards of {labels(held)}."
    low = [card for card in cards if not now.big_card_under(card)]
    if not low:
        lowest = min(card for card in now.big_cards_out if card.suit == big.suit)
        name = "the queen" if now.stakes.is_queen else lowest.label
        return f"The hand has no {suit[:-1]} below {name}."
    if len(low) < len(cards) and len(low) < GUARDS_KEPT_WHILE_FLUSHING:
        return f"The low {suit} are needed to guard {cards[-1].label}."
    reason = f"{big.label} is in another hand, and {low[0].label} cannot win {her_or_it(big)}."
    return Advice(low[0], reason)


def _lead_a_cheap_heart(now: Situation) -> Advice | str:
    hearts = now.options_in("H")
    if not hearts:
        return "Hearts may not be played yet." if now.held_in("H") else "The hand has no heart."
    card, gone = hearts[0], sum(card.suit == "H" for card in now.view.played)
    if gone < HEARTS_GONE_FOR_A_CHEAP_LEAD:
        return f"Only {gone} of the hearts {'has' if gone == 1 else 'have'} gone."
    if big := now.big_card_risked(card):
        return f"{card.label} {'is a big card' if big is card else f'could win {big.label}'}."
    if _share_beaten(now, card) >= 0.5:
        return f"{card.label} is too likely to win: {_who_beats(now, card, 'it')}."
    return Advice(card, f"{gone} hearts have gone, and {_who_beats(now, card, card.label)}.")


def _lead_safely(now: Situation) -> Advice:
    guarding = {big.suit for big in now.view.rules.big_cards if big in now.view.hand}

    def risk(card: Card) -> tuple[bool, bool, float]:
        unseen = len(now.unseen_in(card.suit))
        length = len(now.held_in(card.suit))
        score = _share_beaten(now, card) + 0.5 * (card.suit in guarding) + 0.03 * length
        return now.big_card_risked(card) is not None, not unseen, score

    # A suit's lowest card is never riskier than its higher ones, unless it is a big card.
    lowest = {card.suit: card for card in reversed(now.options)}
    cards = (c for c in now.options if c is lowest[c.suit] or now.is_big(lowest[c.suit]))
    card = min(cards, key=risk)
    return Advice(card, f"{card.label} looks least risky, and {_who_beats(now, card, 'it')}.")


def _share_beaten(now: Situation, card: Card) -> float:
    """Return the share of its suit's unseen cards that the card beats, or 1 if there are none."""
    unseen = len(now.unseen_in(card.suit))
    return 1 - now.unseen_above(card) / unseen if unseen else 1


def _who_beats(now: Situation, card: Card, called: str) -> str:
    unseen, suit = len(now.unseen_in(card.suit)), SUIT_NAMES[card.suit]
    if not unseen:
        return f"nobody else has {suit}"
    return f"{now.unseen_above(card) or 'none'} of the unseen {suit} can beat {called}"


def _count_is_or_are(number: int, suit: str) -> str:
    return f"1 {SUIT_NAMES[suit][:-1]} is" if number == 1 else f"{number} {SUIT_NAMES[suit]} are"


def _following_rules(stakes: Stakes) -> list[Rule]:
    name, when = "Drop a big card", f"{stakes.any_big} can be played, and would lose the trick"
    if stakes.is_queen:
        name, when = "Drop the queen", "A♠ or K♠ is winning and Q♠ is held"
    return [
        *[Rule(name, when, _drop_a_big_card)] * bool(stakes.big),
        Rule("Duck", "a card loses to the one that is winning", _duck),
        Rule("Stay low", "points may fall, and a later seat may win instead", _stay_low),
        Rule("Win high", "always", _win_high),
    ]


def _discard_rules(stakes: Stakes) -> list[Rule]:
    big, catcher = "Throw a big card", "Throw a catcher"
    if stakes.is_queen:
        big, catcher = "Throw the queen", "Throw a high spade"
    catches = f"{any_of(stakes.catchers, 'high card')} is held while {stakes.any_big} is out"
    small, least = f"a {stakes.small_noun}", stakes.least_worth_throwing
    worth = f" worth {least} or more" * (min(map(stakes.rules.points, stakes.small)) < least)
    return [
        *[Rule(big, f"{stakes.any_big} may be thrown", _throw_a_big_card)] * bool(stakes.big),
        *[Rule(catcher, catches, _throw_a_catcher)] * bool(stakes.catchers),
        Rule(f"Throw {small}", f"{small}{worth} may be thrown", _throw_a_small_card),
        Rule("Throw a winner", "always", _throw_a_winner),
    ]


def _leading_rules(stakes: Stakes) -> list[Rule]:
    name, low = "Flush a big card", "a lower card of its suit"
    if stakes.is_queen:
        name, low = "Flush the queen", "a low spade"
    flush = Rule(name, f"{stakes.any_big} is out, and {low} can be spared", _flush_a_big_card)
    when = "eight hearts have gone, and a low one is held"
    return [
        *[flush] * bool(stakes.big),
        *[Rule("Cheap heart", when, _lead_a_cheap_heart)] * ("H" in stakes.costly_suits),
        Rule("Safest lead", "always", _lead_safely),
    ]


@lru_cache(maxsize=32)
def _rules_of(stakes: Stakes) -> tuple[list[Rule], list[Rule], list[Rule]]:
    return _leading_rules(stakes), _following_rules(stakes), _discard_rules(stakes)


def trick_rules(now: Situation) -> list[Rule]:
    leading, following, discarding = _rules_of(now.stakes)
    return leading if now.top is None else following if now.is_following else discarding


def next_best_card(kept: Container[Card], now: Situation) -> tuple[Card, Card] | str | None:
    """Return the kept card that the everyday rules would play, and their choice without any such.

    It is None if they would play none anyway, and a sentence if no other card will do.
    """
    rules = trick_rules(now)
    rest = [card for card in now.options if card not in kept]
    if len(rest) == len(now.options) or (usual := first_card(rules, now)) not in kept:
        return None
    if not rest:
        return "There is nothing else to play."
    other = first_card(rules, Situation(now.view, rest))
    if big := now.big_card_risked(other):
        return f"Playing {other.label} in place of {usual.label} could win {big.label}."
    return usual, other
