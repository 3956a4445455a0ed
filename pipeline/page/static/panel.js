// The panel beside the board: the verdict or the question, and the buttons that go with it.

import { describeScene, focusBoard, pointAt, renderBoard } from "./board.js";
import { ask, setMode } from "./commands.js";
import { describeDoubt, describeFixing, offerRules } from "./correcting.js";
import { button, byId, html, onPress, showDialog, update } from "./dom.js";
import { describeDraft } from "./draft-panel.js";
import { getScreen, listHintActions } from "./hinting.js";
import { startAfresh } from "./opening.js";
import { paintSwatch } from "./painter.js";
import { LOOK } from "./session.js";
import { showSharing } from "./sharing.js";
import { NOT_SAVED, NO_ANSWER_YET, RECOGNISED, countNoun } from "./speech.js";
import { showRules } from "./variants.js";

/** @import {Session} from "./session.js" */
/** @import {Arrival, Sentence} from "./types.js" */

/**
 * @typedef {(Element | false | null | undefined)[]} Elements
 * @typedef {{tone: string, picture?: Element | null, words: Elements, actions: Elements}} Panel
 */

let lastWords = "";

/** @param {Session} session */
export function renderPanel(session) {
  const { tone, picture, words, actions } = describePanel(session);
  const panel = byId("panel");
  panel.dataset.tone = tone;
  panel.setAttribute("aria-busy", String(session.isStale && !session.failure));
  update(byId("picture"), [picture]);
  const trouble = describeTrouble(session);
  const notice = session.notice || ((session.mode !== "play" || session.hint) && trouble);
  const notices = [session.isUnsaved && NOT_SAVED, notice].map((text) =>
    text ? html("p", { class: "notice" }, text) : null,
  );
  update(byId("words"), [...notices, ...words]);
  update(byId("actions"), actions, focusBoard);
  const text = byId("words").textContent ?? "";
  if (text !== lastWords) {
    byId("message").scrollTop = 0;
    // The button takes room from the words, so new ones are measured without it.
    byId("read-all").hidden = true;
    pointAt([]);
  }
  lastWords = text;
  byId("play").toggleAttribute("data-has-answer", mayTakeRoom(session));
  offerWholeMessage();
}

/**
 * Tell whether the message may take room from the board. An answer or a doubt may, and so may what is said of a puzzle
 * before its first move. While the player is picking cells, none moves under a finger.
 *
 * @param {Session} session
 */
function mayTakeRoom({ mode, hint, arrival, answered, reply, notice, work, doubt }) {
  if (mode !== "play") return Boolean(doubt);
  if (hint || arrival || answered.ask !== "look" || reply?.is_won) return true;
  return !work.draft && !notice && !work.acts.some((act) => act.kind === "move");
}

/** Let a message that is too long for the panel be read in a dialog. */
export function watchLongMessages() {
  new ResizeObserver(offerWholeMessage).observe(byId("panel"));
  onPress("read-all", () => {
    const paragraphs = [...byId("words").querySelectorAll("h2, p")].map((each) => html("p", {}, each.textContent));
    byId("whole-words").replaceChildren(...paragraphs);
    showDialog("whole-message");
  });
}

function offerWholeMessage() {
  const message = byId("message");
  // The dialog has only the sentences, so it is not offered when only the key to the marks is cut off.
  const last = [...byId("words").children].findLast((each) => each.matches("h2, p"));
  const bottom = last instanceof HTMLElement ? last.offsetTop + last.offsetHeight : 0;
  byId("read-all").hidden = bottom <= message.offsetTop + message.clientHeight + 2;
}

/** @param {Session} session */
function describeTrouble(session) {
  return session.failure || (session.isSlow ? NO_ANSWER_YET : "");
}

/**
 * Light up the cells of a name in a sentence while it is pointed at.
 *
 * @param {() => Session | null} getSession The pointer may leave a sentence because its puzzle was closed.
 */
export function watchMentions(getSession) {
  /** @param {EventTarget | null} target */
  const point = (target) => {
    const cells = target instanceof HTMLElement ? target.dataset.cells : undefined;
    pointAt(cells ? cells.split(",").map(Number) : []);
    const session = getSession();
    if (session) renderBoard(session);
  };
  byId("words").addEventListener("pointerover", (event) => point(event.target));
  byId("words").addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  byId("viewport").addEventListener("pointerdown", () => pointAt([]));
}

