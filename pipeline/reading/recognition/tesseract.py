"""The Tesseract reader. It reads print only: every digit it finds is a given."""

from __future__ import annotations

import os
import shutil
import sys
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np
import pytesseract

from ...errors import MissingToolError, TimeLimitError
from ...inputs.arrays import Floats, Pixels
from ...text import pictures as say
from .evidence import TURNS, CellClass, Evidence, softmax
from .ink import measure_ink
from .views import make_views, measure_mismatches, resize_cells

_OPTIONS = "--psm 6 -c tessedit_char_whitelist=123456789 -c tessedit_do_invert=0"
_TIME_LIMIT = 60
"""The seconds that Tesseract may take. A grid takes about one."""
_GLYPH_HEIGHT, _LINE_HEIGHT, _LINE_WIDTH = 32, 64, 200
_CUTS = (0.25, 0.4, 0.55)
"""A digit is cut out at these shares of its ink. Each cut is one vote, and together they make a word, which
Tesseract reads far better than a lone character."""
_VOTE = 2.4
"""The log-odds that one vote is worth, which gives a unanimous digit about 97%."""
_MISTAKEN_FOR = {"6": "58", "5": "68", "3": "8", "1": "47", "9": "8"}
"""What Tesseract's answer tends to be in truth when it is wrong. Those digits get part of the vote."""
_CONFUSION_SHARE = 0.45
_SHARPENING = 5.0
"""Blur closes the loops of an 8 and makes a blob of a 1; Tesseract was trained on neither."""
_TWIN_REACH, _MAX_TWIN_MISMATCH = 2.0, 0.1
"""The mismatch within which cells share votes: in multiples of the grid's usual best match, and at most."""
_TURN_SAMPLE = 10
_MIN_DIGIT_STRENGTH = 0.42
"""A digit has at least this share of the strength of the grid's print. Show-through is fainter."""
_INSTALL = {
    "darwin": "brew install tesseract",
    "win32": "winget install UB-Mannheim.TesseractOCR",
}.get(sys.platform, "sudo apt-get install tesseract-ocr")
_WINDOWS_FOLDERS = (
    ("ProgramFiles", "Tesseract-OCR"),
    ("ProgramFiles(x86)", "Tesseract-OCR"),
    ("LOCALAPPDATA", "Programs/Tesseract-OCR"),
    ("LOCALAPPDATA", "Tesseract-OCR"),
)
"""Where Tesseract's installer puts it, as an environment variable and a folder in that. It does not add it to PATH."""


class TesseractReader:
    """The reader that runs the Tesseract program."""

    cell = 60

    def read(self, cells: Pixels) -> Evidence:
        """Read a grid's cell images."""
        margin = self.cell // 10
        greys = measure_ink(cells[:, margin:-margin, margin:-margin], margin).planes.mean(axis=1)
        glyphs = {cell: glyph for cell, grey in enumerate(greys) if (glyph := _cut_glyph(grey)) is not None}
        sample = list(glyphs.values())[:_TURN_SAMPLE]
        turned = [np.rot90(glyph, -quarters) for quarters in (1, 2, 3) for glyph in sample]
        # Starting Tesseract costs more than reading, so one call takes every cell and the trial turns.
        words = _read_lines([*glyphs.values(), *turned])
        votes = np.zeros((len(cells), 9))
        classes = np.full((len(cells), len(CellClass)), 1e-6)
        classes[:, CellClass.EMPTY] = 1
        for cell, (word, _) in zip(glyphs, words, strict=False):
            for digit, count in Counter(word).items():
                weight = count * len(_CUTS) / max(len(word), len(_CUTS))
                votes[cell, int(digit) - 1] += weight
                votes[cell, [int(other) - 1 for other in _MISTAKEN_FOR.get(digit, "")]] += _CONFUSION_SHARE * weight
            classes[cell, CellClass.EMPTY] = 0.001 if word else 0.05
            classes[cell, CellClass.PRINT] = 1 - classes[cell, CellClass.EMPTY]
        if glyphs:
            close_ups = make_views(resize_cells(cells)).close_ups[list(glyphs), 0]
            votes[list(glyphs)] = _share_with_twins(votes[list(glyphs)], close_ups)
        trials = words[: len(sample)] + words[len(glyphs) :]
        fits = np.array([_score_word(*word) for word in trials]).reshape(4, len(sample)).sum(axis=1)
        fits[0] += 0.5  # Most photos are upright.
        classes /= classes.sum(axis=1, keepdims=True)
        turns = np.pad(softmax(_VOTE * fits), (0, TURNS - len(fits)), constant_values=1e-9)
        return Evidence(classes, softmax(_VOTE * votes), turns, np.zeros(1))


