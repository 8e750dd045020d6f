"""Concludes: each candidate with its error, and whether the best two can be told apart."""

from collections.abc import Iterator, Sequence
from math import hypot, inf, isfinite, isnan

import htpy as h

from hearts_widget.core import Card, Move
from hearts_widget.core.text import clip, counted
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.parts import LONGEST_TEXT, note
from hearts_widget.drawing.inspector.samples import Samples
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import Scale, axis, error_bar, percent, signed, unsigned
from hearts_widget.players import Candidate
from hearts_widget.players.decision import label_move
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.treesearch import Root

MOST_CANDIDATES = 20
LONGEST_BADGE = 5
MOST_DRAWN_LARGE = 5
VERDICTS = {
    "clear": "Clearly ahead.",
    "close": "Too close to call.",
    "behind": "Not its lowest mean.",
    "match": "For the match.",
}
LEAST_GAP = 0.05  # anything less is shown as 0.0


def concludes_panel(subject: Subject) -> h.Node:
    candidates = shown_candidates(subject)
    hidden = len(subject.decision.candidates) - len(candidates)
    return [
        reason_paragraph(subject),
        _table(subject, candidates),
        (hidden and note(f"And {hidden:,} more.")) or None,
        _verdict(subject),
        _how_to_read(subject),
    ]


def reason_paragraph(subject: Subject) -> h.Element:
    if not (words := subject.decision.reason.strip()):
        return note("It gave no reason. A bot can return Decision(card, reason) to give one.")
    return h.p(".reason", data_part="reason")[prose(clip(words, LONGEST_TEXT))]


def shown_candidates(subject: Subject, most: int = MOST_CANDIDATES) -> list[Candidate]:
    """The first candidates, in the player's own order, always including the move chosen."""
    candidates, chosen = list(subject.decision.candidates[:most]), _chosen_candidate(subject)
    if chosen and not any(candidate is chosen for candidate in candidates):
        candidates[-1] = chosen
    return candidates


def scale_for(candidates: Sequence[Candidate], ticks: int = 4) -> Scale:
    ends = (each.points + side * (each.stderr or 0) for each in candidates for side in (-1, 1))
    return Scale.covering([*ends, *(each.points for each in candidates)], ticks)


def exact_attributes(candidate: Candidate) -> dict[str, str | None]:
    """A candidate's unrounded numbers, as HTML attributes."""
    chance = candidate.win_chance
    return {
        "data-move": str(candidate.move),
        "data-points": repr(candidate.points),
        "data-stderr": None if candidate.stderr is None else repr(candidate.stderr),
        "data-win-chance": None if chance is None else repr(chance),
    }


def points_and_error(candidate: Candidate) -> h.Element:
    error = unsigned(candidate.error if isfinite(candidate.error) else float("nan"))
    beside = candidate.stderr is not None and h.span(".soft")[f" ± {error}"]
    return h.span(".figure")[h.b[signed(candidate.points)], beside]


def _table(subject: Subject, candidates: list[Candidate]) -> h.Element:
    is_pass = not isinstance(subject.decision.move, Card)
    scale = scale_for(candidates, 3 if is_pass else 4)
    heading, remarks = _last_column(subject, candidates)

    def row(candidate: Candidate, remark: str) -> h.Element:
        is_chosen = candidate.move == subject.decision.move
        return h.tr(exact_attributes(candidate), class_={"chosen": is_chosen})[
            h.th(scope="row")[chips(candidate.move, is_chosen and "lit")],
            h.td(".bar")[error_bar(scale, candidate.points, abs(candidate.stderr or 0))],
            h.td[points_and_error(candidate)],
            heading and h.td(".aside")[remark],
        ]

    return h.table(
        class_=[
            "candidates",
            "passes" if is_pass else len(candidates) <= MOST_DRAWN_LARGE and "few",
        ]
    )[
        h.thead[h.tr[h.th(colspan=3)["Points against the table"], heading and h.th[heading]]],
        h.tbody[map(row, candidates, remarks)],
        h.tfoot[h.tr[h.td, h.td(".ticks")[axis(scale)], h.td(colspan=1 + bool(heading))]],
    ]


def _last_column(subject: Subject, candidates: list[Candidate]) -> tuple[str, list[str]]:
    """The heading and cells for what counted besides points: win chance, instinct or visits."""
    chances = [candidate.win_chance for candidate in candidates]
    if any(chance is not None for chance in chances):
        return "To win", ["" if chance is None else percent(chance, 1) for chance in chances]
    moves = [candidate.move for candidate in candidates]
    if subject.measured_deals and subject.measured_deals.instinct:
        return "Instinct", [percent(subject.measured_deals.instinct[move]) for move in moves]
    nodes = subject.tree.children if subject.tree else {}
    in_the_tree: dict[Move, int] = {card: node.visits for card, node in nodes.items()}
    visits = [in_the_tree.get(c.move) if c.visits is None else c.visits for c in candidates]
    if any(count is not None for count in visits):
        return "Visits", ["" if count is None else f"{count:,}" for count in visits]
    return "", [""] * len(moves)


def _chosen_candidate(subject: Subject) -> Candidate | None:
    decision = subject.decision
    return next((each for each in decision.candidates if each.move == decision.move), None)


