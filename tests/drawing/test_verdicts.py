"""Concludes says what decided, and its picture, its words and the badges agree."""

import random
import re
import statistics
from dataclasses import replace
from itertools import combinations
from math import inf, sqrt

import pytest

from hearts_widget import (
    Candidate,
    Clairvoyant,
    Classic,
    Decision,
    Expert,
    Match,
    MonteCarlo,
    Rules,
    TreeSearch,
)
from hearts_widget.coach.review.grading import hint
from hearts_widget.core import parse_cards
from hearts_widget.drawing.inspector.concludes import badges
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.players import BUILT_INS, ask, make_bot, solve
from hearts_widget.players.decision import label_move
from hearts_widget.players.ideas.equals import are_equals
from hearts_widget.players.registry import effort_of, with_effort

from ..core.positions import play_randomly
from .test_inspector import OPEN, cell, panel

PLAYERS = [Expert(24), Expert(8, exploit=False), MonteCarlo(8), TreeSearch(30)]


def views(count):
    """Choices from every stage of a deal. In a third of them, the deal may end the match."""
    for seed in range(count):
        rng = random.Random(seed)
        rules = Rules(jack_of_diamonds=seed % 4 == 0, target=20 if seed % 3 == 0 else 100)
        match = play_randomly(Match(seed=seed, rules=rules), 7 * seed % 48, rng)
        if len((view := match.view(match.turn)).legal) > 1:
            yield view


@pytest.fixture(scope="module")
def by_instinct():
    """Expert's 4♦, where 9♣ is clearly better on points."""
    match = Match(seed=1)
    for _ in range(8):
        match = match.after(Expert()(match.view(match.turn)).move)
    return Expert()(match.view(match.turn))


@pytest.fixture(scope="module")
def concluded(by_instinct):
    decisions = [by_instinct, *(player(view) for view in views(45) for player in PLAYERS)]
    return [(each, panel(each, "concludes")) for each in decisions if len(each.candidates) > 1]


def words(element):
    return " ".join(element.text.split())


def side_of_the_line(row):
    """Read from the SVG alone whether a row's bar lies right or left of zero, or touches it."""
    zero, bar = row.select_one("line.zero"), row.select("line")[-1]
    at, low, high = (float(x[:-1]) for x in (zero["x1"], bar["x1"], bar["x2"]))
    return "right" if low > at else "left" if high < at else "touching"


def test_the_picture_and_the_verdict_never_disagree(concluded):
    seen = set()
    for _, page in concluded:
        verdict = page.select_one(".verdict")
        rows = page.select("tr[data-move]:not(.chosen)")
        sides = {row["data-move"]: side_of_the_line(row) for row in rows}
        drawn = set(sides.values())
        kind = "behind" if "left" in drawn else "clear" if drawn == {"right"} else "close"
        assert verdict["data-verdict"] == kind
        said = {"clearly ahead": "right", "clearly behind": "left"}.get(verdict.strong.text)
        assert sides[verdict["data-rival"]] == (said or "touching")
        assert ("clearly behind" in words(verdict)) == (kind == "behind")
        if said == "right" and kind == "close":
            assert re.search("cannot rule out|level with", words(verdict))
        if figures := re.search(r"by ([\d.]+) .*give or take ([\d.]+\d)", words(verdict)):
            assert (float(figures[1]) > float(figures[2])) == bool(said)
        seen.add(kind)
    assert seen == {"behind", "clear", "close"}


def test_a_worse_figure_never_has_a_paler_badge(concluded):
    for decision, page in concluded:
        sign = 1 if decision.candidates[0].win_chance is None else -1
        marks = [mark for mark in badges(Subject(decision)).values() if mark["tone"] != "best"]
        shaded = sorted(
            (sign * float(mark["text"].strip("<>%").replace("−", "-")), mark["tone"])
            for mark in marks
        )
        assert all(a[1] <= b[1] for a, b in combinations(shaded, 2))
        legend = {pill["class"][1] for pill in page.parent.select(".legend .pill")}
        assert legend >= {"best", *(tone for _, tone in shaded)}


def test_expert_argues_against_the_verdicts_rival_and_blames_it_only_if_clearly_worse(concluded):
    grounds = set()
    for decision, page in concluded:
        if not hasattr(decision.working, "conclusion") or "will do." in decision.reason:
            continue
        verdict, (_, rival, ground) = page.select_one(".verdict"), decision.working.conclusion
        assert words(verdict).startswith(f"Decided by {ground}.")
        grounds.add(ground)
        if ground == "the match":
            assert "match" in decision.reason
            continue
        assert parse_cards(verdict["data-rival"]) == parse_cards(rival)
        assert label_move(rival) in decision.reason
        is_excused = re.search("may be just as good|slightly better", decision.reason)
        assert bool(is_excused) == (verdict.strong.text != "clearly ahead")
        assert ("instinct" in decision.reason) == ("instinct" in ground)
        best_on_points = min(decision.candidates, key=lambda each: each.points).move
        assert ground != "points" or are_equals(decision.view, best_on_points, decision.move)
    assert grounds >= {"points", "instinct", "the match"}


def test_where_instinct_overrules_points_both_the_verdict_and_the_reason_say_so(by_instinct):
    decision = by_instinct
    verdict = words(panel(decision, "concludes").select_one(".verdict"))
    assert verdict.startswith("Decided by instinct.") and "4♦ is clearly behind 9♣" in verdict
    assert "The 9♣ does slightly better" in decision.reason and "A♦" not in decision.reason


@pytest.mark.parametrize("name", BUILT_INS)
def test_no_computer_says_you(name):
    bot = make_bot(name)
    bot = with_effort(bot, 2) if effort_of(bot) else bot
    for view in views(16):
        assert not re.search(r"(?i)\byou", ask(bot, view).reason)


