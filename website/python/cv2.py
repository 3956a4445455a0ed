"""Stands in for OpenCV's Python module in the browser, and hands each call on to OpenCV.js.

It has only what reading needs, under the names and keywords of the real module. Nothing is computed here.
"""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace
from typing import Any, TypeAlias

import browser
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

Array: TypeAlias = NDArray[Any]
Size: TypeAlias = Sequence[int]

_CONSTANTS = browser.opencv_constants
_BORDER, _LINEAR = _CONSTANTS["BORDER_CONSTANT"], _CONSTANTS["INTER_LINEAR"]
_DEPTHS: dict[np.dtype[Any], int] = {
    np.dtype(np.uint8): _CONSTANTS["CV_8U"],
    np.dtype(np.int32): _CONSTANTS["CV_32S"],
    np.dtype(np.float32): _CONSTANTS["CV_32F"],
    np.dtype(np.float64): _CONSTANTS["CV_64F"],
}
_DTYPES = {depth: dtype for dtype, depth in _DEPTHS.items()}
_CHANNEL_STEP = _CONSTANTS["CV_8UC2"] - _CONSTANTS["CV_8UC1"]
_OUTPUT = object()
"""This marks the place of an output among a call's arguments."""
_MAX_COPIED_VALUES = 3 * 500_000
"""A larger picture is handed on in parts, or only so far as it is sampled. OpenCV.js never gives back its memory."""
_ENCODED_ROWS = 128
"""For the same reason, a picture is handed to the browser's encoder so many rows at a time."""

IMWRITE_JPEG_QUALITY, IMWRITE_WEBP_QUALITY = 1, 64


def __getattr__(name: str) -> int:
    """Return a constant. A function of OpenCV.js takes other arguments, so none is passed through unwrapped."""
    if name not in _CONSTANTS:
        raise AttributeError(f"The site's stand-in for cv2 has no {name}.")
    return _CONSTANTS[name]


def absdiff(src1: Array, src2: Array) -> Array:
    return _call("absdiff", src1, src2, _OUTPUT)


def blur(src: Array, ksize: Size) -> Array:
    return _call("blur", src, _OUTPUT, _size(ksize))


def calcOpticalFlowPyrLK(
    prevImg: Array,
    nextImg: Array,
    prevPts: Array,
    nextPts: Array,
    winSize: Size,
    maxLevel: int,
    criteria: tuple[int, int, float],
    flags: int,
) -> tuple[Array, Array, Array]:
    settings = _size(winSize), maxLevel, _get_opencv().TermCriteria.new(*criteria), flags
    with _matrices(prevImg, nextImg, prevPts, nextPts, _OUTPUT, _OUTPUT) as matrices:
        _get_opencv().calcOpticalFlowPyrLK(*matrices, *settings)
        found, status, errors = map(_to_array, matrices[3:])
    return found, status, errors


def connectedComponents(image: Array, connectivity: int = 8) -> tuple[int, Array]:
    with _matrices(image, _OUTPUT) as (marked, labels):
        return _get_opencv().connectedComponents(marked, labels, connectivity), _to_array(labels)


def contourArea(contour: Array) -> float:
    with _matrices(contour) as matrices:
        return float(_get_opencv().contourArea(*matrices))


def convexHull(points: Array) -> Array:
    return _call("convexHull", points.reshape(-1, 1, 2), _OUTPUT)


def cvtColor(src: Array, code: int) -> Array:
    if src.size <= _MAX_COPIED_VALUES:
        return _call("cvtColor", src, _OUTPUT, code)
    strips = np.array_split(src, math.ceil(src.size / _MAX_COPIED_VALUES))
    return np.concatenate([_call("cvtColor", strip, _OUTPUT, code) for strip in strips])


def dilate(src: Array, kernel: Array, *, anchor: Size = (-1, -1)) -> Array:
    return _call("dilate", src, _OUTPUT, kernel.astype(np.uint8), _get_opencv().Point.new(*anchor))


