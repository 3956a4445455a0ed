"""Words for fish, wings, colouring and almost locked sets."""

from ...puzzle.bits import list_bits, make_mask
from ...puzzle.techniques.almost_locked import AlmostLockedSet, SetPair
from ...puzzle.techniques.colouring import Colouring
from ...puzzle.techniques.fish import Fish
from ...puzzle.techniques.wings import Wing
from ..english import join_words, start_sentence
from .phrases import Phrases, Wording, name_count


def word_fish(step: Fish, say: Phrases) -> Wording:
    """Count the digit off against the cover lines, with the fins as a case of their own."""
    digit, digits, count = say.name_digit(step.digit), say.name_plural(step.digit), name_count(len(step.bases))
    bases, covers, kind = say.name_units(step.bases), say.name_units(step.covers), step.covers[0].kind
    body = say.name_places(say.geometry.put(step.digit, step.body))
    opening = f"{start_sentence(bases)} each need one {digit}, and have room for it only in {covers} ({body})"
    taken = f"those {count} {digits} must be in different {kind}s, so they are also the {digits} of {covers}"
    pointer = f"In {bases}, one digit fits only in {covers}"
    if not step.fins:
        return Wording(
            f"{opening}. {start_sentence(taken)}. That means {say.conclusion}.",
            f"{pointer}. That keeps it out of the rest of those {kind}s.",
        )
    fins = say.name_cells(step.fins, "or")
    return Wording(
        f"{opening}, or in {fins}. If {fins} is {digit}, it bars {say.name_places(say.removed)} directly. "
        f"If not, {taken}. Either way, {say.conclusion}.",
        f"{pointer}, or in {fins}. Look for a cell of those {kind}s that loses the digit either way.",
    )


def word_wing(step: Wing, say: Phrases) -> Wording:
    """Go through the cases."""
    (one, other), (first, second) = step.cases, step.outcomes
    shared, wings = say.name_digit_of(first), say.name_places(first | second)
    if step.unit:
        linked, both = say.name_digit_of(one), make_mask(map(say.geometry.get_digit, (one, first)))
        return Wording(
            f"{wings} can each only be {say.name_digits(both, 'or')}. "
            f"The {linked} of {say.name_unit(step.unit)} must go in {say.name_places(one | other, 'or')}. "
            f"If it goes in {say.name_places(one)}, {say.name_places(first)} has to be {shared}. "
            f"If it goes in {say.name_places(other)}, {say.name_places(second)} has to be {shared}. "
            f"Either way, {say.conclusion}.",
            f"{wings} have the same two candidates, and in {say.name_unit(step.unit)} one of those fits only in "
            f"{say.name_places(one | other)}. Try it in each place, and see what both tries rule out.",
        )
    pivot = say.name_places(one)
    choices = make_mask(say.geometry.get_digit(case) for case in (one, other, step.exception) if case)
    sentences = [f"{pivot} can only be {say.name_digits(choices, 'or')}."]
    for case, outcome in zip(step.cases, step.outcomes, strict=True):
        sentences.append(f"If it is {say.name_digit_of(case)}, {say.name_places(outcome)} has to be {shared}.")
    if step.exception:
        sentences.append(f"Otherwise it is {shared} itself.")
    holders = first | second | step.exception
    sentences.append(f"So {say.affirm(holders)}, and whichever it is, {say.conclusion}.")
    return Wording(
        " ".join(sentences),
        f"{pivot} has {name_count(choices.bit_count())} candidates. "
        f"Try each, see what it does to {wings}, and look for what all the tries rule out.",
    )


def word_colouring(step: Colouring, say: Phrases) -> Wording:
    """Name the two teams, and what each would bar."""
    digit, (first, second) = say.name_digit_of(step.teams[0]), step.teams
    units = join_words(say.name_unit(link.unit) for link in step.links if link.unit)
    opening = (
        f"There are just two places for {digit} in each of {units}, so one is {digit} and the other is not. "
        f"That makes two teams: {say.name_places(first)} against {say.name_places(second)}. "
        f"Every cell of one team is {digit}."
    )
    if step.clash:
        ending = f"It is not the first team, because {say.name_places(step.clash)} cannot both be {digit}."
    else:
        verb = "shares" if say.removed.bit_count() == 1 else "each share"
        ending = f"{say.name_places(say.removed)} {verb} a {say.name_kinds_of_unit()} with a cell of each team."
    return Wording(
        f"{opening} {ending} So {say.conclusion}.",
        f"One digit has just two places in each of {units}. "
        "Shade its places in two colours by turns, and see what each colour would rule out.",
    )


def word_set_pair(step: SetPair, say: Phrases) -> Wording:
    """Describe the two groups, and why one of them has no digit to spare."""
    first, second = step.sets
    opening = f"{_describe_set(first, say)}. {_describe_set(second, say)}. So each group can spare just one digit."
    restricted, kinds = list_bits(step.restricted), say.name_kinds_of_unit()
    names = list(map(say.name_digit, restricted))
    if len(restricted) == 1:
        shared = first.digits & second.digits & ~step.restricted
        used = [digit for digit in list_bits(shared) if say.removed & say.geometry.put(digit, say.geometry.all_cells)]
        holders = [say.affirm(say.geometry.put(digit, first.cells | second.cells)) for digit in used]
        places = say.position.places[restricted[0]] & (first.cells | second.cells)
        units = say.geometry.list_units_around(places)
        clash = f"are all in {say.name_unit(units[0])}" if units else f"share a {kinds}"
        argument = (
            f"They cannot both hold {names[0]}, because their places for it, {say.name_cells(places)}, {clash}. "
            f"The group that goes without it needs all its other digits, so {', and '.join(holders)}. "
            f"Whichever it is, {say.conclusion}."
        )
    else:
        one, other = (say.name_places(say.geometry.put(digit, first.cells | second.cells)) for digit in restricted[:2])
        argument = (
            f"They cannot both hold {names[0]} (in {one}), nor both hold {names[1]} (in {other}), "
            f"because the places of each share a {kinds}. "
            "So each group takes one of those two, and needs all its other digits. "
            f"Wherever they go, {say.conclusion}."
        )
    return Wording(
        f"{opening} {argument}",
        f"Take {say.name_cells(first.cells)} as one group, and {say.name_cells(second.cells)} as another. Each has "
        "one candidate more than it has cells. Find a digit that they cannot both hold, and see what must follow.",
    )


def _describe_set(group: AlmostLockedSet, say: Phrases) -> str:
    if group.cells.bit_count() == 1:
        return f"{say.name_cells(group.cells)}, as a group of one, can only be {say.name_digits(group.digits, 'or')}"
    unit, count = say.name_unit(group.unit), name_count(group.cells.bit_count())
    return f"In {unit}, {say.name_cells(group.cells)} must hold {count} of {say.name_digits(group.digits)}"
