"""Converts our rules and deals to OpenSpiel's games and states, and back. Player 0 is South."""

import random
from dataclasses import replace
from functools import cache

from hearts_widget.bridges.actions import ACTIONS
from hearts_widget.core import DECK, SEATS, Card, Direction, Match, Rules, View, labels
from hearts_widget.core.extras import needing_extra
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.rules import parse_rules

with needing_extra("openspiel"):
    import pyspiel

# The pass directions, in the order in which OpenSpiel's first chance action numbers them.
_DIRECTIONS: tuple[Direction, ...] = ("hold", "left", "across", "right")
_SAME = {
    "pass_cards": "passing",
    "jd_bonus": "jack_of_diamonds",
    "qs_breaks_hearts": "queen_breaks_hearts",
    "must_break_hearts": "must_break_hearts",
}
_OPPOSITE = {"no_pts_on_first_trick": "points_on_first_trick"}
_BONUS_PARAMETER, _BONUS_POINTS = "avoid_all_tricks_bonus", 5


def load_game(rules: Rules | str | None = None) -> pyspiel.Game:
    """OpenSpiel's `hearts` under these rules. It plays one deal, so `target` has no part in it.

    Nor has `pass_cycle`: its first chance action is the direction of the pass.
    """
    rules = parse_rules(rules)
    if rules.moon != "add":
        raise ValueError(
            f'OpenSpiel has no rule like moon="{rules.moon}": its moon adds 26 to the others.'
        )
    if rules.card_points:
        raise ValueError(
            "OpenSpiel has no rule like card_points: its only choice is J♦ at −10, and these rules "
            f"change {labels(rules.card_points)}."
        )
    if rules.no_trick_bonus not in (0, _BONUS_POINTS):
        raise ValueError(
            f"OpenSpiel has no rule like no_trick_bonus={rules.no_trick_bonus}: its bonus is "
            f"{_BONUS_POINTS}."
        )
    same = {theirs: getattr(rules, ours) for theirs, ours in _SAME.items()}
    opposite = {theirs: not getattr(rules, ours) for theirs, ours in _OPPOSITE.items()}
    return pyspiel.load_game(
        "hearts", same | opposite | {_BONUS_PARAMETER: rules.no_trick_bonus > 0}
    )


def rules_of(game: pyspiel.Game) -> Rules:
    if (name := game.get_type().short_name) != "hearts":
        raise ValueError(f"These players know OpenSpiel's hearts, not its {name}.")
    parameters = game.get_parameters()
    unmapped = [
        f"{name}={value}"
        for name, value in parameters.items()
        if name not in (*_SAME, *_OPPOSITE, _BONUS_PARAMETER)
        and value != _default_parameters().get(name)
    ]
    if unmapped:
        raise ValueError(f"hearts-widget has no rule like OpenSpiel's {' or '.join(unmapped)}.")
    options = {ours: parameters[theirs] for theirs, ours in _SAME.items()}
    options |= {ours: not parameters[theirs] for theirs, ours in _OPPOSITE.items()}
    return Rules(**options, no_trick_bonus=_BONUS_POINTS * parameters[_BONUS_PARAMETER])


@cache
def _default_parameters() -> dict[str, object]:
    return dict(pyspiel.load_game("hearts").get_parameters())


def imagined_state(view: View, rng: random.Random) -> pyspiel.State:
    """A state with the View's seat to act. OpenSpiel wants all four hands, so three are drawn."""
    game = load_game(view.rules)
    if view.start.gone:
        raise ValueError(
            "OpenSpiel cannot start from this position: it replays a deal from the first card, "
            "and this one does not say who played the cards that are gone."
        )
    deal = view.sample(rng).deal
    hands = [list(hand) for hand in deal.hands]
    for seat, card in view.start.trick.plays:
        hands[seat].append(card)
    if view.is_passing:  # in OpenSpiel, seats pass in turn
        passes = [rng.sample(hand, PASS_SIZE) for hand in hands[: view.seat]]
    else:
        passes = [list(deal.passed_by(seat)) for seat in SEATS]
    state = game.new_initial_state()
    state.apply_action(_DIRECTIONS.index(deal.pass_direction))
    for cards in (*zip(*hands, strict=True), *passes, view.played):
        for card in cards:
            state.apply_action(ACTIONS[card])
    return state


def view_of(state: pyspiel.State) -> tuple[View, list[Card]]:
    """What the player to act knows, and the cards that it has picked for an unfinished pass."""
    rules = rules_of(state.get_game())
    if not state.is_player_node():
        stage = "is over" if state.is_terminal() else "is still being dealt"
        raise ValueError(f"Nobody has a move to choose: the deal {stage}.")
    first, *actions = state.history()
    direction, cards = _DIRECTIONS[first], [DECK[action] for action in actions]
    dealt, moves = cards[: len(DECK)], cards[len(DECK) :]
    if direction != "hold":  # OpenSpiel 2.0 draws a direction even with pass_cards=False
        rules = replace(rules, passing=True)
    match = Match(
        seed=0, rules=rules, hands=[dealt[seat::4] for seat in SEATS], first_pass=direction
    )
    is_passing = direction != "hold" and len(moves) < PASS_SIZE * len(SEATS)
    whole = len(moves) - (len(moves) % PASS_SIZE if is_passing else 0)
    return match.after(moves[:whole]).view(state.current_player()), moves[whole:]
