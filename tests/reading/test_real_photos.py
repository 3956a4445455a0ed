"""The targets on real photos, as regression tests. docs/figures.md has the measured figures."""

import pytest

import sudokulens
from benchmarks.accuracy import score_folder
from benchmarks.other_rules import score_variants
from tests.support import outside_data, program

pytestmark = pytest.mark.slow

AT_LEAST = {
    "newspaper": {"exact": 40},
    "newspaper-hard": {"exact": 21},
    "wild": {"exact": 42},
    "pages": {"exact": 7},
    "no-sudoku": {"refused": 9},  # The other two are 6x6 sudokus.
    "unusual": {"exact": 8},
    "apps": {"exact": 22, "notes exact": 320},
    "more-apps": {"exact with no question": 14},
    "full-size": {"exact": 3},
    "hand-copied": {"exact": 2},
    "pencil": {"exact": 28},
    "writers": {"exact": 18, "givens exact": 23},
    "newspaper-filled": {"exact": 38},
    "mistakes": {"named": 40},
}
MOST_UNSURE = {"pencil": 3, "newspaper-filled": 4, "writers": 4}
PRINTED = ("newspaper", "newspaper-hard", "wild")


@pytest.mark.parametrize("name", AT_LEAST)
def test_the_built_in_reader(name):
    score = score_folder(outside_data(f"photos/eval/{name}"))
    counts, report = score.counts, "\n".join([score.summary(), *score.failures])
    assert all(counts[key] >= least for key, least in AT_LEAST[name].items()), report
    assert counts["silently wrong puzzle"] == counts["missed"] == 0 and counts["false accusations"] <= 1, report
    assert counts["silently wrong"] == 0, report
    assert counts["entries right"] >= 0.98 * counts["entries"], report
    if name in MOST_UNSURE:
        assert counts["unsure"] <= MOST_UNSURE[name], report
    if name in PRINTED:
        assert counts["exact with doubts"] <= counts["exact"] / 10, report


def test_a_solved_16x16_has_the_clues_of_its_unsolved_picture():
    # The small symbols are the clues, although the picture's label has them as the entries.
    solved = sudokulens.check(outside_data("photos/eval/large/felsenhower-16x16-hex-solved.png"))
    unsolved = sudokulens.read(outside_data("photos/eval/lookalikes/felsenhower-16x16-riddle.png"))
    pairs = enumerate(zip(solved.givens.digits, unsolved.givens.digits, strict=True))
    differing = solved.layout.names(cell for cell, (read, true) in pairs if read != true)
    assert solved.verdict == "complete" and set(differing) <= set(solved.doubtful) and len(solved.doubtful) <= 1


def test_tesseract_alone():
    program("tesseract")
    counts = score_folder(outside_data("photos/eval/newspaper"), "tesseract").counts
    assert counts["exact"] >= 30 and counts["silently wrong puzzle"] == 0


@pytest.mark.parametrize(("name", "least"), [("killer", 28), ("jigsaw", 14), ("extra-units", 8), ("small", 13)])
def test_variants_are_solved_with_no_flag(name, least):
    counts, remarks = score_variants(outside_data(f"photos/eval/{name}"))
    assert counts["solved"] >= least and not counts["silently wrong"], remarks


def test_no_lookalike_is_solved_under_a_rule_that_it_lacks():
    counts, remarks = score_variants(outside_data("photos/eval/lookalikes"))
    assert counts.total() and not counts["solved under rules that it lacks"], remarks
