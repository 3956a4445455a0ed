"""A correction carries over to a later reading for as long as the ink that it overruled is unchanged."""

import click
import pytest

import sudokulens
from sudokulens.outputs.terminal import write_report
from sudokulens.result import list_messages

from .evidence import scan_of, seen
from .test_since import BEGUN, FOUR_OR_NINE, GIVENS, as_old_record, as_record, photo


def test_a_cell_that_was_corrected_in_a_table_is_not_accused_for_the_same_misreading():
    misread = photo(r1c3={"e9": 1})
    table = misread.corrected("r1c3=4").read().export("table").encode()
    result = sudokulens.check(misread, since=table)
    assert (result.mistakes, result.doubtful) == ((), ("r1c3",))


def test_a_clue_that_was_corrected_in_a_table_is_named_even_after_the_table_is_rewritten():
    misread = photo(r1c1={"g6": 1})
    table = misread.corrected("r1c1=5").read().export("table").encode()
    assert sudokulens.check(misread, since=sudokulens.read(table).export("table").encode()).held == ("r1c1",)


def test_a_cell_that_was_corrected_in_a_saved_report_is_not_accused_for_the_same_misreading():
    misread = photo(r1c3={"e9": 1}, r1c1={"g6": 1})
    earlier = misread.check(corrections="r1c3=4,r1c1=5")
    report = click.unstyle(write_report(earlier, list_messages(earlier)))
    result = sudokulens.check(misread, since=report.encode())
    assert (result.mistakes, result.doubtful, result.held) == ((), ("r1c3",), ("r1c1",))


def test_a_column_of_the_users_own_that_is_named_corrected_does_no_harm():
    header, row = photo().read().export("table").splitlines()
    assert str(sudokulens.read(f"{header},corrected\n{row},yes".encode()).givens) == GIVENS


@pytest.mark.parametrize("keep", [lambda scan: scan, sudokulens.check, as_record], ids=["scan", "result", "record"])
def test_a_correction_holds_while_the_ink_is_unchanged(keep):
    earlier = photo(r1c3=FOUR_OR_NINE).corrected("r1c3=4")
    later = photo(r1c3={"e9": 0.98, "e4": 0.02}, r1c4={"e6": 1})
    assert later.check().doubtful == ("r1c3",)
    result = sudokulens.check(later, since=keep(earlier))
    assert (result.verdict, result.doubtful, result.changed, result.corrected) == ("on_track", (), ("r1c4",), ("r1c3",))
    assert "Since last time: you have filled r1c4; your correction of r1c3 still holds." in result.text()


@pytest.mark.parametrize("keep", [as_record, as_old_record])
@pytest.mark.parametrize("digit", "12356789")
def test_a_correction_gives_way_to_a_rewritten_cell(digit, keep):
    earlier = photo(r1c3=FOUR_OR_NINE).corrected("r1c3=4")
    result = sudokulens.check(photo(r1c3={f"e{digit}": 1}), since=keep(earlier))
    assert result.entries.digits[2] == int(digit) and not result.corrected
    # A 9 may be the same ink in a sharper picture, and without the ink so may any digit.
    assert (result.doubtful if digit == "9" or keep is as_old_record else result.mistakes) == ("r1c3",)


def test_a_correction_without_its_ink_holds_where_nothing_speaks_against_it():
    blot = {"e4": 0.7, "?": 0.3}
    result = sudokulens.check(photo(r1c3=blot), since=as_old_record(photo(r1c3=blot).corrected("r1c3=4")))
    assert (result.doubtful, result.corrected) == ((), ("r1c3",))


@pytest.mark.parametrize("told", ["4", "."])
@pytest.mark.parametrize("guess", [None, 7], ids=["a surer cover", "another guess under it"])
def test_a_cell_that_was_confirmed_under_a_cover_is_not_asked_about_while_it_stays_covered(told, guess):
    def covered(chance, guess):
        evidence = seen(GIVENS, **BEGUN, r1c3={"x": chance, ".": 1 - chance})
        if guess:
            evidence.digits[2] = [0.92 if digit == guess else 0.01 for digit in range(1, 10)]
        return scan_of(evidence)

    earlier = covered(0.9, None).corrected(f"r1c3={told}")
    result = sudokulens.check(covered(0.9 if guess else 0.999, guess), since=as_record(earlier))
    assert (result.doubtful, result.held) == ((), ("r1c3",))


@pytest.mark.parametrize("ink", [{"e9": 1}, {"x": 0.6, "e9": 0.4}], ids=["uncovered", "half covered"])
def test_a_cell_that_was_confirmed_under_a_cover_is_asked_about_once_another_digit_shows(ink):
    earlier = photo(r1c3={"x": 1}).corrected("r1c3=4")
    result = sudokulens.check(photo(r1c3=ink), since=as_record(earlier))
    assert (result.doubtful, result.held) == (("r1c3",), ())


def test_small_changes_do_not_add_up_over_several_photos():
    scan = photo(r1c3={"e9": 0.5, "e4": 0.5}).corrected("r1c3=4")
    scan = sudokulens.scan(photo(r1c3={"e9": 0.88, "e4": 0.12}), since=scan)
    assert scan.check().corrected == ("r1c3",)
    assert sudokulens.check(photo(r1c3={"e9": 0.98, "e4": 0.02}), since=as_record(scan)).doubtful == ("r1c3",)


@pytest.mark.parametrize(("told", "written", "verdict"), [(4, 2, "mistakes"), (2, 4, "on_track")])
def test_a_clue_that_was_set_on_bare_paper_is_asked_about_once_another_digit_is_written_there(told, written, verdict):
    earlier = as_record(photo().corrected(f"r1c3={told}:given"))
    later = sudokulens.scan(photo(r1c3={f"e{written}": 1}), since=earlier)
    result = later.check()
    assert (result.verdict, result.doubtful, result.entries.digits[2]) == ("unsure", ("r1c3",), written)
    assert later.check(corrections=f"r1c3={written}:entry").verdict == verdict


def test_an_entry_that_was_called_a_clue_is_asked_about_once_it_is_rewritten():
    earlier = as_record(photo(r1c3={"e4": 1}).corrected("r1c3=4:given"))
    result = sudokulens.check(photo(r1c3={"e2": 1}), since=earlier)
    assert (result.verdict, result.doubtful, result.entries.digits[2]) == ("unsure", ("r1c3",), 2)


@pytest.mark.parametrize(("then", "now"), [({".": 1}, {".": 1}), ({".": 1}, {"e4": 1}), ({"e9": 1}, {"e9": 1})])
def test_a_clue_that_was_set_holds_against_anything_else(then, now):
    result = sudokulens.check(photo(r1c3=now), since=as_record(photo(r1c3=then).corrected("r1c3=4:given")))
    assert (result.verdict, result.held, result.givens.digits[2]) == ("on_track", ("r1c3",), 4)


def test_a_cell_that_was_confirmed_as_empty_can_be_filled():
    earlier = photo(r1c3={".": 0.5, "e7": 0.5}).corrected("r1c3=.")
    assert not sudokulens.check(photo(r1c3={".": 0.4, "e7": 0.6}), since=earlier).doubtful
    assert sudokulens.check(photo(r1c3={"e2": 1}), since=earlier).mistakes == ("r1c3",)
