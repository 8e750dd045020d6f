"""The exact value of a deal with open hands, for one seat that the other three gang up on.

It is alpha-beta with a window of no width: each search asks only "does this cost at least so
much?", and a few such questions close in on the value. A transposition table keeps the bounds found
between tricks, so each question reuses the work of those before it. Its key is `deal.key` with the
ranks and the points already won left out, which lets still more positions share an entry.
"""

from collections.abc import Callable
from functools import partial

from hearts_widget.core import DECK, Card, Deal, Rules, Seat, breaks_hearts
from hearts_widget.players.solver.suits import (
    BREAKS_HEARTS,
    ME,
    PENALTY,
    HeldCard,
    SuitLayout,
    by_order,
    suit_layout,
)

# Costs are in thirds of a point against the table, which keeps them whole. A point that the seat
# wins costs four: three of its own, and one more since the others did not win it.
THIRDS_A_POINT_WON = 4
# Flags that last from trick to trick: hearts are broken, and for each seat, it may earn the bonus.
TRICKLESS, ALL_TRICKLESS = 4, 4 * 0b1111
STILL_TRUE_AFTER_A_WIN = [BREAKS_HEARTS | ALL_TRICKLESS ^ TRICKLESS << seat for seat in range(4)]
# Who can still shoot the moon: one of these, or else the one seat that has won a penalty card.
ANYONE, NOBODY = 4, 5
UNBOUNDED = 10**9
POSITIONS_A_TICK = 2048
MOST_POSITIONS_KEPT = 1_000_000


