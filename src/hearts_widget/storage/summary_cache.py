"""A cache of each casual save's totals, so that no save is replayed twice.

The match files are the truth. The cache has a line for each file's stamp, with a checksum, so
any line that is lost, damaged or out of date is simply worked out again.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from hearts_widget.core import Match
from hearts_widget.core.saves.files import SaveError, write_bytes
from hearts_widget.storage.autosave_format import SavedMatch, has_ended, load_saved
from hearts_widget.storage.folder import FileStamp, match_files, stamp_of, summary_file
from hearts_widget.storage.json_files import read_json
from hearts_widget.storage.match_totals import MatchTotals, match_totals
from hearts_widget.storage.saved_table import SavedTable

# Raise this to discard every cached summary: each line's checksum starts from it.
VERSION = 1


class MatchSummary(NamedTuple):
    seed: int
    has_ended: bool
    """Whether the match is finished or given up."""
    totals: MatchTotals


def all_match_totals() -> tuple[list[MatchTotals], list[str]]:
    """Every casual save's counts, and the names of those that cannot be read."""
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
    return [summary.totals for summary in summaries.values()], unreadable


def cache_summary(path: Path, table: SavedTable) -> None:
    summary = MatchSummary(table.record.match.seed, True, match_totals(table))
    with suppress(OSError), summary_file().open("ab") as file:
        file.write(_encode_line(stamp_of(path), summary))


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
    known, found = _read_cache(), []
    for stamp in match_files():
        if stamp not in known or known[stamp].seed == match.seed:
            with suppress(SaveError):
                setup = (document := read_json(stamp.match_path)).get("setup")
                if isinstance(setup, dict) and setup.get("seed") == match.seed:
                    found.append(load_saved(stamp.match_path, document))
    found = [saved for saved in found if saved.match.setup == match.setup]
    return max(found, key=lambda saved: saved.match == match, default=None)


def _summarise(stamp: FileStamp) -> MatchSummary:
    document = read_json(stamp.match_path)
    saved = load_saved(stamp.match_path, document)
    totals = match_totals(saved.table) if saved.table else MatchTotals()
    return MatchSummary(saved.match.seed, has_ended(document), totals)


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
        FileStamp(*stamp): MatchSummary(seed, ended, MatchTotals(*counts))
        for stamp, seed, ended, counts in json.loads(b"[%s]" % b",".join(intact))
    }
