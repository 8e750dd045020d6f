"""The facts of a position that ideas and Classic's rules ask about."""

from collections.abc import Sequence
from functools import cached_property

from hearts_widget.core import (
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SEATS,
    Card,
    Seat,
    View,
    possible_holders,
)
from hearts_widget.players.ideas.equals import runs_in


class Situation:
    """A View, and the cards to choose between: the legal ones, less any being held back."""

    def __init__(self, view: View, options: Sequence[Card]) -> None:
        self.view = view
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

    @property
    def queen_is_out(self) -> bool:
        """Whether Q♠ is in another hand."""
        return QUEEN_OF_SPADES not in self.view.hand and QUEEN_OF_SPADES not in self.view.played

    @property
    def still_to_play(self) -> list[Seat]:
        later = range(1, 4 - len(self.view.trick.cards))
        return [SEATS[(self.view.seat + step) % 4] for step in later]

    @property
    def is_discarding(self) -> bool:
        return self.top is not None and not self.is_following

    @property
    def penalty_in_the_trick(self) -> int:
        """The points for the trick's hearts and queen, leaving the jack aside."""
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

        Any other spade guards the queen.
        """
        if guard.suit != card.suit or guard is card or guard is QUEEN_OF_SPADES:
            return False
        if card is QUEEN_OF_SPADES or (outranks_the_queen(card) and self.queen_is_out):
            return card is QUEEN_OF_SPADES or guard < QUEEN_OF_SPADES
        return self.unseen_below(guard) < self.unseen_below(card) and self.unseen_above(guard) > 0

    def needs_guard(self, card: Card, guard: Card) -> bool:
        """Whether `card` is high enough to need guarding, and `guard` can do that."""
        is_high = card is QUEEN_OF_SPADES or 2 * self.unseen_below(card) >= self.unseen_above(card)
        return is_high and self.can_guard(guard, card)

    def is_open_to_throws(self, card: Card) -> bool:
        """Whether `card` would go ahead in a suit that a seat still to play must be out of."""
        is_too_few = len(self.unseen_in(card.suit)) < len(self.still_to_play)
        return self.beats_the_trick(card) and (is_too_few or bool(self.shown_out_of(card.suit)))

    def is_scoring_jack(self, card: Card) -> bool:
        return card is JACK_OF_DIAMONDS and self.view.rules.jack_of_diamonds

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

    def risks_the_queen(self, card: Card) -> bool:
        """Whether playing `card` could win Q♠, which is in the trick or may be dropped on it."""
        if not self.beats_the_trick(card):
            return False
        if card is QUEEN_OF_SPADES or QUEEN_OF_SPADES in self.view.trick.cards:
            return True
        return outranks_the_queen(card) and self.queen_is_out and not self.is_last


def outranks_the_queen(card: Card) -> bool:
    return card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank
