"""With the default `reveal`, a cell that is empty, wrong or unreadable never gives away its right digit.

Each case plays a puzzle, and gives one cell a mark in which the reader finds a trace of the right digit, as it does of
every digit. All that any output says of that cell is then collected, under whatever key.
"""

import json
import random
import re
from dataclasses import asdict
from typing import NamedTuple

import pytest

from benchmarks.clients import write_request
from sudokulens import api
from sudokulens.answers.cautions import list_cautions
from sudokulens.outputs.overlays.answer_marks import list_marks
from sudokulens.outputs.terminal import draw_grid
from sudokulens.page.game.evidence import pack_evidence
from sudokulens.page.game.replies import reply_to
from sudokulens.page.server.app import create_app
from sudokulens.puzzle.layout import CLASSIC
from tests.reading.evidence import ask, report, scan_of, seen
from tests.support import BLANK, PUZZLE, SOLUTION, puzzle, with_cells

MARKS = {
    "empty": lambda right, wrong, trace: {".": 1 - trace, f"e{right}": trace},
    "show-through": lambda right, wrong, trace: {".": 1 - trace, f"g{right}": trace},
    "pencil marks": lambda right, wrong, trace: {"n": 1 - trace, f"e{right}": trace},
    "struck": lambda right, wrong, trace: {"s": 1 - trace, f"e{right}": trace},
    "covered": lambda right, wrong, trace: {"x": 1 - trace, f"g{right}": trace / 2, f"e{right}": trace / 2},
    "no digit": lambda right, wrong, trace: {"?": 1 - trace, f"e{right}": trace},
    "wrong": lambda right, wrong, trace: {f"e{wrong[0]}": 1 - trace, f"e{right}": trace},
    "wrong and neat": lambda right, wrong, trace: {
        f"e{wrong[0]}": 0.7 - trace,
        f"g{wrong[0]}": 0.3,
        f"g{right}": trace,
    },
    "wrong or empty": lambda right, wrong, trace: {f"e{wrong[0]}": 0.6 - trace, ".": 0.4, f"e{right}": trace},
    "wrong either way": lambda right, wrong, trace: {
        f"e{wrong[0]}": 0.8 - trace,
        f"e{wrong[1]}": 0.2,
        f"e{right}": trace,
    },
    "scrawl": lambda right, wrong, trace: (
        {f"e{digit}": (0.8 - trace) / 3 for digit in wrong[:3]} | {f"e{right}": 0.2 + trace}
    ),
    "blot": lambda right, wrong, trace: {f"e{digit}": 1 / 9 for digit in range(1, 10)},
}
TRACES = (0.0001, 0.003, 0.02, 0.06)


class Case(NamedTuple):
    evidence: object
    cell: int
    right: int


def make_case(mark, trace):
    """A game that is just begun, half done or full, with or without a plain mistake elsewhere."""
    chance = random.Random(f"{mark} {trace}")
    givens, solution = puzzle(chance.randrange(3))
    blanks = [cell for cell, given in enumerate(givens) if given == "."]
    cell, *others = chance.sample(blanks, chance.choice([1, 20, len(blanks)]))
    entries = [solution[each] if each in others else "." for each in CLASSIC.cells]
    if others and chance.random() < 0.5:
        entries[others[0]] = str(int(solution[others[0]]) % 9 + 1)
    right = int(solution[cell])
    wrong = chance.sample([digit for digit in CLASSIC.digits if digit != right], 3)
    return Case(seen(givens, "".join(entries), **{CLASSIC.name(cell): MARKS[mark](right, wrong, trace)}), cell, right)


def list_digits(value):
    """Every lone digit in some JSON, apart from those that number a cell or a unit."""
    if isinstance(value, dict):
        return [digit for key, each in value.items() if key not in ("cell", "size") for digit in list_digits(each)]
    if isinstance(value, list):
        return [digit for each in value for digit in list_digits(each)]
    if isinstance(value, str):
        words = re.sub(r"r\dc\d|([Rr]ow|[Cc]olumn|[Bb]ox) \d|\d+ mistakes?", "", value)
        return [int(digit) for digit in re.findall(r"(?<!\d)\d(?!\d)", words)]
    return [value] if type(value) is int else []


