"""Match, View and Deal. Each can make the others, so they share a module.

What a View or a Deal can do by itself is in `knowledge` and `deal`.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from operator import add
from typing import TYPE_CHECKING, Any, TypeAlias

from hearts_widget.core.card import DECK, NO_CARDS, Card, Cards, CardsLike, parse_cards
from hearts_widget.core.checks import IllegalMoveError, brief, whole_number
from hearts_widget.core.deal import ALL_SEATS, DealState, Move
from hearts_widget.core.knowledge import Knowledge, PastDeal
from hearts_widget.core.masks import cards_of
from hearts_widget.core.passing import PASS_SIZE, Pass, parse_pass
from hearts_widget.core.positions.completion import with_every_taker, with_position
from hearts_widget.core.positions.facts import BySeat, read_facts
from hearts_widget.core.positions.validation import check_first_trick, check_plays
from hearts_widget.core.records.building import build_match
from hearts_widget.core.records.keywords import read_game
from hearts_widget.core.records.writing import facts_of, write_game
from hearts_widget.core.rules import STANDARD_RULES, Rules
from hearts_widget.core.sampling.chances import Chances
from hearts_widget.core.sampling.every_deal import MOST_DEALS_LISTED, dealer_for, list_deals
from hearts_widget.core.sampling.imagined import DealImaginer
from hearts_widget.core.sampling.sampler import Sampler
from hearts_widget.core.sampling.weights import Weights, weights_of
from hearts_widget.core.saves.files import SaveError, StrPath, read_document, write_document
from hearts_widget.core.saves.record import MatchRecord, read_moves, read_record, write_record
from hearts_widget.core.seat import SEATS, PerSeat, Seat, SeatLike, parse_seat
from hearts_widget.core.setup import Setup, parse_setup
from hearts_widget.core.text import counted, describe_totals

if TYPE_CHECKING:
    import pandas

BeliefModel: TypeAlias = Callable[["View"], Weights]


@dataclass(frozen=True, repr=False)
class View(Knowledge):
    """All that one seat knows, and nothing else: no other hand and no seed.

    Where a method takes `beliefs`, that is a function from a View to `{card: four weights}`. Among
    the deals that fit the View, each one's chance is in proportion to the product of its weights.
    Without it they are all as likely.
    """

    def chances(self, beliefs: BeliefModel | Weights | None = None) -> Chances:
        """`chances[card][seat]` is the exact chance that the seat holds an unseen card."""
        return Chances(Sampler(self, weights_of(beliefs, self)).chances(), self)

    def imagine(self, rng: random.Random, beliefs: BeliefModel | Weights | None = None) -> Deal:
        """Draw the hidden hands, and return that Deal. A model is asked once for each `rng`."""
        return _imaginer_for(self, beliefs, rng).deal(rng)

    def sample(self, rng: random.Random, beliefs: BeliefModel | Weights | None = None) -> Match:
        """A whole Match that looks like this View from its seat, drawn as `imagine` draws."""
        setup, (*finished, deal) = _imaginer_for(self, beliefs, rng).match(rng)
        match = assemble_match(setup, finished, deal)
        return match if self.resigned is None else match.resign(self.resigned)

    def count_deals(self) -> int:
        """The exact number of ways that the unseen cards can lie now."""
        return dealer_for(self).count()

    def all_deals(self, limit: int = 100_000) -> list[Deal]:
        """A Deal for every way that the unseen cards can lie now. None of them has a pass in it.

        Raises ValueError at once if there are more than `limit`.
        """
        limit = whole_number(limit, "limit", 1, MOST_DEALS_LISTED)
        if (count := self.count_deals()) > limit:
            raise ValueError(
                f"The unseen cards can lie in {count:,} ways, and the limit is {limit:,}. "
                "Take a later position, or draw some of them with view.imagine(rng)."
            )
        return list_deals(self, Deal)

    def _repr_html_(self) -> str:
        from hearts_widget.drawing.picture import Scene, cell_html

        return cell_html(Scene(self))

    def _repr_latex_(self) -> str:
        from hearts_widget.drawing.latex import scenes_latex
        from hearts_widget.drawing.picture import Scene

        return scenes_latex(Scene(self))


_last_imaginer: list[tuple[View, object, object, DealImaginer[Deal]]] = []
"""The last imaginer used, cached because making one costs as much as a hundred draws."""


def _imaginer_for(
    view: View, beliefs: BeliefModel | Weights | None, rng: random.Random
) -> DealImaginer[Deal]:
    _check_generator(rng)
    for last_view, last_beliefs, last_rng, imaginer in _last_imaginer:
        # A belief model may change between searches, so its imaginer is kept only for one `rng`.
        if last_view is view and last_beliefs is beliefs and (beliefs is None or last_rng is rng):
            return imaginer
    imaginer = DealImaginer(view, Sampler(view, weights_of(beliefs, view)), Deal)
    _last_imaginer[:] = [(view, beliefs, rng, imaginer)]
    return imaginer


def _check_generator(rng: object) -> None:
    if not isinstance(rng, random.Random):
        raise TypeError(f"rng must be a random.Random, such as view.rng(), not {brief(rng)}.")


class Deal(DealState):
    """One deal with all four hands face up. It never changes: `after` gives a new Deal."""

    def view(self, seat: SeatLike) -> View:
        """What `seat` would know."""
        seat = parse_seat(seat)
        scores = PerSeat(map(add, self.scores, self.points)) if self.is_over else self.scores
        return self._view(seat, self.waiting, scores, self._origin.past_deals(seat), None)

    def _view(
        self,
        seat: Seat,
        waiting: tuple[Seat, ...],
        scores: PerSeat[int],
        past_deals: tuple[PastDeal, ...],
        resigned: Seat | None,
    ) -> View:
        origin, held, (tricks, trick) = self._origin, self._held, self._tricks_and_trick()
        hand = legal = cards_of(held[seat])
        if seat not in waiting:
            legal = NO_CARDS
        elif self._legal not in (0, held[seat]):
            legal = cards_of(self._legal)
        # Skip View's __init__: a frozen dataclass sets its many fields one by one, slowly.
        view = object.__new__(View)
        fields = {
            "seat": seat,
            "hand": hand,
            "legal": legal,
            "waiting": waiting,
            "pass_direction": origin.pass_direction,
            "passed": self.passed_by(seat),
            "received": self.received_by(seat),
            "trick": trick,
            "tricks": tricks,
            "hearts_broken": self.hearts_broken,
            "points": self.taken,
            "scores": scores,
            "hand_sizes": PerSeat(map(int.bit_count, held)),
            "rules": origin.rules,
            "past_deals": past_deals,
            "resigned": resigned,
            "start": origin.start,
            "played": Cards(self._played),
            "_taker_bits": self._table[6] & ALL_SEATS,
        }
        object.__setattr__(view, "__dict__", fields)
        return view

    def play_out(self, rng: random.Random, bot: Callable[[View], Any] | None = None) -> Deal:
        """Play the deal to its end. Cards are random, unless `bot` chooses them from each View.

        The bot is not asked for a forced card. Passes are random too, unless it has `pass_cards`.
        """
        _check_generator(rng)
        if bot is not None and (not callable(bot) or isinstance(bot, type)):
            raise ValueError(f"bot must be a function of a View, or Classic(), not {brief(bot)}.")
        deal = self
        while deal.is_passing:
            passer = getattr(bot, "pass_cards", None)
            deal = deal._after_bot(passer) if passer else deal.after(rng.sample(deal.legal(), 3))
        while cards := cards_of(deal._legal):
            if bot is None:
                return deal._play(rng.choice(cards), rng.random)
            deal = deal._after_bot(bot) if len(cards) > 1 else deal._play(cards[0])
        return deal

    def _after_bot(self, bot: Callable[[View], Any]) -> Deal:
        answer = bot(self.view(SEATS[self._turn]))
        try:
            return self.after(getattr(answer, "move", answer))
        except ValueError as error:
            raise IllegalMoveError(f"The playout's bot gave no legal move. {error}") from None


@dataclass(frozen=True)
class _EarlierDeals:
    """The deals before the current one. Each Match within a deal shares one of these."""

    scores: PerSeat[int]
    deals: tuple[Deal, ...] = ()
    past_deals: tuple[tuple[PastDeal, ...], ...] = ((), (), (), ())
    move_count: int = 0

    def with_deal(self, deal: Deal) -> _EarlierDeals:
        past_deals = tuple((*self.past_deals[seat], _as_past_deal(deal, seat)) for seat in SEATS)
        return _EarlierDeals(
            PerSeat(map(add, self.scores, deal.points)),
            (*self.deals, deal),
            past_deals,
            self.move_count + deal.move_count,
        )


def _as_past_deal(deal: Deal, seat: Seat) -> PastDeal:
    passed, received = deal.passed_by(seat), deal.received_by(seat)
    return PastDeal(
        deal.pass_direction, passed, received, deal.tricks, deal.points, deal.start, deal.rules
    )


class Match:
    """A set-up and the moves made since. It never changes: `after` gives a new Match.

    `seed` decides every deal's cards, and is drawn at random if left out. `hands` fixes the first
    deal: four hands, South first, of which any given as None are dealt from the seed. `first_pass`
    is where the rules' cycle of passes starts: at its head, if left out.
    """

    __slots__ = ("_deal", "_earlier", "_resigned", "_setup", "_waiting")

    def __init__(
        self,
        *,
        seed: int | None = None,
        rules: Rules | str = STANDARD_RULES,
        hands: Iterable[CardsLike | None] | None = None,
        first_pass: str | None = None,
        scores: Iterable[int] = (0, 0, 0, 0),
    ) -> None:
        setup = parse_setup(seed, rules, [] if hands is None else [hands], first_pass, scores)
        self._set_fields(
            setup, _EarlierDeals(setup.scores), Deal.dealt(setup, 1, setup.scores), None
        )

    @staticmethod
    def from_position(
        hands: CardsLike | BySeat,
        *,
        leader: SeatLike,
        trick: CardsLike = "",
        played: CardsLike = "",
        taken: BySeat | None = None,
        voids: BySeat | None = None,
        rules: Rules | str = STANDARD_RULES,
        scores: Iterable[int] = (0, 0, 0, 0),
        seed: int | None = None,
    ) -> Match:
        """A match that starts in the middle of a held deal, and goes on from there as usual.

        `hands` is what the seats hold now: four hands, a mapping from some seats, or South's alone.
        `seed` deals the others. `leader` led the cards of `trick`, or is about to lead. `played`
        is the cards gone, `taken` each seat's scoring cards, and `voids` the suits it is known to
        lack; what they leave out is filled in. A ValueError names an impossible card or seat.
        """
        facts = read_facts(hands, leader, trick, played, taken, voids)
        setup = with_position(parse_setup(seed, rules, [], None, scores), facts)
        check_first_trick(setup.start, facts.hands, setup.rules)
        return start(setup)

    @staticmethod
    def from_play(
        text: CardsLike,
        *,
        seat: SeatLike = "south",
        hand: CardsLike | None = None,
        leader: SeatLike | None = None,
        passed: CardsLike | None = None,
        received: CardsLike | None = None,
        direction: str | None = None,
        rules: Rules | str = STANDARD_RULES,
        scores: Iterable[int] = (0, 0, 0, 0),
        seed: int | None = None,
    ) -> Match:
        """A game played elsewhere, from the cards in the order played, to the end or any point.

        `hand` is what `seat` was dealt, before the pass; without it, `leader` says who led 2♣.
        The text may state all of these itself, as `to_text` does. What nobody knew is guessed to
        fit, from `seed` or else from the record. A ValueError names the trick, card and rule.
        """
        first_deal = {"hand": hand, "leader": leader, "passed": passed, "received": received}
        facts = read_game(
            text, seat, rules, direction=direction, scores=scores, seed=seed, **first_deal
        )
        return build_match(facts, start)

    def _set_fields(
        self, setup: Setup, earlier: _EarlierDeals, deal: Deal, resigned: Seat | None
    ) -> Match:
        self._setup, self._earlier, self._deal, self._resigned = setup, earlier, deal, resigned
        self._waiting = deal.waiting if resigned is None else ()
        return self

    @property
    def setup(self) -> Setup:
        return self._setup

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def waiting(self) -> tuple[Seat, ...]:
        """The seats that may move now, South first. Only the pass has more than one."""
        return self._waiting

    @property
    def turn(self) -> Seat | None:
        """The first of the waiting seats, or None once the match is over."""
        return self._waiting[0] if self._waiting else None

    @property
    def is_over(self) -> bool:
        return not self._waiting

    @property
    def resigned(self) -> Seat | None:
        return self._resigned

    @property
    def deal(self) -> Deal:
        """The deal in progress, or the last one once the match is over."""
        return self._deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Every deal so far, the one in progress included."""
        return (*self._earlier.deals, self._deal)

    @property
    def scores(self) -> PerSeat[int]:
        """Totals over the finished deals."""
        if self._waiting or self._resigned is not None:
            return self._earlier.scores
        return PerSeat(map(add, self._earlier.scores, self._deal.points))

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The seats with the lowest score, a resigner aside. Empty until the match is over."""
        if not self.is_over:
            return ()
        scores = {seat: self.scores[seat] for seat in SEATS if seat is not self._resigned}
        return tuple(seat for seat, score in scores.items() if score == min(scores.values()))

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move in order: a card, or one seat's pass as a tuple of three."""
        return tuple(chain.from_iterable(deal.moves for deal in self.deals))

    @property
    def movers(self) -> tuple[Seat, ...]:
        """The seat that made each of `moves`."""
        return tuple(chain.from_iterable(deal.movers for deal in self.deals))

    @property
    def move_count(self) -> int:
        """`len(moves)`, without listing them."""
        return self._earlier.move_count + self._deal.move_count

    @property
    def is_entered(self) -> bool:
        """Whether it came from `from_play`. So did any match made from it by `at` or `after`."""
        return self._setup.entered is not None

    @property
    def entered_move_count(self) -> int:
        """How many of the opening `moves` are the entered game's. Any others are a study."""
        entered = self._setup.entered
        pairs = zip(self.moves, entered.moves, strict=False) if entered else ()
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def as_entered(self) -> Match:
        """The game just as it was entered, whatever has been taken back or played on since."""
        if (entered := self._setup.entered) is None:
            raise ValueError("This match was not entered with Match.from_play.")
        is_whole = self.move_count == len(entered.moves) == self.entered_move_count
        if is_whole and self._resigned is entered.resigned:
            return self
        match = start(self._setup).after(entered.moves)
        return match if entered.resigned is None else match.resign(entered.resigned)

    @property
    def guessed(self) -> Cards:
        """This deal's cards whose holder is a guess: all of them, in a deal after those entered."""
        entered, deal, number = self._setup.entered, self._deal, len(self._earlier.deals)
        if entered is None or number >= len(entered.deals):
            return DECK if entered else NO_CARDS
        known = entered.deals[number]
        if len(deal.passes) == len(SEATS) and set(deal.passes) == set(known.passes):
            return known.guessed
        return known.guessed_as_dealt(deal.hands, deal.pass_direction)

    def first_guess(self, seat: SeatLike) -> tuple[int, str] | None:
        """The first entered deal in which the seat's own "hand" or "pass" is a guess, and which."""
        seat, setup = parse_seat(seat), self._setup
        for number, deal in enumerate(setup.entered.deals if setup.entered else (), 1):
            if what := deal.guess_about(seat, setup.hands_of(number), setup.direction_of(number)):
                return number, what
        return None

    def view(self, seat: SeatLike) -> View:
        """What `seat` knows."""
        seat = parse_seat(seat)
        past_deals = self._earlier.past_deals[seat]
        return self._deal._view(seat, self._waiting, self.scores, past_deals, self._resigned)

    def after(self, moves: CardsLike, seat: SeatLike | None = None) -> Match:
        """The match after one move or many, given as text or a list.

        While passing, cards are taken three at a time. Each move is made by whoever's turn it is,
        unless `seat` names the mover, as when passing out of order. Raises IllegalMoveError.
        """
        mover = None if seat is None else parse_seat(seat)
        if type(moves) is Card and not self._deal.is_passing:
            return self._after_play(moves, mover)
        if mover is not None and self._deal.is_passing:
            return self._after_pass([cards for _, cards in _card_runs(moves)], mover)
        match = self
        for owner, cards in _card_runs(moves):
            done = 0
            while done < len(cards):
                if owner is not None or match._deal.is_passing:
                    size = match._pass_size(len(cards) - done)
                    match = match._after_pass(cards[done : done + size], mover or owner)
                    done += size
                else:
                    match = match._after_play(cards[done], mover)
                    done += 1
        return match

    def _pass_size(self, cards_left: int) -> int:
        """Return 3, or all the cards left if they are not whole passes, for the error to count."""
        is_uneven = cards_left % PASS_SIZE and cards_left < PASS_SIZE * len(self._waiting)
        return cards_left if is_uneven else PASS_SIZE

    def _after_pass(self, cards: CardsLike, seat: Seat | None) -> Match:
        turn = self._turn_or_raise()
        return self._with_deal(self._deal.after_pass(seat or turn, parse_pass(cards)))

    def _after_play(self, card: Card, seat: Seat | None) -> Match:
        turn = self._turn_or_raise()
        if seat is not None and seat is not turn:
            raise IllegalMoveError(f"It is {turn}'s turn, not {seat}'s.")
        return self._with_deal(self._deal.after(card))

    def _turn_or_raise(self) -> Seat:
        if not self._waiting:
            raise IllegalMoveError("The match is over.")
        return self._waiting[0]

    def _with_deal(self, deal: Deal) -> Match:
        earlier = self._earlier
        if deal.is_over:
            closed = earlier.with_deal(deal)
            if max(closed.scores) < self.rules.target:
                earlier = closed
                deal = Deal.dealt(self._setup, len(closed.deals) + 1, closed.scores)
        return object.__new__(Match)._set_fields(self._setup, earlier, deal, None)

    def resign(self, seat: SeatLike) -> Match:
        """The match ended by `seat`, who loses whatever the scores."""
        seat = parse_seat(seat)
        self._turn_or_raise()
        return object.__new__(Match)._set_fields(self._setup, self._earlier, self._deal, seat)

    def at(self, n: int) -> Match:
        """The match after `moves[:n]`, without any resignation. `at(-1)` takes one move back."""
        total = self.move_count
        n = whole_number(n, "The number of moves", -total, total)
        left = n + total if n < 0 else n
        finished = 0
        for deal in self._earlier.deals:
            if left < deal.move_count:
                break
            finished, left = finished + 1, left - deal.move_count
        deal = self.deals[finished]
        dealt = Deal.dealt(self._setup, finished + 1, deal.scores)
        return assemble_match(self._setup, self.deals[:finished], dealt).after(deal.moves[:left])

    def to_text(self) -> str:
        """A record for a player to read, which `from_play` reads back. It holds no guess."""
        facts = facts_of(self)
        if self.is_entered:  # the seed is written only where the record would not give it
            unseeded = replace(facts, seed=None, study=None, study_resigned=None)
            facts.seed = None if build_match(unseeded, start).seed == self.seed else self.seed
        return write_game(facts)

    def to_frame(self) -> pandas.DataFrame:
        """One row a move. A pass that was guessed has no cards."""
        from hearts_widget.drawing.moves_frame import moves_frame

        return moves_frame(self)

    def save(self, path: StrPath) -> None:
        """Write the match as JSON. The file is replaced whole or not at all."""
        write_document(path, to_document(self))

    @staticmethod
    def load(path: StrPath) -> Match:
        """Read a saved match. A ValueError names the file and what is wrong with it."""
        return from_document(read_document(path), path)

    def _identity(self) -> tuple[object, ...]:
        return self._setup, tuple(deal.transcript for deal in self.deals), self._resigned

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self.move_count == other.move_count and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _repr_html_(self) -> str:
        from hearts_widget.drawing.picture import Scene, cell_html

        return cell_html(Scene.of_match(self))

    def _repr_latex_(self) -> str:
        from hearts_widget.drawing.latex import scenes_latex
        from hearts_widget.drawing.picture import Scene

        return scenes_latex(Scene.of_match(self))

    def __repr__(self) -> str:
        return f"<Match: {self}>"

    def __str__(self) -> str:
        if self.is_over:
            state = f"won by {' and '.join(map(str, self.winners))}"
            if self._resigned:
                state += f" after {self._resigned} resigned"
        elif self._deal.is_passing:
            state = f"{self.turn} to pass {self._deal.pass_direction}"
        else:
            state = f"{self.turn} to play to trick {self._deal.trick_number}"
        count = len(self._setup.entered.deals) if self._setup.entered else 0
        if self.entered_move_count < self.move_count and count:
            state += ", in a study of an entered game"
        elif 0 < count < len(self.deals):
            return f"{counted(count, 'deal')} entered; {describe_totals(self.scores)}"
        return f"deal {len(self.deals)}, {state}; {describe_totals(self.scores)}"


