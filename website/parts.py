"""Gathers the site's files: other people's parts with their licences, and the project's own."""

import json
import re
from pathlib import Path

from .archives import read_zips
from .bytecode import compile_modules
from .licences import write_licences
from .rehearsal import split_modules
from .sessions import save_sessions
from .snapshot import take_snapshot

WEBSITE = Path(__file__).parent
ROOT = WEBSITE.parent
_MODULES = WEBSITE / "node_modules"
_WHEELS, _NOTICES = ROOT / "build" / "wheels", ROOT / "build" / "notices"
_VERSIONS = json.loads((WEBSITE / "package.json").read_text("utf-8"))["dependencies"]
_BYTECODE = ROOT / "build" / "bytecode" / _VERSIONS["pyodide"]
_SNAPSHOT = ROOT / "build" / "snapshot" / _VERSIONS["pyodide"]

# Modules are renamed to .js, since some hosts do not know .mjs for JavaScript.
_NPM_FILES = {
    "pyodide/pyodide.js": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json": "pyodide/pyodide-lock.json",
    "pdfium/pdfium.js": "@embedpdf/pdfium/dist/index.browser.js",
    "pdfium/pdfium.wasm": "@embedpdf/pdfium/dist/pdfium.wasm",
    "onnxruntime/runtime.js": "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "onnxruntime/runtime.wasm": "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
}
_REHEARSAL, _SESSIONS = ROOT / "build" / "rehearsal", ROOT / "build" / "sessions"
_EMBEDDED_MODULE = re.compile(r"binaryDecode\('(\0asm.*?)'\)(?=}function getBinarySync)", re.DOTALL)
_MAX_NETWORK_BYTES = 512 * 2**20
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
    files["onnxruntime/runtime.js"] = _bound_memory(files["onnxruntime/runtime.js"])
    networks = {path.name: path.read_bytes() for path in sorted((ROOT / "models").glob("*.onnx"))}
    sessions = save_sessions(files["onnxruntime/runtime.wasm"], networks, _SESSIONS)
    files |= {f"onnxruntime/{name}": content for name, content in sessions.items()}
    libraries = read_zips(*sorted(_WHEELS.glob("*.whl")))
    files["LICENCES.txt"] = write_licences(_VERSIONS, libraries, read_zips(*_NOTICES.glob("*.whl"))).encode()
    packages = {name: content for name, content in libraries.items() if _is_used(Path(name))} | _gather_package()
    # ONNX Runtime has the weights already, so the file that Python finds for a network holds only its name.
    packages |= {f"sudokulens/models/{name}": name.encode() for name in networks}
    library = read_zips(_MODULES / "pyodide" / "python_stdlib.zip")
    python = take_snapshot(compile_modules(library, _BYTECODE), compile_modules(packages, _BYTECODE), _SNAPSHOT)
    return split_modules(files | {f"python/{name}": content for name, content in python.items()}, _REHEARSAL)


def _bound_memory(runtime: bytes) -> bytes:
    """ONNX Runtime's memory is shared, so all that it may ever grow to is reserved at once. iOS can refuse 4 GiB."""
    before, after = runtime.split(b"maximum:65536,shared:!0")
    notice = b"// Changed for sudokulens: the memory's maximum has been lowered.\n"
    return b"%b%bmaximum:%d,shared:!0%b" % (notice, before, _MAX_NETWORK_BYTES // 2**16, after)


def _split_opencv() -> tuple[bytes, bytes]:
    """OpenCV.js holds its WebAssembly in a string, which would take 40 MB more for as long as it ran."""
    source = (_MODULES / "@techstark/opencv-js/dist/opencv.js").read_bytes().decode()
    before, literal, after = _EMBEDDED_MODULE.split(source)
    # The string has a character for each byte, and JavaScript's escapes, which are also Python's.
    module = literal.encode("latin-1").decode("unicode_escape").encode("latin-1")
    notice = "// Changed for sudokulens: the WebAssembly module has been moved out, and is passed in as wasmBinary.\n"
    return (notice + before + "wasmBinary" + after.replace("return cv(Module);", "return cv;")).encode(), module


def _gather_package() -> dict[str, bytes]:
    package = ROOT / "pipeline"
    modules = {f"sudokulens/{path.relative_to(package).as_posix()}": path for path in package.rglob("*.py")}
    modules |= {path.name: path for path in (WEBSITE / "python").glob("*.py") if path.stem != "workload"}
    models = [path for path in (ROOT / "models").iterdir() if path.suffix in (".json", ".py")]
    modules |= {f"sudokulens/models/{path.name}": path for path in models}
    return {name: path.read_bytes() for name, path in modules.items()}


def _is_used(path: Path) -> bool:
    return path.suffix not in _UNUSED_SUFFIXES and not _UNUSED_FOLDERS & set(path.parts)
