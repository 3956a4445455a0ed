"""What is not one digit is read as no entry or asked about, and never passes for the right digit."""

import numpy as np
import pytest

import sudokulens
from benchmarks.retouching import FRAME, retouch
from benchmarks.scoring import Score
from benchmarks.truth import Truth, truths_of
from benchmarks.wear import wear_photo
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.recognition.evidence import CellClass, pool_evidence
from tests.support import PUZZLE, SOLUTION, outside_data, shot

from .evidence import ask, seen

ENTRIES = "".join(
    digit if given == "." and cell % 3 else "."
    for cell, (given, digit) in enumerate(zip(PUZZLE, SOLUTION, strict=True))
)
KINDS = {
    "two-candidates": 4,
    "next-page": 2,
    "bleed-through": 1,
    "typed-markup": 2,
    "screen-photo": 1,
    "half-erased": 2,
    "query-alone": 3,
    "paper-scrap": 2,
    "written-over": 2,
    "straddling": 1,
}
"""The kinds of fault in the outside data, with the number of pictures of each."""


def assert_right_or_doubted(source, truth):
    score = Score()
    score.add("picture", sudokulens.check(source).to_dict(), truth)
    faults = [score.counts[key] for key in ("refused", "silently wrong", "false accusations", "missed")]
    assert not any(faults), score.failures


@pytest.mark.parametrize(
    "kind", ["two candidates", "question mark", "rubbing", "overwriting", "straddling", "show-through", "scrap"]
)
def test_a_worn_cell_is_right_or_doubted(kind):
    taken = shot(PUZZLE, entries=ENTRIES)
    mesh = Mesh(taken.crossings[0], frame_of(taken.photo))
    assert_right_or_doubted(*wear_photo(Chance(kind), taken.photo, mesh, Truth(PUZZLE, ENTRIES), kind, drawn_script))


@pytest.mark.parametrize("name", [f"{kind}-{number + 1}" for kind, count in KINDS.items() for number in range(count)])
def test_on_real_paper_too(name):
    path = outside_data(f"faults/photos/{name}.jpg")
    assert_right_or_doubted(path, truths_of(path)[0])


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(("query-alone-1", "r5c4"), ("query-alone-2", "r7c5"), ("query-alone-3", "r6c2")),
        *(("two-candidates-1", "r7c2"), ("two-candidates-2", "r4c4"), ("two-candidates-3", "r4c8")),
        ("two-candidates-4", "r7c2"),
    ],
)
def test_a_query_or_a_pair_of_candidates_is_no_entry_and_nobody_has_won(name, cell):
    result = sudokulens.check(outside_data(f"faults/photos/{name}.jpg"))
    assert result.verdict in ("on_track", "unsure") and result.board.digits[result.layout.cell_named(cell)] == 0
    assert cell not in [repair.cell for repair in result.repaired]


def test_a_label_on_a_blank_is_noticed_and_a_clue_under_a_highlighter_is_read():
    taken = shot(PUZZLE)
    with retouch(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo))) as page:
        for cell, reach in ((40, 0.6), (2, 0.4)):
            x, y = (round(place) + FRAME.left - FRAME.cell for place in FRAME.centre(cell))
            patch = page[y - round(reach * FRAME.cell) :, x - round(reach * FRAME.cell) :]
            patch = patch[: round(2 * reach * FRAME.cell), : round(2 * reach * FRAME.cell)]
            patch[:] = (70, 200, 210) if cell == 40 else patch * np.array([0.35, 1, 1])
    result = sudokulens.check(taken.photo)
    assert (str(result.givens), result.doubtful) == (PUZZLE, ("r5c5",))


def test_one_crop_that_overlooks_a_cover_does_not_outvote_the_others():
    covered = seen(PUZZLE, r1c1={"x": 0.7, ".": 0.3})
    assert pool_evidence([seen(PUZZLE), covered, covered, covered]).classes[0, CellClass.HIDDEN] > 0.5


@pytest.mark.parametrize(("ghosts", "is_doubted"), [(8, True), (0, False)])
def test_faint_digits_are_not_taken_for_being_right_where_many_like_them_are_wrong(ghosts, is_doubted):
    blanks = [cell for cell in CLASSIC.cells if PUZZLE[cell] == "."]
    inks = {cell: {".": 0.22, f"e{SOLUTION[cell]}": 0.78} for cell in blanks[:3]}
    inks |= {cell: {".": 0.8, f"e{int(SOLUTION[cell]) % 9 + 1}": 0.2} for cell in blanks[3 : 3 + ghosts]}
    result = ask("check", seen(PUZZLE, **{CLASSIC.name(cell): ink for cell, ink in inks.items()}))
    assert [name in result.doubtful for name in CLASSIC.names(blanks[:3])] == [is_doubted] * 3
