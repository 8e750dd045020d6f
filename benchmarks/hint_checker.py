"""Checks each sentence of an explanation against its position.

It imports nothing from the package, and works every fact out afresh from the cards in a View and
the values in its rules. A sentence that it does not know counts as false, so new wording needs a
new test here. So does one that speaks of a card or a worth from another game.
"""

import re
from functools import cache
from statistics import median

SEATS = ["South", "West", "North", "East"]
RANKS = "23456789TJQKA"
SUITS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
MOON_OPENINGS = "Keep going|Keep a moon in reach|Try for every point|A moon is still just possible"
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"
SLOTS = {
    "card": CARD,
    "name": f"queen|jack|{CARD}",
    "cards": rf"{CARD}(?:(?:,| and| or) {CARD})*",
    "seat": "|".join(SEATS),
    "suit": "(?:club|diamond|heart|spade)s?",
    "n": rf"{'|'.join(NUMBERS)}|\d+",
    "out": r"(?:[Ee]very|[Tt]he only|\w+ of the \w+) \w+ still out",
    "points": r"the (?:point|\w+ points) in it",
    "would": "would(?: probably| often| sometimes)?|could",
    "lack": rf"(?:{'|'.join(SEATS)})(?:(?:,| and) (?:{'|'.join(SEATS)}))* ha(?:s|ve) no \w+",
    "move": rf"(?:[Pp]laying the|[Tt]he|[Pp]assing) {CARD}(?:(?:,| and) {CARD})*",
    "kind": "other|safe",
    "text": ".+?",
}


# These vary with the game, and `Game.is_foreign` tests them.
WORDS = {"{it}": "(?:her|it)", "{its}": "(?:her|its)", "{some}": "(?:a point|points)"}


def cards_in(text):
    names = re.findall(CARD, text)
    return [name[:-1].replace("10", "T") + "CDHS"["♣♦♥♠".index(name[-1])] for name in names]


def rank(card):
    return RANKS.index(card[0])


class Game:
    """What each card is worth, from the options that the rules were given."""

    def __init__(self, rules):
        self.worth = {r + s: int(s == "H") for s in "CDHS" for r in RANKS}
        self.worth |= {"QS": 13, "JD": -10 * rules.jack_of_diamonds}
        self.worth |= {str(card): points for card, points in (rules.card_points or {}).items()}
        costs = {card: points for card, points in self.worth.items() if points > 0}
        self.big = {card for card in costs if costs[card] >= 2.5 * median(costs.values())}
        self.small = set(costs) - self.big
        self.bonuses = {card for card, points in self.worth.items() if points < 0}
        self.moon, self.no_trick_bonus = sum(costs.values()), rules.no_trick_bonus

    def penalty(self, cards):
        return sum(max(0, self.worth[card]) for card in cards)

    def is_foreign(self, text):
        """Whether the text speaks of something that only another game has."""
        has = {
            r"queen|\b(she|her|herself)\b": "QS" in self.big,
            r"(?<!above a )jack": "JD" in self.bonuses,
            r"\ba point\b|throw one": self.penalty(self.small) == len(self.small),
            r"(wins?|take|only|worth) (a heart|hearts)": any(
                card[1] == "H" for card in self.small | self.big
            ),
            "no tricks?": self.no_trick_bonus,
            r"\bbig (card|club|diamond|heart|spade)": len(self.big) > 1,
            "bonus card": len(self.bonuses) > 1,
        }
        return any(re.search(words, text) and not has[words] for words in has)

    def is_heading(self, heading, idea):
        """Whether it is the idea's name, with this game's cards in place of the queen or jack."""
        verb, _, subject = idea.capitalize().partition(" the ")
        if subject not in ("queen", "jack"):
            return heading == f"{idea.capitalize()}."
        cards = self.big if subject == "queen" else self.bonuses
        tests = {
            "the {name}": lambda card: cards == {card},
            "(?:the|a) big {suit}": lambda s: {card[1] for card in cards} == {s},
            "(?:the|a) (?:big|bonus) cards?": lambda: len(cards) > 1,
        }
        named = heading.removeprefix(f"{verb} ").removesuffix(".")
        return is_true_claim(named, tests) and not self.is_foreign(heading)


