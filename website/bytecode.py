"""Compiles Python for the site, which would otherwise spend most of its start on that, at every visit."""

import hashlib
import json
import subprocess
from collections.abc import Mapping
from pathlib import Path

# Bytecode suits only the Python that made it, so Pyodide itself compiles it, under Node.
_RUN_IN_PYODIDE = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/cache", process.argv[1]);
pyodide.runPython(process.argv[2]);
"""
# Docstrings, and the columns for tracebacks, would add a fifth to the download.
_COMPILE = """
import json, pathlib, py_compile
for key, name in json.loads(pathlib.Path("/cache/wanted.json").read_text()).items():
    py_compile.compile(f"/cache/{key}.py", f"/cache/{key}.pyc", name, doraise=True, optimize=2,
                       invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
"""


def compile_modules(files: Mapping[str, bytes], cache: Path) -> dict[str, bytes]:
    """Return the files with a .pyc in place of each .py. What has been compiled is kept in `cache` for next time."""
    recipe = (_RUN_IN_PYODIDE + _COMPILE).encode()
    keys = {
        name: hashlib.sha256(recipe + name.encode() + files[name]).hexdigest() for name in files if name.endswith(".py")
    }
    wanted = {key: name for name, key in sorted(keys.items()) if not (cache / f"{key}.pyc").exists()}
    if wanted:
        cache.mkdir(parents=True, exist_ok=True)
        for key, name in wanted.items():
            (cache / f"{key}.py").write_bytes(files[name])
        (cache / "wanted.json").write_text(json.dumps(wanted), "utf-8")
        command = ["node", "--input-type=module", "--eval", _RUN_IN_PYODIDE, str(cache), _COMPILE]
        subprocess.run(command, cwd=Path(__file__).parent, check=True)
    others = {name: content for name, content in files.items() if name not in keys}
    return others | {f"{name}c": (cache / f"{key}.pyc").read_bytes() for name, key in keys.items()}
