// Calls to `doomdie serve`.

/** @import { Transport } from "../types.js" */

const PROGRESS_EVERY = 300;

/** Several pages may share one server, so each numbers its jobs from a place of its own. */
let lastJob = Math.floor(Math.random() * 2 ** 52);

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function post(path, options) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: !options };
  const response = await fetch(`/api/${path}`, { ...request, ...options }).catch(() => {
    throw new Error("doomdie is not answering. Start `doomdie serve` again, and this page will carry on");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text ? JSON.parse(text).error : "doomdie failed at this; please report it");
  return text;
}

/** @type {Transport} */
export async function overHttp({ name, request, signal, onProgress }) {
  const job = ++lastJob;
  const cancel = () => post(`cancel/${job}`).catch(() => {});
  const poll = () => post(`progress/${job}`).then((share) => isRunning && onProgress?.(Number(share)), cancel);
  const polling = onProgress && setInterval(poll, PROGRESS_EVERY);
  let isRunning = true;
  signal?.addEventListener("abort", cancel);
  addEventListener("pagehide", cancel);
  try {
    return await post(`call/${job}/${name}`, { body: request, signal });
  } finally {
    isRunning = false;
    clearInterval(polling);
    signal?.removeEventListener("abort", cancel);
    removeEventListener("pagehide", cancel);
  }
}
