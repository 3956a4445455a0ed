// Makes and updates elements. Text is only ever added as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Return an element that index.html has.
 *
 * @param {string} id
 */
export function byId(id) {
  return find(id, HTMLElement);
}

/** @template {Element} T @param {string} id @param {new () => T} type @returns {T} */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`The page has no ${type.name} #${id}.`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Return one of the icons that index.html defines.
 *
 * @param {string} name
 */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/** @param {Child} label @param {() => unknown} press @param {Attributes} [attributes] */
export function button(label, press, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  // Unlike a listener, this can be handed on by `update`.
  element.onclick = press;
  return element;
}

/** @param {string} id @param {() => unknown} press */
export function onPress(id, press) {
  byId(id).addEventListener("click", press);
}

/**
 * Give an element new children, but keep those that would look the same, so that a press under way is not lost. A
 * button that is kept does what the new one would. If the focus was on a child that goes, it moves to the one in its
 * place, or else to what `refocus` chooses.
 *
 * @param {Element} parent
 * @param {(Element | false | null | undefined)[]} children
 * @param {() => void} [refocus]
 */
export function update(parent, children, refocus) {
  const wanted = children.filter((child) => child instanceof Element);
  const focused = [...parent.children].findIndex((child) => child.contains(document.activeElement));
  wanted.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
    else if (old instanceof HTMLButtonElement && child instanceof HTMLButtonElement) old.onclick = child.onclick;
  });
  while (parent.children.length > wanted.length) parent.lastElementChild?.remove();
  if (focused < 0 || parent.contains(document.activeElement)) return;
  const successor = parent.children[focused];
  if (successor instanceof HTMLButtonElement) successor.focus();
  if (!parent.contains(document.activeElement)) refocus?.();
}

/**
 * Have a screen reader say something, once.
 *
 * @param {string} words
 */
export function announce(words) {
  const log = byId("announcer");
  log.append(html("p", {}, words));
  if (log.children.length > 5) log.firstElementChild?.remove();
}

/**
 * Show a dialog, with an entry in the browser's history for Back to take. places.js does the rest.
 *
 * @param {string} id
 */
export function showDialog(id) {
  closeDialogs();
  if (!history.state?.isOfDialog) history.pushState({ isOfDialog: true }, "");
  find(id, HTMLDialogElement).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
