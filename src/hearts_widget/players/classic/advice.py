"""Classic's named rules, and the record of which were tried."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hearts_widget.core import Card
from hearts_widget.players.ideas.situation import Situation


class Advice(NamedTuple):
    card: Card
    reason: str


class _RuleTrialFields(NamedTuple):
    name: str
    when: str
    """The condition under which the rule fires."""
    fired: bool


class RuleTrial(_RuleTrialFields):
    """One rule that Classic tried. It unpacks as `name, when, fired`."""

    why = ""
    """The rule's advice if it fired, or else the fact that stopped it."""

    def because(self, why: str) -> RuleTrial:
        self.why = why
        return self


class Rule(NamedTuple):
    name: str
    when: str
    advise: Callable[[Situation], Advice | str]
    """Gives the rule's advice, or a sentence on why it has none."""


def first_that_applies(
    rules: Iterable[Rule], now: Situation
) -> tuple[Advice, tuple[RuleTrial, ...]]:
    """Return the first advice given, headed by its rule's name, and all the rules tried."""
    trials = []
    for name, when, advise in rules:
        advice = advise(now)
        if isinstance(advice, str):
            trials.append(RuleTrial(name, when, False).because(advice))
        else:
            trials.append(RuleTrial(name, when, True).because(advice.reason))
            return Advice(advice.card, f"{name}: {advice.reason}"), tuple(trials)
    raise AssertionError("the last rule of every list always applies")


def first_card(rules: Iterable[Rule], now: Situation) -> Card:
    """Return the card of the first advice given."""
    for rule in rules:
        if not isinstance(advice := rule.advise(now), str):
            return advice.card
    raise AssertionError("the last rule of every list always applies")
