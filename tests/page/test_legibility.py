"""What the page writes on a photo can be read there."""

import cv2
import numpy as np

from tests.support import PUZZLE, shot


def measure_luminance(pixels):
    """Return the relative luminance of each blue, green and red pixel, as WCAG defines it."""
    shares = pixels / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [0.0722, 0.7152, 0.2126]


def test_pencil_marks_stand_out_from_the_paper_of_a_dim_photo(user):
    dim = cv2.imencode(".png", shot(PUZZLE).photo // 2)[1].tobytes()
    user.open({"name": "dim.png", "mimeType": "image/png", "buffer": dim})
    user.press("Fill in candidates")
    cell = cv2.imdecode(np.frombuffer(user.page.locator("#r1c1").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    ink = bytes.fromhex(user.page.locator("#drawing text").first.get_attribute("fill")[1:])
    behind, written = np.median(measure_luminance(cell)), measure_luminance(np.array([*reversed(ink)]))
    assert user.notes()["r1c1"] and (behind + 0.05) / (written + 0.05) >= 4.5
