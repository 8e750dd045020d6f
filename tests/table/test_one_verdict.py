"""A move has one verdict and one reason, wherever it is asked for."""

import pytest

from hearts_widget import Candidate, Classic, Decision, Exercise, Match, Rules, review
from hearts_widget.coach.review.reviewer import turns_with_a_choice
from hearts_widget.core import parse_cards
from hearts_widget.grader.marks.habits.costliest import judged_mistake
from tests.coach.verdicts import forget_verdicts


def by_classics(seed, deals):
    match = Match(seed=seed, rules=Rules(target=1000))
    while len(match.deals) <= deals:
        match = match.after(Classic()(match.view(match.turn)).move)
    return match


@pytest.mark.parametrize("seed", [77006])
def test_all_six_give_the_same_verdict_and_reason(table, seed):
    match = by_classics(seed, 3)
    late = [turn for turn in turns_with_a_choice(match, match.view(0).seat) if turn.deal == 3][::-1]
    feedback, turn = next(
        (found, turn)
        for turn in late
        if (found := judged_mistake(turn.position.view(0), turn.move))
    )
    position, move, cards = turn.position, turn.move, list(map(str, parse_cards(turn.move)))
    verdict = (list(map(str, parse_cards(feedback.better))), feedback.why)

    forget_verdicts()
    game = table(coach=True, paused=True)
    game.match = position
    game.send("hint")
    assert (game["hint"]["cards"], game["hint"]["reason"]) == verdict

    forget_verdicts()
    game.send("play", card=cards[0])
    assert (game["mistake"]["better"], game["mistake"]["why"]) == verdict
    assert game["mistake"]["headline"] == feedback.headline

    forget_verdicts()
    game.send("take_back")
    number = game.send("practice")["answer"]["number"]
    mark = game.send("mark", number=number, cards=cards)["answer"]["mark"]
    assert (mark["best"], mark["explanation"].split("\n")[0]) == verdict and not mark["is_right"]

    forget_verdicts()
    deal = position.deal
    alone = Match(hands=deal.hands, first_pass=deal.pass_direction).after([*deal.moves, move])
    reviewed = review(alone)
    choice = reviewed.mistakes[-1]
    assert (choice.headline, choice.why, choice.cost) == (
        feedback.headline,
        feedback.why,
        feedback.cost,
    )

    for exercise in (reviewed.exercises()[-1], Exercise(position, "Which card?")):
        forget_verdicts()
        mark = exercise.check(move)
        assert (mark.best, mark.cost, mark.idea) == (choice.better, choice.cost, choice.idea)
        assert not mark and mark.explanation.startswith(choice.why)
        assert exercise.check(choice.better).explanation == choice.why


@pytest.mark.parametrize(("adviser", "is_mistake"), [("sound", False), ("expert", True)])
def test_a_tables_coach_and_review_use_its_adviser(table, adviser, is_mistake):
    game = table(by_classics(77007, 2), coach=True, adviser=adviser, paused=True)
    game.send("pass", cards=["AS", "QD", "JD"])
    assert bool(game["mistake"]) is is_mistake
    html = game.send("review", grade=True, deal=3)["answer"]["html"]
    assert ("relies on a guess" in html) is is_mistake


def test_an_adviser_judges_only_if_it_values_the_cards(table):
    def likes_the_king(view):
        return Decision("KS", candidates=[Candidate("KS", 0, 0.1), Candidate("4S", 5, 0.1)])

    match = Match.from_position("KS 4S AC", leader="west", trick="9S QS 2S", seed=1)
    for adviser, wrong in [("classic", "KS"), (likes_the_king, "4S")]:
        game = table(match, coach=True, adviser=adviser)
        game.send("play", card=wrong)
        assert game["mistake"]["played"] == [wrong]
    game = table(match, coach=True, adviser=lambda view: "KS")
    game.send("play", card="KS")
    assert game["mistake"] is None and game.said == []
    game = table(match, coach=True, adviser=lambda view: 1 / 0)
    game.send("play", card="KS")
    assert game.said[0].startswith("The adviser") and game.match.moves == ("KS",)
    assert "ZeroDivisionError" in game.send("review", grade=True)["error"]
