"""Chooses what an answer says about the changes since an earlier reading. text/findings.py has the words."""

from ..text import findings as say
from ..text.message import Message
from .answer import Answer

_MAX_NAMED_CHANGES = 6


def describe_changes(answer: Answer) -> list[Message]:
    """Return one sentence on what has changed since an earlier reading, if there is one."""
    if answer.changed is None:
        return []
    mended = answer.mended or ()
    unsure = [name for name in answer.changed if name in answer.doubtful]
    sure = [name for name in answer.changed if name not in unsure and name not in mended]
    erased = [name for name in sure if not answer.entries.digits[answer.layout.cell_named(name)]]
    changes = [] if answer.changed else [say.NOTHING_CHANGED()]
    for template, cells in (
        (say.FILLED, [name for name in sure if name in answer.filled]),
        (say.REWRITTEN, [name for name in sure if name not in answer.filled and name not in erased]),
        (say.ERASED, erased),
        (say.MENDED, list(mended)),
        (say.MAY_HAVE_CHANGED, unsure),
        (say.CORRECTIONS_HOLD, list(answer.held)),
    ):
        if len(cells) > _MAX_NAMED_CHANGES:
            changes.append(template(where=say.MANY_CELLS(count=len(cells)), count=len(cells)))
        elif cells:
            changes.append(template(where=say.LISTED_CELLS(cells=cells), count=len(cells)))
    return [say.SINCE(changes=changes)]
