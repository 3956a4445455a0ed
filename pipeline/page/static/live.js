// The live view: the outline follows the grid, the picture is taken once Python is sure, and an answer can stay on the
// paper.

import { Camera } from "./camera.js";
import { Failure, ask, callLiveView } from "./client.js";
import { byId, find, onPress, showDialog } from "./dom.js";
import { getFigure } from "./figure.js";
import { getLayout } from "./layout.js";
import { choosePalette } from "./palette.js";
import { layOnPaper, rasterize } from "./picture.js";
import { readAloud } from "./speech.js";
import { makeId, readCells, startWork, writeRequest } from "./work.js";

/** @import {Opened, Point, Question} from "./types.js" */

/**
 * @typedef {{crossings: Point[][], sure_of: string | null, is_rechecking: boolean}} Grid
 * @typedef {{guidance: string, wants_reading: boolean, puzzle: string | null, grid: Grid | null}} Sight
 * @typedef {{question: Question | null, words: string, marks?: HTMLCanvasElement, time: number}} Verdict
 * @typedef {{puzzle: string, board: string, opened: Opened}} Shot
 */

const OUTLINE_COLOURS = { seen: "#ffc83d", sure: "#3ddc84" };
/** A screen reader is told guidance only once it has stood this long. */
const SETTLED_MILLISECONDS = 1200;
/** What was shown for a grid that was sure stays this long while the grid is being made sure of again. */
const HOLD_MILLISECONDS = 1500;
/** @type {Record<string, string>} */
const CAMERA_FAULTS = {
  NotAllowedError: "The camera is not allowed for this page. Allow it in the browser's settings, or choose a photo.",
  NotFoundError: "No camera was found. Choose a photo instead.",
};
const CAMERA_FAILED = "The camera cannot be used just now. Close other apps that use it, or choose a photo.";

/** @type {LiveView | null} */
let current = null;
/** @type {(opened: Opened) => unknown} */
let play;

/** @param {(opened: Opened) => unknown} startPlaying is given the picture that the user keeps. */
export function watchLiveView(startPlaying) {
  play = startPlaying;
  const dialog = find("live", HTMLDialogElement);
  dialog.addEventListener("close", () => dialog.open || current?.stop());
  onPress("live-check", () => current?.toggle({ ask: "check" }));
  onPress("live-solve", () => {
    if (current?.question?.ask === "solve") current.toggle({ ask: "solve" });
    else byId("live-confirm").hidden = false;
  });
  onPress("live-show", () => current?.toggle({ ask: "solve" }));
  onPress("live-cancel", () => (byId("live-confirm").hidden = true));
  onPress("live-keep", () => current?.keep());
  onPress("live-switch", () => current?.switchLens());
  onPress("live-torch", () => current?.toggleTorch());
  onPress("live-choose", () => {
    dialog.close();
    byId("library").click();
  });
}

export function openLiveView() {
  current?.stop();
  current = new LiveView();
  showDialog("live");
  current.run();
}

class LiveView {
  /**
   * What the user wants to see on the paper. It is dropped for another puzzle, which they may not want spoiled.
   * @type {Question | null}
   */
  question = null;

  #name = makeId();
  #camera = new Camera(find("live-video", HTMLVideoElement));
  #isOpen = true;
  /** Whether the user has asked to go on to the board, which waits for one more frame to be read. */
  #isKeeping = false;
  /** @type {Sight} */
  #sight = { guidance: "Starting the camera…", wants_reading: true, puzzle: null, grid: null };
  /** @type {Shot | null} */
  #shot = null;
  /** @type {{shot: Shot, question: Question, words: string, marks: HTMLCanvasElement} | null} */
  #answer = null;
  /**
   * What was last shown while the grid was sure, and when.
   * @type {Verdict | null}
   */
  #verdict = null;
  /** Whether the user has asked for the next lens, which is opened between two frames. */
  #isSwitching = false;
  #fault = "";
  #announcement = 0;

