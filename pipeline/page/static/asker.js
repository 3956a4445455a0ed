// Sends a session's questions to Python, one at a time, and brings each reply or failure back into the session.

import { Failure, ask } from "./client.js";
import { announce } from "./dom.js";
import { replayActs } from "./replaying.js";
import {
  NO_ANSWER_YET,
  announceReply,
  describeOverridden,
  describeSideEffects,
  describeSpoilingClues,
} from "./speech.js";
import { listCorrections, readCells, removeCorrection, writeRequest } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Correction, PuzzleRecord, Question, Reply} from "./types.js" */

/** After this long without a reply, the last verdict gives way to a notice. */
const SLOW_MILLISECONDS = 4000;

export class Asker {
  #session;
  #isAsking = false;
  /** This counts the questions, so that a reply to any but the latest can be passed over. */
  #revision = 0;
  /** @type {number | null} The cell that was selected when the latest question was asked. */
  #selectedAtAsking = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Send the session's question. While one request is under way, only the latest question waits for its turn. */
  async send() {
    this.#selectedAtAsking = this.#session.selected;
    this.#revision++;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      for (let asked = -1; asked !== this.#revision && !this.#session.isClosed;) {
        asked = this.#revision;
        await this.#exchange();
      }
    } finally {
      this.#isAsking = false;
    }
  }

  /** Send the latest question, and take in the reply or the failure. */
  async #exchange() {
    const session = this.#session;
    const [revision, question] = [this.#revision, session.question];
    const correction = listCorrections(session.work).at(-1);
    const timer = setTimeout(() => this.#tellOfDelay(), SLOW_MILLISECONDS);
    let reply;
    try {
      reply = await ask(writeRequest(session.work, session.puzzle, question));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (session.isClosed) return;
      if (error.isRefusal && correction && !correction.record) this.#takeBack(correction, error.message);
      else if (revision === this.#revision || !error.isRefusal) this.#fail(error.message);
      return;
    } finally {
      clearTimeout(timer);
      session.isSlow = false;
    }
    if (session.isClosed) return;
    if (correction && !correction.record) this.#keepRecord(correction, reply.record);
    if (revision === this.#revision) this.#receive(reply, question);
  }

  #tellOfDelay() {
    const session = this.#session;
    if (session.isClosed || session.failure) return;
    session.isSlow = true;
    announce(NO_ANSWER_YET);
    session.render();
  }

  /**
   * Keep the record that Python has made of a correction, so that the puzzle opens the same without Python.
   *
   * @param {Correction} act
   * @param {PuzzleRecord} record
   */
  #keepRecord(act, record) {
    const session = this.#session;
    const [before, kindBefore] = [session.cells, session.layout.name];
    act.record = record;
    // Only the record tells what the correction has done to the cages, and to how other cells are read.
    replayActs(session.work, session.work.acts.indexOf(act));
    session.cells = readCells(session.work);
    const isNewKindUnasked = !act.rules && !act.drawn && session.layout.name !== kindBefore;
    const newKind = isNewKindUnasked ? session.layout.name : null;
    const sideEffects = describeSideEffects(before, session.cells, session.figure, newKind);
    if (sideEffects) session.remark(sideEffects);
    if (!session.isFollowing) session.save();
  }

  /** @param {Reply} reply @param {Question} question */
  #receive(reply, question) {
    const session = this.#session;
    const [before, doubtBefore] = [session.reply, session.doubt];
    if (question.ask === "check" || reply.is_won) this.#qualifyVerdict(reply);
    const spoiling = describeSpoilingClues(session);
    if (spoiling && !reply.is_won) reply.screen.sentences.splice(1, 0, [{ text: spoiling, cells: [] }]);
    Object.assign(session, { reply, answered: question, isStale: false, failure: "" });
    if (question.ask === "hint") session.hint = reply.hint && { ...reply.hint, question, screen: reply.screen };
    // A player who has picked a cell while waiting is about to write there, so the reply must not move the cursor.
    const mayMoveCursor = session.selected === this.#selectedAtAsking;
    if (mayMoveCursor && reply.hint?.cell) session.moveCursor(session.figure.find(reply.hint.cell));
    if (mayMoveCursor && question.ask !== "look") session.isCursorUnmoved = true;
    if (question.ask === "check" || question.ask === "hint") {
      session.work.rings = reply.rings;
      session.save();
    }
    const isUntouched = !before && !session.work.acts.length && session.mode === "play" && mayMoveCursor;
    if (isUntouched && reply.doubts.length) session.mode = "review";
    if (mayMoveCursor && session.doubt && session.justUndone !== null) session.moveCursor(session.justUndone);
    session.continueReview();
    announceReply(session, reply, before, doubtBefore);
    session.render();
  }

  /**
   * Keep a verdict on the moves from being taken for one on the paper. Python does not know which came first.
   *
   * @param {Reply} reply
   */
  #qualifyVerdict({ screen }) {
    const overridden = describeOverridden(this.#session.work, this.#session.puzzle);
    const text = `${overridden} The check is of what you have here.`;
    if (overridden) screen.sentences.splice(1, 0, [{ text, cells: [] }]);
  }

  /**
   * Drop a correction that Python has refused, so that the page and its answers agree.
   *
   * @param {Correction} act
   * @param {string} why
   */
  #takeBack(act, why) {
    const session = this.#session;
    const index = session.work.acts.indexOf(act);
    removeCorrection(session.work, act);
    replayActs(session.work, index);
    session.cells = readCells(session.work);
    session.save();
    session.ask(session.question);
    session.remark(`That was not changed. ${why}`);
  }

  /** @param {string} why */
  #fail(why) {
    const session = this.#session;
    if (why !== session.failure || session.question.ask !== "look") announce(why);
    session.failure = why;
    session.render();
  }
}
