"""Concludes: each candidate with its error, and whether the best two can be told apart."""

from collections.abc import Sequence
from math import hypot, inf, isfinite, isnan

import htpy as h

from ...core import Card
from ...players import Candidate
from ...players.decision import label_move
from ...players.expert.working import Estimate, paired
from ..chips import chips, prose
from ..scale import Scale, axis, error_bar, percent, signed, unsigned
from .parts import counted, note, shortened
from .subject import Subject

MOST_CANDIDATES = 20
LEAST_GAP = 0.05  # anything less is shown as 0.0


def concludes(subject: Subject) -> h.Node:
    candidates = listed(subject)
    hidden = len(subject.decision.candidates) - len(candidates)
    return [
        reason(subject),
        _table(subject, candidates),
        (hidden and note(f"And {hidden:,} more.")) or None,
        _verdict(subject),
        note(_how_to_read(subject)),
        _not_searched(subject),
    ]


def reason(subject: Subject) -> h.Element:
    if not (words := subject.decision.reason.strip()):
        return note("It gave no reason. A bot can return Decision(card, reason) to give one.")
    return h.p(".reason", data_part="reason")[prose(shortened(words))]


def listed(subject: Subject, most: int = MOST_CANDIDATES) -> list[Candidate]:
    """In the player's own order. The move chosen is never among those left off."""
    candidates, chosen = list(subject.decision.candidates[:most]), _chosen(subject)
    if chosen and not any(candidate is chosen for candidate in candidates):
        candidates[-1] = chosen
    return candidates


def scale_for(candidates: Sequence[Candidate], ticks: int = 4) -> Scale:
    ends = (each.points + side * each.stderr for each in candidates for side in (-1, 1))
    return Scale.covering([*ends, *(each.points for each in candidates)], ticks)


def figures(candidate: Candidate) -> dict[str, str | None]:
    """The exact numbers, as attributes."""
    chance = candidate.win_chance
    return {
        "data-move": str(candidate.move),
        "data-points": repr(candidate.points),
        "data-stderr": repr(candidate.stderr),
        "data-win-chance": None if chance is None else repr(chance),
    }


def points_and_error(candidate: Candidate) -> h.Element:
    error = unsigned(candidate.stderr if isfinite(candidate.stderr) else float("nan"))
    return h.span(".figure")[h.b[signed(candidate.points)], h.span(".soft")[f" ± {error}"]]


def _table(subject: Subject, candidates: list[Candidate]) -> h.Element:
    is_pass = not isinstance(subject.decision.move, Card)
    scale = scale_for(candidates, 3 if is_pass else 4)
    heading, remarks = _remarks(subject, candidates)

    def row(candidate: Candidate, remark: str) -> h.Element:
        is_chosen = candidate.move == subject.decision.move
        return h.tr(figures(candidate), class_={"chosen": is_chosen})[
            h.th(scope="row")[chips(candidate.move, is_chosen and "lit")],
            h.td(".bar")[error_bar(scale, candidate.points, abs(candidate.stderr))],
            h.td[points_and_error(candidate)],
            heading and h.td(".aside")[remark],
        ]

    return h.table(class_=["candidates", is_pass and "passes"])[
        h.thead[h.tr[h.th(colspan=3)["Points against the table"], heading and h.th[heading]]],
        h.tbody[map(row, candidates, remarks)],
        h.tfoot[h.tr[h.td, h.td(".ticks")[axis(scale)], h.td(colspan=1 + bool(heading))]],
    ]


def _remarks(subject: Subject, candidates: list[Candidate]) -> tuple[str, list[str]]:
    """The last column: whatever, besides points, had a say."""
    chances = [candidate.win_chance for candidate in candidates]
    if any(chance is not None for chance in chances):
        return "To win", ["" if chance is None else percent(chance) for chance in chances]
    moves = [candidate.move for candidate in candidates]
    if subject.samples and subject.samples.instinct:
        return "Instinct", [percent(subject.samples.instinct[move]) for move in moves]
    if subject.tree:
        visits = {str(card): node.visits for card, node in subject.tree.children.items()}
        return "Visits", [f"{visits.get(str(move), 0):,}" for move in moves]
    return "", [""] * len(moves)


def _chosen(subject: Subject) -> Candidate | None:
    decision = subject.decision
    return next((each for each in decision.candidates if each.move == decision.move), None)


