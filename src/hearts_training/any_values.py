"""Train the general network: it imitates the quick one, then plays itself under random values."""

import argparse
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from hearts_training.branches import ALWAYS_BRANCH_CHANCE, LOGIT_SCALE
from hearts_training.fitting import Parameters, fit, new_layers
from hearts_widget.core import DECK, Rules
from hearts_widget.core.named_games import NAMED_GAMES
from hearts_widget.players.expert import engine, features, general, network
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import card_values, start_deals
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.general import Inputs
from hearts_widget.players.expert.imitation import RANKS
from hearts_widget.players.expert.network import CARD_MASKS, Floats, softmax, unpack
from hearts_widget.players.expert.play_history import select_deals

SHARE_OF_NAMED_GAMES = 0.25
GAMES_A_ROUND, DEALS_A_GAME, PARTS_OF_A_GAME = 8, 128, 4
# In these deals the high cards lean to one seat, so that moons are common enough to learn from.
SHARE_OF_LOPSIDED_DEALS = 0.2
# Self-play is noisy, so the weights of this many runs from one start are averaged.
RUNS = 3
# The entropy bonus for each nat, as a share of the game's stakes.
TEMPERATURE = 0.005
# The file's weights are multiples of this, which halves its size.
ROUNDING = 2.0**-8
PICKS, STEPS = 12, 12 + len(DECK)


class Examples(NamedTuple):
    """Choices, with a number for each legal card: a chance to imitate, or the card's gain."""

    given: Inputs
    targets: Floats
    emphasis: Floats
    """By choice."""


def random_game(rng: random.Random) -> Rules:
    house: dict[str, Any] = {
        "queen_breaks_hearts": rng.random() < 0.1,
        "points_on_first_trick": rng.random() < 0.1,
        "must_break_hearts": rng.random() > 0.1,
    }
    if rng.random() < SHARE_OF_NAMED_GAMES:
        bonus = rng.choice([0, 0, 0, 4])
        return Rules.named(rng.choice(list(NAMED_GAMES)), no_trick_bonus=bonus, **house)
    while True:
        points = dict.fromkeys(DECK, 0)
        for suit, share in {"H": 0.8, "C": 0.12, "D": 0.12, "S": 0.12}.items():
            each, slope = rng.choice([(1, 0), (1, 0), (1, 0), (2, 0), (1, 0.3), (0, 1)])
            if rng.random() < share:
                points |= {c: int(each + slope * c.rank) for c in DECK if c.suit == suit}
        unit = max(1, sum(points.values()) / 13) ** rng.uniform(0.4, 1)
        for sign, counts in ((1, [0, 1, 1, 2, 2, 3, 4, 6, 12]), (-1, [0, 0, 0, 1, 1, 2, 4])):
            for card in rng.choices(DECK, [card.rank for card in DECK], k=rng.choice(counts)):
                points[card] = sign * round(unit * rng.uniform(1, 16))
        bonus = rng.choice([0, round(unit * rng.uniform(1, 12))])
        with suppress(ValueError):  # Not every draw is a game.
            return Rules(card_points=points, no_trick_bonus=bonus, **house)


def _dealt(rules: Rules, count: int, rng: np.random.Generator, lopsided: float = 0) -> Deals:
    lean = (np.arange(count) < lopsided * count)[:, None] * RANKS / 16
    seats = (rng.random(lean.shape) + lean).argsort(axis=1).argsort(axis=1) // 13
    low, high = (seats & 1) @ CARD_MASKS, (seats >> 1) @ CARD_MASKS
    return start_deals(low, high, rules, rng.integers(4, size=count))


