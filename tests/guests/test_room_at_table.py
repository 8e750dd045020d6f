"""An audience at a table: its button, the positions that may be asked, and the room's seat."""

import json

import pytest

from hearts_widget import Classic, Exercise, HeartsWidget, Match, MonteCarlo, Rules, Seat, review
from hearts_widget.guests.audience import table_room
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.table import pacer

from .client import token_of, wait_until

NO_PASS = Rules(passing=False)


@pytest.fixture(autouse=True)
def cards_take_no_time(monkeypatch):
    for module in (pacer, table_room):
        monkeypatch.setattr(module, "seconds_to_show", lambda line: 0)


def send(game, kind, **fields):
    revision = game._snapshot["revision"]
    return game._session.handle({"type": kind, "revision": revision, **fields})


def shown(game):
    return game._snapshot["room"]["poll"]


def press(game, act, **fields):
    poll = (game._snapshot["room"] or {}).get("poll")
    return send(game, "room", act=act, poll=poll["number"] if poll else 0, **fields)


def first_choice(seed=3):
    """South is to play, with three cards or more to choose from."""
    match = Match(seed=seed, rules=NO_PASS)
    while match.turn is not Seat.SOUTH or len(match.view("south").legal) < 3:
        match = match.after(Classic()(match.view(match.turn)).move)
    return match


def test_the_button_makes_an_audience_and_the_table_keeps_no_link(table, phone):
    game = table(first_choice())
    assert game.audience is None
    link = press(game, "ask")["answer"]
    assert (link["url"], link["reach"]) == (game.audience.url, "computer")
    voter = phone(game.audience)
    voter.vote(voter.position["legal"][0])
    wait_until(lambda: shown(game)["voted"] == 1)
    press(game, "ask")
    assert len(game.audience.polls) == 1 and shown(game)["split"] is None
    assert token_of(game.audience) not in json.dumps(game._snapshot)

    press(game, "reveal")
    assert voter.verdict()["cards"] == [game.view.legal[0]]
    press(game, "away")
    assert shown(game) is None and not game._snapshot["room"]["asks_here"]
    assert game.match == first_choice()
    press(game, "end")
    assert voter.farewell() == "closed" and len(game.audience.to_frame()) == 1


def test_a_table_is_asked_at_its_cursor_for_the_seat_to_move(audience, table, phone):
    match = first_choice()
    game, voter = table(match, players=["classic"] * 4, reveal=False, paused=False), phone(audience)
    game.note("The answer is a secret.")
    assert press(game, "ask")["answer"]["url"] == audience.url
    assert game.paused and game.audience is audience
    send(game, "look", cursor=match.move_count - 1)
    audience.ask(game)
    view = match.at(-1).view(match.movers[-1])
    voter.has(poll=2)
    assert voter.position["seat"] == view.seat != Seat.SOUTH
    assert [each["hand"] is not None for each in voter.position["seats"]].count(True) == 1
    assert "secret" not in "".join(voter.heard)
    assert shown(game)["exercise"] == voter.question["exercise"]


def test_no_hand_is_shown_that_the_host_may_not_see(audience, table, join):
    with_guest, shared = table(), table(players=["human", "human", "classic", "classic"])
    join(with_guest.invite("west"))
    with_guest.pass_cards(with_guest.view.hand[:3])
    lesson = table(paused=True)
    lesson.pass_cards(lesson.view.hand[:3])
    for game in (with_guest, shared, lesson):
        assert "hidden from this screen" in press(game, "ask")["error"]
        with pytest.raises(ValueError, match="hidden from this screen"):
            audience.ask(game)
    assert audience.polls == ()


def test_a_phone_can_do_nothing_to_the_table(audience, table, phone):
    game = table(first_choice())
    audience.take_seat(game)
    for kind in ("play", "hint", "undo", "resign", "options", "room", "seat_room", "links"):
        intruder = phone(audience)
        intruder.send(type=kind, card=intruder.position["legal"][0], act="reveal", poll=1)
        assert intruder.farewell() == "malformed"
    assert game.match == first_choice() and shown(game)["stage"] == "open"


