// Plays the site for visit.py: it opens each photo that it is sent, has it checked, and reports what the page shows.

const ANSWERED = "#play:not([hidden]) #panel[aria-busy=false]";
const REFUSED = "#home-error:not(:empty)";
const CHOICE = "#choices[open] li button";

/** @param {object} report */
async function fetchPhoto(report) {
  return (await fetch("/report", { method: "POST", body: JSON.stringify(report) })).blob();
}

// The first photo's time counts from before the site is opened.
let [photo, start] = [await fetchPhoto({}), performance.now()];
const frame = Object.assign(document.createElement("iframe"), { src: "/site/", width: 390, height: 720 });
await new Promise((resume) => document.body.appendChild(frame).addEventListener("load", resume));
const site = /** @type {Window} */ (frame.contentWindow);
/** @type {string[]} */
const faults = [];
site.addEventListener("error", (event) => faults.push(event.message));
site.addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
Reflect.get(site, "console").error = (/** @type {unknown} */ crash) => faults.push(String(crash));

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement | null} */ (site.document.querySelector(selector));
}

/** @param {...string} selectors The page is waited for until it has any of these, or a script has failed. */
async function waitFor(...selectors) {
  while (!faults.length && (!find(selectors.join()) || find("#reading[open]"))) {
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

async function check() {
  const [input, picked] = [/** @type {HTMLInputElement} */ (find("#file")), new DataTransfer()];
  picked.items.add(new File([photo], "photo"));
  input.files = picked.files;
  input.dispatchEvent(new Event("change"));
  await waitFor(ANSWERED, CHOICE, REFUSED);
  find(CHOICE)?.click();
  await waitFor(ANSWERED, REFUSED);
  if (!find(ANSWERED)) return;
  // Many photos show one puzzle, and each is to be read by itself, as it is natively.
  find("#start-afresh")?.click();
  await waitFor(`${ANSWERED}:not(:has(#start-afresh))`);
  find("#check")?.click();
  await waitFor(ANSWERED);
}

/** Return the board as a screen reader is told it. */
function readBoard() {
  const cells = [...site.document.querySelectorAll("#play:not([hidden]) [role=gridcell]")];
  const labels = cells.map((cell) => (cell.getAttribute("aria-label") ?? "").split(", "));
  /** @param {string} kind */
  const listDigits = (kind) => labels.map((label) => (label[2] === kind ? label[1] : ".")).join("");
  const wrong = labels.filter((label) => label.includes("wrong")).map(([name]) => name);
  return { givens: listDigits("clue"), entries: listDigits("yours"), wrong };
}

for (;;) {
  await check();
  const [seconds, message] = [(performance.now() - start) / 1000, find(REFUSED)?.textContent ?? ""];
  const report = { ...readBoard(), seconds, message, faults: faults.splice(0) };
  find("#play:not([hidden]) #leave")?.click();
  await waitFor("#home:not([hidden])");
  photo = await fetchPhoto(report);
  start = performance.now();
}
