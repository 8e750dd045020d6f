"""The trained networks, run with NumPy. `hearts_training` makes their weights."""

import operator
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from hearts_widget.players.expert import features
from hearts_widget.players.expert.bits import LANE, POSITIONS, Ints

WEIGHTS = Path(__file__).with_name("weights.npz")
READERS = Path(__file__).with_name("readers.npz")
ADAPTED = Path(__file__).with_name("adapted.npz")
GENERAL = Path(__file__).with_name("general.npz")
GENERAL_LAYERS = ("suit", "hand", "situation", "own_suit", "plan", "card", "middle", "last.exit")
READER_LAYERS = (
    *(f"imitation.{name}" for name in ("card", "situation", "middle", "exit")),
    *(
        f"beliefs.{name}"
        for name in ("choice", "meaning", "worth", "sums", "card", "seat", "middle", "exit")
    ),
)
NORM_EPSILON = 1e-5
# The value network's outputs are in tens of points, to keep them near one.
POINTS_A_UNIT = 10.0
CARD_MASKS = 1 << np.array(POSITIONS, dtype=np.int64)

Floats = NDArray[np.floating[Any]]

multiply: Callable[[Floats, Floats], Floats] = operator.matmul
"""The networks' matrix product. A live page replaces it, since NumPy has no BLAS there."""


class WeightsError(RuntimeError):
    """Expert's weights file is missing or damaged."""


def unpack(words: Ints) -> NDArray[np.uint8]:
    """Unpack masks of shape (...) into zeros and ones of shape (..., 52)."""
    octets = np.ascontiguousarray(words, dtype="<i8").view(np.uint8)
    lanes = np.unpackbits(octets, bitorder="little").reshape(-1, LANE)
    return lanes[:, :13].reshape(*np.shape(words), len(POSITIONS))


def _normalise(stream: Floats) -> Floats:
    mean_square = np.einsum("ij,ij->i", stream, stream) / stream.shape[1]
    normalised: Floats = stream * (mean_square[:, None] + NORM_EPSILON) ** -0.5
    return normalised


_find_thread_pools = cache(ThreadpoolController)
_thread_limit_lock = threading.RLock()


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Hold BLAS to one thread. On a busy machine, threads slow small products severalfold."""
    with _thread_limit_lock, _find_thread_pools().limit(limits=1, user_api="blas"):
        yield


class ResidualNet:
    """A residual stack of gated layers, whose input is words of bits."""

    def __init__(self, arrays: Mapping[str, Any], name: str, words: int) -> None:
        def matrix(layer: str) -> Floats:
            key = f"{name}.{layer}.weight"
            return np.ascontiguousarray(arrays[key].T * arrays[f"{key}.step"], dtype=np.float32)

        def affine(layer: str) -> tuple[Floats, Floats]:
            return matrix(layer), arrays[f"{name}.{layer}.bias"]

        depth = len({key.split(".")[2] for key in arrays if key.startswith(f"{name}.ups.")})
        self._entry = affine("entry")
        self._blocks = [(*affine(f"ups.{n}"), matrix(f"downs.{n}")) for n in range(depth)]
        self._exit = affine("exit")
        if len(self._entry[0]) != words * len(POSITIONS):
            raise ValueError(f"its {name} network was trained on other features")
        self(np.zeros((1, words), dtype=np.int64))  # Layers that do not fit together fail here.

    def __call__(self, words: Ints) -> Floats:
        """Run the network on words of shape (deals, words)."""
        inputs = unpack(words).reshape(len(words), len(self._entry[0])).astype(np.float32)
        stream = multiply(inputs, self._entry[0]) + self._entry[1]
        for up, bias, down in self._blocks:
            both = multiply(_normalise(stream), up)
            both += bias
            stream += multiply(np.maximum(both[:, : len(down)], 0) * both[:, len(down) :], down)
        outputs: Floats = multiply(_normalise(stream), self._exit[0]) + self._exit[1]
        return outputs


class Networks(NamedTuple):
    policy: ResidualNet
    """Takes `features.seat_view`. Gives 52 move logits, then 52 for each other seat's cards."""
    quick: ResidualNet
    """Takes `features.quick_inputs`. Imitates the policy's 52 move logits cheaply."""
    adapted: ResidualNet
    """Takes `features.adapted_inputs`. It is the quick network, retrained to beat habits."""
    value: ResidualNet
    """Takes `features.value_inputs`. Gives each seat's points still to come, the mover first."""
    readers: Mapping[str, Floats]
    """The weights of `imitation.scores` and `clues.log_weights`."""
    general: Mapping[str, Floats]
    """The weights of `general.scores`. The other networks know only the standard values."""


