"""Reads cards as people type them, into two-letter codes such as "QS"."""

import re
import unicodedata
from itertools import pairwise

from hearts_widget.core.checks import brief

RANKS = "23456789TJQKA"
SUITS = "CDHS"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
MAX_TEXT = 100_000

_SYMBOLS = {"C": "♣♧", "D": "♦♢◆◇", "H": "♥♡❤", "S": "♠♤"}
_SPELLINGS = {
    **{letter: letter for letter in RANKS + SUITS},
    **{symbol: suit for suit, symbols in _SYMBOLS.items() for symbol in symbols},
    "10": "T",
}
_WORDS = {
    **{name.upper(): rank for rank, name in zip(RANKS, RANK_NAMES, strict=True)},
    **{name.upper(): suit for suit, name in SUIT_NAMES.items()},
    **{name.upper()[:-1]: suit for suit, name in SUIT_NAMES.items()},
    **dict.fromkeys(("OF", "THE", "AND"), ""),
}
_RANK, _SUIT = f"[{RANKS}]", f"[{SUITS}]"
_TOKEN = r"[^-\s.~,]+"
_PBN = re.compile(r"\.".join([rf"((?:10|{_RANK})*|-+)"] * 4))
_SUIT_FIRST = re.compile(f"{_SUIT}{_RANK}+")
_SUIT_LAST = re.compile(f"{_RANK}+{_SUIT}")
_PAIR = re.compile(f"{_RANK}[ -]*{_SUIT}|{_SUIT}[ -]*{_RANK}")
_PAIRS = re.compile(f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})*")
_HOLDINGS_OR_RANKS = re.compile(f"(?:{_SUIT}{_RANK}*)+|{_RANK}+")
_JOINING_DASH = re.compile(f"(?<={_RANK})-(?={_SUIT})|(?<={_SUIT})-(?={_RANK})")
_RANK_WITHOUT_A_SUIT = re.compile(f"{_RANK}[ ,]+{_RANK}+{_SUIT}")
_EVENLY_SPACED = re.compile(rf"\w+|(?:{_SUIT}(?![^ ])|{_RANK}(?!{_SUIT})| )+")
_RANGE_MARK = re.compile(f"{_SUIT}? *(?:-+|~|\\.{{2,}}) *{_SUIT}?")


def read_codes(text: str) -> list[str]:
    """The cards in `text`, in the order written.

    A ValueError names the first bad token, or says how the text can be read two ways.
    """
    plain = "".join(map(_plain_separator, re.sub("(?i)void", " - ", _without_invisibles(text))))
    if pbn := _PBN.fullmatch(re.sub(r"\s", "", plain.upper())):
        holdings = (holding.replace("10", "T").strip("-") for holding in pbn.groups())
        return [rank + suit for suit, ranks in zip("SHDC", holdings, strict=True) for rank in ranks]
    # The text's shape has one letter for each rank and suit, and the marks between them.
    shape = re.sub(_TOKEN, lambda token: _letters(token[0]), plain).replace("\n", ",")
    codes = _read_shape(shape, re.findall(_TOKEN, plain))
    _refuse_a_range(shape, codes)
    return codes


def _read_shape(shape: str, tokens: list[str]) -> list[str]:
    if all(_PAIR.fullmatch(part.strip()) for part in shape.split(",")):
        return _read_card_by_card(tokens)
    by_suit, has_bare_suit = _read_by_suit(shape, may_leave_bare=True)
    starts_with_a_void = shape.lstrip().startswith("-")
    if (starts_with_a_void or not by_suit) and not _RANK_WITHOUT_A_SUIT.search(shape):
        backwards, is_bare = _read_by_suit(shape[::-1], may_leave_bare=False)
        if backwards:
            by_suit, has_bare_suit = backwards[::-1], is_bare
    if not by_suit:
        return _read_card_by_card(tokens)
    # Evenly spaced, or not spaced at all, a hand is surely laid out by suit.
    if has_bare_suit and not _EVENLY_SPACED.fullmatch(shape.strip()):
        try:
            other = _read_card_by_card(tokens)
        except ValueError:
            return by_suit
        if other != by_suit:
            raise _ambiguity_error(f"as {brief(' '.join(by_suit))}, or as {brief(' '.join(other))}")
    return by_suit


