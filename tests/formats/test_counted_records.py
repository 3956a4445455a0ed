"""The record of a count lists more doubts than its reading had. Opened again, it loses none that was real."""

import json

import pytest

import sudokulens
from tests.reading.evidence import ask, seen
from tests.support import BLANK, PUZZLE, SOLUTION, with_cells

FINISHED = "".join(digit if clue == "." else "." for clue, digit in zip(PUZZLE, SOLUTION, strict=True))
BEGUN, SLIPPED = with_cells(BLANK, r1c2=3), with_cells(BLANK, r1c2=7)
NEARLY_CLEAR = {"e8": 0.99, "e3": 0.01}
NEARLY_CLEAR_SLIP = {"e4": 0.99, "e9": 0.01}
UNCLEAR_SLIP = {"e3": 0.98, "e8": 0.02}


def count_and_reopen(evidence, **options):
    counted = ask("check", evidence, reveal="count", **options)
    return counted, sudokulens.scan(counted.export("json").encode())


@pytest.mark.parametrize(
    ("entries", "ink", "verdict"),
    [(FINISHED, NEARLY_CLEAR, "complete"), (BEGUN, NEARLY_CLEAR, "on_track"), (BEGUN, NEARLY_CLEAR_SLIP, "mistakes")],
)
def test_a_count_keeps_its_verdict_and_its_list(entries, ink, verdict):
    counted, opened = count_and_reopen(seen(PUZZLE, entries, r1c1=ink))
    assert (counted.verdict, counted.doubtful) == (verdict, ("r1c1",))
    again = opened.check(reveal="count")
    assert (again.verdict, again.mistake_count, again.doubts) == (verdict, counted.mistake_count, counted.doubts)
    assert opened.check().doubtful == ()


def test_a_doubt_about_a_digits_kind_is_kept_as_that():
    evidence = seen(PUZZLE, BEGUN, r1c1={"g8": 0.5, "e8": 0.5})
    counted, opened = count_and_reopen(evidence)
    assert (counted.verdict, opened.check(reveal="count").verdict) == ("on_track", "on_track")
    assert opened.check().doubtful_kind == ask("check", evidence).doubtful_kind == ("r1c1",)


@pytest.mark.parametrize("entries", [BEGUN, SLIPPED])
@pytest.mark.parametrize("ink", [UNCLEAR_SLIP, {"e3": 0.55, "e8": 0.45}, {".": 0.5, "e3": 0.5}])
def test_a_real_doubt_is_kept(entries, ink):
    counted, opened = count_and_reopen(seen(PUZZLE, entries, r1c1=ink))
    again = opened.check()
    assert (again.verdict, again.mistake_count, again.doubtful) == (counted.verdict, counted.mistake_count, ("r1c1",))


def test_a_count_proves_nothing_once_its_mistake_has_been_mended_in_the_record():
    record = ask("check", seen(PUZZLE, SLIPPED, r1c1=UNCLEAR_SLIP), reveal="count").to_dict()
    record["entries"] = with_cells(record["entries"], r1c2=3)
    again = sudokulens.check(json.dumps(record).encode())
    assert (record["mistake_count"], again.verdict, again.doubtful) == (1, "unsure", ("r1c1",))


@pytest.mark.parametrize("entries", [BEGUN, SLIPPED])
def test_a_count_of_one_cell_settles_no_other(entries):
    _, opened = count_and_reopen(seen(PUZZLE, entries, r1c1=UNCLEAR_SLIP), cells="r1c2")
    assert opened.check().doubtful == ("r1c1",)


@pytest.mark.parametrize("ink", [{"?": 1}, {"?": 0.7, "e8": 0.3}, {".": 0.6, "e3": 0.4}])
def test_a_check_of_one_cell_keeps_the_doubt_about_another_that_does_not_read_as_wrong(ink):
    checked = ask("check", seen(PUZZLE, BEGUN, r1c1=ink), cells="r1c2")
    assert (checked.verdict, checked.doubtful, checked.to_dict()["judged"]) == ("on_track", (), ["r1c2"])
    again = sudokulens.check(checked.export("json").encode())
    assert (again.verdict, again.doubtful) == ("unsure", ("r1c1",))
