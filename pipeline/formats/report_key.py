"""The brackets in a report's grid, and the line under it that explains them.

That line also names the cells that the user has corrected, so that `--since` knows them from a saved report.
"""

import re
from collections.abc import Container, Sequence

BRACKETS = {
    "given": "[]",
    "your entry": "()",
    "found": "  ",
    "wrong": "!!",
    "corrected": "**",
    "right digit not marked": "{}",
    "doubtful": "??",
    "not judged": "~~",
}
"""The brackets of each style of cell. They tell cells apart where there is no colour."""
_KEYS = {style: f"{pair[0]}n{pair[1]}".strip() + f" {style}" for style, pair in BRACKETS.items()}
_SET_BY_USER = "set by you:"
_SET_CELLS = re.compile(rf"{_SET_BY_USER}((?: r\d\d?c\d\d?\b)++)")


def list_keys(styles: Container[str], set_cells: Sequence[str]) -> list[str]:
    """Return a key such as "[n] given" for each of some styles, and one that names any cells that the user has set."""
    keys = [key for style, key in _KEYS.items() if style in styles]
    if set_cells:
        keys.append(" ".join([_SET_BY_USER, *set_cells]))
    return keys


def is_key_line(line: str) -> bool:
    """Tell whether a line begins with one of those keys."""
    return line.lstrip().startswith((*_KEYS.values(), _SET_BY_USER))


def has_key(line: str, style: str) -> bool:
    """Tell whether a line of keys explains a style."""
    return _KEYS[style] in line


def read_set_cells(line: str) -> list[str]:
    """Return the cells that a line of keys names as set by the user. Any other line names none."""
    found = _SET_CELLS.search(line)
    return found[1].split() if found else []
