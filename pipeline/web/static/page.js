// The page's state, and what each control does to it.

import { Board, nameOf } from "./board.js";
import { post } from "./client.js";
import { editCell } from "./editor.js";

const $ = (id) => document.getElementById(id);
const WORKING = { read: "Reading…", check: "Checking…", hint: "Looking for a hint…", solve: "Solving…" };
const SAVED_AS = { read: "read", check: "checked", hint: "hint", solve: "solved" };

/** With a `file`, `corrections` amend its reading. Without one, `cells` is the typed puzzle. */
const blank = () => ({
  file: null, page: null, grid: null, corrections: {},
  cells: Array(81).fill({ digit: 0, kind: "given" }),
  command: "read", any: false, reply: null,
});
let state = blank();
let cleared = null;
let latestRequest = 0;

const board = new Board($("board"), {
  onDigit: (cell, digit) => change(cell, { digit, kind: state.file ? state.cells[cell].kind : typingKind() }),
  async onOpen(cell) {
    const edited = await editCell(cell, state.cells[cell], state.reply.photo.board);
    if (edited) change(cell, edited);
  },
});

const typingKind = () => document.querySelector("[name=typing]:checked").value;

function change(cell, { digit, kind }) {
  if (state.file) {
    state.corrections = { ...state.corrections, [nameOf(cell)]: digit ? `${digit}:${kind}` : "." };
  } else {
    state = { ...state, cells: state.cells.with(cell, { digit, kind }), reply: null };
    cleared = null;
    show();
  }
  ask({ command: "read" });
}

function send(suffix, { file, cells, page, grid, corrections, command, any }) {
  const typed = cells.map(({ digit, kind }) => (digit && kind === "entry" ? "+" : "") + (digit || ".")).join("");
  const query = Object.entries({ page, grid, any: Number(any) }).filter(([, value]) => value);
  query.push(...Object.entries(corrections).map(([name, value]) => ["set", `${name}=${value}`]));
  return post(command + suffix, file ?? typed, query);
}

/** The state changes only if the server answers, so a bad file costs nothing that was on the page. */
async function ask(changes) {
  const next = { ...state, any: false, ...changes };
  const request = ++latestRequest;
  $("file-error").textContent = "";
  // Until another file or puzzle has arrived, the grid still shows the old one, and must not be acted on.
  $("board-panel").inert = "grid" in changes;
  if (next.file || next.command !== "read") showProgress(WORKING[next.command]);
  try {
    const reply = await (await send("", next)).json();
    if (request !== latestRequest) return;
    state = { ...next, reply, cells: cellsOf(reply.record), ...(reply.photo ? {} : { file: null, corrections: {} }) };
    cleared = null;
    if ("file" in changes) document.querySelector("[name=typing][value=entry]").checked = true;
    show();
    if (next.command !== "read") $("answer").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (request !== latestRequest) return;
    if ("file" in changes || "page" in changes) $("file-error").textContent = `${next.file.name}: ${error.message}`;
    else say([error.message], "bad");
  } finally {
    if (request === latestRequest) showProgress("");
  }
}

function cellsOf({ givens, entries }) {
  const kindOfBlank = /\d/.test(entries) ? "entry" : "given";
  return [...givens].map((given, cell) => {
    if (given !== ".") return { digit: Number(given), kind: "given" };
    return entries[cell] === "." ? { digit: 0, kind: kindOfBlank } : { digit: Number(entries[cell]), kind: "entry" };
  });
}

function show() {
  const { reply, file, command } = state;
  const record = reply?.record ?? {};
  board.show(state.cells.map((cell, index) => marked(cell, index, record)), Boolean(file));
  showPhoto(reply?.photo, record);
  $("board-title").textContent = file ? "What was read" : "Or type a puzzle";
  $("typing").hidden = Boolean(file);
  $("tap-tip").hidden = !file;
  $("any").hidden = !(command === "solve" && record.puzzle === "multiple" && !record.solution);
  $("undo").hidden = !cleared;
  $("keep").hidden = !state.cells.some(({ digit }) => digit);
  $("copied").textContent = "";
  $("copy-by-hand").hidden = true;

  // A half-typed puzzle has many solutions, which is no news.
  if (!reply || (command === "read" && !file && !record.conflicts.length)) return say([]);
  const opening = command === "read" && file && record.puzzle === "unique" ? [summary(record)] : [];
  const faulty = record.mistake_count || (record.puzzle !== "unique" && record.verdict !== "on_track");
  say([...opening, ...reply.findings, ...reply.cautions], faulty ? "bad" : record.doubtful.length ? "unsure" : "");
}

