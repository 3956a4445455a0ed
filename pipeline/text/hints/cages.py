"""Words for a killer's sums."""

from ...puzzle.bits import list_bits, make_mask
from ...puzzle.layout import Cage, name_cage
from ...puzzle.techniques.cages import Combinations, LastCell, OpenSum
from ..english import join_words, start_sentence
from .phrases import Phrases, Wording, name_digits, name_units

_MAX_LISTED_COMBINATIONS = 6


def word_last_cell(step: LastCell, say: Phrases) -> Wording:
    """Do the subtraction."""
    cell = say.layout.name(step.cell)
    if isinstance(step.sum.source, Cage):
        pointer = f"{cell} is the only empty cell of its cage. See what the sum still needs."
    else:
        pointer = f"{_point_at_sum(step.sum, say)} That gives {cell}."
    return Wording(_describe_sum(step.sum, say), pointer)


def word_combinations(step: Combinations, say: Phrases) -> Wording:
    """List the ways of making the sum, if they are few."""
    each, cells = step.sum, make_mask(step.sum.cells)
    options = [say.position.options[cell] for cell in each.cells]
    ways = each.list_combinations(options) if each.distinct else []
    sentences = [_describe_sum(each, say)]
    is_listed = 1 <= len(ways) <= _MAX_LISTED_COMBINATIONS
    if is_listed:
        opening = "With the candidates left, that" if step.premises else "That"
        sentences.append(f"{opening} can only be {join_words(('+'.join(map(str, way)) for way in ways), 'or')}.")
    if step.needed_digit:
        holders = say.affirm(say.geometry.put(step.needed_digit, cells))
        reason = "So" if is_listed else f"Every way of making that total uses {step.needed_digit}. So"
        sentences.append(f"{reason} {holders}, and whichever it is, {say.conclusion}.")
        task = "Find a digit that every way of making the total needs."
    else:
        in_some_way = say.geometry.put_each(make_mask(digit for way in ways for digit in way), cells)
        if is_listed and not say.removed & in_some_way:
            sentences.append("So no other digit can go in those cells.")
        elif is_listed:
            sentences.append(f"Fitting that to the cells leaves {_describe_survivors(cells, say)}.")
        else:
            sentences.append(f"So {say.conclusion}: the other cells could not make up the rest.")
        task = "See which digits can make the total, and which cannot."
    return Wording(" ".join(sentences), f"{_point_at_sum(each, say)} {task}")


def name_sum(each: OpenSum, say: Phrases) -> str:
    """Return a short name for a sum, for use within a chain."""
    source = each.source
    if isinstance(source, Cage):
        return name_cage(say.layout, source)
    cells = say.name_cells(make_mask(source.cells))
    return f"the total of {source.total} in {cells} (by the rule of 45 on {name_units(source.units)})"


def _describe_sum(each: OpenSum, say: Phrases) -> str:
    """Say what the empty cells of a sum add up to, and why."""
    source, empty = each.source, say.name_cells(make_mask(each.cells))
    filled = [say.position.digits[cell] for cell in source.cells if cell not in each.cells]
    outcome = f"{empty} {'is' if len(each.cells) == 1 else 'add up to'} {each.total}"
    if isinstance(source, Cage):
        if filled:
            return f"{start_sentence(name_cage(say.layout, source))} already holds {join_words(filled)}, so {outcome}."
        if len(each.cells) == 1:
            return f"{empty} is a cage by itself, so it is {each.total}."
        return f"The cage of {empty} adds up to {each.total}."
    whole = len(source.units) * sum(say.layout.digits)
    them = "it" if len(source.units) == 1 else "them"
    cells = say.name_cells(make_mask(source.cells))
    text = f"The digits of {name_units(source.units)} add up to {whole}. "
    if source.inside:
        text += f"The cages that lie wholly inside {them} make {whole - source.total}, "
        text += f"which leaves {source.total} for {cells}."
    else:
        text += f"The cages that cover {them} make {whole + source.total}, "
        text += f"so what sticks out, {cells}, makes {source.total}."
    return f"{text} With {join_words(filled)} already there, {outcome}." if filled else text


def _describe_survivors(cells: int, say: Phrases) -> str:
    """Say what is left in each of some cells that loses a candidate."""
    left = say.position.remove(say.removed).options
    changed = list_bits(cells & say.geometry.get_cells(say.removed))
    return "; ".join(f"only {name_digits(left[cell], 'or')} in {say.layout.name(cell)}" for cell in changed)


def _point_at_sum(each: OpenSum, say: Phrases) -> str:
    source = each.source
    if isinstance(source, Cage):
        return f"Look at the cage that holds {say.name_cells(make_mask(each.cells))}."
    which = "lie wholly inside" if source.inside else "cover"
    return f"Add up the cages that {which} {name_units(source.units)}, and compare that with what all the digits make."
