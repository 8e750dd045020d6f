"""Says what decided a move, and how it stands against the rival that matters."""

from collections.abc import Mapping
from math import isfinite, isnan
from typing import NamedTuple

import htpy as h

from hearts_widget.core import Card, Move, parse_cards
from hearts_widget.core.checks import joined
from hearts_widget.drawing.chips import prose
from hearts_widget.drawing.inspector.standings import Standing, standing
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import unsigned
from hearts_widget.players.expert.engine import TIMID
from hearts_widget.players.match_end import losing_cards
from hearts_widget.players.treesearch import Root

MOST_NAMED = 3
LEAST_GAP_PRINTED = 0.005


class Heading(NamedTuple):
    title: str
    detail: str = ""


def verdict_box(heading: Heading, *sentences: h.Node, **attributes: str) -> h.Element:
    return h.div(".verdict", **attributes)[
        h.p[h.b(".decider")[f"{heading.title}."], " ", prose(heading.detail)],
        sentences and h.p(data_part="standing")[sentences],
    ]


def candidates_verdict(subject: Subject) -> h.Node:
    """The verdict on a move with candidates. It is "clear" only if every rival is clearly worse."""
    move = subject.decision.move
    rivals = [standing(subject, each) for each in subject.decision.candidates if each.move != move]
    if not (rivals := [each for each in rivals if not isnan(each.gap.mean)]):
        return None
    rivals.sort(key=lambda each: each.gap.mean)
    named = subject.conclusion.rival if subject.conclusion else None
    rival = next((each for each in rivals if each.candidate.move == named), rivals[0])
    kinds = {each.kind for each in rivals}
    kind = "behind" if "better" in kinds else "clear" if kinds == {"worse"} else "close"
    return verdict_box(
        _heading(subject, rivals[0]),
        _head_to_head(subject, rival, rivals),
        _exceptions(rival, rivals),
        data_verdict=kind,
        data_rival=str(rival.candidate.move),
    )


def policy_verdict(subject: Subject, policy: Mapping[Move, float]) -> h.Node:
    """What decided for a player with preferences alone, where those show it."""
    view, move = subject.decision.view, subject.decision.move
    favourite = max(policy, key=policy.__getitem__)
    if subject.decision.candidates or move not in policy:
        return None
    if policy[move] == policy[favourite]:
        return verdict_box(Heading("Decided by instinct"))
    if view and favourite in (losing := losing_cards(view)) and move not in losing:
        return verdict_box(Heading("Decided by the match"))
    return verdict_box(Heading("Not its first instinct"))


def _heading(subject: Subject, best_rival: Standing) -> Heading:
    """What decided. Of a player that is not known, only what its figures show is said."""
    if subject.conclusion:
        return _experts_heading(subject)
    if subject.is_for_the_match:
        return Heading("Decided by the match", "The chance to win it counts, not points.")
    visits, move = subject.visits, subject.decision.move
    is_most_visited = move in visits and visits[move] == max(visits.values())
    if is_most_visited and subject.tree and isinstance(subject.tree.node, Root):
        if [*visits.values()].count(visits[move]) > 1:
            return Heading("Decided by visits, then points", "The most visited cards were tied.")
        return Heading("Decided by visits", "It plays the card tried most.")
    lead = _lead_on_points(subject)
    exact = f"The values are exact, if {subject.assumption}." if subject.assumption else ""
    if best_rival.kind == "level" or lead == 0:
        return Heading("A tie on points", exact)
    if lead > 0:
        is_known = subject.assumption or subject.measured_deals
        return Heading("Decided by points" if is_known else "Best on points", exact)
    if is_most_visited:
        return Heading("Most visited, but not best on points")
    return Heading("Not its best on points", exact or "Its figures do not show what decided.")


def _lead_on_points(subject: Subject) -> float:
    assert subject.chosen
    others = [each for each in subject.decision.candidates if each.move != subject.chosen.move]
    if subject.conclusion:
        others = [each for each in others if each.move == subject.conclusion.rival]
    return min(each.points for each in others) - subject.chosen.points


def _experts_heading(subject: Subject) -> Heading:
    assert subject.conclusion
    if subject.conclusion.rival is None:
        return Heading("A tie", "These moves are equals, so any gap in their points is noise.")
    ground, favourite = subject.conclusion.decided_by, next(iter(subject.working.trials))
    if ground == "the match" and subject.working.style == TIMID:
        detail = "A moon would lose it, so these figures are for dodging points."
    elif ground == "the match":
        detail = "The chance to win it comes before points."
    elif ground == "instinct":
        is_lowest = _lead_on_points(subject) >= 0
        detail = (
            f"The search found {'nothing better' if is_lowest else 'too little to overrule it'}."
        )
    elif favourite == subject.decision.move:
        detail = "Its instinct agrees."
    else:
        detail = f"The search overruled its instinct for {_name(favourite)}."
        if ground == "points and instinct":
            detail = f"Points overruled its first instinct, {_name(favourite)}."
    return Heading(f"Decided by {ground}", detail)


def _stands(subject: Subject, how: str, rest: str) -> h.Node:
    move = subject.decision.move
    ours = move.label if isinstance(move, Card) else "This pass"
    return [prose(f"{ours} is "), h.strong[how], prose(rest)]


def _head_to_head(subject: Subject, rival: Standing, rivals: list[Standing]) -> h.Node:
    if rival.kind == "level":
        level = [each for each in rivals if each.kind == "level"]
        return _stands(subject, "level", f" with {_named(level)}.")
    theirs = _name(rival.candidate.move)
    size, margin = abs(rival.gap.mean), rival.gap.margin
    amount = unsigned(size, 2) if size >= LEAST_GAP_PRINTED else "less than 0.01"
    amount += " wins in 100" if subject.is_for_the_match else " points"
    if not isfinite(margin):
        amount += ", with no measure of the error"
    elif margin:
        amount += f", give or take {unsigned(margin, 2)}"
    side = "behind" if rival.gap.mean < 0 else "ahead"
    if rival.kind == "close":
        return _stands(subject, "too close to call", f" against {theirs}: {side} by {amount}.")
    rest = f"{' of' * (side == 'ahead')} {theirs}, by {amount}."
    return _stands(subject, "clearly " * rival.has_error + side, rest)


def _exceptions(rival: Standing, rivals: list[Standing]) -> h.Node:
    """Name the other moves whose bars the sentence on the main rival would belie."""
    if rival.kind == "better":
        return None
    if better := [each for each in rivals if each.kind == "better"]:
        return prose(f" But it is {'clearly ' * better[0].has_error}behind {_named(better)}.")
    if rival.kind == "worse" and (close := [each for each in rivals if each.kind == "close"]):
        return prose(f" It cannot rule out {_named(close)}.")
    if rival.kind != "level" and (level := [each for each in rivals if each.kind == "level"]):
        return prose(f" It is level with {_named(level)}.")
    return None


def _name(move: Move) -> str:
    return "\N{NBSP}".join(card.label for card in parse_cards(move))


def _named(standings: list[Standing]) -> str:
    names = [_name(each.candidate.move) for each in standings]
    if len(names) > MOST_NAMED or (names[1:] and not isinstance(standings[0].candidate.move, Card)):
        return f"{len(names)} other moves"
    return joined(names)
