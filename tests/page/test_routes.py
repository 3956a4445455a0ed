import io
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import get_args

import cv2
import pytest
from PIL import Image

import sudokulens
from benchmarks.clients import write_request
from sudokulens import api
from sudokulens.answers.findings import list_findings
from sudokulens.page.server import app as routes
from sudokulens.page.server import live, server
from sudokulens.page.server.workers import PLACES
from tests.support import HALF_FINISHED, IN_PROGRESS, MISPRINT, NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE, SOLUTION

CHROMES_ACCEPT = (
    "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8,"
    "application/signed-exchange;v=b3;q=0.7"
)


@pytest.fixture
def client():
    return routes.create_app().test_client()


@pytest.mark.parametrize("command", ["read", "check", "hint", "solve"])
def test_a_route_answers_as_the_api_does(client, command):
    photo = HALF_FINISHED.read_bytes()
    reply = client.post(f"/api/{command}", data=photo).json
    assert reply["record"] == getattr(sudokulens, command)(photo).to_dict()
    assert ("solution" in reply["record"]) == (command == "solve")


def test_options(client):
    assert client.post("/api/solve?set=r8c9%3D3", data=MISPRINT).json["record"]["puzzle"] == "unique"
    assert client.post("/api/solve?any=1", data=MISPRINT).json["record"]["solution"]
    assert client.post("/api/check?reveal=count", data=IN_PROGRESS).json["record"]["mistakes"] is None


@pytest.mark.parametrize("grade", get_args(api.HintReveal))
def test_a_hint_tells_only_as_much_as_its_grade(client, grade):
    reply = client.post(f"/api/hint?reveal={grade}", data=PUZZLE).json
    expected = sudokulens.hint(PUZZLE.encode(), reveal=grade)
    assert (reply["record"], reply["findings"]) == (expected.to_dict(), list_findings(expected))
    assert (reply["record"]["hint"]["digit"] is not None) == (grade == "digits")
    overlay = client.post(f"/api/hint/overlay?reveal={grade}", data=PUZZLE).data
    assert (overlay == client.post("/api/hint/overlay", data=PUZZLE).data) == (grade == "digits")


def test_the_overlay_comes_at_full_size(client):
    response = client.post("/api/solve/overlay", data=NEWSPAPER.read_bytes())
    assert Image.open(io.BytesIO(response.data)).size == Image.open(NEWSPAPER).size


@pytest.mark.parametrize("puzzle", [NEWSPAPER.read_bytes(), PUZZLE], ids=["photo", "text"])
def test_a_solved_overlay_that_is_posted_back_wins_nothing(client, puzzle):
    response = client.post("/api/check", data=client.post("/api/solve/overlay", data=puzzle).data)
    assert response.status_code == 422 and "This is an overlay" in response.json["error"]["message"]


@pytest.mark.parametrize(
    ("route", "body", "status", "code"),
    [
        ("solve", b"", 422, "unreadable"),
        ("solve", str(NEWSPAPER), 422, "unreadable"),
        ("solve?set=nonsense", PUZZLE, 400, "bad_request"),
        ("check?reveal=all", PUZZLE, 400, "bad_request"),
        ("hint?reveal=count", PUZZLE, 400, "bad_request"),
        ("check?reveal=how", PUZZLE, 400, "bad_request"),
        ("solve?grid=0", PUZZLE, 400, "bad_request"),
        ("erase", PUZZLE, 404, "not_found"),
    ],
)
def test_errors_are_json(client, route, body, status, code):
    response = client.post(f"/api/{route}", data=body)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)


def test_a_query_that_is_no_number_is_named(client):
    assert client.post("/api/solve?page=two", data=PUZZLE).json["error"] == {
        "code": "bad_request",
        "message": "page must be a number from 1, not 'two'.",
    }


