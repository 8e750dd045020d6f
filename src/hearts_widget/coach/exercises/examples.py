"""The twelve exercises that are shipped. `benchmarks/exercises.py` confirms each answer.

No name or question gives its answer away.
"""

from typing import Any, NamedTuple

from hearts_widget.core import Match, Rules


class Example(NamedTuple):
    question: str
    answer: str
    lesson: str
    hand: str
    position: dict[str, Any] | None = None
    """The arguments of `Match.from_position`; None for a pass to the left."""

    @property
    def match(self) -> Match:
        if self.position is None:
            return Match(seed=1, hands=[self.hand, None, None, None])
        return Match.from_position(self.hand, seed=1, **self.position)


def position(leader: str, played: str, **more: Any) -> dict[str, Any]:
    return {"leader": leader, "played": played, **more}


_JACK_COUNTS = Rules(jack_of_diamonds=True)

EXAMPLES = {
    "passing-1": Example(
        "Which three cards do you pass?",
        "QS KS AS",
        "With no low spade to play, any of these three can be forced to win a spade trick, and "
        "the queen with it.",
        "♠AKQ ♥J52 ♦K542 ♣1043",
    ),
    "passing-2": Example(
        "You were dealt the queen of spades. What do you pass?",
        "9H JH KH",
        "Four low spades outlast the spade leads, so she can stay. Emptying hearts gives you "
        "another suit to throw her on.",
        "♠Q7543 ♥KJ9 ♦65432",
    ),
    "following-1": Example(
        "North led a spade, and West is still to play. Which spade is yours?",
        "QS",
        "Under the ace or king the queen cannot win, and such a chance may not come again.",
        "♠AQJ9 ♥Q ♦KQ108",
        position(
            "north",
            "♠6532 ♥K5432 ♦432 ♣Q1082",
            trick="8S KS",
            taken={"south": "KH", "north": "2H 3H 4H 5H"},
            voids={"north": "♦"},
        ),
    ),
    "following-2": Example(
        "You hold four diamonds. Which one goes on this trick?",
        "JD",
        "Of the cards that lose, spend the highest. The two is your way out of a later trick.",
        "♥1095 ♦KJ72 ♣75",
        position("north", "♠AKJ10987 ♥Q ♦A1084 ♣10982", trick="QD 9D", taken={"north": "QH"}),
    ),
    "void-1": Example(
        "You have no diamonds, so any card may go. Which?",
        "KS",
        "While the queen is out, a bare ace or king of spades is more dangerous than a high heart.",
        "♠K ♥K4 ♣K6",
        position(
            "north",
            "♠A10872 ♥QJ987652 ♦AKJ1098742 ♣AQJ10987532",
            trick="5D 3D",
            taken={"south": "QH", "north": "2H 6H JH", "east": "5H 7H 8H 9H"},
            voids={"west": "♣♦"},
        ),
    ),
    "leading-1": Example(
        "You won the last trick. What do you lead?",
        "5S",
        "A low spade cannot win the queen, and it draws a card from whoever is guarding her.",
        "♠53 ♥Q762 ♣8",
        position(
            "south",
            "♠KJ98742 ♥A84 ♦KQ109876532 ♣AQ92",
            taken={"south": "8H AH", "north": "4H"},
            voids={"west": "♠♦", "north": "♣"},
        ),
    ),
    "leading-2": Example(
        "Four tricks are left, and the lead is yours. Which card?",
        "2H",
        "With eight hearts gone and three still out, the two is sure to give up the lead. "
        "Nobody else has a diamond, so one of those would win whatever is thrown on it.",
        "♥J2 ♦A10",
        position(
            "south",
            "♠KQJ98754 ♥KQ1087653 ♦KQJ98765432 ♣AKQJ106542",
            taken={"south": "6H", "west": "TH QS", "north": "3H 5H 7H 8H QH KH"},
            voids={"west": "♦", "east": "♦"},
        ),
    ),
    "moon-1": Example(
        "West has taken every point so far, and leads a heart. What do you play?",
        "KH",
        "West holds all the other hearts. Duck, and your king falls under the ace; two points now "
        "are far cheaper than a moon.",
        "♠53 ♥K4",
        position(
            "west",
            "♠AKQJ10976 ♥109876532 ♦AKQJ1082 ♣AKQJ1098765432",
            trick="QH 9D 8S",
            taken={"west": "QS 2H 3H 5H 6H 7H 8H 9H TH"},
        ),
    ),
    "moon-2": Example(
        "West has 22 points and is winning this trick too. What do you throw?",
        "5D",
        "West’s last three cards are hearts, and only your ace can beat one. Keep it.",
        "♥A ♦543",
        position(
            "west",
            "♠AKQJ10976543 ♥1098765432 ♦AKQJ1082 ♣KQJ1097652",
            trick="AC 9D 8C",
            taken={"west": "QS 2H 3H 4H 5H 6H 7H 8H 9H TH"},
            voids={"north": "♥", "east": "♥"},
        ),
    ),
    "jack-1": Example(
        "The jack of diamonds counts, and East has thrown a heart. You play last. Which card?",
        "AD",
        "The jack takes ten points off and the heart adds one, so this trick is worth winning.",
        "♠6 ♦A764",
        position(
            "west",
            "♠KQ1097543 ♥AKJ1098765432 ♦932 ♣AQJ1097642",
            trick="QD JD QH",
            taken={
                "south": "QS 5H 6H",
                "west": "2H 3H 4H 7H TH",
                "north": "8H 9H JH KH",
                "east": "AH",
            },
            voids={"west": "♥", "north": "♥", "east": "♦"},
            rules=_JACK_COUNTS,
        ),
    ),
    "jack-2": Example(
        "The jack of diamonds counts, and you hold it. What do you play under the ace?",
        "3D",
        "Ducking high would hand East the jack. Once the ace has gone it is the top diamond, and "
        "can win its own trick.",
        "♠84 ♥95 ♦J3 ♣7",
        position(
            "north",
            "♠AKQJ1097 ♥A32 ♦KQ1092 ♣AKQJ109852",
            trick="5D AD",
            taken={"west": "QS", "north": "2H 3H AH"},
            rules=_JACK_COUNTS,
        ),
    ),
    "queen-1": Example(
        "The ace and king of spades have both gone. Which spade do you play?",
        "5S",
        "Some say that the queen is safe once the ace and king have gone. The opposite is true: "
        "she is now the top spade, and wins any spade trick that she is played to.",
        "♠Q5 ♥J6 ♦95 ♣8",
        position(
            "west",
            "♠AK1087432 ♥K3 ♦AKQJ108 ♣AKQJ10972",
            trick="9S 6S JS",
            taken={"east": "3H KH"},
        ),
    ),
}
