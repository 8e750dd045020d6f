"""Makes a Match of a record's facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING

from hearts_widget.core.card import NO_CARDS, Cards
from hearts_widget.core.checks import IllegalMoveError
from hearts_widget.core.entered import EnteredDeal, EnteredPlay
from hearts_widget.core.passing import Direction
from hearts_widget.core.positions.completion import with_position
from hearts_widget.core.positions.facts import read_facts
from hearts_widget.core.records.facts import DealFacts, GameFacts
from hearts_widget.core.records.filling import KnownDeal, Slip, fill_in, play_through, work_out
from hearts_widget.core.records.placing import KnownPlay
from hearts_widget.core.rules import Rules
from hearts_widget.core.saves.record import read_moves
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.setup import Setup, parse_setup, with_directions
from hearts_widget.core.text import describe_totals

if TYPE_CHECKING:
    from hearts_widget.core.match import Match


def build_match(game: GameFacts, start: Callable[[Setup], Match]) -> Match:
    """The match that the facts describe. A ValueError names the deal, the trick and the rule."""
    if not any(deal.hands or deal.plays for deal in game.deals):
        raise ValueError("There are no cards in that record. Give a hand, or the cards as played.")
    shown = list(game.deals[0].hands)
    if len(shown) == 1 and game.seat is Seat.SOUTH and game.seed is None:
        game = replace(game, seat=shown[0])  # the only hand that is given is the writer's
    match = start(_setup_of(game))
    assert match.setup.entered is not None
    for number, (facts, deal) in enumerate(
        zip(game.deals, match.setup.entered.deals, strict=True), 1
    ):
        if match.is_over:
            raise ValueError(
                f"Deal {number} is listed, but a score had reached {game.rules.target}, which ends "
                "the match. If you played on, add a line such as "
                f'"Rules: target {2 * game.rules.target}".'
            )
        with _naming_the_deal(game, number):
            match = match.after(deal.moves)
            _check_result(match, number, facts, is_last=number == len(game.deals))
    match = match if game.resigned is None else match.resign(game.resigned)
    if game.study is None:
        return match
    try:
        match = match.at(game.study.after)
        for transcript in game.study.transcripts:
            match = match.after(list(read_moves(transcript)))
        return match if game.study_resigned is None else match.resign(game.study_resigned)
    except ValueError as error:
        raise ValueError(f"In the study: {error}") from None


def _setup_of(game: GameFacts) -> Setup:
    setup = parse_setup(game.seed or 0, game.rules, [], None, game.scores)
    directions: list[Direction] = []
    hands: list[tuple[Cards | None, ...]] = []
    deals: list[EnteredDeal] = []
    for number, facts in enumerate(game.deals, 1):
        with _naming_the_deal(game, number):
            if facts.position is not None:
                setup, known = _from_a_position(setup, facts, number)
            else:
                known = work_out(facts, game.rules, usual_direction(game.rules, directions))
            if known.direction != "hold" and not game.rules.passing:
                raise Slip(f"the pass goes {known.direction}, but these rules have no passing.")
        if number == 1 and game.seed is None:
            setup = replace(setup, seed=_seed_for(known, game.seat))
        dealt, entered = fill_in(known, setup.seed, number)
        if facts.position is not None:
            moved = Cards(entered.plays[len(setup.start.trick.cards) :])
            hands.append(setup.hands[0])
            deals.append(EnteredDeal((), moved, NO_CARDS, ()))
        else:
            hands.append(dealt)
            deals.append(entered)
        directions.append(known.direction)
    record = EnteredPlay(game.seat, tuple(deals), game.resigned)
    return with_directions(replace(setup, hands=tuple(hands), entered=record), directions)


def _seed_for(first: KnownDeal, seat: Seat) -> int:
    """A seed from the first hand, so that a game has the same one however much of it is entered."""
    plays = [card for _, card in first.play.plays] if first.play else []
    key = " ".join(sorted(first.hands.get(seat, ())) or plays)
    return int.from_bytes(sha256(key.encode()).digest()[:6], "big")


def usual_direction(rules: Rules, earlier: list[Direction]) -> Direction | None:
    """The direction that the rules give the next deal, if the earlier deals or the cycle say."""
    cycle = rules.pass_cycle if rules.passing else ("hold",)
    if earlier and earlier[-1] in cycle:
        return cycle[(cycle.index(earlier[-1]) + 1) % len(cycle)]
    return cycle[0] if len(set(cycle)) == 1 else None


def _from_a_position(setup: Setup, facts: DealFacts, number: int) -> tuple[Setup, KnownDeal]:
    position = facts.position
    if position is None or number > 1 or facts.leader is None or len(facts.hands) < len(SEATS):
        raise Slip("a position must be the first deal, and needs its leader and all four hands.")
    if facts.passed or facts.received or facts.direction not in (None, "hold"):
        raise Slip("a position has no pass.")
    setup = with_position(setup, read_facts(facts.hands, facts.leader, **vars(position)))
    start, placed = setup.start, {card: seat for seat in SEATS for card in facts.hands[seat]}
    placed |= {card: seat for seat, card in start.trick.plays}
    play = play_through(KnownPlay(setup.rules, start, placed, start.trick), facts.plays)
    return setup, KnownDeal("hold", {}, {}, play)


def _check_result(match: Match, number: int, facts: DealFacts, *, is_last: bool) -> None:
    deal = match.deals[number - 1]
    if not deal.is_over and not is_last:
        raise Slip(
            "the cards stop here, but another deal follows. Only the last may be unfinished.",
            None if deal.is_passing else deal.trick_number,
        )
    for name, stated, actual in (
        ("points", facts.points, deal.points),
        ("scores", facts.scores, match.scores),
    ):
        if stated is not None and tuple(stated) != tuple(actual):
            raise Slip(
                f"the record gives the {name} as {describe_totals(stated)}, but its cards and "
                f"rules make them {describe_totals(actual)}."
            )


@contextmanager
def _naming_the_deal(game: GameFacts, number: int) -> Iterator[None]:
    try:
        yield
    except Slip as slip:
        places = [f"deal {number}"] * (len(game.deals) > 1)
        places += [f"trick {slip.trick}"] * (slip.trick is not None)
        text = f"{', '.join(places)}: {slip}" if places else str(slip)
        raise IllegalMoveError(text[0].upper() + text[1:]) from None
