"""The environments' render modes, both of which are text."""

from hearts_widget.core import Deal, Match
from hearts_widget.core.checks import one_of
from hearts_widget.core.text import describe_hands

RENDER_MODES = ("ansi", "human")


def checked_render_mode(mode: str | None) -> str | None:
    return mode and one_of(mode, "render_mode", RENDER_MODES)


def render(match: Match, deal: Deal, mode: str | None) -> str | None:
    text = "\n".join([str(match), *describe_hands(deal.held), f"Trick: {deal.trick}"])
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None
