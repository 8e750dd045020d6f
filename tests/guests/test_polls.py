"""An audience that is asked from cells, with phones on loopback."""

import json
import random
import sys
import threading

import pandas as pd
import pytest

from hearts_widget import Audience, Classic, Exercise, Match, Rules
from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.coach.review.grading import grade
from hearts_widget.guests import limits
from hearts_widget.widget import audience_card
from hearts_widget.widget.audience_card import AudienceCard

from .client import dial, fetch, is_free, port_of, token_of, wait_until

LESSON = "Under the king she cannot win."


@pytest.fixture
def spades():
    """The legal cards are 9♠, J♠, Q♠ and A♠."""
    match = Exercise.examples()["following-1"].match
    return Exercise(match, "Which spade?", answer="QS", lesson=LESSON)


class Card(AudienceCard):
    """The teacher's screen in a cell, with all that it has been sent."""

    def __init__(self, audience, poll=None):
        self.heard = []
        super().__init__(audience._room, poll and poll._voting, "")

    def send(self, content, buffers=None):
        self.heard.append(content)

    def press(self, act="link", **fields):
        shown = self.heard[-1]["screen"]["poll"] if self.heard else None
        number = shown["number"] if shown else 0
        self._receive(self, {"type": "room", "act": act, "poll": number, **fields}, [])
        return self.heard[-1]["screen"]["poll"]

    def marked(self):
        wait_until(self.press)
        wait_until(lambda: "marking" not in self.press()["split"]["summary"])
        return self.press()["split"]


def test_a_phone_has_one_vote_through_changes_and_reconnections(audience, phone, spades):
    early = phone(audience, 1)
    assert early.has()["poll"] == 0
    poll = audience.ask(spades)
    assert early.position["legal"] == ["9S", "JS", "QS", "AS"]
    early.vote("AS")
    early.vote("QS")
    reloaded = phone(audience, 1)
    assert reloaded.has()["vote"] == ["QS"] and early.farewell() == "replaced"
    for card in ("9S", "QS"):
        phone(audience).vote(card)
    assert list(poll.counts.items()) == [("QS", 2), ("9S", 1)] and poll.counts["AS"] == 0
    assert audience.phones == 3

    poll.close()
    reloaded.has(stage="closed")
    assert reloaded.vote("QS", poll=1)["refusal"] is None
    late = reloaded.vote("AS", poll=1)
    assert "had closed" in late["refusal"] and late["vote"] == ["QS"]
    assert poll.counts.total() == 3 and not poll.is_open


@pytest.mark.parametrize(
    ("cards", "why"),
    [("QH", "not a legal"), ("QS 9S", "one card"), ([], "one card"), ({"QS": 1}, "not a card")],
)
def test_a_vote_that_is_no_move_is_refused_and_the_last_stands(audience, phone, spades, cards, why):
    poll, voter = audience.ask(spades), phone(audience)
    voter.vote("JS")
    assert why in voter.vote(cards)["refusal"]
    assert "earlier question" in voter.vote("QS", poll=7)["refusal"]
    assert poll.counts == {"JS": 1}


def test_a_pass_is_one_vote_in_any_order(audience, phone):
    poll = audience.ask(Exercise.examples()["passing-1"])
    voters = [phone(audience) for _ in range(3)]
    for voter, cards in zip(voters, ["AS QS KS", "KS AS QS", "2D 4D QS"], strict=True):
        voter.vote(cards)
    assert "repeated" in voters[0].vote("AS AS KS")["refusal"]
    assert poll.counts["QS", "KS", "AS"] == 2
    poll.reveal()
    assert [voter.verdict()["is_right"] for voter in voters] == [True, True, False]
    assert Card(audience).marked()["by_card"] == {"QS": 3, "KS": 2, "AS": 2, "2D": 1, "4D": 1}


def test_each_phone_gets_the_mark_that_the_exercise_would_give(audience, phone, spades):
    poll, cards = audience.ask(spades), ["QS", "AS", "9S"]
    *voters, silent = [phone(audience) for _ in range(4)]
    for voter, card in zip(voters, cards, strict=True):
        voter.vote(card)
    poll.reveal()
    assert spades.mark is None
    for voter, card in zip(voters, cards, strict=True):
        got, mark = voter.verdict(), spades.check(card)
        assert (got["is_right"], got["headline"]) == (mark.is_right, mark.headline)
        assert got["explanation"] == mark.explanation and LESSON in mark.explanation
    assert silent.verdict()["headline"] == "You did not vote. The answer is Q♠."


