"""The phrases that every family of techniques needs."""

from collections.abc import Sequence
from typing import NamedTuple

from ...puzzle.bits import list_bits
from ...puzzle.position import Position
from ...puzzle.units import Cage, Unit, name_cage
from ..english import join_words
from ..message import Phrase
from .mentions import Mentions

_MAX_EXCEPTIONS = 3
"""A cell that lacks no more digits than this is described by those, rather than by the many that it has."""


class Wording(NamedTuple):
    """A step in words. `full` makes the whole argument. `pointer` says what to look for, and names no digit."""

    full: str
    pointer: str


class Phrases:
    """Names things in one position. `removed` is the mask of the candidates that the step rules out.

    Each name of a cell, a unit or a cage comes tagged, and `finish` turns the finished text into phrases.
    """

    def __init__(self, position: Position, removed: int) -> None:
        self.position, self.removed = position, removed
        self.geometry, self.layout = position.geometry, position.layout
        self.mentions = Mentions()

    def name_cell(self, cell: int) -> str:
        """Return a cell's name."""
        name = self.layout.name(cell)
        return self.mentions.tag(Phrase(name, (name,)))

    def name_unit(self, unit: Unit) -> str:
        """Return a unit's name."""
        return self._tag_units(str(unit), [unit])

    def name_units(self, units: Sequence[Unit]) -> str:
        """Return a name such as "rows 2 and 6", "columns 1 to 4" or "row 2 and box 3"."""
        kind, numbers = units[0].kind, [unit.number for unit in units]
        if len(units) == 1 or kind == "diagonal" or len({(unit.kind, unit.grid) for unit in units}) > 1:
            return join_words(map(self.name_unit, units))
        plural = "boxes" if kind == "box" else f"{kind}s"
        name = f"{plural} {join_words(numbers)}"
        if len(units) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            name = f"{plural} {numbers[0]} to {numbers[-1]}"
        return self._tag_units(units[0].add_grid(name), units)

    def name_digit(self, digit: int) -> str:
        """Return a digit's symbol. A small letter is put in quotes, so that it is not read as a word."""
        symbol = self.layout.symbol(digit)
        return f"'{symbol}'" if symbol.islower() else symbol

    def name_plural(self, digit: int) -> str:
        """Return the name for several of a digit, such as "5s" or "A's"."""
        name = self.name_digit(digit)
        return f"{name}'s" if name.isalpha() else f"{name}s"

    def name_digits(self, digits: int, joiner: str = "and") -> str:
        """Return the digits of a digit mask, such as "3 and 7"."""
        return join_words(map(self.name_digit, list_bits(digits)), joiner)

    def name_digit_of(self, candidates: int) -> str:
        """Return the digit of some candidates that all have the same one."""
        return self.name_digit(self.geometry.get_digit(candidates))

    def name_cage(self, cage: Cage) -> str:
        """Return a name such as "the 17 cage at r5c1"."""
        return self.mentions.tag(Phrase(name_cage(self.layout, cage), self.layout.names(cage.cells)))

    def name_cells(self, cells: int, joiner: str = "and") -> str:
        """Return the cells of a cell mask, such as "r1c2 and r3c4"."""
        return join_words(map(self.name_cell, list_bits(cells)), joiner)

    def name_places(self, candidates: int, joiner: str = "and") -> str:
        """Return the cells in which those of some candidates lie that are left."""
        return self.name_cells(self.geometry.get_cells(candidates & self.position.live), joiner)

    def name_kinds_of_unit(self) -> str:
        """Return the groups within which a digit cannot repeat, such as "row, column or box"."""
        kinds = list(dict.fromkeys(unit.kind for unit in self.layout.units))
        if self.layout.cages:
            kinds.append("cage")
        return join_words(kinds, "or")

    def affirm(self, candidates: int) -> str:
        """Say that one of some candidates of a digit is true."""
        return f"{self.name_places(candidates, 'or')} is {self.name_digit_of(candidates)}"

    def deny(self, candidates: int) -> str:
        """Say that some candidates are false, such as "5 cannot go in r1c2 or r1c3"."""
        options = {
            cell: self.geometry.get_options(candidates, cell) for cell in list_bits(self.geometry.get_cells(candidates))
        }
        cells_with: dict[int, int] = {}
        for cell, digits in options.items():
            cells_with[digits] = cells_with.get(digits, 0) | (1 << cell)
        if len(cells_with) == 1 and len(options) > 1:
            ((digits, cells),) = cells_with.items()
            return f"{self.name_digits(digits)} cannot go in {self.name_cells(cells, 'or')}"
        *first, last = (
            f"{self.name_cells(cells)} cannot be {self.name_digits(digits, 'or')}"
            for digits, cells in cells_with.items()
        )
        separator = ", " if len(first) == 1 else "; "
        return separator.join([*first, f"and {last}"]) if first else last

    def list_candidates(self, cells: int) -> list[str]:
        """Return a sentence that gives some cells' candidates, or none if each of them still has every digit."""
        cells_with: dict[int, int] = {}
        for cell in list_bits(cells):
            digits = self.position.options[cell]
            cells_with[digits] = cells_with.get(digits, 0) | (1 << cell)
        if list(cells_with) == [self.geometry.all_digits]:
            return []
        clauses = [
            f"{self.name_cells(same)} can be {self._name_options(digits)}" for digits, same in cells_with.items()
        ]
        return [f"So far, {'; '.join(clauses)}."]

    @property
    def conclusion(self) -> str:
        """What the step rules out, as a clause."""
        return self.deny(self.removed)

    def finish(self, text: str) -> tuple[Phrase, ...]:
        """Return a step's text as phrases. Its digits are called numbers, letters or symbols, where they are such."""
        symbols = self.layout.symbols
        if all(map(str.isalpha, symbols)):
            text = text.replace("digit", "letter")
        elif any(map(str.isalpha, symbols)):
            text = text.replace("digit", "symbol")
        elif self.layout.symbol_width > 1:
            text = text.replace("digit", "number")
        return self.mentions.split(text)

    def _name_options(self, digits: int) -> str:
        missing = self.geometry.all_digits ^ digits
        if not missing:
            return "anything"
        if missing.bit_count() <= min(_MAX_EXCEPTIONS, digits.bit_count() // 2):
            return f"anything but {self.name_digits(missing, 'or')}"
        return self.name_digits(digits, "or")

    def _tag_units(self, name: str, units: Sequence[Unit]) -> str:
        cells = self.layout.names({cell for unit in units for cell in unit.cells})
        return self.mentions.tag(Phrase(name, cells, tuple(map(str, units))))


def name_count(count: int) -> str:
    """Return a small count as a word, so that it is not taken for a digit of the puzzle."""
    return ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")[count]
