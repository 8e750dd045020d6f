"""Completes a position from what its author gave.

All that the table can see follows from those facts alone. The seed only deals the hands left out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from hearts_widget.core.card import DECK, TWO_OF_CLUBS, Card, Cards, sort_cards
from hearts_widget.core.history import Start
from hearts_widget.core.positions import validation
from hearts_widget.core.positions.facts import StatedFacts
from hearts_widget.core.rules import HAND_SIZE, Rules, breaks_hearts
from hearts_widget.core.sampling.inference import cannot_hold
from hearts_widget.core.sampling.uniform_dealer import UniformDealer
from hearts_widget.core.seat import SEATS, PerSeat, Seat
from hearts_widget.core.setup import Setup, shuffled_deck

_ALWAYS_LISTED = Rules(jack_of_diamonds=True).scoring_mask


def with_position(setup: Setup, facts: StatedFacts) -> Setup:
    """Return `setup` with its first deal starting from these facts, or raise a ValueError."""
    rules = setup.rules
    validation.check_one_place_each(facts)
    finished = validation.count_finished_tricks(facts)
    validation.check_two_of_clubs(facts, finished)

    in_play = {card for cards in (*facts.hands, facts.trick.cards) for card in cards or ()}
    pool = [card for card in DECK if card not in in_play]
    gone = pool if None not in facts.hands else _surely_gone(facts, pool, finished, rules)
    start = Start(sort_cards(gone), voids=facts.voids, trick=facts.trick)
    validation.check_plays(start, facts.hands, rules)

    left = [card for card in pool if card not in gone]
    unplaced = _UnplacedCards(left, facts, start, finished, rules)
    # An author who says nothing of points expects a typical ending, not one made of hearts.
    names_no_takers = all(cards is None for cards in facts.taken)
    all_gone = unplaced.choose_gone(start.gone, 4 * finished, thin_hearts=names_no_takers)
    free = [seat for seat in SEATS if facts.taken[seat] is None]
    taken = _complete_taken(facts.taken, free, facts.leader, all_gone, rules)
    start = replace(start, gone=all_gone, taken=taken)
    dealt = unplaced.deal(setup.seed)
    hands = tuple(dealt[seat] if hand is None else hand for seat, hand in enumerate(facts.hands))
    return replace(setup, hands=(hands, *setup.hands[1:]), first_pass="hold", start=start)


def _surely_gone(facts: StatedFacts, pool: list[Card], finished: int, rules: Rules) -> set[Card]:
    """The cards said to have gone, with 2♣, and a heart if one must have broken the suit."""
    gone = facts.gone | ({TWO_OF_CLUBS} if finished else set())
    if len(gone) > 4 * finished:
        raise ValueError("2♣ leads the first trick, so it must be one of the cards played.")
    unbroken = rules.must_break_hearts and not any(breaks_hearts(card, rules) for card in gone)
    is_heart_led = facts.trick.suit == "H" and unbroken
    if is_heart_led and finished > 1 and len(gone) < 4 * finished and None in facts.taken:
        gone.update([card for card in pool if card.suit == "H"][:1])
    return gone


class _UnplacedCards:
    """The cards that the author did not place: each has gone, or is in a hand left out."""

    def __init__(
        self, cards: list[Card], facts: StatedFacts, start: Start, finished: int, rules: Rules
    ) -> None:
        self._rules = rules
        has_played = dict(start.trick.plays)
        self._room = {
            seat: HAND_SIZE - finished - (seat in has_played)
            for seat in SEATS
            if facts.hands[seat] is None
        }
        lacks = cannot_hold(cards, start, [start.trick], rules)
        self._holders = {
            card: tuple(seat for seat in self._room if card not in lacks[seat]) for card in cards
        }
        self._check_fit()

    def _check_fit(self) -> None:
        without_holder = [card for card, seats in self._holders.items() if not seats]
        spare = len(self._holders) - sum(self._room.values())
        if len(without_holder) > spare:
            raise ValueError(
                f"Nobody can hold {without_holder[-1].label}, given the voids and this trick, "
                "and it is not among the cards played."
            )
        if seats := self._unfillable_seats(self._holders):
            raise ValueError(
                f"Too few cards are left for {' and '.join(map(str, seats))} to hold, "
                "given the voids and this trick."
            )

    def _unfillable_seats(self, cards: Iterable[Card]) -> tuple[Seat, ...]:
        """Return the fewest seats that these cards cannot fill, if any (Hall's theorem)."""
        holders = [set(self._holders[card]) for card in cards]
        for size in range(1, len(self._room) + 1):
            for seats in combinations(self._room, size):
                fitting = sum(not each.isdisjoint(seats) for each in holders)
                if fitting < sum(self._room[seat] for seat in seats):
                    return seats
        return ()

    def choose_gone(self, gone: Cards, count: int, *, thin_hearts: bool) -> Cards:
        """Add cards to `gone` up to `count`: whole rounds of the longest suits, and points last.

        With `thin_hearts`, hearts go first whenever they are over half of the cards left.
        """
        chosen = list(gone)
        order = shuffled_deck(0, 0)

        def cost_of_going(card: Card) -> tuple[int, bool, int, int]:
            opens_a_round = sum(other.suit == card.suit for other in chosen) % 4 == 0
            length = sum(other.suit == card.suit for other in self._holders)
            weight = abs(self._rules.points(card))
            if card.suit == "H" and thin_hearts and 2 * length > len(self._holders):
                weight = -1
            return weight, opens_a_round, -length, order.index(card)

        while len(chosen) < count:
            ranked = sorted(self._holders, key=cost_of_going)
            card = next(card for card in ranked if not self._unfillable_seats(set(ranked) - {card}))
            chosen.append(card)
            del self._holders[card]
        return sort_cards(chosen)

    def deal(self, seed: int) -> list[Cards]:
        """Deal the hands left out. Like all dealing, this uses SHA-256 and must never change."""
        dealer = UniformDealer(self._holders, tuple(self._room.get(seat, 0) for seat in SEATS))
        hands = dealer.lasting_hands(str(seed), shuffled_deck(seed, 1))
        return list(map(sort_cards, hands))


def with_every_taker(start: Start, rules: Rules) -> Start:
    """The same position under other rules, with a taker for each card that now scores."""
    leader = start.trick.leader or Seat.SOUTH
    return replace(start, taken=_complete_taken(start.taken, SEATS, leader, start.gone, rules))


def _complete_taken(
    stated: Sequence[Cards | None], free: Sequence[Seat], leader: Seat, gone: Cards, rules: Rules
) -> PerSeat[Cards]:
    """Complete `taken`, sharing the scoring cards that it omits among the `free` seats."""
    finished = len(gone) // 4
    listed = [card for card in gone if card.bit & (rules.scoring_mask | _ALWAYS_LISTED)]
    taken = [[card for card in cards or () if card in listed] for cards in stated]
    validation.check_taken(taken, leader, finished)

    def has_room(seat: Seat, card: Card) -> bool:
        trial = [[*cards, card] if each == seat else cards for each, cards in enumerate(taken)]
        return validation.tricks_needed(trial, leader) <= finished

    def order(card: Card) -> tuple[bool, bool, Card]:
        return not rules.points(card), not rules.is_penalty(card), card

    # A card that does not count goes last, to anyone, since an author has no cause to name it.
    for card in sorted(set(listed).difference(*taken), key=order):
        candidates = free if rules.points(card) else SEATS
        if not (seats := [seat for seat in candidates if has_room(seat, card)]):
            raise ValueError(f"{card.label} has gone, so `taken` must say who won it.")
        taken[min(seats, key=lambda seat: len(taken[seat]))].append(card)
    return PerSeat(map(sort_cards, taken))
