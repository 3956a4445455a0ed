"""The routes. They keep nothing but an open live view: the page keeps its work, and sends what each question needs."""

import json
import mimetypes
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import cast

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from ... import api
from ...errors import SudokuLensError, TooLargeError
from ...text import page as say
from ..game.opening import open_file
from ..game.replies import reply_to
from ..game.results import describe_result, encode_for_browser
from .guard import LOOPBACK_NAMES, guard, write_refusal
from .live import LiveViews
from .workers import Reply, Workers

MAX_UPLOAD = 64 * 2**20
MAX_QUESTION = 2 * 2**20
# Python takes these from the registry on Windows, where a script may be listed as plain text. Browsers then refuse it.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
_COMMAND = "<any(read, check, hint, solve):command>"
_CODES = {400: "bad_request", 403: "forbidden", 404: "not_found", 405: "not_found", 413: "too_large", 503: "busy"}
_STATUSES = {"too_large": 413, "bad_request": 400}


def create_app(ocr: api.Ocr = "builtin", hosts: Collection[str] = LOOPBACK_NAMES, token: str | None = None) -> Flask:
    """Make the application. It answers only to the named `hosts`, and only with the `token` if there is one."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, static_folder="../static", static_url_path="/static")
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
    guard(app, hosts, token)
    app.register_error_handler(SudokuLensError, _explain_failure)
    app.register_error_handler(HTTPException, _explain_refusal)
    workers, live_views = Workers(), LiveViews()

    def serve(command: api.Command, present: Callable[[api.Result], Reply]) -> Reply:
        options, question = _parse_query(command, ocr)

        def work(body: bytes) -> Reply:
            # While this generator lives, so does its decoded photo, which is then not decoded again to be drawn on.
            scans = api.scan_source(body, options, api.MAX_SEARCH_SECONDS)
            return present(api.ask(next(scans), question))

        return workers.read_upload(work)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post(f"/api/{_COMMAND}")
    def answer(command: api.Command) -> Response:
        return jsonify(serve(command, describe_result))

    @app.post(f"/api/{_COMMAND}/overlay")
    def overlay(command: api.Command) -> Response:
        return serve(command, _send_overlay)

    @app.post("/api/page/open")
    def open_for_page() -> Response:
        options, _ = _parse_query("read", ocr)
        return jsonify(
            workers.read_upload(lambda body: open_file(body, replace(options, corrections=()), api.MAX_SEARCH_SECONDS))
        )

    @app.post("/api/page/ask")
    def reply_to_page() -> Response:
        return jsonify(workers.answer_question(lambda body: reply_to(_parse_json(body))))

    @app.post("/api/page/live/<any(follow, read, take, stop):action>")
    def answer_live_view(action: str) -> Response:
        query = request.args.to_dict()
        return jsonify(workers.read_upload(lambda body: live_views.answer(action, query, body)))

    return app


def _explain_failure(error: SudokuLensError) -> tuple[Response, int]:
    failure = api.write_failure(None, 1, error, "page" if request.path.startswith("/api/page/") else "plain")
    return jsonify(failure), _STATUSES.get(error.code, 422)


def _explain_refusal(error: HTTPException) -> tuple[Response, int, dict[str, str]]:
    status, message = error.code or 500, str(error.description)
    if status == 403 and _prefers_html():
        return write_refusal(message), status, {}
    if status == 413:
        message = say.UPLOAD_TOO_LARGE(limit=MAX_UPLOAD >> 20)
    headers = {"Retry-After": "1"} if status == 503 else {}
    return jsonify(error={"code": _CODES.get(status, "internal"), "message": message}), status, headers


def _prefers_html() -> bool:
    """A browser that opens an address ranks HTML above JSON. A script that accepts anything gets JSON."""
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def _parse_json(body: bytes) -> object:
    if len(body) > MAX_QUESTION:
        raise TooLargeError(say.QUESTION_TOO_LARGE(limit=MAX_QUESTION >> 20))
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        abort(400, say.QUESTION_NOT_JSON())


def _parse_query(command: api.Command, ocr: api.Ocr) -> tuple[api.ScanOptions, api.Question]:
    query = request.args
    try:
        grid, page = _parse_number("grid"), _parse_number("page")
        rules = api.parse_rules(query["rules"]) if "rules" in query else None
        options = api.ScanOptions(grid, page, ocr, rules, api.parse_corrections(query.getlist("set")))
        question = api.Question(
            command, any_solution=query.get("any") == "1", rate=True, cells=tuple(query.getlist("cell"))
        )
        if "reveal" not in query:
            return options, question
        # A hint has grades of its own. Question refuses a grade that it does not know.
        if command == "hint":
            return options, replace(question, hint_reveal=cast(api.HintReveal, query["reveal"]))
        return options, replace(question, reveal=cast(api.Reveal, query["reveal"]))
    except ValueError as error:
        abort(400, str(error))


def _parse_number(name: str) -> int | None:
    text = request.args.get(name)
    try:
        return None if text is None else int(text)
    except ValueError:
        abort(400, say.NOT_A_NUMBER(name=name, text=text))


def _send_overlay(result: api.Result) -> Response:
    content, media_type = encode_for_browser(result)
    return Response(content, mimetype=media_type)
