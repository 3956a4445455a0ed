"""The rules against made-up evidence, so that each policy is tested at known odds."""

import json
from dataclasses import replace

import numpy as np
import pytest

import sudokulens
from sudokulens.answers.cautions import list_cautions
from sudokulens.outputs.terminal import draw_grid
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from sudokulens.reading.decoding.photo import decode_evidence
from tests.support import BLANK, MISPRINT, PUZZLE, SOLUTION, digits, puzzle, with_cells

from .evidence import ask, seen


def report(result):
    return draw_grid(result) + result.text()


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


def test_a_lone_entry_is_the_players_like_any_other():
    assert ask("check", seen(PUZZLE, r1c1={"e8": 0.999, "g8": 0.001})).entries.digits[0] == 8
    assert ask("check", seen(PUZZLE, r1c1={"e3": 0.999, "g3": 0.001})).mistakes == ("r1c1",)


def test_a_digit_set_in_a_blank_is_a_clue_where_the_puzzle_lacks_one_or_nobody_has_begun():
    lacking = seen(with_cells(BLANK, r1c3=5), with_cells(BLANK, r1c1=8))
    assert [ask("read", evidence, "r1c2=3").cells[1].kind for evidence in (lacking, seen(PUZZLE))] == ["given"] * 2


def test_one_cells_words_agree_with_its_verdict_when_only_counting():
    result = ask("check", seen(PUZZLE, r1c1={"e8": 0.95, "e3": 0.05}), cells=["r1c1"], reveal="count")
    assert result.exit_status == 0 and "r1c1 is right" in report(result)


def test_solve_tells_a_spoiled_full_grid_to_try_again():
    entries = "".join(digit if given == "." else "." for given, digit in zip(PUZZLE, SOLUTION, strict=True))
    assert "Winner" in report(ask("solve", seen(PUZZLE, entries)))
    assert "Please try again" in report(ask("solve", seen(PUZZLE, with_cells(entries, r1c1=3))))


def test_the_rules_confirm_a_given_whose_rival_clashes():
    assert ask("solve", seen(PUZZLE, r1c3={"g5": 0.7, "g6": 0.3})).doubtful == ()


def test_a_hopeless_picture_ends_within_the_budget_with_its_cells_named():
    unclear = {CLASSIC.name(cell): {f"g{d}": 1 / 9 for d in range(1, 10)} for cell in range(81) if PUZZLE[cell] != "."}
    assert set(ask("solve", seen(PUZZLE, **unclear)).doubtful) == set(unclear)


@pytest.mark.parametrize(
    ("odds", "verdict", "entry"),
    [
        ({"e3": 0.9999, "e8": 0.0001}, "mistakes", 3),
        ({"e3": 0.5, "e2": 0.4999, "e8": 0.0001}, "unsure", 3),
        ({"e3": 0.98, "e8": 0.02}, "unsure", 3),
        ({"e3": 0.94, ".": 0.06}, "unsure", 3),
        ({"e3": 0.99, "e8": 0.01}, "unsure", 3),
        ({"e3": 0.98, ".": 0.02}, "mistakes", 3),
        ({"e8": 0.6, "n": 0.4}, "unsure", 8),
        ({".": 0.55, "e3": 0.45}, "unsure", 0),
        ({".": 0.2, "e3": 0.8}, "unsure", 0),
        ({"e3": 0.6, "e8": 0.4}, "on_track", 8),
        ({"e8": 1}, "on_track", 8),
    ],
)
def test_only_a_near_tie_is_settled_towards_the_solution(odds, verdict, entry):
    result = ask("check", seen(PUZZLE, r1c1=odds))
    assert (result.verdict, result.entries.digits[0]) == (verdict, entry)
    assert result.mistakes == ("r1c1",) * (verdict == "mistakes")
    assert result.doubtful == ("r1c1",) * (verdict == "unsure")


def test_sure_mistakes_make_others_likelier():
    unclear = {"r1c1": {"e3": 0.99, "e8": 0.01}, "r1c2": {"e8": 0.85, "e3": 0.15}}
    alone = [ask("check", seen(PUZZLE, **{name: odds})) for name, odds in unclear.items()]
    assert [(result.mistakes, result.doubtful) for result in alone] == [((), ("r1c1",)), ((), ())]
    result = ask("check", seen(PUZZLE, with_cells(BLANK, r9c8=6, r9c9=6), **unclear))
    assert (result.mistakes, result.doubtful) == (("r1c1", "r9c8", "r9c9"), ("r1c2",))


def test_a_slip_into_a_look_alike_is_named_on_less_evidence_than_another():
    look_alike, other = ({f"e{digit}": 0.997, "e8": 0.003} for digit in (3, 6))
    assert [ask("check", seen(PUZZLE, r1c1=odds)).mistakes for odds in (look_alike, other)] == [("r1c1",), ()]


