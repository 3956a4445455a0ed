"""The themes of made-up sudoku apps, in as many styles as can be made."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .candidates import NoteLook, draw_candidates
from .canvas import mix, paint, stamp
from .chance import Chance, Colour
from .content import UNKNOWN, Group, Labels
from .faces import any_face, choose_weights, find_face, printed
from .frame import Frame
from .games import Game
from .hands import Hand, drawn_script
from .ruling import list_extra_units
from .typesetting import Type
from .widgets import (
    BLACK,
    WHITE,
    choose_hue,
    draw_panel,
    draw_slash,
    draw_tile,
    keep_legible,
    measure_brightness,
    paint_at,
)

_CUES = {
    "colour": 6.5,
    "weight": 3.2,
    "shade": 4.5,
    "disc": 0.8,
    "strength": 1.7,
    "face": 0.6,
    "size": 0.2,
    "reverse": 0.4,
}
"""The ways in which apps tell the player's digits from the clues, with how common each is."""
_HANDWRITING_FACES = (
    "Breip",
    "dkg.",
    "Humor-Sans",
    "Rufscript",
    "Purisa.",
    "SteveHand",
    "Delphine",
    "YuseiMagic",
    "Klee",
)
_FINE_FACES = ("Roboto-Thin.", "Roboto-Light.", "Inter-ExtraLight.", "Lato-Light.", "DejaVuSans-ExtraLight")


def choose_theme_colours(chance: Chance) -> tuple[Colour, Colour]:
    """Return the ground and the ink of a theme that is neither light nor dark, such as wood, felt or slate."""
    low, high = chance.choice(((0.04, 0.12), (0.0, 1.0)))
    ground = choose_hue(chance, low, high, chance.uniform(0, 0.65), chance.uniform(85, 225))
    return ground, mix(ground, WHITE if measure_brightness(ground) < 135 else BLACK, chance.uniform(0.6, 1))


