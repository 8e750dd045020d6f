"""One move's playouts, arranged trick by trick so that events can be counted in them."""

import numpy as np

from hearts_widget.core import Card, Seat, View
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import CARDS
from hearts_widget.players.expert.working import Trial

CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}
_SUIT_SIZE = 13


class PlayedTricks:
    """The tricks that follow a move. Each array is by deal and trick, from the trick in progress.

    It holds the first `most` deals. A search may play only its first batch to the end; the other
    deals are then left out.
    """

    def __init__(self, view: View, trial: Trial, most: int) -> None:
        count = sum(len(line) == len(trial.lines[0]) for line in trial.lines[:most])
        begun = view.trick.cards
        cards_begun = bytes(CARD_NUMBERS[card] for card in begun)
        seats_begun = bytes((view.seat - len(begun) + place) % 4 for place in range(len(begun)))
        cards = _by_trick([cards_begun + line for line in trial.lines[:count]])
        seats = _by_trick([seats_begun + line for line in trial.seats[:count]])
        suits = cards // _SUIT_SIZE
        winning = np.where(suits == suits[..., :1], cards, -1).argmax(axis=-1)
        worth = np.array([view.rules.points(card) for card in CARDS])

        self.reach_the_end = cards.shape[1] == len(view.hand)
        self.suit: Ints = suits[..., 0]
        """The suit that was led, numbered as in `CARDS`."""
        self.winner: Ints = np.take_along_axis(seats, winning[..., None], axis=-1)[..., 0]
        self.own_card: Ints = cards[seats == view.seat].reshape(self.suit.shape)
        """The seat's card, numbered as in `CARD_NUMBERS`."""
        self.is_own_lead = seats[..., 0] == view.seat
        self.is_won = self.winner == view.seat
        self.is_thrown = self.own_card // _SUIT_SIZE != self.suit
        """Whether the seat could not follow suit."""
        self.penalty: Ints = worth.clip(min=0)[cards].sum(axis=-1)
        """The points for the trick's penalty cards."""
        self.bonus: Ints = worth.clip(max=0)[cards].sum(axis=-1)
        """The points for its bonus cards. They are negative."""
        self._cards, self._trickless = cards, view.trickless
        self.shooter: Ints = trial.shooters[:count] if self.reach_the_end else np.full(count, -1)
        """By deal: the seat that shot the moon, or -1."""

    def __len__(self) -> int:
        return len(self.suit)

    def plays(self, *cards: Card) -> Ints:
        """Whether the seat plays one of these cards to each trick."""
        return np.isin(self.own_card, [CARD_NUMBERS[card] for card in cards])

    def has(self, card: Card) -> Ints:
        """Whether each trick holds this card, whoever played it."""
        return (self._cards == CARD_NUMBERS[card]).any(axis=-1)

    def ends_trickless(self, seat: Seat) -> Ints:
        """By deal: whether that seat earns the no-trick bonus, in a game that has one."""
        wins_none = ~(self.winner == seat).any(axis=1)
        return wins_none & (self.shooter < 0) & (self.reach_the_end and seat in self._trickless)

    def is_suit(self, suit: str) -> Ints:
        return self.suit == CARD_NUMBERS[Card(f"2{suit}")] // _SUIT_SIZE

    def with_leads_after(self, tricks: Ints) -> Ints:
        """Mark those of `tricks` that the seat wins, and all that it then wins in a row."""
        marked = tricks & self.is_won
        for trick in range(1, marked.shape[1]):
            marked[:, trick] |= marked[:, trick - 1] & self.is_won[:, trick]
        return marked


def first_trick(happens: Ints) -> Ints:
    """For each deal, the first trick in which something happens, or -1."""
    return np.where(happens.any(axis=1), happens.argmax(axis=1), -1)


def _by_trick(lines: list[bytes]) -> Ints:
    return np.frombuffer(b"".join(lines), np.uint8).astype(np.int64).reshape(len(lines), -1, 4)
