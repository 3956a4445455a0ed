"""The Result: an answer that can also show itself, as sentences, as a picture or in an exchange format."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import InitVar, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, Protocol, TypeAlias

from .answers.answer import Answer
from .answers.headline import write_headline
from .answers.rated_givens import rate_givens
from .answers.summary import summarize
from .errors import CannotWriteError
from .formats.writers import FORMAT_NAMES, describe_losses, write_board
from .inputs.clips import VIDEO_SUFFIX, Clip
from .inputs.pages import Page
from .outputs.overlays.answer_marks import count_pictures
from .outputs.pdf.styles import PageDrawing
from .outputs.saving import SUFFIXES, encode_picture, refuse_to_replace, write_atomically, write_to_stream
from .text import files as say
from .text.message import Message, quote

if TYPE_CHECKING:
    from PIL.Image import Image

    from .inputs.arrays import Pixels
    from .inputs.photo import Photo
    from .reading.detection.mesh import Mesh

# The painters and the formats are imported where they are used, so that a run loads only what it writes.

Destination: TypeAlias = str | os.PathLike[str] | BinaryIO
EXPORT_NAMES = (*FORMAT_NAMES, "table")
TYPED_OVERLAY_SUFFIX = ".png"
_ANSWER_FIELDS = tuple(field.name for field in fields(Answer))
_NOTEBOOK_SIDE = 700
_STEP_SIDE = 2400
"""The most pixels along a step's picture in a file. A walkthrough has dozens of them."""


class Footage(NamedTuple):
    """A puzzle's video, the time of the frame that shows it best, and where its grid lies in each frame that has it."""

    clip: Clip
    seconds: float
    trail: Mapping[int, Mesh]


class Backdrop(NamedTuple):
    """The page that a puzzle was found on, and where its grid lies there. For a video, the page is one frame."""

    page: Page
    mesh: Mesh
    footage: Footage | None = None


class Origin(Protocol):
    """The Scan that a result came from, as far as the result needs to know it."""

    @property
    def backdrop(self) -> Backdrop | None:
        """The photo, or None for a typed puzzle."""

    @property
    def warnings(self) -> tuple[Message, ...]:
        """A sentence for each thing in the input that was left out."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Answer):
    """The answer about one puzzle. It is immutable, and has the keys of the JSON record as attributes."""

    warnings: tuple[str, ...] = ()
    """A sentence for each thing in the input that was left out."""
    time: float | None = None
    """For a video, the second at which the frame lies that `corners`, `cells` and the picture are of."""
    # As an init-only variable, the origin stays out of comparisons and of `dataclasses.asdict`.
    origin: InitVar[Origin | None] = None

    def __post_init__(self, origin: Origin | None) -> None:
        object.__setattr__(self, "origin", origin)

    @classmethod
    def of(cls, answer: Answer, origin: Origin) -> Result:
        """Tie an answer to the Scan that gave it."""
        footage = origin.backdrop.footage if origin.backdrop else None
        time = round(footage.seconds, 3) if footage else None
        known = {name: getattr(answer, name) for name in _ANSWER_FIELDS}
        return cls(**known, warnings=origin.warnings, time=time, origin=origin)

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON record, as new dicts and lists."""
        record = super().to_dict() | {"warnings": list(map(str, self.warnings))}
        return record if self.time is None else record | {"time": self.time}

    def text(self) -> str:
        """Return the answer in sentences, one to a line. They name no option of the command line, and no grid."""
        return "\n".join(list_messages(self))

    def picture(self, step: int | None = None) -> Image:
        """Return the overlay as an RGB Pillow image, at the photo's resolution. A typed puzzle is drawn on paper.

        For a hint it shows the hardest step, unless `step` picks one. Steps count from 0, right through a walkthrough.
        """
        from PIL.Image import fromarray

        photo = load_photo(self)
        image = fromarray(draw_result(self, step=step)[..., ::-1])
        if photo and photo.profile:
            image.info["icc_profile"] = photo.profile
        return image

    def pictures(self) -> Iterator[Image]:
        """Yield a picture of each step of a hint or a walkthrough. Any other result has just its overlay."""
        photo = load_photo(self)  # Held, it is not decoded again for each step.
        yield from map(self.picture, range(count_pictures(self)))
        del photo

    def export(self, format: str = "grid") -> str:
        """Return the puzzle in one of the formats that `read --format` takes. See `losses` for what it leaves out.

        A format that has no room for the puzzle's cells, as most links have none for a 16x16, raises ValueError.
        """
        _check_format(format)
        if format == "table":
            from .formats.table import TABLE_HEADER, Table

            return f"{TABLE_HEADER}\n{Table().write_puzzle(self.to_dict(), rate_givens(self).to_dict())}"
        return json.dumps(self.to_dict()) if format == "json" else write_board(self.board, format)

    def losses(self, format: str = "grid") -> tuple[str, ...]:
        """Return the sentences that say what `export` leaves out in a format. There are none if it keeps everything."""
        _check_format(format)
        return tuple(map(str, describe_losses(self.board, format, bool(self.doubts))))

    def __repr__(self) -> str:
        doubts = f", {len(self.doubtful)} doubtful" if self.doubtful else ""
        source = f" of {self.source!r}" if self.source else ""
        return f"<Result {self.command}{source}: {write_headline(self)}{doubts}>"

    def _repr_png_(self) -> bytes:
        """Return the picture that a notebook shows."""
        return encode_overlay(self, ".png", _NOTEBOOK_SIDE)


