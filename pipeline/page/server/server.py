"""Starts the page on waitress."""

import logging
import os
import secrets
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import segno
import waitress
import waitress.server

from ...api import Ocr
from ...text import runs as say
from .app import MAX_UPLOAD, create_app
from .connection import MAX_CONNECTIONS, Connection
from .guard import LOOPBACK_NAMES
from .workers import PLACES

_IDLE_SECONDS = 60


def serve_page(port: int, lan: bool, ocr: Ocr) -> None:
    """Print the page's address, and serve it until Ctrl-C."""
    address = find_lan_address() if lan else "127.0.0.1"
    token = secrets.token_urlsafe(16) if lan else None
    with _listen(port, lan) as listener:
        url = f"http://{address}:{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
        click.echo(say.SERVING_AT(url=url))
        if lan:
            _show_code(url, address)
        click.echo(say.HOW_TO_STOP(), err=True)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        waitress.server.BaseWSGIServer.channel_class = Connection
        with _stopping_at_once():
            waitress.serve(
                create_app(ocr, (*LOOPBACK_NAMES, address), token),
                sockets=[listener],
                threads=PLACES + 4,  # The spare ones serve the page and say "busy".
                # Connection makes room well before this, at which waitress would stop accepting.
                connection_limit=2 * MAX_CONNECTIONS,
                channel_timeout=_IDLE_SECONDS,
                # Waitress stores a body before the app sees it, and refuses without JSON, so its bound is the looser.
                max_request_body_size=2 * MAX_UPLOAD,
                # Past these sizes waitress would write a photo, or its overlay, to a temporary file.
                inbuf_overflow=sys.maxsize,
                outbuf_overflow=sys.maxsize,
            )


@contextmanager
def _stopping_at_once() -> Iterator[None]:
    """End the process on Ctrl-C without waiting for requests. It keeps nothing, and a PDF's renderer ends with it."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def find_lan_address() -> str:
    """Return this machine's address on its default route."""
    # Connecting a datagram socket picks the route, and sends nothing.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Reserved for documentation: nobody has it.
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        raise click.UsageError(say.PORT_IN_USE(port=port, cause=error.strerror)) from error


def _show_code(url: str, address: str) -> None:
    if address in LOOPBACK_NAMES:
        click.echo(say.NO_NETWORK(), err=True)
    click.echo(say.SCAN_THE_CODE())
    can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(url, error="l").terminal(compact=can_draw_blocks, border=2)
    sys.stdout.flush()
