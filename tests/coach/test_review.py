import random
import re
from dataclasses import replace

import pytest

from hearts_widget import (
    Candidate,
    Card,
    Classic,
    Decision,
    Expert,
    HeartsWidget,
    Match,
    MonteCarlo,
    Seat,
    review,
)
from hearts_widget.coach.exercises.examples import EXAMPLES
from hearts_widget.coach.review import grading
from hearts_widget.coach.review.drawing import review_html
from hearts_widget.coach.review.grading import Grade, grade
from hearts_widget.coach.review.result import Choice, DealReview
from hearts_widget.players import Random, ask
from tests.coach.verdicts import forget_verdicts

QUICK = Expert(samples=4, exploit=False)
# South is last to a trick that holds the queen, with a king that takes her and a four that ducks.
QUEEN_TO_DUCK = Match.from_position(
    "KS 4S 5C 9C 3D 8D 2H 6H", leader="west", trick="9S QS 2S", seed=1
)


def played(match, moves=None, south=Random()):  # noqa: B008
    """To the end of the first deal, or for so many moves."""
    while not match.deals[0].is_over and match.move_count != moves:
        bot = south if match.turn is Seat.SOUTH else Classic()
        match = match.after(ask(bot, match.view(match.turn)).move)
    return match


@pytest.fixture(scope="module")
def deal():
    return played(Match(seed=3))


def test_taking_a_queen_that_could_be_ducked_is_a_mistake():
    (mistake,) = review(QUEEN_TO_DUCK.after("KS")).mistakes
    assert (mistake.played, mistake.better) == ("KS", "4S")
    assert (mistake.deal, mistake.trick, mistake.index) == (1, 6, 0)
    assert mistake.position == QUEEN_TO_DUCK
    assert mistake.cost > 8 > 1 > mistake.stderr > 0 and mistake.severity == "blunder"
    assert (
        mistake.headline == f"K♠ was a blunder that cost {mistake.cost:.1f} points; 4♠ was better."
    )
    assert mistake.idea == "duck" and mistake.why.startswith("Duck. Your 4♠ loses to ")
    assert "The K♠ would win the trick, and the queen with it." in mistake.why


def test_the_hint_is_never_a_mistake():
    match = played(Match(seed=5), south=QUICK)
    choices = review(match, judge=QUICK).choices
    assert len(choices) > 5
    assert {(choice.cost, choice.why) for choice in choices} == {(0, "")}


@pytest.mark.parametrize("seed", range(3))
def test_hindsight_never_counts(seed):
    """Other hands, and another future, leave a choice's grade as it was."""
    match = played(Match(seed=seed), moves=20)
    while len(match.view("south").legal) < 2:
        match = played(match, match.move_count + 1)
    view = match.view("south")
    twin = view.sample(random.Random(seed))
    assert twin.deal.held != match.deal.held

    def grade_in(world):
        forget_verdicts()
        choices = review(played(world.after(view.legal[-1])), judge=QUICK).choices
        return replace(next(c for c in choices if c.index == match.move_count), position=match)

    assert grade_in(twin) == grade_in(match)


@pytest.mark.parametrize(
    ("figures", "is_mistake"),
    [
        ({"cost": 1.0, "stderr": 0.5}, True),
        ({"cost": 0.99, "stderr": 0.01}, False),
        ({"cost": 3.0, "stderr": 1.51}, False),
        ({"cost": 3.0, "stderr": float("inf")}, False),
        ({"cost": 9.0, "stderr": 0.1, "win_cost": 0.01, "win_stderr": 0.001}, False),
        ({"cost": 9.0, "stderr": 0.1, "win_cost": 0.1, "win_stderr": 0.06}, False),
        ({"cost": -2.0, "stderr": 0.1, "win_cost": 0.1, "win_stderr": 0.05}, True),
    ],
)
def test_a_mistake_is_both_large_and_clear(figures, is_mistake):
    assert Grade(QUEEN_TO_DUCK.view("south"), "KS", "4S", 0, **figures).is_mistake is is_mistake


@pytest.mark.parametrize(
    ("cost", "stderr", "severity", "shown"),
    [
        (0.5, 0.1, None, "0.5"),
        (0.7, 0.4, None, "0.7"),
        (0.97, 0.1, "slip", "0.9"),
        (1.0, 0.1, "mistake", "1.0"),
        (3.99, 0.1, "mistake", "3.9"),
        (4.0, 2.0, "blunder", "4.0"),
    ],
)
def test_a_move_is_graded_by_its_cost_and_the_figure_shown_agrees(cost, stderr, severity, shown):
    found = Grade(QUEEN_TO_DUCK.view("south"), "KS", "4S", 0, cost, stderr)
    assert (found.severity, found.price) == (severity, f"cost {shown} points")


