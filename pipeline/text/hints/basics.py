"""Words for singles, locked candidates and subsets."""

from ...puzzle.bits import make_mask
from ...puzzle.techniques.locked import LockedCandidates
from ...puzzle.techniques.singles import HiddenSingle, NakedSingle, Reveal
from ...puzzle.techniques.subsets import Subset
from ..english import join_words
from .phrases import Phrases, Wording, name_count


def word_hidden_single(step: HiddenSingle, say: Phrases) -> Wording:
    """Name the one place, and what keeps the digit out of the others."""
    layout, digits = say.layout, say.position.digits
    cell, unit, digit = say.name_cell(step.cell), say.name_unit(step.unit), say.name_digit(step.digit)
    others = make_mask(other for other in step.unit.cells if other != step.cell and not digits[other])
    if not others:
        last = f"{cell} is the last empty cell in {unit}"
        return Wording(f"{last}, and {digit} is the digit that is missing.", f"{last}. See which digit is missing.")
    full = f"In {unit}, the only place left for {digit} is {cell}."
    blockers = step.list_blockers(say.position)
    ruled_out = others & ~make_mask(peer for blocker in blockers for peer in layout.peers[blocker])
    if ruled_out:
        full += f" It has been ruled out of {say.name_cells(ruled_out)}."
    if blockers:
        holders = say.name_cells(make_mask(blockers))
        subject = f"The {digit} in {holders} keeps"
        if len(blockers) > 1:
            subject = f"The {say.name_plural(step.digit)} in {holders} keep"
        rest = "empty cell" if (others ^ ruled_out).bit_count() == 1 else "empty cells"
        full += f" {subject} it out of the other {rest}."
    return Wording(full, f"One of the digits that {unit} still needs fits only in {cell}. Try each of them in turn.")


def word_naked_single(step: NakedSingle, say: Phrases) -> Wording:
    """Account for every other digit."""
    cell, kinds = say.name_cell(step.cell), say.name_kinds_of_unit()
    seen = make_mask(say.position.digits[peer] for peer in say.layout.peers[step.cell]) & say.geometry.all_digits
    ruled_out = say.geometry.all_digits & ~seen & ~(1 << step.digit)
    if not ruled_out:
        reason = f"every other digit is already in its {kinds}"
    elif not seen:
        reason = "every other digit has been ruled out"
    else:
        verb = "has" if ruled_out.bit_count() == 1 else "have"
        reason = f"{say.name_digits(ruled_out)} {verb} been ruled out, and every other digit is already in its {kinds}"
    pointer = f"Only one digit can still go in {cell}. Cross off each one that is in its {kinds}"
    if ruled_out:
        pointer += ", or has been ruled out"
    grids = [unit.grid for unit in say.layout.units_of[step.cell] if unit.kind == "row"]
    aside = f" It has a row and a column in {join_words(grids)}, and they all count." if len(grids) > 1 else ""
    return Wording(f"{cell} can only be {say.name_digit(step.digit)}: {reason}.{aside}", f"{pointer}.{aside}")


def word_reveal(step: Reveal, say: Phrases) -> Wording:
    """Admit that there is no argument."""
    cell = say.name_cell(step.cell)
    opening = "None of the techniques that sudokulens knows leads to a digit here, within its limit on work."
    return Wording(
        f"{opening} To get you moving: {cell} is {say.name_digit(step.digit)}.",
        f"{opening} Ask for the digit in {cell} to get moving.",
    )


def word_locked_candidates(step: LockedCandidates, say: Phrases) -> Wording:
    """Name the places, and what they have in common."""
    home, digits, is_one = say.name_unit(step.home), say.name_digits(step.digits), step.digits.bit_count() == 1
    opening = f"The {digits} of {home} must {'go' if is_one else 'each go'} in {say.name_cells(step.cells, 'or')}."
    subject = "one digit fits" if is_one else f"{name_count(step.digits.bit_count())} digits fit"
    pointer = f"In {home}, {subject} only in {say.name_cells(step.cells)}."
    if step.crossing is None:
        reason = f"Whichever it is, it shares a {say.name_kinds_of_unit()} with {say.name_places(say.removed)}"
        return Wording(
            f"{opening} {reason}. So {say.conclusion}.", f"{pointer} See which cells each of them would bar."
        )
    crossing = say.name_unit(step.crossing)
    reason = "Whichever it is, that is" if is_one else "Wherever they go, those are"
    return Wording(
        f"{opening} {reason} also the {digits} of {crossing}. So {say.conclusion}.",
        f"{pointer} That keeps {'it' if is_one else 'them'} out of the rest of {crossing}.",
    )


def word_subset(step: Subset, say: Phrases) -> Wording:
    """Say that the cells and the digits use each other up."""
    cells, digits, units = say.name_cells(step.cells), say.name_digits(step.digits), say.name_units(step.units)
    count = name_count(step.cells.bit_count())
    if step.is_hidden:
        return Wording(
            f"In {units}, the digits {digits} fit only in {cells}. "
            f"Those {count} digits fill those {count} cells and leave no room for another. So {say.conclusion}.",
            f"In {units}, {count} digits fit only in {cells}. That leaves no room there for any other.",
        )
    return Wording(
        f"{cells} can hold only {digits}. "
        f"Those {count} cells use up those {count} digits in {units}. So {say.conclusion}.",
        f"{cells} have only {count} candidates between them. That keeps those out of the rest of {units}.",
    )
