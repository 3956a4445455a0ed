"""Takes off a line what word processors, mail programs, forums and terminals have put on it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

FENCE = "```"
"""What is left of a line that only opens or closes a block of code. It ends a grid, but is no title of the next."""

_LOOKALIKES = {
    ".": "\u00b7\u2022\u25a1\u25a2\u25ab\u25cb\u25ef\u25fb\u25fd\u2610\u2b1c\u30fb",  # Dots, empty boxes and rings.
    "-": "\u2013\u2212",
    "x": "\u00d7",
    "'": "\u2018\u2019",
    '"': "\u201c\u201d",
    "": "\ufeff\u200b\u200e\u200f\u20e3\ufe0f\x1a",  # Invisible marks, and the frame that makes a digit an emoji.
}
_TO_PLAIN = {ord(mark): plain for plain, marks in _LOOKALIKES.items() for mark in marks}

_COLOUR_CODE = re.compile(r"(?:\x1b|\^\[|\u241b)(?:\[[\d;:]{0,60}+[mK]|\(B)")
"""A terminal's code for a style. Pagers and editors show its escape character as a caret and a bracket, or a symbol."""

_MARKUP_SIGN = re.compile(r"[<>&\[`~\\]")
"""Each kind of markup below has one of these characters."""
_QUOTING = re.compile(r"^(?:\s*+>)++ ?")
_BBCODE = re.compile(
    r"\[/?(?:code|quote|pre|tt|b|i|u|font|size|colou?r|center|spoiler|hidden|url)(?:([= ])([^\[\]]{0,20000}+))?\]",
    re.IGNORECASE,
)
_REPORT_ROW = re.compile(r"[\s\d]*+\|(?:[^\[]|\[\w\])*+")
"""In a report's grid, [b] and [I] are clues. No tag is closed there."""
_HTML_TAG = re.compile(r"</?(?:pre|code|tt|p|br|div|span|blockquote|b|i|em|strong)(?: [^<>]{0,200}+)?/?>", re.I)
_HTML_BREAK = re.compile(r"<br ?/?>|</p>|</div>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|nbsp|gt|lt|quot|#\d{1,5}|#x[0-9a-fA-F]{1,4});")
_FENCE = re.compile(r"^\s*+(?:```|~~~)[a-z]*+\s*$")
_ESCAPE = re.compile(r"(\\\\)|\\([_*.+|&\[\]()!-])")
"""Markdown's backslash before a sign. Two backslashes are kept, since that is how JSON spells one."""


def normalize_characters(line: str) -> str:
    """Return a line with plain ASCII in place of the dots, dashes, digits and quotes that look like it."""
    if line.isascii() and "\x1a" not in line:
        return line
    return unicodedata.normalize("NFKC", line).translate(_TO_PLAIN)


def strip_colours(text: str) -> str:
    """Return a text without the codes that colour it in a terminal."""
    return _COLOUR_CODE.sub("", text)


def break_html_lines(lines: Iterable[str]) -> Iterator[str]:
    """Yield lines as a browser shows them. Merely taking off the tags would join the rows and the rules of a grid."""
    for line in lines:
        shown = [part for part in _HTML_BREAK.split(line) if strip_markup(part).strip()] if "<" in line else []
        yield from shown or [line]


def strip_quoting(line: str) -> str:
    """Return a line without the `>` signs that a mail program or a forum has put before it."""
    return _QUOTING.sub("", line)


def strip_markup(line: str) -> str:
    """Return a line without its quoting, BBCode, HTML and Markdown. A link's address is kept."""
    if not _MARKUP_SIGN.search(line):
        return line
    line = _HTML_TAG.sub("", line)
    if _ENTITY.search(line):
        from html import unescape

        line = normalize_characters(_ENTITY.sub(lambda entity: unescape(entity[0]), line))
    line, tags = strip_quoting(line), 0
    if not _REPORT_ROW.fullmatch(line):
        line, tags = _BBCODE.subn(_keep_address, line)
    if _FENCE.match(line) or (tags and not line.strip()):
        return FENCE
    return _ESCAPE.sub(r"\1\2", line).replace("`", "")


def _keep_address(tag: re.Match[str]) -> str:
    return f" {tag[2]} " if tag[1] == "=" and tag[0].lower().startswith("[url") else ""
