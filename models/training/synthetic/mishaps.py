"""What gets between a grid and the camera, or is spilt on it."""

import string

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.mesh import find_cell_centres
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import darken, mix, stamp
from .chance import Chance
from .content import Labels
from .faces import any_face, printed
from .frame import Frame

_LETTERINGS = (string.ascii_lowercase, string.ascii_uppercase, string.digits + ".%")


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
    if depth > 0.7:
        labels.allow(shaded, CellClass.HIDDEN)


def highlight(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Run a highlighter over a cell, which hides nothing."""
    layer, centre = frame.layer(), np.array(frame.centre(cell))
    reach = chance.arrays.normal(0, 0.2, 2) * frame.cell
    ends = [(centre + sign * reach).astype(int).tolist() for sign in (-1, 1)]
    cv2.line(layer, ends[0], ends[1], (chance.uniform(0.4, 0.9),), round(frame.cell * chance.uniform(0.45, 0.8)))
    colour = chance.choice(((60, 245, 250), (120, 245, 130), (200, 140, 255), (90, 190, 255), (250, 215, 120)))
    darken(page, cv2.blur(layer, (3, 3)), colour, frame.left - frame.cell, frame.top - frame.cell)


def _draw_patch(chance: Chance, frame: Frame, cell: int) -> Floats:
    """Return a layer with a ragged or straight-edged shape on a cell."""
    layer = frame.layer()
    centre = np.array(frame.centre(cell)) + chance.arrays.normal(0, frame.cell / 9, 2)
    if chance.happens(0.5):
        sides = frame.cell * chance.scale(0.65, 1.5), frame.cell * chance.scale(0.65, 2)
        corners = cv2.boxPoints((centre.tolist(), sides, chance.choice((0, chance.gauss(0, 8), chance.uniform(0, 90)))))
        corners += chance.arrays.normal(0, frame.cell * chance.choice((0, 0.05, 0.15)), (4, 2)).astype(np.float32)
        return cv2.blur(cv2.fillPoly(layer, [np.rint(corners).astype(np.int32)], (1.0,)), (2, 2))
    side = round(frame.cell * chance.scale(0.6, 2))
    y, x = np.indices((side, side)) / (side / 2) - 1
    noise = chance.field(side, side, side / chance.scale(1.5, 9)) * chance.scale(0.02, 0.6)
    patch = np.clip((0.75 - np.hypot(x, y) + noise) * chance.scale(3, 30), 0, 1) * (np.hypot(x, y) < 1)
    stamp(layer, patch.astype(np.float32), *centre)
    return layer


def drop_blot(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Put a random patch of a random colour on a cell. It stands for all that the reader has no class for."""
    layer = _draw_patch(chance, frame, cell)
    opacity = 1 if chance.happens(0.7) else chance.uniform(0.55, 0.9)
    frame.paint(page, layer * opacity, chance.colour(10, 200, chance.choice((8, 110))))
    if chance.happens(0.4):
        pattern = chance.field(layer.shape[0], layer.shape[1], frame.cell * chance.scale(0.06, 0.4)) * chance.scale(
            0.1, 1.5
        )
        frame.paint(page, layer * np.clip(pattern - 0.2, 0, 1), chance.colour(10, 230, 40))
    lost = frame.measure_cover(layer)
    labels.hide(lost * (1 if opacity > 0.8 else 0.4))
    labels.allow(lost > 0.15, CellClass.UNCLEAR)


def drop_scrap(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Lay something about as pale as the paper on a cell. Only its edge, its tint or a broken line gives it away."""
    layer = _draw_patch(chance, frame, cell)
    x, y = (round(place) - frame.cell for place in frame.centre(cell))
    near = page[frame.top + y - 12 : frame.top + y + 12, frame.left + x - 12 : frame.left + x + 12]
    if not near.size:  # The cell lies beyond the edge of the page.
        return
    paper = np.percentile(near.reshape(-1, 3), 70, axis=0)
    level = paper.mean() * (1 + chance.choice((1, 1, -1)) * chance.scale(0.03, 0.3))
    colour = paper * level / paper.mean() if chance.happens(0.4) else level + chance.arrays.normal(0, 5, 3)
    if chance.happens(0.5):
        shadow = cv2.blur(np.roll(layer, (chance.randint(-3, 3), chance.randint(-3, 3)), (0, 1)), (5, 5))
        frame.paint(page, shadow * chance.uniform(0.1, 0.4), (0, 0, 0))
    blue, green, red = np.clip(colour, 0, 255).tolist()
    frame.paint(page, layer, (blue, green, red))
    labels.hide(frame.measure_cover(layer))


def stick_note(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Cover a cell with paper that has print of its own, which is neither pencil marks nor a clue."""
    layer, lettering = _draw_patch(chance, frame, cell), frame.layer()
    frame.paint(page, layer, chance.colour(120, 240, chance.choice((8, 60, 110))))
    face, height, (x, y) = any_face(chance), frame.cell * chance.scale(0.12, 0.35), frame.centre(cell)
    lines = chance.choice((1, 1, 2, 3))
    for line in range(lines):
        word = "".join(chance.choices(chance.choice(_LETTERINGS), k=chance.randint(2, 7)))
        stamp(lettering, printed(face, word, height), x, y + 1.6 * height * (line - (lines - 1) / 2))
    turn = cv2.getRotationMatrix2D((x, y), chance.choice((0, chance.gauss(0, 20), chance.uniform(0, 360))), 1)
    frame.paint(page, layer * cv2.warpAffine(lettering, turn, layer.shape[::-1]), chance.colour(10, 90, 40))
    labels.hide(frame.measure_cover(layer))


def spill(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Leave a pale stain on a cell, through which all can still be read."""
    layer = cv2.GaussianBlur(_draw_patch(chance, frame, cell), (0, 0), frame.cell * chance.scale(0.02, 0.15))
    dye = chance.colour(130, 215, chance.choice((6, 45)))
    darken(page, layer * chance.uniform(0.4, 1), dye, frame.left - frame.cell, frame.top - frame.cell)


def run_stray_line(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Run a long line through a cell and on across the grid. Unlike a strike, it takes no digit back."""
    layer, heading = frame.layer(), chance.arrays.normal(0, 1, 2)
    steps = np.linspace(-chance.uniform(1, 4), chance.uniform(1, 4), 5)[:, None]
    bends = chance.arrays.normal(0, chance.choice((0.03, 0.15)), (5, 2))
    points = frame.centre(cell) + (steps * heading / np.linalg.norm(heading) + bends) * frame.cell
    path = cv2.resize(points, (2, 40), interpolation=cv2.INTER_CUBIC)
    width = max(round(frame.cell * chance.scale(0.015, 0.1)), 1)
    cv2.polylines(layer, [np.rint(path).astype(np.int32)], False, (chance.uniform(0.3, 1),), width)
    frame.paint(page, cv2.blur(layer, (2, 2)), chance.colour(10, 120, 70) if chance.happens(0.8) else (245, 245, 245))
    labels.allow(frame.measure_cover(layer) > 0.04, CellClass.UNCLEAR)


def mottle(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Dye random bands or spots onto the cells round one. They stand for all marks that are plainly not the pen's."""
    layer, side = frame.layer(), round(frame.cell * chance.scale(1.5, 6))
    noise = chance.field(side, side, frame.cell * chance.scale(0.25, 3))
    # The contours of smooth noise wind like strokes, and its peaks scatter like spots.
    slope = np.hypot(*np.gradient(noise)) * frame.cell + 0.05
    bands = chance.scale(0.02, 0.16) - np.abs(noise - chance.uniform(0, 1)) / slope
    depth = bands if chance.happens(0.65) else (noise - chance.uniform(0.8, 1.6)) / slope
    inside = np.hypot(*(np.indices((side, side)) / (side / 2) - 1)) < 1
    stamp(layer, (np.clip(depth * chance.scale(15, 60), 0, 1) * inside).astype(np.float32), *frame.centre(cell))
    dye, strength = chance.colour(70, 190, chance.choice((8, 70, 110))), chance.uniform(0.35, 1)
    darken(page, layer * strength, dye, frame.left - frame.cell, frame.top - frame.cell)
    darkness = strength * (1 - sum(dye) / 765)
    labels.allow(frame.measure_cover(layer) * darkness > 0.09, CellClass.UNCLEAR)


def smudge(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Drag a thumb across a cell. A digit that is smeared beyond reading has still not been taken back."""
    layer, reach = cv2.blur(_draw_patch(chance, frame, cell), (7, 7)), chance.scale(0.06, 0.4)
    length, angle = round(reach * frame.cell / 2) + 1, chance.uniform(0, np.pi)
    kernel, step = np.zeros((2 * length + 1,) * 2, np.float32), length * np.array([np.cos(angle), np.sin(angle)])
    ends = np.rint([length + step, length - step]).astype(int).tolist()
    cv2.line(kernel, ends[0], ends[1], (1.0,), chance.randint(1, length))
    weight = layer * chance.uniform(0.6, 1)
    _filter_part(page, frame, weight, kernel / kernel.sum())
    smeared = frame.measure_cover(weight) * reach
    labels.allow((smeared > 0.06) & ~labels.classes[:, CellClass.EMPTY], CellClass.UNCLEAR)


def blur_patch(chance: Chance, page: Pixels, frame: Frame, cell: int, labels: Labels) -> None:
    """Blur a cell, as damp paper or a smeared lens does. Without this, only rubbings would be softer than the rest."""
    layer = cv2.dilate(_draw_patch(chance, frame, cell), np.ones((round(frame.cell * chance.scale(0.1, 0.7)),) * 2))
    layer, sigma = cv2.blur(layer, (7, 7)), chance.uniform(0.025, 0.1)
    bell = cv2.getGaussianKernel(2 * round(2.5 * sigma * frame.cell) + 1, sigma * frame.cell)
    _filter_part(page, frame, layer, bell @ bell.T)
    if chance.happens(0.5):
        darken(page, layer, chance.colour(205, 250, 12), frame.left - frame.cell, frame.top - frame.cell)
    is_blurred = frame.measure_cover(layer) * sigma > 0.04
    labels.allow(is_blurred & ~labels.classes[:, CellClass.EMPTY], CellClass.UNCLEAR)


def _filter_part(page: Pixels, frame: Frame, weight: Floats, kernel: Floats) -> None:
    """Filter the page as far as a layer says, unless that layer reaches beyond the page."""
    left, top = frame.left - frame.cell, frame.top - frame.cell
    region = page[top : top + weight.shape[0], left : left + weight.shape[1]]
    if min(left, top) >= 0 and region.shape[:2] == weight.shape:
        region[:] = cv2.blendLinear(cv2.filter2D(region, -1, kernel), region, weight, 1 - weight)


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


MISHAPS = {
    lay_finger: 0.8,
    lay_pen: 1.0,
    cast_pen_shadow: 1.0,
    highlight: 0.7,
    drop_blot: 2.5,
    drop_scrap: 2.5,
    stick_note: 1.2,
    spill: 1.2,
    run_stray_line: 2.0,
    mottle: 3.5,
    smudge: 2.5,
    blur_patch: 2.5,
}
"""The mishaps that happen on the page, with how often each is drawn."""
