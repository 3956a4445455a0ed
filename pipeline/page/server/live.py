"""Keeps the live views that are open. They are all that the server remembers, and only in memory."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import Any

from ..game.live import LiveView

MAX_VIEWS = 4
IDLE_SECONDS = 15
"""A view whose page has gone without a word is forgotten after this long."""


class LiveViews:
    """The open views by the name that each page has chosen. They take turns, on one core."""

    def __init__(self) -> None:
        self._views: dict[str, tuple[LiveView, threading.Timer]] = {}
        self._lock = threading.RLock()

    def answer(self, action: str, query: Mapping[str, str], body: bytes) -> dict[str, Any]:
        """Pass a request on to its view, which is begun if it is new. The action "stop" ends it."""
        name = query.get("view", "")
        with self._lock:
            view = self._forget(name)
            if action == "stop":
                return {}
            if len(self._views) == MAX_VIEWS:
                self._forget(next(iter(self._views)))
            view = view or LiveView()
            timer = threading.Timer(IDLE_SECONDS, self._forget, [name])
            timer.daemon = True
            self._views[name] = view, timer
            try:
                return view.answer(action, query, body)
            finally:
                timer.start()

    def _forget(self, name: str) -> LiveView | None:
        with self._lock:
            if name not in self._views:
                return None
            view, timer = self._views.pop(name)
            timer.cancel()
            return view
