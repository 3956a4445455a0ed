"""Chooses what an answer says, with the most important message first. text/findings.py has the words."""

from ..puzzle.layout import CLASSIC, Layout
from ..puzzle.units import Cage, name_cage
from ..puzzle.validator import Clash, find_clashes
from ..text import findings as say
from ..text.hints.rungs import describe_technique_rung
from ..text.message import Message, Phrase, join_sentences
from .answer import Answer
from .change_findings import describe_changes
from .hint import Hint, HintStep
from .mark_habits import shows_places


def list_findings(answer: Answer) -> list[Message]:
    """Return the answer itself. For any command but `read`, the first message is the verdict."""
    match answer.command:
        case "solve":
            findings = _describe_solve(answer)
        case "check":
            findings = _describe_check(answer) + _describe_notes(answer)
        case "hint":
            findings = _describe_hints(answer)
        case "read":
            findings = describe_clashes(answer) if answer.puzzle == "unique" else _describe_faulty_puzzle(answer)
    if answer.is_books_solution and answer.command != "read":
        findings = _disown_solution(findings)
    return findings + describe_changes(answer) + describe_rules(answer)


def find_wrong_entries(answer: Answer) -> list[str]:
    """Return the entries that differ from a solution which the answer already gives."""
    if not answer.solution or answer.puzzle != "unique":
        return []
    pairs = enumerate(zip(answer.entries.digits, answer.solution.digits, strict=True))
    wrong = [answer.layout.name(cell) for cell, (entry, right) in pairs if entry not in (0, right)]
    return [name for name in wrong if answer.command == "solve" or name in (answer.mistakes or ())]


def describe_clashes(answer: Answer) -> list[Message]:
    """Describe only the clashes that the answer itself lists."""
    if not answer.conflicts:
        return []
    return [
        _describe_clash(answer, clash)
        for clash in find_clashes(answer.layout, answer.board.digits)
        if any(set(group) <= set(answer.layout.names(clash.cells)) for group in answer.conflicts)
    ]


def describe_faulty_sums(layout: Layout) -> list[Message]:
    """Name sums that do not total what a full grid does, and each sum that its cage cannot make."""
    faults = []
    total, wanted = sum(cage.total for cage in layout.cages), layout.size * sum(layout.digits)
    if sum(len(cage.cells) for cage in layout.cages) == len(layout.cells) and total != wanted:
        faults.append(say.WRONG_TOTAL(total=total, wanted=wanted))
    for cage in layout.cages:
        count = len(cage.cells)
        if not sum(layout.digits[:count]) <= cage.total <= sum(layout.digits[-count:]):
            name = Phrase(name_cage(layout, cage), layout.names(cage.cells))
            faults.append(say.IMPOSSIBLE_SUM(cage=name, count=count))
    return faults


def describe_rules(answer: Answer) -> list[Message]:
    """Name the puzzle's size and rules, unless it is a classic one."""
    layout = answer.layout
    if layout == CLASSIC:
        return []
    parts = [str(layout), *layout.rules]
    if layout.box and layout.box[0] != layout.box[1]:
        parts.append(say.BOX_SHAPE(rows=layout.box[0], columns=layout.box[1]))
    if not layout.has_numbers:
        parts.append(say.SYMBOLS(symbols=" ".join(layout.symbols)))
    rules = say.RULES_USED(rules=", ".join(parts))
    return [say.RULES_OF_FIGURE(rules=rules) if layout.is_figure else rules]


def describe_step(step: HintStep) -> Message:
    """Return one step of a hint, after the name of its technique."""
    return say.STEP(technique=step.technique, text=step.phrases or [step.text])


def _disown_solution(findings: list[Message]) -> list[Message]:
    """Neither praise nor blame the player for a grid that the book has printed.

    The rating goes too. Where the clues cannot be told from the other digits, it would call any puzzle easy.
    """
    verdict, *others = (each for each in findings if each.kind != say.RATING)
    if verdict.kind in (say.WINNER, say.ALREADY_SOLVED):
        return [say.PRINTED_SOLUTION_IS_RIGHT(), *others]
    return [say.PRINTED_SOLUTION(), verdict.facts["finding"] if verdict.kind == say.TRY_AGAIN else verdict, *others]


def _describe_solve(answer: Answer) -> list[Message]:
    if answer.puzzle != "unique":
        messages = _describe_faulty_puzzle(answer)
        if answer.solution:
            messages.append(say.ONE_SOLUTION_SHOWN())
        return messages
    wrong, full = find_wrong_entries(answer), all(answer.board.digits)
    if full and not wrong and not answer.doubtful:
        return [say.ALREADY_SOLVED()]
    if full and set(wrong) - set(answer.doubtful):
        shown = say.SOLUTION_SHOWN_WITH_DOUBTS() if answer.exit_status else say.SOLUTION_SHOWN()
        verdict = say.TRY_AGAIN(finding=shown)
    else:
        verdict = say.SOLVED_WITH_DOUBTS() if answer.exit_status else say.SOLVED()
    return [verdict, *_describe_corrections(answer), *_describe_rating(answer)]


