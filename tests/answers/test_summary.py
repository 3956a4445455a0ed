"""What the command line prints about a check: little, with the verdict first, and readable as input again."""

import random
import re
from dataclasses import replace

import click
import pytest

import sudokulens
from sudokulens import Board, Doubt, Layout, Repair
from sudokulens.answers.answer import Place
from sudokulens.outputs.terminal import write_report
from sudokulens.puzzle.units import Cage
from sudokulens.result import list_messages
from sudokulens.text import pictures

from ..reading.evidence import scan_of, seen
from ..support import PUZZLE, ROOT, SOLUTION

LAYOUT = Layout.of_size(9)
EMPTY = [cell for cell, given in enumerate(PUZZLE) if given == "."]
PAIRS = [(cell, cell + 1) for cell in range(80) if cell % 9 in (0, 2, 5, 7)]
KILLER = replace(LAYOUT, cages=tuple(Cage(int(SOLUTION[a]) + int(SOLUTION[b]), (a, b)) for a, b in PAIRS))


def printed(result, in_full=False):
    return click.unstyle(write_report(result, list_messages(result, in_full)))


def count_sentences(report):
    lines = [line for line in report.splitlines() if line and line[0] not in "+|#"]
    return sum(len(re.split(r"(?<=[a-z0-9)][.!?]) (?=[A-Z])", line)) for line in lines)


def make_up_scan(seed):
    """A played grid with slips, and cells of every kind that is hard to read."""
    chance = random.Random(seed)
    entries, unclear = ["."] * 81, {}
    for cell in chance.sample(EMPTY, chance.choice([0, 20, len(EMPTY)])):
        entries[cell] = SOLUTION[cell] if chance.random() < 0.9 else str(chance.randint(1, 9))
    for cell in chance.sample(range(81), chance.choice([0, 2, 6, 14])):
        digit, other = SOLUTION[cell], chance.randint(1, 9)
        rivals = [f"g{digit}", f"e{digit}", f"g{other}", f"e{other}", ".", "x"]
        unclear[LAYOUT.name(cell)] = dict(zip(chance.sample(rivals, 2), (0.6, 0.4), strict=True))
    scan = scan_of(seen(PUZZLE, "".join(entries), **unclear))
    return replace(scan, advice=chance.choice([None, pictures.BLURRED()]))


def with_doubts(board, *doubts):
    """The result of checking a picture that gave this board and these doubts."""
    scan = sudokulens.scan(board)
    kinds = tuple("notes" if marks else "given" for marks in board.notes)
    reading = replace(scan.reading, doubts=doubts, tells_entries=True, kinds=kinds, confidences=(1,) * 81)
    return replace(scan, place=Place(corners=((0, 0),) * 4, centres=((0, 0),) * 81), reading=reading).check()


@pytest.mark.parametrize("seed", range(25))
def test_a_check_prints_at_most_six_sentences_and_reads_back(seed):
    scan = make_up_scan(seed)
    result = scan.check()
    report = printed(result)
    assert count_sentences(report) <= 6, report
    assert report.splitlines()[0] == result.text().splitlines()[0]
    assert "--" not in result.text() and "above" not in result.text()

    again = sudokulens.read(report.encode())
    asked = [doubt.cell for doubt in result.doubts if doubt.reason != "depends"]
    assert (str(again.givens), str(again.entries), list(again.doubtful)) == (
        str(result.givens),
        str(result.entries),
        asked,
    )
    if asked:
        (corrections,) = re.findall(r"confirm with --set (\S+)$", report, re.MULTILINE)
        assert not set(scan.corrected(corrections).read().doubtful) & set(asked)


def test_many_doubts_of_one_kind_are_one_sentence_that_gives_their_cause():
    cells = LAYOUT.names(cell for cell in range(27) if PUZZLE[cell] != ".")
    text = with_doubts(Board.parse(PUZZLE), *(Doubt(cell, "hidden") for cell in cells)).text()
    (sentence,) = [line for line in text.splitlines() if line.startswith("Doubtful")]
    assert "covered or cut off" in sentence and f"{len(cells)} cells" in sentence


