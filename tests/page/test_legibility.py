"""What the page writes on a photo can be read there."""

import cv2
import numpy as np

from tests.support import PUZZLE, shot

from .test_coaching import HARD


def measure_luminance(pixels):
    """Return the relative luminance of each blue, green and red pixel, as WCAG defines it."""
    shares = pixels / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [0.0722, 0.7152, 0.2126]


def measure_contrast(user, cell, text):
    """Return the contrast between a text's ink and what is shown behind it in a cell."""
    shown = cv2.imdecode(np.frombuffer(user.page.locator(f"#{cell}").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    ink = np.array([*reversed(bytes.fromhex(text.get_attribute("fill")[1:]))])
    return (np.median(measure_luminance(shown)) + 0.05) / (measure_luminance(ink) + 0.05)


def photograph_dimly(puzzle):
    content = cv2.imencode(".png", shot(puzzle).photo // 2)[1].tobytes()
    return {"name": "dim.png", "mimeType": "image/png", "buffer": content}


def test_pencil_marks_stand_out_from_the_paper_of_a_dim_photo(user):
    user.open(photograph_dimly(PUZZLE))
    user.press("Fill in candidates")
    assert user.notes()["r1c1"] and measure_contrast(user, "r1c1", user.page.locator("#drawing text").first) >= 4.5


def test_the_candidates_of_a_hint_stand_out_from_the_paper_of_a_dim_photo(user):
    user.open(photograph_dimly(HARD))
    user.press("Hint", "Hint", "Hint")
    assert measure_contrast(user, "r7c8", user.page.locator('#drawing [data-role="bystander"] text').first) >= 4.5
