"""What the browser lends Python. The modules are imported by the build, so they look its parts up only when called."""

from typing import Any

opencv_constants: dict[str, int] = {}
services: Any = None
"""A JavaScript object with `opencv`, `load_network`, and the functions of pictures.js and pdf.js."""
