"""How a correction is spelled, as `--set` takes it and the page stores it. The page's script gets a copy of this."""

from collections.abc import Iterable

from ..puzzle.layout import Layout

SPELLINGS = {
    "digit": "{cell}={digit}:{kind}",
    "empty": "{cell}=.",
    "notes": "{cell}={marks}:notes",
    "sum": "{cell}={total}:cage",
    "wall": "{cell}-{neighbour}={state}",
    "wall_of_group": "{cell}-{neighbour}={state}:{group}",
}
"""The form in which each correction is written."""

PATTERNS = {
    "digit": r"(1[0-6]|[0-9A-Za-z])(?::(given|entry))?|[.]",
    "notes": r"(?:([0-9A-Za-z]+(?:[+][0-9A-Za-z]+)*)|[.]?):notes",
    "sum": r"([1-9][0-9]?):cage",
    "wall": r"(wall|open)(?::(cage|region))?",
}
"""What may follow the equals sign. These are valid in JavaScript too.

A digit is spelled as its symbol. A 0 empties the cell, unless it is one of the puzzle's symbols. Plus signs may part
pencil marks, and they must where some symbol has two figures.
"""

EXAMPLES = (
    *("r3c5=7", "r3c5=7:given", "r3c5=7:entry", "r3c5=.", "r3c5=138:notes"),
    *("r3c5=15:cage", "r3c5-r3c6=wall", "r3c5-r3c6=open"),
)


def spell_digit(cell: str, symbol: str, kind: str) -> str:
    """Spell that a named cell holds a symbol as a "given" or an "entry", or nothing if the symbol is empty."""
    return SPELLINGS["digit" if symbol else "empty"].format(cell=cell, digit=symbol, kind=kind)


def spell_notes(cell: str, marks: Iterable[int], layout: Layout) -> str:
    """Spell that a named cell holds no digit, and exactly these pencil marks."""
    separator = "+" if layout.symbol_width > 1 else ""
    return SPELLINGS["notes"].format(cell=cell, marks=separator.join(map(layout.symbol, marks)))


def read_symbol(symbol: str, layout: Layout) -> int:
    """Return the digit that a correction spells, or 0 for none. A symbol that the puzzle lacks raises MismatchError."""
    if not symbol or (symbol == "0" and symbol not in layout.symbols):
        return 0
    return layout.digit_of(symbol)


def read_marks(spelling: str, layout: Layout) -> tuple[int, ...]:
    """Return the pencil marks that a correction spells."""
    symbols = spelling.split("+") if layout.symbol_width > 1 else spelling.replace("+", "")
    return tuple(digit for symbol in symbols if (digit := read_symbol(symbol, layout)))


def spell_sum(cell: str, total: int | None) -> str:
    """Spell the sum of a named cell's cage. If it is not known, a word holds its place for the user to fill in."""
    return SPELLINGS["sum"].format(cell=cell, total=total or "SUM")


def spell_wall(cell: str, neighbour: str, is_wall: bool, group: str | None = None) -> str:
    """Spell whether there is a wall between two named cells. The `group` is "cage" or "region"."""
    spelling = SPELLINGS["wall_of_group" if group else "wall"]
    return spelling.format(cell=cell, neighbour=neighbour, state="wall" if is_wall else "open", group=group)
