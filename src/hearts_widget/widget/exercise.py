"""A question about one position, on a small table of its own."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from threading import RLock
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython

from hearts_widget.coach.exercises import generation
from hearts_widget.coach.exercises.examples import EXAMPLES
from hearts_widget.coach.exercises.marking import Mark, Marker
from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.coach.review.result import Choice
from hearts_widget.core import CardsLike, Match, Rules
from hearts_widget.core.checks import brief, true_or_false
from hearts_widget.core.saves.files import StrPath
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.picture import Scene
from hearts_widget.drawing.rule_words import rules_to_note
from hearts_widget.export.exercise_page import exercise_page
from hearts_widget.export.pages import checked_path, write_page
from hearts_widget.guests.audience.room import Room
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.players.ideas import Idea
from hearts_widget.table.panes.exercise_state import describe_exercise, describe_mark
from hearts_widget.table.protocol.exercises import ExerciseReply
from hearts_widget.widget.saved_picture import WidgetWithPicture

MAX_TEXT = 2_000
_MOST_ITEMS = 1_000


class Exercise(WidgetWithPicture):
    """Asks the seat whose turn it is for a card or a pass, marks the answer and explains it.

    Right means `answer`, which may list several moves, or with none given, any move within
    `tolerance` points of Expert's best: by default less than a slip, which is 0.5 in the standard
    game. `lesson` is shown once the student has answered.
    With `on_page`, a page built from the notebook marks it too, and so holds its answers.
    """

    _esm = bundle("exercise.js")
    _exercise = traitlets.Dict().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        match: Match,
        question: str,
        *,
        answer: CardsLike | None = None,
        tolerance: float | None = None,
        lesson: str = "",
        on_page: bool = False,
    ) -> None:
        if not isinstance(match, Match):
            raise TypeError(
                f"An Exercise needs a Match, as from Match.from_position, not {brief(match)}."
            )
        if match.turn is None:
            raise ValueError("The match is over, so there is no move to ask for.")
        self.on_page = on_page
        self._match = match
        self._question = _checked_text(question, "question")
        view = match.view(match.turn)
        self._marker = Marker(view, answer, tolerance, _checked_text(lesson, "lesson"))
        self._mark: Mark | None = None
        self._default_name: str | None = None
        self._lock = RLock()
        super().__init__(_exercise=describe_exercise(view, question), _reply={"number": 0})
        self.on_msg(self._receive)

    @staticmethod
    def examples() -> Mapping[str, "Exercise"]:
        """The twelve shipped exercises, by name. As a cell's result, it lists their questions."""
        return _Examples()

    @staticmethod
    def generate(
        idea: str | None = None, *, count: int = 1, seed: int = 0, rules: Rules | str | None = None
    ) -> list["Exercise"]:
        """New positions from real play, each with one clear answer that shows `idea`.

        The same seed gives the same exercises. With no idea, they are a mixture. With no
        `rules`, the game is the standard one, with the jack if the idea needs it.
        """
        return list(map(_from_puzzle, generation.generate(idea, count, seed, rules)))

    @property
    def idea(self) -> Idea | None:
        """The idea behind the right answer, if one fits it."""
        return self._marker.idea

    @property
    def on_page(self) -> bool:
        """Whether a built page marks it. Set it before the exercise is shown."""
        return self._on_page

    @on_page.setter
    def on_page(self, value: bool) -> None:
        self._on_page = true_or_false(value, "on_page")

    @property
    def match(self) -> Match:
        return self._match

    @property
    def question(self) -> str:
        return self._question

    @property
    def mark(self) -> Mark | None:
        """The latest answer's, for a later cell to assert. None unless that was a legal move."""
        return self._mark

    def check(self, answer: CardsLike, *more: CardsLike) -> Mark:
        """Mark a card or a pass, and show that on the table. The result is true if it is right.

        Anything but a legal move raises IllegalMoveError, a ValueError that says why.
        """
        with self._lock:
            self._mark = None
            mark = self._mark = self._marker.mark([answer, *more] if more else answer)
            name = self._name_in_notebook()
            line = name and f'{name}.check("{mark.move}")'
            self._send_reply({"mark": describe_mark(mark, line)})
        return mark

    def export_html(self, path: StrPath) -> Path:
        """Write one offline file that marks itself, and so holds the answers."""
        return write_page(checked_path(path), self._page)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignores a browser's attempt to change the state, and sends the true state back."""
        self.send_state(["_exercise", "_reply"])

    def __repr__(self) -> str:
        return f"<Exercise: {self._question}>"

    def _ask_room(self, room: Room) -> Voting:
        return room.ask(self._marker, self._question)

    def _scene(self) -> Scene:
        view = self._marker.view
        rules = [f"{lead}. {text}" for lead, text in rules_to_note(view).items()]
        return Scene(view, caption=self._question, rules=rules)

    def _built_page(self) -> str | None:
        return self._page if self._on_page else None

    @cached_property
    def _page(self) -> str:
        with self._lock:
            return exercise_page(self._marker, self._question)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict) and message.get("type") == "answer":
            try:
                self.check(message.get("cards", ""))
            except Exception as error:  # raised in a message handler, it would appear nowhere
                self._send_reply({"error": str(error)})

    def _send_reply(self, reply: ExerciseReply) -> None:
        with self._lock:
            self._reply = {"number": self._reply["number"] + 1, **reply}

    def _name_in_notebook(self) -> str | None:
        """What the notebook calls this exercise, if anything, so that a pasted line marks it."""
        variables = dict(getattr(get_ipython(), "user_ns", {}))
        # Earlier results, in `_` and `Out`, are numbered differently when the cells are rerun.
        variables.pop("Out", None)
        named = {name: value for name, value in variables.items() if not name.startswith("_")}
        whole = (name for name, value in named.items() if value is self)
        parts = (
            f"{name}[{json.dumps(key, ensure_ascii=False)}]"
            for name, value in named.items()
            for key, item in _first_items(value)
            if item is self and type(key) in (str, int)
        )
        return next(chain(whole, parts), self._default_name)


