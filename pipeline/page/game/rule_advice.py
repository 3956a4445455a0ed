"""Advice about extra rules, which follows from the clues and the rules as they stand, and from nothing else."""

from collections.abc import Sequence
from typing import Any

from ...result import Result
from ...text import cautions, findings, rules
from ...text import page as say
from ...text.message import Message, quote

_KINDS = (rules.UNIQUE_WITH_RULES, cautions.UNSEEN_RULES)
_GUESSES = (findings.SEVERAL_SOLUTIONS, say.SEVERAL_SO_FAR)


def write_kept_record(read: Result) -> dict[str, Any]:
    """Return the record that the page keeps. Its advice is repeated in every reply, so that on rules is left out."""
    record = read.to_dict()
    return record | {"advice": None} if read.advice and quote(read.advice).kind in _KINDS else record


def drop_guess_at_rules(sentences: Sequence[Message]) -> list[Message]:
    """Leave the talk of extra rules to the advice, if one of the sentences gives it."""
    has_advice = any(each.kind in _KINDS for each in sentences)
    return [say.SEVERAL_BEFORE_ADVICE() if has_advice and each.kind in _GUESSES else each for each in sentences]
