import pickle
import random
import re
import runpy
from pathlib import Path

import pytest

from hearts_widget import Classic, Idea, Match, Rules
from hearts_widget.players.classic import rule_list
from hearts_widget.players.classic.ideas import IDEAS_OF_RULES
from hearts_widget.players.decision import parse_move
from hearts_widget.players.ideas import explanation
from hearts_widget.players.ideas.explanation import explain
from hearts_widget.players.ideas.findings import Cause, Findings, Rival
from hearts_widget.players.ideas.first_person import in_the_first_person

ROOT = Path(__file__).parents[2]
false_statements = runpy.run_path(str(ROOT / "benchmarks/hint_checker.py"))["false_statements"]
JACK = Rules(jack_of_diamonds=True)
NOT_FIRST_PERSON = (
    r"(?i)\byou|(so|if|and|,|\.) me\b|\bI [a-z]+s\b"
    r"|(^|\. |so |, )(be|dodge|give|keep|lead|let|pass|play|save|spend|take|throw|try|win) "
)


def view_of(hand, leader="south", **facts):
    return Match.from_position(hand, leader=leader, seed=1, **facts).view("south")


UNDER_THE_KING = view_of("♠A93 ♥432 ♦765432", "north", trick="KS 2S", played="♣2345")


def choices(deals):
    """Views from real play, under each rule that changes what is legal or what scores."""
    for seed in range(deals):
        rng = random.Random(seed)
        rules = Rules(
            jack_of_diamonds=seed % 2 == 0,
            points_on_first_trick=seed % 3 == 0,
            must_break_hearts=seed % 4 > 0,
        )
        match = Match(seed=seed, rules=rules)
        while len(match.deals) == 1:
            view = match.view(match.turn)
            any_move = parse_move(rng.sample(view.legal, 3 if view.is_passing else 1))
            if len(view.legal) > 1:
                yield view, any_move, rng
            match = match.after(any_move if seed % 2 else Classic()(view).move)


@pytest.mark.parametrize("typed", ["win clean", " Win  Clean. ", "win_clean", "WIN-CLEAN"])
def test_an_idea_is_a_string_however_it_is_typed(typed):
    idea = pickle.loads(pickle.dumps(Idea(typed)))
    assert type(idea) is Idea and idea == "win clean" and idea in Idea.all()


@pytest.mark.parametrize("typed", ["finesse", "", None, 3])
def test_an_unknown_idea_is_refused_with_the_known_ones(typed):
    with pytest.raises(ValueError, match="The ideas are: duck, win clean"):
        Idea(typed)


def test_each_lesson_is_two_or_three_sentences_and_is_in_the_manual():
    manual = (ROOT / "docs/players/coach.md").read_text("utf-8")
    for idea in Idea.all():
        assert 2 <= idea.lesson.count(".") <= 3 and f'| `"{idea}"` |' in manual


@pytest.mark.parametrize(
    ("idea", "view", "moves"),
    [
        ("duck", UNDER_THE_KING, "9S"),
        ("win clean", view_of("3D AD 2S 3S", "west", trick="4D 5D 9D", played="AH"), "AD"),
        ("win clean", view_of("3D AD 2S 3S", "west", trick="4D 5H 9D", played="AH"), ""),
        ("win high", view_of("3D AD 2S 3S", "west", trick="4D 5H 9D", played="AH"), "AD"),
        ("stay low", view_of("5D AD 2S 3S", "east", trick="4D", played="AC KC QC JC"), "5D"),
        ("dodge the queen", view_of("5S AS 2D 3D", "east", trick="4S"), "5S"),
        ("drop the queen", view_of("QS 3S 2D 3D", "east", trick="KS"), "QS"),
        ("drop the queen", view_of("QS 3S 2D 3D", "east", trick="JS"), ""),
        ("flush the queen", view_of("KS 3S 2D 3D"), "3S"),
        ("win the jack", view_of("JD 2D 3S", "west", trick="4D 5D 9D", rules=JACK), "JD"),
        ("win the jack", view_of("JD 2D 3S", "west", trick="4D 5D 9D"), ""),
        ("keep the jack", view_of("JD 2D 3S", "west", trick="4D 5D AD", rules=JACK), "2D"),
    ],
)
def test_an_idea_lists_the_cards_that_fit_it(idea, view, moves):
    assert " ".join(Idea(idea).moves(view)) == moves


def test_no_move_fits_out_of_turn():
    match = Match(seed=1, first_pass="hold")
    waiting = match.view((match.turn + 1) % 4)
    assert {idea.moves(waiting) for idea in Idea.all()} == {()}


