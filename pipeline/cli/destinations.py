"""Where overlays and debugging pictures go."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import click

from ..render.saving import SUFFIXES, identity, refuse_to_overwrite
from ..result import Command

_WORDS = {"solve": "solved", "check": "checked", "hint": "hint", "read": "read"}
_LONGEST_NAME = 200
"""Bytes of an input's name that are kept, so that the overlay's still fits the file system's 255."""


class Destinations:
    """Gives each puzzle a name that no input has and no other puzzle of this run."""

    def __init__(self, command: Command, inputs: Sequence[str], output: str | None) -> None:
        self._word = _WORDS[command]
        self._inputs = [Path(name) for name in inputs]
        self._protected = {found for path in self._inputs if (found := identity(path))}
        self._taken: set[str] = set()
        self._folder, self._file = Path(), None
        if output is None:
            return
        path, many = Path(output), len(inputs) > 1 or os.path.isdir(inputs[0])
        is_folder = os.path.isdir(path) or output.endswith(("/", os.sep))
        if not is_folder and path.suffix.lower() in SUFFIXES:
            if many:
                raise click.UsageError("With several inputs, -o must name a folder.")
            self._file = path
        elif not is_folder and not many and len(path.suffix) <= 5 and path.suffix[1:2].isalpha():
            raise click.UsageError(f"-o must name a folder, or a file that ends in one of {', '.join(SUFFIXES)}.")
        else:
            self._folder = path

    @property
    def suffix(self) -> str | None:
        return self._file.suffix if self._file else None

    def overlay(self, name: str, position: int, suffix: str) -> Path:
        """`position` counts an input's puzzles from 1."""
        further = f"-{position}" if position > 1 else ""
        if self._file:
            path = self._file.with_stem(self._file.stem + further)
            refuse_to_overwrite(path, self._inputs)
            return path
        return self._free(self._folder, name, f"{further}.{self._word}{suffix}")

    def debug_picture(self, folder: Path, name: str, position: int, stage: str) -> Path:
        return self._free(folder, f"{stage}-{name}", f"-{position}" * (position > 1) + ".debug.png")

    def _free(self, folder: Path, name: str, ending: str) -> Path:
        name = (
            os.fsencode(name)[:_LONGEST_NAME].decode(errors="ignore")
            if len(os.fsencode(name)) > _LONGEST_NAME
            else name
        )
        paths = (folder / f"{name}{f'_{copy}' if copy > 1 else ''}{ending}" for copy in count(1))
        # Folded, because many file systems ignore case.
        path = next(p for p in paths if str(p).casefold() not in self._taken and identity(p) not in self._protected)
        self._taken.add(str(path).casefold())
        return path
