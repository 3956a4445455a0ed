"""Following a grid, and a video as an input."""

import io
import json
import struct
from copy import deepcopy
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.filming import RATE, film, print_puzzle
from benchmarks.truth import Truth
from models.training.synthetic.chance import Chance
from sudokulens.inputs import limits
from sudokulens.inputs.clips import Clip, open_frames
from sudokulens.outputs.clips import encode_clip
from sudokulens.page.game.live import LiveView
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.detection.tracking import Template
from sudokulens.reading.options import ScanOptions
from sudokulens.result import get_backdrop
from sudokulens.scan import decode_again
from sudokulens.sources.video.guidance import Guidance, guide
from sudokulens.sources.video.watching import Watcher
from tests.page import killers
from tests.support import BLANK, NEWSPAPER, PUZZLE, SOLUTION, puzzle, run_process, with_cells

SIDE = 480
OTHER = puzzle(1)[0]
LOOK_ALIKE = PUZZLE.translate(str.maketrans("3856", "8365"))
NEAR_TWINS = {
    "an 8 for a 3": with_cells(PUZZLE, r2c8=8),
    "a clue less": with_cells(PUZZLE, r1c7="."),
    "a clue more": with_cells(PUZZLE, r1c1=4),
}


@cache
def page_of(givens):
    return print_puzzle(Chance("page"), Truth(givens))


@cache
def shots_of(givens, count=12, mishap="none"):
    return list(film(Chance("path"), *page_of(givens), count, mishap, SIDE))


def frames_of(*arguments):
    return [frame for frame, _ in shots_of(*arguments)]


@cache
def swapping_clip():
    """One puzzle, cut to another in the very same place, and back."""
    return encode_clip(frames_of(PUZZLE)[:6] + frames_of(OTHER)[6:] + frames_of(PUZZLE)[::-1][:6], RATE)


def grey(frame):
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)


def start_following(givens):
    frame, crossings = shots_of(givens)[0]
    mesh = Mesh(crossings, (SIDE, SIDE))
    return Template(grey(frame), mesh), mesh


@pytest.mark.parametrize("mishap", ["none", "glare", "finger"])
def test_a_grid_is_followed_without_drift(mishap):
    template, mesh = start_following(PUZZLE)
    shots = shots_of(PUZZLE, 12, mishap)
    for frame, crossings in (shots + shots[::-1]) * 3:
        mesh = template.match(grey(frame), mesh).mesh
        assert np.abs(mesh.points - crossings).max() < 0.1 * mesh.cell_size


def test_a_jump_of_a_whole_cell_is_not_taken_for_standing_still():
    template, mesh = start_following(PUZZLE)
    found = template.match(grey(frames_of(PUZZLE)[0]), mesh.shifted(1, -1)).mesh
    assert np.abs(found.points - mesh.points).max() < 0.1 * mesh.cell_size


@pytest.mark.parametrize("givens", [OTHER, LOOK_ALIKE, BLANK])
def test_another_puzzle_in_the_same_place_is_not_followed(givens):
    template, mesh = start_following(PUZZLE)
    assert template.match(grey(shots_of(givens, 1)[0][0]), mesh) is None


def test_a_video_gives_each_puzzle_once_and_draws_each_answer_on_its_own_paper(cli, tmp_path):
    (tmp_path / "clip.mp4").write_bytes(swapping_clip())
    run = cli("solve", "clip.mp4", "--json", "-o", "out.mp4")
    told = [(each["givens"], each["grid"], each["grids"], each["overlay"]) for each in run.records]
    assert (run.status, told) == (0, [(PUZZLE, 1, 2, "out.mp4"), (OTHER, 2, 2, "out.mp4")])
    assert 6 / RATE <= run.records[1]["time"] < 12 / RATE

    with open_frames(Clip(tmp_path / "out.mp4")) as frames:
        drawn = list(frames)
    assert len(drawn) == 18
    for index, givens in [(3, PUZZLE), (6, None), (11, OTHER)]:
        centres = Mesh(shots_of(PUZZLE)[index][1], (SIDE, SIDE)).centres.astype(int)
        greenness = drawn[index][..., 1].astype(int) - drawn[index][..., 2]
        is_green = [(greenness[y - 10 : y + 10, x - 10 : x + 10] > 50).sum() > 20 for x, y in centres]
        if givens:
            assert is_green == [mark == "." for mark in givens]
        else:
            assert not any(green and mark != "." for green, mark in zip(is_green, OTHER, strict=True))


