"""What follows a release's docs, or was saved by a release, keeps working. The files in released/ are never edited.

Each is named after a commit of its release: c2947fd is 0.2.0, 11c9da5 is 0.3.0, c0ddc93 is 0.4.0 and a0d9577 is 0.4.1.
A release adds no file that would be the same as an earlier one.

    program_*.py       A program that follows what the release added to the docs.
    records-*.jsonl    Records that it printed. commands-*.jsonl has, line by line, the arguments that made them.
    stored-*.json      What its page stored. stored-*.jsonl is the file that "Save all" wrote.
    report-*.txt       A report that it printed, which must be readable as input.
    table-*.csv        A table that it wrote, which must be readable as input.
    printed-*.pdf      A PDF that it wrote, which must be known as sudokulens's own. So must overlay-*.png.
"""

import csv
import io
import json
import shutil
import subprocess
import sys

import pytest

import sudokulens

from .support import PUZZLE, ROOT, run_cli

RELEASED = ROOT / "tests" / "released"
RELEASES = ("c2947fd", "11c9da5", "c0ddc93")
PUZZLE_KEYS = {
    *("givens", "entries", "notes", "size", "box", "rules", "regions", "cages", "puzzle", "symbols", "origins"),
    *("doubtful", "doubtful_kind", "doubts", "hard_to_read"),
}
ANSWER_KEYS = {"solution", "verdict", "mistake_count"}


def read_lines(name):
    return [json.loads(line) for line in (RELEASED / name).read_text("utf-8").splitlines()]


RECORDS = [record for release in RELEASES for record in read_lines(f"records-{release}.jsonl")]
COMMANDS = [command for release in RELEASES for command in read_lines(f"commands-{release}.jsonl")]
RECORDS_WITHOUT_LAYOUT = read_lines("records-58683c7.jsonl")


def list_lost_keys(saved, today, path="record"):
    """Name each key, at any depth, that today's value lacks or gives another type. A saved null has no type."""
    if saved is None:
        return []
    if type(saved) is not type(today):
        return [path]
    lost = []
    if isinstance(saved, dict):
        for key, value in saved.items():
            lost += list_lost_keys(value, today[key], f"{path}.{key}") if key in today else [f"{path}.{key}"]
    elif isinstance(saved, list):
        for saved_item, item in zip(saved, today, strict=False):
            lost += list_lost_keys(saved_item, item, f"{path}[]")
    return lost


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_program_that_follows_the_releases_docs_runs(release, tmp_path):
    command = [sys.executable, RELEASED / f"program_{release}.py", ROOT / "sample_images"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("saved", RECORDS + RECORDS_WITHOUT_LAYOUT)
def test_a_record_that_a_release_saved_opens_whole(saved):
    scan = sudokulens.scan(json.dumps(saved).encode())
    opened = scan.read().to_dict()
    assert {key: opened[key] for key in PUZZLE_KEYS & set(saved)} == {
        key: saved[key] for key in PUZZLE_KEYS & set(saved)
    }
    answered = scan.solve().to_dict() | scan.check().to_dict()
    for key in ANSWER_KEYS & set(saved):
        assert answered[key] == saved[key], key


@pytest.mark.parametrize("release", RELEASES[1:])
def test_a_table_that_a_release_wrote_opens_whole(release):
    path = RELEASED / f"table-{release}.csv"
    saved = list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))
    opened = csv.DictReader(io.StringIO(run_cli("read", path, "--format", "table").out))
    keys = PUZZLE_KEYS & set(saved[0])
    assert [{key: row[key] for key in keys} for row in opened] == [{key: row[key] for key in keys} for row in saved]


def test_an_overlay_that_a_release_wrote_is_replaced_without_force(cli):
    shutil.copy(RELEASED / "overlay-11c9da5.png", "solved.png")
    assert cli("solve", PUZZLE, "-o", "solved.png").status == 0


def test_a_record_without_a_layout_is_a_classic_puzzle():
    opened = sudokulens.read(json.dumps(RECORDS_WITHOUT_LAYOUT[0]).encode())
    assert (opened.size, opened.box, opened.rules) == (9, (3, 3), ())


@pytest.mark.parametrize(("arguments", "saved"), list(zip(COMMANDS, RECORDS, strict=True)))
def test_a_command_gives_every_released_key_with_its_type(arguments, saved, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert list_lost_keys(saved, run_cli(*arguments).record) == []


def test_a_key_that_vanishes_or_changes_its_type_is_noticed():
    saved = next(record for record in RECORDS if record.get("hint"))
    today = json.loads(json.dumps(saved)) | {"page": "1", "added": 1}
    del today["overlay"], today["hint"]["steps"][0]["removes"]
    assert set(list_lost_keys(saved, today)) == {"record.page", "record.overlay", "record.hint.steps[].removes"}
