"""What every digit reader is asked, and what it answers."""

from __future__ import annotations

from enum import IntEnum


class Seen(IntEnum):
    """What a cell may hold. OTHER is anything that hides or replaces a digit: a finger, glare, a letter."""

    EMPTY = 0
    GIVEN = 1
    ENTRY = 2
    NOTES = 3
    OTHER = 4
