"""Pictures of the less usual grids on paper: fancy print, copies in a notebook, players' habits and blank ones."""

import copy
from collections.abc import Sequence

import cv2

from sudokulens.inputs.arrays import Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .boards import Picture, RealBoard, add_to_clues, blur_drawing, brighten_page
from .synthetic.borrowing import leave_notes_by_entries
from .synthetic.camera import develop
from .synthetic.canvas import make_page
from .synthetic.chance import Chance, Colour
from .synthetic.content import UNKNOWN, Content, Group, Labels
from .synthetic.fancy_print import LOOKS, print_fancily
from .synthetic.frame import Frame
from .synthetic.habits import play_with_habit
from .synthetic.hands import Hand, ScriptSource
from .synthetic.notebook import rule_notebook
from .synthetic.player import Player
from .synthetic.ruling import Ruling
from .synthetic.typesetting import Type

_GROUNDS = {"real": 4.0, "fancy": 3.5, "notebook": 1.5, "plain": 1.0, "blank": 0.4}


def generate_unusual(
    chance: Chance, scripts: ScriptSource, real: Sequence[RealBoard], grounds: dict[str, float] = _GROUNDS
) -> Picture:
    """Return a random one of those grids. `grounds` says how often each kind is chosen."""
    ground, cell = chance.weighted(grounds), chance.randint(40, 56)
    frame, hand = Frame(cell, cell, cell), Hand.random(chance, scripts(chance))
    if ground == "real":
        (board,) = chance.choices(real, [40 if each.is_unplayed else len(each.labels.list_entries()) for each in real])
        return _play_on_real(chance, board, frame, hand)
    paper, ink = chance.colour(205, 252, 8), chance.colour(5, 70, 6)
    page, player = make_page(11 * cell, 11 * cell, paper), Player.random(chance, hand, paper, ink)
    if ground == "blank":
        return _rule_blank(chance, page, frame, paper, ink)
    givens = 0 if ground == "notebook" else chance.uniform(0.27, 0.45)
    entries = 0 if ground == "fancy" and chance.happens(0.15) else chance.uniform(0.3, 1)
    content = Content.random(chance, frame.count, entries, chance.choice((0, 0, 0.4)) * bool(entries), givens)
    labels, clues = Labels(content), content.digits_of(CellClass.PRINT)
    if ground == "fancy":
        boxes = print_fancily(chance, page, frame, clues, chance.weighted(LOOKS), paper, ink)
        labels.groups[Group.COLOURS] = UNKNOWN
    elif ground == "notebook":
        rule_notebook(chance, page, frame, paper)
        boxes = Ruling(player.colour, 0.035, chance.uniform(0.035, 0.08), 0.06, waver=0.015).draw(chance, page, frame)
    else:
        boxes = Ruling.random(chance, paper, ink).draw(chance, page, frame)
        Type.random(chance, ink).draw(chance, page, frame, clues)
    labels.groups[Group.THICK_LINES] = boxes
    if ground == "plain" or (entries and chance.happens(0.35)):
        play_with_habit(chance, page, frame, content, labels, player, paper)
    elif entries:
        player.draw(chance, page, frame, content, labels)
    return Picture(develop(chance, page, cell, harshness=0.35), frame.crossings, labels)


def _rule_blank(chance: Chance, page: Pixels, frame: Frame, paper: Colour, ink: Colour) -> Picture:
    """Return a spare grid, as books have. Its cells are all alike, which in any other grid is a sign of print."""
    labels = Labels(Content.of("." * frame.count))
    labels.groups[Group.THICK_LINES] = Ruling.random(chance, paper, ink).draw(chance, page, frame)
    if chance.happens(0.4):
        page = develop(chance, page, frame.cell, harshness=0.35)
    return Picture(page, frame.crossings, labels)


def _play_on_real(chance: Chance, real: RealBoard, frame: Frame, hand: Hand) -> Picture:
    """Fill an unplayed photo in, or leave pencil marks of a played one's own ink beside its entries."""
    page = cv2.resize(real.page, (11 * frame.cell,) * 2, interpolation=cv2.INTER_AREA)
    labels = copy.deepcopy(real.labels)
    if not real.is_unplayed:
        leave_notes_by_entries(chance, page, frame, labels)
        return Picture(page, frame.crossings, labels)
    page, paper = brighten_page(page)
    content = add_to_clues(labels, Content.random(chance, frame.count, chance.uniform(0.3, 1), 0, givens=0))
    labels, unmarked = Labels(content), page.copy()
    labels.groups = real.labels.groups
    play_with_habit(chance, page, frame, content, labels, Player.random(chance, hand, paper, (35, 35, 35)), paper)
    return Picture(blur_drawing(page, unmarked, frame.cell * chance.uniform(0.008, 0.028)), frame.crossings, labels)
