// Runs in a worker, and answers each call with the engine. `page/engine/lib.rs` is the other side.

/** @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, answer(): number }} Engine */

const PROGRESS_EVERY = 200;
const PAUSE_EVERY = 15;
/**
 * Chromium lets a worker that was ended run on for two seconds unless it pauses, which starves the call that replaced it.
 * A browser that cannot suspend WebAssembly goes without the pauses.
 * @type {{ Suspending?: new (wait: () => Promise<unknown>) => () => void, promising?: (run: () => number) => () => Promise<number> }}
 */
const { Suspending, promising } = /** @type {object} */ (WebAssembly);

const channel = new MessageChannel();
/** @type {Engine | undefined} */
let engine;
let [toldAt, pausedAt] = [0, 0];

/** The engine gives its addresses and lengths as signed numbers. */
function bytes(/** @type {number} */ start, /** @type {number} */ length) {
  return new Uint8Array(/** @type {Engine} */ (engine).memory.buffer, start >>> 0, length >>> 0);
}

/** Unlike a timer, a message comes with no delay. */
function nextTask() {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

const worker = {
  progressed(/** @type {number} */ share) {
    const now = performance.now();
    if (now - pausedAt < PAUSE_EVERY) return false;
    pausedAt = now;
    if (now - toldAt >= PROGRESS_EVERY) {
      toldAt = now;
      postMessage(share);
    }
    return true;
  },
  pause: Suspending ? new Suspending(nextTask) : () => {},
  panicked(/** @type {number} */ start, /** @type {number} */ length) {
    throw new Error(new TextDecoder().decode(bytes(start, length)));
  },
};

function start(/** @type {WebAssembly.Module} */ module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  // Some libraries link to the browser for things that doomdie never asks of them, such as the date.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] = () => {
      throw new Error(`the engine has no ${name}`);
    };
  }
  return /** @type {Engine} */ (new WebAssembly.Instance(module, { ...imports, worker }).exports);
}

self.onmessage = async (/** @type {MessageEvent<{ module: WebAssembly.Module, call: string }>} */ { data }) => {
  engine ??= start(data.module);
  toldAt = pausedAt = performance.now();
  const call = new TextEncoder().encode(data.call);
  bytes(engine.buffer(call.length), call.length).set(call);
  const length = await (promising?.(engine.answer) ?? engine.answer)();
  postMessage(new TextDecoder().decode(bytes(engine.buffer(length), length)));
};
// The page hears of an error, but not of a promise that fails.
self.onunhandledrejection = ({ reason }) => reportError(reason);
