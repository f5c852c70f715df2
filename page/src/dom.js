// Small helpers for the document. Text from a user's file only ever goes in as text.

/** @import { Reason } from "./types.js" */

/**
 * The element of index.html with this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", className: "button", onclick, ...properties }, text);
}

/**
 * A button with a line of small print.
 * @param {string} title
 * @param {string} note
 * @param {() => unknown} onclick
 */
export function card(title, note, onclick) {
  const parts = [element("strong", {}, title), " ", element("small", {}, withQuotes(note))];
  return element("button", { type: "button", className: "card", onclick }, ...parts);
}

/**
 * Writing the same text again would clear a selection, and be read out again.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives an element these children, and moves none that is already in order, since that would take its focus.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Gives a menu these options, and chooses one if it is among them.
 * @param {HTMLSelectElement} menu
 * @param {{ value: string, text: string, group?: string }[]} options
 * @param {string} chosen
 */
export function fillMenu(menu, options, chosen) {
  const key = JSON.stringify(options);
  if (menu.dataset.options !== key) {
    menu.dataset.options = key;
    menu.replaceChildren();
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map([["", menu]]);
    for (const { value, text, group = "" } of options) {
      if (!groups.has(group)) groups.set(group, menu.appendChild(element("optgroup", { label: group })));
      groups.get(group)?.append(new Option(text, value));
    }
  }
  menu.value = options.some((option) => option.value === chosen) ? chosen : (options[0]?.value ?? "");
}

/** A mistake and its fix as sentences. */
export function inWords(/** @type {Reason} */ { cause, fix }) {
  const sentence = (/** @type {string} */ text) =>
    text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
  return withQuotes([cause, fix].filter(Boolean).map(sentence).join(" "));
}

/** The program sets off what is typed with backticks. */
export const withQuotes = (/** @type {string} */ text) => text.replace(/`([^`]*)`/g, "“$1”");

/**
 * Shows these reasons in a box, or hides the box if there are none.
 * @param {HTMLElement} box
 * @param {Reason[]} [reasons]
 */
export function showReasons(box, reasons = []) {
  setText(box, reasons.map(inWords).join("\n"));
}

/** Says something in passing, aloud too. It stays until the next change. */
export function notify(text = "") {
  setText(byId("notice"), text);
}

/** The same for a screen reader alone. */
export function speak(/** @type {string} */ text) {
  setText(byId("spoken"), text);
}

/** Whether a text has every word of a search, whatever the case and the accents. */
export function matches(/** @type {string} */ text, /** @type {string} */ search) {
  const fold = (/** @type {string} */ words) =>
    words.normalize("NFD").replace(/\p{M}/gu, "").replace(/[_-]/g, " ").toLowerCase();
  if (search === "") return true;
  return fold(search)
    .split(/\s+/)
    .every((word) => fold(text).includes(word));
}
