"""The belief network, which infers what a seat holds from its choices and its habits.

Each choice points to sets of cards, such as those that would have ducked higher. The network weighs
each set by the choice and the seat's habits, and sums the weights for each card. Training and play
both call these functions, so any change here needs new weights.
"""

from typing import Any, NamedTuple

import numpy as np

from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import (
    DECK,
    HEARTS,
    LANE,
    QUEEN,
    SUIT,
    TWOS,
    Ints,
    above,
    below_lowest,
    up_to_highest,
    whole_suits,
)
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habit_inference import InferredHabits
from hearts_widget.players.expert.habits import kind_of_choice
from hearts_widget.players.expert.imitation import (
    CARD_FACTS,
    HIGH_SPADES,
    LOW_SPADES,
    SUITS,
    LegalCards,
    Weights,
    layer,
    suit_lengths,
)
from hearts_widget.players.expert.network import CARD_MASKS, Floats, unpack
from hearts_widget.players.expert.play_history import SeenChoices

# No holder that the rules allow is ever ruled out by a belief.
LARGEST_LOGIT = 5.0


class BeliefInputs(NamedTuple):
    """The network's inputs, by deal and other seat. Every deal has equally many unseen cards."""

    choices: Floats
    """By choice slot: the features of the choice."""
    card_sets: Floats
    """By choice slot, card set and unseen card: whether the card is in the set."""
    seats: Floats
    cards: Floats
    """The features of each unseen card, in the order of `CARD_MASKS`."""
    policy_guess: Floats
    """By unseen card: the policy network's log chance that the seat holds it."""


def _card_sets(seen: SeenChoices, unseen: Ints) -> list[Ints]:
    card, best = seen.card, seen.deals.best
    suit, higher = whole_suits(card), above(card)
    lower = suit & (card - 1)
    rank = (card | card >> LANE | card >> 2 * LANE | card >> 3 * LANE) & SUIT
    outranked, others = (rank - 1) * TWOS, DECK ^ suit
    lowest = (below_lowest(unseen) + TWOS) & DECK
    next_up = higher & unseen
    return [
        higher & (best - 1) * (best & suit != 0),
        higher,
        lower,
        lower & above(best),
        next_up & -next_up,
        lower & ~(up_to_highest(lower & unseen) >> 1),
        others & outranked,
        others & ~outranked & ~(rank * TWOS),
        others & rank * TWOS,
        others & lowest,
        others & 0x1E00 * TWOS,
        others & HEARTS,
        others & HEARTS & ~outranked,
        others & SUIT,
        others & SUIT << LANE,
        others & LOW_SPADES,
        card * 0 + HIGH_SPADES,
        card * 0 + QUEEN,
    ]


def belief_inputs(
    now: Deals,
    seen: SeenChoices,
    offered: LegalCards,
    inferred: InferredHabits,
    allowed: Any,
    logits: Floats,
) -> BeliefInputs:
    """Build the inputs. `allowed` and the policy's `logits` are by deal, other seat and card."""
    size, own = len(now.held), engine.owned(now, now.turn)
    unseen = now.held & ~own
    cards = np.nonzero(unpack(unseen))[1].reshape(size, -1)
    where = seen.source, seen.other, seen.slot
    slots = (size, 3, seen.slot.max(initial=0) + 1)

    facts = [
        offered.situations,
        offered.facts[CARD_MASKS[offered.card] == seen.card[offered.deal]],
        2 * inferred.shares[seen.source, seen.other, kind_of_choice(seen.deals)],
        _stack_columns(now.held[seen.source] & QUEEN != 0, seen.deals.best & 0x1E00 * TWOS != 0),
        suit_lengths(seen.deals.held ^ now.held[seen.source]) / 6,
    ]
    choices = np.zeros((*slots, sum(each.shape[1] for each in facts)), dtype=np.float32)
    choices[where] = np.concatenate(facts, axis=1)
    sets = np.stack(_card_sets(seen, unseen[seen.source]), axis=1)
    card_sets = np.zeros((*slots, sets.shape[1], cards.shape[1]), dtype=np.float32)
    card_sets[where] = sets[:, :, None] & CARD_MASKS[cards][seen.source, None] != 0

    steps = np.arange(1, 4)
    others = Deals(*(field[:, None] for field in now))
    held, offset = others.held, others.offset
    played = engine.owned(others, others.turn + steps) & ~held
    seats = _stack_columns(
        *(steps == step for step in steps),
        offset == steps,
        offset == 4 - steps,
        offset == 0,
        suit_lengths(held).sum(axis=-1) / 26 - 1,
        others.rules & engine.JACK_COUNTS,
        held & QUEEN != 0,
        np.abs(logits).max(axis=(1, 2))[:, None] > 0,
    )
    shares = 2 * inferred.shares.reshape(size, 3, -1)
    seats = np.concatenate([seats, shares], axis=-1).astype(np.float32)

    def in_suit(masks: Ints) -> Floats:
        return np.take_along_axis(suit_lengths(masks), SUITS[cards][:, None], axis=-1) / 4

    masks, out = CARD_MASKS[cards], unseen[:, None]
    guess = np.where(allowed, logits, -np.inf)
    guess = np.maximum(guess - np.logaddexp.reduce(guess, axis=1, keepdims=True), -6)
    guess = (guess + np.log(allowed.sum(axis=1, keepdims=True))) * allowed
    higher = suit_lengths(out & above(masks)).sum(axis=-1)[:, None] / 4
    about_cards = _stack_columns(
        guess,
        allowed.sum(axis=1, keepdims=True) == 3,
        higher,
        higher == 0,
        in_suit(out) - higher,
        in_suit(out) - higher == 0.25,
        in_suit(played),
        in_suit(played & others.leads),
        in_suit(played & others.discards),
        in_suit(own[:, None]),
    )
    fixed = np.broadcast_to(CARD_FACTS[cards][:, None], (*guess.shape, CARD_FACTS.shape[1]))
    about_cards = np.concatenate([about_cards, fixed], axis=-1)
    return BeliefInputs(choices, card_sets, seats, about_cards, guess.astype(np.float32))


def _stack_columns(*columns: Any) -> Floats:
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)


def log_weights(inputs: BeliefInputs, weights: Weights) -> Any:
    """Run the network. Each deal, other seat and unseen card gets a log weight on counting."""
    deals, seats, slots, sets, cards = inputs.card_sets.shape
    hidden = layer(inputs.choices, weights, "beliefs.choice").clip(min=0)
    hidden = layer(hidden, weights, "beliefs.meaning").clip(min=0)
    worth = layer(hidden, weights, "beliefs.worth").reshape(deals, seats, slots * sets, -1)
    sums = inputs.card_sets.reshape(deals, seats, slots * sets, cards).swapaxes(-1, -2) @ worth / 4

    hidden = layer(sums, weights, "beliefs.sums") + layer(inputs.cards, weights, "beliefs.card")
    hidden = hidden + layer(inputs.seats, weights, "beliefs.seat")[:, :, None]
    hidden = layer(hidden.clip(min=0), weights, "beliefs.middle").clip(min=0)
    outputs = layer(hidden, weights, "beliefs.exit")
    logits = outputs[..., 0] + outputs[..., 1] * inputs.policy_guess + sums[..., 0]
    return logits.clip(min=-LARGEST_LOGIT, max=LARGEST_LOGIT)
