"""The checks of "Where is the queen?"."""

from copy import deepcopy
from typing import Any

from hearts_widget.core import SEATS, BeliefModel, Card, Match, View
from hearts_widget.core.sampling.weights import checked_weights
from hearts_widget.course.belief_scores.scoring import score_beliefs
from hearts_widget.course.steps.assertions import StepError, require, result_of
from hearts_widget.players import Classic

SOUTH, WEST, NORTH, EAST = SEATS
DEALS_SCORED = 40
LEAST_GAIN = 0.05

_HANDS = ("A32.A32.A32.5432", "KQ4.KQ4.KQJ4.876", "765.765.765.AJT9", "JT98.JT98.T98.KQ")
_EAST_HAS_NO_CLUBS = (*_HANDS[:2], "765.765.76.AJT9Q", "JT98.JT98.T985.K")
_WEST_HAS_NO_CLUBS = (_HANDS[0], "KQ4.KQJ4.KQJ874.", "765.765.65.AJT96", "JT98.T98.T9.KQ87")


def _south_view_after(cards: str, hands: tuple[str, ...] = _HANDS) -> View:
    return Match(seed=0, hands=hands, first_pass="hold").after(cards).view(SOUTH)


def _valid_weights(model: BeliefModel, view: View) -> dict[Card, tuple[float, ...]]:
    said = result_of(model, view)
    try:
        weights = checked_weights(said, view)
        view.chances(weights)
    except ValueError as error:
        raise StepError(str(error), view) from None
    return weights


def _require_doubts(model: BeliefModel, view: View, card: str, doubted: str, why: str) -> None:
    """Check that the weights for `card` are low for just the seats with initials in `doubted`."""
    row = _valid_weights(model, view).get(Card(card), (1.0,) * 4)
    given = f"Your weights for {Card(card).label} were [{', '.join(f'{w:g}' for w in row)}]."
    is_low = [row[seat] < max(row[WEST:]) for seat in SEATS[WEST:]]
    require(is_low == [seat in doubted for seat in "WNE"], f"{why} {given}", view)
    require(
        all(row[WEST:]),
        f"{given} A weight of 0 claims a proof, but players break habits: use a small number.",
        view,
    )


def _try_in_real_play(model: BeliefModel) -> None:
    for seed in range(2):
        deal = Match(seed=seed).deal
        while (seat := deal.turn) is not None:
            _valid_weights(model, deal.view(seat))
            deal = deal.after(Classic()(deal.view(seat)).move)


def check_missed_chances(missed_chances: BeliefModel) -> str:
    cases = [
        (
            _south_view_after("2C 6C AC KC, JC JH 3C 7C", _EAST_HAS_NO_CLUBS),
            "E",
            "East had no club at trick 2, and threw J♥ when it could have thrown the queen. So its "
            "weight should be below West's and North's, and theirs should be equal.",
        ),
        (
            _south_view_after("2C 6C AC KC, JC JH", _EAST_HAS_NO_CLUBS),
            "E",
            "East has just thrown J♥ and not the queen. The trick in progress is evidence too.",
        ),
        (
            _south_view_after("2C KD AC KC", _WEST_HAS_NO_CLUBS),
            "",
            "West discarded on the first trick, where the queen is not allowed. That says nothing.",
        ),
        (
            _south_view_after("2C 6C AC QC, 5D 8D AD 4D, AS 4S 5S"),
            "WN",
            "West and North played under your A♠ without dropping the queen. East has yet to play.",
        ),
        (
            _south_view_after("2C 6C AC QC, 5S 8S AS"),
            "",
            "North and East played their spades before your A♠ came, so they missed no chance.",
        ),
    ]
    for view, doubted, why in cases:
        _require_doubts(missed_chances, view, "QS", doubted, why)
    _try_in_real_play(missed_chances)
    return "It doubts the seats that let a chance go by, and no others."


def check_highest_ducks(highest_ducks: BeliefModel) -> str:
    view = _south_view_after("2C 6C AC QC, 5D 8D AD 4D, AS 4S 7S")
    cases = [
        (
            "9S",
            "WN",
            "West ducked your A♠ with 4♠ and North with 7♠, so both probably lack 9♠. East has "
            "yet to play.",
        ),
        ("5S", "W", "5♠ is above West's 4♠ but below North's 7♠, so only West is in doubt."),
        ("9H", "", "No heart has been played. A duck says nothing about another suit."),
        (
            "7C",
            "",
            "West's 6♣ was winning when it was played, so it was no duck. Compare a card with the "
            "one that was winning at that moment.",
        ),
    ]
    for card, doubted, why in cases:
        _require_doubts(highest_ducks, view, card, doubted, why)
    view = _south_view_after("2C 6C AC QC, 7D 8D 2D 4D")
    _require_doubts(
        highest_ducks, view, "6D", "W", "West ducked 8♦ with 4♦, so it probably lacks 6♦."
    )
    _require_doubts(
        highest_ducks, view, "KD", "", "K♦ would not have ducked 8♦, so West may well hold it."
    )
    _try_in_real_play(highest_ducks)
    return "It doubts just the cards that would have been better ducks."


def check_combine(combine: Any) -> str:
    first = {"QS": [1, 0.5, 1, 0.25], "2H": [1, 1, 3, 1]}
    second = {"QS": [1, 0.5, 2, 1], "9D": [1, 0.1, 1, 1]}
    given = deepcopy([first, second])
    both = result_of(combine, *given)
    require(isinstance(both, dict), "It should return {card: four weights}, as a model does.")
    for card in ("2H", "9D"):
        require(card in both, f"{Card(card).label} was in one answer only, and has been lost.")
    expected = {"QS": [1, 0.25, 2, 0.25], "2H": first["2H"], "9D": second["9D"]}
    for card, row in expected.items():
        said = [answer[card] for answer in (first, second) if card in answer]
        require(
            list(both.get(card, ())) == row,
            f"Given {' and '.join(map(str, said))} for {Card(card).label}, it made "
            f"{both.get(card)}. Likelihoods multiply, seat by seat, which makes {row}.",
        )
    require(given == [first, second], "It changed an answer that it was given. Make new lists.")
    thrice = result_of(combine, *deepcopy([first] * 3))
    require(list(thrice["2H"]) == [1, 1, 27, 1], "It should take any number of answers, not two.")
    return "It multiplies the evidence."


def check_my_beliefs(my_beliefs: BeliefModel) -> str:
    _try_in_real_play(my_beliefs)
    result = score_beliefs(
        {"yours": lambda view: _valid_weights(my_beliefs, view)}, deals=DEALS_SCORED
    )
    score, gain = result.scores["yours"], result.gain("yours")
    require(
        not score.ruled_out,
        f"It ruled out the real holder of {score.ruled_out:,} cards. Use small weights, not 0.",
        score.worst.view,
    )
    found = f"It gains {gain.mean:.3f} ± {gain.error:.3f} over counting in {DEALS_SCORED} deals"
    advice = (
        "That is worse than no model: some weight is too bold, or points the wrong way."
        if gain.mean < 0
        else "Add another kind of evidence, or tune your weights by the calibration plot."
    )
    require(gain.mean >= LEAST_GAIN, f"{found}, and needs {LEAST_GAIN}. {advice}")
    return f"{found}."


CHECKS = (check_missed_chances, check_highest_ducks, check_combine, check_my_beliefs)
