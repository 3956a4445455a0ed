"""Keeps a user's text from acting on the terminal or the table that shows it."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    """Spell out control characters, direction overrides and undecodable bytes, so that a file name stays text."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
