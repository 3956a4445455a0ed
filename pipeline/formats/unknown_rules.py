"""What becomes of a text that shows a rule which is not known. Judged without the rule, it would be another puzzle."""

from dataclasses import replace

from ..errors import UnknownRulesError
from ..puzzle.solver import solve
from ..text.english import join_words
from .typed import TypedPuzzle


class _UnknownTypedRulesError(UnknownRulesError):
    """Its arguments are a sentence on what was seen, and the value of --rules that keeps the rules which are known."""

    def explain(self, remedy: str) -> str:
        return f"{self.args[0]} To go on with the known rules alone, {remedy}."

    def __str__(self) -> str:
        return self.explain(f"use --rules {self.args[1]}")


def add_unknown_rule(puzzle: TypedPuzzle, seen: str) -> TypedPuzzle:
    """Return a puzzle that is read only under rules that the user names. `seen` completes "The puzzle has ..."."""
    warned = puzzle.with_warning(f"The puzzle has {seen}. That was left out.")
    return replace(warned, unknown_rules=(*puzzle.unknown_rules, seen))


def add_possible_rule(puzzle: TypedPuzzle, seen: str) -> TypedPuzzle:
    """Note something that may be decoration. It is taken for a rule unless the puzzle has one solution without it."""
    if not solve(puzzle.board.layout, puzzle.board.givens.digits).solution:
        return add_unknown_rule(puzzle, seen)
    return puzzle.with_warning(f"The puzzle has {seen}. That was left out, since there is one solution without it.")


def refuse_unknown_rules(puzzle: TypedPuzzle) -> None:
    """Raise an error if a puzzle has a rule that is not known."""
    if puzzle.unknown_rules:
        raise _UnknownTypedRulesError(
            f"The puzzle has {join_words(puzzle.unknown_rules)}. "
            "sudokulens knows classic, diagonal, windoku, jigsaw and killer sudokus.",
            ",".join(puzzle.board.layout.rules) or "classic",
        )
