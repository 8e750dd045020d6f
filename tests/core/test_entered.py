"""Games entered from what one seat knew, and matches written as text."""

import json
import os
import random
from pathlib import Path

import pytest

from hearts_widget import Match, Rules
from hearts_widget.core import DECK, SEATS, from_document, to_document
from hearts_widget.core.passing import DIRECTIONS

from .random_values import random_rules

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
GOLDEN = Path(__file__).parent / "golden" / "version-4-entered.json"


def any_rules(rng):
    house = {
        name: rng.random() < 0.3 for name in ("queen_breaks_hearts", "points_on_first_trick")
    } | {
        "must_break_hearts": rng.random() < 0.8,
        "passing": rng.random() < 0.9,
        "moon": rng.choice(["add", "subtract", "best"]),
        "pass_cycle": rng.choice([DIRECTIONS, rng.choices(DIRECTIONS, k=3)]),
        "target": rng.choice([100, 10**6]),
    }
    return random_rules(rng, **house) if rng.random() < 0.5 else Rules(**house)


def lopsided_hands(rng):
    """Hands with long suits and voids, so that the rules' rarer proofs come up."""
    deck = sorted(DECK, key=lambda card: "CDSH".index(card.suit) + rng.gauss(0, 0.3))
    return rng.sample([deck[at : at + 13] for at in range(0, 52, 13)], 4)


def played_on(match, rng, moves):
    for _ in range(moves):
        if not match.is_over:
            seat = rng.choice(match.waiting)
            legal = match.view(seat).legal
            match = match.after(rng.sample(legal, 3 if match.deal.is_passing else 1), seat)
    return match


def any_match(rng):
    rules = any_rules(rng)
    match = Match(
        seed=rng.getrandbits(30),
        rules=rules,
        hands=lopsided_hands(rng) if rng.random() < 0.4 else None,
        first_pass=rng.choice(rules.pass_cycle),
        scores=[rng.randint(-20, 60) for _ in SEATS] if rng.random() < 0.5 else (0, 0, 0, 0),
    )
    return played_on(match, rng, rng.randint(0, rng.choice([8, 56, 130])))


def as_seen(match, seat):
    """What a player in this seat could have written down, with no labels on the cards."""
    lines = []
    for number, deal in enumerate(match.deals, 1):
        lines += [f"Deal {number}", f"Pass: {deal.pass_direction}", f"Hand: {deal.hands[seat]}"]
        lines += [f"Passed: {cards}" for cards in [deal.passed_by(seat)] if cards]
        lines += [f"Received: {cards}" for cards in [deal.received_by(seat)] if cards]
        if not deal.is_passing and len(deal.played) < 4:
            lines.append(f"Leader: {deal.all_tricks[0].leader}")
        lines += [str(trick.cards) for trick in deal.all_tricks]
    return "\n".join(lines)


def entered_from(match, seat, **more):
    text = as_seen(match, seat)
    return Match.from_play(text, seat=seat, rules=match.rules, scores=match.setup.scores, **more)


@pytest.mark.parametrize("seed", range(400 if THOROUGH else 24))
def test_the_seat_sees_just_what_it_saw_at_the_real_table(seed):
    rng = random.Random(seed)
    real, seat = any_match(rng), rng.choice(SEATS)
    entered = entered_from(real, seat)
    assert entered.is_entered and entered.first_guess(seat) is None
    assert entered == entered_from(real, seat) == entered.as_entered()
    assert entered.view(seat).hand == real.view(seat).hand
    for count in rng.sample(range(real.move_count + 1), min(6, real.move_count + 1)):
        if not real.at(count).deal.is_passing:
            assert entered.at(count).view(seat) == real.at(count).view(seat)
    if not real.deal.is_passing:
        assert entered.view(seat) == real.view(seat)
        # A card is called a guess exactly if the seat could not be sure where it is.
        chances = real.view(seat).chances() if real.view(seat).unseen else {}
        assert set(entered.guessed) == {card for card in chances if max(chances[card]) < 1 - 1e-12}
    for count in (0, 2, entered.move_count):
        if count <= entered.move_count:
            ours, theirs = entered.at(count), real.at(min(count, real.move_count))
            hands = "hands" if ours.deal.is_passing else "held"
            for mine, true in zip(
                getattr(ours.deal, hands), getattr(theirs.deal, hands), strict=True
            ):
                assert set(mine) - set(ours.guessed) <= set(true)


