"""Pen paths and signs that mean nothing. They stand for all the doodles that the reader has no class for."""

import math

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats

from .chance import Chance
from .faces import any_face, printed

_SIGNS = "AEFHKMNQRWXYaefhkmnrtwxy&@%$+="
_DOTTED_SHARE = 0.1


def make_scrawl(chance: Chance) -> list[Floats]:
    """Return one to five strokes, in cells from the centre of one. The first goes through the middle."""
    if chance.happens(_DOTTED_SHARE):
        return _make_dotted_stroke(chance)
    strokes = []
    for stroke in range(chance.choice((1, 1, 1, 2, 2, 2, 3, 5))):
        # A lone straight line would be a strike, or a 1.
        points = _wander(chance) if chance.happens(0.5) else _join_points(chance, chance.randint(2 if stroke else 3, 7))
        size = chance.scale(0.05, 1) if stroke else chance.triangular(0.4, 1.3, 0.6)
        points = (points - (points.min(axis=0) + points.max(axis=0)) / 2) / np.ptp(points, axis=0).max() * size
        strokes.append(points + chance.arrays.normal(0, 0.2 if stroke else 0.07, 2))
    return strokes


def _make_dotted_stroke(chance: Chance) -> list[Floats]:
    """Return an exclamation mark or an i, which only its dot tells from a 1."""
    end = chance.uniform(0.05, 0.25)
    line = np.array([[0, -0.5], [chance.gauss(0, 0.02), -0.15], [0, end]])
    dot = np.array([chance.gauss(0, 0.03), 0.5]) + chance.arrays.normal(0, chance.uniform(0.005, 0.025), (4, 2))
    shape = np.array([[1, 0], [chance.gauss(-0.04, 0.1), 1]]) * chance.uniform(0.5, 0.8) * chance.choice((1, 1, 1, -1))
    place = chance.arrays.normal(0, 0.07, 2)
    return [line @ shape + place, dot @ shape + place]


def make_query(chance: Chance) -> list[Floats]:
    """Return the hook and the dot of a question mark that is 1 tall."""
    hook = np.array([[-0.22, -0.26], [-0.13, -0.45], [0.12, -0.48], [0.25, -0.28], [0.13, -0.08], [0, 0.05], [0, 0.22]])
    if chance.happens(0.3):  # Some hooks end in a curl.
        hook[-2:] = [[-0.06, 0.1], [0.08, 0.22]]
    hook = hook + chance.arrays.normal(0, 0.03, hook.shape)
    dot = np.array([chance.gauss(0, 0.04), chance.uniform(0.42, 0.52)]) + chance.arrays.normal(0, 0.022, (4, 2))
    shape = np.array([[chance.scale(0.7, 1.35), 0], [chance.gauss(-0.04, 0.1), 1]])
    return [cv2.resize(hook, (2, 32), interpolation=cv2.INTER_CUBIC) @ shape, dot @ shape]


def make_sign(chance: Chance, height: float) -> Floats:
    """Return the coverage of a letter or a sign, about `height` pixels tall, upright or at any angle."""
    sign = np.pad(printed(any_face(chance, plain=0), chance.choice(_SIGNS), height, chance.scale(0.7, 1.2)), 6)
    angle = chance.gauss(0, 8) if chance.happens(0.5) else chance.uniform(0, 360)
    turn = cv2.getRotationMatrix2D((sign.shape[1] / 2, sign.shape[0] / 2), angle, 1)
    turned = cv2.warpAffine(sign, turn, sign.shape[::-1])
    # Type is heavier than a pen, so the edges of its strokes are taken off.
    return np.asarray(turned ** chance.uniform(1, 4))


def _join_points(chance: Chance, count: int) -> Floats:
    """Return a path through random points, with corners or smooth."""
    points = chance.arrays.normal(0, 1, (count, 2))
    if count > 2 and chance.happens(0.5):
        return cv2.resize(points, (2, 8 * count), interpolation=cv2.INTER_CUBIC)
    return points


def _wander(chance: Chance) -> Floats:
    """Return the path of a pen whose rate of turning drifts at random, which makes arcs, waves and loops."""
    knots = chance.arrays.normal(chance.gauss(0, 9), chance.scale(2, 12), chance.randint(2, 8))
    turning = np.interp(np.linspace(0, 1, 80), np.linspace(0, 1, len(knots)), knots)
    headings = chance.uniform(0, math.tau) + np.cumsum(turning) / len(turning)
    return np.cumsum(np.column_stack([np.cos(headings), np.sin(headings)]), axis=0)