function marked({ digit, kind }, cell, record) {
  const name = nameOf(cell);
  const found = record.hint?.cell === name ? record.hint.digit : Number(record.solution?.[cell] ?? digit);
  const marks = {
    [found === digit ? kind : "found"]: found,
    wrong: record.mistakes?.includes(name) || (digit && found !== digit),
    clash: !record.solution && record.conflicts?.flat().includes(name),
    doubtful: record.doubtful?.includes(name),
    repaired: record.repaired?.some((repair) => repair.cell === name),
    evidence: record.hint?.steps.some((step) => step.cells.includes(name)),
    next: record.hint?.cell === name,
  };
  return { digit: found, marks: Object.keys(marks).filter((mark) => marks[mark]) };
}

function summary({ givens, entries }) {
  const [clues, answers] = [givens, entries].map((cells) => cells.replaceAll(".", "").length);
  return `Read ${clues} clues${answers ? ` and ${answers} of your answers` : ""}.`;
}

function showPhoto(photo, record) {
  $("figure").hidden = !photo;
  $("invitation").hidden = Boolean(photo);
  $("take").classList.toggle("primary", !photo);
  $("choices").hidden = !(record.grids > 1 || photo?.pages > 1);
  if (!photo) return $("preview").removeAttribute("src");
  Object.assign($("preview"), { src: photo.preview, alt: `Your photo. ${state.reply.findings[0] ?? ""}` });
  $("file-name").textContent = state.file.name;
  $("outline").setAttribute("viewBox", `0 0 ${photo.size.join(" ")}`);
  $("outline").firstElementChild.setAttribute("points", record.grids > 1 ? record.corners.join(" ") : "");
  for (const [id, count, chosen] of [["page", photo.pages, record.page], ["grid", record.grids, record.grid]]) {
    $(`${id}-choice`).hidden = count < 2;
    $(id).replaceChildren(...Array.from({ length: count }, (_, index) => new Option(`${index + 1} of ${count}`, index + 1)));
    $(id).value = chosen;
  }
}

function say(lines, tone = "") {
  $("answer").className = tone;
  $("answer").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

function showProgress(text) {
  Object.assign($("progress"), { hidden: !text, textContent: text });
  $("board-panel").setAttribute("aria-busy", Boolean(text));
  if (!text) $("board-panel").inert = false;
}

const open = (file) => file && ask({ ...blank(), file });

for (const [button, input] of [["take", "camera"], ["choose", "file"]]) {
  $(button).onclick = () => $(input).click();
  $(input).onchange = () => {
    open($(input).files[0]);
    $(input).value = "";
  };
}
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  open(event.dataTransfer.files[0]);
};
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  const file = event.clipboardData.files[0] ?? (text.length > 1 && new File([text], "Pasted text"));
  if (file) event.preventDefault();
  open(file);
});

for (const command of ["check", "hint", "solve"]) {
  $(command).onclick = () =>
    state.cells.some(({ digit }) => digit) ? ask({ command }) : say(["Add a photo, or type some clues, first."], "unsure");
}
$("any").onclick = () => ask({ command: "solve", any: true });
$("grid").onchange = () => ask({ command: "read", grid: $("grid").value, corrections: {} });
$("page").onchange = () => ask({ command: "read", page: $("page").value, grid: null, corrections: {} });
$("clear").onclick = () => {
  latestRequest++;
  if (state.cells.some(({ digit }) => digit)) cleared = state;
  state = blank();
  document.querySelector("[name=typing][value=given]").checked = true;
  $("file-error").textContent = "";
  showProgress("");
  show();
};
$("undo").onclick = () => {
  [state, cleared] = [cleared, null];
  show();
};

$("save").onclick = async () => {
  showProgress("Drawing the picture…");
  try {
    const picture = await (await send("/overlay", state)).blob();
    const name = state.file?.name.replace(/\.[^.]*$/, "") ?? "puzzle";
    const download = `${name}.${SAVED_AS[state.command]}.${picture.type === "image/png" ? "png" : "jpg"}`;
    const href = URL.createObjectURL(picture);
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    say([error.message], "bad");
  } finally {
    showProgress("");
  }
};
$("copy").onclick = async () => {
  const text = state.reply?.formats[$("format").value] ?? "";
  try {
    await navigator.clipboard.writeText(text);
    $("copied").textContent = "Copied.";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP, as on a home network.
    Object.assign($("copy-by-hand"), { hidden: false, value: text }).select();
    $("copied").textContent = document.execCommand("copy") ? "Copied." : "Copy it from here:";
  }
};

show();