def fillPoly(img: Array, pts: Sequence[Array], color: Sequence[float]) -> Array:
    with _matrices(img, *pts) as (canvas, *polygons), _deleting(_get_opencv().MatVector.new()) as vector:
        for polygon in polygons:
            vector.push_back(polygon)
        _get_opencv().fillPoly(canvas, vector, _get_opencv().Scalar.new(*color))
        img[:] = _to_array(canvas)
    return img


def findHomography(
    srcPoints: Array, dstPoints: Array, method: int = 0, ransacReprojThreshold: float = 3, maxIters: int = 2000
) -> tuple[Array | None, Array]:
    with _matrices(srcPoints, dstPoints, _OUTPUT) as (source, target, mask):
        found = _get_opencv().findHomography(source, target, method, ransacReprojThreshold, mask, maxIters)
        with _deleting(found):
            return None if found.empty() else _to_array(found), _to_array(mask)


def GaussianBlur(src: Array, ksize: Size, sigmaX: float) -> Array:
    return _call("GaussianBlur", src, _OUTPUT, _size(ksize), sigmaX)


def imencode(ext: str, img: Array, params: Sequence[int]) -> tuple[bool, Array]:
    """Return a ticket in place of a JPEG file. A browser encodes only asynchronously, so pictures.js redeems it."""
    ticket = os.urandom(24)
    canvas = browser.services.make_canvas(img.shape[1], len(img))
    for top in range(0, len(img), _ENCODED_ROWS):
        with _matrices(img[top : top + _ENCODED_ROWS], _OUTPUT) as (bgr, rgba):
            _get_opencv().cvtColor(bgr, rgba, _CONSTANTS["COLOR_BGR2RGBA"])
            browser.services.put_rows(canvas, rgba.data, top)
    browser.services.encode_later(to_js(ticket), canvas, params[1])
    return True, np.frombuffer(ticket, np.uint8)


def integral(src: Array) -> Array:
    return _call("integral", src, _OUTPUT)


def intersectConvexConvex(p1: Array, p2: Array) -> tuple[float, Array]:
    with _matrices(p1, p2, _OUTPUT) as (first, second, shared):
        return float(_get_opencv().intersectConvexConvex(first, second, shared)), _to_array(shared)


def log(src: Array) -> Array:
    return _call("log", src, _OUTPUT)


def matchTemplate(image: Array, templ: Array, method: int) -> Array:
    return _call("matchTemplate", image, templ, _OUTPUT, method)


def max(src1: Array, src2: Array) -> Array:
    return _call("max", src1, src2, _OUTPUT)


def medianBlur(src: Array, ksize: int) -> Array:
    return _call("medianBlur", src, _OUTPUT, ksize)


def morphologyEx(src: Array, op: int, kernel: Array) -> Array:
    return _call("morphologyEx", src, _OUTPUT, op, kernel.astype(np.uint8))


def perspectiveTransform(src: Array, m: Array) -> Array:
    return _call("perspectiveTransform", src, _OUTPUT, m)


def pointPolygonTest(contour: Array, pt: Sequence[float], measureDist: bool) -> float:
    with _matrices(contour) as matrices:
        return float(_get_opencv().pointPolygonTest(*matrices, _get_opencv().Point.new(*pt), measureDist))


def remap(src: Array, map1: Array, map2: Array, interpolation: int, borderMode: int = _BORDER) -> Array:
    if src.size > _MAX_COPIED_VALUES:
        (columns, map1), (rows, map2) = _narrow(map1, src.shape[1]), _narrow(map2, src.shape[0])
        src = src[rows, columns]
    return _call("remap", src, _OUTPUT, map1, map2, interpolation, borderMode)


