import re
from pathlib import Path

from hearts_widget.players.classic import jack, match, moon, passing, tricks

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manual_lists_classics_rules_in_order():
    rules = (
        *(*passing.PASS_RULES, match.MATCH_RULE, *moon.MOON_RULES, *jack.JACK_RULES),
        *(*tricks.FOLLOWING_RULES, *tricks.DISCARD_RULES, *tricks.LEADING_RULES),
    )
    section = (DOCS / "course-authors/bots.md").read_text("utf-8").split("### Classic")[1]
    listed = re.findall(r"^\|[^|]*\| ([^|]+) \|", section, re.M)
    assert listed[1:] == [rule[0] for rule in rules]
