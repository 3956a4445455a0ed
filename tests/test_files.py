import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

import sudokulens
from benchmarks.limits import write_too_many_bytes_and_pages
from sudokulens import NoGridError, SudokuLensError, TooLargeError, UnreadableError

from .support import NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE, shot

pillow_heif.register_heif_opener()
PHOTO = Image.open(NEWSPAPER).resize((600, 560))
GREY = PHOTO.convert("L")


def saved(image, format_name, **options):
    stream = io.BytesIO()
    image.save(stream, format_name, **options)
    return stream.getvalue()


def ink_on_nothing(level):
    return Image.merge("LA", [Image.new("L", GREY.size, level), GREY.point(lambda v: min(max(170 - v, 0) * 2, 255))])


FILES = {
    "progressive": lambda: saved(PHOTO, "JPEG", progressive=True),
    "cmyk": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "multi-picture": lambda: saved(PHOTO, "MPO", save_all=True, append_images=[GREY.resize((60, 56))]),
    "broken exif": lambda: saved(PHOTO, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f"),
    "heic": lambda: saved(PHOTO, "HEIF", enc_params={"preset": "ultrafast"}),
    "avif": lambda: saved(PHOTO, "AVIF", speed=10),
    "16-bit": lambda: saved(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 257), "PNG"),
    "palette": lambda: saved(PHOTO.quantize(32), "PNG"),
    "black on transparent": lambda: saved(ink_on_nothing(0), "PNG"),
    "white on transparent": lambda: saved(ink_on_nothing(255), "PNG"),
    "fax": lambda: saved(GREY.point(lambda v: 255 * (v > 150)).convert("1"), "TIFF", compression="group4"),
    **{name: lambda name=name: saved(PHOTO, name) for name in ("WEBP", "TIFF", "BMP", "GIF", "PDF")},
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_reads_alike(name):
    assert str(sudokulens.read(FILES[name]()).givens) == NEWSPAPER_GIVENS


@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize(("tag", "stored"), [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)])
def test_orientation_is_applied_once(format_name, tag, stored):
    exif = Image.Exif()
    exif[0x0112] = tag
    content = saved(
        PHOTO.transpose(stored), format_name, exif=exif.tobytes(), speed=10, enc_params={"preset": "ultrafast"}
    )
    assert np.abs(np.subtract(sudokulens.read(content).corners, sudokulens.read(PHOTO).corners)).max() < 3


def test_a_wrong_rotation_tag_does_not_matter():
    exif = Image.Exif()
    exif[0x0112] = 3
    image = Image.open(io.BytesIO(saved(PHOTO, "JPEG", exif=exif)))
    result = sudokulens.read(image)
    assert str(result.givens) == NEWSPAPER_GIVENS and image.getexif()[0x0112] == 3
    assert result.corners == sudokulens.read(ImageOps.exif_transpose(image)).corners


@pytest.mark.parametrize("format_name", ["PDF", "TIFF"])
def test_every_page_is_read(format_name, cli):
    pages = [Image.new("RGB", (500, 700), "white"), Image.fromarray(shot(PUZZLE).photo)]
    content = saved(PHOTO, format_name, save_all=True, append_images=pages)
    assert [(r.page, str(r.givens)) for r in sudokulens.read_all(content)] == [(1, NEWSPAPER_GIVENS), (3, PUZZLE)]
    assert sudokulens.read(content, page=3).page == 3
    records = cli("solve", "-", "--json", "--jobs", "1", stdin=content).records
    assert [(r["page"], r.get("overlay")) for r in records] == [
        (1, "stdin.solved.png"),
        (2, None),
        (3, "stdin-2.solved.png"),
    ]


def test_a_200_megapixel_jpeg_is_read():
    result = sudokulens.read(saved(GREY.resize((16320, 12240), Image.Resampling.NEAREST), "JPEG", quality=30))
    assert str(result.givens) == NEWSPAPER_GIVENS and result.corners[2][0] > 10_000


def claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    content = saved(PHOTO, "PNG")
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("size", [(40_000, 40_000), (1_000_000, 1)])
def test_too_many_pixels_are_refused_from_the_header(size):
    with pytest.raises(TooLargeError, match="limit"):
        sudokulens.read(claiming(*size))


def test_too_many_bytes_or_pages(tmp_path):
    write_too_many_bytes_and_pages(tmp_path)
    for name in ("too-many-bytes.jpg", "too-many-pages.pdf"):
        with pytest.raises(TooLargeError, match="limit"):
            sudokulens.read(tmp_path / name)


@pytest.mark.parametrize("name", ["progressive", "heic", "avif", "palette", "WEBP", "TIFF", "BMP", "GIF", "PDF"])
def test_a_truncated_file_is_called_damaged(name):
    content = FILES[name]()
    for length in (40, len(content) // 2):
        with pytest.raises(UnreadableError, match="damaged"):
            sudokulens.read(content[:length])


@pytest.mark.parametrize("name", ["progressive", "palette", "fax", "GIF"])
def test_a_corrupted_file_gives_a_result_or_a_message(name):
    random = np.random.default_rng(0)
    for _ in range(4):
        content = np.frombuffer(FILES[name](), np.uint8).copy()
        content[random.integers(8, 700, 6)] = random.integers(0, 256, 6)
        try:
            assert len(sudokulens.read(content.tobytes()).cells) == 81
        except SudokuLensError as error:
            assert str(error).endswith(".")


ODD = {
    "one pixel": lambda: np.zeros((1, 1), np.uint8),
    "sliver": lambda: np.random.default_rng(0).integers(0, 256, (2, 60_000), np.uint8),
    "tall sliver": lambda: np.random.default_rng(0).integers(0, 256, (40_000, 1), np.uint8),
    "noise": lambda: np.random.default_rng(0).integers(0, 256, (900, 900, 3), np.uint8),
    **{
        f"checks of {n}": lambda n=n: ((np.indices((900, 900)) // n).sum(axis=0) % 2 * 255).astype(np.uint8)
        for n in (1, 9, 25)
    },
    "graph paper": lambda: ((np.indices((1500, 1500)) % 20 > 1).all(axis=0) * 255).astype(np.uint8),
}


@pytest.mark.parametrize("name", ODD)
def test_odd_pictures_have_no_grid(name):
    with pytest.raises(NoGridError):
        sudokulens.read(ODD[name]())


@pytest.mark.parametrize(
    "convert", [lambda a: a / 255, lambda a: a.astype(np.uint16) * 257, lambda a: np.dstack([a] * 3 + [a * 0 + 255])]
)
def test_arrays_of_other_types(convert):
    assert str(sudokulens.read(convert(np.asarray(GREY))).givens) == NEWSPAPER_GIVENS


def test_a_string_is_always_a_path():
    with pytest.raises(UnreadableError, match=r"no such file.*Board\.parse"):
        sudokulens.solve(PUZZLE)
