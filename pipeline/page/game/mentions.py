"""Finds the cells and units that a sentence names, so that the page can light them up."""

import re
from typing import Any

from ...puzzle.layout import Layout

_MENTION = re.compile(
    r"\b(r[1-9]c[1-9]"
    r"|(?:rows|columns|boxes|regions|windows) [1-9](?:, [1-9])*(?: and | or | to )[1-9]"
    r"|(?:row|column|box|region|window) [1-9]"
    r"|the (?:falling|rising) diagonal)\b",
    re.IGNORECASE,
)


def split_sentence(sentence: str, layout: Layout) -> list[dict[str, Any]]:
    """Return a sentence in pieces, each with its `text` and the `cells` that it names, if any."""
    return [
        {"text": piece, "cells": _find_cells(piece.lower(), layout) if index % 2 else []}
        for index, piece in enumerate(_MENTION.split(sentence))
        if piece
    ]


def _find_cells(mention: str, layout: Layout) -> list[int]:
    if " " not in mention:
        return [cell for cell in layout.cells if layout.name(cell) == mention]
    numbers = [int(number) for number in re.findall("[1-9]", mention)]
    if " to " in mention:
        numbers = list(range(min(numbers), max(numbers) + 1))
    return [
        cell
        for unit in layout.units
        if str(unit) == mention or (mention.startswith(unit.kind) and unit.number in numbers)
        for cell in unit.cells
    ]
