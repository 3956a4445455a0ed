"""`check` judges all the player's digits in a text, or says why it cannot."""

import pytest

import sudokulens
from tests.formats.test_progress import LOST, PAIRS, WRONG
from tests.support import SOLUTION


@pytest.mark.parametrize("name", PAIRS)
def test_the_full_grid_after_a_puzzle_is_checked(name):
    right, wrong = (sudokulens.check(PAIRS[name](full).encode()) for full in (SOLUTION, WRONG))
    assert (right.verdict, right.warnings, wrong.mistakes) == ("complete", (), ("r9c9",))


def test_checking_ones_own_entry_does_not_show_a_data_sets_solution():
    result = sudokulens.check(PAIRS["a data set"](SOLUTION).encode(), corrections=["r1c1=8:entry"])
    assert (result.verdict, len(result.board.entered)) == ("on_track", 1)


@pytest.mark.parametrize("cause", LOST)
def test_a_game_that_lost_digits_gets_no_verdict(cli, cause):
    run = cli("check", "-", stdin=LOST[cause])
    assert (run.status, run.out) == (6, "") and cause in run.err
