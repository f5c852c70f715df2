// Runs in a worker, and answers each call with the engine. `page/engine/lib.rs` is the other side.

/** @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, answer(): number }} Engine */

const PROGRESS_EVERY = 200;

/** @type {Engine | undefined} */
let engine;
let toldAt = 0;

/** The engine gives its addresses and lengths as signed numbers. */
function bytes(/** @type {number} */ start, /** @type {number} */ length) {
  return new Uint8Array(/** @type {Engine} */ (engine).memory.buffer, start >>> 0, length >>> 0);
}

const worker = {
  progressed(/** @type {number} */ share) {
    if (performance.now() - toldAt < PROGRESS_EVERY) return;
    toldAt = performance.now();
    postMessage(share);
  },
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

self.onmessage = (/** @type {MessageEvent<{ module: WebAssembly.Module, call: string }>} */ { data }) => {
  engine ??= start(data.module);
  toldAt = performance.now();
  const call = new TextEncoder().encode(data.call);
  bytes(engine.buffer(call.length), call.length).set(call);
  const length = engine.answer();
  postMessage(new TextDecoder().decode(bytes(engine.buffer(length), length)));
};
