"""Puts an answer into sentences, for the terminal and the page alike. They are ASCII, so any console shows them."""

from ..answers.answer import Answer
from ..answers.hint import Hint
from ..puzzle.layout import CLASSIC, Cage, name_cage
from ..puzzle.validator import Clash, find_clashes
from .english import count_noun, join_words, start_sentence
from .note_sentences import describe_notes

_VERDICT_HEADLINES = {
    "complete": "Winner!",
    "on_track": "No mistakes so far",
    "unsure": "Unsure",
    "mistakes": "Not solvable",
}
_WINNER = "Winner! Every cell is right."
_TRY_AGAIN = "Please try again. "


def list_findings(answer: Answer) -> list[str]:
    """Return the answer itself, with the most important sentence first."""
    match answer.command:
        case "solve":
            findings = _describe_solve(answer)
        case "check":
            findings = _describe_check(answer) + describe_notes(answer)
        case "hint":
            findings = _describe_hint(answer)
        case "read":
            findings = _describe_clashes(answer) if answer.puzzle == "unique" else _describe_faulty_puzzle(answer)
    return findings + _describe_rules(answer)


def write_headline(answer: Answer) -> str:
    """Return the answer in a few words, for a picture's legend."""
    if answer.mistake_count:
        return count_noun(answer.mistake_count, "mistake")
    if answer.judged and answer.verdict == "on_track":
        return f"No mistake in {', '.join(answer.judged)}"
    if answer.verdict in _VERDICT_HEADLINES:
        return _VERDICT_HEADLINES[answer.verdict]
    if answer.puzzle == "multiple":
        return "One of several solutions" if answer.solution else "Several solutions"
    if answer.puzzle != "unique":
        return "Not solvable"
    if hint := answer.hint:
        return f"Hint: {hint.steps[hint.key_step].technique}" if hint.steps else f"Hint: look at {hint.area}"
    if answer.command == "hint":
        return "The grid is full"
    return "Solved" if answer.command == "solve" else "As read"


def find_wrong_entries(answer: Answer) -> list[str]:
    """Return the entries that differ from a solution which the answer already gives."""
    if not answer.solution or answer.puzzle != "unique":
        return []
    pairs = enumerate(zip(answer.entries.digits, answer.solution.digits, strict=True))
    wrong = [answer.layout.name(cell) for cell, (entry, right) in pairs if entry not in (0, right)]
    return [name for name in wrong if answer.command == "solve" or name in (answer.mistakes or ())]


def _describe_solve(answer: Answer) -> list[str]:
    if answer.puzzle != "unique":
        lines = _describe_faulty_puzzle(answer)
        if answer.solution:
            lines.append("One of the solutions is shown.")
        return lines
    wrong, full = find_wrong_entries(answer), all(answer.board.digits)
    if full and not wrong and not answer.doubtful:
        return ["Winner! The grid is already full and correct."]
    opening = "Solved, but some cells are doubtful." if answer.exit_status else "Solved."
    lines = [opening + _describe_rating(answer)]
    if full and set(wrong) - set(answer.doubtful):
        lines.append("Please try again: the grid is full, but wrong.")
    return lines + _describe_corrections(answer)


def _describe_check(answer: Answer) -> list[str]:
    if answer.verdict == "complete":
        return [_WINNER + _describe_rating(answer)]
    if answer.verdict == "bad_puzzle":
        outcome = "The fault is in the puzzle as read, so your entries cannot be judged."
        if answer.cells and answer.puzzle == "multiple":  # A picture may show rules that were not recognised.
            outcome = "Without a single solution, your entries cannot be judged."
        return [*_describe_faulty_puzzle(answer), outcome]
    if answer.verdict == "unsure" and answer.puzzle != "unique":
        return ["Unsure: the printed clues could not be read well enough to judge your entries."]
    if answer.judged and answer.puzzle == "unique":
        return [*_describe_judged_cells(answer), *_describe_corrections(answer)]
    if answer.verdict == "mistakes":
        opening = _TRY_AGAIN if all(answer.board.digits) else ""
        lines = [opening + _describe_mistakes(answer), *_describe_clashes(answer), *_describe_corrections(answer)]
        if answer.puzzle == "multiple":
            lines.append("There may be more: not every clue could be read.")
    elif answer.verdict == "unsure":
        lines = ["Unsure: no clear mistake, but the doubtful cells could not be judged."]
    elif answer.puzzle == "multiple":
        lines = ["On track: the grid can still be finished, in more than one way."]
    else:
        lines = ["On track: no mistakes so far."]
    return [*lines, _describe_progress(answer) + _describe_rating(answer)]


def _describe_hint(answer: Answer) -> list[str]:
    if answer.puzzle != "unique":
        return [*_describe_faulty_puzzle(answer), "A hint needs a puzzle with one solution."]
    if answer.mistakes:
        return [f"Mend this first. {_describe_mistakes(answer)}", *_describe_clashes(answer)]
    if not answer.hint:
        return ["The grid is full: there is nothing left to hint." if answer.doubtful else _WINNER]
    if answer.walkthrough is None:
        return _describe_one_hint(answer.hint, "Hint")
    lines = []
    for number, hint in enumerate(answer.walkthrough, 1):
        opening, *steps = _describe_one_hint(hint, f"Hint {number}")
        lines += [opening, *(f"  {step}" for step in steps)]
    return lines


