"""The checks of "A bot that learns"."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import DECK, Match, Seat
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.course.steps.assertions import StepError, require, result_of
from hearts_widget.players import ask
from hearts_widget.players.estimates import interval

DEALS_PLAYED = 200
LEAST_REWARD = 3.0

Array = NDArray[Any]


def _array_result(work: Any, shape: tuple[int, ...], *arguments: Array) -> Array:
    copies = [each.copy() for each in arguments]
    with np.errstate(all="ignore"):
        result = result_of(work, *copies)
    require(isinstance(result, np.ndarray), "It should return a NumPy array.")
    require(result.shape == shape, f"Its result should have shape {shape}, not {result.shape}.")
    require(all(map(np.array_equal, copies, arguments)), "It changed an array that it was given.")
    return np.asarray(result)


def check_probabilities(probabilities: Any) -> str:
    rng = np.random.default_rng(0)
    scores, masks = rng.normal(size=(3, len(DECK))), rng.random((3, len(DECK))) < 0.2
    chances = _array_result(probabilities, scores.shape, scores, masks)
    require(
        not chances[~masks].any(),
        "An illegal card has a chance. A score of 0 is not enough, since exp(0) is 1: use -np.inf.",
    )
    require(
        np.allclose(chances.sum(axis=1), 1),
        f"Each row is one deal, and should add up to 1, not {chances.sum(axis=1).round(2)}. "
        "Sum with axis=1 and keepdims=True.",
    )
    odds = [
        row[mask] / np.exp(given[mask])
        for row, given, mask in zip(chances, scores, masks, strict=True)
    ]
    require(
        all(np.allclose(row, row[0]) for row in odds),
        "Among the legal cards, each one's chance should be in proportion to exp(its score).",
    )
    far = scores + np.array([[1000], [-1000], [0]]) + 2000 * ~masks
    require(
        np.allclose(_array_result(probabilities, scores.shape, far, masks), chances),
        "Scores near ±1000 break it, since exp overflows. First subtract from each row the "
        "greatest of its legal scores, which changes no chance.",
    )
    return "It is a softmax over the legal cards."


def check_advantages(advantages: Any) -> str:
    rewards = np.array([8.0, 4.0, -20.0, 6.0, 7.0])
    result = _array_result(advantages, rewards.shape, rewards)
    require(
        abs(result.mean()) < 1e-6,
        f"Their mean is {result.mean():.2f}, and should be 0: a deal is good or bad only beside "
        "the others.",
    )
    require(result[0] > result[2], "A higher reward should have the higher advantage.")
    spread = result / (rewards - rewards.mean()) * rewards.std()
    require(
        np.allclose(spread, spread[0]) and 0.85 < spread[0] < 1.01,
        f"Their standard deviation is {result.std():.2f}. Divide by that of the rewards.",
    )
    require(
        np.allclose(_array_result(advantages, (3,), np.full(3, 2.0)), 0),
        "Equal rewards give no number. Add a tiny one, such as 1e-8, before you divide.",
    )
    return "It says how much better than usual each deal went."


def check_gradient(gradient: Any) -> str:
    """Check the gradient against finite differences, on observations of six numbers."""
    rng = np.random.default_rng(0)
    seen, weights = rng.normal(size=(5, 6)), rng.normal(size=(6, len(DECK)))
    actions, advantage = np.array([3, 40, 3, 17, 51]), rng.normal(size=5)

    def chances(weights: Array) -> Array:
        odds = np.exp(seen @ weights)
        shares: Array = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def slopes(advantage: Array) -> Array:
        def objective(weights: Array) -> float:
            return float((advantage * np.log(chances(weights)[np.arange(5), actions])).mean())

        nudges = 1e-5 * np.eye(weights.size).reshape(-1, *weights.shape)
        rises = [objective(weights + nudge) - objective(weights - nudge) for nudge in nudges]
        return np.array([rise / 2e-5 for rise in rises]).reshape(weights.shape)

    result = _array_result(gradient, weights.shape, seen, chances(weights), actions, advantage)
    expected = slopes(advantage)
    require(result.any(), "It is all zeros, so the weights would never change.")
    for mistake, words in [
        (-expected, "It points downhill. It is 1 at the action taken, less the chances."),
        (5 * expected, "It is the sum over the deals, and should be their mean."),
        (
            slopes(np.ones(5)),
            "It ignores `advantage`, so it would repeat bad moves as well as good.",
        ),
    ]:
        require(not np.allclose(result, mistake, atol=1e-6), words)
    require(
        np.delete(result, actions, axis=1).any(),
        "It moves only the scores of the actions taken. The others go down, each by its chance.",
    )
    require(
        np.allclose(result, expected, atol=1e-6),
        f"Nudging weights[0, 3] shows a slope of {expected[0, 3]:.4f}, and it gave "
        f"{result[0, 3]:.4f}. Each deal's row is scaled by that deal's own advantage.",
    )
    return "It agrees with the slopes found by nudging each weight."


def check_trained(bot: Any) -> str:
    rng, rewards = random.Random(0), []
    for seed in range(DEALS_PLAYED):
        deal = Match(seed=seed, first_pass=DIRECTIONS[seed % 4]).deal
        while (seat := deal.turn) is not None:
            if seat is not Seat.SOUTH:
                deal = deal.after(rng.sample(deal.legal(), 3 if deal.is_passing else 1))
                continue
            try:
                deal = deal.after(ask(bot, deal.view(seat)).move)
            except Exception as error:
                raise StepError(f"{type(error).__name__}: {error}", deal.view(seat)) from error
        rewards.append(-deal.against_the_table(Seat.SOUTH))
    mean, margin = interval(rewards)
    found = f"Its mean reward against random players is {mean:+.1f} ± {margin:.1f}"
    require(
        mean >= LEAST_REWARD,
        f"{found}, and should be at least {LEAST_REWARD:+.1f}. Do the first three steps pass? "
        "Then train again, for more rounds, and make the bot again.",
    )
    return f"{found}."


CHECKS = (check_probabilities, check_advantages, check_gradient, check_trained)
