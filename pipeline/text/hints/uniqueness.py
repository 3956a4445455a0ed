"""Words for the arguments from a puzzle having one solution."""

from typing import assert_never

from ...puzzle.techniques.uniqueness import Grave, Rectangle
from .phrases import Phrases, Wording, name_count


def word_rectangle(step: Rectangle, say: Phrases) -> Wording:
    """Say what the four corners must not come to, and then how they avoid it."""
    corners, digits = say.name_cells(step.corners), say.name_digits(step.digits)
    danger = (
        f"If {corners} held only {digits}, the two digits could swap places, and the puzzle would have two solutions. "
        f"{say.name_cells(step.floor)} can only be {say.name_digits(step.digits, 'or')}."
    )
    aside = f", with an eye on {say.name_units(step.units)}" if step.units else ""
    return Wording(
        f"{danger} {_describe_escape(step, say)}",
        f"{corners} must not end up with just two digits between them, or the puzzle would have two solutions. "
        f"See what it takes to avoid that{aside}.",
    )


def word_grave(step: Grave, say: Phrases) -> Wording:
    """Say why the one extra candidate must be true."""
    cell = say.name_cell(step.cell)
    opening = f"Every empty cell has two candidates, except {cell}, which has three."
    return Wording(
        f"{opening} Without its {say.name_digit(step.digit)}, every candidate would appear exactly twice in any "
        f"{say.name_kinds_of_unit()} that has it. "
        "Any solution would then have a twin, made of each cell's other candidate. "
        f"The puzzle has only one solution, so {say.conclusion}.",
        f"{opening} See which of them appears three times in its row. A single solution needs that one.",
    )


def _describe_escape(step: Rectangle, say: Phrases) -> str:
    geometry, roof, locked = say.geometry, step.corners ^ step.floor, say.name_digit(step.locked_digit)
    extras = geometry.put_each(geometry.all_digits ^ step.digits, roof) & say.position.live
    match step.escape:
        case "one roof":
            return f"So the fourth corner must be something else: {say.conclusion}."
        case "one extra":
            return f"The only way out is that {say.affirm(extras)}. Whichever it is, {say.conclusion}."
        case "subset":
            extra_digits = say.position.find_digits(roof) & ~step.digits
            used = extra_digits | say.position.find_digits(step.partners)
            return (
                f"So one of {say.name_cells(roof)} must be {say.name_digits(extra_digits, 'or')}. "
                f"With {say.name_cells(step.partners)}, that makes {name_count(used.bit_count())} cells of "
                f"{say.name_units(step.units)} that use up {say.name_digits(used)}. So {say.conclusion}."
            )
        case "locked side":
            return (
                f"The {locked} of {say.name_unit(step.units[0])} must go in {say.name_cells(roof, 'or')}, "
                f"and {say.name_digits(step.digits ^ (1 << step.locked_digit))} in the other "
                f"would complete the pattern. So {say.conclusion}."
            )
        case "locked lines":
            return (
                f"In {say.name_units(step.units)}, the digit {locked} fits only in those corners. If it went in "
                f"{say.name_cells(roof, 'or')}, it would go in both, and complete the pattern. So {say.conclusion}."
            )
        case "locked corner":
            return (
                f"In {say.name_units(step.units)}, the digit {locked} fits only in those corners. "
                f"If {say.affirm(say.removed)}, both corners next to it are {locked}, which completes the pattern. "
                f"So {say.conclusion}."
            )
    assert_never(step.escape)
