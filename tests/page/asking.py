"""Opens files and asks questions as the page does, through JSON and without a browser."""

import json

from benchmarks.clients import write_request
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to


def open_one(content):
    """The one puzzle of a file, after the journey through JSON."""
    (puzzle,) = json.loads(json.dumps(open_file(content)))["puzzles"]
    return puzzle


def ask(puzzle, *arguments, **options):
    return json.loads(json.dumps(reply_to(write_request(puzzle, *arguments, **options))))


def words(reply):
    return " ".join("".join(piece["text"] for piece in sentence) for sentence in reply["screen"]["sentences"])


def marks(reply, shape):
    return [mark for mark in reply["screen"]["marks"] if mark["shape"] == shape]