class OpenHandsSolver:
    """Values deals for one seat. It calls `tick` several times a second while it works."""

    def __init__(self, seat: Seat, rules: Rules, tick: Callable[[], None] | None = None) -> None:
        self.seat, self._tick, self._bonus = seat, tick, rules.no_trick_bonus
        # What a moon adds to the cost of the cards won, whichever way it is scored.
        self._own_moon, self._others_moon = -6 * rules.moon_points, 2 * rules.moon_points
        self._table: dict[tuple[object, ...], tuple[int, int]] = {}

    def value(self, deal: Deal) -> float:
        """The points against the table that the seat can be sure of. The first trick is over."""
        if deal.turn is None:
            return deal.against_the_table(self.seat)
        search = self._search_from(deal, deal.turn)
        low, high, guess = -UNBOUNDED, UNBOUNDED, 0
        while low < high:
            least = guess + (guess == low)
            guess = search(least)
            low, high = (guess, high) if guess >= least else (low, guess)
        so_far = THIRDS_A_POINT_WON * deal.taken[self.seat] - deal.rules.deal_points
        return (so_far + low) / 3

    def _search_from(self, deal: Deal, turn: Seat) -> Callable[[int], int]:
        def place(seat: Seat) -> int:
            return (seat - self.seat) % 4

        rules, trick = deal.rules, deal.trick
        held = {
            card: HeldCard(place(Seat(seat)), *_cost_and_flags([card], rules))
            for seat, hand in enumerate(deal.held)
            for card in hand
        }
        cards = [[card for card in DECK[suit::4] if card in held] for suit in range(4)]
        suits = [suit_layout(suit, tuple(held[card] for card in cards[suit])) for suit in range(4)]
        takers = deal.penalty_takers
        moon = ANYONE if not takers else NOBODY if len(takers) > 1 else place(takers.pop())
        lasting = BREAKS_HEARTS * (deal.hearts_broken or not rules.must_break_hearts)
        if rules.no_trick_bonus:
            lasting |= sum(TRICKLESS << place(seat) for seat in deal.trickless)
        if trick.winning is None:
            return partial(self._lead, suits, place(turn), lasting, moon)
        winner, best = trick.winning
        led = DECK.index(best) % 4
        bar = sum(card < best for card in cards[led])
        pot, flags = _cost_and_flags(list(trick.cards), rules)
        state = place(turn), 4 - len(trick.cards), led, bar, place(winner), pot, flags | lasting
        return partial(self._follow, suits, *state, moon)

    def _tidy_up(self) -> None:
        if len(self._table) > MOST_POSITIONS_KEPT:
            self._table.clear()
        if self._tick:
            self._tick()

    def _lead(self, suits: list[SuitLayout], seat: int, lasting: int, moon: int, least: int) -> int:
        """Search from between tricks, for the cost of the tricks still to come.

        A result of `least` or more is a lower bound on that cost. Any other is an upper bound.
        """
        clubs, diamonds, hearts, spades = suits
        key = clubs, diamonds, hearts, spades, seat, lasting, moon
        if known := self._table.get(key):
            low, high = known
        else:
            low = clubs.bonuses + diamonds.bonuses + hearts.bonuses + spades.bonuses
            high = clubs.penalties + diamonds.penalties + hearts.penalties + spades.penalties
            if moon != NOBODY and not high:
                shot = self._own_moon if moon == ME else self._others_moon
                return shot + self._lead(suits, seat, lasting & BREAKS_HEARTS, NOBODY, least - shot)
            if moon in (ME, ANYONE):
                low += high + self._own_moon
            if (
                seat != ME
                and clubs.is_safe
                and diamonds.is_safe
                and hearts.is_safe
                and spades.is_safe
            ):
                high = 0
            if lasting & ALL_TRICKLESS:
                own = -3 * self._bonus if lasting & TRICKLESS << ME else 0
                others = self._bonus * (lasting & ALL_TRICKLESS & ~(TRICKLESS << ME)).bit_count()
                is_over = not any(suit.places[ME] for suit in suits)
                low, high = (own + others,) * 2 if is_over else (low + own, high + others)
            if moon not in (ME, NOBODY) and high < self._others_moon:
                high = self._others_moon
            self._table[key] = low, high
            if not len(self._table) % POSITIONS_A_TICK:
                self._tidy_up()
        if low >= least:
            return low
        if high < least:
            return high

        plays = clubs.leads[seat] + diamonds.leads[seat] + spades.leads[seat]
        if lasting & BREAKS_HEARTS or not plays:
            plays += hearts.leads[seat]
        plays.sort(key=by_order)
        best = UNBOUNDED if seat == ME else -UNBOUNDED
        for _, bar, _, cost, flags, suit, rest in plays:
            whole, suits[suit] = suits[suit], rest
            value = self._follow(
                suits, (seat + 1) & 3, 3, suit, bar, seat, cost, flags | lasting, moon, least
            )
            suits[suit] = whole
            if value < best if seat == ME else value > best:
                best = value
                if (value < least) == (seat == ME):
                    break
        self._table[key] = (best, high) if best >= least else (low, best)
        return best

    def _follow(
        self,
        suits: list[SuitLayout],
        seat: int,
        cards_to_come: int,
        led: int,
        bar: int,
        winner: int,
        pot: int,
        flags: int,
        moon: int,
        least: int,
    ) -> int:
        """Search as `_lead` does, from within a trick. `pot` is the cost of its cards so far."""
        layout, is_me_to_play = suits[led], seat + cards_to_come > 4
        if layout.places[seat]:
            situation = seat, bar, winner == ME, is_me_to_play
            plays = layout.known_follows.get(situation) or layout.follows(*situation)
        else:
            mine = layout.places[ME]
            is_mine = winner == ME or (is_me_to_play and mine != [] and mine[0] >= bar)
            plays = []
            for each in suits:
                plays += each.discards[seat][is_mine]
            plays.sort(key=by_order)
        best = UNBOUNDED if seat == ME else -UNBOUNDED
        for _, raised, wins, cost, own_flags, suit, rest in plays:
            whole, suits[suit] = suits[suit], rest
            taker, marks = seat if wins else winner, flags | own_flags
            if cards_to_come > 1:
                value = self._follow(
                    suits, (seat + 1) & 3, cards_to_come - 1, led, raised if suit == led else bar,
                    taker, pot + cost, marks, moon, least,
                )  # fmt: skip
            else:
                shooter = moon
                if marks & PENALTY and moon != taker:
                    shooter = taker if moon == ANYONE else NOBODY
                won = pot + cost if taker == ME else 0
                lasting = marks & STILL_TRUE_AFTER_A_WIN[taker]
                value = won + self._lead(suits, taker, lasting, shooter, least - won)
            suits[suit] = whole
            if seat == ME:
                if value < least:
                    return value
                if value < best:
                    best = value
            elif value >= least:
                return value
            elif value > best:
                best = value
        return best


def _cost_and_flags(cards: list[Card], rules: Rules) -> tuple[int, int]:
    breaks = any(breaks_hearts(card, rules) for card in cards)
    flags = PENALTY * any(map(rules.is_penalty, cards)) | BREAKS_HEARTS * breaks
    return THIRDS_A_POINT_WON * rules.points_of(cards), flags
