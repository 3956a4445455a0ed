"""python -m models.training DATA: rebuild the networks, the calibration and the manifest, from nothing but the data."""

import argparse
import multiprocessing
import os
import pickle
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

import cv2
import torch

from benchmarks.truth import Truth

from . import boards, calibration, finder, reader, reader_data, ruling, small, styles
from .datasets import Cache, write_whole
from .digit_sets import Writers, rare_forms, training_writers
from .manifest import Recipe, read_commit, record_network
from .synthetic.chance import Chance
from .synthetic.faces import list_font_files
from .synthetic.grids import Mix
from .unusual_boards import generate_unusual

ROOT = Path(__file__).parents[2]
_WITH_WRITERS = ("generated", "digits", "photos/train")
RECIPES = {
    "finder": Recipe(("generated",), examples=15_000, steps=26_000),
    "reader": Recipe(_WITH_WRITERS, examples=50_000, steps=37_000, rounds=3),
    "small": Recipe(_WITH_WRITERS, examples=6_000, steps=20_000),
    "ruling": Recipe(_WITH_WRITERS, examples=11_000, steps=28_000),
    "styles": Recipe(("generated",), examples=60_000, steps=36_000),
}
_CUTTING = ("detection/flattening.py", "detection/mesh.py")
_INK = ("recognition/ink.py", "median.py")
_INPUT_CODE = {
    "finder": ("detection/heat.py",),
    "reader": (*_CUTTING, *_INK, *(f"recognition/{name}.py" for name in ("views", "symbols", "lighting", "paper"))),
    "small": (*_CUTTING, *_INK, "recognition/small_digits.py"),
    "ruling": (*_CUTTING, *_INK, "recognition/ruling.py", "recognition/paper.py"),
    "styles": (*_CUTTING, "recognition/styles.py"),
}
"""The modules of `pipeline/reading` that make each network's input."""


