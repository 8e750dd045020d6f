import json
from types import SimpleNamespace

import pytest

from hearts_widget import IllegalMoveError, Match, Rules
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.table import Session
from hearts_widget.widget import exercise as module
from hearts_widget.widget.exercise import Exercise


def exercise(seed=1, question="Which?", **options):
    match = Match.from_position({"west": "QS 4S 3D"}, leader="south", trick="KS", seed=seed)
    return Exercise(match, question, **options)


def outward(widget):
    bundle = widget._repr_mimebundle_()[0]
    return json.dumps([widget._exercise, widget._reply, repr(widget), bundle["text/html"]])


def click(widget, cards):
    widget._handle_custom_msg({"type": "answer", "cards": cards}, [])
    return widget._reply


def test_nothing_shown_depends_on_the_answer_or_the_hidden_hands():
    first, second = exercise(1, answer="QS", lesson="Drop her."), exercise(2, answer="4S")
    assert outward(first) == outward(second)
    assert {"_exercise", "_reply"} == {
        key for key in first.keys if key not in dir(module.WidgetWithPicture)
    } - {
        "_anywidget_id",
        "_esm",
    }


def test_the_position_is_the_one_that_the_table_draws():
    match = Match.from_position("QS 4S 3D", leader="north", trick="KS 2S", seed=1)
    position, snapshot = Exercise(match, "?")._exercise["position"], Session(match).snapshot()
    for seat, at_the_table in zip(position.pop("seats"), snapshot["seats"], strict=True):
        assert seat.items() <= at_the_table.items()
    assert position.items() <= snapshot.items()


@pytest.mark.parametrize("name", RULE_OPTIONS)
def test_every_unusual_rule_is_told_in_the_words_of_help(name):
    option = RULE_OPTIONS[name]
    values = {"card_points": ["QS 20"], "no_trick_bonus": [5]}
    for value in set(values.get(name) or option.choices or (True, False)):
        match = Match(seed=1, rules=Rules(**{name: value}))
        told = Exercise(match, "?")._exercise["rules_to_note"]
        assert len(told) == (value != option.default) + (name == "card_points")  # and the moon
        assert all(rule in Session(match).snapshot()["rules_in_words"] for rule in told)


def test_the_aim_is_told_once_there_are_scores():
    match = Match.from_position("QS 4S", leader="south", scores=(90, 0, 0, 0), seed=1)
    (aim,) = Exercise(match, "?")._exercise["rules_to_note"]
    assert "anyone on 100 or more" in aim["text"]


def test_check_suits_an_assert_and_leaves_its_mark_for_a_later_cell():
    asked = exercise(answer="QS")
    assert asked.mark is None
    assert not asked.check("4S") and not asked.mark
    assert asked.check("QS") and asked.mark.move == "QS"
    with pytest.raises(IllegalMoveError, match="must follow suit"):
        asked.check("3D")
    assert asked.mark is None


def test_an_authors_mistake_names_the_seat_that_is_asked():
    with pytest.raises(ValueError, match="for West, who is to play"):
        exercise(answer="AH")


def test_a_pass_may_be_checked_as_three_arguments():
    asked = Exercise(Match(hands=["AKQ.J52.K542.T43", None, None, None]), "?", answer="AS KS QS")
    assert asked.check("AS", "KS", "QS")


def test_a_click_is_marked_and_a_bad_one_is_answered_with_the_reason():
    asked = exercise()
    assert click(asked, ["QS"])["mark"]["line"] is None  # no variable holds it
    assert click(asked, ["AC"]) == {
        "number": 2,
        "error": "A♣ is not a legal answer. You do not hold A♣.",
    }
    assert "is not a card" in click(asked, {"a": 1})["error"]


def test_the_line_to_paste_uses_the_notebooks_own_name(monkeypatch):
    examples = Exercise.examples()
    asked = examples["moon-1"]
    for expression, variables in {
        "q1": {"_": asked, "quiz": [asked], "q1": asked},
        "quiz[1]": {"quiz": [None, asked]},
        'examples["moon-1"]': {"Out": {1: asked}, "examples": examples},
        'Exercise.examples()["moon-1"]': {"Exercise": Exercise},
    }.items():
        shell = SimpleNamespace(user_ns=variables)
        monkeypatch.setattr(module, "get_ipython", lambda shell=shell: shell)
        line = click(asked, ["KH"])["mark"]["line"]
        assert line == f'{expression}.check("KH")' and eval(line, variables)


def test_the_browser_cannot_write_the_state():
    asked = exercise()
    asked.set_state({"_reply": {"number": "many"}})
    assert asked._reply == {"number": 0}


def test_the_examples_are_listed_by_name_and_question():
    examples = Exercise.examples()
    assert len(examples) == len(repr(examples).splitlines()) == 12
    assert f"queen-1      {examples['queen-1'].question}" in repr(examples)
    with pytest.raises(KeyError, match="passing-1, passing-2"):
        examples["queen"]


def test_a_bad_match_or_question_is_refused():
    with pytest.raises(TypeError, match="needs a Match"):
        Exercise(Match().view(0), "Which?")
    with pytest.raises(ValueError, match="The match is over"):
        Exercise(Match().resign(0), "Which?")
    with pytest.raises(ValueError, match="the limit is 2,000"):
        exercise(question="?" * 2001)


def test_the_picture_states_each_unusual_rule():
    def words(**rules):
        match = Match.from_position("AH KH 2D", leader="south", rules=Rules(**rules), seed=1)
        return Exercise(match, "Lead?")._scene().words

    assert "You may lead one to any trick" in words(must_break_hearts=False)
    assert "takes 10 points off" in words(jack_of_diamonds=True)
    assert "−26 instead" in words(moon="best")
    assert "moon" not in words()
