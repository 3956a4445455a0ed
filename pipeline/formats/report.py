"""The report that sudokulens prints, pasted back. Its brackets tell clues from entries.

Any digit that is no clue counts as an entry, until `report_digits` takes out those of the solution. The `--set` list at
the end of a line says what the doubtful cells were taken as. The patterns fit today's sentences, and those of release
0.2.0.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import UnreadableError
from ..puzzle.corrected_ink import CorrectedInk
from ..puzzle.doubt import Doubt, Reason
from ..puzzle.layout import DRAWN_RULES, SIZES
from ..puzzle.symbols import SYMBOL
from ..text import formats as say
from .cells import CELL
from .corrections import PATTERNS, read_symbol
from .report_digits import drop_shown_digits, note_lost_entries
from .report_key import is_key_line, read_set_cells
from .typed import TypedPuzzle

_MARKED = rf"\[{CELL}\]|\([1-9]\)|![1-9]!|\*[1-9]\*|~[1-9]~|\?[1-9.]\?|\{{[1-9.]\}}"
_CELL = re.compile(rf"{_MARKED}|(?<![^ |])[1-9.](?![^ |])")
_NAME, _SYMBOL = r"r\d\d?c\d\d?", rf"(?:{SYMBOL.pattern})\b"
_RULES = re.compile(r"Rules used: (?:[\w-]++|\d++-grid \dx\d)((?:, [a-z]+(?=[,.]))*)(?=[,.])")
_SYMBOLS = re.compile(rf", in the symbols((?: {_SYMBOL})++)\.")
_CORRECTION = re.compile(rf"({_NAME}) should be {_SYMBOL}(?:, not|\. You may have written) ({_SYMBOL})")
_DOUBT = re.compile(
    r"Doubtful: (?P<cell>r\dc\d) .{0,200}; it was taken as "
    r"(?:empty|(?:a given|(?P<entry>your own)) (?P<digit>[1-9]))"
)
_SET_LIST = re.compile(rf" --set ({_NAME}[-=]\S++)$")
_FILE_LABELS = ("== ", "Overlay: ", "A picture of each step: ")
_MIN_CLUES = 3
"""A grid with fewer square brackets than this is another program's."""


def split_row(line: str) -> list[str] | None:
    """Return the cells of a report's row, with their brackets. A row that has no brackets gives None."""
    line = line.strip()
    if not (line.startswith("|") and line.endswith("|") and re.search(_MARKED, line)):
        return None
    cells = _CELL.findall(line)
    is_all_cells = not _CELL.sub("", line).strip(" |")
    return cells if is_all_cells and min(SIZES) <= len(cells) <= max(SIZES) else None


def is_marked(cell: str) -> bool:
    """Tell whether a cell has a report's brackets."""
    return re.fullmatch(_MARKED, cell) is not None


def to_plain_cells(cells: Sequence[str]) -> list[str]:
    """Take the brackets off, and put a plus sign before each entry. In another program's grid they mean nothing."""
    is_report = sum(cell.startswith("[") for cell in cells) >= _MIN_CLUES
    plain = []
    for cell in cells:
        mark = cell[1:-1] if is_marked(cell) else cell
        is_entry = is_report and mark in "123456789" and not cell.startswith(("[", "?"))
        plain.append(f"+{mark}" if is_entry else mark)
    return plain


def list_brackets(cells: Iterable[str]) -> str:
    """Return each cell's opening bracket, with a space for a bare digit and a dot for a bare blank."""
    return "".join(cell[0] if is_marked(cell) or cell == "." else " " for cell in cells)


def is_sentence(line: str) -> bool:
    """Tell whether a line is one of those that `finish_puzzle` reads."""
    line = line.strip()
    if _SET_LIST.search(line) or is_key_line(line) or read_set_cells(line):
        return True
    return any(pattern.match(line) for pattern in (_RULES, _CORRECTION, _DOUBT))


def names_file(line: str) -> bool:
    """Tell whether a line is a report's heading, or names its pictures."""
    return line.lstrip().startswith(_FILE_LABELS) and re.search(r"\.[A-Za-z]\w++(?:, [\w, ]++)?\s*+$", line) is not None


def finish_puzzle(puzzle: TypedPuzzle, brackets: str, lines: Sequence[str]) -> TypedPuzzle:
    """Return the game that a report is about, given its grid and the lines under it.

    `brackets` has each cell's opening bracket. It is empty for any grid that is not a report's.
    """
    shown = puzzle.board
    if brackets:
        puzzle = _add_doubts(drop_shown_digits(puzzle, brackets, lines), brackets)
    return note_lost_entries(_apply_sentences(puzzle, lines, bool(brackets)), shown, brackets)


