"""The rules mend a clue that the image supports, and no other."""

import numpy as np
import pytest

import sudokulens
from sudokulens.answers.cautions import list_cautions
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from tests.support import BLANK, MISPRINT, PUZZLE, SOLUTION, digits, puzzle, with_cells

from .evidence import ask, seen


def test_a_supported_misreading_is_repaired_and_reported():
    result = ask("solve", seen(PUZZLE, r1c3={"g6": 0.7, "g5": 0.3}))
    assert (str(result.solution), result.doubtful, result.exit_status) == (SOLUTION, (), 0)
    assert result.to_dict()["repaired"] == [{"cell": "r1c3", "from": 6, "to": 5}]
    assert "--set r1c3=6:given" in list_cautions(result)[0].word("terminal")


def test_a_far_fetched_repair_is_also_doubtful():
    result = ask("solve", seen(PUZZLE, r1c3={"g6": 0.99, "g5": 0.01}))
    assert (result.doubtful, result.exit_status) == (("r1c3",), 3)


@pytest.mark.parametrize(("givens", "standing"), [(MISPRINT, "multiple"), (with_cells(PUZZLE, r1c3=6), "conflict")])
def test_a_clear_misprint_is_reported_as_it_stands(givens, standing):
    result = ask("solve", seen(givens))
    assert (str(result.givens), result.puzzle, result.repaired, result.solution) == (givens, standing, (), None)
    assert bool(result.ambiguous) == (standing == "multiple")


@pytest.mark.parametrize("command", ["solve", "check", "hint"])
def test_a_clear_picture_with_several_solutions_may_have_rules_that_are_not_known(command):
    text = ask(command, seen(MISPRINT, "1" + "." * 80)).text()
    assert "The fault is" not in text and text.index("rules that sudokulens does not know") < text.index("misread")


@pytest.mark.parametrize("odds", [{".": 0.8, "g8": 0.2}, {"e8": 0.8, "g8": 0.2}, {"x": 0.9, ".": 0.1}])
def test_one_solution_does_not_prove_the_reading(odds):
    result = ask("solve", seen(PUZZLE, r1c1=odds))
    assert (result.puzzle, result.doubtful, result.exit_status) == ("unique", ("r1c1",), 3)


def test_no_verdict_hangs_on_whether_a_right_digit_is_printed():
    result = ask("check", seen(PUZZLE, r1c1={"e8": 0.8, "g8": 0.2}))
    assert (result.verdict, result.doubtful) == ("on_track", ("r1c1",))


@pytest.mark.parametrize(("printed", "doubts"), [(0.6, 0), (0.998, 1)])
def test_in_a_symmetric_layout_the_opposite_cell_settles_print_or_handwriting(printed, doubts):
    givens, solution = puzzle(0)
    blank, *others = [cell for cell, given in enumerate(givens) if given == "."][:3]
    entries = with_cells(BLANK, **{CLASSIC.name(cell): solution[cell] for cell in others})
    odds = {f"g{solution[blank]}": printed, f"e{solution[blank]}": 1 - printed}
    result = ask("read", seen(givens, entries, **{CLASSIC.name(blank): odds}))
    assert (str(result.givens), [repair.to_kind for repair in result.repaired]) == (givens, ["entry"])
    assert len(result.doubtful) == doubts


def test_a_layout_with_plain_exceptions_may_have_one_more():
    givens, solution = puzzle(0)
    extra = {CLASSIC.name(cell): solution[cell] for cell in [cell for cell in range(40) if givens[cell] == "."][:3]}
    name, digit = next(iter(extra.items()))
    result = ask("read", seen(with_cells(givens, **extra), **{name: {f"g{digit}": 0.99, f"e{digit}": 0.01}}))
    assert str(result.givens) == with_cells(givens, **extra)


def test_two_neat_entries_that_look_like_print_are_told_by_the_symmetry_that_they_break_together():
    givens, solution = puzzle(0)
    blanks = [cell for cell, given in enumerate(givens) if given == "."]
    entries = with_cells(BLANK, **{CLASSIC.name(cell): solution[cell] for cell in blanks[:20]})
    neat = {CLASSIC.name(cell): {f"g{solution[cell]}": 0.99, f"e{solution[cell]}": 0.01} for cell in blanks[:2]}
    result = ask("read", seen(givens, entries, **neat))
    assert (str(result.givens), str(result.entries)) == (givens, entries)


def test_symmetry_does_not_invent_a_clue_that_the_printer_dropped():
    givens = puzzle(0, clues=50)[0]
    name, digit = next((CLASSIC.name(cell), mark) for cell, mark in enumerate(givens) if mark != ".")
    result = ask("read", seen(givens, **{name: {".": 0.99, f"g{digit}": 0.01}}))
    assert str(result.givens) == with_cells(givens, **{name: "."})


