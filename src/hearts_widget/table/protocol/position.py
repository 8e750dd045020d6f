"""A position as any board draws it: a table's, an exercise's or a poll's.

A card is its rank and then its suit: "QS", "TH". Per-seat lists run South, West, North, East.
"""

from typing import Any, Literal, TypedDict

from hearts_widget.core import Direction, Seat


class ShownTrick(TypedDict):
    leader: Seat
    cards: list[str]
    winning: list[Seat]
    """For each of `cards`, the seat that was winning once it had been played."""
    winner: Seat | None
    points: int


class BoardSeat(TypedDict):
    name: str
    cards: int
    hand: list[str] | None
    """In display order. None unless it is the viewer's own, with no curtain, or `reveal` is on."""
    points: int
    score: int


class TakenBeforeStart(TypedDict):
    points: list[int]
    taken: list[list[str]]


class ShownDeal(TypedDict):
    number: int
    direction: Direction
    first_trick: int
    """The number of `tricks[0]`: 1, unless the match was set up in the middle of this deal."""
    before: TakenBeforeStart | None
    tricks: list[ShownTrick]
    """Every trick begun, so that missed plays can be animated."""
    broken_at: int | None
    """How many cards had been played once hearts were broken, where they need to be."""
    claimed: int
    """How many of the last tricks a claim took. They are shown in one sweep."""


class SheetRow(TypedDict):
    number: int
    points: list[int]
    scores: list[int]
    moon: Seat | None
    marks: list[list[str]]
    """The marked cards that each seat took. A moon stands for its shooter's big ones."""
    trickless: list[Seat]
    """The seats that earned the bonus for winning no trick."""


class ShownGame(TypedDict):
    """What the cards are worth, and the words for it."""

    title: str | None
    """None for the standard game, in which no card shows its points."""
    points: dict[str, int]
    """The points of each card that scores."""
    marked: dict[str, str]
    """The few cards whose taker gets a mark, and what each is called: {"QS": "the queen"}."""
    big_cards: list[str]
    """The marked cards that cost points. A trick with one in it has a beat of its own."""
    counts_hearts: bool
    """Whether every heart costs points, so that a heart can stand for points."""
    moon_cards: str
    """What a moon needs, in words."""
    no_trick_bonus: int
    bonus_rule: str | None


class RuleInWords(TypedDict):
    lead: str
    text: str


class Position(TypedDict):
    seat: Seat
    """The seat drawn at the bottom."""
    seated: bool
    """The viewer plays that seat, and is addressed as "you" there."""
    phase: Literal["passing", "playing", "over"]
    waiting: list[Seat]
    your_turn: bool
    deal: ShownDeal
    previous_deal: ShownDeal | None
    """The deal before, kept until the displayed seat first moves in `deal`."""
    legal: list[str]
    forbidden: dict[str, str]
    """For each held card that is not legal on your turn, the rule that forbids it."""
    passed: list[str]
    received: list[str]
    still_out: dict[str, str]
    """By suit, the ranks that the viewer has not seen played and does not hold: {"S": "29TQ"}."""
    sheet: list[SheetRow]
    resigned: Seat | None
    target: int
    game: ShownGame
    rules: dict[str, Any]
    rules_in_words: list[RuleInWords]


class BoardPosition(Position):
    """A position for a board with no table behind it. A Snapshot has these fields too."""

    seats: list[BoardSeat]
