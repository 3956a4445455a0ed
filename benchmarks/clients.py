"""python -m benchmarks.clients: 20 clients at once, each with its own puzzle, on loopback. Linux only."""

import http.client
import json
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import make_puzzle, photograph, print_page

from .processes import SUDOKULENS

CLIENTS, ROUNDS = 20, 30


def _photo_and_solution(seed: int) -> tuple[bytes, str]:
    chance = Chance(f"client {seed}")
    givens, solution = make_puzzle(chance)
    return cv2.imencode(".jpg", photograph(chance, print_page(chance, [Content.of(givens)]), 1400).photo)[
        1
    ].tobytes(), solution


def _ask(port: int, client: tuple[bytes, str]) -> str:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", "/api/solve", client[0])
    reply = json.load(connection.getresponse())
    connection.close()
    return (
        str(reply["error"]["code"])
        if "error" in reply
        else "right"
        if reply["record"]["solution"] == client[1]
        else "WRONG"
    )


def main() -> None:
    clients = [_photo_and_solution(seed) for seed in range(CLIENTS)]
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
