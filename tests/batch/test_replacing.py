"""No file of the user's is replaced without --force, and sudokulens's own earlier output is."""

import io
import os
import shutil
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageCms

import sudokulens
from sudokulens import Board, CannotWriteError
from sudokulens.batch import tasks
from sudokulens.inputs import pages
from sudokulens.outputs.clips import encode_clip
from sudokulens.outputs.saving import SUFFIXES, encode_picture, is_users_file, write_atomically
from tests.support import (
    IN_PROGRESS,
    NEWSPAPER,
    PUZZLE,
    ROOT,
    SOLUTION,
    join_pdfs,
    posix_only,
    puzzle,
    run_process,
    with_cells,
)

MINE = b"The user's own file"
PIXELS = np.random.default_rng(0).integers(0, 256, (31, 45, 3), np.uint8)


@pytest.fixture
def no_reading(monkeypatch):
    monkeypatch.setattr(pages.Page, "load", lambda _: pytest.fail("The photo was read before the refusal."))


@posix_only
def test_not_even_force_replaces_the_file_behind_standard_input(tmp_path):
    photo = Path(shutil.copy(NEWSPAPER, tmp_path))
    with photo.open("rb") as stream:
        run = run_process("solve", "-", "-o", photo, "--force", stdin=stream)
    assert run.status == 7 and "is an input" in run.err and photo.read_bytes() == NEWSPAPER.read_bytes()


def test_not_even_force_replaces_a_source_that_was_passed_open(tmp_path):
    photo = Path(shutil.copy(NEWSPAPER, tmp_path))
    with photo.open("rb") as stream, pytest.raises(CannotWriteError, match="is an input"):
        sudokulens.solve(stream, overlay=photo, force=True)
    assert photo.read_bytes() == NEWSPAPER.read_bytes()


def test_a_shells_wildcard_after_o_destroys_no_photo(cli, no_reading):
    for name in ("p1.jpg", "p2.jpg"):
        shutil.copy(NEWSPAPER, name)
    run = cli("solve", "-o", "p1.jpg", "p2.jpg", "--json")
    assert (run.status, run.record["error"]["code"]) == (7, "cannot_write")
    assert "p1.jpg exists" in run.err and "--force" in run.err
    assert Path("p1.jpg").read_bytes() == NEWSPAPER.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["solve"], "newspaper.solved.jpg"),
        (["solve", "--grid", "2"], "newspaper-2.solved.jpg"),
        (["check", "-o", "."], "newspaper.checked.jpg"),
        (["hint", "-o", "out.PNG"], "out.PNG"),
        (["solve", "-o", "out.pdf"], "out.pdf"),
        (["print", "-o", "out.pdf"], "out.pdf"),
        (["solve", "-o", "out.mp4"], "out.mp4"),
    ],
)
def test_a_users_file_is_refused_before_any_work(cli, no_reading, arguments, name):
    Path(name).write_bytes(MINE)
    run = cli(*arguments, NEWSPAPER)
    assert (run.status, run.out, os.listdir(), Path(name).read_bytes()) == (7, "", [name], MINE)
    assert name in run.err and "--force" in run.err


@pytest.mark.parametrize("name", ["out.jpg", "out.pdf"])
def test_what_may_be_replaced(cli, name):
    def solve(givens, *options):
        assert cli(givens, "-o", name, *options).status == 0
        return Path(name).read_bytes()

    Path(name).touch()
    first = solve(PUZZLE)
    assert first and solve(puzzle(0)[0]) != first
    Path(name).write_bytes(MINE)
    assert solve(PUZZLE, "--force") == first


def test_force_spares_an_input(cli):
    shutil.copy(NEWSPAPER, "a.jpg")
    assert cli("a.jpg", "-o", "a.jpg", "--force").status == 7 and Path("a.jpg").read_bytes() == NEWSPAPER.read_bytes()


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_a_pdf_in_an_input_folder_is_refused_as_an_input_before_any_work(cli, no_reading, options):
    shutil.copy(NEWSPAPER, "a.jpg")
    Path("book.pdf").write_bytes(join_pdfs(None))
    run = cli("print", ".", "-o", "book.pdf", "--jobs", "1", *options)
    assert run.status == 7 and "is an input" in run.err and "--force" not in run.err


def test_a_refused_book_fails_once_and_costs_only_itself(cli):
    Path("book.pdf").write_bytes(join_pdfs(None, None))
    Path("book.solved.png").write_bytes(MINE)
    run = cli("book.pdf", PUZZLE, "--json", "--jobs", "1")
    refused, solved = run.records
    assert (run.status, refused["error"]["code"], solved["puzzle"]) == (7, "cannot_write", "unique")


def test_a_further_name_gives_way_to_a_users_file(cli):
    Path("two.sdm").write_text(f"{PUZZLE}\n{puzzle(0)[0]}\n")
    Path("out-2.png").write_bytes(MINE)
    for _ in range(2):
        run = cli("two.sdm", "-o", "out.png", "--json")
        assert (run.status, [record["overlay"] for record in run.records]) == (0, ["out.png", "out_2-2.png"])
        assert "out-2.png" in run.err and "out_2-2.png instead" in run.err and Path("out-2.png").read_bytes() == MINE
    assert cli("two.sdm", "-o", "out.png", "--json", "--force").records[1]["overlay"] == "out-2.png"
    assert Image.open("out-2.png").format == "PNG"


