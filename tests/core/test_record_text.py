"""A game as people write it, and what they are told of a slip."""

import random
import re

import pytest

from hearts_widget import Match, Rules

HAND = "Hand: ♠Q975 ♥A109 ♦J5 ♣Q974"
PASS = "Passed left: 5♦ J♦ 7♠\nReceived: 8♥ K♦ A♦"
HEAD = f"Seat: West\n{HAND}\n{PASS}\n"
LABELLED = (
    "E2C SJS W4C N3C/W5S N7S ETS SAS/S6S W9S N7D EKS/E2S S8S WQS N5D/WAD NJD E8D S2D/"
    "W7C NJC ETC S5H/N3D E4D S4S WKD/WAH NKH EJH S3H/WQC NAC E6C SQH/NTD E8C S6H W9C/"
    "N6D E7H S4H W9H/NQD E5C S3S W8H/N9D EKC S2H WTH"
)
TRICKS = [[play[1:] for play in trick.split()] for trick in LABELLED.split("/")]
SIGNS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
NAMES = {"S": "South", "W": "West", "N": "North", "E": "East"}


def lines(form="{cards}", join=" ", end="\n"):
    return end.join(form.format(n=n, cards=join.join(cards)) for n, cards in enumerate(TRICKS, 1))


def labelled(form):
    def written(play):
        return form.format(initial=play[1], seat=NAMES[play[1]], card=play[2])

    return re.sub(r"([NESW])(\w\w)", written, LABELLED).replace("/", "\n")


def by_seat(order):
    tricks = ({play[0]: play[1:] for play in trick.split()} for trick in LABELLED.split("/"))
    return "\n".join([" | ".join(order), *(" | ".join(map(each.get, order)) for each in tricks)])


CLEAN = HEAD + lines()
PLAYS = {
    "one line": lines(end=" "),
    "one card a line": lines(join="\n"),
    "numbered cards": "\n".join(f"{n}. {c}" for n, c in enumerate(lines().split(), 1)),
    "wrapped": re.sub(r"((?:\w\w ){9})", r"\1\n", lines(end=" ")),
    "commas": lines(join=", "),
    "slashes": lines(end=" / "),
    "semicolons": lines(join=",", end="; "),
    "dashes": lines(join="-"),
    "numbered": lines("{n}. {cards}"),
    "numbered in one line": lines("{n}. {cards}", end=" "),
    "brackets": lines("{n}) [{cards}]"),
    "bare numbers": lines("{n} {cards}"),
    "tabs": "Trick\tLed\tSecond\tThird\tFourth\n" + lines("{n}\t{cards}", join="\t"),
    "csv": lines('"{n}","{cards}"', join='","'),
    "markdown table": "| Trick | Cards |\n|---|---|\n" + lines("| {n} | {cards} |"),
    "bullets": lines("- {cards}"),
    "trick words": "Tricks:\n" + lines("Trick {n}: {cards}").lower(),
    "T numbers": lines("T{n}: {cards}"),
    "blank lines": lines(end="\r\n\r\n"),
    "signs": lines().translate(SIGNS),
    "emoji": re.sub("([♣♦♥♠])", "\\1\ufe0f", lines().translate(SIGNS)),
    "suit first": re.sub(r"(\w)(\w)", r"\2\1", lines()),
    "sign first": re.sub(r"(\w)(\w)", r"\2\1", lines()).translate(SIGNS),
    "rank, space, suit": re.sub(r"(\w)(\w)", r"\1 \2", lines(join=", ")),
    "remarks": lines("{cards}  # what a trick: QS next?"),
    "remarks in brackets": lines("{cards} (ouch, a bad one)"),
    "winners": lines("{cards} -> North wins"),
    "winners in one line": lines("{cards} North wins", end=", "),
    "arrows": lines(join=" -> "),
    "double slashes": lines(end=" // "),
    "a column a seat": by_seat("NESW"),
    "a last trick in words": lines().replace("9D KC 2H TH", "Trick thirteen: 9D KC 2H TH"),
    "a forum post": f"[code]{lines()} (QS?)[/code]\nShould I have kept the QS?\nThanks!\nDave",
    "a chat": lines("[21:04] dave: {cards}"),
    "packed labels": LABELLED.replace(" ", ""),
    "initials": labelled("{initial} {card}"),
    "initials and colons": labelled("{initial}:{card},").lower(),
    "names": labelled("{seat}: {card};"),
    "names after": labelled("{card} ({seat})"),
    "me": labelled("{seat} {card},").replace("West", "me"),
    "sentences": labelled("{seat} plays {card}."),
}
HEADS = {
    "titles": "Tuesday at Sam's, 3 March 2026\nGame 2: I took the QS\n\n" + HEAD,
    "a title that starts like a fact": "Passing trouble\nPoints to ponder\n" + HEAD,
    "titles with figures": "I got 17 points here\nHand from 3 March\nQS or KS?\nAh!\n" + HEAD,
    "the seat in a title": HEAD.replace("Seat: West", "I was sitting West, and it went badly"),
    "the seat by its hand": f"West (me): {HAND[6:]}\n{PASS}\n",
    "the only hand": f"West: {HAND[6:]}\nPass: left\n",
    "a suit a line": HEAD.replace(HAND, "Spades: Q 9 7 5\nH: AT9\nD: J5\nclubs: Q974"),
    "the pass in a sentence": HEAD.replace(PASS, "I passed 5D JD 7S left and got 8H KD AD"),
    "both hands": HEAD + "After the pass: ♠Q95 ♥A1098 ♦AK ♣Q974\n",
    "byte order mark": "\ufeff" + HEAD,
    "markdown": "# My game\n## Deal 1\n" + re.sub(r"(?m)^(\w+):", r"**\1:**", HEAD),
    "sentences": "I am West\nI was dealt QS 9S 7S 5S AH TH 9H JD 5D QC 9C 7C 4C\n"
    "I passed 5D, JD and 7S to North\nI got 8H KD AD from South\n",
    "no direction": HEAD.replace(" left", ""),
    "direction apart": HEAD.replace(" left", "") + "Direction: LEFT\n",
    "one line": f"Seat: West; {HAND}; {PASS.replace(chr(10), ', ')}\n",
    "hand after the pass": HEAD.replace(HAND, "My hand: ♠Q95 ♥A1098 ♦AK ♣Q974"),
    "hand on lines of its own": HEAD.replace(HAND, "Hand:\n♠ Q 9 7 5\n♥ A 10 9\n♦ J 5\n♣ Q 9 7 4"),
    "hand by its seat": HEAD.replace("Hand", "West"),
    "a card as the title": "The Queen of Spades\n" + HEAD,
    "hand with no name": HEAD.replace("Hand: ", ""),
    "no hand": HEAD.replace(HAND, "Leader: East"),
    "no pass cards": f"Seat: W\n{HAND}\nPass: left\n",
}


