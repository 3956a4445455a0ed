"""Gathers the site's files: other people's parts with their licences, and the project's own."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from .bytecode import compile_modules

WEBSITE = Path(__file__).parent
ROOT = WEBSITE.parent
_MODULES = WEBSITE / "node_modules"
_WHEELS = ROOT / "build" / "wheels"
_VERSIONS = json.loads((WEBSITE / "package.json").read_text("utf-8"))["dependencies"]
_BYTECODE = ROOT / "build" / "bytecode" / _VERSIONS["pyodide"]

# Modules are renamed to .js, since some hosts do not know .mjs for JavaScript. Pyodide fixes the other names.
_NPM_FILES = {
    "pyodide/pyodide.js": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs": "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json": "pyodide/pyodide-lock.json",
    "onnxruntime/runtime.js": "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "onnxruntime/runtime.wasm": "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
}
_EMBEDDED_MODULE = re.compile(r"binaryDecode\('(\0asm.*?)'\)}function getBinarySync\(file\){return file}", re.DOTALL)
_FETCHED_MODULE = (
    'new URL("opencv.wasm",import.meta.url)}function getBinarySync(file){return fetch(file).then(r=>r.arrayBuffer())}'
)
_UNUSED_FOLDERS = {"tests", "include", "f2py", "random", "fft", "polynomial", "testing", "_pyinstaller"}
"""NumPy loads these only on demand, and nothing here asks for them."""
_UNUSED_SUFFIXES = {".pyi", ".pxd", ".a"}


def gather_files() -> dict[str, bytes]:
    """Return every file of a release, by its path within the release's folder."""
    # The site's own files come last, so that its transport.js replaces the served page's.
    scripts = [*(ROOT / "pipeline" / "page" / "static").iterdir(), *(WEBSITE / "static").iterdir()]
    files = {path.name: path.read_bytes() for path in scripts}
    files |= {name: (_MODULES / source).read_bytes() for name, source in _NPM_FILES.items()}
    files["opencv/opencv.js"], files["opencv/opencv.wasm"] = _split_opencv()
    libraries = _unzip(*sorted(_WHEELS.glob("*.whl")))
    files["LICENCES.txt"] = _write_licences(libraries).encode()
    weights = [path for path in (ROOT / "models").iterdir() if path.suffix in (".onnx", ".json", ".py", ".md")]
    archives = {
        "pyodide/python_stdlib.zip": _unzip(_MODULES / "pyodide" / "python_stdlib.zip"),
        "libraries.zip": {name: content for name, content in libraries.items() if _is_used(Path(name))},
        "sudokulens.zip": _gather_package(),
        "weights.zip": {f"sudokulens/models/{path.name}": path.read_bytes() for path in weights},
    }
    files |= {name: _zip(compile_modules(members, _BYTECODE)) for name, members in archives.items()}
    return files


def _split_opencv() -> tuple[bytes, bytes]:
    """OpenCV.js holds its WebAssembly in a string, which would take 40 MB more for as long as it ran."""
    source = (_MODULES / "@techstark/opencv-js/dist/opencv.js").read_bytes().decode()
    before, literal, after = _EMBEDDED_MODULE.split(source)
    # The string has a character for each byte, and JavaScript's escapes, which are also Python's.
    module = literal.encode("latin-1").decode("unicode_escape").encode("latin-1")
    notice = "// Changed for sudokulens: the WebAssembly module has been moved out, into opencv.wasm.\n"
    return (notice + before + _FETCHED_MODULE + after).encode(), module


def _gather_package() -> dict[str, bytes]:
    package = ROOT / "pipeline"
    modules = {f"sudokulens/{path.relative_to(package).as_posix()}": path for path in package.rglob("*.py")}
    modules |= {path.name: path for path in (WEBSITE / "python").glob("*.py")}
    return {name: path.read_bytes() for name, path in modules.items()}


def _unzip(*paths: Path) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            members |= {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    return members


def _is_used(path: Path) -> bool:
    return path.suffix not in _UNUSED_SUFFIXES and not _UNUSED_FOLDERS & set(path.parts)


def _zip(members: Mapping[str, bytes]) -> bytes:
    """The same members always give the same bytes, so that a part that has not changed is not downloaded again."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _write_licences(libraries: Mapping[str, bytes]) -> str:
    """Pyodide and ONNX Runtime come with no licence file, so their terms are named here."""
    own = (ROOT / "LICENSE").read_text("utf-8")
    opencv = "@techstark/opencv-js"
    sections = {
        "sudokulens": own,
        "The data that the networks were trained on": (ROOT / "models" / "README.md").read_text("utf-8"),
        f"Pyodide {_VERSIONS['pyodide']}": (
            "Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
            "It is unchanged, except that its Python modules have been compiled to bytecode.\n"
            "Its source is at https://github.com/pyodide/pyodide\n"
            "It holds Python, copyright (c) 2001 Python Software Foundation; all rights reserved. "
            "Its licence is at https://docs.python.org/3/license.html\n"
        ),
        f"ONNX Runtime {_VERSIONS['onnxruntime-web']}": (
            f"MIT License\n\nCopyright (c) Microsoft Corporation\n\n{own[own.index('Permission is hereby') :]}\n"
            "The notices of its own parts are at "
            "https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt\n"
        ),
        f"OpenCV.js {_VERSIONS[opencv]}": (_MODULES / opencv / "LICENSE").read_text("utf-8"),
    }
    sections |= {name: content.decode() for name, content in libraries.items() if ".dist-info/licenses/" in name}
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in sections.items())
