"""The pictures of a result as encoded files, which a worker can send back."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs.pages import Page
from ..inputs.parts import Part
from ..outputs.pdf.styles import PagePicture
from ..outputs.saving import encode_picture
from ..result import Result, draw_result, draw_steps, get_backdrop, load_photo

# The painters are imported where they are used, so that typed puzzles never load OpenCV.


def draw_whole_page(results: Sequence[Result]) -> PagePicture:
    """Return one page of a PDF that shows some results. They are all of one photo, or else one typed puzzle."""
    from ..outputs.pdf.overlays import MAX_SIDE, draw_answers, make_page

    photo = load_photo(results[0])
    if photo is None or len(results) == 1:
        return make_page(draw_result(results[0], MAX_SIDE), photo)
    placed = [(backdrop.mesh, result) for result in results if (backdrop := get_backdrop(result))]
    return make_page(draw_answers(photo.shrink_to(MAX_SIDE), placed), photo)


def encode_steps(result: Result, suffix: str) -> list[bytes]:
    """Return a file of a type such as ".jpg" for each step of a hint, or none if the overlay alone tells it all."""
    photo = load_photo(result)
    return [encode_picture(picture, suffix, photo.profile if photo else None) for picture in draw_steps(result)]


def encode_stages(result: Result) -> list[tuple[str, bytes]]:
    """Return a named PNG of each stage that led to a result."""
    from ..outputs.overlays.debug import LONGEST_SIDE, draw_page_stages, draw_puzzle_stages

    stages = []
    if backdrop := get_backdrop(result):
        photo = backdrop.page.load()
        stages = [*draw_page_stages(photo), *draw_puzzle_stages(photo, backdrop.mesh, result)]
    stages.append(("7-overlay", draw_result(result, LONGEST_SIDE)))
    return [(name, encode_picture(picture, ".png")) for name, picture in stages]


def encode_page_stages(part: Part) -> list[tuple[str, bytes]]:
    """Return a named PNG of each stage that a page went through before it was refused."""
    if not isinstance(part.content, Page):
        return []
    from ..outputs.overlays.debug import draw_page_stages

    return [(name, encode_picture(picture, ".png")) for name, picture in draw_page_stages(part.content.load())]
