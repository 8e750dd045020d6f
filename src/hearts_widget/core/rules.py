"""The options a match is played under, and the answer to every question of what cards are worth."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, partial
from statistics import median
from typing import Any, Literal, TypeVar

from hearts_widget.core.card import DECK, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from hearts_widget.core.card_points import (
    MOST_POINTS,
    STANDARD_POINTS,
    CardPoints,
    parse_card_points,
)
from hearts_widget.core.checks import brief, one_of, true_or_false, whole_number
from hearts_widget.core.masks import SUIT_MASKS, cards_of, mask_of
from hearts_widget.core.named_games import NAMED_GAMES, parse_game_name
from hearts_widget.core.passing import DIRECTIONS, Direction, parse_cycle
from hearts_widget.core.seat import SEATS, PerSeat, Seat

T = TypeVar("T")

HAND_SIZE = 13
HEARTS = SUIT_MASKS["H"]
JACK_POINTS = -10
LEAST_PENALTY_CARDS = 5  # so that one trick is no moon
BIG_CARD_RATIO = 2.5
VALUE_OPTIONS = ("card_points", "jack_of_diamonds", "no_trick_bonus")
"""The options that make up `Rules.values`, in its order."""
MAX_SCORE = 10**15  # a browser still counts exactly at this size

_COMMON_CYCLES: tuple[tuple[Direction, ...], ...] = (
    DIRECTIONS,
    ("right", "left", "across", "hold"),
    ("left", "across", "right", "hold"),
    ("left", "right", "across"),
    ("left", "right"),
    ("left",),
    ("right",),
)


@dataclass(frozen=True)
class RuleOption:
    """Describes one rule for the traits, the Options panel, the command's flags and the saves."""

    default: Any
    label: str
    """Its name in the Options panel."""
    check: Callable[[Any, str], Any]
    """Given a value and the option's name, gives the value to keep, or raises ValueError."""
    choices: Mapping[Any, str] = field(default_factory=dict)
    """The values that the panel offers, with their labels, where "{moon}" is `moon_points`."""


def _option(
    default: T, label: str, check: Callable[[Any, str], T], choices: Mapping[T, str] | None = None
) -> T:
    option = RuleOption(default, label, check, choices or {})
    return field(default=default, metadata={"option": option})


def _bool_option(label: str, *, default: bool) -> bool:
    return _option(default, label, true_or_false)


def _word_option(label: str, choices: Mapping[Any, str]) -> Any:
    """Declare an option that is one of some words, of which the first is the default."""
    words = tuple(choices)
    return _option(words[0], label, partial(one_of, words=words), choices)


