"""The lines of made-up sudoku apps."""

from dataclasses import replace

from .canvas import mix
from .chance import Chance, Colour
from .ruling import Ruling
from .widgets import BLACK, WHITE, choose_hue, keep_legible


def choose_screen_ruling(chance: Chance, paper: Colour, ink: Colour) -> Ruling:
    """Return lines as apps draw them: often faint, borderless, or mere ticks between the boxes' lines."""
    ruling = replace(Ruling.random(chance, paper, ink), overshoot=0)
    if chance.happens(0.5):
        ruling = replace(ruling, thin=chance.scale(0.012, 0.03), thin_strength=chance.scale(0.12, 0.5))
        ruling = replace(ruling, thick=chance.scale(0.025, 0.07), colour=mix(ink, paper, chance.uniform(0, 0.6)))
    if chance.happens(0.1):
        ruling = replace(ruling, dashes_a_cell=1, dash=chance.uniform(0.4, 0.8))
    elif chance.happens(0.06):  # Only the boxes are ruled.
        ruling = replace(ruling, thin_strength=0)
    if chance.happens(0.2):  # The thin lines have a colour of their own, which may even be paler than the cells.
        others = WHITE, BLACK, ink, choose_hue(chance, 0, 1, 0.7, 200)
        ruling = replace(ruling, thin_colour=keep_legible(chance.choice(others), paper, min_contrast=25))
    return replace(ruling, border=0) if chance.happens(0.3) else ruling


def choose_walls_between_tiles(chance: Chance, grout: Colour, ink: Colour) -> Ruling:
    """Return thick lines alone, in a colour that stands out from the other gaps between tiles."""
    colour = chance.choice((ink, choose_hue(chance, 0, 1, chance.uniform(0, 0.6), chance.uniform(40, 255))))
    width = chance.uniform(0.05, 0.16)
    return Ruling(keep_legible(colour, grout, min_contrast=45), thick=width, border=width, thin_strength=0)
