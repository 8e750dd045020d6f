"""Deals played by the real players that Expert's habits imitate."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hearts_training import styles
from hearts_widget.core import SEATS, Match, Rules, Seat, receiver
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players import BUILT_INS, Bot, ask
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.encoding import MASKS, rule_flags, to_mask
from hearts_widget.players.expert.engine import Deals
from hearts_widget.players.expert.habits import HABITS
from hearts_widget.players.expert.play_history import PlayHistory, stack

# Classic has the most rules to learn, and sits at the default table.
SHARES = {"classic": 8.0, "strong": 2.5, "shooter": 1.5, "highest": 0.5, "lowest": 0.5}
SHARE_OF_CLASSIC_TABLES = 0.2
# Benchmarks use lower seeds.
FIRST_SEED = 10**12


def play(numbers: Iterable[int]) -> Ints:
    """Play a deal for each number. A row has the rules, offset, habits, hands, passes and cards."""
    names = [habit.name for habit in HABITS]
    bots: list[Bot] = [BUILT_INS[n]() if n in BUILT_INS else getattr(styles, n) for n in names]
    rows = []
    for number in numbers:
        rng = random.Random(number)
        rules = Rules(
            jack_of_diamonds=rng.random() < 0.15,
            queen_breaks_hearts=rng.random() < 0.15,
            points_on_first_trick=rng.random() < 0.1,
            must_break_hearts=rng.random() > 0.1,
        )
        habits = rng.choices(range(len(names)), [SHARES.get(name, 1) for name in names], k=4)
        if rng.random() < SHARE_OF_CLASSIC_TABLES:
            habits = rng.sample([names.index("strong"), *[names.index("classic")] * 3], 4)
        match = Match(seed=FIRST_SEED + number, rules=rules, first_pass=rng.choice(DIRECTIONS))
        while not (deal := match.deals[0]).is_over:
            seat = match.waiting[0]
            match = match.after(ask(bots[habits[seat]], match.view(seat)).move)
        rows.append(
            [
                rule_flags(rules),
                int(receiver(Seat.SOUTH, deal.pass_direction)),
                *habits,
                *map(to_mask, deal.hands),
                *(to_mask(deal.passed_by(seat)) for seat in SEATS),
                *(MASKS[card] for _, card in deal.plays),
            ]
        )
    return np.array(rows, dtype=np.int64)


class Games(NamedTuple):
    """Rows of `play`, replayed in the batched engine."""

    habits: Ints
    """The habit by seat and deal. `passes` has the same shape."""
    passes: Ints
    dealt: Deals
    states: list[Deals]
    """The state before each card, and after the last."""
    cards: Ints


def replay(rows: Ints) -> Games:
    (rules, offset), habits, hands, passes, cards = np.split(rows.T, [2, 6, 10, 14])
    dealt = engine.start(hands[1] | hands[3], hands[2] | hands[3], rules, offset)
    states = [engine.exchange(engine.pick(dealt, passes.sum(axis=0)))]
    for card in cards:
        states.append(engine.play(states[-1], card))
    return Games(habits, passes, dealt, states, cards)


def history_at(states: list[Deals], cards: Ints, played: int, watchers: Ints) -> PlayHistory:
    """Return the history of these deals after `played` cards, as `watchers` saw it."""
    before = stack(states[:played], len(watchers))
    return PlayHistory(before, cards[:played], states[played]._replace(turn=watchers))
