import os
import subprocess
import sys
from pathlib import Path

STRENGTH = Path(__file__).parents[2] / "benchmarks/strength.py"


def margin(*options):
    command = [sys.executable, STRENGTH, "margin", "classic", "beginner", *options]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stderr
    return [line for line in ran.stdout.splitlines() if not line.startswith("CPU")]


def test_a_run_resumed_from_its_log_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    log = tmp_path / "run.jsonl"
    margin("--deals", "2", "--log", log)
    assert margin("--deals", "4", "--log", log) == margin("--deals", "4") != []
