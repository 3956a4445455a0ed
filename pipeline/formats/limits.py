"""The stated limits on text. Each lies well above what people bring."""

MAX_NESTING = 32
"""The deepest that brackets may be nested."""
MAX_LINE = 2**20
"""The most characters in a line."""
MAX_PUZZLES_IN_A_LINE = 100
"""Only the first puzzle of a line is read. This many are looked at, to tell whether any other would be lost."""
MAX_JSON = 16 * 2**20
"""The most characters in a JSON value or an OpenSudoku file, which is held whole. Lines of records are streamed."""
