"""Puts an answer in a few words, for a picture's legend. text/findings.py has the words."""

from ..text import findings as say
from ..text.message import Message
from .answer import Answer

_VERDICT_HEADLINES = {
    "complete": say.HEADLINE_WINNER,
    "on_track": say.HEADLINE_ON_TRACK,
    "unsure": say.HEADLINE_UNSURE,
    "mistakes": say.HEADLINE_NO_SOLUTION,
}


def write_headline(answer: Answer) -> Message:
    """Return the one thing that an answer says most briefly."""
    if answer.is_books_solution:
        return say.HEADLINE_PRINTED_SOLUTION()
    if answer.mistake_count and answer.judged:
        return say.HEADLINE_MISTAKES_AMONG(count=answer.mistake_count, cells=answer.judged)
    if answer.mistake_count:
        return say.HEADLINE_MISTAKES(count=answer.mistake_count)
    if answer.judged and answer.verdict == "on_track":
        has_digits = any(answer.board.digits[answer.layout.cell_named(name)] for name in answer.judged)
        headline = say.HEADLINE_CELLS_RIGHT if has_digits else say.HEADLINE_CELLS_EMPTY
        return headline(cells=answer.judged)
    if answer.verdict in _VERDICT_HEADLINES:
        return _VERDICT_HEADLINES[answer.verdict]()
    if answer.puzzle == "multiple":
        return say.HEADLINE_ONE_OF_SEVERAL() if answer.solution else say.HEADLINE_SEVERAL()
    if answer.puzzle != "unique":
        return say.HEADLINE_NO_SOLUTION()
    if (hint := answer.hint) and hint.steps:
        return say.HEADLINE_TECHNIQUE(label=say.HINT(), technique=hint.steps[hint.key_step].technique)
    if hint:
        return say.HEADLINE_AREA(label=say.HINT(), area=hint.area)
    if answer.command == "hint":
        return say.HEADLINE_FULL()
    return say.HEADLINE_SOLVED() if answer.command == "solve" else say.HEADLINE_READ()
