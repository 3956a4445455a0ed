"""Runs the packaged networks with OpenCV."""

import pkgutil
import threading
from functools import cache

import cv2
import numpy as np

from ..inputs.arrays import Floats


def read_model_file(name: str) -> bytes:
    """Return the content of a file in models/."""
    # `importlib.resources` takes longer to import than a network takes to load.
    content = pkgutil.get_data("sudokulens.models", name)
    assert content is not None
    return content


@cache
def identify_weights() -> str:
    """Return a short name for the packaged networks and their calibration, which changes when any of them does."""
    import hashlib  # Only the page needs a name, so no other run waits for this.

    return hashlib.sha256(read_model_file("manifest.json") + read_model_file("calibration.json")).hexdigest()[:16]


def fold_pixels(pictures: Floats) -> Floats:
    """Turn (n, c, h, w) into (n, 4c, h/2 + 1, w/2 + 1): pad by a pixel, and make each 2x2 block four channels.

    OpenCV convolves eight channels at a time, so a first layer on one or three would waste most of its work.
    """
    count, channels, height, width = pictures.shape
    blocks = np.zeros((count, channels, 2, 2, height // 2 + 1, width // 2 + 1), np.float32)
    # After the padding, a block starts on an odd row or column of the picture and ends on an even one.
    halves = ((slice(1, None), slice(1, None, 2)), (slice(-1), slice(0, None, 2)))
    for y, (rows, from_rows) in enumerate(halves):
        for x, (columns, from_columns) in enumerate(halves):
            blocks[:, :, y, x, rows, columns] = pictures[:, :, from_rows, from_columns]
    return blocks.reshape(count, 4 * channels, *blocks.shape[-2:])


class Network:
    """A network that is loaded on first use. OpenCV keeps a network's input inside it, so threads take turns."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._net: cv2.dnn.Net | None = None
        self._lock = threading.Lock()

    def start_loading(self) -> None:
        """Begin to load the network on another thread, for `run` to wait for."""

        def load() -> None:
            with self._lock:
                self._load()

        threading.Thread(target=load).start()

    def run(self, batch: Floats) -> Floats:
        """Return the network's float32 output for a batch."""
        with self._lock:
            net = self._load()
            net.setInput(np.ascontiguousarray(batch, np.float32))
            return np.array(net.forward())

    def _load(self) -> cv2.dnn.Net:
        if self._net is None:
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(read_model_file(self._file_name), np.uint8))
        return self._net
