"""One question put to the room: its votes, and the coach's marks for them."""

import json
import math
import time
from collections import Counter

from hearts_widget.coach.exercises.marking import Mark, Marker
from hearts_widget.core import Move, parse_cards
from hearts_widget.table.panes.exercise_state import card_codes, describe_exercise, describe_mark
from hearts_widget.table.protocol.exercises import ExerciseMark
from hearts_widget.table.protocol.room import Ballot, PhoneQuestion, PollStage, ShownPoll

NO_BALLOT: Ballot = {
    "type": "ballot",
    "poll": 0,
    "stage": "closed",
    "is_repeat": False,
    "vote": [],
    "seconds_left": None,
    "played": [],
    "mark": None,
    "refusal": None,
}
_NOT_MARKED: ExerciseMark = {
    "cards": [],
    "best": [],
    "is_right": None,
    "headline": "The coach could not mark this.",
    "explanation": "",
    "costs": {},
    "line": "",
}


class Voting:
    """What a Poll holds. The room's lock guards it."""

    def __init__(self, number: int, marker: Marker, question: str, earlier: "Voting | None"):
        self.number, self.marker, self.question = number, marker, question
        self.earlier = earlier
        """The last poll about this position in which anybody voted."""
        self.asked_again: Voting | None = None
        """The poll that took this one's place on the teacher's screen."""
        self.exercise = describe_exercise(marker.view, question)
        sent: PhoneQuestion = {"type": "question", "poll": number, "exercise": self.exercise}
        self.question_json = json.dumps(sent, separators=(",", ":"))
        self.stage: PollStage = "open"
        self.asked_at = time.monotonic()
        self.has_screen = False
        """Whether a table or a cell shows it, so that the audience's own card need not."""
        self.is_split_shown = False
        self.votes: dict[int, Move | None] = {}
        """By the number of each phone that was shown the question while it was open."""
        self.marks: dict[Move, Mark] = earlier.marks if earlier and earlier.marker is marker else {}
        self._described: dict[Move, ExerciseMark] = {}
        self.answer: Move | None = None
        """None until the coach has found it."""
        self.failure: str | None = None
        self.is_turn = False
        self.seconds: int | None = None
        self.deadline = math.inf
        self.played: Move | None = None
        self.changes = 0
        self.last_shown: tuple[object, ShownPoll] | None = None

    @property
    def latest(self) -> "Voting":
        voting = self
        while voting.asked_again:
            voting = voting.asked_again
        return voting

    @property
    def counts(self) -> Counter[Move]:
        return Counter(move for move in self.votes.values() if move is not None)

    @property
    def earlier_counts(self) -> Counter[Move]:
        return self.earlier.counts if self.earlier else Counter()

    @property
    def ranked(self) -> list[Move]:
        """The moves with a vote now or in the earlier poll, as the screen lists them."""
        now, before = self.counts, self.earlier_counts
        return sorted(now + before, key=lambda move: (-now[move], -before[move], parse_cards(move)))

    @property
    def leaders(self) -> list[Move]:
        counts = self.counts
        most = max(counts.values(), default=0)
        return [move for move in self.ranked if counts[move] == most > 0]

    @property
    def seconds_left(self) -> int | None:
        if self.stage != "open" or self.seconds is None:
            return None
        return max(0, math.ceil(self.deadline - time.monotonic()))

    def next_to_mark(self) -> Move | None:
        """The answer, then the commonest votes, then the cards that may yet get one."""
        view, earlier = self.marker.view, self.earlier_counts
        voted = (move for move, _ in self.counts.most_common())
        wanted = (self.answer, *voted, *earlier, *(() if view.is_passing else view.legal))
        return next((move for move in wanted if move and move not in self.marks), None)

    def described_mark(self, move: Move | None) -> ExerciseMark | None:
        """A move's mark as a browser is sent it, once for all the phones that chose it."""
        if move is None or move not in self.marks:
            return None
        if move not in self._described:
            self._described[move] = describe_mark(self.marks[move])
        return self._described[move]

    def answer_mark(self) -> ExerciseMark | None:
        """The answer and its reason, as a verdict on nobody."""
        if self.answer is None or (mark := self.described_mark(self.answer)) is None:
            return None
        headline = self.marker.announce(self.answer)
        return {**mark, "cards": [], "is_right": None, "headline": headline}

    def ballot(self, phone: int) -> Ballot:
        vote = self.votes.get(phone)
        return {
            **NO_BALLOT,
            "poll": self.number,
            "stage": self.stage,
            "is_repeat": self.earlier is not None,
            "vote": card_codes(vote),
            "seconds_left": self.seconds_left,
            "played": card_codes(self.played),
            "mark": self._verdict(vote) if self.stage == "revealed" else None,
        }

    def _verdict(self, vote: Move | None) -> ExerciseMark | None:
        if mark := self.described_mark(vote):
            return mark
        if vote is None and (answer := self.answer_mark()):
            return {**answer, "headline": f"You did not vote. {answer['headline']}"}
        return _NOT_MARKED if self.failure else None
