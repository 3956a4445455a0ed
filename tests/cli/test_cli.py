import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.truth import truths_of
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from tests.support import (
    CONFLICT,
    HALF_FINISHED,
    IN_PROGRESS,
    MISPRINT,
    NEWSPAPER,
    NEWSPAPER_GIVENS,
    PUZZLE,
    SOLUTION,
    UNSOLVABLE,
    digits,
    linux_only,
    posix_only,
    puzzle,
    run_on_terminal,
    run_process,
    shot,
    with_cells,
)

SPOILED = with_cells(SOLUTION, r1c1=3)


def test_a_bare_photo_is_solved_into_the_current_folder(cli):
    run = cli(NEWSPAPER)
    grid = "".join(run.out.splitlines()[2:15])
    assert (
        run.status == 0
        and tuple(map(int, re.findall(r"\d", grid))) == solve(CLASSIC, digits(NEWSPAPER_GIVENS)).solution
    )
    assert "".join(re.findall(r"\[(\d)\]", grid)) == NEWSPAPER_GIVENS.replace(".", "")
    assert os.listdir() == ["newspaper.solved.jpg"]


def test_the_record(cli):
    record = cli("solve", NEWSPAPER, "--json", "--no-overlay").record
    assert list(record)[:19] == [
        *("schema", "source", "page", "grid", "givens", "entries", "puzzle", "ambiguous", "difficulty", "conflicts"),
        *("doubtful", "doubtful_kind", "repaired", "grids", "advice", "corners", "cells", "solution", "overlay"),
    ]
    assert (record["schema"], record["source"], record["overlay"], os.listdir()) == (1, str(NEWSPAPER), None, [])
    assert record["difficulty"] and list(record["cells"][0]) == ["digit", "kind", "confidence", "center"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", PUZZLE], 0, "Solved"),
        (["solve", "--", PUZZLE.replace(".", "-")], 0, "Solved"),
        (["solve", UNSOLVABLE], 4, "Not solvable"),
        (["solve", CONFLICT], 4, "Row 1 has more than one 5: r1c1 and r1c3"),
        (["solve", MISPRINT], 4, "several solutions"),
        (["solve", MISPRINT, "--any"], 4, "One of the solutions is shown"),
        (["solve", MISPRINT, "--set", "r8c9=3"], 0, "Solved"),
        (["solve", IN_PROGRESS], 0, "r9c9 should be 5, not 6"),
        (["read", CONFLICT, "--format", "line"], 0, CONFLICT),
        (["check", SOLUTION], 0, "Winner"),
        (["check", SPOILED], 1, "Please try again"),
        (["--rate", "check", PUZZLE], 0, "On track"),
        (["check", PUZZLE], 0, "On track"),
        (["check", MISPRINT], 0, "can still be finished"),
        (["check", UNSOLVABLE], 1, "no clash can be pointed at"),
        (["check", IN_PROGRESS], 1, "1 mistake: r9c9"),
        (["check", IN_PROGRESS], 1, "filled 3 of 51 cells"),
        (["check", IN_PROGRESS, "--cell", "r1c1"], 0, "r1c1 is right"),
        (["check", IN_PROGRESS, "--cell", "r9c9"], 1, "r9c9 is wrong"),
        (["check", IN_PROGRESS, "--reveal", "digits"], 1, "r9c9 should be 5"),
        (["check", "+1" + MISPRINT[1:]], 4, "The fault is in the puzzle"),
        (["hint", PUZZLE], 0, "Hidden single"),
        (["hint", MISPRINT], 4, "needs a puzzle with one solution"),
    ],
)
def test_typed_puzzles(cli, arguments, status, words):
    run = cli(*arguments)
    assert run.status == status and words in run.out and os.listdir() == []


def test_a_typed_grid_without_entries(cli):
    assert cli("check", SPOILED, "--json").record["mistakes"] == ["r1c1", "r1c2", "r9c1"]
    record = cli("check", UNSOLVABLE, "--json").record
    assert (record["verdict"], record["mistakes"], record["mistake_count"]) == ("mistakes", [], None)


@pytest.mark.parametrize("options", [[], ["--reveal", "count"], ["--cell", "r1c2"], ["--rate"]])
def test_check_gives_no_digit_away(cli, options):
    truth = truths_of(HALF_FINISHED)[0]
    on_paper = [int(g if g != "." else e if e != "." else 0) for g, e in zip(truth.givens, truth.entries, strict=True)]
    record = cli("check", HALF_FINISHED, "--json", *options).record
    assert "solution" not in record and "hint" not in record and record["repaired"] == []
    assert (record["givens"], record["entries"]) == (truth.givens, truth.entries)
    assert [cell["digit"] for cell in record["cells"]] == on_paper
    lines = cli("check", HALF_FINISHED, *options).out.splitlines()
    assert digits("".join(re.findall(r"[\d.]", "".join(lines[2:15])))) == on_paper
    words = "\n".join(lines[:2] + lines[15:])
    for cell, digit in enumerate(on_paper):
        # A question may repeat the digit that is on the paper in its own cell, and no other.
        name = f"r{cell // 9 + 1}c{cell % 9 + 1}"
        words = words.replace(f"{name} (taken as your own {digit})", "").replace(f"{name}={digit}:entry", "")
    assert not re.search(r"\d", re.sub(r"r\dc\d|1 mistake|You have filled.*|Difficulty.*", "", words))


