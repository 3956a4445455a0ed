"""Everything on a page that is not the puzzle."""

from collections.abc import Sequence

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS

from .canvas import mix, paint, stamp
from .chance import Chance, Colour
from .content import Content, Group, Labels
from .faces import any_face, find_face, printed, prose
from .frame import Frame
from .ruling import shade


def _count_from(one: int) -> str:
    return "".join(map(chr, range(one, one + 9)))


_SCRIPTS = (
    *((face, _count_from(0x661), "\u0661\u0669") for face in ("Amiri-Regular", "DejaVuSans.", "FreeSerif.")),
    *((face, _count_from(0x6F1), "\u06f1\u06f9") for face in ("Amiri-Bold.", "DejaVuSans.", "DejaVuSans-Bold.")),
    ("Lohit-Devanagari", _count_from(0x967), "\u0968\u0969"),
    ("Lohit-Bengali", _count_from(0x9E7), "\u09e8\u09ea\u09ed"),
    ("FreeSerif.", _count_from(0xE51), ""),
    ("wqy-microhei", "\u4e00\u4e8c\u4e09\u56db\u4e94\u516d\u4e03\u516b\u4e5d", ""),
)
"""Arabic, Persian, Devanagari, Bengali, Thai and Chinese digits: a font, 1 to 9, and those that look Western."""


def text_coverage(chance: Chance, width: int, height: int, line: float) -> Floats:
    """Made-up prose whose lines are `line` pixels apart."""
    seed = chance.randrange(64)
    block = prose(any_face(Chance(seed)), seed)
    rows, columns = (max(round(side * 24 / line), 2) for side in (height, width))
    tiled = np.tile(block, (rows // len(block) + 1, columns // len(block) + 1))[:rows, :columns]
    return cv2.resize(tiled, (width, height), interpolation=cv2.INTER_LINEAR).astype(np.float32) / 255


def fill_page(chance: Chance, page: Pixels, cell: int, ink: Colour) -> None:
    """Columns, headlines, pictures, rules and boxes, anywhere."""
    height, width = page.shape[:2]
    for _ in range(chance.randint(0, 10)):
        w, h = chance.randint(cell, max(width // 2, cell)), chance.randint(cell, max(height // 2, cell))
        x, y = chance.randint(-w // 2, width - w // 2), chance.randint(-h // 2, height - h // 2)
        colour = ink if chance.happens(0.7) else chance.colour(40, 200, 90)
        match chance.weighted({"text": 5, "picture": 1, "box": 1.5, "band": 1, "lines": 0.6, "buttons": 0.6}):
            case "text":
                paint(page, text_coverage(chance, w, h, cell * chance.scale(0.3, 1.8)), colour, x, y)
            case "picture":
                paint(page, 0.6 + chance.field(h, w, chance.scale(3, 50)) * chance.scale(0.2, 2), colour, x, y)
            case "box":
                cv2.rectangle(page, (x, y), (x + w, y + h), colour, chance.randint(1, 4))
            case "band":
                cv2.rectangle(page, (x, y), (x + 2 * w, y + chance.randint(2, cell)), colour, -1)
            case "lines":
                for line in range(y, y + h, round(cell * chance.uniform(0.5, 1.2))):
                    cv2.line(page, (x, line), (x + w, line), colour)
            case "buttons":
                for step in range(0, w, cell):
                    cv2.circle(page, (x + step, y), round(cell * 0.4), colour, chance.choice((-1, 2)), cv2.LINE_AA)


def clear_space(chance: Chance, page: Pixels, frame: Frame, paper: Colour, ink: Colour) -> None:
    """Blank paper under a grid, perhaps with a frame, a rule or a caption close enough to pass for a tenth row."""
    gap = round(frame.cell * chance.uniform(0.12, 1.1))
    width, height = frame.columns * frame.cell, frame.rows * frame.cell
    start, end = (frame.left - gap, frame.top - gap), (frame.left + width + gap, frame.top + height + gap)
    cv2.rectangle(page, start, end, chance.colour(10, 200, 50) if chance.happens(0.2) else paper, -1)
    shade(page, frame, np.ones(frame.rows * frame.columns, bool), paper)
    if chance.happens(0.25):
        cv2.rectangle(page, start, end, ink, max(round(frame.cell * chance.scale(0.02, 0.15)), 1))
    if chance.happens(0.5) and gap > frame.cell * 0.4:
        line = round(gap * 0.7)
        top = chance.choice((frame.top - gap, frame.top + height + gap - line))
        paint(page, text_coverage(chance, chance.randint(frame.cell, width), line, line), ink, frame.left, top)


def decorate(chance: Chance, page: Pixels, frame: Frame, paper: Colour, ink: Colour) -> None:
    """What publishers print behind the digits: a watermark or a stain."""
    layer = frame.layer()
    match chance.choice(("watermark", "stain")):
        case "watermark":
            mark = printed(
                any_face(chance), chance.choice(("sudoku", "S&", "press")), frame.cell * chance.uniform(0.8, 4)
            )
            stamp(layer, mark * chance.uniform(0.1, 0.3), *frame.centre(chance.randrange(frame.rows * frame.columns)))
        case "stain":
            layer = np.clip(
                chance.field(layer.shape[0], layer.shape[1], frame.cell * chance.scale(0.5, 3)) * 2 - 2, 0, 0.25
            )
    frame.paint(page, layer, mix(ink, paper, 0.1))


def fill_with_others(chance: Chance, page: Pixels, frame: Frame, ink: Colour) -> Labels:
    """Make a grid into a crossword, a word search, a table, a board game, or a sudoku in another script."""
    labels = Labels(Content.of("." * frame.count))
    what = chance.choice(("blocks", "squares", "letters", "numbers", "counters", "script", "script", "script"))
    if frame.symbols != DIGITS:  # Where letters and numbers are expected, only another script is foreign.
        what = "script"
    cells = chance.arrays.random(frame.count) < (0.3 if what in ("blocks", "script") else chance.uniform(0.4, 1))
    if what == "squares":
        cells = np.indices((frame.rows, frame.columns)).sum(axis=0).ravel() % 2 == 0
    if what in ("blocks", "squares"):
        shade(page, frame, cells, ink)
        labels.hide(cells * 1.0)
        labels.groups[Group.COLOURS] = cells
        return labels
    layer, face, height = frame.layer(), any_face(chance), frame.cell * chance.uniform(0.35, 0.6)
    symbols: Sequence[str] = "ACDEFHKLMNPRUVWXYabcdefhkmn" if what == "letters" else [str(n) for n in range(10, 100)]
    look_alikes = ""
    if what == "script":
        name, symbols, look_alikes = chance.choice(_SCRIPTS)
        face, height = find_face(name) or face, height * chance.uniform(1, 1.3)
    for cell in np.flatnonzero(cells).tolist():
        x, y = frame.centre(cell)
        symbol = chance.choice(symbols)
        labels.set_class(cell, CellClass.HIDDEN if what == "counters" else CellClass.FOREIGN)
        labels.classes[cell, CellClass.PRINT] = symbol in look_alikes
        if what == "counters":
            place = (round(x) + frame.left - frame.cell, round(y) + frame.top - frame.cell)
            cv2.circle(page, place, round(frame.cell * 0.38), chance.colour(40, 170, 100), -1, cv2.LINE_AA)
            labels.classes[cell, CellClass.EMPTY] = True  # An app's chosen cell looks the same.
        else:
            stamp(layer, printed(face, symbol, height, weight=chance.choice((0, 1))), x, y)
    frame.paint(page, layer, ink)
    return labels