def find_told_digits(value, cell):
    """The digits that some JSON ties to a cell: in a board, a list of cells, an object about it, or a sentence."""
    name = CLASSIC.name(cell)
    if isinstance(value, dict):
        if value.get("cell") in (cell, name):
            return list_digits(value)
        told = list_digits(value.get(name))
        return told + [digit for each in value.values() for digit in find_told_digits(each, cell)]
    if isinstance(value, list):
        if len(value) == len(CLASSIC.cells):
            return list_digits(value[cell])
        if value and all(isinstance(piece, dict) and "text" in piece and "shape" not in piece for piece in value):
            return find_told_digits(" ".join(piece["text"] for piece in value), cell)
        return [digit for each in value for digit in find_told_digits(each, cell)]
    if not isinstance(value, str):
        return []
    told = [digit for board in re.findall(r"[.\d]{81}", value) for digit in list_digits(board[cell])]
    return told + [digit for line in value.splitlines() if name in line for digit in list_digits(line)]


def collect_outputs(result):
    """The record, the sentences, the picture's marks and the grids, as JSON."""
    grids = [draw_grid(result), result.export("grid"), result.export("csv")]
    outputs = {
        "record": result.to_dict(),
        "sentences": [result.text(), *list_cautions(result)],
        "marks": [asdict(mark) for mark in list_marks(result)],
        "grids": ["".join(re.findall(r"[.\d]", re.sub(r"\x1b\[[\d;]*m", "", grid))) for grid in grids],
    }
    return json.loads(json.dumps(outputs))


def collect_replies(evidence, **question):
    opened = {"record": ask("read", evidence).to_dict(), "evidence": pack_evidence(evidence)}
    return json.loads(json.dumps(reply_to(write_request(opened, **question))))


@pytest.mark.parametrize("trace", TRACES)
@pytest.mark.parametrize("mark", MARKS)
def test_no_output_gives_away_the_right_digit(mark, trace):
    evidence, cell, right = make_case(mark, trace)
    checked = ask("check", evidence, notes=True)
    outputs = {
        "check": collect_outputs(checked),
        "check one cell": collect_outputs(ask("check", evidence, cells=[CLASSIC.name(cell)])),
        "read": collect_outputs(ask("read", evidence)),
        "the page, looking": collect_replies(evidence),
        "the page, checking": collect_replies(evidence, ask="check"),
    }
    assert [name for name, output in outputs.items() if right in find_told_digits(output, cell)] == []
    assert checked.verdict != "complete"


@pytest.mark.parametrize("route", ["/api/check", "/api/read"])
@pytest.mark.parametrize("mark", MARKS)
def test_no_route_gives_away_the_right_digit(mark, route, monkeypatch):
    evidence, cell, right = make_case(mark, 0.02)
    monkeypatch.setattr(api, "scan_source", lambda *_: iter([scan_of(evidence)]))
    reply = create_app().test_client().post(route, data=b"a photo").json
    told = find_told_digits(reply, cell)
    assert told and right not in told


def test_a_digit_that_was_asked_for_is_found_in_every_kind_of_output():
    evidence, cell, right = make_case("wrong", TRACES[0])
    outputs = collect_outputs(ask("check", evidence, reveal="digits"))
    screen = collect_replies(evidence, ask="check", reveal="digits")["screen"]
    for output in (*outputs.values(), screen["sentences"], screen["marks"]):
        assert right in find_told_digits(output, cell)


WITHHOLDING = {
    "count": ("check", {"reveal": "count"}),
    "count of the cell": ("check", {"reveal": "count", "cells": "r1c1"}),
    "the cell": ("check", {"cells": "r1c1"}),
    "another cell": ("check", {"cells": "r1c2"}),
    "hint where": ("hint", {"reveal": "where"}),
    "hint technique": ("hint", {"reveal": "technique"}),
}
REPAIRED = [{"e3": 0.6, "e8": 0.4}, {"e3": 0.85, "e8": 0.15}]
"""The rules take each of these for the 8 that belongs in r1c1."""


