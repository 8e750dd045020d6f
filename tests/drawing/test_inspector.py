import random
import statistics
from dataclasses import replace
from math import inf, nan

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_widget import Candidate, Classic, Decision, Expert, Match, MonteCarlo, Rules, TreeSearch
from hearts_widget.core import DECK, SEATS, Card, parse_cards
from hearts_widget.drawing.inspector.concludes import badges
from hearts_widget.drawing.inspector.frame import PanelChoice, draw_panel
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.players import make_bot

from ..core.positions import MIXED, cut, held, play_randomly

OPEN = held(MIXED).after("2C 6C AC QC").view("north")
FOLLOWING = held(MIXED).after("2C").view("west")
PASSING = Match(seed=19).after(Match(seed=19).view(0).hand[:3]).view("west")
SEARCHES = [Expert(samples=8), MonteCarlo(samples=6)]


def panel(decision, name, step=None, branch="", **subject):
    showing = PanelChoice(name, step, branch=parse_cards(branch))
    page = BeautifulSoup(
        draw_panel(Subject(decision, **subject), showing, list).html, "html.parser"
    )
    return page.select_one(f"[data-panel={name}]")


def cell(decision):
    return BeautifulSoup(decision._repr_html_(), "html.parser")


def values(page, selector, name="data-card"):
    return [element[name] for element in page.select(selector)]


def test_knows_gives_the_rule_that_bars_the_other_cards():
    page = panel(Classic()(FOLLOWING), "knows")
    barred = set(FOLLOWING.hand) - set(FOLLOWING.legal)
    assert set(values(page, "[data-part=hand] .dim")) == barred
    assert page.select_one("[data-part=rule]").text == FOLLOWING.why_not(min(barred))


def test_knows_lists_the_cards_gone_the_voids_and_the_pass():
    match = play_randomly(Match(seed=3), 34, random.Random(3))
    view = match.view(match.turn)
    page = panel(Classic()(view), "knows")
    assert set(values(page, "td.gone")) == set(view.played)
    assert set(values(page, "td.out")) == set(view.unseen)
    assert values(page, "[data-part=passed] .chip") == list(view.passed)
    voids = [
        {Card(f"2{mark.text}").suit for mark in row.select(".suit")}
        for row in page.select(".seats tbody tr")
    ]
    assert voids == list(view.voids) and any(voids)


@pytest.mark.parametrize("search", [*SEARCHES, TreeSearch(iterations=5)], ids=repr)
def test_believes_starts_with_the_queen_and_marks_the_truth_only_if_given(search):
    decision, hands = search(OPEN), held(MIXED).after("2C 6C AC QC").deal.held
    page = panel(decision, "believes", truth=hands)
    cells = page.select("td[data-chance]")
    assert cells[0]["data-card"] == "QS" and len(cells) == 3 * len(OPEN.unseen)
    for each in cells:
        card, seat = each["data-card"], int(each["data-seat"])
        assert float(each["data-chance"]) == decision.beliefs[card][seat]
        assert ("true" in each.get("class", [])) == (card in hands[seat])
    assert not panel(decision, "believes").select(".true")


@pytest.mark.parametrize(
    ("search", "view"), [(SEARCHES[0], PASSING), *((each, OPEN) for each in SEARCHES)], ids=repr
)
def test_the_running_mean_is_of_the_results_shown_and_ends_at_the_candidates(search, view):
    decision, results = search(view), []
    for step in range(len(decision.working)):
        row = panel(decision, "imagines", step).select_one(f'details[data-move="{decision.move}"]')
        results.append(float(row["data-result"]))
        assert float(row["data-mean"]) == pytest.approx(statistics.fmean(results), abs=1e-5)
    assert statistics.fmean(results) == pytest.approx(decision.candidates[0].points, abs=1e-5)


