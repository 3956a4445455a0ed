"""Keeps models/manifest.json, which says what made each network."""

import hashlib
import json
import math
import subprocess
from pathlib import Path
from typing import NamedTuple

LICENCE = "CC-BY-SA-4.0"


class Recipe(NamedTuple):
    """How one network is trained. `examples` counts generated pictures, and `seed` sets the first weights.

    Each of the `steps` takes a `batch` of cells, or of pictures for the finder and of grids for the styles.
    """

    data: tuple[str, ...]
    examples: int
    steps: int
    batch: int
    seed: int = 0
    teacher_scale: int = 0

    def shorten(self, share: float) -> "Recipe":
        """Return the recipe with a share of the examples, and about that share of the work."""
        steps, batch = (math.ceil(number * share**0.5) for number in (self.steps, self.batch))
        return self._replace(examples=math.ceil(self.examples * share), steps=steps, batch=batch)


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
