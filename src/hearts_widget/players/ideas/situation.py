"""The facts of a position that ideas and Classic's rules ask about."""

from collections.abc import Sequence
from functools import cached_property

from hearts_widget.core import (
    SEATS,
    Card,
    Seat,
    View,
    possible_holders,
)
from hearts_widget.players.ideas.equals import runs_in
from hearts_widget.players.ideas.stakes import stakes_of


class Situation:
    """A View, and the cards to choose between: the legal ones, less any being held back."""

    def __init__(self, view: View, options: Sequence[Card]) -> None:
        self.view = view
        self.stakes = stakes_of(view.rules)
        self.options = options
        """The cards to choose between, lowest first."""
        winning = view.trick.winning
        self.winning_seat = winning[0] if winning else None
        self.top = winning[1] if winning else None
        self.is_following = self.top is not None and options[0].suit == self.top.suit
        self.is_last = len(view.trick.cards) == 3
        self._unseen: dict[str, list[Card]] = {}
        self._runs: dict[str, list[list[Card]]] = {}
        self.threat: Seat | str = ""
        """A cache for Classic's moon rules: the likely shooter, or why there is none."""

    @cached_property
    def big_cards_out(self) -> list[Card]:
        """The big cards, such as Q♠, that are in other hands, costliest first."""
        view = self.view
        return [c for c in view.rules.big_cards if c not in view.hand and c not in view.played]

    @property
    def still_to_play(self) -> list[Seat]:
        later = range(1, 4 - len(self.view.trick.cards))
        return [SEATS[(self.view.seat + step) % 4] for step in later]

    @property
    def is_discarding(self) -> bool:
        return self.top is not None and not self.is_following

    @property
    def penalty_in_the_trick(self) -> int:
        """The points for the trick's penalty cards, leaving bonus cards aside."""
        return self.view.rules.points_of(filter(self.view.rules.is_penalty, self.view.trick.cards))

    @property
    def forbids_points(self) -> bool:
        """Whether this is a first trick on which points may not be thrown."""
        return self.view.trick_number == 1 and not self.view.rules.points_on_first_trick

    @property
    def sole_taker(self) -> Seat | None:
        """The opponent who has every point so far, if one has."""
        takers = self.view.penalty_takers
        return takers.pop() if len(takers) == 1 and self.view.seat not in takers else None

    @cached_property
    def _holders(self) -> dict[Card, tuple[Seat, ...]]:
        return possible_holders(self.view)

    def equals_of(self, card: Card) -> list[Card]:
        """List the legal cards that are interchangeable with this card, itself included."""
        if card.suit not in self._runs:
            self._runs[card.suit] = runs_in(self.view, card.suit)
        return next(run for run in self._runs[card.suit] if card in run)

    def may_yet_play(self, card: Card) -> list[Seat]:
        """The seats still to play to this trick that may hold `card`."""
        return [seat for seat in self.still_to_play if seat in self._holders.get(card, ())]

    def may_be_overtaken(self, card: Card) -> bool:
        return any(self.may_yet_play(other) for other in self.unseen_in(card.suit) if other > card)

    def shown_out_of(self, suit: str) -> list[Seat]:
        """The seats still to play to this trick that are known to lack the suit."""
        return [seat for seat in self.still_to_play if suit in self.view.voids[seat]]

    def known_to_lack(self, suit: str) -> list[Seat]:
        """The other seats that are known to lack the suit."""
        view = self.view
        return [seat for seat in SEATS if seat is not view.seat and suit in view.voids[seat]]

    def can_guard(self, guard: Card, card: Card) -> bool:
        """Whether `guard` can be played in place of `card`, and lose a trick that it would win.

        A big card is guarded by any other of its suit, and is no guard itself.
        """
        if guard.suit != card.suit or guard is card or self.is_big(guard):
            return False
        if self.is_big(card):
            return True
        if big := self.big_card_under(card):
            return guard < big
        return self.unseen_below(guard) < self.unseen_below(card) and self.unseen_above(guard) > 0

    def needs_guard(self, card: Card, guard: Card) -> bool:
        """Whether `card` is high enough to need guarding, and `guard` can do that."""
        is_high = self.is_big(card) or 2 * self.unseen_below(card) >= self.unseen_above(card)
        return is_high and self.can_guard(guard, card)

    def is_open_to_throws(self, card: Card) -> bool:
        """Whether `card` would go ahead in a suit that a seat still to play must be out of."""
        is_too_few = len(self.unseen_in(card.suit)) < len(self.still_to_play)
        return self.beats_the_trick(card) and (is_too_few or bool(self.shown_out_of(card.suit)))

    def is_big(self, card: Card) -> bool:
        return card in self.stakes.big

    def is_dearer_than_most(self, card: Card) -> bool:
        """Whether it costs more than the typical penalty card, as a high heart does in Spot."""
        return self.penalty_of(card) > self.stakes.typical_points

    def is_bonus(self, card: Card) -> bool:
        return card in self.view.rules.bonus_cards

    def big_cards_in(self, suit: str) -> list[Card]:
        """The suit's big cards that are held, here or elsewhere, costliest first."""
        view = self.view
        return [c for c in view.rules.big_cards if c.suit == suit and c not in view.played]

    def big_cards_among(self, cards: Sequence[Card]) -> list[Card]:
        """Costliest first."""
        return [card for card in self.view.rules.big_cards if card in cards]

    def penalty_of(self, card: Card) -> int:
        return max(0, self.view.rules.points(card))

    def big_card_under(self, card: Card) -> Card | None:
        """The costliest big card in another hand that `card` beats, and so could catch."""
        for big in self.big_cards_out:
            if big.suit == card.suit and big.rank < card.rank:
                return big
        return None

    def unseen_below(self, card: Card) -> int:
        return len(self.unseen_in(card.suit)) - self.unseen_above(card)

    def lower_card_kept(self, card: Card) -> Card | None:
        """Return the suit's lowest held card, if it ducks an unseen card that `card` cannot."""
        lowest = self.held_in(card.suit)[0]
        ranks = range(lowest.rank, card.rank)
        is_lower = ranks and any(other.rank in ranks for other in self.unseen_in(card.suit))
        return lowest if is_lower else None

    def options_in(self, suit: str) -> list[Card]:
        return [card for card in self.options if card.suit == suit]

    def held_in(self, suit: str) -> list[Card]:
        return [card for card in self.view.hand if card.suit == suit]

    def unseen_in(self, suit: str) -> list[Card]:
        if suit not in self._unseen:
            self._unseen[suit] = [card for card in self.view.unseen if card.suit == suit]
        return self._unseen[suit]

    def unseen_above(self, card: Card) -> int:
        return len([other for other in self.unseen_in(card.suit) if other.rank > card.rank])

    def beats_the_trick(self, card: Card) -> bool:
        """Whether `card` would be winning once played, as any lead is."""
        return self.top is None or (card.suit == self.top.suit and card.rank > self.top.rank)

    def is_sure_to_win(self, card: Card) -> bool:
        return self.beats_the_trick(card) and (
            self.is_last
            or not self.unseen_above(card)
            or all(card.suit in self.view.voids[seat] for seat in self.still_to_play)
        )

    def big_card_risked(self, card: Card) -> Card | None:
        """The costliest big card that playing `card` could win.

        That is `card` itself, one in the trick, or one of its suit that may yet fall under it.
        """
        if not self.beats_the_trick(card):
            return None
        may_fall = card.suit in self.stakes.big_suits and not self.is_last
        under = self.big_card_under(card) if may_fall else None
        for big in self.view.rules.big_cards:
            if big is card or big is under or big in self.view.trick.cards:
                return big
        return None
