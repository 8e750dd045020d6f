"""The best play against a known bot, for a seat that may not know which of some deals it is in.

The deals move together for as long as the table has seen the same cards in them, so the seat plays
one card in all of them. They part only where a bot's card differs. Nothing is merged, since a bot
sees the ranks and the history.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from hearts_widget.core import Card, Cards, Deal, Seat
from hearts_widget.players.protocol import Bot, ask, bot_name

LEVELS_KEPT = 8
"""Below this many cards, the tree keeps only the best card, or the bots' commonest."""
ANSWERS_CHECKED = 12


@dataclass(slots=True)
class ReplyNode:
    """The position after some cards, in every deal in which they would be played."""

    seat: Seat | None
    """The seat to move."""
    deals: int
    thirds: int
    """The sum, over those deals, of the solved seat's points against the table, in thirds."""
    children: dict[Card, ReplyNode] = field(default_factory=dict, repr=False)
    assumption: str = field(default="", repr=False)
    """At the root, what the values rest on."""
    deal: Deal | None = field(default=None, repr=False)
    """At the root, the deal, if its hands were given."""

    @property
    def value(self) -> float:
        return self.thirds / (3 * self.deals)


class BestReplySearch:
    def __init__(self, seat: Seat, bot: Bot, report: Callable[[float], None]) -> None:
        self._seat, self._bot, self._report = seat, bot, report
        self._share_done, self._answers = 0.0, 0

    def search(self, deals: Sequence[Deal], depth: int = 0, share: float = 1.0) -> ReplyNode:
        """The node for deals that look alike to the seat. `share` is their part of the work."""
        turn = deals[0].turn
        if turn is None:
            self._share_done += share
            self._report(self._share_done)
            thirds = round(3 * deals[0].against_the_table(self._seat))
            return ReplyNode(turn, len(deals), len(deals) * thirds)
        groups = (
            dict.fromkeys(deals[0].legal(), deals)
            if turn is self._seat
            else self._part(deals, turn)
        )
        size = sum(map(len, groups.values()))
        children = {
            card: self.search(
                [deal.after(card) for deal in group], depth + 1, share * len(group) / size
            )
            for card, group in sorted(groups.items())
        }
        if turn is self._seat:
            main = min(children, key=lambda card: children[card].thirds)
            thirds = children[main].thirds
        else:
            main = max(children, key=lambda card: children[card].deals)
            thirds = sum(child.thirds for child in children.values())
        kept = children if depth < LEVELS_KEPT else {main: children[main]}
        return ReplyNode(turn, len(deals), thirds, kept)

    def _part(self, deals: Sequence[Deal], turn: Seat) -> dict[Card, Sequence[Deal]]:
        """Group the deals by the card that the bot plays. It is asked once for each hand."""
        answers: dict[Cards, Card] = {}
        groups: defaultdict[Card, list[Deal]] = defaultdict(list)
        for deal in deals:
            legal = deal.legal()
            if len(legal) == 1:
                groups[legal[0]].append(deal)
                continue
            if (hand := deal.held[turn]) not in answers:
                answers[hand] = self._answer(deal, turn)
            groups[answers[hand]].append(deal)
        return dict(groups)

    def _answer(self, deal: Deal, turn: Seat) -> Card:
        self._report(self._share_done)
        self._answers += 1
        card = Card(ask(self._bot, deal.view(turn)).move)
        if self._answers <= ANSWERS_CHECKED and ask(self._bot, deal.view(turn)).move != card:
            raise ValueError(
                f"{bot_name(self._bot)} played two different cards from the same View, so nothing "
                "exact can be said of it. For chance that repeats, use view.rng()."
            )
        return card