def _describe_check(answer: Answer) -> list[Message]:
    if answer.verdict == "complete":
        return [say.WINNER(), *_describe_rating(answer)]
    if answer.verdict == "bad_puzzle":
        # A picture may show rules that were not recognised, and then the puzzle is not at fault.
        may_have_other_rules = answer.cells and answer.puzzle == "multiple"
        outcome = say.NO_SOLUTION_TO_JUDGE_BY() if may_have_other_rules else say.PUZZLE_AT_FAULT()
        clashes = describe_clashes(answer) if answer.puzzle == "multiple" else []
        verdict, *causes = _describe_faulty_puzzle(answer)
        return [verdict, *clashes, *causes, outcome]
    if answer.verdict == "unsure" and answer.puzzle != "unique":
        return [say.UNSURE_OF_CLUES()]
    if answer.judged and answer.puzzle == "unique":
        return [*_describe_judged_cells(answer), *_describe_corrections(answer)]
    if answer.verdict == "mistakes":
        verdict = _describe_mistakes(answer)
        if answer.puzzle == "multiple":
            verdict = join_sentences(verdict, say.MAYBE_MORE())
        if all(answer.board.digits):
            verdict = say.TRY_AGAIN(finding=verdict)
        messages = [verdict, *describe_faulty_sums(answer.layout), *describe_clashes(answer)]
        messages += _describe_corrections(answer)
    elif answer.verdict == "unsure":
        messages = [say.UNSURE()]
    elif answer.puzzle == "multiple":
        messages = [say.ON_TRACK_IN_SEVERAL_WAYS()]
    else:
        messages = [say.ON_TRACK()]
    if answer.judged and not answer.cells and not answer.board.entered:
        messages.append(say.CELLS_NEED_ENTRIES(cells=answer.judged))
    if not all(answer.board.digits):
        messages.append(_describe_progress(answer))
    return messages + _describe_rating(answer)


def _describe_hints(answer: Answer) -> list[Message]:
    if answer.puzzle != "unique":
        return [*_describe_faulty_puzzle(answer), say.HINT_NEEDS_SOLUTION()]
    if answer.mistakes:
        verdict = say.MEND_FIRST(count=len(answer.mistakes), mistakes=_describe_mistakes(answer))
        return [verdict, *describe_clashes(answer)]
    if not answer.hint:
        return [say.NOTHING_TO_HINT() if answer.doubtful else say.WINNER()]
    if answer.hint.step:
        label = say.PART_OF_HINT(label=say.HINT(), step=answer.hint.step, count=answer.hint.step_count)
        return _describe_hint(answer.hint, label, answer.layout)
    if answer.walkthrough is None:
        return _describe_hint(answer.hint, say.HINT(), answer.layout)
    messages = []
    for number, hint in enumerate(answer.walkthrough, 1):
        opening, *steps = _describe_hint(hint, say.NUMBERED_HINT(number=number), answer.layout)
        messages += [opening, *(say.INDENTED(line=step) for step in steps)]
    return messages


def _describe_hint(hint: Hint, label: Message, layout: Layout) -> list[Message]:
    # A step that names only its technique says where to look, so the opening does not.
    names_only_techniques = bool(hint.steps) and not hint.steps[0].cells
    if names_only_techniques and len(hint.steps) == 1:
        return describe_technique_rung(hint.steps[0].technique, hint.steps[0].phrases, hint.from_notes, label)
    if names_only_techniques:
        messages = [say.HINT_IN_STEPS(label=label, count=len(hint.steps))]
    elif hint.cell is None:
        area = hint.steps[0].area if hint.step else hint.area
        messages = [say.HINT_AT_AREA(label=label, area=Phrase(area, units=(area,)))]
    elif hint.digit:
        messages = [say.HINT_AT_DIGIT(label=label, cell=hint.cell, digit=layout.symbol(hint.digit))]
    else:
        messages = [say.HINT_AT_CELL(label=label, cell=hint.cell)]
    if hint.from_notes:
        messages.append(say.FROM_NOTES())
    steps = list(map(describe_step, hint.steps))
    if len(steps) > 1:
        steps = [say.NUMBERED_STEP(number=number, step=step) for number, step in enumerate(steps, 1)]
    return messages + steps


def _describe_faulty_puzzle(answer: Answer) -> list[Message]:
    if answer.puzzle == "multiple":
        return [say.SEVERAL_SOLUTIONS(), say.SOLUTIONS_DIFFER(cells=answer.ambiguous)]
    if answer.puzzle == "unsolvable":
        return [say.NO_SOLUTION(), *describe_faulty_sums(answer.layout)]
    verdict = say.RULE_BROKEN() if answer.cages else say.DIGIT_REPEATED()
    if all(answer.givens.digits):
        verdict = say.TRY_AGAIN(finding=verdict)
    return [verdict, *describe_faulty_sums(answer.layout), *describe_clashes(answer)]