def test_a_chance_missed_again_and_again_is_charged_once():
    game = HeartsWidget(seed=3817051107835699, target=20)
    game.pass_cards("9H QH KH")
    for card in ["3C", "6S", "7C", "8C", "9C", "AH", "JC", "QC", "4D", "QD", "KD", "AD", "8S"]:
        game.play(card)
    reviewed = review(game.match, judge=Expert(48, exploit=False))
    (deal,) = reviewed.deals
    (kept,) = [missed for missed in deal.missed_chances if missed.choices[-1].trick == 12]
    assert {10, 11, 12} <= {choice.trick for choice in kept.choices}
    assert sum(choice in deal.mistakes for choice in kept.choices) > 1
    assert sum(kept.charges.values()) == pytest.approx(max(each.cost for each in kept.choices))
    assert deal.cost < 0.6 * sum(choice.cost for choice in deal.choices)
    assert deal.cost + deal.luck == pytest.approx(deal.result)
    assert "counted once" in str(reviewed) and "wins in 100" not in review_html(reviewed)
    assert "before points start to fall" not in deal.choices[4].why


def test_a_chance_taken_a_trick_late_is_not_refunded_as_luck():
    start = Match.from_position("AD KD 3S 4C", leader="south", seed=1)
    later = Match.from_position("KD 3S 4C", leader="south", seed=1)
    missed = Choice(start.view(0), "AD", Card("3S"), 1.0, 5.0, 0.1, position=start)
    taken = Choice(later.view(0), Card("3S"), Card("3S"), 2.0, position=later.after("3S"))
    deal = DealReview(1, (missed, taken), 2.0)
    assert (deal.cost, deal.luck) == (1.0, 1.0) and deal.mistakes == (missed,)
    assert deal.missed_chances[0].repeats == (
        "The 3♠ was led at trick 11, which won back 4.0 points. It adds 1.0 points to Choices."
    )


def test_a_loss_that_has_come_is_not_joined_to_a_later_one_with_the_same_better_card():
    start = Match.from_position("AS 6S 4D 5D", leader="south", seed=1, played="2H 3H")
    facts = {"leader": "south", "seed": 1, "played": "2H 3H"}

    def cost(taken):
        later = Match.from_position("6S 4D 5D", taken=taken, **facts).view(0)
        position = start.after("AS")
        first = Choice(start.view(0), Card("AS"), Card("6S"), 0, 17, 0.1, position=start)
        second = Choice(later, Card("4D"), Card("6S"), 0, 8, 0.1, position=position)
        return DealReview(1, (first, second), None).cost

    taken = dict(enumerate(start.view(0).taken))
    assert cost(taken) == 17 and cost(taken | {0: (*taken[0], "QS")}) == 25


def test_the_best_move_is_one_where_a_tempting_card_would_have_cost_much():
    match = EXAMPLES["following-1"].match
    choice, tempting = (reviewed := review(match.after("QS"))).best_move
    assert choice.played == "QS" and tempting == review(match.after(tempting.played)).mistakes[0]
    assert tempting.cost > 2 and "Best move" in review_html(reviewed)
    assert review(match.after(tempting.played)).best_move is None


def last_two_tricks(scores):
    """South may duck, which gives West the queen, or take her."""
    return Match.from_position(
        ["KS 4S", "3D", "5D", "6D"],
        leader="west",
        trick="QS 2S 3S",
        taken={"north": "2H 3H 4H 5H 6H 7H", "east": "8H 9H TH JH QH KH AH"},
        scores=scores,
    ).view("south")


def test_where_the_match_is_at_stake_the_chance_to_win_judges():
    view = last_two_tricks(scores=(20, 90, 10, 50))  # ducking ends the match with North ahead
    assert not grade(view, "KS").is_mistake
    mistake = grade(view, "4S")
    assert mistake.better == "KS" and mistake.cost < 0 < mistake.win_cost
    assert "West would reach 100 and end the match with you behind" in mistake.why
    assert re.search(r"cut the chance to win the match from \d+% to 0%", mistake.headline)
    assert grade(last_two_tricks(scores=(0, 0, 0, 0)), "KS").win_cost is None


def test_choices_and_luck_add_up_to_the_result(deal):
    (reviewed,) = review(deal, "south", judge=QUICK).deals
    own, *others = deal.deals[0].points
    assert reviewed.result == pytest.approx(own - sum(others) / 3)
    jumps, before = [], 0
    for choice in reviewed.choices:
        jumps.append(choice.expected - before)
        before = choice.expected + reviewed.charges[choice.index]
    assert reviewed.luck == pytest.approx(sum(jumps) + reviewed.result - before)
    assert reviewed.cost > 0


