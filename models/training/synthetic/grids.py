"""Draws one whole grid, on paper or on a screen, with any rules, and labels it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Flags, Ints, Pixels
from sudokulens.puzzle.layout import SIZES
from sudokulens.reading.recognition.evidence import CellClass

from . import clutter, overlays, variants
from .app_lines import choose_screen_ruling, choose_walls_between_tiles
from .apps import Screen, choose_theme_colours
from .canvas import mix
from .chance import Chance, Colour
from .content import UNKNOWN, Content, Group, Labels
from .frame import Frame
from .games import Game
from .hands import Hand, ScriptSource
from .mishaps import MISHAPS
from .player import Player
from .ruling import Ruling, choose_shading, shade
from .show_through import bleed_through, show_print_through
from .typesetting import Type, type_entries
from .widgets import keep_legible


@dataclass(frozen=True)
class Mix:
    """The shares of grids that are of each kind. Each network learns from the mix that suits it."""

    screens: float = 0.2
    digital: float = 0.12
    handwritten: float = 0.8
    noted: float = 0.4
    marked: float = 0.4
    mishaps: float = 0.16
    killers: float = 0.09
    jigsaws: float = 0.04
    diagonals: float = 0.04
    foreign: float = 0.025
    others: float = 0.03
    marking: tuple[float, float] = (0.02, 0.3)
    """The least and the greatest share of a marked grid's cells that have a ring, a strike or a scrawl."""


@dataclass(frozen=True)
class Medium:
    """The colours of a page. A `digital` one may be seen without a camera, and a `screen` shows an app."""

    paper: Colour
    ink: Colour
    screen: bool
    digital: bool

    @classmethod
    def random(cls, chance: Chance, shares: Mix) -> Medium:
        screen = chance.happens(shares.screens)
        if screen and chance.happens(0.4):
            paper = chance.colour(0, 80, chance.choice((2, 8, 25)))
            return cls(paper, chance.colour(170, 255, chance.choice((2, 10, 60))), True, True)
        paper = chance.colour(190, 240, 45) if chance.happens(0.12) else chance.colour(205, 252, 8)
        ink = chance.colour(50, 100, 90) if chance.happens(0.13) else chance.colour(5, 70, 6)
        if not screen and chance.happens(0.15):  # The print is pale, and a pen outdoes it.
            ink = mix(ink, paper, chance.uniform(0.2, 0.55))
        digital = screen or chance.happens(shares.digital)
        return cls((255, 255, 255) if digital and chance.happens(0.5) else paper, ink, screen, digital)


def choose_geometry(chance: Chance, frame: Frame, medium: Medium) -> Frame:
    """Return the frame as it is, or with gaps between its boxes, or ruled by hand."""
    frame = replace(frame, tall_boxes=chance.happens(0.3))
    if frame.rows == frame.columns == 9 and chance.happens(0.2 if medium.screen else 0.025):
        return replace(frame, box_gap=chance.uniform(0.04, 0.3))
    if not medium.digital and chance.happens(0.05):
        return frame.drawn_by_hand(chance)
    return frame


def draw_grid(chance: Chance, page: Pixels, frame: Frame, medium: Medium, scripts: ScriptSource, shares: Mix) -> Labels:
    """Draw a random grid, and return its labels."""
    is_sudoku = frame.rows == frame.columns and frame.rows in SIZES
    if chance.happens(shares.others if is_sudoku else 0.5):
        labels = clutter.fill_with_others(chance, page, frame, medium.ink)
        labels.groups[Group.THICK_LINES] = Ruling.random(chance, medium.paper, medium.ink).draw(chance, page, frame)
        return labels
    # Other rules are printed only on evenly ruled grids of the sizes that are read.
    if not is_sudoku or frame.box_gap or frame.drift:
        shares = replace(shares, killers=0, jigsaws=0, diagonals=0, foreign=0)
    cages = variants.make_cages(chance, frame.rows) if chance.happens(shares.killers) else None
    regions = variants.make_regions(chance, frame.rows) if chance.happens(shares.jigsaws) else None
    if medium.screen:
        return _draw_app(chance, page, frame, medium, shares, regions, cages)
    return _draw_on_paper(chance, page, frame, medium, scripts, shares, regions, cages)


def _draw_app(
    chance: Chance, page: Pixels, frame: Frame, medium: Medium, shares: Mix, regions: Ints | None, cages: Ints | None
) -> Labels:
    notes = chance.choice((0.1, 0.4, 1, 1)) if chance.happens(min(shares.noted * 1.5, 1)) else 0
    game = Game.random(chance, frame, notes, cages is not None)
    return draw_game(chance, page, frame, medium, shares, game, regions, cages)


