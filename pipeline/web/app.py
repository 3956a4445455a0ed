"""The routes. They keep nothing but an open live view: the page keeps its work, and sends what each question needs."""

import io
import json
import mimetypes
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar, cast

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from .. import api
from .guard import LOOPBACK_NAMES, guard, write_refusal
from .live import LiveViews

T = TypeVar("T")

MAX_UPLOAD = 64 * 2**20
MAX_QUESTION = 2 * 2**20
WORKERS, PLACES = 2, 8
"""Requests worked on at once, and admitted at once. Any more are told that the server is busy."""
DOCUMENT_WORKERS, DOCUMENT_PLACES = 2, 4
"""PDFs and TIFFs can be slow, so they have workers of their own, and may take only some of the places."""
SEARCH_SECONDS = 30
"""After this long without a puzzle, no further page of a document is begun."""
# Python takes these from the registry on Windows, where a script may be listed as plain text. Browsers then refuse it.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_COMMAND = "<any(read, check, hint, solve):command>"
_CODES = {400: "bad_request", 403: "forbidden", 404: "not_found", 405: "not_found", 413: "too_large", 503: "busy"}
_STATUSES = {"too_large": 413, "bad_request": 400}


def create_app(ocr: api.Ocr = "builtin", hosts: Collection[str] = LOOPBACK_NAMES, token: str | None = None) -> Flask:
    """Make the application. It answers only to the named `hosts`, and only with the `token` if there is one."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
    guard(app, hosts, token)
    # The same few threads do all the heavy work, so the allocator does not grow an arena for each connection.
    workers, places = ThreadPoolExecutor(WORKERS), threading.BoundedSemaphore(PLACES)
    document_workers, document_places = (
        ThreadPoolExecutor(DOCUMENT_WORKERS),
        threading.BoundedSemaphore(DOCUMENT_PLACES),
    )

    # A move on the page must not wait behind somebody else's photo.
    question_workers = ThreadPoolExecutor(WORKERS)
    live_views = LiveViews()

    def serve(command: api.Command, present: Callable[[api.Result], T]) -> T:
        options, question = _parse_query(command, ocr)

        def work(body: bytes) -> T:
            scans = api.scan_source(body, options, SEARCH_SECONDS)
            return present(next(scans).ask(question))

        return read_upload(work)

    def read_upload(work: Callable[[bytes], T]) -> T:
        with ExitStack() as taken:
            _take_place(places, taken)
            body = request.get_data(cache=False)
            if api.identify_format(io.BytesIO(body)) not in ("PDF", "TIFF"):
                return workers.submit(work, body).result()
            _take_place(document_places, taken)
            return document_workers.submit(work, body).result()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post(f"/api/{_COMMAND}")
    def answer(command: api.Command) -> Response:
        return jsonify(serve(command, _describe))

    @app.post(f"/api/{_COMMAND}/overlay")
    def overlay(command: api.Command) -> Response:
        return serve(command, _send_overlay)

    @app.post("/api/page/open")
    def open_for_page() -> Response:
        options, _ = _parse_query("read", ocr)
        number, rules = options.page, options.rules
        return jsonify(read_upload(lambda body: api.open_for_page(body, number, ocr, rules, SEARCH_SECONDS)))

    @app.post("/api/page/ask")
    def reply_to_page() -> Response:
        with ExitStack() as taken:
            _take_place(places, taken)
            return jsonify(question_workers.submit(api.reply_to_page, _parse_json()).result())

    @app.post("/api/page/live/<any(follow, read, take, stop):action>")
    def answer_live_view(action: str) -> Response:
        query = request.args.to_dict()
        return jsonify(read_upload(lambda body: live_views.answer(action, query, body)))

    @app.errorhandler(api.SudokuLensError)
    def failed(error: api.SudokuLensError) -> tuple[Response, int]:
        return jsonify(api.write_failure(None, 1, error)), _STATUSES.get(error.code, 422)

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Response, int, dict[str, str]]:
        status = error.code or 500
        message = (
            f"The file is over {MAX_UPLOAD >> 20} MiB. Send a smaller copy." if status == 413 else error.description
        )
        if status == 403 and request.accept_mimetypes.best == "text/html":
            return write_refusal(str(message)), status, {}
        body = jsonify(error={"code": _CODES.get(status, "internal"), "message": message})
        return body, status, {"Retry-After": "1"} if status == 503 else {}

    return app


def _take_place(places: threading.BoundedSemaphore, taken: ExitStack) -> None:
    if not places.acquire(blocking=False):
        abort(503, "The server is busy with other photos. Try again in a moment.")
    taken.callback(places.release)


def _parse_json() -> object:
    body = request.get_data(cache=False)
    if len(body) > MAX_QUESTION:
        raise api.TooLargeError(f"The question is over {MAX_QUESTION >> 20} MiB. Open the puzzle afresh.")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        abort(400, "The question is not JSON. Reload the page.")


def _parse_query(command: api.Command, ocr: api.Ocr) -> tuple[api.ScanOptions, api.Question]:
    query = request.args
    try:
        grid, page = (int(query[name]) if name in query else None for name in ("grid", "page"))
        rules = api.parse_rules(query["rules"]) if "rules" in query else None
        options = api.ScanOptions(grid, page, ocr, rules, tuple(map(api.Correction.parse, query.getlist("set"))))
        return options, api.Question(
            command,
            any_solution=query.get("any") == "1",
            rate=True,
            reveal=cast(api.Reveal, query.get("reveal", "where")),
            cells=tuple(query.getlist("cell")),
        )
    except ValueError as error:
        abort(400, str(error))


def _describe(result: api.Result) -> dict[str, Any]:
    return {
        "record": result.to_dict(),
        "findings": api.list_findings(result),
        "cautions": api.list_cautions(result, offer_flags=False),
        "formats": {name: result.export(name) for name in api.FORMAT_NAMES if name != "json"},
        "photo": api.describe_photo(result),
    }


def _send_overlay(result: api.Result) -> Response:
    if api.choose_overlay_suffix(result) == ".jpg":
        return Response(api.encode_overlay(result, ".jpg"), mimetype="image/jpeg")
    return Response(api.encode_overlay(result, ".png"), mimetype="image/png")
