import json
import random

import pytest
from bs4 import BeautifulSoup

from hearts_widget import Classic, Decision, Expert, Match, MonteCarlo, TreeSearch

PANELS = ("", "knows", "believes", "imagines", "concludes", "compare")
QUICK = MonteCarlo(samples=4, seed=7)


def inspect(session, **fields):
    receipt = session.send("inspect", **fields)
    assert "error" not in receipt and not session.said
    answer = json.loads(json.dumps(receipt["answer"], allow_nan=False))
    return answer, BeautifulSoup(answer["html"], "html.parser")


def points(page, selector="tr[data-move]"):
    return {each["data-move"]: float(each["data-points"]) for each in page.select(selector)}


def expected(decision):
    return {str(candidate.move): candidate.points for candidate in decision.candidates}


@pytest.fixture
def watched(table):
    """Four computers, just after a play that was a real choice."""

    def watched(player=QUICK):
        session = table(seed=19, passing=False, players=[player] * 4)
        while len(session.step().view.legal) < 3:
            pass
        return session

    return watched


def test_before_any_move_it_offers_a_hint_which_it_then_shows(table):
    session = table(seed=1, adviser=Expert(samples=8))
    assert inspect(session, can_hint=True)[1].select("[data-act=hint]")
    hint = session.hint()
    answer, page = inspect(session)
    assert points(page) == expected(hint) and set(answer["badges"]) == set(hint.move)
    assert not inspect(session, panel="believes")[1].select(".true")


def test_it_follows_the_cursor_and_repeats_an_old_search_exactly(watched):
    session = watched()
    cursor, decision = session.match.move_count, session.decisions[-1]
    before = [inspect(session, panel=panel, step=2)[0] for panel in PANELS]
    for _ in range(20):
        session.step()
    session.send("look", cursor=cursor)
    assert [inspect(session, panel=panel, step=2)[0] for panel in PANELS] == before
    assert points(inspect(session)[1]) == expected(decision)


def test_a_live_opponents_decision_is_the_same_blank_whatever_it_holds(table):
    session = table(seed=19, passing=False, players=QUICK)
    session.click_until(lambda _: session.match.move_count > 5 and session["focus"]["seat"] != 0)
    twin = table(session.match.view(0).sample(random.Random(1)), players=QUICK, paused=True)
    for panel in PANELS:
        answer, page = inspect(session, panel=panel, inside=True)
        assert answer == inspect(twin, panel=panel, inside=True)[0]
        assert not page.select(".chip") and answer["badges"] == {}
    session.handle(answer["intents"]["reveal"])
    assert inspect(session)[1].select_one(".heading")["data-chosen"] == session.match.moves[-1]


def test_a_finished_deal_is_open_but_truth_marks_need_reveal(table):
    session = table(seed=19, passing=False, players=MonteCarlo(samples=1))
    session.click_until(lambda _: len(session.match.deals) == 2)
    choice = next(each for each in session.line.computer_moves if each.decision.candidates)
    session.send("look", cursor=choice.index + 1)
    page = inspect(session, panel="believes")[1]
    assert page.select("td[data-chance]") and not page.select(".true")
    session.send("options", options={"reveal": True})
    marks = inspect(session, panel="believes")[1].select("td.true")
    hands = session.match.at(choice.index).deal.held
    assert len(marks) == len(choice.decision.view.unseen)
    assert all(mark["data-card"] in hands[int(mark["data-seat"])] for mark in marks)


def test_under_the_curtain_the_last_persons_move_is_hidden(table):
    session = table(seed=1, players=["human", "human", "classic", "classic"])
    session.send("lift", seat=0)
    session.click_until(lambda _: session["curtain"] is not None)
    session.send("look", cursor=1)
    assert not inspect(session)[1].select(".chip")


def test_a_loaded_move_has_no_record_and_an_opinion_on_it_says_what_it_is(table, watched):
    session = table(watched().match, players=[QUICK] * 4)
    answer, page = inspect(session, panel="concludes")
    assert "no record" in page.text and not points(page) and answer["badges"] == {}
    page = inspect(session, inside=True)[1]
    assert points(page) and "not what chose the move" in page.select_one(".caution").text


