import json
import os
import random
import re
from itertools import accumulate
from operator import or_

import pytest

from hearts_widget import Decision, HeartsWidget, Match
from hearts_widget.core.text import in_display_order

from .pages import all_text, unpacked


def positions(path):
    return list(accumulate(unpacked(path)["changes"], or_))


def hands(position):
    return [seat["hand"] for seat in position["seats"]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.html"


@pytest.fixture
def unfinished(play_on):
    """One deal is over, and the second under way."""
    return play_on(HeartsWidget(seed=1), 14 + 4)


def test_a_full_match_is_one_small_file_with_every_position_and_reason(path, play_on):
    game = play_on(HeartsWidget(seed=1))
    assert game.export_html(str(path)) == path
    recorded = positions(path)
    assert len(recorded) == len(game.match.moves) + 1 > 300
    for cursor in range(0, len(recorded), 37):
        held = game.match.at(cursor).deal.held
        assert hands(recorded[cursor]) == list(map(in_display_order, held))
    reasons = [each["thought"]["reason"] for each in recorded if each["thought"]]
    assert reasons == [decision.reason for decision in game.decisions]
    assert path.stat().st_size < 300_000
    assert list(path.parent.iterdir()) == [path]


def test_exporting_changes_nothing_and_repeats_itself(path, unfinished):
    before, first = unfinished._snapshot, unfinished.export_html(path).read_bytes()
    assert unfinished.export_html(path).read_bytes() == first
    assert unfinished._session.snapshot() == before


@pytest.mark.parametrize("resigned", [False, True])
def test_an_unfinished_deal_keeps_its_hands_and_reasons_to_itself(path, unfinished, resigned):
    if resigned:
        unfinished.resign()
    recorded = positions(unfinished.export_html(path))
    assert all(None not in hands(each) for each in recorded[:56])
    assert all(hands(each)[1:] == [None] * 3 for each in recorded[56:])
    assert not any(each["thought"] for each in recorded[57:])


def test_the_file_does_not_depend_on_hidden_hands(tmp_path):
    match = Match(seed=3, first_pass="hold").after("2C")
    twin = match.view("south").sample(random.Random(1))
    assert twin.deal.held != match.deal.held
    files = [
        HeartsWidget(each, paused=True).export_html(tmp_path / "match.html").read_bytes()
        for each in (match, twin)
    ]
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("on_the_table", "asked", "is_open"),
    [(True, None, True), (False, True, True), (True, False, False)],
)
def test_reveal_opens_the_unfinished_deal(path, unfinished, on_the_table, asked, is_open):
    unfinished.reveal = on_the_table
    last = positions(unfinished.export_html(path, reveal=asked))[-1]
    assert (None not in hands(last), last["thought"] is not None) == (is_open, is_open)


def test_no_link_path_print_or_traceback_is_in_the_file(tmp_path, path):
    def careless(view):
        print("a secret")
        if view.tricks:
            raise OSError(f"a secret in {tmp_path}")
        return Decision(view.legal[0], "Lowest.")

    players = ["human", careless, "classic", "classic"]
    game = HeartsWidget(seed=1, players=players, passing=False, autosave=tmp_path / "save.json")
    with pytest.raises(OSError, match="secret"):
        while True:
            game.play(game.view.legal[0])
    token = max(re.findall(r"[\w-]+", game.invite(None).url), key=len)
    game.export_html(path, reveal=True)
    game.close()
    text = path.read_text("utf-8") + json.dumps(unpacked(path)["changes"])
    assert "Lowest." in text
    assert [word for word in (token, tmp_path.name, "a secret") if word in text] == []


def test_a_position_and_a_match_with_no_moves_export(path):
    match = Match.from_position("QS 4S 9H 3D 8D", leader="north", trick="KS 2S", seed=1)
    (only,) = positions(HeartsWidget(match).export_html(path))
    assert hands(only) == [["3D", "8D", "4S", "QS", "9H"], None, None, None]


@pytest.mark.parametrize("bad", [None, 3, b"match.html", "", " "], ids=repr)
def test_what_is_not_a_path_is_refused(bad):
    with pytest.raises(ValueError, match="path must name a file"):
        HeartsWidget(seed=1).export_html(bad)


def test_a_bad_reveal_is_refused(path):
    with pytest.raises(ValueError, match="reveal must be"):
        HeartsWidget(seed=1).export_html(path, reveal="no")


