import pytest

from hearts_widget import Expert, Match, Rules, Seat
from hearts_widget.players import BUILT_INS, ask, make_bot
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.encoding import known_deal, to_cards

FACTS = {
    "leader": "north",
    "trick": "KS 2S",
    "taken": {"west": "2H 5H JD", "east": "7H"},
    "voids": {"east": "C"},
    "rules": Rules(jack_of_diamonds=True),
}


def position(seed):
    return Match.from_position("QS 4S 9H 3D 8C", seed=seed, **FACTS)


@pytest.mark.parametrize("name", BUILT_INS)
def test_every_built_in_player_finishes_the_deal(name):
    match, bot = position(1), make_bot(name)
    while len(match.deals) == 1:
        match = match.after(ask(bot, match.view(match.turn)).move)
    assert sum(match.scores) == 16


def test_the_engine_agrees_with_the_view_at_every_turn():
    match = position(2)
    while len(match.deals) == 1:
        view = match.view(match.turn)
        deal = known_deal(view)
        assert to_cards(engine.legal(deal)) == view.legal
        for seat in Seat:
            assert engine.points_taken(deal, seat) == view.rules.points_of(view.taken[seat])
            flags = (deal.voids >> 16 * lane + seat & 1 for lane in range(4))
            assert {s for s, flag in zip("CDHS", flags, strict=True) if flag} == view.voids[seat]
        match = match.after(view.legal[-1])


def test_expert_drops_the_queen_whatever_is_hidden_and_believes_only_what_can_be():
    first, second = (Expert()(position(seed).view("south")) for seed in (1, 2))
    assert first == second and first.move == "QS"
    view = first.view
    assert set(first.beliefs) == set(view.unseen)
    assert {first.beliefs[card]["east"] for card in view.unseen if card.suit == "C"} == {0}
    for seat in (1, 2, 3):
        held = sum(chances[seat] for chances in first.beliefs.values())
        assert held == pytest.approx(view.hand_sizes[seat])