def draw_game(
    chance: Chance,
    page: Pixels,
    frame: Frame,
    medium: Medium,
    shares: Mix,
    game: Game,
    regions: Ints | None = None,
    cages: Ints | None = None,
) -> Labels:
    """Draw a game as a random app would show it, and return its labels."""
    if chance.happens(0.14):
        paper, ink = choose_theme_colours(chance)
        medium = replace(medium, paper=paper, ink=ink)
    is_classic, cage_look = regions is None and cages is None, ""
    if cages is not None:
        cage_look = chance.weighted({"outlined": 7, "coloured": 0.8, "both": 0.8, "thick": 1.6})
    coloured = cages if cage_look in ("coloured", "both") else None
    if regions is not None and cages is None and chance.happens(0.3):
        coloured = regions
    labels, screen = Labels(game.content), Screen(chance, frame, game, medium.paper, medium.ink, coloured)
    labels.entered, labels.screen = game.entered, True
    tiled_share = 0.7 if frame.box_gap else 0.1
    grout = screen.choose_grout() if chance.happens(tiled_share if is_classic else 0.22) else None
    screen.draw_cells(page, labels, grout)
    walled = cages if cage_look == "thick" else regions
    if grout and not frame.box_gap and chance.happens(0.4 if is_classic else 1):
        ruling = choose_walls_between_tiles(chance, grout, medium.ink)
        labels.groups[Group.THICK_LINES] = ruling.draw(chance, page, frame, walled)
    elif grout:
        labels.groups[Group.THICK_LINES] = frame.box_of if frame.box_gap > 0.08 else UNKNOWN
    elif is_classic and chance.happens(0.025):  # The app draws no lines at all.
        labels.groups[Group.THICK_LINES] = UNKNOWN
    else:
        ruling = choose_screen_ruling(chance, medium.paper, medium.ink)
        labels.groups[Group.THICK_LINES] = ruling.draw(chance, page, frame, walled)
    _print_extras(chance, page, frame, medium, shares, labels)
    if cages is not None:
        _print_cages(chance, page, frame, medium, labels, cages, cage_look)
    screen.draw_digits(page, labels, cages is not None)
    if is_classic and chance.happens(0.2 if labels.small else 0.03):
        overlays.draw_chain(chance, page, frame, labels)
    if chance.happens(shares.mishaps / 4):
        overlays.mark_up(chance, page, frame, labels)
    if is_classic and chance.happens(1.5 * shares.mishaps):
        chance.weighted(overlays.COVERS)(chance, page, frame, medium.paper, labels)
    return labels


def _draw_on_paper(
    chance: Chance,
    page: Pixels,
    frame: Frame,
    medium: Medium,
    scripts: ScriptSource,
    shares: Mix,
    regions: Ints | None,
    cages: Ints | None,
) -> Labels:
    by_hand = bool(frame.drift) or chance.happens(shares.handwritten * (0.25 if medium.digital else 1))
    content = _choose_content(chance, frame, by_hand, shares.noted, cages is not None)
    labels = Labels(content)
    cage_style = (
        chance.weighted({"outlined": 7.5, "coloured": 2.3, "both": 0.6, "kenken": 1}) if cages is not None else ""
    )
    thick = cages if cage_style == "kenken" else regions
    if cages is not None and cage_style in ("coloured", "both"):
        labels.groups[Group.COLOURS] = variants.colour_groups(chance, page, frame, cages, medium.paper)
    elif regions is not None and chance.happens(0.4):
        labels.groups[Group.COLOURS] = variants.colour_groups(chance, page, frame, regions, medium.paper)
        thick = regions if chance.happens(0.6) else np.zeros(frame.count, int)
    elif chance.happens(0.3):
        _shade_pattern(chance, page, frame, medium, labels, content.kinds == CellClass.PRINT)
    if not medium.digital and chance.happens(0.3):
        show_print_through(chance, page, frame, medium.ink)
    if chance.happens(0.07):
        clutter.decorate(chance, page, frame, medium.paper, medium.ink)
    _print_extras(chance, page, frame, medium, shares, labels)
    ruling = Ruling.random(chance, medium.paper, medium.ink, by_hand=bool(frame.drift))
    labels.groups[Group.THICK_LINES] = ruling.draw(chance, page, frame, thick)
    if cages is not None:
        _print_cages(chance, page, frame, medium, labels, cages, cage_style)
    _print_clues(chance, page, frame, medium, content, scripts)
    if not by_hand and cages is None and chance.happens(0.22):
        type_entries(chance, page, frame, labels)
    elif by_hand or chance.happens(0.1):
        hand = Hand.random(chance, scripts(chance))
        if cages is not None:
            hand = replace(hand, height=min(hand.height, chance.uniform(0.38, 0.7)))
        player = Player.random(chance, hand, medium.paper, medium.ink)
        marking = chance.scale(*shares.marking) if chance.happens(shares.marked) or not by_hand else 0
        replace(player, marking=marking).draw(chance, page, frame, content, labels)
        if not medium.digital and chance.happens(0.12):
            bleed_through(chance, page, frame, player, has_entries=len(content.cells(CellClass.HANDWRITING)) > 4)
    if not medium.digital and chance.happens(shares.mishaps):
        for _ in range(chance.choice((1, 2, 3, 6))):
            chance.weighted(MISHAPS)(chance, page, frame, chance.randrange(frame.count), labels)
    return labels


