import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hearts_widget import Match, MonteCarlo, Rules
from hearts_widget.core.saves.record import rules_to_json

GOLDEN = Path(__file__).parent / "golden"


def saves(home):
    return sorted((home / "matches").glob("*"))


def mine(view):
    return view.legal[0]


def test_a_casual_table_saves_every_move_to_one_file_a_match(table, home):
    game = table()
    assert not home.exists()
    for _ in range(12):
        game.click()
        (path,) = saves(home)
        assert Match.load(path) == game.match
    game.undo()
    assert Match.load(path) == game.match
    game.send("new_match")
    game.click()
    assert len(saves(home)) == 2


@pytest.mark.parametrize("arguments", [{"seed": 1}, {"match": Match()}, {"autosave": False}])
def test_a_lesson_or_unsaved_table_reads_and_writes_nothing(table, play_on, home, arguments):
    play_on(table(), 2).send("options", options={"target": 50})
    before = {path: path.read_bytes() for path in home.rglob("*.json")}
    game = table(**arguments)
    assert (game["resumable"], game["saving"], game["rules"]["target"]) == (None, False, 100)
    play_on(game, 2).send("options", options={"speed": 2})
    assert "kept by casual tables" in game.send("statistics")["error"]
    assert {path: path.read_bytes() for path in home.rglob("*.json")} == before


def test_continue_resumes_mid_trick_with_the_rules_and_seating(table, home):
    old = table(jack_of_diamonds=True, players="random", names=["A", "B", "C", "D"])
    old.click_until(lambda game: len(game.view.played) == 10)
    new = table()
    where = {"is_study": False, "deal": 1, "trick": 3}
    assert new["resumable"] == {**where, "names": list("ABCD"), "scores": [0] * 4}
    new.send("continue")
    for name in ("seats", "deal", "rules", "next_rules", "resumable"):
        assert new[name] == old[name]
    assert new.match == old.match
    new.click()
    assert [Match.load(path) for path in saves(home)] == [new.match]


def test_continue_takes_in_moves_made_since_the_offer(table, play_on):
    old = play_on(table(), 2)
    new = table()
    play_on(old, 2)
    new.continue_match()
    assert new.match == old.match


def test_the_offer_is_the_last_unfinished_match_and_lapses_at_your_first_move(table, play_on, home):
    for age, name in enumerate(["finished", "watched", "recent", "old"]):
        known = saves(home)
        if name == "watched":
            table(players=["classic"] * 4).step()
        else:
            game = play_on(table(names=[name, "", "", ""]), 1)
            if name == "finished":
                game.resign()
        (path,) = set(saves(home)) - set(known)
        os.utime(path, (1e9 - age, 1e9 - age))
    game = table()
    assert game["resumable"]["names"] == ["recent", "West", "North", "East"]
    assert play_on(game, 1)["resumable"] is None


def test_a_custom_bot_is_found_by_name_or_its_replacement_is_announced(table, play_on):
    play_on(table(players=mine), 2)
    game = table(players=mine)
    game.continue_match()
    assert (game.options.players, game.said) == (mine, [])
    game = table()
    game.continue_match()
    assert game.options.players == "classic"
    assert "West was played by 'mine'" in game.said[0]


def test_a_path_saves_and_resumes_on_any_table(table, play_on, tmp_path, home):
    path = tmp_path / "course" / "week 1.json"
    old = play_on(table(seed=1, autosave=path, players="random", moon="subtract"), 3)
    new = table(seed=1, autosave=str(path))
    assert (new.match, new.options.players, new["next_rules"]) == (old.match, "random", None)
    newer = table(seed=1, autosave=path, players="classic", target=50)
    assert (newer.match, newer.options.players) == (old.match, "classic")
    assert newer["next_rules"]["target"] == 50
    assert not home.exists()


def test_a_table_says_when_its_file_overrides_its_seed(table, tmp_path):
    table(seed=1, autosave=tmp_path / "lesson.json")
    game = table(seed=2, autosave=tmp_path / "lesson.json")
    assert game.match.seed == 1
    assert "lesson.json, not the one given" in game.said[0]


def test_a_resumed_table_of_computers_is_paused_and_revealed(table, tmp_path):
    table(players=["random"] * 4, autosave=tmp_path / "watch.json").step()
    game = table(autosave=tmp_path / "watch.json")
    assert (game["paused"], game["reveal"], len(game.match.moves)) == (True, True, 1)


def test_a_plain_save_resumes_too(table, tmp_path):
    match = Match(seed=3)
    match.save(tmp_path / "plain.json")
    assert table(autosave=tmp_path / "plain.json").match == match


def test_autosave_is_live(table, play_on, tmp_path):
    game, path = play_on(table(seed=1), 1), tmp_path / "live.json"
    game.set_options(autosave=path)
    saved = game.match
    game.set_options(autosave=False)
    play_on(game, 1)
    assert Match.load(path) == saved
    game.set_options(autosave=path)
    assert game.match == saved


def test_the_newest_table_owns_the_file_and_the_older_says_so(table, play_on):
    old = play_on(table(), 2)
    new = table()
    new.continue_match()
    play_on(old, 3)
    assert not old["saving"]
    (warning,) = old.said
    assert "A newer table has taken over" in warning
    newest = table()
    newest.continue_match()
    assert newest.match == new.match
    old.new_match()
    assert old["saving"]


