"""Typed puzzles: reading and writing the text formats that players exchange, and reading saved records.

To add a format:

1. Give it a module here, and put its messages in `text/formats.py`.
2. Call it from `whole_lines` if a puzzle fits on a line, from `lists` if it is JSON, and otherwise from `text`.
3. Add it to `text.looks_typed`, or as an argument it may pass for the name of a missing file. Add its suffix to
   `batch/listing.py`, so that it is found in a folder.
4. If it is written too, add it to the lists at the top of `writers` and to `write_board`, and offer it in
   `page/game/replies.py`. What it loses is found by reading it back, so a writer needs a reader.
5. Add examples to `tests/formats/`, and a row to docs/formats.md.

`Board.parse` needs a parser, which builds boards. So the parser is registered from here, and `puzzle` imports none.
"""

from ..puzzle.board import Board, register_parser


def _parse_board(text: str) -> Board:
    from .text import parse_board  # A run on a photo parses nothing.

    return parse_board(text)


register_parser(_parse_board)
