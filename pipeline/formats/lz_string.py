"""lz-string's Base64 compression, in which f-puzzles packs its links.

It is LZW over UTF-16 code units. Codes 0 and 1 bring in a new character of 8 or 16 bits, code 2 ends the text, and the
rest name earlier phrases. Codes are written from their lowest bit, and grow wider with the dictionary. It is written
out here so that unpacking has a bound: a link of some kilobytes can unpack to many megabytes.
"""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from ..text import formats as say

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_FIGURE_BITS = 6
_CHARACTER_BITS = (8, 16)
_END = 2


def decompress(packed: str, max_length: int) -> str:
    """Return the text in some Base64. Damage raises ValueError, and a text over `max_length` OverflowError."""
    bits = (bit for mark in packed.rstrip("=") for bit in f"{_ALPHABET.index(mark):0{_FIGURE_BITS}b}")
    phrases, pieces, length = [""] * (_END + 1), [""], 0
    while (code := _read_number(bits, len(phrases).bit_length())) != _END:
        previous = pieces[-1]
        if code < _END:
            piece = chr(_read_number(bits, _CHARACTER_BITS[code]))
            phrases.append(piece)
        elif code < len(phrases):
            piece = phrases[code]
        elif code == len(phrases) and previous:
            piece = previous + previous[0]  # The code names the very phrase that is about to be added.
        else:
            raise ValueError(say.UNKNOWN_CODE())
        if previous:
            phrases.append(previous + piece[0])
        pieces.append(piece)
        length += len(piece)
        if length > max_length:
            raise OverflowError(say.UNPACKS_TOO_LONG(limit=max_length))
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def compress(text: str) -> str:
    """Return an ASCII text, which must not be empty, as Base64."""
    code_of: dict[str, int] = {}
    bits, start, previous = [], 0, ""
    while start < len(text):
        width, end = (_END + 1 + len(code_of)).bit_length(), start + 1
        is_new = text[start] not in code_of
        if is_new:
            code_of[text[start]] = _END + 1 + len(code_of)
        if previous:
            code_of[previous + text[start]] = _END + 1 + len(code_of)
        if is_new:
            bits += [_write_number(0, width), _write_number(ord(text[start]), _CHARACTER_BITS[0])]
        else:
            while end < len(text) and text[start : end + 1] in code_of:
                end += 1
            bits.append(_write_number(code_of[text[start:end]], width))
        start, previous = end, text[start:end]
    stream = "".join(bits) + _write_number(_END, (_END + 1 + len(code_of)).bit_length())
    stream += "0" * (_FIGURE_BITS - len(stream) % _FIGURE_BITS)
    figures = "".join(_ALPHABET[int(stream[at : at + _FIGURE_BITS], 2)] for at in range(0, len(stream), _FIGURE_BITS))
    return figures + "=" * (-len(figures) % 4)


def _read_number(bits: Iterator[str], width: int) -> int:
    taken = "".join(islice(bits, width))
    if len(taken) < width:
        raise ValueError(say.END_MISSING())
    return int(taken[::-1], 2)


def _write_number(number: int, width: int) -> str:
    return f"{number:0{width}b}"[::-1]
