"""Explains a move to a player in a few sentences, led by the idea behind it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hearts_widget.core import Card, Move, Rules, Seat, View, labels
from hearts_widget.core.checks import joined
from hearts_widget.players.gaps import point_scale
from hearts_widget.players.ideas import fault_sentences, pass_sentences
from hearts_widget.players.ideas.card_names import named
from hearts_widget.players.ideas.card_sentences import (
    CARD_SENTENCES,
    describe_bonus_given_up,
    describe_without_idea,
    describe_worth,
    flush,
    short_suit,
)
from hearts_widget.players.ideas.cause_sentences import describe_cause, why_it_can_wait
from hearts_widget.players.ideas.equals import all_points_taken, are_equals, runs_of_equals
from hearts_widget.players.ideas.findings import Cause, Findings, Ground, Rival
from hearts_widget.players.ideas.idea import Idea, fits
from hearts_widget.players.ideas.idea_choice import idea_of_cause, idea_that_fits
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import capitalised, count_in_words, how_often, move_in_words

MOST_WORDS = 45
LEAST_COST_TO_MENTION = 1.0  # in the standard game's points
_SHOOT = Idea("shoot the moon")


class Explanation(NamedTuple):
    idea: Idea | None
    text: str
    """The sentences, beginning with the idea's heading."""


def advise(view: View, move: Move, findings: Findings) -> Explanation:
    """Give the coach's reason for a move: why it beats one rival, or that it is close.

    An idea is named only if it is that cause, or if there is none and the move plays for the moon.
    """
    now = Situation(view, view.legal)
    if obvious := _when_any_card_will_do(now, findings):
        return obvious
    rival = findings.rivals[0] if findings.rivals else None
    if rival and rival.cause and rival.kind != "own moon":
        idea = idea_of_cause(now, move, rival.move, rival.cause)
    else:
        idea = _idea_of_search(now, move, findings, rival)
    if rival is None:
        fault = None
    elif rival.cause:
        fault = describe_cause(now, rival.move, rival.cause)
    elif findings.for_the_match:
        fault = None
    elif rival.cost:
        fault = f"{capitalised(move_in_words(rival.move))} does worse, but no one trick shows why."
        if isinstance(move, Card) and idea != _SHOOT and (big := now.big_card_risked(move)):
            fault = f"That risks the {named(big, view.rules).noun}. {fault}"
    elif rival.is_worse_by_reading:
        other = move_in_words(rival.move)
        fault = f"It beats {other} only if the others hold what their play so far suggests."
    elif rival.is_ahead:
        fault = f"On a longer look, {move_in_words(rival.move)} does better still."
    else:
        fault = f"It is close: {move_in_words(rival.move)} does about as well."
    is_needed = not idea or (rival is not None and rival.cost > 0)
    return _assemble(now, move, findings, idea, rival, fault, may_drop_fault=not is_needed)


def explain(view: View, move: Move, findings: Findings) -> Explanation:
    """Give a player's reason for its own move, from a search too short to show most causes.

    Failing a cause, it names an idea that the move fits. It finds fault with the first rival only,
    and only if that did clearly worse.
    """
    now = Situation(view, view.legal)
    if obvious := _when_any_card_will_do(now, findings):
        return obvious
    rivals = [rival for rival in findings.rivals if not are_equals(view, move, rival.move)]
    rival = rivals[0] if rivals else None
    about_a_moon = (each for each in rivals if each.kind in ("own moon", "their moon"))
    telling = next(about_a_moon, rival)
    idea = _idea_of_search(now, move, findings, telling)
    idea = idea or idea_that_fits(now, move, findings, rival)
    if rival and rival.cost:
        against = _fault_sentence(now, move, rival, idea) or _cost_sentence(rival, view.rules)
    elif rival and not findings.for_the_match:
        against = _tie_break_sentence(move, rival, findings.decided_by)
    else:
        against = None
    return _assemble(now, move, findings, idea, rival, against)


def _cost_sentence(rival: Rival, rules: Rules) -> str:
    amount = "a little"
    if rival.cost >= LEAST_COST_TO_MENTION * max(1, point_scale(rules)):
        amount = f"about {count_in_words(round(rival.cost), 'point')}"
    return capitalised(f"{move_in_words(rival.move)} comes out {amount} worse.")


def _tie_break_sentence(move: Move, rival: Rival, decided_by: Ground) -> str:
    """Say why a move was chosen over a rival that did not do clearly worse."""
    other = capitalised(move_in_words(rival.move))
    if decided_by == "points and instinct":
        return f"{other} averages slightly better, but instinct and the margin of error count too."
    if rival.is_ahead:
        return f"{other} does slightly better on points, but not by enough to overrule instinct."
    if decided_by == "instinct":
        chosen = f"the {move.label}" if isinstance(move, Card) else "this pass"
        return f"{other} may be just as good, but instinct prefers {chosen}."
    return f"{other} may be just as good."


def _when_any_card_will_do(now: Situation, findings: Findings) -> Explanation | None:
    if len(now.options) == 1:
        return Explanation(None, f"{now.options[0].label} is the only legal card.")
    any_will_do = _any_card_sentence(now)
    if not any_will_do or findings.moon or findings.for_the_match:
        return None
    return Explanation(None, f"{_moon_update(now, findings, None, None)} {any_will_do}".strip())


def _idea_of_search(
    now: Situation, move: Move, findings: Findings, rival: Rival | None
) -> Idea | None:
    if findings.moon and fits(_SHOOT, now, move):
        return _SHOOT
    return idea_of_cause(now, move, rival.move, rival.cause) if rival and rival.cause else None


