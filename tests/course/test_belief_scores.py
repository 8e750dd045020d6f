from math import log
from statistics import fmean

import pytest
from bs4 import BeautifulSoup

from hearts_widget import Rules, score_beliefs
from hearts_widget.core import SEATS


def west_has_the_spades(view):
    return {card: [1, 9, 1, 1] for card in view.unseen if card.suit == "S"}


@pytest.fixture(scope="module")
def result():
    return score_beliefs({"<b>mine": west_has_the_spades, "plain": "counting"}, deals=6, seed=1)


def test_log_loss_is_the_mean_surprise_at_the_real_holders():
    views = []

    def model(view):
        views.append(view)
        return west_has_the_spades(view)

    result = score_beliefs(model, table="beginner", deals=1, rules=Rules(pass_cycle="right"))
    assert [view.trick_number for view in views] == list(range(1, 14))
    assert views[0].pass_direction == "right"
    first = result.worst_guess(model).match.at(4).deal
    losses = [
        -log(view.chances(west_has_the_spades)[card][seat])
        for view in views
        for seat in SEATS
        for card in view.unseen
        if card in first.held[seat]
    ]
    assert result.to_frame().loc["model", "log_loss"] == pytest.approx(fmean(losses))


def test_gains_are_over_counting_on_the_same_positions(result):
    frame = result.to_frame()
    assert list(frame.index) == ["counting", "plain", "<b>mine"]
    assert frame.loc["plain", ["gain", "gain_95"]].tolist() == [0, 0]
    assert frame["gain"].tolist() == pytest.approx(frame["log_loss"].iloc[0] - frame["log_loss"])
    assert result.gain(west_has_the_spades) == tuple(frame.loc["<b>mine", ["gain", "gain_95"]])
    again = score_beliefs("counting", deals=6, seed=1).to_frame()
    assert again["log_loss"].tolist() == [frame.loc["plain", "log_loss"]]


def test_the_drawing_has_the_leaderboard_and_both_charts(result):
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    assert [name.text for name in page.select("tbody bdi")] == list(result.scores)
    calibration, by_trick = page.select("figure")
    assert len(by_trick.select(".baseline circle")) == 13
    assert len(calibration.select(".baseline circle")) == len(result.scores["plain"].calibration)


def test_the_worst_guess_opens_on_the_table_with_the_models_beliefs(result):
    guess = result.worst_guess("<b>mine")
    assert guess.chance < 0.1 and guess.card in guess.match.deal.held[guess.holder]
    game = guess.open()
    (decision,) = game.decisions
    assert game.paused and game.reveal and decision.view == guess.view
    assert decision.beliefs[guess.card][guess.holder] == guess.chance
    assert "The real holder" in guess._repr_html_()


def test_ruling_out_the_truth_is_counted_and_leaves_the_loss_finite():
    def sure(view):
        if "QS" not in view.unseen or not 0 < view.chances()["QS"]["west"] < 1:
            return {}
        return {"QS": [0, 1, 0, 0]}

    result = score_beliefs([sure], deals=4)
    row = result.to_frame().loc["sure"]
    assert row["ruled_out"] > 0 and row["log_loss"] < 2
    assert "no chance of holding Q♠" in str(result.worst_guess(sure))


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        ([lambda view: {}, lambda view: {}], {}, "Two models are called"),
        ("classic", {}, "not a belief model"),
        (lambda view: {view.hand[0]: [1] * 4}, {}, "cannot be scored. .* own hand"),
        (lambda view: None, {}, "`return` missing"),
        ("counting", {"deals": 0}, "deals must be"),
        ("counting", {"table": ["classic"] * 3}, "table must be a list of four"),
    ],
)
def test_bad_input_is_named(models, options, message):
    with pytest.raises(ValueError, match=message):
        score_beliefs(models, **{"deals": 1, **options})
