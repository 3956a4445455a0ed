"""Reads and writes ZIP archives as mappings from a member's name to its content."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def read_zips(*paths: Path) -> dict[str, bytes]:
    """Return the files of some archives."""
    members: dict[str, bytes] = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            members |= {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    return members


def write_zip(members: Mapping[str, bytes], compressed: bool = True) -> bytes:
    """The same members always give the same bytes, so that a part that has not changed is not downloaded again."""
    content, method = io.BytesIO(), zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], method)
    return content.getvalue()
