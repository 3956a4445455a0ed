"""Advice on taking a photo goes only to someone who took one."""

import io
import re

import cv2
import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens.errors import NoGridError
from tests.support import NEWSPAPER, outside_data, run_cli

CAMERA_WORDS = re.compile("photo|camera|step back|move closer|add light|tilt", re.IGNORECASE)


def explain(source):
    with pytest.raises(NoGridError) as raised:
        sudokulens.read(source)
    return str(raised.value)


@pytest.mark.parametrize(("ground", "ink"), [(255, 0), (18, 200)])
def test_a_screenshot_without_a_puzzle_gets_no_advice_on_photos(ground, ink):
    screen = np.full((900, 500, 3), ground, np.uint8)
    cv2.putText(screen, "Choose a level", (40, 200), cv2.FONT_HERSHEY_SIMPLEX, 1, (ink,) * 3, 2)
    assert not CAMERA_WORDS.search(explain(screen))


def test_a_blurred_photo_gets_advice_and_the_same_scan_in_a_pdf_does_not():
    photo = Image.open(NEWSPAPER)
    blurred, document = cv2.GaussianBlur(np.asarray(photo), (0, 0), photo.width / 50), io.BytesIO()
    Image.fromarray(blurred).save(document, "PDF", resolution=150)
    assert "hold the camera still" in explain(blurred)
    assert not CAMERA_WORDS.search(explain(document.getvalue()))


def test_a_newspapers_page_gets_no_advice_on_photos():
    run = run_cli("read", outside_data("faults/files/newspaper.pdf"), "--page", 3)
    assert "No sudoku was found" in run.err and not CAMERA_WORDS.search(run.err.split("page 3")[-1])