def as_west_saw_it(text):
    match = Match.from_play(text)
    return match.at(55).view(match.setup.entered.seat), match.scores


@pytest.mark.parametrize("form", PLAYS)
def test_tricks_as_people_write_them(form):
    assert as_west_saw_it(HEAD + PLAYS[form]) == as_west_saw_it(CLEAN)


@pytest.mark.parametrize("form", HEADS)
def test_hands_and_passes_as_people_write_them(form):
    assert as_west_saw_it(HEADS[form] + lines()) == as_west_saw_it(CLEAN)


def test_keywords_say_what_the_text_can():
    given = {"hand": HAND[5:], "passed": "5D JD 7S", "received": "8H KD AD", "direction": "left"}
    assert Match.from_play(lines(), seat="west", **given) == Match.from_play(CLEAN)
    rules = Rules.named("omnibus", target=50, queen_breaks_hearts=True)
    text = "Rules: omnibus, play to 50, queen breaks hearts\nScores: 1 2 -3 4\n" + CLEAN
    assert Match.from_play(text) == Match.from_play(CLEAN, rules=rules, scores=(1, 2, -3, 4))
    with pytest.raises(ValueError, match="The direction of the pass is given twice"):
        Match.from_play(CLEAN, direction="right")
    with pytest.raises(ValueError, match="rules= has others"):
        Match.from_play(text, rules="spot")


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Omnibus night at Sam's", "Rules: Omnibus"),
        ("Game: Black Maria", "Rules: Black Maria"),
        ("Deal 1, Spot Hearts", "Rules: Spot"),
        ("In a tight spot", ""),
        ("Not Omnibus\nRules: Plain", "Rules: Plain"),
        ("The score was me 88, North 40, East 31, South 75", "Scores: 75 88 40 31"),
    ],
)
def test_what_a_title_says_of_the_game_is_not_passed_over(title, line):
    assert Match.from_play(f"{title}\n{CLEAN}") == Match.from_play(f"{line}\n{CLEAN}")