def test_a_persons_move_can_be_compared_and_tried_again(table):
    session = table(seed=1)
    session.click()
    answer, page = inspect(session, panel="compare", rival="classic")
    assert "A person made this move" in page.select_one(".first[data-part=reason]").text
    assert page.select_one(".opinion.second")["data-move"] == str(
        Classic()(Match(seed=1).view(0)).move
    )
    session.handle(answer["intents"]["adopt"])
    assert session["timeline"]["cursor"] == 0


def test_a_second_opinion_changes_nothing_and_keeps_the_seats_seed(watched):
    session = watched()
    before, decision = session.snapshot(), session.decisions[-1]
    page = inspect(session, panel="compare", rival="montecarlo", effort=-4)[1]
    assert points(page, "td[data-side=first]").items() <= expected(decision).items()
    again = MonteCarlo(samples=6, seed=7)(decision.view)
    assert points(page, "td[data-side=second]") == expected(again)
    assert session.snapshot() == before


@pytest.mark.parametrize(
    ("rival", "effort", "player"),
    [
        ("treesearch", -4, TreeSearch(iterations=19)),
        ("montecarlo", -3, MonteCarlo(samples=12, seed=7)),
        ("classic", None, Classic()),
    ],
)
def test_adopting_an_opinion_seats_its_player_and_plays_its_move(watched, rival, effort, player):
    session = watched()
    view, length = session.decisions[-1].view, session.match.move_count
    answer = inspect(session, panel="compare", rival=rival, effort=effort)[0]
    session.handle(answer["intents"]["adopt"])
    assert session.decisions[-1] == player(view) and session.match.move_count == length
    assert (
        "adopt" not in inspect(session, panel="compare", rival=rival, effort=effort)[0]["intents"]
    )


def test_a_students_bot_is_asked_once_and_its_failure_is_shown(watched):
    asked = []

    def moody(view):
        asked.append(view)
        if asked.count(view) > 1:
            raise KeyError("<b>twice</b>")
        return Decision(view.legal[0], "Lowest.", working={"mood": "fine"})

    session = watched(moody)
    assert "fine" in inspect(session)[1].select_one("[data-panel=working]").text
    for _ in range(2):
        page = inspect(session, panel="compare", rival="bot-0")[1]
        assert "moody failed. KeyError: '<b>twice</b>'" in page.text
    assert asked.count(asked[-1]) == 2


def test_names_stay_text(table):
    session = table(seed=1, players=[Expert(samples=1)] * 4, names=["<img src=x>"] * 4)
    session.step()
    for panel in PANELS:
        page = inspect(session, panel=panel)[1]
        assert "<img src=x>" in page.text and not page.select("img")


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("step", -1, "step must be a whole number"),
        ("effort", 99, "effort must be a whole number from -5 to 4"),
        ("panel", [], '"panel" must be text'),
        ("branch", "ZZ", "ZZ"),
    ],
)
def test_a_bad_question_is_refused_by_name(table, field, value, words):
    assert words in table(seed=1).send("inspect", **{field: value})["error"]


def test_what_no_longer_applies_falls_back(watched):
    answer, page = inspect(watched(), panel="tree", rival="bot-9")
    assert page.select("[data-panel=concludes]") and answer["last_step"] == 0
    assert inspect(watched(), panel="imagines", step=999)[0]["step"] == QUICK.samples - 1


def test_a_move_that_is_only_thought_out_is_kept_back_from_the_panels_to_guess_from(table):
    game = table(seed=1, players=[MonteCarlo(samples=4)] * 4)
    for _ in range(8):
        game.step()
    decision = game.think()
    answer, page = inspect(game, panel="concludes")
    assert "would play" in page.h3.text and decision.move in answer["badges"]
    assert "played" not in page.h3.text and page.select(".legend")
    for panel in (None, "knows", "believes"):
        answer, page = inspect(game, panel=panel)
        assert page.h3.text.endswith("would play?") and answer["badges"] == {}
        assert not page.select(".lit, .legend, .reason")
