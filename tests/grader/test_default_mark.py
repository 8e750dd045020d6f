"""The default mark, and the flags that go with a starter."""

import random

import pytest

from hearts_widget.grader.marks.default_mark import mark_on_scale, mark_scale

from .courses import DUCKER, LOWEST

USUAL = {"random": 13.0, "beginner": 9.0, "classic": 7.0}
CLASSIC = "from hearts_widget import Classic\nbot = Classic()"
RANDOM = "from hearts_widget.players.simple import Random\ndef bot(view): return Random()(view)"


@pytest.mark.parametrize(
    ("changes", "marks"),
    [
        ({}, {20: 40, 13: 40, 11: 50, 9: 60, 8: 72.5, 7: 85, 6.5: 92.5, 6: 100, 0: 100}),
        ({"starter": 15}, {15: 40, 13: 40, 11: 50}),
        ({"starter": 11}, {13: 40, 11: 40, 10: 50, 9: 60, 7: 85}),
        ({"starter": 9}, {9: 40, 8: 62.5, 7: 85, 6: 100}),
        ({"starter": 7}, {9: 40, 7: 40, 6.5: 70, 6: 100}),
        ({"starter": 5}, {6: 40, 5: 40, 4.5: 70, 4: 100}),
        ({"beginner": 14}, {13: 40, 10: 62.5, 7: 85}),
        ({"beginner": 6.5}, {13: 40, 10: 62.5, 7: 85, 6: 100}),
        ({"beginner": 7}, {10: 62.5, 7: 85}),
        ({"random": 6}, {7: 40, 6: 40, 5: 100}),
    ],
)
def test_the_scale_runs_straight_between_the_levels_that_are_left(changes, marks):
    scale = mark_scale(USUAL | changes)
    assert {points: mark_on_scale(points, scale) for points in marks} == pytest.approx(marks)


def test_in_any_order_of_the_ladder_fewer_points_never_earn_less():
    rng = random.Random(0)
    for _ in range(300):
        ladder = {player: rng.randrange(10, 18) / 2 for player in (*USUAL, "starter")}
        scale = mark_scale(ladder)
        marks = [mark_on_scale(quarters / 4, scale) for quarters in range(12, 40)]
        assert marks == sorted(marks, reverse=True) and (marks[0], marks[-1]) == (100, 40)
        assert mark_on_scale(ladder["random"], scale) == 40
        assert mark_on_scale(ladder["starter"], scale) == 40
        assert mark_on_scale(ladder["starter"] - 0.99, scale) < 100


@pytest.mark.parametrize("against", ["classic", "random", None])
def test_bots_that_play_as_the_ladder_does_get_its_marks(write, in_pyodide, against):
    files = {"random.py": RANDOM, "classic.py": CLASSIC, "broken.py": "def bot(view): 1 / 0"}
    files["beginner.py"] = RANDOM.replace("Random", "Beginner")
    result = in_pyodide(write(files), deals=6, seed=1, against=against)
    assert result.marks() == {"beginner.py": 60, "broken.py": 0, "classic.py": 85, "random.py": 40}
    assert result.marks(lambda row: "random" in row.beats)["random.py"] == 0


def test_an_untouched_starter_gets_40_and_a_flag(write, in_pyodide):
    starter = write({"starter.py": DUCKER}, "given") / "starter.py"
    files = {"a.py": f"# Mine\n{DUCKER}\n\n", "b.py": DUCKER.replace("losers", "safe")}
    result = in_pyodide(write(files | {"c.py": LOWEST}), deals=6, seed=1, starter=starter)
    assert result.marks() == {"a.py": 40, "b.py": 40, "c.py": 40}
    assert result.flags == {
        "a.py": "Its code is the starter's, unchanged.",
        "b.py": "Chose as the starter did in every position compared.",
    }


def test_work_in_a_helper_is_a_change(write, in_pyodide):
    given = {"main.py": "from rules import bot", "rules.py": LOWEST}
    starter = write(given, "given") / "main.py"
    works = {"a": write(given, "a"), "b": write(given | {"rules.py": DUCKER}, "b")}
    flags = in_pyodide(works, deals=0, checks=[check_one], starter=starter).flags
    assert flags == {"a": "Its code is the starter's, unchanged."}


def test_only_a_built_in_that_the_starter_does_not_call_is_flagged(write, in_pyodide):
    search = "from hearts_widget import MonteCarlo\ndef bot(view): return MonteCarlo(1)(view)"
    starter = write({"starter.py": search}, "given") / "starter.py"
    folder = write({"a.py": search.replace("1", "2"), "b.py": CLASSIC})
    assert list(in_pyodide(folder, deals=1, seed=1).flags) == ["a.py", "b.py"]
    assert list(in_pyodide(folder, deals=1, seed=1, starter=starter).flags) == ["b.py"]
    assert list(in_pyodide(folder, deals=1, seed=1, checks="where-is-the-queen").flags) == ["b.py"]


def check_one(one):
    assert one == 1


def check_two(two):
    assert two == 2


def test_checks_give_their_share_and_with_a_bot_the_mean(write, in_pyodide):
    files = {"a.py": f"{CLASSIC}\none = 1", "b.py": "one, two = 1, 2\ndef bot(view): 1 / 0"}
    folder, checks = write(files), [check_one, check_two]
    assert in_pyodide(folder, deals=0, checks=checks).marks() == {"a.py": 50, "b.py": 100}
    assert in_pyodide(folder, deals=6, seed=1, checks=checks).marks() == {"a.py": 67.5, "b.py": 50}


def test_the_mark_is_multiplied_by_the_share_of_choices_without_a_fault(write, in_pyodide):
    # It fails once a sitting, at the last trick, where the card played for it is its own anyway.
    slips = "from hearts_widget import Classic\ndef bot(view):\n"
    slips += "    return Classic()(view) if len(view.hand) > 1 else None"
    result = in_pyodide(write({"a.py": slips}), deals=6, seed=1, on_fault="substitute")
    deals = [result._contest.deal(each.sitting) for each in result._contest.totals["a.py"].sittings]
    views = [view for deal in deals for view in deal.views_given([deal.seat])]
    sound = sum(len(view.legal) > 1 and not view.is_passing for view in views)
    assert result.marks() == {"a.py": round(85 * sound / (sound + 24), 2)}


def test_a_starter_that_only_raises_sets_no_level_when_moves_are_substituted(write, in_pyodide):
    starter = write({"starter.py": "def bot(view): raise NotImplementedError"}, "given")
    folder, options = write({"a.py": DUCKER}), {"deals": 4, "seed": 1, "on_fault": "substitute"}
    result = in_pyodide(folder, starter=starter / "starter.py", **options)
    assert list(result._ladder.totals) == ["random", "beginner", "classic"]
    assert result.marks() == in_pyodide(folder, **options).marks()
