"""Words for a killer's sums."""

from collections.abc import Sequence

from ...puzzle.bits import list_bits, make_mask
from ...puzzle.techniques.cages import MAX_LISTED_COMBINATIONS, Combinations, LastCell, Limit, Lock
from ...puzzle.techniques.open_sums import Balance, OpenSum
from ...puzzle.units import Cage
from ..english import join_words, start_sentence
from .phrases import Phrases, Wording


def word_last_cell(step: LastCell, say: Phrases) -> Wording:
    """Do the subtraction."""
    cell = say.name_cell(step.cell)
    if isinstance(step.sum.source, Cage):
        pointer = f"{cell} is the only empty cell of its cage. See what the sum still needs."
    else:
        pointer = f"{_point_at_sum(step.sum, say)} That gives {cell}."
    return Wording(_describe_sum(step.sum, say), pointer)


def word_combinations(step: Combinations, say: Phrases) -> Wording:
    """Give the sum, any candidates that matter to it, the ways of making it, and what those rule out."""
    each = step.sum
    sentences, options = [_describe_sum(each, say)], [say.geometry.all_digits] * len(each.cells)
    if step.find_needed_premises(say.position):
        options = each.get_options(say.position)
        sentences += say.list_candidates(make_mask(each.cells))
    ways: Sequence[int] = ()
    if not each.is_distinct:
        sentences += _describe_parts(each, options, say)
    elif len(each.cells) > 1 and (step.limits or len(each.list_combinations(options)) <= MAX_LISTED_COMBINATIONS):
        ways = each.list_combinations(options)
        sentences.append(f"The total can only be made as {_name_ways(ways)}.")
    for limit in step.limits:
        barred = [way for way in ways if not limit.allows(way, say.position)]
        ways = [way for way in ways if way not in barred]
        sentences += _describe_limit(limit, barred, each, say)
    if step.limits:
        sentences.append(f"That leaves {_name_ways(ways)}.")
    sentences += _describe_fit(each, ways, say) + _describe_needed_digits(step, ways, say)
    return Wording(" ".join(sentences), f"{_point_at_sum(each, say)} {_set_task(step, say)}")


def name_sum(each: OpenSum, say: Phrases) -> str:
    """Return a short name for a cage or a hidden sum, for use within a chain."""
    source = each.source
    if isinstance(source, Cage):
        return say.name_cage(source)
    cells = say.name_cells(make_mask(source.cells))
    return f"the total of {source.total} in {cells} (by the rule of 45 on {say.name_units(source.units)})"


def _describe_sum(each: OpenSum, say: Phrases) -> str:
    """Say what the empty cells of a sum add up to, and why."""
    source, empty = each.source, say.name_cells(make_mask(each.cells))
    filled = [say.position.digits[cell] for cell in source.cells if cell not in each.cells]
    outcome = _state_total(each, say)
    if isinstance(source, Cage):
        if filled:
            return f"{start_sentence(say.name_cage(source))} already holds {join_words(filled)}, so {outcome}."
        if len(each.cells) == 1:
            return f"{empty} is a cage by itself, so it is {each.total}."
        return f"The cage of {empty} adds up to {each.total}."
    whole = len(source.units) * sum(say.layout.digits)
    them = "it" if len(source.units) == 1 else "them"
    cells = say.name_cells(make_mask(source.cells))
    text = f"The digits of {say.name_units(source.units)} add up to {whole}. "
    if isinstance(source, Balance) and source.innies and source.outies:
        innies, outies = make_mask(source.innies), make_mask(source.outies)
        text += f"Any cages that lie wholly inside {them}, with {join_words(map(say.name_cage, source.crossing))}, "
        text += f"make {whole - source.total}. They miss {say.name_cells(innies)}, "
        text += f"and stick out at {say.name_cells(outies)}. So {_compare(innies, outies, source.total, say)}."
    elif source.innies if isinstance(source, Balance) else source.inside:
        text += f"The cages that lie wholly inside {them} make {whole - source.total}, "
        text += f"which leaves {source.total} for {cells}."
    else:
        text += f"The cages that cover {them} make {whole + abs(source.total)}, "
        text += f"so what sticks out, {cells}, makes {abs(source.total)}."
    return f"{text} With {join_words(filled)} already there, {outcome}." if filled else text


def _state_total(each: OpenSum, say: Phrases) -> str:
    subtracted = make_mask(each.cells[place] for part in each.parts if part.sign < 0 for place in part.places)
    added = make_mask(each.cells) ^ subtracted
    if subtracted:
        return _compare(added, subtracted, each.total, say)
    return f"{say.name_cells(added)} {'is' if len(each.cells) == 1 else 'add up to'} {each.total}"


def _compare(first: int, second: int, difference: int, say: Phrases) -> str:
    """Say by how much some cells' total exceeds some others', such as "r1c1 + r1c2 is 3 more than r4c1"."""
    left, right = (" + ".join(map(say.name_cell, list_bits(cells))) for cells in (first, second))
    if not difference:
        return f"{left} equals {right}"
    return f"{left} is {abs(difference)} {'more' if difference > 0 else 'less'} than {right}"


def _describe_parts(each: OpenSum, options: Sequence[int], say: Phrases) -> list[str]:
    """Say what those cells can make that cannot repeat a digit. If they lose a candidate, say what they must make."""
    sentences = []
    for part in each.parts:
        cells = make_mask(each.cells[place] for place in part.places)
        if cells.bit_count() == 1:
            continue
        possible, wanted = each.list_totals(part, options)
        sentences.append(f"{say.name_cells(cells)} must differ, and can make {_name_totals(possible)}.")
        if say.removed & say.geometry.put_all(cells):
            own = [options[place] for place in part.places]
            ways = [way for total in wanted for way in each.isolate(part, total).list_combinations(own)]
            listed = f", as {_name_ways(ways)}" if len(ways) <= MAX_LISTED_COMBINATIONS else ""
            sentences.append(f"To suit the rest, they have to make {_name_totals(wanted)}{listed}.")
    return sentences


