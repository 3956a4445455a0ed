"""Parses the names that users give for cells and rules, before there is a puzzle to look them up in."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from ..text import puzzles as say

Rule = Literal["diagonal", "jigsaw", "killer", "windoku"]

_CELL_NAME = re.compile(r"r([1-9][0-9]?)c([1-9][0-9]?)")


def parse_cell_name(text: str) -> str:
    """Return a cell's name in its plain spelling, such as r3c5. Anything else raises ValueError."""
    name = text.strip().lower()
    if not _CELL_NAME.fullmatch(name):
        raise ValueError(say.NOT_A_CELL(text=text))
    return name


def parse_cell_names(text: str) -> tuple[str, ...]:
    """Return the plain names in a list such as "r3c5,r3c6". Any other string raises ValueError."""
    if not isinstance(text, str):
        raise TypeError(f'A cell is named by a string such as "r3c5", not {text!r}.')
    return tuple(map(parse_cell_name, text.split(",")))


def parse_rules(names: str | Iterable[str]) -> tuple[Rule, ...]:
    """Return the rules in a list such as "diagonal,windoku". The word "classic" stands for none."""
    if isinstance(names, str):
        names = names.split(",")
    words = {name.strip().lower() for name in names}
    if words != {"classic"} and not words <= set(get_args(Rule)):
        raise ValueError(say.NOT_RULES(known=", ".join(get_args(Rule)), names=",".join(names)))
    return tuple(rule for rule in get_args(Rule) if rule in words)
