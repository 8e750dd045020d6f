"""The moves worth searching, with the policy's chance of choosing each."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from hearts_widget.players.expert import engine
from hearts_widget.players.expert.engine import Deals, Values
from hearts_widget.players.expert.network import CARD_MASKS, Floats, legal_logits, softmax

BEAM_WIDTH = 10
_MASKS: list[int] = CARD_MASKS.tolist()


def likely_plays(deal: Deals, logits: Floats, values: Values) -> Counter[int]:
    """Give each legal card its chance. Equal cards count as one, under the policy's favourite."""
    legal = engine.legal(deal)
    chances = softmax(legal_logits(logits[None].astype(np.float64), np.array([legal])))[0]
    chance_of = dict(zip(_MASKS, chances.tolist(), strict=True))
    return Counter(
        {
            max(run, key=chance_of.__getitem__): sum(chance_of[card] for card in run)
            for run in _runs_of_equals(deal, legal, values)
        }
    )


def _runs_of_equals(deal: Deals, legal: int, values: Values) -> list[list[int]]:
    runs = dict.fromkeys(
        engine.equals(deal, card, values) & legal for card in _MASKS if card & legal
    )
    return [[card for card in _MASKS if card & run] for run in runs]


def likely_passes(deal: Deals, policy: Callable[[Deals], Floats]) -> Counter[int]:
    """Give passes their chances, by a beam search over the policy's three picks."""
    beam: Counter[int] = Counter({0: 1})
    for _ in range(3):
        likeliest = beam.most_common(BEAM_WIDTH)
        picks = np.array([picked for picked, _ in likeliest], dtype=np.int64)
        deals = engine.pick(Deals(*(picks * 0 + field for field in deal)), picks)
        logits = legal_logits(policy(deals), engine.legal(deals))
        beam = Counter()
        for (picked, reach), chances in zip(likeliest, softmax(logits.astype(float)), strict=True):
            for index in np.flatnonzero(chances):
                beam[picked | _MASKS[index]] += reach * chances[index]
    return beam