SLOT_PARSERS = {
    "card": lambda text: cards_in(text)[0],
    "name": lambda text: {"queen": "QS", "jack": "JD"}.get(text) or cards_in(text)[0],
    "cards": cards_in,
    "move": cards_in,
    "seat": SEATS.index,
    "points": lambda text: 1 if text == "the point in it" else SLOT_PARSERS["n"](text.split()[1]),
    "suit": lambda text: SUITS[text.removesuffix("s")],
    "n": lambda text: int(text) if text.isdigit() else NUMBERS.index(text),
}


class Position(Game):
    def __init__(self, view, move):
        super().__init__(view.rules)
        self.me = int(view.seat)
        self.hand, self.legal = ([str(c) for c in cards] for cards in (view.hand, view.legal))
        self.move = str(move) if isinstance(move, str) else sorted(map(str, move))
        self.trick = [str(card) for card in view.trick.cards]
        gone = {*self.hand, *map(str, view.played)}
        self.unseen = [r + s for s in "CDHS" for r in RANKS if r + s not in gone]
        self.led = self.trick[0][1] if self.trick else None
        self.top = max((c for c in self.trick if c[1] == self.led), key=rank, default=None)
        leader = self.me - len(self.trick)
        self.ahead = (leader + self.trick.index(self.top)) % 4 if self.top else None
        self.later = [(self.me + step) % 4 for step in range(1, 4 - len(self.trick))]
        self.lacks = [set(suits) for suits in view.start.voids]
        for trick in (*view.tricks, view.trick):
            for place, card in enumerate(trick.cards):
                if card[1] != trick.cards[0][1]:
                    self.lacks[(trick.leader + place) % 4].add(trick.cards[0][1])
        self.passed = list(map(str, view.passed))
        steps = {"hold": 0, "left": 1, "across": 2, "right": 3}[view.pass_direction]
        self.receiver = (self.me + steps) % 4
        self.taken = list(view.taken)
        self.takers = {seat for seat in range(4) if self.penalty(self.taken[seat])}
        self.rules = view.rules
        winners = {trick.winner for trick in view.tricks}
        self.trickless = set() if view.start.gone else set(range(4)) - winners
        self.live = self.hand + self.unseen + self.trick

    def held(self, suit, without=()):
        return sorted((c for c in self.hand if c[1] == suit and c not in without), key=rank)

    def out(self, suit):
        return [card for card in self.unseen if card[1] == suit]

    def above(self, card):
        return [other for other in self.out(card[1]) if rank(other) > rank(card)]

    def below(self, card):
        return [other for other in self.out(card[1]) if rank(other) < rank(card)]

    def may_hold(self, seat, card):
        is_elsewhere = card in self.passed and seat != self.receiver
        return card in self.unseen and card[1] not in self.lacks[seat] and not is_elsewhere

    def goes_ahead(self, card):
        is_higher = self.top is None or (card[1] == self.led and rank(card) > rank(self.top))
        return card in self.legal and is_higher

    def loses(self, card):
        return card in self.legal and not self.goes_ahead(card)

    def can_be_beaten(self, card):
        return any(self.may_hold(seat, each) for seat in self.later for each in self.above(card))

    def wins(self, card, verb="would"):
        is_claimed_sure = verb in ("would", "wins")
        return self.goes_ahead(card) and not (is_claimed_sure and self.can_be_beaten(card))

    def is_top(self, seat, card):
        return (seat, card) == (self.ahead, self.top)

    def is_void(self, suit):
        return self.led == suit and not self.held(suit)

    def counts(self, phrase, cards, suit):
        """Whether "two of the five clubs still out" describes these cards."""
        words, out = phrase.lower().split(), len(self.out(suit))
        if words[0] in ("every", "the"):
            is_right = len(cards) == out > 0 and (out == 1) == (words[0] == "the")
        else:
            claimed = SLOT_PARSERS["n"](words[0]), SLOT_PARSERS["n"](words[3])
            is_right = claimed == (len(cards), out)
        return is_right and SLOT_PARSERS["suit"](words[-3]) == suit

    def is_lacked(self, phrase, suit, among=range(4)):
        """Whether "West and North have no clubs" is known, and is about this suit."""
        seats = [SEATS.index(name) for name in re.findall("|".join(SEATS), phrase)]
        is_named = SLOT_PARSERS["suit"](phrase.split()[-1]) == suit
        return is_named and all(suit in self.lacks[seat] and seat in among for seat in seats)

    def catches(self, card):
        """The big cards in other hands that could fall under `card`."""
        return [other for other in self.below(card) if other in self.big]

    def is_under(self, card, big):
        return big in self.big and card[1] == big[1] and rank(card) < rank(big)

    def costs(self, card, points):
        return self.worth[card] == points > 0

    def takes_off(self, card, points):
        return -self.worth[card] == points > 0

    def may_earn_the_bonus(self, seat):
        return self.no_trick_bonus and seat in self.trickless

    def guards(self, card, without=()):
        """The held cards that can be played in place of `card`, and lose where it would win."""
        others = self.held(card[1], [card, *self.big, *without])
        if card in self.big:
            return others
        if caught := self.catches(card):
            return [each for each in others if rank(each) < max(map(rank, caught))]
        return [c for c in others if self.above(c) and len(self.below(c)) < len(self.below(card))]

    def are_equals(self, cards):
        low, high = min(map(rank, cards)), max(map(rank, cards))
        between = [c for c in (*self.unseen, self.top) if c and c[1] == cards[0][1]]
        return (
            len({(card[1], self.worth[card]) for card in cards}) == 1
            and set(cards) <= set(self.legal)
            and not any(low < rank(card) < high for card in between)
        )

    def is_left(self, cards, holdings):
        """Whether "no clubs and only the 5♠ in spades" is what passing these cards leaves."""
        tests = {
            "only the {card} in {suit}": lambda card, suit: self.held(suit, cards) == [card],
            "no {suit} above the {card}": lambda suit, card: self.held(suit, cards)[-1] == card,
            "{n} {suit}": lambda n, suit: len(self.held(suit, cards)) == n,
            "{n} cards? above a jack": lambda n: (
                n == sum(card[0] in "QKA" for card in self.hand if card not in cards)
            ),
        }
        parts = re.split(", and |, | and ", holdings)
        return all(is_true_claim(part, tests) for part in parts)


