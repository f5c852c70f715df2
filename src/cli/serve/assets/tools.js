// Sweep, tune and replay. The one in view is asked again whenever its question or the values change.

import { change } from "./changes.js";
import { select } from "./controls.js";
import { byId, fillMenu, on, showProblem, showReport } from "./dom.js";
import { call } from "./server.js";
import { currentTool } from "./tabs.js";

const REST = 150;
/** Quick answers show no sign of work. */
const PATIENCE = 400;

const [sweep, tune, replay] = ["sweep", "tune", "replay"].map((id) => byId(id).elements);
let metrics = [];
let seed = null;
let offers = {};
let asked = 0;
let timer;

const questions = {
  sweep: () => ({ path: sweep.path.value, values: sweep.values.value, metric: sweep.metric.value }),
  tune: () => ({ path: tune.path.value, values: tune.values.value, metric: tune.metric.value, target: tune.target.value }),
  replay: () => ({ ending: replay.ending.value, seed }),
};

/** Whatever was being asked no longer matters. */
function abandon() {
  clearTimeout(timer);
  byId("working").hidden = byId("adopt").hidden = true;
  byId("tool-results").classList.add("stale");
  return ++asked;
}

async function ask() {
  const [name, own] = [currentTool(), abandon()];
  if (!name || metrics.length === 0) return;
  timer = setTimeout(() => (byId("working").hidden = false), PATIENCE);
  const answer = await call("tool", { name, ...questions[name]() });
  if (own !== asked) return;
  abandon();
  if (answer.superseded) return;
  showProblem("tool-problem", answer.error);
  showReport("tool-results", answer.html ?? "");
  offers = answer.offers ?? {};
  if (offers.values && !byId(name).elements.values.value) byId(name).elements.values.placeholder = offers.values;
  byId("adopt").textContent = `Use ${offers.tuned}`;
  byId("adopt").hidden = !offers.tuned;
}

function askSoon() {
  abandon();
  timer = setTimeout(ask, REST);
}

function stop() {
  abandon();
  call("stop", { lanes: ["tool"] });
}

function aimAt(path) {
  for (const form of [sweep, tune]) {
    form.path.value = path;
    form.values.value = form.values.placeholder = "";
  }
}

function suggestTarget() {
  tune.target.value = metrics.find(({ name }) => name === tune.metric.value)?.isChance ? "75%" : "5";
}

on("controls", (all) => {
  const paths = all.filter(({ varies }) => varies).map(({ path }) => path);
  const wasAimed = paths.includes(sweep.path.value);
  for (const form of [sweep, tune]) fillMenu(form.path, paths.map((path) => [path, path]));
  if (wasAimed) return;
  const foesHitPoints = all.find(({ path, label }) => path.startsWith("foes.") && label === "hp");
  select(foesHitPoints?.path ?? sweep.path.value);
});

on("metrics", (all) => {
  const aim = tune.metric.value;
  metrics = all;
  for (const form of [sweep, tune]) fillMenu(form.metric, all.map(({ name }) => [name, name]));
  fillMenu(replay.ending, [["", "any"], ...all.filter(({ isChance }) => isChance).map(({ name }) => [name, name])]);
  replay.ending.parentElement.hidden = replay.ending.length === 1;
  if (tune.metric.value !== aim) suggestTarget();
});

on("selected", (path) => {
  aimAt(path);
  if (currentTool() !== "replay") askSoon();
});

on("changed", abandon);
on("settled", askSoon);
on("tab", () => {
  showProblem("tool-problem", null);
  showReport("tool-results", "");
  if (currentTool()) ask();
  else stop();
});

for (const id of ["sweep", "tune", "replay"]) {
  byId(id).onchange = ({ target }) => {
    if (target.name === "path") select(target.value);
    if (target === tune.metric) suggestTarget();
    if (target.tagName === "SELECT") ask();
  };
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    ask();
  };
}

byId("stop").onclick = stop;
byId("adopt").onclick = () => change(tune.path.value, offers.tuned);
byId("another").onclick = () => {
  seed = offers.seed ?? null;
  ask();
};
