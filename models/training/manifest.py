"""Keeps models/manifest.json, which says what made each network."""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import NamedTuple

LICENCE = "CC-BY-SA-4.0"


class Recipe(NamedTuple):
    """How one network is trained. `examples` counts generated pictures, and `seed` sets the first weights.

    Each of the `rounds` has that many new examples, and carries on from the one before. `steps` are the first round's.
    """

    data: tuple[str, ...]
    examples: int
    steps: int
    seed: int = 0
    rounds: int = 1


def read_commit() -> str:
    """Return the commit that is checked out, marked as dirty if the code differs from it."""
    folder = Path(__file__).parent
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()
    changes = subprocess.check_output(["git", "status", "--porcelain", "--", ":/*.py"], cwd=folder)
    return f"{commit}-dirty" if changes else commit


def record_network(path: Path, recipe: Recipe, commit: str) -> None:
    """Enter a network's file in the manifest beside it. Any remark on the file that it replaces goes with that."""
    manifest = path.with_name("manifest.json")
    networks = json.loads(manifest.read_text()) if manifest.exists() else {}
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    networks[path.name] = {"sha256": digest, "commit": commit, **recipe._asdict(), "licence": LICENCE}
    manifest.write_text(json.dumps(dict(sorted(networks.items())), indent=2) + "\n")
