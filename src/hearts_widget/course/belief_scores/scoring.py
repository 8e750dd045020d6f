"""Plays deals, and scores what each model believed against the real hands."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import QUEEN_OF_SPADES, SEATS, BeliefModel, Card, Match, Rules, Seat, View
from hearts_widget.core.checks import one_a_seat, whole_number
from hearts_widget.core.rules import parse_rules
from hearts_widget.core.sampling.sampler import Sampler
from hearts_widget.core.sampling.weights import checked_weights
from hearts_widget.core.setup import SEED_BITS, parse_seed
from hearts_widget.core.text import counted
from hearts_widget.course.belief_scores.result import (
    BASELINE,
    LEAST_CHANCE,
    BeliefScores,
    Guess,
    Score,
)
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.players import Bot, ask, bot_name, make_bot
from hearts_widget.players.beliefs import belief_model, counting

MOST_DEALS = 5_000
LEAST_CLAIMS_A_BIN = 20
_DEALS_WORTH_A_BAR = 50

Model = BeliefModel | str


class _UnseenCard(NamedTuple):
    """One unseen card in one position."""

    deal: int
    trick: int
    match: Match
    card: Card
    holder: Seat


def score_beliefs(
    models: Model | Iterable[Model] | Mapping[str, Model],
    *,
    table: str | Bot | Sequence[str | Bot] = "classic",
    deals: int = 100,
    seed: int = 0,
    rules: Rules | str | None = None,
) -> BeliefScores:
    """Each model's log loss on the unseen cards, at one turn of every trick of the same deals.

    `models` is a belief model, "counting" or "expert"; a list of those; or a dict of them by name.
    `table` is the player in every seat, or four players, South first.
    """
    named, rules = _models_by_name(models), parse_rules(rules)
    four: Sequence[Any] = (
        one_a_seat(table, "table") if isinstance(table, list | tuple) else [table] * 4
    )
    bots = tuple(map(make_bot, four))
    deals, rng = whole_number(deals, "deals", 1, MOST_DEALS), random.Random(str(parse_seed(seed)))
    unseen: list[_UnseenCard] = []
    answers: dict[str, list[NDArray[np.float64]]] = {name: [] for name in named}
    with progress_bar(deals, "deals", "Scoring", is_shown=deals >= _DEALS_WORTH_A_BAR) as bar:
        for number in range(deals):
            first_pass = rules.pass_cycle[number % len(rules.pass_cycle)]
            start = Match(seed=rng.getrandbits(SEED_BITS), rules=rules, first_pass=first_pass)
            for match, view in _sampled_positions(start, bots, rng):
                holders = {card: seat for seat in SEATS for card in match.deal.held[seat]}
                unseen += [
                    _UnseenCard(number, view.trick_number, match, card, holders[card])
                    for card in view.unseen
                ]
                for name, model in named.items():
                    answers[name].append(_chances(name, model, view))
            bar.update()
    chances = {name: np.concatenate(rows) for name, rows in answers.items()}
    scores = {
        name: _score(name, model, bots, unseen, chances[name], chances[BASELINE])
        for name, model in named.items()
    }
    players = ", ".join(dict.fromkeys(map(bot_name, bots)))
    terms = f"{counted(deals, 'deal')} played by {players}: {len(unseen):,} unseen cards to place."
    return BeliefScores(scores, terms, rules)


def _models_by_name(models: Any) -> dict[str, BeliefModel]:
    if isinstance(models, Mapping):
        pairs = [(str(name), belief_model(model)) for name, model in models.items()]
    else:
        is_one = isinstance(models, str) or callable(models) or not isinstance(models, Iterable)
        given = [models] if is_one else models
        pairs = [
            (each.strip().lower() if isinstance(each, str) else bot_name(each), belief_model(each))
            for each in given
        ]
    named: dict[str, BeliefModel] = {BASELINE: counting}
    for name, model in pairs:
        if named.setdefault(name, model) is not model:
            raise ValueError(
                f'Two models are called "{name}". Name them in a dict: {{"mine": model, ...}}.'
            )
    return named


def _sampled_positions(
    match: Match, bots: Sequence[Bot], rng: random.Random
) -> Iterator[tuple[Match, View]]:
    """One turn of each trick, drawn at random. At the deal's last turn nothing is unseen."""
    turns = [rng.randrange(4) for _ in range(12)] + [rng.randrange(3)]
    while len(match.deals) == 1 and match.turn is not None:
        view = match.view(match.turn)
        if not view.is_passing and len(view.trick.cards) == turns[view.trick_number - 1]:
            yield match, view
        match = match.after(ask(bots[view.seat], view).move)


def _chances(name: str, model: BeliefModel, view: View) -> NDArray[np.float64]:
    weights = model(view)
    try:
        return np.array(list(Sampler(view, checked_weights(weights, view)).chances().values()))
    except ValueError as error:
        raise ValueError(f"{name} cannot be scored. {error}\n\nIts View was:\n{view}") from None


def _score(
    name: str,
    model: BeliefModel,
    table: tuple[Bot, ...],
    unseen: Sequence[_UnseenCard],
    chances: NDArray[np.float64],
    counted_chances: NDArray[np.float64],
) -> Score:
    deals, tricks, _, cards, holders = zip(*unseen, strict=True)
    truth = np.eye(4, dtype=bool)[list(holders)]
    given = chances[truth]
    losses = -np.log(np.maximum(given, LEAST_CHANCE))
    queens = losses[[card is QUEEN_OF_SPADES for card in cards]]
    at = int(given.argmin())
    worst = Guess(name, model, unseen[at].match, table, cards[at], holders[at], float(given[at]))
    in_doubt = (counted_chances > 0) & (counted_chances < 1)
    return Score(
        _group_means(losses, np.array(deals)),
        _group_means(losses, np.array(tricks) - 1),
        float(queens.mean()) if len(queens) else nan,
        _calibration(chances[in_doubt], truth[in_doubt]),
        int((given == 0).sum()),
        worst,
    )


def _group_means(values: NDArray[Any], groups: NDArray[Any]) -> NDArray[np.float64]:
    return np.bincount(groups, values) / np.bincount(groups)


def _calibration(claims: NDArray[Any], came_true: NDArray[Any]) -> list[tuple[float, float]]:
    tenths = np.minimum(claims * 10, 9).astype(int)
    return [
        (float(claims[inside].mean()), float(came_true[inside].mean()))
        for tenth in range(10)
        if (inside := tenths == tenth).sum() >= LEAST_CLAIMS_A_BIN
    ]
