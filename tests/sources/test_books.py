"""Which pages and puzzles of a book or a list are read, and which are passed over."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import sudokulens
from sudokulens import Board, NoGridError
from sudokulens.inputs import pdf
from sudokulens.inputs.parts import Part
from sudokulens.sources.books import Book
from tests.support import (
    BLANK,
    IN_PROGRESS,
    NEWSPAPER,
    PUZZLE,
    SOLUTION,
    join_pdfs,
    print_pdf,
    puzzle,
    run_cli,
    shot,
    with_cells,
)

OTHER = puzzle(0)[0]


@pytest.fixture(scope="module", autouse=True)
def each_page_drawn_once():
    """The renderer is a program of its own, whose start costs more than reading the page does."""
    replies, exchange = {}, pdf.exchange

    def recall(request, seconds):
        document = request["document"]
        key = document if isinstance(document, bytes) else Path(document).read_bytes(), request["page"]
        if key not in replies:
            replies[key] = exchange(request, seconds)
        return replies[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pdf, "exchange", recall)
        yield


def print_book():
    """Return a blank cover, two pages with three puzzles of which one is repeated, and a page of solutions."""
    return join_pdfs(None, print_pdf(PUZZLE, OTHER, PUZZLE, per_page=2, solutions=True))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    path.write_bytes(print_book())
    return path


def test_a_books_table_has_its_puzzles_alone(book):
    run = run_cli("read", book, "--format", "table", "--jobs", "1")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert run.out.startswith("source,page,grid,givens,puzzle,difficulty,rating,duplicate_of,")
    assert [(row["page"], row["grid"], row["givens"], row["puzzle"], row["duplicate_of"]) for row in rows] == [
        ("2", "1", PUZZLE, "unique", ""),
        ("2", "2", OTHER, "unique", ""),
        ("3", "1", PUZZLE, "unique", f"{book}, page 2, puzzle 1"),
    ]
    assert rows[0]["difficulty"] == sudokulens.solve(Board.parse(PUZZLE), rate=True).difficulty
    assert run.status == 0 and "Passed over page 1 (no puzzle) and page 4 (solutions)." in run.err
    assert run.err.endswith("3 results: 3 fine. Passed over: 1 page without a puzzle and 1 page of solutions.\n")


def test_a_solved_book_has_all_the_answers_of_a_page_on_that_page(book, cli):
    run = cli("solve", book, "-o", "solved.pdf", "--json", "--jobs", "1")
    assert [(record["page"], record["overlay"]) for record in run.records] == [(2, "solved.pdf")] * 2 + [
        (3, "solved.pdf")
    ]
    solved, original = pypdfium2.PdfDocument("solved.pdf"), pypdfium2.PdfDocument(book)
    assert [page.get_size() for page in solved] == [original[1].get_size()] * 2 and len(list(Path().iterdir())) == 1
    ink = np.asarray(solved[0].render(scale=2340 / solved[0].get_height()).to_pil().convert("L")) < 140
    for record in run.records[:2]:
        centres = [map(round, cell["center"]) for cell in record["cells"]]
        assert all(ink[y - 25 : y + 25, x - 25 : x + 25].any() for x, y in centres)


def test_a_page_that_is_asked_for_is_read_whatever_it_holds(book):
    assert str(sudokulens.read(book, page=4, grid=1).board) == SOLUTION
    with pytest.raises(NoGridError):
        sudokulens.read(book, page=1)


@pytest.mark.parametrize(
    ("options", "is_shown"),
    [
        (["check"], False),
        (["check", "--cell", "r1c1"], False),
        (["check", "--set", "r1c1=1:entry"], False),
        (["hint"], False),
        (["check", "--reveal", "digits"], True),
        (["solve"], True),
    ],
)
def test_a_page_of_solutions_is_called_that_and_is_shown_only_on_request(book, options, is_shown):
    run = run_cli(*options, book, "--page", "4", "--grid", "1", "--no-overlay")
    assert "looks like a printed solution" in run.out.splitlines()[0] and ("[5]" in run.out) == is_shown
    assert not [words for words in ("Winner", "try again", "Difficulty") if words in run.out]


def test_the_doubts_about_a_printed_solution_do_not_spell_it_out(book):
    scan = sudokulens.scan(book, page=4, grid=1)
    doubted = replace(scan, reading=replace(scan.reading, doubts=(sudokulens.Doubt("r1c1", "entry"),)))
    assert "r1c1" not in doubted.check().text() and "r1c1 (taken as" in doubted.solve().text()


def test_a_form_that_the_player_has_finished_in_a_book_still_wins():
    content = print_pdf(finished(900).board, progress=True, solutions=True)
    assert sudokulens.check(content, page=1).text().startswith("Winner")
    assert "Winner" not in repr(sudokulens.check(content, page=2))


def test_a_lone_finished_grid_is_still_checked(cli):
    content = join_pdfs(None, print_pdf(SOLUTION))
    run = cli("check", "-", "--json", "--no-overlay", "--jobs", "1", stdin=content)
    assert (run.status, run.record["page"], run.record["verdict"]) == (0, 2, "complete")
    assert sudokulens.check(content).verdict == "complete"


def test_a_file_with_no_puzzle_at_all_is_refused(cli):
    content, blank = io.BytesIO(), Image.new("L", (300, 300), 255)
    blank.save(content, "TIFF", save_all=True, append_images=[blank])
    run = cli("read", "-", "--json", "--jobs", "1", stdin=content.getvalue())
    assert run.status == 5 and [(r["page"], r["error"]["code"]) for r in run.records] == [
        (1, "no_grid"),
        (2, "no_grid"),
    ]


def test_a_page_with_a_grid_that_cannot_be_read_is_not_passed_over():
    content, photo = io.BytesIO(), Image.open(NEWSPAPER).resize((600, 560))
    ruled = Image.fromarray((np.indices((523, 523)) % 40 > 2).all(axis=0))
    photo.save(content, "TIFF", save_all=True, append_images=[ruled.convert("L").crop((-40, -40, 563, 563))])
    (result,) = sudokulens.read_all(content.getvalue())
    assert result.warnings[0].startswith("Page 2 was left out.")


@pytest.mark.parametrize(("spare", "status"), [([BLANK], 0), ([BLANK, BLANK], 0), ([BLANK, "123" + BLANK[3:]], 5)])
def test_a_page_of_empty_grids_is_passed_over_but_not_one_with_a_few_digits(spare, status, cli):
    content = join_pdfs(print_pdf(PUZZLE), print_pdf(*spare, per_page=2))
    run = cli("read", "-", "--format", "line", "--jobs", "1", stdin=content)
    assert (run.status, run.out.split()) == (status, [PUZZLE])
    assert ("Passed over page 2 (no puzzle)." in run.err) == (status == 0)


def mark_entries(written):
    """Return a board that continues PUZZLE, with a plus sign before each digit that is no clue."""
    return "".join(mark if mark in (given, ".") else f"+{mark}" for given, mark in zip(PUZZLE, written, strict=True))


def finished(side, wrong=False):
    """A result for PUZZLE, filled in, as if it had been seen at some size."""
    return seen(mark_entries(with_cells(SOLUTION, r1c1=1) if wrong else SOLUTION), side)


def seen(text, side):
    result = sudokulens.read(Board.parse(text))
    object.__setattr__(result, "corners", ((0, 0), (side, 0), (side, side), (0, side)))
    return result


@pytest.mark.parametrize(
    ("earlier", "later", "is_kept"),
    [
        (seen(OTHER, 900), finished(900), True),
        (seen(OTHER, 900), finished(400), False),
        (seen(PUZZLE, 900), finished(900), False),
        (seen(PUZZLE, 900), finished(900, wrong=True), True),
        (finished(900), finished(400), True),
    ],
    ids=["the player's", "printed small", "an earlier puzzle's", "with a mistake", "after another of the player's"],
)
def test_a_finished_grid_that_seems_to_have_entries(earlier, later, is_kept):
    book, part = Book(), Part("book.pdf", (), is_in_book=True)
    assert [book.keeps(part, each, "unclear") for each in (earlier, later)] == [True, is_kept]


@pytest.mark.parametrize(("grids", "is_kept"), [(1, True), (2, False)])
def test_a_large_grid_of_print_is_the_players_unless_it_may_answer_an_unread_puzzle(grids, is_kept):
    book, first = Book(), seen(OTHER, 900)
    object.__setattr__(first, "grids", grids)
    assert book.keeps(Part("book.pdf", (), 1, is_in_book=True), first, "unclear")
    assert book.keeps(Part("book.pdf", (), 2, is_in_book=True), finished(900), "print") == is_kept


@pytest.mark.parametrize(
    ("boards", "options", "pages"),
    [
        ([finished(900, wrong=True).board], [], [1]),
        ([PUZZLE], ["--set", "r1c1=1:entry"], [1]),
        ([PUZZLE, OTHER], ["--grid", "2"], [1, 2]),
    ],
    ids=["the puzzle is finished", "a correction spoils the solution", "no puzzle is read"],
)
def test_a_check_of_a_booklet_never_shows_its_solutions(cli, boards, options, pages):
    content = print_pdf(*boards, progress=True, solutions=True)
    run = cli("check", "-", *options, "--json", "--no-overlay", "--jobs", "1", stdin=content)
    assert [record["page"] for record in run.records] == pages and "(solutions)" in run.err


def test_a_small_grid_that_answers_an_earlier_puzzle_is_a_solution_even_if_it_looks_handwritten():
    book, part = Book(), Part("book.pdf", (), is_in_book=True)
    assert book.keeps(part, seen(PUZZLE, 900), "unclear")
    assert not book.keeps(part, finished(400), "player")


@pytest.mark.parametrize(
    ("ink", "side", "written"),
    [
        ("player", 400, with_cells(SOLUTION, r1c1=".")),
        ("player", 400, with_cells(SOLUTION, r1c1=2, r2c1=".", r1c8=".")),
        ("print", 900, with_cells(SOLUTION, r1c1=2, r2c1=".", r1c8=".")),
    ],
    ids=["a blank by hand", "a mistake by hand", "a typed mistake"],
)
def test_an_almost_finished_grid_is_not_passed_over_as_an_earlier_puzzles_solution(ink, side, written):
    board = mark_entries(written)
    book, part = Book(), Part("book.pdf", (), is_in_book=True)
    assert not seen(board, side).conflicts
    assert book.keeps(part, seen(PUZZLE, 900), "unclear") and book.keeps(part, seen(board, side), ink)


def test_a_typeset_grid_with_a_plain_mistake_is_the_players():
    form = pypdfium2.PdfDocument(print_pdf(finished(900, wrong=True).board, progress=True))
    form.init_forms()
    content, flattened = io.BytesIO(), form[0].render(scale=1.5).to_pil()
    flattened.save(content, "TIFF", save_all=True, append_images=[flattened])
    report = sudokulens.check(content.getvalue(), page=2).text()
    assert "1 mistake: r1c1" in report and "printed solution" not in report


def photograph_book(*pages):
    """A TIFF of photos, each given as its clues, its handwritten digits and its scale."""
    pictures = []
    for givens, written, scale in pages:
        entries = "".join(mark if given == "." else "." for given, mark in zip(givens, written, strict=True))
        picture = Image.fromarray(shot(givens, entries=entries).photo[..., ::-1])
        pictures.append(picture.resize((round(picture.width * scale), round(picture.height * scale))))
    content = io.BytesIO()
    pictures[0].save(content, "TIFF", save_all=True, append_images=pictures[1:])
    return content.getvalue()


@pytest.mark.parametrize(("first", "scale"), [(PUZZLE, 1), (OTHER, 0.7)], ids=["the same clues", "smaller"])
def test_a_grid_that_was_finished_by_hand_is_no_printed_solution(first, scale):
    results = sudokulens.read_all(photograph_book((first, BLANK, 1), (PUZZLE, SOLUTION, scale)))
    assert [(result.page, str(result.givens)) for result in results] == [(1, first), (2, PUZZLE)]


@pytest.mark.parametrize(
    ("first", "per_page", "written", "verdict"),
    [
        (PUZZLE, 1, SOLUTION, "complete"),
        (OTHER, 4, SOLUTION, "complete"),
        (OTHER, 4, with_cells(SOLUTION, r1c1=2, r2c1=".", r1c8="."), "mistakes"),
    ],
    ids=["the same clues", "smaller", "all but finished"],
)
def test_a_form_that_was_finished_is_checked_and_its_printed_solution_is_not(cli, first, per_page, written, verdict):
    board = mark_entries(written)
    content = join_pdfs(print_pdf(first), print_pdf(board, progress=True, per_page=per_page, solutions=True))
    run = cli("check", "-", "--json", "--no-overlay", "--jobs", "1", stdin=content)
    assert [(record["page"], record["verdict"]) for record in run.records] == [(1, "on_track"), (2, verdict)]
    assert "Passed over page 3 (solutions)." in run.err


def test_a_solution_in_one_weight_does_not_stand_in_for_a_puzzle_that_failed():
    with pytest.raises(NoGridError, match="There is no puzzle 2"):
        sudokulens.check(join_pdfs(print_pdf(PUZZLE), print_pdf(SOLUTION, SOLUTION, per_page=2)), grid=2)


def test_a_call_finds_the_page_that_continues_an_earlier_reading(book):
    pages = print_pdf(OTHER, PUZZLE)
    result = sudokulens.check(pages, since=Board.parse(IN_PROGRESS))
    assert (result.page, str(result.givens), result.warnings) == (2, PUZZLE, ())
    with pytest.raises(sudokulens.OtherPuzzleError):
        sudokulens.check(book, since=Board.parse(puzzle(1)[0]))


def test_a_command_reports_only_the_page_that_continues_an_earlier_reading(book):
    run = run_cli("check", book, "--since", OTHER, "--json", "--no-overlay", "--jobs", "1")
    assert (run.status, run.record["givens"], run.record["entries"]) == (0, OTHER, BLANK)


def test_a_book_without_the_earlier_puzzle_is_refused_once(book):
    run = run_cli("check", book, "--since", puzzle(1)[0], "--json", "--no-overlay", "--jobs", "1")
    assert (run.status, run.record["error"]["code"]) == (2, "bad_request")


@pytest.mark.parametrize("others", [1, 150])
def test_a_command_passes_over_the_other_puzzles_of_a_typed_list_as_a_call_does(others):
    listed = "\n".join([*[OTHER] * others, IN_PROGRESS, OTHER])
    run = run_cli("check", "-", "--since", PUZZLE, "--json", "--jobs", "1", stdin=listed)
    called = sudokulens.check(listed.encode(), since=Board.parse(PUZZLE))
    assert (run.status, run.err) == (called.exit_status, "") and run.record["grid"] == called.grid == others + 1


def test_a_typed_list_without_the_earlier_puzzle_is_refused_once():
    run = run_cli("check", "-", "--since", PUZZLE, "--json", stdin=f"{OTHER}\n{OTHER}")
    assert (run.status, run.record["error"]["code"]) == (2, "bad_request")


@pytest.mark.parametrize(("other_page", "error"), [(1, sudokulens.OtherPuzzleError), (2, NoGridError)])
def test_a_call_that_finds_no_page_to_continue_raises_the_error_of_the_first(other_page, error):
    pages = [print_pdf(PUZZLE), print_pdf(PUZZLE)]
    pages[other_page - 1] = print_pdf(PUZZLE, OTHER, per_page=2)  # Only this page has a second puzzle.
    with pytest.raises(error):
        sudokulens.check(join_pdfs(*pages), grid=2, since=Board.parse(PUZZLE))


def test_an_image_in_memory_has_no_second_page():
    with Image.open(NEWSPAPER) as image, pytest.raises(NoGridError, match="There is no page 2"):
        sudokulens.read(image, page=2)


def test_a_damaged_page_costs_a_call_no_other_page():
    content, photo = io.BytesIO(), Image.open(NEWSPAPER).resize((600, 560))
    photo.save(content, "TIFF", save_all=True, append_images=[photo], compression="tiff_lzw")
    content.seek(content.getbuffer().nbytes // 4)
    content.write(b"\xff" * 5000)
    (result,) = sudokulens.read_all(content.getvalue())
    assert result.page == 2 and result.warnings[0].startswith("Page 1 was left out. The TIFF file is damaged")
