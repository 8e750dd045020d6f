"""Trains the imitation network on each habit's choices, from whole hands and partial ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hearts_training.fitting import Parameters, fit, new_layers
from hearts_training.games import history_at, replay
from hearts_widget.players.expert import engine, imitation
from hearts_widget.players.expert.bits import Ints, count
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import RANDOM
from hearts_widget.players.expert.network import CARD_MASKS
from hearts_widget.players.expert.play_history import seen_choices, select_deals, stack

WIDTHS = 96, 48
BATCH, RATE = 1024, 1.5e-2
DEALS_AT_ONCE = 500


class Examples(NamedTuple):
    deals: Deals
    chosen: Ints
    """The card played, or all that are still to be picked for the pass."""
    habit: Ints


def examples(rows: Ints, rng: np.random.Generator) -> Iterator[Examples]:
    games, each = replay(rows), np.arange(len(rows))
    plays = Deals(*(field.ravel() for field in stack(games.states[:-1], len(rows))))
    yield Examples(plays, games.cards.ravel(), games.habits[plays.turn, np.tile(each, 52)])
    for seat, passed in enumerate(games.passes):
        for _ in range(2):
            picked = passed & rng.integers(1 << 62, size=len(rows))
            dealt = games.dealt._replace(turn=each * 0 + seat, passed=picked)
            yield Examples(dealt, passed ^ picked, games.habits[seat])
    for played in (*rng.integers(52, size=2).tolist(), 52):
        watchers = rng.integers(4, size=len(rows))
        seen = seen_choices(history_at(games.states, games.cards, played, watchers))
        # Once a deal is over, its plays are among the whole hands above.
        is_new = (seen.deals.passing == 1) | (played < 52)
        yield Examples(seen.deals, seen.card * is_new, games.habits[seen.deals.turn, seen.source])


def _batches(rows: Ints, rng: np.random.Generator) -> Iterator[Examples]:
    while True:
        parts = list(examples(rows[rng.integers(len(rows), size=DEALS_AT_ONCE)], rng))
        deals = Deals(*np.concatenate([part.deals for part in parts], axis=1))
        chosen, habit = np.concatenate([part[1:] for part in parts], axis=1)
        is_useful = (chosen != 0) & (habit != RANDOM) & (count(engine.legal(deals)) > 1)
        order = rng.permutation(np.flatnonzero(is_useful))
        for batch in np.array_split(order, len(order) // BATCH):
            yield Examples(select_deals(deals, batch), chosen[batch], habit[batch])


def _loss(batch: Examples, weights: Parameters) -> Tensor:
    options = imitation.legal_cards(batch.deals)
    tensors = imitation.LegalCards(*map(torch.from_numpy, options))  # type: ignore[arg-type]
    logits = imitation.scores(tensors, weights)[range(len(options.deal)), batch.habit[options.deal]]
    place = np.arange(len(options.deal)) - np.searchsorted(options.deal, options.deal)
    offered = torch.full((len(batch.habit), place.max() + 1), -1e4)
    offered[options.deal, place] = logits
    is_chosen = np.zeros(offered.shape, dtype=bool)
    is_chosen[options.deal, place] = batch.chosen[options.deal] & CARD_MASKS[options.card]
    chosen = offered.masked_fill(~torch.from_numpy(is_chosen), -1e4)
    return (offered.logsumexp(dim=1) - chosen.logsumexp(dim=1)).mean()


def learn_habits(rows: Ints, steps: int, rng: np.random.Generator) -> Parameters:
    """Train new weights on `rows` from `games.play`."""
    sample = imitation.legal_cards(replay(rows[:1]).dealt)
    weights = new_layers(
        {
            "imitation.card": (sample.facts.shape[1], WIDTHS[0]),
            "imitation.situation": (sample.situations.shape[1], WIDTHS[0]),
            "imitation.middle": WIDTHS,
            "imitation.exit": (WIDTHS[1], RANDOM),
        }
    )
    del weights["imitation.card.bias"]
    fit(weights, _loss, _batches(rows, rng), steps, RATE)
    return weights