def start(setup: Setup) -> Match:
    """The match before its first move."""
    return assemble_match(setup, (), Deal.dealt(setup, 1, setup.scores))


def with_rules(match: Match, rules: Rules) -> Match:
    """Restart the match with the same cards and opening scores, under other rules.

    Raises ValueError if they forbid a card of the trick that a position has begun.
    """
    setup = match.setup
    if setup.start.is_position:
        check_plays(setup.start, setup.hands[0], rules)
        setup = replace(setup, start=with_every_taker(setup.start, rules))
    elif setup.first_pass == setup.rules.pass_cycle[0] or setup.first_pass not in rules.pass_cycle:
        setup = replace(setup, first_pass=rules.pass_cycle[0])
    return start(replace(setup, rules=rules))


def assemble_match(setup: Setup, finished: Iterable[Deal], deal: Deal) -> Match:
    """A Match from deals that are already known to follow from `setup`."""
    earlier = _EarlierDeals(setup.scores)
    for past in finished:
        earlier = earlier.with_deal(past)
    return object.__new__(Match)._set_fields(setup, earlier, deal, None)


def to_document(match: Match) -> dict[str, Any]:
    """The match as JSON values. A caller may add sections of its own at the top level."""
    transcripts = [deal.transcript for deal in match.deals]
    return write_record(MatchRecord(match.setup, transcripts, match.resigned))


