"""Writes static/shared.js, the page's copy of what Python and JavaScript both need. A test fails if it is stale.

The page paints and stores a move before Python has answered, so it cannot ask for these.
"""

import json
from pathlib import Path

from ..formats.corrections import PATTERNS, SPELLINGS
from ..outputs.overlays.colours import DARK, LIGHT

SCRIPT = Path(__file__).with_name("static") / "shared.js"
_HEADER = "// Written by `python -m sudokulens.page.shared`. Change the Python that it names, and run it again.\n"
_DECLARATION = "/** @type {Record<string, string>} */\n// prettier-ignore\nexport const"


def write_script() -> str:
    """Return the text of the script."""
    tables = {"LIGHT": LIGHT, "DARK": DARK, "SPELLINGS": SPELLINGS, "PATTERNS": PATTERNS}
    parts = [f"{_DECLARATION} {name} = {json.dumps(table, indent=2)};\n" for name, table in tables.items()]
    return "\n".join([_HEADER, *parts])


if __name__ == "__main__":
    SCRIPT.write_text(write_script(), "utf-8", newline="\n")
