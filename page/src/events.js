// The parts of the page tell each other what has happened by name.
//   opened     another piece of work is in hand
//   changed    its files are not what they were; this follows `opened` too
//   outlined   the program has described them, or refused to
//   settled    there is a first figure for them, or there will be none
//   viewed     another view is shown

/** @typedef {"opened" | "changed" | "outlined" | "settled" | "viewed"} EventName */

const events = new EventTarget();

export function announce(/** @type {EventName} */ name) {
  events.dispatchEvent(new Event(name));
}

export function on(/** @type {EventName} */ name, /** @type {() => unknown} */ listener) {
  events.addEventListener(name, () => listener());
}
