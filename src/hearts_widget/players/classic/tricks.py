"""Classic's everyday rules: following, discarding and leading."""

from hearts_widget.core import QUEEN_OF_SPADES, Card
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.players.classic.advice import Advice, Rule, first_card
from hearts_widget.players.ideas.situation import Situation, outranks_the_queen

HEARTS_GONE_FOR_A_CHEAP_LEAD = 8


def _drop_the_queen(now: Situation) -> Advice | str:
    if QUEEN_OF_SPADES not in now.options:
        return _no_queen_to_play(now)
    if not now.top or not outranks_the_queen(now.top):
        return "Neither A♠ nor K♠ is in the trick."
    return Advice(QUEEN_OF_SPADES, f"Q♠ loses to {now.top.label}.")


def _no_queen_to_play(now: Situation) -> str:
    is_held = QUEEN_OF_SPADES in now.view.hand
    return "Q♠ may not be played to this trick." if is_held else "Q♠ is not in the hand."


def _queen_is_not_out(now: Situation) -> str:
    return "Q♠ is in this hand." if QUEEN_OF_SPADES in now.view.hand else "Q♠ has been played."


def _no_heart_to_play(now: Situation) -> str:
    return "Hearts may not be played yet." if now.held_in("H") else "The hand has no heart."


def _duck(now: Situation) -> Advice | str:
    losers = [card for card in now.options if not now.beats_the_trick(card)]
    if not losers or not now.top:
        return f"Even {now.options[0].label} would be winning."
    which = "highest" if len(losers) > 1 else "only"
    return Advice(
        losers[-1], f"{losers[-1].label} is the {which} card that loses to {now.top.label}."
    )


def _without_the_queen(now: Situation) -> list[Card]:
    return [card for card in now.options if card is not QUEEN_OF_SPADES] or [QUEEN_OF_SPADES]


def _stay_low(now: Situation) -> Advice | str:
    cards = _without_the_queen(now)
    low, suit = cards[0], cards[0].suit
    if now.is_last:
        return "Nobody plays after this seat."
    if now.risks_the_queen(cards[-1]) and not now.risks_the_queen(low):
        card = [card for card in cards if not now.risks_the_queen(card)][-1]
        return Advice(card, f"Q♠ could still fall under {cards[-1].label}, but not {card.label}.")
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
    card = _without_the_queen(now)[-1]
    aside = " but the queen" if card is not now.options[-1] else ""
    return Advice(card, f"nothing ducks, so be rid of {card.label}, the highest card{aside}.")


def _throw_the_queen(now: Situation) -> Advice | str:
    if QUEEN_OF_SPADES not in now.options or not now.top:
        return _no_queen_to_play(now)
    return Advice(QUEEN_OF_SPADES, f"with no {SUIT_NAMES[now.top.suit]} to follow, Q♠ can go.")


def _throw_a_high_spade(now: Situation) -> Advice | str:
    cards = [card for card in now.options if outranks_the_queen(card)]
    if not cards:
        return "Neither A♠ nor K♠ is in the hand."
    if not now.queen_is_out:
        return _queen_is_not_out(now)
    return Advice(cards[-1], f"Q♠ is still out, and {cards[-1].label} could catch her.")


def _throw_a_heart(now: Situation) -> Advice | str:
    hearts = now.options_in("H")
    if not hearts:
        return _no_heart_to_play(now)
    return Advice(hearts[-1], f"{hearts[-1].label} is the highest heart.")


def _throw_a_winner(now: Situation) -> Advice:
    def guards(card: Card) -> int:
        return now.held_in(card.suit).index(card)

    # Until Q♠ falls, spades are worth keeping to duck her with.
    cards = now.options
    if QUEEN_OF_SPADES not in now.view.played:
        cards = [card for card in cards if card.suit != "S"] or cards
    card = max(cards, key=lambda card: (now.unseen_below(card) / (2 + guards(card)), card.rank))
    aside = "spades aside, " if len(cards) < len(now.options) else ""
    return Advice(
        card,
        f"{aside}{card.label} looks hardest to lose with: it beats {now.unseen_below(card)} of "
        f"the unseen {SUIT_NAMES[card.suit]}, with {guards(card) or 'none'} lower in hand.",
    )