@dataclass(frozen=True)
class Rebuild:
    """The stages of a rebuild. They read `data`, keep examples and checkpoints in `cache`, and write to `models`."""

    data: Path
    cache: Cache
    models: Path

    @cached_property
    def writers(self) -> Writers:
        return training_writers(self.data / "digits")

    @cached_property
    def photos(self) -> list[tuple[Path, Truth]]:
        return boards.list_training_photos(self.data / "photos" / "train", calibration=False)

    def build(self, name: str) -> None:
        """Train one network, publish it, and enter it in the manifest."""
        commit, recipe, cache = read_commit(), RECIPES[name], self.cache.keyed_by(name, self._list_sources(name))
        checkpoint, path = cache.folder / f"{name}-{recipe.examples}-{recipe.steps}.pt", self.models / f"{name}.onnx"
        torch.manual_seed(recipe.seed)
        getattr(self, f"_build_{name}")(recipe, cache, checkpoint, path)
        record_network(path, recipe, commit)

    def _list_sources(self, name: str) -> list[Path]:
        """Return every file that a network depends on."""
        training = Path(__file__).parent
        sources = [*training.glob(f"{name}*.py"), *training.glob("synthetic/*.py"), *list_font_files()]
        sources += [training / shared for shared in ("boards.py", "unusual_boards.py", "digit_sets.py", "fitting.py")]
        sources += [ROOT / "pipeline" / "reading" / module for module in _INPUT_CODE[name]]
        if "digits" in RECIPES[name].data:
            # The finder cuts the real photos.
            sources += [self.models / "finder.onnx", *self.data.glob("digits/*.npz")]
            sources += self.data.glob("photos/train/*/*")
        return sources

    def _fetch_real(self, cache: Cache) -> list[boards.RealBoard]:
        return [real for real in cache.fetch("real", lambda photo: boards.flatten_real(*photo), self.photos) if real]

    def _build_finder(self, recipe: Recipe, cache: Cache, checkpoint: Path, path: Path) -> None:
        finder.train(cache.fetch("scenes", finder.make_example, range(recipe.examples)), recipe.steps, checkpoint)
        finder.publish(checkpoint, path)

    def _build_reader(self, recipe: Recipe, cache: Cache, checkpoint: Path, path: Path) -> None:
        real, writers = self._fetch_real(cache), self.writers
        count = recipe.examples // reader_data.GRIDS_IN_A_SHARD
        shards = [reader_data.locate_shard(cache.folder, number) for number in range(count * recipe.rounds)]

        def make_shards() -> None:
            for number, shard in enumerate(shards):
                if not shard.exists():
                    examples = reader_data.make_shard(str(number), writers, real)
                    write_whole(shard, pickle.dumps(examples))

        (rare,) = cache.fetch(
            "rare", lambda folder: reader_data.make_rare_shard(rare_forms(folder)), [self.data / "digits"]
        )
        # One core makes the examples while the other trains.
        maker = multiprocessing.get_context("fork").Process(target=make_shards, daemon=True)
        maker.start()
        reader.publish(reader.train(shards, rare, recipe, checkpoint, maker.is_alive), path)

    def _build_small(self, recipe: Recipe, cache: Cache, checkpoint: Path, path: Path) -> None:
        sets = [
            [photo for photo in self.photos if photo[0].parent.name == name] for name in ("pencil", "random-digits")
        ]
        in_photos = cache.fetch("scripts", small.cut_script, sets)
        writers = Writers([*self.writers.groups, (in_photos, 0.25)], self.writers.invented_share)
        made = cache.fetch("small", partial(small.generate, scripts=writers), range(recipe.examples))
        borrow = partial(small.borrow_marks, real=self._fetch_real(cache), scripts=writers)
        made += cache.fetch("borrowed", borrow, range(recipe.examples))
        small.train(list(chain.from_iterable(made)), recipe.steps, checkpoint)
        small.publish(checkpoint, path)

    def _build_ruling(self, recipe: Recipe, cache: Cache, checkpoint: Path, path: Path) -> None:
        photos, writers = self._fetch_real(cache), self.writers

        def generate(mix: Mix, seed: int) -> boards.LabelledBoard:
            chance = Chance(f"ruling {mix} {seed}")
            return boards.generate(chance, writers, mix).store(chance)

        def rephotograph(seed: int) -> boards.LabelledBoard:
            chance = Chance(f"ruling real {seed}")
            return boards.rephotograph(chance, chance.choice(photos), writers).store(chance)

        def generate_distraction(seed: int) -> boards.LabelledBoard:
            chance = Chance(f"ruling unusual {seed}")
            return generate_unusual(chance, writers, photos, ruling.UNUSUAL_GROUNDS).store(chance)

        variants = cache.fetch("variants", partial(generate, ruling.MIX), range(recipe.examples))
        others = cache.fetch("others", partial(generate, Mix()), range(recipe.examples * 2 // 3))
        others += cache.fetch("unusual", generate_distraction, range(recipe.examples // 4))
        real = cache.fetch("rephotographed", rephotograph, range(recipe.examples // 3))
        ruling.train(variants, others, real, recipe.steps, checkpoint)
        ruling.publish(checkpoint, path)

    def _build_styles(self, recipe: Recipe, cache: Cache, checkpoint: Path, path: Path) -> None:
        styles.train(cache.fetch("apps", styles.generate, range(recipe.examples)), recipe.steps, checkpoint)
        styles.publish(checkpoint, path)


def main() -> None:
    stages = (*RECIPES, "calibration")
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("--only", choices=stages, nargs="+", default=stages, help="run these stages")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where examples and checkpoints go")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="processes that make examples")
    arguments = parser.parse_args()
    if not (arguments.data / "photos" / "train").is_dir():
        parser.error(f"{arguments.data} has no photos/train. models/README.md lists the data and its layout.")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # One thread gives the same weights on every run.
    rebuild = Rebuild(arguments.data, Cache(arguments.work, arguments.workers), ROOT / "models")
    for stage in arguments.only:
        if stage == "calibration":
            calibration.calibrate(calibration.make_examples(arguments.data), ROOT / "models" / "calibration.json")
        else:
            rebuild.build(stage)


if __name__ == "__main__":
    main()
