"""Joins the costly choices that miss one chance again and again, so that it is charged once."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from hearts_widget.core import Card
from hearts_widget.core.checks import joined
from hearts_widget.players.decision import describe_move
from hearts_widget.players.ideas.equals import are_equals

if TYPE_CHECKING:
    from hearts_widget.coach.review.result import Choice

_MOONS = ("shoot the moon", "stop the moon")
LEAST_WORTH_A_MENTION = 0.05


class MissedChance(NamedTuple):
    choices: tuple[Choice, ...]
    """The choices that missed it, in order."""
    taken_at: Choice | None = None
    """The lead that took the chance after all, one trick later."""

    @property
    def worst(self) -> Choice:
        return max(self.choices, key=lambda choice: (bool(choice.severity), choice.loss))

    @property
    def won_back(self) -> float:
        """How much of the last miss's cost was regained by taking the chance late."""
        last = self.choices[-1]
        regained = last.expected + last.cost - self.taken_at.expected if self.taken_at else 0
        return max(0.0, min(regained, last.cost))

    @property
    def charges(self) -> dict[int, float]:
        """By move: its cost, less what was still there to be had after it."""
        if len(self.choices) == 1:
            return {self.worst.index: self.worst.cost - self.won_back}
        charges, still_there = {}, self.won_back
        for choice in reversed(self.choices):
            charges[choice.index] = max(0.0, choice.cost - still_there)
            still_there = max(still_there, choice.cost)
        return charges

    @property
    def repeats(self) -> str:
        """Sentences on the other moves that missed the chance, and on what the deal is charged."""
        said = []
        if others := [choice for choice in self.choices if choice is not self.worst]:
            stages = joined(
                [f"{c.stage} (a {c.severity})" if c.severity else c.stage for c in others]
            )
            said.append(f"The same chance was missed at {stages}, and is counted once.")
        if self.taken_at and self.won_back >= LEAST_WORTH_A_MENTION:
            led = f"{describe_move(self.taken_at.played)} was led at {self.taken_at.stage}"
            said.append(f"The {led}, which won back {self.won_back:.1f} points.")
        if (charge := sum(self.charges.values())) > 0 and (said or self.worst.win_cost):
            said.append(f"It adds {charge:.1f} points to Choices.")
        return " ".join(said)


def missed_chances(choices: Sequence[Choice]) -> list[MissedChance]:
    """Group one deal's costly choices, in the order made. Each group has a slip or worse."""
    runs: list[list[Choice]] = []
    for previous, choice in pairwise([None, *choices]):
        if choice is None or choice.better == choice.played:
            continue
        if run := next((each for each in runs if _continues(each, previous, choice)), None):
            run.append(choice)
        else:
            runs.append([choice])
    return [
        MissedChance(tuple(run), next((c for c in choices if _takes_it_late(run[-1], c)), None))
        for run in runs
        if any(choice.severity for choice in run)
    ]


def _continues(run: list[Choice], previous: Choice | None, choice: Choice) -> bool:
    """Whether `choice` misses the chance that `run` did. `previous` is the choice before it."""
    last = run[-1]
    if last.idea in _MOONS or choice.idea in _MOONS:
        return last.idea == choice.idea
    taken_since = choice.view.points[choice.view.seat] - last.view.points[last.view.seat]
    if last is not previous or taken_since > last.cost / 2:  # the loss has come, so is past
        return False
    are_leads = not last.view.trick.cards and not choice.view.trick.cards
    is_same_lead = are_leads and _suit_of(last) == _suit_of(choice)
    is_repeated = bool(is_same_lead and last.idea and last.idea == choice.idea)
    return is_repeated or any(_has_the_same_better_card(each, choice) for each in run)


def _suit_of(choice: Choice) -> str | None:
    return choice.played.suit if isinstance(choice.played, Card) else None


def _has_the_same_better_card(earlier: Choice, later: Choice) -> bool:
    is_playable = isinstance(earlier.better, Card) and earlier.better in later.view.legal
    return is_playable and are_equals(later.view, earlier.better, later.better)


def _takes_it_late(missed: Choice, later: Choice) -> bool:
    are_leads = not missed.view.trick.cards and not later.view.trick.cards
    is_next = missed.trick is not None and later.trick == missed.trick + 1
    is_taken = later.played == later.better and _has_the_same_better_card(missed, later)
    return are_leads and is_next and is_taken