def test_count_gives_no_place_away(cli):
    record = cli("check", IN_PROGRESS, "--reveal", "count", "--json").record
    assert (record["mistakes"], record["conflicts"], record["mistake_count"]) == (None, None, 1)
    assert not re.search(r"r\dc\d|!|Row|Column|Box", cli("check", IN_PROGRESS, "--reveal", "count").out)


def test_one_cell_gives_no_other_away(cli):
    assert "r9c9" not in cli("check", IN_PROGRESS, "--cell", "r1c1", "--json").out


def test_one_cell_of_a_grid_without_entries_cannot_be_judged_alone(cli):
    assert "instead of r9c9" in cli("check", "87" + PUZZLE[2:], "--cell", "r9c9").out
    assert "instead of" not in cli("check", "87" + PUZZLE[2:]).out + cli("check", IN_PROGRESS, "--cell", "r9c9").out


def test_cells_may_be_listed_with_commas(cli):
    said = cli("check", IN_PROGRESS, "--cell", "r1c1,r9c9", "--cell", "r1c2").out
    assert re.findall(r"r\dc\d is \w+", said) == ["r1c1 is right", "r1c2 is right", "r9c9 is wrong"]


def test_each_failure_has_its_own_message_and_status(cli):
    Path("empty.jpg").touch()
    Path("letter.jpg").write_text("Dear editor")
    Image.new("RGB", (400, 400), "white").save("wall.png")
    runs = [cli("solve", name, "--json") for name in ("missing.jpg", "empty.jpg", "letter.jpg", "wall.png")]
    assert [(run.status, run.record["error"]["code"]) for run in runs] == [(6, "unreadable")] * 3 + [(5, "no_grid")]
    assert len({run.record["error"]["message"] for run in runs}) == 4


def test_an_unsolvable_photo_still_shows_what_was_read(cli):
    Image.fromarray(shot(CONFLICT).photo).save("bad.png")
    run = cli("bad.png")
    assert run.status == 4 and "|[5] . [5]|" in run.out and "Not solvable" in run.out


def test_a_page_notes_its_other_puzzles(cli):
    Image.fromarray(shot(PUZZLE, puzzle(0)[0], side=1200).photo).save("page.jpg")
    assert "--grid all" in cli("page.jpg", "--no-overlay").err
    assert cli("page.jpg", "--grid", "2", "--json").record["overlay"] == "page-2.solved.jpg"
    assert "--set applies to every" in cli("page.jpg", "--grid", "all", "--set", "r1c1=9", "--no-overlay").err
    assert [r["overlay"] for r in cli("page.jpg", "--grid", "all", "--json").records] == [
        "page.solved.jpg",
        "page-2.solved.jpg",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["chek", PUZZLE],
        [PUZZLE, "--set", "r0c1=5"],
        [PUZZLE, "--grid", "0"],
        [PUZZLE, "-o", "a.txt"],
        [PUZZLE, "-o", "-"],
        [PUZZLE, PUZZLE, "-o", "a.png"],
        [PUZZLE, "-o", "a.png", "--no-overlay"],
        ["hint", PUZZLE, PUZZLE],
        ["print", PUZZLE],
        ["print", PUZZLE, "-o", "a.png"],
        ["print", PUZZLE, "-o", "a.pdf", "--per-page", "5"],
        [PUZZLE, "--rules", "classic,killer"],
    ],
)
def test_wrong_usage(cli, arguments):
    run = cli(*arguments)
    assert run.status == 2 and "Error:" in run.err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["verify", IN_PROGRESS], "The commands are solve, check"),
        (["CHECK", IN_PROGRESS], "Did you mean 'check'?"),
        (["--json", "chek", IN_PROGRESS], "Did you mean 'check'?"),
        ([IN_PROGRESS, "chek"], "Did you mean 'check'?"),
        (["--json", "hint", IN_PROGRESS], "Put the command first"),
    ],
)
def test_nothing_is_solved_if_another_command_may_have_been_meant(cli, arguments, advice):
    Path("hint").mkdir()
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "") and advice in run.err


def test_a_file_may_have_a_word_for_its_name(cli):
    Path("monday").write_text(PUZZLE)
    assert cli("--json", "monday").record["solution"] == SOLUTION
    assert "--rulez" in cli("monday", "--rulez", "killer").err


def test_a_text_has_no_second_page(cli):
    """Ignored, the page would leave --grid to pick another row of a book's table."""
    Path("list.sdm").write_text(f"{PUZZLE}\n{PUZZLE}")
    run = cli("list.sdm", "--page", 2, "--grid", 1)
    assert (run.status, run.out) == (5, "") and "a text has none" in run.err
    assert cli("list.sdm", "--page", 1, "--grid", 1).status == 0


