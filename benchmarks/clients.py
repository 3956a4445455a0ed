"""python -m benchmarks.clients: the cost of the page's requests, and 20 clients at once on loopback. Linux only."""

import http.client
import json
import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import make_puzzle, photograph, print_page
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to

from .processes import SUDOKULENS

CLIENTS, ROUNDS = 20, 30


def write_request(
    puzzle: Mapping[str, Any],
    corrections: Sequence[str] = (),
    moves: Mapping[str, int] | None = None,
    rings: Mapping[str, int] | None = None,
    **question: object,
) -> dict[str, Any]:
    """Return a request as the page would make it, about a puzzle that `open_for_page` gave."""
    return {
        "record": puzzle["record"],
        "evidence": puzzle["evidence"],
        "corrections": list(corrections),
        "recorded": 0,
        "moves": {cell: {"digit": digit, "notes": ""} for cell, digit in (moves or {}).items()},
        "rings": dict(rings or {}),
        "question": {"ask": "look"} | question,
    }


def _photo_and_solution(seed: int) -> tuple[bytes, str]:
    chance = Chance(f"client {seed}")
    givens, solution = make_puzzle(chance)
    photo = photograph(chance, print_page(chance, [Content.of(givens)]), 1400).photo
    return cv2.imencode(".jpg", photo)[1].tobytes(), solution


def _time_requests(clients: list[tuple[bytes, str]]) -> None:
    """Print the median processor time of each kind of request that the page makes."""
    seconds: dict[str, list[float]] = {}

    def measure(name: str, call: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        start = time.process_time()
        reply = call()
        seconds.setdefault(name, []).append(time.process_time() - start)
        return reply

    for photo, solution in clients:
        puzzle = measure("open the photo", partial(open_file, photo))["puzzles"][0]
        blank = puzzle["record"]["givens"].index(".")
        cell, digit = f"r{blank // 9 + 1}c{blank % 9 + 1}", int(solution[blank])
        requests = {
            "a move": write_request(puzzle, moves={cell: digit}),
            "a correction": write_request(puzzle, [f"{cell}={digit}:given"]),
            "a check": write_request(puzzle, moves={cell: digit}, ask="check"),
            "a hint": write_request(puzzle, ask="hint", reveal="digits"),
        }
        for name, request in requests.items():
            measure(name, partial(reply_to, request))
    for name, times in seconds.items():
        print(f"{name}: {1000 * statistics.median(times):.0f} ms", flush=True)


def _post(port: int, route: str, body: bytes) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", route, body)
    reply = json.load(connection.getresponse())
    connection.close()
    return reply


def _ask(port: int, client: tuple[bytes, str]) -> str:
    reply = _post(port, "/api/solve", client[0])
    if "error" in reply:
        return str(reply["error"]["code"])
    return "right" if reply["record"]["solution"] == client[1] else "WRONG"


def main() -> None:
    clients = [_photo_and_solution(seed) for seed in range(CLIENTS)]
    _time_requests(clients)
    with subprocess.Popen([*SUDOKULENS, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            outcomes: Counter[str] = Counter()
            with ThreadPoolExecutor(CLIENTS) as threads:
                for finished in range(1, ROUNDS + 1):
                    outcomes.update(threads.map(partial(_ask, port), clients))
                    if finished % 5 == 0:
                        kilobytes = int(
                            re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
                        )
                        print(f"after {finished} rounds: {dict(outcomes)}, server {kilobytes // 1024} MB", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
