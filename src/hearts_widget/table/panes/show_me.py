"""Show me, for the hint that is lit, the coach's remark or a mistake in the review."""

from hearts_widget.coach.show_me import ShownLine, demonstrate, tempting_alternative
from hearts_widget.core import Move, View
from hearts_widget.players import Bot
from hearts_widget.players.decision import label_move
from hearts_widget.table.errors import Refusal
from hearts_widget.table.panes.review import ReviewPane
from hearts_widget.table.protocol.answers import ImaginedLine, ShowMeLines
from hearts_widget.table.protocol.commands import AskShowMe
from hearts_widget.table.snapshots.roles import imagined_snapshot
from hearts_widget.table.snapshots.visibility import shown_hint
from hearts_widget.table.state import State


def show_me_lines(state: State, review: ReviewPane, asked: AskShowMe) -> ShowMeLines:
    view, better, other, judge = _moves_to_compare(state, review, asked.move)
    shown = demonstrate(view, better, other, judge)

    def describe(line: ShownLine) -> ImaginedLine:
        snapshot = imagined_snapshot(state, line.match, view.seat)
        return {"move": label_move(line.move), "caption": line.caption, "snapshot": snapshot}

    return {
        "lines": list(map(describe, shown.lines)),
        "plays_before": len(view.trick.cards),
        "note": shown.note,
        "ringed": shown.ringed and str(shown.ringed),
    }


def _moves_to_compare(
    state: State, review: ReviewPane, move: int | None
) -> tuple[View, Move, Move, str | Bot]:
    mistake = state.coaching.mistake if state.coaching and state.is_being_coached else None
    if move is not None:
        mistake = review.mistake_at(move)
    if mistake:
        return mistake.view, mistake.better, mistake.played, mistake.judge
    if (hint := shown_hint(state)) is None:
        raise Refusal("There is no hint or mistake to show.")
    view = state.shown_match.view(hint.seat)
    if (rival := tempting_alternative(view, hint.decision.move, hint.bot)) is None:
        raise Refusal("Every card comes to the same here.")
    return view, hint.decision.move, rival, hint.bot
