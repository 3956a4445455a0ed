"""Rates a puzzle that was only read."""

from ..formats.typed import TypedPuzzle
from ..reading.decoding.typed import decode_typed
from .answer import Answer, Place
from .answering import answer_question
from .question import Question


def rate_givens(answer: Answer) -> Answer:
    """Return the answer that `solve --rate` gives for the same clues."""
    reading = decode_typed(TypedPuzzle(answer.givens), (), None)
    return answer_question(reading, Question("solve", rate=True), Place(answer.source, answer.page, answer.grid))
