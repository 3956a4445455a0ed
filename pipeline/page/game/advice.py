"""Takes the advice on a photo from a stored record, since the photo itself is not sent again."""

from collections.abc import Mapping
from typing import Any

from ...text import cautions, rules
from ...text.english import start_sentence
from ...text.message import Message, quote

_OPENINGS_ON_RULES = (rules.UNIQUE_WITH_RULES.text.partition("{")[0], cautions.UNSEEN_RULES.text)
_OPENING_ON_STYLE = cautions.ONE_STYLE.text.removesuffix(".")


def recall_photo_advice(record: Mapping[str, Any]) -> Message | None:
    """Return the part of a record's advice that is about the photo, if any is.

    The rest follows from the board. A correction can make that untrue, so each reply works it out again.
    """
    advice = str(record.get("advice") or "")
    if advice.startswith(_OPENINGS_ON_RULES):
        return None
    advice = advice.removeprefix(_OPENING_ON_STYLE).lstrip(".; ")
    return quote(start_sentence(advice)) if advice else None
