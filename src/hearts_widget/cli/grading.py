"""The `hearts-widget compare DOWNLOAD` command."""

import argparse
import inspect
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, get_args

from hearts_widget.core import Rules
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.named_games import NAMED_GAMES
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.core.saves.files import write_bytes
from hearts_widget.core.text import counted
from hearts_widget.grader.bots.errors import describe_error, join_names
from hearts_widget.grader.compare import compare
from hearts_widget.grader.comparison import Comparison, Rubric
from hearts_widget.grader.leaderboard import leaderboard_html, report_page
from hearts_widget.grader.marks.gradebook import check_roster
from hearts_widget.grader.process.messages import OnFault

_NUMBER_OPTIONS = {
    "deals": (int, "how many deals, each played from all four seats; 0 runs only the checks"),
    "move_seconds": (float, "the time that one move may take"),
    "load_seconds": (float, "the time that a file may take to run"),
    "memory_mb": (float, "the memory that a bot may use"),
    "output_kb": (float, "how much a bot may print in one deal"),
    "total_seconds": (float, "the time that a bot may take in all"),
}
# The rules that take more values than the Options panel offers: a value's name, and what it may be.
_OPEN_RULES = {
    "target": ("N", "The score that ends a match: any positive whole number"),
    "pass_cycle": ("LIST", f"The passes in turn: one to eight of {', '.join(DIRECTIONS)}"),
    "card_points": ("VALUES", 'The cards whose values are changed, as in "KS 10, hearts 2"'),
    "no_trick_bonus": ("N", "The points taken off a seat that wins no trick"),
}
_CACHE_FOLDER = ".hearts-cache"


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "The options of Rules.")
    games = " | ".join(NAMED_GAMES)
    group.add_argument("--rules", metavar="NAME", help=f"A game, which other flags change: {games}")
    for name, option in RULE_OPTIONS.items():
        flag = "--" + name.replace("_", "-")
        label = option.label.replace("−", "-")  # a Windows pipe cannot encode a true minus sign
        if isinstance(option.default, bool):
            about = f"{label} (default: {'yes' if option.default else 'no'})"
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=about)
        else:
            # Anything but a number stays as typed, for the option's own check to read.
            kind = int if isinstance(option.default, int) else str
            shown, about = _OPEN_RULES.get(name) or (
                "WORD",
                f"{label}: {' | '.join(option.choices)}",
            )
            if (usual := option.default) is not None:
                about += f" (default: {','.join(usual) if isinstance(usual, tuple) else usual})"
            group.add_argument(flag, type=kind, metavar=shown, help=about)


def chosen_rules(options: argparse.Namespace) -> Rules:
    given = {name: value for name in RULE_OPTIONS if (value := getattr(options, name)) is not None}
    return Rules(**given) if options.rules is None else Rules.named(options.rules, **given)


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hearts-widget compare",
        description="Grade a class's scripts and notebooks, each of which defines bot(view).",
        epilog="The files run with your permissions. This is no sandbox against hostile code.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "download",
        type=Path,
        metavar="DOWNLOAD",
        help="a zip or a folder: from Canvas, Moodle, Blackboard, Gradescope or nbgrader, or plain",
    )
    parser.add_argument(
        "--out",
        default="leaderboard",
        metavar="NAME",
        help="write NAME.csv and NAME.html (default: %(default)s)",
    )
    rivals = parser.add_mutually_exclusive_group()
    rivals.add_argument(
        "--against",
        default="classic",
        metavar="PLAYER",
        help="a built-in player's name, or a .py file (default: %(default)s)",
    )
    rivals.add_argument("--tournament", action="store_true", help="the entrants play each other")
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="how many play at once (default: one a core)"
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="which deals (default: one is drawn, and remembered for this assignment)",
    )
    for name, (kind, about) in _NUMBER_OPTIONS.items():
        default = inspect.signature(compare).parameters[name].default
        parser.add_argument(
            "--" + name.replace("_", "-"),
            type=kind,
            default=default,
            metavar="N",
            help=f"{about} (default: {'no limit' if default is None else format(default, 'g')})",
        )
    parser.add_argument(
        "--starter", type=Path, metavar="FILE", help="the code that the class was given"
    )
    parser.add_argument(
        "--checks",
        metavar="FILE.py",
        help="a file of check_* functions, or a shipped notebook's name, such as tree-search",
    )
    parser.add_argument(
        "--on-fault",
        choices=get_args(OnFault),
        default="fail",
        help="whether an error or an illegal card ends a bot, or its lowest legal card is played "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--choose",
        action="append",
        default=[],
        type=_read_choice,
        metavar="NAME=FILE:FUNCTION",
        help="which of a held student's work to grade; give it once for each student",
    )
    caches = parser.add_mutually_exclusive_group()
    caches.add_argument(
        "--cache",
        type=Path,
        metavar="FOLDER",
        help=f"where results are kept for the next run (default: {_CACHE_FOLDER}, beside NAME.csv)",
    )
    caches.add_argument("--no-cache", action="store_true", help="play everything, and keep nothing")
    _add_mark_options(parser)
    add_rule_options(parser)
    return parser


