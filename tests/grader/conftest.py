import pytest

from hearts_widget import compare


@pytest.fixture
def in_pyodide(monkeypatch):
    """`compare` with no processes, which is also much the quickest."""
    for module in ("compare", "scheduling.parallel", "scheduling.block_player"):
        monkeypatch.setattr(f"hearts_widget.grader.{module}.CAN_START_PROCESSES", False)
    monkeypatch.delattr("subprocess.Popen")

    def run(*arguments, **options):
        with pytest.warns(UserWarning, match="with no limits"):
            return compare(*arguments, **options)

    return run


@pytest.fixture
def write(tmp_path):
    """Puts files into a folder, and gives the folder."""

    def write(files, folder="class"):
        for name, data in files.items():
            (path := tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / folder

    return write
