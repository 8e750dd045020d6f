"""Says what playing a card achieves, with a function for each idea. All are facts of the View."""

from collections.abc import Callable

from hearts_widget.core import Card, labels, receiver
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.text import counted
from hearts_widget.players.ideas.card_names import a_point, counts_in_ones, named
from hearts_widget.players.ideas.play_criteria import (
    flushed_by,
    risk_to_dodge,
    splits_the_points,
    stopper_kept,
    takes_a_point,
)
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import (
    capitalised,
    count_in_words,
    count_still_out,
    points_in_it,
    suit_noun,
)


def _top_card(now: Situation) -> str:
    return f"{now.winning_seat}’s {now.top.label}" if now.top else ""


def _with_no_suit(now: Situation) -> str:
    return f"With no {SUIT_NAMES[now.view.trick.cards[0].suit]}"


def _and_save_low(now: Situation, card: Card) -> str:
    lowest = now.lower_card_kept(card)
    return f" and save the {lowest.label} for later" if lowest else ""


def _higher_cards_out(now: Situation, card: Card) -> str:
    return count_still_out(now, now.unseen_above(card), card.suit)


def _duck(now: Situation, card: Card) -> str:
    losers = [each for each in now.options if not now.beats_the_trick(each)]
    if len(losers) > 1 and card is losers[-1]:
        fact = f"Your {card.label} is your highest {suit_noun(card.suit)} under {_top_card(now)}"
    else:
        fact = f"Your {card.label} loses to {_top_card(now)}"
    if keeping := _and_save_low(now, card):
        return f"{fact}, so spend it now{keeping}."
    if big := now.big_cards_among(now.view.trick.cards):
        return f"{fact}, so somebody else takes the {named(big[0], now.view.rules).noun}."
    if points := now.penalty_in_the_trick + now.penalty_of(card):
        return f"{fact}, so somebody else takes this trick and {points_in_it(points)}."
    return f"{fact}, so this trick cannot be yours."


def _win_clean(now: Situation, card: Card) -> str:
    if now.is_last:
        fact = "The trick holds no points and nobody plays after you"
    elif now.forbids_points:
        fact = "Points may not be thrown on the first trick"
    elif (seats := now.shown_out_of(card.suit)) and any(
        map(now.view.rules.is_penalty, now.view.unseen)
    ):
        some = "one" if counts_in_ones(now.view.rules) else "some"
        fact = f"The trick holds no points yet, though {seats[0]} may throw {some}"
        return f"{fact}. That is worth risking, to be rid of your {card.label}."
    elif seats:
        fact = "The trick holds no points, and nobody else has any to throw on it"
    elif big := now.big_cards_among(now.unseen_in(card.suit)):
        too_low = f"too low to win the {named(big[0], now.view.rules).noun}"
        fact = f"The trick holds no points yet, and your {card.label} is {too_low}"
        return f"{fact}, so spend it now{_and_save_low(now, card)}."
    else:
        suit = SUIT_NAMES[card.suit]
        fact = f"No points have fallen on this trick, and nobody after you has shown out of {suit}"
    return f"{fact}, so spend your {card.label} now{_and_save_low(now, card)}."


def _win_high(now: Situation, card: Card) -> str:
    if now.is_sure_to_win(now.options[0]):
        fact = f"This trick is yours with any {suit_noun(card.suit)}"
        return f"{fact}, so spend your {card.label} on it{_and_save_low(now, card)}."
    return (
        f"The trick holds only {count_in_words(now.penalty_in_the_trick, 'point')} so far, "
        f"a small price for being rid of your {card.label}."
    )


def _stay_low(now: Situation, card: Card) -> str:
    return (
        f"You cannot get under {_top_card(now)}, so play your {card.label} "
        "and hope that somebody goes over it."
    )


def _dodge_the_queen(now: Situation, card: Card) -> str:
    risk = risk_to_dodge(now)
    assert risk is not None
    risky, big = risk
    name = named(big, now.view.rules)
    if not now.top:
        harm = f"win {name.its} own trick" if risky is big else f"win the {name.noun}"
        return f"Your {risky.label} could {harm} if you led it, so lead the {card.label}."
    if big in now.view.hand:
        fact = f"Nothing in this trick beats your {name.noun}"
        return f"{fact}, so play the {card.label} and keep {name.again}."
    if big in now.view.trick.cards:
        return f"The {name.noun} is in this trick, and your {card.label} stays under {name.it}."
    return f"The {name.noun} is still out, and your {card.label} is too low to win {name.it}."