def _describe_one_hint(hint: Hint, label: str) -> list[str]:
    if hint.cell is None:
        return [f"{label}: look at {hint.area}."]
    lines = [f"{label}: {hint.cell} is {hint.digit}." if hint.digit else f"{label}: {hint.cell} can be worked out."]
    if hint.from_notes:
        lines.append("This builds on what your pencil marks have already ruled out.")
    steps = [f"{start_sentence(step.technique)}: {step.text}" for step in hint.steps]
    if len(steps) > 1:
        steps = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return lines + steps


def _describe_faulty_puzzle(answer: Answer) -> list[str]:
    if answer.puzzle == "multiple":
        return [
            "These clues alone allow several solutions: the puzzle may have extra rules, or a clue may be missing.",
            f"Two of the solutions differ in {join_words(answer.ambiguous)}.",
        ]
    if answer.puzzle == "unsolvable":
        return ["Not solvable: no digit is repeated, but there is no way to fill the grid."]
    opening = _TRY_AGAIN if all(answer.givens.digits) else ""
    fault = "the digits break a rule" if answer.cages else "a digit is repeated"
    return [f"{opening}Not solvable: {fault}.", *_describe_clashes(answer)]


def _describe_mistakes(answer: Answer) -> str:
    if answer.mistake_count is None:
        return "Something is wrong: no clash can be pointed at, but the grid can no longer be finished."
    if answer.puzzle == "conflict":
        summary = f"{count_noun(answer.mistake_count, 'cell')} in conflict"
    else:
        summary = count_noun(answer.mistake_count, "mistake")
    return f"{summary}: {join_words(answer.mistakes)}." if answer.mistakes else f"{summary}."


def _describe_clashes(answer: Answer) -> list[str]:
    """Describe only the clashes that the answer itself lists."""
    if not answer.conflicts:
        return []
    lines = []
    for clash in find_clashes(answer.layout, answer.board.digits):
        names = answer.layout.names(clash.cells)
        if any(set(group) <= set(names) for group in answer.conflicts):
            lines.append(f"{_describe_clash(answer, clash)}: {join_words(names)}.")
    return lines


def _describe_clash(answer: Answer, clash: Clash) -> str:
    group = start_sentence(name_cage(answer.layout, clash.group) if isinstance(clash.group, Cage) else str(clash.group))
    if clash.digit:
        return f"{group} has more than one {clash.digit}"
    held = sum(answer.board.digits[cell] for cell in clash.cells)
    return f"{group} {'adds up to' if clash.cells == clash.group.cells else 'already has'} {held}"


def _describe_corrections(answer: Answer) -> list[str]:
    lines = []
    for name in find_wrong_entries(answer):
        assert answer.solution is not None
        cell = answer.layout.cell_named(name)
        right, written = answer.solution.digits[cell], answer.entries.digits[cell]
        if name in answer.doubtful:
            lines.append(f"{name} should be {right}. You may have written {written} there, but that is not certain.")
        else:
            lines.append(f"{name} should be {right}, not {written}.")
    return lines


def _describe_judged_cells(answer: Answer) -> list[str]:
    if answer.mistakes is None and len(answer.judged) > 1:
        return [f"{count_noun(answer.mistake_count or 0, 'mistake')} among {join_words(answer.judged)}."]
    return [f"{name} {_describe_judged_cell(answer, name)}." for name in answer.judged]


def _describe_judged_cell(answer: Answer, name: str) -> str:
    if name in (answer.mistakes or ()) or (answer.mistakes is None and answer.mistake_count):
        return "is wrong"
    if name in answer.doubtful and name not in answer.doubtful_kind and answer.verdict != "on_track":
        return "cannot be judged from this picture"
    cell = answer.layout.cell_named(name)
    if answer.entries.digits[cell]:
        return "is right"
    return "is a given" if answer.givens.digits[cell] else "is empty"


def _describe_progress(answer: Answer) -> str:
    cells, entered, open_cells = len(answer.layout.cells), len(answer.board.entered), answer.givens.digits.count(0)
    if not entered:
        return f"{cells - open_cells} of {cells} cells are filled, {open_cells} to go."
    share = 100 * entered // open_cells
    return f"You have filled {entered} of {open_cells} cells ({share}%), {open_cells - entered} to go."


def _describe_rating(answer: Answer) -> str:
    if not answer.difficulty:
        return ""
    return f" Difficulty: {answer.difficulty} (rating {answer.rating:.2f}; hardest technique: {answer.hardest})."


def _describe_rules(answer: Answer) -> list[str]:
    layout = answer.layout
    if layout == CLASSIC:
        return []
    parts = [str(layout), *layout.rules]
    if layout.box and layout.box[0] != layout.box[1]:
        parts.append(f"with boxes of {layout.box[0]} rows and {layout.box[1]} columns")
    return [f"Rules used: {', '.join(parts)}."]
