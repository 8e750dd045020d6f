import re

import pytest

from hearts_widget import Match, review
from hearts_widget.table import Session

ENDING = Match.from_position("KS 4S AC 3C 9D", leader="west", trick="9S QS 2S", seed=1)


def ask(session, **fields):
    receipt = session.handle({"type": "review", **fields})
    assert "error" not in receipt
    return receipt["answer"]


def graded(session, **fields):
    while (answer := ask(session, grade=True, **fields))["done"] < answer["total"]:
        pass
    return answer


def mistakes(answer):
    return list(map(int, re.findall(r'data-move="(\d+)"', answer["html"])))


def click(session, card):
    session.handle({"type": "play", "revision": session.snapshot()["revision"], "card": card})


@pytest.fixture
def session():
    """South has taken a queen that could be ducked, and played the deal out."""
    session = Session(ENDING)
    session.play("KS")
    while len(session.match.deals) == 1:
        session.play(session.view.legal[-1])
    return session


def test_the_pane_lists_the_mistakes_that_review_finds(session):
    report = review(session.match)
    answer = graded(session)
    assert mistakes(answer) == [mistake.index for mistake in report.mistakes] != []
    assert answer["total"] == len(report.choices)


def test_nothing_is_graded_while_the_review_is_stopped(session):
    assert ask(session, grade=False)["done"] == 0


def test_a_retry_only_looks_until_another_card_is_played(session):
    match, listed = session.match, mistakes(graded(session))
    ask(session, retry=0)
    assert session.match == match and session.snapshot()["timeline"]["cursor"] == 0

    click(session, "4S")
    answer = ask(session)
    assert session.match.moves == ("4S",)
    assert mistakes(answer) == listed and "4♠ was as good as any." in answer["html"]

    ask(session, retry=0)
    assert session.match == match


def test_the_list_outlasts_a_retry_of_a_later_choice_and_then_an_earlier(session):
    listed = graded(session)
    ask(session, retry=1)
    click(session, "3C")
    assert session.match.moves == ("KS", "3C")
    ask(session, retry=0)
    assert ask(session)["total"] == listed["total"]
    click(session, "4S")
    assert mistakes(ask(session)) == mistakes(listed)


def test_playing_on_from_a_retry_reviews_the_new_line(session):
    graded(session)
    ask(session, retry=0)
    click(session, "4S")
    session.step()
    while not session.view.legal:
        session.step()
    session.play(session.view.legal[0])
    assert 0 not in mistakes(graded(session))


def test_an_opponents_deal_in_progress_needs_reveal():
    session = Session(seed=1)
    session.pass_cards(session.view.hand[:3])
    assert ask(session, seat=1)["total"] == 0
    session.set_options(reveal=True)
    assert ask(session, seat=1)["total"] > 0
    session.set_options(reveal=False)
    assert ask(session, seat=1)["total"] == 0


def test_a_curtain_hides_the_last_players_choices():
    session = Session(seed=1, players=["human", "human", "classic", "classic"])
    session.handle({"type": "lift", "seat": 0})
    session.pass_cards(session.match.view("south").hand[:3], seat="south")
    assert session.snapshot()["curtain"] == 1
    assert ask(session)["total"] == ask(session, seat=0)["total"] == 0


def test_a_name_stays_text():
    html = ask(Session(seed=1, names=["<img src=x>", "b", "c", "d"]))["html"]
    assert "&lt;img src=x&gt;" in html and "<img" not in html


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"seat": 9}, "9"), ({"deal": "x"}, '"deal"'), ({"retry": 2}, "not one of South's choices")],
)
def test_a_bad_question_is_refused(session, fields, words):
    assert words in session.handle({"type": "review", **fields})["error"]


def test_hidden_choices_are_said_to_be_hidden():
    session = Session(seed=1)
    session.pass_cards(session.view.hand[:3])
    assert "West’s choices in this deal are hidden" in ask(session, seat=1)["note"]
    assert ask(session)["note"] is None


def test_the_review_opens_on_the_deal_on_show(play_on):
    session = play_on(Session(seed=1), 16)
    latest = ask(session)["html"]
    session.look(9)
    assert ask(session)["html"] == ask(session, deal=1)["html"]
    assert ask(session, deal=2)["html"] == latest


def test_the_style_sheet_comes_only_until_the_browser_has_it(session):
    first, second = ask(session), ask(session, has_style=True)
    assert ".hw-review" in first["style"] and second["style"] is None
    assert "<style" not in first["html"]


def test_hindsight_takes_the_place_of_the_grades_and_changes_none(session):
    before = graded(session, deal=1)
    assert "Hindsight" in before["html"] and "data-exact" not in before["html"]
    for trick, cards in [(9, 2), (-1, 2), (10, None)]:
        html = ask(session, deal=1, hindsight=trick)["html"]
        assert "not a verdict" in html and not mistakes({"html": html})
        assert f'aria-label="Trick {max(trick, 9)}" aria-pressed="true"' in html
        assert cards is None or html.count("data-exact") == cards
    assert ask(session, deal=1) == before


@pytest.mark.parametrize("reveal", [False, True])
def test_hindsight_shows_nothing_of_a_deal_in_play(reveal):
    session = Session(ENDING, reveal=reveal)
    session.play("KS")
    for seat in range(4):
        html = graded(session, seat=seat, deal=1, hindsight=9)["html"]
        assert "Hindsight" not in html and "felt" not in html
