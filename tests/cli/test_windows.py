"""The ways in which Windows differs, each imitated so that it can be tested anywhere."""

import ctypes
import errno
import mimetypes
from concurrent.futures import Future
from types import SimpleNamespace

import click
import numpy as np
import pytesseract
import pytest

from sudokulens import MissingToolError, TooLargeError
from sudokulens.batch import pool
from sudokulens.cli import console
from sudokulens.page.server.app import create_app
from sudokulens.reading.recognition import tesseract
from tests.support import PUZZLE, posix_only

BLANK_PAGE = np.full((64, 64), 255, np.uint8)


def test_a_registry_that_calls_scripts_plain_text():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    client = create_app().test_client()
    assert [client.get(f"/static/{name}").mimetype for name in ("page.js", "style.css")] == [
        "text/javascript",
        "text/css",
    ]


def test_a_closed_pipe_that_raises_einval(cli, monkeypatch):
    def write_to_closed_pipe(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(click, "echo", write_to_closed_pipe)
    monkeypatch.setattr(console.Console, "abandon_output", lambda _: None)
    assert cli(PUZZLE).status == 141


@pytest.fixture
def windows(monkeypatch):
    """Has the pool start make-believe processes under Windows's rules, and records whether each ignores Ctrl-C."""
    system = SimpleNamespace(ignores_ctrl_c=False, started=[])

    class Pool:
        def __init__(self, max_workers, **_):
            if max_workers > 61:
                raise ValueError("need at most 63 handles")
            self.size, self.is_started = max_workers, False

        @property
        def active(self):
            if not self.is_started:
                system.started += [system.ignores_ctrl_c] * self.size
                self.is_started = True
            return True

        def schedule(self, work, arguments):
            future = Future()
            future.set_result(work(*arguments))
            return future

        def stop(self):
            pass

    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda _, ignore: setattr(system, "ignores_ctrl_c", ignore))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pool, "signal", SimpleNamespace())
    monkeypatch.setattr(pool, "ProcessPool", Pool)
    return system


def test_workers_ignore_ctrl_c_from_their_start_and_the_parent_does_not(windows):
    assert list(pool.run_in_order(abs, iter([-1, -2]), 2)) == [(-1, 1), (-2, 2)]
    assert (windows.started, windows.ignores_ctrl_c) == ([True, True], False)


def test_more_workers_than_can_be_waited_on(windows):
    assert [result for _, result in pool.run_in_order(abs, iter(range(1, 201)), 100)] == list(range(1, 201))
    assert len(windows.started) == 100


def install_tesseract(folder, monkeypatch, script):
    """Put a program where the Windows installer would, and leave PATH without it."""
    program = folder / "Tesseract-OCR" / "tesseract.exe"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "tesseract 5.3.0" && exit\n{script}\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(pytesseract.pytesseract, "tesseract_cmd", "tesseract")


@posix_only
def test_tesseract_is_found_where_its_installer_puts_it(tmp_path, monkeypatch):
    install_tesseract(tmp_path, monkeypatch, r'printf "conf\ttext\n90\tfound\n" > "$2.tsv"')
    with pytest.raises(MissingToolError, match="not installed"):
        tesseract._run(BLANK_PAGE)
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    assert tesseract._run(BLANK_PAGE)["text"] == ["found"]


@posix_only
def test_tesseracts_time_out_is_called_one(tmp_path, monkeypatch):
    install_tesseract(tmp_path, monkeypatch, "exec /bin/sleep 60")
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    monkeypatch.setattr(tesseract, "_TIME_LIMIT", 0.1)
    with pytest.raises(TooLargeError, match=r"time limit of 0\.1 seconds\. Try again"):
        tesseract._run(BLANK_PAGE)
