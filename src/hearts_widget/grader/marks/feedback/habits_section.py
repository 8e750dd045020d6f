"""Draws the part of a page that says what to change: the bot's costliest habits."""

from collections.abc import Mapping

import htpy as h

from hearts_widget.core import Card, View
from hearts_widget.core.text import counted, in_display_order
from hearts_widget.drawing.chips import chip, chips, prose, with_code
from hearts_widget.drawing.scale import unsigned
from hearts_widget.grader.graded_deal import GradedDeal
from hearts_widget.grader.marks.feedback.facts import BotPlay
from hearts_widget.grader.marks.feedback.positions import code_to_rebuild
from hearts_widget.grader.marks.habits.catalogue import Habit
from hearts_widget.grader.marks.habits.costliest import CostlyHabit, Example, costliest_habits
from hearts_widget.grader.marks.habits.counting import find_lapses
from hearts_widget.grader.seating import starting_match


def habits_section(play: BotPlay, classic_counts: Mapping[Habit, int], bot: str) -> h.Element:
    lapses = find_lapses(play.sittings, play.rules, with_passes=play.has_own_pass)
    found = costliest_habits(lapses, play.seeds, play.rules)
    hands = f"all {len(play.sittings):,} hands that your bot played"
    if play.faults:
        hands += " (leaving out the moves made for it)"
    if not (found or play.has_own_points):
        few = "Mend the faults first. Your bot made too few of its own moves to judge its habits."
        return h.section[h.h3["What to change"], h.p[few]]
    if not found:
        none = f"Common bad habits were counted in {hands}, and none clearly cost it points."
        return h.section[h.h3["What to change"], h.p[none]]
    lead = f"Common bad habits were counted in {hands}, and in Classic’s play of the same hands. "
    lead += "This one clearly cost points." if len(found) == 1 else "These cost most."
    lead += (
        " Each example is one of the worst, judged by the table’s coach from only what your bot "
        "knew. The coach counts points against the table: yours less the others’ average."
    )
    method = (
        "a trained network valued your bot’s move and the advised one in the real deals, supposing "
        "good play afterwards"
        if play.rules.has_standard_values
        else "a trained network played the real deals to the end, in all four seats, after your "
        "bot’s move and after the advised one"
    )
    items = (_habit(each, classic_counts.get(each.habit, 0), bot) for each in found)
    return h.section[
        h.h3["What to change"],
        h.p[lead],
        h.ol(".habits")[items],
        h.p(".soft.key")[
            "The counts are exact, and take two cards with no unseen card between them as the "
            f"same. The costs are estimates: {method}. The ± is for luck "
            "alone, and habits overlap, so a change may save your bot much more or much less. "
            "Measure each one with ",
            h.code["compare"],
            ".",
        ],
    ]


def _habit(found: CostlyHabit, classic_count: int, bot: str) -> h.Element:
    cost = f"{unsigned(found.cost.mean, 2)}\xa0±\xa0{unsigned(found.cost.error, 2)}"
    figures = {
        "Your bot": counted(found.times, "time"),
        "Classic": counted(classic_count, "time"),
        "Estimated cost": f"{cost} points a deal",
    }
    no_example = "The coach calls none of the cases that it was shown a clear mistake by itself."
    return h.li[
        h.h4[prose(f"Your bot {found.habit.did}")],
        h.dl(".figures")[(h.div[h.dt[name], h.dd[value]] for name, value in figures.items())],
        h.p(".lesson")[h.b["Try this. "], with_code(found.habit.advice)],
        _example(found.example, bot) if found.example else h.p(".soft")[no_example],
    ]


def _example(example: Example, bot: str) -> h.Node:
    lapse, grade = example
    view = grade.view
    match = starting_match(lapse.sitting.seed, view.rules).after(lapse.deal.moves)
    held = map(Card, in_display_order(view.hand))
    rows = {"Your hand": h.span(".chips")[(chip(c, c not in view.legal and "dim") for c in held)]}
    verb = "passed" if view.is_passing else "led"
    if view.trick.cards:
        rows["On the table"], verb = chips(view.trick.cards), "played"
    rows[f"Your bot {verb}"] = chips(grade.played)
    rows["Coach’s choice"] = chips(grade.better, "lit")
    return [
        h.h5[f"For example, {_stage(view)}"],
        h.div(".example")[
            h.dl[([h.dt[label], h.dd[cards]] for label, cards in rows.items())],
            h.div[h.p[prose(grade.headline)], h.p(".why")[prose(grade.why)]],
        ],
        h.p(".soft.key")["To try your bot on this position, run this after your code:"],
        code_to_rebuild(GradedDeal(match, view.seat, (), ()), bot),
    ]


def _stage(view: View) -> str:
    if view.is_passing:
        return f"as {view.seat}, passing {view.pass_direction}"
    return f"as {view.seat} at trick {view.trick_number}"
