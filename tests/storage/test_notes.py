"""Notes on moves, and studies that are saved and loaded."""

import json
from itertools import combinations, islice
from pathlib import Path

import pytest

from hearts_widget import HeartsWidget, Match
from hearts_widget.storage.notes import LONGEST_NOTE
from hearts_widget.table.commands import notes
from hearts_widget.table.history import table_history

GOLDEN = Path(__file__).with_name("golden") / "study-v4.json"


def lecture(table, play_on, **options):
    """A match with two notes, and a study in play with a third."""
    game = play_on(table(**options or {"seed": 1}), 3)
    game.note("Which cards would you pass?", move=0)
    game.note("As played.")
    game.look_at(0).send("pass", cards=game["legal"][:3])
    game.note("Low cards <b>stay</b>.\nUsually.")
    return game


def everything(game):
    history = game.state.history
    lines = [history.record, history.line, *(each.line for each in history.abandoned)]
    return [line.match for line in lines], history.notes, game.options.kinds


def test_a_note_is_shared_by_the_lines_that_share_its_move(table, play_on):
    game = lecture(table, play_on)
    assert game.notes == {0: "Which cards would you pass?", 1: "Low cards <b>stay</b>.\nUsually."}
    assert (game["note"], game["timeline"]["notes"]) == (game.notes[1], [0, 1])
    game.note("Changed.", move=-1)
    game.send("branch", branch=0)
    assert game.notes == {0: "Changed.", game.match.move_count: "As played."}
    assert game["timeline"]["branches"][0]["note"] == "Low cards <b>stay</b>. Usually."
    assert game.look_at(1)["note"] is None
    game.look_at(0).note(" \n")
    assert list(game.notes.values()) == ["As played."]


def test_text_is_tidied_and_a_bad_note_is_refused(table, monkeypatch):
    game = table(seed=1)
    game.note("\ufeff  Q♠\tfirst \r\nthen \ud83d\x00\r\n")
    kept = {0: "Q♠ first\nthen ?"}
    assert game.notes == kept
    for text, move, cause in [
        ("x" * (LONGEST_NOTE + 1), None, "500 characters at most, not 501"),
        (12, None, "must be text"),
        ("Late", 1, "from 0 to 0"),
    ]:
        with pytest.raises(ValueError, match=cause):
            game.note(text, move)
    monkeypatch.setattr(notes, "MOST_NOTES", 1)
    game.pass_cards(game.view.hand[:3])
    assert "answer" not in game.send("note", text="One too many")
    assert "1 notes at most" in game.said[-1] and game.notes == kept
    assert game.send("note", text="x" * LONGEST_NOTE, move=0)["answer"]


def test_a_line_with_a_note_is_not_dropped_to_make_room(table, monkeypatch):
    monkeypatch.setattr(table_history, "MOST_LINES", 3)
    game = table(seed=1, paused=True)
    for number, cards in enumerate(islice(combinations(game.view.hand, 3), 20)):
        game.pass_cards(cards)
        if number < 5:
            game.note(f"Try {number}")
        game.undo()
    branches = game["timeline"]["branches"]
    assert [each["note"] for each in branches] == [None] * 6 + [f"Try {4 - n}" for n in range(5)]
    game.send("branch", branch=branches[-1]["id"])
    assert game.notes == {1: "Try 0"}


def test_new_rules_wait_for_the_next_match_once_there_is_a_note(table):
    game = table(seed=1)
    game.note("Look at this hand.")
    game.set_options(target=50)
    assert game.notes and game.match.rules.target == 100 and game["next_rules"]


def test_a_new_match_leaves_notes_in_the_file_or_else_under_lines(table, play_on, home, tmp_path):
    casual, named, lesson = table(), table(seed=1, autosave=tmp_path / "a.json"), table(seed=1)
    for game in (casual, named, lesson):
        game.note("Before any move.")
        game.new_match()
        assert not game.notes and bool(game["timeline"]["branches"]) == (game is lesson)
    lesson.send("branch", branch=lesson["timeline"]["branches"][0]["id"])
    files = [*home.glob("matches/*"), tmp_path / "a.earlier-1.json"]
    for game in (lesson, *map(HeartsWidget.load, files)):
        assert game.notes == {0: "Before any move."}


def test_naming_a_file_keeps_its_notes_and_the_tables(table, tmp_path):
    table(seed=1, autosave=tmp_path / "a.json").note("From the file.")
    game = table(seed=1)
    game.note("From the table.")
    game.set_options(autosave=tmp_path / "a.json")
    assert game.notes == {0: "From the table.\nFrom the file."}


def test_load_brings_back_what_save_kept_and_writes_nothing(table, play_on, home, tmp_path):
    players = ["human", "beginner", "classic", "random"]
    game = lecture(table, play_on, seed=1, players=players, names=["Ada", "B", "C", "D"])
    game.save(path := tmp_path / "study.json")
    written, loaded = path.read_bytes(), HeartsWidget.load(path, paused=True)
    assert everything(loaded._session) == everything(game) and loaded.names[0] == "Ada"
    assert Match.load(path) == game.record != game.match
    loaded.note("Not for the file.")
    assert path.read_bytes() == written and not home.exists()
    HeartsWidget.load(path, autosave=path, paused=True).note("For the file.")
    assert HeartsWidget.load(path).notes[1] == "For the file."


def test_saving_over_the_tables_own_autosave_does_not_stop_it(table, tmp_path):
    game = table(seed=1, autosave=tmp_path / "a.json")
    game.save(tmp_path / "a.json")
    game.note("Still saved.")
    assert HeartsWidget.load(tmp_path / "a.json").notes and not game.said


def test_the_golden_study_opens_and_is_what_is_written(tmp_path):
    loaded = HeartsWidget.load(GOLDEN, paused=True)
    assert list(loaded.notes) == [0, 1] and len(loaded._session.state.history.notes) == 3
    loaded.save(tmp_path / "again.json")
    assert (
        json.loads((tmp_path / "again.json").read_text())["table"]
        == (json.loads(GOLDEN.read_text())["table"])
    )


@pytest.mark.parametrize(
    ("note", "cause"),
    [({"move": 99, "text": "Late"}, '"move" must be'), ({"move": 0}, "must be text"), (1, "notes")],
)
def test_a_damaged_note_is_named(tmp_path, note, cause):
    document = json.loads(GOLDEN.read_text())
    document["table"]["notes"].append(note)
    (path := tmp_path / "study.json").write_text(json.dumps(document))
    with pytest.raises(ValueError, match=f"study.json.*{cause}"):
        HeartsWidget.load(path)
