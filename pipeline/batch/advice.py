"""Aims advice at one puzzle. --set and --rules apply to every puzzle of a run, so its options must also choose one."""

from ..inputs.parts import Part
from ..text import runs as say
from ..text.message import Message

_ACTIONS = ("correct", "name_rules")


def advises_option(message: Message) -> bool:
    """Tell whether a message advises --set or --rules."""
    return message.action in _ACTIONS


def spell_choice(part: Part, grid: int | None, is_alone: bool) -> list[Message]:
    """Return the options that keep a run to one puzzle of an input. `is_alone` says that its part gave no other."""
    options = [say.CHOOSE_PAGE(page=part.page)] if part.is_in_book else []
    if grid and (part.is_listed or not is_alone):
        options.append(say.CHOOSE_GRID(grid=grid))
    return options
