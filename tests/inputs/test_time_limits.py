"""No input can hold the program: slow pages, Ctrl-C, killed parents and stalled uploads."""

import http.client
import json
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
import waitress

import sudokulens
from benchmarks.limits import make_slow_pdf
from sudokulens import TooLargeError, api
from sudokulens.inputs import limits, pdf
from sudokulens.page.game import results
from sudokulens.page.server import app as routes
from sudokulens.page.server import connection, server
from sudokulens.page.server.workers import DOCUMENT_PLACES, PLACES
from tests.support import COMMAND, NEWSPAPER, PUZZLE, SOLUTION, join_pdfs, linux_only, print_pdf, start_job

SLOW = make_slow_pdf()
PATIENCE = 60


@pytest.fixture
def short_limit(monkeypatch):
    """Gives some pages half a second. The others keep the real limit, so that a busy machine cannot fail them."""

    def shorten(*slow_pages):
        exchange = pdf.exchange
        monkeypatch.setattr(
            pdf,
            "exchange",
            lambda request, seconds: exchange(request, 0.5 if request["page"] in slow_pages else seconds),
        )

    return shorten


def test_a_slow_page_is_refused_and_the_rest_go_on(cli, short_limit):
    short_limit(1)
    content = join_pdfs(SLOW, print_pdf(PUZZLE))
    run = cli("read", "-", "--json", "--jobs", "1", stdin=content)
    refused, read = run.records
    assert (run.status, refused["error"]["code"], read["givens"]) == (6, "too_large", PUZZLE)
    assert f"limit of {limits.MAX_RENDER_SECONDS} seconds" in refused["error"]["message"]
    reply = routes.create_app().test_client().post("/api/read", data=content).json
    assert reply["record"]["page"] == 2 and reply["cautions"][0].startswith(
        "Page 1 was left out. Drawing the page took"
    )


def test_the_limit_holds_in_any_thread(short_limit):
    short_limit(1)
    with ThreadPoolExecutor(1) as thread, pytest.raises(TooLargeError, match="seconds"):
        thread.submit(sudokulens.read, SLOW).result(PATIENCE)


def test_a_file_of_slow_pages_is_given_up(cli, short_limit):
    short_limit(*range(1, 100))
    run = cli("read", "-", PUZZLE, "--json", "--jobs", "1", stdin=join_pdfs(*[SLOW] * 50))
    assert [record["page"] for record in run.records] == [1, 2, 3, 4, 1] and "the rest were not tried" in run.err


def test_the_server_does_not_search_a_document_for_ever(monkeypatch):
    monkeypatch.setattr(routes.api, "MAX_SEARCH_SECONDS", 0)
    reply = routes.create_app().test_client().post("/api/read", data=join_pdfs(None, None, None))
    assert reply.status_code == 413 and "before page 2" in reply.json["error"]["message"]


def test_slow_documents_do_not_block_other_requests(monkeypatch):
    release, scan_source, app = threading.Event(), api.scan_source, routes.create_app()
    monkeypatch.setattr(
        api,
        "scan_source",
        lambda body, *rest: (body != SLOW or release.wait(PATIENCE)) and scan_source(PUZZLE.encode(), *rest),
    )
    with ThreadPoolExecutor(PLACES) as threads:
        slow = [threads.submit(app.test_client().post, "/api/solve", data=SLOW) for _ in range(PLACES)]
        wait_until(lambda: sum(each.done() for each in slow) == PLACES - DOCUMENT_PLACES)
        assert app.test_client().post("/api/solve", data=PUZZLE).json["record"]["solution"] == SOLUTION
        release.set()
    assert sum(each.result().status_code == 200 for each in slow) == DOCUMENT_PLACES


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def list_family(tag):
    """Return the CPU ticks of each living process that has the tag in its environment, by its id and its command."""
    family = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"FAMILY={tag}".encode() in (folder / "environ").read_bytes():
                ticks = int((folder / "stat").read_text().rpartition(")")[2].split()[11])
                family[int(folder.name), (folder / "cmdline").read_text()] = ticks
    return family


def wait_for_drawing(folder):
    wait_until(
        lambda: any("pdf_renderer" in command and ticks > 25 for (_, command), ticks in list_family(folder).items())
    )


def assert_nothing_is_left(process, folder):
    """A renderer that nobody ended would go on until its own limit."""
    start = time.monotonic()
    wait_until(lambda: not list_family(folder))
    assert time.monotonic() - start < limits.MAX_RENDER_SECONDS / 2
    return process.wait(), process.stderr.read()


