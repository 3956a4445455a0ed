"""Answers the page's routes inside the browser, as `sudokulens.page.server.app` does on a server."""

import json
import sys
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import browser_pdf
import browser_pictures
import numpy as np

from sudokulens import api
from sudokulens.errors import SudokuLensError, TooLargeError
from sudokulens.inputs.limits import MAX_SEARCH_SECONDS
from sudokulens.page.game.live import LiveView
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to
from sudokulens.text import page as say

sys.modules["sudokulens.inputs.pictures"] = browser_pictures
sys.modules["sudokulens.inputs.pdf_process"] = browser_pdf
_live_views: dict[str, LiveView] = {}


def answer(address: str, body: Any) -> str:
    """Return the JSON reply to a request, whose body is a JavaScript array of bytes. A failure is a reply too."""
    parts = urlsplit(address)
    try:
        return json.dumps(_route(parts.path, dict(parse_qsl(parts.query)), body.to_bytes()))
    except SudokuLensError as error:
        return json.dumps(api.write_failure(None, 1, error, "page"))
    except MemoryError:
        too_large = TooLargeError(say.DEVICE_OUT_OF_MEMORY())
        return json.dumps(api.write_failure(None, 1, too_large, "page"))


def warm_up() -> None:
    """Read an empty grid. The first reading loads modules and networks, and takes many times as long as the next."""
    side, cell = 330, 30
    frame = np.full((side, side, 4), 255, np.uint8)
    frame[cell::cell, cell:-cell] = frame[cell:-cell, cell::cell] = 0
    LiveView().answer("read", {"width": str(side), "milliseconds": "0"}, frame.tobytes())


def _route(path: str, query: dict[str, str], body: bytes) -> dict[str, Any]:
    if path == "open":
        rules = api.parse_rules(query["rules"]) if "rules" in query else None
        page = int(query["page"]) if "page" in query else None
        return open_file(body, api.ScanOptions(page=page, rules=rules), MAX_SEARCH_SECONDS)
    if path == "ask":
        return reply_to(json.loads(body))
    action, name = path.removeprefix("live/"), query["view"]
    if action == "stop":
        _live_views.pop(name, None)
        return {}
    if name not in _live_views:
        _live_views[name] = LiveView()
    return _live_views[name].answer(action, query, body)
