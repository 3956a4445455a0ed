"""Reads the sample pictures in the build, to learn which parts of OpenCV.js and ONNX Runtime the site needs.

A browser checks every function of a module before it starts, and then keeps them all, with tables of its own. Few of
these libraries' functions ever run here. So each module is split into NAME-trimmed.wasm, in which the others trap, and
NAME-rest.wasm, which holds their code. Should one trap, transport.js starts again with the whole modules.
"""

import io
from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np

from .node import run_script

_WEBSITE = Path(__file__).parent
_MODULES = ("opencv/opencv", "onnxruntime/runtime")


def split_modules(files: Mapping[str, bytes], cache: Path) -> dict[str, bytes]:
    """Return a release's files with two parts in the place of each of those modules."""
    inputs = {name: files[name] for name in files if name.startswith(("python/", "opencv/", "onnxruntime/"))}
    inputs["opencv/opencv.cjs"] = inputs.pop("opencv/opencv.js")
    inputs["workload.py"] = (_WEBSITE / "python" / "workload.py").read_bytes()
    for path in sorted((_WEBSITE.parent / "sample_images").iterdir()):
        if path.suffix in (".jpg", ".png"):
            pixels = io.BytesIO()
            np.save(pixels, np.asarray(cv2.imread(str(path))))
            inputs[f"pictures/{path.stem}.npy"] = pixels.getvalue()
    run_script("rehearsal.js", inputs, cache)

    wholes = [f"{name}.wasm" for name in _MODULES]
    parts = [f"{name}-{part}.wasm" for name in _MODULES for part in ("trimmed", "rest")]
    others = {name: content for name, content in files.items() if name not in wholes}
    return others | {name: (cache / name).read_bytes() for name in parts}