@pytest.mark.parametrize("rules", [Rules(), Rules.named("black maria")], ids=["standard", "maria"])
def test_a_match_is_marked_as_its_review_would_be(audience, phone, rules):
    match = Match(seed=3, rules=rules)
    while len(match.deal.tricks) < 9 or len(match.view(match.turn).legal) < 3:
        match = match.after(Classic()(match.view(match.turn)).move)
    poll, seat = audience.ask(match), match.turn
    for card in match.view(seat).legal:
        phone(audience).vote(card)
    frame = audience.to_frame()
    for card, is_right in zip(frame["vote"], frame["right"], strict=True):
        assert is_right == (grade(match.view(seat), card).severity is None)
    assert poll.counts.total() == len(frame) >= 3


def test_the_teacher_sees_a_count_then_the_split_then_the_answer(audience, phone, spades):
    card, poll = Card(audience), audience.ask(spades)
    for vote in ("AS", "AS", "9S"):
        phone(audience).vote(vote)
    wait_until(lambda: card.heard and (card.heard[-1]["screen"]["poll"] or {}).get("voted") == 3)
    assert card.press("close")["split"] is None and not poll.is_open
    split = card.press("split")["split"]
    assert [(row["cards"], row["votes"]) for row in split["rows"]] == [(["AS"], 2), (["9S"], 1)]
    wait_until(lambda: "QS" in poll._voting.marks)
    assert card.press("hide")["split"] is None
    assert LESSON not in json.dumps(card.heard) and '"cost": 0' not in json.dumps(card.heard)

    card.press("reveal")
    split = card.marked()
    assert split["rows"][-1]["cards"] == ["QS"] and split["rows"][-1]["cost"] == 0
    assert split["summary"] == "0 of 3 got it right."
    assert split["answer"]["costs"]["AS"] == split["rows"][0]["cost"] > 0


def test_the_audiences_card_leaves_a_poll_to_any_screen_of_its_own(audience, game, monkeypatch):
    monkeypatch.setattr(audience_card, "SECONDS_TO_GET_A_SCREEN", -1)
    card, poll = Card(audience), audience.ask(Match(seed=1))
    assert card.press()["number"] == 1 and card.press("again")["number"] == 2
    poll._repr_mimebundle_()
    assert card.press() is None
    audience.ask(game)
    assert card.press() is None and card.heard[-1]["link"]["url"] == audience.url


def test_asking_a_position_again_shows_before_and_after(audience, phone, spades):
    voters = [phone(audience) for _ in range(3)]
    first = audience.ask(spades)
    for voter, vote in zip(voters, ("AS", "AS", "QS"), strict=True):
        voter.vote(vote)
    audience.ask(Match(seed=1))
    audience.ask(spades)  # nobody votes in this one
    card = Card(audience, audience.polls[-1])
    card.press()
    assert card.press("again")["split"] is None
    for voter in voters[:2]:
        assert voter.has(poll=4) | {"vote": [], "is_repeat": True} == voter.ballot
        voter.vote("QS")
    with pytest.raises(ValueError, match="still voting on question 4"):
        first.reveal()
    assert card.press("reveal", poll=3)["stage"] == "open"
    card.press("reveal")
    split = card.marked()
    assert [(row["earlier_votes"], row["votes"]) for row in split["rows"]] == [(1, 2), (2, 0)]
    assert split["summary"] == "2 of 2 got it right. Before, 1 of 3 did."
    first.reveal()
    assert voters[0].has(poll=1)["vote"] == ["AS"] and not voters[0].verdict()["is_right"]


