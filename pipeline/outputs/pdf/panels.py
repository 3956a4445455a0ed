"""Lists what the PDF of a walkthrough shows: each picture's marks, with its sentences and its key."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...answers.answer import Answer
from ...answers.cautions import list_cautions
from ...answers.findings import describe_step
from ...puzzle.layout import Layout
from ...text import findings
from ...text import walkthrough as say
from ...text.hints.glossary import DEFINITIONS
from ..overlays.answer_marks import list_marks
from ..overlays.hint_marks import FOUND_EARLIER, Scene, list_scenes
from ..overlays.mark import Mark, Role, Shape, mark_notes
from .booklet import list_rule_captions

_MEANINGS: dict[tuple[Shape, Role], str] = {
    ("digit", "found"): say.FOUND(),
    ("line", "evidence"): say.AREA(),
    ("line", "crossing"): say.CROSSING(),
    ("band", "evidence"): say.SIGHTLINE(),
    ("band", "link"): say.GROUP(),
    ("arrow", "link"): say.FORCES(),
    ("dashed arrow", "link"): say.FORBIDS(),
    ("line", "link"): say.PAIRS(),
    ("dashed line", "link"): say.CLASHES(),
}
_MAX_SMALL_TEXT = 400
"""A step whose sentences have more letters than this is not squeezed in beside others."""


class Window(NamedTuple):
    """The rows and columns of a figure that a picture shows."""

    rows: range
    columns: range

    @classmethod
    def of_whole(cls, layout: Layout) -> "Window":
        """Return the window that shows every cell."""
        return cls(range(layout.height), range(layout.width))

    @property
    def side(self) -> int:
        """The cells along its longer side."""
        return max(len(self.rows), len(self.columns))

    def shows(self, layout: Layout, mark: Mark) -> bool:
        """Tell whether a mark lies wholly inside."""
        points = list(mark.points)
        if mark.cell is not None:
            row, column = layout.position(mark.cell)
            points.append((column + 0.5, row + 0.5))
        rows, columns = self
        return all(columns.start <= x <= columns.stop and rows.start <= y <= rows.stop for x, y in points)


class Panel(NamedTuple):
    """One picture and its words. A small one shares its row with others, and has its key on the first page."""

    heading: str
    paragraphs: Sequence[str]
    marks: Sequence[Mark]
    window: Window
    keys: Sequence[Mark] = ()
    is_small: bool = False


def list_panels(answer: Answer, warnings: Sequence[str]) -> list[Panel]:
    """Return the puzzle as the player has it, and then each step of the answer's hints."""
    # The grid is drawn afresh, so there is no ink to cover, and a digit that was set is like any other.
    clean = replace(answer, cells=None, sum_cells=(), corrected=(), pencil_marks=())
    # A hint may take a doubtful entry's cell for empty, so such an entry keeps its sign in every step.
    doubtful_entries = tuple(name for name in answer.doubtful if answer.layout.cell_named(name) in answer.board.entered)
    steps = list(_list_steps(replace(clean, doubtful=doubtful_entries, repaired=())))
    marks = [*mark_notes(answer.board, answer.layout.cells), *list_marks(replace(clean, hint=None))]
    keys = _list_keys([*marks, *(mark for step in steps if step.is_small for mark in step.marks)])
    paragraphs = [*warnings, *list_cautions(answer), *_introduce(answer)]
    return [Panel(say.START(), paragraphs, marks, Window.of_whole(answer.layout), keys), *steps]


def _introduce(answer: Answer) -> Iterator[str]:
    if rules := list_rule_captions(answer.layout):
        yield " ".join(rules)
    box_names = say.FIGURE_NAMES() if answer.layout.is_figure else say.BOX_NAMES()
    yield f"{say.CELL_NAMES()} {say.REGION_NAMES() if answer.regions else box_names}"
    yield say.TERMS()
    if answer.board.entered:
        yield say.ENTRIES()
    if answer.walkthrough and not answer.walkthrough[0].digit:
        yield say.DIGITS_LEFT_OUT()


def _list_steps(answer: Answer) -> Iterator[Panel]:
    """Yield a panel for each step. A technique is explained where it is first used."""
    explained = set()
    for index, scene in enumerate(list_scenes(answer)):
        # The names of the rows and columns are part of the grid that all pictures share.
        marks = [mark for mark in list_marks(answer, index) if mark.role != "heading"]
        window = _choose_window(answer.layout, marks)
        if answer.layout.is_figure:
            marks = [mark for mark in marks if window.shows(answer.layout, mark)]
        heading = _write_heading(answer, scene)
        if scene.step is None:
            yield Panel(heading, (), marks, window, is_small=True)
            continue
        step = scene.hint.steps[scene.step]
        paragraphs: list[str] = [describe_step(step)]
        if scene.hint.from_notes and scene.step == 0:
            paragraphs.insert(0, findings.FROM_NOTES())
        if step.technique not in explained and DEFINITIONS[step.technique] not in step.text:
            paragraphs.append(say.DEFINITION(definition=DEFINITIONS[step.technique]))
        explained.add(step.technique)
        if step.removes or step.diagram.links or len(step.text) > _MAX_SMALL_TEXT:
            yield Panel(heading, paragraphs, marks, window, _list_keys(mark for mark in marks if mark.shape != "digit"))
        else:
            yield Panel(heading, paragraphs, marks, window, is_small=True)


def _choose_window(layout: Layout, marks: Sequence[Mark]) -> Window:
    """Return the first grid that holds a whole step, or else the whole figure."""
    own = [mark for mark in marks if not _may_lie_anywhere(mark)]
    for top, left in layout.origins:
        window = Window(range(top, top + layout.size), range(left, left + layout.size))
        if all(window.shows(layout, mark) for mark in own):
            return window
    return Window.of_whole(layout)


def _may_lie_anywhere(mark: Mark) -> bool:
    """Tell whether a mark shows the state of the puzzle, and is no part of a step's argument."""
    return mark.shape in ("digit", "cover") or mark.role == "doubt" or mark.meaning == FOUND_EARLIER


def _write_heading(answer: Answer, scene: Scene) -> str:
    """Number the hint and the step as the text does. The last step also says what the hint comes to."""
    hint = scene.hint
    label = findings.NUMBERED_HINT(number=len(scene.earlier) + 1) if answer.walkthrough else findings.HINT()
    if scene.step is None:
        return findings.HINT_AT_AREA(label=label, area=hint.area)
    if len(hint.steps) > 1:
        label = findings.PART_OF_HINT(label=label, step=scene.step + 1, count=len(hint.steps))
    if hint.cell is None or scene.step < len(hint.steps) - 1:
        return label
    if hint.digit is None:
        return findings.HINT_AT_CELL(label=label, cell=hint.cell)
    return findings.HINT_AT_DIGIT(label=label, cell=hint.cell, digit=answer.layout.symbol(hint.digit))


def _list_keys(marks: Iterable[Mark]) -> list[Mark]:
    """Return one mark of each look and meaning. The area that an argument starts from comes first."""
    keys = {}
    for mark in sorted(marks, key=lambda mark: (mark.shape, mark.role) != ("line", "evidence")):
        if meaning := mark.meaning or _MEANINGS.get((mark.shape, mark.role)):
            keys[mark.shape, meaning] = replace(mark, meaning=meaning)
    return list(keys.values())