def test_a_puzzle_that_differs_in_one_clue_is_another_and_never_gets_the_first_ones_answer():
    twin = with_cells(PUZZLE, r1c7=8)
    frames = frames_of(PUZZLE)[:8] + (frames_of(twin)[8:] + frames_of(twin)[::-1] + frames_of(twin))
    first, second = sudokulens.read_all(encode_clip(frames, RATE))
    assert (str(first.givens), str(second.givens)) == (PUZZLE, twin)
    assert max(get_backdrop(first).footage.trail) < 8 <= min(get_backdrop(second).footage.trail)


def film_game(**entries):
    """Return frames of PUZZLE with some entries, which follow one path whatever those are."""
    page = print_puzzle(Chance("game"), Truth(PUZZLE, with_cells(BLANK, **entries)))
    return [frame for frame, _ in film(Chance("path"), *page, 8, side=SIDE)]


def test_an_entry_that_is_changed_just_before_the_clip_ends_is_not_passed_as_right():
    right, wrong = film_game(r1c1=8, r1c2=3), film_game(r1c1=8, r1c2=7)
    result = sudokulens.check(encode_clip(right[:7] + wrong[7:8], RATE))
    assert result.verdict != "on_track" and "r1c2" in (*result.mistakes, *result.doubtful) and not result.repaired


def test_a_printed_solution_in_a_video_is_passed_over_and_none_of_its_digits_is_shown():
    result = sudokulens.check(encode_clip(film_game(r1c1=8, r1c2=7) + frames_of(SOLUTION), RATE))
    assert (str(result.givens), result.mistakes, result.grids) == (PUZZLE, ("r1c2",), 1)
    assert result.warnings == ("The video also shows a printed solution, which was passed over.",)


def test_glare_that_hides_clues_in_every_frame_does_no_harm():
    frames = frames_of(PUZZLE, 24, "glare")
    result = sudokulens.solve(io.BytesIO(encode_clip(frames, RATE)))
    assert (str(result.givens), result.doubtful, result.grids) == (PUZZLE, (), 1)
    assert result.picture().size == (SIDE, SIDE)


def test_a_video_that_was_filmed_upright_is_read_as_a_player_shows_it():
    content = encode_clip([np.ascontiguousarray(np.rot90(frame[:-32])) for frame in frames_of(PUZZLE)[:2]], RATE)
    matrix = content.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    result = sudokulens.read(content[:matrix] + quarter_turn + content[matrix + 36 :])
    expected = Mesh(shots_of(PUZZLE)[0][1], (SIDE, SIDE)).corners
    assert str(result.givens) == PUZZLE and np.abs(result.corners - expected).max() < 8


def test_a_damaged_video_gets_one_message(tmp_path):
    (tmp_path / "cut.mp4").write_bytes(swapping_clip()[:5000])
    run = run_process("solve", tmp_path / "cut.mp4")
    assert run.status == 6 and run.err.count("\n") == 1 and "Save it again as MP4" in run.err


def test_videos_that_cannot_be_answered_are_refused(cli, tmp_path, monkeypatch):
    (tmp_path / "wall.mp4").write_bytes(encode_clip([np.full((320, 320, 3), 200, np.uint8)] * 3, RATE))
    assert (run := cli("wall.mp4")).status == 5 and "No frame of the video" in run.err
    assert (run := cli("wall.mp4", "-o", "wall.mp4")).status == 7 and "never overwritten" in run.err
    assert (run := cli(NEWSPAPER, "-o", "photo.mp4")).status == 7 and "Only a video's overlay" in run.err
    monkeypatch.setattr(limits, "MAX_VIDEO_FRAMES", 2)
    assert (run := cli("wall.mp4")).status == 6 and "Trim it" in run.err


