"""The rules of one deal with every card face up: the pass, the tricks and the points."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from math import floor
from typing import TypeAlias, TypeVar

from hearts_widget.core.card import NO_CARDS, TWO_OF_CLUBS, Card, Cards, CardsLike
from hearts_widget.core.checks import IllegalMoveError
from hearts_widget.core.history import FRESH_START, Start, TrickHistory
from hearts_widget.core.legality import legal_mask
from hearts_widget.core.masks import TOP_CARD, cards_of, mask_of
from hearts_widget.core.origin import NO_POINTS, DealOrigin
from hearts_widget.core.passing import Direction, Pass, giver, parse_pass
from hearts_widget.core.rules import Rules, breaks_hearts
from hearts_widget.core.seat import SEATS, SEATS_BY_BITS, PerSeat, Seat, SeatLike, parse_seat
from hearts_widget.core.setup import Setup
from hearts_widget.core.text import describe_hands
from hearts_widget.core.trick import NO_TRICK, Trick

Move = Card | Cards
AnyDeal = TypeVar("AnyDeal", bound="DealState")

_PlayState: TypeAlias = tuple[int, int, int, int, int, tuple[int, ...], int]
"""The state of play: masks of the trick, its suit and its best card; that card's seat; whether
hearts are broken; each seat's points; and two bits a seat: whether it has won a penalty card, and
then whether it has won any trick."""
ALL_SEATS = 0b1111
_WON_A_TRICK = ALL_SEATS + 1


class DealState(TrickHistory):
    """The base class of Deal. Hands are bit masks, and tricks are built only when asked for."""

    _origin: DealOrigin
    _held: Sequence[int]
    _turn: int
    _legal: int
    """The cards that may be played: none during the pass, or after the last trick."""
    _played: tuple[Card, ...]
    _table: _PlayState
    _known_tricks: tuple[tuple[Trick, ...], Seat | None]
    """The tricks that have been built so far, and who leads after them."""

    def __init__(
        self,
        rules: Rules,
        pass_direction: Direction,
        hands: PerSeat[Cards],
        held: Sequence[Cards],
        passes: tuple[Pass, ...] = (),
        tricks: tuple[Trick, ...] = (),
        trick: Trick = NO_TRICK,
        taken: PerSeat[int] = NO_POINTS,
        hearts_broken: bool = False,
        start: Start = FRESH_START,
        scores: PerSeat[int] = NO_POINTS,
    ) -> None:
        """Build a deal in any state. The caller must know that the state is possible."""
        self._origin = DealOrigin(rules, pass_direction, start, scores, hands, passes)
        self._held = list(map(mask_of, held))
        self._played = (*start.gone, *[card for each in (*tricks, trick) for card in each.cards])
        self._known_tricks = tricks, trick.leader
        takers = sum(1 << seat for seat in super().penalty_takers)
        takers |= sum(_WON_A_TRICK << seat for seat in SEATS if seat not in self.trickless)
        led, best, winner = 0, 0, 0
        if trick.winning:
            winner, card = trick.winning
            led, best = card.suit_bits, card.bit
        self._table = mask_of(trick.cards), led, best, winner, hearts_broken, tuple(taken), takers
        if trick.leader is None:
            self._legal = 0
            self._turn = self.waiting[0]
        else:
            self._turn = (trick.leader + len(trick.cards)) % 4
            self._legal = legal_mask(self._held[self._turn], led, hearts_broken, rules)[0]

    @classmethod
    def dealt(cls: type[AnyDeal], setup: Setup, number: int, scores: PerSeat[int]) -> AnyDeal:
        """Deal `number` of a match, counted from 1, before any move."""
        rules, hands, start = setup.rules, setup.hands_of(number), setup.start
        if number == 1 and start.is_position:
            taken = PerSeat(rules.points_of(cards) for cards in start.taken)
            broken = any(breaks_hearts(card, rules) for card in start.gone + start.trick.cards)
            return cls(
                rules, "hold", hands, hands, (), (), start.trick, taken, broken, start, scores
            )
        direction = setup.direction_of(number)
        leader = next(seat for seat in SEATS if TWO_OF_CLUBS in hands[seat])
        trick = Trick(leader) if direction == "hold" else NO_TRICK
        return cls(rules, direction, hands, hands, trick=trick, scores=scores)

    def with_hands(self: AnyDeal, origin: DealOrigin, held: list[int], mover: Seat) -> AnyDeal:
        """Copy the deal with other hands. In the pass, `mover` has the turn if still to pass."""
        deal = object.__new__(type(self))
        deal._origin, deal._held, deal._played = origin, held, self._played
        deal._table, deal._known_tricks = self._table, self._known_tricks
        deal._turn, deal._legal = self._turn, 0
        if not self.is_passing:
            _, led, _, _, broken, _, _ = self._table
            deal._legal = legal_mask(held[self._turn], led, broken, origin.rules)[0]
        else:
            deal._turn = mover if mover in deal.waiting else deal.waiting[0]
        return deal

    @property
    def rules(self) -> Rules:  # type: ignore[override]
        return self._origin.rules

    @property
    def pass_direction(self) -> Direction:
        return self._origin.pass_direction

    @property
    def start(self) -> Start:  # type: ignore[override]
        return self._origin.start

    @property
    def scores(self) -> PerSeat[int]:
        """The match's scores from before this deal."""
        return self._origin.scores

    @property
    def hands(self) -> PerSeat[Cards]:
        """The hands as dealt, before the pass, or as held in the deal's starting position."""
        return self._origin.hands

    @property
    def passes(self) -> tuple[Pass, ...]:
        """The passes, in the order made."""
        return self._origin.passes

    @cached_property
    def held(self) -> PerSeat[Cards]:
        """What each seat holds now."""
        return PerSeat(map(cards_of, self._held))

    @property
    def played(self) -> Cards:
        """The cards in the order played. Any gone before a position come first, lowest first."""
        return Cards(self._played)

    @property
    def tricks(self) -> tuple[Trick, ...]:  # type: ignore[override]
        """The finished tricks."""
        return self._tricks_and_trick()[0]

    @property
    def trick(self) -> Trick:
        """The trick in progress."""
        return self._tricks_and_trick()[1]

    def _tricks_and_trick(self) -> tuple[tuple[Trick, ...], Trick]:
        tricks, leader = self._known_tricks
        cards = self._played[len(self._origin.start.gone) + 4 * len(tricks) :]
        while len(cards) >= 4:
            trick, cards = Trick(leader, Cards(cards[:4])), cards[4:]
            self._known_tricks = tricks, leader = (*tricks, trick), trick.winner
        return tricks, Trick(leader, Cards(cards))

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        tricks, trick = self._tricks_and_trick()
        return (*tricks, trick)

    @property
    def hearts_broken(self) -> bool:
        return bool(self._table[4])

    @property
    def taken(self) -> PerSeat[int]:
        """Each seat's points so far, before any moon or no-trick bonus."""
        return PerSeat(self._table[5])

    @property
    def penalty_takers(self) -> set[Seat]:
        return set(SEATS_BY_BITS[self._table[6] & ALL_SEATS])

    @property
    def is_passing(self) -> bool:
        return self._known_tricks[1] is None

    @property
    def is_over(self) -> bool:
        return not self._legal and self._known_tricks[1] is not None

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None once the deal is over."""
        return SEATS[self._turn] if self._legal or self.is_passing else None

    @property
    def waiting(self) -> tuple[Seat, ...]:
        """The seats that may move now, South first."""
        if self._legal:
            return (SEATS[self._turn],)
        return tuple(seat for seat in SEATS if self.is_passing and seat not in self._origin.sent)

    @property
    def points(self) -> PerSeat[int]:
        """Each seat's points so far. Once the deal is over, any moon or bonus is applied."""
        return PerSeat(self._points())

    def _points(self) -> Sequence[int]:
        _, _, _, _, _, taken, takers = self._table
        if self._legal or not (seats := SEATS_BY_BITS[takers & ALL_SEATS]):
            return taken
        rules = self._origin.rules
        if len(seats) == 1:
            return rules.after_a_moon(taken, seats[0], self.scores)
        return rules.after_no_moon(taken, self.trickless) if rules.no_trick_bonus else taken

    def against_the_table(self, seat: SeatLike) -> float:
        """The seat's points less the mean of the other three. Lower is better."""
        points = self._points()
        # One division of whole numbers, so that equal results are equal floats.
        return (4 * points[parse_seat(seat)] - sum(points)) / 3

    @property
    def key(self) -> Hashable:
        """A value that is equal for deals with the same future, whatever the order of play.

        Two deals with equal keys allow the same moves, and end with the same points after them.
        """
        origin, held = self._origin, self._held
        rules = origin.rules
        scores = origin.scores if rules.moon == "best" else None
        if self.is_passing:
            sent = frozenset(origin.sent.items())
            return (*held, self._turn, origin.pass_direction, sent, rules, scores)
        if not self._legal:
            return tuple(self._points()), rules
        trick, led, best, winner, broken, taken, takers = self._table
        could_win = (held[0] | held[1] | held[2] | held[3]) & led & -best
        open_trick = led and (
            led,
            could_win,
            winner,
            rules.points_in(trick),
            trick & rules.penalty_mask > 0,
        )
        may_lead_hearts = bool(broken) or not rules.must_break_hearts
        winners, takers = divmod(takers, _WON_A_TRICK)
        chances = takers if takers.bit_count() < 2 else None, rules.no_trick_bonus and winners
        return (*held, self._turn, open_trick, may_lead_hearts, taken, chances, rules, scores)

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.passes, *self._played[self.start.card_count :])

    @property
    def movers(self) -> tuple[Seat, ...]:
        """The seat that made each of `moves`."""
        players = (seat for seat, _ in self.plays[len(self.start.trick.cards) :])
        return (*(made.seat for made in self.passes), *players)

    @property
    def move_count(self) -> int:
        return len(self.passes) + len(self._played) - self.start.card_count

    @cached_property
    def transcript(self) -> str:
        """The moves as a save holds them. It is cached, so a long match saves quickly."""
        passes = [f"{made.seat.name.lower()}: {made}" for made in self.passes]
        first, *later = (trick.cards for trick in self.all_tricks)
        moved = (first[len(self.start.trick.cards) :], *later)
        return ", ".join(passes + [" ".join(cards) for cards in moved if cards])

    @cached_property
    def big_card_places(self) -> dict[Card, int]:
        """Where each big card comes in `plays`. Cached, for a long match's timeline."""
        played, big = self._played[len(self.start.gone) :], set(self.rules.big_cards)
        return {card: place for place, card in enumerate(played) if card in big}

    def passed_by(self, seat: Seat) -> Cards:
        return self._origin.sent.get(seat, NO_CARDS)

    def received_by(self, seat: Seat) -> Cards:
        """Return the cards passed to `seat`, or none until all four seats have passed."""
        origin = self._origin
        return (
            origin.sent[giver(seat, origin.pass_direction)] if len(origin.sent) == 4 else NO_CARDS
        )

    def legal(self) -> Cards:
        """The cards that the seat to move may choose from, lowest first."""
        return cards_of(self._legal or self._held[self._turn])

    def after(self: AnyDeal, card: CardsLike) -> AnyDeal:
        """A new deal, in which the seat to move has played `card`, or has passed three."""
        if type(card) is Card and card.bit & self._legal:
            return self._play(card)
        if self.turn is None:
            raise IllegalMoveError("The deal is over.")
        if self.is_passing:
            return self.after_pass(self.turn, parse_pass(card))
        card = Card(card)
        if not card.bit & self._legal:
            self._check_held(self.turn, card)
            _, led, _, _, broken, _, _ = self._table
            rule = legal_mask(self._held[self._turn], led, broken, self.rules)[1]
            raise IllegalMoveError(f"{self.turn} cannot play {card.label}. {rule}")
        return self._play(card)

    def after_pass(self: AnyDeal, seat: Seat, cards: Cards) -> AnyDeal:
        """The deal once `seat` has passed these three sorted cards."""
        direction = self.pass_direction
        if direction == "hold":
            raise IllegalMoveError("Nobody passes in this deal.")
        if not self.is_passing or seat not in self.waiting:
            raise IllegalMoveError(f"{seat} has already passed.")
        for card in cards:
            self._check_held(seat, card)
        held, passes = list(self._held), (*self.passes, Pass(cards, seat))
        held[seat] ^= mask_of(cards)
        deal = object.__new__(type(self))
        deal._origin = self._origin.with_passes(passes)
        deal._held, deal._played, deal._table = held, (), self._table
        deal._known_tricks, deal._legal = ((), None), 0
        if len(passes) < 4:
            deal._turn = deal.waiting[0]
            return deal
        for to in SEATS:
            held[to] |= mask_of(deal.passed_by(giver(to, direction)))
        deal._turn = leader = next(each for each in SEATS if held[each] & TWO_OF_CLUBS.bit)
        deal._known_tricks = (), leader
        deal._legal = legal_mask(held[leader], 0, False, self.rules)[0]
        return deal

    def _play(self: AnyDeal, card: Card, random: Callable[[], float] | None = None) -> AnyDeal:
        """Play one legal card and then, if `random` is given, random cards to the end.

        One loop does both, so that a playout builds no deal but its last.
        """
        origin = self._origin
        rules, breakers = origin.rules, origin.breakers
        held, seat, played = [*self._held], self._turn, []
        trick, led, best, winner, broken, taken, takers = self._table
        place = len(self._played)
        while True:
            bit = card.bit
            held[seat] ^= bit
            trick |= bit
            broken = broken or bit & breakers
            played.append(card)
            led = led or card.suit_bits
            if bit & led > best:
                best, winner = bit, seat
            place += 1
            if place & 3:
                seat = (seat + 1) & 3
            else:
                if trick & rules.scoring_mask:
                    points = taken[winner] + rules.points_in(trick)
                    taken = (*taken[:winner], points, *taken[winner + 1 :])
                    if trick & rules.penalty_mask:
                        takers |= 1 << winner
                takers |= _WON_A_TRICK << winner
                seat = winner
                trick = led = best = 0
            # Most seats can follow suit, which saves the call.
            legal = held[seat] & led or legal_mask(held[seat], led, broken, rules)[0]
            if random is None or not legal:
                break
            skip = floor(random() * legal.bit_count())
            card = TOP_CARD[legal.bit_length()]
            while skip:
                legal ^= card.bit
                card = TOP_CARD[legal.bit_length()]
                skip -= 1
        deal = object.__new__(type(self))
        deal._origin, deal._held, deal._played = origin, held, self._played + tuple(played)
        deal._table = trick, led, best, winner, broken, taken, takers
        deal._known_tricks = self._known_tricks
        deal._turn, deal._legal = seat, legal
        return deal

    def _check_held(self, seat: Seat, card: Card) -> None:
        if not card.bit & self._held[seat]:
            raise IllegalMoveError(f"{seat} does not hold {card.label}.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealState):
            return NotImplemented
        has_same_cards = self._held == other._held and self._played == other._played
        return has_same_cards and self._origin == other._origin

    def __hash__(self) -> int:
        return hash((*self._held, self._played))

    def __repr__(self) -> str:
        return (
            f"<Deal: {self.pass_direction}, {self._tricks_finished} tricks, points {self.points}>"
        )

    def __str__(self) -> str:
        first = len(self.start.gone) // 4 + 1
        tricks = (f"Trick {number}: {trick}" for number, trick in enumerate(self.tricks, first))
        return "\n".join([*describe_hands(self.hands), *tricks, f"Points: {self.points}"])
