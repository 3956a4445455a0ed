"""Says in sentences what a person should look at before trusting an answer."""

from ..answers.answer import Answer
from ..puzzle.doubt import Doubt, Reason
from ..reading.decoding.reading import Repair

_DOUBT_WORDS: dict[Reason, str] = {
    "clue": "is hard to read",
    "kind": "could be a clue or your own entry",
    "entry": "is hard to read",
    "hidden": "is covered or cut off",
    "ink": "holds ink that its reading does not explain",
    "depends": "cannot be judged until the doubtful clues are confirmed",
}


def list_cautions(answer: Answer, offer_flags: bool = True) -> list[str]:
    """Return the repairs, the doubts and any advice. With `offer_flags`, each comes with the option that settles it."""
    lines = [_describe_repair(repair, offer_flags) for repair in answer.repaired]
    for doubt in answer.doubts:
        if doubt.reason == "wall":
            lines += _describe_walls(answer, doubt, offer_flags)
        elif doubt.reason == "sum":
            lines.append(_describe_sum(answer, doubt, offer_flags))
        else:
            lines.append(_describe_doubt(answer, doubt, offer_flags))
    if answer.advice:
        lines.append(answer.advice)
    may_be_misread = answer.cells and answer.puzzle != "unique" and not answer.doubtful
    if offer_flags and may_be_misread and answer.command != "read":
        lines.append("If a cell in the grid above differs from the picture, correct it like this: --set r3c5=7")
    return lines


def _describe_repair(repair: Repair, offer_flags: bool) -> str:
    seen = _describe_content(repair.from_digit, repair.from_kind)
    taken = _describe_content(repair.to_digit, repair.to_kind)
    line = f"Repaired: {repair.cell} looked like {seen}, and was taken as {taken}."
    if offer_flags:
        line += f" If it is {seen}: {_write_flag(repair.cell, repair.from_digit, repair.from_kind)}"
    return line


def _describe_doubt(answer: Answer, doubt: Doubt, offer_flags: bool) -> str:
    cell = answer.layout.cell_named(doubt.cell)
    digit = answer.board.digits[cell]
    kind = "entry" if cell in answer.board.entered else "given"
    line = f"Doubtful: {doubt.cell} {_DOUBT_WORDS[doubt.reason]}; it was taken as {_describe_content(digit, kind)}."
    if offer_flags and doubt.reason != "depends":
        line += f" Confirm with {_write_flag(doubt.cell, digit, kind)} or change that to what you see."
    return line


def _describe_sum(answer: Answer, doubt: Doubt, offer_flags: bool) -> str:
    cell = answer.layout.cell_named(doubt.cell)
    total = next((cage.total for cage in answer.layout.cages if cell in cage.cells), None)
    if total is None:
        line = f"Doubtful: the sum of the cage at {doubt.cell} could not be read."
        remedy = f"Give it like this: --set {doubt.cell}=15:cage"
    else:
        line = f"Doubtful: the sum of the cage at {doubt.cell} is hard to read; it was taken as {total}."
        remedy = f"Confirm with --set {doubt.cell}={total}:cage or change that to what you see."
    return f"{line} {remedy}" if offer_flags else line


def _describe_walls(answer: Answer, doubt: Doubt, offer_flags: bool) -> list[str]:
    """Describe each doubtful wall of a cell. The cells on both sides are in doubt, and the first speaks for the two."""
    layout = answer.layout
    cell, reasons = layout.cell_named(doubt.cell), {each.cell: each.reason for each in answer.doubts}
    lines = []
    for neighbour in layout.neighbours(cell):
        name = layout.name(neighbour)
        if reasons.get(name) == "sum" or (reasons.get(name) == "wall" and neighbour > cell):
            is_open = any({cell, neighbour} <= set(group.cells) for group in layout.cages or layout.boxes)
            taken, other = ("open", "wall") if is_open else ("wall", "open")
            line = f"Doubtful: there may be {'a' if is_open else 'no'} wall between {doubt.cell} and {name}."
            if offer_flags:
                line += f" Confirm with --set {doubt.cell}-{name}={taken} or change that to ={other}."
            lines.append(line)
    return lines


def _describe_content(digit: int, kind: str) -> str:
    if not digit:
        return "empty"
    # These words hold on paper and in an app alike. `formats/report.py` reads them back.
    return f"a given {digit}" if kind == "given" else f"your own {digit}"


def _write_flag(name: str, digit: int, kind: str) -> str:
    return f"--set {name}={digit}:{kind}" if digit else f"--set {name}=."
