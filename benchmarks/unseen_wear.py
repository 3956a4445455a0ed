"""Kinds of wear that are kept out of training altogether. Nothing under models/ may import this."""

import math

import cv2
import numpy as np

from models.training.synthetic.canvas import darken, stamp
from models.training.synthetic.chance import Chance
from models.training.synthetic.faces import PLAIN_FACE, printed
from sudokulens.inputs.arrays import Pixels

from .retouching import FRAME, choose_point

_STAR = [(0.36 * math.sin(point * 0.8 * math.pi), -0.36 * math.cos(point * 0.8 * math.pi)) for point in range(6)]
_SPIRAL = [(turn / 110 * math.cos(turn / 2.2), turn / 110 * math.sin(turn / 2.2)) for turn in range(4, 42)]
_ANGLES = np.linspace(0, math.tau, 25).tolist()
_HEART = [
    (0.33 * math.sin(a) ** 3, 0.1 * math.cos(2 * a) - 0.27 * math.cos(a) + 0.04 * math.cos(3 * a)) for a in _ANGLES
]
_FACE = [(0.33 * math.cos(angle), 0.33 * math.sin(angle)) for angle in _ANGLES]
DOODLES: dict[str, list[list[tuple[float, float]]]] = {
    "tick": [[(-0.3, 0.05), (-0.1, 0.32), (0.4, -0.38)]],
    "star": [_STAR],
    "arrow": [[(-0.55, 0.4), (0.2, -0.12)], [(-0.05, -0.14), (0.2, -0.12), (0.12, 0.12)]],
    "spiral": [_SPIRAL],
    "hash": [[(at, -0.33), (at - 0.06, 0.33)] for at in (-0.1, 0.15)]
    + [[(-0.33, at), (0.33, at)] for at in (-0.12, 0.12)],
    "heart": [_HEART],
    "face": [_FACE, [(x * 0.55, y * 0.55) for x, y in _FACE[2:11]], *([(x, -0.13), (x, -0.07)] for x in (-0.11, 0.11))],
    "house": [[(-0.25, -0.05), (-0.25, 0.3), (0.25, 0.3), (0.25, -0.05), (0, -0.35), (-0.25, -0.05), (0.25, -0.05)]],
}
"""Pen paths, in cells from the centre of one."""


def stand_cup(chance: Chance, page: Pixels, cell: int) -> None:
    """Leave the ring of a coffee cup, running through a cell."""
    layer, (x, y), angle = FRAME.layer(), choose_point(chance, cell), chance.uniform(0, math.tau)
    radius = round(FRAME.cell * chance.uniform(2.5, 4))
    centre = round(x + radius * math.cos(angle)), round(y + radius * math.sin(angle))
    cv2.circle(layer, centre, radius, (1.0,), round(FRAME.cell * chance.uniform(0.1, 0.3)))
    layer[:] = layer * np.clip(0.75 + 0.25 * chance.field(len(layer), len(layer), FRAME.cell / 2), 0, 1)
    darken(page, layer, (70, 120, 165), FRAME.left - FRAME.cell, FRAME.top - FRAME.cell)


def drop_paper_clip(chance: Chance, page: Pixels, cell: int) -> None:
    """Lay a paper clip across a cell."""
    layer, (x, y), angle = FRAME.layer(), choose_point(chance, cell), chance.uniform(0, 180)
    for length, width in ((1.2, 0.3), (0.85, 0.17)):
        cv2.ellipse(layer, (x, y), (round(length * FRAME.cell), round(width * FRAME.cell)), angle, 0, 340, (1.0,), 5)
    FRAME.paint(page, np.roll(layer, (3, 2), (0, 1)) * 0.5, (20, 20, 20))
    FRAME.paint(page, layer, chance.choice(((110, 110, 110), (60, 60, 190), (170, 90, 40))))


def drop_coin(chance: Chance, page: Pixels, cell: int) -> None:
    """Lay a coin on a cell."""
    layer, rim, centre = FRAME.layer(), FRAME.layer(), choose_point(chance, cell)
    radius = round(FRAME.cell * chance.uniform(0.55, 0.8))
    cv2.circle(layer, centre, radius, (1.0,), -1)
    cv2.circle(rim, centre, radius - 4, (0.5,), 3)
    FRAME.paint(page, layer, chance.choice(((150, 150, 150), (60, 110, 160), (70, 150, 175))))
    FRAME.paint(page, rim + layer * np.clip(chance.field(len(layer), len(layer), 7) * 0.2, 0, 1), (30, 30, 30))


