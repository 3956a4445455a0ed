"""What sudokulens has drawn is never read back as the player's work."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import sudokulens
from sudokulens import Board, UnreadableError
from sudokulens.outputs.clips import encode_clip
from sudokulens.outputs.saving import write_atomically
from tests.support import IN_PROGRESS, NEWSPAPER, PUZZLE

REFUSAL = "This is an overlay that sudokulens wrote"


def test_a_wildcard_that_takes_in_a_solved_overlay_wins_nothing(cli):
    shutil.copy(NEWSPAPER, "a.jpg")
    cli("solve", "a.jpg")
    run = cli("check", "a.jpg", "a.solved.jpg", "--json", "--jobs", "1")
    photo, overlay = run.records
    assert (run.status, photo["verdict"], overlay["error"]["code"]) == (6, "on_track", "unreadable")
    assert f"a.solved.jpg: {REFUSAL}" in run.err and "original photo" in run.err


@pytest.mark.parametrize("name", ["out.png", "out.pdf"])
@pytest.mark.parametrize("writing", [["solve"], ["hint", "--all"]])
def test_an_overlay_is_refused_under_any_name_and_by_every_command(cli, writing, name):
    cli(*writing, PUZZLE, "-o", name)
    for command in (["check"], ["hint"], ["read"], ["print", "-o", "copy.pdf"], ["check", PUZZLE, "--since"]):
        run = cli(*command, name)
        assert (run.status, run.out) == (6, "") and REFUSAL in run.err


def test_a_video_overlay_is_refused(cli):
    write_atomically(encode_clip([np.zeros((32, 32, 3), np.uint8)] * 3, 30), Path("out.mp4"))
    assert REFUSAL in cli("check", "out.mp4").err


@pytest.mark.parametrize("name", ["out.jpg", "out.pdf"])
def test_python_refuses_an_overlay_too(tmp_path, name):
    sudokulens.solve(Board.parse(PUZZLE), overlay=tmp_path / name)
    with pytest.raises(UnreadableError, match=REFUSAL):
        sudokulens.check((tmp_path / name).read_bytes())


def test_a_folder_passes_over_overlays_of_any_name_but_not_a_clean_copy(cli):
    cli("solve", PUZZLE, "-o", "out.png")
    cli("solve", PUZZLE, "-o", "out.pdf")
    cli("print", IN_PROGRESS, "--progress", "-o", "game.pdf")
    record = cli("check", ".", "--json", "--no-overlay", "--jobs", "1").record
    assert (Path(record["source"]).name, record["mistakes"]) == ("game.pdf", ["r9c9"])