def _is_for_the_match(subject: Subject) -> bool:
    return any(candidate.win_chance is not None for candidate in subject.decision.candidates)


def _gap(subject: Subject, chosen: Candidate, rival: Candidate) -> Estimate:
    """How many points better the chosen move is. Paired, where both met the same deals."""
    if samples := subject.measured_deals:
        return paired(samples.outcomes[rival.move], samples.outcomes[chosen.move])
    return Estimate(rival.points - chosen.points, hypot(chosen.error, rival.error))


def _has_errors(subject: Subject, chosen: Candidate, rival: Candidate) -> bool:
    """Whether both moves have standard errors, which are needed to call a gap clear."""
    return bool(subject.measured_deals) or None not in (chosen.stderr, rival.stderr)


def _is_close(gap: Estimate) -> bool:
    return abs(gap.mean) < LEAST_GAP or not gap.is_clear


def _verdict(subject: Subject) -> h.Node:
    def box(kind: str, words: str, **exact: str) -> h.Element:
        return h.p(".verdict", exact, data_verdict=kind)[h.b[VERDICTS[kind]], " ", prose(words)]

    chosen = _chosen_candidate(subject)
    rivals = [each for each in subject.decision.candidates if each.move != subject.decision.move]
    if chosen is None or not rivals:
        return None
    if _is_for_the_match(subject):
        return box("match", "The chance to win decided this move, not points.")
    rival = min(rivals, key=lambda each: inf if isnan(each.points) else each.points)
    gap = _gap(subject, chosen, rival)
    if not isfinite(gap.mean) or not _has_errors(subject, chosen, rival):
        return None
    kind = "close" if _is_close(gap) else "clear" if gap.mean > 0 else "behind"
    exact = {"data-gap": repr(gap.mean), "data-gap-stderr": repr(gap.stderr)}
    return box(kind, _head_to_head(subject, chosen, rival, gap), **exact)


def _head_to_head(subject: Subject, chosen: Candidate, rival: Candidate, gap: Estimate) -> str:
    ours, theirs = label_move(chosen.move), label_move(rival.move)
    if not isinstance(chosen.move, Card):
        ours, theirs = "This pass", "the best of the others"
    basis = ", if their errors are independent"
    if samples := subject.measured_deals:
        shared = min(len(samples.outcomes[each.move]) for each in (chosen, rival))
        basis = f" on the same {counted(shared, 'deal')}"
    if gap.mean == gap.stderr == 0:
        return f"{ours} and {theirs} come out exactly level."
    words = f"{ours} is {'behind' if gap.mean < 0 else 'ahead of'} {theirs} by"
    size = unsigned(abs(gap.mean), 2)
    if not isfinite(gap.stderr):
        return f"{words} {size}, with no measure of the error."
    return f"{words} {size}\N{NBSP}±\N{NBSP}{unsigned(gap.stderr, 2)}{basis}."


def _how_to_read(subject: Subject) -> h.Element:
    """Folded away, since small print is of no use on a projector."""
    points: list[h.Node] = [
        "Points are the seat's own for the deal, less the mean of the other three.",
        "A bar is one standard error each way. A gap is clear from two standard errors.",
    ]
    if samples := subject.measured_deals:
        points += _notes_on_samples(subject, samples)
    elif subject.tree and isinstance(subject.tree.node, Root):
        points.append("The most visited card is played, whatever its mean.")
    items = [h.li[point] for point in points]
    return h.details(".note")[h.summary["Lower is better. How to read the rest"], h.ul[items]]


def _notes_on_samples(subject: Subject, samples: Samples) -> Iterator[h.Node]:
    yield "Moves meet the same deals, so a gap is judged deal by deal, and bars may overlap."
    is_for_the_match = _is_for_the_match(subject)
    if samples.instinct and not is_for_the_match:
        yield (
            "Instinct is the network's preference before any search. "
            "Its favourite stands unless another move beats it by a margin."
        )
    dropped = [
        f"{label_move(move)} after {counted(len(outcomes), 'deal')}"
        for move, outcomes in samples.outcomes.items()
        if len(outcomes) < samples.size
    ]
    if dropped:
        yield prose(
            f"Dropped early: {'; '.join(dropped)}. Such a move's points are the chosen move's, "
            "plus their difference on the deals that both met."
            + " Its chance to win is over those deals alone."
            * is_for_the_match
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
    chosen = _chosen_candidate(subject)
    marks: dict[str, dict[str, str]] = {}
    for candidate in shown_candidates(subject):
        chance = candidate.win_chance
        text = signed(candidate.points) if chance is None else percent(chance, int(chance < 0.1))
        if len(text) > LONGEST_BADGE:
            text = "…"
        tone = "best" if candidate is chosen else "plain"
        if (
            tone == "plain"
            and chosen
            and chance is None
            and _has_errors(subject, chosen, candidate)
        ):
            tone = "close" if _is_close(_gap(subject, chosen, candidate)) else tone
        move = candidate.move
        cards = [move] if isinstance(move, Card) else move if tone == "best" else ()
        for card in cards:
            marks.setdefault(str(card), {"text": text, "tone": tone})
    return marks
