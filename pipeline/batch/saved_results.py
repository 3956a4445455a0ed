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
    """Tell whether a file under the folder `root` holds nothing but results for pictures that are under it too."""
    if path.suffix.lower() not in (".json", ".csv"):
        return False
    folders = [folder for folder in path.parents if folder.is_relative_to(root)]
    has_results = False
    try:
        for source in _list_sources(path):
            if not isinstance(source, str) or not _is_picture_in(source, folders):
                return False
            has_results = True
    except (OSError, ValueError, RecursionError, csv.Error):  # Reading it as a puzzle will say what is wrong.
        return False
    return has_results


def _list_sources(path: Path) -> Iterator[object]:
    """Yield the `source` of each record or row, or None for anything that sudokulens did not write."""
    with path.open("rb") as stream:
        content = stream.read(MAX_JSON + 1)
    if len(content) > MAX_JSON:
        return
    text = content.decode(json.detect_encoding(content), "replace")
    if path.suffix.lower() == ".csv":
        yield from (row.get("source") if "givens" in row else None for row in csv.DictReader(text.splitlines()))
        return
    decoder, position = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        for record in value if isinstance(value, list) else [value]:
            yield record.get("source") if isinstance(record, dict) and "schema" in record else None


def _is_picture_in(source: str, folders: list[Path]) -> bool:
    """The run may have been made from anywhere, and the folder moved since. So any end of the path may lead to it."""
    names = re.split(r"[/\\]", source)
    for start in reversed(range(len(names))):
        if not names[start] or names[start].startswith("."):
            return False
        for path in (folder.joinpath(*names[start:]) for folder in folders):
            if path.is_file():
                with path.open("rb") as stream:
                    return identify_format(stream) is not None
    return False
