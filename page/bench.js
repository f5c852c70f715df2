// Measures doomdie.html in Chromium against its targets, beside one thread of the program in $DOOMDIE.
// `npm run bench` builds both first.

/** @import { Tab } from "./tests/browser.js" */
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, control, doomdie, repository, STANDALONE, visit } from "./tests/browser.js";

/** Between two moves: long enough for the finer figure to begin, so that the next move has to cancel it. */
const PAUSE = 500;

const median = (/** @type {number[]} */ all) => all.toSorted((a, b) => a - b)[all.length >> 1] ?? Number.NaN;

function show(
  /** @type {string} */ what,
  /** @type {string} */ figure,
  /** @type {boolean} */ isMet,
  /** @type {string} */ target,
) {
  console.log(`${what.padEnd(58)} ${figure.padStart(14)}   ${isMet ? "meets" : "MISSES"} ${target}`);
  if (!isMet) process.exitCode = 1;
}

/**
 * Uses a fresh browser, which has compiled and kept nothing.
 * @template T
 * @param {(tab: Tab) => Promise<T>} measure
 */
async function inBrowser(measure) {
  const browser = await chromium();
  try {
    return await measure(await visit({ after: () => {} }, browser, "about:blank"));
  } finally {
    await browser.close();
  }
}

/** Runs in the page. `painted()` gives the time at which the next report with this method has been painted. */
function watchPaints() {
  const painted = (method = /./) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (
          !document.querySelector("#results:not(.stale) article") ||
          !method.test(document.querySelector("#method")?.textContent ?? "")
        )
          return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  Object.assign(window, { painted, firstPaint: painted() });
}

async function load(/** @type {Tab} */ { page }) {
  await page.evaluateOnNewDocument(watchPaints);
  await page.goto(STANDALONE);
  return Number(await page.evaluate("firstPaint"));
}

/** The milliseconds from an event on a control to the paint of the report that follows. */
async function wait(
  /** @type {Tab} */ { page },
  /** @type {string} */ selector,
  /** @type {string} */ move,
  method = /./,
) {
  const script = `(async (input) => {
    const [began, paint] = [performance.now(), painted(${method})];
    ${move};
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
    return (await paint) - began;
  })(document.querySelector(${JSON.stringify(selector)}))`;
  return Number(await page.evaluate(script));
}

async function slide(/** @type {Tab} */ tab, /** @type {string} */ name, /** @type {number} */ target) {
  await tab.openExample(name);
  await tab.settled();
  const waits = [];
  for (let move = 0; move < 15; move++) {
    waits.push(
      await wait(tab, ".group.foe [data-path$='.hp'] [type=range]", `input.${move % 10 < 5 ? "stepUp" : "stepDown"}()`),
    );
    await sleep(PAUSE);
  }
  show(
    `${name}: from a slider to the paint, the median of 15`,
    `${median(waits).toFixed(0)} ms`,
    median(waits) <= target,
    `${target} ms`,
  );
}

/** The difference between two numbers of trials leaves out what does not grow with them. */
async function play(/** @type {Tab} */ tab, /** @type {string} */ name, /** @type {number} */ trials) {
  await tab.openExample(name);
  await tab.settled();
  const inPage = (/** @type {number} */ count) =>
    wait(tab, control("trials", "> input"), `input.value = ${count}`, /trials|exactly/);
  const native = (/** @type {number} */ count) => {
    const began = performance.now();
    doomdie(repository("scenarios"), "run", `${name}.toml`, `--trials=${count}`, "--threads=1", "--format=csv");
    return performance.now() - began;
  };
  const rate = async (/** @type {(count: number) => number | Promise<number>} */ time) => {
    const gaps = [];
    for (let turn = 0; turn < 3; turn++) gaps.push(-(await time(trials + turn)) + (await time(3 * trials + turn)));
    return (2 * trials) / median(gaps) / 1000;
  };
  const [own, other] = [await rate(inPage), await rate(native)];
  if ((await tab.text("#method")).includes("exactly")) throw new Error(`${name} was solved, not played`);
  show(
    `${name}: ${own.toFixed(2)} against ${other.toFixed(2)} million trials a second`,
    `${(own / other).toFixed(2)} times`,
    own / other >= 0.25,
    "0.25",
  );
}

const { size } = statSync(repository("doomdie.html"));
show("The size of doomdie.html", `${(size / 1e6).toFixed(2)} MB`, size < 6e6, "6 MB");

const starts = [];
for (let start = 0; start < 5; start++) starts.push(await inBrowser(load));
show(
  "From opening it to the first answer, the median of 5",
  `${median(starts).toFixed(0)} ms`,
  median(starts) <= 1000,
  "1000 ms",
);

await inBrowser(async (tab) => {
  await load(tab);
  for (const name of ["doom-duel", "pool-duel"]) await slide(tab, name, 100);
  for (const name of ["doom-party", "pool-party", "doom-day"]) await slide(tab, name, 300);
  for (const name of ["doom-party", "pool-party"]) await play(tab, name, 300_000);
  await play(tab, "doom-day", 100_000);
});