def test_only_the_seats_real_choices_are_graded(deal):
    expected = [
        index
        for index, mover in enumerate(deal.movers)
        if mover is Seat.WEST and len(deal.at(index).view("west").legal) > 1
    ]
    choices = review(deal, "west", judge=QUICK).choices
    assert [choice.index for choice in choices] == expected
    assert [choice.played for choice in choices] == [deal.moves[index] for index in expected]


def test_unfinished_resigned_and_loaded_matches_are_reviewed(deal, tmp_path):
    part = deal.at(25)
    whole = review(deal, judge=QUICK).choices
    part.resign("south").save(tmp_path / "resigned.json")
    for match in (part, Match.load(tmp_path / "resigned.json")):
        reviewed = review(match, judge=QUICK)
        assert reviewed.choices == tuple(choice for choice in whole if choice.index < 25)
        assert reviewed.deals[0].result is None
        assert "So far" in review_html(reviewed)


def test_a_seat_with_no_choices_gets_an_empty_review(deal):
    reviewed = review(Match(seed=1), "east")
    assert reviewed.mistakes == reviewed.choices == ()
    assert "No choices to review yet" in reviewed._repr_html_()
    frame = reviewed.to_frame()
    assert frame.empty and list(frame) == list(review(deal, judge=QUICK).to_frame())


def test_the_frame_has_a_row_a_choice(deal):
    reviewed = review(deal, judge=QUICK)
    frame = reviewed.to_frame()
    assert list(frame.index) == [choice.index for choice in reviewed.choices]
    assert list(frame[frame.is_mistake].cost) == [mistake.cost for mistake in reviewed.mistakes]
    assert deal.at(0).after(frame.played[0]) == deal.at(1)


def test_an_interrupted_review_carries_on_where_it_stopped(deal, monkeypatch):
    weighed, weigh = [], grading.grade_against

    def interrupt_the_fourth(*arguments):
        weighed.append(arguments)
        if len(weighed) == 4:
            raise KeyboardInterrupt
        return weigh(*arguments)

    monkeypatch.setattr(grading, "grade_against", interrupt_the_fourth)
    judge = Expert(samples=2, seed=11)
    with pytest.raises(KeyboardInterrupt):
        review(deal, judge=judge)
    choices = review(deal, judge=judge).choices
    played = [(choice.view, choice.played) for choice in choices]
    assert sum(arguments[:2] in played for arguments in weighed) == len(choices) + 1


def test_only_a_long_review_shows_its_progress(deal, capsys):
    review(deal, judge=QUICK)
    assert capsys.readouterr().err == ""
    longer = deal
    while len(longer.deals) < 3:
        longer = longer.after(ask(Classic(), longer.view(longer.turn)).move)
    review(longer, judge=Expert(samples=1))
    assert "Reviewing" in capsys.readouterr().err


@pytest.mark.parametrize("judge", ["montecarlo", "treesearch", MonteCarlo(samples=40, seed=1)])
def test_other_searches_can_judge(judge):
    (mistake,) = review(QUEEN_TO_DUCK.after("KS"), judge=judge).mistakes
    assert mistake.better == "4S" and "averages" in mistake.why


def test_a_bot_with_candidates_can_judge():
    def judge(view):
        return Decision("4S", candidates=[Candidate("4S", -1, 0.3), Candidate("KS", 4, 0.4)])

    found = grade(QUEEN_TO_DUCK.view("south"), "KS", judge)
    assert (found.cost, found.stderr, found.is_mistake) == (5, 0.5, True)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"judge": "classic"}, ValueError, "Classic cannot judge"),
        ({"judge": "exprt"}, ValueError, "'exprt' is not a player"),
        ({"seat": "up"}, ValueError, "'up'"),
        ({"match": "game.json"}, TypeError, "needs a Match"),
    ],
)
def test_a_bad_argument_is_named(deal, arguments, error, words):
    with pytest.raises(error, match=words):
        review(**{"match": deal, **arguments})


def test_the_drawing_shows_pythons_figures(deal):
    reviewed = review(deal, judge=QUICK)
    html = review_html(reviewed)
    assert reviewed.mistakes
    worst = [missed.worst for missed in reviewed.deals[0].missed_chances]
    assert [each.loss for each in worst] == sorted((each.loss for each in worst), reverse=True)
    assert re.findall(r'data-move="(\d+)"', html) == [str(each.index) for each in worst]
    assert re.findall(r'"price"><b>(\w+)</b>: it (.*?)<', html) == [
        (each.severity.capitalize(), each.price) for each in worst
    ]
    assert "<script" not in html and "data-act=" not in html
