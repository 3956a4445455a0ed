"""Starts Python in the build and saves its memory, so that no visit has to wait for it to start and import."""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path

from .archives import write_zip
from .node import run_script
from .saved_memory import keep_changed_pages

_PACKAGES = "/lib/python3.14/site-packages"
_EXTENSIONS = ("numpy/_core/_multiarray_umath", "numpy/linalg/_umath_linalg")
_EXTENSION_SUFFIX = ".cpython-314-wasm32-emscripten.so"
_LIBRARY_FOR_LATER = (
    *("encodings/", "quopri.", "stringprep.", "pyodide/", "_sysconfigdata"),
    *("_ast_unparse.", "_pylong.", "difflib.", "pprint.", "tracemalloc."),
)
"""Codecs and Pyodide may still import the modules of the first row, and Python itself those of the second, mostly to
report an error. No other part of the standard library is carried, unless preload.py has imported it."""


def take_snapshot(library: Mapping[str, bytes], packages: Mapping[str, bytes], cache: Path) -> dict[str, bytes]:
    """Return the files that python.js starts from, given the compiled standard library and installed packages.

    The last snapshot is kept in `cache`, and is used again if nothing has changed.
    """
    names = {f"{_PACKAGES}/{each}{_EXTENSION_SUFFIX}": f"{Path(each).name}.wasm" for each in _EXTENSIONS}
    extensions = {name: packages[path.removeprefix(f"{_PACKAGES}/")] for path, name in names.items()}
    installed = {f"{_PACKAGES}/{name}": content for name, content in sorted(packages.items())}
    # The other extension modules are left out. Those of charset-normalizer have Python that takes their place.
    installed = {path: content for path, content in installed.items() if path in names or not path.endswith(".so")}
    sizes = [(path, len(content)) for path, content in installed.items()]
    inputs = {
        "library.zip": write_zip(library, compressed=False),
        "packages.bin": b"".join(installed.values()),
        "contents.json": json.dumps({"extensions": names, "packages": sizes}).encode(),
    }
    run_script("snapshot.js", inputs | extensions, cache)

    imported = set(json.loads((cache / "imported.json").read_bytes()))
    models = {Path(name).name: content.decode() for name, content in packages.items() if _is_model(name)}
    modules = {name: content for name, content in library.items() if name.startswith(_LIBRARY_FOR_LATER)}
    modules |= {name: content for name, content in packages.items() if name.endswith(".pyc")}
    memory = (cache / "after.bin").read_bytes()
    # The other pages hold constants, which the WebAssembly brings anyway, or nothing.
    pages, saved = keep_changed_pages((cache / "before.bin").read_bytes(), memory)
    links = json.loads((cache / "links.json").read_bytes())
    contents = {
        "memory": {"size": len(memory), "pages": pages, "addressSum": links["addressSum"]},
        "extensions": names,
        "numbers": links["numbers"],
        "symbols": links["symbols"],
        "models": models,
    }
    return {
        "contents.json": json.dumps(contents).encode(),
        "header.bin": (cache / "header.bin").read_bytes(),
        # It is not named .gz, since some hosts would then have the browser unpack it.
        "memory.bin": gzip.compress(saved, mtime=0),
        "library.zip": write_zip({name: content for name, content in modules.items() if name not in imported}),
        **extensions,
    }


def _is_model(name: str) -> bool:
    return name.startswith("sudokulens/models/") and not name.endswith(".pyc")
