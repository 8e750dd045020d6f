"""How a judge other than Expert weighs a move against its own: by its Decision's candidates."""

from math import hypot

from hearts_widget.core import Card, Move, View
from hearts_widget.players import Bot, Decision, MonteCarlo, ask, bot_name
from hearts_widget.players.decision import describe_move, label_move
from hearts_widget.players.estimates import Estimate, estimate
from hearts_widget.players.gaps import Gap
from hearts_widget.players.ideas.card_sentences import describe_without_idea
from hearts_widget.players.ideas.fault_sentences import describe_danger
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.words import percent


class CannotJudgeError(ValueError):
    """The judge puts no value on the cards."""


def gap_between_candidates(judge: Bot, view: View, move: Move) -> Gap | None:
    """Compare a move with the judge's own. None if it gives no value, as is usual for a pass."""
    decision = ask(judge, view)
    if not decision.candidates and not view.is_passing:
        raise CannotJudgeError(
            f"{bot_name(judge)} cannot judge, since it puts no value on the cards. "
            'Use "sound", "expert", "montecarlo", "treesearch" or a bot whose Decisions have '
            "candidates."
        )
    candidates = {candidate.move: candidate for candidate in decision.candidates}
    if move not in candidates or decision.move not in candidates:
        return None
    best, other = candidates[decision.move], candidates[move]
    if isinstance(judge, MonteCarlo):
        return Gap(view.rules, best.move, best.points, _paired_cost(decision, move), judge.samples)
    # With no samples to pair, the two errors are taken to be independent.
    cost = Estimate(other.points - best.points, hypot(best.error, other.error))
    if best.win_chance is None or other.win_chance is None:
        return Gap(view.rules, best.move, best.points, cost)
    win_cost = Estimate(best.win_chance - other.win_chance, 0.0)  # a Candidate gives it no error
    return Gap(
        view.rules, best.move, best.points, cost, win_cost=win_cost, win_chance=best.win_chance
    )


def _paired_cost(decision: Decision, move: Move) -> Estimate:
    outcomes = [sample.outcomes for sample in decision.working]
    return estimate([outcome[move] - outcome[decision.move] for outcome in outcomes])


def explain_by_figures(view: View, gap: Gap, move: Move) -> str:
    """Explain a gap by the View and the judge's figures. Those show no cause or idea."""
    now = Situation(view, view.legal)
    if isinstance(gap.best, Card) and isinstance(move, Card):
        facts = [describe_without_idea(now, gap.best), describe_danger(now, gap.best, move)]
    else:
        facts = [f"Pass {label_move(gap.best)}."]
    return " ".join(filter(None, [*facts, _figures_sentence(gap, move)]))


def _figures_sentence(gap: Gap, move: Move) -> str:
    source = f"Over {gap.deals:,} imagined deals" if gap.deals else "By the judge’s figures"
    best, played = describe_move(gap.best), describe_move(move)
    if gap.win_cost is not None and gap.win_chance is not None:
        ours, theirs = gap.win_chance, gap.win_chance - gap.win_cost.mean
        return (
            f"{source}, {best} leaves a chance to win the match of {percent(ours)}, "
            f"and {played} {percent(max(theirs, 0))}."
        )
    return (
        f"{source}, {best} averages {gap.expected:+.1f} against the table, "
        f"and {played} {gap.expected + gap.cost.mean:+.1f}."
    ).replace("-", "−")
