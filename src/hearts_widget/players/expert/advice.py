"""Finds what differs between a search's moves, and has `ideas` put that into words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hearts_widget.core import SEATS, Card, Move, Seat, View
from hearts_widget.players.estimates import Estimate, paired
from hearts_widget.players.expert.bits import HEARTS, JACK, QUEEN, Ints, count
from hearts_widget.players.expert.encoding import MASKS
from hearts_widget.players.expert.engine import TIMID
from hearts_widget.players.expert.moon_plan import moon_plan, was_shooting
from hearts_widget.players.expert.selection import MoveChoice
from hearts_widget.players.expert.working import Trial, Working
from hearts_widget.players.ideas import explanation
from hearts_widget.players.ideas.explanation import LEAST_COST_TO_MENTION, Explanation
from hearts_widget.players.ideas.findings import Event, Findings, MatchReason, Rival

# An event is blamed for a gap in points if it accounts for this share of it.
LEAST_SHARE_OF_THE_GAP = 0.3


class _Difference(NamedTuple):
    event: Event
    points_each: float
    more: Estimate
    """How much more often the event happens after the rival move."""
    shooter: Seat | None = None

    @property
    def worth(self) -> float:
        return self.points_each * self.more.mean


def explain(view: View, working: Working, choice: MoveChoice) -> Explanation:
    """Give Expert's reason for its move, which is also its hint."""
    chosen, beaten = choice.chosen, choice.beaten_for_the_match
    if beaten:
        found = collect_findings(view, working, chosen, [beaten])
        why: MatchReason = "dodges a moon" if choice.dodges_a_moon else "wins more"
        return explanation.explain(view, chosen.move, found._replace(for_the_match=why))
    # Only moves that did worse have a fault to describe. The policy's favourites tempt most.
    worse = [
        each for each in working.trials.values() if paired(each.points, chosen.points).mean > 0
    ]
    worse.sort(key=lambda trial: -trial.preference)
    return explanation.explain(view, chosen.move, collect_findings(view, working, chosen, worse))


def tempting_move(view: View, working: Working, move: Move) -> Move | None:
    """Return the other move that Expert's reason for `move` would warn against."""
    return explain(view, working, MoveChoice(working.trials[move])).rival


def explain_cost(
    view: View,
    working: Working,
    better: Trial,
    played: Trial,
    played_out: Callable[[], Working],
    *,
    for_the_match: bool,
    hinted: str | None = None,
) -> Explanation:
    """Explain why `better` beats `played`. `played_out` searches both to the deal's end."""
    found = collect_findings(view, working, better, [played])._replace(hinted=hinted)
    (rival,) = found.rivals
    if for_the_match:
        found = found._replace(for_the_match="wins more")
    elif rival.cost >= LEAST_COST_TO_MENTION and not rival.event:
        # What the value network foresaw shows only when the deals are played out.
        longer = played_out()
        later = assess_rival(view, longer, longer.trials[better.move], longer.trials[played.move])
        if later.event:
            found = found._replace(rivals=(later._replace(cost=rival.cost),))
    return explanation.explain(view, better.move, found, with_cost=False)


def collect_findings(view: View, working: Working, chosen: Trial, rivals: list[Trial]) -> Findings:
    is_a_choice = len(view.legal) > 1
    may_shoot = is_a_choice and working.style != TIMID
    return Findings(
        tuple(assess_rival(view, working, chosen, rival) for rival in rivals),
        float(_wins_the_trick(chosen).mean()),
        moon_plan(view, chosen) if may_shoot else None,
        is_a_choice and was_shooting(view),
    )


def assess_rival(view: View, working: Working, chosen: Trial, rival: Trial) -> Rival:
    """Compare a rival move with the chosen one, reporting only differences beyond chance."""
    wins = paired(_wins_the_trick(rival), _wins_the_trick(chosen))
    found = Rival(rival.move, wins_the_trick_more=wins.is_clear and wins.mean > 0)
    gap = paired(rival.points, chosen.points)
    if gap.mean <= 0:
        return found
    found = found._replace(cost=gap.mean if gap.is_clear else 0.0)
    clear = [each for each in _differences(view, chosen, rival) if each.more.is_clear]
    most = max(clear, key=lambda each: each.worth, default=None)
    if not most or most.worth < LEAST_SHARE_OF_THE_GAP * gap.mean:
        return found
    is_soon = working.horizon < sum(view.hand_sizes)
    moons = float((chosen.shooters == view.seat).mean()) if most.event == "own moon" else None
    return found._replace(event=most.event, shooter=most.shooter, moons=moons, is_soon=is_soon)


def _wins_the_trick(trial: Trial) -> Ints:
    card = MASKS[trial.move] if isinstance(trial.move, Card) else 0
    return (trial.won & card != 0) * 1


def _differences(view: View, chosen: Trial, rival: Trial) -> Iterator[_Difference]:
    def more(cards: int) -> Estimate:
        return paired(count(rival.won & cards), count(chosen.won & cards))

    yield _Difference("queen", 13, more(QUEEN))
    yield _Difference("hearts", 1, more(HEARTS))
    if view.rules.jack_of_diamonds:
        yield _Difference("jack", -10, more(JACK))
    if len(chosen.shooters) and len(rival.shooters):
        for seat in SEATS:
            moons = paired((rival.shooters == seat) * 1, (chosen.shooters == seat) * 1)
            if seat is view.seat:
                yield _Difference("own moon", -26, moons)
            else:
                yield _Difference("their moon", 13, moons, seat)
