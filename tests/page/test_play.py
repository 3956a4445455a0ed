"""What Python tells the page, without a browser."""

import json
import subprocess
import sys
from dataclasses import fields, replace

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.clients import write_request
from sudokulens import Board, Doubt, Layout, api
from sudokulens.errors import UnknownRulesError
from sudokulens.inputs.pages import Page
from sudokulens.page.game import opening
from sudokulens.page.game.doubts import list_questions
from sudokulens.page.game.evidence import pack_evidence, unpack_evidence
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.redrawing import redraw
from sudokulens.page.game.replies import reply_to
from sudokulens.page.game.straightening import snap_to_lines
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.units import Cage
from sudokulens.reading.decoding.reading import Repair
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.options import ScanOptions
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.text.rules import NO_THICK_LINES
from tests.support import (
    HALF_FINISHED,
    IN_PROGRESS,
    MISPRINT,
    PUZZLE,
    SOLUTION,
    join_pdfs,
    outside_data,
    print_pdf,
    rows_of,
    shot,
    with_cells,
)


def open_one(content):
    """The one puzzle of a file, after the journey through JSON."""
    (puzzle,) = json.loads(json.dumps(open_file(content)))["puzzles"]
    return puzzle


def ask(puzzle, *arguments, **options):
    return json.loads(json.dumps(reply_to(write_request(puzzle, *arguments, **options))))


def words(reply):
    return " ".join("".join(piece["text"] for piece in sentence) for sentence in reply["screen"]["sentences"])


def marks(reply, shape):
    return [mark for mark in reply["screen"]["marks"] if mark["shape"] == shape]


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


def test_pencil_marks_are_offered_as_the_answer_to_a_doubt():
    board = Board((0,) * 16, notes=((1, 3), *[()] * 15), layout=Layout(4, (2, 2)))
    (question,) = list_questions([Doubt("r1c1", "entry", (3,))], sudokulens.scan(board).reading)
    assert question["choices"][0] == {"label": "Marks 1 3", "set": ["r1c1=13:notes"]}
    assert [choice["label"] for choice in question["choices"][1:]] == ["3", "Empty"]


@pytest.mark.parametrize(("paper", "ink"), [(230, 30), (30, 230)])
def test_a_jittery_mesh_is_snapped_onto_the_printed_lines(paper, ink):
    picture, lines = np.full((660, 660, 3), paper, np.uint8), np.arange(60, 601, 60)
    for line in lines:
        picture[line - 1 : line + 2, 60:601] = picture[60:601, line - 1 : line + 2] = ink
    true = np.dstack(np.meshgrid(lines, lines)).astype(float)
    jittery = Mesh(true + np.random.default_rng(0).uniform(-2.5, 2.5, true.shape), (660, 660))
    error, left = (np.abs(mesh.points - true).mean() for mesh in (jittery, snap_to_lines(picture, jittery)))
    assert left < error / 2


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


@pytest.mark.parametrize(
    ("doubt", "choices"),
    [
        (Doubt("r1c1", "clue", (4, 0)), [["r1c1=1:given"], ["r1c1=4:given"], ["r1c1=."]]),
        (Doubt("r1c2", "clue", (2,)), [["r1c2=3:entry"], ["r1c2=3:given"], ["r1c2=2:entry"], ["r1c2=2:given"]]),
        (Doubt("r1c1", "kind"), [["r1c1=1:given"], ["r1c1=1:entry"]]),
        (Doubt("r1c2", "entry", (2,)), [["r1c2=3:entry"], ["r1c2=2:entry"]]),
        (Doubt("r1c1", "sum", (8,)), [["r1c1=3:cage"], ["r1c1=8:cage"]]),
        (Doubt("r1c1", "wall"), [["r1c1-r1c2=open:cage", "r1c1-r2c1=wall:cage"]]),
    ],
)
def test_each_kind_of_doubt_offers_its_own_corrections(doubt, choices):
    board = Board((1, 3, *[0] * 14), frozenset({1}), layout=Layout(4, (2, 2), cages=(Cage(3, (0, 1)),)))
    (question,) = list_questions([doubt], sudokulens.scan(board).reading)
    assert doubt.cell in question["prompt"] and [choice["set"] for choice in question["choices"]] == choices


@pytest.mark.parametrize("reason", ["clue", "kind", "entry", "hidden", "ink"])
@pytest.mark.parametrize("position", [IN_PROGRESS, "+8" + MISPRINT[1:]], ids=["one solution", "several"])
def test_an_answer_about_an_entry_makes_a_clue_only_if_it_says_so(reason, position):
    doubt = Doubt("r1c1", reason, (3, 0))
    (question,) = list_questions([doubt], replace(sudokulens.scan(Board.parse(position)).reading, doubts=(doubt,)))
    assert question["kind"] == "entry" and question["choices"][0]["set"] == ["r1c1=8:entry"]
    for choice in question["choices"]:
        assert choice["set"][0].endswith(":given") == ("clue" in choice["label"].lower())