def _choose_content(chance: Chance, frame: Frame, by_hand: bool, noted: float, has_cages: bool) -> Content:
    notes = chance.uniform(0.1, 0.8) if by_hand and chance.happens(noted) else 0
    givens = chance.choice((0, 0.015, 0.03, 0.06, 0.3)) if has_cages else chance.uniform(0.22, 0.47)
    if by_hand and chance.happens(0.9 if frame.drift else 0.04):  # The puzzle was copied out by hand.
        return Content.random(chance, frame.count, chance.uniform(0.25, 0.6), notes / 3, givens=0)
    if by_hand:
        entries = chance.weighted({1.0: 3, chance.uniform(0.3, 1): 5, chance.uniform(0.02, 0.2): 1.5})
        return Content.random(chance, frame.count, entries * (0.3 if noted > 0.8 else 1), notes, givens)
    return Content.random(
        chance, frame.count, 0, 0, givens if has_cages or chance.happens(0.85) else chance.uniform(0.5, 1.1)
    )


def _shade_pattern(chance: Chance, page: Pixels, frame: Frame, medium: Medium, labels: Labels, clues: Flags) -> None:
    cells, depth = choose_shading(chance, frame, clues), chance.uniform(0.06, 0.45)
    tint = mix(medium.paper, medium.ink if chance.happens(0.5) else chance.colour(80, 160, 110), depth)
    shade(page, frame, cells, tint)
    labels.groups[Group.COLOURS] = cells if np.abs(np.subtract(tint, medium.paper)).max() > 12 else UNKNOWN


def _print_extras(chance: Chance, page: Pixels, frame: Frame, medium: Medium, shares: Mix, labels: Labels) -> None:
    if chance.happens(shares.diagonals):
        labels.diagonals = variants.rule_diagonals(chance, page, frame, medium.paper, medium.ink)
    if chance.happens(shares.foreign):
        variants.print_foreign_marks(chance, page, frame, labels, medium.paper, medium.ink)
        labels.allow(labels.foreign_marks, CellClass.UNCLEAR)


def _print_cages(
    chance: Chance, page: Pixels, frame: Frame, medium: Medium, labels: Labels, cages: Ints, look: str
) -> None:
    style = variants.CageStyle.random(chance, medium.paper, medium.ink, outlined=look in ("outlined", "both"))
    if medium.screen and chance.happens(0.2 if style.width else 0.45):
        badge = mix(medium.paper, chance.choice((medium.ink, chance.colour(60, 200, 80))), chance.uniform(0.2, 1))
        style = replace(
            style, badge=badge, sum_colour=keep_legible(chance.choice((medium.paper, medium.ink)), badge, 90)
        )
    sums = variants.invent_sums(chance, cages, look == "kenken")
    if look == "outlined" and chance.happens(0.25):  # Some setters leave lone cells, or a few whole cages, uncaged.
        bare = [cage for cage in sums if (cages == cage).sum() == 1 or chance.happens(0.08)]
        sums = {cage: text for cage, text in sums.items() if cage not in bare}
        cages = np.where(np.isin(cages, bare), cages.max() + 1, cages)
    labels.small += style.draw(chance, page, frame, cages, sums)
    if style.width:
        labels.groups[Group.CAGE_LINES] = cages


def _print_clues(
    chance: Chance, page: Pixels, frame: Frame, medium: Medium, content: Content, scripts: ScriptSource
) -> None:
    style, clues = Type.random(chance, medium.ink), content.digits_of(CellClass.PRINT)
    if chance.happens(0.04):
        style = replace(style, script=Hand.random(chance, scripts(chance)), height=max(style.height, 0.35))
    if chance.happens(0.05):  # Some papers print their clues in two colours.
        in_boxes = chance.happens(0.75)
        second = [cell for cell in clues if (frame.box_of[cell] % 2 if in_boxes else chance.happens(0.35))]
        recoloured = replace(style, colour=chance.colour(60, 130, 120))
        recoloured.draw(chance, page, frame, {cell: clues.pop(cell) for cell in second})
    style.draw(chance, page, frame, clues)
