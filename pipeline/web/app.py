"""The routes. They keep nothing between requests: the page sends its photo each time."""

import base64
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from ..api import answers
from ..arrays import Pixels
from ..errors import SudokuLensError, TooLargeError
from ..grid.cells import flatten
from ..inputs.pages import pages_of
from ..reading.model import Correction
from ..render.formats import WRITERS
from ..render.saving import encoded
from ..render.words import cautions, findings
from ..request import Ocr, Request, Reveal
from ..result import Command, failure_record
from ..rules.units import cell_named
from ..stages import Answered
from .guard import LOOPBACK_NAMES, guard

T = TypeVar("T")

MAX_UPLOAD = 64 * 2**20
WORKERS, PLACES = 2, 8
"""Requests worked on at once, and admitted at once. Any more are told that the server is busy."""
_PREVIEW_SIDE = 1400
_CROP_CELL, _CROP_MARGIN = 96, 24
_COMMAND = "<any(read, check, hint, solve):command>"
_CODES = {400: "bad_request", 403: "forbidden", 404: "not_found", 405: "not_found", 413: "too_large", 503: "busy"}


def create_app(ocr: Ocr = "builtin", hosts: Collection[str] = LOOPBACK_NAMES, token: str | None = None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
    guard(app, hosts, token)
    # The same few threads do all the heavy work, so the allocator does not grow an arena for each connection.
    workers, places = ThreadPoolExecutor(WORKERS), threading.BoundedSemaphore(PLACES)

    def served(command: Command, present: Callable[[Answered, bytes], T]) -> T:
        asked = _asked(command, ocr)
        if not places.acquire(blocking=False):
            abort(503, "The server is busy with other photos. Try again in a moment.")
        try:
            body = request.get_data(cache=False)
            return workers.submit(lambda: present(next(answers(body, asked)), body)).result()
        finally:
            places.release()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post(f"/api/{_COMMAND}")
    def answer(command: Command) -> Response:
        return jsonify(served(command, _described))

    @app.post(f"/api/{_COMMAND}/overlay")
    def overlay(command: Command) -> Response:
        return served(command, _overlay_file)

    @app.errorhandler(SudokuLensError)
    def failed(error: SudokuLensError) -> tuple[Response, int]:
        return jsonify(failure_record(None, 1, error)), 413 if isinstance(error, TooLargeError) else 422

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Response, int, dict[str, str]]:
        status = error.code or 500
        message = (
            f"The file is over {MAX_UPLOAD >> 20} MiB. Send a smaller copy." if status == 413 else error.description
        )
        body = jsonify(error={"code": _CODES.get(status, "internal"), "message": message})
        return body, status, {"Retry-After": "1"} if status == 503 else {}

    return app


def _asked(command: Command, ocr: Ocr) -> Request:
    query = request.args
    try:
        grid, page = (int(query[name]) if name in query else None for name in ("grid", "page"))
        return Request(
            command,
            ocr,
            tuple(map(Correction.parse, query.getlist("set"))),
            grid,
            page,
            any_solution=query.get("any") == "1",
            rate=True,
            reveal=cast(Reveal, query.get("reveal", "where")),
            cells=frozenset(map(cell_named, query.getlist("cell"))),
        )
    except ValueError as error:
        abort(400, str(error))


def _described(answered: Answered, body: bytes) -> dict[str, Any]:
    result, photo, mesh = answered.result, answered.photo, answered.mesh
    described = {
        "record": result.to_dict(),
        "findings": findings(result),
        "cautions": cautions(result, offer_flags=False),
        "formats": {name: write(result) for name, write in WRITERS.items() if name != "json"},
        "photo": None,
    }
    if photo and mesh:
        board = flatten(photo.pixels, mesh.scaled(photo.pixels.shape[1] / photo.size[0]), _CROP_CELL, _CROP_MARGIN)
        described["photo"] = {
            "size": photo.size,
            "pages": sum(1 for _ in pages_of(body)),
            "preview": _data_url(answered.overlay(_PREVIEW_SIDE)),
            "board": {"picture": _data_url(board), "cell": _CROP_CELL, "margin": _CROP_MARGIN},
        }
    return described


def _overlay_file(answered: Answered, body: bytes) -> Response:
    is_jpeg = answered.photo is not None and answered.photo.suffix == ".jpg"
    return Response(
        encoded(answered.overlay(), ".jpg" if is_jpeg else ".png"), mimetype="image/jpeg" if is_jpeg else "image/png"
    )


def _data_url(picture: Pixels) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(encoded(picture, ".jpg")).decode()