  async run() {
    byId("live-confirm").hidden = true;
    this.#render();
    try {
      await this.#camera.start().catch((error) => {
        throw new Failure("camera", CAMERA_FAULTS[error.name] ?? CAMERA_FAILED);
      });
      this.#sight.guidance = "Getting ready…";
      while (this.#isOpen) {
        this.#render();
        if (this.#isSwitching) await this.#camera.switchLens();
        this.#isSwitching = false;
        if (!this.#isOpen) return;
        if (this.#camera.hasEnded) throw new Failure("camera", CAMERA_FAILED);
        await this.#look().catch((error) => {
          // The site loses the frame that is under way when it replaces its reader, and the next one will do.
          if (error?.code !== "dropped") throw error;
        });
      }
    } catch (error) {
      this.#fail(error);
    } finally {
      callLiveView("stop", { view: this.#name }).catch(() => {});
    }
  }

  stop() {
    this.#isOpen = false;
    this.#camera.stop();
    clearTimeout(this.#announcement);
  }

  /** @param {Question} question */
  toggle(question) {
    if (!this.#shot) return;
    byId("live-confirm").hidden = true;
    this.question = question.ask === this.question?.ask ? null : question;
    this.#render();
  }

  switchLens() {
    this.#isSwitching = true;
  }

  async toggleTorch() {
    await this.#camera.toggleTorch();
    this.#render();
  }

  /** Go on to the board. The paper may have been changed since it was last read, so the next frame is read first. */
  keep() {
    if (!this.#shot && !this.#sight.grid) return;
    this.#isKeeping = true;
    if (this.#fault) this.#playOn();
    this.#render();
  }

  /** Play the picture that was taken if it is still of this puzzle, and else whatever has been seen of the grid. */
  async #playOn() {
    const [{ grid, puzzle }, shot] = [this.#sight, this.#shot];
    let opened;
    if (shot && (!grid || grid.sure_of === shot.board)) opened = shot.opened;
    else if (puzzle) opened = await callLiveView("take", { view: this.#name });
    this.#isKeeping = false;
    if (!opened || !this.#isOpen) return;
    this.stop();
    play(opened);
  }

  async #look() {
    const isKeeping = this.#isKeeping;
    const isReading = isKeeping || this.#sight.wants_reading;
    const frame = await this.#camera.grab(isReading);
    if (!frame || !this.#isOpen) return;
    const query = { view: this.#name, width: frame.width, milliseconds: Math.round(performance.now()) };
    this.#sight = await callLiveView(isReading ? "read" : "follow", query, frame.pixels);
    const { grid, puzzle } = this.#sight;
    // Once another grid has been seen, nothing of the last one may be painted, asked or played on.
    if (this.#shot && puzzle !== this.#shot.puzzle) {
      this.#shot = this.question = this.#verdict = null;
      byId("live-confirm").hidden = true;
    }
    if (puzzle && grid?.sure_of && grid.sure_of !== this.#shot?.board) {
      // If only the doubts have changed, the answer on show stays until the new one can take its place.
      if (!grid.is_rechecking) this.#render();
      this.#shot = { puzzle, board: grid.sure_of, opened: await callLiveView("take", { view: this.#name }) };
    }
    if (isKeeping) return this.#playOn();
    const [shot, question] = [this.#shot, this.question];
    if (shot && question && (shot !== this.#answer?.shot || question !== this.#answer.question)) {
      this.#answer = { shot, question, ...(await paintAnswer(shot.opened, question)) };
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#camera.stop();
    if (!(error instanceof Failure)) throw error;
    this.#fault = error.message;
    this.#sight.grid = this.#verdict = null;
    this.#render();
  }

  /**
   * Return the words and marks for a grid that is sure, or was a moment ago. One shaken frame then changes nothing.
   * Marks are kept only on a grid that has stayed in sight, and that no reading has contradicted.
   * @returns {Verdict | null}
   */
  #chooseVerdict() {
    const [{ grid, guidance }, shot, answer, { question }] = [this.#sight, this.#shot, this.#answer, this];
    // An answer is painted only on the very board that it was given for.
    if (shot && grid?.sure_of === shot.board) {
      const shown = answer?.shot === shot && answer.question === question ? answer : { words: guidance };
      return (this.#verdict = { ...shown, question, time: performance.now() });
    }
    const last = this.#verdict;
    if (last?.question !== question || performance.now() - last.time > HOLD_MILLISECONDS) return null;
    if (grid && !grid.is_rechecking) return (this.#verdict = null);
    return grid ? last : (this.#verdict = { ...last, marks: undefined });
  }

  #render() {
    if (!this.#isOpen) return;
    const [{ grid, guidance }, shot, verdict] = [this.#sight, this.#shot, this.#chooseVerdict()];
    this.#say(this.#fault || (this.#isKeeping ? "Taking the picture…" : verdict?.words || guidance));
    paintOverlay(this.#camera.video, grid, Boolean(verdict ?? grid?.sure_of), verdict?.marks);

    byId("live-switch").hidden = !this.#camera.hasOtherLenses || Boolean(this.#fault);
    byId("live-torch").hidden = !this.#camera.hasTorch || Boolean(this.#fault);
    byId("live-torch").setAttribute("aria-pressed", String(this.#camera.isTorchOn));
    const hasShot = shot !== null;
    byId("live").classList.toggle("has-fault", Boolean(this.#fault));
    for (const name of ["check", "solve"]) {
      byId(`live-${name}`).hidden = !hasShot || Boolean(this.#fault);
      byId(`live-${name}`).setAttribute("aria-pressed", String(this.question?.ask === name));
    }
    byId("live-choose").hidden = hasShot && !this.#fault;
    byId("live-keep").hidden = !hasShot && Boolean(this.#fault);
    byId("live-keep").setAttribute("aria-disabled", String(!hasShot && !grid));
    setText("live-keep", hasShot ? "Play on" : "Take picture");
  }

  /** @param {string} words */
  #say(words) {
    if (!setText("live-words", words)) return;
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => setText("live-announcer", words), SETTLED_MILLISECONDS);
  }
}

/**
 * Ask a question about a picture, and return its headline and its marks.
 * @param {Opened} opened
 * @param {Question} question
 */
async function paintAnswer({ puzzles: [puzzle] }, question) {
  const { record, photo } = puzzle;
  const work = startWork("", "", record, null);
  const { marks, sentences, tone } = (await ask(writeRequest(work, puzzle, question))).screen;
  const layout = getLayout(record, getFigure(record));
  const scene = { layout, cells: readCells(work), marks, palette: choosePalette(photo), photo };
  return { words: readAloud({ tone, marks, sentences: sentences.slice(0, 1) }), marks: await rasterize(scene) };
}

/**
 * @param {HTMLVideoElement} video
 * @param {Grid | null} grid
 * @param {boolean} isSure
 * @param {HTMLCanvasElement} [marks]
 */
function paintOverlay(video, grid, isSure, marks) {
  const canvas = find("live-overlay", HTMLCanvasElement);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // The canvas has the video's shape, so the style sheet fits both into the same place.
  const [across, down] = [video.videoWidth || 1, video.videoHeight || 1];
  const scale = Math.min(video.clientWidth / across, video.clientHeight / down) * Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(across * scale), Math.round(down * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  if (!grid) return;
  const rows = grid.crossings.map((row) => row.map(([x, y]) => /** @type {Point} */ ([x * width, y * height])));
  const last = rows.length - 1;
  const [right, left] = [rows[0].length - 1, 0].map((column) => rows.map((row) => row[column]));
  context.beginPath();
  for (const [x, y] of [...rows[0], ...right, ...rows[last].toReversed(), ...left.toReversed()]) context.lineTo(x, y);
  context.closePath();
  const strokeStyle = isSure ? OUTLINE_COLOURS.sure : OUTLINE_COLOURS.seen;
  Object.assign(context, { strokeStyle, lineWidth: Math.min(width, height) / 100, lineJoin: "round" });
  context.stroke();
  if (marks) layOnPaper(context, marks, rows);
}

/**
 * Change an element's text, and tell whether it was another.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent === text) return false;
  byId(id).textContent = text;
  return true;
}
