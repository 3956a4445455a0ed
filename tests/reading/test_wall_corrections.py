"""A corrected wall is either used or refused."""

from functools import cache

import pytest

import sudokulens
from tests.support import NEWSPAPER, ROOT


@cache
def scan(name):
    return sudokulens.scan(ROOT / "sample_images" / f"{name}.jpg")


def test_a_wall_in_a_classic_puzzle_is_wrong_usage(cli):
    run = cli("solve", NEWSPAPER, "--set", "r3c5-r3c6=wall")
    assert (run.status, run.out) == (2, "") and "The wall between r3c5 and r3c6 was corrected" in run.err


@pytest.mark.parametrize(
    ("name", "correction", "missing"),
    [
        ("newspaper", "r3c3-r3c4=open", "no cages or jigsaw regions were seen"),
        ("newspaper", "r3c3-r3c4=wall:cage", "no cages were seen"),
        ("jigsaw", "r1c1-r1c2=open:cage", "no cages were seen"),
        ("killer", "r1c1-r1c2=wall:region", "no jigsaw regions were seen"),
    ],
)
def test_a_wall_that_the_puzzle_has_no_place_for_is_refused(name, correction, missing):
    with pytest.raises(ValueError, match=missing):
        scan(name).corrected(correction)


@pytest.mark.parametrize("corrections", ["r3c3-r3c4=wall", "r3c5-r3c6=wall,r3c6-r3c5=open:region"])
def test_a_box_may_be_confirmed(corrections):
    assert scan("newspaper").read(corrections=corrections).puzzle == "unique"


def test_a_jigsaw_that_a_wrong_wall_has_spoilt_can_be_mended():
    spoilt = scan("jigsaw").corrected("r1c1-r1c2=wall")
    assert spoilt.read().doubtful and spoilt.read(corrections="r1c1-r1c2=open").layout == scan("jigsaw").read().layout
