"""No match that was played is lost, rewritten or counted twice."""

import errno
import json
import os
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from hearts_widget import Match, MonteCarlo, Seat
from hearts_widget.storage import summary_cache

GOLDEN = Path(__file__).parent / "golden"


def files(home):
    return {path: path.read_bytes() for path in (home / "matches").glob("*")}


def saved(home):
    return [Match.load(path) for path in files(home)]


def another_card(game):
    """One of South's choices, and a card that was not played there."""
    match = game.record
    for index, seat in enumerate(match.movers):
        legal = match.at(index).view(seat).legal
        if index >= 4 and seat is Seat.SOUTH and len(legal) > 2:
            yield index, [str(card) for card in legal if card != match.moves[index]]


@pytest.fixture
def finished(table, play_on):
    """A match that South has lost."""
    seed = next(
        n for n in count() if Seat.SOUTH not in play_on(table(seed=n, target=1)).match.winners
    )
    game = table(target=1)
    game.new_match(seed=seed)
    return play_on(game)


@pytest.fixture
def full_disk(monkeypatch):
    @contextmanager
    def full_disk():
        def refuse(*_):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", refuse)
            yield

    return full_disk


def retry_from_review(game):
    index, (card, *_) = next(another_card(game))
    game.send("review", retry=index)
    game.send("play", card=card)


STUDIES = {
    "review": retry_from_review,
    "play on": lambda game: game.look_at(9).send("play_on"),
    "second opinion": lambda game: game.send("redecide", move=1, player="random"),
    "undo": lambda game: game.undo(),
    "assignment": lambda game: setattr(game, "match", game.match.at(0)),
}


@pytest.mark.parametrize("begin", STUDIES)
def test_a_study_of_a_finished_match_leaves_it_as_played_and_has_a_way_back(
    finished, home, play_on, begin
):
    game = finished
    before = game.match, game.decisions, game.options.players, saved(home), game.statistics()
    STUDIES[begin](game)
    assert game["study"] and game.match != before[0]
    assert game["timeline"]["branches"][0]["kind"] == "record"
    game.look_at(None).click_until(lambda game: game.match.is_over)
    assert (saved(home), game.statistics()) == before[3:]
    game.send("branch", branch=0)
    assert (game.match, game.decisions, game.options.players) == before[:3]
    assert (game["study"], saved(home)) == (None, before[3])


def test_a_study_replaces_the_record_only_when_the_person_says_so(finished, home):
    game, played = finished, finished.match
    retry_from_review(game)
    assert "takes the place of the match" in game.send("keep_study")["confirm"]
    assert saved(home) == [played]
    game.agree("keep_study")
    assert saved(home) == [game.match] != [played] and game["study"] is None
    game.send("branch", branch=game["timeline"]["branches"][0]["id"])
    assert saved(home) == [played]


def test_only_undoing_a_resignation_reopens_the_record(table, play_on, home):
    game = play_on(table(), 3)
    game.resign()
    assert game.statistics().played == 1
    game.undo()
    assert (game["study"], saved(home), game.statistics().played) == (None, [game.match], 0)


def test_three_retries_are_three_different_lines_beside_the_record(finished):
    choices = list(another_card(finished))
    for index, card in [(index, card) for index, cards in choices[:2] for card in cards[:2]]:
        finished.send("review", retry=index)
        finished.send("play", card=card)
    record, *studies = finished["timeline"]["branches"]
    assert (record["kind"], record["length"]) == ("record", finished.record.move_count)
    assert len({(each["trick"], each["card"]) for each in studies}) == len(studies) == 3


def test_going_back_to_a_study_brings_back_its_player(table):
    game = table(seed=1, players=["classic"] * 4)
    for _ in range(8):
        game.step()
    game.send("redecide", move=1, player="random")
    game.send("branch", branch=0)
    game.send("redecide", move=2, player="montecarlo", effort=3)
    assert game.options.players[1:3] == ("classic", MonteCarlo(3))
    game.send("branch", branch=1)
    assert game.options.players[1:3] == ("random", "classic")


def test_changing_seats_after_the_end_changes_nothing_that_was_played(finished, home, table):
    game, (winner, *_) = finished, finished.match.winners
    before = files(home), game.statistics()
    assert (before[1].played, before[1].won) == (1, 0)
    game.send("options", options={"players": [None, "human", None, None]})
    game.set_options(players=["human" if seat is winner else "classic" for seat in Seat])
    assert (files(home), table().statistics()) == before
    assert game["finish"]["seat"] is None and game["finish"]["names"][winner] == str(winner)


def test_a_win_in_a_seat_taken_over_is_not_yours(finished, table, play_on, home):
    winner = finished.match.winners[0]
    game = table(target=1)
    game.new_match(seed=finished.match.seed)
    play_on(game, 13).set_options(players=["human" if s is winner else "classic" for s in Seat])
    assert winner in play_on(game).match.winners
    (home / "summary.txt").unlink()
    counts = game.statistics()
    assert (counts.played, counts.won, counts.deals) == (2, 0, 1)


