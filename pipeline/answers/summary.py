"""Puts together all that is said about an answer, and keeps the check of a picture short."""

from collections.abc import Callable, Sequence
from functools import partial

from ..text import cautions
from ..text import findings as say
from ..text.message import Message, Template, join_sentences
from .answer import Answer
from .cautions import list_cautions
from .findings import list_findings

MAX_SENTENCES = 4
"""With the grid's key and the overlay's name, the command line then prints six."""
_MAX_CLASHES = 3
_CLASH_KINDS = (say.REPEAT, say.WRONG_SUM, say.SUM_PASSED)


def summarize(answer: Answer, warnings: Sequence[Message], in_full: bool = False) -> list[Message]:
    """Return the findings, the warnings about the input, and the cautions. With `in_full`, nothing is left out.

    The check of a picture is shortened a step at a time until it fits, beginning with what matters least. The verdict,
    the rules, the changes, the warnings, the doubts and what to do about them are always told.
    """
    if answer.withholds_digits:  # The cautions would spell them out.
        return [*list_findings(answer), *warnings, say.DIGITS_WITHHELD()]
    messages = [*list_findings(answer), *warnings, *list_cautions(answer, in_full)]
    if in_full or answer.command != "check" or not answer.corners:
        return messages
    limit = MAX_SENTENCES
    if messages[0].kind in (say.WINNER, say.TRY_AGAIN):  # Each of these is two sentences.
        limit -= 1
    if (answer.grids or 1) > 1:  # On a page with several puzzles, the command line adds a sentence of its own.
        limit -= 1
    steps: list[Callable[[list[Message]], list[Message]]] = [
        _join_clashes,
        partial(_leave_out, [say.RATING]),
        partial(_leave_out, [say.PROGRESS, say.CELLS_FILLED]),
        partial(_leave_out, [say.SOLUTIONS_DIFFER]),
        _join_doubts,
        # A clash only explains a mistake. Where no mistake is named, it is all that says where to look.
        partial(_leave_out, [say.CLASHES] if answer.mistakes else []),
        partial(_leave_out, [say.PUZZLE_AT_FAULT, say.NO_SOLUTION_TO_JUDGE_BY]),
        _join_last_two,
    ]
    for shorten in steps:
        if len(messages) > limit:
            messages = shorten(messages)
    return messages


def _leave_out(kinds: Sequence[Template], messages: list[Message]) -> list[Message]:
    return [message for message in messages if message.kind not in kinds]


def _join_clashes(messages: list[Message]) -> list[Message]:
    clashes = [message for message in messages if message.kind in _CLASH_KINDS]
    if not clashes:
        return messages
    told = clashes
    if len(clashes) > _MAX_CLASHES:
        told = [*clashes[: _MAX_CLASHES - 1], say.MORE_CLASHES(count=len(clashes) - _MAX_CLASHES + 1)]
    return _replace(messages, clashes, say.CLASHES(clashes=join_sentences(*told)))


def _join_doubts(messages: list[Message]) -> list[Message]:
    doubtful = [message for message in messages if message.kind == cautions.DOUBTFUL]
    if not doubtful:
        return messages
    clauses = [clause for message in doubtful for clause in message.facts["doubts"]]
    return _replace(messages, doubtful, cautions.DOUBTFUL(doubts=clauses))


def _join_last_two(messages: list[Message]) -> list[Message]:
    """Put the remedy for the doubts into the sentence before it, which gives them or their cause."""
    *others, cause, remedy = messages
    if remedy.kind != cautions.CONFIRM:
        return messages
    return [*others, join_sentences(cause, remedy)]


def _replace(messages: list[Message], old: list[Message], new: Message) -> list[Message]:
    """Put one message where the first of some others stood."""
    return [new if message is old[0] else message for message in messages if message is old[0] or message not in old]
