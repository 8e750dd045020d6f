"""The three networks in PyTorch. `hearts_widget.players.expert.network` runs them in NumPy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from hearts_widget.players.expert import features
from hearts_widget.players.expert.bits import POSITIONS
from hearts_widget.players.expert.network import NORM_EPSILON

WIDTH = 384
_CPU_HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(key) for key in ("avx512_bf16", "bf16"))


def has_fast_bfloat16(tensor: Tensor) -> bool:
    return tensor.is_cuda or (tensor.is_cpu and _CPU_HAS_BFLOAT16)


def unpack(words: Tensor) -> Tensor:
    """Unpack masks of shape (...) into booleans of shape (..., 52)."""
    cards = torch.arange(len(POSITIONS), device=words.device)
    return ((words[..., None] >> bit_position(cards)) & 1).bool()


def bit_position(card: Tensor) -> Tensor:
    return card + 3 * (card // 13)


def _normalise(stream: Tensor) -> Tensor:
    return functional.rms_norm(stream, stream.shape[-1:], eps=NORM_EPSILON)


class TorchResidualNet(nn.Module):
    """A residual stack of gated layers, whose input is words of bits."""

    def __init__(self, words: int, width: int, blocks: int, outputs: int) -> None:
        super().__init__()
        hidden = 2 * width // 3
        self.entry = nn.Linear(words * len(POSITIONS), width)
        self.ups = nn.ModuleList(nn.Linear(width, 2 * hidden) for _ in range(blocks))
        self.downs = nn.ModuleList(nn.Linear(hidden, width, bias=False) for _ in range(blocks))
        self.exit = nn.Linear(width, outputs)
        nn.init.normal_(self.entry.weight, std=0.06)
        nn.init.zeros_(self.exit.weight)

    def forward(self, words: Tensor) -> Tensor:
        with torch.autocast(words.device.type, torch.bfloat16, enabled=has_fast_bfloat16(words)):
            stream = self.entry(unpack(words).flatten(1).float())
            for up, down in zip(self.ups, self.downs, strict=True):
                gate, signal = up(_normalise(stream)).chunk(2, dim=1)
                stream = stream + down(gate.relu() * signal)
            outputs: Tensor = self.exit(_normalise(stream))
        return outputs.float()


class TorchNetworks(nn.Module):
    """The policy, quick and value networks, sized so that all three fit in 3 MB."""

    def __init__(self) -> None:
        super().__init__()
        # 52 logits for the move, then 52 for each other seat holding the card.
        self.policy = TorchResidualNet(features.POLICY_WORDS, WIDTH, 4, 4 * 52)
        # Imitates the policy at a sixth of the cost, to play imagined deals out. Here and in the
        # value, spare outputs round the size up to what a GPU multiplies quickly.
        self.quick = TorchResidualNet(features.QUICK_WORDS, WIDTH // 2, 2, 56)
        # What the rest of the deal will cost each seat, the mover first.
        self.value = TorchResidualNet(features.VALUE_WORDS, WIDTH, 3, 8)


def log_policy(logits: Tensor, legal: Tensor) -> Tensor:
    return logits[:, :52].masked_fill(~unpack(legal), -1e4).log_softmax(dim=1)