def spill_crumbs(chance: Chance, page: Pixels, cell: int) -> None:
    """Scatter toast crumbs over a cell."""
    layer, centre = FRAME.layer(), np.array(choose_point(chance, cell))
    for _ in range(chance.randint(4, 9)):
        place = centre + chance.arrays.normal(0, FRAME.cell / 6, 2)
        corners = place + chance.arrays.normal(0, FRAME.cell / 14, (6, 2))
        cv2.fillConvexPoly(layer, cv2.convexHull(corners.astype(np.int32)), (1.0,))
    FRAME.paint(page, np.roll(layer, (2, 2), (0, 1)) * 0.5, (20, 20, 20))
    FRAME.paint(page, layer, chance.choice(((50, 95, 140), (30, 50, 80), (100, 150, 185))))


def stick_tape(chance: Chance, page: Pixels, cell: int) -> None:
    """Stick a strip of yellowed clear tape across a cell."""
    layer, edge = FRAME.layer(), FRAME.layer()
    corners = cv2.boxPoints((choose_point(chance, cell), (FRAME.cell * 4, FRAME.cell * 1.3), chance.uniform(0, 180)))
    cv2.fillPoly(layer, [corners.astype(np.int32)], (1.0,))
    cv2.polylines(edge, [corners.astype(np.int32)], True, (0.3,), 2)
    darken(page, layer, (170, 220, 240), FRAME.left - FRAME.cell, FRAME.top - FRAME.cell)
    FRAME.paint(page, edge, (60, 60, 60))


def punch_hole(chance: Chance, page: Pixels, cell: int) -> None:
    """Punch a hole in a cell, through which the table shows."""
    layer = cv2.circle(
        FRAME.layer(), choose_point(chance, cell), round(FRAME.cell * chance.uniform(0.25, 0.38)), (1.0,), -1
    )
    FRAME.paint(page, layer, chance.colour(30, 120, 30))


def drop_hair(chance: Chance, page: Pixels, cell: int) -> None:
    """Let a curled hair lie across a cell."""
    points = np.array(choose_point(chance, cell)) + chance.arrays.normal(0, FRAME.cell * 0.7, (5, 2)) * [
        [2],
        [1],
        [0],
        [1],
        [2],
    ]
    path = cv2.resize(points, (2, 60), interpolation=cv2.INTER_CUBIC).astype(np.int32)
    FRAME.paint(page, cv2.polylines(FRAME.layer(), [path], False, (0.8,), 1), (25, 30, 40))


def crease(chance: Chance, page: Pixels, cell: int) -> None:
    """Fold the page through a cell, which leaves a shadow beside a worn white line."""
    centre, angle = np.array(choose_point(chance, cell)), chance.choice((0, math.pi / 2)) + chance.gauss(0, 0.1)
    ends = [(centre + side * 900 * np.array([math.cos(angle), math.sin(angle)])).astype(int) for side in (-1, 1)]
    line = cv2.line(FRAME.layer(), ends[0].tolist(), ends[1].tolist(), (1.0,), 3)
    FRAME.paint(page, cv2.GaussianBlur(np.roll(line, (4, 4), (0, 1)), (0, 0), 3), (40, 40, 40))
    FRAME.paint(page, line * 0.7, (225, 225, 225))


def press_stamp(chance: Chance, page: Pixels, cell: int) -> None:
    """Press a library's rubber stamp across a cell."""
    layer, centre = FRAME.layer(), choose_point(chance, cell)
    stamp(layer, printed(PLAIN_FACE, "LIBRARY", FRAME.cell * 0.4, weight=2), *centre)
    layer = cv2.warpAffine(layer, cv2.getRotationMatrix2D(centre, chance.uniform(-40, 40), 1), layer.shape[::-1])
    darken(page, layer * 0.7, chance.choice(((170, 70, 110), (70, 70, 210))), *(FRAME.left - FRAME.cell,) * 2)


def fix_staple(chance: Chance, page: Pixels, cell: int) -> None:
    """Drive a staple through a cell."""
    centre, angle = np.array(choose_point(chance, cell)), chance.uniform(0, math.pi)
    step = 0.55 * FRAME.cell * np.array([math.cos(angle), math.sin(angle)])
    first, second = np.rint([centre - step, centre + step]).astype(int).tolist()
    layer = cv2.line(FRAME.layer(), first, second, (1.0,), round(FRAME.cell / 14))
    FRAME.paint(page, np.roll(layer, (2, 2), (0, 1)) * 0.7, (20, 20, 20))
    FRAME.paint(page, layer, chance.colour(110, 190, 4))