def from_document(document: dict[str, Any], path: StrPath) -> Match:
    """The match in a document that was read from `path`. Other sections are ignored."""
    try:
        setup, transcripts, resigned = read_record(document)
        match = start(setup)
        if setup.entered and len(match.as_entered().deals) < len(setup.entered.deals):
            raise ValueError("an entered deal is unfinished, but another follows it.")
        for number, transcript in enumerate(transcripts, 1):
            match = _replay_deal(match, number, transcript)
        return match if resigned is None else match.resign(resigned)
    except ValueError as error:
        raise SaveError(path, error) from None


def _replay_deal(match: Match, number: int, transcript: str) -> Match:
    if len(match.deals) != number:
        raise ValueError(f"deal {number} is listed, but the match is in deal {len(match.deals)}.")
    try:
        for moves in read_moves(transcript):
            match = match.after(moves)
    except ValueError as error:
        raise ValueError(f"deal {number} holds an illegal move. {error}") from None
    return match


def _card_runs(moves: CardsLike) -> Iterator[tuple[Seat | None, list[Card]]]:
    """Split `moves` into runs of cards. A recorded Pass is a run of its own, with its seat."""
    whole = isinstance(moves, str | bytes | dict | Pass) or not isinstance(moves, Iterable)
    run: list[Card] = []
    for part in [moves] if whole else moves:
        if isinstance(part, Pass):
            yield None, run
            yield part.seat, list(part)
            run = []
        else:
            try:
                run += parse_cards(part)
            except ValueError as error:
                raise IllegalMoveError(str(error)) from None
    yield None, run
