"""Counts and lists every way that the cards which a seat cannot see may lie."""

from functools import cached_property

from hearts_widget.core.card import NO_CARDS, Cards
from hearts_widget.core.deal import AnyDeal
from hearts_widget.core.knowledge import Knowledge
from hearts_widget.core.masks import cards_of, mask_of
from hearts_widget.core.passing import Pass
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.core.sampling.imagined import ImaginedOrigin, Opening
from hearts_widget.core.sampling.inference import possible_holders
from hearts_widget.core.sampling.uniform_dealer import UniformDealer
from hearts_widget.core.seat import SEATS, PerSeat

MOST_DEALS_LISTED = 1_000_000


def dealer_for(view: Knowledge) -> UniformDealer:
    """The dealer of the other three hands. During the pass, they are the hands as dealt."""
    holders, sizes = possible_holders(view), tuple(view.hand_sizes)
    if view.is_passing:
        holders = {card: seats for card, seats in holders.items() if card not in view.passed}
        sizes = (HAND_SIZE,) * 4
    return UniformDealer(holders, tuple(sizes[seat] * (seat is not view.seat) for seat in SEATS))


def list_deals(view: Knowledge, kind: type[AnyDeal]) -> list[AnyDeal]:
    """Every deal that fits a View whose pass is over."""
    nothing, scores = PerSeat([NO_CARDS] * 4), view.scores_before
    template = kind(
        *(view.rules, "hold", nothing, nothing, (), view.tricks, view.trick),
        *(view.points, view.hearts_broken, view.start, scores),
    )
    deals = []
    for hidden in dealer_for(view).every_deal():
        held = list(hidden)
        held[view.seat] = mask_of(view.hand)
        deals.append(template.with_hands(_OriginWithoutPass(view, scores, held), held, view.seat))
    return deals


class _OriginWithoutPass(ImaginedOrigin):
    """A listed deal counts as held, since one way for the cards to lie has many possible passes."""

    def __init__(self, view: Knowledge, scores: PerSeat[int], held: list[int]) -> None:
        super().__init__(view, scores, held)
        self.pass_direction = "hold"

    @cached_property
    def opening(self) -> Opening:
        hands = list(self._held)
        for seat, card in self._view.plays[len(self.start.trick.cards) :]:
            hands[seat] |= card.bit
        return PerSeat[Cards](map(cards_of, hands)), ()

    @property
    def passes(self) -> tuple[Pass, ...]:  # type: ignore[override]
        return ()