@linux_only
@pytest.mark.parametrize(
    ("command", "how"),
    [
        ([*COMMAND, "solve", "slow.pdf", "-o", "out.pdf"], signal.SIGINT),
        ([*COMMAND, "read", "slow.pdf", "slow.pdf", "--jobs", "2"], signal.SIGINT),
        ([*COMMAND, "read", "slow.pdf", "slow.pdf", "--jobs", "2"], getattr(signal, "SIGKILL", None)),
        ([sys.executable, "unguarded.py"], getattr(signal, "SIGKILL", None)),
    ],
    ids=["ctrl-c", "ctrl-c with workers", "killed with workers", "a killed script"],
)
def test_no_process_outlives_its_parent(tmp_path, command, how):
    (tmp_path / "slow.pdf").write_bytes(SLOW)
    (tmp_path / "unguarded.py").write_text("import sudokulens\nsudokulens.read('slow.pdf')")
    with start_job(command, tmp_path) as process:
        wait_for_drawing(tmp_path)
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        status, err = assert_nothing_is_left(process, tmp_path)
    assert how != signal.SIGINT or (status, err) == (130, "Interrupted. 0 results: none.\n")
    assert len(list(tmp_path.iterdir())) == 2


@linux_only
def test_ctrl_c_stops_a_server_in_the_midst_of_a_slow_page(tmp_path):
    with start_job([*COMMAND, "serve", "--port", "0"], tmp_path) as process:
        client = http.client.HTTPConnection(
            "127.0.0.1", int(process.stdout.readline().rstrip("/\n").rpartition(":")[2])
        )
        client.request("POST", "/api/read", SLOW)
        wait_for_drawing(tmp_path)
        os.killpg(process.pid, signal.SIGINT)
        assert assert_nothing_is_left(process, tmp_path) == (0, "Press Ctrl-C to stop.\n")
        client.close()


@pytest.fixture
def port(monkeypatch):
    """The port of a server that runs in this process, set up as `serve` does it."""
    made, is_done = [], threading.Event()

    def serve(app, sockets, **options):
        made.append(waitress.create_server(app, sockets=[sockets[0].dup()], **options))

    def run():
        while not is_done.is_set():
            made[0].asyncore.loop(timeout=0.02, map=made[0]._map, count=1)

    monkeypatch.setattr(waitress, "serve", serve)
    server.serve_page(0, False, "builtin")
    thread = threading.Thread(target=run)
    thread.start()
    yield int(made[0].effective_port)
    is_done.set()
    thread.join()
    made[0].task_dispatcher.shutdown()
    made[0].asyncore.close_all(made[0]._map)


def begin_upload(port, sent=b"x"):
    upload = socket.create_connection(("127.0.0.1", port), PATIENCE)
    upload.sendall(b"POST /api/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n\r\n" + sent)
    return upload


def read_refusal(upload):
    response = http.client.HTTPResponse(upload)
    response.begin()
    return response.status, json.load(response)["error"]["code"]


def post(port, route, body):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as client:
        client.request("POST", route, body)
        response = client.getresponse()
        return response.status, response.read()


@pytest.mark.parametrize("limit", ["STALL_SECONDS", "UPLOAD_SECONDS"])
def test_an_upload_that_stalls_or_drags_on_times_out(port, monkeypatch, limit):
    monkeypatch.setattr(connection, limit, 0.2)
    with begin_upload(port) as upload:
        assert read_refusal(upload) == (408, "timeout")


def test_stalled_uploads_leave_room_for_new_requests(port, monkeypatch):
    monkeypatch.setattr(connection, "STALL_SECONDS", 10 * PATIENCE)
    with ExitStack() as uploads:
        for _ in range(3 * connection.MAX_CONNECTIONS):
            uploads.enter_context(begin_upload(port))
        assert post(port, "/api/solve", PUZZLE)[0] == 200


def test_uploads_under_way_are_bounded_together(port, monkeypatch):
    monkeypatch.setattr(connection, "MAX_UPLOADING_BYTES", 3_000)
    with begin_upload(port, b"x" * 2_000) as first:
        assert post(port, "/api/solve", PUZZLE)[0] == 200
        with begin_upload(port, b"x" * 2_000):
            assert read_refusal(first) == (503, "busy")


def test_a_reply_that_nobody_reads_is_dropped(port, monkeypatch):
    dropped, close = threading.Event(), connection.Connection.handle_close
    monkeypatch.setattr(connection.Connection, "handle_close", lambda self: (close(self), dropped.set()))
    monkeypatch.setattr(connection, "UPLOAD_SECONDS", 0.5)
    monkeypatch.setattr(results, "encode_overlay", lambda *_: bytes(40 * 2**20))
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as client:
        client.request("POST", "/api/solve/overlay", PUZZLE.encode())
        assert dropped.wait(PATIENCE)


def test_neither_a_photo_nor_its_overlay_goes_to_disk(port, monkeypatch):
    monkeypatch.delattr(tempfile, "TemporaryFile")
    monkeypatch.setattr(results, "seal", lambda *_: bytes(3 * 2**20))
    status, overlay = post(port, "/api/solve/overlay", NEWSPAPER.read_bytes() + bytes(2**20))
    assert (status, len(overlay)) == (200, 3 * 2**20)
