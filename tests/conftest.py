import os

import pytest
from hypothesis import settings

from .support import run_cli

# Test processes already fill the cores.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return run_cli
