"""What was written against a release, or saved by one, keeps working. The files in released/ are never edited."""

import json
import subprocess
import sys

import pytest

import sudokulens

from .support import ROOT

RELEASED = ROOT / "tests" / "released"
RECORDS = (RELEASED / "records-58683c7.jsonl").read_text().splitlines()


def test_a_program_written_against_the_release_runs(tmp_path):
    command = [sys.executable, RELEASED / "program_58683c7.py", ROOT / "sample_images"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("line", RECORDS, ids=range(len(RECORDS)))
def test_a_record_that_the_release_saved_opens_whole(line):
    saved = json.loads(line)
    command = sudokulens.check if "verdict" in saved else sudokulens.solve
    opened = command(line.encode()).to_dict()
    assert (opened["size"], opened["rules"]) == (9, [])
    for key in ("givens", "entries", "puzzle", "doubtful", "solution", "verdict", "mistake_count"):
        assert opened.get(key, saved.get(key)) == saved.get(key, opened.get(key)), key


def test_the_records_keep_every_released_key_and_its_type():
    commands = [sudokulens.solve, sudokulens.check, sudokulens.hint, sudokulens.read]
    for command, line in zip(commands, RECORDS[2::3], strict=True):
        saved = json.loads(line)
        record = command(ROOT / saved["source"]).to_dict()
        assert {key: type(record[key]) for key in saved} == {key: type(value) for key, value in saved.items()}
