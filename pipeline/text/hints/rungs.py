"""Words for the rung of a hint that names only a technique."""

from collections.abc import Sequence

from .. import findings
from ..message import Message, Phrase, Template

_HEADLINE = Template("{label}: {technique}.")
_EXPLANATION = Template("{phrases:run}")


def describe_technique_rung(
    technique: str, phrases: Sequence[Phrase], from_notes: bool, label: Message | None = None
) -> list[Message]:
    """Return the technique as a headline, followed by the `phrases` that say what it is and where."""
    messages = [_HEADLINE(label=label or findings.HINT(), technique=technique), _EXPLANATION(phrases=phrases)]
    if from_notes:
        messages.append(findings.FROM_NOTES())
    return messages
