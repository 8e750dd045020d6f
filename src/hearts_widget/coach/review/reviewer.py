"""Going through a match, one choice at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hearts_widget.coach.review.grading import DEFAULT_JUDGE, Grade, grade
from hearts_widget.coach.review.result import BestMove, Choice, DealReview, Review
from hearts_widget.core import Match, Move, Seat, View
from hearts_widget.core.checks import brief
from hearts_widget.core.claims import is_claimed
from hearts_widget.core.guesses import guess_in_view
from hearts_widget.core.seat import SeatLike, parse_seat
from hearts_widget.drawing.progress_bar import progress_bar
from hearts_widget.players import Bot, make_bot
from hearts_widget.players.decision import parse_move
from hearts_widget.players.gaps import point_scale

MOST_CHOICES_WITHOUT_A_BAR = 14  # one deal's worth; a longer review shows a progress bar
LEAST_SAVED_BY_A_BEST_MOVE = 2.0  # in the standard game's points

MoveGrader = Callable[[View, Move], Grade | None]


@dataclass(frozen=True)
class Turn:
    position: Match
    move: Move

    @property
    def index(self) -> int:
        return self.position.move_count

    @property
    def deal(self) -> int:
        return len(self.position.deals)


class Reviewer:
    """A review in progress. Whoever drives it may stop between any two choices."""

    def __init__(self, match: Match, seat: Seat, grade_move: MoveGrader = grade) -> None:
        self.match, self.seat, self._grade_move = match, seat, grade_move
        self.turns = list(turns_with_a_choice(match, seat))
        self._graded: dict[Turn, Choice | None] = {}
        self._tempting: dict[Turn, Choice | None] = {}

    @property
    def done(self) -> int:
        return len(self._graded)

    def carry_over(self, earlier: "Reviewer") -> None:
        """Keep the grades of the turns that this match shares with an earlier review's."""
        if earlier.seat is self.seat:
            graded = earlier._graded
            self._graded = {turn: graded[turn] for turn in self.turns if turn in graded}
            self._tempting = earlier._tempting

    def grade(self, turn: Turn) -> None:
        self._graded[turn] = grade_turn(turn, self.seat, self._grade_move)

    def ungraded(self) -> list[Turn]:
        return [turn for turn in self.turns if turn not in self._graded]

    def so_far(self) -> Review:
        unfinished = {turn.deal for turn in self.ungraded()}
        choices = list(filter(None, map(self._graded.get, self.turns)))
        deals = []
        for number, deal in enumerate(self.match.deals, 1):
            if own := tuple(choice for choice in choices if choice.deal == number):
                is_whole = deal.is_over and number not in unfinished
                result = deal.against_the_table(self.seat) if is_whole else None
                best = None if number in unfinished else self._best_move(own)
                deals.append(DealReview(number, own, result, best))
        return Review(self.seat, tuple(deals), self.match)

    def _best_move(self, choices: tuple[Choice, ...]) -> BestMove | None:
        """Find the choice that avoided the costliest trap, if a full grade confirms that cost."""
        traps = [(choice.trap, choice) for choice in choices if choice.trap]
        trap, choice = max(traps, key=lambda pair: pair[0].rough_cost, default=(None, None))
        least = LEAST_SAVED_BY_A_BEST_MOVE * point_scale(self.match.rules)
        if not trap or not choice or trap.rough_cost < least:
            return None
        if (turn := Turn(choice.position, trap.move)) not in self._tempting:
            self._tempting[turn] = grade_turn(turn, self.seat, self._grade_move)
        tempting = self._tempting[turn]
        is_costly = tempting and tempting.is_mistake and tempting.loss >= least
        return BestMove(choice, tempting) if tempting and is_costly else None


def turns_with_a_choice(match: Match, seat: Seat) -> Iterator[Turn]:
    """The seat's turns with several legal cards, less those whose card a claim played.

    They stop at a deal in which its own cards are a guess, since nobody knows what it could choose.
    """
    guessed_deal, _ = match.first_guess(seat) or (0, "")
    position, claimed_deal = match.at(0), 0
    for mover, move in zip(match.movers, match.moves, strict=True):
        number = len(position.deals)
        if number == guessed_deal:
            return
        if number != claimed_deal and is_claimed(position.deal, match.deals[number - 1]):
            claimed_deal = number
        if mover is seat and number != claimed_deal and len(position.view(seat).legal) > 1:
            yield Turn(position, parse_move(move))
        position = position.after(move, mover)


def why_not_reviewed(match: Match, seat: Seat) -> str | None:
    if (
        guess := guess_in_view(match, seat, len(match.deals))
    ) is None or match.setup.entered is None:
        return None
    own = match.setup.entered.seat
    advice = f"This game was entered as {own} saw it."
    if seat is own:
        advice = "Enter the hand and both halves of the pass, or leave out the pass altogether."
    return f"{guess} A choice is graded only on what its player knew. {advice}"


def grade_turn(turn: Turn, seat: Seat, grade_move: MoveGrader = grade) -> Choice | None:
    found = grade_move(turn.position.view(seat), turn.move)
    return Choice(**vars(found), position=turn.position) if found else None


def review(
    match: Match, seat: SeatLike | None = None, *, judge: str | Bot = DEFAULT_JUDGE
) -> Review:
    """Grade each of a seat's choices, using only what it knew at the time.

    The seat is South, unless one is given or the match was entered from another.
    `judge` is a built-in search's name, or a bot whose Decisions have candidates. A long review
    shows a progress bar; interrupted and run again, it carries on from where it stopped.
    """
    if not isinstance(match, Match):
        raise TypeError(f"review() needs a Match, such as game.match, not {brief(match)}.")
    usual = match.setup.entered.seat if match.setup.entered else Seat.SOUTH
    seat = usual if seat is None else parse_seat(seat)
    if why := why_not_reviewed(match, seat):
        raise ValueError(why)
    reviewer = Reviewer(match, seat, partial(grade, judge=make_bot(judge)))
    is_long = len(reviewer.turns) > MOST_CHOICES_WITHOUT_A_BAR
    with progress_bar(len(reviewer.turns), "choices", "Reviewing", is_shown=is_long) as bar:
        for turn in reviewer.turns:
            reviewer.grade(turn)
            bar.update()
    return reviewer.so_far()