def test_a_clue_traced_over_in_pen_is_doubtful_until_someone_says():
    givens = puzzle(0, clues=50)[0]
    name, digit = next((CLASSIC.name(cell), mark) for cell, mark in enumerate(givens) if mark != ".")
    evidence = seen(givens, **{name: {f"e{digit}": 1}})
    assert (ask("read", evidence).doubtful, ask("read", evidence, f"{name}={digit}:entry").doubtful) == ((name,), ())


def test_the_rules_confirm_a_given_whose_rival_clashes():
    assert ask("solve", seen(PUZZLE, r1c3={"g5": 0.7, "g6": 0.3})).doubtful == ()


def test_the_rules_confirm_no_given_that_may_be_the_players_slip():
    evidence = seen(PUZZLE, r1c3={"g5": 0.56, "e5": 0.14, "g6": 0.24, "e6": 0.06})
    assert [(doubt.cell, doubt.reason) for doubt in ask("check", evidence).doubts] == [("r1c3", "clue")]


def test_a_hopeless_picture_ends_within_the_budget_with_its_cells_named():
    unclear = {CLASSIC.name(cell): {f"g{d}": 1 / 9 for d in range(1, 10)} for cell in range(81) if PUZZLE[cell] != "."}
    assert set(ask("solve", seen(PUZZLE, **unclear)).doubtful) == set(unclear)


def test_a_faulty_puzzle_and_an_unclear_photo_are_not_the_players_fault():
    entries = with_cells(BLANK, r1c1=9)
    assert ask("check", seen(MISPRINT, entries)).verdict == "bad_puzzle"
    assert ask("check", seen(MISPRINT, entries, r8c9={"x": 1})).verdict == "unsure"


def list_swapped_clues():
    """Yield each cell of a clue with each reading of the puzzle that has another digit there."""
    for cell in (CLASSIC.name(cell) for cell in CLASSIC.cells if PUZZLE[cell] != "."):
        readings = (with_cells(PUZZLE, **{cell: digit}) for digit in CLASSIC.digits)
        yield from ((cell, givens) for givens in readings if givens != PUZZLE)


ALL_RIGHT = "".join(digit if clue == "." else "." for clue, digit in zip(PUZZLE, SOLUTION, strict=True))


@pytest.mark.parametrize("standing", ["unique", "multiple", "unsolvable"])
def test_a_clue_that_the_entries_repeat_is_asked_about_however_clear_it_looks(standing):
    cell, givens = next(each for each in list_swapped_clues() if solve(CLASSIC, digits(each[1])).standing == standing)
    result = ask("check", seen(givens, ALL_RIGHT))
    assert (result.verdict, result.mistakes, str(result.givens)) == ("unsure", (), givens)
    assert [doubt.cell for doubt in result.doubts if doubt.reason == "clue"] == [cell]


def test_slips_that_repeat_a_clue_cast_no_doubt_on_it():
    result = ask("check", seen(PUZZLE, with_cells(ALL_RIGHT, r1c1=5, r1c2=5, r2c1=5)))
    assert (result.mistakes, result.doubtful) == (("r1c1", "r1c2", "r2c1"), ())


def test_nobody_is_accused_on_the_strength_of_a_doubtful_given():
    rivals = ((cell, d, with_cells(MISPRINT, **{CLASSIC.name(cell): d})) for cell in range(81) for d in range(1, 10))
    proper = [
        (cell, d, s)
        for cell, d, board in rivals
        if MISPRINT[cell] == "." and (s := solve(CLASSIC, digits(board)).solution)
    ]
    (cell, one, first), (_, other, second) = next(
        (a, b) for a in proper for b in proper if a[0] == b[0] and a[1] != b[1]
    )
    played = next(c for c in range(81) if c != cell and first[c] != second[c])
    evidence = seen(
        MISPRINT,
        with_cells(BLANK, **{CLASSIC.name(played): second[played]}),
        **{CLASSIC.name(cell): {f"g{one}": 0.6, f"g{other}": 0.4}},
    )
    result = ask("check", evidence)
    assert result.mistakes == () and result.givens.digits[cell] == other
    # An entry that is wrong either way is no evidence, and then the clue stays in doubt.
    third = next(digit for digit in CLASSIC.digits if digit not in (first[played], second[played]))
    evidence.digits[played] = np.eye(9)[third - 1] + 1e-9
    assert CLASSIC.name(cell) in ask("check", evidence).doubtful


