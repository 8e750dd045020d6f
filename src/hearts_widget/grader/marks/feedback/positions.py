"""The lines of Python that put a bot back in a position."""

import re

import htpy as h

from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.submissions.program import Program


def code_for_bot(graded: str, program: Program | None) -> str:
    """The graded bot as the student's own code has it: its name, with brackets if it is a class."""
    name = graded.rpartition(", ")[2].partition(" = ")[0]
    name = name if name.isidentifier() else "bot"
    code = "\n".join(cell.code for cell in program.cells) if program else ""
    aliases = re.findall(rf"^{name} *= *(\w+) *$", code, re.MULTILINE)
    is_class = re.search(rf"^class {(aliases or [name])[-1]}\b", code, re.MULTILINE)
    return f"{name}()" if is_class else name


def code_to_rebuild(deal: GradedDeal, bot: str) -> h.Element:
    """Code that asks the bot about the deal's last position."""
    view = f"{deal.position}.view({str(deal.seat).lower()!r})"
    passes = f'(getattr({bot}, "pass_cards", None) or pass_cards)'
    asked = passes if deal.match.deal.is_passing else bot
    imports = "Match, Rules" if "rules=" in view else "Match"
    lines = [f"from hearts_widget import {imports}", "", f"view = {view}"]
    return h.pre(".code")["\n".join([*lines, f"print({asked}(view), view.legal)"])]