def test_the_frame_outlives_the_audience_and_names_nobody(audience, phone, spades):
    assert audience.to_frame().empty
    one, other = phone(audience), phone(audience)
    one.has(), other.has()
    audience.ask(spades)
    one.vote("QS"), other.vote("AS")
    poll = audience.ask(spades)
    one.has(poll=2), other.has(poll=2)
    other.vote("QS")
    port = port_of(audience)
    audience.close()
    assert one.farewell() == "closed" and is_free(port)
    assert audience.to_frame().replace({pd.NA: None}).to_dict("list") == {
        "poll": [1, 1, 2, 2],
        "phone": [1, 2, 1, 2],
        "vote": ["QS", "AS", None, "QS"],
        "right": [True, False, None, True],
        "question": ["Which spade?"] * 4,
        "repeats": [None, None, 1, 1],
    }
    poll.reveal()
    assert Card(audience, poll).press()["split"]["summary"].startswith("1 of 1 got it right")
    for use in (lambda: audience.url, lambda: audience.ask(spades)):
        with pytest.raises(ValueError, match="closed"):
            use()


@pytest.mark.parametrize("moves", [0, 2, 9, 30, 75])
def test_twin_matches_send_a_phone_the_same_whatever_the_answer_and_the_votes(phone, moves):
    match, rng, heard = Match(seed=moves), random.Random(moves), []
    for _ in range(moves):
        view = match.view(match.turn)
        match = match.after(rng.sample(view.legal, 3 if view.is_passing else 1))
    view = match.view(match.turn)
    size = 3 if view.is_passing else 1
    lowest, highest = list(view.legal[:size]), list(view.legal[-size:])
    twin = view.sample(rng)
    assert twin.deal.held != match.deal.held
    for each, move in ((match, lowest), (twin, highest)):
        audience = Audience()
        watched, others = phone(audience), [phone(audience) for _ in range(len(heard) + 1)]
        watched.has()
        exercise = Exercise(each, "Which?", answer=move, lesson=f"{each.seed} {each.deal.held}")
        for number, subject in enumerate((exercise, each), 1):
            poll = audience.ask(subject)
            watched.has(poll=number)
            watched.vote(lowest)
            for other in others:
                other.has(poll=number)
                other.vote(move)
            poll._voting.is_split_shown = True
            poll._room.mark_next(poll._voting)
            poll.close()
            watched.has(stage="closed")
        audience.close()
        watched.farewell()
        heard.append(watched.heard)
    assert heard[0] == heard[1]


def test_a_judge_that_fails_costs_no_vote(audience, phone, spades):
    spades._marker = Marker(spades._marker.view, judge=lambda view: 1 / 0)
    poll, voter = audience.ask(spades), phone(audience)
    voter.vote("QS")
    poll.reveal()
    assert voter.verdict()["is_right"] is None
    assert "ZeroDivisionError" in Card(audience).marked()["summary"]
    (row,) = audience.to_frame().itertuples()
    assert row.vote == "QS" and row.right is pd.NA


def test_the_link_is_short_local_and_in_nothing_that_a_notebook_saves(audience, spades, capsys):
    code = token_of(audience)
    assert audience.url.startswith("http://127.0.0.1:") and len(audience.url) <= 33
    card = Card(audience)
    card.press()
    assert (
        card.heard[-1]["link"] | {"url": audience.url, "reach": "computer"}
        == card.heard[-1]["link"]
    )
    for shown in (audience, audience.ask(spades)):
        assert code not in f"{shown!r} {shown._repr_mimebundle_()}"
    state = {name: value for name, value in card.get_state().items() if name != "_esm"}
    assert code not in f"{state} {capsys.readouterr()}"


def test_a_public_url_is_used_and_its_exposure_told(capsys):
    audience = Audience(public_url="https://example.org/proxy/{port}/")
    assert audience.url.startswith("https://example.org/proxy/")
    assert "Anyone who can open" in (printed := capsys.readouterr().out)
    assert token_of(audience) not in printed
    audience.close()


@pytest.mark.parametrize("host", ["JupyterLite", "Colab"])
def test_where_no_server_can_run_it_says_so_at_once(game, monkeypatch, host):
    if host == "Colab":
        monkeypatch.setitem(sys.modules, "google.colab", object())
    else:
        monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(RuntimeError, match=host):
        Audience()
    assert host in game._session.handle({"type": "room", "act": "ask"})["error"]