def test_the_room_plays_a_deal_which_is_reviewed_and_is_not_in_your_record(audience, phone, home):
    game = HeartsWidget(target=1, adviser="classic")
    game.new_match(seed=5)
    voters, chosen = [phone(audience) for _ in range(3)], []
    audience.take_seat(game)
    assert game._snapshot["seats"][0]["name"] == "The room"
    while True:
        wait_until(lambda: game.match.is_over or audience.polls[-1].is_open)
        if game.match.is_over:
            break
        view, poll = game.view, audience.polls[-1]
        size = 3 if view.is_passing else 1
        assert len(view.legal) > 1
        chosen.append(list(view.legal[-size:]))
        for voter, vote in zip(voters, [chosen[-1]] * 2 + [list(view.legal[:size])], strict=True):
            voter.has(poll=len(chosen))
            voter.vote(vote)
        poll.close()
    made = [m for m, seat in zip(game.match.moves, game.match.movers, strict=True) if seat == 0]
    made = [str(move).split() for move in made]
    assert len(chosen) < len(made) == 14 and all(move in made for move in chosen)
    assert "mark" not in "".join(voters[0].heard).replace('"mark":null', "").replace('"marked"', "")
    graded = review(game.match, judge=MonteCarlo(samples=2)).choices  # it values no pass
    assert [[choice.played] for choice in graded] == chosen[1:]
    assert game.statistics().played == 0
    (file,) = (home / "matches").glob("*.json")
    assert load_saved(file).match == game.match and game._snapshot["notices"] == []
    assert load_saved(file).table.names[0] == "The room"
    game.close()


def test_a_tie_or_an_empty_vote_goes_to_the_teacher(audience, table, phone):
    game, voters = table(first_choice(), paused=True), [phone(audience), phone(audience)]
    low, middle, high = game.view.legal[:3]
    audience.take_seat(game)
    assert not game.paused
    press(game, "close")
    assert (shown(game)["stage"], shown(game)["voted"]) == ("closed", 0)
    press(game, "again")
    for voter, card in zip(voters, (low, high), strict=True):
        voter.has(poll=2)
        voter.vote(card)
    press(game, "close")
    assert shown(game)["tied"] == [[low], [high]] and game.match == first_choice()
    game.paused = True
    press(game, "play", value=str(high))
    assert game.match == first_choice().after(high)
    assert voters[0].has(played=[high])["vote"] == [low]

    game.undo()
    voters[0].has(poll=3, is_repeat=True)
    voters[0].vote(low)
    send(game, "play", card=str(middle))
    voters[0].has(stage="closed", played=[middle])
    assert game.match == first_choice().after(middle)


def test_a_timer_closes_each_turn_and_waits_for_a_pause_or_a_panel(audience, table, phone):
    game, voter = table(first_choice()), phone(audience)
    card = game.view.legal[1]
    audience.take_seat(game, seconds=600)
    assert 0 < voter.has(lambda ballot: ballot["seconds_left"])["seconds_left"] <= 600
    press(game, "cover")
    voter.has(seconds_left=None)
    press(game, "uncover")
    voter.has(lambda ballot: ballot["seconds_left"])
    game.paused = True
    voter.has(seconds_left=None)
    voter.vote(card)
    audience.take_seat(game, seconds=1)
    game.paused = False
    voter.has(lambda ballot: ballot["poll"] == 2)
    assert game.match.at(first_choice().move_count + 1) == first_choice().after(card)
    with pytest.raises(ValueError, match="seconds"):
        audience.take_seat(game, seconds=0)


@pytest.mark.parametrize("way", ["leave", "switch", "ask", "close", "other table"])
def test_the_room_leaves_its_seat_without_playing(audience, table, phone, way):
    game, voter = table(first_choice()), phone(audience)
    audience.take_seat(game)
    voter.vote(game.view.legal[0])
    {
        "leave": audience.leave_seat,
        "switch": lambda: send(game, "seat_room", is_playing=False),
        "ask": lambda: audience.ask(Exercise.examples()["void-1"]),
        "close": audience.close,
        "other table": lambda: audience.take_seat(table(first_choice(4))),
    }[way]()
    wait_until(lambda: game._snapshot["room"]["seat"] is None and not audience.polls[0].is_open)
    assert game.match == first_choice() and game._snapshot["seats"][0]["name"] == "You"
    assert audience.polls[0].counts.total() == 1