@cache
def compiled(template):
    """The template as a pattern, and the names of its slots."""
    template = re.sub(r"{\w+}", lambda slot: WORDS.get(slot[0], slot[0]), template)
    pattern = re.sub(r"{(\w+)}", lambda slot: f"({SLOTS[slot[1]]})", template)
    return re.compile(pattern), re.findall(r"{(\w+)}", template)


def is_true_claim(text, tests):
    for template, test in tests.items():
        pattern, slots = compiled(template)
        if found := pattern.fullmatch(text):
            values = zip(slots, found.groups(), strict=True)
            return bool(test(*(SLOT_PARSERS.get(slot, str)(value) for slot, value in values)))
    return False


def about_the_move(p):
    """Sentences on the advised move. A clause after ", so " is tested apart, in `conclusions`."""
    move, penalty = p.move, p.penalty
    clean = not penalty(p.trick)

    def is_out(big):
        return big in p.big and big in p.unseen

    return {
        "Your {card} is your highest {suit} under {seat}’s {card}": lambda c, s, seat, top: (
            p.is_top(seat, top) and c == move == [x for x in p.held(s) if p.loses(x)][-1]
        ),
        "Your {card} loses to {seat}’s {card}": lambda c, seat, top: (
            c == move and p.is_top(seat, top) and p.loses(c)
        ),
        "The trick holds no points and nobody plays after you": lambda: clean and not p.later,
        "Points may not be thrown on the first trick": lambda: (
            len(p.hand) == 13 and not p.rules.points_on_first_trick
        ),
        "The trick holds no points yet, and your {card} is too low to win the {name}": (
            lambda c, b: (
                c == move and p.is_under(c, b) and clean and not (penalty([c]) or p.catches(c))
            )
        ),
        "No points have fallen on this trick, and nobody after you has shown out of {suit}": (
            lambda s: clean and s == p.led and not any(s in p.lacks[seat] for seat in p.later)
        ),
        "The trick holds no points yet, though {seat} may throw (?:one|some)": lambda seat: (
            clean and seat in p.later and p.led in p.lacks[seat] and penalty(p.unseen)
        ),
        "The trick holds no points, and nobody else has any to throw on it": lambda: (
            clean and not penalty(p.unseen)
        ),
        "That is worth risking, to be rid of your {card}": lambda c: c == move and p.goes_ahead(c),
        "Your {card} could win {its} own trick if you led it": lambda c: (
            not p.trick and c in p.big and c in p.legal and (p.below(c) or not p.above(c))
        ),
        "Your {card} could win the {name} if you led it": lambda c, big: (
            not p.trick and c in p.legal and big in p.catches(c)
        ),
        "This trick is yours with any {suit}": lambda s: all(map(p.wins, p.held(s))),
        "The trick holds only {n} points? so far, a small price for being rid of your {card}": (
            lambda n, c: penalty(p.trick) == n and c == move and p.goes_ahead(c)
        ),
        "You cannot get under {seat}’s {card}": lambda seat, top: (
            p.is_top(seat, top) and all(map(p.goes_ahead, p.legal))
        ),
        "Nothing in this trick beats your {name}": lambda big: big in p.big and p.goes_ahead(big),
        "The {name} is in this trick, and your {card} stays under {it}": lambda big, c: (
            big in p.trick and c == move and p.is_under(c, big)
        ),
        "The {name} is still out, and your {card} is too low to win {it}": lambda big, c: (
            is_out(big) and c == move and p.is_under(c, big)
        ),
        "With no {suit}, you can throw your {card}, and somebody else takes {its} {n} points": (
            lambda s, c, n: p.is_void(s) and c == move and p.costs(c, n)
        ),
        "{seat}’s {card} beats your {card}": lambda seat, top, c: (
            p.is_top(seat, top) and c == move and p.loses(c)
        ),
        "{out} beats your {card}": lambda out, c: c == move and p.counts(out, p.above(c), c[1]),
        "Somebody else holds the {name}": lambda big: is_out(big) and p.is_under(move, big),
        "You passed the {name} to {seat}": lambda big, seat: (
            is_out(big) and p.is_under(move, big) and big in p.passed and seat == p.receiver
        ),
        "Your {card} cannot win {it}, and each {suit} lead helps to force {it} out": (
            lambda c, s: c == move and not p.trick and c[1] == s and not p.catches(c)
        ),
        "Your {card} is your last {suit}": lambda c, s: p.held(s) == [c] == [move],
        "Throwing your {card} leaves you only {n} {suit}": lambda c, n, s: (
            c == move and p.is_void(p.led) and len(p.held(s)) == n + 1 and c[1] == s
        ),
        "Leading your {card} leaves you only {n} {suit}": lambda c, n, s: (
            c == move and not p.trick and len(p.held(s)) == n + 1 and c[1] == s
        ),
        "Once {text}, you can throw a bad card when {text} are led": lambda *_: p.out(move[1]),
        "Once {text}, you can throw your {card} when {text} are led": lambda _, c, __: (
            p.out(move[1]) and c in p.hand and c[1] != move[1]
        ),
        "Once {text}, you can throw the {name} when {text} are led": lambda _, big, __: (
            p.out(move[1]) and big in p.big and big in p.hand and big[1] != move[1]
        ),
        "With no {suit}, (?:you can )?throw your {card}": lambda s, c: p.is_void(s) and c == move,
        "With no {suit}, you can throw your {card} and save the {card} for later": (
            lambda s, c, low: p.is_void(s) and c == move and low in p.held(c[1], [c])
        ),
        "The queen is still out, and it could win her": lambda: "QS" in p.catches(move),
        "The {card} is still out, and your {card} could win it": lambda big, c: (
            c == move and big in p.catches(c)
        ),
        "Nobody else has a {suit}": lambda s: s == move[1] and not p.out(s),
        "It beats {out}": lambda out: p.below(move) and p.counts(out, p.below(move), move[1]),
        "Your {card} is lower than {out}": lambda c, out: (
            c == move and p.counts(out, p.above(c), c[1])
        ),
        "With {n} {suit} still out and nobody known to lack them, spend your {card} {text}": (
            lambda n, s, c, _: (
                c == move and len(p.out(s)) == n and not any(s in p.lacks[x] for x in p.later)
            )
        ),
        "{seat} has every point so far": lambda seat: p.takers == {seat},
        "Anybody could still win every point": lambda: not p.takers,
        "Your {card} {text} a heart, and one is enough to spoil a moon": lambda c, verb: (
            c == move and p.wins(c, verb) and penalty(x for x in (c, *p.trick) if x[1] == "H")
        ),
        "Your {card} {text} points, and any are enough to spoil a moon": lambda c, verb: (
            c == move and p.wins(c, verb) and penalty([c, *p.trick])
        ),
        "{seat} cannot win this trick": lambda seat: seat not in (p.ahead, *p.later),
        "Play the {card} and keep your {card}, to win {some} with later": lambda c, kept: (
            c == move != kept and kept in p.hand and p.below(kept)
        ),
        "This trick holds no points yet": lambda: clean,
        "Your {card} is sure to win this trick(?: and {text})?": lambda c, _: (
            c == move and p.wins(c)
        ),
        "Your {card} beats {seat}’s {card}, and may win the trick": lambda c, seat, top: (
            c == move and p.is_top(seat, top) and p.goes_ahead(c)
        ),
        "Your {card} can be beaten(?:, but a moon needs that risk)?": p.can_be_beaten,
        "Your {card} is sure to win this trick, and takes {n} points? off": lambda c, n: (
            c == move and p.wins(c) and p.takes_off(c, n)
        ),
        "The {card} is in this trick, and your {card} {text} it, to take {n} points? off": (
            lambda bonus, c, verb, n: (
                bonus in p.trick and p.takes_off(bonus, n) and c == move and p.wins(c, verb)
            )
        ),
        "Your {card} cannot win this trick": lambda c: c in p.bonuses and p.loses(c),
        "Your {card} gives somebody else {n} points": lambda c, n: (
            c == move and p.loses(c) and p.costs(c, n)
        ),
        "Your {card} costs {n} points? less than your {card}": lambda c, n, other: (
            c == move and other in p.legal and p.costs(other, penalty([c]) + n)
        ),
        "That gives up the bonus for no tricks": lambda: (
            p.may_earn_the_bonus(p.me) and p.wins(move)
        ),
        "Lead your {card}, which is lower than {out}": lambda c, out: (
            c == move and not p.trick and p.counts(out, p.above(c), c[1])
        ),
        "Lead your {card}: nobody has shown out of {suit}": lambda c, s: (
            c == move and c[1] == s and not any(s in p.lacks[seat] for seat in p.later)
        ),
        "The only {suit} still out (?:is|are) the {cards}": lambda s, cards: (
            set(cards) == set(p.out(s))
        ),
        "Lead your {card}": lambda c: c == move and not p.trick,
        "Play your {card} {text} {seat}’s {card}": lambda c, where, seat, top: (
            c == move and p.is_top(seat, top) and p.goes_ahead(c) == (where == "over")
        ),
        "The {cards} will do as well": lambda cards: p.are_equals([move, *cards]),
        "Nobody holds a card between your {cards}": lambda cards: (
            p.are_equals(cards) and set(cards) == set(p.legal)
        ),
        "Every point has been won": lambda: (
            not any(map(p.worth.get, p.live)) and not any(map(p.may_earn_the_bonus, range(4)))
        ),
        "{card} is the only legal card": lambda c: p.legal == [c],
        "Your moon is off: {seat} has points": lambda seat: seat in p.takers,
    }


