// A puzzle that is open: its work, what is being asked about it, and Python's latest reply.

import { Asker } from "./asker.js";
import { readPosition, reviseMarks } from "./candidates.js";
import { announce } from "./dom.js";
import { getFigure } from "./figure.js";
import { getLayout } from "./layout.js";
import { NOT_SAVED, describeUndoOrRedo } from "./speech.js";
import { isUnsaved, saveWork } from "./store.js";
import { addAct, getEvidence, getOrigin, getShape, listCellsOf, readCells, readCellsWithoutMoves } from "./work.js";

/** @import {Act, Arrival, Doubt, Kind, OpenHint, Question, Reply, Source, Work} from "./types.js" */

/** @type {Question} */
export const LOOK = { ask: "look" };
/** The marks of mistakes, doubts and repairs. They stay on the board while the next reply is awaited. */
const LASTING_SHAPES = ["ring", "dashed", "corner"];

export class Session {
  /** @type {Reply | null} */
  reply = null;
  /** The latest question, and the one that `reply` answers. */
  question = LOOK;
  answered = LOOK;
  /** @type {OpenHint | null} The hint on show, which outlasts the player's moves. */
  hint = null;
  /** @type {{cells: Set<number>, sum: string}} The cells that are picked in a draft, and the sum typed for them. */
  pick = { cells: new Set(), sum: "" };
  /** @type {Arrival | null} What is told, until the next act or question, of a puzzle that was recognised. */
  arrival = null;
  /** Whether the cursor has not been moved since the last answer. */
  isCursorUnmoved = false;
  /** @type {number | null} */
  selected = null;
  /** @type {number | null} The cell in which a clue or a blank was typed last, unless the cursor has moved since. */
  justTyped = null;
  /** @type {number | null} The cell that Undo has just changed. If it is in doubt again, a review goes back to it. */
  justUndone = null;
  /**
   * In "fix" and "review" a digit corrects the puzzle. In "play" it is a move.
   *
   * @type {"play" | "fix" | "review"}
   */
  mode = "play";
  /**
   * Whose digit a correction puts in a blank of a photo. After a first guess, only the user sets it.
   *
   * @type {Kind | null}
   */
  kind = null;
  isNoting = false;
  /** @type {Set<string>} The doubts that have been answered or skipped in this review. */
  passed = new Set();
  /** A remark on the last thing that the user tried. */
  notice = "";
  /** Why there is no reply, if there is none. */
  failure = "";
  /** Whether the work or the question has changed since the reply. */
  isStale = true;
  isSlow = false;
  isClosed = false;
  /** While the work is another tab's, saving this copy of it could undo what that tab has done since. */
  isFollowing = false;

  #asker = new Asker(this);
  #wasUnsaved = false;

  /**
   * @param {Work} work
   * @param {Source | undefined} source
   * @param {(session: Session) => void} render is called after every change.
   */
  constructor(work, source, render) {
    this.work = work;
    this.source = source;
    this.sourceRef = getOrigin(work).source;
    this.puzzle = this.sourceRef ? source?.puzzles[this.sourceRef.index] : undefined;
    this.figure = getFigure(work.record);
    this.cells = readCells(work);
    this.render = () => render(this);
    if (work.cursor) this.selected = this.figure.find(work.cursor);
    if (work.isTyping) {
      const last = this.cells.length - 1;
      this.mode = "fix";
      this.selected ??= Math.min(this.cells.findLastIndex((cell) => cell.digit) + 1, last);
      const act = work.acts[work.done - 1];
      if (this.selected === last && act?.kind === "correction" && act.typedAt === this.name(last))
        this.justTyped = last;
    }
  }

  /** Whether digits go in as clues, with a cursor that advances. */
  get isTyping() {
    return this.mode === "fix" && !this.photo;
  }

  /** The cells that the keys act on. While a photo's reading is being corrected, the moves are left out. */
  get editedCells() {
    return this.mode === "fix" && this.photo ? readCellsWithoutMoves(this.work) : this.cells;
  }

  /** Whether a reload would lose some of the work, or its photo. */
  get isUnsaved() {
    return isUnsaved(this.work);
  }

  get photo() {
    return this.puzzle?.photo ?? null;
  }

  get showsPhoto() {
    return this.photo !== null && this.work.view === "photo";
  }

  get evidence() {
    return getEvidence(this.work, this.puzzle);
  }

  /** The layout on show, which may be a draft. */
  get layout() {
    const { draft } = this.work;
    return getLayout(draft ? draft.shapes[draft.done] : getShape(this.work), this.figure);
  }

  /** The doubt that is being put to the user. */
  get doubt() {
    if (this.mode !== "review" || this.work.draft) return undefined;
    const open = this.listOpenDoubts();
    return open.find((doubt) => doubt.cell === this.selected) ?? open[0];
  }

  listOpenDoubts() {
    return (this.reply?.doubts ?? []).filter((doubt) => !this.passed.has(identifyDoubt(doubt)));
  }

  /**
   * Return the cell as a correction finds it: with the paper's digit if it has one, and else with what was played.
   *
   * @param {number} cell
   */
  getCellToCorrect(cell) {
    const onPaper = this.editedCells[cell];
    return onPaper.digit ? onPaper : this.cells[cell];
  }

  /** @param {number} cell */
  name(cell) {
    return this.figure.name(cell);
  }

