"""Writes static/shared.js, the page's copy of what Python and JavaScript both need. A test fails if it is stale.

The page paints and stores a move before Python has answered, so it cannot ask for these.
Run `python -m sudokulens.page.shared` after changing a colour or the spelling of a correction.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..formats.corrections import PATTERNS, SPELLINGS
from ..outputs.overlays.colours import DARK, LIGHT
from ..puzzle.figures import FIGURES
from ..puzzle.layout import BOX_SHAPES, WINDOKU_SIZES
from ..puzzle.symbols import VALUE_CHARACTERS

SCRIPT = Path(__file__).with_name("static") / "shared.js"
_HEADER = "// Written by `python -m sudokulens.page.shared`. Change the Python that it names, and run it again.\n"


def write_script() -> str:
    """Return the text of the script."""
    tables = {"LIGHT": LIGHT, "DARK": DARK, "SPELLINGS": SPELLINGS, "PATTERNS": PATTERNS}
    parts = [_declare(name, "Record<string, string>", _write_table(table)) for name, table in tables.items()]
    parts += [
        _declare("BOX_SHAPES", "Record<number, number[][]>", _write_table(BOX_SHAPES)),
        _declare("WINDOKU_SIZES", "number[]", json.dumps(WINDOKU_SIZES)),
        _declare("FIGURES", "Record<string, number[][]>", _write_table(FIGURES)),
        _declare("VALUE_CHARACTERS", "string", json.dumps(VALUE_CHARACTERS)),
    ]
    return "\n".join([_HEADER, *parts])


def _write_table(table: Mapping[Any, Any]) -> str:
    entries = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in table.items())
    return f"{{\n{entries}\n}}"


def _declare(name: str, kind: str, value: str) -> str:
    return f"/** @type {{{kind}}} */\n// prettier-ignore\nexport const {name} = {value};\n"


if __name__ == "__main__":
    SCRIPT.write_text(write_script(), "utf-8", newline="\n")
