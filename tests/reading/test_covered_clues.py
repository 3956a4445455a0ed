"""What can still be said of a grid while one of its clues is covered."""

from sudokulens.reading.decoding.photo import decode_evidence
from tests.support import BLANK, PUZZLE, SOLUTION, digits, with_cells

from .evidence import ask, seen


def test_the_rules_do_not_supply_a_covered_clue_from_a_trace():
    result = ask("check", seen(PUZZLE, r1c3={"x": 0.995, "g5": 0.005}))
    assert (result.givens.digits[2], result.puzzle, result.doubtful) == (0, "multiple", ("r1c3",))


RIGHT_ENTRIES = {"r1c1": 8, "r1c2": 3, "r2c1": 2, "r2c2": 9}


def hide_needed_clue(entries, **unclear):
    """Evidence in which a covered clue leaves the puzzle several solutions."""
    return seen(PUZZLE, entries, r1c3={"x": 1}, **unclear)


def test_an_entry_that_fits_no_solution_is_named_though_a_clue_is_covered():
    result = ask("check", hide_needed_clue(with_cells(BLANK, **RIGHT_ENTRIES, r5c5=4)))
    assert (result.puzzle, result.verdict, result.mistakes, result.doubtful) == (
        "multiple",
        "mistakes",
        ("r5c5",),
        ("r1c3",),
    )
    assert "there may be more" in result.text()


def test_an_entry_that_a_covered_clue_could_make_right_is_not_named():
    first, second = decode_evidence(hide_needed_clue(BLANK)).outcome.solutions
    other = first if second == digits(SOLUTION) else second
    entries = "".join(str(digit) if given == "." else "." for digit, given in zip(other, PUZZLE, strict=True))
    result = ask("check", hide_needed_clue(entries))
    assert (result.verdict, result.mistakes) == ("unsure", ())


def test_an_unclear_entry_is_only_doubted_when_a_clue_is_covered():
    unclear = {"e4": 0.95, f"e{SOLUTION[40]}": 0.05}
    result = ask("check", hide_needed_clue(with_cells(BLANK, **RIGHT_ENTRIES), r5c5=unclear))
    assert (result.verdict, result.mistakes, result.doubtful) == ("unsure", (), ("r1c3", "r5c5"))


def test_an_entry_that_fits_no_solution_is_doubted_though_a_large_cover_leaves_very_many():
    covered = {f"r{row}c{column}": {"x": 1} for row in (7, 8, 9) for column in range(1, 10)}
    result = ask("check", seen(PUZZLE, with_cells(BLANK, **RIGHT_ENTRIES, r5c5=PUZZLE[36:45].strip(".")[0]), **covered))
    assert set(result.doubtful) == {*covered, "r5c5"} and not result.mistakes
