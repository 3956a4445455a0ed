"""Has ONNX Runtime load the networks in the build and saves its memory, so that no visit has to wait for that."""

import json
from collections.abc import Mapping
from pathlib import Path

from .node import run_script
from .saved_memory import keep_changed_pages


def save_sessions(runtime: bytes, networks: Mapping[str, bytes], cache: Path) -> dict[str, bytes]:
    """Return the files that networks.js starts from, given the WebAssembly and each network's file by its name."""
    inputs = {f"networks/{name}": content for name, content in networks.items()}
    run_script("sessions.js", inputs | {"runtime.wasm": runtime}, cache)
    memory = (cache / "after.bin").read_bytes()
    pages, saved = keep_changed_pages((cache / "before.bin").read_bytes(), memory)
    sessions = json.loads((cache / "sessions.json").read_bytes())
    layout = {"size": len(memory), "pages": pages, "sessions": sessions}
    return {"networks.json": json.dumps(layout).encode(), "networks.bin": saved}
