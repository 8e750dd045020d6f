"""Concludes: what decided, and each candidate's gap from the move chosen. Also the badges."""

from collections.abc import Iterator

import htpy as h

from hearts_widget.core import Card
from hearts_widget.core.text import clip, counted
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.parts import LONGEST_TEXT, note
from hearts_widget.drawing.inspector.samples import Samples
from hearts_widget.drawing.inspector.standings import Standing, gap_bar, gap_scale, standing
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.inspector.verdict import candidates_verdict
from hearts_widget.drawing.scale import axis, percent, signed
from hearts_widget.players import Candidate
from hearts_widget.players.decision import label_move
from hearts_widget.players.gaps import LEAST_MISTAKE, WIN_CHANCE_A_POINT, point_scale

MOST_CANDIDATES = 20
LONGEST_BADGE = 5
MOST_DRAWN_LARGE = 5
# A badge is dark from the gap that Review would call a mistake.
DARK_FROM_WINS = 100 * LEAST_MISTAKE * WIN_CHANCE_A_POINT


def concludes_panel(subject: Subject) -> h.Node:
    standings = [standing(subject, each) for each in shown_candidates(subject)]
    hidden = len(subject.decision.candidates) - len(standings)
    return [
        candidates_verdict(subject),
        h.div[
            _table(subject, standings),
            (hidden and note(f"And {hidden:,} more.")) or None,
            any(each.has_error for each in standings)
            and note("A bar that touches gold is too close to call."),
        ],
        reason_paragraph(subject),
        subject.is_coachs
        and len(standings) > 1
        and note("The coach’s reason may rest on longer searches than the one drawn here."),
        _how_to_read(subject, standings),
    ]


def reason_paragraph(subject: Subject) -> h.Element:
    words, view = subject.decision.reason.strip(), subject.decision.view
    if not words and view and len(view.legal) == 1:
        words = f"{view.legal[0].label} is the only legal card."
    if not words:
        return note("It gave no reason. A bot can return Decision(card, reason) to give one.")
    return h.p(".reason", data_part="reason")[prose(clip(words, LONGEST_TEXT))]


def shown_candidates(subject: Subject, most: int = MOST_CANDIDATES) -> list[Candidate]:
    """The first candidates, in the player's own order, always including the move chosen."""
    candidates, chosen = list(subject.decision.candidates[:most]), subject.chosen
    if chosen and not any(candidate is chosen for candidate in candidates):
        candidates[-1] = chosen
    return candidates


def exact_attributes(candidate: Candidate) -> dict[str, str | None]:
    """A candidate's unrounded numbers, as HTML attributes."""
    chance = candidate.win_chance
    return {
        "data-move": str(candidate.move),
        "data-points": repr(candidate.points),
        "data-stderr": None if candidate.stderr is None else repr(candidate.stderr),
        "data-win-chance": None if chance is None else repr(chance),
    }


def gap_heading(subject: Subject) -> str:
    return "Wins lost in 100" if subject.is_for_the_match else "Points worse"


def _table(subject: Subject, standings: list[Standing]) -> h.Element:
    is_pass = not isinstance(subject.decision.move, Card)
    scale = gap_scale(standings, 2 if is_pass else 3)
    heading, remarks = _last_column(subject, [each.candidate for each in standings])

    def row(found: Standing, remark: h.Node) -> h.Element:
        candidate, is_chosen = found.candidate, found.candidate is subject.chosen
        points = signed(candidate.points, 2 if subject.assumption else 1)
        return h.tr(exact_attributes(candidate), class_={"chosen": is_chosen})[
            h.th(scope="row")[chips(candidate.move, is_chosen and "lit")],
            h.td(".figure")[
                points if subject.is_for_the_match else _pill(_tone(subject, candidate), points)
            ],
            h.td(".bar")[gap_bar(scale, found)],
            heading and h.td(".aside")[remark],
        ]

    size = "passes" if is_pass else len(standings) <= MOST_DRAWN_LARGE and "few"
    heads = [h.td, h.th["Points"], h.th(".bar")[gap_heading(subject)], heading and h.th[heading]]
    return h.table(class_=["candidates", size])[
        h.thead[h.tr[heads]],
        h.tbody[map(row, standings, remarks)],
        h.tfoot[h.tr[h.td(colspan=2), h.td(".bar")[axis(scale)], heading and h.td]],
    ]


def _last_column(subject: Subject, candidates: list[Candidate]) -> tuple[str, list[h.Node]]:
    """The heading and cells for what counted besides points: win chance, instinct or visits."""
    if subject.is_for_the_match:
        return "To win", [_pill(_tone(subject, each), _badge(subject, each)) for each in candidates]
    moves = [candidate.move for candidate in candidates]
    if subject.measured_deals and subject.measured_deals.instinct:
        return "Instinct", [percent(subject.measured_deals.instinct[move]) for move in moves]
    if visits := subject.visits:
        return "Visits", [f"{visits[move]:,}" if move in visits else "" for move in moves]
    return "", [""] * len(moves)