def _is_for_the_match(subject: Subject) -> bool:
    return any(candidate.win_chance is not None for candidate in subject.decision.candidates)


def _lead(subject: Subject, chosen: Candidate, rival: Candidate) -> Estimate:
    """How many points better the chosen move is. Paired, where both met the same deals."""
    if samples := subject.samples:
        return paired(samples.outcomes[rival.move], samples.outcomes[chosen.move])
    return Estimate(rival.points - chosen.points, hypot(chosen.stderr, rival.stderr))


def _is_close(lead: Estimate) -> bool:
    return abs(lead.mean) < LEAST_GAP or not lead.is_clear


def _verdict(subject: Subject) -> h.Node:
    def box(kind: str, headline: str, words: str, **exact: str) -> h.Element:
        return h.p(".verdict", exact, data_verdict=kind)[h.b[headline], " ", prose(words)]

    chosen = _chosen(subject)
    rivals = [each for each in subject.decision.candidates if each.move != subject.decision.move]
    if chosen is None or not rivals:
        return None
    if _is_for_the_match(subject):
        return box("match", "For the match.", "The chance to win decided this move, not points.")
    rival = min(rivals, key=lambda each: inf if isnan(each.points) else each.points)
    lead = _lead(subject, chosen, rival)
    if not isfinite(lead.mean):
        return None
    ahead, behind = (chosen, rival) if lead.mean >= 0 else (rival, chosen)
    if isinstance(chosen.move, Card):
        pair = f"{label_move(ahead.move)} leads {label_move(behind.move)}"
    else:
        pair = f"Its pass {'leads' if ahead is chosen else 'trails'} the best of the others"
    size = unsigned(abs(lead.mean), 2)
    if not isfinite(lead.stderr):
        words = f"{pair} by {size} points, with no measure of the error."
    elif samples := subject.samples:
        shared = min(len(samples.outcomes[each.move]) for each in (chosen, rival))
        words = f"{pair} by {size} ± {unsigned(lead.stderr, 2)} on the same {shared:,} deals."
    else:
        words = f"{pair} by {size} ± {unsigned(lead.stderr, 2)}, if the errors are independent."
    exact = {"data-lead": repr(lead.mean), "data-lead-stderr": repr(lead.stderr)}
    if _is_close(lead):
        return box("close", "Too close to call.", words, **exact)
    if ahead is chosen:
        return box("clear", "A clear lead.", words, **exact)
    return box("behind", "Not its lowest mean.", words, **exact)


def _how_to_read(subject: Subject) -> str:
    sentences = ["Lower is better. A bar is one standard error each way."]
    if samples := subject.samples:
        sentences.append("Moves meet the same deals, so a lead is judged deal by deal.")
        if samples.instinct and not _is_for_the_match(subject):
            sentences.append(
                "Instinct is the network's preference before searching; "
                "a rival must win by a margin to overrule it."
            )
        if dropped := sum(len(each) < samples.size for each in samples.outcomes.values()):
            sentences.append(
                f"For the {counted(dropped, 'move')} dropped early, the figure is the chosen "
                "move's plus their difference on the deals that both met."
            )
    elif subject.tree:
        sentences.append("The most visited card is played, whatever its mean.")
    return " ".join(sentences)


def _not_searched(subject: Subject) -> h.Node:
    if not subject.samples or subject.view.is_passing:
        return None
    left_out = [card for card in subject.view.legal if card not in subject.samples.outcomes]
    why = "Not searched, being the equal of a card above or low on instinct: "
    return note(why, chips(left_out)) if left_out else None


def badges(subject: Subject) -> dict[str, dict[str, str]]:
    """For the cards on the table. Passes overlap, so only the chosen one is marked."""
    chosen = _chosen(subject)
    marks: dict[str, dict[str, str]] = {}
    for candidate in listed(subject):
        chance = candidate.win_chance
        text = signed(candidate.points) if chance is None else percent(chance)
        if len(text) > 5:
            text = signed(candidate.points, 0) if chance is None else ""
        tone = "best" if candidate is chosen else "plain"
        if tone == "plain" and chosen and chance is None:
            tone = "close" if _is_close(_lead(subject, chosen, candidate)) else tone
        move = candidate.move
        cards = [move] if isinstance(move, Card) else move if tone == "best" else ()
        for card in cards:
            marks.setdefault(str(card), {"text": text if 0 < len(text) <= 5 else "…", "tone": tone})
    return marks
