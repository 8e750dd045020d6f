import argparse
import sys

import pytest

from hearts_widget import Rules
from hearts_widget.cli import FIRST_NOTEBOOK, main, shipped_notebooks
from hearts_widget.cli.grading import add_rule_options, chosen_rules
from hearts_widget.core.rules import RULE_OPTIONS


@pytest.fixture
def launches(monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.append)
    return launched


def test_it_copies_the_notebooks_and_opens_lab_on_the_first(tmp_path, launches):
    folder = tmp_path.resolve() / "my hearts"
    main(["--folder", str(folder), "--no-browser", "--port", "8890"])
    assert (folder / FIRST_NOTEBOOK).is_file()
    assert all((folder / n.name).read_bytes() == n.read_bytes() for n in shipped_notebooks())
    assert launches == [
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            *("--no-browser", "--port", "8890"),
        ]
    ]


def test_it_never_overwrites_an_edit(tmp_path, launches):
    (tmp_path / FIRST_NOTEBOOK).write_text("my edits")
    main(["--folder", str(tmp_path)])
    assert (tmp_path / FIRST_NOTEBOOK).read_text() == "my edits"


def test_it_says_how_to_get_jupyterlab(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", None)
    with pytest.raises(SystemExit, match="pip install jupyterlab"):
        main(["--folder", str(tmp_path)])


def test_it_names_a_folder_that_cannot_be_used(tmp_path, launches):
    (tmp_path / "taken").write_text("")
    with pytest.raises(SystemExit, match=r"cannot put the notebooks in .*taken"):
        main(["--folder", str(tmp_path / "taken")])
    assert launches == []


def test_it_refuses_an_unknown_command(capsys, launches):
    with pytest.raises(SystemExit):
        main(["deal"])
    assert "unknown command 'deal'" in capsys.readouterr().err


def test_the_help_says_what_each_option_may_be(capsys):
    with pytest.raises(SystemExit):
        main(["compare", "--help"])
    text = " ".join(capsys.readouterr().out.split())
    assert "None" not in text and "(default: no limit)" in text
    assert "any positive whole number (default: 100)" in text
    # Only a rule that takes nothing else may list its choices.
    for name, option in RULE_OPTIONS.items():
        if option.choices:
            assert (" | ".join(map(str, option.choices)) in text) is (name == "moon")


def test_every_rule_has_a_flag():
    parser = argparse.ArgumentParser()
    add_rule_options(parser)
    assert chosen_rules(parser.parse_args([])) == Rules()
    for name, option in RULE_OPTIONS.items():
        flag = name.replace("_", "-")
        choices = {"card_points": ["K♠ 10, hearts=2"], "no_trick_bonus": [5]}.get(
            name, option.choices
        )
        for value in choices or (True, False):
            typed = ",".join(value) if isinstance(value, tuple) else value
            given = f"--{flag}={typed}" if choices else f"--{'no-' * (not value)}{flag}"
            assert chosen_rules(parser.parse_args([given])) == Rules(**{name: value})
    options = parser.parse_args(["--rules", "Black Maria", "--target", "50"])
    assert chosen_rules(options) == Rules.named("black maria", target=50)
