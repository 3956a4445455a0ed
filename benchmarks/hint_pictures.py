"""python -m benchmarks.hint_pictures: redraw the pictures of docs/hints.md, and print each one's sentences."""

from pathlib import Path

from PIL import Image

import sudokulens
from sudokulens.inputs.arrays import Pixels
from sudokulens.outputs.overlays.hint_marks import Scene, list_scenes
from sudokulens.outputs.overlays.overlay import draw_overlay
from sudokulens.outputs.overlays.sheet import draw_sheet
from sudokulens.result import draw_result

from .random_puzzles import make_puzzle

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "pictures" / "hints"
EXAMPLES = {
    "singles": ("hidden single", 4),
    "locked": ("locked candidates", 1),
    "subsets": ("hidden pair", 98),
    "fish": ("finned X-wing", 1387),
    "turbots": ("two-string kite", 393),
    "wings": ("XY-wing", 28),
    "uniqueness": ("unique rectangle", 72),
    "colouring": ("colouring", 978),
    "chains": ("alternating inference chain", 41),
    "almost-locked": ("ALS-XZ", 79),
    "forcing": ("forcing chain", 992),
    "cages": ("cage combinations", 0),
    "rule-of-45": ("rule of 45", 1),
    "innies-and-outies": ("innies and outies", 22),
    "cage-conflict": ("cage conflict", 45),
}
"""Each picture's technique, and the seed of a puzzle that needs it."""
KILLER_TECHNIQUES = ("cage combinations", "rule of 45", "innies and outies", "cage conflict")
_WIDTH = 520


def _shrink(picture: Pixels, width: int) -> Image.Image:
    image = Image.fromarray(picture[..., ::-1])
    image.thumbnail((width, 2 * width), Image.Resampling.LANCZOS)
    return image


def _draw_example(name: str, technique: str, seed: int) -> None:
    board, _ = make_puzzle(sudokulens.Layout(), seed, killer=technique in KILLER_TECHNIQUES)
    result = sudokulens.scan(board).hint(walkthrough=True)
    scenes = list_scenes(result)

    def rank(scene: Scene) -> tuple[bool, int]:
        return scene.hint.steps[scene.step or 0].technique != technique, len(scene.hint.steps)

    scene = min(scenes, key=rank)
    step = scene.hint.steps[scene.step or 0]
    assert step.technique == technique, f"Seed {seed} no longer needs a {technique}. Choose another."
    picture = draw_overlay(*draw_sheet(board), result, scenes.index(scene))
    _shrink(picture, _WIDTH).quantize(48, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)
    print(f"{name}: {step.text}")


def _draw_grades() -> None:
    scan = sudokulens.scan(ROOT / "sample_images" / "newspaper.jpg")
    results = [scan.hint(reveal=grade) for grade in ("where", "technique", "how", "digits")]
    images = [_shrink(draw_result(result), 420) for result in results]
    row = Image.new("RGB", (len(images) * 430 - 10, images[0].height), "white")
    for number, (image, result) in enumerate(zip(images, results, strict=True)):
        row.paste(image, (430 * number, 0))
        print(result.text())
    row.save(FOLDER / "grades.jpg", quality=75)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    _draw_grades()
    for name, (technique, seed) in EXAMPLES.items():
        _draw_example(name, technique, seed)


if __name__ == "__main__":
    main()
