"""Has the PDF renderer answer one request, within a time limit.

PDFium is not thread-safe, has no time-out and cannot be interrupted. So each call runs `pdf_renderer.py` as a program
of its own, which can be ended, at a cost of about 0.1 s. Unlike `multiprocessing`, that works from any thread and never
imports the caller's script.
"""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

_RENDERER = Path(__file__).with_name("pdf_renderer.py")


def exchange(request: dict[str, Any], seconds: float) -> tuple[bytes, bytes]:
    """Send a request, and return the reply's first line and the rest. The renderer is gone when this returns."""
    # The renderer's standard input stays open to the end: if it closes, this process has died, and it ends itself.
    command = [sys.executable, "-S", "-P", str(_RENDERER)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    ) as renderer:
        assert renderer.stdin and renderer.stdout
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            renderer.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        try:
            timer.start()
            with suppress(OSError):  # A renderer that has died gives no reply, which says enough.
                pickle.dump(request, renderer.stdin)
                renderer.stdin.flush()
            reply = renderer.stdout.readline(), renderer.stdout.read()
        finally:
            timer.cancel()
            renderer.kill()
            with suppress(OSError):
                renderer.stdin.close()
    if is_late.is_set():
        raise TimeoutError
    return reply