def test_a_repair_that_changes_no_digit_is_told_only_in_full():
    repairs = (Repair("r1c1", 5, 5, "given", "entry"), Repair("r1c3", 6, 8, "given", "given"))
    result = replace(with_doubts(Board.parse(PUZZLE)), repaired=repairs)
    assert "r1c3=6:given" in printed(result) and "r1c1" not in printed(result)
    assert "r1c1=5:given" in printed(result, in_full=True)
    assert "r1c1=5:given" in printed(replace(result, mistakes=("r1c1",)))


def test_the_correction_that_confirms_a_doubtful_cell_keeps_its_pencil_marks():
    result = with_doubts(replace(Board.parse(PUZZLE), notes=((2, 8), *[()] * 80)), Doubt("r1c1", "ink"))
    report = printed(result)
    assert "r1c1 (taken as pencil marks)" in report and report.rstrip().endswith("--set r1c1=28:notes")
    confirmed = sudokulens.read(result, corrections=["r1c1=28:notes"])
    assert (confirmed.notes, confirmed.doubtful) == ({"r1c1": "28"}, ())
    assert sudokulens.read(report.encode()).doubtful == ("r1c1",)


@pytest.mark.parametrize("form", ["json", "table"])
@pytest.mark.parametrize("candidates", [False, True])
def test_a_saved_doubt_is_confirmed_with_the_pencil_marks_that_were_read(form, candidates):
    board = replace(Board.parse(PUZZLE), notes=((2, 8), *[()] * 80))
    saved = with_doubts(board, Doubt("r1c1", "ink"), Doubt("r1c2", "clue")).export(form).encode()
    assert printed(sudokulens.read(saved, candidates=candidates)).endswith("--set r1c1=28:notes,r1c2=.")


def test_a_killers_report_shows_its_cages_and_reads_back_with_its_doubts():
    board = replace(Board.parse(PUZZLE), layout=KILLER).with_digit(EMPTY[0], int(SOLUTION[EMPTY[0]]), entered=True)
    result = with_doubts(board, Doubt("r2c1", "sum"), Doubt("r5c2", "wall"), Doubt("r5c3", "wall"))
    report = printed(result)
    assert f"+{KILLER.cages[0].total}=" in report and "r5c2-r5c3=wall" in report and count_sentences(report) <= 6
    again = sudokulens.read(report.encode())
    assert again.board == board and again.doubtful == ("r2c1", "r5c2", "r5c3")

    lines = report.splitlines()
    quoted = sudokulens.read("".join(f"> {line}\n" for line in lines).encode())
    assert (quoted.board, quoted.doubtful) == (board, again.doubtful)
    with pytest.raises(sudokulens.UnreadableError, match="cut short"):
        sudokulens.read("\n".join(lines[:8] + lines[10:]).encode())


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_jigsaws_report_reads_back(size):
    regions = [cell // size for cell in range(size * size)]
    regions[size - 1], regions[size] = 1, 0
    layout = Layout(size, regions=tuple(regions), diagonal=True)
    board = Board((1, *[0] * (size * size - 1)), layout=layout)
    assert sudokulens.read(printed(sudokulens.check(board)).encode()).board == board


@pytest.mark.parametrize("release", ["c2947fd", "11c9da5"])
def test_a_report_that_a_release_printed_still_reads(release):
    result = sudokulens.read(ROOT / "tests" / "released" / f"report-{release}.txt")
    assert str(result.givens) == PUZZLE and result.entries.digits[EMPTY[0]] == int(SOLUTION[EMPTY[0]])
    assert [doubt.reason for doubt in result.doubts] == ["entry", "clue"]


def test_a_puzzle_whose_comment_ends_in_a_correction_is_still_a_puzzle():
    assert len(sudokulens.read_all(f"{PUZZLE}\n{PUZZLE}  # try --set r1c1=8".encode())) == 2
