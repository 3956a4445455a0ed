"""Typed puzzles: reading and writing the text formats that players exchange, and reading saved records."""

from ..puzzle.board import Board, register_parser


def _parse_board(text: str) -> Board:
    from .text import parse_board  # A run on a photo parses nothing.

    return parse_board(text)


register_parser(_parse_board)
