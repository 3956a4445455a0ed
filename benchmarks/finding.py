"""python -m benchmarks.finding: how often the right grids, and no others, are found in generated scenes."""

import argparse
from collections.abc import Sequence

import numpy as np

from models.training.synthetic.chance import Chance
from models.training.synthetic.settings import SETTINGS
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.detection.search import detect_grids

MAX_ERROR = 0.25
"""A digit leaves about this much of its cell free on each side."""


def measure_error(found: Mesh, true: Mesh) -> float:
    """Return how far, in cells, the worst cell's centre is from its place. For another shape it is infinite."""
    turns = (found.turned(quarters) for quarters in range(4))
    alike = (mesh for mesh in turns if (mesh.size, mesh.origins) == (true.size, true.origins))
    distances = (np.linalg.norm(mesh.centres - true.centres, axis=1).max() for mesh in alike)
    return float(min(distances, default=np.inf) / true.cell_size)


def are_right(found: Sequence[Mesh], true: Sequence[Mesh]) -> bool:
    """Tell whether each true mesh was found, and nothing else."""
    return len(found) == len(true) and all(any(measure_error(f, t) < MAX_ERROR for f in found) for t in true)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.finding", description=__doc__)
    parser.add_argument("settings", nargs="*", default=list(SETTINGS), help=", ".join(SETTINGS))
    parser.add_argument("--count", type=int, default=40, help="scenes of each setting")
    arguments = parser.parse_args()
    for name in arguments.settings:
        scenes = (SETTINGS[name](Chance(f"measuring {name} {seed}")) for seed in range(arguments.count))
        wrong = [seed for seed, (photo, true) in enumerate(scenes) if not are_right(detect_grids(photo).meshes, true)]
        print(f"{name}: {arguments.count - len(wrong)} of {arguments.count} right. Wrong: {wrong}", flush=True)


if __name__ == "__main__":
    main()
