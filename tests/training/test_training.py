import json
import os
import random

import numpy as np
import pytest

from hearts_widget.core import SEATS, Match, Rules, receiver
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players.expert import engine, features, imitation, network
from hearts_widget.players.expert.encoding import MASKS, to_mask
from hearts_widget.players.expert.habits import HABIT_NUMBERS
from hearts_widget.players.expert.observation import Observation

from ..core.positions import play_randomly

torch = __import__("torch") if os.environ.get("CI") else pytest.importorskip("torch")

from hearts_training import (  # noqa: E402
    adapt,
    any_values,
    branches,
    fitting,
    games,
    model,
    readers,
    run,
    selfplay,
    tables,
    train_imitation,
)
from hearts_training.__main__ import main  # noqa: E402
from hearts_training.export import export  # noqa: E402
from hearts_training.learner import Learner  # noqa: E402

CPU = torch.device("cpu")


@pytest.fixture(autouse=True)
def small_networks(monkeypatch):
    monkeypatch.setattr(model, "WIDTH", 32)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def train(folder, *more):
    main([str(folder), "--deals", "48", "--batch", "24", "--device", "cpu", *more])
    return folder / "weights.npz"


def arrays(path):
    with np.load(path) as archive:
        return {name: array.tobytes() for name, array in archive.items()}


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch, capsys):
    unbroken = arrays(train(tmp_path / "unbroken"))
    assert "100%" in capsys.readouterr().err

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(run, "SECONDS_BETWEEN_CHECKPOINTS", -1)
        patch.setattr(run, "export", interrupt)
        with pytest.raises(SystemExit):
            train(tmp_path / "broken")
    assert arrays(train(tmp_path / "broken")) == unbroken
    log = (tmp_path / "broken" / "log.jsonl").read_text().splitlines()
    assert [json.loads(line)["deals"] for line in log] == [24, 48]

    with pytest.raises(SystemExit):
        train(tmp_path / "broken", "--seed", "5")
    assert "was started with seed 0, not 5" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        ([], "checkpoint.pt is damaged"),
        (["--deals", "0"], "--deals must be positive"),
        (["--rate", "nan"], "--rate must be positive"),
        (["--device", "abacus"], "cannot use --device abacus"),
    ],
)
def test_bad_input_is_named_and_the_checkpoint_is_untouched(tmp_path, capsys, more, complaint):
    (tmp_path / "checkpoint.pt").write_bytes(b"half a file")
    with pytest.raises(SystemExit):
        train(tmp_path, *more)
    assert complaint in capsys.readouterr().err
    assert (tmp_path / "checkpoint.pt").read_bytes() == b"half a file"


def test_numpy_runs_exported_weights_as_pytorch_does(tmp_path, monkeypatch):
    monkeypatch.setattr(model, "has_fast_bfloat16", lambda tensor: False)
    torch.manual_seed(0)
    trained = model.TorchNetworks()
    for tower in trained.children():
        torch.nn.init.normal_(tower.exit.weight, std=0.2)
    export(trained, tmp_path / "weights.npz")
    with np.load(tmp_path / "weights.npz") as archive:
        arrays = dict(archive)
    moves = selfplay.SelfPlay(trained, CPU)(4).moves
    inputs = {
        "policy": moves.seat_view,
        "quick": moves.seat_view[:, : features.QUICK_WORDS],
        "value": moves.value_inputs,
    }
    for name, words in inputs.items():
        expected = getattr(trained, name)(words).detach().numpy()
        error = network.ResidualNet(arrays, name, words.shape[1])(words.numpy()) - expected
        assert error.std() < 0.05 * expected.std()


def test_an_update_favours_the_moves_that_did_well():
    torch.manual_seed(0)
    networks = model.TorchNetworks()
    experience = selfplay.SelfPlay(networks, CPU)(32)
    moves = experience.moves
    is_high = moves.card % 13 >= 7
    experience = experience._replace(advantage=torch.where(is_high, 1.0, -1.0))
    Learner(networks, CPU)(experience, 128, rate=3e-3, temperature=0.0)
    after = model.log_policy(networks.policy(moves.seat_view), moves.seat_view[:, 0])
    gain = (after.gather(1, moves.card[:, None])[:, 0] - moves.log_chance).detach()
    assert gain[moves.is_choice & is_high].mean() > 0 > gain[moves.is_choice & ~is_high].mean()