  /** @param {number} cell */
  moveCursor(cell) {
    this.selected = cell;
    this.isCursorUnmoved = false;
    this.justTyped = null;
    this.work.cursor = this.name(cell);
  }

  /** @param {Session["mode"]} mode */
  setMode(mode) {
    this.mode = mode;
    this.isNoting = false;
    this.justTyped = null;
    if (this.work.isTyping !== this.isTyping) {
      this.work.isTyping = this.isTyping;
      this.save();
    }
  }

  /**
   * Tell the user something, without changing anything.
   *
   * @param {string} words
   */
  remark(words) {
    this.notice = words;
    announce(words);
    this.render();
  }

  /**
   * Do something that can be undone.
   *
   * @param {Act} act
   * @param {string} words
   * @param {Question} [question]
   */
  perform(act, words, question = LOOK) {
    if (act.kind === "correction") act.cells = reviseMarks(readPosition(this.work), act);
    addAct(this.work, act);
    this.#showAct(act, words, question);
  }

  /**
   * Return the act that would be undone, or with a `direction` of 1 redone.
   *
   * @param {-1 | 1} direction
   * @returns {Act | undefined}
   */
  getNextAct(direction) {
    return this.work.acts[direction < 0 ? this.work.done - 1 : this.work.done];
  }

  /**
   * Undo one act, or with a `direction` of 1 redo one, and go to the cell concerned.
   *
   * @param {-1 | 1} direction
   */
  undoOrRedo(direction) {
    const act = this.getNextAct(direction);
    if (!act) return;
    this.work.done += direction;
    this.passed.clear();
    const names = listCellsOf(act);
    if (names.length) this.moveCursor(this.figure.find(names[0]));
    if (direction > 0 && this.isTyping && act.kind === "correction" && act.typedAt) this.advanceCursor();
    this.#showAct(act, describeUndoOrRedo(act, direction), LOOK);
    if (direction < 0 && names.length) this.justUndone = this.figure.find(names[0]);
  }

  /** Move on from a cell in which a clue or a blank has been typed. */
  advanceCursor() {
    const typed = this.selected ?? 0;
    this.moveCursor(Math.min(typed + 1, this.cells.length - 1));
    this.justTyped = typed;
  }

  /**
   * Take over the work as another tab has left it.
   *
   * @param {Work} work
   */
  adopt(work) {
    this.work = work;
    this.cells = readCells(work);
    this.isFollowing = true;
    if (!this.photo && work.isTyping !== this.isTyping) this.mode = work.isTyping ? "fix" : "play";
    this.ask(LOOK);
  }

  /** Let no late reply be saved or spoken. By then the work may have been opened again, or forgotten. */
  close() {
    this.isClosed = true;
  }

  /**
   * Ask Python a question, and show that its reply is awaited.
   *
   * @param {Question} question
   */
  ask(question, keepsHint = question.ask === "hint") {
    if (!keepsHint) this.hint = null;
    // Digits that were given away must go even if no reply comes.
    if (["solve", "hint"].includes(this.answered.ask)) this.#takeAnswerOffBoard();
    this.arrival = null;
    this.justUndone = null;
    this.question = question;
    this.notice = "";
    this.isStale = true;
    this.render();
    this.#asker.send();
  }

  async save() {
    this.isFollowing = false;
    this.work.savedAt = Date.now();
    await saveWork(this.work);
    if (this.isUnsaved === this.#wasUnsaved || this.isClosed) return;
    this.#wasUnsaved = this.isUnsaved;
    announce(this.isUnsaved ? NOT_SAVED : "Your work is stored again.");
    this.render();
  }

  /** Move on to the doubt that is next, or back to play if there is none. */
  continueReview() {
    const doubt = this.doubt;
    if (doubt) this.moveCursor(doubt.cell);
    else if (this.mode === "review") this.mode = "play";
  }

  /**
   * Show and store an act that has been done, undone or redone, and then ask Python about the new position.
   *
   * @param {Act} act
   * @param {string} words
   * @param {Question} question
   */
  #showAct(act, words, question) {
    this.#takeAnswerOffBoard(listCellsOf(act));
    this.answered = LOOK;
    this.cells = readCells(this.work);
    // A hint stays open through moves until its cell is filled. One that has named no cell yet may be about any.
    const hinted = this.hint?.cell ? [this.cells[this.figure.find(this.hint.cell)]] : this.cells;
    announce(words);
    this.continueReview();
    this.save();
    this.ask(question, act.kind === "move" && hinted.some((cell) => !cell.digit));
  }

  /**
   * Remove the last reply's marks, except for the signs of mistakes, doubts and repairs on cells that are unchanged.
   *
   * @param {string[]} changed The names of the cells that have just been changed.
   */
  #takeAnswerOffBoard(changed = []) {
    if (!this.reply) return;
    const marks = this.reply.screen.marks.filter(
      (mark) => LASTING_SHAPES.includes(mark.shape) && !changed.includes(this.name(mark.cell ?? 0)),
    );
    this.reply = { ...this.reply, screen: { ...this.reply.screen, marks }, has_solution: false, is_won: false };
  }
}

/** @param {Doubt} doubt */
export function identifyDoubt(doubt) {
  return `${doubt.cell} ${doubt.reason}`;
}
