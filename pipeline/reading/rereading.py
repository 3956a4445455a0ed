"""Spends more on a grid only while its reading leaves questions: its ruling, further crops, other slants and turns."""

from ..puzzle.names import Rule
from .decoding.photo import decode_evidence
from .decoding.reading import Reading
from .decoding.unknown_rules import may_have_other_rules
from .recognition.cells import Recognition, pool_distorted_digits, pool_further_crops, recognize_details
from .recognition.marks import shows_marks
from .recognition.turns import recognize_other_turns

_MIN_RIVAL_TURN = 0.1
"""How upright another turn must look, against the first, to be taken because it gives a proper puzzle."""


def decode_until_settled(recognition: Recognition, rules: tuple[Rule, ...] | None) -> tuple[Recognition, Reading]:
    """Return the best reading of a grid, with the recognition that it was decoded from."""
    if recognition.evidence.ruling is None and (
        rules is not None or shows_marks(recognition.evidence, recognition.boards[0])
    ):
        recognition = recognize_details(recognition)
    reading = decode_evidence(recognition.evidence, rules=rules)
    are_rules_clear = recognition.evidence.ruling is not None or not may_have_other_rules(reading)
    # Where no reading of a cell is likelier than not, the rules have settled it with too little help from the ink.
    is_legible = recognition.evidence.confidence.min() > 0.5
    if reading.is_settled and is_legible and are_rules_clear and not recognition.is_hazy:
        return recognition, reading
    if reading.doubtful_clues or not are_rules_clear:
        recognition = recognize_details(recognition)
    recognition = pool_further_crops(recognition)
    reading = decode_evidence(recognition.evidence, rules=rules)
    if reading.find_doubted("entry", "clue"):
        recognition = pool_distorted_digits(recognition)
        reading = decode_evidence(recognition.evidence, rules=rules)
    if reading.outcome.solution:
        return recognition, reading
    for turned in recognize_other_turns(recognition):
        if turned.evidence.turns[0] > recognition.evidence.turns[0] * _MIN_RIVAL_TURN:
            other = decode_evidence(turned.evidence, rules=rules)
            if other.outcome.solution:
                return turned, other
    return recognition, reading
