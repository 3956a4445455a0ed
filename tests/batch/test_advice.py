"""Advice that is followed to the letter changes only the puzzle that it is about."""

import json
import re
from pathlib import Path

import pytest

from tests.support import MISPRINT, PUZZLE, print_pdf, puzzle

OTHER = puzzle(0)[0]
DOUBTED = {"givens": PUZZLE, "doubtful": ["r1c3"], "doubts": [{"cell": "r1c3", "reason": "clue", "alternatives": [6]}]}


def save(name, *records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def find_advice(run):
    (options,) = re.findall(r"confirm with (.*)$", run.out + run.err, re.MULTILINE)
    return options.split()


@pytest.mark.parametrize("command", ["solve", "check", "hint", "read"])
def test_the_advice_on_a_row_of_a_table_chooses_that_row(cli, command):
    save("saved.json", {"givens": OTHER}, DOUBTED, {"givens": OTHER})
    Path("book.csv").write_text(cli("read", "saved.json", "--format", "table").out)
    run = cli(command, "book.csv", *find_advice(cli(command, "book.csv")), "--json")
    assert (run.status, run.err, run.record["givens"], run.record["doubtful"]) == (0, "", PUZZLE, [])


@pytest.mark.parametrize("options", [[], ["--grid", "1"]])
def test_the_advice_on_the_only_puzzle_of_a_run_chooses_none(cli, options):
    save("saved.json", DOUBTED, *[{"givens": OTHER}] * bool(options))
    run = cli("check", "saved.json", *options)
    assert (find_advice(run), run.err) == (["--set", "r1c3=5:given"], "")


def test_the_advice_on_a_puzzle_of_a_book_chooses_its_page_and_its_grid(cli):
    Path("book.pdf").write_bytes(print_pdf(PUZZLE, OTHER, PUZZLE, MISPRINT, per_page=2))
    command = ["solve", "book.pdf", "--grid", "all", "--no-overlay", "--jobs", "1"]
    (choice,) = re.findall(r"like this: (.*) --set r3c5=7", cli(*command).out)
    run = cli(*command, *choice.split(), "--set", "r8c9=3", "--json")
    assert (run.status, run.record["page"], run.record["grid"], run.record["corrected"]) == (0, 2, 2, ["r8c9"])


@pytest.mark.parametrize(("record", "count"), [(DOUBTED, 1), ({"givens": PUZZLE}, 0)])
def test_advice_among_several_inputs_says_once_to_name_only_one(cli, record, count):
    save("a.json", record)
    save("b.json", record)
    assert cli("check", ".", "--jobs", "1").err.count("name only its file") == count


def test_the_advice_on_a_refused_puzzle_of_a_list_chooses_that_puzzle(cli):
    listed = f"{PUZZLE}\n\nAnti-knight sudoku\n{MISPRINT}\n"
    (options,) = re.findall(r"use (--.*)\.$", cli("read", "-", stdin=listed).err, re.MULTILINE)
    assert cli("read", "-", *options.split(), "--json", stdin=listed).record["givens"] == MISPRINT
