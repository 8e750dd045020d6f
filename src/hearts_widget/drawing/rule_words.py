"""The rules in force, in the words that Help and exercises use."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from hearts_widget.core import Card, Rules, View
from hearts_widget.core.card import DECK
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.rules import STANDARD_RULES
from hearts_widget.core.text import counted

MOST_CARDS_LISTED = 4
_SUITS = {SUIT_NAMES[suit][:-1]: [card for card in DECK if card.suit == suit] for suit in "HSDC"}
_MOONS = {
    "add": "you get 0, and everyone else gets {0}.",
    "subtract": "{0} comes off your score, and the others get 0.",
    "best": "everyone else gets {0}. If that would lose you the match, you get −{0} instead.",
}


@lru_cache(maxsize=64)
def rules_in_words(rules: Rules) -> dict[str, str]:
    """The text of each rule, by its heading."""
    ending = f"When a deal ends with anyone on {rules.target} or more, the lowest wins."
    jack = {"The jack": "Winning the jack of diamonds takes 10 points off."}
    needed = moon_cards_in_words(rules) if rules.card_points else "every heart and the queen"
    return {
        "Aim": f"Take few points. {ending}",
        "Points": points_in_words(rules),
        **(jack if rules.jack_of_diamonds and not rules.card_points else {}),
        **({"No tricks": bonus_in_words(rules)} if rules.no_trick_bonus else {}),
        "Passing": _describe_passing(rules),
        "Tricks": "The two of clubs opens. Play the suit that was led if you have it. "
        "Its highest card, ace on top, takes the trick and leads the next.",
        "First trick": _first_trick(rules),
        "Hearts": _hearts(rules),
        "The moon": f"Collect {needed}: {_MOONS[rules.moon].format(rules.moon_points)}",
    }


def game_title(rules: Rules) -> str:
    return rules.name.title() if rules.name else "House values"


def is_standard_game(rules: Rules) -> bool:
    """Whether it scores exactly as Black Lady does, so that nobody needs to be told."""
    return rules.values == STANDARD_RULES.values


def points_in_words(rules: Rules) -> str:
    if not rules.card_points:
        return "You get 1 for every heart in your tricks, and 13 for the queen of spades."
    return f"For the cards in your tricks, you get {joined(_worths(rules))}."


def bonus_in_words(rules: Rules) -> str:
    points = counted(rules.no_trick_bonus, "point")
    return f"Winning no trick in a deal takes {points} off, unless somebody shoots the moon."


def moon_cards_in_words(rules: Rules) -> str:
    """The cards that a moon needs, as in "every heart, Q♠, K♠ and A♠"."""
    suits = [name for name, cards in _SUITS.items() if all(map(rules.is_penalty, cards))]
    others = [card for card in rules.penalty_cards if SUIT_NAMES[card.suit][:-1] not in suits]
    if len(others) > MOST_CARDS_LISTED:
        return "every card that costs points"
    cards = [f"the {card.name}" if len(others) == 1 else card.label for card in others]
    return joined([*(f"every {suit}" for suit in suits), *cards])


def _worths(rules: Rules) -> Iterator[str]:
    """A phrase for each suit that is mostly of one worth, and one for each other worth."""
    odd: dict[int, list[Card]] = {}
    for name, cards in _SUITS.items():
        if all(rules.points(card) == card.rank for card in cards):
            yield f"each {name}’s rank (jack 11, queen 12, king 13, ace 14)"
            continue
        usual, count = Counter(map(rules.points, cards)).most_common(1)[0]
        usual = usual if 2 * count > len(cards) else 0
        exceptions = [card for card in cards if rules.points(card) != usual]
        if usual:
            but = f" but {_spaced(exceptions)}" if exceptions else ""
            yield f"{usual} for every {name}{but}".replace("-", "−")
        for card in filter(rules.points, exceptions):
            odd.setdefault(rules.points(card), []).append(card)
    for points, cards in sorted(odd.items(), reverse=True):
        yield f"{points}{' each' * (len(cards) > 1)} for {_spaced(cards)}".replace("-", "−")


def rules_to_note(view: View) -> dict[str, str]:
    """The rules that an exercise must state: any unusual one, and the aim once there are scores."""
    standard = rules_in_words(STANDARD_RULES)
    if view.trick_number > 1 and not view.rules.points_on_first_trick:
        standard = {**standard, "First trick": _first_trick(view.rules)}
    words = dict(rules_in_words(view.rules))
    if view.rules.no_trick_bonus and view.trick_number > 1:
        seats = joined(map(str, view.trickless)) if view.trickless else "Nobody"
        words["No tricks"] += f" {seats} can still earn it."
    return {
        lead: text
        for lead, text in words.items()
        if text != standard.get(lead) or (lead == "Aim" and any(view.scores))
    }


def _spaced(cards: list[Card]) -> str:
    """A list with no commas, to go inside another list."""
    return " ".join(card.label for card in cards)


def scoring_notes(rules: Rules) -> list[str]:
    """What a picture must say of a game that is not the standard one."""
    if is_standard_game(rules):
        return []
    words = rules_in_words(rules)
    texts = (words[lead] for lead in ("Points", "The jack", "No tricks") if lead in words)
    return [" ".join([f"{game_title(rules)}.", *texts])]


def _describe_passing(rules: Rules) -> str:
    cycle = rules.pass_cycle
    if not rules.passing or set(cycle) == {"hold"}:
        return "There is no passing: play the hand you are dealt."
    if len(cycle) == 1:
        way = "across" if cycle[0] == "across" else f"to the {cycle[0]}"
        return f"Give away three cards before play, always {way}."
    turns = ", then ".join("no pass" if way == "hold" else way for way in cycle)
    return f"Give away three cards before play. From deal to deal they go {turns}, and round again."


def _first_trick(rules: Rules) -> str:
    if rules.points_on_first_trick:
        return "With no clubs you may throw anything, points included."
    if rules.penalty_mask == STANDARD_RULES.penalty_mask:
        return "Hearts and the queen of spades must wait, unless you have nothing else."
    return "With no clubs, throw a card that costs points only if you have nothing else."


def _hearts(rules: Rules) -> str:
    if not rules.must_break_hearts:
        return "You may lead one to any trick after the first."
    breaker = "a heart or the queen of spades" if rules.queen_breaks_hearts else "a heart"
    return f"Lead one only after {breaker} has been played, or when you hold no other suit."
