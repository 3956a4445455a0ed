"""Typefaces, and printed glyphs and columns of text as ink coverage."""

from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.inputs.arrays import Floats, Pixels

from .chance import Chance

PLAIN_FACE = ""
"""Pillow's own typeface: the same on every machine, so tests and samples use it."""
_FONT_FOLDER = Path("/usr/share/fonts")
_WITHOUT_DIGITS = ("d050000l", "standardsymbols", "math", "initials", "keyboard", "_k.", "symbol", "quran")
_PLAIN_FAMILIES = ("Nimbus", "Liberation", "Roboto-", "Inter-", "OpenSans", "Cantarell", "Lato", "DejaVuSans-")
_TOO_FINE = ("thin", "hairline", "extralight")
_SIZE = 80
_NO_CHARACTER = "\uffff"


@cache
def installed_families() -> tuple[tuple[str, ...], ...]:
    """Font files grouped by family, so that a family of forty weights is drawn no more often than another."""
    families: dict[str, list[str]] = {}
    for path in list_font_files():
        if not any(word in path.name.lower() for word in _WITHOUT_DIGITS + _TOO_FINE):
            family, style = ImageFont.truetype(path).getname()
            slanted = any(word in (style or "") for word in ("Italic", "Oblique"))
            families.setdefault((family or path.stem)[:12], []).extend([str(path)] * (1 if slanted else 6))
    return tuple(tuple(files) for files in families.values())


def any_face(chance: Chance, plain: float = 0.2) -> str:
    """Return a font file. With probability `plain`, it is one of the faces that most papers and apps use."""
    families = installed_families()
    if chance.happens(plain):
        families = tuple(files for files in families if any(name in files[0] for name in _PLAIN_FAMILIES))
    return chance.choice(chance.choice(families)) if families else PLAIN_FACE


def choose_weights(chance: Chance, face: str) -> tuple[tuple[str, int], tuple[str, int]]:
    """Return a lighter and a heavier cut of a face's family, each as a font file and an added stroke."""
    family = next((files for files in installed_families() if face in files), (face,))
    light, heavy = sorted((face, chance.choice(family)), key=_measure_weight)
    if _measure_weight(heavy) > 1.2 * _measure_weight(light):
        return (light, 0), (heavy, 0)
    return (light, 0), (light, chance.choice((1, 2, 2)))


def find_face(name: str) -> str | None:
    """Return the first installed font file whose name holds `name`."""
    return next((str(path) for path in list_font_files() if name in path.name), None)


@cache
def list_font_files() -> list[Path]:
    return sorted(_FONT_FOLDER.rglob("*.[ot]t[fc]"))


def _measure_weight(face: str) -> float:
    return float(printed(face, "8", 40).sum())


def font(face: str, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(face, size) if face else ImageFont.load_default(size)


def printed(face: str, text: str, height: float, stretch: float = 1.0, weight: int = 0) -> Floats:
    """Coverage from 0 to 1 of `text` centred in its array, at the size where an 8 is `height` pixels tall."""
    master, eight = _master(face, text, weight)
    scale = height / eight
    size = (max(round(master.shape[1] * scale * stretch), 1), max(round(master.shape[0] * scale), 1))
    return cv2.resize(master, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


@lru_cache(maxsize=20_000)
def _master(face: str, text: str, weight: int) -> tuple[Pixels, float]:
    typeface = font(face, _SIZE)
    if not _can_print(typeface, text):
        typeface = font(PLAIN_FACE, _SIZE)
    _, top, _, bottom = typeface.getbbox("8")
    left, _, right, _ = typeface.getbbox(text)
    canvas = Image.new("L", (int(right - left) + 16, int((bottom - top) * 1.8)))
    origin = (8 - left, (canvas.height - top - bottom) / 2)
    ImageDraw.Draw(canvas).text(origin, text, fill=255, font=typeface, stroke_width=weight)
    return np.asarray(canvas), bottom - top


def _can_print(typeface: ImageFont.FreeTypeFont | ImageFont.ImageFont, text: str) -> bool:
    """Some fonts have digits and no letters. They draw a blank or a box, which must not be labelled as a letter."""
    missing = bytes(typeface.getmask(_NO_CHARACTER))
    return all(bytes(typeface.getmask(letter)) != missing for letter in text if letter.isalpha())


@lru_cache(maxsize=128)
def prose(face: str, seed: int) -> Pixels:
    """A grey square of made-up words in lines 24 pixels apart, bright on black."""
    chance = Chance(seed)
    canvas = Image.new("L", (720, 720))
    letters = "eeeeettaaooiinnsshrrdllcumwfgypbvk" if seed % 4 else "ETAOINSHRDLUHEF1234567890"
    typeface = font(face, chance.uniform(17, 23))
    for y in range(0, 720, 24):
        words = ("".join(chance.choices(letters, k=chance.randint(1, 9))) for _ in range(18))
        ImageDraw.Draw(canvas).text((0, y), " ".join(words), fill=255, font=typeface)
    return np.asarray(canvas)
