"""Keeps for Practice a mistake that the person takes back, since the match will not have it."""

from hearts_widget.coach.review.grading import DEFAULT_JUDGE
from hearts_widget.core.saves.files import SaveError
from hearts_widget.players import make_bot
from hearts_widget.storage.folder import practice_file
from hearts_widget.storage.practice_log import read_log, write_log
from hearts_widget.table.autosave import warn_cannot_save
from hearts_widget.table.state import State


def keep_for_practice(before: State, after: State) -> State:
    """Log the mistake that the coach was showing in `before`, if `after` is without it."""
    coaching = before.coaching
    if not coaching or not coaching.mistake or after.match.move_count > coaching.index:
        return after
    # Practice marks by the default judge, which may find no fault with what another did.
    is_default_judge = coaching.mistake.judge == make_bot(DEFAULT_JUDGE)
    if not (before.uses_data_folder and before.is_own_play and is_default_judge):
        return after
    position = before.match.at(coaching.index)
    try:
        write_log(read_log().with_taken_back(position, coaching.view.seat, coaching.mistake.played))
    except SaveError as error:
        return after.with_notice("warning", f"{error} This mistake is not kept for Practice.")
    except OSError as error:
        return warn_cannot_save(after, practice_file(), error)
    return after
