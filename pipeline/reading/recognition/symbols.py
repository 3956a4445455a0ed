"""Every symbol that the reader can tell apart."""

import string

DIGITS = tuple("123456789")
NUMBERS = (*DIGITS, *(str(number) for number in range(10, 17)))
CAPITALS, SMALL_LETTERS = tuple(string.ascii_uppercase), tuple(string.ascii_lowercase)
SYMBOLS = (*NUMBERS, "0", *CAPITALS, *SMALL_LETTERS)
"""The order of the network's outputs. The digits come first."""
