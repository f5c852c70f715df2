// Calls to the engine as WebAssembly. Each has a worker to itself, so that ending the worker stops that call alone.

/** @import { Transport } from "../types.js" */

/** Enough for the calls that follow one change. */
const MAX_IDLE = 3;

/**
 * @param {Promise<WebAssembly.Module>} engine
 * @param {string} script The text of worker.js.
 * @returns {Transport}
 */
export function inWorkers(engine, script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const idle = Array.from({ length: MAX_IDLE }, () => new Worker(address));
  return async ({ name, request, signal, onProgress }) => {
    const module = await engine;
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(address);
    const done = new AbortController();
    try {
      const reply = await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
        worker.onerror = ({ message }) => reject(new Error(`doomdie failed at this; please report it: ${message}`));
        worker.onmessage = ({ data }) => (typeof data === "number" ? onProgress?.(data) : resolve(data));
        worker.postMessage({ module, call: `${name}\n${request}` });
      });
      if (idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
      return reply;
    } catch (error) {
      worker.terminate();
      // Its successor starts now, so that the next call need not wait for that.
      if (idle.length < MAX_IDLE) idle.unshift(new Worker(address));
      throw error;
    } finally {
      done.abort();
    }
  };
}
