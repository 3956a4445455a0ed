"""python -m benchmarks.limits: the time and memory of files at the stated limits, past them, and with no grid."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pydyf
import pypdfium2
from PIL import Image

from sudokulens.inputs.limits import MAX_BYTES, MAX_PAGES

from .processes import SUDOKULENS, cost_of

_SAMPLE = Path(__file__).parent.parent / "sample_images" / "newspaper.jpg"
_SOLVED, _NO_GRID, _REFUSED = 0, 5, 6


def write_too_many_bytes_and_pages(folder: Path) -> None:
    with (folder / "too-many-bytes.jpg").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    document = pypdfium2.PdfDocument.new()
    for _ in range(MAX_PAGES + 1):
        document.new_page(10, 10)
    document.save(folder / "too-many-pages.pdf")


def make_slow_pdf(layers: int = 20_000) -> bytes:
    """Return a PDF of a few kilobytes whose page, of many translucent layers, takes minutes to draw."""
    document, content = pydyf.PDF(), io.BytesIO()
    layers_stream = pydyf.Stream([b"/Faint gs", b"0 0 595 842 re f\n" * layers], compress=True)
    document.add_object(layers_stream)
    resources = pydyf.Dictionary({"ExtGState": pydyf.Dictionary({"Faint": pydyf.Dictionary({"ca": 0.5})})})
    page = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": pydyf.Array([0, 0, 595, 842])}
    document.add_page(pydyf.Dictionary(page | {"Contents": layers_stream.reference, "Resources": resources}))
    document.write(content)
    return content.getvalue()


def awkward_files(folder: Path) -> dict[str, int]:
    """Writes them, and gives the exit status that each must have."""
    with Image.open(_SAMPLE) as sample:
        sample.resize((16320, 12240)).save(folder / "200-megapixels.jpg")
    Image.new("1", (20_000, 20_000)).save(folder / "too-many-pixels.png")
    write_too_many_bytes_and_pages(folder)
    (folder / "too-slow.pdf").write_bytes(make_slow_pdf())
    (folder / "too-deep.json").write_text("[" * 100_000)
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (3000, 4000), np.uint8)).save(folder / "noise.png")
    Image.fromarray((np.indices((3000, 4000)) // 60).sum(axis=0) % 2 > 0).save(folder / "checks.png")
    refused = dict.fromkeys(sorted(path.name for path in folder.glob("too-*")), _REFUSED)
    return {"200-megapixels.jpg": _SOLVED, **refused, "noise.png": _NO_GRID, "checks.png": _NO_GRID}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, status in awkward_files(Path(scratch)).items():
            cost = cost_of([*SUDOKULENS, "solve", name], Path(scratch), statuses=[status])
            print(f"{name}: status {status}, {cost.seconds:.2f} s, {cost.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
