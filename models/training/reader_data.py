"""The reader's examples: the views of whole grids with their labels, made in shards while it trains."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.reading.detection.flattening import CELL, cut_cells
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.lighting import even_light
from sudokulens.reading.recognition.paper import erase_paper_lines
from sudokulens.reading.recognition.symbols import CAPITALS, DIGITS, NUMBERS, SMALL_LETTERS, SYMBOLS
from sudokulens.reading.recognition.views import VIEW_MARGIN, Views, make_views

from . import boards
from .synthetic.chance import Chance
from .synthetic.grids import Mix
from .synthetic.hands import ScriptSource
from .unusual_boards import generate_unusual

GRIDS_IN_A_SHARD = 400
_LEVELS = 60
"""Views are stored as signed bytes, with this many levels from paper to full ink."""
_MIXES = {
    "any": Mix(screens=0.05, digital=0.2, handwritten=0.65, others=0.06),
    "used": Mix(
        screens=0, digital=0.02, handwritten=1, noted=0.3, marked=1, mishaps=0.6, others=0, marking=(0.05, 0.4)
    ),
    "app": Mix(screens=1),
    "killer": Mix(screens=0, digital=0.12, handwritten=0.95, noted=0.2, marked=0.1, killers=1, foreign=0, others=0),
}
_SHARES = {
    "any": 0.17,
    "used": 0.09,
    "app": 0.14,
    "killer": 0.1,
    "practice": 0.15,
    "copy": 0.04,
    "real": 0.23,
    "in progress": 0.08,
    "corrected": 0.15,
    "unusual": 0.25,
}
_TALLEST_MARK = 0.36
"""A lone pencil mark that was more cells high than this could not be told from a small entry."""
_OTHER_SYMBOLS_SHARE = 0.25
"""This share of the grids that may have letters or numbers has them."""
_EVENED_SHARE = 0.35
"""A grid that leaves questions is read again with its light evened out, so this share of those on paper is too."""
_ALPHABETS = {
    NUMBERS: 4.0,
    ("0", *DIGITS, *CAPITALS[:7]): 2.5,
    ("0", *DIGITS, *SMALL_LETTERS[:7]): 1.0,
    CAPITALS: 3.0,
    SMALL_LETTERS: 0.6,
}
"""A generated grid has nine symbols from one of these. The reader sees no positions, so larger grids teach no more."""
_LIKE_DIGITS = "IlbgqSsZz"
"""These letters may be taken for digits by a reader that expects no letters."""
_TWO_FIGURES = [place for place, symbol in enumerate(SYMBOLS, start=1) if len(symbol) == 2]


class Example(NamedTuple):
    """One grid of n cells."""

    wide: Ints
    close_ups: Ints
    measurements: Floats
    classes: Flags
    """(n, classes): every class that would be a right answer."""
    digits: Ints
    """(n,): each cell's place in SYMBOLS, counted from 1, or 0. So a digit stands for itself."""
    turn: int
    is_screen: bool
    source: str
    has_other_symbols: bool = False

    def restore_views(self, cells: Ints) -> Views:
        """Return the views of some cells."""
        wide, close_ups = (stored[cells] / np.float32(_LEVELS) for stored in (self.wide, self.close_ups))
        return Views(wide, close_ups, self.measurements[cells])

    def expect_digits(self) -> "Example":
        """Return the labels for a reader that expects only digits, to which other printed symbols are foreign."""
        is_other, classes = self.digits > len(DIGITS), self.classes.copy()
        is_plain = ~np.isin(self.digits, [SYMBOLS.index(symbol) + 1 for symbol in _LIKE_DIGITS])
        classes[is_other & is_plain, CellClass.PRINT] = False
        classes[is_other, CellClass.FOREIGN] = True
        classes[is_other & classes[:, CellClass.HANDWRITING], CellClass.UNCLEAR] = True
        # Two figures by hand are then two candidates. To call them an entry would be to read one of them.
        is_pair = np.isin(self.digits, _TWO_FIGURES) & classes[:, CellClass.HANDWRITING]
        classes[is_pair, CellClass.HANDWRITING], classes[is_pair, CellClass.NOTES] = False, True
        return self._replace(classes=classes, digits=self.digits * ~is_other, has_other_symbols=False)

    def weigh_cells(self) -> Floats:
        """Return how much each cell has to teach. Handwriting and wear teach most, and bare paper least."""
        strength = np.minimum(np.exp(self.measurements[:, 0] - 0.5), 0.5)
        weights = np.where(self.digits > 0, 0.5, 0.08 + 1.3 * strength)
        weights[self.classes[:, CellClass.HANDWRITING] & (self.digits > 0)] = 1.9
        weights[self.classes[:, CellClass.HIDDEN :].any(axis=1)] = 2.2
        return np.asarray(weights)


