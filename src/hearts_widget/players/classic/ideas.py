"""The ideas that Classic's rules carry out."""

from collections.abc import Iterable

from hearts_widget.core import Move
from hearts_widget.players.classic.advice import RuleTrial
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.idea import fits
from hearts_widget.players.ideas.situation import Situation

_NAMES = {
    "Unguarded queen": ["shed a danger"],
    "High spades": ["shed a danger"],
    "Short suit": ["short suit"],
    "High cards": ["shed a danger"],
    "Mind the match": [],
    "Stop the moon": ["stop the moon"],
    "Split the points": ["stop the moon"],
    "Save high cards": ["stop the moon"],
    "Keep a stopper": ["stop the moon"],
    "Win the jack": ["win the jack"],
    "Hold the jack": ["keep the jack"],
    "Drop the queen": ["drop the queen"],
    "Duck": ["duck"],
    "Stay low": ["dodge the queen", "stay low"],
    "Win high": ["win clean", "win high", "dodge the queen"],
    "Throw the queen": ["drop the queen"],
    "Throw a high spade": ["shed a danger"],
    "Throw a heart": ["shed a danger"],
    "Throw a winner": ["shed a danger"],
    "Flush the queen": ["flush the queen"],
    "Cheap heart": ["exit"],
    "Safest lead": ["exit"],
    "Costly winners": ["shed a danger"],
    "Take no trick": [],
}
# The same rules' names in a game where other cards matter.
_OTHER_NAMES = {
    "Big cards": "Unguarded queen",
    "Catchers": "High spades",
    "Win a bonus card": "Win the jack",
    "Hold a bonus card": "Hold the jack",
    "Drop a big card": "Drop the queen",
    "Throw a big card": "Throw the queen",
    "Throw a catcher": "Throw a high spade",
    "Throw a penalty card": "Throw a heart",
    "Flush a big card": "Flush the queen",
}
_NAMES |= {name: _NAMES[usual] for name, usual in _OTHER_NAMES.items()}
IDEAS_OF_RULES = {rule: tuple(map(Idea, names)) for rule, names in _NAMES.items()}


def idea_behind(now: Situation, move: Move, trials: Iterable[RuleTrial]) -> Idea | None:
    """Return a fired rule's idea, if it fits. It may not, as when the safest lead is an ace."""
    ideas = (idea for trial in trials if trial.fired for idea in IDEAS_OF_RULES[trial.name])
    return next((idea for idea in ideas if fits(idea, now, move)), None)