def test_what_cannot_be_asked_is_refused_and_the_open_poll_goes_on(audience, spades):
    poll = audience.ask(spades)
    entered = Match.from_play("2C", hand="♠AKQ ♥J52 ♦K542 ♣1032", rules=Rules(passing=False))
    for subject, why in [(Match(seed=1).resign("south"), "is over"), (entered, "a guess")]:
        with pytest.raises(ValueError, match=why):
            audience.ask(subject)
    for subject in ("QS", Exercise, None):
        with pytest.raises(TypeError, match="an Exercise, a Match or a table"):
            audience.ask(subject)
    assert poll.is_open


def test_phones_past_a_limit_are_told_and_the_rest_carry_on(audience, phone, spades, monkeypatch):
    monkeypatch.setattr(limits, "PHONES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "PHONES_IN_ALL", 4)
    poll = audience.ask(spades)
    steady, flooder, stray = [phone(audience, name) for name in range(3)]
    for each in (steady, flooder, stray):
        each.vote("QS")
    assert phone(audience, 3).farewell() == "full"
    assert phone(audience, 2).has()["vote"] == ["QS"]

    flooder.socket.sock.sendall(b"".join([b'\x81\x90\0\0\0\0{"type":"hello"}'] * 200))
    assert flooder.farewell() == "flood"
    wordy = phone(audience, 3)
    wordy.has()
    wordy.send(type="vote", poll=1, cards=["x" * limits.MESSAGE_BYTES])
    wordy.farewell()
    wait_until(lambda: audience.phones == 2)
    assert phone(audience, 4).farewell() == "full"
    assert phone(audience, 1).has()["vote"] == ["QS"]
    steady.vote("AS")
    assert poll.counts == {"QS": 2, "AS": 1}


def test_a_hall_shares_a_server_with_guests_and_takes_no_threads(
    audience, phone, game, join, knock
):
    west = game.invite("west")
    assert port_of(west) == port_of(audience)
    loading = [dial(port_of(audience)) for _ in range(limits.PENDING_CONNECTIONS + 20)]
    threads = threading.active_count()
    for each in [phone(audience) for _ in range(limits.CONNECTIONS_A_SERVER + 10)]:
        each.has()
    assert threading.active_count() <= threads
    loading[0].sendall(b"GET / HTTP/1.0\r\n\r\n")
    assert b"200" in loading[0].recv(20)
    for each in loading:
        each.close()
    assert join(game.invite(None)).snapshot["role"] == "watcher"
    assert knock(port_of(audience)).hello(token_of(audience)).farewell() == "malformed"
    audience.close()
    join(west).move()


def test_phones_stop_short_of_the_systems_limit_on_sockets(
    audience, phone, game, join, monkeypatch
):
    monkeypatch.setattr(limits, "most_sockets", lambda: limits.PENDING_CONNECTIONS + 2)
    assert phone(audience).has() and phone(audience).has()
    assert phone(audience).farewell() == "full"
    assert join(game.invite("west")).snapshot["seat"] == 1


def test_a_cells_poll_follows_its_screen_to_the_next_round(audience, phone, spades):
    voter, poll = phone(audience), audience.ask(spades)
    voter.vote("AS")
    card = Card(audience, poll)
    card.press()
    card.press("again")
    voter.has(poll=2)
    voter.vote("QS")
    assert poll.is_open and poll.counts == {"QS": 1}
    poll.reveal()
    assert voter.verdict()["is_right"] and card.press()["stage"] == "revealed"
    assert [each.counts for each in audience.polls] == [{"AS": 1}, {"QS": 1}]
    assert audience.polls.index(poll) == 1


def test_an_address_that_has_lost_its_hash_leads_to_the_page(audience):
    port, code = port_of(audience), token_of(audience)
    for path in (f"/{code}", f"/%23{code}", f"/services/hearts/{code.upper()}"):
        status, headers, _ = fetch(port, path)
        assert (status, headers["Location"].lower()) == (301, f"./#{code}")


def test_a_vote_has_a_cost_where_the_chance_to_win_decides(audience, phone):
    match = Match(seed=0, rules=Rules(target=50))
    while match.move_count < 293:
        match = match.after(Classic()(match.view(match.turn)).move)
    voter, poll = phone(audience), audience.ask(match)
    voter.vote("4H")
    poll.reveal()
    row = Card(audience, poll).marked()["rows"][0]
    assert row["mark"]["costs"] == {}
    assert row["cost"] == round(grade(match.view(match.turn), "4H").loss, 1) > 0
