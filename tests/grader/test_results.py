import random
from functools import cache
from random import choice
from statistics import fmean, stdev

import numpy as np
import pytest

from hearts_widget import Classic, Decision, Match, Rules, Seat, compare
from hearts_widget.grader.bots.copying import pickle_bot, unpickle_bot
from hearts_widget.grader.replay import UNREPEATABLE
from hearts_widget.grader.scheduling import contest
from hearts_widget.players import ask
from hearts_widget.players.estimates import t_95

DEALS = 6
MOVES_MADE = []


def lowest(view):
    return Decision(view.legal[0], "It is my lowest.")


def highest(view):
    return view.legal[-1]


@cache
def triangle(n):
    return n and n + triangle(n - 1)


class Forgetful:
    """Plays as `lowest` does, as long as nothing is left over from another deal."""

    made = []  # noqa: RUF012

    def __init__(self):
        self.count = 0

    def __call__(self, view):
        Forgetful.added = getattr(Forgetful, "added", 0) + 1
        self.count += 1
        self.made.append(view)
        MOVES_MADE.append(triangle(3))
        counts = {self.count, len(self.made), len(MOVES_MADE), Forgetful.added}
        assert counts == {view.trick_number}
        return view.legal[0]


def gambler(view):
    picks = [random.choice(view.legal), choice(view.legal), np.random.choice(view.legal)]
    return Decision(picks[view.trick_number % 3], "Luck.")


def first_of_a_set(view):
    return next(iter(set(view.legal)))


def fails_late(view):
    if view.pass_direction == "across" and random.random() < 0.1:
        raise KeyError(object())
    return view.legal[0]


ENTRANTS = [lowest, highest, Forgetful, gambler, first_of_a_set, fails_late, "classic"]


def assert_same_rows(some, every):
    relative = ["flags", "rank", "behind", "behind_95"]
    rows = some.to_frame().drop(columns=["ms_a_move", "wall_ms_a_move", *relative])
    assert rows.equals(every.to_frame().loc[rows.index, rows.columns])


@cache
def by_hand(bot):
    """Each deal from each seat, with nothing of `compare`."""
    played = []
    for number in range(DEALS):
        for seat in Seat:
            first_pass = ("left", "right", "across", "hold")[number % 4]
            match = Match(seed=1_000_000 + number, first_pass=first_pass)
            while len(match.deals) == 1:
                player = bot if match.turn is seat else Classic()
                match = match.after(ask(player, match.view(match.turn)).move)
            played.append((match.deals[0], seat))
    return played


@pytest.fixture(scope="module")
def result():
    return compare(ENTRANTS, deals=DEALS, seed=1, jobs=2)


def test_the_figures_are_those_of_the_deals_played_by_hand(result):
    row, played = result.to_frame().loc["highest"], by_hand(highest)
    own = [deal.points[seat] for deal, seat in played]
    others = [(sum(deal.points) - deal.points[seat]) / 3 for deal, seat in played]
    assert row.points == pytest.approx(fmean(own))
    assert row.margin == pytest.approx(fmean(others) - fmean(own))
    assert row.moons == sum(deal.shooter is seat for deal, seat in played)
    assert row.queens == sum(
        "QS" in trick.cards and trick.winner is seat
        for deal, seat in played
        for trick in deal.tricks
    )
    assert [deal.points for deal in result.worst_deals("highest", 5)] == sorted(own)[::-1][:5]


def test_an_interval_is_paired_deal_by_deal(result):
    high, low = ([deal.points[seat] for deal, seat in by_hand(bot)] for bot in (highest, lowest))
    gaps = (np.array(high) - low).reshape(DEALS, 4).mean(axis=1)
    mean, error = result.difference("highest", "lowest")
    assert mean == pytest.approx(fmean(gaps))
    assert error == pytest.approx(2.571 * stdev(gaps) / DEALS**0.5, rel=0.003)


@pytest.mark.parametrize(("degrees", "t"), [(1, 12.706), (5, 2.571), (30, 2.042), (199, 1.972)])
def test_students_t(degrees, t):
    assert t_95(degrees) == pytest.approx(t, abs=0.01)


def test_each_deal_starts_from_a_fresh_copy(result):
    assert list(result.failures) == ["fails_late"]
    assert result.difference("Forgetful", "lowest") == (0, 0)
    assert MOVES_MADE == []


def test_equal_entrants_share_a_place_and_cannot_be_told_apart(result):
    standings = {standing.name: standing for standing in result.standings}
    assert standings["lowest"].rank == standings["Forgetful"].rank
    assert "Forgetful" in standings["lowest"].close_to
    assert result.to_frame().points.dropna().is_monotonic_increasing


def test_nothing_depends_on_jobs_order_blocks_or_the_callers_generators(result, monkeypatch):
    random.seed(99)
    np.random.seed(99)
    monkeypatch.setenv("PYTHONHASHSEED", "99")
    monkeypatch.setattr(contest, "DEALS_A_BLOCK", 4)
    again = compare([fails_late, first_of_a_set, gambler], deals=DEALS, seed=1, jobs=1)
    assert_same_rows(again, result)
    assert again.worst_deals("gambler", 10) == result.worst_deals("gambler", 10)


def test_a_bots_sets_are_filled_in_one_order_and_stay_shared():
    def bot_with(cards):
        kept = set(cards)
        return {"kept": kept, "same": kept}

    cards = [f"{rank}{suit}" for rank in "23456789" for suit in "CDHS"]
    one, other = (unpickle_bot(pickle_bot(bot_with(order))) for order in (cards, cards[::-1]))
    assert list(one["kept"]) == list(other["kept"]) == list(set(cards))
    assert one["same"] is one["kept"]


