"""Decides where overlays and debugging pictures go."""

import os
from collections.abc import Callable, Sequence
from itertools import count, takewhile
from pathlib import Path

from ..answers.question import Command
from ..errors import MismatchError
from ..inputs.clips import VIDEO_SUFFIX
from ..outputs.saving import SUFFIXES, check_writable, identify_file, is_overlay_file, is_users_file, refuse_to_replace
from ..text import runs as say
from ..text.message import Message

_OVERLAY_WORDS = {"solve": "solved", "check": "checked", "hint": "hint", "read": "read"}
_MAX_STEP_FIGURES = 4
"""No walkthrough has ten thousand steps."""
_MAX_NAME_BYTES = 200
"""So much of an input's name is kept, so that the overlay's name still fits the file system's 255 bytes."""


class Destinations:
    """Gives each picture a name that no input has, no other picture of this run, and no file of the user's.

    A name that is known beforehand is refused if the user has such a file. One that turns up during the work, as for a
    page's second puzzle, gives way to that file with a warning, so that the work is not lost. `force` replaces both.
    """

    def __init__(
        self,
        command: Command,
        inputs: Sequence[str],
        output: str | None,
        debug: Path | None,
        force: bool,
        warn: Callable[[Message], None],
        since: str | None = None,
    ) -> None:
        self._force, self._warn = force, warn
        self._word = _OVERLAY_WORDS[command]
        self._inputs = [Path("/dev/stdin" if name == "-" else name) for name in (*inputs, since) if name is not None]
        self._protected = {found for path in self._inputs if (found := identify_file(path))}
        self._taken: set[str] = set()
        self._debug_folder = debug or Path()
        self._folder = Path()
        self._file: Path | None = None
        self.pdf: Path | None = None
        """The one file that takes all the overlays, if the user named a PDF."""
        if output is None:
            return
        path, has_many = Path(output), len(inputs) > 1 or os.path.isdir(inputs[0])
        is_folder = os.path.isdir(path) or output.endswith(("/", os.sep))
        if names_pdf(output):
            self.pdf = path
        elif not is_folder and path.suffix.lower() in (*SUFFIXES, VIDEO_SUFFIX):
            if has_many:
                raise MismatchError(say.OUTPUT_FOR_SEVERAL())
            self._file = path
            if path.suffix.lower() == VIDEO_SUFFIX:  # A video takes too long to find this out at the end.
                self.refuse_to_replace(path)
                check_writable(path)
        elif not is_folder and not has_many and _looks_like_file_type(path.suffix):
            suffixes = [*SUFFIXES, ".pdf", VIDEO_SUFFIX]
            raise MismatchError(say.OUTPUT_OF_UNKNOWN_TYPE(suffixes=suffixes))
        else:
            self._folder = path

    @property
    def suffix(self) -> str | None:
        """The overlay's file type, if the user named a file."""
        if self.pdf:
            return ".pdf"
        return self._file.suffix if self._file else None

    def refuse_to_replace(self, path: Path) -> None:
        """Raise an error if a path is an input or, unless that is forced, any other file of the user's."""
        refuse_to_replace(path, self._inputs, self._force)

    def check_first_overlay(self, name: str, position: int, suffix: str) -> None:
        """Raise an error if an input's first overlay may not be written. The arguments are those of `name_overlay`."""
        if self._file:
            self.refuse_to_replace(self._file)
        elif not self.pdf:
            path = self._folder / (_shorten(name) + self._write_ending(position, suffix))
            if identify_file(path) not in self._protected:
                self.refuse_to_replace(path)

    def name_overlay(self, name: str, position: int, suffix: str) -> Path:
        """Return the path for an overlay. `position` counts an input's puzzles from 1."""
        if not self._file:
            return self._take_free_path(self._folder, name, self._write_ending(position, suffix))
        if position == 1 or suffix == VIDEO_SUFFIX:
            self.refuse_to_replace(self._file)  # The user may have saved a file there during the work.
            return self._file
        return self._take_free_path(self._file.parent, self._file.stem, _write_position(position) + suffix)

    def name_steps(self, overlay: Path, count: int) -> list[Path]:
        """Return the paths for the pictures of a hint's steps, which lie beside its overlay and sort in order."""
        endings = [_write_step_ending(number, len(str(count)), overlay.suffix) for number in range(1, count + 1)]
        return [self._take_free_path(overlay.parent, overlay.stem, ending) for ending in endings]

    def list_earlier_steps(self, overlay: Path) -> list[Path]:
        """Return the series of steps beside an overlay that is about to be replaced, without the run's own files."""
        if not is_overlay_file(overlay):
            return []
        steps: list[Path] = []
        for width in range(1, _MAX_STEP_FIGURES + 1):
            endings = (_write_step_ending(number, width, overlay.suffix) for number in range(1, 10**width))
            steps += takewhile(os.path.exists, (overlay.with_name(_shorten(overlay.stem) + each) for each in endings))
        return [path for path in steps if not self._is_in_use(path)]

    def name_stage(self, name: str, position: int, stage: str) -> Path:
        """Return the path for the debugging picture of one stage."""
        return self._take_free_path(self._debug_folder, f"{stage}-{name}", f"{_write_position(position)}.debug.png")

    def _write_ending(self, position: int, suffix: str) -> str:
        return f"{_write_position(position)}.{self._word}{suffix}"

    def _is_in_use(self, path: Path) -> bool:
        # Names are compared without their case, because many file systems ignore it.
        return str(path).casefold() in self._taken or identify_file(path) in self._protected

    def _take_free_path(self, folder: Path, name: str, ending: str) -> Path:
        name, spared = _shorten(name), None
        for copy in count(1):
            path = folder / (f"{name}_{copy}{ending}" if copy > 1 else name + ending)
            if self._is_in_use(path):
                continue
            if self._force or not is_users_file(path):
                break
            spared = spared or path
        if spared:
            self._warn(say.FILE_SPARED(spared=spared, path=path))
        self._taken.add(str(path).casefold())
        return path


def names_pdf(output: str | None) -> bool:
    """Tell whether the value of -o names a PDF."""
    return output is not None and output.lower().endswith(".pdf") and not os.path.isdir(output)


def _write_step_ending(number: int, width: int, suffix: str) -> str:
    return f"-step{number:0{width}}{suffix}"


def _looks_like_file_type(suffix: str) -> bool:
    """Tell ".gif" from the end of a folder's name, such as "2024.05" or "puzzles.solved"."""
    return len(suffix) <= len(".jpeg") and suffix[1:2].isalpha()


def _shorten(name: str) -> str:
    if len(os.fsencode(name)) <= _MAX_NAME_BYTES:
        return name
    return os.fsencode(name)[:_MAX_NAME_BYTES].decode(errors="ignore")


def _write_position(position: int) -> str:
    return f"-{position}" if position > 1 else ""
