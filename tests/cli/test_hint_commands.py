"""The options of `hint`, and the pictures of its steps."""

import io
import os
import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import sudokulens
from sudokulens import Board
from tests.answers.test_hints import NAKED_PAIR
from tests.support import NEWSPAPER, PUZZLE, SOLUTION


@pytest.mark.parametrize("grade", ["where", "how", "digits"])
@pytest.mark.parametrize("walkthrough", [False, True])
def test_the_command_the_function_and_the_scan_agree(cli, grade, walkthrough):
    flags = ["--all"] if walkthrough else []
    record = cli("hint", NAKED_PAIR, "--json", "--reveal", grade, *flags).record
    board, keywords = Board.parse(NAKED_PAIR), {"reveal": grade, "walkthrough": walkthrough}
    for result in (sudokulens.hint(board, **keywords), sudokulens.scan(board).hint(**keywords)):
        assert result.to_dict() == record | {"source": None}
    assert (record["hint"]["cell"] is None, record["hint"]["digit"] is None) == (grade == "where", grade != "digits")
    assert len(record.get("walkthrough", ())) == (NAKED_PAIR.count(".") if walkthrough else 0)


def test_each_step_is_saved_beside_the_overlay(cli):
    record = cli("hint", NAKED_PAIR, "-o", "out.png", "--json").record
    assert (record["overlay"], record["step_overlays"]) == ("out.png", ["out-step1.png", "out-step2.png"])
    result = sudokulens.hint(Board.parse(NAKED_PAIR))
    saved = [Image.open(name).tobytes() for name in record["step_overlays"]]
    assert saved == [picture.tobytes() for picture in result.pictures()]
    assert saved[0] != saved[1] == result.picture(1).tobytes()
    with pytest.raises(IndexError, match="0 to 1, not 2"):
        result.picture(2)


def test_a_hint_of_one_step_has_one_picture(cli):
    assert cli("hint", PUZZLE, "-o", "steps/").status == 0
    assert os.listdir("steps") == ["puzzle.hint.png"]


def test_the_steps_of_a_walkthrough_sort_in_order(cli):
    run = cli("hint", "." * 10 + SOLUTION[10:], "--all", "-o", "steps/")
    assert sorted(os.listdir("steps"))[:10] == [f"puzzle.hint-step{number:02}.png" for number in range(1, 11)]
    assert "puzzle.hint-step01.png to " in run.out


def test_the_command_and_the_function_write_the_same_pdf_of_the_steps(cli):
    cli("hint", NAKED_PAIR, "-o", "steps.pdf")
    stream = io.BytesIO()
    stream.name = "steps.pdf"
    sudokulens.hint(Board.parse(NAKED_PAIR), overlay=stream)
    assert Path("steps.pdf").read_bytes() == stream.getvalue()
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("steps.pdf"))
    assert "Hint, step 1 of 2" in text and "Naked pair:" in text


def test_the_pdf_of_a_photos_walkthrough_is_small_and_known_as_our_own(cli):
    assert [cli("hint", NEWSPAPER, "--all", "-o", "steps.pdf").status for _ in range(2)] == [0, 0]
    assert Path("steps.pdf").stat().st_size < 100_000


def test_without_a_destination_a_walkthrough_writes_one_picture(cli):
    run = cli("hint", NEWSPAPER, "--all")
    assert os.listdir() == ["newspaper.hint.jpg"] and "-o steps.pdf" in run.out


def test_a_folder_of_steps_is_not_taken_for_puzzles(cli, tmp_path):
    cli("hint", NAKED_PAIR, "-o", "steps/")
    (tmp_path / "steps" / "puzzle.txt").write_text(PUZZLE)
    assert cli("read", "steps", "--format", "line").out == PUZZLE + "\n"


def test_a_walkthrough_can_be_pasted_back(cli):
    assert Board.parse(cli("hint", NAKED_PAIR, "--all").out) == Board.parse(NAKED_PAIR)


def test_one_step_and_the_technique_can_be_asked_for(cli):
    assert cli("hint", PUZZLE, "--step", "1").out.startswith("Hint, step 1 of 1: r")
    assert "Hint: hidden single." in cli("hint", PUZZLE, "--reveal", "technique").out
    assert cli("hint", PUZZLE, "--step", "2").status == cli("hint", PUZZLE, "--step", "1", "--all").status == 2


def test_candidates_fill_every_empty_cell(cli):
    notes = cli("read", PUZZLE, "--candidates", "--json").record["notes"]
    assert len(notes) == PUZZLE.count(".") and all(SOLUTION[9 * int(n[1]) + int(n[3]) - 10] in notes[n] for n in notes)
    shown = cli("read", PUZZLE, "--candidates")
    assert re.findall(r"{(\d+)}", shown.out) == list(notes.values()) and not shown.err
    cli("print", PUZZLE, "-o", "plain.pdf"), cli("print", PUZZLE, "--candidates", "-o", "marked.pdf")
    assert Path("marked.pdf").stat().st_size > Path("plain.pdf").stat().st_size + 200


@pytest.mark.parametrize("finished", [0, 3])
def test_grids_with_their_candidates_are_read_back(cli, finished):
    # In the last, each empty cell has one candidate, which must not become a clue.
    games = [*[SOLUTION] * finished, PUZZLE, "+8+3" + PUZZLE[2:], ".." + SOLUTION[2:]]
    shown = cli("read", *games, "--candidates", "--jobs", "1").out
    boards = [result.board for result in sudokulens.read_all(shown.encode())]
    assert boards == [sudokulens.read(Board.parse(game), candidates=True).board for game in games]


@pytest.mark.parametrize("quoting", ["", "> "])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("before", [1, 30, 95])
def test_candidates_are_read_back_wherever_they_stand_in_a_text(cli, before, gap, quoting):
    text = f"{SOLUTION}\n" * before + gap + cli("read", PUZZLE, "--candidates").out
    quoted = "".join(quoting + line for line in text.splitlines(keepends=True))
    marked = sudokulens.read(Board.parse(PUZZLE), candidates=True).board
    assert [each.board for each in sudokulens.read_all(quoted.encode())] == [*[Board.parse(SOLUTION)] * before, marked]


def test_candidates_warn_of_a_rule_that_their_grid_loses(cli):
    assert "cannot hold the diagonal rule" in cli("read", "1" + "." * 80, "--candidates", "--rules", "diagonal").err
