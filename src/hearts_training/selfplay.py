"""Plays a batch of deals with the current policy and works out what each move was worth."""

from typing import NamedTuple

import torch
from torch import Tensor

from hearts_training.model import TorchNetworks, bit_position, log_policy, unpack
from hearts_widget.players.expert import engine, features
from hearts_widget.players.expert.bits import DECK, choose
from hearts_widget.players.expert.engine import EAGER, SLOPPY, TIMID, Deals
from hearts_widget.players.expert.network import POINTS_A_UNIT

# Sparring partners keep the policy and its beliefs from assuming that everyone plays as it does.
# A seat knows only its own style.
STYLE_SHARES = (0.5, 0.12, 0.22, 0.16)
SHARE_OF_MIXED_TABLES = 0.45
MOON_BONUS = 15
SLOPPINESS = 0.3

RULE_SHARES = {engine.JACK_COUNTS: 0.2, engine.QUEEN_BREAKS: 0.25, engine.FIRST_TRICK_POINTS: 0.2}
# In a search, the value network is told only of the passes that the searcher saw.
SHARE_OF_HIDDEN_PASSES = 0.4
TRACE_DECAY = 0.92
CARDS_WITH_A_CHOICE = 48


class Moves(NamedTuple):
    """A row for each move. Points are costs, so lower is better."""

    seat_view: Tensor
    value_inputs: Tensor
    hidden_hands: Tensor
    card: Tensor
    log_chance: Tensor
    turn: Tensor
    is_choice: Tensor
    is_on_policy: Tensor
    affects_points: Tensor
    points_so_far: Tensor  # points against the table so far, by seat
    forecast: Tensor  # the value network's estimate of the final cost, by seat


class Experience(NamedTuple):
    moves: Moves
    advantage: Tensor
    still_to_come: Tensor  # the value network's target, the mover first
    moon_share: float


def random_deals(size: int, device: torch.device) -> Deals:
    """Deal new hands under mixed rules, passes and styles."""
    seats = torch.rand(size, 52, device=device).argsort(dim=1) // 13
    cards = 1 << bit_position(torch.arange(52, device=device))
    rules = sum(
        flag * (torch.rand(size, device=device) < share) for flag, share in RULE_SHARES.items()
    )
    offset = torch.randint(4, (size,), device=device)
    deals = engine.start(((seats & 1) * cards).sum(1), ((seats >> 1) * cards).sum(1), rules, offset)
    styles = torch.tensor(STYLE_SHARES, device=device).multinomial(4 * size, replacement=True)
    packed = (styles.view(size, 4) << torch.arange(0, 8, 2, device=device)).sum(1)
    return deals._replace(styles=packed * (torch.rand(size, device=device) < SHARE_OF_MIXED_TABLES))


def _style(deals: Deals, seat: Tensor | int) -> Tensor:
    style: Tensor = (deals.styles >> 2 * seat) & 3
    return style


def _rotate_seats(by_seat: Tensor, first: Tensor) -> Tensor:
    return by_seat.gather(1, (first[:, None] + torch.arange(4, device=first.device)) & 3)


def _final_costs(deals: Deals) -> Tensor:
    costs = []
    for seat, plain in enumerate(engine.against_the_table(engine.points(deals))):
        style = _style(deals, seat)
        timid = (4 * engine.points_taken(deals, seat) - 26) / 3
        bonus = MOON_BONUS * (style == EAGER) * engine.shot_moon(deals, seat)
        costs.append(torch.where(style == TIMID, timid, plain - bonus))
    return torch.stack(costs, dim=1)