def _cycle_label(cycle: tuple[Direction, ...]) -> str:
    return ", ".join(cycle).capitalize() if len(cycle) > 1 else f"Always {cycle[0]}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The defaults are the standard game."""

    target: int = _option(
        100, "Play to", partial(whole_number, least=1, most=MAX_SCORE), {50: "50", 100: "100"}
    )
    """The match ends after a deal that leaves any score at or above this."""
    passing: bool = _bool_option("Pass three cards", default=True)
    """False makes every deal a held one."""
    moon: Literal["add", "subtract", "best"] = _word_option(
        "A moon", {"add": "Others +{moon}", "subtract": "Shooter −{moon}", "best": "Shooter’s best"}
    )
    """Whether a moon adds `moon_points` to the other three seats, or takes them off the shooter.

    "best" adds, unless that would end the match with the shooter not among the winners.
    """
    jack_of_diamonds: bool = _bool_option("Jack of diamonds counts −10", default=False)
    """Whether J♦ is worth −10."""
    queen_breaks_hearts: bool = _bool_option("The queen breaks hearts", default=False)
    """Whether hearts may be led once Q♠ has been played."""
    points_on_first_trick: bool = _bool_option("Allow points on the first trick", default=False)
    """Whether penalty cards may be thrown on the first trick."""
    pass_cycle: tuple[Direction, ...] = _option(
        DIRECTIONS, "Passes go", parse_cycle, {each: _cycle_label(each) for each in _COMMON_CYCLES}
    )
    """The directions that the passes take in turn. A list will do, or text: "left, right"."""
    must_break_hearts: bool = _bool_option("Hearts must be broken to be led", default=True)
    """False lets hearts be led to any trick after the first."""
    card_points: Mapping[Card, int] | None = _option(None, "Card values", parse_card_points)
    """The cards whose values are not the standard ones. A dict will do, or text: "K♠ 10, A♠ 7".

    J♦ at −10 is kept as `jack_of_diamonds`, so that rules for the same game are equal.
    """
    no_trick_bonus: int = _option(
        0, "Bonus for no tricks", partial(whole_number, least=0, most=MOST_POINTS)
    )
    """The points taken off a seat that wins no trick, in a deal with no moon."""

    def __post_init__(self) -> None:
        for name, option in RULE_OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name), name))
        if self.card_points is not None:
            self._keep_only_changed_points(dict(self.card_points))
        if not self.has_standard_values:
            self._check_is_playable()

    def _keep_only_changed_points(self, given: dict[Card, int]) -> None:
        if given.get(JACK_OF_DIAMONDS) == JACK_POINTS:
            del given[JACK_OF_DIAMONDS]
            object.__setattr__(self, "jack_of_diamonds", True)
        elif self.jack_of_diamonds and JACK_OF_DIAMONDS in given:
            raise ValueError(
                f"card_points makes J♦ worth {given[JACK_OF_DIAMONDS]}, but jack_of_diamonds makes "
                "it worth −10. Leave out one of them."
            )
        changed = {card: given[card] for card in given if given[card] != STANDARD_POINTS[card]}
        object.__setattr__(self, "card_points", CardPoints(changed) if changed else None)

    def _check_is_playable(self) -> None:
        if (count := len(self.penalty_cards)) < LEAST_PENALTY_CARDS:
            raise ValueError(
                f"At least {LEAST_PENALTY_CARDS} cards must cost points, or one trick could be a "
                f"moon. With these values, {count} would."
            )
        if self.deal_points <= (least := 3 * self.no_trick_bonus):
            bonuses = f", which is three no-trick bonuses of {self.no_trick_bonus}" * bool(least)
            raise ValueError(
                f"The cards add up to {self.deal_points}, so a match might never end. They must "
                f"add up to more than {least}{bonuses}."
            )

    @staticmethod
    def named(name: str, **changes: Any) -> Rules:
        """The rules of a game such as "black maria", with its target, and then any `changes`."""
        return Rules(**{**NAMED_GAMES[parse_game_name(name)].rules, **changes})

    @cached_property
    def name(self) -> str | None:
        """The named game that scores as this one does, whatever its target and house rules."""
        return _names_by_values().get(self.values)

    @property
    def values(self) -> tuple[Mapping[Card, int] | None, bool, int]:
        """A key that is equal for games whose cards and bonus are worth the same."""
        return self.card_points, self.jack_of_diamonds, self.no_trick_bonus

    @property
    def has_standard_values(self) -> bool:
        """Whether it scores as Black Lady does, with or without the jack."""
        return self.card_points is None and not self.no_trick_bonus

    def points(self, card: str) -> int:
        """What winning this card costs. A bonus card's points are negative."""
        return self._points[card if type(card) is Card else Card(card)]

    def points_of(self, cards: Iterable[Card]) -> int:
        """What winning these cards costs, before any moon."""
        return sum(map(self.points, cards))

    def points_in(self, mask: int) -> int:
        """Do what `points_of` does, for a mask of cards."""
        mask, points, by_bit = mask & self.scoring_mask, 0, self._points_by_bit
        while mask:
            points += by_bit[mask & -mask]
            mask &= mask - 1
        return points

    def is_penalty(self, card: str) -> bool:
        """Whether the card is worth more than nothing, and so is one that a moon needs."""
        return self.points(card) > 0

    @cached_property
    def penalty_cards(self) -> Cards:
        return cards_of(self.penalty_mask)

    @cached_property
    def big_cards(self) -> Cards:
        """The penalty cards that stand far above the typical one, as Q♠ does, costliest first."""
        least = BIG_CARD_RATIO * median(map(self.points, self.penalty_cards))
        big = (card for card in self.penalty_cards if self.points(card) >= least)
        return Cards(sorted(big, key=lambda card: -self.points(card)))

    @cached_property
    def bonus_cards(self) -> Cards:
        """The cards that take points off, the most valuable first."""
        return Cards(sorted(cards_of(self.scoring_mask ^ self.penalty_mask), key=self.points))

    @cached_property
    def moon_points(self) -> int:
        """The penalty cards' total, which is what a moon pays."""
        return self.points_in(self.penalty_mask)

    @cached_property
    def deal_points(self) -> int:
        """All the cards' total."""
        return self.points_in(self.scoring_mask)

    @cached_property
    def penalty_mask(self) -> int:
        return mask_of(card for card in DECK if self._points[card] > 0)

    @cached_property
    def scoring_mask(self) -> int:
        return mask_of(card for card in DECK if self._points[card])

    @cached_property
    def _points(self) -> dict[Card, int]:
        jack = {JACK_OF_DIAMONDS: JACK_POINTS} if self.jack_of_diamonds else {}
        return {**STANDARD_POINTS, **jack, **(self.card_points or {})}

    @cached_property
    def _points_by_bit(self) -> dict[int, int]:
        return {card.bit: points for card, points in self._points.items()}

    def after_a_moon(
        self, taken: Sequence[int], shooter: Seat, scores: Sequence[int]
    ) -> PerSeat[int]:
        """The points of a deal with a moon in it. `scores` are those from before the deal."""
        subtracted = [taken[seat] - 2 * self.moon_points * (seat is shooter) for seat in SEATS]
        added = [points + self.moon_points for points in subtracted]
        totals = [score + points for score, points in zip(scores, added, strict=True)]
        adding_loses = max(totals) >= self.target and totals[shooter] > min(totals)
        subtracts = self.moon == "subtract" or (self.moon == "best" and adding_loses)
        return PerSeat(subtracted if subtracts else added)

    def after_no_moon(self, taken: Sequence[int], trickless: Iterable[Seat]) -> PerSeat[int]:
        """The points of any other finished deal, in which these seats won no trick."""
        points = list(taken)
        for seat in trickless:
            points[seat] -= self.no_trick_bonus
        return PerSeat(points)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out what has been worked out, so that equal rules pickle alike."""
        return {name: getattr(self, name) for name in RULE_OPTIONS}

    def __repr__(self) -> str:
        changed = changes_from(STANDARD_RULES, self).items()
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed)})"


RULE_OPTIONS: Mapping[str, RuleOption] = {
    each.name: each.metadata["option"] for each in fields(Rules)
}
STANDARD_RULES = Rules()


@cache
def _names_by_values() -> dict[object, str]:
    return {Rules.named(name).values: name for name in NAMED_GAMES}


def changes_from(base: Rules, rules: Rules) -> dict[str, Any]:
    """The options in which `rules` differs from `base`, with its values."""
    values = {name: getattr(rules, name) for name in RULE_OPTIONS}
    return {name: value for name, value in values.items() if value != getattr(base, name)}


def parse_rules(rules: object) -> Rules:
    """Check that `rules` is a Rules, or a named game's name. None means the standard game."""
    if isinstance(rules, str):
        return Rules.named(rules)
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules(target=50), not {brief(rules)}.")
    return rules or STANDARD_RULES


def heart_breakers(rules: Rules) -> int:
    """Hearts break hearts whatever they are worth."""
    return HEARTS | QUEEN_OF_SPADES.bit if rules.queen_breaks_hearts else HEARTS


def breaks_hearts(card: Card, rules: Rules) -> bool:
    return bool(card.bit & heart_breakers(rules))
