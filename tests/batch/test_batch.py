import errno
import os
import shutil
import signal
import subprocess
import time
from itertools import count, islice
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from sudokulens.batch.listing import MAX_FOLDER_DEPTH
from sudokulens.batch.pool import run_in_order
from tests.support import COMMAND, IN_PROGRESS, MISPRINT, NEWSPAPER, PUZZLE, posix_only, puzzle, run_process, start_job

pytestmark = posix_only


def slow_first_and_fatal_third(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    time.sleep(0.3 * (number == 1))
    return 10 * number


def test_results_keep_their_order_and_a_dead_worker_costs_one_job():
    results = run_in_order(slow_first_and_fatal_third, iter(range(1, 7)), worker_count=2)
    assert list(results) == [(1, 10), (2, 20), (3, None), (4, 40), (5, 50), (6, 60)]


def killed_while_sending(size):
    if size:
        # The process dies once the first piece of its result is in the pipe.
        def send_and_die(connection, content, *_):
            os.write(connection.fileno(), bytes(content[:100]))
            os._exit(1)

        Connection._send = send_and_die
    return bytes(size)


def test_a_worker_that_dies_halfway_through_its_result_is_not_waited_for():
    results = run_in_order(killed_while_sending, iter([0, 5000, 0, 0]), worker_count=2)
    assert list(results) == [(0, b""), (5000, None), (0, b""), (0, b"")]


def name_process(job):
    return os.getpid()


def test_light_jobs_are_shared_with_this_process_and_the_others_never_are():
    jobs = ["light"] * 6 + ["heavy"] * 6
    results = list(run_in_order(name_process, iter(jobs), worker_count=2, is_light="light".__eq__))
    assert [job for job, _ in results] == jobs
    assert {job for job, process in results if process == os.getpid()} == {"light"}
    assert len({process for job, process in results if job == "light"}) == 2


def test_an_endless_stream_is_not_read_far_ahead():
    jobs = count(1)
    results = run_in_order(abs, jobs, worker_count=2)
    assert len(list(islice(results, 5))) == 5 and next(jobs) < 30
    results.close()


def test_a_folder_twice(tmp_path):
    for name in ("2/a.jpg", "10/a.jpg", "no extension"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(NEWSPAPER, tmp_path / name)
    (tmp_path / "broken.jpg").write_bytes(NEWSPAPER.read_bytes()[:3000])
    (tmp_path / "misprint.sdk").write_text(MISPRINT)
    (tmp_path / "letter.doc").write_text("Dear editor")
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.jpg")
    first, second = (run_process("solve", ".", "--json", "--jobs", jobs, cwd=tmp_path) for jobs in (2, 1))
    assert [(record["source"], record.get("overlay")) for record in first.records] == [
        ("./broken.jpg", None),
        ("./misprint.sdk", None),
        ("./no extension", "no extension.solved.jpg"),
        ("./2/a.jpg", "a.solved.jpg"),
        ("./10/a.jpg", "a_2.solved.jpg"),
    ]
    assert first == second and first.status == 6
    assert first.err.endswith("5 results: 3 fine, 1 without a single solution, 1 unreadable.\n")


def test_a_folder_names_a_photo_that_it_passes_over_for_its_name_but_not_its_own_pictures(cli):
    shutil.copy(NEWSPAPER, "a.jpg")
    cli("solve", "a.jpg", "--debug", ".")
    assert len(os.listdir()) > 2
    shutil.copy(NEWSPAPER, "b.solved.jpg")
    run = cli("read", ".", "--json")
    assert run.record["source"] == "./a.jpg" and "Passed over ./b.solved.jpg, which is named like an overlay" in run.err


def test_folders_nested_too_deep(cli):
    Path(*["a"] * (MAX_FOLDER_DEPTH + 1)).mkdir(parents=True)
    assert cli("solve", "a", "--json").record["error"]["code"] == "too_large"


def test_a_long_list_comes_out_in_order():
    puzzles, solutions = zip(*(puzzle(seed % 7) for seed in range(450)), strict=True)
    run = run_process("solve", "-", "--jobs", 2, input="\n".join(puzzles))
    assert (run.status, tuple(run.out.split())) == (0, solutions)


def test_one_puzzle_of_a_list(cli):
    listed = f"{PUZZLE}\n{MISPRINT}"
    assert cli("read", "-", "--grid", "2", "--format", "line", stdin=listed).out == MISPRINT + "\n"
    assert cli("read", "-", "--grid", "3", stdin=listed).status == 5


def test_a_list_names_its_overlays_apart_from_its_results(cli):
    listed = f"{PUZZLE}\n{IN_PROGRESS}"
    run = cli("solve", "-", "-o", "out/", stdin=listed)
    named = [Path(line.partition("Overlay: ")[2]) for line in run.err.splitlines() if "Overlay: " in line]
    assert len(named) == 2 and set(named) == set(Path("out").iterdir())
    assert run.out == cli("solve", "-", stdin=listed).out


@pytest.mark.parametrize(
    "name", ["20240526_174204.txt", "Screenshot_2024-05-26-17-42-04-123_com.example.sudoku.txt", "#2 1 2 3 4 5 6 7.txt"]
)
def test_saved_reports_read_back_whatever_their_files_are_called(cli, name):
    Path(name).write_text(IN_PROGRESS)
    reports = cli("check", name, name, "-o", "out/", "--jobs", "1").out
    run = cli("check", "-", "--json", "--jobs", "1", stdin=reports)
    assert [(record.get("givens"), record.get("mistakes")) for record in run.records] == [(PUZZLE, ["r9c9"])] * 2


@pytest.fixture
def long_run(tmp_path):
    (tmp_path / "list.sdm").write_text(f"{PUZZLE}\n" * 200_000)
    command = [*COMMAND, "solve", tmp_path / "list.sdm", "--jobs", "2"]
    with start_job(command, tmp_path) as process:
        process.stdout.readline()
        yield process


def test_ctrl_c_ends_cleanly(long_run):
    os.killpg(long_run.pid, signal.SIGINT)
    _, err = long_run.communicate(timeout=60)
    assert long_run.returncode == 130 and err.startswith("Interrupted") and err.count("\n") == 1


def test_a_closed_pipe_ends_silently(long_run):
    long_run.stdout.close()
    assert (long_run.stderr.read(), long_run.wait(60)) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, PUZZLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 7 and "No space left" in done.stderr and done.stderr.count("\n") == 1


def test_a_full_disk_leaves_the_earlier_overlay_whole(cli, monkeypatch):
    Path("newspaper.solved.jpg").write_text("earlier")

    def half_written(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half_written)
    assert cli(NEWSPAPER, "--json").record["error"]["code"] == "cannot_write"
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


@pytest.mark.parametrize("command", ["check", "hint"])
def test_the_lines_for_a_list_keep_its_entries(cli, command):
    lines = cli(command, "-", stdin=f"{IN_PROGRESS}\n{PUZZLE}").out
    records = cli("check", "-", "--json", "--jobs", "1", stdin=lines).records
    assert [(record["givens"], record["mistakes"]) for record in records] == [(PUZZLE, ["r9c9"]), (PUZZLE, [])]


def test_a_folder_is_searched_without_the_file_that_takes_the_results(tmp_path):
    (tmp_path / "a.txt").write_text(PUZZLE)
    with (tmp_path / "z.txt").open("w") as results:
        command = [*COMMAND, "read", ".", "--format", "line", "--jobs", "1"]
        subprocess.run(command, cwd=tmp_path, stdout=results, check=True, timeout=120)
    assert (tmp_path / "z.txt").read_text().split() == [PUZZLE]


@pytest.mark.parametrize(
    ("name", "form", "encoding"),
    [("monday.json", "json", "utf-8"), ("saved/monday.json", "json", "utf-16"), ("all.csv", "table", "utf-8-sig")],
)
def test_a_folder_counts_a_photo_once_although_its_results_are_saved_there(cli, name, form, encoding):
    Path("trip/saved").mkdir(parents=True)
    shutil.copy(NEWSPAPER, "trip/a.jpg")
    Path("trip", name).write_text(cli("read", "trip/a.jpg", "--format", form).out, encoding)
    Path("trip").rename("holiday")
    run = cli("read", "holiday", "--json", "--jobs", "1")
    assert [Path(record["source"]).name for record in run.records] == ["a.jpg"]
    assert f"{Path(name).name}, which holds earlier results" in run.err
    Path("holiday/a.jpg").unlink()
    assert Path(cli("read", "holiday", "--json").record["source"]).name == Path(name).name


@pytest.mark.parametrize(("name", "form"), [("all.json", "json"), ("all.csv", "table")])
def test_the_saved_results_of_a_mixed_folder_are_passed_over_too(cli, name, form):
    Path("trip").mkdir()
    shutil.copy(NEWSPAPER, "trip/a.jpg")
    Path("trip/b.txt").write_text(PUZZLE)
    Path("trip/c.txt").write_text("Buy milk.")
    Path("trip", name).write_text(cli("read", "trip", "--format", form, "--jobs", "1").out)
    Path("trip/c.txt").unlink()
    run = cli("read", "trip", "--json", "--jobs", "1")
    assert (run.status, [Path(record["source"]).name for record in run.records]) == (0, ["a.jpg", "b.txt"])
    Path("trip/b.txt").unlink()
    assert PUZZLE in cli("read", "trip", "--format", "line", "--jobs", "1").out


def test_a_folder_reads_records_that_are_not_all_of_its_pictures(cli):
    Path("trip").mkdir()
    shutil.copy(NEWSPAPER, "trip/a.jpg")
    Path("trip/both.json").write_text(cli("read", "trip/a.jpg", PUZZLE, "--json", "--jobs", "1").out)
    assert len(cli("read", "trip", "--json", "--jobs", "1").records) == 3


def test_a_folder_reads_saved_results_to_which_a_puzzle_was_added(cli):
    Path("trip").mkdir()
    shutil.copy(NEWSPAPER, "trip/a.jpg")
    Path("trip/both.json").write_text(cli("read", "trip/a.jpg", "--json").out + f'"{PUZZLE}"\n')
    assert PUZZLE in cli("read", "trip", "--format", "line", "--jobs", "1").out


def test_a_folder_names_the_readable_files_that_it_passes_over(cli, tmp_path):
    (tmp_path / "a.txt").write_text(PUZZLE)
    (tmp_path / "b.opensudoku").write_text(f'<opensudoku><game data="{PUZZLE.replace(".", "0")}"/></opensudoku>')
    (tmp_path / "clip.mov").write_bytes(b"\0\0\0\x14ftypqt  " + bytes(40))
    (tmp_path / "old.jsonl").write_text("{}")
    (tmp_path / "notes.docx").write_bytes(b"other")
    run = cli("read", tmp_path, "--format", "line", "--jobs", "1")
    assert run.out.split() == [PUZZLE, PUZZLE] and run.status == 0
    assert "clip.mov" in run.err and "old.jsonl" in run.err and "notes.docx" not in run.err


@pytest.mark.parametrize(
    ("arguments", "mode", "status", "records"),
    [
        ([PUZZLE, "game.json"], "w", 6, 2),
        ([PUZZLE, "--since", "game.json"], "w", 6, 0),
        ([PUZZLE, "--since", "game.json"], "a", 0, 2),
    ],
)
def test_a_named_file_that_takes_the_results(cli, tmp_path, arguments, mode, status, records):
    game = tmp_path / "game.json"
    game.write_text(cli("read", PUZZLE, "--json").out)
    with game.open(mode) as results:
        command = [*COMMAND, "read", *arguments, "--json", "--jobs", "1"]
        done = subprocess.run(command, cwd=tmp_path, stdout=results, stderr=subprocess.PIPE, text=True, timeout=120)
    assert (done.returncode, len(game.read_text().splitlines())) == (status, records)
    assert ("this very file" in done.stderr) == bool(status)