def _advance(deals: Deals, cards: Ints, step: int) -> Deals:
    """Make one of a deal's moves. The first twelve are the picks for the pass."""
    if step >= PICKS:
        return engine.play(deals, cards)
    deals = engine.pick(deals, cards)
    if step == PICKS - 1:
        return engine.exchange(deals)
    return deals._replace(turn=np.where(deals.passing, (step + 1) // 3, deals.turn))


def _has_a_choice(deals: Deals, step: int) -> Ints:
    legal = engine.legal(deals)
    return (
        (legal & (legal - 1) != 0) & ~engine.is_settled(deals) & (deals.passing == (step < PICKS))
    )


def _imitated(rules: Rules, rng: np.random.Generator) -> Iterator[Examples]:
    """Yield the quick network's choices, in parts."""
    deals, seen = _dealt(rules, DEALS_A_GAME, rng), []
    for step in range(STEPS):
        words = network.input_rows(features.quick_inputs(deals))
        logits = network.legal_logits(network.networks().quick(words), engine.legal(deals))
        some = _has_a_choice(deals, step)
        seen.append((select_deals(deals, some), softmax(LOGIT_SCALE * logits[some])))
        tried = LOGIT_SCALE * logits + rng.gumbel(size=logits.shape)
        deals = _advance(deals, CARD_MASKS[tried.argmax(axis=1)], step)
    choices, chances = zip(*seen, strict=True)
    by_card = np.concatenate(chances)
    return _parts(choices, by_card, np.ones(len(by_card)), rules, rng)


def _branched(rules: Rules, weights: Parameters, rng: np.random.Generator) -> Iterator[Examples]:
    """Play, and at each choice in doubt let a copy of the deal go on with another card."""
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    deals, values = _dealt(rules, DEALS_A_GAME, rng, SHARE_OF_LOPSIDED_DEALS), card_values(rules)
    parent, choices, tried, doubts = np.arange(DEALS_A_GAME), [], [], []
    # Each deal's players have their own tastes, which its copies share.
    tastes = rng.gumbel(size=(DEALS_A_GAME, len(DECK))).astype(np.float32) / 2
    for step in range(STEPS):
        legal, some = engine.legal(deals), np.flatnonzero(_has_a_choice(deals, step))
        cards = legal & -legal
        if len(some):
            logits = general.logits(select_deals(deals, some), values, arrays)
            cards[some] = CARD_MASKS[(logits + tastes[parent[some]]).argmax(axis=1)]
            some = some[some < DEALS_A_GAME]
            usual = engine.equals(select_deals(deals, some), cards[some], values)
            others = np.where(unpack(usual), 0, softmax(logits[: len(some)]))
            kept = rng.random(len(some)) * ALWAYS_BRANCH_CHANCE < others.sum(axis=1)
            others, parent = others[kept], np.append(parent, some[kept])
            tried.append((others / rng.exponential(size=others.shape)).argmax(axis=1))
            doubts.append(others.sum(axis=1))
            choices.append(select_deals(deals, some[kept]))
            cards = np.append(cards, CARD_MASKS[tried[-1]])
            deals = Deals(*np.concatenate([deals, choices[-1]], axis=1))
        deals = _advance(deals, cards, step)
    points = np.array(engine.against_the_table(engine.points(deals, values)))
    seats, doubt = np.concatenate([each.turn for each in choices]), np.concatenate(doubts)
    copies = np.arange(DEALS_A_GAME, len(parent))
    saved = (points[seats, parent[copies]] - points[seats, copies]) / general.stakes(values)
    gains = np.eye(len(DECK))[np.concatenate(tried)] * (doubt * saved)[:, None]
    return _parts(choices, gains, 1 / (doubt / ALWAYS_BRANCH_CHANCE).clip(0.05, 1), rules, rng)


def _parts(
    choices: Sequence[Deals],
    by_card: Floats,
    emphasis: Floats,
    rules: Rules,
    rng: np.random.Generator,
) -> Iterator[Examples]:
    deals = Deals(*np.concatenate(choices, axis=1))
    for some in np.array_split(rng.permutation(len(by_card)), PARTS_OF_A_GAME):
        given = general.inputs(select_deals(deals, some), card_values(rules))
        yield Examples(given, by_card[some[given.deal], given.card], emphasis[some])


def _loss(batch: Sequence[Examples], weights: Parameters, temperature: float) -> Tensor:
    """Return the loss of imitation, or one whose gradient is that of the expected points."""
    total = torch.zeros(())
    for examples in batch:
        given = Inputs._make(map(torch.from_numpy, examples.given))
        by_card = torch.full((len(given.situations), len(DECK)), -torch.inf)
        by_card[given.deal, given.card] = general.scores(given, weights)
        logs = by_card.log_softmax(dim=1)[given.deal, given.card]
        gains = (torch.from_numpy(examples.targets) - temperature * logs.exp()) * logs
        total = total - (gains * torch.from_numpy(examples.emphasis)[given.deal]).sum()
    return total / sum(len(examples.emphasis) for examples in batch)


def new_weights() -> Parameters:
    rules = Rules()
    given = general.inputs(_dealt(rules, 1, np.random.default_rng(0)), card_values(rules))
    cards, suits, situations = (each.shape[1] for each in given[2:])
    shapes = {"suit": (suits, 64), "situation": (situations, 96), "plan": (96, 64)}
    unbiased = {"hand": (64, 96), "own_suit": (64, 64), "card": (cards, 64), "last.exit": (48, 1)}
    weights = new_layers(shapes | unbiased | {"middle": (64, 48)})
    weights["situation.weight"].zero_()  # Imitation never shows it a no-trick bonus.
    return {name: weights[name] for name in weights if name.removesuffix(".bias") not in unbiased}


def save(weights: Parameters, path: Path) -> None:
    rounded: dict[str, Any] = {
        name: ((each.detach() / ROUNDING).round() * ROUNDING).half().numpy()
        for name, each in weights.items()
    }
    np.savez_compressed(path, **rounded)


def imitate(weights: Parameters, steps: int, rng: np.random.Generator) -> None:
    def batches() -> Iterator[Sequence[Examples]]:
        games = Rules(), Rules(jack_of_diamonds=True)
        while True:
            yield from zip(*(_imitated(rules, rng) for rules in games), strict=True)

    fit(weights, partial(_loss, temperature=0), batches(), steps, 8e-3)


def improved(start: Parameters, steps: int, rate: float, seed: Sequence[int]) -> Parameters:
    weights = {name: each.detach().clone() for name, each in start.items()}

    def batches() -> Iterator[Sequence[Examples]]:
        rng, draws = np.random.default_rng(seed), random.Random(str(seed))
        while True:
            games = [_branched(random_game(draws), weights, rng) for _ in range(GAMES_A_ROUND)]
            yield from zip(*games, strict=True)

    fit(weights, partial(_loss, temperature=TEMPERATURE), batches(), steps, rate)
    return weights


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m hearts_training.any_values", description=__doc__
    )
    parser.add_argument("folder", type=Path, help="for general.npz")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--imitation-steps", type=int, default=1500)
    parser.add_argument("--steps", type=int, default=150)
    parser.add_argument("--rate", type=float, default=1e-3)
    given = parser.parse_args(arguments)
    if given.seed < 0 or min(given.steps, given.imitation_steps) < 1 or not 0 < given.rate < 1:
        parser.error("the steps must be positive, the rate from 0 to 1, and the seed not negative")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(str(error))
    torch.manual_seed(given.seed)
    torch.set_flush_denormal(True)  # Tiny gradients would otherwise halve the speed.
    weights, rng = new_weights(), np.random.default_rng(given.seed)
    with network.on_one_thread():
        imitate(weights, given.imitation_steps, rng)
        runs = [improved(weights, given.steps, given.rate, [given.seed, n]) for n in range(RUNS)]
    mean = {name: torch.stack([run[name] for run in runs]).mean(dim=0) for name in weights}
    save(mean, given.folder / "general.npz")
    print(f"Wrote {given.folder / 'general.npz'}")


if __name__ == "__main__":
    main()