@pytest.mark.parametrize("seed", range(400 if THOROUGH else 24))
def test_any_match_reads_back_from_its_text(seed):
    rng = random.Random(seed)
    match = any_match(rng)
    if seed % 4 == 0 and not (match.deal.is_passing or match.is_over):
        view = match.view(match.turn)
        match = Match.from_position(
            match.deal.held,
            leader=view.trick.leader,
            trick=view.trick.cards,
            taken=view.taken,
            voids=view.voids,
            rules=match.rules,
            scores=match.scores,
        )
        match = played_on(match, rng, rng.randint(0, 70))
    elif seed % 4 == 1:
        match = entered_from(match, rng.choice(SEATS), seed=rng.choice([None, 7]))
        if rng.random() < 0.5:
            match = played_on(match.at(rng.randint(0, match.move_count)), rng, rng.randint(0, 70))
    if rng.random() < 0.3 and not match.is_over:
        match = match.resign(rng.choice(SEATS))
    back = Match.from_play(match.to_text())
    for name in ("moves", "movers", "scores", "rules", "resigned", "winners"):
        assert getattr(back, name) == getattr(match, name)
    assert [back.view(seat) for seat in SEATS] == [match.view(seat) for seat in SEATS]
    assert back.to_text() == match.to_text()
    assert back == match or not match.is_entered
    assert from_document(json.loads(json.dumps(to_document(back))), "file") == back


@pytest.mark.parametrize("seed", range(4))
def test_text_and_frame_do_not_depend_on_the_guesses(seed):
    rng = random.Random(seed)
    real = any_match(rng)
    one, other = (entered_from(real, SEATS[seed % 4], seed=each) for each in (1, 2))
    assert one.to_text().replace("Seed: 1", "Seed: 2") == other.to_text()
    assert one.to_frame().equals(other.to_frame())
    assert len(one.to_frame()) == one.move_count


def test_a_record_keeps_exactly_what_it_tells():
    real = played_on(Match(seed=3), random.Random(3), 56)
    deal = real.deals[0]
    from_south = entered_from(real.at(55), SEATS[0])
    assert from_south.guessed == ()
    assert [from_south.first_guess(seat) for seat in SEATS] == [None, *[(1, "pass")] * 3]
    assert entered_from(real.at(20), SEATS[0]).first_guess("west") == (1, "hand")
    # Four dealt hands and all the play show the direction and every pass.
    whole = Match.from_play(str(deal))
    assert set(whole.deals[0].passes) == set(deal.passes) and whole.scores == real.scores
    assert not any(map(whole.first_guess, SEATS))
    assert whole.guessed == DECK  # the second deal was never played
    bare = Match.from_play(deal.played, leader=deal.tricks[0].leader)
    assert bare.scores == real.scores and bare.deals[0].pass_direction == "hold"


def test_the_frame_tells_entered_moves_from_guesses_and_studies():
    rng = random.Random(4)
    entered = entered_from(played_on(Match(seed=4), rng, 10), SEATS[0])
    study = played_on(entered, rng, 3)
    frame = study.to_frame()
    assert list(frame.source) == [
        *["entered"] * 2,
        *["unknown"] * 2,
        *["entered"] * 6,
        *["study"] * 3,
    ]
    assert list(frame.cards.isna()) == list(frame.source == "unknown")
    assert study.entered_move_count == 10 and study.as_entered() == entered
    assert "not what happened" in study.to_text()


def test_deals_out_of_the_cycle_can_still_be_imagined():
    real = played_on(Match(seed=5, rules=Rules(passing=False)), random.Random(5), 60)
    entered = Match.from_play(as_seen(real, SEATS[0]))
    sample = entered.view("south").sample(random.Random(1))
    assert sample.at(55).view("south") == entered.at(55).view("south")


def test_the_golden_entered_match_still_opens():
    match = Match.load(GOLDEN)
    assert match.is_entered and match.move_count == 66 and match.entered_move_count == 63
    assert match.first_guess("west") is None and match.first_guess("north") == (1, "pass")
    assert to_document(match) == json.loads(GOLDEN.read_text(encoding="utf-8"))
    assert Match.from_play(match.to_text()) == match  # the rule that fills in must not change