@pytest.mark.parametrize("reason", ["entry", "ink"])
def test_the_first_writing_in_a_grid_is_taken_for_an_entry(reason):
    doubt = Doubt("r1c1", reason, (8,))
    (question,) = list_questions([doubt], replace(sudokulens.scan(Board.parse(PUZZLE)).reading, doubts=(doubt,)))
    assert question["kind"] == "entry" and question["choices"][1]["set"] == ["r1c1=8:entry"]


def test_the_first_format_keeps_everything_and_the_others_say_what_they_drop(typed):
    request = write_request(typed, moves={"r1c1": 8}, ask="copy")
    request["moves"]["r1c2"] = {"digit": 0, "notes": "37"}
    first, *others = reply_to(request)["formats"]
    board = Board.parse(first["text"])
    assert (board.entered, board.notes[1], first["losses"]) == ({0}, (3, 7), ())
    assert "the entries" in next(each["losses"][0] for each in others if each["name"] == "line")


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


def test_a_list_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(opening, "MAX_LISTED", 3)
    opened = open_file("\n".join([PUZZLE, PUZZLE[:-1], PUZZLE, PUZZLE]).encode())
    assert [puzzle["record"]["grid"] for puzzle in opened["puzzles"]] == [1, 3]
    assert "first 3" in opened["notices"][0] and "1 of 3 could not be read" in opened["notices"][1]


def test_a_document_opens_at_its_first_puzzle_and_an_empty_page_offers_the_others():
    book = join_pdfs(None, print_pdf(PUZZLE))
    opened, cover = open_file(book), open_file(book, ScanOptions(page=1))
    assert (opened["page"], opened["puzzles"][0]["record"]["givens"]) == (2, PUZZLE)
    assert (cover["puzzles"], cover["pages"], len(cover["notices"])) == ([], 2, 1)


def test_a_page_that_is_refused_for_its_rules_comes_with_the_action(monkeypatch):
    def refuse(*_):
        raise UnknownRulesError(NO_THICK_LINES(layout=CLASSIC))

    monkeypatch.setattr(opening, "scan_source", refuse)
    assert open_file(join_pdfs(None, None), ScanOptions(page=2))["action"] == "name_rules"


def test_a_refusal_gives_the_page_an_action_and_no_flag():
    with pytest.raises(UnknownRulesError) as caught:
        open_file(
            json.dumps(
                {"grid": [list(map(int, row.replace(".", "0"))) for row in rows_of(PUZZLE)], "cages": [1]}
            ).encode()
        )
    error = api.write_failure(None, 1, caught.value, "page")["error"]
    assert error["action"] == "name_rules" and error["message"].endswith("name its rules.")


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


@pytest.mark.parametrize(
    ("tells_entries", "alternatives", "labels"),
    [(False, (3,), ["Clue 5", "My 5", "Clue 3", "My 3"]), (True, (), ["Clue 5", "My 5"]), (True, (3,), ["5", "3"])],
)
def test_a_doubtful_clue_that_may_be_the_players_digit_is_offered_as_theirs(tells_entries, alternatives, labels):
    reading = replace(sudokulens.scan(Board.parse(PUZZLE)).reading, tells_entries=tells_entries)
    (question,) = list_questions([Doubt("r1c3", "clue", alternatives)], reading)
    assert [choice["label"] for choice in question["choices"]] == labels
    assert ("printed" in question["prompt"]) == ("My 5" not in labels)


def test_only_a_full_grid_that_is_all_print_is_taken_for_a_solution():
    def is_solution(picture):
        return open_one(cv2.imencode(".png", picture)[1].tobytes())["is_solution"]

    entries = "".join(digit if clue == "." else "." for clue, digit in zip(PUZZLE, SOLUTION, strict=True))
    assert is_solution(shot(SOLUTION).photo)
    assert not is_solution(shot(PUZZLE).photo) and not is_solution(shot(PUZZLE, entries=entries).photo)


@pytest.mark.parametrize(("missed", "is_solution"), [(7, True), (9, False)])
def test_the_page_and_a_book_agree_on_a_solution_with_digits_missing(missed, is_solution):
    grid = "".join("." if cell in range(0, 10 * missed, 10) else digit for cell, digit in enumerate(SOLUTION))
    book = join_pdfs(print_pdf(PUZZLE), print_pdf(grid))
    (offered,) = open_file(book, ScanOptions(page=2))["puzzles"]
    assert offered["is_solution"] == is_solution
    assert [result.page for result in sudokulens.read_all(book)] == ([1] if is_solution else [1, 2])


def test_a_finished_app_is_not_taken_for_a_solution():
    assert not open_one(outside_data("photos/eval/more-apps/antoninjoly-wood.jpg").read_bytes())["is_solution"]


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


def test_a_screenshot_with_shaded_cells_is_not_bent_by_snapping():
    picture = outside_data("photos/eval/apps/gnome-dark-clash.png").read_bytes()
    crossings = np.array(open_one(picture)["photo"]["crossings"])
    cell = np.ptp(crossings[0, :, 0]) / 9
    assert max(np.ptp(crossings[..., 0], axis=0).max(), np.ptp(crossings[..., 1], axis=1).max()) < 0.06 * cell
