"""Puzzles that were copied out by hand, in which only the pens and the rules say which digits are the player's."""

import json
from dataclasses import replace

import numpy as np
import pytest

import sudokulens
from benchmarks.hand_copies import photograph_copy
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script
from sudokulens.page.game.evidence import pack_evidence, unpack_evidence
from sudokulens.reading.decoding.pens import tell_pens_apart
from tests.reading.evidence import ask, scan_of, seen
from tests.support import BLANK, PUZZLE, SOLUTION

BLUE, BLACK, PENCIL = (0.5, -2, 0.6), (0.6, 0, 0), (-0.4, 0, 0)
BLANKS = [cell for cell, mark in enumerate(PUZZLE) if mark == "."]


def name(cell):
    return sudokulens.Layout().name(cell)


def play(count, wrong=()):
    """The first so many entries. Each wrong one repeats a clue of its row."""
    entries = {cell: SOLUTION[cell] for cell in BLANKS[:count]}
    for cell in wrong:
        entries[cell] = PUZZLE[cell // 9 * 9 :].lstrip(".")[0]
    return "".join(entries.get(cell, ".") for cell in range(81))


def copied(entries, copying_pen, playing_pen, **unclear):
    digits = "".join(entry if clue == "." else clue for clue, entry in zip(PUZZLE, entries, strict=True))
    inks = np.array([playing_pen if clue == "." else copying_pen for clue in PUZZLE])
    inks = inks + np.random.default_rng(0).normal(0, 0.12, inks.shape)
    return replace(seen(BLANK, digits, **unclear), inks=inks)


@pytest.mark.parametrize("pens", [(BLUE, PENCIL), (BLACK, PENCIL), (PENCIL, BLACK), (BLUE, BLACK), (BLACK, BLUE)])
@pytest.mark.parametrize("count", [6, 25, len(BLANKS)])
def test_a_second_pen_sets_the_entries_apart_whichever_is_paler_and_however_many_there_are(pens, count):
    entries = play(count, wrong=BLANKS[2:3])
    result = ask("check", copied(entries, *pens))
    assert (str(result.givens), str(result.entries)) == (PUZZLE, entries)
    assert (result.mistakes, result.doubtful) == ((name(BLANKS[2]),), ())


def test_the_clues_are_not_taken_for_the_entries_when_either_pen_alone_has_one_solution():
    result = ask("check", copied(play(len(BLANKS)), PENCIL, BLACK))
    assert (str(result.givens), result.verdict, result.doubtful) == (PUZZLE, "complete", ())


def test_an_unplayed_copy_with_one_retraced_digit_is_all_clues():
    evidence = copied(BLANK, BLACK, BLACK)
    evidence.inks[PUZZLE.index(PUZZLE.strip(".")[0]), 0] += 0.7
    result = ask("solve", evidence)
    assert (str(result.givens), str(result.solution), result.doubtful) == (PUZZLE, SOLUTION, ())


@pytest.mark.parametrize("neatest", [0.75, 0.85])
def test_a_neat_copy_that_lacks_some_clues_draws_no_question_about_its_less_neat_digits(neatest):
    # With no 1 and no 2 among them, these digits have several solutions.
    clues = [cell for cell in range(81) if cell not in BLANKS[14:] and SOLUTION[cell] not in "12"]
    neatness = zip(clues, np.linspace(0.3, neatest, len(clues)), strict=True)
    cells = {name(cell): {f"g{SOLUTION[cell]}": neat, f"e{SOLUTION[cell]}": 1 - neat} for cell, neat in neatness}
    result = ask("solve", seen(BLANK, **cells))
    assert (result.puzzle, str(result.entries), result.doubtful) == ("multiple", BLANK, ())


def test_uneven_pressure_on_one_pen_is_not_two_pens():
    inks = np.random.default_rng(0).normal(0, 0.1, (81, 3))
    inks[:, 0] += np.linspace(-0.4, 0.4, 81)
    assert tell_pens_apart(inks, np.ones(81, bool)).two < 0.01


def test_in_one_pen_the_repeated_digits_that_do_not_fit_are_named_and_not_those_that_they_repeat():
    wrong = [BLANKS[2], BLANKS[30]]
    result = ask("check", copied(play(40, wrong), BLUE, BLUE))
    assert (result.mistakes, result.doubtful) == (tuple(map(name, wrong)), ())


def test_in_one_pen_a_slip_that_looks_a_little_like_the_right_digit_is_not_mended():
    cell = BLANKS[2]
    entries = play(40, [cell])
    unclear = {name(cell): {f"e{entries[cell]}": 0.96, f"e{SOLUTION[cell]}": 0.04}}
    result = ask("check", copied(entries, BLUE, BLUE, **unclear))
    assert str(result.entries)[cell] == entries[cell] and name(cell) in (*result.mistakes, *result.doubtful)


def test_in_one_pen_a_clash_among_few_digits_is_blamed_on_neither_alone():
    result = ask("check", copied(play(3, BLANKS[2:3]), BLUE, BLUE))
    assert str(result.entries) == BLANK and name(BLANKS[2]) in result.mistakes and len(result.mistakes) > 1


@pytest.mark.parametrize("count", [5, 40])
def test_in_one_pen_a_digit_that_is_rubbed_out_later_is_not_put_back_as_a_clue(count):
    earlier, later = (scan_of(copied(play(each), BLUE, BLUE)) for each in (count, count - 1))
    result, erased = sudokulens.check(later, since=earlier), BLANKS[count - 1]
    assert (result.board.digits[erased], result.changed, result.filled) == (0, (name(erased),), ())


def test_in_an_app_with_one_style_a_digit_that_is_taken_back_later_is_not_put_back_as_a_clue():
    earlier = "".join(SOLUTION[cell] if cell in BLANKS[:40] else PUZZLE[cell] for cell in range(81))
    later = earlier[: BLANKS[0]] + "." + earlier[BLANKS[0] + 1 :]
    result = sudokulens.check(scan_of(seen(later)), since=scan_of(seen(earlier)))
    assert (str(result.givens), result.changed) == (later, (name(BLANKS[0]),))


def test_in_one_pen_a_count_or_another_cell_s_verdict_does_not_show_which_digit_is_wrong():
    evidence = copied(play(40, BLANKS[2:3]), BLUE, BLUE)
    counted, judged = ask("check", evidence, reveal="count"), ask("check", evidence, cells=[name(BLANKS[0])])
    assert counted.mistake_count == 1
    for result in (counted, judged):
        assert str(result.entries) == BLANK and {cell.kind for cell in result.cells} == {"given", "empty"}


def test_in_one_pen_a_saved_count_does_not_turn_a_doubtful_digit_into_a_mistake(tmp_path):
    cell = BLANKS[2]
    entries = play(40, [cell])
    unclear = {name(cell): {f"e{entries[cell]}": 0.9, f"e{SOLUTION[cell]}": 0.1}}
    counted = ask("check", copied(entries, BLUE, BLUE, **unclear), reveal="count")
    record = tmp_path / "count.json"
    record.write_text(json.dumps(counted.to_dict()))
    result = sudokulens.check(record)
    assert (result.verdict, result.mistakes, result.doubtful) == ("unsure", (), (name(cell),))


def test_in_one_pen_the_progress_counts_every_digit():
    filled = 81 - len(BLANKS) + 40
    assert f"{filled} of 81 cells are filled" in ask("check", copied(play(40, BLANKS[2:3]), BLUE, BLUE)).text()


def test_in_one_pen_a_correction_that_clashes_is_not_blamed_on_the_setter():
    second_slip = f"{name(BLANKS[30])}={play(40, BLANKS[30:31])[BLANKS[30]]}"
    result = ask("check", copied(play(40, BLANKS[2:3]), BLUE, BLUE), second_slip)
    assert result.verdict == "mistakes" and name(BLANKS[30]) in result.mistakes


def test_a_slip_is_named_although_the_pen_was_changed_only_later_in_the_game():
    evidence = copied(play(40, BLANKS[2:3]), BLUE, BLUE)
    evidence.inks[BLANKS[25:40]] = PENCIL
    result = ask("check", evidence)
    assert (result.mistakes, result.doubtful) == ((name(BLANKS[2]),), ())


def test_clues_in_two_pens_are_all_clues_if_the_puzzle_needs_them():
    evidence = copied(BLANK, BLUE, BLUE)
    evidence.inks[60:] = BLACK
    result = ask("solve", evidence)
    assert (str(result.givens), result.doubtful) == (PUZZLE, ())


@pytest.mark.parametrize("cell", [cell for cell in range(0, 81, 5) if cell not in BLANKS])
def test_a_miscopied_clue_does_not_raise_a_question_about_every_digit(cell):
    miscopied = {name(cell): {f"e{int(PUZZLE[cell]) % 9 + 1}": 1}}
    result = ask("check", copied(play(20), BLUE, PENCIL, **miscopied))
    assert result.verdict != "on_track" and len(result.doubtful) < 9


def test_the_pens_are_kept_with_a_page_s_stored_evidence():
    evidence = unpack_evidence(pack_evidence(copied(play(25), BLUE, PENCIL)))
    assert str(ask("check", evidence).entries) == play(25)


@pytest.mark.parametrize("pens", [1, 2])
def test_a_photographed_copy_has_its_slip_named(pens):
    photo, truth = photograph_copy(Chance("a copy"), drawn_script, pens, slips=1)
    result = sudokulens.check(photo)
    assert (str(result.givens), set(result.mistakes)) == (truth.givens, truth.find_slips())
