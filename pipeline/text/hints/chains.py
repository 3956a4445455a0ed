"""Words for chains, which are spelled out link by link."""

from ...puzzle.bits import make_mask
from ...puzzle.techniques.chains import Chain
from ...puzzle.techniques.forcing import Consequence, ForcingChain, Need
from ...puzzle.techniques.links import Link
from ...puzzle.techniques.open_sums import OpenSum
from .cages import name_sum
from .phrases import Phrases, Wording


def word_chain(step: Chain, say: Phrases) -> Wording:
    """Suppose that the start is false, and follow the links to the end."""
    if step.is_turbot(say.position):
        return _word_two_links(step.links[0], step.links[1], say)
    start, end = step.links[0].start, step.links[-1].end
    sentences = [f"Suppose that {_negate(start, say)}.", f"Then {_follow_link(step.links[0], say)}."]
    sentences += [f"So {_negate(link.start, say)}, and {_follow_link(link, say)}." for link in step.links[1:]]
    if start == end:
        sentences.append(f"That goes against what was supposed, so {say.affirm(start)}, and {say.conclusion}.")
    elif start & end:
        sentences.append(f"So with or without that supposition, {say.affirm(start | end)}, and {say.conclusion}.")
    else:
        sentences.append(
            f"In short, either {say.affirm(start)}, or else {say.affirm(end)}. Either way, {say.conclusion}."
        )
    stops = dict.fromkeys(say.name_places(each) for link in step.links for each in (link.start, link.end))
    first_stop, *later_stops = stops
    route = f" through {', then '.join(later_stops)}" if later_stops else ""
    return Wording(
        " ".join(sentences),
        f"Suppose that one candidate of {first_stop} is false, and follow what that forces{route}. "
        "Look for what is ruled out whether or not the candidate is false.",
    )


def word_forcing_chain(step: ForcingChain, say: Phrases) -> Wording:
    """Suppose the candidate, and give each consequence its reason."""
    reasons = [*(each.reason for each in step.consequences), step.failure]
    in_sums = make_mask(cell for reason in reasons if isinstance(reason, OpenSum) for cell in reason.cells)
    sentences = say.list_candidates(in_sums) if in_sums else []
    sentences.append(f"Suppose that {say.affirm(step.targets)}.")
    live = say.position.live
    for each in step.consequences:
        if each.reason:
            sentences.append(f"Then {_describe_consequence(each, live, say)}.")
        live &= ~each.removed
    failure = step.failure
    if isinstance(failure, OpenSum):
        end, place = f"{name_sum(failure, say)} cannot be made", say.name_cells(make_mask(failure.cells))
    elif failure.unit:
        digit, place = say.name_digit_of(failure.candidates), say.name_unit(failure.unit)
        end = f"{place} has no place left for {digit}, as it cannot go in {say.name_places(failure.candidates, 'or')}"
    else:
        place = say.name_places(failure.candidates)
        end = f"{place} has no candidate left"
    return Wording(
        " ".join([*sentences, f"But then {end}. So {say.conclusion}."]),
        f"Try each candidate of {say.name_places(step.targets)}, and follow what it forces. "
        f"One of them leads to a dead end in {place}.",
    )


def _word_two_links(first: Link, second: Link, say: Phrases) -> Wording:
    assert first.unit and second.unit
    one, other = say.name_unit(first.unit), say.name_unit(second.unit)
    digit, geometry = say.name_digit_of(first.start), say.geometry
    meeting = geometry.list_units_around(geometry.get_cells(first.end | second.start))
    if (first.end | second.start).bit_count() == 2:
        clash = f"{say.name_places(first.end | second.start)} cannot both be {digit}"
    else:
        clash = f"only one of {say.name_places(first.end | second.start)} can be {digit}"
    if meeting:
        clash += f", as they are in {say.name_unit(meeting[0])}"
    return Wording(
        f"The {digit} of {one} must go in {say.name_places(first.start | first.end, 'or')}. "
        f"The {digit} of {other} must go in {say.name_places(second.start | second.end, 'or')}. "
        f"But {clash}. So {say.affirm(first.start | second.end)}, and whichever it is, {say.conclusion}.",
        f"One digit fits only in {say.name_places(first.start | first.end)} in {one}, and only in "
        f"{say.name_places(second.start | second.end)} in {other}. See which of those cannot both hold it, "
        "and what the others then rule out.",
    )


def _negate(end: int, say: Phrases) -> str:
    digit = say.name_digit_of(end)
    if end.bit_count() == 1:
        return f"{say.name_places(end)} is not {digit}"
    return f"{digit} is not in {say.name_places(end, 'or')}"


def _follow_link(link: Link, say: Phrases) -> str:
    """Say that a link's end is true, and why, now that its start is false."""
    geometry, digit = say.geometry, say.name_digit_of(link.end)
    if not link.cells:
        assert link.unit is not None
        return f"the {digit} of {say.name_unit(link.unit)} must be in {say.name_places(link.end, 'or')}"
    if link.cells.bit_count() == 1:
        return f"it must be {digit}, its only other candidate"
    left = say.position.find_digits(link.cells) ^ (1 << geometry.get_digit(link.start))
    return f"{say.name_cells(link.cells)} must share out {say.name_digits(left)}, which means {say.affirm(link.end)}"


def _describe_consequence(each: Consequence, live: int, say: Phrases) -> str:
    if not isinstance(each.reason, Need):
        assert each.reason is not None
        return f"to make {name_sum(each.reason, say)}, {say.deny(each.removed)}"
    unit, gone = each.reason.unit, each.reason.candidates & say.position.live & ~live
    if not unit:
        lost = say.geometry.get_options(gone, say.geometry.split(each.placed.bit_length() - 1)[0])
        digit = say.name_digit_of(each.placed)
        return f"{say.name_places(each.placed)} cannot be {say.name_digits(lost, 'or')}, so it is {digit}"
    digit, places = say.name_digit_of(each.reason.candidates), each.reason.candidates & live
    forced = f"the {digit} of {say.name_unit(unit)} cannot be in {say.name_places(gone, 'or')}"
    forced += f", so it is in {say.name_places(each.placed or places, 'or')}"
    return forced if each.placed else f"{forced}, and {say.deny(each.removed)}"