def _drop_the_queen(now: Situation, card: Card) -> str:
    name = named(card, now.view.rules)
    points = f"{name.its} {name.points}"
    if now.is_discarding:
        throw = f"{_with_no_suit(now)}, you can throw your {card.label}"
        return f"{throw}, and somebody else takes {points}."
    higher = _top_card(now) or capitalised(_higher_cards_out(now, card))
    return f"{higher} beats your {card.label}, so somebody else must take {points}."


def flush(now: Situation, card: Card, big: Card | None = None) -> str:
    view, big = now.view, big or flushed_by(now, card)[0]
    name = named(big, view.rules)
    whose = f"Somebody else holds the {name.noun}"
    if big in view.passed:
        whose = f"You passed the {name.noun} to {receiver(view.seat, view.pass_direction)}"
    helps = f"each {suit_noun(card.suit)} lead helps to force {name.it} out"
    return f"{whose}. Your {card.label} cannot win {name.it}, and {helps}."


def short_suit(now: Situation, card: Card, to_throw: Card | None = None) -> str:
    suit = SUIT_NAMES[card.suit]
    left = [each for each in now.held_in(card.suit) if each is not card]
    big = now.big_cards_among(now.view.hand)
    discard = f"the {named(big[0], now.view.rules).noun}" if big else "a bad card"
    discard = f"your {to_throw.label}" if to_throw else discard
    if not left:
        return (
            f"Your {card.label} is your last {suit_noun(card.suit)}. "
            f"Once it has gone, you can throw {discard} when {suit} are led."
        )
    verb, noun = "Throwing" if now.top else "Leading", suit_noun(card.suit)
    return (
        f"{verb} your {card.label} leaves you only {count_in_words(len(left), noun)}. "
        f"Once out of {suit}, you can throw {discard} when they are led."
    )


def _shed_a_danger(now: Situation, card: Card) -> str:
    opening = f"{_with_no_suit(now)}, you can throw your {card.label}."
    if big := now.big_card_under(card):
        name = named(big, now.view.rules)
        yours = "it" if name.it == "her" else f"your {card.label}"
        return f"{opening} The {name.noun} is still out, and {yours} could win {name.it}."
    if not now.unseen_in(card.suit):
        return f"{opening} Nobody else has a {suit_noun(card.suit)}, so it would win if you led it."
    beaten = count_still_out(now, now.unseen_below(card), card.suit)
    prize = "points" if any(map(now.penalty_of, (*now.view.hand, *now.view.unseen))) else "a trick"
    return f"{opening} It beats {beaten}, so it could win {prize} later."


def _keep_low_cards(now: Situation, card: Card) -> str:
    return f"{_with_no_suit(now)}, you can throw your {card.label}{_and_save_low(now, card)}."


def _exit(now: Situation, card: Card) -> str:
    fact = f"Your {card.label} is lower than {_higher_cards_out(now, card)}"
    if not now.unseen_below(card):
        return f"{fact}, so somebody else must win this trick and lead next."
    return f"{fact}, so somebody else may well win this trick and have to lead."


def _lead_high_early(now: Situation, card: Card) -> str:
    out = count_in_words(len(now.unseen_in(card.suit)), suit_noun(card.suit))
    return (
        f"With {out} still out and nobody known to lack them, "
        f"spend your {card.label} before points get thrown on it."
    )


def _mind_who_is_out(now: Situation, card: Card) -> str:
    if not now.unseen_below(card):
        return f"Lead your {card.label}, which is lower than {_higher_cards_out(now, card)}."
    return f"Lead your {card.label}: nobody has shown out of {SUIT_NAMES[card.suit]}."


def _count_the_cards(now: Situation, card: Card) -> str:
    out, noun = now.unseen_in(card.suit), suit_noun(card.suit)
    if not out:
        fact = f"Nobody else has a {noun}"
    else:
        fact = (
            f"The only {noun}{'s still out are' if out[1:] else ' still out is'} the {labels(out)}"
        )
    return f"{describe_without_idea(now, card)} {fact}."


def _stop_the_moon(now: Situation, card: Card) -> str:
    taker = now.sole_taker
    threat = f"{taker} has every point so far." if taker else "Anybody could still win every point."
    if takes_a_point(now, card):
        verb = "may win" if now.may_be_overtaken(card) else "wins"
        won = filter(now.penalty_of, (card, *now.view.trick.cards))
        is_a_heart = any(each.suit == "H" for each in won)
        prize = "a heart, and one is" if is_a_heart else "points, and any are"
        return f"{threat} Your {card.label} {verb} {prize} enough to spoil a moon."
    if splits_the_points(now, card):
        return f"{threat} {taker} cannot win this trick, so your {card.label} splits the points."
    kept = stopper_kept(now, card) or now.held_in(card.suit)[-1]
    purpose = f"to win {a_point(now.view.rules)} with later"
    return f"{threat} Play the {card.label} and keep your {kept.label}, {purpose}."