@pytest.mark.parametrize("name", ["missing/match.html", ".", "x" * 300])
def test_a_path_that_cannot_be_written_is_named_and_leaves_nothing(tmp_path, name):
    with pytest.raises(OSError, match=re.escape(str(tmp_path / name))):
        HeartsWidget(seed=1).export_html(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_keeps_the_old_file(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        HeartsWidget(seed=1).export_html(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def inspected_moves(path):
    return [int(move) for move in re.findall(r'id="move-(\d+)"', path.read_text("utf-8"))]


@pytest.mark.parametrize("reveal", [False, True])
def test_the_inspector_has_just_the_moves_whose_reasons_are_given(path, unfinished, reveal):
    unfinished.export_html(path, inspector=True, reveal=reveal)
    told = [cursor - 1 for cursor, each in enumerate(positions(path)) if each["thought"]]
    assert inspected_moves(path) == told
    assert (max(told) >= 56) == reveal
    assert inspected_moves(unfinished.export_html(path, reveal=reveal)) == []


def test_an_inline_replay_told_not_to_reveal_is_the_same_for_any_hidden_hands():
    match = Match(seed=3, first_pass="hold").after("2C")
    twin = match.view("south").sample(random.Random(1))
    first, second = (
        HeartsWidget(each, paused=True, reveal=True).replay(reveal=False, inspector=True)
        for each in (match, twin)
    )
    assert first._repr_html_() == second._repr_html_()
    assert first._repr_latex_() == second._repr_latex_()


@pytest.mark.parametrize(
    ("order", "cards"),
    [
        ("suit", "2D 5D KD 3C 4C 9C AC 2H 6H 7H 8H JH QH"),
        ("suit, high first", "KD 5D 2D AC 9C 4C 3C QH JH 8H 7H 6H 2H"),
        ("rank", "2D 2H 3C 4C 5D 6H 7H 8H 9C JH QH KD AC"),
    ],
)
def test_the_picture_has_the_tables_colours_and_order(order, cards):
    match = Match(seed=1, hands=[cards, None, None, None])
    game = HeartsWidget(match, hand_order=order, four_colours=True)
    svg = all_text(game._repr_mimebundle_()[0]["text/html"])
    faces = re.findall(
        r'fill="(#\w+)"><use href="#face"/><text[^>]*>(.)</text><use href="#pips(.)', svg
    )
    assert " ".join(rank + suit for _, rank, suit in faces) == cards
    assert len({ink for ink, _, _ in faces}) == 3


def positions_of_lines(path):
    """What js/src/connection/replayModel.ts makes of the lines."""
    contents, lines = unpacked(path), []
    for line in contents["lines"]:
        shared = lines[line["parent"]][: line["fork"]] if lines else []
        lines.append(shared + list(accumulate(line.get("changes", contents["changes"]), or_)))
    return lines


@pytest.fixture
def studied(unfinished):
    """Three studies of the first deal's pass, the second with a note, and a move taken back."""
    game, session = unfinished, unfinished._session
    game.note("</script><b>As played</b>", move=0)
    game.undo()
    for first in range(3):
        session.look(0)
        seen = session.snapshot()
        cards = seen["legal"][first : first + 3]
        session.handle({"type": "pass", "revision": seen["revision"], "cards": cards})
        game.step()
        game.note("The second try" if first == 1 else "")
    return game


def test_a_replay_has_each_study_and_note(path, studied):
    history = studied._session.state.history
    kept = [each.line for each in history.abandoned if not each.is_taken_back]
    matches = [line.match for line in (history.study, history.record, *kept)]
    lines = positions_of_lines(studied.export_html(path))
    assert len(lines) == len(matches) == 4 and "<b>As" not in path.read_text()
    for line, match in zip(lines, matches, strict=True):
        assert len(line) == match.move_count + 1 and line[0]["note"].endswith("played</b>")
        for cursor in range(min(len(line), 56)):
            assert hands(line[cursor]) == list(map(in_display_order, match.at(cursor).deal.held))
    assert [line[2]["note"] for line in lines] == [None, None, "The second try", None]
    assert hands(lines[1][-1])[1:] == [None] * 3


def test_a_replay_with_too_many_lines_says_so_and_keeps_the_noted(path, studied, monkeypatch):
    monkeypatch.setattr("hearts_widget.export.replay_lines.MOST_OTHER_MOVES", 1)
    with pytest.warns(UserWarning, match="leaves out 1 line,") as warned:
        lines = positions_of_lines(studied.export_html(path))
    assert [line[2]["note"] for line in lines] == [None, None, "The second try"]
    assert warned[0].filename == __file__
