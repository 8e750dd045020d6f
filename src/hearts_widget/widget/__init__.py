"""The table in a notebook, and pictures of the values behind it."""

from hearts_widget.widget.exercise import Exercise
from hearts_widget.widget.graded import teach_comparisons_to_draw
from hearts_widget.widget.invitation_card import teach_invitations_to_draw
from hearts_widget.widget.progress import teach_progress_to_draw
from hearts_widget.widget.reprs import teach_values_to_draw
from hearts_widget.widget.stand_in import teach_boxes_to_draw
from hearts_widget.widget.table_widget import HeartsWidget

__all__ = ["Exercise", "HeartsWidget"]

teach_values_to_draw()
teach_invitations_to_draw()
teach_comparisons_to_draw()
teach_progress_to_draw()
teach_boxes_to_draw()
