import re

import pytest

from hearts_widget import Candidate, Decision, Expert, IllegalMoveError, Match, Rules
from hearts_widget.coach.exercises.examples import EXAMPLES
from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.coach.review.grading import grade
from hearts_widget.core import parse_cards, sort_cards
from hearts_widget.players.ideas.equals import distinct_moves, runs_of_equals

UNDER_THE_KING = Match.from_position(
    "QS 5S 4S 9H AD",
    leader="north",
    trick="KS 2S",
    taken={"west": "2H 3H 4H", "east": "5H 6H"},
    seed=1,
)
QUICK = Expert(32, exploit=False)
PASSING = EXAMPLES["passing-2"].match


def marker(match=UNDER_THE_KING, **options):
    return Marker(match.view(match.turn), judge=QUICK, **options)


def test_without_an_answer_right_means_within_the_tolerance_of_the_coachs_choice():
    wrong = marker().mark("4S")
    assert marker().mark("q♠") and not wrong
    assert wrong.headline == "Not 4♠. The coach’s choice is Q♠."
    assert marker(tolerance=wrong.cost).mark("4S")
    assert not marker(tolerance=wrong.cost - 0.01).mark("4S")


def test_the_explanation_gives_the_figures_of_the_search():
    mark = marker(lesson="Drop her.").mark("5S")
    found = grade(UNDER_THE_KING.view(0), "5S", QUICK)
    gap = found.cost
    assert mark.cost == pytest.approx(gap) and mark.costs == {"4S": gap, "5S": gap, "QS": 0}
    finding = f"Over {found.deals} imagined deals, Q♠ did better: 5♠ cost {gap:.1f} points, "
    finding += "which is a blunder."
    idea, lesson, figures = mark.explanation.splitlines()
    assert mark.idea == "drop the queen" and idea.startswith("Drop the queen. North’s K♠ beats")
    assert (lesson, figures) == ("Drop her.", finding) and "5♠ leaves you the Q♠" in idea


def test_the_authors_answer_decides_and_expert_is_still_quoted_truly():
    marks = {card: marker(answer="4S").mark(card) for card in ("4S", "QS")}
    assert marks["4S"] and not marks["QS"]
    assert marks["QS"].headline == "Not Q♠. The answer is 4♠."
    said = "The coach disagrees with the answer. Over .* Q♠ did better: 4♠ cost"
    assert all(re.match(said, mark.explanation) for mark in marks.values())
    assert all(map(marker(answer=["4S", "QS"]).mark, marks))


def test_equal_cards_and_equal_passes_get_equal_marks():
    equal = marker(answer="4S").mark("5S")
    assert equal and equal.headline == "Right: 5♠ is the equal of 4♠ here."
    assert marker().mark("4S").cost == marker().mark("5S").cost
    passes = marker(PASSING, answer="2D 3S KH")
    assert passes.mark("6D 5S KH") and not passes.mark("6D 7S KH")


@pytest.mark.parametrize(
    ("hand", "facts", "runs"),
    [
        ("JS QS KS", {}, ["JS", "QS", "KS"]),
        ("TD JD QD", {}, ["TD JD QD"]),
        ("TD JD QD", {"rules": Rules(jack_of_diamonds=True)}, ["TD", "JD", "QD"]),
        ("4S 6S 8S", {"trick": "5S 7S", "leader": "north"}, ["4S 6S", "8S"]),
        ("4H 6H 9H", {"played": "5H"}, ["4H 6H", "9H"]),
    ],
)
def test_cards_are_equal_when_nothing_can_tell_them_apart(hand, facts, runs):
    view = Match.from_position(hand, **{"leader": "south", "played": "AH KH QH JH"} | facts).view(0)
    assert [" ".join(run) for run in runs_of_equals(view)] == runs


def test_passing_the_two_of_clubs_is_not_passing_the_three():
    view = Match(hands=["...AKQJT98765432", None, None, None]).view(0)
    assert list(map(str, distinct_moves(view))) == ["2C KC AC", "QC KC AC"]


def test_a_mark_depends_on_neither_hidden_hands_nor_earlier_answers():
    used = marker(PASSING)
    assert used.mark("9H JH KH") and not used.mark("2D 3D 3S")
    reshuffled = Match(seed=2, hands=[PASSING.view(0).hand, None, None, None])
    assert used.mark("QS 7S 6D") == marker(reshuffled).mark("6d, 7s, qs")


def test_where_the_match_is_at_stake_the_chance_to_win_decides():
    # Giving North the queen ends the match with West ahead.
    facts = {"trick": "KS 2S", "scores": (40, 10, 90, 50), "taken": {"east": "2H", "west": "3H"}}
    match = Match.from_position("QS 4S 3D 4D 5D", leader="north", **facts)
    mark = Marker(match.view(0)).mark("QS")
    assert not mark and "chance to win the match" in mark.explanation


def test_a_gap_within_the_error_is_not_passed_off_as_a_finding():
    def unsure(view):
        return Decision("QS", candidates=[Candidate("QS", 0, 2), Candidate("4S", 3, 2)])

    mark = Marker(UNDER_THE_KING.view(0), judge=unsure).mark("4S")
    assert mark and mark.explanation.endswith("the gap between Q♠ and 4♠ could be chance.")


def test_a_forced_card_is_right():
    mark = marker(Match(seed=1, first_pass="hold")).mark("2C")
    assert mark and mark.explanation == "2♣ is the only legal card."


@pytest.mark.parametrize(
    ("match", "answer", "message"),
    [
        (UNDER_THE_KING, "9H", "9♥ is not a legal answer. Spades were led"),
        (UNDER_THE_KING, "AS", "You do not hold A♠"),
        (UNDER_THE_KING, "4Z", "'4Z' is not a card"),
        (UNDER_THE_KING, "4S 5S", "one card, not 2"),
        (UNDER_THE_KING, "", "one card, not none"),
        (UNDER_THE_KING, 4, "4 is not a card"),
        (PASSING, "QS", "three cards, not 1"),
        (PASSING, "QS QS 3S", "Q♠ is repeated"),
    ],
)
def test_an_answer_that_is_no_move_says_why(match, answer, message):
    with pytest.raises(IllegalMoveError, match=message):
        marker(match).mark(answer)


@pytest.mark.parametrize(
    "options", [{"answer": "9H"}, {"answer": ""}, {"tolerance": -1}, {"tolerance": float("nan")}]
)
def test_an_authors_mistake_is_refused_at_once(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        marker(**options)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_states_every_fact_and_expert_agrees_with_its_answer(name):
    example = EXAMPLES[name]
    view = example.match.view("south")
    assert Marker(view, tolerance=0).mark(example.answer)
    if example.position:
        assert view.start.gone == sort_cards(parse_cards(example.position["played"]))