def input_rows(words: Sequence[Ints]) -> Ints:
    """Turn a list of words, each with an entry a deal, into a network's input."""
    return np.array(words, dtype=np.int64).reshape(len(words), -1).T


def softmax(logits: Floats, axis: int = -1) -> Floats:
    weights = np.exp(logits - logits.max(axis=axis, keepdims=True))
    chances: Floats = weights / weights.sum(axis=axis, keepdims=True)
    return chances


def legal_logits(outputs: Floats, legal: Ints) -> Floats:
    return np.where(unpack(legal), outputs[:, : len(POSITIONS)], -np.inf)


def networks() -> Networks:
    """Return the shipped networks, which are read once."""
    return load(WEIGHTS, READERS, ADAPTED, GENERAL)


@cache
def load(weights: Path, readers: Path, adapted: Path, general: Path) -> Networks:
    small = _plain_layers(readers, READER_LAYERS), _plain_layers(general, GENERAL_LAYERS)
    with _open_arrays(weights) as arrays:
        policy = ResidualNet(arrays, "policy", features.POLICY_WORDS)
        quick = ResidualNet(arrays, "quick", features.QUICK_WORDS)
        value = ResidualNet(arrays, "value", features.VALUE_WORDS)
    with _open_arrays(adapted) as changes:
        return Networks(policy, quick, adapted_network(arrays, changes), value, *small)


def _plain_layers(path: Path, layers: Sequence[str]) -> dict[str, Floats]:
    with _open_arrays(path) as arrays:
        if missing := [name for name in layers if f"{name}.weight" not in arrays]:
            raise KeyError(missing[0])
        return {name: arrays[name].astype(np.float32) for name in arrays}


def padded_quick_arrays(weights: Mapping[str, Any]) -> dict[str, Any]:
    """Return the quick network's arrays, with zeros for the adapted network's extra inputs."""
    arrays = {key: weights[key] for key in weights if key.startswith("quick.")}
    more = (features.ADAPTED_WORDS - features.QUICK_WORDS) * len(POSITIONS)
    arrays["quick.entry.weight"] = np.pad(arrays["quick.entry.weight"], ((0, 0), (0, more)))
    return arrays


def adapted_network(weights: Mapping[str, Any], changes: Mapping[str, Any]) -> ResidualNet:
    """Build the adapted network. It is stored as changes to the quick one, at half the size."""
    arrays = {
        key: array if key.endswith(".step") else array.astype(np.float32) + changes[key]
        for key, array in padded_quick_arrays(weights).items()
    }
    return ResidualNet(arrays, "quick", features.ADAPTED_WORDS)


@contextmanager
def _open_arrays(path: Path) -> Iterator[Mapping[str, Any]]:
    """Read a file's arrays. A fault, here or in the `with` block, becomes a WeightsError."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("some of its numbers are not finite")
        yield arrays
        return
    except FileNotFoundError:
        problem = "is missing"
    except KeyError as error:
        problem = f"is damaged (it lacks {error})"
    except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        problem = f"is damaged ({error})"
    raise WeightsError(f"Expert's weights file {path} {problem}. Reinstall hearts-widget.")
