"""Says, in words, what an entered match does not know."""

from hearts_widget.core.match import Match
from hearts_widget.core.seat import Seat


def guess_in_view(match: Match, seat: Seat, deal: int) -> str | None:
    """Why the seat's View is a guess, in the entered deals up to this one, or None if it is not."""
    number, what = match.first_guess(seat) or (0, "")
    if not number or deal < number:
        return None
    if what == "hand":
        return f"{seat}’s hand in deal {number} was not entered, so it is a guess."
    return f"{seat}’s part in the pass of deal {number} was not entered in full, so it is a guess."


def note_on_guesses(match: Match) -> str | None:
    """What a picture of this position must say, if it is not just what happened."""
    entered = match.setup.entered
    if entered is None:
        return None
    if len(match.deals) > len(entered.deals):
        return "This deal was not entered. Its cards are made up."
    if match.entered_move_count < match.move_count:
        return "A study, not what happened."
    return None
