"""A position as one self-contained SVG, for wherever no live table can run."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from operator import attrgetter
from textwrap import wrap
from unicodedata import east_asian_width

from hearts_widget.core import SEATS, Card, Cards, Match, Seat, View, labels
from hearts_widget.core.card import NO_CARDS, SUIT_SYMBOLS
from hearts_widget.core.guesses import note_on_guesses
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.text import describe_hand
from hearts_widget.drawing.card_art import DEFINITIONS, GOLD, draw_card
from hearts_widget.drawing.page import NO_BACKGROUND
from hearts_widget.drawing.rule_words import game_title, is_standard_game, scoring_notes

WIDTH, HEIGHT = 760, 500
NAME_COLUMNS = 14
NOTE_COLUMNS, MOST_CAPTION_LINES = 84, 8

_LINE_HEIGHT, _GAP = 22, 16
_MIDDLE_X, _MIDDLE_Y = WIDTH // 2, 226
# Positions of the four seats, clockwise from the bottom.
_PLATES = ((_MIDDLE_X, 462), (112, 166), (_MIDDLE_X, 38), (WIDTH - 112, 166))
_HANDS = ((_MIDDLE_X, 388), (112, 226), (_MIDDLE_X, 98), (WIDTH - 112, 226))
_TRICK_OFFSETS = ((0, 44), (-68, 0), (0, -44), (68, 0))
_IMAGE = 'img[alt^="Hearts table."]'
_SITE_STYLE = f"<style>.text_html:has(>{_IMAGE}),.text_html>{_IMAGE}{NO_BACKGROUND}</style>"


@dataclass(frozen=True)
class Scene:
    """What a picture shows: a View, with its seat at the bottom, and any extras."""

    view: View
    names: Sequence[str] = tuple(map(str, SEATS))
    revealed: Sequence[Cards] | None = None
    """All four hands, to draw them face up."""
    winners: Sequence[Seat] = ()
    caption: str = ""
    """Plain text to go under the cards, such as an exercise's question."""
    rules: Sequence[str] = ()
    """Sentences on the rules in force, to head the notes."""
    status_text: str = ""
    """Words for the middle of the felt, in place of whose turn it is."""
    four_colours: bool = False
    hand_order: str = "suit"
    guessed: Cards = NO_CARDS
    """The cards whose holder is a guess."""
    warning: str | None = None
    """What to say of a position of an entered game that never happened."""

    @staticmethod
    def of_match(match: Match) -> "Scene":
        """A Match knows every hand, so it shows them all."""
        view = match.view(match.setup.entered.seat if match.setup.entered else Seat.SOUTH)
        return Scene(view, revealed=match.deal.held, winners=match.winners).with_guesses_of(match)

    def with_guesses_of(self, match: Match) -> "Scene":
        shown = {card for hand in self.revealed or [self.view.hand] for card in hand}
        guessed = Cards(card for card in match.guessed if card in shown)
        return replace(self, guessed=guessed, warning=note_on_guesses(match))

    @property
    def game(self) -> str:
        """The game's title, unless it is the standard one."""
        return "" if is_standard_game(self.view.rules) else game_title(self.view.rules)

    def draw_face(
        self, card: Card, x: float, y: float, scale: float = 1, *, is_dim: bool = False
    ) -> str:
        points = self.view.rules.points(card) if self.game else 0
        looks = {"is_dim": is_dim, "is_guess": card in self.guessed}
        return draw_card(card, x, y, scale, four_colours=self.four_colours, points=points, **looks)

    @property
    def fitted_names(self) -> list[str]:
        return list(map(_fit_to_plate, self.names))

    @property
    def stage(self) -> str:
        deal = f"Deal {len(self.view.past_deals) + 1}"
        is_playing = self.view.waiting and not self.view.is_passing
        return f"{deal}, trick {self.view.trick_number}" if is_playing else deal

    @property
    def status(self) -> str:
        view = self.view
        if self.status_text:
            return self.status_text
        if not view.waiting:
            winners = " and ".join(_fit_to_plate(self.names[seat]) for seat in self.winners)
            return f"Won by {winners}" if winners else "The match is over"
        if view.is_passing:
            return f"Pass three cards {view.pass_direction}"
        return f"{self.fitted_names[view.waiting[0]]} to {'play' if view.trick.cards else 'lead'}"

    @property
    def caption_lines(self) -> list[str]:
        printable = "".join(filter(str.isprintable, " ".join(self.caption.split())))
        columns = NOTE_COLUMNS // 2 if any(map(_is_wide, printable)) else NOTE_COLUMNS
        return wrap(printable, columns, max_lines=MOST_CAPTION_LINES, placeholder="…")

    @property
    def notes(self) -> Iterator[str]:
        """Any rules; and for a deal that starts part-way, the cards out, taken, and the voids."""
        view = self.view
        if self.warning:
            yield self.warning
        if self.guessed:
            yield "A card with a question mark is only a guess."
        yield from self.rules or scoring_notes(view.rules)
        if not view.start.gone:
            return
        if view.unseen:
            yield f"In other hands: {_list_by_suit(view.unseen)}."
        for seat in SEATS:
            lacks = " or ".join(sorted(SUIT_NAMES[suit] for suit in view.voids[seat]))
            facts = [f"took {labels(view.taken[seat])}"] if view.taken[seat] else []
            facts += [f"no {lacks}"] if lacks and seat is not view.seat else []
            if facts:
                yield f"{_fit_to_plate(self.names[seat])}: {'; '.join(facts)}."

    @property
    def words(self) -> str:
        """The picture's alternative text, for screen readers."""
        view = self.view
        known = Cards(card for card in view.hand if card not in self.guessed)
        hand = [f"{view.seat}: {describe_hand(known)}."] if known else []
        trick = [f"Trick: {view.trick}."] if view.trick.cards else []
        opening = f"Hearts table. {self.stage}. {self.status}."
        return " ".join([opening, *hand, *trick, *self.notes, *self.caption_lines])


