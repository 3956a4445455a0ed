"""Rules that a text names in words only, as a title such as "Anti-knight sudoku" does."""

import re
from collections.abc import Collection
from dataclasses import replace

from ..errors import TooLargeError
from ..puzzle.layout import WINDOKU_SIZES
from ..puzzle.solver import solve
from ..text import formats as say
from ..text import rules as unknown
from .cells import find_single_solution
from .typed import TypedPuzzle
from .unknown_rules import add_unknown_rule

_NAMES_OF_KNOWN_RULES = {
    "diagonal": r"diagonals?|sudoku[ -]?x(?![ -]?(?:wing|chain|cycle))|x[ -]sudoku",
    "windoku": r"windoku|hyper[ -]?sudoku",
    "killer": r"killer",
    "jigsaw": r"jigsaw|irregular|squiggly|nonomino",
}
_NAMES_OF_OTHER_RULES = (
    r"anti[ -]?(?:knight|king|queen|diagonal)|(?:knight|king)'?s?[ -]move|thermo(?:meter)?s?|sandwich|kropki|renban"
    r"|(?:non[ -]?)?consecutive|whispers?|palindromes?|odd[ /-]even|even[ /-]odd|greater[ -]than|disjoint[ -]groups?"
    r"|(?:arrow|knight|king|chess|skyscrapers?|xv|miracle|clone|asterisk|argyle|colou?r|fortress)[ -]sudoku"
    r"|sudoku[ -]xv"
)
_NAME = re.compile("|".join([_NAMES_OF_OTHER_RULES, *_NAMES_OF_KNOWN_RULES.values()]))
# Ordinary posts use these words too, so they count only beside a grid that has several solutions.
_VAGUE_WORDS = r"variants?|constraints?|arrows?|cages?|knights?|(?:extra|special|additional) rules?|rules apply"
_WORD = re.compile(rf"(?<![a-z])(?:{_NAME.pattern}|{_VAGUE_WORDS})(?![a-z])")
_ADDRESS = re.compile(r"://\S*+")
_MAX_WORDS_NAMED = 4


def find_rule_words(text: str) -> list[str]:
    """Return the words of a text that may name a rule, in lower case."""
    return _WORD.findall(_ADDRESS.sub("", text).lower())


def apply_rule_words(puzzle: TypedPuzzle, in_title: Collection[str], elsewhere: Collection[str] = ()) -> TypedPuzzle:
    """Return a puzzle that is refused if its clues need a rule which the words round it name.

    Diagonals and a windoku's windows need no drawing, so those rules are taken up if they give a single solution.
    """
    if not in_title and not elsewhere:
        return puzzle
    words = _without_rules_of(puzzle, {*in_title, *elsewhere})
    if not words or puzzle.unknown_rules:
        return puzzle
    standing = find_standing(puzzle)
    if standing == "multiple" and (ruled := _take_up_rules(puzzle, words)):
        puzzle, standing = ruled, "unique"
    names = [word for word in _without_rules_of(puzzle, in_title) if _NAME.fullmatch(word)]
    # A further rule cannot mend clues that have no solution, but a jigsaw's regions replace the boxes.
    if standing == "multiple" or (standing != "unique" and _names_rule(names, "jigsaw")):
        return add_unknown_rule(puzzle, say.RULE_IN_TITLE(words=map(repr, (names or words)[:_MAX_WORDS_NAMED])))
    if standing == "unique" and names:
        seen = say.RULE_IN_TITLE(words=map(repr, names[:_MAX_WORDS_NAMED]))
        return puzzle.with_warning(unknown.DECORATION_LEFT_OUT(seen=seen))
    return puzzle


def find_standing(puzzle: TypedPuzzle) -> str | None:
    """Return what a puzzle's givens amount to. A search that is too long is left for the reading to report."""
    try:
        return solve(puzzle.board.layout, puzzle.board.givens.digits).standing
    except TooLargeError:
        return None


def _names_rule(words: Collection[str], rule: str) -> bool:
    return any(re.fullmatch(_NAMES_OF_KNOWN_RULES[rule], word) for word in words)


def _without_rules_of(puzzle: TypedPuzzle, words: Collection[str]) -> list[str]:
    rules = puzzle.board.layout.rules
    return sorted(word for word in words if not any(_names_rule([word], rule) for rule in rules))


def _take_up_rules(puzzle: TypedPuzzle, words: Collection[str]) -> TypedPuzzle | None:
    layout = puzzle.board.layout
    diagonal = layout.diagonal or _names_rule(words, "diagonal")
    windoku = layout.windoku or (layout.size in WINDOKU_SIZES and _names_rule(words, "windoku"))
    board = replace(puzzle.board, layout=replace(layout, diagonal=diagonal, windoku=windoku))
    return replace(puzzle, board=board) if find_single_solution(board) else None