def test_the_golden_autosave_with_a_change_of_seats_opens_whole(table, home):
    (home / "matches").mkdir(parents=True)
    path = Path(shutil.copy(GOLDEN / "autosave-seatings.json", home / "matches"))
    game = table()
    game.continue_match()
    assert [(start, each.roles.index("human")) for start, each in game.line.seatings] == [
        (0, 0),
        (game.line.seatings[1].start, 2),
    ]
    tables = [json.loads(each.read_text())["table"] for each in (path, GOLDEN / path.name)]
    assert tables[0]["seatings"] == tables[1]["seatings"]


@pytest.mark.parametrize("seatings", [[], "all", [{"from": 1}], [{"from": 0, "seats": ["x"] * 4}]])
def test_damaged_seatings_are_named(table, tmp_path, seatings):
    document = json.loads((GOLDEN / "autosave-seatings.json").read_text())
    document["table"]["seatings"] = seatings
    (tmp_path / "bad.json").write_text(json.dumps(document))
    with pytest.raises(ValueError, match=r"bad\.json.*seat"):
        table(autosave=tmp_path / "bad.json")


def test_a_match_put_back_on_any_table_is_counted_once(finished, table, play_on, home):
    game, match, before = finished, finished.match, files(home)
    game.new_match()
    game.match = match
    game.set_options(autosave=False)
    game.set_options(autosave=True)
    other = table()
    other.match = Match.load(next(iter(before)))
    table(match, autosave=True)
    other.new_match()
    other.match = match.at(20)
    other.click_until(lambda game: game.match.is_over)
    assert (saved(home), game.statistics().played) == ([match], 1)


def test_an_unfinished_match_put_back_keeps_its_file(table, play_on, home):
    game = play_on(table(), 3)
    match = game.match
    game.new_match()
    game.match = match
    game.set_options(autosave=False)
    play_on(game, 1).set_options(autosave=True)
    assert saved(home) == [game.match] == [table().state.saves.offer.match]


def test_each_spell_of_a_full_disk_is_warned_of(table, play_on, full_disk):
    game = play_on(table(), 1)
    for _ in range(2):
        with full_disk():
            assert "Cannot save" in play_on(game, 2).said[0]
        assert play_on(game, 1).said == []


@pytest.mark.parametrize("then", ["statistics", "new_match", "another table"])
def test_a_match_that_ends_on_a_full_disk_is_written_once_there_is_room(
    table, play_on, home, full_disk, then
):
    game = play_on(table(target=1), 1)
    with full_disk():
        match = play_on(game).match
        game.new_match()
    table() if then == "another table" else getattr(game, then)()
    assert saved(home) == [match]


def test_a_read_only_save_is_not_replaced(table, play_on, home):
    game = play_on(table(), 1)
    ((path, before),) = files(home).items()
    path.chmod(0o444)
    assert "read-only" in play_on(game, 1).said[0]
    with pytest.raises(PermissionError, match="read-only"):
        game.match.save(path)
    assert path.read_bytes() == before
    path.chmod(0o644)
    play_on(game, 1)
    assert saved(home) == [game.match]


def test_what_killed_writes_left_is_cleared_and_nothing_else(table, home, tmp_path):
    (home / "matches").mkdir(parents=True)
    names = [f".{'a' * 16}.tmp", f".{'b' * 16}.tmp", "notes.tmp"]
    for folder in (home / "matches", tmp_path):
        for name in names:
            (folder / name).touch()
        for name in names[::2]:
            os.utime(folder / name, (0, 0))
    table().match.save(tmp_path / "match.json")
    for folder in (home / "matches", tmp_path):
        assert sorted(path.name for path in folder.glob("*.tmp")) == names[1:]


def test_a_match_given_up_or_declined_is_kept_but_not_offered(table, play_on, home):
    play_on(table(), 2).new_match()
    assert table()["resumable"] is None
    live = play_on(table(), 2)
    table().send("decline")
    assert table()["resumable"] is None and len(saved(home)) == 2
    assert play_on(live, 1)["saving"] and table()["resumable"]


def test_resigning_before_the_first_move_is_a_loss(table):
    game = table()
    game.resign()
    assert (game.statistics().played, game.statistics().won) == (1, 0)


SUMMARY_DAMAGE = [
    lambda text: b"",
    lambda text: text[:-9],
    lambda text: text.replace(b"[1, 0, 1", b"[7, 7, 1"),
    lambda text: b"\xff\x00[" + text,
]


@pytest.mark.parametrize("damage", SUMMARY_DAMAGE)
def test_the_summary_saves_replaying_and_is_rebuilt(finished, home, monkeypatch, damage):
    counts, path = finished.statistics(), home / "summary.txt"
    sound = path.read_bytes()
    assert damage(sound) != sound
    path.write_bytes(damage(sound))
    assert (finished.statistics(), path.read_bytes()) == (counts, sound)
    monkeypatch.setattr(summary_cache, "read_json", None)
    assert finished.statistics() == counts
    next(iter(files(home))).unlink()
    assert finished.statistics().played == 0
