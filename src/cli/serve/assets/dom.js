// Small helpers for the document. Text from a user's file only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows a problem's box with this message, or hides it if there is none. */
export function showProblem(id, message) {
  const box = byId(id);
  const text = box.querySelector("pre");
  box.hidden = message == null;
  // Writing the same text again would clear a selection, and be read out again.
  if (text.textContent !== (message ?? "")) text.textContent = message ?? "";
}

/** Shows a line above the results, or hides it if there is none. */
export function showNotice(text) {
  byId("notice").textContent = text ?? "";
  byId("notice").hidden = !text;
}

/** Shows a report that the server has written and escaped. */
export function showReport(id, html) {
  byId(id).innerHTML = html;
  byId(id).classList.remove("stale");
}

/** Gives a menu these [value, text] options, and keeps its choice if that is among them. */
export function fillMenu(menu, options) {
  const key = JSON.stringify(options);
  if (menu.dataset.options === key) return;
  const chosen = menu.value;
  menu.dataset.options = key;
  menu.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** The parts of the page tell each other what has happened by name. */
const events = new EventTarget();
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