def _add_mark_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "marks",
        "By default, in per cent: 40 at the level of random cards or the starter, 60 at "
        "Beginner's, 85 at Classic's and 100 at a point a deal better. With checks, the mean of "
        "that and the share passed.",
    )
    files = {
        "gradebook": ("FILE.csv", "write the marks here (with --roster, default: gradebook.csv)"),
        "roster": ("FILE.csv", "Canvas's or Blackboard's gradebook, or Moodle's grading worksheet"),
        "feedback": ("FOLDER", "write a page for each student here"),
        "mark": ("FILE.py", "your own rubric: a file that defines mark(row)"),
    }
    for name, (shown, about) in files.items():
        group.add_argument(f"--{name}", type=Path, metavar=shown, help=about)
    group.add_argument(
        "--column", metavar="NAME", help="the column to fill (default: Hearts, or Moodle's grade)"
    )
    group.add_argument(
        "--missing", type=_read_mark, metavar="N", help="the mark for those who handed in nothing"
    )


def _read_choice(text: str) -> tuple[str, str]:
    name, equals, work = text.partition("=")
    if not (equals and name.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=FILE or NAME=FILE:FUNCTION")
    return name.strip(), work


def _read_mark(text: str) -> float | str:
    """A number, or else a word of a Moodle scale."""
    try:
        return float(text)
    except ValueError:
        return text


def grade_folder(arguments: Sequence[str]) -> None:
    parser = _make_parser()
    options = parser.parse_args(arguments)
    if options.missing is not None and not options.roster:
        parser.error("--missing needs --roster, which says who is missing")
    if options.mark and not (options.roster or options.gradebook or options.feedback):
        parser.error("--mark needs --gradebook, --roster or --feedback, for the marks to go into")
    try:
        _grade(options)
    except (ValueError, OSError, ModuleNotFoundError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except KeyboardInterrupt:
        advice = "" if options.no_cache else " Run it again to carry on from here."
        parser.exit(130, f"{parser.prog}: interrupted.{advice}\n")


def _grade(options: argparse.Namespace) -> None:
    # All that can be checked is checked first, so that a long run is not lost to a typo.
    sheet, page = _leaderboard_paths(options.out)
    gradebook = options.gradebook or (options.roster and sheet.with_name("gradebook.csv"))
    for path in (sheet, page):
        _check_writable(path, "--out")
    if gradebook:
        _check_writable(gradebook.expanduser(), "--gradebook")
    if options.roster:
        check_roster(options.roster, options.column)
    mark = options.mark and _read_rubric(options.mark.expanduser())
    numbers: dict[str, Any] = {
        name: getattr(options, name) for name in ("jobs", "seed", *_NUMBER_OPTIONS)
    }
    result = compare(
        options.download,
        against=None if options.tournament else options.against,
        rules=chosen_rules(options),
        starter=options.starter,
        checks=options.checks,
        on_fault=options.on_fault,
        choose=dict(options.choose),
        cache=None if options.no_cache else options.cache or sheet.with_name(_CACHE_FOLDER),
        progress=sys.stderr.isatty(),
        **numbers,
    )
    try:
        write_bytes(page, report_page("Hearts leaderboard", leaderboard_html(result)).encode())
        result.to_csv(sheet)
    finally:
        inputs_and_outputs = (sheet, page, gradebook, options.roster, options.checks)
        own = {Path(path).name for path in inputs_and_outputs if path}
        _print(f"{result}\n{_remarks(result, own)}")
    _print(f"Wrote {sheet} and {page}.")
    if gradebook:
        chosen = {name: getattr(options, name) for name in ("roster", "column", "missing")}
        _print(repr(result.to_gradebook(gradebook, mark=mark, **chosen)))
    if options.feedback:
        written = result.write_feedback(options.feedback, mark=mark)
        pages = [path for path in written if path.suffix == ".html"]
        upload = "".join(f" Upload {path} to Moodle." for path in written[len(pages) :])
        _print(f"Wrote {counted(len(pages), 'page')} of feedback in {options.feedback}.{upload}")


def _leaderboard_paths(name: str) -> tuple[Path, Path]:
    stem = Path(name).expanduser()
    if name.endswith(("/", "\\")) or stem.name in ("", ".."):
        stem /= "leaderboard"
    if stem.suffix.lower() in (".csv", ".html"):
        stem = stem.with_suffix("")
    return Path(f"{stem}.csv"), Path(f"{stem}.html")


def _check_writable(path: Path, flag: str) -> None:
    """Raise OSError if the file cannot be written, as when Excel has it open."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") if path.exists() else TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}. Choose another {flag}.") from None


def _read_rubric(path: Path) -> Rubric:
    with needing_extra("lab"):
        import pandas  # noqa: F401 (a rubric is given its rows)
    try:
        mark: Rubric | None = runpy.run_path(str(path)).get("mark")
    except Exception as error:
        raise ValueError(f"Cannot run {path}. {describe_error(error)}") from None
    if not callable(mark):
        raise ValueError(f"{path} has no rubric. Define one as `def mark(row):`.")
    return mark


def _remarks(result: Comparison, own_files: set[str]) -> str:
    lines = []
    if result.held:
        whose = counted(len(result.held), "student")
        lines.append(f"Held, with no mark: {whose}.\n")
    if any(each.offers_choice for each in result.outcomes.values()):
        lines.append("Where a reason says to choose, add --choose NAME=FILE:FUNCTION.\n")
    if result.notes:
        whose = counted(len(result.notes), "entrant")
        lines.append(f"The page has notes on {whose}, such as cells that were skipped.\n")
    if names := [repr(name) for name in result.left_out if name not in own_files]:
        lines.append(f"In no row, so left out: {join_names(names, most=10)}.\n")
    return "".join(lines)


def _print(text: str) -> None:
    """Print with "?" for what the output cannot encode. A Windows pipe may lack suit symbols."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="replace").decode(encoding))
