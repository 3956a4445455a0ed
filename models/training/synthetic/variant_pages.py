"""Real jigsaws and killers, with one solution, printed in a random publisher's style and partly filled in."""

from dataclasses import replace

import numpy as np

from benchmarks.random_puzzles import remove_spare_clues
from sudokulens import Board, Layout, TooLargeError
from sudokulens.puzzle.layout import CLASSIC, Digits
from sudokulens.puzzle.solver import find_solutions, solve
from sudokulens.puzzle.units import Cage
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import make_page
from .chance import Chance
from .content import Content
from .faces import PLAIN_FACE, any_face
from .frame import Frame
from .newspaper import INK, PAPER, Shot, make_puzzle
from .player import Player
from .ruling import Ruling
from .typesetting import Type
from .variants import CageStyle, colour_groups, make_cages, make_regions

_CELL = 84
_BUDGET = 20_000
PLAIN_CAGES = CageStyle(INK, INK, PLAIN_FACE, 0.09, 0.02, 0.11, 0.55, 0.18, (0.07, 0.07), 1)


def make_jigsaw(chance: Chance, clues: int = 26) -> tuple[Board, Digits]:
    """Return a jigsaw with about so many clues, and its solution."""
    while True:
        layout = Layout(regions=tuple(make_regions(chance, CLASSIC.size).tolist()))
        try:
            (solution,) = find_solutions(layout, chance.sample(layout.digits, layout.size), 1, _BUDGET) or []
        except (TooLargeError, ValueError):  # Many sets of regions cannot be filled at all.
            continue
        return remove_spare_clues(layout, solution, chance, keep=clues)[0], solution


def make_killer(chance: Chance) -> tuple[Board, Digits]:
    """Return a killer with no more clues than it needs, and its solution."""
    solution = Board.parse(make_puzzle(chance, clues=len(CLASSIC.cells))[1]).digits
    groups = make_cages(chance, CLASSIC.size, np.array(solution), largest=4)
    members = [tuple(np.flatnonzero(groups == group).tolist()) for group in np.unique(groups)]
    board = Board(layout=Layout(cages=tuple(Cage(sum(solution[cell] for cell in cells), cells) for cells in members)))
    while ambiguous := solve(board.layout, board.digits).ambiguous:
        board = board.with_digit(ambiguous[0], solution[ambiguous[0]], entered=False)
    return board, solution


def print_variant(chance: Chance, board: Board, player: Player, varied: bool) -> Shot:
    """Return a flat page with a board on it. Unless it is `varied`, it needs no font on the machine."""
    layout = board.layout
    frame = Frame(2 * _CELL, 2 * _CELL, _CELL, layout.size, layout.size)
    page = make_page((layout.size + 5) * _CELL, (layout.size + 4) * _CELL, PAPER)
    content, regions = Content.of(str(board.givens), str(board.entries)), np.array(layout.box_of)
    cages = np.zeros(frame.count, int)
    for number, cage in enumerate(layout.cages):
        cages[list(cage.cells)] = number
    is_coloured = varied and chance.happens(0.25)
    if is_coloured:
        colour_groups(chance, page, frame, cages if layout.cages else regions, PAPER)
    ruling = Ruling(INK)
    if varied:
        thin = chance.uniform(0.012, 0.03)
        ruling = Ruling(INK, thin, thin * chance.uniform(2.2, 4), thin_strength=chance.uniform(0.4, 1))
    ruling.draw(chance, page, frame, regions)
    if layout.cages:
        style = PLAIN_CAGES
        if varied:
            style = replace(CageStyle.random(chance, PAPER, INK, not is_coloured), height=chance.uniform(0.15, 0.24))
        style.draw(chance, page, frame, cages, {number: str(cage.total) for number, cage in enumerate(layout.cages)})
    face = any_face(chance, plain=0.6) if varied else PLAIN_FACE
    Type(face, INK, height=0.48).draw(chance, page, frame, content.digits_of(CellClass.PRINT))
    player.draw(chance, page, frame, content)
    return Shot(page, [frame.crossings])
