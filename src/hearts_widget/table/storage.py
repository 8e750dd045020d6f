"""Which file, if any, a table saves to, and which saved match it offers to continue."""

from pathlib import Path

from hearts_widget.core import SEATS, Match
from hearts_widget.table.autosave import Disk, SaveFile, new_match_path
from hearts_widget.table.line import last_move_by
from hearts_widget.table.notices import Notices
from hearts_widget.table.options import Autosave, Options
from hearts_widget.table.saved import Saved, is_there, load_saved


def chosen_path(autosave: Autosave) -> Path | None:
    """Absolute, so that a later change of directory does not move the save."""
    return None if isinstance(autosave, bool) else Path(autosave).expanduser().absolute()


def saved_at(autosave: Autosave) -> Saved | None:
    """The match in the file that `autosave` names, if it names one that exists."""
    path = chosen_path(autosave)
    return load_saved(path) if path and is_there(path) else None


def has_begun(match: Match, options: Options) -> bool:
    """Whether there is anything to lose: a move by a person, or any if there is no person."""
    return last_move_by(options.people or SEATS, match) is not None


class Storage:
    def __init__(self, notices: Notices) -> None:
        self.disk = Disk(notices)
        self.offer: Saved | None = None
        self._file: SaveFile | None = None

    def use(self, path: Path | None, previous_owner: int = 0) -> None:
        """Save to this path from now on. None starts a new casual file when one is needed."""
        self._file = None if path is None else SaveFile(path, self.disk, previous_owner)
        self.offer = None

    def save(self, match: Match, options: Options) -> None:
        if self._file is None and options.autosave is True and has_begun(match, options):
            self.use(new_match_path())
        if self._file is not None:
            self._file.write(match, options)

    def is_saving(self, options: Options) -> bool:
        return self._file.is_saving if self._file else options.autosave is True
