"""The built-in players, by name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from hearts_widget.core.checks import brief
from hearts_widget.players.clairvoyant import Clairvoyant
from hearts_widget.players.classic import Classic
from hearts_widget.players.expert import Expert, Strong
from hearts_widget.players.montecarlo import MonteCarlo
from hearts_widget.players.protocol import Bot, bot_name
from hearts_widget.players.simple import Beginner, Random
from hearts_widget.players.treesearch import TreeSearch


class Level(NamedTuple):
    """An opponent on offer in the Options panel."""

    id: str
    label: str
    about: str


BUILT_INS: dict[str, Callable[[], Bot]] = {
    "random": Random,
    "beginner": Beginner,
    "classic": Classic,
    "montecarlo": MonteCarlo,
    "treesearch": TreeSearch,
    "clairvoyant": Clairvoyant,
    "strong": Strong,
    "expert": Expert,
    "sound": partial(Expert, exploit=False),
}

LEVELS = (
    Level("random", "Random", "Plays any legal card."),
    Level("beginner", "Beginner", "Plays low and passes high, but counts nothing."),
    Level("classic", "Classic", "Follows the traditional advice, and watches for moons."),
    Level("strong", "Strong", "Plays by trained instinct, and will shoot the moon."),
    Level("expert", "Expert", "Works out who holds what, and searches before it plays."),
)
"""The levels, weakest first."""

# Each search's effort setting. Subclasses are left out: with state, they may not repeat a choice.
EFFORT_NAMES: dict[type, str] = {
    Expert: "samples",
    MonteCarlo: "samples",
    TreeSearch: "iterations",
    Clairvoyant: "samples",
}


def make_bot(player: str | Bot) -> Bot:
    """Return the built-in player of that name (ignoring case), or the bot itself."""
    if isinstance(player, str) and (make := BUILT_INS.get(player.strip().lower())):
        return make()
    if isinstance(player, type):
        name = player.__name__
        raise ValueError(f"{name} is a class. A player is an instance of one: {name}().")
    if not callable(player):
        raise ValueError(
            f"{brief(player)} is not a player. Give a function of a View, "
            f"or one of: {', '.join(BUILT_INS)}."
        )
    return player


def built_in_name(bot: object) -> str | None:
    """Return the name under which a player is built in, whatever its effort, or None."""
    if type(bot) is Expert and not bot.exploit:
        return "sound"
    return next((name for name, make in BUILT_INS.items() if make is type(bot)), None)


def effort_of(bot: object) -> int | None:
    """Return a built-in search's samples or iterations, or None for any other player."""
    name = EFFORT_NAMES.get(type(bot))
    return getattr(bot, name) if name else None


def with_effort(bot: Any, effort: int) -> Bot:
    """Copy a built-in search, seed included, with a new number of samples or iterations."""
    if type(bot) not in EFFORT_NAMES:
        raise ValueError(f"{bot_name(bot)} does not search, so it has no effort to set.")
    changed: Bot = replace(bot, **{EFFORT_NAMES[type(bot)]: effort})
    return changed


def describe_effort(bot: Bot) -> str:
    """Describe a search's effort, as "96 samples". Other players give ""."""
    effort = effort_of(bot)
    if effort is None:
        return ""
    unit = EFFORT_NAMES[type(bot)]
    return f"{effort:,} {unit[:-1] if effort == 1 else unit}"


def player_label(bot: Bot) -> str:
    """Name a player with its effort: "Classic", or "Expert, 96 samples"."""
    return ", ".join(filter(None, (bot_name(bot), describe_effort(bot))))