def conclusions(p):
    move, penalty = p.move, p.penalty
    return {
        "spend it now": lambda: True,
        "spend your {card} (?:now|on it)": lambda c: c == move and p.goes_ahead(c),
        "(?!play){text} and save the {card} for later": lambda first, low: (
            is_true_claim(first, conclusions(p))
            and low in p.held(move[1])
            and rank(low) < rank(move)
        ),
        "somebody else takes the {name}": lambda big: big in p.big and big in p.trick,
        "somebody else takes this trick and {points}": lambda n: penalty([*p.trick, move]) == n,
        "lead the {card}": lambda c: c == move,
        "this trick cannot be yours": lambda: p.loses(move),
        "play your {card} and hope that somebody goes over it": lambda c: (
            c == move and p.can_be_beaten(c)
        ),
        "play the {card} and keep her": lambda c: c == move and "QS" in p.hand,
        "play the {card} and keep the {card}": lambda c, big: c == move != big and big in p.hand,
        "play the {card} and save the {name} for later": lambda c, bonus: (
            c == move != bonus and bonus in p.bonuses and bonus in p.hand
        ),
        "somebody else must take {its} {n} points": lambda n: (
            p.costs(move, n) and (p.loses(move) or not p.below(move))
        ),
        "it would win if you led it": lambda: not p.out(move[1]),
        "it could win points later": lambda: penalty(p.hand + p.unseen),
        "it could win a trick later": lambda: True,
        "somebody else must win this trick and lead next": lambda: (
            p.above(move) and not p.below(move)
        ),
        "somebody else may well win this trick and have to lead": lambda: p.can_be_beaten(move),
        "your {card} splits the points": lambda c: c == move and penalty([c]) and p.loses(c),
        "let your {card} go on it": lambda c: c == move and p.loses(c) and not penalty([c]),
        "lead it before points start to fall": lambda: not p.trick and not p.takers,
        "lead it now and hope that no point falls on it": lambda: not p.trick,
        "(?:any|either|any card) will do": lambda: True,
    }


