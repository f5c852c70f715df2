// Keeping work in the browser, so that it outlasts a reload and a restart.

/** @import { Work } from "./store.js" */

const PREFIX = "doomdie 1 ";

/** Gives whether it was kept: the browser's store may be full, or turned off. */
export function keep(/** @type {Work} */ work) {
  const put = (/** @type {Work} */ kept) => {
    try {
      localStorage.setItem(PREFIX + work.id, JSON.stringify(kept));
      return true;
    } catch {
      return false;
    }
  };
  return put(work) || put({ ...work, past: [], future: [] });
}

/** All that is kept, the latest first. */
export function allKept() {
  try {
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return own.map(([, text]) => /** @type {Work} */ (JSON.parse(text))).sort((a, b) => b.usedAt - a.usedAt);
  } catch {
    return [];
  }
}

export function forget(/** @type {Work} */ work) {
  localStorage.removeItem(PREFIX + work.id);
}

/** Tells of each piece of work that another tab keeps. */
export function onKeptElsewhere(/** @type {(work: Work) => void} */ listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue) listener(JSON.parse(newValue));
  });
  // A page that Back has brought out of the browser's cache heard of nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && allKept().forEach(listener));
}
