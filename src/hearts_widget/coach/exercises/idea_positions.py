"""A position to try for each idea, as Help shows them. `benchmarks/exercises.py` confirms each."""

from functools import lru_cache

from hearts_widget.coach.exercises.examples import EXAMPLES, Example, position
from hearts_widget.coach.exercises.generation import puzzle_if_clear
from hearts_widget.coach.exercises.puzzle import Puzzle
from hearts_widget.core import Card, Match, Rules, Seat
from hearts_widget.players.decision import parse_move
from hearts_widget.players.ideas import Idea
from hearts_widget.players.ideas.equals import distinct_moves


def _example(answer: str, hand: str, leader: str, played: str, **more: object) -> Example:
    return Example("", answer, "", hand, position(leader, played, **more))


IDEA_POSITIONS = {
    "duck": EXAMPLES["following-2"],
    "win clean": _example("AS", "♠A4 ♥9742 ♦863 ♣953", "west", "♣AKQ2", trick="6S 3S 8S"),
    "win high": _example(
        "AD",
        "♠53 ♥62 ♦A5 ♣43",
        "west",
        "♠AKJ10 ♦KQJ10 ♣AKQJ10982 ♥AKQJ",
        trick="4D 8H 2D",
        taken={"west": "AH KH", "north": "QH JH"},
    ),
    "stay low": _example(
        "4D",
        "♥952 ♦K4 ♣763",
        "north",
        "♠AKJ1098 ♦AQJ10 ♣AKQJ10982 ♥AK",
        trick="3D QS",
        taken={"west": "AH", "north": "KH"},
    ),
    "dodge the queen": EXAMPLES["queen-1"],
    "drop the queen": EXAMPLES["following-1"],
    "flush the queen": EXAMPLES["leading-1"],
    "short suit": _example(
        "7H", "♠A842 ♥7 ♦QJ7", "west", "♠J1075 ♦AK986432 ♣AJ876432", trick="5C 10C 9C"
    ),
    "shed a danger": EXAMPLES["passing-1"],
    "keep low cards": _example(
        "8H",
        "♥982",
        "east",
        "♠AKQJ10987654 ♥AKQJ1065 ♦AKQJ10987653 ♣AKQJ1098762",
        trick="4D",
        taken={"west": "QS AH KH", "north": "QH JH TH 6H 5H"},
    ),
    "exit": EXAMPLES["leading-2"],
    "lead high early": _example(
        "AD",
        "♠AK ♥10743 ♦A ♣Q10654",
        "south",
        "♣AKJ2",
    ),
    "keep a guard": _example(
        "7S",
        "♠K7 ♥AJ5",
        "south",
        "♠QJ109865432 ♥K987632 ♦A10 ♣AKQJ1098765432",
        taken={"south": "6H 8H QS", "north": "2H KH", "east": "3H 7H 9H"},
        voids={"west": "♣♥♠", "north": "♠"},
    ),
    "keep an exit": _example(
        "QC",
        "♠J962 ♣Q4",
        "west",
        "♠Q108 ♥AKQJ975432 ♦AKQ107654 ♣A987652",
        trick="3C 7S KS",
        taken={"south": "7H 9H KH AH", "west": "4H 5H QS", "east": "2H 3H JH QH"},
        voids={"north": "♣♥", "east": "♣"},
    ),
    "mind who is out": _example(
        "KH",
        "♥K ♣65",
        "south",
        "♠AKQJ987543 ♥QJ1098765432 ♦QJ987654 ♣AKQJ10987432",
        taken={"south": "TH JH QS", "north": "QH", "east": "2H 3H 4H 5H 6H 7H 8H 9H"},
        voids={"west": "♣♥", "east": "♥"},
    ),
    "count the cards": _example(
        "KC",
        "♠K5 ♣K3",
        "south",
        "♠AQJ109876432 ♥Q8743 ♦AKQJ10987654 ♣A109876542",
        taken={"west": "3H 4H 8H QH", "east": "7H QS"},
        voids={"west": "♣", "north": "♥♠", "east": "♠"},
    ),
    "stop the moon": EXAMPLES["moon-1"],
    "shoot the moon": _example(
        "AH",
        "♥AK ♦32",
        "south",
        "♠AKQJ1098765 ♥QJ1098765 ♦AKQJ10987 ♣AKQJ1098762",
        taken={"south": "QS QH JH TH 9H 8H 7H 6H 5H"},
    ),
    "win the jack": EXAMPLES["jack-1"],
    "keep the jack": EXAMPLES["jack-2"],
}
# Where the hint would warn against another card, the wrong card that shows the idea.
_TRAPS = {"short suit": Card("7D")}


def position_for_idea(idea: Idea) -> Puzzle:
    example = IDEA_POSITIONS[idea]
    return Puzzle(example.match, parse_move(example.answer), _TRAPS.get(idea))


@lru_cache(64)
def position_in_game(idea: Idea, rules: Rules) -> Puzzle | None:
    """The idea's position under these rules' values, unless it then fails to show the idea."""
    shipped, example = position_for_idea(idea), IDEA_POSITIONS[idea]
    if shipped.match.rules.values == rules.values or idea not in Idea.all(rules):
        return shipped
    if example.position is None:
        return None
    view, answer = shipped.view, Card(example.answer)
    try:
        match = Match.from_position(
            view.hand,
            leader=example.position["leader"],
            trick=view.trick.cards,
            played=view.played,
            taken=[[card for card in cards if rules.points(card)] or None for cards in view.taken],
            voids=example.position.get("voids"),
            rules=rules,
            seed=1,
        )
    except ValueError:  # under these rules, the position cannot arise
        return None
    view = match.view(Seat.SOUTH)
    is_a_choice = answer in idea.moves(view) and len(distinct_moves(view)) > 1
    return puzzle_if_clear(match, answer, [idea]) if is_a_choice else None
