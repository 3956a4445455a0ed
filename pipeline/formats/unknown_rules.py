"""What becomes of a text that shows a rule which is not known. Judged without the rule, it would be another puzzle."""

from dataclasses import replace

from ..errors import UnknownRulesError
from ..puzzle.solver import solve
from ..text import rules as say
from .typed import TypedPuzzle


def add_unknown_rule(puzzle: TypedPuzzle, seen: str) -> TypedPuzzle:
    """Return a puzzle that is read only under rules that the user names. `seen` completes "The puzzle has ..."."""
    warned = puzzle.with_warning(say.LEFT_OUT(seen=seen))
    return replace(warned, unknown_rules=(*puzzle.unknown_rules, seen))


def add_possible_rule(puzzle: TypedPuzzle, seen: str) -> TypedPuzzle:
    """Note something that may be decoration. It is taken for a rule unless the puzzle has one solution without it."""
    if not solve(puzzle.board.layout, puzzle.board.givens.digits).solution:
        return add_unknown_rule(puzzle, seen)
    return puzzle.with_warning(say.DECORATION_LEFT_OUT(seen=seen))


def refuse_unknown_rules(puzzle: TypedPuzzle) -> None:
    """Raise an error if a puzzle has a rule that is not known."""
    if puzzle.unknown_rules:
        cause, rules = say.SEEN_IN_TEXT(seen=puzzle.unknown_rules), ",".join(puzzle.board.layout.rules) or "classic"
        raise UnknownRulesError(say.TEXT_REFUSED(cause=cause, known=say.KNOWN_RULES(), rules=rules))
