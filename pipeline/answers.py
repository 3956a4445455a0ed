"""A reading and a request -> a result. What `check` keeps secret is decided here and nowhere else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .reading.model import Reading
from .render.reasons import reason_for
from .request import Request
from .result import Hint, HintStep, Result, Verdict
from .rules.board import Board
from .rules.hints import difficulty, next_steps, supports
from .rules.solver import examine
from .rules.units import CELLS, name_of
from .rules.validator import clashes

OK, MISTAKES, UNSURE, NO_SINGLE_SOLUTION = 0, 1, 3, 4
_STATUS_OF: dict[Verdict, int] = {
    "complete": OK,
    "on_track": OK,
    "mistakes": MISTAKES,
    "unsure": UNSURE,
    "bad_puzzle": NO_SINGLE_SOLUTION,
}


class Place(NamedTuple):
    """Where a puzzle was found. `grids` is how many its page has, where that is known."""

    source: str | None
    page: int = 1
    grid: int = 1
    grids: int | None = None


class _Judgement(NamedTuple):
    """`wrong` is None when something is wrong but no cell can be blamed."""

    verdict: Verdict
    wrong: frozenset[int] | None
    doubtful: frozenset[int]


def answer(reading: Reading, request: Request, place: Place) -> Result:
    result = _as_read(reading, request, place)
    rated = request.command in ("solve", "check") and (request.rate or reading.cells)
    if rated and reading.outcome.solution:
        result = replace(result, difficulty=difficulty(reading.board.givens.digits))
    match request.command:
        case "read":
            return result
        case "solve":
            return _solved(result, reading, request)
        case "check":
            return _checked(result, reading, request)
        case "hint":
            return _hinted(result, reading)


def _as_read(reading: Reading, request: Request, place: Place) -> Result:
    corners = tuple((round(x, 1), round(y, 1)) for x, y in reading.mesh.corners.tolist()) if reading.mesh else None
    return Result(
        command=request.command,
        **place._asdict(),
        givens=reading.board.givens,
        entries=reading.board.entries,
        puzzle=reading.outcome.standing,
        ambiguous=_names(reading.outcome.ambiguous),
        conflicts=_conflicts(reading),
        doubtful=_names(reading.doubtful_givens | reading.open_entries),
        doubtful_kind=_names(reading.doubtful_only_in_kind),
        repaired=reading.repaired,
        corners=corners,
        cells=reading.cells,
        advice=reading.advice,
        exit_status=UNSURE if reading.doubtful_givens else OK,
    )


def _solved(result: Result, reading: Reading, request: Request) -> Result:
    if reading.outcome.solution:
        return replace(result, solution=Board(reading.outcome.solution))
    # For choice, one that keeps what the player wrote.
    shown = (examine(reading.board.digits).solutions or reading.outcome.solutions) if request.any_solution else ()
    return replace(result, solution=Board(shown[0]) if shown else None, exit_status=NO_SINGLE_SOLUTION)


def _checked(result: Result, reading: Reading, request: Request) -> Result:
    asked = request.cells or frozenset(CELLS)
    verdict, wrong, doubtful = _judge(reading, asked)
    result = replace(
        result,
        verdict=verdict,
        exit_status=_STATUS_OF[verdict],
        mistakes=_names(wrong or ()),
        mistake_count=None if wrong is None else len(wrong),
        doubtful=_names(doubtful),
        judged=_names(request.cells),
    )
    if request.cells and reading.outcome.solution:  # Another cell's clash would be a verdict on that cell.
        blamed = set(result.mistakes or ())
        result = replace(result, conflicts=tuple(g for g in result.conflicts or () if blamed.intersection(g)))
    # A settled tie says that the entry is right, so it is told only of cells whose verdict may be.
    told = () if request.reveal == "count" else _names(asked)
    repaired = tuple(r for r in result.repaired if r.cell in told or "given" in (r.from_kind, r.to_kind))
    result = replace(result, repaired=repaired)
    if request.reveal == "digits" and reading.outcome.solution:
        return replace(result, solution=Board(reading.outcome.solution))
    if request.reveal == "count":
        # An entry is open partly for looking wrong, so all that are hard to read are listed, however they look.
        hard = reading.doubtful_givens | (reading.hard_entries & asked)
        return replace(result, mistakes=None, conflicts=None, doubtful=_names(hard), doubtful_kind=())
    return result


def _hinted(result: Result, reading: Reading) -> Result:
    solution = reading.outcome.solution
    if not solution:
        return replace(result, mistakes=(), mistake_count=0, exit_status=NO_SINGLE_SOLUTION)
    verdict, wrong, doubtful = _judge(reading, frozenset(CELLS))
    result = replace(
        result,
        mistakes=_names(wrong or ()),
        mistake_count=len(wrong or ()),
        doubtful=_names(doubtful),
        exit_status=_STATUS_OF[verdict],
    )
    # A doubtful entry that reads as wrong is no ground to reason from.
    trusted = [digit * (digit == right) for digit, right in zip(reading.board.digits, solution, strict=True)]
    steps = [] if wrong or all(reading.board.digits) else next_steps(trusted, solution)
    if not steps or not steps[-1].places:
        return result
    cell, digit = steps[-1].places
    told = (
        HintStep(
            step.technique,
            tuple(map(name_of, step.cells)),
            reason_for(step),
            supports=_names(supports(step, trusted)),
            eliminates=_names({loser for loser, _ in step.removes}),
        )
        for step in steps
    )
    return replace(result, hint=Hint(name_of(cell), digit, tuple(told)))


def _judge(reading: Reading, asked: frozenset[int]) -> _Judgement:
    board, solution = reading.board, reading.outcome.solution
    doubtful = reading.doubtful_givens | (reading.open_entries & asked)
    if solution:
        trusted = (board.entered & asked) - doubtful
        rivals = reading.rival_solutions
        suspect = {cell for cell in trusted if board.digits[cell] != solution[cell]}
        wrong = frozenset(c for c in suspect if rivals is not None and all(board.digits[c] != r[c] for r in rivals))
        doubtful |= suspect - wrong
        unsure = doubtful - reading.doubtful_only_in_kind
        finished = all(board.digits) and len(asked) == 81
        return _Judgement(
            "mistakes" if wrong else "unsure" if unsure else "complete" if finished else "on_track", wrong, doubtful
        )
    if reading.doubtful_givens:
        return _Judgement("unsure", frozenset(), doubtful)
    if reading.tells_entries:
        return _Judgement("bad_puzzle", frozenset(), doubtful)
    # Any digit may be the player's, so the only question is whether the grid can still be finished.
    if reading.outcome.solutions:
        return _Judgement("on_track", frozenset(), doubtful)
    clashing = frozenset(cell for clash in clashes(board.digits) for cell in clash.cells)
    return _Judgement("mistakes", clashing or None, doubtful)


def _conflicts(reading: Reading) -> tuple[tuple[str, ...], ...]:
    """A clash with a digit that may be misread would be an accusation in disguise, so those are left out."""
    if reading.outcome.solutions and not reading.board.entered:
        return ()
    digits: Sequence[int] = [
        0 if cell in reading.open_entries else digit for cell, digit in enumerate(reading.board.digits)
    ]
    return tuple(dict.fromkeys(_names(clash.cells) for clash in clashes(digits)))


def _names(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(name_of, sorted(cells)))