@dataclass(frozen=True)
class Picture:
    """One or more scenes as an image, each under the last."""

    uri: str
    height: int
    words: str

    @property
    def html(self) -> str:
        """An image, since an untrusted notebook's inline SVG and styles are stripped."""
        return f'<img src="{self.uri}" width="{WIDTH}" alt="{escape(self.words)}">'


def picture_of(*scenes: Scene) -> Picture:
    groups, height = [], -_GAP
    for scene in scenes:
        drawn, own_height = _draw_scene(scene)
        groups.append(f'<g transform="translate(0 {height + _GAP})">{drawn}</g>')
        height += _GAP + own_height
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        'font-family="system-ui,Helvetica,Arial,sans-serif" text-anchor="middle">'
        f'<defs>{DEFINITIONS}<radialGradient id="felt" r=".75"><stop stop-color="#1f7a50"/>'
        f'<stop offset="1" stop-color="#124d33"/></radialGradient></defs>{"".join(groups)}</svg>'
    )
    uri = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return Picture(uri, height, " ".join(scene.words for scene in scenes))


def _draw_scene(scene: Scene) -> tuple[str, int]:
    view = scene.view
    lines = [(line, GOLD) for line in scene.caption_lines]
    lines += [(line, "#d5e8dc") for note in scene.notes for line in wrap(note, NOTE_COLUMNS)]
    height = HEIGHT + (len(lines) * _LINE_HEIGHT + _GAP if lines else 0)
    parts = [
        f'<rect x="4" y="4" width="{WIDTH - 8}" height="{height - 8}" rx="18" fill="url(#felt)" '
        'stroke="#2a1a12" stroke-width="8"/>',
        *(
            _text(line, _MIDDLE_X, HEIGHT + 12 + row * _LINE_HEIGHT, 15, ink)
            for row, (line, ink) in enumerate(lines)
        ),
        _text(scene.stage, 24, 35, 14, "#d5e8dc", 'text-anchor="start"'),
    ]
    if scene.game:
        parts.append(_text(scene.game, 24, 55, 14, GOLD, 'text-anchor="start" font-weight="700"'))
    if view.hearts_broken and view.waiting:
        parts.append(_text("Hearts broken", WIDTH - 24, 35, 14, "#ffc9ce", 'text-anchor="end"'))
    for seat in SEATS:
        place = (seat - view.seat) % 4
        parts += _own_hand(scene) if place == 0 else _other_hand(scene, seat, place)
        parts.append(_name_plate(scene, seat, place))
    for seat, card in view.trick.plays:
        dx, dy = _TRICK_OFFSETS[(seat - view.seat) % 4]
        parts.append(scene.draw_face(card, _MIDDLE_X + dx, _MIDDLE_Y + dy, 0.9))
    if not view.trick.cards:
        size = 18 if len(scene.status) < 36 else 12
        parts.append(_text(scene.status, _MIDDLE_X, _MIDDLE_Y + 10, size, "#fff"))
    return "".join(parts), height


