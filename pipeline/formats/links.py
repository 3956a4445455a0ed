"""Finds the links in a line. They are taken apart, and never fetched."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_WORD = re.compile(r"[^\s\"'<>()\[\]{};|]+")


class Link(NamedTuple):
    """`address` is all that comes before the `query`, whose names are in lower case. Both are URL-decoded."""

    address: str
    query: dict[str, str]


def find_links(line: str) -> list[Link]:
    """Return each word that could be a link, or a link's query on its own."""
    return [_split(word) for word in _WORD.findall(line) if "=" in word or "/" in word]


def _split(word: str) -> Link:
    address, *pairs = re.split(r"(?:^|[?&#])(?=\w++=)", word)
    query: dict[str, str] = {}
    for name, _, value in (pair.partition("=") for pair in pairs):
        query.setdefault(name.lower(), unquote(re.split("[&#]", value)[0]))
    return Link(unquote(address), query)
