"""The ways of playing that Expert can recognise, and the kinds of choice that it tells apart."""

from typing import NamedTuple

from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints, choose
from hearts_widget.players.expert.engine import Deals


class Habit(NamedTuple):
    name: str
    prior: float
    """How likely a seat is to have this habit, before anything is known."""
    like: str
    """The words that follow "plays like"."""
    by_kind: tuple[str, str, str, str]
    """Words for how the habit passes, leads, follows and discards."""


# In the order of the imitation network's outputs. "random" needs no training, and comes last.
HABITS = (
    Habit(
        "strong",
        0.40,
        "a strong player",
        ("passes with a plan", "leads with a plan", "follows with a plan", "discards with a plan"),
    ),
    Habit(
        "classic",
        0.24,
        "Classic, by the book",
        ("passes by the book", "leads by the book", "ducks high", "discards by the book"),
    ),
    Habit(
        "beginner",
        0.08,
        "a beginner, always low",
        ("passes its highest cards", "leads low", "follows low", "throws the queen or a high card"),
    ),
    Habit(
        "ducker",
        0.06,
        "a cautious ducker",
        ("passes by the book", "leads low", "ducks high", "throws its dangers"),
    ),
    Habit(
        "shortener",
        0.05,
        "a suit shortener",
        ("passes by the book", "leads short suits", "wins clean tricks", "throws short suits"),
    ),
    Habit(
        "shooter",
        0.03,
        "a moon shooter",
        ("passes by the book", "leads its winners", "wins points", "keeps its hearts"),
    ),
    Habit(
        "highest",
        0.03,
        "a bot that plays its highest card",
        ("passes by the book", "leads high", "follows high", "throws its highest card"),
    ),
    Habit(
        "lowest",
        0.03,
        "a bot that plays its lowest card",
        ("passes by the book", "leads low", "follows low", "throws its lowest card"),
    ),
    Habit("random", 0.08, "a random player", ("", "", "", "")),
)
HABIT_NUMBERS = {habit.name: number for number, habit in enumerate(HABITS)}
STRONG, RANDOM = HABIT_NUMBERS["strong"], HABIT_NUMBERS["random"]
# Not an opponent's habit: it marks Expert's own seat when the adapted network plays it.
ADAPTED = len(HABITS)

KINDS = PASS, LEAD, FOLLOW, DISCARD = range(4)


def kind_of_choice(deals: Deals) -> Ints:
    in_a_trick = choose((engine.hand(deals) & deals.led) != 0, FOLLOW, DISCARD)
    return choose(deals.place == 0, LEAD, in_a_trick) * (1 - deals.passing)
