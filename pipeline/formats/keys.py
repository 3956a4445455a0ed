"""The keys of another program's JSON, or of an object in source code. Their names are all that says what they hold."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..text import formats as say
from ..text import rules as unknown
from .progress import leave_out_digits
from .titles import apply_rule_words, find_rule_words, find_standing
from .typed import TypedPuzzle
from .unknown_rules import add_possible_rule, add_unknown_rule

Role = Literal["clues", "grid", "progress", "solution", "marks", "rule", "worded rule", "harmless", "unknown"]

_TOKEN = re.compile(
    r"""["'](?P<quoted>[\w +-]{1,40}+)["']\s*+:|(?<=[{,])\s*+(?P<bare>[A-Za-z_]\w{0,39}+)\s*+:"""
    r"""|"(?:[^"\\\n]|\\.)*+"|(?P<opening>\{)|(?P<closing>\})"""
)
_NO_VALUE = re.compile(
    r"""\s*+(?:(?:null|none|false|0|["'](?:classic|standard|normal)["'])\s*+(?:,|$)|[\s,"'\[\]{}]*+$)""", re.I
)
_COULD_HOLD_DIGITS = re.compile(r"""\s*+(?:[\[{(]|["'](?:r\d|[a-i]\d|[\d._*-]))""", re.I)
_GRID_WORD = r"(?:grid|board|cells|values?|digits|numbers|matrix|puzzle|sudoku|state)"
# Each pattern is matched against a whole key, in lower case and with its letters alone. The first that fits counts.
_KEYS: dict[Role, str] = {
    "progress": (
        rf"(?:user|player|current|my|working|saved|played|filled)s?(?:{_GRID_WORD}|answers?|solution|inputs?)"
        r"|(?:user|player|move)?(?:moves|history|entries|guesses|actions|progress|placements|inputs|attempt)"
        r"|movelist|undo(?:stack)?|current|(?:game|board|grid)?state"
    ),
    "solution": rf"(?:solutions?|solved|answers?){_GRID_WORD}?",
    "clues": (
        rf"(?:puzzle|problem|initial|original|start(?:ing)?|clues?|givens?|question|quiz(?:zes)?|mission){_GRID_WORD}?"
    ),
    "grid": _GRID_WORD,
    "marks": r"(?:user|player)?(?:notes|candidates|(?:pencil|corner|centre|center)+marks)",
    "rule": (
        r"(?:is|has|use)?(?:(?:killer)?cage|(?:extra)?region|constraint|diagonal|anti(?:knight|king|queen|diagonal)"
        r"|thermo(?:meter)?|arrow|sandwich(?:sum)?|kropki(?:dot)?|xv|(?:non)?consecutive|(?:german)?whisper|renban"
        r"|palindrome|disjointgroup|(?:little)?killer|jigsaw|windoku|oddeven|inequalitie|betweenline|quadruple)s?"
    ),
    "worded rule": r"rules|ruleset|variants?",
    "harmless": (
        r".*(?:id|name|title|author|date|time|timer|seconds|difficulty|level|rating|source|url|version|count|size)"
        r"|(?:created|updated)(?:at)?|width|height|rows?|col(?:umn)?s?|seed|score|description|comment|message|status"
        r"|data|results?|puzzles|grids|boards|games?|type|number|index|"
    ),
}
_ROLE_PATTERNS = {role: re.compile(pattern) for role, pattern in _KEYS.items()}
_KEY_OF_A_TITLE = re.compile(r"(?:title|name|type|kind|mode|category|tags|description|comment)$", re.IGNORECASE)
_MAX_KEYS_NAMED = 4


class Field(NamedTuple):
    """A key with the text of its value. `start` and `owner` are where that text and the key's object begin."""

    key: str
    value: str
    start: int = 0
    owner: int = 0

    @property
    def role(self) -> Role:
        """What the key's name says about its value."""
        letters = re.sub("[^a-z]", "", self.key.lower())
        return next((role for role, pattern in _ROLE_PATTERNS.items() if pattern.fullmatch(letters)), "unknown")


def find_fields(text: str) -> Iterator[Field]:
    """Yield the keys of every object in a text, at any depth, unless their value is nothing, false or empty."""
    owners: list[int] = []
    last_keys: dict[int, re.Match[str]] = {}
    for token in _TOKEN.finditer(text):
        if token["opening"]:
            owners.append(token.start())
        elif token.lastgroup and owners:
            if key := last_keys.pop(owners[-1], None):
                value = text[key.end() : token.start()]
                if not _NO_VALUE.match(value):
                    yield Field(key["quoted"] or key["bare"], value, key.end(), owners[-1])
            if token["closing"]:
                owners.pop()
            else:
                last_keys[owners[-1]] = token


class UnreadKeys:
    """The fields of a text that were not read, and what they mean for each of its puzzles."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._keys: dict[Role, set[str]] = {role: set() for role in (*_KEYS, "unknown")}
        self._rule_words: set[str] = set()
        for field in fields:
            role = field.role
            if role != "progress" or _COULD_HOLD_DIGITS.match(field.value):
                self._keys[role].add(field.key)
            if _KEY_OF_A_TITLE.search(field.key):
                self._rule_words.update(find_rule_words(field.value))

    def apply(self, puzzle: TypedPuzzle) -> TypedPuzzle:
        """Return a puzzle with a refusal or a warning for whatever may bear on it."""
        if keys := self._name("rule"):
            puzzle = add_unknown_rule(puzzle, unknown.UNKNOWN_SPELLING(keys=keys))
        elif keys := self._name("worded rule"):
            puzzle = add_possible_rule(puzzle, unknown.SOMETHING_UNDER(keys=keys))
        else:
            puzzle = apply_rule_words(puzzle, self._rule_words)
        # No list of rules is complete, so any strange key may be the one that makes up for missing clues.
        if (keys := self._name("unknown")) and not puzzle.unknown_rules and find_standing(puzzle) == "multiple":
            puzzle = add_unknown_rule(puzzle, say.RULE_UNDER_KEYS(keys=keys))
        if keys := self._name("progress"):
            puzzle = leave_out_digits(puzzle, say.PROGRESS_LEFT_OUT(keys=keys))
        if keys := self._name("marks"):
            puzzle = puzzle.with_warning(say.PROGRESS_LEFT_OUT(keys=keys))
        return puzzle

    def _name(self, role: Role) -> list[str]:
        return [ascii(key) for key in sorted(self._keys[role])[:_MAX_KEYS_NAMED]]
