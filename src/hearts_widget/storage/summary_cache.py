"""A cache of each casual save's summary, so that no save is replayed twice.

The match files are the truth. The cache has a line for each file's stamp, with a checksum, so
any line that is lost, damaged or out of date is simply worked out again.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from hearts_widget.core import Match
from hearts_widget.core.saves.files import SaveError, write_bytes
from hearts_widget.storage.autosave_format import SavedMatch, has_ended, load_saved
from hearts_widget.storage.folder import FileStamp, match_files, stamp_of, summary_file
from hearts_widget.storage.json_files import read_json
from hearts_widget.storage.match_summary import MatchSummary, summarise
from hearts_widget.storage.match_totals import MatchTotals
from hearts_widget.storage.saved_table import SavedTable

# Raise this to discard every cached summary: each line's checksum starts from it.
VERSION = 2

SummaryReader = Callable[[FileStamp], MatchSummary]


def all_summaries() -> tuple[dict[FileStamp, MatchSummary], list[str]]:
    """Every casual save's summary, the last played first, and the names of the unreadable."""
    known, summaries, unreadable = _read_cache(), {}, []
    for stamp in match_files():
        try:
            summaries[stamp] = known.get(stamp) or _summarise(stamp)
        except SaveError:
            unreadable.append(stamp.name)
    if summaries != known:
        lines = b"".join(map(_encode_line, summaries, summaries.values()))
        with suppress(OSError):  # a cache that is not written costs only time
            write_bytes(summary_file(), lines, sync=False)
    return summaries, unreadable


def summary_reader() -> SummaryReader:
    """A function that summarises one save at a time, and so replays no other. Raises SaveError."""
    known = _read_cache()

    def summary_of(stamp: FileStamp) -> MatchSummary:
        if stamp not in known:
            known[stamp] = _summarise(stamp)
            _append(stamp, known[stamp])
        return known[stamp]

    return summary_of


def cache_summary(path: Path, table: SavedTable) -> None:
    with suppress(OSError):
        _append(stamp_of(path), summarise(table.record.match, table, has_ended=True))


def _append(stamp: FileStamp, summary: MatchSummary) -> None:
    with suppress(OSError), summary_file().open("ab") as file:
        file.write(_encode_line(stamp, summary))


def unfinished_saves() -> Iterator[SavedMatch | SaveError]:
    """The matches that could be continued, the last played first, and the damaged among them."""
    known = _read_cache()
    for stamp in match_files():
        if stamp not in known or not known[stamp].has_ended:
            try:
                if not has_ended(document := read_json(stamp.match_path)):
                    yield load_saved(stamp.match_path, document)
            except SaveError as error:
                yield error


def find_saved(match: Match) -> SavedMatch | None:
    """The casual save of this match: an equal one, or else the latest with the same set-up."""
    found = [saved for saved in saves_with_seed(match.seed) if saved.match.setup == match.setup]
    return max(found, key=lambda saved: saved.match == match, default=None)


def saves_with_seed(seed: int) -> list[SavedMatch]:
    known, found = _read_cache(), []
    for stamp in match_files():
        if stamp not in known or known[stamp].seed == seed:
            with suppress(SaveError):
                setup = (document := read_json(stamp.match_path)).get("setup")
                if isinstance(setup, dict) and setup.get("seed") == seed:
                    found.append(load_saved(stamp.match_path, document))
    return found


def _summarise(stamp: FileStamp) -> MatchSummary:
    document = read_json(stamp.match_path)
    saved = load_saved(stamp.match_path, document)
    return summarise(saved.match, saved.table, has_ended=has_ended(document))


def _encode_line(stamp: FileStamp, summary: MatchSummary) -> bytes:
    text = json.dumps([stamp, *summary]).encode()
    return b"%08x %s\n" % (crc32(text, VERSION), text)


def _read_cache() -> dict[FileStamp, MatchSummary]:
    try:
        lines = summary_file().read_bytes().splitlines()
    except OSError:
        return {}
    intact = [line[9:] for line in lines if line[:8] == b"%08x" % crc32(line[9:], VERSION)]
    return {
        FileStamp(*stamp): MatchSummary._make([*facts, MatchTotals(*counts)])
        for stamp, *facts, counts in json.loads(b"[%s]" % b",".join(intact))
    }
