"""Every symbol that the reader can tell apart, and how a grid's own alphabet is worked out from all its cells."""

import math
import string
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.board import Board
from ...puzzle.symbols import Symbols, list_numbers
from .evidence import MAX_FOREIGN_SHARE, CellClass, Evidence

DIGITS, NUMBERS = list_numbers(9), list_numbers(16)
CAPITALS, SMALL_LETTERS = tuple(string.ascii_uppercase), tuple(string.ascii_lowercase)
SYMBOLS = (*NUMBERS, "0", *CAPITALS, *SMALL_LETTERS)
"""The order of the network's outputs. The digits come first."""

_SAME_SHAPES = (("0", "O", "o"), ("1", "I", "l"))
"""In many typefaces and hands, nothing tells these apart but the alphabet."""
_STRAY_SYMBOL = 0.003
"""The odds that a cell holds a given symbol from outside the grid's alphabet, against a given one from within."""
_OTHER_CASE = 0.2
"""The same odds for a letter of the alphabet in the other case, as a player may write it."""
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
    usual += [tuple(symbol.lower() for symbol in alphabet) for alphabet in usual]
    fits = {alphabet: _measure_fit(evidence, alphabet) for alphabet in usual}
    # A wordoku may have any letters, so each choice of them is that much less likely than a usual alphabet.
    for letters in (_choose_letters(evidence, _STAND_INS), _choose_letters(evidence, _STAND_INS.lower())):
        fits.setdefault(letters, _measure_fit(evidence, letters) - math.log(math.comb(len(CAPITALS), size)))
    # Where a sparse grid fits several alike, the more usual one is taken.
    return next(alphabet for alphabet, fit in fits.items() if fit > max(fits.values()) - 0.5)


def narrow_to_alphabet(evidence: Evidence, alphabet: Symbols) -> Evidence:
    """Turn evidence of any of SYMBOLS into evidence of an alphabet's. What is plainly none of them is foreign."""
    shapes = _map_shapes(alphabet)
    digits, outside = evidence.digits @ shapes, evidence.digits @ ~shapes.any(axis=1, keepdims=True)
    inside = digits.sum(axis=1, keepdims=True)
    kept = inside / (inside + _STRAY_SYMBOL * outside)
    classes, written = evidence.classes.copy(), [CellClass.PRINT, CellClass.HANDWRITING]
    if evidence.foreign_share <= MAX_FOREIGN_SHARE:
        # The network's foreign class stands for another script. That is never in only a few of a grid's cells.
        classes[:, CellClass.PRINT] += classes[:, CellClass.FOREIGN]
        classes[:, CellClass.FOREIGN] = 1e-12
    classes[:, CellClass.FOREIGN] += classes[:, written].sum(axis=1) * (1 - kept[:, 0])
    classes[:, written] *= kept
    return replace(evidence, classes=classes, digits=digits / inside, symbols=alphabet)


def find_stand_in(board: Board) -> str | None:
    """Return the letter of a wordoku that no cell shows, and that was therefore made up."""
    symbols = tuple(symbol.upper() for symbol in board.layout.symbols)
    if not all(symbol.isalpha() for symbol in symbols) or symbols == CAPITALS[: len(symbols)]:
        return None
    return next((board.layout.symbol(digit) for digit in board.layout.digits if digit not in board.digits), None)


@lru_cache(maxsize=512)
def _map_shapes(alphabet: Symbols) -> Floats:
    """Return (SYMBOLS, alphabet): how well each shape stands for each symbol."""
    table = np.zeros((len(SYMBOLS), len(alphabet)))
    for column, symbol in enumerate(alphabet):
        table[SYMBOLS.index(symbol.swapcase()), column] = _OTHER_CASE
    for column, symbol in enumerate(alphabet):
        for shape in next((shapes for shapes in _SAME_SHAPES if symbol in shapes), (symbol,)):
            if shape == symbol or shape not in alphabet:
                table[SYMBOLS.index(shape), column] = 1
    return table


def _measure_fit(evidence: Evidence, alphabet: Symbols) -> float:
    """Return the log-likelihood of the written cells under an alphabet."""
    inside = evidence.digits @ _map_shapes(alphabet).sum(axis=1)
    return float(evidence.written @ np.log(inside + _STRAY_SYMBOL))


def _choose_letters(evidence: Evidence, choices: str) -> Symbols:
    """Return the sorted letters that explain a grid best, taking each time the one that explains most of the rest."""
    letters: Symbols = ()
    for _ in range(evidence.size):
        fits = {letter: _measure_fit(evidence, (*letters, letter)) for letter in choices if letter not in letters}
        best = max(fits, key=lambda letter: fits[letter])
        # A letter is shown if it explains at least half a cell.
        is_shown = fits[best] - _measure_fit(evidence, letters) > -math.log(_STRAY_SYMBOL) / 2
        letters = (*letters, best if is_shown else next(iter(fits)))
    return tuple(sorted(letters))
