"""What Python replies to the page's moves and questions, without a browser."""

import json
import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pytest

import sudokulens
from benchmarks.clients import write_request
from sudokulens import Board, Doubt
from sudokulens.inputs.pages import Page
from sudokulens.page.game.evidence import pack_evidence, unpack_evidence
from sudokulens.page.game.redrawing import redraw
from sudokulens.page.game.replies import reply_to
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.units import Cage
from sudokulens.reading.decoding.reading import Repair
from sudokulens.reading.recognition.evidence import CellClass
from tests.support import HALF_FINISHED, IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, with_cells

from .asking import ask, marks, open_one, words


@pytest.fixture(scope="module")
def photo():
    return open_one(HALF_FINISHED.read_bytes())


@pytest.fixture(scope="module")
def typed():
    return open_one(PUZZLE.encode())


def test_evidence_comes_back_bit_for_bit():
    evidence = sudokulens.scan(HALF_FINISHED).content
    back = unpack_evidence(json.loads(json.dumps(pack_evidence(evidence))))
    for field in fields(evidence):
        assert np.array_equal(getattr(back, field.name), getattr(evidence, field.name))


def test_questions_and_corrections_read_no_pixels_and_agree_with_the_api(photo, monkeypatch):
    scan = sudokulens.scan(HALF_FINISHED)
    (slip,) = scan.check().mistakes
    monkeypatch.setattr(Page, "load", None)
    assert words(ask(photo, ask="check")).startswith(scan.check().text().splitlines()[0])
    assert ask(photo, [f"{slip}=."])["record"] == scan.corrected(f"{slip}=.").read().to_dict() | {"source": None}


@pytest.mark.parametrize("damage", [{"format": 99}, {"arrays": {}}, {"arrays": "text"}])
def test_without_usable_evidence_the_record_gives_the_same_verdict(photo, damage):
    damaged = photo | {"evidence": photo["evidence"] | damage}
    assert ask(damaged, ask="check")["rings"] == ask(photo, ask="check")["rings"] != {}


def test_a_correction_that_the_record_holds_is_not_made_again(typed):
    request = write_request(typed, ["r1c1=9:given", "r1c2=3:given"]) | {"recorded": 1}
    assert reply_to(request)["record"]["givens"] == with_cells(PUZZLE, r1c2=3)


def test_a_move_is_the_players_and_never_changes_a_clue(typed):
    reply = ask(typed, moves={"r1c1": 2, "r1c3": 1}, ask="check")
    assert reply["rings"] == {"r1c1": 2} and reply["record"]["givens"] == PUZZLE


def test_a_move_settles_a_doubtful_entry_but_not_a_doubtful_clue():
    doubts = [{"cell": "r1c1", "reason": "entry", "alternatives": [3]}]
    doubts.append({"cell": "r1c4", "reason": "hidden", "alternatives": []})
    record = sudokulens.read(Board.parse(IN_PROGRESS)).to_dict() | {"doubtful": ["r1c1", "r1c4"], "doubts": doubts}
    puzzle = {"record": record, "evidence": None}
    assert [doubt["cell"] for doubt in ask(puzzle)["doubts"]] == [3, 0]
    assert [doubt["cell"] for doubt in ask(puzzle, moves={"r1c1": 8, "r1c4": 4})["doubts"]] == [3]


def test_rings_stay_on_untouched_mistakes_and_a_new_digit_is_not_judged_unasked(typed):
    moves = {"r1c1": 2, "r1c2": 7, "r9c9": 7}
    rings = ask(typed, moves=moves, ask="check")["rings"]
    reply = ask(typed, moves=moves | {"r1c1": 4}, rings=rings)
    assert rings == moves and [mark["cell"] for mark in marks(reply, "ring")] == [1, 80]


def test_looking_and_counting_tell_nothing_of_where_a_mistake_is():
    # Both entries in r9c9 clash with a clue, each with another one.
    first, second = (open_one((IN_PROGRESS[:-1] + wrong).encode()) for wrong in "63")
    for question in ({}, {"ask": "check", "reveal": "count"}):
        replies = [ask(puzzle, **question) | {"record": None} for puzzle in (first, second)]
        assert replies[0] == replies[1] and not replies[0]["screen"]["marks"]


def test_counting_marks_no_cell_that_is_only_hard_to_read():
    doubt = {"cell": "r1c1", "reason": "entry", "alternatives": [3]}
    record = sudokulens.read(Board.parse(IN_PROGRESS)).to_dict() | {"hard_to_read": [doubt]}
    reply = ask({"record": record, "evidence": None}, ask="check", reveal="count")
    assert words(reply).startswith("1 mistake.") and reply["screen"]["marks"] == [] and list_mentions(reply) == {}


