"""Runs a step of the build under Node."""

import hashlib
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

_WEBSITE = Path(__file__).parent
_SHARED_SCRIPTS = ("interpreter.js", "networks.js", "saved-memory.js", "webassembly.js")


def run_script(name: str, inputs: Mapping[str, bytes], folder: Path) -> None:
    """Put some files into a folder and run a script on it, unless that has been done and nothing has changed since."""
    scripts = [*sorted(_WEBSITE.glob("*.js")), *(_WEBSITE / "static" / each for each in _SHARED_SCRIPTS)]
    digest = hashlib.sha256(b"".join([*inputs.values(), *map(Path.read_bytes, scripts)])).hexdigest()
    stamp = folder / "digest.txt"
    if stamp.exists() and stamp.read_text() == digest:
        return
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in inputs.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    subprocess.run(["node", _WEBSITE / name, folder], check=True)
    stamp.write_text(digest)
