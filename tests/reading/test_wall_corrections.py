"""A corrected wall is either used or refused."""

from functools import cache

import numpy as np
import pytest

import sudokulens
from sudokulens.reading.recognition.evidence import RulingMap
from sudokulens.result import list_messages
from tests.support import NEWSPAPER, ROOT

from .evidence import ask
from .rulings import killer, seen_with_rules


@cache
def scan(name):
    return sudokulens.scan(ROOT / "sample_images" / f"{name}.jpg")


def test_a_wall_in_a_classic_puzzle_is_wrong_usage(cli):
    run = cli("solve", NEWSPAPER, "--set", "r3c5-r3c6=wall")
    assert (run.status, run.out) == (2, "") and "The wall between r3c5 and r3c6 was corrected" in run.err


@pytest.mark.parametrize(
    ("name", "correction", "missing"),
    [
        ("newspaper", "r3c3-r3c4=open", "read with no cages or jigsaw regions\\."),
        ("newspaper", "r3c3-r3c4=wall:cage", "read with no cages\\."),
        ("jigsaw", "r1c1-r1c2=open:cage", "read with no cages\\."),
        ("killer", "r1c1-r1c2=wall:region", "read with no jigsaw regions\\."),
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


@pytest.mark.parametrize("rules", [None, "jigsaw"])
def test_a_spoilt_jigsaw_is_asked_about_although_its_rule_is_known(rules):
    picture = ROOT / "sample_images" / "jigsaw.jpg"
    earlier = None if rules else scan("jigsaw").read()
    spoilt = sudokulens.read(picture, since=earlier, rules=rules, corrections="r1c1-r1c2=wall")
    assert "wall" in {doubt.reason for doubt in spoilt.doubts}


def test_every_corrected_wall_of_a_cage_takes_effect_or_is_asked_about():
    layout = scan("killer").read().layout
    square = next(cage.cells for cage in layout.cages if {1, 9, 10} <= {cell - cage.cells[0] for cell in cage.cells})
    for first, second, side in [(0, 1, "open"), (0, 9, "open"), (square[0], square[0] + 1, "wall")]:
        names = layout.names((first, second))
        read = scan("killer").read(corrections=f"{names[0]}-{names[1]}={side}")
        is_open = any(set(names) <= set(cage.cells) for cage in read.cages)
        assert is_open if side == "open" else not is_open or set(names) <= set(read.doubtful)


@pytest.mark.parametrize(
    ("name", "corrections", "cells"),
    [
        ("jigsaw", "r1c3-r1c4=open,r1c1-r1c2=open", "r1c3 and r1c4"),
        ("killer", "r1c1-r1c2=open", "r1c1 and r1c2"),
        ("killer", "r1c1=5:cage", "r1c1"),
        ("newspaper", "r1c5=8:given,r1c1=8:given", "r1c1"),
    ],
)
def test_the_correction_that_has_spoilt_a_puzzle_is_named_and_one_that_confirms_is_not(name, corrections, cells):
    assert f"Look again at {cells}, which you corrected" in scan(name).check(corrections=corrections).text()


@pytest.mark.parametrize(
    "corrections", ["r1c1-r1c2=open", "r9c2-r9c3=open", "r1c1=5:cage", "r1c1-r1c2=open,r1c1=5:cage"]
)
def test_a_correction_that_spoils_a_killer_casts_no_doubt_on_its_clear_walls_and_sums(corrections):
    result = scan("killer").check(corrections=corrections)
    assert (result.verdict, result.doubtful) == ("bad_puzzle", ()) and "which you corrected" in result.text()


def test_a_wall_that_spoils_a_mended_killer_is_the_only_one_blamed():
    board, _ = killer()
    evidence, cage = seen_with_rules(board), board.layout.cages[3]
    evidence.sums[cage.cells[0]] = np.roll(evidence.sums[cage.cells[0]], 1)
    evidence.ruling[RulingMap.CAGE_RIGHT] *= 0.5
    pair = next(cage.cells for cage in board.layout.cages[4:] if len(cage.cells) == 2)
    names = board.layout.names(pair)
    result = ask("check", evidence, f"{board.layout.name(cage.cells[0])}={cage.total}:cage", "-".join(names) + "=wall")
    assert (result.spoilt_at, result.doubtful) == (names, ())


@pytest.mark.parametrize(("cells", "wrong", "right"), [("r1c3-r1c4", "open", "wall"), ("r3c1-r3c2", "wall", "open")])
def test_a_wall_that_spoils_a_jigsaw_is_the_only_one_asked_about(cells, wrong, right):
    result = scan("jigsaw").check(corrections=f"{cells}={wrong}")
    assert (result.verdict, result.doubtful) == ("unsure", tuple(cells.split("-")))
    assert result.layout == scan("jigsaw").read().layout
    assert list_messages(result)[-1].word("terminal").endswith(f"--set {cells}={right}")
    assert scan("jigsaw").check(corrections=f"{cells}={wrong},{cells}={right}").verdict == "on_track"


def test_a_wall_that_was_taken_back_is_not_blamed():
    result = scan("jigsaw").check(corrections="r1c3-r1c4=open,r1c4-r1c3=wall,r3c1-r3c2=wall")
    assert result.doubtful == result.spoilt_at == ("r3c1", "r3c2")
