"""A result in sentences, for the terminal and the page alike. ASCII only, so that any console can show them."""

from ..result import Result
from ..rules.units import cell_named, name_of
from ..rules.validator import clashes
from .formats import board_of
from .reasons import listed


def findings(result: Result) -> list[str]:
    """The answer, headline first."""
    match result.command:
        case "solve":
            return _solve(result)
        case "check":
            return _check(result)
        case "hint":
            return _hint(result)
        case "read":
            return _faulty_puzzle(result) if result.puzzle != "unique" else _clashes(result)


def cautions(result: Result, offer_flags: bool = True) -> list[str]:
    """What a person should look at before trusting the answer."""
    board, lines = board_of(result), []
    for repair in result.repaired:
        seen, taken = _holding(repair.from_digit, repair.from_kind), _holding(repair.to_digit, repair.to_kind)
        undo = f" If it is {seen}: {_flag(repair.cell, repair.from_digit, repair.from_kind)}" * offer_flags
        lines.append(f"Repaired: {repair.cell} looked like {seen}, and was taken as {taken}.{undo}")
    for name in result.doubtful:
        cell = cell_named(name)
        digit, kind = board.digits[cell], "entry" if cell in board.entered else "given"
        confirm = f" Confirm with {_flag(name, digit, kind)} or change that to what you see." * offer_flags
        doubt = "could be print or handwriting" if name in result.doubtful_kind else "is hard to read"
        lines.append(f"Doubtful: {name} {doubt}; it was taken as {_holding(digit, kind)}.{confirm}")
    if offer_flags and result.cells and result.puzzle != "unique" and result.command != "read" and not result.doubtful:
        lines.append("Compare the grid above with the paper. If a cell is misread, correct it like this: --set r3c5=7")
    return [*lines, result.advice] if result.advice else lines


def wrong_entries(result: Result) -> list[str]:
    """Those that differ from a solution which the result already gives."""
    if not result.solution or result.puzzle != "unique":
        return []
    pairs = enumerate(zip(result.entries.digits, result.solution.digits, strict=True))
    wrong = [name_of(cell) for cell, (entry, right) in pairs if entry not in (0, right)]
    return [name for name in wrong if result.command == "solve" or name in (result.mistakes or ())]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _solve(result: Result) -> list[str]:
    if result.puzzle != "unique":
        return _faulty_puzzle(result) + ["One of the solutions is shown."] * bool(result.solution)
    if board_of(result).digits == (result.solution and result.solution.digits) and not result.doubtful:
        return ["Winner! The grid is already full and correct."]
    headline = "Solved, but some cells are doubtful." if result.exit_status else "Solved."
    spoiled = all(board_of(result).digits) and any(name not in result.doubtful for name in wrong_entries(result))
    return [
        headline + _rating(result),
        *["Please try again: the grid is full, but wrong."] * spoiled,
        *_corrections(result),
    ]


def _check(result: Result) -> list[str]:
    full = all(board_of(result).digits)
    if result.verdict == "complete":
        return ["Winner! Every cell is right." + _rating(result)]
    if result.verdict == "bad_puzzle":
        return [*_faulty_puzzle(result), "The fault is in the puzzle as read, so your entries cannot be judged."]
    if result.verdict == "unsure" and result.puzzle != "unique":
        return ["Unsure: the printed clues could not be read well enough to judge your entries."]
    if result.judged and result.puzzle == "unique":
        return [*_cell_verdicts(result), *_corrections(result)]
    if result.verdict == "mistakes":
        lines = ["Please try again. " * full + _mistakes(result), *_clashes(result), *_corrections(result)]
    elif result.verdict == "unsure":
        lines = ["Unsure: no clear mistake, but the doubtful cells could not be judged."]
    elif result.puzzle == "multiple":
        lines = ["On track: the grid can still be finished, in more than one way."]
    else:
        lines = ["On track: no mistakes so far."]
    return [*lines, _progress(result) + _rating(result)]


