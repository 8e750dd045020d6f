import numpy as np
import pytest

from hearts_widget import Expert, HeartsWidget
from hearts_widget.players.expert import network

SHIPPED = network.WEIGHTS.read_bytes()


@pytest.fixture
def weights(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "WEIGHTS", tmp_path / "weights.npz")
    return network.WEIGHTS


def test_the_shipped_weights_are_within_three_megabytes():
    assert sum(file.stat().st_size for file in network.WEIGHTS.parent.glob("*.npz")) <= 3_000_000


@pytest.mark.parametrize("kept", [0, 30_000])
@pytest.mark.parametrize("name", ["READERS", "ADAPTED", "GENERAL"])
def test_a_damaged_small_file_is_named(name, kept, tmp_path, monkeypatch):
    shipped = getattr(network, name)
    (tmp_path / shipped.name).write_bytes(shipped.read_bytes()[:kept])
    monkeypatch.setattr(network, name, tmp_path / shipped.name)
    with pytest.raises(network.WeightsError, match=f"{shipped.name} is damaged"):
        Expert()


def test_a_missing_file_is_named_and_nothing_plays_instead(weights):
    for make in (Expert, lambda: HeartsWidget(seed=1, players="expert")):
        with pytest.raises(network.WeightsError, match=r"weights\.npz is missing"):
            make()


@pytest.mark.parametrize(
    "damaged",
    [
        b"",
        b"version 1 of a pointer to a large file",
        SHIPPED[:100_000],
        SHIPPED[:50_000] + bytes(100) + SHIPPED[50_100:],
    ],
    ids=["empty", "text", "cut short", "overwritten"],
)
def test_a_damaged_file_is_named(weights, damaged):
    weights.write_bytes(damaged)
    with pytest.raises(network.WeightsError, match=r"weights\.npz is damaged"):
        Expert()


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("value.exit.bias", None),
        ("value.ups.0.bias", None),
        ("policy.entry.bias", lambda bias: bias * np.nan),
        ("policy.ups.0.bias", lambda bias: bias[:-1]),
        ("quick.entry.weight", lambda matrix: matrix[:, 52:]),
        ("quick.exit.bias", lambda bias: bias.astype(object)),
    ],
)
def test_a_file_with_the_wrong_contents_is_named(name, change, request):
    with np.load(network.WEIGHTS) as archive:
        arrays = dict(archive)
    original = arrays.pop(name)
    np.savez(
        request.getfixturevalue("weights"), **arrays, **({name: change(original)} if change else {})
    )
    with pytest.raises(network.WeightsError, match="is damaged"):
        Expert()