def test_with_no_print_the_handwriting_is_the_puzzle():
    result = ask("solve", seen(BLANK, PUZZLE))
    assert (str(result.givens), str(result.entries), str(result.solution)) == (PUZZLE, BLANK, SOLUTION)


def test_a_neat_copy_that_half_passes_for_print_is_solved_whole():
    clues = [(CLASSIC.name(cell), mark) for cell, mark in enumerate(PUZZLE) if mark != "."]
    printed = [0.01] * 3 + [0.9] * (len(clues) - 3)
    odds = {name: {f"g{d}": p, f"e{d}": 1 - p} for (name, d), p in zip(clues, printed, strict=True)}
    result = ask("solve", seen(PUZZLE, **odds))
    assert (str(result.givens), result.doubtful) == (PUZZLE, ())
    # Where the print alone is a puzzle too, it looks the same as one that is just begun.
    begun = ask(
        "solve",
        seen(
            PUZZLE, **odds | {name: {f"g{d}": 0.9, f"e{d}": 0.1} for name, d in clues}, r1c1={"e8": 1}, r1c2={"e3": 1}
        ),
    )
    assert (str(begun.solution), "r1c1" in begun.doubtful_kind) == (SOLUTION, True)


def test_a_copy_with_one_digit_that_is_surely_handwritten_is_still_a_copy():
    clues = [(CLASSIC.name(cell), mark) for cell, mark in enumerate(PUZZLE) if mark != "."]
    printed = [1e-6] * 8 + [0.9] * (len(clues) - 8)
    odds = {name: {f"g{d}": p, f"e{d}": 1 - p} for (name, d), p in zip(clues, printed, strict=True)}
    assert str(ask("solve", seen(PUZZLE, **odds)).givens) == PUZZLE


def test_a_doubt_gives_its_reason_and_what_else_the_image_supports():
    result = ask("check", seen(PUZZLE, r1c1={"e3": 0.7, "e5": 0.26, "e8": 0.04}, r1c2={"x": 0.6, ".": 0.4}))
    assert result.doubts == (sudokulens.Doubt("r1c1", "entry", (5,)), sudokulens.Doubt("r1c2", "hidden", ()))
    assert result.to_dict()["doubts"][0] == {"cell": "r1c1", "reason": "entry", "alternatives": [5]}


def test_a_clue_whose_digit_is_a_guess_is_doubtful_though_the_puzzle_is_unique():
    result = ask("solve", seen(PUZZLE, r1c3={"g5": 0.47, "g6": 0.3, "g9": 0.23}))
    assert (result.puzzle, result.doubtful, result.exit_status) == ("unique", ("r1c3",), 3)


def test_a_repair_does_not_turn_the_players_wrong_digit_into_the_answer():
    result = ask("solve", seen(MISPRINT, r8c9={"e8": 0.6, "g8": 0.3, "g3": 0.1}))
    assert result.board.digits[71] == 8


def test_a_puzzle_is_not_blamed_while_one_of_its_clues_is_unclear():
    result = ask("check", seen(with_cells(PUZZLE, r1c3=6), r1c3={"g6": 0.97, "g9": 0.03}))
    assert (result.verdict, result.doubtful) == ("unsure", ("r1c3",))


def test_unexplained_ink_on_a_clue_makes_the_solution_unsure():
    evidence = seen(PUZZLE, r1c3={"?": 0.8, "g5": 0.2})
    assert ask("solve", evidence).exit_status == 3


def test_two_opposite_digits_that_may_both_be_clues_are_both_doubtful():
    givens, solution = puzzle(0)
    first, *others = [cell for cell, given in enumerate(givens) if given == "."][:15]
    pair = {CLASSIC.name(cell): solution[cell] for cell in (first, CLASSIC.opposite(first))}
    entries = with_cells(BLANK, **{CLASSIC.name(cell): solution[cell] for cell in others})
    odds = {name: {f"g{digit}": 0.55, f"e{digit}": 0.45} for name, digit in pair.items()}
    assert set(ask("read", seen(givens, entries, **odds)).doubtful) == set(pair)


def test_a_clue_stays_one_when_the_cell_opposite_is_covered():
    givens, solution = puzzle(0)
    entries = "".join(digit if given == "." else "." for given, digit in zip(givens, solution, strict=True))
    for cell in [cell for cell, given in enumerate(givens[:40]) if given != "."][:6]:
        odds = {CLASSIC.name(cell): {f"g{givens[cell]}": 0.97, f"e{givens[cell]}": 0.03}}
        odds[CLASSIC.name(CLASSIC.opposite(cell))] = {"x": 1}
        assert str(ask("read", seen(givens, entries, **odds)).givens)[cell] == givens[cell]