def _add_doubts(puzzle: TypedPuzzle, brackets: str) -> TypedPuzzle:
    """Keep the doubts of the cells between question marks. Each counts as a clue until a later line says otherwise."""
    names = puzzle.board.layout.names(cell for cell, bracket in enumerate(brackets) if bracket == "?")
    return replace(puzzle, doubts=tuple(Doubt(name, "clue") for name in names))


def _apply_sentences(puzzle: TypedPuzzle, lines: Iterable[str], has_brackets: bool) -> TypedPuzzle:
    """Apply the rules and corrections that a report names, and put back the digits that its grid shows corrected."""
    # The rules come first, since they name the symbols that the other sentences use.
    for line in sorted(map(str.strip, lines), key=lambda line: not _RULES.match(line)):
        try:
            if rules := _RULES.match(line):
                puzzle = _apply_rules(puzzle, rules[1])
                if symbols := _SYMBOLS.search(line):
                    puzzle = _apply_symbols(puzzle, symbols[1].split())
            elif has_brackets and (correction := _CORRECTION.match(line)):
                puzzle = _set_digit(puzzle, correction[1], correction[2], entered=True)
            elif has_brackets and (doubt := _DOUBT.match(line)):
                puzzle = _set_digit(puzzle, doubt["cell"], doubt["digit"] or "", entered=bool(doubt["entry"]))
            elif has_brackets and (listed := _SET_LIST.search(line)):
                for spelling in listed[1].split(","):
                    puzzle = _apply_spelling(puzzle, spelling)
            elif has_brackets and (names := read_set_cells(line)):
                puzzle = _mark_corrected(puzzle, names)
        except ValueError as error:
            raise UnreadableError(say.SENTENCE_DOES_NOT_FIT(line=line[:40])) from error
    return puzzle


def _apply_rules(puzzle: TypedPuzzle, names: str) -> TypedPuzzle:
    layout = puzzle.board.layout
    for rule, part in DRAWN_RULES.items():
        if rule in names and rule not in layout.rules:
            raise UnreadableError(say.REPORT_WITHOUT_WALLS(rule=rule, part=part))
    layout = replace(layout, diagonal="diagonal" in names, windoku="windoku" in names)
    return replace(puzzle, board=replace(puzzle.board, layout=layout))


def _apply_symbols(puzzle: TypedPuzzle, symbols: Sequence[str]) -> TypedPuzzle:
    """Put the named symbols in place of those that were guessed from the grid, which need not show them all."""
    board = puzzle.board
    layout = replace(board.layout, symbols=tuple(symbols))
    digits = tuple(read_symbol(board.layout.symbol(digit), layout) for digit in board.digits)
    warnings = tuple(warning for warning in puzzle.warnings if warning.kind != say.SYMBOL_NOT_SHOWN)
    return replace(puzzle, board=replace(board, digits=digits, layout=layout), warnings=warnings)


def _mark_corrected(puzzle: TypedPuzzle, names: Iterable[str]) -> TypedPuzzle:
    layout = puzzle.board.layout
    cells = {layout.cell_named(name) for name in names}
    return replace(puzzle, corrected_ink=tuple(map(CorrectedInk, layout.names(cells))))


def _apply_spelling(puzzle: TypedPuzzle, spelling: str) -> TypedPuzzle:
    """Take a doubtful cell as a correction confirms it, and keep the doubt. Other cells stay as the grid shows them."""
    place, _, value = spelling.partition("=")
    layout, doubted = puzzle.board.layout, {doubt.cell for doubt in puzzle.doubts}
    if digit := re.fullmatch(PATTERNS["digit"], value):
        return _set_digit(puzzle, place, digit[1] or "", digit[2] == "entry") if place in doubted else puzzle
    if re.fullmatch(PATTERNS["notes"], value):
        return _set_digit(puzzle, place, "", entered=False) if place in doubted else puzzle
    reason: Reason = "wall" if re.fullmatch(PATTERNS["wall"], value) else "sum"
    added = [Doubt(name, reason) for name in place.split("-") if name not in doubted]
    doubts = sorted([*puzzle.doubts, *added], key=lambda doubt: layout.cell_named(doubt.cell))
    return replace(puzzle, doubts=tuple(doubts))


def _set_digit(puzzle: TypedPuzzle, name: str, symbol: str, entered: bool) -> TypedPuzzle:
    layout = puzzle.board.layout
    board = puzzle.board.with_digit(layout.cell_named(name), read_symbol(symbol, layout), entered=entered)
    reason: Reason = "entry" if entered else "clue"
    doubts = (replace(doubt, reason=reason) if doubt.cell == name else doubt for doubt in puzzle.doubts)
    return replace(puzzle, board=board, tells_entries=bool(board.entered), doubts=tuple(doubts))
