"""The options a match is played under, and what cards are worth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, Literal, TypeVar

from hearts_widget.core.card import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card
from hearts_widget.core.checks import brief, one_of, true_or_false, whole_number
from hearts_widget.core.masks import SUIT_MASKS, mask_of
from hearts_widget.core.passing import DIRECTIONS, Direction, parse_cycle
from hearts_widget.core.seat import SEATS, PerSeat, Seat

T = TypeVar("T")

HAND_SIZE = 13
MOON_POINTS = 26
HEARTS = SUIT_MASKS["H"]
PENALTIES = HEARTS | QUEEN_OF_SPADES.bit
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
    """The values that the panel offers, with their labels. A switch has none."""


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
        "A moon", {"add": "Others +26", "subtract": "Shooter −26", "best": "Shooter’s best"}
    )
    """Whether a moon adds 26 to the other three seats, or takes 26 off the shooter.

    "best" adds, unless that would end the match with the shooter not among the winners.
    """
    jack_of_diamonds: bool = _bool_option("Jack of diamonds counts −10", default=False)
    """Whether J♦ is worth −10."""
    queen_breaks_hearts: bool = _bool_option("The queen breaks hearts", default=False)
    """Whether hearts may be led once Q♠ has been played."""
    points_on_first_trick: bool = _bool_option("Allow points on the first trick", default=False)
    """Whether hearts and Q♠ may be thrown on the first trick."""
    pass_cycle: tuple[Direction, ...] = _option(
        DIRECTIONS, "Passes go", parse_cycle, {each: _cycle_label(each) for each in _COMMON_CYCLES}
    )
    """The directions that the passes take in turn. A list will do, or text: "left, right"."""
    must_break_hearts: bool = _bool_option("Hearts must be broken to be led", default=True)
    """False lets hearts be led to any trick after the first."""

    def __post_init__(self) -> None:
        for name, option in RULE_OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name), name))

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name, option in RULE_OPTIONS.items()
            if getattr(self, name) != option.default
        )
        return f"Rules({', '.join(changed)})"


RULE_OPTIONS: Mapping[str, RuleOption] = {
    each.name: each.metadata["option"] for each in fields(Rules)
}


def parse_rules(rules: object) -> Rules:
    """Check that `rules` is a Rules. None means the standard game."""
    if rules is not None and not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules(target=50), not {brief(rules)}.")
    return rules or Rules()


def is_penalty(card: Card) -> bool:
    """Whether this is a heart or Q♠: one of the fourteen cards of a moon."""
    return bool(card.bit & PENALTIES)


def heart_breakers(rules: Rules) -> int:
    return PENALTIES if rules.queen_breaks_hearts else HEARTS


def breaks_hearts(card: Card, rules: Rules) -> bool:
    return bool(card.bit & heart_breakers(rules))


def points_of(cards: Iterable[Card], rules: Rules) -> int:
    """What winning these cards costs, before any moon."""
    return points_in(mask_of(cards), rules)


def points_in(mask: int, rules: Rules) -> int:
    points = (mask & HEARTS).bit_count()
    if mask & QUEEN_OF_SPADES.bit:
        points += 13
    if rules.jack_of_diamonds and mask & JACK_OF_DIAMONDS.bit:
        points -= 10
    return points


def moon_points(
    taken: Sequence[int], shooter: Seat, rules: Rules, scores: Sequence[int]
) -> PerSeat[int]:
    """The points of a deal with a moon in it. `scores` are those from before the deal."""
    subtracted = [taken[seat] - 2 * MOON_POINTS * (seat is shooter) for seat in SEATS]
    added = [points + MOON_POINTS for points in subtracted]
    totals = [score + points for score, points in zip(scores, added, strict=True)]
    adding_loses = max(totals) >= rules.target and totals[shooter] > min(totals)
    subtracts = rules.moon == "subtract" or (rules.moon == "best" and adding_loses)
    return PerSeat(subtracted if subtracts else added)