def _choose_move(networks: TorchNetworks, deals: Deals, known_passes: Tensor) -> Moves:
    seat_view = torch.stack(features.seat_view(deals), dim=1)
    as_known = deals._replace(passed=deals.passed & known_passes)
    value_inputs = torch.stack(features.value_inputs(as_known), dim=1)
    legal = seat_view[:, features.LEGAL_WORD]
    log_chances = log_policy(networks.policy(seat_view), legal)
    is_sloppy = _style(deals, deals.turn) == SLOPPY
    slips = is_sloppy & (torch.rand(legal.shape, device=legal.device) < SLOPPINESS)
    gumbel = -(-torch.rand_like(log_chances).clamp(1e-10, 1 - 1e-7).log()).log()
    preference = log_chances * ~slips[:, None] + gumbel
    card = preference.masked_fill(~unpack(legal), -torch.inf).argmax(dim=1)
    so_far = [engine.points_taken(deals, seat) for seat in range(4)]
    points_so_far = torch.stack(engine.against_the_table(so_far), dim=1)
    to_come = networks.value(value_inputs)[:, :4] * POINTS_A_UNIT
    hidden = [engine.owned(deals, deals.turn + step) & deals.held for step in (1, 2, 3)]
    affects_points = ~engine.is_settled(deals)
    return Moves(
        seat_view=seat_view,
        value_inputs=value_inputs,
        hidden_hands=torch.stack(hidden, dim=1),
        card=card,
        log_chance=log_chances.gather(1, card[:, None])[:, 0],
        turn=deals.turn,
        is_choice=affects_points & ((legal & (legal - 1)) != 0),
        is_on_policy=~is_sloppy,
        affects_points=affects_points,
        points_so_far=points_so_far,
        forecast=points_so_far + _rotate_seats(to_come, -deals.turn),
    )


def _play(fields: tuple[Tensor, ...], card: Tensor) -> tuple[Tensor, ...]:
    # Plain tuples, because torch.compile 2.11 garbles a NamedTuple that comes from `_replace`.
    return (*engine.play(Deals(*fields), card),)


class SelfPlay:
    def __init__(self, networks: TorchNetworks, device: torch.device) -> None:
        self._networks = networks
        self._device = device
        on_cpu = device.type == "cpu"
        self._choose_move = torch.compile(_choose_move, dynamic=False, disable=on_cpu)
        self._play = torch.compile(_play, dynamic=False, disable=on_cpu)

    @torch.no_grad()
    def __call__(self, size: int) -> Experience:
        deals = random_deals(size, self._device)
        known_passes = torch.full_like(deals.held, DECK)
        history = []
        for seat in range(4):
            deals = deals._replace(turn=choose(deals.passing, seat, deals.turn))
            for _ in range(3):
                move = self._choose_move(self._networks, deals, known_passes)
                history.append(move._replace(affects_points=deals.passing != 0))
                deals = engine.pick(deals, 1 << bit_position(move.card))
        deals = engine.exchange(deals)

        searcher = torch.randint_like(deals.turn, 4)
        seen = engine.owned(deals, searcher) | engine.owned(deals, searcher + deals.offset)
        is_hidden = torch.rand(size, device=self._device) < SHARE_OF_HIDDEN_PASSES
        known_passes = torch.where(is_hidden, seen, known_passes)
        for _ in range(CARDS_WITH_A_CHOICE):
            history.append(self._choose_move(self._networks, deals, known_passes))
            deals = Deals(*self._play(tuple(deals), 1 << bit_position(history[-1].card)))
        for _ in range(52 - CARDS_WITH_A_CHOICE):
            deals = engine.play(deals, engine.hand(deals))
        return _estimate_advantages(history, deals)


def _estimate_advantages(history: list[Moves], finished: Deals) -> Experience:
    """Run generalised advantage estimation for all four seats at once."""
    final = _final_costs(finished)
    ahead, outcomes = final, []
    for move in reversed(history):
        outcomes.append(ahead)
        blended = torch.lerp(move.forecast, ahead, TRACE_DECAY)
        ahead = torch.where(move.affects_points[:, None], blended, ahead)
    outcome = torch.cat(outcomes[::-1])
    moves = Moves(*(torch.cat(column) for column in zip(*history, strict=True)))
    moons = torch.stack([engine.shot_moon(finished, seat) for seat in range(4)]).any(dim=0)
    return Experience(
        moves=moves,
        advantage=(moves.forecast - outcome).gather(1, moves.turn[:, None])[:, 0],
        still_to_come=_rotate_seats(outcome - moves.points_so_far, moves.turn),
        moon_share=float(moons[finished.styles == 0].float().mean()),
    )
