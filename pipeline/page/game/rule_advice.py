"""Keeps the page's advice about extra rules up to date, and keeps it from being said twice."""

from collections.abc import Sequence
from typing import Any

from ...result import Result
from ...text import cautions, findings, rules
from ...text import page as say
from ...text.message import Message, quote

_ADVICE_ON_RULES = (rules.UNIQUE_WITH_RULES, cautions.UNSEEN_RULES)
_GUESSES_AT_RULES = (findings.SEVERAL_SOLUTIONS, say.SEVERAL_SO_FAR)


def write_kept_record(read: Result) -> dict[str, Any]:
    """Return the record that the page keeps, without any advice about rules.

    Every later reply repeats a kept record's advice, and a correction can make advice about rules untrue.
    """
    record = read.to_dict()
    if read.advice and quote(read.advice).kind in _ADVICE_ON_RULES:
        record["advice"] = None
    return record


def drop_guess_at_rules(sentences: Sequence[Message]) -> list[Message]:
    """Return the sentences without the guess that there may be extra rules, if one of them gives advice about rules."""
    if not any(each.kind in _ADVICE_ON_RULES for each in sentences):
        return list(sentences)
    return [say.SEVERAL_BEFORE_ADVICE() if each.kind in _GUESSES_AT_RULES else each for each in sentences]