def _flush_the_queen(now: Situation) -> Advice | str:
    spades = now.options_in("S")
    low = [card for card in spades if not outranks_the_queen(card)]
    if not now.queen_is_out:
        return _queen_is_not_out(now)
    if not low:
        return "The hand has no spade below the queen."
    if len(low) < len(spades) and len(low) < 3:
        return f"The low spades are needed to guard {spades[-1].label}."
    return Advice(low[0], f"Q♠ is in another hand, and {low[0].label} cannot win her.")


def _lead_a_cheap_heart(now: Situation) -> Advice | str:
    hearts = now.options_in("H")
    if not hearts:
        return _no_heart_to_play(now)
    card, gone = hearts[0], sum(card.suit == "H" for card in now.view.played)
    if gone < HEARTS_GONE_FOR_A_CHEAP_LEAD:
        return f"Only {gone} of the hearts {'has' if gone == 1 else 'have'} gone."
    if _share_beaten(now, card) >= 0.5:
        return f"{card.label} is too likely to win: {_who_beats(now, card, 'it')}."
    return Advice(card, f"{gone} hearts have gone, and {_who_beats(now, card, card.label)}.")


def _lead_safely(now: Situation) -> Advice:
    has_queen = QUEEN_OF_SPADES in now.view.hand

    def risk(card: Card) -> tuple[bool, bool, float]:
        unseen = len(now.unseen_in(card.suit))
        strips_the_queen = has_queen and card.suit == "S"
        length = len(now.held_in(card.suit))
        score = _share_beaten(now, card) + 0.5 * strips_the_queen + 0.03 * length
        return now.risks_the_queen(card), not unseen, score

    # A suit's lowest card is never riskier than its higher ones, unless it is Q♠ below K♠ or A♠.
    lowest = {card.suit: card for card in reversed(now.options)}
    card = min((c for c in now.options if c is lowest[c.suit] or outranks_the_queen(c)), key=risk)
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


FOLLOWING_RULES = (
    Rule("Drop the queen", "A♠ or K♠ is winning and Q♠ is held", _drop_the_queen),
    Rule("Duck", "a card loses to the one that is winning", _duck),
    Rule("Stay low", "points may fall, and a later seat may win instead", _stay_low),
    Rule("Win high", "always", _win_high),
)
DISCARD_RULES = (
    Rule("Throw the queen", "Q♠ may be thrown", _throw_the_queen),
    Rule("Throw a high spade", "A♠ or K♠ is held while Q♠ is out", _throw_a_high_spade),
    Rule("Throw a heart", "a heart may be thrown", _throw_a_heart),
    Rule("Throw a winner", "always", _throw_a_winner),
)
LEADING_RULES = (
    Rule("Flush the queen", "Q♠ is out, and a low spade can be spared", _flush_the_queen),
    Rule("Cheap heart", "eight hearts have gone, and a low one is held", _lead_a_cheap_heart),
    Rule("Safest lead", "always", _lead_safely),
)


def trick_rules(now: Situation) -> tuple[Rule, ...]:
    if now.top is None:
        return LEADING_RULES
    return FOLLOWING_RULES if now.is_following else DISCARD_RULES


def next_best_card(kept: Card, now: Situation) -> Card | str:
    """Return what the everyday rules play if `kept`, which they would choose, is held back.

    If they would not choose it, or the other card would stand to win the queen, a sentence says so.
    """
    rules = trick_rules(now)
    if kept not in now.options or first_card(rules, now) is not kept:
        return f"{kept.label} would not be played anyway."
    rest = Situation(now.view, [card for card in now.options if card is not kept])
    other = first_card(rules, rest)
    if now.risks_the_queen(other):
        return f"Playing {other.label} in place of {kept.label} could win Q♠."
    return other
