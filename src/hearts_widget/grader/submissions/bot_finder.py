"""Finds the bot and its pass among the globals of a student's code that has run."""

import ast
import inspect
from contextlib import suppress
from functools import partial
from typing import Any

from hearts_widget.core.checks import joined
from hearts_widget.grader.bots.errors import BotError, HeldError
from hearts_widget.grader.submissions.running import SUBMISSION_MODULE, ProgramRun
from hearts_widget.grader.submissions.skips import hold_if_changed_by_skips
from hearts_widget.grader.submissions.stand_ins import NotRun, NotRunError
from hearts_widget.grader.submissions.statements import (
    DEFINITIONS,
    statements_behind,
    uses_a_view,
)
from hearts_widget.players import bot_name
from hearts_widget.players.player import Player


def find_bot(run: ProgramRun) -> tuple[Any, str]:
    """The bot with its pass, and its file, cell and name. Raises HeldError for a doubt."""
    name = run.program.function or _bots_name(run)
    hold_if_changed_by_skips(run, [name, "pass_cards"])
    if name == "bot" and run.bots:
        statement, bot = run.bots[-1]
    elif callable(run.names.get(name)):
        definers = statements_behind([name], run.statements)[name]
        statement, bot = next((each for each in definers if each.did_run), None), run.names[name]
    elif run.program.function:
        raise HeldError(f"{run.program.path} has no function `{name}`. Choose again.")
    else:
        raise _no_bot_error(run)
    if isinstance(bot, NotRun):
        raise NotRunError(bot.__name__)
    place = statement.cell.name if statement else run.program.path
    own_name = bot_name(bot) if callable(bot) else name
    alias = f" = {own_name}" * (name == "bot" and own_name not in (name, "<lambda>", "partial"))
    return _with_pass(bot, run), f"{place}, {name}{alias}"


def _bots_name(run: ProgramRun) -> str:
    """`bot` if the code means to define that. Otherwise the one thing that could be a bot."""
    path = run.program.path
    if len(run.bots) > 1 and (last := run.bots[-1][0]):
        is_loop = isinstance(last.node, ast.For | ast.While)
        is_built_in = isinstance(run.bots[-1][1], Player) and not _has_own_code("bot", run)
        if is_loop or (is_built_in and not isinstance(run.bots[-2][1], Player | None)):
            how = "in a loop" if is_loop else "to a built-in"
            raise HeldError(
                f"{last.cell.name} sets `bot` again, {how}, perhaps only to try it. "
                f"Remove that from your copy, or choose `{path}:bot` to grade it."
            )
    skipped = [each for skip in run.skips for each in skip.statements]
    if run.bots or any("bot" in each.defines for each in skipped):
        return "bot"
    definitions = (each for each in skipped if not each.node or isinstance(each.node, DEFINITIONS))
    lost = sorted({name for each in definitions for name in each.defines} - run.names.keys())
    if not (found := _possible_bots(run)):
        hold_if_changed_by_skips(run, [*lost, "bot"])
        raise _no_bot_error(run)
    # A definition that failed may have been the bot, and what is left only its helper.
    if len(found + lost) > 1:
        users = {name: statements_behind([name], run.statements).keys() & found for name in found}
        likeliest = max(reversed(found), key=lambda name: (len(users[name]), "bot" in name.lower()))
        raise HeldError(
            f"Nothing is called `bot`, and its bot could be {joined(found + lost, 'or')}. "
            f"Choose one, as in `{path}:{likeliest}`."
        )
    return found[0]


def _no_bot_error(run: ProgramRun) -> BotError:
    failures = [skip for skip in run.skips if not isinstance(skip.doubt, NotRunError)]
    meant = [skip for skip in failures if any("bot" in each.defines for each in skip.statements)]
    advice = "Define one as `def bot(view):`."
    return BotError(
        f"The file has no bot. {(meant[-1:] or failures)[0].note if failures else advice}"
    )


def _possible_bots(run: ProgramRun) -> list[str]:
    """The names of the student's own callables that take one View, each callable once."""
    found: dict[int, str] = {}
    for name, value in run.names.items():
        if name not in ("pass_cards", "bot") and _takes_a_view(name, value, run):
            found.setdefault(id(value), name)
    classes = {id(type(run.names[name])) for name in found.values()}  # an instance stands for these
    return [name for key, name in found.items() if key not in classes]


def _takes_a_view(name: str, value: Any, run: ProgramRun) -> bool:
    if isinstance(value, NotRun) or not callable(value):
        return False
    is_class, required = inspect.isclass(value), []
    if is_class and not any("__call__" in vars(base) for base in value.__mro__):
        return False
    with suppress(ValueError, TypeError):
        parameters = inspect.signature(value.__call__ if is_class else value).parameters.values()
        required = [each.name for each in parameters if each.default is each.empty][is_class:]
    if len(required) != 1:
        return False
    # A built-in counts once it is given something of the student's, as in MonteCarlo(beliefs=mine).
    is_own = getattr(value, "__module__", None) == SUBMISSION_MODULE or (
        isinstance(value, Player | partial) and _has_own_code(name, run)
    )
    return is_own and (required == ["view"] or any(map(uses_a_view, _code_behind(name, run))))


def _has_own_code(name: str, run: ProgramRun) -> bool:
    """Whether the value rests on a function or a class that the file defines."""
    nodes = (node for each in _code_behind(name, run) for node in ast.walk(each))
    return any(isinstance(node, (*DEFINITIONS, ast.Lambda)) for node in nodes)


def _code_behind(name: str, run: ProgramRun) -> list[ast.stmt]:
    behind = statements_behind([name], run.statements).values()
    return [each.node for definers in behind for each in definers if each.node]


def _with_pass(bot: Any, run: ProgramRun) -> Any:
    """The bot with the student's `pass_cards`, from its object, its file or its helper's file."""
    owner = getattr(bot, "__self__", None)
    if not callable(bot) or _has_own_pass(bot):
        return bot
    helpers = [
        names
        for names in run.helpers_globals()
        if any(value is bot or value is type(bot) for value in names.values())
    ]
    passes = [owner.pass_cards] if owner is not None and _has_own_pass(owner) else []
    passes += [names["pass_cards"] for names in (run.names, *helpers) if "pass_cards" in names]
    if not (passes := list(filter(callable, passes))):
        return bot
    if isinstance(bot, type):
        members = {"pass_cards": staticmethod(passes[0]), "__module__": bot.__module__}
        return type(bot)(bot.__name__, (bot,), members)
    # An object is wrapped and not changed, since the new pass may call its old one.
    with_pass: Any = bot if inspect.isfunction(bot) else partial(bot)
    with_pass.__name__, with_pass.pass_cards = bot_name(bot), passes[0]
    return with_pass


def _has_own_pass(bot: Any) -> bool:
    """Whether it has a pass, other than one that it takes from a built-in player's class."""
    if inspect.isfunction(bot):
        return hasattr(bot, "pass_cards")
    methods = (getattr(bot, name) for name in ("pass_cards", "choose_pass") if hasattr(bot, name))
    modules = (str(getattr(method, "__module__", "")) for method in methods)
    return hasattr(bot, "pass_cards") and not all(m.startswith("hearts_widget.") for m in modules)