def test_a_refused_grid_beside_a_puzzle_is_told_of(monkeypatch):
    def refuse_the_other(evidence, reading, *arguments, **keywords):
        return None if str(reading.board) == PUZZLE else sudokulens.NoGridError("It has arrows.")

    monkeypatch.setattr("sudokulens.reading.decoding.refusals.find_refusal", refuse_the_other)
    (result,) = sudokulens.read_all(encode_clip(frames_of(PUZZLE)[:1] + frames_of(OTHER), RATE))
    assert result.warnings == ("Some frames show a grid that was left out. It has arrows.",)


def watch(frames):
    watcher, words = Watcher(ScanOptions()), []
    for index, frame in enumerate(frames):
        watcher.follow(frame, index / RATE)
        if watcher.wants_reading(index / RATE):
            watcher.read(frame, index / RATE)
        words.append(guide(next(iter(watcher.in_sight), None), watcher.refusal, frame))
    return words


def test_one_frame_is_never_enough_to_be_sure():
    words = watch(frames_of(PUZZLE))
    assert (words[0], words[-1]) == (Guidance.STILL, Guidance.SURE)


def test_a_slow_reading_is_not_repeated_for_a_long_time_unless_the_grid_changes():
    watcher, frame = Watcher(ScanOptions()), frames_of(PUZZLE)[0]
    for start in (0, 10):
        watcher.read(frame, start)
        watcher.follow(frame, start + 2)
        assert not watcher.wants_reading(start + 2)
    assert not watcher.wants_reading(51) and watcher.wants_reading(53)
    watcher.follow(shots_of(NEAR_TWINS["a clue more"])[0][0], 13)
    assert not watcher.wants_reading(19) and watcher.wants_reading(21)


