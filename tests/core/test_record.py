import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.core import Match, Rules, Seat, from_document, to_document
from hearts_widget.core.saves.files import SaveError, write_document

from .positions import MIXED, finish_deal, matches

GOLDEN = Path(__file__).parent / "golden" / "version-1.json"
TEXT = GOLDEN.read_text(encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my match.json"


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def test_the_version_1_file_opens_whole():
    match = Match.load(GOLDEN)
    assert match.rules == Rules(target=75, moon="subtract", jack_of_diamonds=True)
    assert (match.seed, match.move_count, match.resigned) == (2024, 114, Seat.WEST)
    assert [deal.pass_direction for deal in match.deals] == ["across", "hold", "left"]
    assert match.moves[0].seat is Seat.NORTH
    assert match.scores == (15, 3, -3, 31)


@given(matches())
def test_any_match_comes_back_the_same(tmp_path_factory, match):
    path = tmp_path_factory.mktemp("saves") / "match.json"
    for saved in (match, match.view(0).sample(match.view(0).rng())):
        saved.save(path)
        loaded = Match.load(path)
        assert loaded == saved and loaded.deals == saved.deals and loaded.scores == saved.scores


def test_a_match_saves_between_two_deals_and_keeps_the_jack_option(path):
    match = finish_deal(Match(seed=1, rules=Rules(jack_of_diamonds=True)))
    match.save(str(path))
    loaded = Match.load(str(path))
    assert loaded.rules.jack_of_diamonds and sum(loaded.scores) == 16
    assert loaded.view("south") == match.view("south")


def test_other_sections_of_a_save_are_ignored(path):
    match = Match(seed=1)
    write_document(path, {**to_document(match), "table": {"names": ["Zoë"]}})
    assert Match.load(path) == match


REWRITES = {
    "BOM": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian without BOM": TEXT.encode("utf-16-be"),
    "tabs and sorted keys": json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
    "whole numbers with a point": edited('"target": 75', '"target": 75.0'),
    "an option retyped": edited('"subtract"', '" Subtract"'),
    "cards retyped": edited("north: ", "North : ").replace(b"QS", "q♠".encode()),
}


@pytest.mark.parametrize("how", REWRITES)
def test_a_save_that_an_editor_rewrote_loads_the_same(path, how):
    path.write_bytes(REWRITES[how])
    assert Match.load(path) == Match.load(GOLDEN)


DAMAGE = {
    "cannot be read as JSON .Expecting value: line 1": b"",
    "cannot be read as JSON .Unterminated string": TEXT[:-40].encode(),
    "cannot be read as JSON .Expecting property name": b'{"format": "a{", oops}',
    "can't decode .* truncated data": TEXT.encode("utf-16")[:-41],
    "newer hearts-widget": edited('"version": 1', '"version": 5'),
    "cannot be read as JSON": b"[" * 200_000,
    "5 MB": TEXT.encode() + b" " * 5_000_000,
    "'utf-8' codec can't decode": b'{"format": "\xff\xfe\xfa"}',
    "cannot be read as JSON .Expecting value: line 3": edited('"version": 1', '"version": one'),
    "not a JSON object": b"[1, 2]",
    "not a saved Hearts match": b'{"cells": []}',
    "'seed' appears twice": edited('"seed"', '"seed": 1, "seed"'),
    "seed must be a whole number": edited("2024", "null"),
    "jack_of_diamonds must be True or False": edited(
        '"jack_of_diamonds": true', '"jack_of_diamonds": "yes"'
    ),
    "unknown field, 'mooon'": edited('"moon"', '"mooon"'),
    'has no "moves"': edited('"moves"', '"plays"'),
    "deal 1 holds an illegal move. South does not hold": edited("north:", "south:"),
    "deal 2 holds an illegal move": edited('"2C JC', '"JC 2C'),
    "deal 4 is listed": edited('"\n ],\n "resigned', '", ""], "resigned'),
    "'up' is not a seat": edited('"resigned": "west"', '"resigned": "up"'),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_refused_by_name_and_left_untouched(path, cause):
    path.write_bytes(DAMAGE[cause])
    with pytest.raises(ValueError, match=f"my match.json: .*{cause}"):
        Match.load(path)
    assert path.read_bytes() == DAMAGE[cause]


def test_a_save_cut_at_any_byte_is_refused(path):
    for length in range(1, len(TEXT.rstrip()), 7):
        path.write_text(TEXT[:length], encoding="utf-8")
        with pytest.raises(SaveError, match="cannot be read as JSON"):
            Match.load(path)


def places(value):
    """Every (container, key) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@given(st.sampled_from([1.5, float("nan"), {}, {"a": 1}, [[1]], "?x", [{"a": None}] * 4]))
def test_a_wrong_type_anywhere_is_refused(junk):
    for index in range(len(list(places(json.loads(TEXT))))):
        document = json.loads(TEXT)
        container, key = list(places(document))[index]
        if key == "rules" and junk == {}:  # every rule at its default
            continue
        container[key] = junk
        with pytest.raises(SaveError):
            from_document(document, "match.json")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_last_good_save_and_no_litter(path, monkeypatch, step):
    def fail(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    match = Match(hands=MIXED)
    match.save(path)
    monkeypatch.setattr(os if step == "fsync" else Path, step, fail)
    with pytest.raises(OSError, match=r"No space left.*my match\.json"):
        match.after("AS AH AD").save(path)
    assert Match.load(path) == match and list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_process_killed_in_mid_write_leaves_the_last_good_save(path):
    before = Match(seed=1)
    before.save(path)
    # The system kills a process that writes past this limit, 50 bytes into the new save.
    script = """
import resource, signal, sys
from hearts_widget import Match
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
Match(seed=2).save(sys.argv[1])
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script, path], env=environment).returncode < 0
    assert sorted(file.stat().st_size for file in path.parent.iterdir())[0] == 50
    assert Match.load(path) == before


def test_only_a_file_is_ever_replaced(tmp_path):
    with pytest.raises(OSError, match="other than a file"):
        Match().save(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and permissions")
def test_saving_again_keeps_a_link_and_the_files_permissions(path):
    Match(seed=1).save(path)
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    Match(seed=2).save(link)
    assert link.is_symlink() and Match.load(path).seed == 2
    assert path.stat().st_mode & 0o777 == 0o600
