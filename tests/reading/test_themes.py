"""An app's clues against its entries, on made-up evidence."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.games import take_wrong_turn
from models.training.synthetic.chance import Chance
from sudokulens.puzzle.layout import Layout
from sudokulens.puzzle.solver import solve
from sudokulens.reading.decoding.themes import measure_rarity
from sudokulens.reading.recognition.evidence import CellClass
from tests.large import load_puzzle
from tests.support import BLANK, PUZZLE, SOLUTION, with_cells

from .evidence import ask, report, seen
from .rulings import killer, seen_with_rules


def on_screen(entries, split, meanings):
    """Every digit is typeset. Those in `entries` have the log-odds `split` of a second style, and the rest -split."""
    board = "".join(given if entry == "." else entry for given, entry in zip(PUZZLE, entries, strict=True))
    log_odds = np.array([-split if entry == "." else split for entry in entries], float)
    return replace(seen(board), screen=np.ones(1), style_split=log_odds, style_meanings=np.array(meanings))


@pytest.mark.parametrize(("split", "meanings"), [(12, [0.9, 0.05, 0.05]), (-12, [0.9, 0.05, 0.05])])
def test_the_rules_decide_which_of_an_apps_styles_is_the_puzzle(split, meanings):
    entries = with_cells(BLANK, r1c1=8, r1c2=3, r9c9=6)
    result = ask("check", on_screen(entries, split, meanings))
    assert (str(result.givens), str(result.entries), result.mistakes) == (PUZZLE, entries, ("r9c9",))


def test_of_two_splits_the_one_that_leaves_a_proper_puzzle_is_taken():
    entries = with_cells(BLANK, r1c1=8, r1c2=3, r9c9=6)
    evidence = on_screen(entries, 9, [0.8, 0.15, 0.02, 0.02, 0.01])
    by_highlight = np.where(np.arange(81) // 27 == 1, 9.0, -9.0)
    result = ask("check", replace(evidence, style_split=np.stack([by_highlight, evidence.style_split])))
    assert (str(result.givens), result.mistakes, result.doubtful) == (PUZZLE, ("r9c9",), ())


def test_entries_in_a_typeface_that_looks_half_written_are_settled_by_their_style():
    unclear = {"r1c1": {"g8": 0.3, "e8": 0.7}, "r1c2": {"g3": 0.3, "e3": 0.7}}
    split = np.where(np.arange(81) < 2, 9.0, -9.0)
    evidence = replace(seen(PUZZLE, **unclear), style_split=split, style_meanings=np.array([0.98, 0.01, 0.01]))
    result = ask("check", evidence)
    assert (str(result.givens), result.doubtful) == (PUZZLE, ())


def test_on_paper_a_clue_does_not_become_an_entry_by_having_the_colour_of_the_handwriting():
    givens = with_cells(PUZZLE, r1c1=8)
    blanks = [cell for cell, given in enumerate(givens) if given == "."][:12]
    entries = "".join(SOLUTION[cell] if cell in blanks else "." for cell in range(81))
    split = np.where(np.isin(np.arange(81), [0, *blanks]), 9.0, -9.0)
    evidence = replace(seen(givens, entries), screen=np.array([0.02]), style_split=split)
    result = ask("check", replace(evidence, style_meanings=np.array([0.997, 0.001, 0.002])))
    assert (str(result.givens), str(result.entries)) == (givens, entries)


def test_a_small_apps_clues_are_not_thinned_out_because_fewer_would_do():
    givens = "12.4.41..1.34..1"
    split = np.where(np.isin(np.arange(16), [0, 3, 5, 9, 15]), 8.0, -8.0)
    evidence = replace(seen(givens), screen=np.ones(1), style_split=split, style_meanings=np.array([1e-4, 1e-4, 1]))
    result = ask("check", evidence)
    assert (str(result.givens), result.doubtful) == (givens, ())


def test_a_digit_of_unclear_style_is_the_players_if_the_other_clues_are_just_enough():
    givens = "..5...9.....8...3.....9.6...6....7.21....8....48.29.....2..1.94..1.452.63........"
    split = np.array([0.1] + [-9.0] * 80)
    evidence = replace(seen(with_cells(givens, r1c1=8)), screen=np.ones(1), style_split=split)
    result = ask("check", replace(evidence, style_meanings=np.array([0.998, 0.001, 0.001])))
    assert (str(result.givens), result.doubtful) == (givens, ())


def test_a_digit_that_cannot_be_an_apps_clue_is_named_though_its_style_is_like_one():
    evidence = on_screen(with_cells(BLANK, r1c1=8, r9c9=4), 12, [0.9, 0.05, 0.05])
    evidence.style_split[80] = -4
    assert ask("check", evidence).mistakes == ("r9c9",)


def test_a_mistake_under_a_highlight_is_singled_out_by_the_rules():
    evidence = on_screen(with_cells(BLANK, r9c9=4), 4, [0.02, 0.1, 0.88])
    evidence.style_split[80] = -8
    evidence.style_split[:9] = 0.7
    result = ask("check", evidence)
    assert (str(result.givens), result.mistakes) == (PUZZLE, ("r9c9",))


def test_two_styles_that_cannot_be_parted_are_doubted_and_not_passed_as_all_clues():
    evidence = on_screen(with_cells(BLANK, r1c1=8, r1c2=3), 8, [0.98, 0.01, 0.01])
    clues = [cell for cell, given in enumerate(PUZZLE) if given != "."]
    evidence.style_split[clues[::2]] = 8
    result = ask("check", evidence)
    assert result.puzzle == "unique" and {"r1c1", "r1c2"} <= set(result.doubtful_kind)


def test_in_an_app_with_one_style_a_lone_slip_is_named_and_never_becomes_a_clue():
    result = ask("check", on_screen(with_cells(BLANK, r9c9=6), 0, [0.01, 0.01, 0.98]))
    assert (str(result.givens), result.mistakes) == (PUZZLE, ("r9c9",))


def test_an_app_with_one_style_is_not_blamed_for_the_players_mistakes():
    evidence = on_screen(with_cells(BLANK, r1c1=5, r1c2=5, r9c9=6), 0, [0.01, 0.01, 0.98])
    evidence.style_split[:] = -8
    result = ask("check", evidence)
    assert result.verdict == "mistakes" and "cannot be told from the clues" in result.text()
    assert result.board.digits[80] == 6


def test_a_clue_that_may_be_misread_is_doubted_and_not_blamed_on_the_player():
    evidence = replace(seen(PUZZLE, r1c1={"g3": 0.999, "g8": 0.001}), screen=np.ones(1))
    evidence = replace(evidence, style_split=np.full(81, -6.0), style_meanings=np.array([0.3, 0.001, 0.699]))
    result = ask("check", evidence)
    assert "r1c1" in result.doubtful and not result.mistakes


def test_in_a_finished_game_the_few_digits_that_have_one_solution_are_the_clues():
    # The entries alone have one solution too, and the network leans towards them. No symmetry tells the two apart.
    givens = with_cells(PUZZLE, r1c1=8, r1c2=3)
    is_clue = np.array([mark != "." for mark in givens])
    evidence = replace(seen(SOLUTION), screen=np.ones(1), style_split=np.where(is_clue, 8.0, -8.0))
    result = ask("check", replace(evidence, style_meanings=np.array([0.6, 0.399, 0.001])))
    assert (str(result.givens), result.doubtful) == (givens, ())


@pytest.mark.parametrize("name", ["12x12", "16x16"])
def test_the_rarity_of_one_solution_is_near_what_chance_gives_in_a_large_grid(name):
    (board, solution), random, share, trials = load_puzzle(name), np.random.default_rng(0), 0.5, 300
    picks = (solution * (random.permutation(len(solution)) < share * len(solution)) for _ in range(trials))
    unique = sum(solve(board.layout, tuple(each.tolist())).standing == "unique" for each in picks)
    assert measure_rarity(share, board.layout.size) == pytest.approx(-np.log(unique / trials), abs=1)


def test_an_apps_clue_that_is_first_misread_does_not_pass_for_the_players_digit():
    # The cell is like the grid's other digits of its kind, which settles which digit it holds, but not whose it is.
    evidence, cell = on_screen(with_cells(BLANK, r1c1=8, r1c2=3), 12, [0.98, 0.01, 0.01]), PUZZLE.rindex("5")
    evidence.digits[cell] = 0.8 * np.eye(9)[5] + 0.2 * np.eye(9)[4] + 1e-9
    shown = np.array(list(with_cells(PUZZLE, r1c1=8, r1c2=3)))
    result = ask("check", replace(evidence, likeness=np.where(shown[:, None] == shown, 8.0, -8.0)))
    assert result.board.digits[cell] == 5
    assert result.givens.digits[cell] or result.layout.name(cell) in result.doubtful


def test_clear_styles_count_though_the_grid_hardly_looks_like_a_screen():
    entries = with_cells(BLANK, r1c1=8, r1c2=3)
    result = ask("check", replace(on_screen(entries, 8, [0.995, 0.001, 0.004]), screen=np.array([0.3])))
    assert (str(result.entries), result.doubtful) == (entries, ())


def test_a_key_in_the_midst_of_a_pop_up_keypad_is_doubted_and_not_accused():
    evidence = on_screen(with_cells(BLANK, r1c2=5), 8, [0.98, 0.01, 0.01])
    evidence.classes[[0, 9, 10]] = np.eye(len(CellClass))[CellClass.HIDDEN]
    result = ask("check", evidence)
    assert "r1c2" in result.doubtful and not result.mistakes


def test_clear_styles_are_believed_though_the_apps_puzzle_has_several_solutions():
    is_clue = np.arange(81) < 44
    evidence = replace(seen(SOLUTION), screen=np.ones(1), style_split=np.where(is_clue, 9.0, -9.0))
    result = ask("check", replace(evidence, style_meanings=np.array([0.2, 0.799, 0.001])))
    assert (str(result.givens), result.puzzle, result.doubtful) == (SOLUTION[:44] + "." * 37, "multiple", ())


def test_when_either_style_may_be_the_players_the_report_asks_for_one_digit_and_that_settles_it():
    # The digits of either style have one solution by themselves.
    is_clue = np.random.default_rng(1).permutation(81) < 40
    evidence = replace(seen(SOLUTION), screen=np.ones(1), style_split=np.where(is_clue, 9.0, -9.0))
    evidence = replace(evidence, style_meanings=np.array([0.45, 0.549, 0.001]))
    unsettled = ask("check", evidence)
    assert len(unsettled.doubtful) == 81 and "which style of digit is yours" in report(unsettled)
    settled = ask("check", evidence, f"r9c9={SOLUTION[80]}:entry")
    assert not settled.doubtful and "which style" not in report(settled)


SYMMETRIC = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."


def test_a_vague_split_is_not_searched_for_a_symmetric_puzzle_when_a_clear_one_has_none():
    givens = with_cells(SYMMETRIC, r1c1=4, r1c2=8)
    board = with_cells(givens, r2c2=6, r3c1=2, r4c1=5, r4c2=4)
    signs = np.where(np.array(list(givens)) == ".", 1.0, -1.0)
    evidence = replace(seen(board), screen=np.ones(1), style_split=np.stack([9 * signs, 1.2 * signs]))
    result = ask("check", replace(evidence, style_meanings=np.array([0.94, 0.05, 0.004, 0.004, 0.002])))
    assert str(result.givens) == givens


def test_an_app_that_draws_every_digit_alike_raises_no_question_about_their_kinds():
    board = "".join(SOLUTION[cell] if cell % 9 else PUZZLE[cell] for cell in range(81))
    split = np.random.default_rng(0).normal(0, 0.1, 81)
    evidence = replace(seen(board), screen=np.ones(1), style_split=split, style_meanings=np.array([0.3, 0.3, 0.4]))
    result = ask("check", evidence)
    assert (str(result.givens), result.doubtful) == (board, ())


def test_an_apps_clues_are_told_by_their_style_though_their_colour_makes_them_look_written():
    entries = with_cells(BLANK, r1c1=8, r1c2=3, r9c9=6)
    evidence = on_screen(entries, 12, [0.02, 0.97, 0.01])
    is_clue = np.array(list(PUZZLE)) != "."
    evidence.classes[is_clue, CellClass.PRINT], evidence.classes[is_clue, CellClass.HANDWRITING] = 0.4, 0.6
    result = ask("check", evidence)
    assert (str(result.givens), result.mistakes, result.doubtful) == (PUZZLE, ("r9c9",), ())


@pytest.mark.parametrize("seed", range(12))
def test_the_many_entries_after_a_wrong_turn_do_not_make_the_player_the_setter(seed):
    chance = Chance(f"wrong turn {seed}")
    entries = take_wrong_turn(chance, PUZZLE, SOLUTION)
    result = ask("check", on_screen(entries, 8, [0.95, 0.03, 0.02]))
    wrong = [cell for cell, entry in enumerate(entries) if entry not in (".", SOLUTION[cell])]
    assert (str(result.givens), result.mistakes, result.doubtful) == (PUZZLE, result.layout.names(wrong), ())


def check_killer_of_one_style(fills_cages, meanings):
    """Return typeset digits that fill eight cages or leave each one cell short, and the result of checking them."""
    board, solution = killer()
    cages = [cage.cells for cage in board.layout.cages if len(cage.cells) > 1][:8]
    filled = {cell for cells in cages for cell in (cells if fills_cages else cells[1:])}
    digits = "".join(str(digit) if cell in filled else "." for cell, digit in enumerate(solution))
    typeset = seen(digits)
    evidence = replace(seen_with_rules(board), classes=typeset.classes, digits=typeset.digits, screen=np.ones(1))
    evidence = replace(evidence, style_split=np.full(81, 9.0), style_meanings=np.array(meanings))
    return digits, ask("check", evidence)


@pytest.mark.parametrize("meanings", [[0.55, 0.01, 0.44], [0.001, 0.001, 0.998]])
def test_a_killers_digits_of_one_style_are_clues_if_they_leave_many_cages_one_cell_short(meanings):
    digits, result = check_killer_of_one_style(False, meanings)
    assert (str(result.givens), result.doubtful) == (digits, ())


def test_a_killers_digits_of_one_unclear_style_are_entries_if_they_fill_their_cages():
    digits, result = check_killer_of_one_style(True, [0.55, 0.01, 0.44])
    assert (str(result.entries), result.doubtful) == (digits, ())


def test_a_killers_digits_that_look_like_clues_are_asked_about_if_they_fill_their_cages():
    digits, result = check_killer_of_one_style(True, [0.001, 0.001, 0.998])
    assert str(result.entries) == digits
    assert result.doubtful


@pytest.mark.parametrize("rule", ["diagonal", "windoku"])
def test_clues_are_not_taken_for_entries_because_they_stand_on_the_shade_of_extra_units(rule):
    shaded = [cell for unit in Layout().with_rules([rule]).extra_units for cell in unit.cells]
    added = [cell for cell in shaded if PUZZLE[cell] == "."][:6]
    digits = "".join(SOLUTION[cell] if cell in added or cell not in shaded else PUZZLE[cell] for cell in range(72))
    digits += PUZZLE[72:]
    split = np.where(np.isin(np.arange(81), shaded), 9.0, -9.0)
    evidence = replace(seen(digits), screen=np.ones(1), style_split=split, style_meanings=np.array([0.9, 0.03, 0.07]))
    result = ask("check", evidence)
    assert (str(result.givens), result.doubtful) == (digits, ())
