"""Makes puzzles of any layout from a seed, for tests and for the manual's pictures."""

import random
from dataclasses import replace

from sudokulens import Board, Layout
from sudokulens.puzzle.layout import Digits
from sudokulens.puzzle.solver import solve
from sudokulens.puzzle.units import Cage


def make_solution(layout: Layout, chance: random.Random) -> Digits:
    """Return a full grid, grown from a few random digits."""
    digits = [0] * len(layout.cells)
    for cell in chance.sample(layout.cells, 2 * layout.size):
        digits[cell] = chance.choice(layout.digits)
        if not solve(layout, digits).solutions:
            digits[cell] = 0
    return solve(layout, digits).solutions[0]


def add_cages(layout: Layout, solution: Digits, chance: random.Random) -> Layout:
    """Return the layout with all its cells in cages of up to four, whose sums suit the solution."""
    free, cages = set(layout.cells), []
    while free:
        cells = [min(free)]
        for _ in range(chance.choice((1, 1, 2, 2, 3))):
            held = {solution[cell] for cell in cells}
            beside = [other for cell in cells for other in layout.neighbours(cell) if other in free]
            if fitting := [other for other in beside if solution[other] not in held]:
                cells.append(chance.choice(fitting))
        free -= set(cells)
        cages.append(Cage(sum(solution[cell] for cell in cells), tuple(cells)))
    return replace(layout, cages=tuple(cages))


def make_puzzle(layout: Layout, seed: int, *, killer: bool = False) -> tuple[Board, Board]:
    """Return a puzzle that has one solution and no clue to spare, and that solution."""
    chance = random.Random(seed)
    solution = make_solution(layout, chance)
    if killer:
        layout = add_cages(layout, solution, chance)
    return remove_spare_clues(layout, solution, chance)


def remove_spare_clues(layout: Layout, solution: Digits, chance: random.Random, keep: int = 0) -> tuple[Board, Board]:
    """Empty a full grid's cells in random order while it has one solution, down to `keep` clues. Return both boards."""
    givens = list(solution)
    for cell in chance.sample(layout.cells, len(layout.cells)):
        givens[cell] = 0
        if len(givens) - givens.count(0) < keep or not solve(layout, givens).solution:
            givens[cell] = solution[cell]
    return Board(tuple(givens), layout=layout), Board(solution, layout=layout)