def _read_by_suit(shape: str, *, may_leave_bare: bool) -> tuple[list[str], bool]:
    """Read a hand with each suit before its ranks, as in "♠ A K ♥ - ♦5♣3", or return no cards.

    Also return whether some suit is bare, with no ranks or dash, and so may belong to a card.
    """
    words = re.findall(r"\w+", _JOINING_DASH.sub("", shape))
    if not words or words[0][0] not in SUITS or not all(map(_HOLDINGS_OR_RANKS.fullmatch, words)):
        return [], False
    holdings = list(re.finditer(f"({_SUIT})([^{SUITS}]*)", shape))
    bare = [each for each in holdings if not re.search(r"[\w-]", each[2])]
    after_a_dash = {dash.end() for dash in re.finditer("- *", shape)}
    lists_every_suit = may_leave_bare and sorted(each[1] for each in holdings) == sorted(SUITS)
    if not lists_every_suit and not all(each.start() in after_a_dash for each in bare):
        return [], False
    return [rank + each[1] for each in holdings for rank in re.findall(_RANK, each[2])], bool(bare)


def _read_card_by_card(tokens: list[str]) -> list[str]:
    """Read tokens that are each some cards, or half of a card as in "Q ♠"."""
    codes: list[str] = []
    half = half_token = ""
    for token in tokens:
        if not (letters := _letters(token)):
            continue
        if half:
            if len(letters) > 1 or not _PAIRS.fullmatch(half + letters):
                raise _not_a_card(half_token)
            letters, half = half + letters, ""
        if len(letters) == 1:
            half, half_token = letters, token
        elif _SUIT_FIRST.fullmatch(letters):
            codes += [rank + letters[0] for rank in letters[1:]]
        elif _SUIT_LAST.fullmatch(letters):
            codes += [rank + letters[-1] for rank in letters[:-1]]
        elif _PAIRS.fullmatch(letters):
            pairs = re.findall("..", letters)
            codes += [pair if pair[0] in RANKS else pair[::-1] for pair in pairs]
        else:
            raise _not_a_card(token)
    if half:
        raise _not_a_card(half_token)
    return codes


def _refuse_a_range(shape: str, codes: list[str]) -> None:
    """Refuse one dash between cards of a suit, as it may mean a range. A chain is a list."""
    marked = [False, *map(_RANGE_MARK.fullmatch, re.split(_RANK, shape)[1:-1]), False]
    for at, (first, last) in enumerate(pairwise(codes), 1):
        has_gap = first[1] == last[1] and abs(RANKS.index(first[0]) - RANKS.index(last[0])) > 1
        if has_gap and marked[at] and not (marked[at - 1] or marked[at + 1]):
            raise _ambiguity_error(
                f"as {first} and {last} alone, or as every card from one to the other"
            )


def read_suits(text: object) -> set[str]:
    """The suits in text such as "C", "♣♦" or "clubs and diamonds", as letters."""
    if not isinstance(text, str):
        raise _not_a_suit(text)
    suits: set[str] = set()
    for token in re.findall(_TOKEN, "".join(map(_plain_separator, _without_invisibles(text)))):
        try:
            suits.update(_letters(token))
        except ValueError:
            raise _not_a_suit(token) from None
        if not suits.issubset(SUITS):
            raise _not_a_suit(token)
    return suits


def _without_invisibles(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise ValueError(f"That is too much text for cards: the limit is {MAX_TEXT:,} characters.")
    # Emoji suits carry a variation selector, and pasted text often has zero-width marks.
    return "".join(
        char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char) not in ("Mn", "Cf")
    )


def _plain_separator(char: str) -> str:
    """Reduce a separator to one of: a dash, a space, a line's end, a dot, "~" or a comma."""
    category = unicodedata.category(char)
    if category == "Pd" or char == "−":
        return "-"
    if char in "\n.~":
        return char
    if char.isspace() or char == ":":
        return " "
    return "," if category[0] == "P" or category in ("Cc", "Sm", "Sk") else char


def _letters(token: str) -> str:
    """Rewrite a token with each rank and suit as one plain letter."""
    upper = token.upper()
    if upper in _WORDS:
        return _WORDS[upper]
    try:
        return "".join(_SPELLINGS[part] for part in re.findall("10|.", upper))
    except KeyError:
        raise _not_a_card(token) from None


def _ambiguity_error(readings: str) -> ValueError:
    return ValueError(
        f"That can be read two ways: {readings}. Write each card with its own suit, and a space "
        "between cards."
    )


def _not_a_suit(token: object) -> ValueError:
    return ValueError(f"{brief(token)} is not a suit. Give a name, letter or sign: clubs, C or ♣.")


def _not_a_card(token: str) -> ValueError:
    return ValueError(f"{brief(token)} is not a card. Give a rank and a suit, as in QS, 10h or A♦.")
