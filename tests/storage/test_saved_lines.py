"""Studies and other lines are saved with the match, and never in its place."""

import json
import logging
import shutil
from pathlib import Path

import pytest

from hearts_widget import Match, MonteCarlo, Rules
from hearts_widget.core.saves.record import rules_to_json
from hearts_widget.storage.autosave_format import load_saved

GOLDEN = Path(__file__).parent / "golden" / "autosave-v4.json"


def study_another_pass(game, first=0):
    game.look_at(0).send("pass", cards=game["legal"][first : first + 3])
    return game.click_until(lambda game: game["your_turn"])


def lines(game):
    return [{**each, "id": 0} for each in game["timeline"]["branches"]]


def test_continue_returns_to_the_study_with_every_line_beside_it(table, play_on):
    old = table()
    old.new_match(seed=1)
    played = play_on(old, 5).match
    for first in range(9):
        play_on(study_another_pass(old, first), 2)
    play_on(old, 25)
    game = table()
    assert game["resumable"]["is_study"] and game["resumable"]["deal"] == len(old.match.deals)
    game.continue_match()
    assert (game.match, game.record, lines(game)) == (old.match, played, lines(old))
    assert len(lines(game)) == 9


def test_a_study_of_a_finished_match_is_offered_until_it_is_left(table, play_on):
    old = study_another_pass(play_on(table(target=1)))
    assert table()["resumable"] and table().statistics().played == 1
    old.send("branch", branch=0)
    assert table()["resumable"] is None
    study_another_pass(old, 1).new_match()
    assert table()["resumable"] is None


def test_a_match_put_on_another_table_brings_its_lines(table, play_on, home):
    old = study_another_pass(play_on(table(target=1)))
    other = table()
    other.match = old.record
    for game in (other, table(old.record, autosave=True)):
        assert [each.line.match for each in game.state.history.abandoned] == [old.match]
    (path,) = (home / "matches").glob("*")
    assert [line.match for line in load_saved(path).table.lines] == [old.match]


def test_new_rules_wait_rather_than_wipe_out_a_study(table, play_on):
    game = study_another_pass(play_on(table(), 1))
    game.send("branch", branch=0)
    game.undo()
    game.set_options(target=50)
    assert game["next_rules"] and "study" in [each["kind"] for each in lines(game)]


def test_a_named_file_keeps_the_match_as_played_and_resumes_in_the_study(table, play_on, tmp_path):
    path = tmp_path / "some.json"
    old = play_on(table(seed=1, target=1, autosave=path))
    played = old.match
    study_another_pass(old)
    assert Match.load(path) == played != old.match
    game = table(seed=1, target=1, autosave=path)
    assert (game.match, game.record) == (old.match, played)


NEXT_MATCHES = {
    "new": lambda game: game.new_match(),
    "the same seed": lambda game: game.new_match(seed=1),
    "assigned": lambda game: setattr(game, "match", Match(seed=2)),
}


@pytest.mark.parametrize("start", NEXT_MATCHES)
def test_another_match_first_moves_a_named_file_aside(table, play_on, tmp_path, start):
    path, taken = tmp_path / "some.json", tmp_path / "some.earlier-1.json"
    taken.write_text("somebody else's")
    game = study_another_pass(play_on(table(seed=1, autosave=path), 3))
    before = path.read_bytes()
    NEXT_MATCHES[start](game)
    assert game.said == ["The last match is kept in some.earlier-2.json, beside some.json."]
    assert (tmp_path / "some.earlier-2.json").read_bytes() == before
    assert (Match.load(path), taken.read_text()) == (game.match, "somebody else's")


def test_a_match_that_nobody_has_played_leaves_no_file_behind(table, tmp_path):
    game = table(seed=1, autosave=tmp_path / "some.json")
    game.new_match(seed=2)
    for rule in ({"passing": False}, {"target": 50}, {"target": 60}):
        game.set_options(**rule)
    assert game.match.move_count and [path.name for path in tmp_path.iterdir()] == ["some.json"]


def test_a_file_that_cannot_be_moved_is_not_written_over(table, play_on, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    path = tmp_path / "some.json"
    game = play_on(table(seed=1, autosave=path), 3)
    played = game.match
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse)
        game.new_match(seed=1)
        assert "not being saved" in play_on(game, 1).said[0] and not game["saving"]
        assert Match.load(path) == played
    assert play_on(game, 1)["saving"] and Match.load(path) == game.match
    assert Match.load(tmp_path / "some.earlier-1.json") == played