def _check_format(name: str) -> None:
    if name not in EXPORT_NAMES:
        raise ValueError(f"format must be one of {', '.join(EXPORT_NAMES)}, not {name!r}.")


def list_messages(result: Result, in_full: bool = False) -> list[Message]:
    """Return all that is said about a result, with the verdict first."""
    return summarize(result, list(map(quote, result.warnings)), in_full)


def get_origin(result: Result) -> Origin | None:
    """Return the Scan that a result came from, unless the result was put together by hand."""
    origin: Origin | None = vars(result).get("origin")
    return origin


def detach(result: Result) -> Result:
    """Return a result without the Scan that it came from. `dataclasses.replace` would take five times as long."""
    detached = copy.copy(result)
    object.__setattr__(detached, "origin", None)
    return detached


def get_backdrop(result: Result) -> Backdrop | None:
    """Return the photo that a result was read from, if there is one."""
    origin = get_origin(result)
    return origin.backdrop if origin else None


def load_photo(result: Result) -> Photo | None:
    """Return the decoded photo that a result was read from. While it is held, drawing does not decode it again."""
    backdrop = get_backdrop(result)
    return backdrop.page.load() if backdrop else None


def encode_overlay(result: Result, suffix: str, longest_side: int | None = None) -> bytes:
    """Return the overlay as a file of a type such as ".jpg" or ".pdf", in the photo's own colour space.

    For a hint of several steps, a PDF has each step with its sentences instead.
    """
    if suffix.lower() == VIDEO_SUFFIX:
        return encode_video([result])
    photo = load_photo(result)
    if suffix.lower() == ".pdf":
        from .outputs.pdf.document import encode_pages
        from .outputs.pdf.overlays import make_page

        return encode_pages(draw_step_pages(result) or [make_page(draw_result(result), photo)])
    return encode_picture(draw_result(result, longest_side), suffix, photo.profile if photo else None)


def encode_video(results: Sequence[Result]) -> bytes:
    """Return the video that some results were read from as an MP4 file, with each answer following its paper."""
    from .outputs.overlays.footage import Layer, encode_footage
    from .outputs.overlays.palette import choose_palette

    layers = []
    for result in results:
        backdrop = get_backdrop(result)
        if backdrop is None or backdrop.footage is None:
            raise CannotWriteError(say.ONLY_VIDEO_AS_VIDEO(suffix=VIDEO_SUFFIX))
        # One palette serves all frames, so that the colours do not flicker.
        clip, palette = backdrop.footage.clip, choose_palette(backdrop.page.load().full, backdrop.mesh)
        layers.append(Layer(result, palette, backdrop.footage.trail))
    return encode_footage(clip, layers)


def draw_steps(result: Result) -> Iterator[Pixels]:
    """Yield each step's picture in BGR, at a size that suits a file. An answer of one picture yields none."""
    if (count := count_pictures(result)) > 1:
        yield from (draw_result(result, _STEP_SIDE, step) for step in range(count))


def draw_step_pages(result: Result) -> list[PageDrawing]:
    """Return the pages of a PDF that tell a hint's steps, or none if the overlay alone tells it all."""
    from .outputs.pdf.walkthrough import draw_walkthrough

    return draw_walkthrough(result, result.warnings) if count_pictures(result) > 1 else []


def draw_result(result: Result, longest_side: int | None = None, step: int | None = None) -> Pixels:
    """Return the overlay, or one step's, in BGR. It has the photo's own size unless `longest_side` asks for less."""
    from .outputs.overlays.overlay import draw_overlay
    from .outputs.overlays.sheet import draw_sheet

    backdrop = get_backdrop(result)
    if backdrop is None:
        return draw_overlay(*draw_sheet(result.board), result, step)
    photo = backdrop.page.load()
    return draw_overlay(photo.shrink_to(longest_side) if longest_side else photo.full, backdrop.mesh, result, step)


def choose_overlay_suffix(result: Result) -> str:
    """Return the file type that suits a result's overlay."""
    backdrop = get_backdrop(result)
    if backdrop is None:
        return TYPED_OVERLAY_SUFFIX
    return backdrop.footage.clip.overlay_suffix if backdrop.footage else backdrop.page.overlay_suffix


def save_overlay(result: Result, destination: Destination, force: bool) -> Result:
    """Write the overlay to a path or a binary file. Return the result, with the path as its `overlay`."""
    if not isinstance(destination, str | os.PathLike):
        if not hasattr(destination, "write"):
            raise TypeError(f'overlay must be a path such as "out.jpg", or a binary file, not {destination!r}.')
        suffix = Path(str(getattr(destination, "name", ""))).suffix.lower()
        suffix = suffix if suffix in (*SUFFIXES, ".pdf", VIDEO_SUFFIX) else choose_overlay_suffix(result)
        write_to_stream(encode_overlay(result, suffix), suffix, destination)
        return result
    path, backdrop = Path(destination), get_backdrop(result)
    inputs = [Path(result.source)] if result.source else []
    if backdrop and backdrop.page.path:
        inputs.append(backdrop.page.path)
    if backdrop and backdrop.footage and backdrop.footage.clip.path:
        inputs.append(backdrop.footage.clip.path)
    refuse_to_replace(path, inputs, force)
    write_atomically(encode_overlay(result, path.suffix), path)
    return replace(result, overlay=os.fspath(destination))
