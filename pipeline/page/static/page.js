// Starts the page, and shows whichever place the address names.

import { buildBoard, focusBoard, renderBoard, showAnswer } from "./board.js";
import { buildControls, renderControls, watchControls } from "./controls.js";
import { announce, byId, closeDialogs, find, onPress } from "./dom.js";
import { watchDragging } from "./dragging.js";
import { confirmForgetting, renderHome } from "./home.js";
import { pressKey } from "./keyboard.js";
import { hasChoices, showChoices, takeArrival, watchOpening } from "./opening.js";
import { prefersDark } from "./palette.js";
import { renderPanel, watchLongMessages, watchMentions } from "./panel.js";
import { clearPhoto } from "./photos.js";
import { getWorkId, goHome, watchPlace } from "./places.js";
import { watchPrinting } from "./printing.js";
import { LOOK, Session } from "./session.js";
import { JOIN_UNDONE, RECOGNISED } from "./speech.js";
import { hasUnsaved, loadSource, loadWork, watchOtherTabs } from "./store.js";
import { ignoreSecondTaps } from "./taps.js";
import { VERSION, getOrigin } from "./work.js";
import { watchGestures } from "./zoom.js";

/** @type {Session | null} */
let current = null;
/** This counts the changes of place, so that a puzzle which is slow to load is not shown after a later one. */
let latestTurn = 0;
let lastAnswered = LOOK;

/** Return the open puzzle, for the controls that show only while there is one. */
function getSession() {
  if (!current) throw new TypeError("No puzzle is open.");
  return current;
}

/** @param {Session} session */
function render(session) {
  if (session !== current) return;
  // Undo, Redo or another tab may have changed which photo the work rests on.
  if (getOrigin(session.work).source?.id !== session.sourceRef?.id) return void showPlace();
  renderPanel(session);
  // An answer may mark any part of the board, unless it is about one cell.
  const { answered } = session;
  if (answered !== lastAnswered && answered.ask !== "look" && !answered.cell) showAnswer(session);
  lastAnswered = answered;
  renderBoard(session);
  renderControls(session);
}

/** Show the start screen, or load and show the puzzle that the address names. */
async function showPlace() {
  const [turn, id] = [++latestTurn, getWorkId()];
  current?.close();
  if (id === null) return showHome();
  const work = await loadWork(id);
  const sourceRef = work && work.version <= VERSION ? getOrigin(work).source : null;
  const source = sourceRef ? await loadSource(sourceRef.id) : undefined;
  if (turn !== latestTurn) return;
  if (!work) return goHome("That puzzle is not saved in this browser.", { canReturn: false });
  if (work.version > VERSION) {
    return goHome("That puzzle was saved by a newer sudokulens. Upgrade to open it.", { canReturn: false });
  }
  const session = new Session(work, source, render);
  current = null;
  byId("play").hidden = true;
  await buildBoard(session);
  if (turn !== latestTurn) return;
  current = session;
  buildControls(session);
  byId("menu-choices").hidden = !hasChoices(source);
  byId("home-error").textContent = byId("home-news").textContent = "";
  show("play");
  session.ask(LOOK);
  session.arrival = takeArrival(work.id);
  if (session.arrival) announce([RECOGNISED, ...session.arrival.sentences].join(" "));
  if (session.getNextAct(1)?.kind === "join") session.remark(JOIN_UNDONE);
  session.render();
  if (session.isUnsaved) session.save();
  if (work.isTyping || work.draft) focusBoard();
  else byId("name").focus();
}

function showHome() {
  const wasPlaying = current !== null;
  current = null;
  byId("printout").replaceChildren();
  clearPhoto(find("paper", HTMLCanvasElement));
  show("home");
  document.title = "sudokulens";
  renderHome();
  if (wasPlaying) byId("home-title").focus();
  // A message is shown above the list of puzzles, and may answer a button that is far below it.
  if (byId("home-error").textContent || byId("home-news").textContent) scrollTo(0, 0);
}

/** @param {"home" | "play"} place */
function show(place) {
  closeDialogs();
  for (const id of ["home", "play"]) byId(id).hidden = id !== place;
}

/**
 * Show a work as another tab has left it, or leave it if it has been forgotten there.
 *
 * @param {string} id
 */
async function followOtherTab(id) {
  if (!current) return renderHome();
  const work = await loadWork(id);
  if (current?.work.id !== id) return;
  if (!work) return goHome("", { canReturn: false });
  current.adopt(work);
}

/** A tab that was asleep has missed what other tabs told it. Its next save would undo all that they have done. */
async function catchUpAfterSleep() {
  const session = current;
  if (document.hidden || !session) return;
  const { id, savedAt } = session.work;
  const stored = await loadWork(id);
  if (stored && stored.savedAt !== savedAt && session === current) await followOtherTab(id);
}

function watchDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => {
      const isOutside = target === dialog && dialog.id !== "reading";
      if (isOutside || (target instanceof Element && target.closest("[data-closes]"))) dialog.close();
    });
  }
}

ignoreSecondTaps();
watchDialogs();
watchOpening();
watchGestures();
watchControls(getSession);
watchDragging(getSession);
watchMentions(() => current);
watchLongMessages();
watchPrinting(() => current);
watchOtherTabs(followOtherTab);
document.addEventListener("visibilitychange", catchUpAfterSleep);
onPress("leave", () => goHome());
onPress("menu-choices", () => current?.source && showChoices(current.source));
onPress("menu-forget", () => confirmForgetting([getSession().work], "this puzzle"));
prefersDark.addEventListener("change", () => current?.render());
addEventListener("keydown", (event) => {
  if (current && !document.querySelector("dialog[open]") && pressKey(current, event)) event.preventDefault();
});
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
watchPlace(showPlace);