def about_a_pass(p):
    def is_guarded(card, count, kind, suit, passed):
        others = p.held(suit, [card, *passed, *(p.big if kind == "safe" else ())])
        return card in p.held(suit, passed) and len(others) == count

    return {
        "Passing {cards} leaves you {text}": lambda cards, holdings: (
            sorted(cards) == p.move and p.is_left(cards, holdings)
        ),
        "Once out of a suit, you can throw bad cards on it": lambda: True,
        "Once out of a suit, you can throw the {name} on it": lambda big: (
            big in p.big and big in p.held(big[1], p.move)
        ),
        "{text} leads could force you to win your own {name}": lambda s, big: (
            big in p.big and big in p.move and SUITS[s.lower()] == big[1] and p.below(big)
        ),
        "A {suit} above the {name} can win {it}": lambda s, big: (
            big[1] == s and any(big in p.catches(card) for card in p.move)
        ),
        "High cards win tricks, and the points in them": lambda: max(map(rank, p.move)) >= 9,
        "High cards win tricks, and the {card} itself costs {n} points": lambda c, n: (
            c in p.move and p.costs(c, n)
        ),
        "The {name} can stay, with {n} {kind} {suit} to guard {it}": lambda big, *guards: (
            big in p.big and is_guarded(big, *guards, p.move)
        ),
        "Passing {cards} would leave your {card} with (?:only )?{n} {kind} {suit} to guard it": (
            lambda cards, *guards: is_guarded(*guards, cards)
        ),
        "Passing {cards} would leave you {n} {suit} to get rid of": lambda cards, n, s: (
            len(p.held(s, cards)) == n
        ),
        "Passing {cards} would leave you holding the {card}": lambda cards, c: (
            c in p.move and c not in cards
        ),
    }