def land_fly(chance: Chance, page: Pixels, cell: int) -> None:
    """Let a fly sit on a cell."""
    body, wings, centre, angle = FRAME.layer(), FRAME.layer(), choose_point(chance, cell), chance.uniform(0, 180)
    cv2.ellipse(body, centre, (round(0.26 * FRAME.cell), round(0.1 * FRAME.cell)), angle, 0, 360, (1.0,), -1)
    for turn in (-35, 35):
        cv2.ellipse(
            wings, centre, (round(0.34 * FRAME.cell), round(0.09 * FRAME.cell)), angle + turn, 0, 360, (0.4,), -1
        )
    FRAME.paint(page, wings, (90, 90, 90))
    FRAME.paint(page, body, (20, 25, 20))


def leave_fingerprint(chance: Chance, page: Pixels, cell: int) -> None:
    """Leave the print of an inky finger on a cell."""
    layer, centre, angle = FRAME.layer(), choose_point(chance, cell), chance.uniform(0, 180)
    for radius in range(3, round(0.8 * FRAME.cell), 5):
        cv2.ellipse(layer, centre, (radius, round(0.7 * radius)), angle, 0, 360, (chance.uniform(0.3, 0.6),), 2)
    darken(page, layer, chance.choice(((60, 60, 60), (150, 70, 50))), *(FRAME.left - FRAME.cell,) * 2)


def tear(chance: Chance, page: Pixels, cell: int) -> None:
    """Tear the paper through a cell, which leaves a ragged white edge beside a dark gap."""
    heading = chance.uniform(0, math.tau)
    path = np.linspace(-2, 2, 40)[:, None] * [math.cos(heading), math.sin(heading)] * FRAME.cell
    wander = np.cumsum(chance.arrays.normal(0, FRAME.cell / 30, path.shape), axis=0)
    points = [(path + wander - wander[20] + choose_point(chance, cell)).astype(np.int32)]
    FRAME.paint(page, cv2.polylines(FRAME.layer(), points, False, (0.8,), 6), (230, 230, 230))
    FRAME.paint(page, cv2.polylines(FRAME.layer(), points, False, (0.7,), 2), (50, 50, 50))


def scribble_in_crayon(chance: Chance, page: Pixels, cell: int) -> None:
    """Let a child run a crayon to and fro over a cell."""
    points = np.array(choose_point(chance, cell)) + chance.arrays.normal(0, FRAME.cell * 0.6, (6, 2))
    layer = cv2.polylines(FRAME.layer(), [points.astype(np.int32)], False, (1.0,), round(FRAME.cell / 9))
    layer *= np.clip(0.6 + 0.35 * chance.field(len(layer), len(layer), 2), 0, 1)
    darken(page, layer, chance.choice(((60, 160, 60), (40, 130, 240), (190, 80, 170))), *(FRAME.left - FRAME.cell,) * 2)


def drop_rubber_band(chance: Chance, page: Pixels, cell: int) -> None:
    """Lay a rubber band so that its loop runs through a cell."""
    angle, axes = chance.uniform(0, 360), (round(2.2 * FRAME.cell), round(FRAME.cell * chance.uniform(0.5, 1.2)))
    loop = np.array(cv2.ellipse2Poly((0, 0), axes, round(angle), 0, 360, 5))
    points = [(loop - chance.choice(loop.tolist()) + choose_point(chance, cell)).astype(np.int32)]
    layer = cv2.polylines(FRAME.layer(), points, True, (1.0,), round(FRAME.cell / 8))
    FRAME.paint(page, np.roll(layer, (3, 2), (0, 1)) * 0.4, (20, 20, 20))
    FRAME.paint(page, layer, chance.choice(((100, 150, 190), (70, 70, 200), (90, 160, 60))))


def scorch(chance: Chance, page: Pixels, cell: int) -> None:
    """Let hot ash brown a cell, and char the middle of that."""
    centre, radius = choose_point(chance, cell), FRAME.cell * chance.uniform(0.2, 0.5)
    for share, dye in ((1, (80, 135, 185)), (0.45, (60, 70, 85))):
        layer = cv2.GaussianBlur(
            cv2.circle(FRAME.layer(), centre, round(share * radius), (1.0,), -1), (0, 0), radius / 4
        )
        darken(page, layer, dye, FRAME.left - FRAME.cell, FRAME.top - FRAME.cell)


OBJECTS = {
    "coffee ring": stand_cup,
    "rubber band": drop_rubber_band,
    "paper clip": drop_paper_clip,
    "coin": drop_coin,
    "crumbs": spill_crumbs,
    "tape": stick_tape,
    "punched hole": punch_hole,
    "hair": drop_hair,
    "crease": crease,
    "scorch": scorch,
    "rubber stamp": press_stamp,
    "staple": fix_staple,
    "fly": land_fly,
    "fingerprint": leave_fingerprint,
    "tear": tear,
    "crayon": scribble_in_crayon,
}
