"""Puts one kind of wear on a real photo of a game, and says what a person would then read in it."""

from dataclasses import replace

import cv2
import numpy as np

from models.training.synthetic import mishaps, show_through
from models.training.synthetic.canvas import stamp
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.faces import PLAIN_FACE, printed
from models.training.synthetic.habits import leave_habit
from models.training.synthetic.hands import Hand, ScriptSource
from models.training.synthetic.pen import Pen
from models.training.synthetic.player import BLUE_PEN, Player
from models.training.synthetic.typesetting import type_entries
from sudokulens.inputs.arrays import Pixels
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.recognition.evidence import CellClass

from .retouching import FRAME, choose_point, cut_cell, retouch
from .truth import Truth
from .unseen_wear import DOODLES, OBJECTS

_DIGITS = ("clue", "entry", "slip")
_ANYWHERE = (*_DIGITS, "blank")
_MISHAPS = {
    "pen": mishaps.lay_pen,
    "finger": mishaps.lay_finger,
    "pen's shadow": mishaps.cast_pen_shadow,
    "highlighter": mishaps.highlight,
    "blot": mishaps.drop_blot,
    "scrap": mishaps.drop_scrap,
}
_PATHS = DOODLES | {"exclamation mark": [[(0.02, -0.33), (0, 0.14)], [(0, 0.29), (0.01, 0.31)]]}
SEEN = {
    "ring": _DIGITS,
    "strike": ("entry", "slip"),
    "overwriting": ("entry",),
    **dict.fromkeys(["pencil marks", "two candidates", "question mark", "rubbing", "straddling"], ("blank",)),
    **dict.fromkeys(["show-through", "bleed-through", "typed entries"], ("blank",)),
    **dict.fromkeys(["glare", *_MISHAPS, "water", "label", "exclamation mark"], _ANYWHERE),
}
"""Each kind of wear that training has, with the cells that it is aimed at."""
UNSEEN: dict[str, tuple[str, ...]] = dict.fromkeys([*DOODLES, *OBJECTS], _ANYWHERE)


def wear_photo(
    chance: Chance, photo: Pixels, mesh: Mesh, truth: Truth, kind: str, writers: ScriptSource
) -> tuple[Pixels, Truth]:
    """Return a copy of a photo with one kind of wear, and its truth. The photo has entries, unless they are typed."""
    photo, labels = photo.copy(), Labels(Content.of(truth.givens, truth.entries))
    cell, entry = _aim(chance, photo, mesh, truth, chance.choice((SEEN | UNSEEN)[kind]))
    player = _choose_player(chance, writers)
    if kind == "glare":
        photo = mishaps.add_glare(chance, photo, mesh.points, cell, labels)
    elif kind == "typed entries":
        with retouch(photo, mesh) as page:
            type_entries(chance, page, FRAME, labels, truth.solution)
        typed = labels.digits * labels.classes[:, CellClass.HANDWRITING]
        return photo, replace(truth, entries="".join(str(digit or ".") for digit in typed))
    elif kind == "show-through":
        with retouch(photo, mesh) as page:
            show_through.show_print_through(chance, page, FRAME, (30, 30, 30))
    elif kind == "bleed-through":
        with retouch(photo, mesh) as page:
            show_through.bleed_through(chance, page, FRAME, player, has_entries=False)
    else:
        pen = Pen(chance, player.hand, FRAME.layer(), FRAME, cell)
        objects = OBJECTS | {"water": _wet, "label": stick_label}
        with retouch(photo, mesh, cell) as page:
            if kind in _MISHAPS:
                _MISHAPS[kind](chance, page, FRAME, cell, labels)
            elif kind in objects:
                objects[kind](chance, page, cell)
            else:
                entry = _write(pen, kind, entry, int(truth.solution[cell]))
            player.lay_ink(chance, page, FRAME, pen.layer)
    return photo, replace(truth, entries=truth.entries[:cell] + entry + truth.entries[cell + 1 :])


def leave_old_marks(chance: Chance, photo: Pixels, mesh: Mesh, truth: Truth, habit: str, writers: ScriptSource) -> None:
    """Draw the marks of a habit on a photo of a game: in blanks, and beside entries that came after them."""
    labels = Labels(Content.of(truth.givens, truth.entries))
    with retouch(photo, mesh) as page:
        leave_habit(chance, page, FRAME, labels, _choose_player(chance, writers), habit)


