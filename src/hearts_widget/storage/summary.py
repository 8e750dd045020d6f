"""What each casual save amounts to, kept so that none is replayed twice.

The match files are the truth. The summary has a line for each edition of one, with a checksum, so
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
    Edition,
    edition_of,
    match_files,
    matches_folder,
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
    for edition in match_files():
        try:
            entries[edition] = known.get(edition) or _work_out(edition)
        except SaveError:
            unreadable.append(edition.name)
    if entries != known:
        with suppress(OSError):  # which costs only time
            write_bytes(summary_file(), b"".join(map(_line, entries, entries.values())), sync=False)
    return [entry.tally for entry in entries.values()], unreadable


def note_finished(path: Path, match: Match, seatings: Seatings) -> None:
    with suppress(OSError), summary_file().open("ab") as file:
        file.write(_line(edition_of(path), Entry(match.seed, True, tally(match, seatings))))


def unfinished() -> Iterator[Saved | SaveError]:
    """The matches that could be continued, the last played first, and the damaged among them."""
    known = _read()
    for edition in match_files():
        if edition not in known or not known[edition].is_put_away:
            path = matches_folder() / edition.name
            try:
                if not is_put_away(document := read_save(path)):
                    yield load_saved(path, document)
            except SaveError as error:
                yield error


def find_saved(match: Match) -> Saved | None:
    """The casual save of this match: an equal one, or else the latest with the same set-up."""
    known, found = _read(), []
    for edition in match_files():
        if edition not in known or known[edition].seed == match.seed:
            path = matches_folder() / edition.name
            with suppress(SaveError):
                if seed_of(document := read_save(path)) == match.seed:
                    found.append(load_saved(path, document))
    found = [saved for saved in found if saved.match.setup == match.setup]
    return max(found, key=lambda saved: saved.match == match, default=None)


def _work_out(edition: Edition) -> Entry:
    path = matches_folder() / edition.name
    document = read_save(path)
    saved = load_saved(path, document)
    return Entry(saved.match.seed, is_put_away(document), tally(saved.match, saved.seatings))


def _line(edition: Edition, entry: Entry) -> bytes:
    text = json.dumps([edition, *entry]).encode()
    return b"%08x %s\n" % (crc32(text, VERSION), text)


def _read() -> dict[Edition, Entry]:
    try:
        lines = summary_file().read_bytes().splitlines()
    except OSError:
        return {}
    sound = [line[9:] for line in lines if line[:8] == b"%08x" % crc32(line[9:], VERSION)]
    return {
        Edition(*edition): Entry(seed, put_away, Tally(*counts))
        for edition, seed, put_away, counts in json.loads(b"[%s]" % b",".join(sound))
    }
