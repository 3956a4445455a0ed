"""Runs in the build, and imports all that the site is likely to need before Python's memory is saved."""

import gc
import importlib
import json
import pkgutil
import site
import sys
import zipimport
from pathlib import Path
from types import ModuleType

import browser

_PARTS = ("answers", "formats", "page.game", "puzzle", "reading", "sources", "text")
_IMPORTED_LATE = (
    "hashlib",
    "numpy.ma",
    "sudokulens.inputs.pdf",
    "sudokulens.models",
    "sudokulens.outputs.overlays.palette",
)
"""These are imported only within functions."""
_NOT_IN_A_BROWSER = ("PIL", "pytesseract")
_ANY_PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"


def import_all(constants_path: str) -> str:
    """Return a JSON list of the files that were imported, which the site need not carry."""
    browser.opencv_constants = json.loads(Path(constants_path).read_text("utf-8"))
    for name in ("host", *_IMPORTED_LATE):
        importlib.import_module(name)
    for part in _PARTS:
        package = importlib.import_module(f"sudokulens.{part}")
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            try:
                importlib.import_module(found.name)
            except ModuleNotFoundError as error:
                if error.name not in _NOT_IN_A_BROWSER:
                    raise

    _fill_tables()

    # In the browser, whatever has not been imported lies in the standard library's archive, which is written anew.
    (folder,), archive = site.getsitepackages(), next(entry for entry in sys.path if entry.endswith(".zip"))
    modules = [vars(module) for module in sys.modules.values() if type(module) is ModuleType]
    for module in modules:
        if isinstance(module.get("__path__"), list):
            module["__path__"][:] = [entry.replace(folder, archive) for entry in module["__path__"]]
    zipimport._zip_directory_cache.clear()  # type: ignore[attr-defined]
    sys.path_importer_cache.clear()
    gc.collect()
    gc.freeze()
    files = {module.get("__file__") or "" for module in modules}
    return json.dumps(sorted(file.removeprefix(f"{folder}/").removeprefix(f"{archive}/") for file in files))


def _fill_tables() -> None:
    """Solve and rate a classic puzzle, which makes the tables that any other needs."""
    import sudokulens

    sudokulens.solve(sudokulens.Board.parse(_ANY_PUZZLE), rate=True)