def _wet(chance: Chance, page: Pixels, cell: int) -> None:
    """Let a drop of water fall on a cell, so that its ink runs."""
    layer = cv2.circle(
        FRAME.layer(), choose_point(chance, cell), round(FRAME.cell * chance.uniform(0.4, 0.7)), (1.0,), -1
    )
    weight = np.pad(cv2.GaussianBlur(layer, (0, 0), 3), FRAME.left - FRAME.cell)[..., None]
    page[:] = page * (1 - weight) + cv2.GaussianBlur(page, (0, 0), chance.uniform(2, 5)) * 0.88 * weight


def stick_label(chance: Chance, page: Pixels, cell: int) -> None:
    """Stick a small coloured label with a word on it over a cell."""
    layer, words, (x, y) = FRAME.layer(), FRAME.layer(), choose_point(chance, cell)
    corners = cv2.boxPoints(((x, y), (FRAME.cell * 1.3, FRAME.cell * 0.85), chance.uniform(-25, 25)))
    cv2.fillPoly(layer, [corners.astype(np.int32)], (1.0,))
    FRAME.paint(page, layer, chance.choice(((90, 215, 225), (110, 140, 230), (140, 200, 130), (215, 170, 120))))
    stamp(words, printed(PLAIN_FACE, chance.choice(("SALE", "new", "")) or " ", FRAME.cell * 0.22), x, y)
    FRAME.paint(page, words, (40, 40, 40))


def _choose_player(chance: Chance, writers: ScriptSource) -> Player:
    hand = Hand(writers(chance), height=0.6, pen_width=chance.uniform(0.03, 0.06))
    return Player(hand, chance.choice((BLUE_PEN, (25, 25, 25), (80, 80, 80))))


def _aim(chance: Chance, photo: Pixels, mesh: Mesh, truth: Truth, target: str) -> tuple[int, str]:
    """Return a cell of the target's kind, and its entry. A slip is made by copying one of the player's own digits."""
    written = [cell for cell in CLASSIC.cells if truth.entries[cell] == truth.solution[cell]]
    if target == "clue":
        return chance.choice([cell for cell in CLASSIC.cells if truth.givens[cell] != "."]), "."
    if target == "blank":
        return chance.choice([cell for cell in CLASSIC.cells if truth.givens[cell] == truth.entries[cell] == "."]), "."
    cell = chance.choice(written)
    if target == "entry":
        return cell, truth.entries[cell]
    source = chance.choice([other for other in written if truth.entries[other] != truth.entries[cell]])
    with retouch(photo, mesh, source) as page:
        digit = cut_cell(page, source).copy()
    with retouch(photo, mesh, cell) as page:
        cut_cell(page, cell)[:] = digit
    return cell, truth.entries[source]


def _write(pen: Pen, kind: str, entry: str, right: int) -> str:
    """Make a mark with a pen, and return the entry that the cell then holds."""
    chance = pen.chance
    wrong = chance.choice([digit for digit in CLASSIC.digits if digit != right])
    if kind in _PATHS:
        offset = chance.arrays.normal(0, 0.06, 2)
        for path in _PATHS[kind]:
            pen.trace(np.array(path) * chance.uniform(0.9, 1.1) + offset)
    elif kind == "ring":
        pen.ring()
    elif kind == "strike":
        pen.strike()
        return "."
    elif kind == "overwriting":
        pen.write_entry(wrong, strength=1.1, boldness=1.1)
        return str(wrong)
    elif kind == "straddling":
        pen.put(pen.make_glyph(wrong, pen.hand.height), chance.choice((-1, 1)) * chance.uniform(0.25, 0.45), 0)
        return str(wrong)
    elif kind == "two candidates":
        pen.write_candidates(sorted((right, wrong)))
    elif kind == "question mark":
        pen.write_query(0.6)
    elif kind == "rubbing":
        pen.erase(0.35)
    else:
        digits = sorted(chance.sample(CLASSIC.digits, chance.randint(1, 3)))
        pen.write_notes(digits, chance.choice(("top", "middle")), 0.4)
    return entry