def test_ownership_holds_across_kernels(table, play_on, tmp_path):
    path = tmp_path / "shared.json"
    old = play_on(table(seed=1, autosave=path), 2)
    code = "import sys, hearts_widget as h; h.HeartsWidget(autosave=sys.argv[1]).resign()"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", code, path], check=True, env=environment)
    play_on(old, 1)
    assert Match.load(path).is_over
    assert not old["saving"]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_warns_once_and_play_goes_on(table, play_on, home, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    game = play_on(table(), 1)
    last_good = game.match
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        (notice,) = play_on(game, 2)["notices"]
        assert os.strerror(code) in notice["text"]
        game.send("dismiss", notice=notice["id"])
        play_on(game, 2).send("options", options={"speed": 2})
        assert (game.said, game["saving"]) == ([], False)
        assert [Match.load(path) for path in saves(home)] == [last_good]
    assert play_on(game, 1)["saving"]
    assert [Match.load(path) for path in saves(home)] == [game.match]


def test_a_data_folder_that_cannot_be_made_does_not_stop_play(table, play_on, home):
    home.write_text("a file in the way")
    game = play_on(table(target=1))
    assert game.match.is_over
    assert len(game.said) == 1


DAMAGE = {
    "cannot be read as JSON": lambda text: text[: len(text) // 2],
    "newer": lambda text: text.replace('"version": 1', '"version": 99'),
    "while decoding a JSON array": lambda text: "[" * 200_000,
    "5 MB": lambda text: text + " " * 5_000_000,
    "illegal move": lambda text: text.replace(", 2C ", ", 3C "),
    '"players"': lambda text: text.replace('"human",', ""),
    "must be text": lambda text: text.replace('"North"', "null"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_named_and_left_untouched(table, play_on, home, cause):
    path = home / "matches" / "damaged.json"
    path.parent.mkdir(parents=True)
    damaged = DAMAGE[cause]((GOLDEN / "autosave-v1.json").read_text())
    path.write_text(damaged)
    with pytest.raises(ValueError, match=f"damaged.json.*{cause}"):
        table(autosave=path)
    game = table()
    (warning,) = game.said
    assert "damaged.json" in warning and cause in warning
    assert game["resumable"] is None
    with pytest.raises(ValueError, match=cause):
        game.set_options(autosave=path)
    assert play_on(game, 1).statistics().unreadable == ("damaged.json",)
    assert path.read_text() == damaged


def test_a_folder_given_as_the_path_is_refused(table, tmp_path):
    with pytest.raises(ValueError, match=tmp_path.name):
        table(autosave=tmp_path)


@pytest.mark.parametrize("text", ["{ half an edit", '{"my": "notes"}'])
def test_a_file_overwritten_during_play_is_left_alone(table, play_on, tmp_path, text):
    path = tmp_path / "save.json"
    game = table(seed=1, autosave=path)
    path.write_text(text)
    assert "stopped saving" in play_on(game, 2).said[0]
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_an_editor_rewrote_is_still_the_tables(table, play_on, tmp_path, encoding):
    path = tmp_path / "save.json"
    game = play_on(table(seed=1, autosave=path, names=["Ü", "🂭", "北", "E"]), 2)
    text = json.dumps(json.loads(path.read_text()), indent="\t", ensure_ascii=False)
    path.write_text(text, encoding, newline="\r\n")
    assert table(autosave=shutil.copy(path, tmp_path / "copy.json"))["seats"] == game["seats"]
    play_on(game, 1)
    assert (Match.load(path), game.said) == (game.match, [])


def test_a_version_1_autosave_opens_whole(table, tmp_path):
    path = shutil.copy(GOLDEN / "autosave-v1.json", tmp_path)
    game = table(autosave=path, players=["random", "human", mine, "classic"], paused=True)
    assert game.match.rules == Rules(target=50, moon="subtract", jack_of_diamonds=True)
    assert (game.match.seed, len(game.match.moves)) == (11, 66)
    assert game.match.scores == (21, 0, -5, 0)
    assert game.options.names == ("South", "Dealer ♥", "North", "East")
    written, golden = (json.loads(Path(p).read_text()) for p in (path, GOLDEN / Path(path).name))
    assert written["table"]["players"] == golden["table"]["players"]
    assert written["moves"] == golden["moves"]


def test_a_version_3_autosave_opens_whole_and_is_written_as_it_was(table, tmp_path):
    golden = GOLDEN / "autosave-v3.json"
    path = Path(shutil.copy(golden, tmp_path))
    game = table(autosave=path, paused=True)
    assert game.match.rules == Rules(moon="best", pass_cycle="right hold", must_break_hearts=False)
    assert (game.match.seed, game.match.move_count, game.match.scores) == (11, 65, (13, 3, 1, 9))
    assert game.options.players == ("human", "beginner", MonteCarlo(9), "classic")
    assert game.options.names == ("Dealer ♥", "West", "Rook", "East")
    written, original = (json.loads(each.read_text()) for each in (path, golden))
    assert written["table"].pop("owner") > original["table"].pop("owner")
    original["setup"]["rules"] = rules_to_json(Rules()) | original["setup"]["rules"]
    assert written == original | {"version": 4}
