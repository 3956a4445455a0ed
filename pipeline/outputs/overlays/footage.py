"""Draws answers into every frame of a video, so that they stay on the moving paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...inputs.clips import Clip, Frames, open_frames
from ...reading.detection.mesh import Mesh
from ..clips import encode_clip
from .answer_marks import list_marks, needs_legend, write_legend_headline
from .legend import draw_legend
from .painter import paint_marks
from .palette import Palette


class Layer(NamedTuple):
    """An answer, the colours to paint it in, and where its grid lies in each frame that shows it."""

    answer: Answer
    palette: Palette
    trail: Mapping[int, Mesh]


def encode_footage(clip: Clip, layers: Sequence[Layer]) -> bytes:
    """Return the clip as an MP4 file, with each answer on its own puzzle."""
    with open_frames(clip) as frames:
        return encode_clip(_paint_frames(frames, layers), frames.rate)


def _paint_frames(frames: Frames, layers: Sequence[Layer]) -> Iterator[Pixels]:
    marked = [(layer, list_marks(layer.answer), write_legend_headline(layer.answer)) for layer in layers]
    for index, frame in enumerate(frames):
        shown = [(layer, marks, headline) for layer, marks, headline in marked if index in layer.trail]
        for (answer, palette, trail), marks, headline in shown:
            paint_marks(frame, trail[index], marks, palette)
            # A legend spans the frame, so beside two puzzles it would not say which it is about.
            if len(shown) == 1 and needs_legend(answer, marks):
                draw_legend(frame, trail[index], headline, marks, palette)
        yield frame
