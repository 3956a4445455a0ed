"""python -m models.training DATA: rebuild the networks and the calibration, each from those before it."""

import argparse
import os
import shutil
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

import cv2
import torch

from . import boards, calibration, finder, handwriting, quick, reader, ruling, small, styles, twins
from .digit_sets import Writers, training_writers
from .stock import Stock
from .synthetic.grids import Mix
from .synthetic.hands import joined_script

FINDER_SCENES, FINDER_STEPS = 14_000, 24_500
GENERATED_BOARDS, USED_BOARDS, COPIES_OF_A_PHOTO = 32_000, 6_000, 10
READER_STEPS, QUICK_STEPS = 28_000, 12_000
PRACTICE_BOARDS, JOINED_BOARDS, HANDWRITING_STEPS = 12_000, 2_000, 14_000
SMALL_BOARDS, SMALL_STEPS = 6_000, 20_000
VARIANT_BOARDS, RULING_STEPS = 7_000, 7_000
EARLY_APP_BOARDS, EARLY_STYLES_STEPS = 9_000, 4_000
APP_BOARDS, STYLES_STEPS = 14_000, 11_000
FRESH_BOARDS = {
    "fresh": (Mix(screens=0, others=0), 1_000),
    "fresh-used": (reader.USED_MIX, 500),
    "fresh-killers": (Mix(screens=0, digital=0.04, handwritten=1, noted=0.2, marked=0.15, killers=1, others=0), 1_000),
}
TWINS_STEPS = 4_000


@dataclass(frozen=True)
class Rebuild:
    """The stages of a rebuild. They read `data`, keep lessons and checkpoints in `stock`, and write to `models`."""

    data: Path
    stock: Stock
    models: Path

    @cached_property
    def writers(self) -> Writers:
        return training_writers(self.data / "digits")

    def fetch_generated(self) -> list[boards.Lesson]:
        make = partial(boards.generate, scripts=self.writers, mix=Mix())
        return self.stock.fetch("generated", make, range(GENERATED_BOARDS))

    def fetch_used(self) -> list[boards.Lesson]:
        make = partial(boards.generate, scripts=self.writers, mix=reader.USED_MIX)
        return self.stock.fetch("used", make, [f"used {seed}" for seed in range(USED_BOARDS)])

    def fetch_real(self) -> list[boards.Lesson]:
        photos, writers = boards.list_training_photos(self.data / "photos" / "train", calibration=False), self.writers
        made = self.stock.fetch("real", lambda photo: boards.cut_real(*photo, COPIES_OF_A_PHOTO, writers), photos)
        return list(chain.from_iterable(made))

    def locate(self, name: str) -> tuple[Path, Path]:
        """Return the paths of a network's checkpoint and of its published weights."""
        return self.stock.folder / f"{name}.pt", self.models / f"{name}.onnx"

    def finder(self) -> None:
        lessons = self.stock.fetch("scenes", finder.make_lesson, range(FINDER_SCENES))
        finder.train(lessons, FINDER_STEPS, self.locate("finder")[0])
        finder.publish(*self.locate("finder"))

    def reader(self) -> None:
        lessons = self.fetch_generated(), self.fetch_used(), self.fetch_real()
        reader.train(*lessons, READER_STEPS, self.locate("reader")[0])
        reader.publish(*self.locate("reader"))

    def quick(self) -> None:
        generated = self.fetch_generated() + self.fetch_used()
        quick.train(generated, self.fetch_real(), QUICK_STEPS, self.locate("quick")[0])
        quick.publish(*self.locate("quick"))

    def handwriting(self) -> None:
        make = partial(boards.generate_practice, scripts=self.writers)
        practice = self.stock.fetch("practice", make, range(PRACTICE_BOARDS))
        make = partial(boards.generate_practice, scripts=joined_script)
        practice += self.stock.fetch("joined", make, range(PRACTICE_BOARDS, PRACTICE_BOARDS + JOINED_BOARDS))
        close_ups = handwriting.cut_close_ups(practice)
        del practice
        # A third of the generated boards have as many entries as this training has time for.
        close_ups += handwriting.cut_close_ups(self.fetch_generated()[::3] + self.fetch_used() + self.fetch_real())
        handwriting.train(close_ups, HANDWRITING_STEPS, self.locate("handwriting")[0])
        handwriting.publish(*self.locate("handwriting"))

    def small(self) -> None:
        photos = boards.list_training_photos(self.data / "photos" / "train", calibration=False)
        sets = [[photo for photo in photos if photo[0].parent.name == name] for name in ("pencil", "random-digits")]
        in_photos = self.stock.fetch("scripts", small.cut_script, sets)
        writers = Writers([*self.writers.groups, (in_photos, 0.25)], self.writers.invented_share)
        made = self.stock.fetch("small", partial(small.generate, scripts=writers), range(SMALL_BOARDS))
        small.train(list(chain.from_iterable(made)), SMALL_STEPS, self.locate("small")[0])
        small.publish(*self.locate("small"))

    def ruling(self) -> None:
        make = partial(boards.generate, scripts=self.writers, mix=ruling.MIX)
        variants = self.stock.fetch("variants", make, [f"variant {seed}" for seed in range(VARIANT_BOARDS)])
        ruling.train(variants, self.fetch_generated(), self.fetch_real(), RULING_STEPS, self.locate("ruling")[0])
        ruling.publish(*self.locate("ruling"))

    def styles(self) -> None:
        examples = self.stock.fetch("apps", styles.generate, range(APP_BOARDS))
        (checkpoint, path), early = self.locate("styles"), self.locate("early-styles")[0]
        styles.train(examples[:EARLY_APP_BOARDS], EARLY_STYLES_STEPS, early)
        if not checkpoint.exists():
            shutil.copy(early, checkpoint)
        styles.train(examples, STYLES_STEPS, checkpoint)
        styles.publish([early, checkpoint], path)

    def twins(self) -> None:
        # Boards that the reader has not seen show how far its opinion can be trusted.
        fresh = []
        for name, (mix, count) in FRESH_BOARDS.items():
            make = partial(boards.generate, scripts=self.writers, mix=mix)
            fresh += self.stock.fetch(name, make, [f"{name} {seed}" for seed in range(count)])
        twins.train(fresh + self.fetch_real()[::9], TWINS_STEPS, self.locate("twins")[0])
        twins.publish(*self.locate("twins"))

    def calibration(self) -> None:
        calibration.calibrate(self.data, self.models / "calibration.json")


STAGES = ("finder", "reader", "quick", "handwriting", "small", "ruling", "styles", "twins", "calibration")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and photos/train/")
    parser.add_argument("--only", choices=STAGES, nargs="+", default=STAGES, help="run these stages")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where lessons and checkpoints go")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="processes that make lessons")
    arguments = parser.parse_args()
    if arguments.only != ["finder"] and not (arguments.data / "photos" / "train").is_dir():
        parser.error(f"{arguments.data} has no photos/train. models/README.md lists the data and its layout.")
    arguments.work.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # One thread gives the same weights on every run.
    rebuild = Rebuild(arguments.data, Stock(arguments.work, arguments.workers), Path(__file__).parent.parent)
    for stage in arguments.only:
        getattr(rebuild, stage)()


if __name__ == "__main__":
    main()