class Screen:
    """The look of one app showing one game. It is built up cell by cell, and then drawn.

    The `coloured` groups, which are regions or cages, each have a tint.
    """

    def __init__(
        self, chance: Chance, frame: Frame, game: Game, paper: Colour, ink: Colour, coloured: Ints | None = None
    ) -> None:
        self._chance, self._frame, self._game, self._paper, self._ink = chance, frame, game, paper, ink
        self._is_dark = measure_brightness(paper) < measure_brightness(ink)
        self._fills = np.tile(np.array(paper, float), (frame.count, 1))
        self._inks = np.tile(np.array(ink, float), (frame.count, 1))
        self._opacities = np.ones(frame.count)
        self._discs: dict[int, Colour] = {}
        self._outlines: dict[int, Colour] = {}
        self._flagged: list[int] = []
        self._uses_discs = chance.happens(0.15)
        self._accent = self._choose_ink(*chance.choice(((0.53, 0.66), (0.53, 0.66), (0.08, 0.95))))
        plain = replace(Type.random(chance, ink), face=_choose_face(chance), weight=0, scatter=0)
        if chance.happens(0.2):  # Some apps set their digits very small.
            plain = replace(plain, height=chance.uniform(0.2, 0.36))
        self._clue_type = self._entry_type = replace(plain, offset=(plain.offset[0] / 4, plain.offset[1] / 2))
        if chance.happens(0.04):  # Even the clues look written.
            written = replace(self._clue_type, script=_choose_hand(chance), height=max(plain.height, 0.4))
            self._clue_type = self._entry_type = written
        if coloured is not None:
            depth = chance.uniform(0.15, 0.45)
            for group in np.unique(coloured):
                self._tint(coloured == group, choose_hue(chance, 0, 1, 0.8, 230), depth)
        elif chance.happens(0.15):
            row, column = np.divmod(np.arange(frame.count), frame.columns)
            self._tint((row // frame.box[0] + column // frame.box[1]) % 2 == 0, ink, chance.uniform(0.04, 0.14))
        cues = sorted({chance.weighted(_CUES) for _ in range(chance.choice((1, 1, 1, 2, 2, 3)))})
        if game.checks_moves:
            cues = []
        if "colour" not in cues and "reverse" not in cues and chance.happens(0.06):
            self._colour_each_digit()
        if "disc" not in cues and self._uses_discs and chance.happens(0.3):
            on_discs = chance.choice((game.digits > 0, game.digits >= 0))
            self._discs |= dict.fromkeys(np.flatnonzero(on_discs).tolist(), mix(paper, ink, chance.uniform(0.06, 0.2)))
        for cue in cues:
            self._apply_cue(cue)
        if chance.happens(0.08):
            self._shade_extra_units()
        if chance.happens(0.07):  # Hints, or the player's guesses, are entered in a colour of their own.
            guessed = game.entered & (chance.arrays.random(frame.count) < chance.scale(0.05, 0.5))
            self._inks[guessed] = self._choose_ink(0, 1)
        self._highlight()

    def _shade_extra_units(self) -> None:
        """Tint the diagonals or the windows, over any shade that tells the clues or in its place."""
        chance = self._chance
        cells = chance.choice(list_extra_units(self._frame))
        if chance.happens(0.3):
            self._fills[cells] = self._paper
        if chance.happens(0.35):
            self._tint(cells, self._ink, chance.uniform(0.08, 0.25))
        else:
            self._tint(cells, choose_hue(chance, 0, 1, 0.7, chance.uniform(150, 250)), chance.uniform(0.15, 0.6))

    def _colour_each_digit(self) -> None:
        for digit in range(1, 10):
            self._inks[self._game.digits == digit] = self._choose_ink(digit / 9, digit / 9 + 0.1)

    def _choose_ink(self, low: float, high: float) -> Colour:
        uniform = self._chance.uniform
        if self._is_dark:
            return choose_hue(self._chance, low, high, uniform(0.25, 0.7), uniform(200, 255))
        return choose_hue(self._chance, low, high, uniform(0.5, 1), uniform(110, 225))

    def _tint(self, cells: Flags, colour: Colour, share: float) -> None:
        self._fills[cells] += (np.array(colour) - self._fills[cells]) * share

    def _apply_cue(self, cue: str) -> None:
        chance, game = self._chance, self._game
        if cue == "colour":
            self._inks[game.entered if chance.happens(0.96) else game.clues] = self._accent
        elif cue == "strength":
            self._opacities[game.entered if chance.happens(0.6) else game.clues] = chance.uniform(0.35, 0.82)
        elif cue == "shade":
            towards = chance.weighted({self._ink: 4, self._accent: 1, (0, 0, 0): 1.5})
            depth = chance.uniform(0.2, 0.5) if self._is_dark and not any(towards) else chance.scale(0.07, 0.32)
            if chance.happens(0.12):  # Homemade apps have gaudy colours.
                towards, depth = choose_hue(chance, 0, 1, chance.uniform(0.3, 1), 250), chance.uniform(0.3, 1)
            groups = {"clues": game.clues, "others": ~game.clues, "entries": game.entered, "blanks": game.digits == 0}
            shaded = chance.weighted({"clues": 16, "others": 2, "entries": 1, "blanks": 1})
            self._tint(groups[shaded], towards, depth)
            if shaded == "blanks":
                self._tint(game.entered, self._choose_ink(0.1, 0.7), chance.uniform(0.2, 0.9))
        elif cue == "reverse":  # The clues are light on dark tiles, or the entries are light on a middling ground.
            if 90 < measure_brightness(self._paper) < 190:
                self._inks[chance.choice((game.clues, game.entered))] = BLACK if self._is_dark else WHITE
            else:
                self._tint(game.clues, chance.choice((self._ink, self._accent)), chance.uniform(0.6, 1))
                self._inks[game.clues] = self._paper
        elif cue == "disc":
            self._uses_discs, disc = True, mix(self._paper, self._ink, chance.scale(0.06, 0.35))
            if chance.happens(0.15):
                disc = self._accent
            self._discs |= dict.fromkeys(np.flatnonzero(game.clues).tolist(), disc)
        elif cue == "weight":
            light, heavy = (
                replace(self._clue_type, face=f, weight=w) for f, w in choose_weights(chance, self._clue_type.face)
            )
            self._clue_type, self._entry_type = (heavy, light) if chance.happens(0.96) else (light, heavy)
        elif cue == "face":
            script = _choose_hand(chance) if chance.happens(0.4) else None
            face = find_face(chance.choice(_HANDWRITING_FACES)) if chance.happens(0.6) else None
            self._entry_type = replace(self._entry_type, face=face or any_face(chance), script=script)
        else:
            self._entry_type = replace(self._entry_type, height=max(self._entry_type.height * 0.8, 0.2))

    def _highlight(self) -> None:
        """Pick out the chosen cell, its peers and its digit, and the mistakes."""
        chance, frame, game = self._chance, self._frame, self._game
        row, column = np.divmod(np.arange(frame.count), frame.columns)
        lines = (row[:, None] == row) | (column[:, None] == column)
        sees = lines | (frame.box_of[:, None] == frame.box_of)
        chosen = chance.randrange(frame.count)
        if game.entered.any() and chance.happens(0.3):
            chosen = chance.choice(np.flatnonzero(game.wrong if game.wrong.any() else game.entered).tolist())
        elif not game.digits.all() and chance.happens(0.35):
            chosen = chance.choice(np.flatnonzero(game.digits == 0).tolist())
        glow = (
            self._accent
            if chance.happens(0.5)
            else choose_hue(chance, 0, 1, chance.uniform(0.2, 1), chance.uniform(90, 255))
        )
        if chance.happens(0.8):
            if chance.happens(0.75):
                peers = (sees if chance.happens(0.6) else lines)[chosen]
                self._pick_out(peers, chance.choice((glow, self._ink)), chance.scale(0.07, 0.4), mild=True)
            if chance.happens(0.6):
                same = game.digits == (game.digits[chosen] or chance.randint(1, 9))
                if chance.happens(0.15):  # The cells that have the digit as a candidate are lit too.
                    same |= (game.digits == 0) & ~sees[same].any(axis=0)
                self._pick_out(same, glow, 1 if chance.happens(0.15) else chance.scale(0.15, 1), recolour=0.1)
                if chance.happens(0.07) and not game.checks_moves:  # Only the player's own change colour.
                    self._inks[same & game.entered] = self._choose_ink(0, 1)
            self._pick_out(np.arange(frame.count) == chosen, glow, chance.uniform(0.25, 1))
        if chance.happens(0.12):  # Cells that have some candidate are lit, or the player has coloured them.
            lit = (game.digits == 0) & (chance.arrays.random(frame.count) < 0.35)
            self._tint(lit, choose_hue(chance, 0, 1, 0.7, 230), chance.uniform(0.2, 0.6))
        red = self._choose_ink(-0.03, 0.04)
        clashing = (sees[game.wrong] & (game.digits[game.wrong, None] == game.digits)).any(axis=0)
        # An app that knows only the rules shows both digits of a clash alike, or only those that the player entered.
        in_clashes = clashing & ((sees & (game.digits[:, None] == game.digits)).sum(axis=1) > 1)
        marked = {"wrong": [game.wrong], "both": [game.wrong, clashing & ~game.wrong], "none": []}
        marked |= {"clashes": [in_clashes], "own clashes": [in_clashes & game.entered]}
        way = chance.weighted({"wrong": 3, "both": 2, "none": 1.5, "clashes": 2, "own clashes": 1.5})
        for cells in marked["both" if game.checks_moves and way != "wrong" else way]:
            self._pick_out(cells, red, chance.uniform(0.2, 1), recolour=0.55)
        if game.checks_moves or chance.happens(0.1):  # The last right entries are praised.
            praised = chance.arrays.permutation(np.flatnonzero(game.entered & ~game.wrong))[
                : chance.choice((2, 2, 3) if game.checks_moves else (1, 1, 3))
            ]
            green = choose_hue(chance, 0.2, 0.42, chance.uniform(0.4, 0.9), chance.uniform(100, 220))
            self._pick_out(np.isin(np.arange(frame.count), praised), green, chance.uniform(0.3, 1))
        if chance.happens(0.12):
            self._flagged = np.flatnonzero(game.wrong | (clashing & chance.happens(0.5))).tolist()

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
            if chance.happens(0.2 if mild else 0.45):  # The highlight replaces the cell's own shade.
                self._fills[cells] = self._paper
            if not mild and share > 0.6 and chance.happens(0.3):  # It replaces the digit's own colour too.
                self._inks[cells], self._opacities[cells] = keep_legible(WHITE, colour), 1
            self._tint(cells, colour, share)

    def choose_grout(self) -> Colour:
        """Return a colour for the gaps between tiles."""
        chance = self._chance
        return mix(self._paper, chance.choice((BLACK, self._ink, self._accent)), chance.uniform(0.15, 0.6))

    def draw_cells(self, page: Pixels, labels: Labels, grout: Colour | None) -> None:
        """Draw the cells' backgrounds, as tiles that stand apart on a `grout`, or else from line to line."""
        chance, frame = self._chance, self._frame
        gap = chance.uniform(0.02, 0.08) if grout else -0.01
        rounding = chance.choice((0, 0.08, 0.15, 0.22)) if grout else 0
        if grout:
            corner = frame.left - frame.cell // 4, frame.top - frame.cell // 4
            paint(
                page,
                np.ones((round((frame.rows + 0.5) * frame.cell), round((frame.columns + 0.5) * frame.cell))),
                grout,
                *corner,
            )
        side = frame.cell * (1 - frame.box_gap * 2 / 9)
        tile, across_disc = draw_tile(side * (1 - 2 * gap), rounding * side), side * chance.triangular(0.56, 0.97, 0.88)
        across_disc = max(across_disc, min(self._clue_type.height * 1.3, 0.97) * side)
        disc = draw_tile(across_disc, across_disc * chance.choice((0.5, 0.5, 0.5, 0.2)))
        outline = draw_tile(side * (1 - 2 * gap), rounding * side, rim=chance.scale(1.2, 4.5))
        if self._uses_discs and chance.happens(0.6):
            outline = draw_tile(across_disc, across_disc / 2, rim=chance.scale(1.2, 3))
        for cell in range(frame.count):
            self._paint(page, tile, cell, _to_colour(self._fills[cell]))
            if cell in self._discs:
                self._paint(page, disc, cell, self._discs[cell])
        if grout and chance.happens(0.35):  # The tiles have a rim.
            rim = draw_tile(side * (1 - 2 * gap), rounding * side, rim=side * chance.uniform(0.015, 0.05))
            strength, colour = chance.uniform(0.2, 0.8), chance.choice((WHITE, BLACK, self._ink))
            for cell in range(frame.count):
                self._paint(page, rim * strength, cell, colour)
        if grout and chance.happens(0.3):  # The tiles are lit from above.
            sheen = tile * np.linspace(chance.uniform(0.1, 0.3), 0, len(tile), dtype=np.float32)[:, None]
            for cell in range(frame.count):
                self._paint(page, sheen, cell, WHITE)
        if chance.happens(0.12):
            self._lay_texture(page)
        for cell, colour in self._outlines.items():
            self._paint(page, outline, cell, colour)
        shades = np.unique(np.rint(self._fills), axis=0, return_inverse=True)[1].ravel()
        # Faint highlights are neither a colouring of the grid nor the lack of one.
        labels.groups[Group.COLOURS] = shades if shades.max() == 0 else UNKNOWN

    def _lay_texture(self, page: Pixels) -> None:
        """Lay a gradient, the grain of wood or the mottling of old paper over the cells."""
        chance, frame = self._chance, self._frame
        height, width = frame.rows * frame.cell, frame.columns * frame.cell
        grain = chance.field(height, max(width // chance.choice((1, 1, 12)), 2), frame.cell * chance.scale(0.06, 8))
        texture = np.clip(1 + cv2.resize(grain, (width, height)), 0, 3) * chance.uniform(0.015, 0.07)
        paint(page, texture, chance.choice((self._ink, self._accent, BLACK)), frame.left, frame.top)

    def draw_digits(self, page: Pixels, labels: Labels, has_cages: bool) -> None:
        """Draw the clues, the entries and the pencil marks."""
        chance, frame, game = self._chance, self._frame, self._game
        types = self._clue_type, self._entry_type
        digits = range(1, len(frame.symbols) + 1)
        glyphs = [{digit: each.make_glyph(chance, digit, frame) for digit in digits} for each in types]
        across, down = offset = self._clue_type.offset
        shadow = chance.uniform(0.2, 0.6) if chance.happens(0.06) else 0
        for cell in np.flatnonzero(game.digits).tolist():
            glyph, ground = glyphs[int(game.entered[cell])][game.digits[cell]], self._get_ground(cell)
            # Apps turn a digit white or black on a strong highlight, though not always for the better.
            colour = keep_legible(_to_colour(self._inks[cell]), ground, turning_level=150 if cell % 7 else 45)
            if shadow:
                self._paint(page, glyph * shadow, cell, keep_legible(colour, colour), (across + 0.025, down + 0.025))
            contrast = abs(measure_brightness(colour) - measure_brightness(ground))
            self._paint(page, glyph * max(self._opacities[cell], min(36 / contrast, 1)), cell, colour, offset)
        if self._entry_type.script and not self._clue_type.script:
            labels.classes[game.entered, CellClass.HANDWRITING] = True
        self._flag_mistakes(page)
        self._decorate_blanks(page)
        colour = mix(chance.choice((self._ink, self._ink, self._accent)), self._paper, chance.triangular(0, 0.7, 0.15))
        look = NoteLook(self._clue_type.face, colour, chance.choice((0, 0, 1)), self._clue_type.height * 0.64)
        grounds = {cell: self._get_ground(cell) for cell in np.flatnonzero(game.noted).tolist()}
        labels.small += draw_candidates(chance, page, frame, grounds, look, has_cages)

    def _flag_mistakes(self, page: Pixels) -> None:
        """Put a red dot beside each flagged digit, a ring round it, or a line under or through it."""
        side, red = self._frame.cell, self._choose_ink(-0.03, 0.04)
        dot, line = draw_tile(side * 0.2, side * 0.1), draw_panel(side * 0.6, side * 0.05, 0)
        slash = draw_slash(side * 0.95, side * 0.03, -0.8)
        ring = draw_tile(side * 0.88, side * 0.44, rim=side * 0.04)
        shape, offset = self._chance.choice(
            ((dot, (0.32, 0.32)), (dot, (0.32, -0.32)), (line, (0, 0.4)), (slash, (0, 0)), (ring, (0, 0)))
        )
        for cell in self._flagged:
            self._paint(page, shape, cell, red, offset)

    def _decorate_blanks(self, page: Pixels) -> None:
        """Now and then put a placeholder's dot in every blank cell, or a text cursor in one."""
        chance, side = self._chance, self._frame.cell
        blanks = np.flatnonzero((self._game.digits == 0) & ~self._game.noted).tolist()
        if chance.happens(0.025):
            dot = draw_tile(side * chance.uniform(0.05, 0.1), side) * chance.uniform(0.3, 1)
            for cell in blanks:
                self._paint(page, dot, cell, self._ink)
        elif blanks and chance.happens(0.05):
            height = side * min(self._clue_type.height * chance.uniform(1.4, 1.8), 0.92)
            cursor = draw_panel(1.1 if chance.happens(0.7) else height / 2, height, 0)
            self._paint(page, cursor, chance.choice(blanks), self._ink)

    def _get_ground(self, cell: int) -> Colour:
        return self._discs.get(cell, _to_colour(self._fills[cell]))

    def _paint(
        self, page: Pixels, shape: Floats, cell: int, colour: Colour, offset: tuple[float, float] = (0, 0)
    ) -> None:
        frame, (x, y) = self._frame, self._frame.centre(cell)
        paint_at(page, frame, shape, colour, x + offset[0] * frame.cell, y + offset[1] * frame.cell)


def _choose_face(chance: Chance) -> str:
    names = chance.weighted({_HANDWRITING_FACES: 0.07, _FINE_FACES: 0.08, (): 0.85})
    return (names and find_face(chance.choice(names))) or any_face(chance, plain=0.7)


def _choose_hand(chance: Chance) -> Hand:
    return Hand.random(chance, drawn_script(chance))


def draw_keypad(chance: Chance, page: Pixels, frame: Frame, ink: Colour) -> None:
    """Draw a row of digit buttons under the grid, which must not pass for one more row of it."""
    layer, face = np.zeros((2 * frame.cell, frame.columns * frame.cell), np.float32), any_face(chance)
    side = frame.cell * chance.uniform(0.7, 0.92)
    button = draw_tile(side, side * chance.choice((0.1, 0.5))) * chance.choice((0, 0.15, 0.4))
    for column in range(frame.columns):
        for shape in (button, printed(face, str(column + 1), frame.cell * 0.5)):
            stamp(layer, shape, (column + 0.5) * frame.cell, frame.cell)
    paint(page, layer, ink, frame.left, frame.top + round((frame.rows + chance.uniform(-0.2, 1)) * frame.cell))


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