def test_the_lower_grades_of_a_hint_hold_no_digit(typed):
    *lower, digits = (ask(typed, ask="hint", reveal=grade) for grade in ("where", "technique", "how", "digits"))
    assert len({*map(words, lower), words(digits)}) == 4
    right = int(SOLUTION[CLASSIC.cell_named(digits["hint"]["cell"])])
    assert digits["hint"]["digit"] == right == marks(digits, "digit")[0]["digit"]
    for reply in lower:
        assert reply["hint"]["digit"] is None and not marks(reply, "digit") and SOLUTION not in json.dumps(reply)


def test_any_of_several_solutions_wins_unless_it_breaks_a_rule():
    puzzle = open_one(("." * 27 + SOLUTION[27:]).encode())
    moves = dict(zip(CLASSIC.names(CLASSIC.cells), map(int, SOLUTION), strict=True))
    for question in ("look", "check"):
        reply = ask(puzzle, moves=moves, ask=question)
        assert reply["is_won"] and words(reply).startswith("Winner!")
        assert not ask(puzzle, moves=moves | {"r1c1": 2}, ask=question)["is_won"]


def test_a_check_names_a_clash_though_the_puzzle_has_several_solutions():
    puzzle = open_one(("+5.+5" + "." * 24 + SOLUTION[27:]).encode())
    clash = "Row 1 has more than one 5: r1c1 and r1c3."
    told = words(ask(puzzle, ask="check"))
    assert "several solutions" in told and clash in told
    for question in ({"ask": "look"}, {"ask": "check", "reveal": "count"}, {"ask": "check", "cell": "r2c5"}):
        assert clash not in words(ask(puzzle, moves={"r2c5": 1}, **question))


def test_pasted_clues_that_clash_are_marked_and_named_first():
    reply = ask(open_one(with_cells(PUZZLE, r1c4=5).encode()))
    assert [mark["cell"] for mark in marks(reply, "wash")] == [2, 3]
    assert words(reply).startswith("Not solvable: a digit is repeated. Row 1 has more than one 5")


def test_two_cells_that_clash_in_a_row_and_in_a_box_are_named_once(typed):
    for question in ("look", "check"):
        told = words(ask(typed, moves={"r1c1": 5}, ask=question))
        assert "Row 1 has more than one 5: r1c1 and r1c3." in told and told.count("r1c1 and r1c3") == 1


def test_a_drawn_layout_takes_back_the_repairs_that_the_old_rules_made():
    reading = replace(sudokulens.scan(Board.parse(PUZZLE)).reading, repairs=(Repair("r1c3", 6, 5, "given", "given"),))
    cages = [{"sum": 11, "cells": ["r1c1", "r1c2"]}]
    puzzle = redraw(reading, {"rules": ["killer"], "box": [3, 3], "regions": None, "cages": cages})
    assert (puzzle.board.digits[2], puzzle.doubts) == (6, (Doubt("r1c3", "clue", (5,)),))
    assert puzzle.board.layout.cages == (Cage(11, (0, 1)),)


def test_the_solution_tells_the_correction_from_the_mistake():
    reply = ask(open_one(IN_PROGRESS.encode()), ask="solve")
    shown = [(mark["role"], mark["digit"] or mark["text"]) for mark in reply["screen"]["marks"] if mark["cell"] == 80]
    assert shown == [("paper", ""), ("found", 5), ("wrong", "6")]


def test_a_full_grid_that_is_right_wins_unasked(typed):
    moves = dict(zip(CLASSIC.names(CLASSIC.cells), map(int, SOLUTION), strict=True))
    assert ask(typed, moves=moves)["is_won"] and not ask(typed, moves=moves | {"r1c1": 2})["is_won"]
    assert ask(typed, moves=moves, ask="hint", reveal="where")["is_won"]
    assert ask(typed, moves=moves, ask="solve")["is_won"]


@pytest.mark.parametrize(("doubt", "is_told"), [(("r1c3", "clue"), True), (("r1c1", "entry"), False)])
def test_a_hint_says_when_it_rests_on_a_doubtful_clue(doubt, is_told):
    cell, reason = doubt
    doubts = {"doubtful": [cell], "doubts": [{"cell": cell, "reason": reason, "alternatives": [2]}]}
    record = sudokulens.read(Board.parse("+8" + PUZZLE[1:])).to_dict() | doubts
    reply = ask({"record": record, "evidence": None}, ask="hint", reveal="where")
    assert reply["hint"] and (f"Doubtful: {cell}" in words(reply)) == is_told


def test_pencil_marks_that_are_made_on_the_page_are_judged_whatever_is_faint_on_the_paper(photo):
    cell, right = 1, 8
    evidence = unpack_evidence(photo["evidence"])
    evidence.notes[cell, right - 1, right] = 0.1
    request = write_request(photo | {"evidence": pack_evidence(evidence)}, ask="check", notes=True)
    reply = reply_to(request | {"moves": {CLASSIC.name(cell): {"digit": 0, "notes": "25"}}})
    assert "leave out the right digit in r1c2" in words(reply)


def list_mentions(reply):
    pieces = (piece for sentence in reply["screen"]["sentences"] for piece in sentence)
    return {piece["text"].lower(): piece["cells"] for piece in pieces if piece["cells"]}


