"""Lays the site's files out as a release, with the page, the manifest and the service worker that name them."""

import hashlib
import io
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

_MEDIA_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
_GREEN, _PAPER = "#1d6b4f", "#f5f3ec"
_ICON_SIDES = (180, 192, 512)
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'"
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="static/icon-180.png">
  <link rel="stylesheet" href="static/site.css">
  <script type="module" src="static/transport.js"></script>
  <script type="module" src="static/page.js"></script>
  <script type="module" src="static/inbox.js"></script>"""
"""transport.js comes first, so that Python starts while the rest of the page is loading."""
_PAGE_CHANGES = {
    '<script type="module" src="static/page.js"></script>': _HEAD,
    "Save them to a file to be safe.": (
        "Installing sudokulens protects them: choose Add to Home Screen in the browser's menu. "
        "On an iPhone that copy starts empty, so save them to a file here and restore it there."
    ),
    "The computer that reads them keeps nothing.": (
        'Nothing is sent anywhere. <a href="static/LICENCES.txt">Licences</a>'
    ),
}


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the site into a folder that is empty or holds an earlier one.

    The files go into a subfolder that is named after their content, so that no cache can mix two releases.
    """
    files = {**files, **{f"icon-{side}.png": _draw_icon(side) for side in _ICON_SIDES}}
    version = _digest(json.dumps({name: _digest(files[name]) for name in sorted(files)}).encode())[:12]
    page = _adapt_page(files.pop("index.html").decode()).replace('"static/', f'"{version}/')
    service_worker = files.pop("service-worker.js").decode()
    site = {f"{version}/{name}": content for name, content in files.items()}
    site["manifest.webmanifest"] = _write_manifest(version).encode()
    listed = [
        {"path": path, "digest": _digest(content), "size": len(content), "type": _MEDIA_TYPES[Path(path).suffix]}
        for path, content in sorted(site.items())
    ]
    release = json.dumps({"page": page, "files": listed})
    site |= {"index.html": page.encode(), "service-worker.js": f"self.RELEASE = {release};\n{service_worker}".encode()}

    if (folder / "service-worker.js").exists():
        shutil.rmtree(folder)
    for path, content in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _adapt_page(page: str) -> str:
    for old, new in _PAGE_CHANGES.items():
        if page.count(old) != 1:
            raise ValueError(f"index.html no longer has {old!r} once. Bring _PAGE_CHANGES up to date.")
        page = page.replace(old, new)
    return page


def _write_manifest(version: str) -> str:
    icons = [
        {"src": f"{version}/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    files = {"name": "file", "accept": ["image/*", "application/pdf", "text/*", "application/json"]}
    shared = {"text": "text", "url": "url", "files": [files]}
    manifest = {
        "name": "sudokulens",
        "description": "Have a paper sudoku checked, hinted or solved, offline.",
        "start_url": ".",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
        "share_target": {"action": "share", "method": "POST", "enctype": "multipart/form-data", "params": shared},
    }
    return json.dumps(manifest, indent=2)


def _draw_icon(side: int) -> bytes:
    """Draw icon.svg as a home screen wants it: a full square, with its drawing inside any mask."""
    unit, margin = 30, 4
    icon = Image.new("RGB", ((32 + 2 * margin) * unit,) * 2, _GREEN)
    draw = ImageDraw.Draw(icon)

    def place(*coordinates: float) -> list[float]:
        return [(each + margin) * unit for each in coordinates]

    draw.ellipse(place(4.4, 4.4, 24.6, 24.6), outline="white", width=round(2.2 * unit))
    for line in (11.5, 17.5):
        draw.line(place(line, 6.5, line, 22.5), "white", round(1.2 * unit))
        draw.line(place(6.5, line, 22.5, line), "white", round(1.2 * unit))
    draw.line(place(21.2, 21.2, 26.5, 26.5), "white", 3 * unit)
    draw.ellipse(place(25, 25, 28, 28), "white")
    content = io.BytesIO()
    icon.resize((side, side), Image.Resampling.LANCZOS).save(content, "png")
    return content.getvalue()
