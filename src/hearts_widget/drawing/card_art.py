"""Cards as SVG, for the static pictures. They show a large index and one pip."""

from hearts_widget.core import Card

GOLD = "#f2c661"
WIDTH, HEIGHT = 64, 90

# The table's own pips: each fills a box of 100 around the origin.
_PIPS = {
    "C": "M-11-6A22.5 22.5 0 1 1 11-6 22.5 22.5 0 1 1 4 18c1 15 5 25 13 32h-34c8-7 12-17 13-32"
    "A22.5 22.5 0 1 1-11-6Z",
    "D": "M0-50Q18-22 40 0 18 22 0 50-18 22-40 0-18-22 0-50Z",
    "H": "M0 48C-12 27-47 6-47-21c0-16 11-26 24-26 11 0 20 7 23 19 3-12 12-19 23-19 13 0 24 10 "
    "24 26C47 6 12 27 0 48Z",
    "S": "M0-50C12-29 45-12 45 12c0 13-9 21-20 21-9 0-17-5-21-13 1 14 5 23 13 30h-34c8-7 12-16 "
    "13-30-4 8-12 13-21 13-11 0-20-8-20-21C-45-12-12-29 0-50Z",
}
_INKS = {"C": "#1b1b20", "D": "#c4202f", "H": "#c4202f", "S": "#1b1b20"}
_FOUR_INKS = _INKS | {"C": "#0a7a33", "D": "#1557d0"}
_TAGS = ("#0a7a33", "#54308c")  # for a bonus, and for a penalty
_OUTLINE = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'

DEFINITIONS = (
    "".join(
        f'<path id="{suit}" d="{path}"/><g id="pips{suit}">'
        f'<use href="#{suit}" transform="translate(15 39)scale(.17)"/>'
        f'<use href="#{suit}" transform="translate(46 69)scale(.28)"/></g>'
        for suit, path in _PIPS.items()
    )
    + f'<rect id="face" {_OUTLINE} fill="#fffdf8" stroke="#0006"/>'
    f'<rect id="dim" {_OUTLINE} fill="#0b2a1c" opacity=".33"/>'
    f'<g id="guess"><rect {_OUTLINE} fill="#5f7fb8" fill-opacity=".38" stroke="#22335c" '
    'stroke-width="2" stroke-dasharray="6 4"/><text x="15" y="86" font-size="20" '
    'font-weight="700" fill="#22335c">?</text></g>'
    '<g id="back"><use href="#face"/>'
    f'<rect x="5" y="5" width="{WIDTH - 10}" height="{HEIGHT - 10}" rx="3" fill="#8c1f2c"/>'
    '<use href="#H" transform="translate(32 45)scale(.22)" fill="#f2c661"/></g>'
)


def draw_card(
    card: Card | None,
    x: float,
    y: float,
    scale: float = 1,
    *,
    is_dim: bool = False,
    is_guess: bool = False,
    four_colours: bool = False,
    points: int = 0,
) -> str:
    """A face, or a back for None, centred on the point. Any `points` go under the index."""
    place = f"translate({x - WIDTH * scale / 2:g} {y - HEIGHT * scale / 2:g})scale({scale:g})"
    if card is None:
        return f'<use href="#back" transform="{place}"/>'
    ink = (_FOUR_INKS if four_colours else _INKS)[card.suit]
    squeeze = ' textLength="24" lengthAdjust="spacingAndGlyphs"' if card.rank == 10 else ""
    overlay = '<use href="#guess"/>' * is_guess + '<use href="#dim"/>' * is_dim
    return (
        f'<g transform="{place}" fill="{ink}"><use href="#face"/>'
        f'<text x="15" y="24" font-size="23" font-weight="700"{squeeze}>{card.label[:-1]}</text>'
        f'<use href="#pips{card.suit}"/>{_points_tag(points) if points else ""}{overlay}</g>'
    )


def _points_tag(points: int) -> str:
    text = str(points).replace("-", "−")
    squeeze = ' textLength="22" lengthAdjust="spacingAndGlyphs"' if len(text) > 2 else ""
    return (
        f'<rect x="2" y="50" width="26" height="19" rx="6" fill="{_TAGS[points > 0]}"/>'
        f'<text x="15" y="65" font-size="15" font-weight="700" fill="#fff"{squeeze}>{text}</text>'
    )
