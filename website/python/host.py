"""Answers the page's routes inside the browser, as `sudokulens.page.server.app` does on a server."""

from __future__ import annotations

import json
import sys
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import browser_pictures
import numpy as np

from sudokulens import api

sys.modules["sudokulens.inputs.pictures"] = sys.modules["sudokulens.inputs.pdf"] = browser_pictures
_live_views: dict[str, api.LiveView] = {}


def answer(address: str, body: Any) -> str:
    """Return the JSON reply to a request, whose body is a JavaScript array of bytes. A failure is a reply too."""
    parts = urlsplit(address)
    try:
        return json.dumps(_route(parts.path, dict(parse_qsl(parts.query)), body.to_bytes()))
    except api.SudokuLensError as error:
        return json.dumps(api.write_failure(None, 1, error))
    except MemoryError:
        too_large = api.TooLargeError("This device has too little memory for the file. Choose a smaller copy.")
        return json.dumps(api.write_failure(None, 1, too_large))


def warm_up() -> None:
    """Read an empty grid. The first reading loads modules and networks, and takes many times as long as the next."""
    side, cell = 330, 30
    frame = np.full((side, side, 4), 255, np.uint8)
    frame[cell::cell, cell:-cell] = frame[cell:-cell, cell::cell] = 0
    api.start_live_view().answer("read", {"width": str(side), "milliseconds": "0"}, frame.tobytes())


def _route(path: str, query: dict[str, str], body: bytes) -> dict[str, Any]:
    if path == "open":
        return api.open_for_page(body, rules=query.get("rules"))
    if path == "ask":
        return api.reply_to_page(json.loads(body))
    action, name = path.removeprefix("live/"), query["view"]
    if action == "stop":
        _live_views.pop(name, None)
        return {}
    if name not in _live_views:
        _live_views[name] = api.start_live_view()
    return _live_views[name].answer(action, query, body)