def test_strikes_side_by_side_may_be_a_line_across_the_page():
    assert ask("check", seen(PUZZLE, r1c1={"s": 1}, r1c2={"s": 1})).doubtful == ("r1c1", "r1c2")


def test_a_faint_sign_of_a_cover_counts_only_where_the_puzzle_lacks_a_clue():
    lacking = next(
        cell for cell in range(81) if solve(CLASSIC, digits(PUZZLE[:cell] + "." + PUZZLE[cell + 1 :])).ambiguous
    )
    faint = {".": 0.98, "x": 0.02}
    assert ask("check", seen(PUZZLE, **{CLASSIC.name(lacking): faint})).verdict == "unsure"
    assert ask("check", seen(PUZZLE, r1c1=faint)).verdict == "on_track"


def test_a_faulty_puzzle_and_an_unclear_photo_are_not_the_players_fault():
    entries = with_cells(BLANK, r1c1=9)
    assert ask("check", seen(MISPRINT, entries)).verdict == "bad_puzzle"
    assert ask("check", seen(MISPRINT, entries, r8c9={"x": 1})).verdict == "unsure"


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


def test_count_does_not_single_out_the_entry_that_looks_wrong():
    evidence = seen(PUZZLE, with_cells(BLANK, r9c9=6), r1c1={"e3": 0.98, "e8": 0.02}, r1c2={"e3": 0.98, "e8": 0.02})
    result = ask("check", evidence, reveal="count")
    assert (result.doubtful, result.mistake_count) == (("r1c1", "r1c2"), 1)
    assert "r9c9" not in json.dumps(result.to_dict()) + report(result) + "".join(list_cautions(result))


@pytest.mark.parametrize("odds", [0.6, 0.98])
def test_count_names_the_same_cells_whichever_way_an_entry_leans(odds):
    leanings = ({"e3": odds, "e8": 1 - odds}, {"e8": odds, "e3": 1 - odds})
    results = [ask("check", seen(PUZZLE, r1c1=leaning), reveal="count") for leaning in leanings]
    assert [(result.doubtful, result.repaired) for result in results] == [(("r1c1",), ())] * 2


def test_asking_about_one_cell_reports_no_other_entrys_repair():
    assert ask("check", seen(PUZZLE, r1c1={"e3": 0.6, "e8": 0.4}), cells=["r1c2"]).repaired == ()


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


def test_a_correction_settles_a_doubt_and_can_undo_a_repair():
    assert ask("solve", seen(PUZZLE, r1c1={".": 0.8, "g8": 0.2}), "r1c1=.").exit_status == 0
    assert ask("solve", seen(PUZZLE, r1c3={"g6": 0.7, "g5": 0.3}), "r1c3=6").puzzle == "conflict"


@pytest.mark.parametrize(
    ("correction", "kind"),
    [
        ("r1c1=8", "entry"),
        ("r1c1=8:given", "given"),
        ("r1c2=3", "entry"),
        ("r1c2=3:given", "given"),
        ("r1c1=.", "empty"),
    ],
)
def test_a_correction_keeps_the_kind_unless_told(correction, kind):
    result = ask("read", seen(PUZZLE, with_cells(BLANK, r1c1=3)), correction)
    assert result.cells[CLASSIC.cell_named(correction[:4])].kind == kind


def test_a_digit_set_among_pencil_marks_is_the_players_whatever_trace_of_print_they_have():
    result = ask("check", seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={".": 0.97, "g4": 0.03}), "r1c1=4")
    assert (result.puzzle, result.mistakes) == ("unique", ("r1c1",))


def test_a_clue_that_a_correction_takes_away_is_doubtful():
    evidence = seen(MISPRINT, r8c9={".": 0.7, "g3": 0.3})
    assert (ask("read", evidence).givens.digits[71], ask("read", evidence).doubtful) == (3, ())
    assert "r8c9" in ask("read", evidence, "r8c1=3:given").doubtful


def test_a_doubt_gives_its_reason_and_what_else_the_image_supports():
    result = ask("check", seen(PUZZLE, r1c1={"e3": 0.7, "e5": 0.26, "e8": 0.04}, r1c2={"x": 0.6, ".": 0.4}))
    assert result.doubts == (sudokulens.Doubt("r1c1", "entry", (5,)), sudokulens.Doubt("r1c2", "hidden", ()))
    assert result.to_dict()["doubts"][0] == {"cell": "r1c1", "reason": "entry", "alternatives": [5]}


def test_solve_words_a_doubtful_wrong_entry_as_uncertain():
    text = ask("solve", seen(PUZZLE, r1c1={"e3": 0.98, "e8": 0.02})).text()
    assert "You may have written 3" in text and "not 3" not in text


@pytest.mark.parametrize(("command", "options"), [("read", {}), ("check", {}), ("check", {"reveal": "count"})])
def test_count_names_the_same_cells_on_a_photo_and_on_its_saved_record(command, options):
    evidence = seen(PUZZLE, r1c1={"e8": 0.98, "e3": 0.02}, r1c2={"e4": 0.98, "e3": 0.02}, r1c4={"x": 1})
    saved = ask(command, evidence, **options).export("json").encode()
    again = sudokulens.check(saved, reveal="count")
    assert again.doubtful == ask("check", evidence, reveal="count").doubtful == ("r1c1", "r1c2", "r1c4")