def _shoot_the_moon(now: Situation, card: Card) -> str:
    if not now.beats_the_trick(card):
        return f"This trick holds no points yet, so let your {card.label} go on it."
    if not now.may_be_overtaken(card):
        has_points = now.penalty_in_the_trick or now.view.rules.is_penalty(card)
        prize = "every point in it" if has_points else "give you the next lead"
        return f"Your {card.label} is sure to win this trick and {prize}."
    if now.top:
        return f"Your {card.label} beats {_top_card(now)}, and may win the trick."
    if now.view.rules.is_penalty(card):
        return f"Your {card.label} can be beaten, but a moon needs that risk."
    if now.view.penalty_takers:
        return (
            f"Your {card.label} can be beaten, so lead it now and hope that no point falls on it."
        )
    return f"Your {card.label} can be beaten, so lead it before points start to fall."


def _win_the_jack(now: Situation, card: Card) -> str:
    rules = now.view.rules
    bonus = next((each for each in rules.bonus_cards if each in now.view.trick.cards), card)
    points = named(bonus, rules).points
    if bonus is card:
        return f"Your {card.label} is sure to win this trick, and takes {points} off."
    wins = f"your {card.label} {'may win' if now.may_be_overtaken(card) else 'wins'} it"
    return f"The {bonus.label} is in this trick, and {wins}, to take {points} off."


def _keep_the_jack(now: Situation, card: Card) -> str:
    rules = now.view.rules
    bonus = next(c for c in rules.bonus_cards if c in now.options and not now.beats_the_trick(c))
    save = f"save the {named(bonus, rules).noun} for later"
    return f"Your {bonus.label} cannot win this trick, so play the {card.label} and {save}."


def describe_worth(now: Situation, card: Card, other: Card) -> str | None:
    """Say what one of two cards costs, where that is more than most do but it is not big."""
    costlier = max(card, other, key=now.penalty_of)
    more = abs(now.penalty_of(card) - now.penalty_of(other))
    if not more or not now.is_dearer_than_most(costlier) or now.is_big(costlier):
        return None
    if costlier is card and not now.beats_the_trick(card):
        return f"Your {card.label} gives somebody else {named(card, now.view.rules).points}."
    if costlier is other and now.top and now.beats_the_trick(card) and now.beats_the_trick(other):
        return f"Your {card.label} costs {counted(more, 'point')} less than your {other.label}."
    return None


def describe_bonus_given_up(now: Situation, card: Card) -> str | None:
    """Own up to a card that loses the no-trick bonus, where another might have kept it."""
    view = now.view
    is_open = view.rules.no_trick_bonus and view.seat in view.trickless
    if is_open and now.is_sure_to_win(card) and not all(map(now.is_sure_to_win, now.options)):
        return "That gives up the bonus for no tricks."
    return None


def describe_without_idea(now: Situation, card: Card) -> str:
    """Describe a card that no idea accounts for."""
    if not now.top:
        return f"Lead your {card.label}."
    if now.is_discarding:
        return f"{_with_no_suit(now)}, throw your {card.label}."
    side = "over" if now.beats_the_trick(card) else "under"
    return f"Play your {card.label} {side} {_top_card(now)}."


CARD_SENTENCES: dict[str, Callable[[Situation, Card], str]] = {
    "duck": _duck,
    "win clean": _win_clean,
    "win high": _win_high,
    "stay low": _stay_low,
    "dodge the queen": _dodge_the_queen,
    "drop the queen": _drop_the_queen,
    "flush the queen": flush,
    "short suit": short_suit,
    "shed a danger": _shed_a_danger,
    "keep low cards": _keep_low_cards,
    "exit": _exit,
    "lead high early": _lead_high_early,
    "keep a guard": describe_without_idea,
    "keep an exit": describe_without_idea,
    "mind who is out": _mind_who_is_out,
    "count the cards": _count_the_cards,
    "stop the moon": _stop_the_moon,
    "shoot the moon": _shoot_the_moon,
    "win the jack": _win_the_jack,
    "keep the jack": _keep_the_jack,
}
