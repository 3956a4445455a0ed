"""Writers: a stock of digit shapes, and the habits with which one person puts them on paper."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.symbols import DIGITS

from .chance import Chance
from .letters import choose_letter
from .strokes import any_form

GLYPH = 64
GLYPH_HEIGHT = 44
_STEPS_A_PIXEL = 16


@dataclass(frozen=True)
class Script:
    """Samples of the digits 1 to 9, each a GLYPH square with the digit GLYPH_HEIGHT tall in the middle.

    A sample holds the distance to the pen's path, so that any pen can write it. A `solid` one holds ink as scanned.
    """

    samples: Mapping[int, Sequence[Pixels]]
    solid: bool = False


ScriptSource = Callable[[Chance], Script]


def distance_to(path: Pixels) -> Pixels:
    """A sample from a mask of the pen's path."""
    distance = cv2.distanceTransform((path == 0).astype(np.uint8), cv2.DIST_L2, 5)
    return np.asarray(np.minimum(distance * _STEPS_A_PIXEL, 255).astype(np.uint8))


def sample_of(paths: Sequence[Floats]) -> Pixels:
    """A sample from pen paths in any units."""
    points = np.concatenate(paths)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = GLYPH_HEIGHT / max(high[1] - low[1], (high[0] - low[0]) * 0.8, 1e-6)
    mask = np.zeros((GLYPH, GLYPH), np.uint8)
    cv2.polylines(
        mask, [np.rint((p - (low + high) / 2) * scale + GLYPH / 2).astype(np.int32) for p in paths], False, (1,)
    )
    return distance_to(mask)


def drawn_script(chance: Chance) -> Script:
    """An invented person's digits, which need no outside data."""
    return Script({digit: [sample_of(any_form(chance, digit))] for digit in range(1, 10)})


def joined_script(chance: Chance) -> Script:
    """Return several invented people's digits, half of them as fast, joined-up writing has them."""
    habits = (True, True, True, False, False, False)
    return Script({digit: [sample_of(any_form(chance, digit, joined)) for joined in habits] for digit in range(1, 10)})


@dataclass(frozen=True)
class Hand:
    """Lengths are in cells."""

    script: Script
    height: float = 0.6
    stretch: float = 1.0
    slant: float = 0.1
    pen_width: float = 0.045
    unsteadiness: float = 1.0
    _unused: dict[int, list[int]] = field(default_factory=dict, compare=False)
    """The samples of each digit that are still to come. Nobody writes the very same shape twice on one page."""
    _letters: dict[str, list[Pixels]] = field(default_factory=dict, compare=False)
    """The forms of each letter that this hand has used so far."""

    @classmethod
    def random(cls, chance: Chance, script: Script) -> Hand:
        if not script.solid and chance.happens(0.15):  # Some people write a digit nearly the same way each time.
            script = Script({digit: [chance.choice(samples)] for digit, samples in script.samples.items()})
        if not script.solid and chance.happens(0.22):  # A hand as neat and bold as print.
            return cls(script, chance.uniform(0.42, 0.65), chance.scale(0.75, 1), 0, chance.uniform(0.05, 0.1), 0.5)
        return cls(
            script,
            height=chance.triangular(0.3, 0.8, 0.52) if script.solid else chance.triangular(0.38, 0.95, 0.6),
            stretch=chance.scale(0.72, 1.3),
            slant=chance.gauss(0.03, 0.1),
            pen_width=chance.scale(0.025, 0.09),
            unsteadiness=chance.uniform(0.4, 0.9 if script.solid else 1.3),
        )

    @property
    def is_neat(self) -> bool:
        return self.slant == 0

    def write(self, chance: Chance, symbol: str, height: float, pen_width: float) -> Floats:
        """Return the coverage from 0 to 1 of a symbol, centred in its array. Both lengths are in pixels."""
        if len(symbol) == 2:
            return _join(chance, *(self.write(chance, figure, height, pen_width) for figure in symbol))
        side = int(height * 1.5) + 4
        shrink = GLYPH_HEIGHT / height
        turn = chance.gauss(0, 0.06 * self.unsteadiness)
        stretch = self.stretch * chance.scale(0.88, 1.14)
        steps = (np.arange(side, dtype=np.float32) - (side - 1) / 2) * shrink
        x, y = steps[None, :], steps[:, None]
        wobble = 1.3 * self.unsteadiness
        across = (x + (self.slant + turn) * y) / stretch + wobble * chance.field(side, side, side / 2.1)
        down = y - turn * x + wobble * chance.field(side, side, side / 2.1)
        sample = self._take_sample(chance, int(symbol)) if symbol in DIGITS else self._take_letter(chance, symbol)
        is_solid = self.script.solid and symbol in DIGITS
        if self.script.solid:  # What the scans lack is written about as heavily as they are.
            pen_width = 0.12 * height
        paper = 0 if is_solid else 255
        bent = cv2.remap(sample, across + GLYPH / 2, down + GLYPH / 2, cv2.INTER_LINEAR, borderValue=(paper,))
        if is_solid:
            return bent.astype(np.float32) / 255
        distance = bent.astype(np.float32) / (_STEPS_A_PIXEL * shrink)
        return np.asarray(np.clip(pen_width / 2 + 0.6 - distance, 0, 1) * (bent < 250))

    def _take_sample(self, chance: Chance, digit: int) -> Pixels:
        samples = self.script.samples[digit]
        unused = self._unused[digit] = self._unused.get(digit) or list(range(len(samples)))
        return samples[unused.pop(chance.randrange(len(unused)))]

    def _take_letter(self, chance: Chance, letter: str) -> Pixels:
        forms = self._letters.setdefault(letter, [])
        if not forms or chance.happens(0.3):
            forms.append(sample_of(choose_letter(chance, letter)))
        return chance.choice(forms)


def _join(chance: Chance, first: Floats, second: Floats) -> Floats:
    """Return two figures side by side, a little apart or just touching."""
    first, second = (figure[:, figure.max(axis=0) >= 0.2 * figure.max()] for figure in (first, second))
    gap = round(len(first) * chance.triangular(-0.04, 0.22, 0.08))
    # Two thin strokes that touched would be one.
    gap = max(gap, round(0.25 * len(first)) - (first.shape[1] + second.shape[1]) // 2, 1 - first.shape[1])
    width = first.shape[1] + gap + second.shape[1]
    left, right = (
        np.pad(first, ((0, 0), (0, width - first.shape[1]))),
        np.pad(second, ((0, 0), (width - second.shape[1], 0))),
    )
    return np.asarray(np.maximum(left, np.roll(right, round(len(first) * chance.gauss(0, 0.025)), axis=0)))
