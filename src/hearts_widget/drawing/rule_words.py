"""The rules in force, in the words that Help and exercises use."""

from functools import cache

from hearts_widget.core import Rules

_MOONS = {
    "add": "you get 0, and everyone else gets 26.",
    "subtract": "26 comes off your score, and the others get 0.",
    "best": "everyone else gets 26. If that would lose you the match, 26 comes off your score.",
}


@cache
def rules_in_words(rules: Rules) -> dict[str, str]:
    """The text of each rule, by its heading."""
    ending = f"When a deal ends with anyone on {rules.target} or more, the lowest wins."
    points = "You get 1 for every heart in your tricks, and 13 for the queen of spades."
    jack = " The jack of diamonds takes 10 off." * rules.jack_of_diamonds
    first_trick = "Hearts and the queen of spades must wait, unless you have nothing else."
    if rules.points_on_first_trick:
        first_trick = "With no clubs you may throw anything, points included."
    return {
        "Aim": f"Stay low. {ending}",
        "Points": points + jack,
        "Passing": _describe_passing(rules),
        "Tricks": "The two of clubs opens. Play the suit that was led if you have it. "
        "Its highest card, ace on top, takes the trick and leads the next.",
        "First trick": first_trick,
        "Hearts": _hearts(rules),
        "The moon": f"Collect every heart and the queen: {_MOONS[rules.moon]}",
    }


def _describe_passing(rules: Rules) -> str:
    cycle = rules.pass_cycle
    if not rules.passing or set(cycle) == {"hold"}:
        return "There is no passing: play the hand you are dealt."
    if len(cycle) == 1:
        return f"Give away three cards before play, always {cycle[0]}."
    turns = ", then ".join("no pass" if way == "hold" else way for way in cycle)
    return f"Give away three cards before play. From deal to deal they go {turns}, and round again."


def _hearts(rules: Rules) -> str:
    if not rules.must_break_hearts:
        return "You may lead one to any trick after the first."
    breaker = "a heart or the queen of spades" if rules.queen_breaks_hearts else "a heart"
    return f"Lead one only after {breaker} has been played, or when you hold no other suit."
