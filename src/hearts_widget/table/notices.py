"""The messages that a table shows until they are dismissed. A notebook may save them."""

import os
import traceback
from dataclasses import dataclass, replace
from pathlib import Path

from hearts_widget.core.text import clip
from hearts_widget.players.seating import account_name
from hearts_widget.table.protocol.snapshot import Notice, NoticeKind

MOST_NOTICES = 3
LONGEST_TEXT = 400
LONGEST_DETAIL = 4000

_PACKAGE = str(Path(__file__).parents[1])


@dataclass(frozen=True)
class Notices:
    """The latest few notices, oldest first."""

    shown: tuple[Notice, ...] = ()
    last_id: int = 0

    def with_notice(self, kind: NoticeKind, text: str, detail: str = "") -> "Notices":
        """Add a notice, in place of any other with the same text."""
        text, detail = without_account_name(text), without_account_name(detail)
        text, detail = clip(text, LONGEST_TEXT), clip(detail, LONGEST_DETAIL, keep_end=True)
        others = [notice for notice in self.shown if notice["text"] != text]
        notice = Notice(id=self.last_id + 1, kind=kind, text=text, detail=detail or None)
        return Notices((*others, notice)[-MOST_NOTICES:], notice["id"])

    def with_error(self, text: str, error: BaseException, position: str = "") -> "Notices":
        """Add a notice of an exception. Its traceback starts at the user's code, if it has any."""
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith(_PACKAGE):
            frames = frames.tb_next
        lines = traceback.format_exception(type(error), error, frames or error.__traceback__)
        trace = clip("".join(lines), LONGEST_DETAIL - len(position) - 2, keep_end=True)
        text = f"{text} {type(error).__name__}: {error}".removesuffix(": ")
        return self.with_notice("error", text, f"{position}\n\n{trace}".strip())

    def with_detail(self, text: str, more: str) -> "Notices":
        """Add to the detail of the notice with this text. It keeps its id, and so stays open."""
        for place, notice in enumerate(self.shown):
            if notice["text"] == text:
                detail = (notice["detail"] or "") + without_account_name(more)
                detail = clip(detail, LONGEST_DETAIL, keep_end=True)
                longer: Notice = {**notice, "detail": detail}
                return replace(self, shown=(*self.shown[:place], longer, *self.shown[place + 1 :]))
        return self.with_notice("info", text, more)

    def without(self, notice_id: int) -> "Notices":
        return replace(self, shown=tuple(each for each in self.shown if each["id"] != notice_id))


def without_account_name(text: str) -> str:
    """Write the home folder as "~", and any other folder named after the account as "…"."""
    home = os.path.expanduser("~").rstrip(os.sep)  # noqa: PTH111 (Path.home() may raise)
    text = text.replace(home + os.sep, f"~{os.sep}") if home else text
    return text.replace(os.sep + account_name() + os.sep, f"{os.sep}…{os.sep}")
