"""How a correction is spelled, as `--set` takes it and the page stores it. The page's script gets a copy of this."""

SPELLINGS = {
    "digit": "{cell}={digit}:{kind}",
    "empty": "{cell}=.",
    "notes": "{cell}={marks}:notes",
    "sum": "{cell}={total}:cage",
    "wall": "{cell}-{neighbour}={state}",
    "wall_of_group": "{cell}-{neighbour}={state}:{group}",
}
"""The form in which each correction is written."""

PATTERNS = {
    "digit": r"([1-9])(?::(given|entry))?|[.0]",
    "notes": r"(?:([1-9]+)|[.0]?):notes",
    "sum": r"([1-9][0-9]?):cage",
    "wall": r"(wall|open)(?::(cage|region))?",
}
"""What may follow the equals sign. These are valid in JavaScript too."""

EXAMPLES = (
    *("r3c5=7", "r3c5=7:given", "r3c5=7:entry", "r3c5=.", "r3c5=138:notes"),
    *("r3c5=15:cage", "r3c5-r3c6=wall", "r3c5-r3c6=open"),
)


def spell_digit(cell: str, digit: int, kind: str) -> str:
    """Spell that a named cell holds a digit as a "given" or an "entry", or nothing if the digit is 0."""
    return SPELLINGS["digit" if digit else "empty"].format(cell=cell, digit=digit, kind=kind)


def spell_notes(cell: str, marks: tuple[int, ...]) -> str:
    """Spell that a named cell holds no digit, and exactly these pencil marks."""
    return SPELLINGS["notes"].format(cell=cell, marks="".join(map(str, marks)))


def spell_sum(cell: str, total: int | None) -> str:
    """Spell the sum of a named cell's cage. If it is not known, a word holds its place for the user to fill in."""
    return SPELLINGS["sum"].format(cell=cell, total=total or "SUM")


def spell_wall(cell: str, neighbour: str, is_wall: bool, group: str | None = None) -> str:
    """Spell whether there is a wall between two named cells. The `group` is "cage" or "region"."""
    spelling = SPELLINGS["wall_of_group" if group else "wall"]
    return spelling.format(cell=cell, neighbour=neighbour, state="wall" if is_wall else "open", group=group)
