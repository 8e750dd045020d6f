import re
from itertools import islice

import pytest

from hearts_widget import Classic, Exercise, Expert, Idea, Match, Rules, review
from hearts_widget.coach.exercises.appraisal import Appraisal
from hearts_widget.coach.review.grading import grade
from hearts_widget.coach.show_me import demonstrate, tempting_alternative
from hearts_widget.players.ideas.equals import are_equals, distinct_moves

SOUND = Expert(exploit=False)
STRONG_HAND = Match(seed=1, hands=["♠AKQJ ♥AKQJ109 ♦2 ♣43", None, None, None])
OVER_THE_QUEEN = Match.from_position(
    "KS 4S 5C 9C 3D 8D 2H 6H", leader="west", trick="9S QS 2S", seed=1
)


def hints(match):
    """Expert plays South against Classic for one deal, and gives its Decisions."""
    while not match.deals[0].is_over:
        decision = (Expert(16) if match.turn == 0 else Classic())(match.view(match.turn))
        if match.turn == 0 and len(decision.view.legal) > 1:
            yield decision
        match = match.after(decision.move)


def test_a_hint_leads_with_an_idea_that_fits_and_speaks_plainly():
    told = list(hints(Match(seed=3)))
    for hint in told:
        assert len(hint.reason.split()) <= 50
        assert not re.search("network|sample|standard error|imagined|too close", hint.reason)
        if hint.idea:
            assert hint.reason.startswith(f"{hint.idea.heading}. ")
            assert hint.move in hint.idea.moves(hint.view)
    assert sum(hint.idea is not None for hint in told) > len(told) / 2


def test_a_moon_is_announced_at_the_pass_and_then_carried_on():
    first, second = islice(hints(STRONG_HAND), 2)
    assert first.reason.startswith("Shoot the moon. I try for every point: it works")
    assert second.reason.startswith("Shoot the moon. I keep going")


def test_a_moon_is_called_off_once_when_another_seat_takes_a_point():
    hands = ["♠AKQ ♥AQJ ♦2", "♠32 ♥K ♦A543", "♠54 ♥32 ♦876", "♠76 ♥54 ♦KQJ"]
    taken = {"south": "6H 7H 8H 9H TH"}
    match = Match.from_position(hands, leader="south", taken=taken).after("AS 2S 4S 6S")
    spoilt = match.after("QH KH 2H 4H 3S 5S 7S")
    assert "My moon is off: West has points." in Expert()(spoilt.view(0)).reason
    assert "moon" not in Expert()(spoilt.after("KS").view(0)).reason


def test_the_hint_does_not_call_a_mistake_as_good_as_its_own_card():
    match = Match(seed=17, rules=Rules(passing=False)).after("2C JC")
    hint, (choice,) = SOUND.advise(match.view(0)), review(match.after("8C")).choices
    assert hint.move == choice.better == "AC" and choice.cost > 1
    assert hint.idea == choice.idea and "8♣ will do" not in hint.reason


def test_a_card_that_the_hint_calls_equal_costs_nothing():
    view = Match.from_position("5S 4S AS 3D 8D", leader="north", trick="KS 2S", seed=1).view(0)
    hint = Expert()(view)
    (other,) = {"5S", "4S"} - {hint.move}
    assert f"The {other[0]}♠ will do as well." in hint.reason
    assert grade(view, other, Expert(16)).cost == 0


def test_a_mistake_becomes_an_exercise_that_keeps_the_reviews_verdicts():
    report = review(OVER_THE_QUEEN.after("KS"))
    (mistake,), (exercise,) = report.mistakes, report.exercises()
    assert exercise.match == mistake.position and exercise.idea == mistake.idea == "duck"
    assert exercise.check(mistake.better) and not exercise.check(mistake.played)
    assert exercise.mark.explanation.startswith(mistake.why)


def test_a_mistaken_pass_made_out_of_turn_is_asked_of_the_seat_that_made_it():
    match = Match(seed=1, hands=[None, "♠AKQ ♥J52 ♦K542 ♣1043", None, None])
    (exercise,) = review(match.after("2H 2D 3C", "west"), "west").exercises()
    assert exercise.question == "Which three cards do you pass to North?"
    assert exercise.match.view(exercise.match.turn).hand == match.view("west").hand


def test_generated_exercises_repeat_by_seed_and_have_one_clear_answer():
    first, second = Exercise.generate("Duck", count=2, seed=5)
    assert Exercise.generate("duck", seed=5)[0].match == first.match != second.match
    assert Exercise.generate("duck", seed=6)[0].match != first.match
    view = first.match.view("south")
    best, runner_up, *_ = (judged := Appraisal(view, distinct_moves(view), 256, 9)).ranked()
    assert first.idea == "duck" and best in Idea("duck").moves(view)
    assert judged.cost(runner_up, best).mean > 0.5
    assert first.check(best).idea == "duck" and not first.check(runner_up)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"idea": "finesse"}, "duck, win clean"), ({"count": 201}, "200"), ({"count": 0}, "count")],
)
def test_a_bad_request_for_exercises_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Exercise.generate(**options)


def test_show_me_stops_at_the_trick_where_the_lines_part():
    view = OVER_THE_QUEEN.view(0)
    assert tempting_alternative(view, view.legal[0], SOUND) == "KS"
    better, worse = demonstrate(view, view.legal[0], view.legal[1], SOUND).lines
    assert (better.match.moves, worse.match.moves) == (("4S",), ("KS",))
    assert better.caption.startswith("North wins trick 6, with 13 points in it.")
    assert worse.caption.startswith("You win trick 6, with 13 points in it.")


@pytest.mark.parametrize("moves", [0, 7, 30])
def test_show_me_fits_what_the_seat_knows_and_not_the_hidden_hands(moves):
    match = Match(seed=4, rules=Rules(jack_of_diamonds=True, moon="best"))
    while match.move_count < moves or match.turn != 0 or len(match.view(0).legal) < 2:
        match = match.after(Classic()(match.view(match.turn)).move)
    view = match.view(0)
    hint = (adviser := Expert(16))(view)
    rival = tempting_alternative(view, hint.move, adviser)
    showing = demonstrate(view, hint.move, rival, adviser)
    imagined = showing.start.view(0)
    assert not are_equals(view, hint.move, rival)
    assert (imagined.hand, imagined.trick, imagined.points) == (view.hand, view.trick, view.points)
    assert showing.start.view(1).hand != match.view(1).hand
    assert len({line.match.move_count for line in showing.lines}) == 1
