"""What the whole table knows of a deal: where it started, and the tricks since."""

from collections.abc import Iterable
from dataclasses import dataclass

from hearts_widget.core.card import NO_CARDS, Card, Cards
from hearts_widget.core.rules import HAND_SIZE, Rules
from hearts_widget.core.seat import SEATS, PerSeat, Seat
from hearts_widget.core.trick import NO_TRICK, Trick, penalty_takers

Voids = PerSeat[frozenset[str]]


@dataclass(frozen=True)
class Start:
    """What had happened before a deal's first move. Only a position has anything here."""

    gone: Cards = NO_CARDS
    """The cards of the finished tricks, lowest first. Who played which is not known."""
    taken: PerSeat[Cards] = PerSeat([NO_CARDS] * 4)  # noqa: RUF009 (a tuple)
    """The scoring cards that each seat won in those tricks. Hearts, Q♠ and J♦ are always listed."""
    voids: Voids = PerSeat([frozenset()] * 4)  # noqa: RUF009
    trick: Trick = NO_TRICK
    """The trick in progress. Its cards are part of the set-up, and not moves."""

    @property
    def is_position(self) -> bool:
        return self.trick.leader is not None

    @property
    def card_count(self) -> int:
        return len(self.gone) + len(self.trick.cards)

    def voids_after(self, tricks: Iterable[Trick]) -> Voids:
        """Return `voids`, plus the suits that each seat failed to follow in these tricks."""
        voids = list(self.voids)
        for trick in tricks:
            led = trick.suit
            for place, card in enumerate(trick.cards, trick.leader or 0):
                if led and card.suit != led:
                    voids[place % 4] |= {led}
        return PerSeat(voids)


FRESH_START = Start()


class TrickHistory:
    """A base class with the questions about tricks that Deal, View and PastDeal all answer."""

    rules: Rules
    start: Start
    tricks: tuple[Trick, ...]

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        """`tricks`, and then the one in progress if there is one."""
        return self.tricks

    @property
    def trick_number(self) -> int:
        """The current trick's number, from 1 to 13, counting the tricks before a position."""
        return min(self._tricks_finished + 1, HAND_SIZE)

    @property
    def _tricks_finished(self) -> int:
        return len(self.start.gone) // 4 + len(self.tricks)

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        """Each card played, with its seat, in order. A position's finished tricks are left out."""
        return tuple([play for trick in self.all_tricks for play in trick.plays])

    def taker(self, card: Card) -> Seat | None:
        """Who has won this scoring card, if anyone has."""
        for seat in SEATS:
            if card in self.start.taken[seat]:
                return seat
        return next((trick.winner for trick in self.tricks if card in trick.cards), None)

    @property
    def penalty_takers(self) -> set[Seat]:
        """The seats that have won a penalty card."""
        earlier = (s for s in SEATS if any(map(self.rules.is_penalty, self.start.taken[s])))
        return penalty_takers(self.tricks, self.rules).union(earlier)

    @property
    def trickless(self) -> tuple[Seat, ...]:
        """The seats that have won no trick. A position past its first trick has none."""
        winners = {trick.winner for trick in self.tricks}
        return () if self.start.gone else tuple(seat for seat in SEATS if seat not in winners)

    @property
    def shooter(self) -> Seat | None:
        """Who shot the moon, once the deal is over."""
        takers = self.penalty_takers if self._tricks_finished == HAND_SIZE else set()
        return takers.pop() if len(takers) == 1 else None
