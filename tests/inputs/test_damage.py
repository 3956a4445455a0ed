"""A damaged file is called damaged, and a sound one is not."""

import io
import random
import struct

import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens.inputs.clips import Clip, open_frames
from sudokulens.outputs.clips import encode_clip
from tests.support import NEWSPAPER, PUZZLE, outside_data

RATE = 30


def play(stored):
    with open_frames(Clip(stored)) as frames:
        return sum(1 for _ in frames), frames.warnings


@pytest.fixture(scope="module")
def clip():
    """Two seconds."""
    return encode_clip(np.random.default_rng(0).integers(0, 256, (2 * RATE, 32, 32, 3), np.uint8), RATE)


def test_a_clip_that_a_phone_trimmed_does_not_break_off():
    assert play(outside_data("faults/files/trimmed.mov")) == (70, ())


def test_a_clip_whose_edit_list_shows_half_of_it_does_not_break_off(clip):
    trimmed = bytearray(clip)
    for box, offset in ((b"mvhd", 20), (b"elst", 12)):
        struct.pack_into(">I", trimmed, clip.rindex(box) + offset, 1000)
    assert play(bytes(trimmed)) == (RATE, ())


def test_a_clip_that_has_lost_its_later_frames_breaks_off(clip):
    middle, end = len(clip) // 2, clip.rindex(b"moov") - 4
    count, (warning,) = play(clip[:middle] + bytes(end - middle) + clip[end:])
    assert f"breaks off after {count / RATE:.1f} seconds" in warning


@pytest.mark.parametrize("seed", range(5))
def test_a_picture_whose_bytes_are_scrambled_is_not_taken_for_text(seed):
    content = bytearray(NEWSPAPER.read_bytes()[:20_000])
    random.Random(seed).shuffle(content)
    with pytest.raises(sudokulens.UnreadableError, match="damaged picture"):
        sudokulens.read(content)


def test_nor_is_one_that_has_lost_its_first_bytes():
    with pytest.raises(sudokulens.UnreadableError, match="damaged picture"):
        sudokulens.read(NEWSPAPER.read_bytes()[2:])


@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_nor_is_a_scanners_uncompressed_picture(mode):
    content = io.BytesIO()
    Image.new(mode, (1240, 1754), "white").save(content, "PPM")
    with pytest.raises(sudokulens.UnreadableError, match="save it as JPEG"):
        sudokulens.read(content.getvalue())


def test_a_cameras_raw_file_is_not_just_called_damaged():
    content = io.BytesIO()
    Image.new("L", (400, 300)).save(content, "TIFF")
    grey, colour_filter_array = (struct.pack("<HHIH", 262, 3, 1, kind) for kind in (1, 32803))
    with pytest.raises(sudokulens.UnreadableError, match=r"raw file.*save it as JPEG"):
        sudokulens.read(content.getvalue().replace(grey, colour_filter_array))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_text_whose_letters_hold_control_bytes_is_still_text(encoding):
    title = "".join(map(chr, range(0x4E00, 0x4E20)))
    assert str(sudokulens.read(f"{title}\n{PUZZLE}\n".encode(encoding)).givens) == PUZZLE
