"""Shows an answer in the terminal. Colours are ANSI codes, which are stripped on output where they are unwanted."""

from collections.abc import Sequence

from ..answers.answer import Answer
from ..answers.findings import find_wrong_entries, list_findings
from ..formats.boxed import draw_boxed
from ..formats.cells import write_run_of_cells
from ..formats.report_key import BRACKETS, list_keys
from ..puzzle.doubt import Reason
from ..puzzle.layout import CLASSIC, Layout
from ..text.message import Message

_BOLD, _GREEN, _RED, _AMBER, _PLAIN = "\x1b[1m", "\x1b[32m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"
_COLOURS = {
    "given": _BOLD,
    "found": _GREEN,
    "wrong": _RED,
    "corrected": _RED,
    "right digit not marked": _RED,
    "doubtful": _AMBER,
    "not judged": _AMBER,
}
_CAGE_KEY = "| - cage  : . box  # = both"


def draw_grid(answer: Answer) -> str:
    """Return the grid, and under it a key to its brackets."""
    shown, corrected = answer.solution or answer.board, find_wrong_entries(answer)
    reasons = {doubt.cell: doubt.reason for doubt in answer.doubts}
    texts, used, width = [], set(), answer.layout.symbol_width
    for cell, digit in enumerate(shown.digits):
        style = _choose_style(answer, cell, digit, corrected, reasons.get(answer.layout.name(cell)))
        if style == "not judged":
            digit = answer.board.digits[cell]
        if style is None:
            texts.append(f" {'.':>{width}} ")
            continue
        used.add(style)
        brackets, colour = BRACKETS[style], _COLOURS.get(style)
        text = f"{brackets[0]}{answer.layout.symbol(digit) or '.':>{width}}{brackets[1]}"
        texts.append(f"{colour}{text}{_PLAIN}" if colour else text)
    keys = list_keys(used, [ink.cell for ink in answer.corrected_ink])
    if answer.cages:
        keys.append(_CAGE_KEY)
    if answer.cages or answer.regions:
        from ..formats.walled import draw_walled  # It comes with the parsers of text, which a photo does not need.

        grid = draw_walled(answer.layout, texts, width + 2)
    else:
        grid = draw_boxed(answer.layout, texts, cell_width=width + 2, gap="")
    if max(answer.layout.height, answer.layout.width) > CLASSIC.size:
        grid = _number_lines(answer.layout, grid, width + 2)
    return grid + "\n" + "  ".join(keys)


def write_report(answer: Answer, messages: Sequence[Message]) -> str:
    """Return the verdict, which is the first of the messages, then the grid, and then the others."""
    verdict, *others = (message.word("terminal") for message in messages)
    if answer.withholds_digits:
        return "\n".join([verdict, *others])
    return "\n".join([verdict, "", draw_grid(answer), "", *others]).rstrip()


def write_one_line(answer: Answer) -> str:
    """Return one line for a puzzle in a list. Such lines are themselves a list of puzzles, with comments.

    Entries keep their plus signs. Without them, a mistake would be read back as part of the puzzle.
    """
    line = write_run_of_cells(answer.solution or answer.board)
    if answer.command == "solve" and not answer.exit_status and not answer.difficulty:
        return line
    return f"{line}  # {' '.join(list_findings(answer))}"


def _number_lines(layout: Layout, grid: str, cell_width: int) -> str:
    """Put numbers before the rows and over the columns, which in a large grid are too many to count by eye."""
    box_height, box_width = layout.box or (1, 1)  # A jigsaw has room for a wall beside every cell.
    numbers = {1 + row + row // box_height: str(row + 1) for row in range(layout.height)}
    heads = [
        (" " if column % box_width == 0 else "") + f"{column + 1:>{cell_width - 1}} " for column in range(layout.width)
    ]
    rows = [f"{numbers.get(index, ''):>2} {line}" for index, line in enumerate(grid.splitlines())]
    return "\n".join(["   " + "".join(heads).rstrip(), *rows])


def _choose_style(answer: Answer, cell: int, digit: int, corrected: list[str], doubt: Reason | None) -> str | None:
    name = answer.layout.name(cell)
    if doubt == "depends":
        return "not judged"
    if doubt and doubt not in ("wall", "sum"):  # Those two leave no doubt about what the cell holds.
        return "doubtful"
    if name in corrected:
        return "corrected"
    if name in (answer.mistakes or ()):
        return "wrong"
    if name in (answer.wrong_notes or ()):
        return "right digit not marked"
    if not digit:
        return None
    if digit != answer.board.digits[cell]:
        return "found"
    return "your entry" if cell in answer.board.entered else "given"