def about_another_card(p):
    move, penalty = p.move, p.penalty

    def may_drop(seats, big):
        return big in p.big and any(seat in p.later and p.may_hold(seat, big) for seat in seats)

    return {
        "The {card} {would} win the trick {it}self, and cost you {n} points": (
            lambda c, verb, n: p.wins(c, verb) and p.costs(c, n)
        ),
        "The {card} {would} win the trick, and the {name} with it": lambda c, verb, big: (
            p.wins(c, verb) and big in p.big and big in p.trick
        ),
        "The {card} could win a trick that {seat}, still to play, may drop the {name} on": (
            lambda c, seat, big: p.goes_ahead(c) and may_drop([seat], big)
        ),
        "The {card} could win a trick that somebody may drop the {name} on": lambda c, big: (
            p.goes_ahead(c) and may_drop(p.later, big)
        ),
        "The {card} would take {n} points? off somebody else’s score": lambda c, n: (
            p.loses(c) and p.takes_off(c, n)
        ),
        "The {card} would leave you holding her": lambda c: c in p.legal and move == "QS" != c,
        "The {card} would leave you holding the {card}": lambda c, big: (
            c in p.legal and move == big != c and big in p.big
        ),
        "The {card} would let somebody else have the {name}": lambda c, bonus: (
            bonus in p.bonuses and bonus in p.trick and p.loses(c)
        ),
        "The {card} {would} win the trick and {points}": lambda c, verb, n: (
            p.wins(c, verb) and penalty([*p.trick, c]) == n
        ),
        "The {card} would win whatever is thrown on it, as nobody else has a {suit}": lambda c, s: (
            p.wins(c) and c[1] == s and not p.out(s)
        ),
        "{seat} has no {suit}, and could throw points on the {card}": lambda seat, s, c: (
            seat in p.later and c[1] == s in p.lacks[seat] and p.goes_ahead(c) and penalty(p.unseen)
        ),
        "The {card} {would} win the trick and leave you on lead": p.wins,
        "The {card} would put no pressure on her": lambda c: c in p.legal and c[1] != "S",
        "The {card} would put no pressure on the {card}": lambda c, big: (
            c in p.legal and c[1] != big[1] and big in p.big and big in p.unseen
        ),
        "The {card} would still leave you {n} {suit}": lambda c, n, s: (
            c in p.legal and len(p.held(s, [c])) == n
        ),
        "The {card} can wait: it is lower than {out}": lambda c, out: (
            c in p.legal and p.counts(out, p.above(c), c[1])
        ),
        "The {card} can wait: your {cards} guards? it": lambda c, cards: (
            c in p.legal and set(cards) <= set(p.guards(c))
        ),
        "The {card} is worth keeping, to duck with": lambda c: c in p.hand and p.above(c),
        "If you played the {card}, the {card} could win a costly trick later": lambda c, kept: (
            c in p.legal and kept == move and p.below(kept)
        ),
    }