def _how_to_read(subject: Subject, standings: list[Standing]) -> h.Element:
    """Folded away, since small print is of no use on a projector."""
    points: list[h.Node] = [
        "Points are the seat's own for the deal, less the mean of the other three.",
        "A dot is a move's gap from the one chosen, which is the gold line.",
    ]
    if measured := next((each for each in standings if each.has_error), None):
        basis = "The moves' errors are taken to be independent."
        if measured.deals and subject.measured_deals:
            deals = counted(subject.measured_deals.size, "deal")
            basis = f"The moves meet the same {deals}, so the gap is taken deal by deal."
        points.append(f"A bar is two standard errors of that gap, each way. {basis}")
    if samples := subject.measured_deals:
        points += _notes_on_samples(subject, samples)
    items = [h.li[point] for point in points]
    summary = (
        "How to read this" if subject.is_for_the_match else "Lower is better. How to read the rest"
    )
    return h.details(".note")[h.summary[summary], h.ul[items]]


def _notes_on_samples(subject: Subject, samples: Samples) -> Iterator[h.Node]:
    if samples.instinct and not subject.is_for_the_match:
        yield (
            "Instinct is a trained network's preference, before any search. The surer it is, and "
            "the noisier the search, the more another move must gain to overrule it."
        )
    dropped = [
        f"{label_move(move)} after {counted(len(outcomes), 'deal')}"
        for move, outcomes in samples.outcomes.items()
        if len(outcomes) < samples.size
    ]
    if dropped:
        yield prose(
            f"Dropped early: {'; '.join(dropped)}. Such a move's figures are the chosen move's, "
            "plus their gap on the deals that both met."
        )
    view = subject.view
    if (
        samples.instinct
        and not view.is_passing
        and (rest := [c for c in view.legal if c not in samples.outcomes])
    ):
        yield ["Not searched, as the equal of a card above or low on instinct: ", chips(rest)]


def badges(subject: Subject) -> dict[str, dict[str, str]]:
    """The figure to show on each card in the hand. Of the passes, only the chosen is marked."""
    marks: dict[str, dict[str, str]] = {}
    for candidate in shown_candidates(subject):
        move, text = candidate.move, _badge(subject, candidate)
        mark = {
            "text": text if len(text) <= LONGEST_BADGE else "…",
            "tone": _tone(subject, candidate),
        }
        cards = [move] if isinstance(move, Card) else move if candidate is subject.chosen else ()
        for card in cards:
            marks.setdefault(str(card), mark)
    return marks


def badge_legend(subject: Subject, title: str = "Badges") -> h.Node:
    """The key to the badges, and to the same figures in Concludes."""
    if not (tones := {_tone(subject, each) for each in shown_candidates(subject)}):
        return None
    what, limit = "points", f"{_dark_from_points(subject):g}"
    if subject.is_for_the_match:
        what, limit = "to win", f"{DARK_FROM_WINS:g}%"
    best = "best" if subject.assumption else "chosen"
    words = {"best": best, "close": f"<{limit} worse", "plain": f"{limit}+ worse"}
    if subject.chosen is None:
        words = {}
    elif any(_gap(subject, each) < 0 for each in shown_candidates(subject)):
        words["close"] = f"better, or {words['close']}"
    return h.p(".legend", data_part="legend", data_key="legend")[
        h.span[f"{title}: {what}"], [_pill(tone, words[tone]) for tone in words if tone in tones]
    ]


def _pill(tone: str, text: str) -> h.Element:
    return h.span(class_=["pill", tone])[text]


def _figure(subject: Subject, candidate: Candidate) -> float:
    """The number on a candidate's badge, rounded as it is shown."""
    if not subject.is_for_the_match:
        return round(candidate.points, 1)
    chance = float("nan") if candidate.win_chance is None else candidate.win_chance
    return round(100 * chance, _digits(chance))


def _digits(chance: float) -> int:
    return int(round(chance, 3) < 0.1)


def _badge(subject: Subject, candidate: Candidate) -> str:
    if not subject.is_for_the_match:
        return signed(candidate.points)
    chance = candidate.win_chance
    return "?" if chance is None else percent(chance, _digits(chance))


def _dark_from_points(subject: Subject) -> float:
    return round(LEAST_MISTAKE * point_scale(subject.rules), 1)


def _tone(subject: Subject, candidate: Candidate) -> str:
    """Shade a badge by its figure alone, so that a worse figure is never the paler."""
    if candidate is subject.chosen or subject.chosen is None:
        return "best" if subject.chosen else "plain"
    if subject.assumption and standing(subject, candidate).kind == "level":
        return "best"
    limit = DARK_FROM_WINS if subject.is_for_the_match else _dark_from_points(subject)
    return "close" if _gap(subject, candidate) < limit else "plain"


def _gap(subject: Subject, candidate: Candidate) -> float:
    """How much worse a candidate's figure is than the chosen move's."""
    gap = round(_figure(subject, candidate) - _figure(subject, subject.chosen or candidate), 1)
    return -gap if subject.is_for_the_match else gap
