"""Spends more on a grid only while its reading leaves questions: the full reader, further crops, other turns."""

from dataclasses import replace

from ..puzzle.layout import CLASSIC, Rule
from ..puzzle.validator import find_clashes
from .decoding.photo import decode_evidence
from .decoding.reading import Reading
from .decoding.unknown_rules import may_have_unknown_rules
from .recognition.cells import (
    Recognition,
    pool_further_crops,
    recognize_details,
    recognize_fully,
    recognize_other_shapes,
    recognize_other_turns,
)
from .recognition.evidence import CellClass, Evidence
from .recognition.signs import add_signs

_MIN_SETTLED_CONFIDENCE = 0.98
"""If a proper puzzle has no cell less sure than this, further crops would change nothing."""
_MIN_SETTLED_PRINT = 0.8
"""The same for a clue of a puzzle that nobody has begun. The rules check a clue, as they cannot an entry."""
_MIN_RIVAL_TURN = 0.1
"""How upright another turn must look, against the first, to be taken because it gives a proper puzzle."""
_WITH_EXTRA_UNITS = (replace(CLASSIC, diagonal=True), replace(CLASSIC, windoku=True))


def decode_until_settled(recognition: Recognition, rules: tuple[Rule, ...] | None) -> tuple[Recognition, Reading]:
    """Return the best reading of a grid, with the recognition that it was decoded from."""
    first, reading = _reread(recognition, rules)
    recognition = recognize_other_shapes(first)
    if recognition is not first:
        reading = decode_evidence(recognition.evidence, rules=rules)
    if rules is None and may_have_unknown_rules(recognition.evidence, reading):
        evidence = add_signs(recognition.evidence, recognition.picture, recognition.mesh)
        recognition = replace(recognition, evidence=evidence)
    return recognition, reading


def _reread(recognition: Recognition, rules: tuple[Rule, ...] | None) -> tuple[Recognition, Reading]:
    if recognition.is_glance:
        if rules is None and (reading := _decode_plain_classic(recognition)):
            return recognition, reading
        recognition = recognize_fully(recognition)
    is_sure = _is_sure(recognition.evidence)
    may_be_plain = is_sure and rules is None and recognition.evidence.ruling is None
    if may_be_plain and (reading := _decode_plain_classic(recognition)):
        return recognition, reading
    recognition = recognize_details(recognition)
    if is_sure:
        reading = decode_evidence(recognition.evidence, rules=rules)
        if reading.is_settled:
            return recognition, reading
    recognition = pool_further_crops(recognition)
    reading = decode_evidence(recognition.evidence, rules=rules)
    if reading.outcome.solution:
        return recognition, reading
    for turned in recognize_other_turns(recognition):
        if turned.evidence.turns[0] > recognition.evidence.turns[0] * _MIN_RIVAL_TURN:
            other = decode_evidence(turned.evidence, rules=rules)
            if other.outcome.solution:
                return turned, other
    return recognition, reading


def _is_sure(evidence: Evidence) -> bool:
    is_unplayed = not evidence.is_screen and evidence.classes[:, CellClass.HANDWRITING].max() < 1 - _MIN_SETTLED_PRINT
    is_sure_clue = evidence.classes[:, CellClass.PRINT] * evidence.digits.max(axis=1) > _MIN_SETTLED_PRINT
    return bool(((evidence.confidence > _MIN_SETTLED_CONFIDENCE) | (is_sure_clue & is_unplayed)).all())


def _decode_plain_classic(recognition: Recognition) -> Reading | None:
    """Return the reading of a grid whose ruling has not been read, if it is a classic puzzle beyond doubt."""
    reading = decode_evidence(recognition.evidence)
    solution = reading.outcome.solution
    if solution is None or reading.board.layout != CLASSIC or reading.repairs or reading.doubts:
        return None
    if may_have_unknown_rules(recognition.evidence, reading):
        return None
    # A solution that also suits diagonals or windows may be under those rules, which only the ruling can tell.
    return reading if all(find_clashes(layout, solution) for layout in _WITH_EXTRA_UNITS) else None
