"""Reads the arguments of `Match.from_position`, in the forms that people write them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from hearts_widget.core.card import Card, Cards, CardsLike, parse_cards, sort_cards
from hearts_widget.core.checks import brief, one_a_seat
from hearts_widget.core.history import Voids
from hearts_widget.core.notation import read_suits
from hearts_widget.core.seat import SEATS, PerSeat, Seat, parse_seat
from hearts_widget.core.trick import Trick

BySeat: TypeAlias = Iterable[CardsLike | None] | Mapping[Any, CardsLike | None]
"""A list of four, South first, or a mapping from some of the seats."""


@dataclass(frozen=True)
class StatedFacts:
    """What an author stated about a position. None stands for what was left out."""

    hands: PerSeat[Cards | None]
    leader: Seat
    trick: Trick
    played: Cards
    taken: PerSeat[Cards | None]
    voids: Voids

    @property
    def gone(self) -> set[Card]:
        """The cards said to be in finished tricks."""
        won = (card for cards in self.taken for card in cards or ())
        return {*self.played, *won}


def read_facts(
    hands: object, leader: Any, trick: object, played: object, taken: object, voids: object
) -> StatedFacts:
    begun = Trick(parse_seat(leader), _cards(trick, "trick"))
    if len(begun.cards) > 3:
        raise ValueError(
            f"A trick in progress has at most three cards, not {len(begun.cards)}. "
            "The cards of finished tricks go in `played`."
        )
    return StatedFacts(
        _cards_by_seat([hands, None, None, None] if _is_one_hand(hands) else hands, "hands"),
        parse_seat(leader),
        begun,
        # As in a View, `played` may include the trick in progress.
        Cards(card for card in _cards(played, "played") if card not in begun.cards),
        _cards_by_seat(taken, "taken"),
        PerSeat(map(_parse_suits, _by_seat(voids, "voids"))),
    )


def _is_one_hand(hands: object) -> bool:
    """Whether `hands` is one hand. A list of four is four hands, even if each is one card."""
    if isinstance(hands, list | tuple | set | frozenset) and not isinstance(hands, Cards):
        is_four = len(hands) == 4 and not isinstance(hands, set | frozenset)
        return not is_four and all(
            isinstance(part, str) and len(_cards(part, "hands")) == 1 for part in hands
        )
    return isinstance(hands, str | Cards)


def _by_seat(values: object, name: str) -> tuple[Any, ...]:
    if values is None:
        return (None,) * 4
    if not isinstance(values, Mapping):
        try:
            return one_a_seat(values, name)
        except ValueError:
            raise ValueError(
                f"{name} must be a list of four, South first, or name its seats as in "
                f'{{"west": ...}}, not {brief(values)}.'
            ) from None
    named: dict[Seat, Any] = {}
    for key, value in values.items():
        if (seat := parse_seat(key)) in named:
            raise ValueError(f"{name} names {seat} twice.")
        named[seat] = value
    return tuple(map(named.get, SEATS))


def _cards_by_seat(values: object, name: str) -> PerSeat[Cards | None]:
    return PerSeat(
        None if cards is None else sort_cards(_cards(cards, f"{name} for {seat}"))
        for seat, cards in zip(SEATS, _by_seat(values, name), strict=True)
    )


def _cards(value: Any, name: str) -> Cards:
    try:
        return parse_cards("" if value is None else value)
    except ValueError as error:
        raise ValueError(f"In {name}: {error}") from None


def _parse_suits(value: object) -> frozenset[str]:
    if value is None:
        return frozenset()
    parts = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return frozenset(suit for part in parts for suit in read_suits(part))