def make_example(
    chance: Chance,
    scripts: ScriptSource,
    real: Sequence[boards.RealBoard],
    shares: dict[str, float],
    wear: float,
    other_symbols: float = 0,
    evens_light: bool = False,
) -> Example:
    """Return a random grid. A few lie turned or mirrored, to teach which way is up.

    `shares` says how often each source is drawn, and `wear` how often a real photo is worn. `other_symbols` says
    how often a grid that may have letters or numbers has them. With `evens_light`, some boards are evenly lit.
    """
    source, symbols = chance.weighted(shares), DIGITS
    if source not in ("real", "in progress", "corrected", "killer", "unusual") and chance.happens(other_symbols):
        symbols = tuple(chance.sample(chance.weighted(_ALPHABETS), len(DIGITS)))
    if source == "real":
        picture = boards.rephotograph(chance, chance.choice(real), scripts, wear)
    elif source == "in progress":
        picture = boards.rephotograph_in_progress(chance, real, scripts, _TALLEST_MARK)
    elif source == "corrected":
        picture = boards.rephotograph_corrected(chance, real, scripts)
    elif source == "unusual":
        picture = generate_unusual(chance, scripts, real)
    elif source == "copy":
        picture = boards.generate_copy(chance, symbols)
    elif source == "practice":
        picture = boards.generate_practice(chance, scripts, symbols)
    else:
        picture = boards.generate(chance, scripts, _MIXES[source], symbols)
    picture, labels = _reduce_at_random(chance, picture), picture.labels
    crossings = picture.crossings + chance.arrays.normal(0, 0.01 * _measure_cell(picture), 2)
    board = boards.cut_loosely(chance, picture.photo, crossings, CELL, VIEW_MARGIN)
    board = erase_paper_lines(board, CELL, VIEW_MARGIN)
    if evens_light and not labels.screen and chance.happens(_EVENED_SHARE):
        board = even_light(board, CELL)
    cells = cut_cells(boards.drop_colour_at_random(chance, board, labels))
    turn = chance.weighted({0: 0.9, chance.randint(1, 3): 0.06, 4: 0.02, chance.randint(5, 7): 0.02})
    views = make_views(np.rot90(cells[:, :, ::-1] if turn >= 4 else cells, turn, (1, 2)))
    wide, close_ups = (np.rint(view * _LEVELS).astype(np.int8) for view in (views.wide, views.close_ups))
    places = np.array([0, *(SYMBOLS.index(symbol) + 1 for symbol in symbols)])[labels.digits]
    return Example(
        wide, close_ups, views.measurements, labels.classes, places, turn, labels.screen, source, symbols != DIGITS
    )


def _reduce_at_random(chance: Chance, picture: boards.Picture) -> boards.Picture:
    """Return a picture that is now and then seen from far aside, or has as few pixels to a cell as a large grid's."""
    cell, labels = _measure_cell(picture), picture.labels
    is_by_hand = labels.classes[:, CellClass.HANDWRITING].any() or (labels.small and not labels.screen)
    if cell > 30 and chance.happens(0.1):
        share = chance.uniform(0.3, 0.6)
        return picture.squeeze(*chance.choice(((share, 1), (1, share))))
    if cell > 30 and chance.happens(0.06 if is_by_hand else 0.3):
        share = (chance.uniform(19, 28) if is_by_hand else chance.scale(10, 24)) / cell
        return picture.squeeze(share, share)
    return picture


def _measure_cell(picture: boards.Picture) -> float:
    return float(np.linalg.norm(np.diff(picture.crossings, axis=1), axis=2).mean())


def make_shard(seed: str, scripts: ScriptSource, real: Sequence[boards.RealBoard]) -> list[Example]:
    """Return a shard of grids."""
    chances = (Chance(f"reader {seed} {number}") for number in range(GRIDS_IN_A_SHARD))
    return [
        make_example(chance, scripts, real, _SHARES, wear=0.5, other_symbols=_OTHER_SYMBOLS_SHARE, evens_light=True)
        for chance in chances
    ]


def make_rare_shard(scripts: ScriptSource) -> list[Example]:
    """Return a shard of grids that are full of the rare forms of digits."""
    chances = (Chance(f"rare forms {number}") for number in range(GRIDS_IN_A_SHARD))
    return [make_example(chance, scripts, [], {"practice": 1}, wear=0) for chance in chances]


def locate_shard(folder: Path, number: int) -> Path:
    """Return the path of a shard."""
    return folder / f"grids-{number:03}.pickle"
