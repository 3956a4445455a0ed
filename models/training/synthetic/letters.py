"""Handwritten letters and zeros. No public set of them is used, so they are invented, or traced from typefaces."""

from functools import cache

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .chance import Chance
from .faces import list_font_files, printed
from .strokes import bend_form

# The notation is that of `strokes.py`.
_FORMS = {
    "0": ("3,0 0.6,2 0.3,7 2.6,10 5.2,8 5.4,2.6 3,0", "3.6,0.2 1,1.6 0.2,7 2.2,10 4.8,7.6 5,2 2.2,0.6"),
    "A": (
        "0,10 3.4,0|3.4,0 6.8,10|1,6.4 6,6.2",
        "0.2,10 1,3 3.2,0 5.4,3 6,10|0.2,5.8 6.4,5.6",
        "0,10 4,0|4,0 5.4,10|5.4,10 3.6,7 0.4,6|0.4,6 7,5.6",
    ),
    "B": (
        "0.6,0 0.6,10|0.6,0 4,0.4 4.8,2.6 1.6,4.8|1.6,4.8 5.2,5.6 5.6,8.6 0.6,10",
        "1,1 0.8,10|0,1.2 3,0 5,1.6 2,4.6|2,4.6 5.6,6 5,9.2 1.6,9.8",
    ),
    "C": ("6,1.4 3.6,0 0.8,2 0.2,6 2.4,9.8 6.2,8.8", "5,0 1.8,1.6 0.2,6 2,9.8 6.6,9"),
    "D": ("0.6,0 0.6,10|0.6,0 4.4,1 6.2,5 4.6,9 0.6,10", "1.4,1 1.2,10|-0.4,0.6 3.4,0.4 6.4,4 5,8.6 0,10"),
    "E": (
        "0.6,0 0.6,10|0.6,0 5.8,0|0.6,4.8 4.8,4.8|0.6,10 6,10",
        "1,0.4 0.4,7 1.6,9.9 6,9.4|1,0.5 5.8,0|0.8,5 5,4.6",
        "5.2,0.8 2.6,0 0.8,2 3.4,4.6|3.4,4.6 0.4,6.4 1.2,9.6 5.8,9.2",
    ),
    "F": ("0.6,0 0.6,10|0.6,0 6,0|0.6,4.8 4.8,4.8", "1.6,0.6 1,10|0.4,0.8 6.6,0|0,5.4 5,4.8"),
    "G": (
        "5.8,1.2 3.4,0 0.6,2.4 0.4,7 3,10 6,8.4 6.2,5.6|3.4,5.6 6.6,5.6",
        "5.4,0.4 2,0.8 0.2,5.4 2,9.4 5.6,7.4|3,5.6 6,5.4|6,5.4 6,10",
        "5,0 1.6,2 0.2,7 2.6,10 5.6,8 5.4,5.8|2.6,6.2 7.2,5.4",
    ),
    "H": ("0.4,0 0.4,10|5.8,0 5.8,10|0.4,5 5.8,4.9",),
    "I": ("3,0 3,10|0.6,0 5.4,0|0.6,10 5.4,10", "3,0 3,10"),
    "J": ("4.6,0 4.7,7 3,10 0.4,8.4", "4,0 4.1,7 2.6,10 0.2,8.4|0.8,0 6.6,0", "0.6,0 5,0|5,0 5,7 3,10 0.4,8.2"),
    "K": ("0.6,0 0.6,10|5.6,0 0.8,5.4|0.8,5.4 6,10", "0.6,0 0.6,10|5.6,0 0.6,6|2.2,4.2 6,10"),
    "L": ("0.6,0 0.6,10|0.6,10 6,9.9", "1.4,0 0.6,7.6 1.2,9.9 6,9.4"),
    "M": ("0,10 0.6,0|0.6,0 4,7|4,7 7.4,0|7.4,0 8,10", "0,10 2,0|2,0 4,9|4,9 6.4,0|6.4,0 8.4,10"),
    "N": ("0.4,10 0.4,0|0.4,0 6,10|6,10 6.2,0",),
    "O": ("3.8,0 0.6,2 0.3,7 3.4,10 7,7.6 7,2.4 3.8,0", "4,0.2 1,1.6 0.2,7 3,10 6.6,7.6 6.4,2 2.6,0.6"),
    "P": ("0.6,0 0.6,10|0.6,0 4.4,0.5 5.4,3 3.8,5.2 0.6,5.6", "1.2,1 1,10|0,1.2 3.4,0 5.6,2 4,4.8 1.2,5.4"),
    "Q": ("3.6,0 0.6,2 0.3,6.6 3.2,9.4 6.6,7 6.6,2.4 3.6,0|3.8,6.4 7.4,10.4",),
    "R": (
        "0.6,0 0.6,10|0.6,0 4.4,0.5 5.2,3 0.8,5.2|0.8,5.2 6,10",
        "1,1 0.8,10|0,1.2 3.4,0 5.2,2 1.8,5|1.8,5 4,7 6.2,10",
    ),
    "S": ("5.4,1 3,0 0.8,2 2.8,4.8 5.4,7 3.6,9.9 0.2,8.8",),
    "T": ("0,0.1 7,0|3.5,0 3.5,10",),
    "U": ("0.4,0 0.5,7 3,10 5.6,7 5.8,0", "0.4,0 0.5,7.4 2.6,10 5.4,6.6|5.6,0 5.8,10"),
    "V": ("0,0 3.2,10|3.2,10 6.6,0",),
    "W": ("0,0 2,10|2,10 4.4,3|4.4,3 6.8,10|6.8,10 9,0", "0,0 0.6,8 2.4,10 4.4,4.4|4.4,4.4 6,10 8,7.6 8.6,0"),
    "X": ("0,0 6.4,10|6.2,0 0,10",),
    "Y": ("0,0 3.2,5|6.4,0 3.2,5|3.2,5 3.2,10", "0.4,0 3.4,5|6.2,0 1.4,10"),
    "Z": ("0.2,0 6,0|6,0 0,10|0,10 6.4,10", "0.2,0 6,0|6,0 0,10|0,10 6.4,10|1,5 5.4,5"),
    "a": ("7,1.4 3.6,0 0.4,4.6 1.6,9.6 5,8 7,1.4|7,1.4 7,7.6 8.8,10",),
    "b": ("0.6,0 0.6,10|0.6,6 3,4.4 5.2,6.6 3.6,9.8 0.6,9.2",),
    "d": ("5,0 5,10|5,5.6 2.6,4.4 0.2,7 1.8,10 5,8.4",),
    "e": ("0.6,5.2 4.6,4.6 7,2.4 4.4,0 0.8,2.6 0.6,7.4 3.8,10 7.6,8.4",),
    "f": ("5,0.8 3.4,0 2.2,2.4 2.2,10|0,4.4 4.6,4.2",),
    "g": ("4.8,0.8 2.4,0 0.4,2.4 1.8,4.8 4.8,2.6|4.8,0.4 4.9,7 3,10 0.2,8.6",),
}
_HANDWRITING_FACES = (
    *("breip", "becausewe", "comicneue-", "dkg", "humor", "klee", "rufscript", "chilanka", "purisa", "tomson"),
    *("yusei", "delphine", "stevehand", "andika"),
)
"""Parts of the names of the font files that imitate handwriting."""
_TRACED_HEIGHT = 60


