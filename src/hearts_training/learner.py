"""One pass of proximal policy optimisation over a batch of self-play."""

import torch
from torch import Tensor

from hearts_training.model import TorchNetworks, log_policy, unpack
from hearts_training.optimiser import Optimiser
from hearts_training.selfplay import Experience
from hearts_widget.players.expert import features
from hearts_widget.players.expert.network import POINTS_A_UNIT

CLIP = 0.2
# The policy and the beliefs share a network; this is what a nat of belief is worth, in points.
BELIEF_WEIGHT = 1.5
REPORTED = ("entropy", "drift", "belief_loss", "imitation_loss", "value_error")


def _losses(
    networks: TorchNetworks,
    experience: Experience,
    choices: Tensor,
    positions: Tensor,
    temperature: Tensor,
) -> tuple[Tensor, Tensor]:
    moves = experience.moves
    seat_view = moves.seat_view[choices]
    legal = seat_view[:, features.LEGAL_WORD]
    outputs = networks.policy(seat_view)
    log_chances = log_policy(outputs, legal)
    chances = log_chances.exp()
    entropy = -(chances * log_chances).sum(dim=1).mean()
    log_ratio = log_chances.gather(1, moves.card[choices, None])[:, 0] - moves.log_chance[choices]
    log_ratio = log_ratio * moves.is_on_policy[choices]
    ratio, advantage = log_ratio.exp(), experience.advantage[choices]
    gain = torch.minimum(
        ratio.clamp(max=3) * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage
    )

    holders = unpack(moves.hidden_hands[choices])
    log_beliefs = outputs[:, 52:].unflatten(1, (3, 52)).log_softmax(dim=1)
    belief_loss = -(log_beliefs * holders).sum() / holders.sum()

    # An imagined opponent's pass is usually unknown, so the quick network learns to do without.
    half = len(choices) // 2
    quick_words = seat_view[:half, : features.QUICK_WORDS].clone()
    quick_words[::2, features.PASSED_WORD] = 0
    imitation = log_chances[:half].detach() - log_policy(networks.quick(quick_words), legal[:half])
    imitation_loss = (chances[:half].detach() * imitation).sum(dim=1).mean()

    estimate = networks.value(moves.value_inputs[positions])[:, :4] * POINTS_A_UNIT
    value_loss = (estimate - experience.still_to_come[positions]).square().mean()

    policy_loss = -gain.mean() - temperature * entropy + BELIEF_WEIGHT * belief_loss
    drift = (ratio - 1 - log_ratio).mean()
    report = torch.stack([entropy, drift, belief_loss, imitation_loss, value_loss.sqrt()])
    return policy_loss + imitation_loss + value_loss / POINTS_A_UNIT, report.detach()


def _shuffled_rows(wanted: Tensor) -> Tensor:
    rows = wanted.nonzero()[:, 0]
    return rows[torch.randperm(len(rows), device=rows.device)]


class Learner:
    def __init__(self, networks: TorchNetworks, device: torch.device) -> None:
        self._networks = networks
        self._losses = torch.compile(_losses, dynamic=False, disable=device.type == "cpu")
        self.optimiser = Optimiser(networks.named_parameters())

    def __call__(
        self, experience: Experience, minibatch: int, rate: float, temperature: float
    ) -> dict[str, float]:
        """Learn from each choice once. `temperature` is the entropy bonus, in points a nat."""
        choices = _shuffled_rows(experience.moves.is_choice)
        positions = _shuffled_rows(experience.moves.affects_points)
        bonus = torch.tensor(temperature, device=choices.device)
        reports = []
        for start in range(0, len(choices) - minibatch + 1, minibatch):
            rows = slice(start, start + minibatch)
            loss, report = self._losses(
                self._networks, experience, choices[rows].clone(), positions[rows].clone(), bonus
            )
            torch.autograd.backward(loss)
            self.optimiser.step(rate)
            reports.append(report)
        return dict(zip(REPORTED, torch.stack(reports).mean(dim=0).tolist(), strict=True))