def send_frame(view, action, frame, index):
    query = {"width": str(frame.shape[1]), "milliseconds": str(1000 * index // RATE)}
    return view.answer(action, query, cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA).tobytes())


def take_board(view):
    (taken,) = view.answer("take", {}, b"")["puzzles"]
    return sudokulens.Board.parse(json.dumps(taken["record"]))


def show_live(frames, view=None, first=0):
    """Return the board that the live view is sure of in each frame. The page draws an answer on no other."""
    view, reply, boards = view or LiveView(), {"wants_reading": not first}, []
    for index, frame in enumerate(frames, first):
        reply = send_frame(view, "read" if reply["wants_reading"] else "follow", frame, index)
        boards.append(reply["grid"] and reply["grid"]["sure_of"])
    return boards


@cache
def make_sure_view():
    """Return a view that has become sure of PUZZLE in its first eight frames. Change only a copy of it."""
    view = LiveView()
    assert show_live(frames_of(PUZZLE)[:8], view)[-1] == PUZZLE
    return view


def show_live_once_sure(frames):
    return show_live(frames, deepcopy(make_sure_view()), first=8)


@pytest.mark.parametrize("twin", NEAR_TWINS.values(), ids=NEAR_TWINS)
def test_the_live_view_drops_its_answer_in_the_very_frame_in_which_one_cell_changes(twin):
    later = frames_of(twin)[8:] + frames_of(twin)[:7:-1]
    assert PUZZLE not in str(show_live_once_sure(later))


def test_the_live_view_tells_two_killers_without_clues_apart():
    view, first, second = LiveView(), killers.film_killer(killers.FIRST), killers.film_killer(killers.OTHER_SUMS)
    boards = show_live(first[:8] + second[8:] + second[:5:-1], view)
    assert boards[7] and boards[-1] and boards[7] not in boards[8:]
    assert take_board(view) == sudokulens.Board(layout=killers.OTHER_SUMS)


def test_a_frame_with_one_other_cage_ends_the_answer_and_is_what_is_taken():
    view = LiveView()
    for index, frame in enumerate(killers.film_killer(killers.FIRST)[:3]):
        reply = send_frame(view, "read", frame, index)
    assert reply["grid"]["sure_of"]
    assert send_frame(view, "read", killers.film_killer(killers.NEAR_TWIN)[3], 3)["grid"]["sure_of"] is None
    assert take_board(view).layout == killers.NEAR_TWIN


def test_the_same_clues_under_other_rules_end_the_answer(monkeypatch):
    view, frames = deepcopy(make_sure_view()), frames_of(PUZZLE)
    monkeypatch.setattr(view._watcher, "_options", ScanOptions(rules=("diagonal",)))
    monkeypatch.setattr("sudokulens.sources.video.track.decode_again", lambda scan, *_: decode_again(scan, (), ()))
    grid = send_frame(view, "read", frames[8], 8)["grid"]
    assert (grid["sure_of"], grid["is_rechecking"], take_board(view).layout.rules) == (None, False, ("diagonal",))


def test_a_suspected_change_is_rechecked_but_a_grid_that_was_lost_is_not_vouched_for():
    view, frames = deepcopy(make_sure_view()), frames_of(PUZZLE)
    grid = send_frame(view, "follow", frames_of(NEAR_TWINS["a clue more"])[8], 8)["grid"]
    assert (grid["sure_of"], grid["is_rechecking"]) == (None, True)
    send_frame(view, "follow", np.full_like(frames[0], 200), 9)
    grid = send_frame(view, "follow", frames_of(PUZZLE, 12, "finger")[9], 10)["grid"]
    assert (grid["sure_of"], grid["is_rechecking"]) == (None, False)


def test_a_doubt_that_has_been_shown_does_not_come_and_go():
    view = deepcopy(make_sure_view())
    clear = view._sure
    doubtful = SimpleNamespace(
        reading=SimpleNamespace(board=clear.reading.board, doubts=[SimpleNamespace(cell="r1c1")])
    )
    shown = []
    for scan in (doubtful, clear, doubtful, clear, clear, clear):
        view._settle(scan, is_new=True)
        shown.append(view._sure is doubtful)
    assert shown == [True] * 5 + [False]


def test_the_last_puzzle_is_not_taken_once_a_grid_that_is_refused_has_followed_it(monkeypatch):
    view, wall = LiveView(), np.full((SIDE, SIDE, 3), 200, np.uint8)
    name = send_frame(view, "read", frames_of(PUZZLE)[0], 0)["puzzle"]
    assert name and send_frame(view, "read", wall, 1)["puzzle"] == name and str(take_board(view)) == PUZZLE

    refusal = sudokulens.NoGridError("It has arrows.")
    monkeypatch.setattr("sudokulens.reading.decoding.refusals.find_refusal", lambda *given, **named: refusal)
    assert send_frame(view, "read", frames_of(OTHER)[2], 2)["puzzle"] is None
    with pytest.raises(sudokulens.NoGridError):
        take_board(view)


def test_sharper_frames_of_the_last_puzzle_do_not_bring_its_answer_back():
    blurred = [cv2.GaussianBlur(frame, (0, 0), 1.3) for frame in frames_of(NEAR_TWINS["a clue more"])]
    assert PUZZLE not in str(show_live_once_sure(blurred[8:] + blurred[:7:-1]))


@pytest.mark.parametrize("mishap", ["glare", "finger"])
def test_the_live_view_keeps_its_answer_under_what_only_covers_cells(mishap):
    assert set(show_live_once_sure(frames_of(PUZZLE, 12, mishap)[8:])) == {PUZZLE}


def test_a_grid_that_was_lost_gets_its_answer_back_only_when_every_cell_has_been_seen():
    frames, wall = frames_of(PUZZLE), np.full((SIDE, SIDE, 3), 200, np.uint8)
    boards = show_live_once_sure([wall, frames_of(PUZZLE, 12, "finger")[8], *frames[9:]])
    assert (boards[0], boards[1], boards[-1]) == (None, None, PUZZLE)


def test_guidance_names_what_would_help():
    frame = frames_of(PUZZLE)[0]
    far = cv2.copyMakeBorder(cv2.resize(frame, None, fx=0.5, fy=0.5), *[120] * 4, cv2.BORDER_CONSTANT, value=(200,) * 3)
    cases = {
        Guidance.SEARCHING: np.full_like(frame, 200),
        Guidance.DARK: np.full_like(frame, 20),
        Guidance.CLOSER: far,
        Guidance.BACK: frame[: int(shots_of(PUZZLE)[0][1][-1, :, 1].mean()) - 25],
        Guidance.GLARE: frames_of(PUZZLE, 12, "glare")[6],
    }
    assert [watch([picture])[0] for picture in cases.values()] == list(cases)
