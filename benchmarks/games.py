"""Half-finished games in the hands of people whom training never saw: on real photos, and on generated variants."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.training.synthetic.canvas import darken, stamp
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.newspaper import INK, PAPER, photograph
from models.training.synthetic.player import Player
from models.training.synthetic.variant_pages import print_variant
from sudokulens import Board
from sudokulens.inputs.arrays import Ints, Pixels
from sudokulens.puzzle.board import combine
from sudokulens.puzzle.layout import CLASSIC, Digits
from sudokulens.reading.detection.mesh import Mesh

from .retouching import FRAME, retouch
from .truth import Truth

_LOOK_ALIKES = {"1": "7", "7": "1", "4": "9", "9": "4", "3": "8", "8": "3", "5": "6", "6": "5", "2": "7"}
_PENS = ((150, 60, 40), (40, 40, 40), (105, 105, 105), (50, 40, 190))


def play(chance: Chance, givens: str, solution: str, slips: int) -> str:
    """Return entries for a puzzle. Half the slips are into a digit that looks like the right one."""
    blanks = [cell for cell, mark in enumerate(givens) if mark == "."]
    entries = {cell: solution[cell] for cell in chance.sample(blanks, chance.randint(20, min(len(blanks), 60)))}
    for cell in list(entries)[:slips]:
        other = chance.choice([digit for digit in "123456789" if digit != solution[cell]])
        entries[cell] = _LOOK_ALIKES[solution[cell]] if chance.happens(0.5) else other
    return "".join(entries.get(cell, ".") for cell in range(len(givens)))


def repeat_slip(chance: Chance, givens: str, solution: str, entries: str) -> str:
    """Return the entries with one look-alike in three cells of one digit, as when a slip leads to others."""
    places = {
        digit: [cell for cell, mark in enumerate(solution) if mark == digit and givens[cell] == "."]
        for digit in "123456789"
    }
    digit = chance.choice([digit for digit, cells in places.items() if len(cells) >= 3])
    slips = chance.sample(places[digit], 3)
    return "".join(_LOOK_ALIKES[digit] if cell in slips else entry for cell, entry in enumerate(entries))


def take_wrong_turn(chance: Chance, givens: str, solution: str) -> str:
    """Return the entries of a player who makes one slip that repeats no digit, and plays on until nothing fits."""
    board, right_moves = list(givens), chance.randint(0, 25)

    def list_moves() -> dict[int, list[str]]:
        blanks = [cell for cell in CLASSIC.cells if board[cell] == "."]
        fitting = {cell: set("123456789") - {board[peer] for peer in CLASSIC.peers[cell]} for cell in blanks}
        return {cell: sorted(digits) for cell, digits in fitting.items() if digits}

    for cell in chance.sample(list(list_moves()), right_moves):
        board[cell] = solution[cell]
    slips = [(cell, digit) for cell, digits in list_moves().items() for digit in digits if digit != solution[cell]]
    cell, digit = chance.choice(slips)
    board[cell] = digit
    while moves := list_moves():
        cell = min(moves, key=lambda cell: len(moves[cell]))
        board[cell] = solution[cell] if solution[cell] in moves[cell] else chance.choice(moves[cell])
    return "".join(mark if given == "." else "." for mark, given in zip(board, givens, strict=True))


def fill_in(chance: Chance, photo: Pixels, mesh: Mesh, entries: str, writer: tuple[Pixels, Ints]) -> None:
    """Write entries onto a real photo with one writer's scans, none of which is used twice while others are left."""
    images, labels = writer
    layer, size = FRAME.layer(), chance.uniform(0.7, 0.95)
    for digit in range(1, 10):
        scans: Sequence[Pixels] = chance.arrays.permutation(images[labels == digit]).tolist()
        cells = [cell for cell, entry in enumerate(entries) if entry == str(digit)]
        for turn, cell in enumerate(cells):
            side = round(FRAME.cell * size * chance.uniform(0.92, 1.08))
            scan = cv2.resize(np.array(scans[turn % len(scans)], np.float32) / 255, (side, side))
            stamp(layer, scan, *(FRAME.centre(cell) + chance.arrays.normal(0, FRAME.cell / 25, 2)))
    with retouch(photo, mesh) as page:
        darken(page, layer, chance.choice(_PENS), FRAME.left - FRAME.cell, FRAME.top - FRAME.cell)


def photograph_variant(
    chance: Chance, make: Callable[[Chance], tuple[Board, Digits]], writers: ScriptSource
) -> tuple[Pixels, Truth]:
    """Return a generated photo of a half-finished killer or jigsaw with three slips."""
    board, digits = make(chance)
    solution = "".join(map(str, digits))
    truth = Truth(str(board), play(chance, str(board), solution, slips=3), known_solution=solution)
    player = Player.random(chance, Hand.random(chance, writers(chance)), PAPER, INK)
    player = replace(player, hand=replace(player.hand, height=min(player.hand.height, 0.55)), mess=0)
    filled = combine(board.digits, Board.parse(truth.entries).digits, board.layout)
    return photograph(chance, print_variant(chance, filled, player, varied=True), 1200).photo, truth