def in_one_hand(evidence, *groups):
    """The same evidence, in which the cells of each group have much the same shape, and no others have."""
    likeness = np.full((81, 81), -10.0)
    for group in groups:
        cells = list(map(CLASSIC.cell_named, group))
        likeness[np.ix_(cells, cells)] = 5
    return replace(evidence, likeness=likeness)


def test_an_odd_form_is_learnt_from_the_cells_where_the_solution_has_it():
    nines = [CLASSIC.name(cell) for cell in range(81) if SOLUTION[cell] == "9" and PUZZLE[cell] == "."]
    evidence = seen(PUZZLE, **{name: {"e1": 0.97, "e9": 0.03} for name in nines})
    assert ask("check", evidence).doubtful == tuple(nines)
    result = ask("check", in_one_hand(evidence, nines))
    assert (result.verdict, str(result.entries).count("9")) == ("on_track", len(nines))


def test_a_slip_that_is_like_the_writers_other_digits_is_caught():
    ones, (seven, *_) = ([CLASSIC.name(c) for c in range(81) if SOLUTION[c] == d and PUZZLE[c] == "."] for d in "17")
    evidence = seen(PUZZLE, with_cells(BLANK, **dict.fromkeys(ones, 1)), **{seven: {"e1": 0.6, "e7": 0.4}})
    assert ask("check", evidence).verdict == "on_track"
    result = ask("check", in_one_hand(evidence, [*ones, seven]))
    assert seven in result.mistakes + result.doubtful and str(result.entries).count("1") == len(ones) + 1


def test_a_clue_whose_digit_is_a_guess_is_doubtful_though_the_puzzle_is_unique():
    result = ask("solve", seen(PUZZLE, r1c3={"g5": 0.47, "g6": 0.3, "g9": 0.23}))
    assert (result.puzzle, result.doubtful, result.exit_status) == ("unique", ("r1c3",), 3)


def test_a_faint_wrong_digit_is_not_dismissed_as_a_rubbing():
    assert ask("check", seen(PUZZLE, r1c1={".": 0.84, "e3": 0.16})).doubtful == ("r1c1",)


def test_the_rules_do_not_supply_a_covered_clue_from_a_trace():
    result = ask("check", seen(PUZZLE, r1c3={"x": 0.995, "g5": 0.005}))
    assert (result.givens.digits[2], result.puzzle, result.doubtful) == (0, "multiple", ("r1c3",))


def test_a_repair_does_not_turn_the_players_wrong_digit_into_the_answer():
    result = ask("solve", seen(MISPRINT, r8c9={"e8": 0.6, "g8": 0.3, "g3": 0.1}))
    assert result.board.digits[71] == 8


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


def test_a_puzzle_is_not_blamed_while_one_of_its_clues_is_unclear():
    result = ask("check", seen(with_cells(PUZZLE, r1c3=6), r1c3={"g6": 0.97, "g9": 0.03}))
    assert (result.verdict, result.doubtful) == ("unsure", ("r1c3",))


def test_a_crossed_out_digit_is_no_entry():
    result = ask("check", seen(PUZZLE, r1c1={"s": 1}))
    assert (result.verdict, str(result.entries), result.doubtful) == ("on_track", BLANK, ())


def test_unexplained_ink_leaves_the_verdict_open_but_not_the_solution():
    evidence = seen(PUZZLE, r1c1={"?": 0.8, "e8": 0.2})
    assert (ask("check", evidence).verdict, ask("check", evidence).doubts[0].reason) == ("unsure", "ink")
    assert ask("solve", evidence).exit_status == 0
    assert ask("check", evidence, "r1c1=8").verdict == "on_track"


def test_unexplained_ink_on_a_clue_makes_the_solution_unsure():
    evidence = seen(PUZZLE, r1c3={"?": 0.8, "g5": 0.2})
    assert ask("solve", evidence).exit_status == 3


def test_pencil_marks_are_recorded_corrected_and_make_no_verdict():
    notes = np.zeros((81, 9, 10))
    notes[:, :, 0] = 1
    for digit in (2, 4):
        notes[0, digit - 1] = np.eye(10)[digit]
    evidence = replace(seen(PUZZLE, r1c1={"n": 1}), notes=notes)
    result = ask("check", evidence)
    assert (result.notes, result.verdict) == ({"r1c1": "24"}, "on_track")
    assert ask("check", evidence, notes=True).wrong_notes == ("r1c1",)
    assert ask("read", evidence, "r1c1=28:notes").notes == {"r1c1": "28"}
    notes[0, 7, [0, 8]] = 0.9, 0.1
    assert ask("check", evidence, notes=True).wrong_notes == ()
