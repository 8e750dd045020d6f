"""Says why a rival move is worse, in the position's own cards.

Facts come from the View, and each "would" from a count in the search.
"""

from hearts_widget.core import Card, Move, Seat, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.players.ideas.card_names import a_point, named
from hearts_widget.players.ideas.fault_sentences import wins_a_big_card
from hearts_widget.players.ideas.findings import Cause
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import (
    USUALLY,
    capitalised,
    count_in_words,
    count_still_out,
    how_often,
    move_in_words,
    points_in_it,
    suit_noun,
    would,
)

# With this many cards of a suit in the other three hands, or fewer, one may well have none.
MOST_UNSEEN_IN_A_THIN_SUIT = 5
MOST_GUARDS_NAMED = 2
ACE_RANK = 14


def describe_cause(now: Situation, other: Move, cause: Cause) -> str:
    after, card, will = f"After {move_in_words(other)},", cause.card, would(cause.share)
    if cause.kind == "not flushed" and cause.prize:
        big, odds = named(cause.prize, now.view.rules), _how_often_against(cause)
        return f"{after} the {big.noun} would stay out longer, and you would win {big.it} {odds}."
    if card is None:
        event = _seats_event(now, other, cause)
        if isinstance(other, Card) and other.label in event:
            event = event.replace(f"the {other.label}", "it")
            return f"If you played the {other.label} now, {event}."
        return f"{after} {event}."
    if cause.kind == "own moon":
        points, moon = a_point(now.view.rules), "and the moon too"
        if card == other and now.penalty_of(card) and not now.beats_the_trick(card):
            return f"The {card.label} would give {points} away, {moon}."
        if card == other:
            return f"The {card.label} {will} lose this trick with {points} in it, {moon}."
        return f"{after} your {card.label} {will} lose a trick with {points} in it, {moon}."
    if cause.kind == "this trick":
        return _this_trick(now, card, cause)
    wins, why = _wins_points(now, card, cause), _why_it_wins(now, card, other, cause)
    if cause.kind == "kept":
        spent = f"playing the {other.label}" if isinstance(other, Card) else move_in_words(other)
        both = f"the {cause.equal_kept.label} as well as " if cause.equal_kept else ""
        return f"{capitalised(spent)} leaves you {both}the {card.label}, which {will} {wins}{why}."
    if cause.kind == "unguarded" and cause.guard:
        guards = f"Your {cause.guard.label} guards your {card.label}."
        return f"{guards} Without it, the {card.label} {will} {wins}."
    if cause.kind == "not thrown" and cause.suit:
        longer = f"{after} you would follow {SUIT_NAMES[cause.suit]} for longer"
        return f"{longer}, and your {card.label} {will} {wins}."
    if cause.kind == "left on lead" and isinstance(other, Card):
        first = would(cause.wins_this_trick) if now.may_be_overtaken(other) else "would"
        opening = f"The {other.label} {first} win and leave you on lead"
        return f"{opening}, and then your {card.label} {will} {wins}{why}."
    if cause.kind == "no exit" and isinstance(other, Card):
        opening = f"Your {other.label} can lose the lead for you later. Without it,"
        return f"{opening} you {will} have to lead your {card.label}, and it would {wins}."
    return f"{after} your {card.label} would {wins} {_how_often_against(cause)}."


def _seats_event(now: Situation, other: Move, cause: Cause) -> str:
    who = "you" if cause.seat in (None, now.view.seat) else cause.seat
    if cause.kind == "ends the match":
        event = f"reach {now.view.rules.target} and end the match with you behind"
    elif cause.kind in ("own no tricks", "their no tricks"):
        event = "earn the bonus for no tricks"
    elif cause.prize:
        event = f"win the {named(cause.prize, now.view.rules).noun}"
    else:
        event = "shoot the moon"
    if isinstance(other, Card) and _loses_the_bonus_at_once(now, other, cause):
        return f"{who} would not {event}"
    if how_often(cause.share) == how_often(0) != how_often(cause.share_after_better):
        return f"{who} would hardly ever {event}"
    return f"{who} would {event} {_how_often_against(cause)}"


def _loses_the_bonus_at_once(now: Situation, card: Card, cause: Cause) -> bool:
    if cause.kind == "own no tricks":
        return now.is_sure_to_win(card)
    is_at_stake = cause.kind == "bonus card" and cause.prize in (card, *now.view.trick.cards)
    return is_at_stake and not now.beats_the_trick(card)


def _how_often_against(cause: Cause) -> str:
    ours, theirs = how_often(cause.share), how_often(cause.share_after_better)
    if ours == theirs or min(cause.share, cause.share_after_better) >= USUALLY:
        return "more often" if cause.share > cause.share_after_better else "less often"
    # How often a moon works after the better move has been said already.
    if cause.kind == "own moon" or cause.share_after_better >= USUALLY:
        return f"only {ours}"
    return ours if theirs == how_often(0) else f"{ours}, instead of {theirs.removeprefix('about ')}"


