"""Games in progress in made-up sudoku apps, in as many styles as can be made."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass, replace

import cv2
import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import mix, paint, stamp
from .chance import Chance, Colour
from .content import UNKNOWN, Content, Group, Labels
from .faces import any_face, choose_weights, printed
from .frame import Frame
from .hands import Hand, drawn_script
from .ruling import Ruling
from .typesetting import NoteStyle, Type

_CUES = {"colour": 5.0, "weight": 2.2, "shade": 2.0, "disc": 0.5, "strength": 1.8, "face": 0.5, "size": 0.15}
"""The ways in which apps tell the player's digits from the clues, with how common each is."""


def _hue(chance: Chance, low: float, high: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(chance.uniform(low, high) % 1, min(saturation, 1), min(value, 255))
    return blue, green, red


def _brightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


@dataclass(frozen=True)
class Game:
    """The digits on the screen, which of them the player `entered`, and which of those are `wrong`."""

    digits: Ints
    entered: Flags
    wrong: Flags
    noted: Flags

    @classmethod
    def random(cls, chance: Chance, frame: Frame, notes: float, has_cages: bool) -> Game:
        size, (height, width) = frame.rows, frame.box
        row, column = np.divmod(np.arange(frame.count), frame.columns)
        names = np.array(chance.sample(range(1, 10), 9) * 2)
        digits = names[(row % height * width + row // height + column) % size]
        share = chance.triangular(0.2, 0.6, 0.33) if chance.happens(0.88) else chance.uniform(0.5, 0.92)
        clues = chance.arrays.random(frame.count) < (chance.choice((0, 0.1, share)) if has_cages else share)
        progress = chance.weighted({0: 1.2, chance.scale(0.015, 0.15): 3, chance.uniform(0.1, 1): 5, 1: 0.7})
        entered = ~clues & (chance.arrays.random(frame.count) < progress)
        wrong = np.zeros(frame.count, bool)
        wrong[chance.arrays.permutation(np.flatnonzero(entered))[: chance.choice((0, 0, 1, 1, 2, 3))]] = True
        digits = np.where(wrong, digits % 9 + 1, digits) * (clues | entered)
        return cls(digits, entered, wrong, (digits == 0) & (chance.arrays.random(frame.count) < notes))

    @property
    def clues(self) -> Flags:
        return np.asarray((self.digits > 0) & ~self.entered)

    @property
    def content(self) -> Content:
        kinds = np.select([self.digits > 0, self.noted], [CellClass.PRINT, CellClass.NOTES], CellClass.EMPTY)
        return Content(kinds, self.digits)


class Screen:
    """The look of one app showing one game. It is built up cell by cell, and then drawn."""

    def __init__(self, chance: Chance, frame: Frame, game: Game, paper: Colour, ink: Colour) -> None:
        self._chance, self._frame, self._game, self._paper, self._ink = chance, frame, game, paper, ink
        self._is_dark = _brightness(paper) < _brightness(ink)
        self._fills = np.tile(np.array(paper, float), (frame.count, 1))
        self._inks = np.tile(np.array(ink, float), (frame.count, 1))
        self._opacities = np.ones(frame.count)
        self._discs: dict[int, Colour] = {}
        self._outlines: dict[int, Colour] = {}
        self._uses_discs = chance.happens(0.13)
        self._accent = self._choose_ink(*chance.choice(((0.53, 0.66), (0.53, 0.66), (0.08, 0.95))))
        plain = replace(Type.random(chance, ink), face=any_face(chance, plain=0.7), weight=0, scatter=0)
        if chance.happens(0.2):  # Some apps set their digits very small.
            plain = replace(plain, height=chance.uniform(0.2, 0.36))
        self._clue_type = self._entry_type = replace(plain, offset=(plain.offset[0] / 4, plain.offset[1] / 2))
        if chance.happens(0.15):
            row, column = np.divmod(np.arange(frame.count), frame.columns)
            self._tint((row // frame.box[0] + column // frame.box[1]) % 2 == 0, ink, chance.uniform(0.04, 0.14))
        for cue in sorted({chance.weighted(_CUES) for _ in range(chance.choice((1, 1, 1, 2, 2, 3)))}):
            self._apply_cue(cue)
        self._highlight()

    def _choose_ink(self, low: float, high: float) -> Colour:
        uniform = self._chance.uniform
        if self._is_dark:
            return _hue(self._chance, low, high, uniform(0.25, 0.7), uniform(200, 255))
        return _hue(self._chance, low, high, uniform(0.5, 1), uniform(110, 225))

    def _tint(self, cells: Flags, colour: Colour, share: float) -> None:
        self._fills[cells] += (np.array(colour) - self._fills[cells]) * share

    def _apply_cue(self, cue: str) -> None:
        chance, game = self._chance, self._game
        if cue == "colour":
            self._inks[game.entered if chance.happens(0.92) else game.clues] = self._accent
        elif cue == "strength":
            self._opacities[chance.choice((game.clues, game.entered))] = chance.uniform(0.45, 0.82)
        elif cue == "shade":
            towards = chance.weighted({self._ink: 4, self._accent: 1, (0, 0, 0): 1.5})
            depth = chance.uniform(0.2, 0.5) if self._is_dark and not any(towards) else chance.scale(0.05, 0.32)
            self._tint(game.clues if chance.happens(0.93) else game.entered, towards, depth)
        elif cue == "disc":
            self._uses_discs, disc = True, mix(self._paper, self._ink, chance.uniform(0.08, 0.3))
            self._discs |= dict.fromkeys(np.flatnonzero(game.clues).tolist(), disc)
        elif cue == "weight":
            light, heavy = (
                replace(self._clue_type, face=f, weight=w) for f, w in choose_weights(chance, self._clue_type.face)
            )
            self._clue_type, self._entry_type = (heavy, light) if chance.happens(0.9) else (light, heavy)
        elif cue == "face":
            script = Hand.random(chance, drawn_script(chance)) if chance.happens(0.5) else None
            self._entry_type = replace(self._entry_type, face=any_face(chance), script=script)
        else:
            self._entry_type = replace(self._entry_type, height=max(self._entry_type.height * 0.8, 0.2))

    def _highlight(self) -> None:
        """Pick out the chosen cell, its peers and its digit, and the mistakes."""
        chance, frame, game = self._chance, self._frame, self._game
        row, column = np.divmod(np.arange(frame.count), frame.columns)
        lines = (row[:, None] == row) | (column[:, None] == column)
        sees = lines | (frame.box_of[:, None] == frame.box_of)
        chosen = chance.randrange(frame.count)
        if game.entered.any() and chance.happens(0.5):
            chosen = chance.choice(np.flatnonzero(game.wrong if game.wrong.any() else game.entered).tolist())
        glow = self._accent if chance.happens(0.5) else _hue(chance, 0, 1, chance.uniform(0.2, 0.9), 240)
        if chance.happens(0.8):
            if chance.happens(0.6):
                peers = (sees if chance.happens(0.6) else lines)[chosen]
                self._pick_out(peers, chance.choice((glow, self._ink)), chance.scale(0.06, 0.35), mild=True)
            if chance.happens(0.6):
                same = game.digits == (game.digits[chosen] or chance.randint(1, 9))
                self._pick_out(same, glow, chance.scale(0.15, 1))
            self._pick_out(np.arange(frame.count) == chosen, glow, chance.uniform(0.25, 1))
        if chance.happens(0.12):  # Cells that have some candidate are lit, or the player has coloured them.
            lit = (game.digits == 0) & (chance.arrays.random(frame.count) < 0.35)
            self._tint(lit, _hue(chance, 0, 1, 0.7, 230), chance.uniform(0.2, 0.6))
        red = self._choose_ink(-0.03, 0.04)
        clashing = (sees[game.wrong] & (game.digits[game.wrong, None] == game.digits)).any(axis=0)
        for cells, probability in ((game.wrong, 0.8), (clashing & ~game.wrong, 0.4)):
            if chance.happens(probability):
                self._pick_out(cells, red, chance.uniform(0.2, 1), recolour=0.55)
        if chance.happens(0.07):  # The last right entry is praised.
            praised = chance.arrays.permutation(np.flatnonzero(game.entered & ~game.wrong))[:1]
            self._pick_out(np.isin(np.arange(frame.count), praised), _hue(chance, 0.2, 0.4, 0.7, 170), 0.7)

    def _pick_out(self, cells: Flags, colour: Colour, share: float, mild: bool = False, recolour: float = 0.15) -> None:
        chance, listed = self._chance, np.flatnonzero(cells).tolist()
        if not mild and chance.happens(recolour):
            self._inks[cells], self._opacities[cells] = mix(colour, self._ink, 0.15), 1
            if chance.happens(0.7):
                return
            share = min(share, 0.25)
        if chance.happens(0.05 if mild else 0.15):
            self._outlines |= dict.fromkeys(listed, colour)
        elif self._uses_discs and not mild:
            self._discs |= dict.fromkeys(listed, mix(self._paper, colour, share))
        else:
            if chance.happens(0.5):  # The highlight replaces the cell's own shade.
                self._fills[cells] = self._paper
            self._tint(cells, colour, share)

    def draw_cells(self, page: Pixels, labels: Labels, tiled: bool) -> None:
        """Draw the cells' backgrounds, as tiles that stand apart or from line to line."""
        chance, frame = self._chance, self._frame
        gap = chance.uniform(0.02, 0.08) if tiled else -0.01
        rounding = chance.choice((0, 0.08, 0.15, 0.22)) if tiled else 0
        if tiled:
            grout = mix(self._paper, chance.choice(((0, 0, 0), self._ink, self._accent)), chance.uniform(0.15, 0.6))
            corner = frame.left - frame.cell // 4, frame.top - frame.cell // 4
            paint(
                page,
                np.ones((round((frame.rows + 0.5) * frame.cell), round((frame.columns + 0.5) * frame.cell))),
                grout,
                *corner,
            )
        side = frame.cell * (1 - frame.box_gap * 2 / 9)
        tile, disc = _round_square(side * (1 - 2 * gap), rounding * side), _round_square(side * 0.88, side * 0.44)
        outline = tile - _round_square(side * (1 - 2 * gap) - 2 * chance.scale(1.2, 3.5), rounding * side, len(tile))
        for cell in range(frame.count):
            self._paint(page, tile, cell, _to_colour(self._fills[cell]))
            if cell in self._discs:
                self._paint(page, disc, cell, self._discs[cell])
        for cell, colour in self._outlines.items():
            self._paint(page, outline, cell, colour)
        shades = np.unique(np.rint(self._fills), axis=0, return_inverse=True)[1].ravel()
        # Faint highlights are neither a colouring of the grid nor the lack of one.
        labels.groups[Group.COLOURS] = shades if shades.max() == 0 else UNKNOWN

    def draw_digits(self, page: Pixels, labels: Labels, has_cages: bool) -> None:
        """Draw the clues, the entries and the pencil marks."""
        chance, frame, game = self._chance, self._frame, self._game
        types = self._clue_type, self._entry_type
        glyphs = [{digit: each.make_glyph(chance, digit, frame) for digit in range(1, 10)} for each in types]
        for cell in np.flatnonzero(game.digits).tolist():
            glyph = glyphs[int(game.entered[cell])][game.digits[cell]] * self._opacities[cell]
            self._paint(page, glyph, cell, self._choose_legible(cell, _to_colour(self._inks[cell])), types[0].offset)
        if self._entry_type.script:
            labels.classes[game.entered, CellClass.HANDWRITING] = True
        style, lit = NoteStyle.random(chance, has_cages), chance.randint(1, 9) if chance.happens(0.3) else 0
        height = min(style.height, self._clue_type.height * 0.62) * frame.cell
        colour = mix(chance.choice((self._ink, self._ink, self._accent)), self._paper, chance.triangular(0, 0.55, 0.15))
        counts = chance.choice(((1, 1, 2, 2, 3), (1, 2, 2, 3, 3, 4, 5), (2, 3, 4, 4, 5, 6, 7), (3, 5, 7, 9, 9)))
        backing, weight = chance.choice((0, 0.3, 0.5)), chance.choice((0, 0, 1))
        for cell in np.flatnonzero(game.noted).tolist():
            layer_x, layer_y = frame.centre(cell)
            for mark in style.place(chance, frame, cell, sorted(chance.sample(range(1, 10), chance.choice(counts)))):
                offset = (mark.x - layer_x) / frame.cell, (mark.y - layer_y) / frame.cell
                if mark.symbol == lit:
                    self._paint(page, _round_square(height * 1.4, height * 0.3) * backing, cell, self._accent, offset)
                glyph = printed(
                    self._clue_type.face, str(mark.symbol), height, weight=2 if mark.symbol == lit else weight
                )
                self._paint(
                    page, glyph, cell, self._choose_legible(cell, self._ink if mark.symbol == lit else colour), offset
                )
                labels.small.append(mark)

    def _choose_legible(self, cell: int, colour: Colour) -> Colour:
        """Apps turn a digit white or black on a strong highlight, though not always for the better."""
        ground = _brightness(self._discs.get(cell, _to_colour(self._fills[cell])))
        if abs(_brightness(colour) - ground) > 60:
            return colour
        return (250, 250, 250) if ground < (150 if cell % 7 else 45) else (10, 10, 10)

    def _paint(
        self, page: Pixels, shape: Floats, cell: int, colour: Colour, offset: tuple[float, float] = (0, 0)
    ) -> None:
        frame, (x, y) = self._frame, self._frame.centre(cell)
        left = x + (offset[0] - 1) * frame.cell + frame.left - shape.shape[1] / 2
        paint(
            page, shape, colour, round(left), round(y + (offset[1] - 1) * frame.cell + frame.top - shape.shape[0] / 2)
        )


def choose_screen_ruling(chance: Chance, paper: Colour, ink: Colour) -> Ruling:
    """Return lines as apps draw them: often faint, borderless, or mere ticks between the boxes' lines."""
    ruling = replace(Ruling.random(chance, paper, ink), overshoot=0)
    if chance.happens(0.5):
        ruling = replace(ruling, thin=chance.scale(0.012, 0.03), thin_strength=chance.scale(0.12, 0.5))
        ruling = replace(ruling, thick=chance.scale(0.025, 0.07), colour=mix(ink, paper, chance.uniform(0, 0.6)))
    if chance.happens(0.1):
        ruling = replace(ruling, dashes_a_cell=1, dash=chance.uniform(0.4, 0.8))
    return replace(ruling, border=0) if chance.happens(0.3) else ruling


def draw_keypad(chance: Chance, page: Pixels, frame: Frame, ink: Colour) -> None:
    """Draw a row of digit buttons under the grid, which must not pass for one more row of it."""
    layer, face = np.zeros((2 * frame.cell, frame.columns * frame.cell), np.float32), any_face(chance)
    side = frame.cell * chance.uniform(0.7, 0.92)
    button = _round_square(side, side * chance.choice((0.1, 0.5))) * chance.choice((0, 0.15, 0.4))
    for column in range(frame.columns):
        for shape in (button, printed(face, str(column + 1), frame.cell * 0.5)):
            stamp(layer, shape, (column + 0.5) * frame.cell, frame.cell)
    paint(page, layer, ink, frame.left, frame.top + round((frame.rows + chance.uniform(-0.2, 1)) * frame.cell))


def _round_square(side: float, radius: float, canvas: int = 0) -> Floats:
    canvas = canvas or int(side) + 2
    beyond = np.abs(np.arange(canvas, dtype=np.float32) - (canvas - 1) / 2) - (side / 2 - radius)
    outside = np.hypot(np.maximum(beyond, 0)[:, None], np.maximum(beyond, 0))
    inside = np.minimum(np.maximum(beyond[:, None], beyond), 0)
    return np.asarray(np.clip(radius + 0.5 - outside - inside, 0, 1), np.float32)


def _to_colour(channels: Floats) -> Colour:
    blue, green, red = channels.tolist()
    return blue, green, red


def add_moire(chance: Chance, photo: Pixels) -> Pixels:
    """Return a photo of a screen, with the bands that its pixels leave on a camera's sensor."""
    height, width = photo.shape[:2]
    y, x = np.indices((height, width), np.float32)
    angle, period = chance.uniform(0, np.pi), chance.scale(2.5, 25)
    phase = (x * np.cos(angle) + y * np.sin(angle)) * 2 * np.pi / period + 6 * chance.field(height, width, width / 2)
    depth, fringe = chance.scale(0.01, 0.1), chance.choice((0, 2))
    bands = [(1 + depth * np.sin(phase + channel * fringe)).astype(np.float32) for channel in range(3)]
    return cv2.multiply(photo, cv2.merge(bands), dtype=cv2.CV_8U)
