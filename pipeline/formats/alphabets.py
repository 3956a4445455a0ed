"""Works out from all of a typed puzzle's cells which symbols it is written in, and what stands for an empty cell."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from ..errors import UnreadableError
from ..puzzle.symbols import VALUE_CHARACTERS, Symbols, list_numbers
from ..text import formats as say
from ..text.message import Message
from .cells import SIDE

_MARKS_FOR_EMPTY = {"", *"._*-?"}
_STAND_INS = "XZQJ" + ascii_uppercase
"""What a word's last letter is called if no clue shows it. Few words have the first of these."""


class Alphabet(NamedTuple):
    """A puzzle's `symbols`, in upper case. The `warning` says so if the cells do not show them all."""

    symbols: Symbols
    warning: Message | None = None


def find_alphabet(marks: Sequence[str], size: int) -> Alphabet:
    """Return the symbols of some cells in upper case. Every other cell is empty, or else this raises UnreadableError.

    A 0 or an X is a symbol where the others call for it, and if it is no more frequent than a symbol can be.
    """
    counts = Counter(mark for mark in marks if mark not in _MARKS_FOR_EMPTY)
    most = 2 * len(marks) // size  # Each symbol fills one cell in `size`, and a player's slips may add to that.
    plain = set(counts) - {"0", "X"}
    may_have_zero = 0 < counts["0"] <= most
    usual = _list_usual_alphabets(size, may_have_zero)
    fitting = [symbols for symbols in usual if plain <= set(symbols)]
    if may_have_zero:
        fitting = [symbols for symbols in fitting if "0" in symbols] or fitting
    elif counts["0"]:
        fitting = [symbols for symbols in fitting if "0" not in symbols]
    letters = sorted(plain | ({"X"} if 0 < counts["X"] <= most and len(plain) < size else set()))
    is_word = set(letters) <= set(ascii_uppercase) and size - 1 <= len(letters) <= size
    if fitting and not (is_word and len(letters) == size and "X" in letters):
        symbols, *others = fitting
        unseen = [symbol for symbol in symbols if symbol not in counts]
        is_guess = others and "0" not in counts and len(unseen) == 1
        return Alphabet(symbols, say.SYMBOL_NOT_SHOWN(symbol=unseen[0]) if is_guess else None)
    if not is_word:
        raise UnreadableError(_describe_stray(counts, plain, usual, size))
    if len(letters) == size:
        return Alphabet(tuple(letters))
    stand_in = next(letter for letter in _STAND_INS if letter not in counts)
    return Alphabet(tuple(sorted([*letters, stand_in])), say.SYMBOL_NOT_SHOWN(symbol=stand_in))


def _list_usual_alphabets(size: int, may_have_zero: bool) -> list[Symbols]:
    alphabets = [list_numbers(size)]
    if size > SIDE:
        alphabets.append(tuple(VALUE_CHARACTERS[:size]))
    if size > SIDE or may_have_zero:
        alphabets += [("0", *symbols[:-1]) for symbols in alphabets]
    return [*alphabets, tuple(ascii_uppercase[:size])]


def _describe_stray(counts: Counter[str], plain: set[str], usual: list[Symbols], size: int) -> Message:
    nearest = min(usual, key=lambda symbols: sum(counts[mark] for mark in plain - set(symbols)))
    strays = sorted(plain - set(nearest))
    if len(strays) > 1 and all(map(str.isalpha, plain)):
        rarest = min(sorted(plain), key=counts.__getitem__)
        return say.LETTER_COUNT(count=len(plain), needed=size, rarest=rarest)
    if not strays:  # Only hexadecimal fits, and the zeros are too many for that.
        strays = ["0"]
    return say.STRAY_SYMBOL(stray=strays[0], first=nearest[0], last=nearest[-1])