def _wins_points(now: Situation, card: Card, cause: Cause) -> str:
    view = now.view
    suits_left = {each.suit for each in (*view.hand, *view.unseen) if now.penalty_of(each)}
    big = cause.prize and named(cause.prize, view.rules)
    prize = f"the {big.noun}" if big else "hearts" if suits_left == {"H"} else "points"
    if cause.then_leads:
        stuck = f"with your {big.noun}" if big and cause.prize in view.hand else f"to take {prize}"
        return f"win a later trick, and leave you stuck on lead {stuck}"
    own = named(card, view.rules)
    is_its_own_cost = cause.prize in (card, None) and now.is_dearer_than_most(card)
    wins = f"cost you {own.its} {own.points}" if is_its_own_cost else f"win {prize}"
    if cause.trick is None:
        return f"{wins} later" if cause.kind in ("kept", "unguarded", "not thrown") else wins
    if cause.trick == HAND_SIZE:
        return f"{wins} in the last trick"
    is_next = cause.trick == now.view.trick_number + 1 and not now.view.is_passing
    return f"{wins} in {'the next trick' if is_next else f'trick {cause.trick}'}"


def _why_it_wins(now: Situation, card: Card, other: Move, cause: Cause) -> str:
    """Give the fact of the View that makes a held card dangerous, as the end of a sentence."""
    suit, noun = card.suit, suit_noun(card.suit)
    if cause.then_leads:
        return ""
    if not now.unseen_in(suit):
        return f", as nobody else has a {noun}"
    if not now.penalty_of(card) and (seats := now.known_to_lack(suit)):
        return f", as {_lacking(seats, suit)}"
    spent = [other] if isinstance(other, Card) else other
    guards = [each for each in now.held_in(suit) if each not in spent and now.can_guard(each, card)]
    # A guard is no help to a card that is led.
    if cause.kind == "kept" and len(guards) < 2 and now.unseen_below(card):
        beside = f"only the {guards[0].label}" if guards else f"no low {noun}"
        return f", with {beside} to guard {named(card, now.view.rules).it}"
    is_top_now = card.rank < ACE_RANK and not now.view.is_passing and not now.unseen_above(card)
    return f", as no higher {noun} is out" if is_top_now else ""


def _lacking(seats: list[Seat], suit: str) -> str:
    return f"{joined(list(map(str, seats)))} {'have' if seats[1:] else 'has'} no {SUIT_NAMES[suit]}"


def _this_trick(now: Situation, card: Card, cause: Cause) -> str:
    name, suit, trick = card.label, card.suit, now.view.trick.cards
    will = would(cause.share)
    will_win = will if now.may_be_overtaken(card) else "would"
    rules, big = now.view.rules, cause.prize
    if big and (big is card or big in trick):
        return wins_a_big_card(now, card, will_win, big)
    has_own_points = not big and now.penalty_of(card)
    if not big and (now.penalty_in_the_trick or (now.top and has_own_points)):
        points = points_in_it(now.penalty_in_the_trick + now.penalty_of(card))
        return f"The {name} {will_win} win the trick and {points}."
    if has_own_points and not now.is_open_to_throws(card):
        beaten = count_still_out(now, now.unseen_below(card), suit)
        return f"The {name} beats {beaten}, and {will_win} win this trick and the points in it."
    prize = f"the {named(big, rules).noun}" if big else "points"
    wins = f"your {name} {will} win, with {prize} thrown on it"
    if not now.may_be_overtaken(card):
        wins = f"your {name} would win, {will.removeprefix('would ')} with {prize} thrown on it"
    if has_own_points:
        wins = f"your {name} {will_win} win this trick and the points in it"
    if not now.unseen_in(suit):
        return f"Nobody else has a {suit_noun(suit)}, and {wins}."
    if not has_own_points and (caught := _card_caught(now, card, big)):
        seats = now.may_yet_play(caught)
        who = f"{seats[0]}, still to play," if len(seats) == 1 else "Somebody after you"
        held = named(caught, rules)
        won = held.it if big else "points"
        return f"{who} may hold the {held.noun}, and your {name} {will} win {won}."
    if seats := now.shown_out_of(suit):
        return f"{_lacking(seats, suit)}, and {wins}."
    if (out := len(now.unseen_in(suit))) <= MOST_UNSEEN_IN_A_THIN_SUIT:
        thin = f"Only {count_in_words(out, suit_noun(suit))} {'are' if out > 1 else 'is'} still out"
        return f"{thin}, and {wins}."
    return f"Somebody may have no {SUIT_NAMES[suit]}, and {wins}."


def _card_caught(now: Situation, card: Card, big: Card | None) -> Card | None:
    """The penalty card that may follow suit under `card`: `big`, or if none, a small one."""
    suspects = [big] if big else [c for c in now.unseen_in(card.suit) if not now.is_big(c)]
    lower = [each for each in suspects if each.suit == card.suit and each < card]
    possible = [each for each in lower if now.penalty_of(each) and now.may_yet_play(each)]
    return max(possible, key=now.penalty_of, default=None)


def why_it_can_wait(now: Situation, move: Move, other: Move) -> str | None:
    """Say what makes the rival card safe to keep, where the two are of different suits."""
    if not isinstance(move, Card) or not isinstance(other, Card):
        return None
    if other.suit == move.suit or not now.unseen_in(other.suit):
        return None
    guards = [each for each in now.held_in(other.suit) if now.can_guard(each, other)]
    if guards := guards[:MOST_GUARDS_NAMED]:
        verb = "guard" if guards[1:] else "guards"
        return f"The {other.label} can wait: your {labels(guards)} {verb} it."
    if now.unseen_above(other) <= now.unseen_below(other):
        return None
    higher = count_still_out(now, now.unseen_above(other), other.suit)
    return f"The {other.label} can wait: it is lower than {higher}."
