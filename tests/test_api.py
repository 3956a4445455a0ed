"""Reading once and asking many times, as a bot or a notebook would."""

import codecs
import dataclasses
import gc
import io
import pickle
import shutil

import cv2
import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens import Board, NoGridError, UnreadableError
from sudokulens.inputs import pages
from sudokulens.reading.network import Network

from .support import HALF_FINISHED, IN_PROGRESS, NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE


@pytest.fixture(scope="module")
def scan():
    return sudokulens.scan(HALF_FINISHED)


@pytest.mark.parametrize("command", ["read", "check", "hint", "solve"])
def test_a_scan_answers_as_the_functions_do(scan, command):
    function = getattr(sudokulens, command)
    assert getattr(scan, command)() == function(HALF_FINISHED) == function(scan) == function(scan.read())


def test_questions_and_corrections_read_no_pixels(scan, monkeypatch):
    monkeypatch.delattr(Network, "run")
    monkeypatch.delattr(pages.Page, "load")
    (slip,) = scan.check().mistakes
    mended = scan.corrected(f"{slip}=.")
    assert (mended.check().verdict, scan.check().verdict) == ("on_track", "mistakes")
    assert mended.hint().hint and mended.solve().solution == scan.solve().solution
    assert sudokulens.check(mended.read()).verdict == "on_track"


def test_corrections_add_up(scan):
    first, second = "r1c1=.", "r9c9=4:entry"
    assert scan.corrected(first).corrected(second).read() == scan.read(corrections=[first, second])


def test_one_string_may_list_several_corrections(cli):
    scan, listed = sudokulens.scan(Board.parse(PUZZLE)), "r1c1=8:entry, r1c2=37:notes"
    one_by_one = scan.corrected("r1c1=8:entry", "r1c2=37:notes").read()
    assert one_by_one.corrected == ("r1c1", "r1c2")
    assert scan.corrected(listed).read() == scan.read(corrections=listed) == one_by_one
    assert sudokulens.read(scan, corrections=[listed]) == one_by_one
    assert cli("read", PUZZLE, "--set", listed, "--set", "r9c9=5", "--json").record["corrected"] == [
        "r1c1",
        "r1c2",
        "r9c9",
    ]
    assert (run := cli(PUZZLE, "--set", "r1c1=8,r1c2")).status == 2 and "'r1c2' is not a correction" in run.err


@pytest.mark.parametrize("slip", [{"r1c1": 5}, [("r1c1", 5)], 5, b"r1c1=5"])
def test_a_correction_that_is_no_string_is_shown_the_spelling(slip):
    scan = sudokulens.scan(Board.parse(PUZZLE))
    for call in (
        scan.corrected,
        lambda it: scan.check(corrections=it),
        lambda it: sudokulens.scan(scan, corrections=it),
    ):
        with pytest.raises(TypeError, match='"r1c1=5"'):
            call(slip)


def test_cells_are_named_as_on_the_command_line():
    scan = sudokulens.scan(Board.parse(IN_PROGRESS))
    assert scan.check(cells="r1c1,r9c9") == scan.check(cells=["r1c1", "r9c9"])
    with pytest.raises(TypeError, match='"r3c5"'):
        scan.check(cells=[(1, 1)])


def test_a_scan_is_immutable_and_outlives_its_source(tmp_path):
    pixels, path = cv2.imread(str(NEWSPAPER)), shutil.copy(NEWSPAPER, tmp_path / "photo.jpg")
    scans = [sudokulens.scan(pixels), sudokulens.scan(path)]
    before = [each.solve().picture().tobytes() for each in scans]
    pixels[:] = 0
    path.unlink()
    assert [pickle.loads(pickle.dumps(each)).solve().picture().tobytes() for each in scans] == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        scans[0].corrections = ()


def test_kept_results_hold_no_decoded_photo():
    result = sudokulens.solve(NEWSPAPER, overlay=io.BytesIO())
    gc.collect()
    assert result.origin.backdrop.page not in pages._DECODED


def test_text_is_what_the_command_line_prints(scan, cli):
    (verdict, rest), printed = scan.check().text().split("\n", 1), cli("check", HALF_FINISHED).out
    assert verdict.startswith("1 mistake") and printed.startswith(verdict) and rest in printed


def test_the_picture_is_the_overlay_in_true_colours(scan, tmp_path):
    result = scan.check(overlay=tmp_path / "out.png")
    assert np.array_equal(result.picture(), Image.open(result.overlay))
    assert Image.open(io.BytesIO(result._repr_png_())).format == "PNG"


def test_binary_files_serve_as_source_and_as_overlay():
    overlay = io.BytesIO()
    with NEWSPAPER.open("rb") as source:
        result = sudokulens.solve(source, overlay=overlay)
        assert not source.closed
    assert (str(result.givens), result.overlay, Image.open(overlay).format) == (NEWSPAPER_GIVENS, None, "JPEG")


def test_a_file_that_stands_at_its_end_is_read_from_its_start():
    source = io.BytesIO()
    with pytest.raises(UnreadableError, match="empty"):
        sudokulens.read(source)
    source.write(NEWSPAPER.read_bytes())
    assert str(sudokulens.read(source).givens) == NEWSPAPER_GIVENS


def test_an_image_that_was_closed_unread_is_not_called_damaged():
    with Image.open(NEWSPAPER) as unread, Image.open(NEWSPAPER) as loaded:
        loaded.load()
    with pytest.raises(UnreadableError, match="has been closed"):
        sudokulens.read(unread)
    assert str(sudokulens.read(loaded).givens) == NEWSPAPER_GIVENS


def test_a_result_has_its_board_its_exports_and_a_short_repr():
    result = sudokulens.check(Board.parse(IN_PROGRESS))
    assert result.board == Board.parse(IN_PROGRESS) == Board.parse(result.export("hodoku"))
    assert repr(result) == "<Result check: 1 mistake>"
    assert all(hasattr(result, key) for key in result.to_dict())
    with pytest.raises(ValueError, match="hodoku"):
        result.export("docx")


@pytest.mark.parametrize(
    ("source", "options", "error", "pointer"),
    [
        (NEWSPAPER, {"grid": "all"}, ValueError, "read_all"),
        (NEWSPAPER, {"page": "1"}, TypeError, "page must be a number"),
        (np.array(Board.parse(PUZZLE).rows), {}, NoGridError, "Board.from_rows"),
        (Board.parse(PUZZLE).rows, {}, TypeError, "Board.from_rows"),
        (io.StringIO(PUZZLE), {}, TypeError, "'rb'"),
        (io.TextIOWrapper(io.BytesIO(b"\xff\xd8\xff"), "utf-8"), {}, TypeError, "'rb'"),
        (codecs.getreader("utf-8")(io.BytesIO(PUZZLE.encode())), {}, TypeError, "'rb'"),
        (Board.parse(PUZZLE), {"overlay": True}, TypeError, '"out.jpg"'),
        (f'{{"schema": 1, "givens": "{PUZZLE}", "source": "{"long" * 99}"}}', {}, UnreadableError, "Board.parse"),
    ],
)
def test_a_natural_slip_is_pointed_the_right_way(source, options, error, pointer):
    with pytest.raises(error, match=pointer):
        sudokulens.solve(source, **options)