def test_an_options_value_may_be_a_commands_name(cli):
    assert cli(NEWSPAPER, "-o", "hint").status == 0 and os.listdir("hint") == ["newspaper.solved.jpg"]


def test_verbose_logs_each_stage():
    logged = run_process("read", NEWSPAPER, "--verbose").err
    for stage in ("reading.detection", "reading.recognition", "reading.decoding", "answers"):
        assert f"sudokulens.{stage}." in logged


@posix_only
def test_no_input_is_overwritten(cli):
    shutil.copy(NEWSPAPER, "a.jpg")
    shutil.copy(NEWSPAPER, "a.solved.jpg")
    Path("link.jpg").symlink_to("a.jpg")
    assert [cli("a.jpg", "-o", name).status for name in ("./a.jpg", "link.jpg")] == [7, 7]
    assert cli("a.jpg", "a.solved.jpg", "--jobs", "1", "--json").records[0]["overlay"] == "a_2.solved.jpg"
    assert Path("a.jpg").read_bytes() == Path("a.solved.jpg").read_bytes() == NEWSPAPER.read_bytes()


def test_an_overlay_that_cannot_be_written_does_not_cost_the_answer(cli):
    Path("file").touch()
    run = cli(NEWSPAPER, "-o", "file/out.png")
    assert run.status == 7 and "Solved" in run.out and "cannot be written" in run.err


def test_debug_writes_each_stage_even_for_a_refusal(cli):
    Image.new("RGB", (400, 400), "white").save("wall.png")
    cli(NEWSPAPER, "--debug", "stages")
    cli("wall.png", "--debug", "refused")
    assert [name[0] for name in sorted(os.listdir("stages"))] == list("1234567") and len(os.listdir("refused")) == 2


@posix_only
def test_control_characters_in_a_name_stay_text(cli):
    shutil.copy(NEWSPAPER, name := "a\x1b]0;x\x07\n\u202e.jpg")
    run = cli(name, "gone\x1b[2J.jpg", "--jobs", "1")
    assert not re.search("[\x1b\x07\u202e]", run.out + run.err) and r"a\x1b]0;x\x07\n" in run.out


@linux_only
def test_an_ascii_console_and_an_undecodable_name(tmp_path):
    shutil.copy(NEWSPAPER, photo := tmp_path / os.fsdecode("\u6570\u72ec".encode() + b"\xff.jpg"))
    run = run_process(photo, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert (run.status, run.err) == (0, "") and "Overlay: \\u6570" in run.out


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_forbidden(no_color, coloured):
    assert ("\x1b[" in run_on_terminal(PUZZLE, env={"NO_COLOR": no_color})) == coloured


@posix_only
def test_progress_and_a_tally_on_a_terminal():
    shown = run_on_terminal("read", NEWSPAPER, NEWSPAPER, "--jobs", "1")
    assert "2 done" in shown and "2 results: 2 fine." in shown


def test_help_version_and_completion(cli):
    assert all(
        "Example" in cli(*command, "--help").out
        for command in ([], ["solve"], ["check"], ["hint"], ["read"], ["print"], ["serve"])
    )
    assert re.fullmatch(r"sudokulens \d+\.\d+\.\d+\n", cli("--version").out)
    asked = {"_SUDOKULENS_COMPLETE": "bash_complete", "COMP_WORDS": "sudokulens check --rev", "COMP_CWORD": "2"}
    assert "--reveal" in run_process(env=asked).out


@pytest.mark.parametrize(
    ("command", "has_entries", "status"), [("solve", True, 0), ("solve", False, 4), ("check", True, 1)]
)
def test_a_full_wrong_grid_has_one_verdict_which_says_why_to_try_again(cli, command, has_entries, status):
    marks = (f"+{mark}" if has_entries and given == "." else mark for given, mark in zip(PUZZLE, SPOILED, strict=True))
    run = cli(command, "".join(marks))
    assert run.status == status and run.out.startswith("Please try again: the grid is full, but wrong. ")
    assert "Solved" not in run.out and run.out.count("try again") == 1
    assert cli("read", "-", "--json", stdin=run.out).record["givens"] == (PUZZLE if has_entries else SPOILED)


@pytest.mark.parametrize("words", [("--set", "r1c1=8", "r1c2=3"), ("--cell", "r1c1", "R1C2"), ("r1c1=8,r1c2=3",)])
def test_a_correction_that_stands_apart_from_its_option_stops_the_run_before_any_verdict(cli, words):
    run = cli("check", PUZZLE, *words)
    assert (run.status, run.out) == (2, "") and "commas" in run.err


def test_a_link_to_a_picture_file_is_not_said_to_be_no_picture(cli):
    run = cli("check", Path(NEWSPAPER).absolute().as_uri())
    assert run.status == 6 and "by its path" in run.err
