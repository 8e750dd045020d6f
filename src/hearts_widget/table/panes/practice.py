"""Positions to try beside the match: Practice in the menu, and one for each idea in Help."""

import random
import threading
from dataclasses import dataclass

from hearts_widget.coach.exercises.generation import search_deals
from hearts_widget.coach.exercises.idea_positions import position_in_game
from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.coach.practice import PracticeLog
from hearts_widget.coach.progress.costs import CostlyChoice
from hearts_widget.core import Rules
from hearts_widget.core.checks import whole_number
from hearts_widget.core.rules import STANDARD_RULES
from hearts_widget.core.saves.files import SaveError
from hearts_widget.drawing.rule_words import game_title, is_standard_game
from hearts_widget.players.ideas import Idea
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.folder import matches_folder, practice_file
from hearts_widget.storage.grades import graded_matches, progress_of
from hearts_widget.storage.practice_log import read_log, write_log
from hearts_widget.table.errors import Refusal, refuse_bad_input
from hearts_widget.table.panes.exercise_state import describe_exercise, describe_mark
from hearts_widget.table.panes.progress import ProgressPane
from hearts_widget.table.protocol.answers import PracticeMark, PracticePosition
from hearts_widget.table.protocol.commands import AskIdea, AskMark, AskPractice
from hearts_widget.table.table import Table

# Several positions are kept, since each view of the table may have its own open.
MOST_OPEN = 8


@dataclass
class _OpenPosition:
    marker: Marker
    is_logged: bool
    """Whether the next answer is a first one in Practice, and so goes into the log."""
    key: str | None


class PracticePane:
    def __init__(self, table: Table, progress: ProgressPane) -> None:
        self._table, self._progress = table, progress
        self._lock = threading.RLock()
        self._open: dict[int, _OpenPosition] = {}
        self._rng = random.Random()

    def idea(self, asked: AskIdea) -> PracticePosition:
        """A position on an idea, in the table's game. While it has none, the browser asks again."""
        with refuse_bad_input():
            idea = Idea(asked.name)
        rules = self._rules
        if puzzle := position_in_game(idea, rules) or next(search_deals([idea], self._rng, rules)):
            return self._open_puzzle(puzzle, "", is_logged=False)
        return {"number": 0, "exercise": None, "note": ""}

    @property
    def _rules(self) -> Rules:
        """The rules for new positions. House rules are left out of the standard game."""
        rules = self._table.state.shown_match.rules
        return STANDARD_RULES if is_standard_game(rules) else rules

    def next(self, _: AskPractice) -> PracticePosition:
        """The next position to practise. While the answer has none, the browser asks again."""
        self._table.state.require_data_folder("Practice is")
        matches, log = graded_matches()[0], _read_log()
        mistakes = {
            f"{name} {digest} {choice.move}": (name, choice)
            for name, deals in reversed(matches.items())
            for digest, choices in deals.items()
            for choice in choices
            if choice.is_mistake
        }
        with self._lock:
            skipped = {each.key for each in self._open.values() if each.is_logged}
        if key := log.next_of([key for key in (*log.taken_back, *mistakes) if key not in skipped]):
            if taken_back := log.taken_back.get(key):
                puzzle = Puzzle.of_choice(taken_back.position, taken_back.seat)
                note = "You went wrong here, and took it back."
            else:
                puzzle = _puzzle_of(*mistakes[key])
                note = f"You went wrong here, in deal {len(puzzle.match.deals)} of a match."
            note = "One that you missed before." if key in log.positions else note
            if puzzle.match.rules.values != self._rules.values:
                note += f" It is from another game: {game_title(puzzle.match.rules)}."
            return self._open_puzzle(puzzle, note, key)
        if self._progress.grade_some() or graded_matches()[0] != matches:
            return {"number": 0, "exercise": None, "note": "Looking through your matches…"}
        idea = progress_of(graded_matches(self._progress.saved_game().saves)[0]).weakest_idea
        rules = self._rules
        idea = idea if idea in Idea.all(rules) else None
        if fresh := next(search_deals([idea] if idea else list(Idea.all(rules)), self._rng, rules)):
            heading = idea.heading_in(rules) if idea else ""
            name = heading[:1].lower() + heading[1:]
            why = f" on “{name}”, the idea that costs you most" if name else ""
            return self._open_puzzle(fresh, f"A new position{why}.")
        return {"number": 0, "exercise": None, "note": "Finding a new position…"}

    def mark(self, asked: AskMark) -> PracticeMark:
        with self._lock:
            if (opened := self._open.get(asked.number)) is None:
                raise Refusal("That position has been put away. Open it again.")
            mark = opened.marker.mark(asked.cards)
            note = _log_answer(opened.key, is_right=mark.is_right) if opened.is_logged else None
            opened.is_logged = False
        return {"mark": describe_mark(mark), "note": note}

    def _open_puzzle(
        self, puzzle: Puzzle, note: str, key: str | None = None, *, is_logged: bool = True
    ) -> PracticePosition:
        with self._lock:
            number = max(self._open, default=0) + 1
            self._open.pop(number - MOST_OPEN, None)
            self._open[number] = _OpenPosition(puzzle.marker(), is_logged, key)
        exercise = describe_exercise(puzzle.view, puzzle.question)
        return {"number": number, "exercise": exercise, "note": note}


def _read_log() -> PracticeLog:
    try:
        return read_log()
    except SaveError as error:
        raise Refusal(f"{error} Mend it, or delete it to start Practice afresh.") from None


def _log_answer(key: str | None, *, is_right: bool) -> str | None:
    try:
        write_log(_read_log().after(key, is_right=is_right))
    except OSError as error:
        return f"This answer could not be saved in {practice_file()}: {error.strerror or error}."
    return "This one will come back." if key and not is_right else None


def _puzzle_of(name: str, choice: CostlyChoice) -> Puzzle:
    with refuse_bad_input():
        match = load_saved(matches_folder() / name).match
        whole_number(choice.move, f"A move graded in {name}", 0, match.move_count - 1)
        return Puzzle.of_choice(match.at(choice.move), match.movers[choice.move])
