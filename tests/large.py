"""Large, overlapping and lettered puzzles to test with."""

import json
from dataclasses import replace
from functools import cache

from sudokulens import Board

from .support import PUZZLE, SOLUTION, outside_data

LETTERS = tuple("AGHILMORW")


@cache
def load_puzzle(name):
    """Return a board and its solution's digits: "12x12", "16x16", "hexadecimal", "samurai" or "wordoku"."""
    if name == "wordoku":
        return with_symbols(Board.parse(PUZZLE), LETTERS), Board.parse(SOLUTION).digits
    if name == "hexadecimal":
        board, solution = load_puzzle("16x16")
        return with_symbols(board, tuple("0123456789ABCDEF")), solution
    line = outside_data(f"puzzles/large/{name}.jsonl").read_text("utf-8").splitlines()[0]
    return Board.parse(line), tuple(int(character, 17) for character in json.loads(line)["solution"])


def with_symbols(board, symbols):
    return replace(board, layout=replace(board.layout, symbols=symbols))


def list_empty(board, solution, digit=None):
    """Return the empty cells, or those that a digit belongs in."""
    return [cell for cell, given in enumerate(board.digits) if not given and digit in (None, solution[cell])]
