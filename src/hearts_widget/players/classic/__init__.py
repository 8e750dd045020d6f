"""Classic: the traditional advice, as named rules."""

from hearts_widget.core import Move, View, sort_cards
from hearts_widget.players.classic.advice import Rule, first_card, first_that_applies
from hearts_widget.players.classic.bonus import bonus_rules
from hearts_widget.players.classic.ideas import idea_behind
from hearts_widget.players.classic.match import MATCH_RULE
from hearts_widget.players.classic.moon import is_moon_threatened, moon_rules
from hearts_widget.players.classic.passing import choose_three, pass_rules
from hearts_widget.players.classic.tricks import trick_rules
from hearts_widget.players.decision import Decision
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.ideas.stakes import stakes_of
from hearts_widget.players.match_end import may_end_the_match
from hearts_widget.players.player import Player


class Classic(Player):
    """Tries its rules in order, and follows the first that applies.

    A Decision's `working` lists the rules tried, each with whether it fired and why.
    """

    def choose_pass(self, view: View) -> Decision:
        cards, reason, trials = choose_three(view)
        idea = idea_behind(Situation(view, view.legal), sort_cards(cards), trials)
        return Decision(cards, reason, idea=idea, view=view, working=trials)

    def choose_card(self, view: View) -> Decision:
        now = Situation(view, view.legal)
        (card, reason), trials = first_that_applies(_play_rules(now), now)
        return Decision(
            card, reason, idea=idea_behind(now, card, trials), view=view, working=trials
        )


def classic_move(view: View) -> Move:
    """Classic's move alone. It is much quicker than a Decision, with its idea and rules tried."""
    if view.is_passing:
        return sort_cards(choose_three(view)[0])
    if len(view.legal) == 1:
        return view.legal[0]
    now = Situation(view, view.legal)
    return first_card(_play_rules(now, minds_moons=is_moon_threatened(now)), now)


def rule_list(view: View) -> tuple[tuple[str, str], ...]:
    """List the name and condition of every rule for the seat to move, in the order tried."""
    now = Situation(view, view.legal)
    rules = pass_rules(stakes_of(view.rules)) if view.is_passing else _play_rules(now)
    return tuple((name, when) for name, when, _ in rules)


def _play_rules(now: Situation, *, minds_moons: bool = True) -> tuple[Rule, ...]:
    stakes = now.stakes
    match_rules = (MATCH_RULE,) if may_end_the_match(now.view) else ()
    moons = moon_rules(stakes) if minds_moons else ()
    return (*match_rules, *moons, *bonus_rules(stakes), *trick_rules(now))
