"""Chooses what an answer says about the changes since an earlier reading. text/findings.py has the words."""

from ..text import findings as say
from ..text.message import Message, Template
from .answer import Answer

_MAX_NAMED_CHANGES = 6
_ORDER = (
    *(say.FILLED, say.REWRITTEN, say.ERASED, say.NEWLY_CORRECTED, say.UNCORRECTED),
    *(say.MENDED, say.MAY_HAVE_CHANGED, say.CORRECTIONS_HOLD),
)


def describe_changes(answer: Answer) -> list[Message]:
    """Return one sentence on what has changed since an earlier reading, if there is one."""
    if answer.changed is None:
        return []
    told = [(_choose_words(answer, name), name) for name in answer.changed]
    told += [(say.CORRECTIONS_HOLD, name) for name in answer.held]
    changes = [] if answer.changed else [say.NOTHING_CHANGED()]
    for template in _ORDER:
        cells = [name for words, name in told if words is template]
        if len(cells) > _MAX_NAMED_CHANGES:
            changes.append(template(where=say.MANY_CELLS(count=len(cells)), count=len(cells)))
        elif cells:
            changes.append(template(where=say.LISTED_CELLS(cells=cells), count=len(cells)))
    return [say.SINCE(changes=changes)]


def _choose_words(answer: Answer, name: str) -> Template:
    """The player is said to have written or erased only where nothing else explains a change."""
    for template, cells in (
        (say.MAY_HAVE_CHANGED, answer.doubtful),
        (say.UNCORRECTED, answer.uncorrected),
        (say.NEWLY_CORRECTED, answer.newly_corrected),
        (say.MENDED, answer.mended or ()),
        (say.MAY_HAVE_CHANGED, answer.reread),
        (say.FILLED, answer.filled),
    ):
        if name in cells:
            return template
    return say.REWRITTEN if answer.entries.digits[answer.layout.cell_named(name)] else say.ERASED
