import os

import pytest
from hypothesis import settings

# Test processes already fill the cores. NumPy reads its setting when it is imported, so nothing above may import it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that need a browser. Begin with the long ones, so that no worker is left alone with one."""
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker("browser")
    items.sort(key=lambda item: item.get_closest_marker("slow") is None)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    from .support import run_cli

    monkeypatch.chdir(tmp_path)
    return run_cli
