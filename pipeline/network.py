"""Runs the packaged networks with OpenCV."""

import threading
from pathlib import Path

import cv2
import numpy as np

from .arrays import Floats


def model_path(name: str) -> Path:
    # In a checkout the weights lie beside the package; once installed, inside it.
    package = Path(__file__).parent
    installed = package / "models" / name
    return installed if installed.exists() else package.parent / "models" / name


def folded(pictures: Floats) -> Floats:
    """(n, c, h, w) -> (n, 4c, h/2 + 1, w/2 + 1): padded by a pixel, with each 2x2 block of pixels as four channels.

    OpenCV convolves eight channels at a time, so a first layer on one or three wastes most of its work.
    """
    count, channels, height, width = pictures.shape
    blocks = np.zeros((count, channels, 2, 2, height // 2 + 1, width // 2 + 1), np.float32)
    halves = ((slice(1, None), slice(1, None, 2)), (slice(-1), slice(0, None, 2)))
    for y, (rows, from_rows) in enumerate(halves):
        for x, (columns, from_columns) in enumerate(halves):
            blocks[:, :, y, x, rows, columns] = pictures[:, :, from_rows, from_columns]
    return blocks.reshape(count, 4 * channels, *blocks.shape[-2:])


class Network:
    """Loaded on first use. A `cv2.dnn.Net` keeps its input and buffers inside itself, so threads take turns."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._net: cv2.dnn.Net | None = None
        self._lock = threading.Lock()

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            if self._net is None:
                # From bytes, because OpenCV cannot open every path that Python can on Windows.
                self._net = cv2.dnn.readNetFromONNX(np.fromfile(model_path(self._name), np.uint8))
            self._net.setInput(np.ascontiguousarray(batch, np.float32))
            return np.array(self._net.forward())