@settings(max_examples=12)
@given(st.integers(0, 999), st.integers(0, 48), st.sampled_from(SEARCHES), st.booleans())
def test_every_line_is_legal_play_from_the_hands_shown(seed, moves, search, jack):
    match = play_randomly(
        Match(seed=seed, rules=Rules(jack_of_diamonds=jack)),
        moves % 4 if seed % 3 == 0 else moves,
        random.Random(seed),
    )
    view = match.view(match.turn)
    decision = search(view)
    if not decision.candidates:
        assert not cell(decision).select("[data-panel=imagines]")
        return
    page = panel(decision, "imagines", 2)
    hands = [view.hand] * 4
    for row in page.select(".guessed [data-seat]"):
        hands[int(row["data-seat"])] = parse_cards(row["data-hand"])
    for line in page.select("details"):
        if view.is_passing:
            deal = Match(hands=hands, rules=view.rules).after(line["data-move"], view.seat).deal
            for seat in deal.waiting:
                deal = deal.after_pass(seat, decision.working[2].passes[seat])
        else:
            deal = cut(match, hands, voids=None).deal
        for row in line.select("tbody tr:not(.remark)"):
            cards = parse_cards(values(row, ".chip"))
            assert "led" in row.select(".played")[deal.trick.leader]["class"]
            for _ in range(4 - len(deal.trick.cards)):
                deal = deal.after(cards[deal.turn])
            assert values(row, ".lit") == [cards[deal.tricks[-1].winner]]
        if not line.select("[data-part=estimate]") and deal.is_over:
            assert float(line["data-result"]) == pytest.approx(
                deal.against_the_table(view.seat), abs=1e-4
            )


def test_the_estimate_is_marked_where_the_value_network_takes_over():
    decision = SEARCHES[0](OPEN)
    rows = panel(decision, "imagines", 0).select_one("details").select("tbody tr")
    before = next(count for count, row in enumerate(rows) if row.select("[data-part=estimate]"))
    assert 4 * before == decision.working[0].lines[decision.move].estimated_after
    assert not panel(SEARCHES[1](OPEN), "imagines").select("[data-part=estimate]")


def test_concludes_and_the_badges_give_the_decisions_own_numbers():
    decision = SEARCHES[0](OPEN)
    rows = panel(decision, "concludes").select("tr[data-move]")
    shown = [Candidate(row["data-move"], row["data-points"], row["data-stderr"]) for row in rows]
    assert shown == list(decision.candidates)
    marks = badges(Subject(decision))
    for row, candidate in zip(rows, shown, strict=True):
        text = row.select_one(".figure").text
        assert float(text.replace("−", "-")) == pytest.approx(candidate.points, abs=0.05)
        assert marks[candidate.move]["text"] == text
    assert [card for card in marks if marks[card]["tone"] == "best"] == [decision.move]


def test_classic_shows_the_rules_that_failed_fired_and_were_not_reached():
    decision = Classic()(FOLLOWING)
    items = panel(decision, "rules").select("li")
    for item, trial in zip(items, decision.working, strict=False):
        assert item["data-rule"] == trial.name
        assert item["data-state"] == ("fired" if trial.fired else "failed")
        assert trial.fired or (trial.why and trial.why in item.parent.text)
    rest = items[len(decision.working) :]
    assert {item["data-state"] for item in rest} <= {"unreached"} and items[-1][
        "data-rule"
    ] == "Win high"


def nodes(page):
    return {
        node["data-value"]: (int(node["data-visits"]), node.get("data-mean"))
        for node in page.select(".node")
    }


@pytest.mark.parametrize("moves", [8, 47])
def test_each_iteration_replayed_leaves_the_tree_of_a_search_stopped_there(moves):
    match = play_randomly(Match(seed=5), moves, random.Random(5))
    view = match.view(match.turn)
    decision = TreeSearch(iterations=40, seed=2).choose_card(view)
    for count in (40, 1, 17):
        root = TreeSearch(iterations=count, seed=2).choose_card(view).working
        shown = nodes(panel(decision, "tree", 4 * count - 1))
        assert shown
        for route, figures in shown.items():
            node = root
            for card in route.split():
                node = node.children[card]
            assert figures == (node.visits, repr(node.total / node.visits))


def test_an_iteration_selects_expands_simulates_and_backs_up():
    decision = TreeSearch(iterations=30)(OPEN)
    select, expand, simulate, back_up = (panel(decision, "tree", 4 * 20 + n) for n in range(4))
    selected, path = (values(page, ".node.followed", "data-value") for page in (select, expand))
    assert selected == path[:-1] and nodes(expand)[path[-1]] == (0, None)
    assert len(simulate.select(".tricks .chip")) == 48 and not expand.select(".tricks")
    assert all(nodes(back_up)[route][0] == nodes(expand)[route][0] + 1 for route in path)


def test_any_branch_of_the_finished_tree_opens():
    decision = TreeSearch(iterations=60)(OPEN)
    other = decision.candidates[1].move
    assert values(panel(decision, "tree"), ".node.followed", "data-value")[0] == decision.move
    page = panel(decision, "tree", branch=f"{other} 2C 2C")
    assert values(page, ".node.followed", "data-value")[0] == other


