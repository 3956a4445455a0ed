"""Makes the screens that show an answer: a headline, further sentences, and the marks that go with them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...answers.answer import Answer
from ...outputs.overlays.mark import Mark
from ...reading import forms
from ...result import Result
from ...text.cautions import list_cautions
from ...text.english import count_noun, join_words, start_sentence
from ...text.sentences import list_findings
from .drawing import list_page_marks

Tone = Literal["plain", "good", "bad", "unsure", "hint"]

_TONES: dict[str | None, Tone] = {"complete": "good", "on_track": "good", "unsure": "unsure"}
_FIELD_REMEDY = "To enter a digit, pick its cell."
_INVITATION = "Pick a cell and a digit to play on. Nothing is given away until you ask."


@dataclass(frozen=True)
class Screen:
    """What the page shows at one time. The first of the `sentences` is the headline."""

    tone: Tone
    sentences: Sequence[str]
    marks: Sequence[Mark]


def show_answer(answer: Answer) -> list[Screen]:
    """Return the screens of a check, a hint or a solution. A hint has one for each of its steps."""
    findings = list_findings(answer)
    # The rating would crowd the headline.
    headline, label, rating = findings[0].partition(" Difficulty: ")
    if rating:
        findings = [headline, *findings[1:], label.lstrip() + rating]
    # Doubts are put as questions instead.
    cautions = list_cautions(replace(answer, doubts=()), offer_flags=False)
    hint = answer.hint
    if hint is None:
        return [Screen(_choose_tone(answer), findings + cautions, list_page_marks(answer))]
    if not hint.steps:
        return [Screen("hint", findings[:1], list_page_marks(answer))]
    premise = findings[1:2] if hint.from_notes else []
    return [
        Screen(
            "hint",
            [findings[0], f"{start_sentence(step.technique)}: {step.text}", *premise],
            list_page_marks(answer, index),
        )
        for index, step in enumerate(hint.steps)
    ]


def show_position(read: Result, ringed: Sequence[str], has_moved: bool) -> Screen:
    """Return the screen for when nothing is asked. It tells only what anyone can see, and the mistakes found before.

    `read` must list only the clashes that are to be shown.
    """
    # A settled tie says that the entry is right, so that waits for a check.
    repairs = tuple(each for each in read.repaired if "given" in (each.from_kind, each.to_kind))
    read = replace(read, repaired=repairs, ambiguous=())
    marks = list_page_marks(replace(read, puzzle="unique", mistakes=tuple(ringed)))
    clashing = {name for group in read.conflicts or () for name in group} - set(ringed)
    marks += [Mark("wash", "wrong", cell, meaning="clash") for cell in sorted(map(read.layout.cell_named, clashing))]
    warnings = [warning.replace(forms.REMEDY, _FIELD_REMEDY) for warning in read.warnings]
    cautions = [] if has_moved else [*list_cautions(replace(read, doubts=()), offer_flags=False), *warnings]
    clashes = list_clashes(read)
    if read.puzzle == "multiple":
        several = "So far the clues allow several solutions: one may be missing, or there may be extra rules."
        return Screen("unsure", [_count_digits(read), several, *clashes, *cautions], marks)
    if read.puzzle != "unique":
        return Screen("bad", [*list_findings(read), *cautions], marks)
    if ringed:
        headline = f"{count_noun(len(ringed), 'mistake')} still to mend: {join_words(ringed)}."
        return Screen("bad", [headline, *clashes], marks)
    if all(read.board.digits):
        return Screen("plain", ["The grid is full. Press Check to see how you did.", *clashes, *cautions], marks)
    if has_moved:
        return Screen("plain", [f"{count_noun(read.board.digits.count(0), 'cell')} to go.", *clashes], marks)
    return Screen("plain", [_count_digits(read), *clashes, *cautions, _INVITATION, *_list_rules(read)], marks)


def keep_clashes_of(read: Result, cells: Collection[int]) -> Result:
    """Keep the clashes among the clues, and those of some cells. Slips on the paper wait for a check."""
    layout = read.layout
    own, entered = set(layout.names(cells)), set(layout.names(read.board.entered))
    groups = [group for group in read.conflicts or () if own & set(group) or len(set(group) - entered) > 1]
    return replace(read, conflicts=tuple(groups))


def list_clashes(read: Result) -> list[str]:
    """Return a sentence for each clash that a reading lists."""
    rules = _list_rules(read)
    return [sentence for sentence in list_findings(replace(read, puzzle="unique")) if sentence not in rules]


def _list_rules(read: Result) -> list[str]:
    """Of a proper puzzle with no clash, nothing is found but its rules."""
    return list_findings(replace(read, puzzle="unique", conflicts=()))


def _count_digits(read: Result) -> str:
    clues, entries = sum(map(bool, read.givens.digits)), len(read.board.entered)
    counts = [count_noun(len(read.cages), "cage")] if read.cages else []
    if clues or not counts:
        counts.append(count_noun(clues, "clue"))
    if entries:
        counts.append(f"{entries} of your digits")
    return f"{'Read' if read.cells else 'Opened with'} {join_words(counts)}."


def _choose_tone(answer: Answer) -> Tone:
    if answer.command == "check":
        return _TONES.get(answer.verdict, "bad")
    if answer.mistakes or answer.puzzle in ("conflict", "unsolvable"):
        return "bad"
    return "unsure" if answer.exit_status else "good"
