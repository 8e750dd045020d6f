import pytest

from hearts_widget import Exercise, Expert, Match
from hearts_widget.cli import main
from hearts_widget.coach.exercises.marking import Marker
from hearts_widget.export import site

from .pages import unpacked


def key_of(exercise, tmp_path):
    return unpacked(exercise.export_html(tmp_path / "exercise.html"), "exercise")


def test_each_legal_card_is_marked_as_the_kernel_marks_it(tmp_path):
    match = Match.from_position("QS 4S 3S 3D", leader="north", trick="KS 2S", seed=1)
    exercise = Exercise(match, "Which?", answer="QS")
    marks = {mark["cards"][0]: mark for mark in key_of(exercise, tmp_path)["marks"]}
    assert set(marks) == {"QS", "4S", "3S"}
    for card, mark in marks.items():
        live = exercise.check(card)
        assert (mark["is_right"], mark["explanation"]) == (live.is_right, live.explanation)


@pytest.mark.parametrize(("has_answer", "verdict"), [(True, False), (False, None)])
def test_an_unsearched_pass_is_wrong_only_by_the_authors_answer(tmp_path, has_answer, verdict):
    exercise = Exercise(Match(seed=1), "Which three?")
    view = exercise.match.view("south")
    exercise._marker = Marker(view, view.hand[:3] if has_answer else None, judge=Expert(4))
    key = key_of(exercise, tmp_path)
    assert key["otherwise"]["is_right"] is verdict
    assert "cannot say" in key["otherwise"]["explanation"]
    assert key["otherwise"]["best"] in [mark["cards"] for mark in key["marks"] if mark["is_right"]]


def test_on_page_is_true_or_false():
    with pytest.raises(ValueError, match="on_page must be"):
        Exercise(Match(seed=1), "Which three?", on_page="no")


def test_the_site_has_each_page_that_it_links_to_and_replaces_none(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(site, "LESSON_PLAYERS", ["classic"] * 4)
    monkeypatch.setattr(site, "EXAMPLES", {"moon-1": site.EXAMPLES["moon-1"]})
    folder = tmp_path / "my site"
    main(["site", str(folder), "--runtime", "pyodide"])
    pages = {file.name for file in folder.iterdir()} - {"index.html"}
    assert pages == {"play.html", "lesson.html", "moon-1.html"}
    assert all(f'href="{page}"' in (folder / "index.html").read_text("utf-8") for page in pages)
    assert unpacked(folder / "play.html", "table")["runtime"] == "pyodide/"
    with pytest.raises(SystemExit):
        main(["site", str(folder)])
    assert "--replace" in capsys.readouterr().err
