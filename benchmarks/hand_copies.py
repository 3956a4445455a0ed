"""Puzzles that were copied out by hand, and then played by the same person."""

from dataclasses import replace

from models.training.synthetic.camera import develop
from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance, Colour
from models.training.synthetic.content import Content
from models.training.synthetic.frame import Frame
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.newspaper import INK, PAPER, Shot, make_puzzle, photograph
from models.training.synthetic.notebook import rule_notebook
from models.training.synthetic.player import Player
from models.training.synthetic.ruling import Ruling
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC

from .games import play
from .truth import BLANK, Truth

_CELL = 84
_SIDE = 900
_BLUE, _BLACK, _RED, _PENCIL = (150, 60, 40), (35, 35, 35), (50, 40, 190), (120, 120, 120)
_PAIRS_OF_PENS = (
    *((_BLUE, _PENCIL), (_BLACK, _PENCIL), (_RED, _PENCIL)),
    *((_BLACK, _BLUE), (_BLUE, _BLACK), (_BLUE, _RED)),
)
"""The pen of the clues, and that of the entries."""


def photograph_copy(
    chance: Chance, writers: ScriptSource, pens: int, slips: int, in_notebook: bool = False
) -> tuple[Pixels, Truth]:
    """Return a generated photo of a half-finished copy, whose clues and entries are in one pen or in two."""
    givens, solution = make_puzzle(chance, chance.randint(24, 36), symmetric=chance.happens(0.6))
    entries = play(chance, givens, solution, slips)
    right = [cell for cell in CLASSIC.cells if entries[cell] == solution[cell]]
    if chance.happens(0.25):  # The game has only just begun.
        unplayed = chance.sample(right, len(right) - chance.randint(2, 15))
        right = [cell for cell in right if cell not in unplayed]
        entries = "".join("." if cell in unplayed else entry for cell, entry in enumerate(entries))
    copying_pen, playing_pen = chance.choice(_PAIRS_OF_PENS)
    if pens == 1:
        copying_pen = playing_pen = chance.choice((copying_pen, playing_pen))
    photo = _write_and_photograph(chance, writers, [(givens, copying_pen), (entries, playing_pen)], in_notebook)
    if pens == 1:  # Nothing tells a right entry from a clue.
        givens = "".join(solution[cell] if cell in right else given for cell, given in enumerate(givens))
        entries = "".join("." if cell in right else entry for cell, entry in enumerate(entries))
    return photo, Truth(givens, entries)


def _write_and_photograph(
    chance: Chance, writers: ScriptSource, boards: list[tuple[str, Colour]], in_notebook: bool
) -> Pixels:
    """Write each board with its pen, into a printed grid or one that is drawn with the first pen."""
    frame, page = Frame(2 * _CELL, 2 * _CELL, _CELL), make_page(14 * _CELL, 13 * _CELL, PAPER)
    ruling = Ruling(INK)
    if in_notebook:
        rule_notebook(chance, page, frame, PAPER)
    if in_notebook or chance.happens(0.6):
        ruling = Ruling(boards[0][1], 0.03, chance.choice((0.03, 0.07)), 0.05, overshoot=0.15, waver=0.02)
    ruling.draw(chance, page, frame)
    hand = Hand.random(chance, writers(chance))
    hand = replace(hand, height=min(max(hand.height, 0.45), 0.7))
    for digits, pen in boards:
        Player(hand, pen, grain=0.25 if pen == _PENCIL else 0.12).draw(chance, page, frame, Content.of(BLANK, digits))
    photo = photograph(chance, Shot(page, [frame.crossings]), _SIDE).photo
    return develop(chance, photo, _SIDE / 13, harshness=0.3)