@pytest.mark.parametrize("adviser", [Expert(8), lambda view: Expert(8)(view)])
def test_a_hint_still_speaks_to_the_person(adviser):
    reason = hint(OPEN, adviser).reason
    assert re.search(r"(?i)\byour\b", reason) and not re.search(r"(?i)\b(I|my|me)\b", reason)


def test_a_hint_in_a_cell_is_headed_as_one_and_says_where_its_reason_comes_from():
    advice, own = cell(Expert(8).advise(OPEN)), cell(Expert(8)(OPEN))
    assert advice.h3.text.startswith("Hint: play") and "longer searches" in advice.text
    assert own.h3.text.startswith("North plays") and "longer searches" not in own.text


def test_a_bar_is_the_paired_difference_from_the_move_chosen():
    decision = MonteCarlo(samples=12)(OPEN)
    for row in panel(decision, "concludes").select("tr[data-move]"):
        outcomes = [sample.outcomes for sample in decision.working]
        gaps = [each[row["data-move"]] - each[decision.move] for each in outcomes]
        drawn = [float(row.select_one(".gap")[name]) for name in ("data-gap", "data-margin")]
        truth = [statistics.fmean(gaps), 2 * statistics.stdev(gaps) / sqrt(12)]
        assert drawn == pytest.approx(truth, abs=0.0051)


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        ((0, 0.3), (2, 0.4), "Best on points. 2♠ is clearly ahead of 3♠, by 2.00 points, give or "),
        ((0, 0.3), (0.9, 0.4), "Best on points. 2♠ is too close to call against 3♠: ahead by 0.90"),
        ((2, 0.3), (0, 0.4), "do not show what decided. 2♠ is clearly behind 3♠, by 2.00 points"),
        ((0, inf), (9, inf), "ahead by 9.00 points, with no measure of the error."),
        ((0, None), (9, None), "Best on points. 2♠ is ahead of 3♠, by 9.00 points."),
        ((1, 0), (1, 0), "A tie on points. 2♠ is level with 3♠."),
        ((2, 1, None, 9), (0, 9, None, 1), "Most visited, but not best on points."),
        ((5, 1, 0.6), (0, 1, 0.2), "not points. 2♠ is ahead of 3♠, by 40.00 wins in 100."),
    ],
)
def test_of_a_students_bot_the_verdict_says_only_what_its_figures_support(ours, theirs, said):
    decision = Decision("2S", candidates=[Candidate("2S", *ours), Candidate("3S", *theirs)])
    verdict = cell(decision).select_one(".verdict")
    assert said in " ".join(words(each) for each in verdict.select("p"))


def test_clairvoyants_panels_work_as_monte_carlos_do():
    match = Match(seed=8, first_pass="hold")
    for _ in range(32):
        match = match.after(Classic()(match.view(match.turn)).move)
    decision = Clairvoyant(samples=3)(match.view(match.turn))
    page = panel(decision, "concludes")
    assert "the same 3 deals" in page.text and "exact" not in page.text
    assert panel(decision, "believes").select("td[data-chance]")
    for step, tree in enumerate(decision.working):
        rows = panel(decision, "imagines", step).select("details[data-result]")
        results = {row["data-move"]: float(row["data-result"]) for row in rows}
        assert results == {card: node.value for card, node in tree.children.items()}


def test_expert_tells_no_equal_cards_apart():
    match = Match.from_position(
        "3C 9C 2D 5H", leader="west", trick="TC 8C 4C", played="5C 6C 7C 2C", seed=1
    )
    decision = Expert(8).evaluate(match.view(0), "3C", "9C")
    verdict = words(panel(decision, "concludes").select_one(".verdict"))
    assert verdict.startswith("A tie.") and "level with" in verdict and "will do" in decision.reason


def test_experts_account_is_not_given_for_a_move_that_it_did_not_choose():
    decision = Expert(8)(OPEN)
    worst = decision.candidates[-1].move
    assert "Decided by" not in panel(replace(decision, move=worst), "concludes").text


@pytest.mark.parametrize(
    ("player", "name", "said"),
    [
        (TreeSearch(60), "concludes", "Decided by visits"),
        (MonteCarlo(8), "concludes", "Decided by points."),
        ("classic", "rules", "Decided by a rule."),
        ("strong", "instinct", "Decided by instinct."),
    ],
)
def test_each_kind_of_player_says_what_decided(player, name, said):
    assert panel(make_bot(player)(OPEN), name).select_one(".decider").text.startswith(said)


@pytest.mark.parametrize("opponents", [None, "classic"])
def test_exact_values_have_no_bars_tie_exactly_and_say_what_they_assume(opponents):
    ties = set()
    for seed in range(12):
        match = play_randomly(Match(seed=seed), 44 + seed % 4, random.Random(seed))
        view = match.view(match.turn)
        decision = solve(view if opponents and seed % 4 > 1 else match.deal, opponents=opponents)
        if len(decision.candidates) == 1:
            continue
        page, least = panel(decision, "concludes"), decision.candidates[0].points
        verdict = words(page.select_one(".verdict"))
        assert f"exact, if {decision.tree.assumption}." in verdict
        assert not re.search("too close|give or take|clearly|standard error", page.text)
        assert {gap["data-margin"] for gap in page.select(".gap")} == {"0.0"}
        best = {each.move for each in decision.candidates if each.points == least}
        marks = badges(Subject(decision))
        assert {card for card in marks if marks[card]["tone"] == "best"} == best
        assert verdict.startswith("A tie on points." if len(best) > 1 else "Decided by points.")
        ties.add(len(best) > 1)
    assert ties == {True, False}
