"""The brackets in a report's grid, and the line under it that explains them."""

from collections.abc import Container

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


def list_keys(styles: Container[str]) -> list[str]:
    """Return a key such as "[n] given" for each of some styles."""
    return [key for style, key in _KEYS.items() if style in styles]


def is_key_line(line: str) -> bool:
    """Tell whether a line begins with one of those keys."""
    return line.lstrip().startswith(tuple(_KEYS.values()))
