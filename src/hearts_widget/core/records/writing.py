"""Writes a match as a record that a player can read. A guess is never written."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from hearts_widget.core.card import Card, Cards, sort_cards
from hearts_widget.core.entered import EnteredDeal
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.passing import Pass, giver
from hearts_widget.core.records.facts import DealFacts, GameFacts, Play, PositionFacts, StudyFacts
from hearts_widget.core.records.rule_text import write_rules
from hearts_widget.core.seat import SEATS, Seat
from hearts_widget.core.text import describe_hand, describe_totals

if TYPE_CHECKING:
    from hearts_widget.core.match import Deal, Match


def facts_of(match: Match) -> GameFacts:
    """All that is known of a match. An entered one gives its record, and other moves as a study."""
    setup, entered = match.setup, match.setup.entered
    played = match.as_entered() if entered else match
    game = GameFacts(rules=setup.rules, scores=tuple(setup.scores), resigned=played.resigned)
    if entered is None:
        game.deals = [_deal_facts(deal, None, game.seat) for deal in match.deals]
        return game
    game.seat, game.seed = entered.seat, setup.seed
    pairs = zip(played.deals, entered.deals, strict=False)
    game.deals = [_deal_facts(deal, known, game.seat) for deal, known in pairs]
    if match != played:
        shared = match.entered_move_count
        runs = groupby(match.moves[shared:], lambda move: isinstance(move, Pass))
        parts = [part for is_pass, run in runs for part in _study_parts(list(run), is_pass)]
        game.study, game.study_resigned = StudyFacts(shared, parts), match.resigned
    return game


def _study_parts(moves: list[Card | Cards], is_pass: bool) -> list[str]:
    if is_pass:
        return [f"{made.seat}: {_cards(made)}" for made in moves if isinstance(made, Pass)]
    return [_cards(Cards(map(Card, moves)))]


def _deal_facts(deal: Deal, entered: EnteredDeal | None, own: Seat) -> DealFacts:
    start, direction = deal.start, deal.pass_direction
    unsure = set(entered.guessed_as_dealt(deal.hands, direction) if entered else ())
    facts = DealFacts(direction)
    facts.hands = {seat: deal.hands[seat] for seat in SEATS if unsure.isdisjoint(deal.hands[seat])}
    hidden = entered.guessed_passes if entered else ()
    facts.passed = {made.seat: Cards(made) for made in deal.passes if made.seat not in hidden}
    if hidden and list(facts.passed) == [own, giver(own, direction)]:
        facts.received = {own: facts.passed.pop(giver(own, direction))}
    facts.plays = [Play(card, seat) for seat, card in deal.plays[len(start.trick.cards) :]]
    if start.is_position or not facts.plays:
        facts.leader = deal.all_tricks[0].leader
    if start.is_position:
        taken = {seat: start.taken[seat] for seat in SEATS if start.taken[seat]}
        voids = {seat: "".join(sorted(start.voids[seat])) for seat in SEATS if start.voids[seat]}
        facts.position = PositionFacts(start.trick.cards, start.gone, taken, voids)
    if deal.is_over:
        facts.points = tuple(deal.points)
        facts.scores = tuple(a + b for a, b in zip(deal.scores, deal.points, strict=True))
    return facts


def write_game(game: GameFacts) -> str:
    lines = [f"Rules: {write_rules(game.rules)}"]
    if game.seat is not Seat.SOUTH:
        lines.append(f"Seat: {game.seat}")
    if any(game.scores):
        lines.append(f"Scores: {describe_totals(game.scores)}")
    if game.seed is not None:
        lines.append(f"Seed: {game.seed}")
    for number, deal in enumerate(game.deals, 1):
        lines += ["", *_deal_lines(deal, number)]
    if game.resigned:
        lines.append(f"{game.resigned} resigns")
    if game.study:
        lines += ["", f"Study after move {game.study.after} (not what happened)"]
        lines += game.study.transcripts
    if game.study_resigned:
        lines.append(f"{game.study_resigned} resigns")
    return "\n".join(lines) + "\n"


def _deal_lines(deal: DealFacts, number: int) -> Iterator[str]:
    position = deal.position
    ways = {None: "", "hold": ": no pass"}
    way = ": from a position" if position else ways.get(deal.direction, f": pass {deal.direction}")
    yield f"Deal {number}{way}"
    for seat, hand in deal.hands.items():
        written = describe_hand(sort_cards(hand)) if hand else ""
        yield f"{seat} {'holds' if position else 'was dealt'} {written}".rstrip()
    yield from (f"{seat} passed {_cards(cards)}" for seat, cards in deal.passed.items())
    yield from (f"{seat} received {_cards(cards)}" for seat, cards in deal.received.items())
    if position:
        yield from _position_lines(position)
    if deal.leader:
        yield f"Leader: {deal.leader}"
    done = len(position.played) + len(position.trick) if position else 0
    for trick, plays in groupby(enumerate(deal.plays, done), lambda each: each[0] // 4 + 1):
        cards = (
            f"{seat.name[0]} {card.label:<3}" if seat else card.label for _, (card, seat) in plays
        )
        yield f"{trick:>2}. {'  '.join(cards)}".rstrip()
    if deal.points:
        yield f"Points: {describe_totals(deal.points)}"
    if deal.scores and deal.scores != deal.points:
        yield f"Scores: {describe_totals(deal.scores)}"


def _position_lines(position: PositionFacts) -> Iterator[str]:
    if position.played:
        yield f"Gone: {describe_hand(sort_cards(position.played))}"
    for seat, cards in position.taken.items():
        yield f"{seat} has taken {describe_hand(sort_cards(cards))}"
    for seat, suits in position.voids.items():
        yield f"{seat} is void in {', '.join(SUIT_NAMES[suit] for suit in suits)}"
    if position.trick:
        yield f"On the table: {_cards(position.trick)}"


def _cards(cards: Cards) -> str:
    return " ".join(card.label for card in cards)
