"""Makes the screen that shows an answer: a headline, further sentences, and the marks that go with them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...answers.answer import Answer
from ...answers.cautions import describe_repairs, list_cautions
from ...answers.findings import describe_clashes, describe_rules, list_findings
from ...outputs.overlays.mark import Mark
from ...result import Result
from ...text import findings
from ...text import page as say
from ...text.cautions import CORRECTION_MAY_BE_WRONG, DOUBTFUL, UNSEEN_RULES
from ...text.hints.rungs import describe_technique_rung
from ...text.message import Message, quote
from ...text.rules import UNIQUE_WITH_RULES
from .drawing import list_page_marks

Tone = Literal["plain", "good", "bad", "unsure", "hint"]

_TONES: dict[str | None, Tone] = {"complete": "good", "on_track": "good", "unsure": "unsure"}


@dataclass(frozen=True)
class Screen:
    """What the page shows at one time. The first of the `sentences` is the headline."""

    tone: Tone
    sentences: Sequence[Message]
    marks: Sequence[Mark]


def show_answer(answer: Answer) -> Screen:
    """Return the screen of a check, a solution, or one rung of a hint."""
    if hint := answer.hint:
        if hint.step_count == 1:
            answer = replace(answer, hint=replace(hint, step=None))
        return Screen("hint", _describe_hint(answer), list_page_marks(answer, 0))
    if answer.command == "check" and answer.mistakes is None:
        # Beside a count of mistakes, any cell that is marked or named would be taken for one of them.
        return Screen(_choose_tone(answer), _list_findings(answer), [])
    sentences = _list_findings(answer) + _list_cautions(answer)
    if answer.wrong_notes and not answer.mistakes:
        # The headline must tell what is wrong, even if the digits are on track.
        sentences.sort(key=lambda sentence: sentence.kind != findings.NOTES_WRONG)
        return Screen("bad", sentences, list_page_marks(answer))
    return Screen(_choose_tone(answer), sentences, list_page_marks(answer))


def show_one_of_several() -> Screen:
    """Return the screen for a grid that is full and keeps every rule, though its clues allow other solutions too."""
    return Screen("good", [say.WINNER_AMONG_SEVERAL(), say.OTHER_SOLUTIONS()], [])


def show_position(read: Result, ringed: Sequence[str], has_moved: bool) -> Screen:
    """Return the screen for when nothing is asked. It tells only what anyone can see, and the mistakes found before.

    `read` must list only the clashes that are to be shown.
    """
    # The repair of an entry tells whether it is right: the solution chose its digit, or it did not fit as a clue.
    repairs = tuple(each for each in read.repaired if each.is_of_clue)
    read = replace(read, repaired=repairs, ambiguous=())
    marks = list_page_marks(replace(read, puzzle="unique", mistakes=tuple(ringed)))
    clashing = {name for group in read.conflicts or () for name in group} - set(ringed)
    marks += [Mark("wash", "wrong", cell, meaning="clash") for cell in sorted(map(read.layout.cell_named, clashing))]
    cautions = [] if has_moved else [*_list_cautions(read), *map(quote, read.warnings)]
    clashes = describe_clashes(read)
    progress = say.CELLS_TO_GO(count=read.board.digits.count(0)) if has_moved else _count_digits(read)
    if read.puzzle == "multiple":
        return Screen("unsure", [progress, say.SEVERAL_SO_FAR(), *clashes, *cautions], marks)
    if read.puzzle != "unique":
        return Screen("bad", [*_list_findings(read), *cautions], marks)
    if ringed:
        return Screen("bad", [say.STILL_TO_MEND(count=len(ringed), cells=ringed), *clashes], marks)
    if all(read.board.digits):
        return Screen("plain", [say.GRID_FULL(), *clashes, *cautions], marks)
    if has_moved:
        return Screen("plain", [progress, *clashes], marks)
    return Screen("plain", [progress, *clashes, *cautions, say.INVITATION()], marks)


def add_doubts(screen: Screen, answer: Answer, cells: Collection[str]) -> Screen:
    """Say which of some cells are in doubt. A hint that rests on a misread clue may be wrong."""
    doubts = tuple(doubt for doubt in answer.doubts if doubt.cell in cells)
    warnings = [each for each in list_cautions(replace(answer, doubts=doubts)) if each.kind == DOUBTFUL]
    return replace(screen, sentences=[*screen.sentences, *warnings])


def add_suspect_corrections(screen: Screen, answer: Answer) -> Screen:
    """Name the corrections that may have spoilt the puzzle."""
    warnings = [each for each in list_cautions(answer) if each.kind == CORRECTION_MAY_BE_WRONG]
    return replace(screen, sentences=[*screen.sentences, *warnings])


def keep_clashes_of(read: Result, cells: Collection[int]) -> Result:
    """Keep the clashes among the clues, and those of some cells. Slips on the paper wait for a check."""
    layout = read.layout
    own, entered = set(layout.names(cells)), set(layout.names(read.board.entered))
    groups = [group for group in read.conflicts or () if own & set(group) or len(set(group) - entered) > 1]
    return replace(read, conflicts=tuple(groups))


def drop_repeats(sentences: Iterable[Message]) -> list[Message]:
    """Keep each sentence once, and name a clash once even if its cells share both a line and a box."""
    first_of: dict[object, Message] = {}
    for sentence in sentences:
        subject = sentence.facts["cells"] if sentence.kind == findings.REPEAT else sentence
        first_of.setdefault(subject, sentence)
    return list(first_of.values())


def drop_guess_at_rules(sentences: Sequence[Message]) -> list[Message]:
    """Leave out the guess that there may be extra rules if another sentence tells of them, since the panel is small."""
    if not any(each.kind in (UNIQUE_WITH_RULES, UNSEEN_RULES) for each in sentences):
        return list(sentences)
    guesses = (findings.SEVERAL_SOLUTIONS, say.SEVERAL_SO_FAR)
    return [say.SEVERAL_BEFORE_ADVICE() if each.kind in guesses else each for each in sentences]


def _describe_hint(answer: Answer) -> list[Message]:
    """The rung before has told the player where to look, so the rung that names the technique leads with that."""
    assert answer.hint
    steps = answer.hint.steps
    names_only_technique = bool(steps) and not (steps[0].cells or steps[0].removes)
    if names_only_technique:
        return describe_technique_rung(steps[0].technique, steps[0].phrases, answer.hint.from_notes)
    return _list_findings(answer)


def _list_findings(answer: Answer) -> list[Message]:
    """Leave out the rules, which stand under the puzzle's name."""
    rules = describe_rules(answer)
    return [finding for finding in list_findings(answer) if finding not in rules]


def _list_cautions(answer: Answer) -> list[Message]:
    """Return the repairs and any advice. Doubts are put as questions instead."""
    messages = describe_repairs(answer)
    if answer.advice:
        messages.append(quote(answer.advice))
    return messages


def _count_digits(read: Result) -> Message:
    clues, entries = sum(map(bool, read.givens.digits)), len(read.board.entered)
    counts = [say.CAGE_COUNT(count=len(read.cages))] if read.cages else []
    if clues or not counts:
        counts.append(say.CLUE_COUNT(count=clues))
    if entries:
        counts.append(say.ENTRY_COUNT(count=entries))
    return say.READ_FROM_PICTURE(counts=counts) if read.cells else say.OPENED_FROM_TEXT(counts=counts)


def _choose_tone(answer: Answer) -> Tone:
    if answer.command == "check":
        return _TONES.get(answer.verdict, "bad")
    if answer.mistakes or answer.puzzle in ("conflict", "unsolvable"):
        return "bad"
    return "unsure" if answer.exit_status else "good"
