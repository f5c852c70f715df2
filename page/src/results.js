// Keeps the results up with the text: a first figure at once, and a finer one when it rests.

/** @import { Results } from "./types.js" */
import { byId, showReasons } from "./dom.js";
import { announce, on } from "./events.js";
import { call, Lane } from "./program.js";
import { ReportView } from "./report.js";
import { clearScores, outdateScores, showScores } from "./scores.js";
import { mistakes, noteInPlay, touched } from "./work/editing.js";
import { work } from "./work/store.js";

/** A first figure is given this many milliseconds to arrive, or a drag would cancel every one. */
const GRACE = 400;
/** How long the values must rest before the finer figure is begun. */
const REST = 150;
/** A fight that took longer to solve gets a sampled first figure, like one that cannot be solved. */
const QUICK = 80;

/** A first figure gets as many trials as take about this long, within these bounds. */
const [GLANCE, MIN_TRIALS, MAX_TRIALS] = [80, 1000, 10_000];

export const results = new ReportView(byId("results"));
const progress = byId("progress", HTMLProgressElement);
const [glancing, refining] = [new Lane(), new Lane()];

let version = 0;
let solvesQuickly = false;
let trials = MAX_TRIALS;
/** @type {number | undefined} */
let glancingSince;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {import("./types.js").Reason[] | undefined} */
let refused;

function refresh() {
  version++;
  refining.stop();
  progress.hidden = true;
  results.outdate();
  outdateScores();
  clearTimeout(timer);
  const wait = glancingSince === undefined ? 0 : glancingSince + GRACE - performance.now();
  if (wait > 0) timer = setTimeout(glance, wait);
  else glance();
}

async function glance() {
  clearTimeout(timer);
  const [own, signal] = [version, glancing.next()];
  glancingSince = performance.now();
  const answer = await run(solvesQuickly ? "solve" : "glance", signal);
  if (signal.aborted) return;
  glancingSince = undefined;
  if (own !== version) return void glance();
  announce("settled");
  if (answer?.isFinal === false) timer = setTimeout(() => run("none", refining.next()), REST);
}

/** @returns {Promise<Results | undefined>} */
async function run(/** @type {string} */ haste, /** @type {AbortSignal} */ signal) {
  const [own, began, { project, watched }] = [version, performance.now(), work];
  const onProgress = (/** @type {number} */ value) => Object.assign(progress, { value, hidden: false });
  const { answer, refusal } = await call("run", { project, haste, trials, watched, touched }, { signal, onProgress });
  if (signal.aborted) return;
  progress.hidden = true;
  if (own === version) {
    refused = refusal?.filter(({ line }) => !line);
    noteInPlay(refusal?.filter(({ line }) => line) ?? []);
    showProblem();
  }
  if (!answer) return;
  const elapsed = performance.now() - began;
  solvesQuickly = answer.trials === null && elapsed < QUICK;
  if (!answer.isFinal) trials = Math.round(Math.min(Math.max((trials * GLANCE) / elapsed, MIN_TRIALS), MAX_TRIALS));
  // In a drag, the figures for a value just passed are better than none.
  results.show(answer.shown, answer.isFinal && own === version);
  showScores(project, answer);
  if (own !== version) outdateScores();
  return answer;
}

/** A mistake in the text is shown at its line instead. */
function showProblem() {
  showReasons(byId("run-problem"), mistakes.length > 0 ? [] : refused);
}

on("changed", refresh);
on("outlined", showProblem);
on("opened", () => {
  glancing.stop();
  [glancingSince, solvesQuickly, trials, refused] = [undefined, false, MAX_TRIALS, undefined];
  results.clear();
  clearScores();
});
