// Calls to the doomdie program.

import { changes } from "./changes.js";

const [page] = crypto.getRandomValues(new Uint32Array(1));
const SUPERSEDED = 409;
let turn = 0;

/** Gives the answer, or `{ error }`. A call that a later one replaced also has `superseded`. */
export async function call(name, ask, { keepalive = false } = {}) {
  const body = JSON.stringify({ page, turn: ++turn, changes: Object.fromEntries(changes), ask });
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(`/api/${name}`, { method: "POST", headers, body, keepalive });
    return { ...(await response.json()), superseded: response.status === SUPERSEDED };
  } catch {
    return { error: "doomdie did not answer", unreachable: true };
  }
}

addEventListener("pagehide", () => call("stop", { lanes: ["results", "tool"] }, { keepalive: true }));