def _from_puzzle(puzzle: Puzzle) -> Exercise:
    exercise = Exercise(puzzle.match, puzzle.question)
    exercise._marker = puzzle.marker()
    return exercise


def exercise_of(mistake: Choice) -> Exercise:
    return _from_puzzle(Puzzle.of_choice(mistake.position, mistake.view.seat, mistake.judge))


class _Examples(Mapping[str, Exercise]):
    """The shipped exercises, each made on first use, since a new widget is sent to the browser."""

    def __init__(self) -> None:
        self.made: dict[str, Exercise] = {}

    def __getitem__(self, name: str) -> Exercise:
        if name not in EXAMPLES:
            raise KeyError(f"{brief(name)} is not one of the examples: {', '.join(EXAMPLES)}.")
        if name not in self.made:
            example = EXAMPLES[name]
            self.made[name] = Exercise(
                example.match, example.question, answer=example.answer, lesson=example.lesson
            )
            self.made[name]._default_name = f'Exercise.examples()["{name}"]'
        return self.made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(EXAMPLES)

    def __len__(self) -> int:
        return len(EXAMPLES)

    def __repr__(self) -> str:
        return "\n".join(f"{name:<12} {example.question}" for name, example in EXAMPLES.items())


def _first_items(value: object) -> list[tuple[object, object]]:
    """The first entries of anything in which a notebook might keep its exercises."""
    if isinstance(value, _Examples):
        value = value.made
    if isinstance(value, dict):
        return list(islice(value.items(), _MOST_ITEMS))
    return list(enumerate(value[:_MOST_ITEMS])) if isinstance(value, list | tuple) else []


def _checked_text(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text, not {brief(text)}.")
    if len(text) > MAX_TEXT:
        raise ValueError(f"{name} has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    return text
