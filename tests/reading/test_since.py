"""A later reading continues an earlier one, and the earlier one never hides a slip."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import sudokulens
from sudokulens import Board, Layout, OtherPuzzleError
from sudokulens.cli.commands import cli
from sudokulens.puzzle.board import combine
from sudokulens.puzzle.units import Cage

from ..support import ROOT
from .evidence import scan_of, seen
from .rulings import jigsaw, killer, seen_with_rules

GIVENS = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
OTHER = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
BEGUN = {"r9c1": {"e3": 1}, "r9c2": {"e4": 1}}
FOUR_OR_NINE = {"e9": 0.95, "e4": 0.05}
"""In r1c3, where a 4 belongs."""


def photo(**cells):
    return scan_of(seen(GIVENS, **BEGUN | cells))


def as_record(scan):
    return json.dumps(scan.check().to_dict()).encode()


def as_old_record(scan):
    record = scan.check().to_dict()
    del record["corrected_ink"]
    return json.dumps(record).encode()


@pytest.mark.parametrize("ink", [{"x": 1}, {"?": 1}, {"s": 1}, {"n": 1}, {"e5": 1}, {"e2": 0.5, "e7": 0.5}])
def test_a_clue_that_is_covered_or_scribbled_over_is_still_known(ink):
    result = sudokulens.check(photo(r1c1=ink, r2c4=ink if "e5" not in ink else {"e1": 1}), since=photo())
    assert (str(result.givens), result.verdict, result.doubtful) == (GIVENS, "on_track", ())
    assert (result.changed, result.corrected, result.repaired) == ((), (), ())


def test_a_clue_that_the_new_ink_contradicts_is_asked_about():
    result = sudokulens.check(photo(r1c1={"g3": 1}), since=photo())
    assert result.board.digits[0] == 3 and sudokulens.Doubt("r1c1", "clue", (5,)) in result.doubts
    assert sudokulens.check(photo(r1c1={"g3": 1}), since=photo(), corrections="r1c1=5").verdict == "on_track"


def test_a_clue_that_was_hidden_before_is_read_now():
    result = sudokulens.check(photo(), since=photo(r1c1={"x": 1}))
    assert (str(result.givens), result.doubtful, result.changed) == (GIVENS, (), ())


def test_print_in_a_new_place_is_the_players_on_a_screen_and_is_asked_about_on_paper():
    evidence = seen(GIVENS, **BEGUN, r1c3={"g2": 1})
    on_screen = scan_of(replace(evidence, screen=evidence.screen + 1))
    assert sudokulens.check(on_screen, since=photo()).mistakes == ("r1c3",)
    on_paper = sudokulens.check(scan_of(evidence), since=photo())
    assert (on_paper.mistakes, on_paper.doubtful) == ((), ("r1c3",))


@pytest.mark.parametrize("ink", [{"x": 1}, {"?": 0.6, "e4": 0.4}])
def test_an_entry_that_cannot_be_seen_now_is_not_taken_on_trust(ink):
    for earlier in (photo(r1c3={"e4": 1}), photo(r1c3=FOUR_OR_NINE).corrected("r1c3=4")):
        assert sudokulens.check(photo(r1c3=ink), since=earlier).doubtful == ("r1c3",)


def test_no_slip_that_is_noticed_alone_is_hidden_by_an_earlier_entry():
    chance, earlier = random.Random(1), photo(r1c3={"e4": 1})
    noticed = 0
    for _ in range(40):
        wrong, blank = chance.choice([0.3, 0.6, 0.9, 0.99, 0.9999]), chance.choice([0, 0.1, 0.4])
        later = photo(r1c3={"e9": wrong * (1 - blank), "e4": (1 - wrong) * (1 - blank), ".": blank})
        alone, continued = later.check(), sudokulens.check(later, since=earlier)
        assert (continued.mistakes, continued.doubtful) == (alone.mistakes, alone.doubtful)
        noticed += bool(alone.mistakes or alone.doubtful)
    assert noticed > 10


def test_an_earlier_entry_firms_up_the_digit_that_is_seen_again():
    later = photo(r1c3={"e4": 0.97, "e9": 0.03})
    assert later.check(reveal="count").doubtful == ("r1c3",)
    assert not sudokulens.check(later, since=photo(r1c3={"e4": 1}), reveal="count").doubtful


def test_the_answer_says_what_is_new_and_what_is_mended():
    earlier = photo(r1c3={"e2": 1}, r1c4={"e2": 1}, r1c6={"e8": 1}, r1c7={"e9": 1})
    result = sudokulens.check(photo(r1c3={"e4": 1}, r1c6={"e2": 1}, r1c8={"e1": 1}), since=earlier)
    assert result.to_dict()["changed"] == ["r1c3", "r1c4", "r1c6", "r1c7", "r1c8"]
    assert (result.mended, result.mistakes) == (("r1c3", "r1c4"), ("r1c6",))
    changes = "filled r1c8; you have rewritten r1c6; you have erased r1c7; the mistakes in r1c3 and r1c4 are mended."
    assert changes in result.text()
    assert "changed" not in earlier.check().to_dict()


@pytest.mark.parametrize("keep", [as_record, as_old_record])
@pytest.mark.parametrize(("ink", "told", "back"), [({"e9": 1}, "4", "9"), ({".": 1}, "4", "."), ({"e9": 1}, ".", "9")])
def test_a_correction_that_is_taken_back_is_not_told_as_the_players_writing(ink, told, back, keep):
    earlier = keep(photo(r1c3=ink).corrected(f"r1c3={told}"))
    result = sudokulens.check(photo(r1c3=ink), since=earlier, corrections=f"r1c3={back}")
    assert result.changed == ("r1c3",) and "Since last time: your correction of r1c3 no longer holds." in result.text()


def test_a_new_correction_of_the_same_ink_is_not_told_as_the_players_writing():
    later = photo(r1c3={"e9": 1}, r1c4={"e6": 0.6, "e1": 0.4})
    result = sudokulens.check(later, since=photo(r1c3={"e9": 1}), corrections="r1c3=2,r1c4=6")
    assert "Since last time: you have filled r1c4; you have corrected r1c3." in result.text()


def test_a_corrected_cell_with_new_ink_is_told_as_rewritten():
    result = sudokulens.check(photo(r1c3={"e2": 1}), since=photo(r1c3={"e9": 1}).corrected("r1c3=4"))
    assert "Since last time: you have rewritten r1c3." in result.text()


@pytest.mark.parametrize(("then", "now"), [({"e9": 0.6, "e4": 0.4}, {"e4": 1}), ({"e9": 1}, {"e9": 0.6, "e4": 0.4})])
def test_an_unclear_entry_that_is_now_read_the_other_way_is_not_told_as_rewritten(then, now):
    result = sudokulens.read(photo(r1c3=now), since=photo(r1c3=then).check(reveal="count").export("json").encode())
    assert "Since last time: r1c3 may have changed." in result.text()


def test_a_count_does_not_tell_which_change_was_for_the_better():
    earlier = photo(r1c3={"e2": 1}, r1c4={"e1": 1})
    first, second = (
        sudokulens.check(photo(**cells), since=earlier, reveal="count")
        for cells in ({"r1c3": {"e4": 1}, "r1c4": {"e2": 1}}, {"r1c3": {"e1": 1}, "r1c4": {"e6": 1}})
    )
    assert first.text() == second.text() and first.changed == ("r1c3", "r1c4") and first.mended is None
    assert {key for key, value in first.to_dict().items() if value != second.to_dict()[key]} == {"entries", "cells"}


def test_only_a_cell_that_is_judged_is_called_mended():
    scan = sudokulens.scan(photo(r1c3={"e4": 1}, r1c4={"e6": 1}), since=photo(r1c3={"e2": 1}, r1c4={"e1": 1}))
    assert scan.check(cells="r1c4").mended == ("r1c4",)
    assert scan.read().mended is None and "mended" not in scan.read().text()


@pytest.mark.parametrize("other", [OTHER, "." * 81, GIVENS.translate(str.maketrans("47", "74")), "12..34.........."])
def test_another_puzzle_is_refused(other):
    for later, earlier in ((scan_of(seen(other)), photo()), (photo(), scan_of(seen(other)))):
        with pytest.raises(OtherPuzzleError, match="not the puzzle"):
            sudokulens.scan(later, since=earlier)


def pair_cells(solution, layout):
    pairs = [cells for row in layout.rows for cells in (row.cells[:2], row.cells[2:5], row.cells[5:7], row.cells[7:])]
    return tuple(Cage(sum(int(solution[cell]) for cell in cells), cells) for cells in pairs)


@pytest.mark.parametrize(
    ("givens", "layout"),
    [
        (GIVENS, Layout(cages=pair_cells(SOLUTION, Layout()))),
        ("1234342121434...", Layout(4, regions=(0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3))),
        ("1234341.4.2.2..3", Layout(4, (2, 2), diagonal=True)),
        ("123456345612561234214365......652143", Layout(6, (3, 2))),
    ],
    ids=["killer", "jigsaw", "diagonal", "tall boxes"],
)
def test_rules_regions_and_cages_carry_over_to_a_picture_that_does_not_show_them(givens, layout):
    digits = [int(digit.replace(".", "0")) for digit in givens]
    earlier = sudokulens.read(combine(digits, [0] * len(digits), layout))
    assert earlier.puzzle == "unique"
    result = sudokulens.check(scan_of(seen(givens)), since=earlier)
    assert (result.layout, result.verdict, result.doubtful) == (layout, "on_track", ())


def misread_killer(count=0):
    """Return a photo of a killer in which some sums look one too high, and the correction of each."""
    board, _ = killer()
    evidence, cages = seen_with_rules(board), board.layout.cages[3 : 3 + count]
    for cage in cages:
        evidence.sums[cage.cells[0]] = np.roll(evidence.sums[cage.cells[0]], 1)
    return scan_of(evidence), [f"{board.layout.name(cage.cells[0])}={cage.total}:cage" for cage in cages]


def test_sums_can_be_corrected_one_at_a_time_although_the_first_leaves_no_solution():
    later, (first, second) = misread_killer(2)
    unsure = replace(later.content, sums=later.content.sums.copy())
    unsure.sums[0, 1:] += 0.01
    earlier = as_record(scan_of(unsure).corrected(first))
    assert json.loads(earlier)["doubtful"]
    result = sudokulens.check(later, since=earlier, corrections=second)
    assert (result.verdict, result.corrected_layout, result.warnings) == ("on_track", (first, second), ())


@pytest.mark.parametrize(
    "keep", [lambda scan: scan, as_record, lambda scan: as_record(sudokulens.scan(as_record(scan)))]
)
def test_a_sum_that_left_no_solution_carries_over_and_is_named(keep):
    later, _ = misread_killer()
    cage = later.read().cages[3]
    earlier = keep(later.corrected(f"{cage.cells[0]}={cage.sum + 1}:cage"))
    result = sudokulens.check(later, since=earlier)
    assert (result.puzzle, result.held) == ("unsolvable", cage.cells[:1])
    assert f"Look again at {cage.cells[0]}, which you corrected" in result.text()
    mended = sudokulens.check(later, since=earlier, corrections=f"{cage.cells[0]}={cage.sum}:cage")
    assert (mended.verdict, mended.held) == ("on_track", ())
    assert sudokulens.read(later, since=earlier, rules="classic").cages == ()


@pytest.mark.parametrize("make", [killer, jigsaw])
def test_a_wall_that_left_no_solution_carries_over_and_is_named(make):
    board, _ = make()
    groups = board.layout.cages or board.layout.boxes
    cell = next(group.cells[0] for group in groups if group.cells[-1] > group.cells[0] + 1 not in group.cells)
    later, names = scan_of(seen_with_rules(board)), board.layout.names([cell, cell + 1])
    result = sudokulens.check(later, since=as_record(later.corrected("-".join(names) + "=open")))
    assert (result.spoilt_at, result.held) == (names, names[:1]) and result.exit_status


def test_sums_that_a_record_does_not_mark_as_corrected_are_not_dropped_in_silence():
    later, _ = misread_killer()
    cage = later.read().cages[3]
    record = later.check(corrections=f"{cage.cells[0]}={cage.sum + 1}:cage").to_dict()
    for kept in ([], ["r1c1=99:cage", "r1c1-r9c9=wall", "r20c1=5:cage", 7]):
        result = sudokulens.check(later, since=json.dumps(record | {"corrected_layout": kept}).encode())
        assert result.verdict == "on_track" and f"sums or walls at {cage.cells[0]} were not kept" in result.warnings[0]


def test_rules_that_left_no_solution_are_not_dropped_in_silence():
    earlier = as_record(sudokulens.scan(photo(), rules="diagonal"))
    (warning,) = sudokulens.check(photo(), since=earlier).warnings
    assert warning.word("terminal").endswith("its rules were not kept. To keep them, use --rules diagonal.")
    assert not sudokulens.check(photo(), since=earlier, rules="classic").warnings


@pytest.mark.parametrize("clues", [0, 3])
def test_a_killer_continues_its_record_that_was_read_without_cages(clues):
    board, solution = killer()

    def play(clues, digits):
        givens = [digit if cell < clues else 0 for cell, digit in enumerate(solution)]
        entries = [digit if cell > 70 else 0 for cell, digit in enumerate(digits)]
        return scan_of(seen_with_rules(combine(givens, entries, board.layout)))

    later = play(clues, solution)
    earlier = as_record(sudokulens.scan(later, rules="classic"))
    result = sudokulens.check(later, since=earlier)
    assert (result.layout, result.changed) == (board.layout, ()) and "rules were not kept" in result.warnings[0]
    assert sudokulens.check(later, since=earlier, rules="classic").changed == ()
    for other in (play(clues + 2, solution), play(clues, [digit % 9 + 1 for digit in solution])):
        with pytest.raises(OtherPuzzleError):
            sudokulens.scan(other, since=earlier)


def test_a_killer_is_known_by_its_cages():
    def killer(solution):
        return Board(layout=Layout(cages=pair_cells(solution, Layout())))

    assert sudokulens.read(killer(SOLUTION), since=killer(SOLUTION)).changed == ()
    with pytest.raises(OtherPuzzleError):
        sudokulens.read(killer(SOLUTION[9:] + SOLUTION[:9]), since=killer(SOLUTION))


def test_clues_that_were_typed_in_are_not_told_of_as_corrections():
    clues = [f"r{cell // 9 + 1}c{cell % 9 + 1}={digit}:given" for cell, digit in enumerate(GIVENS) if digit != "."]
    typed = sudokulens.scan(Board.parse("." * 81)).corrected(",".join(clues))
    assert "Since last time: you have filled r9c1 and r9c2." in sudokulens.check(photo(), since=typed).text()


def test_a_typed_grid_learns_which_of_its_digits_are_clues():
    result = sudokulens.check(Board.parse(GIVENS[:2] + "2" + GIVENS[3:]), since=Board.parse(GIVENS))
    assert (result.mistakes, result.changed) == (("r1c3",), ("r1c3",))


def test_every_record_of_the_last_release_can_be_continued():
    for line in (ROOT / "tests/released/records-c2947fd.jsonl").read_bytes().splitlines():
        if json.loads(line).get("puzzle") == "unique":
            assert sudokulens.read(line, since=line).changed == ()


def test_the_command_line_continues_a_record_and_names_what_stops_it(tmp_path):
    def run(*arguments, **options):
        return CliRunner().invoke(cli, ["check", *map(str, arguments)], **options)

    later, old = GIVENS[:2] + "4" + GIVENS[3:], tmp_path / "old.png"
    old.write_text(run("gone.jpg", "--json").stdout + run(GIVENS, "--json").stdout + run(OTHER, "--json").stdout)
    assert json.loads(run(later, "--since", old, "--json").stdout)["changed"] == ["r1c3"]
    assert "you have filled r1c3" in run(later, "--since", "-", input=GIVENS).stdout
    refused = run(later, "--since", OTHER, "--json")
    assert (refused.exit_code, json.loads(refused.stdout)["error"]["code"]) == (2, "bad_request")
    missing = run(later, "--since", tmp_path / "none.json")
    assert missing.exit_code == 6 and "--since" in missing.stderr and "none.json" in missing.stderr
    assert run(later, "--since", old, "-o", old, "--force").exit_code == 7