def test_every_move_that_fits_keeps_the_promise_of_its_name():
    def beats(view, card):
        top = view.trick.winning
        return top is None or (card.suit == top[1].suit and card > top[1])

    promises = {
        "duck": lambda v, c: c.suit == v.trick.suit and not beats(v, c),
        "win clean": lambda v, c: (
            c.suit == v.trick.suit
            and beats(v, c)
            and not any(each.suit == "H" or each == "QS" for each in v.trick.cards)
        ),
        "drop the queen": lambda v, c: c == "QS" and (not beats(v, c) or not v.trick.cards),
        "flush the queen": lambda v, c: c.suit == "S" and c < "QS" and "QS" in v.unseen,
        "short suit": lambda v, c: sum(each.suit == c.suit for each in v.hand) <= 3,
        "shed a danger": lambda v, c: v.trick.suit not in (None, c.suit),
        "exit": lambda v, c: (
            not v.trick.cards and any(o.suit == c.suit and o > c for o in v.unseen)
        ),
        "stop the moon": lambda v, c: len(v.penalty_takers) <= 1 and v.seat not in v.penalty_takers,
        "shoot the moon": lambda v, c: v.penalty_takers <= {v.seat},
    }
    seen = set()
    for view, _, _ in choices(12):
        for name, promise in promises.items():
            cards = () if view.is_passing else Idea(name).moves(view)
            assert all(card in view.legal and promise(view, card) for card in cards), (name, view)
            seen.update([name] * len(cards))
    assert seen == set(promises)


def test_all_that_is_said_of_a_position_is_true_and_can_be_retold_in_the_first_person(monkeypatch):
    told = set()
    for view, other, rng in choices(12):
        for idea in (None, *Idea.all()):
            if moves := idea.moves(view) if idea else [other]:
                move = rng.choice(moves)
                monkeypatch.setattr(explanation, "idea_that_fits", lambda *_, idea=idea: idea)
                said = explain(view, move, Findings((Rival(other, 2.0),)))
                assert false_statements(view, move, said.text, said.idea) == []
                assert said.idea is None or move in said.idea.moves(view)
                retold = in_the_first_person(said.text).removeprefix(f"{idea and idea.heading}. ")
                assert not re.search(NOT_FIRST_PERSON, retold), retold
                told.add(said.idea)
    assert told == {None, *Idea.all()}


@pytest.mark.parametrize(
    ("true", "false"),
    [("North’s K♠", "East’s K♠"), ("the 3♠", "the 4♠"), ("West, still", "East, still")],
)
def test_the_checker_catches_a_false_statement(true, false):
    view = UNDER_THE_KING
    text = explain(view, view.legal[1], Findings((Rival(view.legal[2], 2.0),))).text
    assert text == (
        "Duck. Your 9♠ is your highest spade under North’s K♠, so spend it now and save the 3♠ for "
        "later. The A♠ could win a trick that West, still to play, may drop the queen on."
    )
    assert len(false_statements(view, "9S", text.replace(true, false), "duck")) == 1


def test_a_hint_that_plans_no_moon_does_not_speak_as_if_it_did():
    view = UNDER_THE_KING
    rival = Rival(view.legal[0], 2.0, Cause("own moon", 0.0, 0.2))
    said = explain(view, view.legal[1], Findings((rival,)))
    assert "After the 3♠, you would hardly ever shoot the moon." in said.text
    assert false_statements(view, "9S", said.text, said.idea) == []


@pytest.mark.parametrize(
    ("told", "retold"),
    [
        (
            "Your 9♠ leaves you one spade, so it is yours. You can throw your queen.",
            "My 9♠ leaves me one spade, so it is mine. I can throw my queen.",
        ),
        (
            "Lead high early. Lead your A♦. Nobody plays after you, so spend it now.",
            "Lead high early. I lead my A♦. Nobody plays after me, so I spend it now.",
        ),
        (
            "Shoot the moon. Keep going: it works. With no clubs, throw your 2♦.",
            "Shoot the moon. I keep going: it works. With no clubs, I throw my 2♦.",
        ),
    ],
)
def test_an_explanation_is_retold_by_the_seat_that_moved(told, retold):
    assert in_the_first_person(told) == retold


def test_classic_names_the_idea_of_its_rule_only_where_the_move_fits_it():
    named = []
    for view, _, _ in choices(8):
        decision = Classic()(view)
        assert {name for name, _ in rule_list(view)} <= set(IDEAS_OF_RULES)
        assert decision.idea is None or decision.move in decision.idea.moves(view)
        named.append(decision.idea is not None)
    assert sum(named) > 0.7 * len(named)