def test_pictures_of_steps_and_stages_give_way_too(cli):
    command = ["hint", with_cells(SOLUTION, r1c1=".", r9c9="."), "--all", "-o", "out.png", "--debug", "."]
    cli(*command)
    further = [Path(name) for name in os.listdir() if name != "out.png"]
    assert len(further) == 3
    for path in further:
        path.write_bytes(MINE)
    assert cli(*command).status == 0 and len(os.listdir()) == 7
    assert [path.read_bytes() for path in further] == [MINE] * 3


def walk_through(cli, count, *options):
    """Write the pictures of a walkthrough of `count` steps."""
    blanks = [0, 13, 26, 28, 41, 51, 56, 66, 79, 4][:count]
    board = "".join("." if cell in blanks else digit for cell, digit in enumerate(SOLUTION))
    return cli("hint", board, "--all", "--json", *options).record


@pytest.mark.parametrize("output", ["out.png", "."])
@pytest.mark.parametrize(("earlier", "later"), [(3, 2), (3, 1), (10, 2)])
def test_a_shorter_hint_leaves_no_step_of_the_one_that_it_replaces(cli, output, earlier, later):
    assert len(walk_through(cli, earlier, "-o", output)["step_overlays"]) == earlier
    record = walk_through(cli, later, "-o", output)
    assert set(os.listdir()) == {record["overlay"], *record["step_overlays"]}


def test_a_shorter_hint_removes_only_its_own_unchanged_steps(cli):
    walk_through(cli, 2, "-o", "about.png")
    walk_through(cli, 2, "-o", "out.jpg")
    walk_through(cli, 5, "-o", "out.png")
    Path("out-step3.png").write_bytes(Path("out-step3.png").read_bytes() + MINE)
    Path("out-step4.png").write_bytes(b"")
    before = set(os.listdir())
    walk_through(cli, 2, "-o", "out.png", "--force")
    assert before - set(os.listdir()) == {"out-step5.png"}


def test_a_hint_keeps_overlays_that_are_only_named_like_its_steps(cli):
    for name in ("new-step1.png", "new-step2.png", "old.png", "old-step2024.png"):
        cli("solve", PUZZLE, "-o", name)
    before = set(os.listdir())
    walk_through(cli, 1, "-o", "new.png")
    walk_through(cli, 1, "-o", "old.png")
    assert before < set(os.listdir())


@pytest.mark.parametrize("name", ["out.png", "out.pdf"])
def test_a_file_that_is_saved_during_the_work_is_kept(cli, monkeypatch, name):
    def answer_slowly(*arguments, answer=tasks._answer):
        Path(name).write_bytes(MINE)
        return answer(*arguments)

    monkeypatch.setattr(tasks, "_answer", answer_slowly)
    assert cli(PUZZLE, "-o", name).status == 7 and Path(name).read_bytes() == MINE


@pytest.mark.parametrize("has_profile", [False, True])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_sealed_picture_looks_the_same_and_is_the_users_once_changed(tmp_path, capfd, suffix, has_profile):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes() if has_profile else None
    bare, path = encode_picture(PIXELS, suffix, profile), tmp_path / f"out{suffix}"
    write_atomically(bare, path)
    sealed = path.read_bytes()
    assert not is_users_file(path)
    Image.open(io.BytesIO(sealed)).verify()
    assert np.array_equal(Image.open(io.BytesIO(sealed)), Image.open(io.BytesIO(bare)))
    assert np.array_equal(cv2.imread(str(path)), cv2.imdecode(np.frombuffer(bare, np.uint8), cv2.IMREAD_COLOR))
    assert capfd.readouterr().err == ""
    for changed in (bare, sealed + b"a tag", sealed[:99] + bytes([sealed[99] ^ 1]) + sealed[100:]):
        path.write_bytes(changed)
        assert is_users_file(path)


def test_a_sealed_clip_plays(tmp_path):
    write_atomically(encode_clip([np.zeros((32, 32, 3), np.uint8)] * 3, 30), path := tmp_path / "out.mp4")
    capture = cv2.VideoCapture(str(path))
    assert [capture.grab() for _ in range(4)] == [True, True, True, False] and not is_users_file(path)


@pytest.mark.parametrize("flags", [pypdfium2.raw.FPDF_INCREMENTAL, pypdfium2.raw.FPDF_NO_INCREMENTAL])
def test_a_printed_form_that_a_viewer_has_saved_is_the_users(cli, flags):
    cli("print", IN_PROGRESS, "--progress", "-o", "form.pdf")
    document = pypdfium2.PdfDocument(Path("form.pdf").read_bytes())
    document[0].set_rotation(90)
    document.save("form.pdf", flags=flags)
    assert cli("print", PUZZLE, "-o", "form.pdf").status == 7


def test_a_pdf_of_the_last_release_is_known(cli):
    shutil.copy(ROOT / "tests" / "released" / "printed-c2947fd.pdf", "clean.pdf")
    assert cli("print", PUZZLE, "-o", "clean.pdf").status == 0


@pytest.mark.parametrize("command", ["solve", "check", "hint"])
def test_python_keeps_the_same_rule(tmp_path, no_reading, command):
    path, scan = tmp_path / "out.jpg", sudokulens.scan(Board.parse(PUZZLE))
    function, method = getattr(sudokulens, command), getattr(scan, command)
    for ask in (lambda **keywords: function(scan, **keywords), method):
        path.write_bytes(MINE)
        for refused in (lambda: function(NEWSPAPER, overlay=path), lambda ask=ask: ask(overlay=path)):
            with pytest.raises(CannotWriteError, match="force=True"):
                refused()
        assert path.read_bytes() == MINE
        ask(overlay=path, force=True)
        assert ask(overlay=path).overlay == str(path) and Image.open(path).format == "JPEG"
