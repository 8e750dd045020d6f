"""Finds what differs between a search's moves, and has `ideas` put that into words."""

from hearts_widget.core import View
from hearts_widget.players.estimates import paired
from hearts_widget.players.expert.causes import CauseFinder
from hearts_widget.players.expert.engine import TIMID
from hearts_widget.players.expert.moon_plan import moon_plan, was_shooting
from hearts_widget.players.expert.played_tricks import PlayedTricks
from hearts_widget.players.expert.selection import MoveChoice, conclude, main_rival
from hearts_widget.players.expert.working import Trial, Working
from hearts_widget.players.ideas import explanation
from hearts_widget.players.ideas.explanation import Explanation
from hearts_widget.players.ideas.findings import Findings, MatchReason, Rival


def explain_choice(working: Working, choice: MoveChoice) -> Explanation:
    """Give Expert's reason for a move that it plays, from the search that chose it."""
    view, chosen, beaten = working.view, choice.chosen, choice.beaten_for_the_match
    trials = list(working.trials.values())
    main = main_rival(view, trials, choice)
    # The others that did worse may show the idea behind the move.
    worse = [each for each in trials if paired(each.points, chosen.points).mean > 0 and not beaten]
    rivals = dict.fromkeys(filter(None, [main, *worse]))
    why: MatchReason = "dodges a moon" if choice.dodges_a_moon else "wins more"
    found = collect_findings(working, chosen)._replace(
        rivals=tuple(_assess_rival(view, chosen, each) for each in rivals),
        wins_the_trick=float(PlayedTricks(view, chosen, len(working)).is_won[:, 0].mean()),
        for_the_match=why if beaten else None,
        decided_by=conclude(view, trials, choice).decided_by,
    )
    return explanation.explain(view, chosen.move, found)


def collect_findings(working: Working, chosen: Trial) -> Findings:
    """Return what a search shows about one move, whatever it is compared with."""
    view, exploit = working.view, bool(working.habits)
    is_a_choice = len(view.legal) > 1
    may_shoot = is_a_choice and working.style != TIMID
    return Findings(
        moon=moon_plan(view, chosen, exploit=exploit) if may_shoot else None,
        was_shooting=is_a_choice and was_shooting(view, exploit=exploit),
        habits=working.habits,
    )


def _assess_rival(view: View, chosen: Trial, rival: Trial) -> Rival:
    """Compare a rival move with the chosen one, reporting only differences beyond chance."""
    gap = paired(rival.points, chosen.points).as_printed()
    if gap.mean <= 0 or not gap.is_clear:
        return Rival(rival.move, is_ahead=gap.is_clear)
    found = CauseFinder(view, chosen, rival).find(gap.mean)
    return Rival(rival.move, gap.mean, found.cause if found else None)