def test_the_readers_learn_and_are_written_as_expert_loads_them(tmp_path, monkeypatch):
    monkeypatch.setattr(train_imitation, "DEALS_AT_ONCE", 40)
    sizes = {"TABLES": 16, "VIEWS_A_GROUP": 8, "VIEWS_A_DEAL": 2, "DEALS_A_TABLE": 2}
    for name, value in sizes.items():
        monkeypatch.setattr(tables, name, value)
    readers.main([str(tmp_path), "--deals", "30", "--imitation-steps", "40", "--belief-steps", "4"])
    trained = network.load(
        network.WEIGHTS, tmp_path / "readers.npz", network.ADAPTED, network.GENERAL
    ).readers
    shipped = network.networks().readers
    assert {name: trained[name].shape for name in trained} == {n: shipped[n].shape for n in shipped}

    deals = games.replay(games.play(range(30, 50))).states[9]
    offered, legal = imitation.legal_cards(deals), engine.legal(deals)
    lowest = HABIT_NUMBERS["lowest"]
    cards = imitation.best_cards(offered, imitation.scores(offered, trained)[:, lowest])
    following = legal & deals.led != 0
    assert (cards == legal & -legal)[following].mean() > 0.8


def test_adapting_moves_the_quick_network_and_is_written_as_expert_loads_it(tmp_path, monkeypatch):
    monkeypatch.setattr(adapt, "DEALS_A_BATCH", 24)
    trainer, rng = adapt.AdaptedTrainer(), np.random.default_rng(0)
    path = tmp_path / "adapted.npz"
    tried = next(trainer.batches(path, rng))

    def stored():
        with np.load(network.WEIGHTS) as towers, np.load(path) as changes:
            return network.adapted_network(towers, changes)(tried.words)

    quick = network.networks().quick(tried.words[:, : features.QUICK_WORDS])
    assert stored() == pytest.approx(quick, abs=1e-3)
    adapt.main([str(tmp_path), "--steps", "8", "--rate", "0.02"])
    assert stored() != pytest.approx(quick, abs=0.1)


def test_adapting_favours_the_cards_that_saved_points():
    trainer = adapt.AdaptedTrainer()
    tried = branches.play(24, network.networks(), np.random.default_rng(0))
    tried = tried._replace(saved=np.where(tried.card % 2, 20.0, -20.0))

    def log_chances():
        words = torch.from_numpy(tried.words)
        logs = model.log_policy(trainer.net(words), words[:, features.LEGAL_WORD])
        return logs[range(len(words)), tried.card].detach().numpy()

    before = log_chances()
    fitting.fit(trainer.weights, trainer.loss, [tried] * 5, 5, 0.003)
    gain = log_chances() - before
    assert gain[tried.saved > 0].mean() > 0 > gain[tried.saved < 0].mean()


@pytest.mark.parametrize("bad", ["--steps=0", "--seed=-1", "--rate=nan"])
def test_adapting_refuses_bad_numbers_before_it_writes(bad, tmp_path, capsys):
    with pytest.raises(SystemExit):
        adapt.main([str(tmp_path), bad])
    assert "the steps must be positive" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_training_sees_the_clues_that_play_does():
    """A true deal in the batched engine gives what the View does, so nothing hidden gets in."""
    rules = Rules(target=1)
    for seed in range(12):
        match = Match(seed=seed, rules=rules, first_pass=DIRECTIONS[seed % 4])
        match = play_randomly(match, 5 + 3 * seed, random.Random(seed))
        view, deal = match.view(match.turn), match.deal
        masks = [to_mask(cards) for cards in (*deal.hands, *map(deal.passed_by, SEATS))]
        cards = [MASKS[card] for card in view.played]
        row = [0, receiver(SEATS[0], deal.pass_direction), 0, 0, 0, 0, *masks, *cards]
        played = games.replay(np.array([row], dtype=np.int64))
        history = games.history_at(played.states, played.cards, len(cards), np.array([view.seat]))
        examples = tables.belief_examples(history, 0, network.networks(), with_guess=True)
        observation = Observation(view)
        assert (observation.allowed == examples.allowed[0].T).all()
        in_play = observation.belief_inputs(with_guess=True)
        for taught, met in zip(examples.inputs, in_play, strict=True):
            assert taught == pytest.approx(met, abs=1e-4)


def test_the_general_network_is_written_as_expert_loads_it(tmp_path, monkeypatch):
    monkeypatch.setattr(any_values, "DEALS_A_GAME", 4)
    monkeypatch.setattr(any_values, "GAMES_A_ROUND", 1)
    monkeypatch.setattr(any_values, "RUNS", 2)
    monkeypatch.setattr(torch, "set_flush_denormal", bool)  # It would outlast the test.
    any_values.main([str(tmp_path), "--imitation-steps", "1", "--steps", "1"])
    others = network.WEIGHTS, network.READERS, network.ADAPTED
    trained, shipped = network.load(*others, tmp_path / "general.npz"), network.networks()
    shapes = [{n: each.general[n].shape for n in each.general} for each in (trained, shipped)]
    assert shapes[0] == shapes[1]
