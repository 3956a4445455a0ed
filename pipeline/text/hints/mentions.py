"""Keeps track of the cells and units that a step's sentences name, so that a page can light them up.

Sentences are put together as ordinary strings. Each name in them is followed by a *tag*, a character from Unicode's
private use area that numbers it. `split` then cuts the finished text at the tags, and drops them.
"""

from ..message import Phrase

_FIRST_TAG = 0xE000


class Mentions:
    """The names that have been used in one step."""

    def __init__(self) -> None:
        self._names: list[Phrase] = []

    def tag(self, name: Phrase) -> str:
        """Return a name with its tag, for use in a sentence."""
        if name not in self._names:
            self._names.append(name)
        return name.text + chr(_FIRST_TAG + self._names.index(name))

    def split(self, tagged: str) -> tuple[Phrase, ...]:
        """Return a text as its names and the words between them."""
        phrases, words = [], ""
        for character in tagged:
            if ord(character) < _FIRST_TAG:
                words += character
                continue
            name = self._names[ord(character) - _FIRST_TAG]
            start = len(words) - len(name.text)
            # The name is taken from the text, where it may have been given a capital.
            phrases += [Phrase(words[:start]), name._replace(text=words[start:])]
            words = ""
        return tuple(phrase for phrase in [*phrases, Phrase(words)] if phrase.text)
