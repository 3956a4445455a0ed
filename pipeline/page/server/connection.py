"""A connection that cannot hold the server by sending its request slowly, or not at all.

Waitress times a connection out only when nothing at all has come for a while, and accepts no others once it is full.
"""

import json
import socket
import time
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel

from ...text import page as say
from .app import MAX_UPLOAD
from .workers import PLACES

STALL_SECONDS, UPLOAD_SECONDS = 20, 180
"""How long an upload may pause, and how long it may take in all. A reply may lie unread for as long."""
MAX_CONNECTIONS = 64
MAX_UPLOADING_BYTES = PLACES * MAX_UPLOAD
"""Uploads are held in memory and never on disk, so this bounds those that are under way together."""

_TIMED_OUT = "408 Request Timeout", "timeout", say.UPLOAD_STALLED()
_CROWDED_OUT = "503 Service Unavailable", "busy", say.BUSY_WITH_UPLOADS()


class Connection(HTTPChannel):
    """Waitress's connection, with limits on uploads. All that is added runs in the server's one network thread."""

    def __init__(self, server: Any, sock: Any, addr: Any, adj: Any, map: Any = None) -> None:
        super().__init__(server, sock, addr, adj, map)
        self._all = server.active_channels
        self._upload_start = self._last_received = time.monotonic()
        self._upload_bytes = 0
        waiting = [other for other in self._all.values() if other is not self and other._is_waiting()]
        if waiting and sum(not other.will_close for other in self._all.values()) > MAX_CONNECTIONS:
            min(waiting, key=lambda other: other._last_received)._turn_away(*_CROWDED_OUT)

    def received(self, data: bytes) -> bool:
        """Take in a piece of a request, and keep all the uploads together within their bound."""
        self._last_received = time.monotonic()
        if self.request is None:
            self._upload_start, self._upload_bytes = self._last_received, 0
        self._upload_bytes += len(data)
        was_taken = super().received(data)
        uploading = [other for other in self._all.values() if other.request is not None and other._is_waiting()]
        if sum(other._upload_bytes for other in uploading) > MAX_UPLOADING_BYTES:
            min(uploading, key=lambda other: other._last_received)._turn_away(*_CROWDED_OUT)
        return was_taken

    def readable(self) -> bool:
        """Tell whether to read more. Waitress asks at least once a second, so this is where an upload times out."""
        if self.request is not None and self._is_waiting():
            now = time.monotonic()
            if now - self._last_received > STALL_SECONDS or now - self._upload_start > UPLOAD_SECONDS:
                self._turn_away(*_TIMED_OUT)
        elif self.total_outbufs_len and self.socket and time.time() - self.last_activity > UPLOAD_SECONDS:
            # Waitress closes a connection only once it can write to it, which is never if the client does not read.
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
        return super().readable()

    def _is_waiting(self) -> bool:
        """Tell whether it is the client's turn, with no request being worked on or answered."""
        return not (self.requests or self.total_outbufs_len or self.will_close)

    def _turn_away(self, status: str, code: str, message: str) -> None:
        if self.request is not None and self.socket:
            body = json.dumps({"error": {"code": code, "message": message}})
            head = f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n"
            with suppress(OSError):
                self.socket.send(f"{head}Connection: close\r\n\r\n{body}".encode())
        self.will_close = True