def resize(src: Array, dsize: Size | None, fx: float = 0, fy: float = 0, interpolation: int = _LINEAR) -> Array:
    if dsize and tuple(dsize) == src.shape[1::-1]:
        return src.copy()
    if src.ndim == 3 and src.size > _MAX_COPIED_VALUES:
        return np.dstack([resize(src[..., channel], dsize, fx, fy, interpolation) for channel in range(src.shape[2])])
    return _call("resize", src, _OUTPUT, _size(dsize or (0, 0)), fx, fy, interpolation)


def Sobel(src: Array, ddepth: int, dx: int, dy: int) -> Array:
    return _call("Sobel", src, _OUTPUT, ddepth, dx, dy)


def split(m: Array) -> tuple[Array, ...]:
    return tuple(np.ascontiguousarray(np.moveaxis(m, 2, 0)))


def warpAffine(src: Array, M: Array, dsize: Size, flags: int = _LINEAR, borderMode: int = _BORDER) -> Array:
    return _call("warpAffine", src, _OUTPUT, M, _size(dsize), flags, borderMode)


def warpPerspective(src: Array, M: Array, dsize: Size, flags: int = _LINEAR, borderMode: int = _BORDER) -> Array:
    return _call("warpPerspective", src, _OUTPUT, M, _size(dsize), flags, borderMode)


class _Net:
    """A network that ONNX Runtime runs, since the one in OpenCV.js has no vector instructions."""

    def __init__(self, buffer: Array) -> None:
        # On the site, a network's file holds only its name, since the build has loaded it.
        self._run = browser.services.get_network(buffer.tobytes().decode())

    def setInput(self, blob: Array) -> None:
        self._input = blob

    def forward(self) -> Array:
        # A matrix is freed at once, where a JavaScript array would wait for the garbage collector.
        with _matrices(self._input.reshape(-1)) as (values,):
            result = self._run(values.data32F, to_js(self._input.shape))
        output = np.empty(tuple(result.shape), np.float32)
        result.values.assign_to(output.reshape(-1))
        return output


dnn = SimpleNamespace(Net=_Net, readNetFromONNX=_Net)


@cache
def _get_opencv() -> Any:
    return browser.services.opencv


def _size(size: Size) -> Any:
    return _get_opencv().Size.new(*map(int, size))


def _narrow(positions: Array, length: int) -> tuple[slice, Array]:
    """Return the part of an axis that any interpolation at some positions can reach, and the positions within it."""
    reach = 4
    first, last = np.clip([positions.min() - reach, positions.max() + reach], 0, length - 1).astype(int).tolist()
    return slice(first, last + 1), positions - first


def _call(name: str, *arguments: Any) -> Array:
    """Call a function that has one output, and return that."""
    with _matrices(*arguments) as converted:
        getattr(_get_opencv(), name)(*converted)
        return _to_array(next(new for old, new in zip(arguments, converted, strict=True) if old is _OUTPUT))


@contextmanager
def _matrices(*arguments: Any) -> Iterator[list[Any]]:
    """Give the arguments with a matrix for each array and each output. OpenCV.js frees none by itself."""
    converted, made = [], []
    try:
        for each in arguments:
            if each is _OUTPUT or isinstance(each, np.ndarray):
                each = _to_matrix(each) if isinstance(each, np.ndarray) else _get_opencv().Mat.new()
                made.append(each)
            converted.append(each.item() if isinstance(each, np.generic) else each)
        yield converted
    finally:
        for matrix in made:
            matrix.delete()


@contextmanager
def _deleting(thing: Any) -> Iterator[Any]:
    try:
        yield thing
    finally:
        thing.delete()


def _to_matrix(array: Array) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    matrix = _get_opencv().Mat.new(rows, columns, _DEPTHS[array.dtype] + _CHANNEL_STEP * (channels - 1))
    matrix.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
    return matrix


def _to_array(matrix: Any) -> Array:
    array = np.empty((matrix.rows, matrix.cols, matrix.channels()), _DTYPES[matrix.depth()])
    if array.size:
        matrix.data.assign_to(array.reshape(-1).view(np.uint8))
    return array[..., 0] if array.shape[2] == 1 else array
