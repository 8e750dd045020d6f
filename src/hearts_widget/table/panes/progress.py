"""The graphs in Statistics. Each request that asks for grading grades a little more."""

import threading
import time
from collections.abc import Iterator

from hearts_widget.coach.progress.drawing import progress_html
from hearts_widget.drawing.page import split_styles
from hearts_widget.storage.folder import grades_folder
from hearts_widget.storage.grades import graded_matches, grading_steps, progress_of
from hearts_widget.storage.statistics import SavedGame, saved_games
from hearts_widget.table.errors import Refusal
from hearts_widget.table.panes.review import GRADING_SECONDS_A_REQUEST
from hearts_widget.table.protocol.answers import GradingProgress
from hearts_widget.table.protocol.commands import AskProgress
from hearts_widget.table.table import Table


class ProgressPane:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._grading_lock = threading.Lock()
        self._steps: Iterator[None] | None = None
        self._game: SavedGame | None = None

    def answer(self, request: AskProgress) -> GradingProgress:
        self._table.state.require_data_folder("Statistics are")
        game = self.saved_game(request.game)
        is_grading = request.grade and self.grade_some(game)
        matches, damaged = graded_matches(game.saves)
        progress = progress_of(matches)
        drawn = progress.deals and split_styles(progress_html(progress, game.rules))
        html, style = drawn or ("", None)
        return {
            "html": html,
            "style": None if request.has_style else style,
            "done": sum(map(len, matches.values())),
            "total": sum(each.deals_to_grade for each in game.saves.values()),
            "is_grading": is_grading,
            "note": f"{damaged[0]} The file is left as it is." if damaged else None,
        }

    def saved_game(self, name: str = "") -> SavedGame:
        """The saves of the game with this name, or else of the one that Statistics opens on."""
        games = saved_games(self._table.state.match.rules)[0]
        return games.get(name) or next(iter(games.values()))

    def grade_some(self, game: SavedGame | None = None) -> bool:
        """Grade one game or all for a short while, and return whether there may be more."""
        deadline = time.monotonic() + GRADING_SECONDS_A_REQUEST
        with self._grading_lock:
            begun = self._steps if self._game == game else None
            steps = begun or grading_steps(game.saves if game else None)
            self._steps, self._game = None, game
            try:
                for _ in steps:
                    if time.monotonic() > deadline:
                        self._steps = steps
                        break
            except OSError as error:
                cause = error.strerror or error
                raise Refusal(f"Grades cannot be saved in {grades_folder()}: {cause}.") from None
            return self._steps is not None
