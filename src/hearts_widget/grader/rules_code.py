"""Writes a contest's rules as the Python that makes them."""

from hearts_widget.core import Rules
from hearts_widget.core.rules import RULE_OPTIONS


def rules_code(rules: Rules) -> str:
    """A named game goes by its name, since its values can fill two lines."""
    if rules.has_standard_values or rules.name is None:
        return repr(rules)
    named = Rules.named(rules.name)
    changed = [each for each in RULE_OPTIONS if getattr(rules, each) != getattr(named, each)]
    arguments = [repr(rules.name), *(f"{each}={getattr(rules, each)!r}" for each in changed)]
    return f"Rules.named({', '.join(arguments)})"
