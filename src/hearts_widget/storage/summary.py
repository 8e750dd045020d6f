"""What each casual save amounts to, kept so that none is replayed twice.

The match files are the truth. The summary has a line for each stamp of one, with a checksum, so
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
from hearts_widget.players.seating import Seatings
from hearts_widget.storage.autosave_format import (
    Saved,
    is_put_away,
    load_saved,
    read_save,
    seed_of,
)
from hearts_widget.storage.folder import (
    FileStamp,
    match_files,
    matches_folder,
    stamp_of,
    summary_file,
)
from hearts_widget.storage.tally import Tally, tally

# The checksum starts from this, so raising it has every line worked out again.
VERSION = 1


class Entry(NamedTuple):
    seed: int
    is_put_away: bool
    """Finished or given up."""
    tally: Tally


def tallies() -> tuple[list[Tally], list[str]]:
    """Every casual save's counts, and the names of those that cannot be read."""
    known, entries, unreadable = _read(), {}, []
    for stamp in match_files():
        try:
            entries[stamp] = known.get(stamp) or _work_out(stamp)
        except SaveError:
            unreadable.append(stamp.name)
    if entries != known:
        with suppress(OSError):  # which costs only time
            write_bytes(summary_file(), b"".join(map(_line, entries, entries.values())), sync=False)
    return [entry.tally for entry in entries.values()], unreadable


def note_finished(path: Path, match: Match, seatings: Seatings) -> None:
    with suppress(OSError), summary_file().open("ab") as file:
        file.write(_line(stamp_of(path), Entry(match.seed, True, tally(match, seatings))))


def unfinished() -> Iterator[Saved | SaveError]:
    """The matches that could be continued, the last played first, and the damaged among them."""
    known = _read()
    for stamp in match_files():
        if stamp not in known or not known[stamp].is_put_away:
            path = matches_folder() / stamp.name
            try:
                if not is_put_away(document := read_save(path)):
                    yield load_saved(path, document)
            except SaveError as error:
                yield error


def find_saved(match: Match) -> Saved | None:
    """The casual save of this match: an equal one, or else the latest with the same set-up."""
    known, found = _read(), []
    for stamp in match_files():
        if stamp not in known or known[stamp].seed == match.seed:
            path = matches_folder() / stamp.name
            with suppress(SaveError):
                if seed_of(document := read_save(path)) == match.seed:
                    found.append(load_saved(path, document))
    found = [saved for saved in found if saved.match.setup == match.setup]
    return max(found, key=lambda saved: saved.match == match, default=None)


def _work_out(stamp: FileStamp) -> Entry:
    path = matches_folder() / stamp.name
    document = read_save(path)
    saved = load_saved(path, document)
    return Entry(saved.match.seed, is_put_away(document), tally(saved.match, saved.seatings))


def _line(stamp: FileStamp, entry: Entry) -> bytes:
    text = json.dumps([stamp, *entry]).encode()
    return b"%08x %s\n" % (crc32(text, VERSION), text)


def _read() -> dict[FileStamp, Entry]:
    try:
        lines = summary_file().read_bytes().splitlines()
    except OSError:
        return {}
    sound = [line[9:] for line in lines if line[:8] == b"%08x" % crc32(line[9:], VERSION)]
    return {
        FileStamp(*stamp): Entry(seed, put_away, Tally(*counts))
        for stamp, seed, put_away, counts in json.loads(b"[%s]" % b",".join(sound))
    }
