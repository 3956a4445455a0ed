"""The package as it is installed, and what a run loads."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest

from benchmarks.truth import truths_of

from . import support
from .support import NEWSPAPER, PUZZLE, ROOT, posix_only, run_process

IMAGE_LIBRARIES = {"cv2", "numpy", "PIL"}


@pytest.mark.parametrize("arguments", [["--help"], ["solve", PUZZLE, "--rate"], ["hint", PUZZLE], ["read", PUZZLE]])
def test_typed_puzzles_and_help_load_no_image_library(arguments):
    run = run_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +(\S+)$", run.err, re.MULTILINE))
    assert (
        run.status == 0 and "click" in loaded and not loaded & {*IMAGE_LIBRARIES, "rich", "flask", "pydyf", "pypdfium2"}
    )
    # The puzzle needs only singles, so its rating does without the other techniques.
    assert ("sudokulens.puzzle.techniques.ladder" in loaded) == (arguments[0] == "hint")


def test_a_photo_loads_no_parser_of_text_and_no_pool(tmp_path):
    run = run_process(NEWSPAPER, env={"PYTHONPROFILEIMPORTTIME": "1"}, cwd=tmp_path)
    loaded = set(re.findall(r"\| +(\S+)$", run.err, re.MULTILINE))
    parsers = {f"sudokulens.formats.{name}" for name in ("text", "table", "rows", "markup")}
    assert run.status == 0 and "cv2" in loaded and not loaded & {*parsers, "pebble", "rich", "flask"}
    if not version("numpy").startswith("1."):  # NumPy 1 always loads its masked arrays.
        assert "numpy.ma" not in loaded


def test_arrays_and_text_need_nothing_that_a_browser_lacks():
    program = f"""
import sys, threading, cv2, numpy
sys.modules.update(dict.fromkeys(["PIL", "pypdfium2", "pydyf", "subprocess", "multiprocessing", "pebble"]))
threading.Thread.start = None
import sudokulens
pixels = cv2.cvtColor(cv2.imread(sys.argv[1]), cv2.COLOR_BGR2BGRA)
for source in (pixels, b"{PUZZLE}"):
    result = sudokulens.scan(source).corrected("r1c1=.").solve()
    print(result.puzzle, len(result.text() + result.export("fpuzzles")) > 0)
"""
    done = subprocess.run([sys.executable, "-c", program, NEWSPAPER], capture_output=True, text=True)
    assert (done.stderr, done.stdout.split()[1::2]) == ("", ["True", "True"])


def test_outside_data_is_skipped_only_if_its_whole_folder_is_absent(tmp_path, monkeypatch):
    monkeypatch.delenv("SUDOKULENS_DATA", raising=False)
    for folder, outcome in ((tmp_path, pytest.fail), (tmp_path / "absent", pytest.skip)):
        monkeypatch.setattr(support, "DATA", folder)
        with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as raised:
            support.outside_data("photos")
        assert raised.type is outcome.Exception


def test_the_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "models").glob("*.onnx")) < 8_000_000


def test_the_manifest_describes_every_network():
    manifest = json.loads((ROOT / "models" / "manifest.json").read_text("utf-8"))
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in (ROOT / "models").glob("*.onnx")}
    assert {name: entry["sha256"] for name, entry in manifest.items()} == digests
    assert all(entry.keys() >= {"commit", "data", "seed", "steps", "licence"} for entry in manifest.values())


def test_the_calibration_has_not_diverged():
    calibration = json.loads((ROOT / "models" / "calibration.json").read_text("utf-8"))
    assert all(0.5 < calibration[f"{name}_temperature"] < 2 for name in ("class", "digit", "screen"))


def test_the_public_data_sets_own_labels_are_understood(tmp_path):
    rows = "\n".join(" ".join(PUZZLE[start : start + 9].replace(".", "0")) + " " for start in range(0, 81, 9))
    (tmp_path / "image1.dat").write_text(f"sonyEricsson s500i\n640x480:24 JPG\n{rows}\n")
    assert [truth.givens for truth in truths_of(tmp_path / "image1.jpg")] == [PUZZLE]


@posix_only
@pytest.mark.packaging
@pytest.mark.slow
def test_a_built_wheel_solves_a_photo_outside_the_checkout(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "node_modules", "__pycache__", "*.egg-info")
    )
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    wanted = {
        f"sudokulens/{path.relative_to(source / 'pipeline').as_posix()}" for path in (source / "pipeline").rglob("*.*")
    }
    assert wanted <= packed and all(name.startswith("sudokulens") and "training" not in name for name in packed)

    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", wheel], check=True)
    subprocess.run([environment / "bin" / "sudokulens", NEWSPAPER], cwd=tmp_path, env={"PATH": os.devnull}, check=True)
    assert (tmp_path / "newspaper.solved.jpg").stat().st_size > 10_000
