"""A message: a kind of thing to say, the facts about it, and the remedy as an action.

A Template is called with facts to make a Message. Its text is a format string, in which a fact is worded by its type:

    {row}             a number or a string, with Python's own formats and conversions
    {advice}          another message
    {cell}, {cells}   under these two names, the names of cells, which a page can light up
    {group}           a Phrase, which names a unit or a cage in the same way
    {names}           a list, as "a, b and c"; {names:or} ends with "or", and {names:;} has semicolons
    {phrases:run}     a list of phrases, one after another
    {count:#row}      a count with its noun, as "1 row" or "2 rows"
    {count:is|are}    the word that agrees with a count, or with the length of a list
    {advice:capital}  with a capital first letter; {advice:lower} has none, and {advice:unended} has no full stop
    {remedy}          the template's Remedy, in the voice of whoever shows the message
    {choice}          before an advised option, the options that choose its puzzle among several, or nothing
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from string import Formatter
from typing import Any, Literal, NamedTuple

from .english import count_noun, start_sentence

Voice = Literal["plain", "terminal", "page"]
"""Who shows a message: a program that calls the library, the command line, or the page."""

_FORMATTER = Formatter()


class Phrase(NamedTuple):
    """A piece of a sentence. If it is a name, `cells` has the cells that it stands for, and `units` any units."""

    text: str
    cells: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


class Remedy(NamedTuple):
    """An `action` that the user can take, in plain words and as an option. The page has a button for some actions.

    The wordings are format strings that may use the message's facts. Without words of its own, the page has the plain.
    """

    action: str
    plain: str
    terminal: str
    page: str | None = None


class Template(NamedTuple):
    """The wording of one kind of message."""

    text: str
    remedy: Remedy | None = None

    def __call__(self, **facts: object) -> Message:
        """Return the message that these facts make."""
        return Message(self, {name: _make_plain(fact) for name, fact in facts.items()})


class Message(str):
    """Something to tell the user. As a string it is its plain wording, so a record or an error can hold it as it is."""

    kind: Template
    facts: Mapping[str, Any]

    def __new__(cls, kind: Template, facts: Mapping[str, Any]) -> Message:
        message = super().__new__(cls, join_phrases(_fill(kind.text, kind, facts, "plain")))
        message.kind, message.facts = kind, facts
        return message

    def __reduce__(self) -> tuple[type[Message], tuple[Template, Mapping[str, Any]]]:
        return Message, (self.kind, self.facts)

    @property
    def action(self) -> str | None:
        """What the remedy asks the user to do, whether it is this message's own or that of one within it."""
        if self.kind.remedy:
            return self.kind.remedy.action
        return next((fact.action for fact in self.facts.values() if isinstance(fact, Message) and fact.action), None)

    def add_choice(self, options: Iterable[str]) -> Message:
        """Return the message with the options that choose its puzzle, for its own advice and for any within it."""
        choice = tuple(options)
        facts = {
            name: fact.add_choice(choice) if isinstance(fact, Message) else fact for name, fact in self.facts.items()
        }
        return Message(self.kind, facts | {"choice": choice})

    def word(self, voice: Voice) -> str:
        """Return the message in a voice."""
        return join_phrases(self.list_phrases(voice))

    def list_phrases(self, voice: Voice) -> list[Phrase]:
        """Return the message in pieces, with each name of a cell or a unit on its own."""
        return list(_fill(self.kind.text, self.kind, self.facts, voice))


_QUOTED = Template("{text}")
_JOINED = Template("{first:unended}; {second:lower}")


def quote(text: str) -> Message:
    """Return a text as a message, unless it is one. This is for words made elsewhere, as in a stored record."""
    return text if isinstance(text, Message) else _QUOTED(text=text)


def join_sentences(first: Message, *others: Message) -> Message:
    """Make one sentence of several, with semicolons."""
    for second in others:
        first = _JOINED(first=first, second=second)
    return first


def join_phrases(phrases: Iterable[Phrase]) -> str:
    """Return the text that some phrases make."""
    return "".join(phrase.text for phrase in phrases)


def _make_plain(fact: object) -> object:
    """A message outlives what it is about, and is sent between processes. So it keeps only words, numbers and lists."""
    if isinstance(fact, str | int | float | Phrase):
        return fact
    return tuple(map(_make_plain, fact)) if isinstance(fact, Iterable) else str(fact)


def _fill(text: str, kind: Template, facts: Mapping[str, Any], voice: Voice) -> Iterator[Phrase]:
    for words, name, style, conversion in _FORMATTER.parse(text):
        if words:
            yield Phrase(words)
        if name == "remedy":
            assert kind.remedy
            wording = getattr(kind.remedy, voice)
            yield from _fill(kind.remedy.plain if wording is None else wording, kind, facts, voice)
        elif name == "choice":
            yield from (Phrase(f"{option} ") for option in facts.get("choice", ()))
        elif name:
            fact = _FORMATTER.convert_field(facts[name], conversion)
            yield from _word_fact(fact, style or "", voice, names_cells=name in ("cell", "cells"))


def _word_fact(fact: Any, style: str, voice: Voice, names_cells: bool) -> list[Phrase]:
    if style.startswith("#"):
        return [Phrase(count_noun(fact, style[1:]))]
    if "|" in style:
        singular, plural = style.split("|")
        return [Phrase(singular if (fact if isinstance(fact, int) else len(fact)) == 1 else plural)]
    if style in ("capital", "lower", "unended"):
        return _change_edge(_word_fact(fact, "", voice, names_cells), style)
    if isinstance(fact, Message):
        return fact.list_phrases(voice)
    if isinstance(fact, Phrase):
        return [fact]
    if isinstance(fact, tuple):
        return _join_items([_word_fact(item, "", voice, names_cells) for item in fact], style or "and")
    return [Phrase(fact, (fact,)) if names_cells else Phrase(format(fact, style))]


def _change_edge(phrases: list[Phrase], style: str) -> list[Phrase]:
    index = -1 if style == "unended" else 0
    text = phrases[index].text
    if style == "unended":
        text = text.removesuffix(".")
    elif style == "capital":
        text = start_sentence(text)
    else:
        text = text[:1].lower() + text[1:]
    phrases[index] = phrases[index]._replace(text=text)
    return [phrase for phrase in phrases if phrase.text]


def _join_items(items: list[list[Phrase]], joiner: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    for number, item in enumerate(items, 1):
        if number > 1 and joiner == ";":
            phrases.append(Phrase("; "))
        elif number > 1 and joiner != "run":
            phrases.append(Phrase(f" {joiner} " if number == len(items) else ", "))
        phrases += item
    return phrases