def _describe_limit(limit: Limit, barred: Sequence[int], each: OpenSum, say: Phrases) -> list[str]:
    """Say why some ways of making a sum will not do."""
    if isinstance(limit, Lock):
        places = say.name_places(say.geometry.put(limit.digit, say.geometry.units[limit.unit]), "or")
        digit = limit.digit
        return [f"But the {digit} of {say.name_unit(limit.unit)} must go in {places}, so the total uses {digit}."]
    units = say.geometry.list_units_around(limit.cells | make_mask(each.cells))
    link = f"in {say.name_unit(units[0])} too" if units else f"in a {say.name_kinds_of_unit()} with each of those cells"
    cells = say.name_cells(limit.cells)
    if limit.sum is None:
        digits = say.name_digits(say.position.find_digits(limit.cells), "or")
        return [f"But {cells} is {link}, and can only be {digits}, so {_name_ways(barred)} would leave it nothing."]
    return [
        f"But {cells} {'is' if limit.cells.bit_count() == 1 else 'are'} {link}.",
        _describe_sum(limit.sum, say),
        *say.list_candidates(limit.cells),
        f"They can only be {_name_ways(limit.list_choices(say.position))}, "
        f"so {_name_ways(barred)} would leave them nothing.",
    ]


def _describe_fit(each: OpenSum, ways: Sequence[int], say: Phrases) -> list[str]:
    """Say what the sum's own cells lose. `ways` has the combinations, if they have been listed."""
    geometry, cells = say.geometry, make_mask(each.cells)
    lost = say.removed & geometry.put_all(cells)
    if not lost:
        return []
    if len(each.cells) == 1:
        return [f"So {say.deny(lost)}."]
    if not ways:
        rest = "the other cell" if len(each.cells) == 2 else "the other cells"
        return [f"So {say.deny(lost)}: {rest} could not make the total come right."]
    if not any(lost & geometry.put_each(way, cells) for way in ways):
        return ["So no other digit can go in those cells." if lost == say.removed else "No other digit can go there."]
    left, changed = say.position.remove(lost).options, list_bits(geometry.get_cells(lost))
    if lost.bit_count() < sum(left[cell].bit_count() for cell in changed):
        return [f"Fitting that to the cells shows that {say.deny(lost)}."]
    survivors = "; ".join(f"only {say.name_digits(left[cell], 'or')} in {say.name_cell(cell)}" for cell in changed)
    return [f"Fitting that to the cells leaves {survivors}."]


def _describe_needed_digits(step: Combinations, ways: Sequence[int], say: Phrases) -> list[str]:
    """Say which digits the sum cannot do without, and where else they then cannot go."""
    geometry, cells = say.geometry, make_mask(step.sum.cells)
    left, sentences = say.position.remove(say.removed), []
    digits_in: dict[int, int] = {}
    for digit in list_bits(step.needed):
        places = left.places[digit] & cells
        digits_in[places] = digits_in.get(places, 0) | (1 << digit)
    for places, digits in digits_in.items():
        barred = say.removed & geometry.put_each(digits, geometry.all_cells ^ cells)
        if digits.bit_count() == places.bit_count():
            use = f"{'Those cells' if places == cells else say.name_cells(places)} use up {say.name_digits(digits)}"
        else:
            use = f"{'That' if len(ways) == 1 else 'Every way'} uses {say.name_digits(digits)}"
            if places != cells:
                use += f", in {say.name_cells(places, 'or')}"
        sentences.append(f"{use}, so {say.deny(barred)}.")
    return sentences


def _name_ways(ways: Sequence[int]) -> str:
    return join_words(("+".join(map(str, list_bits(way))) for way in ways), "or")


def _name_totals(totals: Sequence[int]) -> str:
    if len(totals) <= 4:
        return join_words(totals, "or")
    gaps = sorted(set(range(totals[0], totals[-1])) - set(totals))
    return f"{totals[0]} to {totals[-1]}" + (f", but not {join_words(gaps, 'or')}" if gaps else "")


def _point_at_sum(each: OpenSum, say: Phrases) -> str:
    source = each.source
    if isinstance(source, Cage):
        return f"Look at the cage that holds {say.name_cells(make_mask(each.cells))}."
    units = say.name_units(source.units)
    if isinstance(source, Balance):
        cells = say.name_cells(make_mask(source.cells))
        return f"Add up the cages of {units}, so that only {cells} are missed or stick out."
    which = "lie wholly inside" if source.inside else "cover"
    return f"Add up the cages that {which} {units}, and compare that with what all the digits make."


def _set_task(step: Combinations, say: Phrases) -> str:
    units = [limit.unit for limit in step.limits if isinstance(limit, Lock)]
    if units:
        names = say.name_units(list(dict.fromkeys(units)))
        return f"Find a digit that {names} can place only there, and keep the ways of making the total that use it."
    if step.limits:
        cells = make_mask(
            cell for limit in step.limits if not isinstance(limit, Lock) for cell in list_bits(limit.cells)
        )
        return f"See which ways of making the total would leave nothing for {say.name_cells(cells)}."
    if step.needed:
        return "See which digits can make the total, and which of them every way needs."
    return "See which digits can make the total, and which cannot."