def _share_with_twins(votes: Floats, close_ups: Floats) -> Floats:
    """Cells that look the same hold the same digit, so one that Tesseract stumbles on is outvoted by its twins."""
    apart = np.maximum(measure_mismatches(close_ups), 0.002) + np.eye(len(votes))
    reach = _TWIN_REACH * np.median(apart.min(axis=1))
    weights = np.exp(-((apart / reach) ** 2)) * (apart < _MAX_TWIN_MISMATCH) + np.eye(len(votes))
    return np.asarray(weights @ votes / weights.sum(axis=1, keepdims=True))


def _score_word(word: str, confidence: float) -> float:
    """How well a glyph reads as a digit this way up. With a whitelist, Tesseract's own confidence is often zero."""
    return (len(word) == len(_CUTS) and len(set(word)) == 1) * (0.5 + confidence / 200)


def _cut_glyph(ink: Floats) -> Floats | None:
    """The digit in a cell, cut out, sharpened, and scaled so that its strokes are about 1."""
    side = len(ink)
    inside = slice(side // 6, -side // 6)
    inner, soft = (cv2.GaussianBlur(ink, (0, 0), sigma)[inside, inside] for sigma in (side / 70, side / 22))
    darkest = float(inner[side // 6 : -side // 6, side // 6 : -side // 6].max())
    if darkest < _MIN_DIGIT_STRENGTH:
        return None
    _, parts, stats, centres = cv2.connectedComponentsWithStats((inner > darkest / 2).astype(np.uint8))
    central = np.abs(centres - len(inner) / 2).max(axis=1) < side / 5
    mine = np.flatnonzero(central & (stats[:, cv2.CC_STAT_AREA] > side / 6))
    body = np.isin(parts, mine[mine > 0])
    if max(cv2.boundingRect(body.astype(np.uint8))[2:]) < side / 5:
        return None
    sharp = inner + _SHARPENING * (inner - soft)
    mask = cv2.dilate(body.astype(np.uint8), np.ones((3, 3)))
    x, y, width, height = cv2.boundingRect(mask)
    return np.asarray((sharp * mask)[y : y + height, x : x + width] / np.quantile(sharp[body], 0.75))


def _read_lines(glyphs: list[Floats]) -> list[tuple[str, float]]:
    """Each glyph's word, and Tesseract's confidence in it from 0 to 100."""
    page = np.full(((len(glyphs) + 1) * _LINE_HEIGHT, _LINE_WIDTH), 255, np.uint8)
    for line, glyph in enumerate(glyphs):
        width = min(max(round(glyph.shape[1] * _GLYPH_HEIGHT / len(glyph)), 4), 48)
        scaled = cv2.resize(np.ascontiguousarray(glyph), (width, _GLYPH_HEIGHT), interpolation=cv2.INTER_CUBIC)
        for copy, cut in enumerate(_CUTS):
            top, left = line * _LINE_HEIGHT + _GLYPH_HEIGHT, 16 + copy * (max(width, 16) + 2)
            page[top : top + _GLYPH_HEIGHT, left : left + width] = 255 * np.clip(0.5 - (scaled - cut) * 4, 0, 1)
    table = _run(page)
    words: dict[int, tuple[str, float]] = defaultdict(lambda: ("", 0.0))
    for text, confidence, y, height in zip(table["text"], table["conf"], table["top"], table["height"], strict=True):
        if str(text).strip():
            line = (int(y) + int(height) // 2 - _GLYPH_HEIGHT // 2) // _LINE_HEIGHT
            words[line] = (words[line][0] + "".join(filter("123456789".__contains__, str(text))), float(confidence))
    return [words[line] for line in range(len(glyphs))]


def _run(page: Pixels) -> dict[str, list[str | int]]:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract's threads only slow a small page down.
    if not shutil.which(pytesseract.pytesseract.tesseract_cmd):
        roots = ((os.environ[variable], folder) for variable, folder in _WINDOWS_FOLDERS if variable in os.environ)
        if installed := next(filter(Path.is_file, (Path(*root, "tesseract.exe") for root in roots)), None):
            pytesseract.pytesseract.tesseract_cmd = str(installed)
    try:
        return dict(pytesseract.image_to_data(page, config=_OPTIONS, output_type="dict", timeout=_TIME_LIMIT))
    except pytesseract.TesseractNotFoundError as error:
        raise MissingToolError(say.NO_TESSERACT(command=_INSTALL)) from error
    except (RuntimeError, OSError, SystemExit) as error:  # pytesseract exits on a version that it cannot parse.
        if "process timeout" in str(error):
            raise TimeLimitError(say.TESSERACT_TOO_SLOW(seconds=_TIME_LIMIT)) from error
        raise MissingToolError(say.TESSERACT_FAILED(error=error, command=_INSTALL)) from error
