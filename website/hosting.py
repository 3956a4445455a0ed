"""Serves a built site as a plain static host would, for the tests and the benchmark."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

SUB_PATH = "/someone/sudoku/"


class Host(ThreadingHTTPServer):
    """A server on this machine that has `folder` under a sub-path, and sends no special headers."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.requests: list[str] = []
        self.refused_methods: list[str] = []
        """The method of each request that was no GET, and so could have carried something."""
        self.breaks_off: Callable[[str], bool] = lambda path: False
        """Tells whether the connection is to drop part of the way through a file."""
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self) -> None:
        """Stop answering, for good."""
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def translate_path(self, path: str) -> str:
        self.server.requests.append(path)
        is_inside = f"{path}/".startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if is_inside else "/missing")

    def parse_request(self) -> bool:
        is_valid = super().parse_request()
        if is_valid and self.command != "GET":
            self.server.refused_methods.append(self.command)
        return is_valid

    def send_head(self) -> BinaryIO | None:
        # A file's time is compared in whole seconds, so one that a test has just replaced could pass for unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def copyfile(self, source: BinaryIO, outputfile: BinaryIO) -> None:  # type: ignore[override]
        with suppress(ConnectionError):
            outputfile.write(source.read(1000 if self.server.breaks_off(self.path) else -1))

    def log_message(self, format: str, *args: Any) -> None:
        pass
