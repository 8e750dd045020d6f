"""The table's Review pane. Each request grades a little more, so the browser can stop at will."""

import threading
import time

from hearts_widget.coach.review.drawing import PaneState, review_html
from hearts_widget.coach.review.grading import Grade
from hearts_widget.coach.review.result import Choice
from hearts_widget.coach.review.reviewer import (
    MoveGrader,
    Reviewer,
    Turn,
    grade_turn,
    why_not_reviewed,
)
from hearts_widget.core import Match, Move, Seat, View
from hearts_widget.drawing.page import split_styles
from hearts_widget.players import bot_name
from hearts_widget.players.decision import parse_move
from hearts_widget.players.seating import PlayerLike
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.errors import BotFailure, Refusal
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.answers import ReviewProgress
from hearts_widget.table.protocol.commands import AskReview, Revisit
from hearts_widget.table.snapshots.visibility import may_see
from hearts_widget.table.state import State

GRADING_SECONDS_A_REQUEST = 0.1
STUDY_NOTE = "This line is a study. Its last choices were not in the game that was entered."
HIDDEN_NOTE = "{}’s choices in this deal are hidden until it is over, or every hand is turned up."


class ReviewPane:
    """Reviews the table's current line, or the earlier line while a mistake is being retried."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._table = dispatcher, dispatcher.table
        self._lock = threading.Lock()
        self._reviewer: Reviewer | None = None
        self._adviser: PlayerLike | None = None
        """The adviser that made the reviewer's grades."""
        self._retrying: Turn | None = None
        self._retried_from: Match | None = None
        """The table's line when the retry began, which may be that of an earlier try."""

    def answer(self, request: AskReview) -> ReviewProgress:
        with self._lock:
            state = self._table.state
            seat = request.seat or state.seat
            reviewer = self._reviewer_for(state, seat)
            if request.retry is not None:
                self._retry(reviewer, request.retry)
                state = self._table.state
            deal = self._deal_to_show(state, reviewer, request.deal)
            tried = self._retried_turn(state.match)
            if request.grade:
                _grade_some(reviewer, deal)
            retrying = self._retrying.index if self._retrying else None
            retried = grade_turn(tried, seat, self._grader(state)) if tried else None
            is_own, is_done = seat in state.options.humans, not reviewer.ungraded()
            live = PaneState(
                state.names, deal, retrying, retried, is_own, is_done, request.hindsight
            )
            html, style = split_styles(review_html(reviewer.so_far(), live))
            has_moved = seat in state.match.deal.movers
            is_hidden = has_moved and not may_see(state, seat, state.line.length)
            hidden_note = HIDDEN_NOTE.format(state.names[seat]) if is_hidden else None
            return {
                "html": html,
                "style": None if request.has_style else style,
                "done": reviewer.done,
                "total": len(reviewer.turns),
                "note": why_not_reviewed(state.match, seat) or hidden_note or _study_note(reviewer),
            }

    def mistake_at(self, index: int) -> Choice:
        """The slip or mistake at this move. Refused if the seat's cards may not be shown."""
        with self._lock:
            reviewer = self._reviewer and self._reviewer_for(self._table.state, self._reviewer.seat)
            choices = reviewer.so_far().choices if reviewer else ()
        if found := next((each for each in choices if each.index == index and each.severity), None):
            return found
        raise Refusal(f"Move {index} is not one of the review's mistakes.")

    def _grader(self, state: State) -> MoveGrader:
        adviser = state.options.adviser_bot

        def grade_move(view: View, move: Move) -> Grade | None:
            try:
                return self._dispatcher.bots.grade_move(adviser, view, move)
            except BotFailure as failure:
                error = f"{type(failure.error).__name__}: {failure.error}"
                raise Refusal(f"The adviser ({bot_name(adviser)}) failed. {error}") from None

        return grade_move

    def _reviewer_for(self, state: State, seat: Seat) -> Reviewer:
        old, adviser = self._reviewer, state.options.adviser
        if old is None or old.seat is not seat or not self._is_still_retrying(state, seat):
            self._retrying = None
        match = old.match if old and self._retrying else state.match
        if not may_see(state, seat, state.line.length):
            match = match.at(match.move_count - match.deal.move_count * (not match.deal.is_over))
        if adviser != self._adviser:
            old, self._adviser = None, adviser
        if old and old.seat is seat and old.match == match:
            return old
        self._reviewer = Reviewer(match, seat, self._grader(state))
        if old:
            self._reviewer.carry_over(old)
        return self._reviewer

    def _is_still_retrying(self, state: State, seat: Seat) -> bool:
        """Whether a retry is under way. It ends at the seat's second move on the new line."""
        if self._retrying is None:
            return False
        position, match = self._retrying.position, state.match
        index = position.move_count
        if match.move_count < index or state.line.at(index) != position:
            return False
        is_reviewed = self._reviewer is not None and match == self._reviewer.match
        return is_reviewed or match == self._retried_from or match.movers[index:].count(seat) < 2

    def _retry(self, reviewer: Reviewer, index: int) -> None:
        turn = next((turn for turn in reviewer.turns if turn.index == index), None)
        if turn is None:
            raise Refusal(f"Move {index} is not one of {reviewer.seat}'s choices.")
        self._dispatcher.apply(Actor(Role.HOST), Revisit(reviewer.match, index))
        self._retrying, self._retried_from = turn, self._table.state.match

    def _retried_turn(self, match: Match) -> Turn | None:
        """The move made in place of the one being retried, if it differs."""
        if self._retrying is None or self._reviewer is None:
            return None
        position = self._retrying.position
        index = position.move_count
        if match.movers[index : index + 1] != (self._reviewer.seat,):
            return None
        move = parse_move(match.moves[index])
        return None if move == self._retrying.move else Turn(position, move)

    def _deal_to_show(self, state: State, reviewer: Reviewer, wanted: int | None) -> int | None:
        numbers = [turn.deal for turn in reviewer.turns]
        if wanted in numbers:
            return wanted
        if self._retrying:
            return self._retrying.deal
        on_show = [number for number in numbers if number <= len(state.shown_match.deals)]
        return max(on_show, default=min(numbers, default=None))


def _study_note(reviewer: Reviewer) -> str | None:
    match = reviewer.match
    has_more = any(turn.index >= match.entered_move_count for turn in reviewer.turns[-1:])
    return STUDY_NOTE if match.is_entered and has_more else None


def _grade_some(reviewer: Reviewer, first_deal: int | None) -> None:
    deadline = time.monotonic() + GRADING_SECONDS_A_REQUEST
    for turn in sorted(reviewer.ungraded(), key=lambda turn: turn.deal != first_deal):
        reviewer.grade(turn)
        if time.monotonic() > deadline:
            break
