"""The live view, with a canvas for a camera."""

from base64 import b64encode
from functools import cache

import cv2
import numpy as np
from playwright.sync_api import expect

import sudokulens
from sudokulens.puzzle.layout import CLASSIC
from tests.support import BLANK, PUZZLE, SOLUTION, puzzle, shot, with_cells

SIDE = 560
FAKE_CAMERA = """side => {
  const canvas = Object.assign(document.createElement("canvas"), {width: side, height: side});
  const context = canvas.getContext("2d");
  window.scene = {image: new Image(), x: 0, goal: 0};
  setInterval(() => {
    scene.x += Math.max(-8, Math.min(8, scene.goal - scene.x));
    context.fillStyle = "#ccc";
    context.fillRect(0, 0, side, side);
    if (scene.image.naturalWidth) context.drawImage(scene.image, scene.x, 0);
  }, 150);
  navigator.mediaDevices.getUserMedia = async () => (window.stream = canvas.captureStream());
  navigator.mediaDevices.enumerateDevices = async () => [];
}"""
NEW_SCENE_SHOWN = """async () => {
  await scene.image.decode();
  const video = document.getElementById("live-video");
  for (let frame = 0; frame < 3; frame++) await new Promise(resolve => video.requestVideoFrameCallback(resolve));
}"""
PAINTED_CELLS = """([centres, reach]) => {
  const canvas = document.getElementById("live-overlay");
  // The outline is no mark, and may stray into a corner's cell. The faintest pixels have lost their colour.
  const isMark = (level, at, data) =>
    at % 4 === 3 && level > 32 && [61, 220, 132].some((own, index) => Math.abs(data[at - 3 + index] - own) > 12);
  const isPainted = ([x, y]) => canvas.getContext("2d")
    .getImageData((x - reach) * canvas.width, (y - reach) * canvas.height, 2 * reach * canvas.width,
                  2 * reach * canvas.height).data.some(isMark);
  return centres.flatMap((centre, cell) => isPainted(centre) ? [cell] : []);
}"""
PRESS_TWICE_WHEN_READY = """() => {
  const button = document.getElementById("live-keep");
  if (button.ariaDisabled === "true") return false;
  button.click();
  setTimeout(() => button.click(), 30);
  return true;
}"""
# Python's last reply is given again and again, with one spoiled now and then, and the page's clock stands still.
SPOIL_FRAMES = """async faults => {
  const [send, shown, canvas] = [fetch, [], document.getElementById("live-overlay")];
  const nextFrame = () => new Promise((resolve, reject) => {
    setTimeout(reject, 60_000, new Error("The page has stopped sending frames."));
    window.fetch = (...request) =>
      /live.(follow|read)/.test(request[0]) ? new Promise(answer => resolve({request, answer})) : send(...request);
  });
  let [next, sure] = [await nextFrame()];
  const reply = async sight => {
    const coming = nextFrame();
    next.answer(Response.json(sight));
    next = await coming;
  };
  while (!sure?.grid?.sure_of) await reply(sure = await (await send(...next.request)).json());
  const unsure = is_rechecking => ({...sure.grid, sure_of: null, is_rechecking});
  const grids = {suspected: unsure(true), lost: null, contradicted: unsure(false)};
  const now = performance.now();
  performance.now = () => now;
  for (const fault of faults) {
    await reply(sure);
    await reply({...sure, guidance: "Hold still", grid: grids[fault]});
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    // The outline is green or yellow, and only the ring is red.
    const isPainted = data.some((level, at) => at % 4 === 0 && level > 2 * data[at + 1] && data[at + 3] > 200);
    shown.push([document.getElementById("live-words").textContent, isPainted]);
  }
  return shown;
}"""
FAKE_LENSES = """() => {
  const open = navigator.mediaDevices.getUserMedia;
  const facing = {main: "environment", front: "user", busy: "environment", close: "environment"};
  window.asked = [];
  navigator.mediaDevices.enumerateDevices = async () => Object.keys(facing).map(deviceId =>
    ({kind: "videoinput", deviceId, getCapabilities: () => ({facingMode: [facing[deviceId]]})}));
  navigator.mediaDevices.getUserMedia = async ({video}) => {
    asked.push(video);
    const deviceId = video.deviceId?.exact ?? "main";
    if (deviceId === "busy" || window.stream?.active) throw new DOMException("", "NotReadableError");
    const opened = await open();
    Object.assign(window.track = opened.getTracks()[0], {
      getSettings: () => ({deviceId}),
      getCapabilities: () => ({torch: deviceId === "main"}),
      applyConstraints: async constraints => void asked.push(constraints),
    });
    return opened;
  };
}"""


@cache
def photograph(givens, entries=BLANK):
    return shot(givens, entries=entries, side=SIDE)


def point_at(user, taken):
    address = "data:image/png;base64," + b64encode(cv2.imencode(".png", taken.photo)[1]).decode()
    user.page.evaluate("address => { scene.image.src = address; }", address)


def start_camera(user, taken):
    user.page.evaluate(FAKE_CAMERA, SIDE)
    point_at(user, taken)
    user.click("Take a photo")
    expect(user.page.locator("#live-words")).to_have_text("Got it")


