"""The rules in force, in the words that Help and exercises use."""

from functools import cache

from hearts_widget.core import Rules, View

_MOONS = {
    "add": "you get 0, and everyone else gets 26.",
    "subtract": "26 comes off your score, and the others get 0.",
    "best": "everyone else gets 26. If that would lose you the match, you get −26 instead.",
}


@cache
def rules_in_words(rules: Rules) -> dict[str, str]:
    """The text of each rule, by its heading."""
    ending = f"When a deal ends with anyone on {rules.target} or more, the lowest wins."
    points = "You get 1 for every heart in your tricks, and 13 for the queen of spades."
    jack = {"The jack": "Winning the jack of diamonds takes 10 points off."}
    first_trick = "Hearts and the queen of spades must wait, unless you have nothing else."
    if rules.points_on_first_trick:
        first_trick = "With no clubs you may throw anything, points included."
    return {
        "Aim": f"Take few points. {ending}",
        "Points": points,
        **(jack if rules.jack_of_diamonds else {}),
        "Passing": _describe_passing(rules),
        "Tricks": "The two of clubs opens. Play the suit that was led if you have it. "
        "Its highest card, ace on top, takes the trick and leads the next.",
        "First trick": first_trick,
        "Hearts": _hearts(rules),
        "The moon": f"Collect every heart and the queen: {_MOONS[rules.moon]}",
    }


def rules_to_note(view: View) -> dict[str, str]:
    """The rules that an exercise must state: any unusual one, and the aim once there are scores."""
    standard = rules_in_words(Rules())
    return {
        lead: text
        for lead, text in rules_in_words(view.rules).items()
        if text != standard.get(lead) or (lead == "Aim" and any(view.scores))
    }


def _describe_passing(rules: Rules) -> str:
    cycle = rules.pass_cycle
    if not rules.passing or set(cycle) == {"hold"}:
        return "There is no passing: play the hand you are dealt."
    if len(cycle) == 1:
        way = "across" if cycle[0] == "across" else f"to the {cycle[0]}"
        return f"Give away three cards before play, always {way}."
    turns = ", then ".join("no pass" if way == "hold" else way for way in cycle)
    return f"Give away three cards before play. From deal to deal they go {turns}, and round again."


def _hearts(rules: Rules) -> str:
    if not rules.must_break_hearts:
        return "You may lead one to any trick after the first."
    breaker = "a heart or the queen of spades" if rules.queen_breaks_hearts else "a heart"
    return f"Lead one only after {breaker} has been played, or when you hold no other suit."
