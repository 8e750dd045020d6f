"""Explains a move to a player in a few sentences, led by the idea behind it."""

import re
from typing import NamedTuple

from hearts_widget.core import Card, Move, View, labels
from hearts_widget.core.checks import joined
from hearts_widget.players.ideas import fault_sentences, pass_sentences
from hearts_widget.players.ideas.card_sentences import CARD_SENTENCES, describe_without_idea
from hearts_widget.players.ideas.equals import all_points_taken, are_equals, runs_of_equals
from hearts_widget.players.ideas.findings import Findings, MatchReason, Rival
from hearts_widget.players.ideas.idea import Idea, fits
from hearts_widget.players.ideas.idea_choice import choose_idea
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import (
    capitalised,
    count_in_words,
    move_in_words,
    number_word,
)

MOST_WORDS = 45
LEAST_COST_TO_MENTION = 1.0


class Explanation(NamedTuple):
    idea: Idea | None
    text: str
    """The sentences, beginning with the idea's heading."""
    rival: Move | None = None
    """The most tempting other move."""


def explain(
    view: View, move: Move, findings: Findings, *, with_cost: bool = True, idea: Idea | None = None
) -> Explanation:
    """Explain a move. If `idea` is given and fits the move, it is used in place of any other."""
    if len(view.legal) == 1:
        return Explanation(None, f"{view.legal[0].label} is the only legal card.")
    now = Situation(view, view.legal)
    any_will_do = _any_card_sentence(now)
    if any_will_do and not findings.moon and not findings.for_the_match:
        return Explanation(None, f"{_moon_update(now, findings, None, None)} {any_will_do}".strip())
    rivals = [rival for rival in findings.rivals if not are_equals(view, move, rival.move)]
    rivals.sort(key=lambda rival: rival.event not in ("own moon", "their moon"))
    rival = rivals[0] if rivals else None
    if not idea or not fits(idea, now, move):
        idea = choose_idea(now, move, findings, rival)
    faults = ((each, _fault_sentence(now, move, each, idea)) for each in rivals)
    rival, fault = next((pair for pair in faults if pair[1]), (rival, None))
    is_costly = rival is not None and rival.cost >= LEAST_COST_TO_MENTION
    cost_sentence = None
    if findings.for_the_match:
        # The other move may well be better on points, and then it has no fault to describe.
        fault = _match_sentence(findings.for_the_match, rival, fault if is_costly else None)
    elif rival and is_costly and (with_cost or not (idea or fault)):
        worse = f"comes out about {count_in_words(round(rival.cost), 'point')} worse."
        cost_sentence = f"It {worse}" if fault else None
        fault = fault or capitalised(f"{move_in_words(rival.move)} {worse}")
    elif not idea and not fault:
        fault = _no_idea_sentence(rival)

    purpose, *rest = re.split(r"(?<=\.) ", _purpose_sentence(now, move, idea))
    more = " ".join(rest)

    # Each sentence has a rank. Rank 0 is always said, and the rest while there is room.
    sentences = [
        (0, idea and f"{idea.heading}."),
        (0, _moon_update(now, findings, idea, rival)),
        (0, purpose),
        (1 if idea == "short suit" or view.is_passing else 0, more),
        (2, _side_note(now, move, idea)),
        (0 if is_costly or findings.for_the_match or not idea else 3, fault),
        (4, cost_sentence),
    ]
    return Explanation(idea, _join_within_word_limit(sentences), rival.move if rival else None)


def _join_within_word_limit(sentences: list[tuple[int, str | None]]) -> str:
    said, words = set(), 0
    for rank, sentence in sorted((rank, text) for rank, text in sentences if text):
        if not rank or words + len(sentence.split()) <= MOST_WORDS:
            said.add(sentence)
            words += len(sentence.split())
    return " ".join(text for _, text in sentences if text and text in said)


def _any_card_sentence(now: Situation) -> str | None:
    view = now.view
    if all_points_taken(view):
        return "Every point has been won, so any card will do."
    if not view.is_passing and len(runs_of_equals(view)) == 1:
        which = "any" if len(view.legal) > 2 else "either"
        return f"Nobody holds a card between your {labels(view.legal)}, so {which} will do."
    return None


def _moon_update(now: Situation, findings: Findings, idea: Idea | None, rival: Rival | None) -> str:
    if idea == "shoot the moon" and not findings.moon and rival and rival.moons:
        return f"Keep a moon in reach: it works {_how_often(rival.moons)}."
    if idea == "shoot the moon":
        opening = "Keep going" if findings.was_shooting else "Try for every point"
        return f"{opening}: it works {_how_often(findings.moon)}." if findings.moon else ""
    if not findings.was_shooting or findings.for_the_match == "dodges a moon":
        return ""
    if takers := sorted(now.view.penalty_takers - {now.view.seat}):
        return f"Your moon is off: {takers[0]} has points."
    return "Give up the moon: it no longer looks likely."


def _how_often(share: float) -> str:
    if share >= 0.9:
        return "nearly every time"
    if share >= 0.6:
        return "more often than not"
    if share >= 0.4:
        return "about half the time"
    return f"about one time in {number_word(round(1 / share))}"


def _purpose_sentence(now: Situation, move: Move, idea: Idea | None) -> str:
    if not isinstance(move, Card):
        return pass_sentences.describe_hand_left(now, move, idea)
    return CARD_SENTENCES[idea](now, move) if idea else describe_without_idea(now, move)


def _fault_sentence(now: Situation, move: Move, rival: Rival, idea: Idea | None) -> str | None:
    """Say what goes wrong with the rival move. With a moon at stake, winning points is no fault."""
    counted = fault_sentences.describe_search_result(move, rival)
    if idea == "shoot the moon":
        return counted if rival.event == "own moon" else None
    if idea == "stop the moon" or rival.event in ("own moon", "their moon"):
        return counted
    if isinstance(move, Card) and isinstance(rival.move, Card):
        danger = fault_sentences.describe_danger(now, move, rival.move)
        return danger or counted or fault_sentences.why_card_is_worse(now, move, rival, idea)
    assert not isinstance(move, Card) and not isinstance(rival.move, Card)
    danger = pass_sentences.why_spade_is_unsafe(now, move, rival.move)
    return danger or counted or pass_sentences.why_pass_is_worse(now, move, rival.move)


def _side_note(now: Situation, move: Move, idea: Idea | None) -> str | None:
    if not isinstance(move, Card):
        return None if idea == "shoot the moon" else pass_sentences.why_queen_stays(now, move)
    equals = [card.label for card in now.equals_of(move) if card is not move]
    return f"The {joined(equals, 'or')} will do as well." if equals else None


def _match_sentence(why: MatchReason, rival: Rival | None, fault: str | None) -> str:
    if why == "dodges a moon":
        return "This is for the match: a moon would lose it, so dodge points from here."
    if fault:
        return f"{fault} That matters for the match."
    other = move_in_words(rival.move) if rival else "any other"
    return f"This is for the match: you would win it less often with {other}."


def _no_idea_sentence(rival: Rival | None) -> str:
    opening = "No rule of thumb covers this"
    if rival:
        return f"{opening}, but it works out a little better than {move_in_words(rival.move)}."
    return f"{opening}: it is a matter of feel."
