"""Goes through the deals that a bot played, and lists each time that it showed a habit."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hearts_widget.core import DECK, Card, Deal, Move, Rules, sort_cards
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.grader.marks.habits.catalogue import Habit, habits_in
from hearts_widget.grader.scheduling.sittings import Sitting, SittingResult
from hearts_widget.grader.seating import starting_match

_CARDS = {str(card): card for card in DECK}


class Lapse(NamedTuple):
    """One choice that shows a habit."""

    sitting: Sitting
    deal: Deal
    """The deal just before the choice."""
    made: Move
    advised: Move

    def after(self, move: Move) -> Deal:
        """The deal after this move and, in the pass, after the others' passes as they were."""
        deal = self.deal.after(move)
        while deal.is_passing:
            deal = deal.after(moves_of(self.sitting)[deal.move_count])
        return deal


def moves_of(sitting: Sitting) -> list[Move]:
    cards = [_CARDS[card] for card in sitting.cards.split()]
    passed = len(cards) - len(DECK)
    passes = [sort_cards(cards[at : at + PASS_SIZE]) for at in range(0, passed, PASS_SIZE)]
    return [*passes, *cards[passed:]]


def find_lapses(
    results: Iterable[SittingResult], rules: Rules, *, with_passes: bool
) -> dict[Habit, list[Lapse]]:
    """The lapses of each habit that has any, in the order played. Substituted moves have none."""
    lapses = defaultdict(list)
    for result in results:
        sitting, card_count = result.sitting, 0
        deal = starting_match(sitting.seed, rules).deal
        for move in moves_of(sitting):
            is_card = type(move) is Card
            is_own = deal.turn == sitting.seat and (is_card or with_passes)
            if is_own and card_count not in result.substituted and len(deal.legal()) > 1:
                for habit, advised in habits_in(deal.view(sitting.seat), move):
                    lapses[habit].append(Lapse(sitting, deal, move, advised))
            card_count += 1 if is_card else PASS_SIZE
            deal = deal.after(move)
    return dict(lapses)
