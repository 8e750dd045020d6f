import re
from pathlib import Path

from hearts_widget import Rules
from hearts_widget.players.classic import bonus, match, moon, passing, tricks
from hearts_widget.players.ideas.stakes import stakes_of

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manual_lists_classics_rules_in_order():
    stakes = stakes_of(Rules(jack_of_diamonds=True))
    leading, following, discarding = tricks._rules_of(stakes)
    rules = (
        *(*passing.pass_rules(stakes), match.MATCH_RULE, *moon.moon_rules(stakes)),
        *(*bonus.bonus_rules(stakes), *following, *discarding, *leading),
    )
    section = (DOCS / "course-authors/bots.md").read_text("utf-8").split("### Classic")[1]
    section = section.split("A moon threatens")[0]
    listed = re.findall(r"^\|[^|]*\| ([^|]+) \|", section, re.M)
    assert listed[1:] == [rule[0] for rule in rules]
