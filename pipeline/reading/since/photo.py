"""Decodes a later picture, with the earlier reading as a prior on its evidence.

Clues and rules do not change, so they are taken as known. Entries do change. An earlier entry only firms up a digit
that the new ink already shows, and so it cannot hide a slip.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.doubt import merge_doubts
from ...puzzle.layout import DRAWN_RULES, Layout
from ...puzzle.names import Rule
from ..decoding.corrections import Correction, DigitCorrection, NotesCorrection, SumCorrection
from ..decoding.photo import decode_evidence
from ..decoding.reading import Reading
from ..decoding.walls import find_borders, list_edges
from ..recognition.evidence import CellClass, Evidence, RulingMap
from .earlier import Continuation

_IMPOSSIBLE = 1e-12
_KNOWN_LOG_ODDS = 20.0
_SUM_COLUMNS = 46
_MIN_SHOWN = 0.9
"""An earlier entry counts only where the new ink alone gives its digit this probability."""
_OTHER_KIND = 0.01
"""The chance that the later picture alone mistook a digit's kind. It raises no question, but the rules may take it."""
_UNCHANGED_ODDS = 20.0
"""The odds that such an entry was left as it is, against its having become any one other thing."""


def decode_since(
    evidence: Evidence, since: Continuation, corrections: Sequence[Correction], rules: Sequence[Rule] | None
) -> Reading:
    """Decode evidence as `decode_evidence` does. The user's new `corrections` and `rules` overrule what is carried."""
    layout = since.earlier.board.layout
    informed = _favour_entries(_fix_clues(evidence, since), since.earlier.clear_entries)
    held = list(since.held)
    if since.layout and set(rules or ()) & DRAWN_RULES.keys() <= set(since.layout.rules):
        informed = _fix_layout(informed, since.layout)
        rules = since.layout.rules if rules is None else rules
    elif rules is None or "killer" in rules:
        held += since.held_layout
    else:
        held += [each for each in since.held_layout if not isinstance(each, SumCorrection)]
    # Passed as corrections too, the clues are not asked about, whatever ink lies over them.
    clues = [DigitCorrection(layout.name(cell), digit, "given") for cell, digit in since.clues.items()]
    reading = decode_evidence(informed, [*clues, *held, *corrections], rules)

    answered = _find_cells(layout, corrections)
    corrected = answered | _find_cells(layout, since.held)
    unprinted = since.unprinted - answered
    disputes = [doubt for doubt in since.disputes if layout.cell_named(doubt.cell) not in answered]
    doubts = [each for each in reading.doubts if each.reason != "kind" or layout.cell_named(each.cell) not in unprinted]
    confidences = evidence.confidence
    confidences[list(corrected)] = 1
    return replace(
        reading,
        tells_entries=reading.tells_entries or bool(since.unprinted),
        doubts=merge_doubts(layout, doubts, disputes),
        hard_to_read=merge_doubts(layout, reading.hard_to_read, [each for each in disputes if each.reason == "entry"]),
        corrected=corrected,
        confidences=tuple(confidences.tolist()),
    )


def _fix_clues(evidence: Evidence, since: Continuation) -> Evidence:
    """Return evidence in which the known clues are print, and a digit in any other known cell is the player's."""
    classes, digits = _keep_seen_kinds(evidence, since), evidence.digits.astype(np.float64)
    unprinted = sorted(since.unprinted)
    classes[unprinted, CellClass.HANDWRITING] = evidence.written[unprinted]
    classes[unprinted, CellClass.PRINT] = _IMPOSSIBLE
    for cell, digit in since.clues.items():
        classes[cell] = digits[cell] = _IMPOSSIBLE
        classes[cell, CellClass.PRINT] = digits[cell, digit - 1] = 1
    informed = replace(evidence, classes=classes, digits=digits)
    if since.earlier.sure_solution:  # An app's styles have nothing left to tell.
        return replace(informed, style_split=None, style_meanings=None)
    return informed


def _keep_seen_kinds(evidence: Evidence, since: Continuation) -> Floats:
    """Return the classes, with each undecided digit of the kind that the later picture alone gave it.

    An app's entries look printed, and a copy's clues look written. Only styles and pens tell otherwise, and those are
    no longer read once the other clues are known.
    """
    classes = evidence.classes.astype(np.float64)
    for cell in since.list_undecided():
        kind, other = CellClass.PRINT, CellClass.HANDWRITING
        if cell in since.seen.entered:
            if not since.earlier.sure_solution:
                continue
            kind, other = other, kind
        written = classes[cell, kind] + classes[cell, other]
        classes[cell, other] = min(classes[cell, other], _OTHER_KIND * written)
        classes[cell, kind] = written - classes[cell, other]
    return classes


def _favour_entries(evidence: Evidence, entries: dict[int, int]) -> Evidence:
    """Return evidence that is surer of the entries that it shows again. A cover or a blot stays as likely as it was."""
    classes, digits = evidence.classes.copy(), evidence.digits.copy()
    blanks = [CellClass.EMPTY, CellClass.NOTES, CellClass.STRUCK]
    for cell, digit in entries.items():
        if classes[cell, CellClass.HANDWRITING] * digits[cell, digit - 1] >= _MIN_SHOWN:
            digits[cell, digit - 1] *= _UNCHANGED_ODDS
            digits[cell] /= digits[cell].sum()
            classes[cell, CellClass.HANDWRITING] += classes[cell, blanks].sum() * (1 - 1 / _UNCHANGED_ODDS)
            classes[cell, blanks] /= _UNCHANGED_ODDS
    return replace(evidence, classes=classes, digits=digits)


def _fix_layout(evidence: Evidence, layout: Layout) -> Evidence:
    """Return evidence whose ruling and sums plainly show a layout's boxes, regions and cages."""
    ruling = np.full((len(RulingMap), len(layout.cells)), -_KNOWN_LOG_ODDS)
    walls = {RulingMap.THICK_RIGHT: list(layout.box_of)}
    sums = None
    if layout.cages:
        cage_of = walls[RulingMap.CAGE_RIGHT] = list(layout.cells)
        totals = np.zeros(len(layout.cells), int)
        for total, cells in layout.cages:
            totals[cells[0]] = total
            for cell in cells:
                cage_of[cell] = cells[0]
        sums = (totals[:, None] == np.arange(_SUM_COLUMNS)) + _IMPOSSIBLE
        ruling[RulingMap.SUM, totals > 0] = _KNOWN_LOG_ODDS
    for to_the_right, groups in walls.items():
        for cell, neighbour in list_edges(layout)[find_borders(groups, layout)].tolist():
            is_below = neighbour > cell + 1
            ruling[to_the_right + is_below, cell] = _KNOWN_LOG_ODDS
    return replace(evidence, ruling=ruling, sums=sums)


def _find_cells(layout: Layout, corrections: Sequence[Correction]) -> frozenset[int]:
    """Return the cells whose contents some corrections give."""
    names = (each.cell for each in corrections if isinstance(each, DigitCorrection | NotesCorrection))
    return frozenset(map(layout.cell_named, names))
