"""Writes LICENCES.txt: the terms of everything that the site carries.

A text is taken from the part's own package, or from a Python package of the same code. licences/ has the rest.
"""

import importlib.metadata
from collections.abc import Mapping
from pathlib import Path

_WEBSITE = Path(__file__).parent
_ROOT, _MODULES, _TEXTS = _WEBSITE.parent, _WEBSITE / "node_modules", _WEBSITE / "licences"
_PYODIDE = """Pyodide's source is at https://github.com/pyodide/pyodide. It is unchanged, except that its Python
modules have been compiled to bytecode, some have been left out, and the others are partly in a snapshot of its memory.
Its XZ Utils and SQLite are in the public domain. The sections that follow have the terms of its other parts."""
_OPENCV = """The WebAssembly module has been moved out of the script, and split in two. It holds Protocol Buffers,
FlatBuffers and zlib, whose terms are among those of the parts of ONNX Runtime."""
_RUNTIME = "Its memory's maximum has been lowered, and its WebAssembly module has been split in two."
_EMSCRIPTEN = "Copyright (c) 2010-2014 Emscripten authors\nCopyright Joyent, Inc. and other Node contributors"
_HACL = "Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation\nCopyright (c) 2022-2023 HACL* Contributors"
_ZSTANDARD = """Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.
Copyright (c) 2020-present, Ma Lin and contributors. All rights reserved."""
_SOFTFLOAT = """Copyright 2011, 2012, 2013, 2014, 2015, 2016, 2017 The Regents of the
University of California. All rights reserved."""


def write_licences(versions: Mapping[str, str], libraries: Mapping[str, bytes], runtime: Mapping[str, bytes]) -> str:
    """Return the text, given the npm packages' versions, and the files of the site's wheels and of ONNX Runtime's."""
    own = _read(_ROOT / "LICENSE")
    mit, bsd = own[own.index("Permission is hereby") :], _read(_TEXTS / "bsd-3-clause.txt")
    opencv, pdfium = "@techstark/opencv-js", "@embedpdf/pdfium"
    if f"onnxruntime-{versions['onnxruntime-web']}.dist-info/METADATA" not in runtime:
        raise ValueError("Give website/notices.txt the version of ONNX Runtime that package.json has.")
    by_package = {
        "pyodide": {
            "": f"{_PYODIDE}\n\n{_read(_TEXTS / 'mpl-2.0.txt')}",
            "Python, with Expat, libffi, libmpdec and zlib": _read(_TEXTS / "python.txt"),
            "bzip2": _read(_TEXTS / "bzip2.txt"),
            "HACL*": f"{_HACL}\n\n{mit}",
            "Zstandard, and Python's module for it": f"{_ZSTANDARD}\n\n{bsd}",
        },
        "onnxruntime-web": {
            "": f"{_RUNTIME}\n\n{runtime['onnxruntime/LICENSE'].decode()}",
            "its parts": runtime["onnxruntime/ThirdPartyNotices.txt"].decode(),
        },
        opencv: {
            "": f"{_OPENCV}\n\n{_read(_MODULES / opencv / 'LICENSE')}",
            "Berkeley SoftFloat": f"{_SOFTFLOAT}\n\n{bsd}",
        },
        pdfium: {
            "": _read(_MODULES / pdfium / "LICENSE"),
            "PDFium": _read(_MODULES / pdfium / "LICENSE.pdfium"),
            **_gather_pdfium_notices(),
        },
    }
    sections = {
        "sudokulens": own,
        "The networks, and the data that they learnt from": _read(_ROOT / "models/README.md"),
    }
    # A package that is added without its terms fails here.
    for package, version in versions.items():
        sections |= {f"{package} {version}: {part}".rstrip(": "): text for part, text in by_package[package].items()}
    sections["Emscripten, which built all the WebAssembly"] = f"{_EMSCRIPTEN}\n\n{mit}"
    sections["musl, which is Emscripten's C library"] = _read(_TEXTS / "musl.txt")
    sections |= {name: content.decode() for name, content in libraries.items() if ".dist-info/licenses/" in name}
    parts = {"Contents": "\n".join(sections), **sections}
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in parts.items())


def _gather_pdfium_notices() -> dict[str, str]:
    """Return the terms of the libraries within PDFium. pypdfium2 has them, beside those that only some builds need."""
    files = importlib.metadata.files("pypdfium2") or []
    notices = {file.name: _read(Path(file.locate())) for file in files if file.parent.name == "BUILD_LICENSES"}
    if not notices:
        raise ValueError("pypdfium2 no longer has its libraries' terms in BUILD_LICENSES.")
    return dict(sorted(notices.items()))


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")
