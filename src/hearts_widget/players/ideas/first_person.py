"""Retells advice to a person as the reason of the computer that makes the move itself."""

import re

from hearts_widget.core import Rules
from hearts_widget.core.rules import STANDARD_RULES
from hearts_widget.players.ideas.idea import Idea

# In any explanation, "you" is a subject only before one of these verbs.
_SUBJECT = re.compile(r"\b[Yy]ou (?=(?:can|cannot|would|passed|played|led)\b)")
# Any instruction starts a sentence or a clause with one of these.
_INSTRUCTION = re.compile(
    r"(^|\. |, so |, )(spend|play|lead|let|throw|dodge|keep|try|give)\b", re.IGNORECASE
)
_PRONOUNS = {"you": "me", "your": "my", "Your": "My", "yours": "mine"}


class OwnReason(str):
    """A computer's reason for its own move, which keeps the advice that it was retold from."""

    advice: str


def in_the_first_person(advice: str, rules: Rules = STANDARD_RULES) -> OwnReason:
    """Reword "so spend your A♠" as "so I spend my A♠". An idea's heading is left as it is."""
    headings = (f"{idea.heading_in(rules)}. " for idea in Idea.all())
    heading = next(filter(advice.startswith, headings), "")
    text = _SUBJECT.sub("I ", advice.removeprefix(heading))
    text = _INSTRUCTION.sub(lambda found: f"{found[1]}I {found[2].lower()}", text)
    text = re.sub(r"\b(?:you|your|Your|yours)\b", lambda word: _PRONOUNS[word[0]], text)
    reason = OwnReason(heading + text)
    reason.advice = advice
    return reason