@pytest.mark.parametrize("ink", REPAIRED)
@pytest.mark.parametrize("question", WITHHOLDING)
def test_a_repaired_entry_is_shown_as_it_looked_where_no_digit_may_be_told(question, ink):
    (command, options), evidence = WITHHOLDING[question], seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1=ink)
    assert ask("check", evidence).entries.digits[0] == 8
    result = ask(command, evidence, **options)
    outputs = collect_outputs(result)
    # The alternatives are those of the ink, which may as well be wrong.
    del outputs["record"]["doubts"], outputs["record"]["hard_to_read"]
    assert 8 not in find_told_digits(outputs, 0) and not result.repaired
    assert result.board.digits[0] == 3
    assert (result.doubtful, result.exit_status) == (((), 0) if question == "another cell" else (("r1c1",), 3))


@pytest.mark.parametrize("question", WITHHOLDING)
def test_a_withheld_repair_looks_like_an_entry_that_is_wrong_either_way(question):
    command, options = WITHHOLDING[question]
    repaired, wrong = (ask(command, seen(PUZZLE, r1c1={"e3": 0.6, f"e{rival}": 0.4}), **options) for rival in (8, 2))
    assert report(repaired) == report(wrong) and list_marks(repaired) == list_marks(wrong)
    assert json.dumps(repaired.to_dict()).replace("[8]", "[2]") == json.dumps(wrong.to_dict())


def test_a_solved_grid_is_counted_as_complete_although_an_entry_was_repaired():
    entries = "".join(digit if clue == "." else "." for clue, digit in zip(PUZZLE, SOLUTION, strict=True))
    result = ask("check", seen(PUZZLE, entries, r1c1=REPAIRED[0]), reveal="count")
    assert result.verdict == "complete"


def test_the_pages_count_is_sure_of_a_repaired_entry_that_its_board_shows():
    reply = collect_replies(seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1=REPAIRED[0]), ask="check", reveal="count")
    assert reply["screen"]["tone"] == "good"


def test_a_count_asks_about_every_entry_that_it_could_not_judge():
    """The right digit is so long a shot that the ink alone raises no question."""
    evidence = seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={"e3": 0.996, "e8": 0.004})
    assert ask("check", evidence).doubtful == ask("check", evidence, reveal="count").doubtful == ("r1c1",)


def test_a_count_does_not_tell_that_a_faint_digit_was_dropped_for_being_wrong():
    evidence = seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={".": 0.15, "e3": 0.85})
    assert [ask("check", evidence, reveal=reveal).entries.digits[0] for reveal in ("where", "count")] == [0, 3]


def test_every_grade_is_of_the_same_hint_although_a_repair_is_withheld():
    cell = ask("hint", seen(PUZZLE)).hint.cell
    right = int(SOLUTION[CLASSIC.cell_named(cell)])
    evidence = seen(PUZZLE, **{cell: {f"e{right % 9 + 1}": 0.55, f"e{right}": 0.45}})
    assert ask("hint", evidence, reveal="where").hint.area == ask("hint", evidence).hint.area


def test_a_count_does_not_point_to_the_digit_that_was_taken_as_an_entry_for_not_fitting():
    evidence = seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={"g5": 0.7, "e5": 0.3})
    assert [repair.cell for repair in ask("check", evidence).repaired] == ["r1c1"]
    assert ask("check", evidence, reveal="count").repaired == ask("check", evidence, cells="r1c2").repaired == ()


def test_a_withheld_repair_is_no_change_since_the_same_photo():
    photo = scan_of(seen(PUZZLE, r1c1=REPAIRED[0]))
    assert api.check(photo, since=photo, reveal="count").changed == ()


@pytest.mark.parametrize("ink", [REPAIRED[0], {"e3": 0.98, "e8": 0.02}])
def test_the_record_of_one_cells_check_accuses_no_other_unclear_entry(ink):
    record = ask("check", seen(PUZZLE, r1c1=ink), cells="r1c2").export("json").encode()
    assert (api.check(record).mistakes, api.check(record).doubtful) == ((), ("r1c1",))