def _assemble(
    now: Situation,
    move: Move,
    findings: Findings,
    idea: Idea | None,
    rival: Rival | None,
    fault: str | None,
    *,
    may_drop_fault: bool = False,
) -> Explanation:
    cause = rival.cause if rival and fault else None
    purpose, *more = re.split(r"(?<=\.) ", _purpose_sentence(now, move, idea, cause))
    can_wait = rival and cause and cause.other_can_wait and why_it_can_wait(now, move, rival.move)
    if cause and idea == "shed a danger":
        more = []  # the cause says more exactly what the card would win
    # Each sentence has a rank. Rank 0 is always said, and the rest while there is room.
    sentences = [
        (0, idea and f"{idea.heading_in(now.view.rules)}."),
        (0, _moon_update(now, findings, idea, cause)),
        (0, purpose),
        (1 if idea == "short suit" or now.view.is_passing else 0, " ".join(more)),
        (0, _worth_note(now, move, rival, f"{purpose} {fault}")),
        (2, _side_note(now, move, idea)),
        (3 if may_drop_fault else 0, fault),
        (1, can_wait or None),
        (0, _match_sentence(findings, rival, fault)),
        (0, _habit_sentence(findings.habits)),
    ]
    return Explanation(idea, _join_within_word_limit(sentences))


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


def _moon_update(now: Situation, findings: Findings, idea: Idea | None, cause: Cause | None) -> str:
    if idea == _SHOOT:
        opening = "Keep going" if findings.was_shooting else "Try for every point"
        opening = opening if findings.moon else "Keep a moon in reach"
        share = cause.share_after_better if cause and cause.kind == "own moon" else findings.moon
        return f"{opening}: it works {how_often(share)}." if share else ""
    if cause and cause.kind == "own moon":
        return f"A moon is still just possible: it works {how_often(cause.share_after_better)}."
    if findings.moon:
        return f"A moon works {how_often(findings.moon)}, and this is in case it fails."
    if not findings.was_shooting or findings.for_the_match == "dodges a moon":
        return ""
    if takers := sorted(now.view.penalty_takers - {now.view.seat}):
        return f"Your moon is off: {takers[0]} has points."
    return "Give up the moon: it no longer looks likely."


def _purpose_sentence(now: Situation, move: Move, idea: Idea | None, cause: Cause | None) -> str:
    if not isinstance(move, Card):
        return pass_sentences.describe_hand_left(now, move, idea)
    if idea == "short suit" and cause and cause.kind == "not thrown":
        return short_suit(now, move, cause.card)
    if idea == "flush the queen" and cause and cause.kind == "not flushed":
        return flush(now, move, cause.prize)
    if idea == "dodge the queen" and cause and not now.top:
        return describe_without_idea(now, move)  # the cause says which card is in danger
    return CARD_SENTENCES[idea](now, move) if idea else describe_without_idea(now, move)


def _fault_sentence(now: Situation, move: Move, rival: Rival, idea: Idea | None) -> str | None:
    """Say what goes wrong with the rival move. With a moon at stake, winning points is no fault."""
    other = rival.move
    if idea == _SHOOT and rival.kind != "own moon":
        return None
    if rival.cause:
        return describe_cause(now, other, rival.cause)
    if isinstance(move, Card) and isinstance(other, Card):
        danger = fault_sentences.describe_danger(now, move, other)
        return danger or fault_sentences.why_card_is_worse(now, move, other, idea)
    assert not isinstance(move, Card) and not isinstance(other, Card)
    danger = pass_sentences.why_card_is_unsafe(now, move, other)
    return danger or pass_sentences.why_pass_is_worse(now, move, other)


def _worth_note(now: Situation, move: Move, rival: Rival | None, said: str) -> str | None:
    """Point out a card's worth or the no-trick bonus, in a game where these tell moves apart."""
    if not isinstance(move, Card):
        return None
    if given_up := describe_bonus_given_up(now, move):
        return given_up
    is_said = re.search(r"points in it|its \d", said)
    if is_said or not rival or not rival.cost or not isinstance(rival.move, Card):
        return None
    return describe_worth(now, move, rival.move)


def _side_note(now: Situation, move: Move, idea: Idea | None) -> str | None:
    if not isinstance(move, Card):
        return None if idea == "shoot the moon" else pass_sentences.why_big_card_stays(now, move)
    equals = [card.label for card in now.equals_of(move) if card is not move]
    return f"The {joined(equals, 'or')} will do as well." if equals else None


def _match_sentence(findings: Findings, rival: Rival | None, fault: str | None) -> str | None:
    if findings.for_the_match == "dodges a moon":
        return "This is for the match: a moon would lose it, so dodge points from here."
    if not findings.for_the_match or (rival and rival.kind == "ends the match"):
        return None
    if fault:
        return "That matters for the match."
    other = move_in_words(rival.move) if rival else "any other"
    return f"This is for the match: you would win it less often with {other}."


def _habit_sentence(habits: Mapping[Seat, str]) -> str | None:
    """Name the habits as a guess, since a strong player can look like Classic for a while."""
    seats_like: dict[str, list[str]] = {}
    for seat, like in habits.items():
        seats_like.setdefault(like, []).append(str(seat))
    said = []
    for like, seats in seats_like.items():
        who = "the others" if len(seats) == 3 else joined(seats)
        said.append(f"{who} {'play' if seats[1:] else 'plays'} like {like}")
    return f"This relies on a guess: {'; '.join(said)}." if said else None