def expect_painted(user, taken, cells, shift=0, reach=0.2):
    """Wait until just these cells have paint within `reach` of their centres, which is counted in cells."""
    crossings = taken.crossings[0]
    centres = ((crossings[:-1, :-1] + crossings[1:, 1:]).reshape(-1, 2) / 2 + (shift, 0)) / SIDE
    side = np.linalg.norm(centres[40] - centres[41])
    user.page.wait_for_function(
        f"([place, cells]) => String(({PAINTED_CELLS})(place)) === String(cells)",
        arg=[[centres.tolist(), reach * side], cells],
        polling=200,
    )


def test_the_solution_stays_on_the_moving_paper_and_never_passes_to_another_puzzle(user):
    first, other = photograph(PUZZLE), photograph(puzzle(1)[0])
    blanks = [cell for cell, mark in enumerate(PUZZLE) if mark == "."]
    start_camera(user, first)
    user.click("Solve")
    expect_painted(user, first, [])
    user.click("Show solution")
    expect_painted(user, first, blanks)
    user.page.evaluate("scene.goal = 32")
    expect_painted(user, first, blanks, shift=32)

    point_at(user, other)
    expect_painted(user, other, [], shift=32)
    expect(user.page.locator("#live-solve")).to_have_attribute("aria-pressed", "false")
    expect(user.page.locator("#live-words")).to_have_text("Got it")
    expect_painted(user, other, [], shift=32)
    user.press("Play on")
    assert user.board() == puzzle(1)[0]
    assert not user.page.evaluate("stream.active")


def test_play_on_takes_the_puzzle_that_is_before_the_camera_and_only_once(user):
    start_camera(user, photograph(PUZZLE))
    # The frames are held up, so that the button is pressed before the view has seen the other puzzle.
    held = []
    user.page.route("**/live/*", lambda route: held.append(route))
    while not held:
        user.page.evaluate("new Promise(requestAnimationFrame)")
    point_at(user, photograph(puzzle(1)[0]))
    user.page.evaluate(NEW_SCENE_SHOWN)
    user.click("Play on")
    user.click("Play on")
    user.page.unroute_all()
    user.wait()
    assert user.board() == puzzle(1)[0] and len(user.stored()["works"]) == 1


def test_a_check_rings_the_mistake_shows_no_digit_and_outlasts_a_shaken_frame_but_no_contradiction(user):
    right = {name: SOLUTION[CLASSIC.cell_named(name)] for name in ("r1c2", "r2c1", "r9c9")}
    taken = photograph(PUZZLE, with_cells(BLANK, **right, r3c4=4))
    assert sudokulens.check(taken.photo).mistakes == ("r3c4",)
    start_camera(user, taken)
    user.click("Check")
    expect(user.page.locator("#live-words")).to_contain_text("r3c4")
    expect_painted(user, taken, [CLASSIC.cell_named("r3c4")], reach=0.33)
    expect_painted(user, taken, [])
    verdict = user.page.inner_text("#live-words")
    shown = user.page.evaluate(SPOIL_FRAMES, ["suspected", "lost", "contradicted"])
    assert shown == [[verdict, True], [verdict, False], ["Hold still", False]]


def test_take_picture_pressed_twice_gives_one_puzzle(user):
    user.page.evaluate(FAKE_CAMERA, SIDE)
    point_at(user, photograph(PUZZLE))
    user.click("Take a photo")
    user.page.wait_for_function(PRESS_TWICE_WHEN_READY, polling=50)
    user.wait()
    assert user.board() == PUZZLE and [len(work["acts"]) for work in user.stored()["works"]] == [0]


def test_the_camera_is_asked_for_close_focus_and_its_torch_and_other_back_lenses_are_offered(user):
    user.page.evaluate(FAKE_CAMERA, SIDE)
    user.page.evaluate(FAKE_LENSES)
    user.click("Take a photo")
    expect(user.page.locator("#live-words")).to_have_text("Point the camera at a sudoku")
    user.click("Torch")
    expect(user.page.locator("#live-torch")).to_have_attribute("aria-pressed", "true")
    user.click("Next lens")
    expect(user.page.locator("#live-torch")).to_be_hidden()
    user.click("Close")
    user.click("Take a photo")
    expect(user.page.locator("#live-switch")).to_be_visible()
    first, torch, *later = user.page.evaluate("localStorage.clear() ?? asked")
    assert (first["facingMode"], first["focusMode"]) == ("environment", "continuous")
    assert first["focusDistance"]["ideal"] <= 0.2 and torch == {"advanced": [{"torch": True}]}
    assert [each["deviceId"]["exact"] for each in later] == ["busy", "close", "close"]


def test_without_permission_it_offers_to_choose_a_photo(user):
    user.page.evaluate(
        "() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotAllowedError')); }"
    )
    user.click("Take a photo")
    expect(user.page.locator("#live-words")).to_contain_text("not allowed")
    with user.page.expect_file_chooser() as chooser:
        user.click("Choose a photo")
    assert chooser.value.element.get_attribute("capture") is None


def test_without_a_camera_stream_the_phones_own_camera_opens(user):
    user.page.evaluate("() => { delete Navigator.prototype.mediaDevices; }")
    with user.page.expect_file_chooser() as chooser:
        user.click("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
