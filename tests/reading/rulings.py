"""Made-up evidence of what is printed of a puzzle's rules: its thick lines, cages and sums."""

from dataclasses import replace
from functools import cache

import numpy as np

from models.training.synthetic.chance import Chance
from models.training.synthetic.variant_pages import make_jigsaw, make_killer
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.refusals import find_refusal
from sudokulens.reading.decoding.walls import list_edges
from sudokulens.reading.recognition.evidence import TURNS, CellClass, Evidence, RulingMap

SURE = 9.0


@cache
def killer():
    return make_killer(Chance("seen killer"))


@cache
def jigsaw():
    return make_jigsaw(Chance("seen jigsaw"))


def draw_walls(ruling, to_the_right, groups, layout=CLASSIC):
    for cell, other in list_edges(layout).tolist():
        ruling[to_the_right + (other > cell + 1), cell] = SURE if groups[cell] != groups[other] else -SURE


def seen_with_rules(board):
    """Certain evidence of a board's digits, thick lines, cages and sums."""
    layout = board.layout
    ruling = np.full((len(RulingMap), len(layout.cells)), -SURE)
    draw_walls(ruling, RulingMap.THICK_RIGHT, layout.box_of, layout)
    kinds = [
        CellClass.HANDWRITING if cell in board.entered else CellClass.PRINT if digit else CellClass.EMPTY
        for cell, digit in enumerate(board.digits)
    ]
    digits = np.eye(1 + max(layout.size, 9))[list(board.digits), 1:] + 1e-9
    evidence = Evidence(
        np.eye(len(CellClass))[kinds] + 1e-9,
        digits / digits.sum(axis=1, keepdims=True),
        np.eye(TURNS)[0] + 1e-9,
        np.zeros(1),
        ruling=ruling,
        origins=layout.origins,
        symbols=() if layout.has_numbers and layout.size <= 9 else layout.symbols,
    )
    if not layout.cages:
        return evidence
    groups, totals = np.zeros((2, len(layout.cells)), int)
    for number, cage in enumerate(layout.cages):
        groups[list(cage.cells)], totals[cage.cells[0]] = number, cage.total
    draw_walls(ruling, RulingMap.CAGE_RIGHT, groups, layout)
    ruling[RulingMap.SUM, totals > 0] = SURE
    return replace(evidence, sums=np.eye(46)[totals] + 1e-7, operators=np.zeros(len(totals)))


def refuse(evidence):
    return find_refusal(evidence, decode_evidence(evidence), None, knows_rules=False)