def test_names_in_a_sentence_come_with_their_cells(typed):
    named = {str(unit): list(unit.cells) for unit in CLASSIC.units} | {CLASSIC.name(c): [c] for c in CLASSIC.cells}
    clashing = ask(typed, moves={"r1c1": int(PUZZLE[:9].replace(".", "")[0])})
    for reply in (clashing, ask(typed, ask="hint", reveal="where"), ask(typed, ask="hint", reveal="digits")):
        mentions = list_mentions(reply)
        assert mentions and all(cells == named[text] for text, cells in mentions.items())
    assert {"row 1", "r1c1"} <= set(list_mentions(clashing))


def test_the_first_format_keeps_everything_and_the_others_say_what_they_drop(typed):
    request = write_request(typed, moves={"r1c1": 8}, ask="copy")
    request["moves"]["r1c2"] = {"digit": 0, "notes": "37"}
    first, *others = reply_to(request)["formats"]
    board = Board.parse(first["text"])
    assert (board.entered, board.notes[1], first["losses"]) == ({0}, (3, 7), ())
    (loss,) = next(each["losses"] for each in others if each["name"] == "line")
    assert "the entries" in loss and loss.endswith("f-puzzles link or JSON record.")


@pytest.mark.parametrize(
    "change",
    [
        {"record": {"givens": "12"}},
        {"corrections": ["nonsense"]},
        {"moves": {"r1c1": {"digit": 10, "notes": ""}}},
        {"moves": {"r0c0": {"digit": 1, "notes": ""}}},
        {"moves": []},
        {"rules": ["killer"]},
        {"question": {"ask": "erase"}},
        {"question": {"ask": "hint", "reveal": "all"}},
    ],
    ids=str,
)
def test_a_bad_request_gets_a_message(typed, change):
    with pytest.raises(sudokulens.SudokuLensError, match=r"\w+"):
        reply_to(write_request(typed) | change)


def test_the_page_is_answered_without_a_server_threads_or_pillow(photo):
    program = """
import json, sys, threading
sys.modules.update(dict.fromkeys(["flask", "werkzeug", "PIL", "subprocess", "multiprocessing"]))
threading.Thread.start = None
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to
print(reply_to(json.load(sys.stdin))["rings"], len(open_file(sys.argv[1].encode())["puzzles"]))
"""
    request = json.dumps(write_request(photo, ask="check"))
    done = subprocess.run([sys.executable, "-c", program, PUZZLE], input=request, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", f"{ask(photo, ask='check')['rings']} 1\n")


@pytest.mark.parametrize("question", ["look", "check", "hint", "solve"])
def test_a_correction_that_may_have_spoilt_the_puzzle_is_named(typed, question):
    options = {"reveal": "where"} if question == "hint" else {}
    reply = ask(typed, ["r1c1=2:given"], ask=question, **options)
    assert reply["puzzle"] == "unsolvable" and "Look again at r1c1, which you corrected" in words(reply)
    assert "Look again" not in words(ask(typed, ["r1c1=8:given"], ask=question, **options))


def test_a_mistake_that_looked_like_print_is_not_marked_before_a_check(photo):
    evidence, mistake = unpack_evidence(photo["evidence"]), CLASSIC.cell_named("r6c4")
    evidence.classes[mistake] = 0
    evidence.classes[mistake, [CellClass.PRINT, CellClass.HANDWRITING]] = 0.7, 0.3
    neat = photo | {"evidence": pack_evidence(evidence)}
    assert mistake not in [mark["cell"] for mark in ask(neat)["screen"]["marks"]]
    checked = ask(neat, ask="check")
    assert "r6c4" in checked["rings"] and mistake in [mark["cell"] for mark in marks(checked, "corner")]


def test_the_advice_to_mark_ones_own_digits_outlasts_a_move():
    mixed = open_one(with_cells(PUZZLE, r1c1=2).encode())
    for question in ("look", "check"):
        assert "Are some of these digits your own?" in words(ask(mixed, moves={"r1c2": 3}, ask=question))


def test_moves_are_not_counted_among_the_digits_that_a_puzzle_was_opened_with():
    puzzle = open_one(("+8" + MISPRINT[1:]).encode())
    assert "and 1 of your digits." in words(ask(puzzle))
    told = words(ask(puzzle, moves={"r1c2": 3}))
    assert told.startswith(f"{MISPRINT.count('.') - 2} cells to go. So far the clues allow several solutions")


def test_wrong_pencil_marks_lead_a_check_that_finds_no_wrong_digit(typed):
    request = write_request(typed, moves={"r1c1": 8}, ask="check", notes=True)
    request["moves"]["r1c2"] = {"digit": 0, "notes": "17"}
    reply = reply_to(request)
    assert reply["screen"]["tone"] == "bad" and words(reply).startswith("Your pencil marks leave out the right digit")
    request["moves"]["r9c9"] = {"digit": 6, "notes": ""}
    assert words(reply_to(request)).startswith("1 mistake: r9c9.")
