"""The lines of Python that put a bot back in a position."""

import htpy as h

from hearts_widget.grader.graded_deal import GradedDeal


def code_to_rebuild(deal: GradedDeal, graded: str) -> h.Element:
    """Code that asks the bot about the deal's last position. `graded` ends with the bot's name."""
    bot = name if (name := graded.rpartition(", ")[2]).isidentifier() else "bot"
    view = f"{deal.position}.view({str(deal.seat).lower()!r})"
    passes = f'(getattr({bot}, "pass_cards", None) or pass_cards)'
    asked = passes if deal.match.deal.is_passing else bot
    imports = "Match, Rules" if "Rules(" in view else "Match"
    lines = [f"from hearts_widget import {imports}", "", f"view = {view}"]
    return h.pre(".code")["\n".join([*lines, f"print({asked}(view), view.legal)"])]