def test_uploads_are_bounded(client):
    response = client.post("/api/solve", data=bytes(routes.MAX_UPLOAD + 1))
    assert (response.status_code, response.json["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers):
    assert client.post("/api/solve", data=PUZZLE, headers=headers).status_code == 403
    assert client.post("/api/solve", data=PUZZLE, headers={"Origin": "http://localhost"}).status_code == 200


def test_without_the_token_nothing_is_served():
    client = routes.create_app(token="secret").test_client()
    for path in ("/", "/static/page.js", "/nowhere", "/?token=wrong", "/?token=%C3%A4"):
        assert client.get(path).status_code == 403
    assert client.post("/api/solve", data=PUZZLE).status_code == 403
    assert client.get("/?token=secret").status_code == 200
    assert client.post("/api/solve", data=PUZZLE).json["record"]["solution"] == SOLUTION


@pytest.mark.parametrize("headers", [{}, {"Accept": "*/*"}, {"Accept": "application/json, text/html;q=0.1"}])
def test_a_script_without_the_token_gets_json(headers):
    response = routes.create_app(token="secret").test_client().get("/?token=stale", headers=headers)
    assert (response.status_code, response.json["error"]["code"]) == (403, "forbidden")


@pytest.mark.parametrize("accept", ["text/html,*/*;q=0.8", CHROMES_ACCEPT])
def test_a_person_without_the_token_gets_a_readable_page(accept):
    response = routes.create_app(token="secret").test_client().get("/?token=stale", headers={"Accept": accept})
    assert (response.status_code, response.mimetype) == (403, "text/html")
    assert "Scan the QR code" in response.text and 'name="viewport"' in response.text


def test_the_pages_routes_read_once_and_then_answer_from_what_they_are_sent(client):
    (puzzle,) = client.post("/api/page/open", data=HALF_FINISHED.read_bytes()).json["puzzles"]
    request = write_request(puzzle, ask="check")
    reply = routes.create_app().test_client().post("/api/page/ask", json=request).json
    assert tuple(reply["rings"]) == sudokulens.check(HALF_FINISHED).mistakes


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 400), (b"[]", 400), (b"[" * 100_000, 400), (bytes(routes.MAX_QUESTION + 1), 413)],
    ids=["empty", "no object", "too deep", "too long"],
)
def test_a_question_that_is_none_is_refused(client, body, status):
    response = client.post("/api/page/ask", data=body)
    assert response.status_code == status and response.json["error"]["message"]


def test_past_the_bound_clients_are_told_it_is_busy(monkeypatch):
    release, scan_source = threading.Event(), api.scan_source
    monkeypatch.setattr(api, "scan_source", lambda *arguments: release.wait(60) and scan_source(*arguments))
    app = routes.create_app()
    with ThreadPoolExecutor(20) as threads:
        replies = as_completed([threads.submit(app.test_client().post, "/api/solve", data=PUZZLE) for _ in range(20)])
        turned_away = [next(replies).result().json["error"]["code"] for _ in range(20 - PLACES)]
        release.set()
        assert set(turned_away) == {"busy"}
        assert [reply.result().json["record"]["solution"] for reply in replies] == [SOLUTION] * PLACES


def test_lan_prints_a_code_for_an_address_with_a_fresh_token(cli, monkeypatch):
    served = []
    monkeypatch.setattr(server, "find_lan_address", lambda: "127.0.0.1")
    monkeypatch.setattr(server, "_listen", lambda port, lan: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(server.waitress, "serve", lambda app, **options: served.append(app.test_client()))
    first, second = (cli("serve", "--lan").out for _ in range(2))
    own, other = (out.split()[3].partition("?")[2] for out in (first, second))
    assert "\u2588" in first and [served[0].get(f"/?{query}").status_code for query in (other, own)] == [403, 200]


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert run.status == 2 and "--port" in run.err


@pytest.mark.parametrize("route", ["solve", "page/open"])
def test_a_video_is_refused_since_it_would_pass_through_the_disk(client, route):
    error = client.post(f"/api/{route}", data=b"\0\0\0\x18ftypisom" + bytes(64)).json["error"]
    assert error["code"] == "unreadable" and "This is a video" in error["message"]


def test_a_live_view_is_its_own_pages_and_is_forgotten(client):
    frame = cv2.cvtColor(cv2.imread(str(NEWSPAPER)), cv2.COLOR_BGR2RGBA)

    def call(action, view, body=b"", width=frame.shape[1]):
        return client.post(f"/api/page/live/{action}?view={view}&width={width}&milliseconds=0", data=body).json

    assert call("read", "a", frame.tobytes())["grid"]["sure_of"] is None
    assert call("take", "a")["puzzles"][0]["record"]["givens"] == NEWSPAPER_GIVENS
    assert call("take", "b")["error"]["code"] == "no_grid"
    call("stop", "a")
    assert call("take", "a")["error"]["code"] == "no_grid"

    call("read", "a", frame.tobytes())
    for other in range(live.MAX_VIEWS):
        call("take", other)
    assert call("take", "a")["error"]["code"] == "no_grid"

    for body, width in [(b"", 16), (b"abc", 16), (bytes(4096), 0), (bytes(4096), -1), (bytes(4096), "x")]:
        assert call("follow", "a", body, width)["error"]["code"] == "bad_request"
