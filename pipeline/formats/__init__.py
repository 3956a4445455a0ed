"""Typed puzzles: reading and writing the text formats that players exchange, and reading saved records."""