SLIPS = [
    ("QC AC 6C QH", "QC AC 7D QH", "Trick 9: 7♦ was already played in trick 3."),
    ("TD 8C 6H 9C", "TD 8C 6H 9C 2H", "Trick 10: it has 5 cards"),
    ("AD JD 8D 2D", "AD JD 8D", "Trick 5: it has 3 cards"),
    ("AD JD 8D 2D", "AD JD 8X 2D", "Trick 5: '8X' is not a card"),
    ("2C JS", "5C JS", "Trick 1: 5♣ comes first, but 2♣ must lead"),
    ("TD 8C 6H 9C", "TD 6H 8C 9C", "Trick 10: South cannot have 8♣, having played J♠ in trick 1"),
    ("2C JS", "2C QH", "Trick 2: South cannot have A♠, having played Q♥ in trick 1. Points"),
    ("6S 9S 7D", "6S AD 7D", "Trick 3: West cannot play A♦ while holding 9♠. Spades were led"),
    ("5S 7S TS AS", "AH 7S TS AS", "Trick 2: West cannot play A♥ while holding .*broken"),
    ("6S 9S 7D KS", "6S 7D 9S KS", "Trick 3: it is West’s turn, after 6♠, but 7♦ is not in West’s"),
    ("♣Q974", "♣Q97", "West’s hand has 12 cards"),
    ("J♦ 7♠", "J♦ 8♠", "West passed 8♠, which is not in West’s hand"),
    ("left", "right", "Trick 2: it is North’s turn, after 5♠, but 7♠ was passed to South"),
    (f"{HAND}\n{PASS}", "After the pass: ♠Q95 ♥A1098 ♦AK ♣Q974", "speaks of a pass, but does not"),
    ("Received", "Recived", 'Line 4, .*is "Received" meant'),
    ("9D KC 2H TH", "9D KC 2H TH\nPoints: 0 16 10 0", "points as South 0, West 16.*West 17"),
    ("9D KC 2H TH", "Deal 2\nWest 2C", "Deal 1, trick 13: the cards stop here"),
    ("2H TH", "2H TH\nThen the queen", "Line 18, 'Then the queen', is not a trick"),
    ("AD JD 8D 2D", "forgot this one", "'forgot this one' is not a trick"),
    ("9D KC", "9D ?", "Trick 13: '.' leaves a card out"),
    ("Hand:", "So last night I picked up", "Line 2, .*is not a trick, a hand or a pass"),
    ("Seat", "We play J♦ = -10\nSeat", "seems to be about the rules"),
    ("Seat", "Not Omnibus, for once\nSeat", "seems to be about the rules"),
    ("Seat", "A bad one: me 17, N 9, E 0, S 0\nSeat", "seems to give scores"),
    ("Seat: West", "Rules omnibus; targt 5\nSeat: West", "Line 1, .*is not a game or a rule"),
    ("AD JD", "Sam: AD JD", "Trick 5: 'Sam' is not a seat"),
    ("Seat", "x" * 5001, "over the limit of 5,000"),
    ("Seat", "\n" * 1_000_000, "the limit is 1,000,000"),
]


@pytest.mark.parametrize(("right", "wrong", "told"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_is_told_by_its_trick_card_and_rule(right, wrong, told):
    with pytest.raises(ValueError, match=told):
        Match.from_play(CLEAN.replace(right, wrong, 1))


def test_a_spoilt_record_is_refused_or_read_but_never_crashes():
    rng, text = random.Random(1), Match.from_play(CLEAN).to_text()
    words = [*re.findall(r"\S+|\s", text), "resigns", "Gone:", "position", "Study after move 9"]
    refused = 0
    for _ in range(60):
        spoilt = re.findall(r"\S+|\s", text)
        for _ in range(rng.randint(1, 3)):
            spoilt[rng.randrange(len(spoilt))] = rng.choice(["", *rng.sample(words, 2)])
        try:
            match = Match.from_play("".join(spoilt))
        except ValueError:
            refused += 1
        else:
            assert Match.from_play(match.to_text()) == match
    assert 0 < refused < 60
