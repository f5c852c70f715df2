// Calls to doomdie, wherever it runs.

/** @import { Answers, Job, Reason, Transport } from "./types.js" */

/** @type {Transport} */
let transport;

export function connect(/** @type {Transport} */ chosen) {
  transport = chosen;
}

/**
 * A call that was stopped gives neither an answer nor a refusal.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} request
 * @param {Pick<Job, "signal" | "onProgress">} [watching]
 * @returns {Promise<{ answer?: Answers[Name], refusal?: Reason[] }>}
 */
export async function call(name, request, watching = {}) {
  const failed = (/** @type {Error} */ error) => ({ refusal: [{ cause: error.message, fix: "" }] });
  const reply = await transport({ name, request: JSON.stringify(request), ...watching }).then(JSON.parse, failed);
  return watching.signal?.aborted ? {} : reply;
}

/** Work of one kind, in which each new piece stops the one before. */
export class Lane {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /** The signal for the next piece. */
  next() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
