"""What is printed for each digit: its number, a hexadecimal figure, or a letter."""

import re
from collections.abc import Iterable
from functools import cache

Symbols = tuple[str, ...]
"""What is printed for each digit, in the digits' order."""

VALUE_CHARACTERS = "123456789ABCDEFG"
"""The one character that stands for each digit in a record's boards, whatever is printed."""
SYMBOL = re.compile(r"1[0-6]|[0-9A-Za-z]")


@cache
def list_numbers(size: int) -> Symbols:
    """Return the usual symbols, which are the numbers from 1."""
    return tuple(str(digit) for digit in range(1, size + 1))


def check_symbols(symbols: Iterable[str], size: int) -> Symbols:
    """Return the symbols as a tuple, or the usual ones if there are none. Any that cannot serve raise ValueError."""
    symbols = tuple(symbols)
    if not symbols or symbols == list_numbers(size):
        return list_numbers(size)
    is_each_valid = all(isinstance(symbol, str) and SYMBOL.fullmatch(symbol) for symbol in symbols)
    if not is_each_valid or not len(symbols) == len({symbol.upper() for symbol in symbols}) == size:
        raise ValueError(f"A {size}x{size} puzzle has {size} different symbols, each a letter or a number up to 16.")
    return symbols