/** @param {Session} session @returns {Panel} */
function describePanel(session) {
  const { doubt, hint, work } = session;
  const [screen, trouble] = [getScreen(session), describeTrouble(session)];
  if (session.arrival) return describeArrival(session, session.arrival);
  if (work.draft) return describeDraft(session, work.draft);
  if (doubt) return describeDoubt(session, doubt);
  if (session.mode === "fix") return describeFixing(session);
  if (trouble && !hint) {
    const words = [html("h2", {}, trouble), html("p", {}, "Your work is kept, and you can play on.")];
    const retry = button("Try again", () => session.ask(session.question), { class: "primary" });
    return { tone: "waiting", words, actions: [session.failure ? retry : null, offerFixing(session)] };
  }
  if (!screen) return { tone: "opening", words: [html("h2", {}, "Opening the puzzle…")], actions: [] };
  const sentences = screen.sentences.map((sentence, index) => html(index ? "p" : "h2", {}, ...writeSentence(sentence)));
  const [headline, ...rest] = sentences;
  const clashes = hint ? (session.reply?.clashes ?? []).map((clash) => html("p", { class: "notice" }, clash)) : [];
  // The bar gives up its room to any further sentence, which would otherwise be cut off.
  const showsProgress = screen.tone === "plain" && !rest.length;
  const words = [...clashes, headline, showsProgress && drawProgress(session), ...rest, writeKey(session)];
  return { tone: screen.tone, words, actions: hint ? listHintActions(session, hint) : listActions(session) };
}

/** @param {Session} session @param {Arrival} arrival @returns {Panel} */
function describeArrival(session, { source, index, before, sentences }) {
  const keepApart = async () => {
    if (before) {
      session.close();
      Object.assign(session.work, before);
      await session.save();
    }
    await startAfresh(source, index);
  };
  const told = before ? sentences : ["This is your game as you left it."];
  const count = before ? (session.reply?.doubts.length ?? 0) : 0;
  const goOn = () => (count ? setMode(session, "review") : session.ask(LOOK));
  return {
    tone: "good",
    words: [html("h2", {}, RECOGNISED), ...told.map((sentence) => html("p", {}, sentence))],
    actions: [
      button("Start afresh", keepApart, { id: "start-afresh" }),
      button(count ? `Settle ${countNoun(count, "doubt")}` : "Carry on", goOn, { class: "primary" }),
    ],
  };
}

/** @param {Session} session */
function drawProgress({ cells }) {
  const open = cells.filter((cell) => cell.kind === "entry");
  const value = open.filter((cell) => cell.digit).length;
  return value > 0 && html("progress", { value, max: open.length, "aria-label": "Cells filled" });
}

/** @param {Sentence} sentence */
function writeSentence(sentence) {
  return sentence.map(({ text, cells }) =>
    cells.length ? html("span", { class: "mention", "data-cells": cells.join() }, text) : text,
  );
}

/**
 * Return a key to every kind of mark that is on the board.
 *
 * @param {Session} session
 */
function writeKey(session) {
  const { marks, palette } = describeScene(session);
  const samples = new Map(marks.filter((mark) => mark.meaning).map((mark) => [mark.meaning, mark]));
  const items = [...samples].map(([meaning, mark]) => html("li", {}, paintSwatch(mark, palette), meaning));
  return items.length > 0 && html("ul", { id: "key", "aria-label": "Key to the marks" }, ...items);
}

/** @param {Session} session @returns {Elements} */
function listActions(session) {
  const { reply, answered } = session;
  if (!reply) return [];
  const count = reply.doubts.length;
  const label = `Settle ${countNoun(count, "doubt")}`;
  const review = count > 0 && button(label, () => setMode(session, "review"), { class: "attention" });
  const save = button("Save picture", () => showSharing(session));
  if (reply.is_won) return [save, button("Another puzzle", () => byId("leave").click(), { class: "primary" })];
  if (reply.has_solution) return [review, button("Hide solution", () => ask(session, LOOK)), save];
  if (answered.ask === "solve" && reply.puzzle === "multiple") {
    return [review, button("Show one solution", () => ask(session, { ask: "solve", any: true })), offerFixing(session)];
  }
  if (reply.puzzle === "multiple") return [review, button("Rules", () => showRules(session)), offerFixing(session)];
  if (reply.puzzle !== "unique") return [review, offerRules(session), offerFixing(session)];
  if (answered.reveal === "count" && reply.screen.tone === "bad") {
    const where = button("Show where", () => ask(session, { ask: "check" }), { class: "primary" });
    return [where, review || offerCellCheck(session), offerFixing(session)];
  }
  const counting = button("Count mistakes", () => ask(session, { ask: "check", reveal: "count" }));
  return [review || counting, offerCellCheck(session), offerFixing(session)];
}

/** @param {Session} session */
function offerCellCheck(session) {
  const { selected, cells } = session;
  if (selected === null || !cells[selected].digit || cells[selected].kind === "given") {
    return button("Check a cell", () => session.remark("Pick one of your own digits first."));
  }
  const cell = session.name(selected);
  return button(`Check ${cell}`, () => ask(session, { ask: "check", cell }));
}

/** @param {Session} session */
function offerFixing(session) {
  return button(session.photo ? "Fix reading" : "Edit clues", () => setMode(session, "fix"));
}