def about_a_cause(p):
    """The facts in sentences on what the search found. `cause_checker.py` tests the rest."""
    live, penalty = p.live, p.penalty
    advised = [p.move] if isinstance(p.move, str) else p.move

    def is_other(move):
        return set(move) <= set(p.legal) and sorted(move) != advised

    def may_win(card, words, spent):
        """Whether a card that is kept could win what the words say, for the reason given."""
        prize, _, why = words.replace(", with", "|with").replace(", as", "|as").partition("|")
        reasons = {
            "": lambda: True,
            "as nobody else has a {suit}": lambda s: s == card[1] and not p.out(s),
            "as {lack}": lambda lack: p.is_lacked(lack, card[1]),
            "with no low {suit} to guard (?:it|her)": lambda _: not p.guards(card, spent),
            "with only the {card} to guard (?:it|her)": lambda c: p.guards(card, spent) == [c],
            "as no higher {suit} is out": lambda _: not p.above(card),
        }
        needs = {
            ".*(?:win|take) the {name}.*": lambda big: big in p.big and big in live,
            ".*with your {name}": lambda big: big in p.big and big in p.hand,
            ".*cost you {its} {n} points.*": lambda n: p.costs(card, n),
            ".*(?:win|take) hearts.*": lambda: penalty(each for each in live if each[1] == "H"),
            ".*(?:win|take) points.*": lambda: penalty(live),
        }
        is_possible = is_true_claim(prize, needs)
        return card in p.hand and card not in spent and is_possible and is_true_claim(why, reasons)

    def wins_now(card, verb, words):
        prizes = {
            "win, .*with the {name} thrown on it": lambda big: (
                big in p.big and big in p.unseen and big[1] != card[1]
            ),
            "win, .*with points thrown on it": lambda: penalty(p.unseen),
            "win this trick and the points in it": lambda: penalty([card, *p.trick]),
        }
        return p.wins(card, verb) and is_true_claim(words, prizes)

    def may_happen(seat, words):
        events = {
            ".*shoot the moon.*": lambda: p.takers <= {seat},
            ".*win the {name}.*": lambda bonus: bonus in p.bonuses and bonus in live,
            ".*earn the bonus for no tricks.*": lambda: p.may_earn_the_bonus(seat),
            ".*reach {n} and end the match.*": lambda n: n == p.rules.target,
        }
        return is_true_claim(words, events)

    def may_catch(seats, held, card, prize):
        is_possible = any(seat in p.later and p.may_hold(seat, held) for seat in seats)
        is_costly = penalty([held]) if prize == "points" else held in p.big
        return is_possible and is_costly and p.goes_ahead(card) and held in p.below(card)

    return {
        "After {move}, your {card} {would} lose a trick with {some} in it, and the moon too": (
            lambda move, c, _: is_other(move) and c in p.hand and p.takers <= {p.me}
        ),
        "After {move}, (?:you would follow {text} for longer, and )?your {card} would {text}": (
            lambda move, _, c, words: is_other(move) and may_win(c, words, move)
        ),
        "After {move}, the {name} would stay out longer, and you would win {it} {text}": (
            lambda move, big, _: is_other(move) and big in p.big and big in p.unseen
        ),
        "After the {card}, you would not earn the bonus for no tricks": lambda c: (
            is_other([c]) and p.may_earn_the_bonus(p.me) and p.wins(c)
        ),
        "After the {card}, you would not win the {name}": lambda c, bonus: (
            is_other([c]) and p.loses(c) and bonus in p.bonuses and bonus in (c, *p.trick)
        ),
        "If you played the {card} now, you would not win it": lambda c: (
            is_other([c]) and p.loses(c) and c in p.bonuses
        ),
        "After {move}, you would (?!not ){text}": lambda move, words: (
            is_other(move) and may_happen(p.me, words)
        ),
        "If you played the {card} now, you would (?:hardly ever )?win it.*": lambda c: (
            is_other([c]) and c in p.bonuses
        ),
        "After {move}, {seat} would {text}": lambda move, seat, words: (
            is_other(move) and may_happen(seat, words)
        ),
        "{move} leaves you the {card} as well as the {card}, which would {text}": (
            lambda move, kept, c, words: kept == p.move and may_win(c, words, move)
        ),
        "That risks the {name}": lambda big: p.goes_ahead(p.move) and big in p.big and big in live,
        "A moon works {text}, and this is in case it fails": lambda _: p.takers <= {p.me},
        "{move} leaves you the {card}, which would {text}": lambda move, c, words: (
            is_other(move) and may_win(c, words, move)
        ),
        "Your {card} guards your {card}": lambda guard, c: guard in p.guards(c),
        "Without it, the {card} would {text}": lambda c, words: may_win(c, words, ()),
        "Your {card} can lose the lead for you later": lambda c: c in p.legal and p.above(c),
        "Without it, you {would} have to lead your {card}, and it would {text}": (
            lambda _, c, words: may_win(c, words, ())
        ),
        "The {card} {would} win and leave you on lead, and then your {card} would {text}": (
            lambda first, verb, c, words: p.wins(first, verb) and may_win(c, words, [first])
        ),
        "The {card} {would} lose this trick with {some} in it, and the moon too": lambda c, _: (
            (p.loses(c) or p.can_be_beaten(c)) and p.takers <= {p.me}
        ),
        "The {card} would give {some} away, and the moon too": lambda c: (
            p.loses(c) and penalty([c]) and p.takers <= {p.me}
        ),
        "The {card} beats {out}, and {would} win this trick and the points in it": (
            lambda c, out, verb: (
                p.counts(out, p.below(c), c[1]) and p.wins(c, verb) and penalty([c])
            )
        ),
        "Nobody else has a {suit}, and your {card} {would} {text}": lambda s, c, *claim: (
            c[1] == s and not p.out(s) and wins_now(c, *claim)
        ),
        "{lack}, and your {card} {would} {text}": lambda lack, c, *claim: (
            p.is_lacked(lack, c[1], p.later) and wins_now(c, *claim)
        ),
        "Only {n} {suit} (?:is|are) still out, and your {card} {would} {text}": (
            lambda n, s, c, *claim: c[1] == s and len(p.out(s)) == n and wins_now(c, *claim)
        ),
        "Somebody may have no {suit}, and your {card} {would} {text}": lambda s, c, *claim: (
            c[1] == s and p.later and wins_now(c, *claim)
        ),
        "{seat}, still to play, may hold the {name}, and your {card} {would} win {text}": (
            lambda seat, held, c, _, prize: may_catch([seat], held, c, prize)
        ),
        "Somebody after you may hold the {name}, and your {card} {would} win {text}": (
            lambda held, c, _, prize: may_catch(p.later, held, c, prize)
        ),
        "{move} does worse, but no one trick shows why": is_other,
        "On a longer look, {move} does better still": is_other,
        "It beats {move} only if the others hold what their play so far suggests": is_other,
        "It is close: {move} does about as well": is_other,
        "{move} comes out (?:a little|about \\w+ points?) worse": is_other,
        f"(?:{MOON_OPENINGS}): it works {{text}}": lambda _: p.takers <= {p.me},
        "Give up the moon: it no longer looks likely": lambda: p.takers <= {p.me},
        "That matters for the match": lambda: True,
        "This is for the match{text}": lambda _: True,
        "This relies on a guess: {text}": lambda guesses: all(
            re.search(" plays? like ", guess) and SEATS[p.me] not in guess
            for guess in guesses.split("; ")
        ),
        "{move} may be just as good": is_other,
        "{move} may be just as good, but instinct prefers this pass": is_other,
        "{move} may be just as good, but instinct prefers the {card}": lambda move, c: (
            is_other(move) and c == p.move
        ),
        "{move} does slightly better on points, but not by enough to overrule instinct": is_other,
        "{move} averages slightly better, but instinct and the margin of error count too": is_other,
    }


def false_statements(view, move, text, idea):
    """The sentences that are not true of the View, or that cannot be read."""
    p = Position(view, move)
    sentences = re.split(r"(?<=\.) ", text)
    if idea and not p.is_heading(sentences.pop(0), idea):
        return [f"It does not lead with its idea: {text}"]
    tests = about_a_cause(p) | about_a_pass(p) | about_another_card(p) | about_the_move(p)

    def is_true(sentence):
        fact, _, conclusion = sentence.partition(", so ")
        is_about_the_match = fact.startswith("This is for the match")
        is_sound = not conclusion or is_about_the_match or is_true_claim(conclusion, conclusions(p))
        return is_true_claim(fact, tests) and is_sound and not p.is_foreign(sentence)

    return [sentence for sentence in sentences if not is_true(sentence.removesuffix("."))]
