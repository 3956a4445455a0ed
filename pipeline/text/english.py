"""Small pieces of English that several parts need."""

from collections.abc import Iterable


def join_words(items: Iterable[object], joiner: str = "and") -> str:
    """Return a list such as "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def count_noun(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 mistake" or "2 mistakes"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def start_sentence(text: str) -> str:
    """Return the text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]
