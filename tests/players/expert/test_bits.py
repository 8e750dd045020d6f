import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.players.expert import bits
from hearts_widget.players.expert.network import unpack

masks = st.sets(st.sampled_from(bits.POSITIONS)).map(lambda places: sum(1 << at for at in places))


def ranks(mask):
    return [[rank for rank in range(13) if mask >> (16 * suit + rank) & 1] for suit in range(4)]


@given(masks)
def test_counts_and_ranges_match_the_slow_way(cards):
    suits = ranks(cards)
    assert bits.count(cards) == cards.bit_count()
    assert ranks(bits.unary_lengths(cards)) == [list(range(len(suit))) for suit in suits]
    assert ranks(bits.whole_suits(cards)) == [list(range(13 * bool(suit))) for suit in suits]
    assert ranks(bits.below_lowest(cards)) == [list(range(min(s, default=13))) for s in suits]
    assert ranks(bits.up_to_highest(cards)) == [list(range(max(s, default=-1) + 1)) for s in suits]


@given(masks, masks)
def test_closing_gaps_ranks_cards_among_the_live_ones(cards, live):
    expected = [
        [place for place, rank in enumerate(alive) if rank in suit]
        for suit, alive in zip(ranks(cards), ranks(live), strict=True)
    ]
    assert ranks(bits.close_gaps([cards], live)[0]) == expected


@given(masks)
def test_unpacking_gives_one_bit_a_card(cards):
    assert unpack(np.array([cards]))[0].tolist() == [cards >> at & 1 for at in bits.POSITIONS]