@pytest.mark.parametrize(
    ("player", "view", "panels"),
    [
        ("random", OPEN, "knows"),
        ("beginner", PASSING, "knows"),
        ("classic", OPEN, "rules knows"),
        ("strong", OPEN, "instinct knows"),
        ("montecarlo", PASSING, "rules knows"),
        (MonteCarlo(samples=1), OPEN, "concludes knows believes imagines"),
        (TreeSearch(iterations=1), OPEN, "concludes knows believes tree"),
        (Expert(samples=1), PASSING, "concludes knows believes imagines"),
        (Expert(), held(MIXED).view("south"), "knows"),
        (
            SEARCHES[0],
            Match.from_position("QS 4S 9H 3D 8D", leader="north", trick="KS 2S", seed=1).view(0),
            "concludes knows believes imagines",
        ),
    ],
)
def test_a_cell_shows_every_panel_with_no_script_or_control(player, view, panels):
    decision = make_bot(player)(view)
    page = cell(decision)
    assert values(page, "[data-panel]", "data-panel") == panels.split()
    assert page.select_one("[data-part=reason]").text == decision.reason
    assert not page.select("script, button, input, select, [data-act]")


class Unprintable:
    def __repr__(self):
        raise RuntimeError


TAG = '<img src=x onerror="alert(1)">'
numbers = st.floats() | st.sampled_from([inf, nan, 1e308])
cards = st.sampled_from(DECK)
anything = st.recursive(
    st.sampled_from([TAG, TAG * 999, "\ud83d", b"\0", range(10**12)])
    | st.builds(lambda: 10**5000)
    | st.builds(Unprintable)
    | numbers,
    lambda inner: st.lists(inner) | st.dictionaries(st.just(TAG) | st.integers(), inner),
    max_leaves=5,
)


@settings(max_examples=20)
@given(
    st.builds(
        Decision,
        cards | st.just("2C 3C 4C"),
        st.sampled_from(["", TAG, TAG * 9999]),
        candidates=st.lists(
            st.builds(
                Candidate,
                cards | st.just("2C 3C 4C"),
                numbers,
                st.none() | numbers,
                st.none() | numbers,
            )
        ),
        view=st.sampled_from([None, OPEN, PASSING]),
        beliefs=st.dictionaries(cards, st.tuples(*[st.floats(0, 1) for _ in SEATS]), max_size=3),
        working=anything,
    )
)
def test_whatever_a_students_decision_holds_stays_text(decision):
    html = decision._repr_html_()
    assert "<img" not in html and len(html.encode()) < 100_000
    assert all(len(badge["text"]) <= 5 for badge in badges(Subject(decision)).values())


def test_a_long_list_is_cut_but_keeps_the_move_chosen():
    candidates = [Candidate("3S", points, 1) for points in range(5000)] + [Candidate("2S", 9, 1)]
    page = cell(Decision("2S", candidates=candidates, working=list(range(10**5))))
    assert values(page, "tr.chosen", "data-move") == ["2S"]
    assert "And 4,981 more." in page.text and "And 99,960 more" in page.text


@pytest.mark.parametrize("search", [*SEARCHES, TreeSearch(iterations=5)], ids=repr)
def test_a_search_of_another_position_is_not_passed_off_as_this_one(search):
    borrowed = replace(search(OPEN), view=FOLLOWING)
    assert not cell(borrowed).select("[data-panel=imagines], [data-panel=tree]")


@pytest.mark.parametrize(("game", "big"), [("black maria", {"QS", "KS", "AS"}), ("plain", set())])
def test_the_panels_set_apart_the_cards_that_matter_in_the_game(game, big):
    hands = ["432.432.5432.432", None, None, None]
    match = Match(seed=0, hands=hands, rules=Rules.named(game, passing=False)).after("2C")
    while match.turn != 0 or len(match.view(0).legal) < 2:
        match = match.after(match.view(match.turn).legal[0])
    decision = MonteCarlo(5)(match.view(0))
    believes = panel(decision, "believes")
    assert set(values(believes, ".heat.queen td[data-card]")) == big & set(decision.view.unseen)
    assert set(values(believes, "td[data-card]")) == set(decision.view.unseen)
    assert len(panel(decision, "imagines").select(".queen")) == len(big & set(decision.view.unseen))
    assert game.title() in panel(decision, "knows").text