def test_a_file_that_a_newer_table_owns_is_not_moved(table, play_on, tmp_path):
    old = play_on(table(seed=1, autosave=tmp_path / "some.json"), 3)
    new = table(autosave=tmp_path / "some.json")
    old.new_match()
    assert [Match.load(path) for path in tmp_path.iterdir()] == [new.match]


def test_going_back_to_another_matchs_study_leaves_it_a_study(table, play_on, tmp_path):
    game = play_on(table(seed=1, autosave=tmp_path / "some.json"), 3)
    played, study = game.match, study_another_pass(game).match
    game.match = Match(seed=2)
    (key,) = (each["id"] for each in game["timeline"]["branches"] if each["kind"] == "study")
    game.send("branch", branch=key)
    assert (game.match, Match.load(tmp_path / "some.json")) == (study, played)


def test_the_version_4_autosave_opens_whole_and_is_written_as_it_was(table, tmp_path):
    path = Path(shutil.copy(GOLDEN, tmp_path))
    game = table(autosave=path, paused=True)
    history = game.state.history
    assert game.options.players == ("human", MonteCarlo(3), "classic", "classic")
    assert (game.record.move_count, game.match.move_count) == (67, 64)
    assert [(each.line.length, *each[2:]) for each in history.abandoned] == [
        (1, True, False),
        (69, False, True),
    ]
    assert history.record.claims == (range(36, 56),)
    written, original = (json.loads(each.read_text()) for each in (path, GOLDEN))
    assert written["table"].pop("owner") > original["table"].pop("owner")
    original["setup"]["rules"] = rules_to_json(Rules()) | original["setup"]["rules"]
    assert written == original


DAMAGE = [
    (lambda table: table.update(lines="all"), '"lines" must be a list'),
    (lambda table: table.update(lines=table["lines"] * 501), "the limit is 1,000"),
    (lambda table: table.update(study=[]), '"study" must be an object'),
    (lambda table: table["study"].update(from_deal=9), 'in "study", "from_deal"'),
    (lambda table: table["study"].pop("moves"), '"moves" must be a list'),
    (lambda table: table["lines"][1].update(moves=["3C"]), "in line 2, deal . holds an illegal"),
    (lambda table: table["lines"][0].pop("players"), 'in line 1, "players"'),
    (lambda table: table["claims"][0].update(to=999), "A claim"),
    (lambda table: table.update(seen_cards="yes"), '"seen_cards"'),
]


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
def test_a_damaged_line_is_named_and_the_match_still_loads(table, tmp_path, damage, cause):
    document, path = json.loads(GOLDEN.read_text()), tmp_path / "bad.json"
    damage(document["table"])
    path.write_text(text := json.dumps(document))
    with pytest.raises(ValueError, match=rf"bad\.json: .*{cause}"):
        table(autosave=path)
    assert path.read_text() == text and Match.load(path) == Match.load(GOLDEN)


@pytest.mark.parametrize("seed", [1, 2])
def test_naming_a_file_that_exists_keeps_the_tables_play_as_a_line(table, play_on, tmp_path, seed):
    saved = play_on(table(seed=1, autosave=tmp_path / "a.json"), 2).match
    game = play_on(table(seed=seed), 5)
    played = game.match
    game.set_options(autosave=tmp_path / "a.json")
    assert game.match == saved and "under Lines" in game.said[0]
    game.send("branch", branch=game["timeline"]["branches"][0]["id"])
    assert game.match == played


def test_the_computers_match_is_moved_aside_for_other_rules_too(table, tmp_path):
    game = table(seed=1, players=["random"] * 4, autosave=tmp_path / "a.json")
    game.step()
    played, game.match = game.match, Match(seed=1, rules=Rules(target=50))
    assert Match.load(tmp_path / "a.earlier-1.json") == played


def test_the_tables_own_log_is_not_shown_as_the_users_print(table, play_on, tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger("hearts_widget"), "propagate", False)  # so, to stderr
    game = play_on(table(seed=1, autosave=tmp_path / "a.json"), 1)
    game.send("new_match")
    assert game.said == ["The last match is kept in a.earlier-1.json, beside a.json."]
