"""A first visit and a later one in WebKitGTK, which has Safari's engine. No Playwright is needed, or used."""

from contextlib import closing

from benchmarks.visit import BROWSERS, Visitor, predict_page
from tests.support import HALF_FINISHED, NEWSPAPER, PUZZLE, ROOT, print_pdf, program


def test_photos_and_a_pdf_are_checked_as_natively_and_then_with_the_site_gone(tmp_path, folder):
    for name in ("xvfb-run", BROWSERS["webkit"][-1]):
        program(name)
    (document := tmp_path / "printed.pdf").write_bytes(print_pdf(PUZZLE))
    first, later = [NEWSPAPER, HALF_FINISHED], [ROOT / "sample_images" / "killer.jpg", document]
    with closing(Visitor("webkit", folder)) as visitor:
        turns = list(visitor.play(first))
        folder.rename(tmp_path / "gone")
        turns += visitor.play(later)
    for path, turn in zip(first + later, turns, strict=True):
        expected = predict_page(path)
        assert {key: turn.shown[key] for key in expected} == expected, (path.name, turn.shown["faults"])