def _own_hand(scene: Scene) -> list[str]:
    view, (x, y) = scene.view, _HANDS[0]
    if not view.hand:  # it may be hidden, as between two people's turns
        return [
            draw_card(None, left, y) for left in _row_positions(view.hand_sizes[view.seat], x, 24)
        ]
    cards = _laid_out(view.hand, scene.hand_order)
    drawn = []
    gap = 52 if len(cards) > 10 else 68
    for left, card in zip(_row_positions(len(cards), x, gap), cards, strict=True):
        is_forbidden = bool(view.legal) and card not in view.legal
        drawn.append(scene.draw_face(card, left, y if is_forbidden else y - 6, is_dim=is_forbidden))
    return drawn


def _other_hand(scene: Scene, seat: Seat, place: int) -> list[str]:
    x, y = _HANDS[place]
    if scene.revealed is None:
        backs = _row_positions(scene.view.hand_sizes[seat], x, 9)
        return [draw_card(None, left, y, 0.66) for left in backs]
    cards = _laid_out(scene.revealed[seat], scene.hand_order)
    rows = [cards] if place == 2 else [cards[:7], cards[7:]]
    return [
        scene.draw_face(card, left, y + (48 if scene.game else 38) * row, 0.66)
        for row, some in enumerate(rows)
        for left, card in zip(_row_positions(len(some), x, 21), some, strict=True)
    ]


def _laid_out(hand: Cards, order: str) -> list[Card]:
    """Order a hand as js/src/ui/cards/order.ts does. Of three suits, the odd colour is between."""
    if order == "rank":
        return sorted(hand, key=lambda card: (card.rank, "CDSH".index(card.suit)))
    held = "".join(suit for suit in "CDSH" if any(card.suit == suit for card in hand))
    suits, sign = {"CDH": "DCH", "CSH": "CHS"}.get(held, held), 1 if order == "suit" else -1
    return sorted(hand, key=lambda card: (suits.index(card.suit), sign * card.rank))


def _name_plate(scene: Scene, seat: Seat, place: int) -> str:
    view, (x, y) = scene.view, _PLATES[place]
    is_turn = seat in scene.winners or (seat in view.waiting and not view.is_passing)
    fill, ink = (GOLD, "#2a1a12") if is_turn else ("#0b2a1c", "#fff")
    totals = f"{view.points[seat]} this deal · score {view.scores[seat]}".replace("-", "−")
    return (
        f'<rect x="{x - 82}" y="{y - 21}" width="164" height="42" rx="10" fill="{fill}"/>'
        + _text(_fit_to_plate(scene.names[seat]), x, y - 3, 15, ink, 'font-weight="700"')
        + _text(totals, x, y + 14, 12, ink)
    )


def _row_positions(count: int, centre: int, gap: int) -> list[float]:
    return [centre + gap * (index - (count - 1) / 2) for index in range(count)]


def _text(text: str, x: int, y: int, size: int, ink: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}" {style}>{escape(text)}</text>'


def _list_by_suit(cards: Iterable[Card]) -> str:
    """Write the cards suit by suit, as in "♠ A 10 4, ♣ 9 2"."""
    suits = groupby(sorted(cards, key=attrgetter("suit", "rank"), reverse=True), attrgetter("suit"))
    return ", ".join(
        " ".join([SUIT_SYMBOLS[suit], *(card.label[:-1] for card in some)]) for suit, some in suits
    )


def _is_wide(letter: str) -> bool:
    return east_asian_width(letter) in "WF"


def _fit_to_plate(name: str) -> str:
    """As much of a name as a plate holds, without the control characters that XML forbids."""
    kept, columns = "", 0.0
    for letter in filter(str.isprintable, name):
        columns += 1.8 if _is_wide(letter) or letter in "MWmw@" else 1
        if columns > NAME_COLUMNS:
            return kept + "…"
        kept += letter
    return kept


def cell_html(scene: Scene) -> str:
    """The picture as a cell's whole result, with no white plate behind it on a dark site."""
    return picture_of(scene).html + _SITE_STYLE
