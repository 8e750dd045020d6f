import gc
import os

import joblib
import pytest
from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, so that a busy machine gives the same result as an idle one.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# Each full collection of garbage goes through all that the suite has imported, so have few of them.
gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The whole suite gets a worker more than there are cores, since browser tests often wait."""
    return 0 if config.option.file_or_dir else min(joblib.cpu_count() + 1, 4)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share fixtures, and so a worker. So do all that use JupyterLab."""
    for item in items:
        group = "lab" if "lab" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A data folder of the test's own, so that no test touches the user's saved matches."""
    folder = tmp_path_factory.mktemp("home") / "hearts"
    monkeypatch.setenv("HEARTS_WIDGET_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def play_on():
    """Make the person's next moves from Python, to the end of the match unless told how many."""

    def play_on(game, moves=10_000):
        for _ in range(moves):
            view = game.view
            if not view.waiting:
                break
            game.pass_cards(view.hand[-3:]) if view.is_passing else game.play(view.legal[0])
        return game

    return play_on
