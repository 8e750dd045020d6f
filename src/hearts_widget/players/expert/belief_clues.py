"""Explains Expert's beliefs in words: how each seat plays, and which plays moved a belief."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearts_widget.core import TWO_OF_CLUBS, Card, Seat, View, labels, receiver
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.passing import giver
from hearts_widget.players.expert.belief_network import BeliefInputs, log_weights
from hearts_widget.players.expert.engine import PLAIN
from hearts_widget.players.expert.habits import HABITS, KINDS, PASS, RANDOM, STRONG
from hearts_widget.players.expert.network import Floats, networks, on_one_thread
from hearts_widget.players.expert.observation import Observation, observe
from hearts_widget.players.expert.play_history import PASS_SLOTS

SURE_CHANCE, LIKELY_CHANCE = 0.8, 0.55
# A habit describes a seat only if it accounts for this share of the seat's choices.
STEADY_SHARE, LEAST_SHARE = 0.93, 0.75
# A play is mentioned if it shifts the log odds this much, and the belief is this far from counting.
LEAST_SHIFT, LEAST_DEPARTURE = 0.25, 0.05
MOST_CLUES = 2


class Clue(NamedTuple):
    """A seat's play or pass, and which way it moved the belief that the seat holds a card."""

    seat: Seat
    direction: str
    """The direction, such as "More likely"."""
    action: str
    """What the seat did, such as "led 4♦ in trick 3"."""


@on_one_thread()
def describe_seats(view: View) -> dict[Seat, str]:
    """Describe each other seat, in words to follow its name: "seems to play like Classic"."""
    observation = observe(view, PLAIN)
    if not observation.can_read:
        return dict.fromkeys(observation.others, "is expected to play well")
    habits, shares = (each[0] for each in observation.inferred)
    has_history = any(not deal.start.is_position for deal in view.past_deals)
    return {
        seat: _describe_seat(habits[other], shares[other], has_history)
        for other, seat in enumerate(observation.others)
    }


def _describe_seat(habits: Floats, shares: Floats, has_history: bool) -> str:
    # A seat's pass is seen only now and then, so only its play decides the description.
    chances = habits[PASS + 1 :].min(axis=0)
    main = int(chances.argmax())
    fit = shares[PASS + 1 :, main].mean() / habits[PASS + 1 :, main].mean()
    if chances[main] >= LIKELY_CHANCE and main == RANDOM:
        return "is hard to read: no habit explains its cards"
    if chances[main] >= LIKELY_CHANCE and fit >= LEAST_SHARE:
        verb = "seems to play" if chances[main] >= SURE_CHANCE else "may be playing"
        return f"{verb} {'' if fit >= STEADY_SHARE else 'mostly '}like {HABITS[main].like}"
    parts = []
    for kind in KINDS:
        # Habits that make a kind of choice alike have the same words for it.
        words = [habit.by_kind[kind] for habit in HABITS]
        share = {each: shares[kind] @ [each == other for other in words] for each in words}
        best = max(share, key=share.__getitem__)
        if best not in ("", words[STRONG]) and share[best] >= LEAST_SHARE:
            parts.append(best)
    if not parts:
        return "is hard to read" if has_history else "has shown too little to read yet"
    return f"so far {joined(parts)}" + ", and is otherwise hard to read" * (len(parts) <= 2)


@on_one_thread()
def strongest_clues(view: View) -> dict[Card, list[Clue]]:
    """Find the one or two clues that most moved Expert's belief about each unseen card."""
    if view.is_passing or not view.unseen or not view.rules.has_standard_values:
        return {}
    observation = observe(view, PLAIN)
    found = {card: list(_certain_clues(view, card)) for card in observation.unseen}
    believed, counted = (
        observation.sampler(weights).chances
        for weights in (observation.weights, np.ones(observation.allowed.shape))
    )
    actions, shifts = _log_odds_shifts(observation)
    for row, card in enumerate(observation.unseen):
        sizes = [shift[row] for shift in shifts]
        for number in np.argsort(-np.abs(sizes)):
            seat, action = actions[number]
            other = observation.others.index(seat)
            # A play that was outweighed explains nothing about where the belief ended up.
            agrees = np.sign(sizes[number]) * (believed - counted)[row, other] >= LEAST_DEPARTURE
            if agrees and abs(sizes[number]) >= LEAST_SHIFT:
                found[card].append(
                    Clue(seat, "More likely" if sizes[number] > 0 else "Less likely", action)
                )
    return {card: clues[:MOST_CLUES] for card, clues in found.items() if clues}


def _certain_clues(view: View, card: Card) -> Iterator[Clue]:
    if card in view.passed:
        yield Clue(receiver(view.seat, view.pass_direction), "Certainly", "was passed it")
        return
    shown_out = {view.seat}
    for number, trick in enumerate(view.all_tricks, view.trick_number - len(view.tricks)):
        for seat, played in trick.plays:
            if card.suit == trick.suit != played.suit and seat not in shown_out:
                shown_out.add(seat)
                yield Clue(seat, "Not", f"had no {SUIT_NAMES[card.suit]} in trick {number}")


def _log_odds_shifts(observation: Observation) -> tuple[list[tuple[Seat, str]], list[Floats]]:
    """List the other seats' actions, and what each adds to its seat's log odds of each card.

    An action is measured by leaving it out. The policy network's guess is left out throughout,
    since that network has seen every play and cannot be made to forget one.
    """
    actions = list(_seen_actions(observation.view))
    inputs = observation.belief_inputs(with_guess=False)
    copies = BeliefInputs(*(np.repeat(array, len(actions) + 1, axis=0) for array in inputs))
    for card_sets, (seat, slots, _) in zip(copies.card_sets[1:], actions, strict=True):
        card_sets[observation.others.index(seat), slots] = 0
    weights = np.exp(log_weights(copies, networks().readers).astype(np.float64))
    chances = np.clip([observation.sampler(each.T).chances for each in weights], 0.01, 0.99)
    whole, *without = np.log(chances / (1 - chances))
    shifts: list[Floats] = [
        (whole - odds)[:, observation.others.index(seat)]
        for odds, (seat, _, _) in zip(without, actions, strict=True)
    ]
    return [(seat, words) for seat, _, words in actions], shifts


def _seen_actions(view: View) -> Iterator[tuple[Seat, slice, str]]:
    if view.received:
        words = f"passed {labels(view.received)}"
        yield giver(view.seat, view.pass_direction), slice(PASS_SLOTS), words
    for number, trick in enumerate(view.all_tricks, view.trick_number - len(view.tricks)):
        for place, (seat, card) in enumerate(trick.plays):
            if seat is not view.seat and card is not TWO_OF_CLUBS:
                slot = PASS_SLOTS + number - 1
                words = f"{_play_in_words(card, trick.cards[:place])} in trick {number}"
                yield seat, slice(slot, slot + 1), words


def _play_in_words(card: Card, earlier: tuple[Card, ...]) -> str:
    if not earlier:
        return f"led {card.label}"
    top = max(other for other in earlier if other.suit == earlier[0].suit)
    if card.suit != top.suit:
        return f"threw {card.label}"
    return f"played {card.label} {'over' if card > top else 'under'} {top.label}"