def _describe_mistakes(answer: Answer) -> Message:
    count, cells = answer.mistake_count, answer.mistakes
    if count is None:
        return say.SOMETHING_WRONG()
    if answer.puzzle == "conflict":
        return say.CONFLICTS(count=count, cells=cells) if cells else say.CONFLICT_COUNT(count=count)
    return say.MISTAKES(count=count, cells=cells) if cells else say.MISTAKE_COUNT(count=count)


def _describe_clash(answer: Answer, clash: Clash) -> Message:
    layout, cells = answer.layout, answer.layout.names(clash.cells)
    name = name_cage(layout, clash.group) if isinstance(clash.group, Cage) else str(clash.group)
    group = Phrase(name, layout.names(clash.group.cells))
    if clash.digit:
        return say.REPEAT(group=group, digit=layout.symbol(clash.digit), cells=cells)
    total = sum(answer.board.digits[cell] for cell in clash.cells)
    if clash.cells == clash.group.cells:
        return say.WRONG_SUM(group=group, total=total, cells=cells)
    return say.SUM_PASSED(group=group, total=total, cells=cells)


def _describe_corrections(answer: Answer) -> list[Message]:
    messages = []
    for name in find_wrong_entries(answer):
        assert answer.solution is not None
        cell = answer.layout.cell_named(name)
        template = say.SHOULD_PERHAPS_BE if name in answer.doubtful else say.SHOULD_BE
        right, written = (answer.layout.symbol(board.digits[cell]) for board in (answer.solution, answer.entries))
        messages.append(template(cell=name, right=right, written=written))
    return messages


def _describe_judged_cells(answer: Answer) -> list[Message]:
    if answer.mistakes is None and answer.verdict == "unsure":
        return [say.UNSURE()]
    if answer.mistakes is None and len(answer.judged) > 1:
        return [say.MISTAKES_AMONG(count=answer.mistake_count or 0, cells=answer.judged)]
    return [_describe_judged_cell(answer, name) for name in answer.judged]


def _describe_judged_cell(answer: Answer, name: str) -> Message:
    if name in (answer.mistakes or ()) or (answer.mistakes is None and answer.mistake_count):
        return say.CELL_IS_WRONG(cell=name)
    if name in answer.doubtful and name not in answer.doubtful_kind and answer.verdict != "on_track":
        return say.CELL_IS_DOUBTFUL(cell=name)
    cell = answer.layout.cell_named(name)
    if answer.entries.digits[cell]:
        return say.CELL_IS_RIGHT(cell=name)
    return say.CELL_IS_GIVEN(cell=name) if answer.givens.digits[cell] else say.CELL_IS_EMPTY(cell=name)


def _describe_notes(answer: Answer) -> list[Message]:
    """Return the findings on the pencil marks, or none if they were not asked for."""
    if not answer.notes_checked:
        return []
    where = say.IN_CELLS(cells=answer.judged) if answer.judged else ""
    if not any(name in answer.notes for name in answer.judged or answer.notes):
        return [say.NO_NOTES(where=where)]
    if answer.wrong_note_count is None and answer.puzzle != "unique":
        return [say.NOTES_AWAIT_SOLUTION(where=where)]
    if answer.wrong_note_count is None and answer.doubts:
        return [say.NOTES_AWAIT_DOUBTS(where=where)]
    if answer.wrong_note_count is None:
        return [say.NOTES_ARE_PLACES(where=where) if shows_places(answer.board) else say.NOTES_TOO_FAINT(where=where)]
    if not answer.wrong_note_count:
        return [say.NOTES_RIGHT(where=where)]
    if not answer.wrong_notes:
        return [say.NOTES_WRONG_COUNT(count=answer.wrong_note_count)]
    messages = [say.NOTES_WRONG(cells=answer.wrong_notes)]
    if answer.solution:
        for name in answer.wrong_notes:
            cell, symbol = answer.layout.cell_named(name), answer.layout.symbol
            marks = list(map(symbol, answer.board.notes[cell]))
            messages.append(say.NOTE_SHOULD_BE(cell=name, right=symbol(answer.solution.digits[cell]), marks=marks))
    return messages


def _describe_progress(answer: Answer) -> Message:
    count, entered, open_cells = len(answer.layout.cells), len(answer.board.entered), answer.givens.digits.count(0)
    left = open_cells - entered
    if not entered or not answer.tells_entries:
        return say.CELLS_FILLED(filled=count - left, count=count, left=left)
    return say.PROGRESS(filled=entered, count=open_cells, percent=max(100 * entered // open_cells, 1), left=left)


def _describe_rating(answer: Answer) -> list[Message]:
    if not answer.difficulty:
        return []
    return [say.RATING(difficulty=answer.difficulty, rating=answer.rating, hardest=answer.hardest)]