def test_a_failure_that_hangs_on_luck_is_reproduced(result):
    state = random.getstate()
    assert result.failures["fails_late"].reason == "It raised KeyError: <object object>."
    with pytest.raises(KeyError):
        result.failures["fails_late"].reproduce()
    assert random.getstate() == state


def test_a_worst_deal_opens_at_its_start_with_the_bots_reasons(result):
    deal = result.worst_deals("gambler")[0]
    game = deal.open()
    assert (game.match, game.seat, game.paused, game.reveal) == (deal.match, deal.seat, True, True)
    assert game.names[deal.seat] == "gambler"
    assert len(set(game.names)) == 4
    assert game._session.snapshot()["timeline"]["cursor"] == 0
    assert game._scene().view == deal.match.at(0).view(deal.seat)
    own = [each for each in game.decisions if each.view.seat is deal.seat]
    assert [each.reason for each in own[-13:]] == ["Luck."] * 13


def test_a_worst_deal_ends_with_its_last_trick(result):
    game = result.worst_deals("lowest")[0].open()
    game._session.look(game.match.move_count)
    assert [deal["number"] for deal in game._session.snapshot()["timeline"]["deals"]] == [1]
    assert game.view.hand == ()
    assert game.match.scores == game.match.deal.points


def test_a_move_that_cannot_be_repeated_is_given_no_reason(tmp_path):
    mood = tmp_path / "mood"

    def moody(view):
        return Decision(view.legal[-mood.exists()], "I felt like it.")

    deal = compare([moody], deals=1).worst_deals("moody")[0]
    mood.touch()
    game = deal.open()
    assert game.match == deal.match
    plays = [each for each in game.decisions[4:] if each.view.seat is deal.seat]
    assert all((each.reason == UNREPEATABLE) == (len(each.view.legal) > 1) for each in plays)


def test_the_leaderboard_shows_the_frames_figures(result):
    html = result._repr_html_()
    for name, row in result.to_frame().dropna(subset="points").iterrows():
        assert f'<bdi>{name}</bdi></th><td class="points">{row.points:.2f}<' in html
    assert result.verdict in html.replace("\xa0", " ")
    assert "&lt;object object&gt;" in html
    assert "5 s a move" in html


def test_an_unknown_name_gets_a_suggestion(result):
    with pytest.raises(ValueError, match="Did you mean 'lowest'"):
        result.difference("lowets", "highest")


def test_without_processes_the_figures_are_the_same(result, in_pyodide):
    entrants = [each for each in ENTRANTS if each is not first_of_a_set]
    assert_same_rows(in_pyodide(entrants, deals=DEALS, seed=1), result)


def test_the_verdict_says_whether_there_is_a_winner(in_pyodide):
    close = in_pyodide({"one": lowest, "two": lowest}, deals=3)
    assert "one cannot be told apart from two" in repr(close)
    assert "classic is clearly first" in repr(in_pyodide(["random", "classic"], deals=15))


def test_entrants_with_one_name_are_kept_apart(in_pyodide):
    entrants = [lambda view: view.legal[0], lambda view: view.legal[-1], Classic(), Classic]
    names = in_pyodide(entrants, deals=1).to_frame().index
    assert sorted(names) == ["Classic", "Classic (2)", "lambda", "lambda (2)"]
    names = in_pyodide({7: lowest, "7": lowest, "7 (2)": lowest}, deals=1).to_frame().index
    assert sorted(names) == ["7", "7 (2)", "7 (3)"]


def test_the_deals_follow_the_house_rules():
    rules = Rules(moon="best", pass_cycle=("right", "hold", "right"), must_break_hearts=False)

    def leads_hearts(view):
        return max(view.legal, key=lambda card: card.suit == "H")

    result = compare([leads_hearts, "classic"], deals=2, seed=5, rules=rules)
    deals = {each.seed: each.match.deal for each in result.worst_deals("leads_hearts", 8)}
    assert [deals[seed].pass_direction for seed in sorted(deals)] == ["right", "hold"]
    assert all(deal.rules == rules for deal in deals.values())
    assert result.to_frame().points["classic"] == 6.5


def test_a_match_that_ends_with_its_first_deal_is_graded(in_pyodide):
    short = in_pyodide([highest], deals=2, rules=Rules(target=1))
    assert_same_rows(short, in_pyodide([highest], deals=2))
    assert short.worst_deals("highest")[0].open().match.is_over


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"entrants": []}, "no entrants"),
        ({"entrants": lowest}, "must be a list of bots"),
        ({"entrants": ["clasic"]}, "'clasic' is not a player"),
        ({"entrants": "no such folder"}, "Cannot read the folder"),
        ({"against": "nobody"}, "'nobody' is not a player"),
        ({"against": None}, "two entrants or more"),
        ({"deals": 0}, "deals must be a whole number"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"rules": "standard"}, "is not a named game"),
        ({"rules": 100}, "rules must be a Rules"),
        ({"jobs": 0}, "jobs must be 1 or more"),
        ({"move_seconds": float("nan")}, "move_seconds must be a number above 0"),
        ({"memory_mb": "1 GB"}, "memory_mb must be a number above 0"),
    ],
)
def test_bad_arguments_are_named(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        compare(**{"entrants": [lowest], **options})


@pytest.mark.parametrize("deals", [1, 2, 8])
def test_entrants_are_close_exactly_when_their_difference_is_not_clear(in_pyodide, deals):
    bots = ["random", "beginner", "classic", "classic", lambda view: view.legal[-1]]
    result = in_pyodide(bots, deals=deals)
    names = [each.name for each in result.standings]
    for each in result.standings:
        others = (name for name in names if name != each.name)
        close = [name for name in others if not result.difference(each.name, name).is_clear]
        assert list(each.close_to) == close
