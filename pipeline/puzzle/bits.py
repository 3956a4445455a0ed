"""Sets of small numbers as the bits of an integer, which is called a mask."""

from collections.abc import Iterable


def list_bits(mask: int) -> list[int]:
    """Return the numbers of the bits that are set, in ascending order."""
    bits = []
    while mask:
        top = mask.bit_length() - 1
        bits.append(top)
        mask ^= 1 << top
    bits.reverse()
    return bits


def make_mask(bits: Iterable[int]) -> int:
    """Return the mask in which the given bits are set."""
    mask = 0
    for bit in bits:
        mask |= 1 << bit
    return mask
