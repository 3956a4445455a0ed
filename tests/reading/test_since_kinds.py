"""A digit whose kind an earlier reading left open is decided by the later picture, or asked about."""

from dataclasses import replace

import numpy as np
import pytest

import sudokulens
from tests.support import BLANK, PUZZLE, SOLUTION

from .evidence import scan_of, seen

# The centre is its own opposite, so symmetry does not say which kind it is.
CENTRE, CENTRE_NAME = 40, "r5c5"
OTHERS = [cell for cell in range(81) if PUZZLE[cell] == "." and cell != CENTRE][:14]
DIGITS = "".join(SOLUTION[cell] if cell in (*OTHERS, CENTRE) else PUZZLE[cell] for cell in range(81))


def screenshot(centre_log_odds):
    """An app's grid, with the log-odds that the digit in the centre has the player's style."""
    split = np.where(np.isin(np.arange(81), OTHERS), 9.0, -9.0)
    split[CENTRE] = centre_log_odds
    meanings = np.array([0.998, 0.001, 0.001])
    return scan_of(replace(seen(DIGITS), screen=np.ones(1), style_split=split, style_meanings=meanings))


def copy(centre_darkness):
    """A copy in dark ink, of 1, that was played in pale ink, of 0."""
    inks = np.zeros((81, 3))
    inks[:, 0] = ~np.isin(np.arange(81), OTHERS)
    inks[CENTRE, 0] = centre_darkness
    return scan_of(replace(seen(BLANK, DIGITS), inks=inks))


def describe_centre(result):
    return "entry" if CENTRE in result.board.entered else "clue", result.doubtful


@pytest.mark.parametrize(("picture", "unclear"), [(screenshot, 0), (copy, 0.5)])
def test_a_kind_that_neither_picture_shows_stays_in_doubt(picture, unclear):
    earlier = picture(unclear).check()
    assert earlier.doubtful == (CENTRE_NAME,)
    assert describe_centre(sudokulens.check(picture(unclear), since=earlier)) == describe_centre(earlier)


@pytest.mark.parametrize(
    ("picture", "unclear", "clear", "kind"),
    [
        (screenshot, 0, 9.0, "entry"),
        (screenshot, 0, -9.0, "clue"),
        (copy, 0.5, 0, "entry"),
        (copy, 0.5, 1, "clue"),
    ],
)
def test_a_later_picture_that_shows_the_kind_settles_it(picture, unclear, clear, kind):
    result = sudokulens.check(picture(clear), since=picture(unclear).check())
    assert describe_centre(result) == (kind, ())


def photo(centre):
    """A printed puzzle that has one solution with or without the clue in its centre."""
    return scan_of(seen(PUZZLE, **{CENTRE_NAME: centre}))


def test_a_clue_that_a_blot_had_spoilt_is_a_clue_once_it_can_be_seen():
    digit = SOLUTION[CENTRE]
    earlier = photo({"?": 1}).check()
    assert [doubt.reason for doubt in earlier.doubts] == ["ink"]
    result = sudokulens.check(photo({f"g{digit}": 1}), since=earlier)
    assert (str(result.givens)[CENTRE], result.doubtful) == (digit, ())


def test_print_in_the_place_of_an_entry_is_asked_about_unless_the_player_has_claimed_it():
    digit = SOLUTION[CENTRE]
    bent, printed = photo({f"e{digit}": 1}), photo({f"g{digit}": 1})
    assert sudokulens.check(printed, since=bent.check()).doubtful_kind == (CENTRE_NAME,)
    claimed = printed.check(corrections=f"{CENTRE_NAME}={digit}:entry")
    assert describe_centre(sudokulens.check(printed, since=claimed)) == ("entry", ())
