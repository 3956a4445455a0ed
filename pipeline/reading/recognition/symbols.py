"""Every symbol that the reader can tell apart, and how a grid's own alphabet is worked out from all its cells."""

import math
import string
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.symbols import Symbols, list_numbers
from .evidence import CellClass, Evidence

DIGITS, NUMBERS = list_numbers(9), list_numbers(16)
CAPITALS, SMALL_LETTERS = tuple(string.ascii_uppercase), tuple(string.ascii_lowercase)
SYMBOLS = (*NUMBERS, "0", *CAPITALS, *SMALL_LETTERS)
"""The order of the network's outputs. The digits come first."""

_SAME_SHAPES = ("0Oo", "1Il")
"""In many typefaces and hands, nothing tells these apart but the alphabet."""
_STRAY_SYMBOL = 0.003
"""The odds that a cell holds a given symbol from outside the grid's alphabet, against a given one from within."""
_STAND_INS = "XZQJVKWYFBGMPUDCHLRSNIOATE"
"""A letter that no cell shows cannot be known. The first of these that is free stands for it."""


def choose_alphabet(evidence: Evidence) -> Symbols:
    """Return the alphabet that best explains a grid, given evidence that has a column for each of SYMBOLS."""
    size = evidence.size
    usual = [
        list_numbers(size),
        (*DIGITS, *CAPITALS)[:size],
        ("0", *DIGITS, *CAPITALS)[:size],
        ("0", *NUMBERS)[:size],
        CAPITALS[:size],
    ]
    fits = {alphabet: _measure_fit(evidence, alphabet) for alphabet in usual}
    # A wordoku may have any letters, so each choice of them is that much less likely than a usual alphabet.
    letters = _choose_letters(evidence)
    fits.setdefault(letters, _measure_fit(evidence, letters) - math.log(math.comb(len(CAPITALS), size)))
    alphabet = max(fits, key=lambda each: round(fits[each]))
    counts = evidence.classes[:, CellClass.PRINT] @ evidence.digits + 0.01 * evidence.written @ evidence.digits
    small = tuple(symbol.lower() for symbol in alphabet)
    return max(alphabet, small, key=lambda each: counts[[SYMBOLS.index(symbol) for symbol in each]].sum())


def narrow_to_alphabet(evidence: Evidence, alphabet: Symbols) -> Evidence:
    """Turn evidence of any of SYMBOLS into evidence of an alphabet's. What is plainly none of them is foreign."""
    digits = evidence.digits @ _map_shapes(alphabet)
    inside = digits.sum(axis=1, keepdims=True)
    kept = inside / (inside + _STRAY_SYMBOL * np.maximum(1 - inside, 0))
    classes, written = evidence.classes.copy(), [CellClass.PRINT, CellClass.HANDWRITING]
    classes[:, CellClass.FOREIGN] += evidence.written * (1 - kept[:, 0])
    classes[:, written] *= kept
    return replace(evidence, classes=classes, digits=digits / inside, symbols=alphabet)


def _map_shapes(alphabet: Symbols) -> Floats:
    """Return (SYMBOLS, alphabet): 1 where a shape stands for a symbol. Either case of a letter does."""
    names = [symbol.upper() for symbol in alphabet]
    table = np.zeros((len(SYMBOLS), len(alphabet)))
    for row, shape in enumerate(SYMBOLS):
        readings = [shape, *next((shapes for shapes in _SAME_SHAPES if shape in tuple(shapes)), "")]
        if name := next((each.upper() for each in readings if each.upper() in names), None):
            table[row, names.index(name)] = 1
    return table


def _measure_fit(evidence: Evidence, alphabet: Symbols) -> float:
    """Return the log-likelihood of the written cells under an alphabet."""
    inside = evidence.digits @ _map_shapes(alphabet).sum(axis=1)
    return float(evidence.written @ np.log(inside + _STRAY_SYMBOL))


def _choose_letters(evidence: Evidence) -> Symbols:
    """Return the sorted letters that explain a grid best, taking each time the one that explains most of the rest."""
    letters: Symbols = ()
    for _ in range(evidence.size):
        fits = {letter: _measure_fit(evidence, (*letters, letter)) for letter in _STAND_INS if letter not in letters}
        best = max(fits, key=lambda letter: fits[letter])
        # A letter is shown if it explains at least half a cell.
        is_shown = fits[best] - _measure_fit(evidence, letters) > -math.log(_STRAY_SYMBOL) / 2
        letters = (*letters, best if is_shown else next(iter(fits)))
    return tuple(sorted(letters))
