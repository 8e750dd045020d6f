"""A small site that any static host can serve: a live table, a replay and the exercises."""

from pathlib import Path

import htpy as h

from hearts_widget.coach.exercises.examples import EXAMPLES
from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.drawing.page import html_page
from hearts_widget.export.exercise_page import exercise_page
from hearts_widget.export.pages import write_page
from hearts_widget.export.replay import export_html
from hearts_widget.table import Session

LESSON_SEED, LESSON_PLAYERS = 7, ("expert", "classic", "expert", "classic")
_STYLE = """
body { max-width: 46em; margin: auto; padding: 1em 1em 3em; line-height: 1.5 }
h1, h2 { font-family: "Iowan Old Style", Palatino, Georgia, serif; line-height: 1.2 }
ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(18em, 100%), 1fr));
  gap: .7em; padding: 0; list-style: none }
a { display: block; box-sizing: border-box; height: 100%; padding: .8em 1em; color: inherit;
  border: 1px solid #8885; border-radius: .8em; text-decoration: none }
a:hover { border-color: #c98a00 }
b { display: block }
.felt a { background: radial-gradient(#1f7a50, #124d33); color: #fff }
.felt b { color: #f2c661; font-size: 1.3em }
"""


def write_site(folder: Path, runtime: str | None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    table = Session(autosave=False)  # so that it takes none of the author's own options
    export_html(table, folder / "play.html", live=True, runtime=runtime)
    lesson = Session(seed=LESSON_SEED, players=LESSON_PLAYERS, target=1)
    while not lesson.match.is_over:
        lesson.step()
    export_html(lesson, folder / "lesson.html", inspector=True)
    for name, example in EXAMPLES.items():
        match = example.match
        marker = Marker(match.view(match.waiting[0]), example.answer, lesson=example.lesson)
        write_page(folder / f"{name}.html", exercise_page(marker, example.question))
    write_page(folder / "index.html", _index_page())


def _link(name: str, title: str, words: str) -> h.Element:
    return h.li[h.a(href=f"{name}.html")[h.b[title], words]]


def _index_page() -> str:
    tables = [
        _link("play", "Play", "A match against the computer, with hints, a coach and a review."),
        _link("lesson", "Watch it think", "Step through a deal, with the inspector to say why."),
    ]
    exercises = [
        _link(name, name.replace("-", " ").capitalize(), example.question)
        for name, example in EXAMPLES.items()
    ]
    content = [h.h1["Hearts"], h.ul(".felt")[tables], h.h2["Exercises"], h.ul[exercises]]
    return html_page("Hearts", h.main[content], style=_STYLE)
