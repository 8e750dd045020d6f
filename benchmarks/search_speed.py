"""How fast a search can use a Deal, beside the same work on OpenSpiel driven from Python.

    python benchmarks/search_speed.py [--rounds 40]

Both start at the first lead of a held deal, with other hidden hands each time. The kinds of work
take turns, so that load falls on all alike, and each rate is the median over rounds, in CPU time.
"""

import argparse
import random
import statistics
import time
from dataclasses import replace
from functools import partial

from hearts_widget import Classic, Match, MonteCarlo, Rules, TreeSearch
from hearts_widget.bridges.spiel_states import imagined_state

DEALS_A_ROUND = 100


def first_lead(deal_number):
    match, player = Match(seed=0, rules=Rules(passing=False, target=10**9)), Classic()
    while len(match.deals) < deal_number:
        match = match.after(player(match.view(match.turn)).move)
    return match.view(match.turn)


def openspiel_playout(state, rng):
    state = state.clone()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return state.returns()


def openspiel_move_by_move(state, rng):
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
    return state.returns()


def deal_playout(deal, rng):
    return deal.play_out(rng).points


def deal_move_by_move(deal, rng):
    while not deal.is_over:
        deal = deal.after(rng.choice(deal.legal()))
    return deal.points


def imagine_and_play(view, rng):
    return deal_move_by_move(view.imagine(rng), rng)


def deals_a_second(work, make, rng):
    starts = [make(rng) for _ in range(DEALS_A_ROUND)]
    began = time.process_time()
    for start in starts:
        work(start, rng)
    return DEALS_A_ROUND / (time.process_time() - began)


def milliseconds_a_move(search):
    match, player, times = Match(seed=0), Classic(), []
    while len(match.deals) <= 4:
        view = match.view(match.turn)
        if not view.is_passing and len(view.legal) > 1:
            began = time.process_time()
            search(view)
            times.append(1000 * (time.process_time() - began))
        match = match.after(player(view).move)
    return statistics.mean(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=40)
    rng, early, twelfth = random.Random(0), first_lead(1), first_lead(12)
    # The same cards, in two new Views, so that each pays for its own counting in every round.
    first, late = (
        replace(early),
        replace(early, past_deals=twelfth.past_deals, scores=twelfth.scores),
    )
    state = partial(imagined_state, early)
    kinds = {
        "OpenSpiel, apply_action": (openspiel_playout, state),
        "play_out": (deal_playout, early.imagine),
        "OpenSpiel, child": (openspiel_move_by_move, state),
        "legal and after": (deal_move_by_move, early.imagine),
        "imagine, legal and after": (imagine_and_play, lambda _: first),
        "The same in deal 12": (imagine_and_play, lambda _: late),
    }
    rounds = [
        [deals_a_second(work, make, rng) for work, make in kinds.values()]
        for _ in range(parser.parse_args().rounds)
    ]
    rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for place, name in enumerate(kinds):
        ratio = f"  {rates[place] / rates[place - 1]:.2f} times the line above" * (place % 2)
        print(f"{name:<26}{rates[place]:8,.0f} deals a second{ratio}")
    for search in (MonteCarlo(), TreeSearch()):
        print(f"{type(search).__name__:<26}{milliseconds_a_move(search):8.1f} ms a choice")


if __name__ == "__main__":
    main()
