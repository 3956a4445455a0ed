"""Hints and ratings as a user gets them."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

import sudokulens
from benchmarks.hints import count_unsound_steps, follow_hints, measure_list, read_killer_photos, read_list, read_table
from benchmarks.random_puzzles import make_puzzle
from benchmarks.rating import correlate_ranks
from benchmarks.truth import labelled_photos
from sudokulens import Board, Layout
from sudokulens.outputs.overlays.answer_marks import count_pictures, list_marks, write_legend_headline
from sudokulens.outputs.terminal import draw_grid
from sudokulens.puzzle import hints, rating
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.techniques.ladder import ELIMINATING, FORCING_CHAIN, PLACING
from tests.support import IN_PROGRESS, PUZZLE, SOLUTION, outside_data

TECHNIQUES = (*PLACING, *ELIMINATING, FORCING_CHAIN)
VERY_HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
NAKED_PAIR = "427596318586312947...748652.5.869.7.7..253.96.69174.35..5.317...3..875...7..25..3"
"""The 4 and 9 in r7c2 and r7c9 leave r7c4 only 6."""
LAYOUTS = {
    "4x4": Layout.of_size(4),
    "6x6": Layout(6, (3, 2)),
    "8x8": Layout.of_size(8),
    "classic": CLASSIC,
    "diagonal": Layout(diagonal=True),
    "windoku": Layout(windoku=True),
    "jigsaw": Layout(6, regions=tuple(map(int, "000011002111222213244333445533445555"))),
}


def list_candidates(board):
    layout = board.layout
    return {
        layout.name(cell): set(layout.digits) - {board.digits[peer] for peer in layout.peers[cell]}
        for cell in layout.cells
        if not board.digits[cell]
    }


def with_notes(board, marks):
    return replace(board, notes=tuple(tuple(marks.get(CLASSIC.name(cell), ())) for cell in CLASSIC.cells))


@cache
def list_stuck_boards():
    """Boards whose next digit takes some eliminations, among them a killer."""
    boards = []
    for seed, killer in ((1, False), (72, False), (992, False), (0, True)):
        board, _ = make_puzzle(CLASSIC, seed, killer=killer)
        for number, hint in enumerate(sudokulens.hint(board, walkthrough=True).walkthrough):
            if len(hint.steps) > 1 or number % 15 == 0:
                boards.append(board)
            board = board.with_digit(CLASSIC.cell_named(hint.cell), hint.digit, entered=True)
    return boards


def check_forcing_chain(text, marks, layout):
    """Read the sentences as a person would, and check each against the pencil marks."""
    marks = {cell: set(digits) for cell, digits in marks.items()}
    units = {str(unit): layout.names(unit.cells) for unit in layout.units}

    def list_places(digit, unit):
        return [cell for cell in units[unit] if int(digit) in marks.get(cell, ())]

    def strike(digit, places):
        for peer in frozenset.intersection(*(layout.peers[layout.cell_named(cell)] for cell in places)):
            marks.get(layout.name(peer), set()).discard(int(digit))
        if len(places) == 1:
            marks[places[0]] = {int(digit)}

    first, *middle, failure, conclusion = text[text.index("Suppose") :].split(". ")
    cell, digit = re.fullmatch(r"Suppose that (\w+) is (\d)", first).groups()
    assert conclusion == f"So {cell} cannot be {digit}."
    strike(digit, [cell])
    for sentence in middle:
        if found := re.fullmatch(r"Then (\w+) cannot be .*, so it is (\d)", sentence):
            assert marks[found[1]] == {int(found[2])}
            strike(found[2], [found[1]])
        else:
            digit, unit, rest = re.fullmatch(
                r"Then the (\d) of (\w+ \d) cannot .*, so it is in (.*)", sentence
            ).groups()
            assert list_places(digit, unit) == re.findall(r"r\dc\d", rest.split(", and ")[0])
            strike(digit, list_places(digit, unit))
    if found := re.fullmatch(r"But then (\w+) has no candidate left", failure):
        assert not marks[found[1]]
    else:
        unit, digit, rest = re.fullmatch(r"But then (\w+ \d) has no place left for (\d), (.*)", failure).groups()
        assert not list_places(digit, unit) and set(re.findall(r"r\dc\d", rest)) <= set(units[unit])


def replay(board, walkthrough):
    """Follow the hints with pencil and paper, and check that each step tells the truth about the marks."""
    layout, marks = board.layout, list_candidates(board)
    for hint in walkthrough:
        *eliminations, last = hint.steps
        for step in eliminations:
            assert step.removes
            assert all((digit in marks[cell]) == (role != "gone") for (cell, digit), role in step.diagram.candidates)
            if step.technique == "forcing chain" and not layout.rules:
                check_forcing_chain(step.text, marks, layout)
            for cell, digit in step.removes:
                marks[cell].remove(digit)
        (area,) = (layout.names(unit.cells) for unit in layout.units if str(unit) == last.area)
        assert last.cells == (hint.cell,) and hint.area == hint.steps[0].area and not last.removes
        # In "column 1, 4 and 6", the unit's number would pass for one of the digits.
        assert not any(re.search(r"\b(row|column|box) \d, \d", step.text) for step in hint.steps)
        if last.technique == "naked single":
            assert marks[hint.cell] == {hint.digit}
        if last.technique == "hidden single":
            assert [cell for cell in area if hint.digit in marks.get(cell, ())] == [hint.cell]
        del marks[hint.cell]
        for peer in layout.names(layout.peers[layout.cell_named(hint.cell)]):
            marks.get(peer, set()).discard(hint.digit)
    assert not marks


@pytest.mark.parametrize("killer", [False, True])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_walkthrough_explains_any_layout_to_the_end(name, killer):
    board, solution = make_puzzle(LAYOUTS[name], 3, killer=killer)
    result = sudokulens.hint(board, walkthrough=True)
    replay(board, result.walkthrough)
    assert not count_unsound_steps(result.walkthrough, solution) and "Reveal" not in result.text()
    record = json.loads(json.dumps(result.to_dict()))
    assert record["hint"] == record["walkthrough"][0] == sudokulens.hint(board).to_dict()["hint"]


def test_forcing_chains_are_spelled_out_and_where_even_they_fail_one_cell_is_offered():
    board = Board.parse(VERY_HARD)
    walkthrough = sudokulens.hint(board, walkthrough=True).walkthrough
    replay(board, walkthrough)
    assert not count_unsound_steps(walkthrough, sudokulens.solve(board).solution)
    texts = {step.technique: step.text for hint in walkthrough for step in hint.steps}
    assert "forcing chain" in texts and "None of the techniques" in texts["reveal"]


def test_a_hint_stops_at_its_budget_and_still_keeps_its_secret(monkeypatch):
    monkeypatch.setattr(hints, "HINT_BUDGET", 1)
    assert [step.technique for step in sudokulens.hint(Board.parse(NAKED_PAIR)).hint.steps] == ["reveal"]
    assert not re.search(r"\b\d\b", sudokulens.hint(Board.parse(NAKED_PAIR), reveal="how").text())


def test_a_hint_tells_only_the_steps_that_its_digit_needs():
    hint = sudokulens.hint(Board.parse(NAKED_PAIR)).to_dict()["hint"]
    assert (hint["cell"], hint["digit"]) == ("r7c4", 6)
    assert [step["technique"] for step in hint["steps"]] == ["naked pair", "naked single"]
    assert hint["steps"][0]["removes"] == [
        {"cell": "r7c1", "digit": 9},
        {"cell": "r7c4", "digit": 4},
        {"cell": "r7c4", "digit": 9},
    ]


def test_innies_and_outies_with_one_empty_cell_give_its_digit_in_one_step():
    walkthrough = sudokulens.hint(make_puzzle(CLASSIC, 22, killer=True)[0], walkthrough=True).walkthrough
    hint = next(hint for hint in walkthrough if hint.steps[0].technique == "innies and outies")
    (step,) = hint.steps
    assert step.text.endswith("So r6c6 equals r7c4. With 2 already there, r6c6 is 2.")


def test_where_tells_only_a_unit():
    for board in list_stuck_boards()[::3]:
        result, area = sudokulens.hint(board, reveal="where"), sudokulens.hint(board).hint.area
        assert result.to_dict()["hint"] == {"cell": None, "digit": None, "steps": [], "area": area, "from_notes": False}
        assert result.text().splitlines()[0] == f"Hint: look at {area}." == write_legend_headline(result) + "."
        assert not re.search(r"r\dc\d", result.text() + repr(result))
        assert {mark.shape for mark in list_marks(result)} == {"tag", "wash", "line"}


def test_how_never_names_the_digit():
    told_in_full = 0
    for board in list_stuck_boards():
        full, result = sudokulens.hint(board).hint, sudokulens.hint(board, reveal="how")
        hint = result.hint
        assert (hint.cell, hint.digit, hint.area) == (full.cell, None, full.area)
        assert [(s.technique, s.cells) for s in hint.steps] == [(s.technique, s.cells) for s in full.steps]
        assert draw_grid(result) == draw_grid(sudokulens.read(board)) and not hint.steps[-1].supports
        for step in hint.steps:
            assert all(digit != full.digit for _, digit in step.removes)
            words = re.sub(r"r\dc\d|(?i:row|column|box)e?s? \d((, | and | to )\d)*", "", step.text)
            assert board.layout.cages or str(full.digit) not in words, step.text
            told_in_full += bool(step.removes)
        for index in (None, *range(count_pictures(result))):
            assert not any(mark.digit or mark.text == str(full.digit) for mark in list_marks(result, index))
    assert told_in_full > 5


@pytest.mark.parametrize("grade", ["where", "technique", "how"])
def test_a_walkthrough_at_a_lower_grade_gives_no_digit(grade):
    result = sudokulens.hint(Board.parse(NAKED_PAIR), walkthrough=True, reveal=grade)
    assert len(result.walkthrough) == NAKED_PAIR.count(".")
    assert not any(hint.digit or any(step.removes for step in hint.steps) for hint in result.walkthrough)
    assert not any(mark.digit or mark.text.isdigit() for mark in list_marks(result, count_pictures(result) - 1))


def test_an_unknown_grade_is_refused():
    with pytest.raises(ValueError, match="one of where, technique, how, digits, not 'count'"):
        sudokulens.hint(Board.parse(PUZZLE), reveal="count")


def test_what_the_pencil_marks_have_ruled_out_is_not_explained_again():
    board = Board.parse(NAKED_PAIR)
    marks = list_candidates(board)
    assert sudokulens.hint(with_notes(board, marks)).hint == sudokulens.hint(board).hint
    result = sudokulens.hint(with_notes(board, marks | {"r7c4": {6}}))
    assert [step.technique for step in result.hint.steps] == ["naked single"]
    assert result.hint.from_notes and "your pencil marks" in result.text()


@pytest.mark.parametrize(
    "marks",
    [{"r7c4": {6}}, {"r7c4": {6}, "r9c4": {6}}, {"r7c4": {4, 6}, "r9c4": {6}, "r8c4": {4}, "r7c1": {9}}],
    ids=["a guess", "two places in a box", "several such"],
)
def test_marks_that_are_not_full_lists_rule_nothing_out(marks):
    board = Board.parse(NAKED_PAIR)
    assert sudokulens.hint(with_notes(board, marks)).hint == sudokulens.hint(board).hint


def test_a_wrong_pencil_mark_never_misleads():
    board = Board.parse(NAKED_PAIR)
    marks, solution = list_candidates(board), sudokulens.solve(board).solution
    for name in marks:
        wrong = marks | {name: marks[name] - {solution.digits[CLASSIC.cell_named(name)]}}
        walkthrough = sudokulens.hint(with_notes(board, wrong), walkthrough=True).walkthrough
        assert not count_unsound_steps(walkthrough, solution)


def test_mistakes_come_before_hints():
    result = sudokulens.hint(Board.parse(IN_PROGRESS), walkthrough=True)
    assert (result.hint, result.walkthrough, result.mistakes, result.exit_status) == (None, (), ("r9c9",), 1)


@pytest.mark.parametrize(("slips", "opening"), [("+1.", "Mend this first. 1 "), ("+1+2", "Mend these first. 2 ")])
def test_the_request_to_mend_agrees_with_the_number_of_mistakes(slips, opening):
    assert sudokulens.hint(Board.parse(slips + PUZZLE[2:])).text().startswith(opening)


def test_a_full_grid_has_no_hint():
    assert sudokulens.hint(Board.parse(SOLUTION)).to_dict()["hint"] is None
    assert sudokulens.hint(Board.parse(SOLUTION), walkthrough=True).to_dict()["walkthrough"] == []


@pytest.mark.parametrize("command", [sudokulens.solve, sudokulens.check])
def test_typed_puzzles_are_rated_only_on_request(command):
    unrated, rated = (command(Board.parse(PUZZLE), rate=rate).to_dict() for rate in (False, True))
    assert (unrated["difficulty"], unrated["rating"], unrated["hardest"]) == (None, None, None)
    assert (rated["difficulty"], rated["hardest"]) == ("easy", "hidden single") and 1 < rated["rating"] < 2


def test_the_rating_follows_the_hardest_technique():
    boards = [Board.parse(PUZZLE), make_puzzle(CLASSIC, 1)[0], Board.parse(VERY_HARD)]
    results = [sudokulens.solve(board, rate=True) for board in boards]
    assert [result.hardest for result in results] == ["hidden single", "XY-wing", "forcing chain"]
    assert [result.difficulty for result in results] == ["easy", "hard", "expert"]
    assert results[0].rating < results[1].rating < results[2].rating


def check_hardest(source):
    steps = [step for hint in sudokulens.hint(source, walkthrough=True).walkthrough for step in hint.steps]
    used = {step.technique for step in steps}
    hardest = rating.rate_puzzle.__wrapped__((board := sudokulens.read(source).board).layout, board.digits).hardest
    assert hardest.name in used and sudokulens.solve(source, rate=True).hardest == hardest.name
    assert all(min(each.level for each in TECHNIQUES if each.name == name) <= hardest.level for name in used)


@pytest.mark.parametrize("budget", [1, rating.SCARCITY_BUDGET])
@pytest.mark.parametrize("seed", [1, 4, 41, 72, 79, 992])
def test_hardest_is_the_hardest_step_of_the_hints_even_if_the_rounds_are_cut_short(monkeypatch, seed, budget):
    monkeypatch.setattr(rating, "SCARCITY_BUDGET", budget)
    check_hardest(make_puzzle(CLASSIC, seed)[0])


def test_hardest_is_the_hardest_step_of_a_hard_killers_hints():
    check_hardest(outside_data("photos/eval/killer/codyseavey-14.json"))


def test_solving_a_typed_puzzle_loads_no_technique():
    program = f"import sys, sudokulens; sudokulens.solve(b{PUZZLE!r}).text(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "puzzle.solver" in loaded and "techniques" not in loaded


@pytest.mark.parametrize(
    ("name", "column", "every", "least"), [("rated", "se", 50, 0.93), ("human", "mean_seconds", 2, 0.58)]
)
def test_the_rating_agrees_with_others(name, column, every, least):
    rows = read_table(outside_data(f"puzzles/hints/{name}.tsv"))[1::every]
    ratings = [sudokulens.solve(Board.parse(row["puzzle"]), rate=True).rating for row in rows]
    assert correlate_ranks(ratings, [float(row[column]) for row in rows]) >= least


@pytest.mark.parametrize("name", ["hints/rated.tsv", *(f"variants/{n}.jsonl" for n in ("killer", "jigsaw", "windoku"))])
def test_published_puzzles_are_explained_to_the_end(name):
    puzzles = list(read_list(outside_data(f"puzzles/{name}")))
    tally = measure_list(puzzles[1 :: len(puzzles) // 8], one_by_one=False)
    assert tally.explained == tally.puzzles >= 8 and not tally.unsound_steps


def test_the_killers_of_the_photos_get_short_hints_in_their_own_terms():
    tally = measure_list(read_killer_photos(outside_data("photos/eval/killer")), one_by_one=False)
    assert tally.explained == tally.puzzles >= 31 and not tally.unsound_steps
    assert max(tally.lengths) <= 20 and tally.short_share >= 0.95 and not tally.repeats and not tally.forcing_chains


def test_hints_one_by_one_finish_newspaper_puzzles():
    puzzles = {truths[0].givens for _, truths in labelled_photos(outside_data("photos/eval/newspaper-hard"))}
    assert len(puzzles) > 10
    for scan in (sudokulens.scan(Board.parse(givens)) for givens in sorted(puzzles)[::2]):
        followed = list(follow_hints(scan, []))
        assert len(followed) == scan.read().board.digits.count(0)
        assert all(step.technique != "reveal" for hint in followed for step in hint.steps)
