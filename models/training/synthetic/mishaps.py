"""What gets between a grid and the camera, or is spilt on it."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.mesh import find_cell_centres
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import darken, mix, stamp
from .chance import Chance
from .content import UNKNOWN, Labels
from .frame import Frame


def _draw_rod(chance: Chance, frame: Frame, cell: int, width: float, softness: float) -> Floats:
    """Return a layer with a long round-ended shape that reaches in from outside and ends over a cell."""
    layer = frame.layer()
    start = np.array(frame.centre(cell)) + chance.arrays.normal(0, frame.cell / 8, 2)
    outward = start - np.array(layer.shape[::-1]) / 2 + chance.arrays.normal(0, 2 * frame.cell, 2)
    outward /= np.linalg.norm(outward)
    ends = [(start + outward * frame.cell * reach).astype(int).tolist() for reach in (-0.2, 12)]
    cv2.line(layer, ends[0], ends[1], (1.0,), round(frame.cell * width))
    return cv2.blur(layer, (2 * round(frame.cell * softness) + 1,) * 2)


def lay_finger(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Put a fingertip on a cell."""
    layer = _draw_rod(chance, frame, cell, chance.uniform(0.9, 1.8), 0.05)
    _lay_object(chance, page, frame, layer, mix((50, 70, 110), (170, 195, 235), chance.random()))
    labels.hide(frame.measure_cover(layer > 0.85))


def lay_pen(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Put a pen down with its end on a cell."""
    layer = _draw_rod(chance, frame, cell, chance.uniform(0.4, 0.9), 0.02)
    _lay_object(
        chance, page, frame, layer, chance.colour(15, 60, 8) if chance.happens(0.4) else chance.colour(40, 200, 110)
    )
    labels.hide(frame.measure_cover(layer > 0.85))


def _lay_object(chance: Chance, page: Pixels, frame: Frame, layer: Floats, colour: tuple[float, float, float]) -> None:
    if chance.happens(0.6):
        shift = [round(chance.gauss(0, 0.12) * frame.cell) for _ in range(2)]
        shadow = cv2.blur(np.roll(layer, shift, (0, 1)), (frame.cell // 3,) * 2)
        frame.paint(page, shadow * chance.uniform(0.2, 0.5), (0, 0, 0))
    frame.paint(page, layer, colour)
    ridge = cv2.distanceTransform((layer > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    sheen = (ridge / (ridge.max() + 1)) ** chance.uniform(1, 5) * chance.uniform(0, 0.4)
    frame.paint(page, sheen.astype(np.float32), (255, 255, 255))


def cast_pen_shadow(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Cast a narrow shadow that ends on a cell. What is under it can still be read, unless it is very deep."""
    layer, depth = (
        _draw_rod(chance, frame, cell, chance.uniform(0.3, 0.9), chance.scale(0.03, 0.2)),
        chance.uniform(0.3, 0.85),
    )
    frame.paint(page, layer * depth, (0, 0, 0))
    shaded = frame.measure_cover(layer) > 0.1
    labels.plain[shaded], labels.stray[shaded] = False, UNKNOWN
    if depth > 0.7:
        labels.classes[shaded, CellClass.HIDDEN] = True


def highlight(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Run a highlighter over a cell, which hides nothing."""
    layer, centre = frame.layer(), np.array(frame.centre(cell))
    reach = chance.arrays.normal(0, 0.2, 2) * frame.cell
    ends = [(centre + sign * reach).astype(int).tolist() for sign in (-1, 1)]
    cv2.line(layer, ends[0], ends[1], (chance.uniform(0.4, 0.9),), round(frame.cell * chance.uniform(0.45, 0.8)))
    colour = chance.choice(((60, 245, 250), (120, 245, 130), (200, 140, 255), (90, 190, 255), (250, 215, 120)))
    darken(page, cv2.blur(layer, (3, 3)), colour, frame.left - frame.cell, frame.top - frame.cell)
    labels.plain[cell] = False


def drop_blot(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Put a random patch of a random colour on a cell. It stands for all that the reader has no class for."""
    side = round(frame.cell * chance.scale(0.6, 1.6))
    y, x = np.indices((side, side)) / (side / 2) - 1
    noise = chance.field(side, side, side / chance.scale(1.5, 9)) * chance.uniform(0.1, 0.6)
    patch = np.clip((0.75 - np.hypot(x, y) + noise) * chance.scale(3, 30), 0, 1) * (np.hypot(x, y) < 1)
    layer = frame.layer()
    stamp(layer, patch.astype(np.float32), *(np.array(frame.centre(cell)) + chance.arrays.normal(0, frame.cell / 9, 2)))
    opacity = 1 if chance.happens(0.6) else chance.uniform(0.55, 0.9)
    frame.paint(page, layer * opacity, chance.colour(10, 140, chance.choice((8, 110))))
    lost = frame.measure_cover(layer)
    labels.hide(lost * (1 if opacity > 0.8 else 0.4))
    labels.stray[lost > 0.15] = 1


def add_glare(chance: Chance, photo: Pixels, crossings: Floats, cell: int, labels: Labels) -> Pixels:
    """Return the photo with a bright reflection on a cell, given the grid's crossings in the photo."""
    centres = find_cell_centres(crossings).reshape(-1, 2)
    size = float(np.linalg.norm(crossings[1, 0] - crossings[0, 0]))
    if (paper := np.median(photo)) > 205:  # A camera stops down for a reflection, so paper is never as bright.
        photo = cv2.convertScaleAbs(photo, alpha=chance.uniform(150, 205) / paper)
    centre, angle = centres[cell] + chance.arrays.normal(0, size / 8, 2), chance.uniform(0, np.pi)
    radii = size * chance.scale(0.45, 1.6) * np.array([1, chance.scale(0.7, 2)])
    axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) / radii
    strength, sharpness = chance.uniform(0.7, 2), chance.uniform(1.5, 4)

    def measure_veil(points: Floats) -> Floats:
        distance = np.linalg.norm((points - centre) @ axes, axis=-1)
        return np.asarray(np.minimum(strength * np.exp(-(distance**sharpness)), 1), np.float32)

    veil = measure_veil(np.dstack(np.meshgrid(np.arange(photo.shape[1]), np.arange(photo.shape[0]))))
    probes = np.dstack(np.meshgrid(*[np.linspace(-0.22, 0.22, 4) * size] * 2)).reshape(-1, 2)
    over_cells = measure_veil(centres[:, None] + probes)
    labels.hide(np.maximum((over_cells > 0.88).mean(axis=1), 0.2 * (over_cells.mean(axis=1) > 0.55)))
    return cv2.blendLinear(np.full_like(photo, 255), photo, veil, 1 - veil)


MISHAPS = {lay_finger: 1.0, lay_pen: 1.3, cast_pen_shadow: 1.2, highlight: 0.8, drop_blot: 2.5}
"""The mishaps that happen on the page, with how often each is drawn."""
