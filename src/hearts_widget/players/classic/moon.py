"""Classic's rules against a moon."""

from collections.abc import Callable
from functools import lru_cache

from hearts_widget.core import SEATS, Card, Seat, Trick, View, labels
from hearts_widget.core.masks import mask_of
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.rules import STANDARD_RULES
from hearts_widget.players.classic.advice import Advice, Rule
from hearts_widget.players.classic.tricks import big_options, next_best_card, small_options
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.stakes import Stakes

# Signs of a moon, tuned with benchmarks/moons.py. A lower threshold loses points to false alarms.
HEARTS_FOR_A_THREAT = 3
BIG_CARD_COUNTS_AS = 2
HIGH_LEAD_RANK = 12
HIGH_LEAD_COUNTS_AS = 1.5
HIGH_LEADS_THAT_SHOW_INTENT = 2
# High leads hint at a moon only in this many tricks: later, a seat may have no low card to lead.
TRICKS_WITH_A_CHOICE_OF_LEAD = 8


def _tricks_led_high(view: View) -> list[Trick]:
    """The tricks early in the deal that were led with an ace, a king or a queen."""
    early = view.all_tricks[: max(0, TRICKS_WITH_A_CHOICE_OF_LEAD - len(view.start.gone) // 4)]
    return [trick for trick in early if trick.cards and trick.cards[0].rank >= HIGH_LEAD_RANK]


def _high_leads(view: View, seat: Seat) -> list[Card]:
    return [trick.cards[0] for trick in _tricks_led_high(view) if trick.leader is seat]


def _threat(now: Situation) -> Seat | str:
    """Return the opponent who seems to be going for the moon, or say why there is none."""
    view = now.view
    takers = view.penalty_takers
    if len(takers) > 1:
        return "The points are already split."
    if view.seat in takers:
        return "Only this seat has taken points."
    leaders = [trick.leader for trick in _tricks_led_high(view)]
    suspect = max(takers or [seat for seat in SEATS if seat is not view.seat], key=leaders.count)
    # Nobody else has taken any, so the suspect has all those of the finished tricks.
    taken = (
        mask_of(view.played) & ~mask_of(view.trick.cards) & view.rules.penalty_mask if takers else 0
    )
    stakes = now.stakes
    cards = taken.bit_count() + (BIG_CARD_COUNTS_AS - 1) * (taken & stakes.big_mask).bit_count()
    # The more cards a moon needs, the less each one shows.
    points = cards * len(STANDARD_RULES.penalty_cards) / len(view.rules.penalty_cards)
    if points + HIGH_LEAD_COUNTS_AS * leaders.count(suspect) < HEARTS_FOR_A_THREAT:
        if takers:
            return f"{suspect} has every point so far, but too few cards to look like a moon."
        is_usual = stakes.is_queen and stakes.small_noun == "heart"
        penalty = "a heart or Q♠" if is_usual else "a penalty card"
        return f"Nobody has taken {penalty}, or keeps leading high cards."
    return (
        f"{suspect} has already won every point." if taken == view.rules.penalty_mask else suspect
    )


def is_moon_threatened(now: Situation) -> bool:
    now.threat = now.threat or _threat(now)
    return not isinstance(now.threat, str)


def _sign(now: Situation, shooter: Seat) -> str:
    """Say what makes the seat look like a shooter."""
    if now.view.penalty_takers:
        return f"{shooter} has every point so far"
    return f"{shooter} has led {labels(_high_leads(now.view, shooter))} as if for a moon"


def _if_threatened(
    advise: Callable[[Situation, Seat], Advice | str],
) -> Callable[[Situation], Advice | str]:
    def rule(now: Situation) -> Advice | str:
        threat = now.threat = now.threat or _threat(now)
        return threat if isinstance(threat, str) else advise(now, threat)

    return rule


@_if_threatened
def _stop_the_moon(now: Situation, shooter: Seat) -> Advice | str:
    if now.top is not None and shooter is not now.winning_seat and shooter not in now.still_to_play:
        return f"{shooter} has already lost this trick."
    stakes = now.stakes
    prize, is_offered = f"a {stakes.small_noun}", not stakes.small.isdisjoint(now.view.trick.cards)
    winners = [
        card
        for card in now.options
        if (is_offered or card in stakes.small)
        and now.beats_the_trick(card)
        and not now.big_card_risked(card)
    ]
    if sure := [card for card in winners if now.is_sure_to_win(card)]:
        card = sure[-1]
        return Advice(card, f"{_sign(now, shooter)}, and {card.label} wins {prize}.")
    if winners and now.top and shooter is now.winning_seat:
        card = winners[-1]
        return Advice(card, f"{_sign(now, shooter)}, and {card.label} beats their {now.top.label}.")
    if winners:
        return f"{winners[-1].label} is not sure to win."
    return f"No card wins {prize} here{f' without risking {stakes.any_big}' * bool(stakes.big)}."


@_if_threatened
def _split_the_points(now: Situation, shooter: Seat) -> Advice | str:
    cards = small_options(now)
    if not cards or not now.is_discarding:
        return f"No {now.stakes.small_noun} can be thrown on this trick."
    if big := big_options(now):
        return f"{big[0].label} can be thrown instead."
    if shooter is now.winning_seat or shooter in now.still_to_play:
        return f"{shooter} may still win this trick."
    reason = f"{_sign(now, shooter)} but cannot win this trick, so add {cards[-1].label}."
    return Advice(cards[-1], reason)


@_if_threatened
def _save_high_cards(now: Situation, shooter: Seat) -> Advice | str:
    leads = _high_leads(now.view, shooter)
    if len(leads) < HIGH_LEADS_THAT_SHOW_INTENT:
        return f"{shooter} has not kept leading high cards."
    if now.top is None:
        return "This seat is on lead."
    if losers := [card for card in big_options(now) if not now.beats_the_trick(card)]:
        return f"{losers[0].label} can go safely instead."
    card = min(now.options, key=lambda card: (now.view.rules.is_penalty(card), card.rank))
    if big := now.big_card_risked(card):
        return f"{card.label} could win {big.label}."
    return Advice(
        card,
        f"{shooter} has led {labels(leads)} as if for a moon, so play {card.label} "
        "and keep the cards that could stop it.",
    )


@_if_threatened
def _keep_a_stopper(now: Situation, shooter: Seat) -> Advice | str:
    stakes = now.stakes
    if not (held := stakes.small.intersection(now.view.hand)):
        return f"The hand has no {stakes.small_noun}."
    stopper = max(held)
    if now.unseen_above(stopper) == len(now.unseen_in(stopper.suit)) > 0:
        return f"Every unseen {SUIT_NAMES[stopper.suit][:-1]} beats {stopper.label}."
    if not isinstance(swap := next_best_card([stopper], now), tuple):
        return swap or f"{stopper.label} would not be played anyway."
    reason = f"{_sign(now, shooter)}, so play {swap[1].label} and save {stopper.label}."
    return Advice(swap[1], reason)


@lru_cache(maxsize=32)
def moon_rules(stakes: Stakes) -> list[Rule]:
    threat, noun = "a moon threatens", stakes.small_noun
    return [
        Rule("Stop the moon", f"{threat}, and a {noun} can be won cheaply", _stop_the_moon),
        Rule("Split the points", f"{threat}, and another seat wins this", _split_the_points),
        Rule("Save high cards", f"{threat} from a seat that leads high", _save_high_cards),
        Rule("Keep a stopper", f"{threat}, and the best {noun} would go", _keep_a_stopper),
    ]
