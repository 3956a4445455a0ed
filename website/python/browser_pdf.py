"""Stands in for `sudokulens.inputs.pdf_process`, and has pdf.js answer in place of the renderer's program."""

import json
from typing import Any

import browser


def exchange(request: dict[str, Any], seconds: float) -> tuple[bytes, bytes]:
    """Return the renderer's reply to a request about the file that is being opened, and the pixels that follow it."""
    reply = browser.services.ask_pdf_renderer(json.dumps(request | {"document": None}), seconds)
    if reply is None:
        raise TimeoutError
    return reply.header.encode(), reply.pixels.to_bytes()
