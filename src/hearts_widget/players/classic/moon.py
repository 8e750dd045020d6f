"""Classic's rules against a moon."""

from collections.abc import Callable

from hearts_widget.core import QUEEN_OF_SPADES, SEATS, Card, Seat, Trick, View, labels
from hearts_widget.core.masks import mask_of
from hearts_widget.players.classic.advice import Advice, Rule
from hearts_widget.players.classic.tricks import next_best_card
from hearts_widget.players.ideas.situation import Situation

# Signs of a moon, tuned with benchmarks/moons.py. A lower threshold loses points to false alarms.
HEARTS_FOR_A_THREAT = 3
QUEEN_COUNTS_AS = 2
HIGH_LEAD_COUNTS_AS = 1.5
HIGH_LEADS_THAT_SHOW_INTENT = 2
# High leads hint at a moon only in this many tricks: later, a seat may have no low card to lead.
TRICKS_WITH_A_CHOICE_OF_LEAD = 8


def _tricks_led_high(view: View) -> list[Trick]:
    """The tricks early in the deal that were led with an ace, a king or a queen."""
    early = view.all_tricks[: max(0, TRICKS_WITH_A_CHOICE_OF_LEAD - len(view.start.gone) // 4)]
    return [trick for trick in early if trick.cards and trick.cards[0].rank >= QUEEN_OF_SPADES.rank]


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
    points = taken.bit_count() + (QUEEN_COUNTS_AS - 1) * bool(taken & QUEEN_OF_SPADES.bit)
    if points + HIGH_LEAD_COUNTS_AS * leaders.count(suspect) < HEARTS_FOR_A_THREAT:
        if takers:
            return f"{suspect} has every point so far, but too few cards to look like a moon."
        return "Nobody has taken a heart or Q♠, or keeps leading high cards."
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
    has_heart = any(card.suit == "H" for card in now.view.trick.cards)
    winners = [
        card
        for card in now.options
        if (has_heart or card.suit == "H")
        and now.beats_the_trick(card)
        and not now.risks_the_queen(card)
    ]
    if sure := [card for card in winners if now.is_sure_to_win(card)]:
        card = sure[-1]
        return Advice(card, f"{_sign(now, shooter)}, and {card.label} wins a heart.")
    if winners and now.top and shooter is now.winning_seat:
        card = winners[-1]
        return Advice(card, f"{_sign(now, shooter)}, and {card.label} beats their {now.top.label}.")
    if winners:
        return f"{winners[-1].label} is not sure to win."
    return "No card wins a heart here without risking Q♠."


@_if_threatened
def _split_the_points(now: Situation, shooter: Seat) -> Advice | str:
    hearts = now.options_in("H")
    if not hearts or now.top is None or now.is_following:
        return "No heart can be thrown on this trick."
    if QUEEN_OF_SPADES in now.options:
        return "Q♠ can be thrown instead."
    if shooter is now.winning_seat or shooter in now.still_to_play:
        return f"{shooter} may still win this trick."
    reason = f"{_sign(now, shooter)} but cannot win this trick, so add {hearts[-1].label}."
    return Advice(hearts[-1], reason)


@_if_threatened
def _save_high_cards(now: Situation, shooter: Seat) -> Advice | str:
    leads = _high_leads(now.view, shooter)
    if len(leads) < HIGH_LEADS_THAT_SHOW_INTENT:
        return f"{shooter} has not kept leading high cards."
    if now.top is None:
        return "This seat is on lead."
    if QUEEN_OF_SPADES in now.options and not now.beats_the_trick(QUEEN_OF_SPADES):
        return "Q♠ can go safely instead."
    card = min(now.options, key=lambda card: (now.view.rules.is_penalty(card), card.rank))
    if now.risks_the_queen(card):
        return f"{card.label} could win Q♠."
    return Advice(
        card,
        f"{shooter} has led {labels(leads)} as if for a moon, so play {card.label} "
        "and keep the cards that could stop it.",
    )


@_if_threatened
def _keep_a_stopper(now: Situation, shooter: Seat) -> Advice | str:
    hearts = now.held_in("H")
    if not hearts:
        return "The hand has no heart."
    stopper = hearts[-1]
    if now.unseen_above(stopper) == len(now.unseen_in("H")) > 0:
        return f"Every unseen heart beats {stopper.label}."
    if not isinstance(card := next_best_card(stopper, now), Card):
        return card
    reason = f"{_sign(now, shooter)}, so play {card.label} and save {stopper.label}."
    return Advice(card, reason)


MOON_RULES = (
    Rule("Stop the moon", "a moon threatens, and a heart can be won cheaply", _stop_the_moon),
    Rule("Split the points", "a moon threatens, and another seat wins this", _split_the_points),
    Rule("Save high cards", "a moon threatens from a seat that leads high", _save_high_cards),
    Rule("Keep a stopper", "a moon threatens, and the best heart would go", _keep_a_stopper),
)