def choose_letter(chance: Chance, letter: str) -> list[Floats]:
    """Return one way to write a letter or a zero, as pen paths."""
    faces = _list_faces(letter.islower())
    if letter in _FORMS and (not faces or chance.happens(0.6)):
        return bend_form(chance, chance.choice(_FORMS[letter]))
    if not faces:
        return choose_letter(chance, letter.upper())
    return _trace(chance.choice(faces), letter)


@cache
def _list_faces(needs_small_letters: bool) -> list[str]:
    faces = [str(path) for path in list_font_files() if any(name in path.name.lower() for name in _HANDWRITING_FACES)]
    # The typefaces of comics have capitals only.
    has_capitals_only = ("humor", "tomson", "becausewe")
    return [face for face in faces if not (needs_small_letters and any(n in face.lower() for n in has_capitals_only))]


@cache
def _trace(face: str, letter: str) -> list[Floats]:
    """Return each pixel along the middle of a printed letter's strokes, as a path of its own."""
    from skimage.morphology import skeletonize  # Only training and the handwriting benchmark need scikit-image.

    skeleton: Pixels = skeletonize(printed(face, letter, _TRACED_HEIGHT, weight=1) > 0.5)
    return [np.array([point, point], np.float64) for point in np.argwhere(skeleton)[:, ::-1]]
