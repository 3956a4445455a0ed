import io
import struct
import zipfile
import zlib

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import Image, ImageCms, ImageFile, ImageOps, TiffImagePlugin

import sudokulens
from benchmarks.limits import write_too_many_bytes_and_pages
from sudokulens import NoGridError, SudokuLensError, TooLargeError, UnreadableError
from sudokulens.inputs import pictures
from sudokulens.inputs.pages import list_pages
from tests.support import NEWSPAPER, NEWSPAPER_GIVENS, PUZZLE, shot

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


@pytest.mark.parametrize("tag", range(10))
@pytest.mark.parametrize("is_ahead", [False, True])
def test_a_jpeg_has_the_pixels_that_a_viewer_shows(tag, is_ahead, monkeypatch):
    monkeypatch.setattr(pictures, "_ENOUGH_PIXELS", 50_000)
    exif = Image.Exif()
    exif[0x0112] = tag
    content = saved(PHOTO, "JPEG", exif=exif)
    shown = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    (page,) = list_pages(content)
    if is_ahead:
        page.start_loading(in_full=True)
    photo = page.load()
    assert photo.size == shown.size and photo.pixels.shape == (shown.height // 2, shown.width // 2, 3)
    assert np.array_equal(photo.full[..., ::-1], shown)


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
    run = cli("solve", "-", "--json", "--jobs", "1", stdin=content)
    assert [(r["page"], r["overlay"]) for r in run.records] == [(1, "stdin.solved.png"), (3, "stdin-2.solved.png")]
    assert run.status == 0 and "Passed over page 2" in run.err


@pytest.mark.parametrize("tags", [{254: 1}, {}], ids=["tagged", "untagged"])
def test_a_tiffs_thumbnail_is_no_page(tags):
    content = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(content) as tiff:
        for image, own_tags in ((PHOTO, {}), (PHOTO.resize((150, 140)), tags), (GREY, {})):
            image.save(tiff, "TIFF", tiffinfo=own_tags)
            tiff.newFrame()
    results = sudokulens.read_all(content.getvalue())
    assert [(result.page, result.warnings, result.picture().size) for result in results] == [
        (1, (), PHOTO.size),
        (2, (), PHOTO.size),
    ]


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_without_its_end_mark_is_read_but_not_one_without_its_last_rows(progressive):
    content = saved(PHOTO, "JPEG", progressive=progressive)
    assert sudokulens.read(content[:-2]).picture() == sudokulens.read(content).picture()
    with pytest.raises(UnreadableError, match="damaged"):
        sudokulens.read(content[: len(content) * 4 // 5])


def test_a_damaged_jpeg_shows_nothing_of_an_earlier_picture_if_pillow_is_told_to_accept_it(monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    content = saved(PHOTO.resize((64, 64)), "JPEG")
    code_lengths = content.index(b"\xff\xc4") + 5
    damaged = content[:code_lengths] + b"\xff" * 8 + content[code_lengths + 8 :]
    assert pictures._decode(content, "JPEG", 0, reduce=False).pixels.any()
    assert not pictures._decode(damaged, "JPEG", 0, reduce=False).pixels.any()


def test_a_jpeg_of_endless_passes_is_refused():
    content = saved(GREY, "JPEG", progressive=True)
    last_pass = content[content.rindex(b"\xff\xda") : -2]
    with pytest.raises(TooLargeError, match="passes"):
        sudokulens.read(content[:-2] + last_pass[:40] * 5_000 + content[-2:])


@pytest.fixture(scope="module")
def odd_colours():
    """A result whose photo has a profile with red and blue exchanged, so that losing it cannot pass unseen."""
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = usual.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    photo = PHOTO.copy()
    photo.paste((220, 0, 0), (0, 0, 32, 32))
    return sudokulens.solve(saved(photo, "JPEG", icc_profile=profile))


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "bmp", "pdf"])
def test_the_overlay_shows_the_photos_own_colours(odd_colours, suffix, tmp_path):
    path = sudokulens.solve(odd_colours, overlay=tmp_path / f"out.{suffix}").overlay
    shown = pypdfium2.PdfDocument(path)[0].render().to_pil() if suffix == "pdf" else Image.open(path)
    if profile := shown.info.get("icc_profile"):
        assert profile == odd_colours.picture().info["icc_profile"]
        shown = ImageCms.profileToProfile(shown, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    red, _, blue = shown.convert("RGB").getpixel((8, 8))
    assert red < 60 and blue > 180


@pytest.mark.parametrize(
    ("member", "remedy"), [("xl/workbook.xml", "Save it as CSV"), ("word/document.xml", "as PDF"), ("a.jpg", "Unpack")]
)
def test_a_workbook_a_document_and_an_archive_are_named(member, remedy):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("[Content_Types].xml", "x" * 5_000)
        archive.writestr(member, PUZZLE)
    with pytest.raises(UnreadableError, match=remedy):
        sudokulens.read(content.getvalue())


def test_black_ink_on_a_transparent_array():
    assert str(sudokulens.read(np.asarray(ink_on_nothing(0).convert("RGBA"))).givens) == NEWSPAPER_GIVENS


def test_a_200_megapixel_jpeg_is_read():
    result = sudokulens.read(saved(GREY.resize((16320, 12240), Image.Resampling.NEAREST), "JPEG", quality=30))
    assert str(result.givens) == NEWSPAPER_GIVENS and result.corners[2][0] > 10_000


def test_a_jpeg_over_the_limit_is_refused_by_its_size_and_pillows_own_limit_is_kept():
    content, limit = saved(PHOTO, "JPEG"), Image.MAX_IMAGE_PIXELS
    start = content.index(b"\xff\xc0") + 5
    with pytest.raises(TooLargeError, match=r"20,?000.*256 megapixels"):
        sudokulens.read(content[:start] + struct.pack(">HH", 20_000, 20_000) + content[start + 4 :])
    assert limit == Image.MAX_IMAGE_PIXELS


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
        with pytest.raises(UnreadableError, match=r"is damaged or incomplete.*\. (Copy|Download)"):
            sudokulens.read(content[:length])


def test_a_lone_damaged_jpeg_gets_one_message(cli):
    run = cli("solve", "-", stdin=NEWSPAPER.read_bytes()[:3000])
    assert run == (6, "", "sudokulens: -: The JPEG file is damaged or incomplete. Copy or save it again.\n")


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
