from .evidence import ask, seen

FOUR_BY_FOUR = "1..4..1..1.34..."


def test_a_digit_that_is_too_large_for_its_grid_is_doubted():
    result = ask("check", seen(FOUR_BY_FOUR, r1c2={"e7": 0.9999, "e2": 0.0001}))
    assert result.doubtful == ("r1c2",)


def test_a_digit_that_only_resembles_one_too_large_is_read_as_the_one_that_fits():
    result = ask("check", seen(FOUR_BY_FOUR, r1c2={"e7": 0.5, "e2": 0.5}))
    assert (result.board.digits[1], result.doubtful) == (2, ())
