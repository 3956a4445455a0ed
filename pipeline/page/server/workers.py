"""Does the server's heavy work on a few threads, and turns requests away when too many are waiting."""

import io
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from flask import abort, request

from ... import api
from ...text import page as say

Reply = TypeVar("Reply")

WORKERS = 2
"""The requests of each sort that are worked on at once."""
PLACES = 8
"""The requests that are admitted at once. Any more are told that the server is busy."""
DOCUMENT_PLACES = 4
"""PDFs and TIFFs can be slow, so they may take only some of the places."""


class Workers:
    """The same few threads do all the work, so that the allocator does not grow an arena for each connection.

    Each sort of request has its own, so that a move does not wait behind a photo, nor a photo behind a document.
    """

    def __init__(self) -> None:
        self._for_questions = ThreadPoolExecutor(WORKERS)
        self._for_photos = ThreadPoolExecutor(WORKERS)
        self._for_documents = ThreadPoolExecutor(WORKERS)
        self._places = threading.BoundedSemaphore(PLACES)
        self._document_places = threading.BoundedSemaphore(DOCUMENT_PLACES)

    def read_upload(self, work: Callable[[bytes], Reply]) -> Reply:
        """Return what a function makes of the current request's body."""
        with _taking_place(self._places):
            body = request.get_data(cache=False)
            if api.identify_format(io.BytesIO(body)) not in ("PDF", "TIFF"):
                return self._for_photos.submit(work, body).result()
            with _taking_place(self._document_places):
                return self._for_documents.submit(work, body).result()

    def answer_question(self, work: Callable[[bytes], Reply]) -> Reply:
        """Do the same for a request that brings no pixels, and so is quick."""
        with _taking_place(self._places):
            return self._for_questions.submit(work, request.get_data(cache=False)).result()


@contextmanager
def _taking_place(places: threading.BoundedSemaphore) -> Iterator[None]:
    if not places.acquire(blocking=False):
        abort(503, say.BUSY_WITH_PHOTOS())
    try:
        yield
    finally:
        places.release()
