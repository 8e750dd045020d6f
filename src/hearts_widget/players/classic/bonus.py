"""Classic's rules for bonuses: cards such as J♦ that take points off, and winning no trick."""

from functools import lru_cache

from hearts_widget.core import Card, labels
from hearts_widget.core.text import counted
from hearts_widget.players.classic.advice import Advice, Rule
from hearts_widget.players.classic.tricks import big_options, next_best_card
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.stakes import Stakes, none_is

MOST_HIGH_CARDS_FOR_NO_TRICK = 3


def _pays(now: Situation, card: Card) -> bool:
    """Whether winning the trick as it stands with `card` would take points off."""
    return now.view.rules.points_of((*now.view.trick.cards, card)) < 0


def _win_a_bonus_card(now: Situation) -> Advice | str:
    rules, best = now.view.rules, now.options[-1]
    held = [card for card in rules.bonus_cards if card in now.options]
    sure = [card for card in held if now.is_sure_to_win(card)]
    for card in sure:
        if _pays(now, card) and not now.big_card_risked(card):
            off = counted(-rules.points(card), "point")
            return Advice(card, f"{card.label} is sure to win this trick, and takes {off} off.")
    if offered := [card for card in rules.bonus_cards if card in now.view.trick.cards]:
        if not now.beats_the_trick(best):
            return "No card wins this trick."
        if big := now.big_card_risked(best):
            return f"{best.label} could win {big.label} as well."
        if not _pays(now, best):
            return f"Winning with {best.label} would take no points off."
        reason = f"{offered[0].label} is in this trick, and {best.label} has the best chance of it."
        return Advice(best, reason)
    if not held:
        if len(rules.bonus_cards) > 1:
            return "No bonus card is in the trick or among the legal cards."
        return f"{rules.bonus_cards[0].label} is neither in the trick nor among the legal cards."
    if not sure:
        return none_is(held, "bonus card", "sure to win")
    if not (big := now.big_card_risked(sure[0])):
        return f"Winning with {sure[0].label} would take no points off."
    is_played = big in now.view.trick.cards
    return f"{big.label} {'is in the trick' if is_played else 'is still out'}."


def _hold_a_bonus_card(now: Situation) -> Advice | str:
    bonus = now.view.rules.bonus_cards
    if not (held := [card for card in bonus if card in now.view.hand]):
        return none_is(bonus, "bonus card", "in the hand")
    if not isinstance(swap := next_best_card(held, now), tuple):
        return swap or f"{labels(held)} would not be played anyway."
    kept, card = swap
    return Advice(card, f"{kept.label} may win its own trick later, so play {card.label}.")


def _take_no_trick(now: Situation) -> Advice | str:
    view = now.view
    if view.seat not in view.trickless:
        return "This seat has won a trick."
    high = [card for card in view.hand if now.unseen_below(card) > now.unseen_above(card)]
    if len(high) > MOST_HIGH_CARDS_FOR_NO_TRICK:
        return f"{len(high)} cards in the hand beat most of the unseen cards of their suits."
    prize = f"winning no trick takes {counted(view.rules.no_trick_bonus, 'point')} off"
    if now.is_discarding:
        if throws := big_options(now):
            return f"{throws[0].label} can be thrown instead."
        if not (high := [card for card in high if card in now.options]):
            return "No card that may be thrown is likely to win a trick."
        card = max(high, key=lambda c: now.unseen_below(c) / (1 + now.held_in(c.suit).index(c)))
        return Advice(card, f"{prize}, so be rid of {card.label}, which is likely to win one.")
    low = now.options[0]
    if not now.beats_the_trick(low):
        return f"{low.label} ducks, so this trick is no danger."
    if now.is_sure_to_win(low):
        return f"Even {low.label} is sure to win."
    if big := now.big_card_risked(low):
        return f"{low.label} could win {big.label}."
    return Advice(low, f"{prize}, so play {low.label} and hope that someone beats it.")


@lru_cache(maxsize=32)
def bonus_rules(stakes: Stakes) -> list[Rule]:
    rules = []
    if stakes.bonus:
        name = "the jack" if stakes.is_jack else "a bonus card"
        can_win = f"{stakes.any_bonus} can be won in a trick that takes points off"
        if stakes.rules.has_standard_values:
            can_win = "J♦ can be won, and Q♠ is not in the trick"
        would_go = f"{stakes.any_bonus} would be given away, and need not be"
        rules += [
            Rule(f"Win {name}", can_win, _win_a_bonus_card),
            Rule(f"Hold {name}", would_go, _hold_a_bonus_card),
        ]
    if stakes.rules.no_trick_bonus:
        when = "the seat has won no trick, and has few high cards"
        rules.append(Rule("Take no trick", when, _take_no_trick))
    return rules
