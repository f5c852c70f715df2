// Keeps the results up with the values: a first figure at once, and a finer one when they rest.

import { tidy } from "./changes.js";
import { showControls } from "./controls.js";
import { announce, byId, on, showProblem, showReport } from "./dom.js";
import { showMethod, showScores } from "./scores.js";
import { call } from "./server.js";

/** A first figure is given this many milliseconds to arrive, or a drag would cancel every one. */
const GRACE = 250;
/** How long the values must rest before the finer figure is begun. */
const REST = 120;
/** A fight that took longer to solve gets a sampled first figure, like one that cannot be solved. */
const QUICK = 80;

let version = 0;
let asked = 0;
let shown = 0;
let solvesQuickly = false;
let glancingSince = null;
let timer;

function refresh() {
  version++;
  clearTimeout(timer);
  for (const id of ["scores", "results"]) byId(id).classList.add("stale");
  const wait = glancingSince === null ? 0 : glancingSince + GRACE - performance.now();
  if (wait > 0) timer = setTimeout(glance, wait);
  else glance();
}

async function glance() {
  clearTimeout(timer);
  const own = (asked = version);
  glancingSince = performance.now();
  const answer = await ask(own, solvesQuickly ? "solve" : "glance");
  if (own !== asked) return;
  glancingSince = null;
  if (own !== version) return glance();
  if (answer.error) return;
  announce("settled");
  if (!answer.isFinal) timer = setTimeout(() => ask(own, "none"), REST);
}

async function ask(own, haste) {
  const began = performance.now();
  const answer = await call("run", { haste });
  if (answer.superseded || answer.unreachable || own < shown) return answer;
  shown = own;
  const isCurrent = own === version;
  if (isCurrent) showProblem("change-problem", answer.error);
  if (answer.error) return answer;
  solvesQuickly = answer.trials === null && performance.now() - began < QUICK;
  if (isCurrent) {
    tidy(answer.changes);
    showControls(answer.groups);
  }
  byId("title").textContent = byId("title").title = answer.title;
  document.title = `${answer.title} · doomdie`;
  showScores(answer.scoreboard);
  showMethod(answer.trials, answer.isFinal);
  showReport("results", answer.html);
  announce("metrics", answer.metrics);
  return answer;
}

on("changed", refresh);
