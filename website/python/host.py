"""Answers the page's routes inside the browser, as `sudokulens.web.app` does on a server."""

import json
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import browser_pictures

from sudokulens import api

sys.modules["sudokulens.images.pictures"] = sys.modules["sudokulens.images.pdf"] = browser_pictures


def answer(address: str, body: Any) -> str:
    """Return the JSON reply to a request, whose body is a JavaScript array of bytes. A failure is a reply too."""
    parts = urlsplit(address)
    try:
        return json.dumps(_ROUTES[parts.path](dict(parse_qsl(parts.query)), body.to_bytes()))
    except api.SudokuLensError as error:
        return json.dumps(api.write_failure(None, 1, error))
    except MemoryError:
        too_large = api.TooLargeError("This device has too little memory for the file. Choose a smaller copy.")
        return json.dumps(api.write_failure(None, 1, too_large))


_ROUTES: dict[str, Callable[[dict[str, str], bytes], object]] = {
    "open": lambda query, body: api.open_for_page(body),
    "ask": lambda query, body: api.reply_to_page(json.loads(body)),
}
