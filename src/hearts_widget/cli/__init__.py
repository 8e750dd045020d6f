"""The `hearts-widget` command."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from hearts_widget.cli.grading import grade_folder
from hearts_widget.cli.site import make_site
from hearts_widget.grader.submissions.assignment import shipped_notebooks

FIRST_NOTEBOOK = "play.ipynb"
COMMANDS = {"compare": grade_folder, "site": make_site}


def copy_notebooks(folder: Path) -> None:
    """Copy in each notebook that the folder lacks. Notebooks already there are left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in shipped_notebooks():
        with suppress(FileExistsError), (folder / notebook.name).open("xb") as copy:
            copy.write(notebook.read_bytes())


def open_lab(folder: Path, lab_options: Sequence[str]) -> None:
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        sys.exit(
            "hearts-widget: JupyterLab is not installed. Install it with:\n"
            f"  {sys.executable} -m pip install jupyterlab"
        )
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(
            f"hearts-widget: cannot put the notebooks in {folder}: {error.strerror}. "
            "Choose another folder with --folder."
        )
    print(f"Your notebooks are in {folder}. Press Shift+Enter in {FIRST_NOTEBOOK} to deal.")
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            *lab_options,
        ]
    )


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments and (command := COMMANDS.get(arguments[0])):
        command(arguments[1:])
        return
    parser = argparse.ArgumentParser(
        prog="hearts-widget",
        description="Open JupyterLab on a notebook with a Hearts table.",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab. "
        "To grade a folder of bots, see: hearts-widget compare --help. "
        "To write a web site, see: hearts-widget site --help",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default="~/Hearts",
        help="where your copies of the notebooks are kept (default: %(default)s)",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    options, lab_options = parser.parse_known_args(arguments)
    if lab_options and not lab_options[0].startswith("-"):
        parser.error(f"unknown command {lab_options[0]!r}")
    if options.version:
        print(version("hearts-widget"))
    else:
        open_lab(options.folder.expanduser().resolve(), lab_options)
