"""Tells a printed solution from a grid that a player has finished."""

from ...formats.typed import TypedPuzzle
from ...reading.recognition.evidence import CellClass
from ...scan import Scan

_MIN_PRINTED_SHARE = 0.9
"""Solutions are set small, so a few of their digits may be missed or pass for handwriting."""


def is_printed_solution(scan: Scan) -> bool:
    """Tell whether a pictured grid is full and all print, in however many weights.

    An app sets the player's digits in print too, but its screenshot is no page of a book.
    """
    evidence = scan.content
    if isinstance(evidence, TypedPuzzle) or not scan.backdrop:
        return False
    if evidence.is_screen and scan.backdrop.page.count == 1:
        return False
    return bool((evidence.classes[:, CellClass.PRINT] > 0.5).mean() >= _MIN_PRINTED_SHARE)
