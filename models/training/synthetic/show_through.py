"""What shows through thin paper: print on its other side or on the next page, and ink that has soaked through."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .canvas import stamp
from .chance import Chance, Colour
from .clutter import text_coverage
from .faces import any_face, printed
from .frame import Frame
from .pen import Pen
from .player import Player


def show_print_through(chance: Chance, page: Pixels, frame: Frame, ink: Colour) -> None:
    """Let prose or another puzzle show through. The page's own back is mirrored, and the next page is not."""
    layer = frame.layer()
    if chance.happens(0.35):
        layer = text_coverage(chance, layer.shape[1], layer.shape[0], frame.cell * chance.scale(0.3, 2.5))
    else:
        face, height = any_face(chance, plain=0.5), chance.uniform(0.4, 0.7) * frame.cell
        glyphs = [printed(face, str(digit), height, weight=1) for digit in range(1, 10)]
        for cell in range(frame.count):
            if chance.happens(0.4):
                stamp(layer, chance.choice(glyphs), *frame.centre(cell))
        if chance.happens(0.6):
            layer[:: frame.cell] = layer[:, :: frame.cell] = 1
        layer = _put_out_of_register(chance, layer, frame)
    if chance.happens(0.5):
        layer = cv2.flip(layer, 1)
    soft = cv2.GaussianBlur(layer, (0, 0), frame.cell * chance.uniform(0.01, 0.045))
    frame.paint(page, soft * chance.scale(0.06, 0.38), ink)


def bleed_through(chance: Chance, page: Pixels, frame: Frame, player: Player, has_entries: bool) -> None:
    """Let the player's digits in the puzzle overleaf show through, mirrored. Beside real ones they may be stronger."""
    layer, share = frame.layer(), chance.uniform(0.15, 0.6)
    for cell in range(frame.count):
        if chance.happens(share):
            Pen(chance, player.hand, layer, frame, cell).write_entry(chance.randint(1, 9), boldness=1.3)
    layer = _put_out_of_register(chance, cv2.flip(layer, 1), frame)
    soft = cv2.GaussianBlur(layer, (0, 0), frame.cell * chance.uniform(0.012, 0.04))
    frame.paint(page, soft * chance.uniform(0.12, 0.5 if has_entries else 0.3), player.colour)


def _put_out_of_register(chance: Chance, layer: Floats, frame: Frame) -> Floats:
    spread = chance.choice((0.03, 0.1, 0.25)) * frame.cell
    return np.roll(layer, [round(chance.gauss(0, spread)) for _ in range(2)], (0, 1))
