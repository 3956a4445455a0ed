"""Knows a saved record or table whose pictures lie in the same folder, so that no puzzle there is counted twice."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from ..formats.limits import MAX_JSON
from ..inputs.files import identify_format

_SPACE = re.compile(r"\s*")


def repeats_pictures(path: Path, root: Path) -> bool:
    """Tell whether a file under the folder `root` holds results for pictures, and only for files that are under it too.

    A run over a whole folder also has results for its text files, and failures, which hold no puzzle.
    """
    if path.suffix.lower() not in (".json", ".csv"):
        return False
    folders = [folder for folder in path.parents if folder.is_relative_to(root)]
    has_pictures = False
    try:
        for source in _list_sources(path):
            found = _find_source(source, folders) if isinstance(source, str) else None
            if found is None or found.samefile(path):
                return False
            with found.open("rb") as stream:
                has_pictures |= identify_format(stream) is not None
    except (OSError, ValueError, RecursionError, csv.Error):  # Reading it as a puzzle will say what is wrong.
        return False
    return has_pictures


def _list_sources(path: Path) -> Iterator[object]:
    """Yield the `source` of each record or row that has a puzzle, or None if sudokulens did not write it.

    The parsers in `formats` would not do. They keep no source, and they skip any text between two records, although a
    file with such text may hold a puzzle that no picture has.
    """
    with path.open("rb") as stream:
        content = stream.read(MAX_JSON + 1)
    if len(content) > MAX_JSON:
        return
    text = content.decode(json.detect_encoding(content), "replace")
    if path.suffix.lower() == ".csv":
        rows = csv.DictReader(text.splitlines())
        yield from (row.get("source") if "givens" in row else None for row in rows if not _is_failure(row))
        return
    decoder, position = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        for record in value if isinstance(value, list) else [value]:
            if not _is_failure(record):
                yield record.get("source") if isinstance(record, dict) and "schema" in record else None


def _is_failure(record: object) -> bool:
    return isinstance(record, dict) and bool(record.get("error")) and not record.get("givens")


def _find_source(source: str, folders: list[Path]) -> Path | None:
    """The run may have been made from anywhere, and the folder moved since. So any end of the path may lead to it."""
    names = re.split(r"[/\\]", source)
    for start in reversed(range(len(names))):
        if not names[start] or names[start].startswith("."):
            return None
        for path in (folder.joinpath(*names[start:]) for folder in folders):
            if path.is_file():
                return path
    return None
