"""Writes a contest's rules as the Python that makes them."""

from hearts_widget.core import Rules
from hearts_widget.core.rules import changes_from


def rules_code(rules: Rules) -> str:
    """A named game goes by its name, since its values can fill two lines."""
    if rules.has_standard_values or rules.name is None:
        return repr(rules)
    changed = changes_from(Rules.named(rules.name), rules).items()
    arguments = [repr(rules.name), *(f"{name}={value!r}" for name, value in changed)]
    return f"Rules.named({', '.join(arguments)})"
