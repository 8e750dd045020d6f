"""The list of past matches, and looking at one."""

import os
import random
from contextlib import suppress
from datetime import datetime

import pytest

from hearts_widget import HeartsWidget, Match, Rules, Seat
from hearts_widget.storage import grades, summary_cache
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.folder import summary_file
from hearts_widget.storage.past_matches import PastMatches
from hearts_widget.storage.past_matches_drawing import ROWS_A_PAGE
from hearts_widget.table.errors import REFUSALS

NAMES = [f"2026-03-0{day}-093000-abcdef.json" for day in (1, 2, 3)]


@pytest.fixture
def folder(table, play_on, home):
    """A finished match, one that was given up, and one that is still on offer, a day apart."""
    for day, (name, moves) in enumerate(zip(NAMES, (99, 16, 3), strict=True)):
        match = Match(seed=day, rules=Rules(target=1 if day == 0 else 100))
        game = play_on(table(match, autosave=True, players="beginner"), moves)
        path = game.state.saves.casual.path
        if day == 1:
            game.new_match()
        os.utime(path.rename(path.with_name(name)), (day + 1000, day + 1000))
    return home / "matches"


def files_in(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_the_list_describes_each_match(folder):
    (folder / "2026-01-01-000000-broken.json").write_text("{")
    past = HeartsWidget().past_matches()
    results = [each.result for each in past]
    assert results[:2] + results[3:] == ["Left in deal 1", "Left in deal 2", "Cannot be read"]
    first = past[-2]
    assert (first.date, first.opponents) == (datetime(2026, 3, 1, 9, 30), "3 × Beginner")
    assert (first.game, first.seat, first.cost) == ("Black Lady", Seat.SOUTH, None)
    assert first.scores == first.match.scores and first.match.is_over
    ahead = sum(score < first.scores[0] for score in first.scores)
    assert first.result == ["Won", "Second", "Third", "Fourth"][ahead]
    assert past._repr_html_().count("<li>") == 4 and len(past[1:]) == 3
    with pytest.raises(ValueError, match="casual tables"):
        HeartsWidget(seed=1).past_matches()


def test_a_page_replays_only_its_own_matches_and_names_stay_text(table, folder, monkeypatch):
    text = (folder / NAMES[2]).read_text().replace('"West"', '"<img src=x>"')
    for number in range(3 * ROWS_A_PAGE):
        (folder / f"2026-04-01-0000{number:02}-abcdef.json").write_text(text)
    game, replayed = table(), []
    summary_file().unlink()
    monkeypatch.setattr(
        summary_cache, "load_saved", lambda *given: replayed.append(given) or load_saved(*given)
    )
    for _ in range(2):
        html = game.send("past_matches", page=1)["answer"]["html"]
    assert len(replayed) == html.count("<li>") == ROWS_A_PAGE and "21–40 of 63" in html
    assert "&lt;img" in html and "<img" not in html


@pytest.mark.parametrize("name", NAMES)
def test_looking_writes_nothing_and_the_match_comes_back(table, play_on, folder, name):
    game = play_on(table(), 2).look_at(3)
    before, files = game.snapshot(), files_in(folder)
    game.send("open_past", name=name)
    assert game.match == Match.load(folder / name) and game["timeline"]["cursor"] == 0
    assert game["past_match"].endswith("Mar 2026") and game["revision"] > before["revision"]
    game.look_at(None).send("advance")
    game.send("options", options={"speed": 2})
    game.send("leave_past")
    changed = {key for key, value in game.snapshot().items() if value != before[key]}
    assert changed == {"revision", "line", "speed"} and files_in(folder) == files


@pytest.mark.parametrize("name", NAMES)
def test_no_command_changes_what_a_past_match_counts_for(table, folder, name):
    game, rng, path = table(adviser="classic"), random.Random(name), folder / name
    statistics, offer, saved = game.statistics(), game["resumable"], load_saved(path)
    dates = [each.date for each in PastMatches()]
    game.send("open_past", name=name)
    kinds = ["play", "pass", "step", "undo", "resign", "play_on", "keep_study", "branch", "look"]
    for step in range(120):
        legal, cursor = (
            game["legal"] or ["2C"],
            rng.choice([None, rng.randint(0, game.line.length)]),
        )
        fields = {"card": legal[-1], "cards": legal[-3:], "branch": 0, "cursor": cursor}
        game.send(rng.choice(kinds), **fields, confirmed=True)
        if step % 20 == 0:
            game.note(f"Note {step}")
            with suppress(*REFUSALS):
                game.set_options(target=50 + step, players="human" if step == 60 else "classic")
        assert game.record == saved.match
    notes = game.state.history.notes

    restarted = table()
    assert restarted.statistics() == statistics and restarted["resumable"] == offer
    assert [each.date for each in PastMatches()] == dates
    assert load_saved(path).table.record == saved.table.record
    assert abs(path.stat().st_mtime - 1000 - NAMES.index(name)) < 0.5
    restarted.send("open_past", name=name)
    assert restarted.state.history.notes == notes and restarted["timeline"]["branches"]


def test_a_note_keeps_what_another_table_has_played_meanwhile(table, play_on, folder):
    player, reader = table(), table()
    player.continue_match()
    reader.send("open_past", name=NAMES[2])
    play_on(player, 2).note("The player's.")
    reader.note("The reader's.")
    loaded = HeartsWidget.load(folder / NAMES[2])
    assert loaded.match == player.match
    assert list(loaded.notes.values()) == ["The reader's.", "The player's."]


def test_a_note_that_cannot_be_saved_stays_under_lines(table, folder):
    older, newer = table(), table()
    for game, text in ((older, "One"), (newer, "Two"), (older, "Too late")):
        game["past_match"] or game.send("open_past", name=NAMES[0])
        game.note(text)
    older.send("leave_past")
    assert "stopped saving" in older.said[-1]
    assert [each["note"] for each in older["timeline"]["branches"]] == ["Too late"]


def test_all_hands_in_an_unfinished_past_match_costs_its_win(table, folder):
    game = table()
    game.send("open_past", name=NAMES[2])
    assert "will not count" in game.agree("options", options={"reveal": True})
    game.send("leave_past")
    assert load_saved(folder / NAMES[2]).table.has_seen_cards and not game["reveal"]


def test_a_bare_save_with_a_note_still_counts_for_nothing(table, folder):
    Match.load(folder / NAMES[0]).save(folder / NAMES[0])
    game = table()
    statistics = game.statistics()
    game.send("open_past", name=NAMES[0])
    game.note("Whose was this?")
    assert game.statistics() == statistics and PastMatches()[-1].note_count == 1


def test_a_cell_that_changes_the_match_leaves_the_past_one_first(table, folder):
    game, files = table(), files_in(folder)
    for change in (game.new_match, lambda: setattr(game, "match", Match(seed=99))):
        game.send("open_past", name=NAMES[0])
        change()
        assert game["past_match"] is None and files_in(folder) == files


def test_only_a_listed_match_opens_and_not_with_guests_there(table, invited, folder):
    game = table()
    game.send("open_past", name="../options.json")
    assert "no past match called" in game.said[-1]
    with invited(game, None):
        game.send("open_past", name=NAMES[0])
    assert "Your guests" in game.said[-1] and game["past_match"] is None


@pytest.mark.parametrize("moves", [4 + 9, 4 + 52])
def test_an_entered_game_is_listed_and_graded_but_never_counted_or_offered(
    table, random_match, folder, monkeypatch, moves
):
    real, graded = random_match(7, moves=moves), []
    deal = real.deals[0]
    known = {"hand": deal.hands[1], "passed": deal.passed_by(1), "received": deal.received_by(1)}
    played = " ".join(deal.moves[4:])
    entered = Match.from_play(played, seat="west", direction="left", leader=deal.movers[4], **known)
    statistics, offer = table().statistics(), table()["resumable"]
    for _ in range(2):  # the same game twice is one game
        game = table()
        game.match = entered
    game.send("step")
    game.new_match()

    game = table()
    assert game.statistics() == statistics and game["resumable"] == offer
    past, *others = PastMatches()
    assert (past.is_entered, past.seat, len(others)) == (True, Seat.WEST, 3)
    assert past.match == entered
    assert past.result == ("1 deal" if deal.is_over else "Part of a deal")
    assert "Entered" in PastMatches()._repr_html_()

    monkeypatch.setattr(grades, "grade_turn", lambda turn, seat: graded.append((turn, seat)))
    while (progress := game.send("progress", grade=True)["answer"])["is_grading"]:
        pass
    assert progress["done"] == progress["total"] == statistics.deals + 1
    own = [(turn.index, seat) for turn, seat in graded if turn.position.is_entered]
    assert own and all(seat is Seat.WEST and index < moves for index, seat in own)
    assert PastMatches()[0].cost == (0 if deal.is_over else None)
