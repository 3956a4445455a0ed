"""Simulated photos of half-finished large, overlapping and lettered puzzles. No real one was found to measure on."""

import json
import string
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.faces import any_face
from models.training.synthetic.frame import Frame
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.newspaper import INK, PAPER, Shot, make_puzzle, photograph
from models.training.synthetic.player import Player
from models.training.synthetic.ruling import Ruling
from models.training.synthetic.typesetting import Type
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC, Layout
from sudokulens.puzzle.symbols import VALUE_CHARACTERS
from sudokulens.reading.recognition.evidence import CellClass

from .truth import Truth, read_layout

KINDS = ("12x12", "16x16", "samurai", "wordoku")
_CELL, _SLIPS = 64, 4
_PIXELS_TO_A_CELL = 72
"""The photo's side has this many pixels for each row of the puzzle, which leaves about 48 to a cell."""


def choose_puzzle(chance: Chance, kind: str, folder: Path) -> Truth:
    """Return an unplayed puzzle of one kind, in one of the alphabets that papers print it in."""
    if kind == "wordoku":
        givens, solution = make_puzzle(chance)
        letters = tuple(sorted(chance.sample(string.ascii_uppercase, CLASSIC.size)))
        return Truth(givens, known_solution=solution, layout=replace(CLASSIC, symbols=letters))
    record = json.loads(chance.choice((folder / f"{kind}.jsonl").read_text().splitlines()))
    layout = replace(read_layout(record), symbols=())
    if layout.size > CLASSIC.size and chance.happens(0.5):
        symbols = chance.choice((VALUE_CHARACTERS, "0" + VALUE_CHARACTERS))[: layout.size]
        layout = replace(layout, symbols=tuple(symbols))
    return Truth(record["givens"], known_solution=record["solution"], layout=layout)


def photograph_weekend_puzzle(chance: Chance, puzzle: Truth, writers: ScriptSource) -> tuple[Pixels, Truth]:
    """Return a photo of a puzzle that one writer has partly filled in, with some slips, and its truth."""
    layout, blanks = puzzle.layout, [cell for cell, mark in enumerate(puzzle.givens) if mark == "."]
    filled = chance.sample(blanks, round(len(blanks) * chance.uniform(0.3, 0.8)))
    entries = {cell: puzzle.solution[cell] for cell in filled}
    for cell in filled[:_SLIPS]:
        entries[cell] = chance.choice(VALUE_CHARACTERS[: layout.size].replace(entries[cell], ""))
    truth = replace(puzzle, entries="".join(entries.get(cell, ".") for cell in layout.cells))
    player = Player.random(chance, Hand.random(chance, writers(chance)), PAPER, INK)
    player = replace(player, hand=replace(player.hand, height=min(player.hand.height, 0.7)), mess=0)
    style = Type(any_face(chance, plain=0.6), INK, height=chance.uniform(0.42, 0.6), weight=chance.choice((0, 1)))
    page = print_figure(chance, layout, Content.of(truth.givens, truth.entries), style, player)
    side = _PIXELS_TO_A_CELL * max(layout.height, layout.width)
    return photograph(chance, page, side, roll=chance.gauss(0, 4), tilt=chance.uniform(0, 20)).photo, truth


def print_figure(chance: Chance, layout: Layout, content: Content, style: Type, player: Player) -> Shot:
    """Return a flat page with a puzzle of any layout on it, and the crossings of each of its grids."""
    page = make_page((layout.width + 12) * _CELL, (layout.height + 12) * _CELL, PAPER)
    is_drawn, crossings = np.zeros(len(layout.cells), bool), []
    for (top, left), cells in zip(layout.origins, map(list, layout.grids), strict=True):
        frame = Frame((6 + left) * _CELL, (6 + top) * _CELL, _CELL, layout.size, layout.size, symbols=layout.symbols)
        own = Content(np.where(is_drawn, CellClass.EMPTY, content.kinds)[cells], content.digits[cells])
        is_drawn[cells] = True
        Ruling(INK, border=0.07).draw(chance, page, frame)
        style.draw(chance, page, frame, own.digits_of(CellClass.PRINT))
        player.draw(chance, page, frame, own)
        crossings.append(frame.crossings)
    return Shot(page, crossings)