def test_the_room_takes_a_computers_seat_with_the_other_hands_face_down(audience, table):
    game = table(first_choice(), players=["classic"] * 4, reveal=True)
    audience.ask(game)
    send(game, "seat_room", is_playing=True)
    wait_until(lambda: shown(game)["is_turn"])
    assert len(audience.polls) == 1 and not game.reveal
    assert game.players == "classic"


def test_a_room_that_plays_can_be_asked_about_its_earlier_move(audience, table, phone):
    start = first_choice()
    game, voter = table(start), phone(audience)
    audience.take_seat(game)
    voter.vote(game.view.legal[0])
    press(game, "close")
    voter.has(poll=2)
    voter.vote(voter.position["legal"][0])
    now = game.match
    send(game, "look", cursor=start.move_count + 1)
    assert "hidden from this screen" in press(game, "ask")["error"]

    send(game, "look", cursor=start.move_count)
    for number, act in ((3, "ask"), (4, "again")):
        press(game, act)
        voter.has(poll=number, is_repeat=True)
        voter.vote(voter.position["legal"][1])
        press(game, "reveal")
        assert voter.verdict() and not shown(game)["is_turn"]
    press(game, "away")
    assert shown(game) is None and game.match == now

    send(game, "look", cursor=now.move_count)
    voter.has(poll=5, stage="open")
    wait_until(lambda: shown(game))
    assert shown(game)["is_turn"] and game._snapshot["seats"][0]["name"] == "The room"


def test_a_clicker_asks_about_a_pass_once(audience, table):
    game = table(Match(seed=3), players=["human"] + ["classic"] * 3, paused=True)
    press(game, "ask")
    press(game, "away")
    for _ in range(3):
        game.step()
        assert not game._snapshot["room"]["asks_here"]
    game.pass_cards(game.view.hand[:3])
    while len(game.view.legal) < 2:
        game.play(game.view.legal[0]) if game.view.legal else game.step()
    assert game._snapshot["room"]["asks_here"]


def test_a_forced_card_is_no_question(audience, table):
    opening = Match(seed=3, rules=NO_PASS)
    for subject in (opening, table(opening, players=["classic"] * 4, paused=True)):
        with pytest.raises(ValueError, match="nothing to vote on"):
            audience.ask(subject)
    assert audience.polls == ()


def test_the_room_leaves_a_table_whose_cell_was_run_again(audience, table, tmp_path, caplog):
    old = table(first_choice(), autosave=tmp_path / "lecture.json")
    audience.take_seat(old)
    table(first_choice(), autosave=tmp_path / "lecture.json")
    wait_until(lambda: old._snapshot["room"]["seat"] is None and not audience.polls[0].is_open)
    assert "The room has left its seat" in caplog.text
    caplog.clear()


def test_a_seat_that_is_not_the_hosts_to_give_is_refused(audience, table):
    entered = Match.from_play("2C", hand="♠AKQ ♥J52 ♦K542 ♣1032", rules=NO_PASS)
    for game, why in [
        (table(players=["human"] * 4), "several people"),
        (table(players=["guest"] + ["classic"] * 3), "is a guest"),
        (table(entered), "played already"),
    ]:
        with pytest.raises(ValueError, match=why):
            audience.take_seat(game)
        assert game._snapshot["room"]["seat"] is None


def test_giving_the_room_your_own_match_asks_first(audience):
    game = HeartsWidget()
    game.pass_cards(game.view.hand[:3])
    press(game, "ask")
    assert "will not count" in send(game, "seat_room", is_playing=True)["confirm"]
    assert game._snapshot["room"]["seat"] is None
    game.close()


def test_asking_from_before_a_computers_pass_returns_to_the_rooms_open_turn(audience, table):
    game = table(Match(seed=3), paused=True)
    game.step()
    audience.take_seat(game)
    send(game, "look", cursor=0)
    press(game, "ask")
    assert len(audience.polls) == 1 and game._snapshot["timeline"]["cursor"] == 1