def _hint(result: Result) -> list[str]:
    if result.puzzle != "unique":
        return [*_faulty_puzzle(result), "A hint needs a puzzle with one solution."]
    if result.mistakes:
        return [f"Mend this first. {_mistakes(result)}", *_clashes(result)]
    if not result.hint:
        return [
            "The grid is full: there is nothing left to hint." if result.doubtful else "Winner! Every cell is right."
        ]
    steps = [f"{step.technique[0].upper()}{step.technique[1:]}: {step.text}" for step in result.hint.steps]
    numbered = [f"{number}. {step}" for number, step in enumerate(steps, 1)] if len(steps) > 1 else steps
    return [f"Hint: {result.hint.cell} is {result.hint.digit}.", *numbered]


def _faulty_puzzle(result: Result) -> list[str]:
    if result.puzzle == "multiple":
        return [
            "The puzzle has several solutions: a clue may be missing, or it may have extra rules.",
            f"Two of them differ in {listed(result.ambiguous)}.",
        ]
    if result.puzzle == "unsolvable":
        return ["Not solvable: no digit is repeated, but there is no way to fill the grid."]
    again = "Please try again. " if all(result.givens.digits) else ""
    return [f"{again}Not solvable: a digit is repeated.", *_clashes(result)]


def _mistakes(result: Result) -> str:
    if result.mistake_count is None:
        return "Something is wrong: no clash can be pointed at, but the grid can no longer be finished."
    if result.puzzle == "conflict":
        summary = f"{counted(result.mistake_count, 'cell')} in conflict"
    else:
        summary = counted(result.mistake_count, "mistake")
    return f"{summary}: {listed(result.mistakes)}." if result.mistakes else f"{summary}."


def _clashes(result: Result) -> list[str]:
    """Only those that the result itself lists."""
    if not result.conflicts:
        return []
    named = ((clash, tuple(map(name_of, clash.cells))) for clash in clashes(board_of(result).digits))
    return [
        f"{str(clash.unit).capitalize()} has more than one {clash.digit}: {listed(names)}."
        for clash, names in named
        if any(set(group) <= set(names) for group in result.conflicts)
    ]


def _corrections(result: Result) -> list[str]:
    solution = result.solution.digits if result.solution else ()
    cells = {name: cell_named(name) for name in wrong_entries(result)}
    return [f"{name} should be {solution[cell]}, not {result.entries.digits[cell]}." for name, cell in cells.items()]


def _cell_verdicts(result: Result) -> list[str]:
    if result.mistakes is None and len(result.judged) > 1:
        return [f"{counted(result.mistake_count or 0, 'mistake')} among {listed(result.judged)}."]

    def verdict(name: str) -> str:
        if name in (result.mistakes or ()) or (result.mistakes is None and result.mistake_count):
            return "is wrong"
        if name in result.doubtful and name not in result.doubtful_kind and result.verdict != "on_track":
            return "cannot be judged from this picture"
        cell = cell_named(name)
        return "is right" if result.entries.digits[cell] else "is a given" if result.givens.digits[cell] else "is empty"

    return [f"{name} {verdict(name)}." for name in result.judged]


def _progress(result: Result) -> str:
    entered, open_cells = 81 - result.entries.digits.count(0), result.givens.digits.count(0)
    if not entered:
        return f"{81 - open_cells} of 81 cells are filled, {open_cells} to go."
    share = 100 * entered // open_cells
    return f"You have filled {entered} of {open_cells} cells ({share}%), {open_cells - entered} to go."


def _rating(result: Result) -> str:
    return f" Difficulty: {result.difficulty}." if result.difficulty else ""


def _holding(digit: int, kind: str) -> str:
    return f"a {'printed' if kind == 'given' else 'handwritten'} {digit}" if digit else "empty"


def _flag(name: str, digit: int, kind: str) -> str:
    return f"--set {name}={digit}:{kind}" if digit else f"--set {name}=."
