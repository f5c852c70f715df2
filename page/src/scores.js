// The figures that stay in view, and the pin.

/** @import { Project, Results, Score, Since } from "./types.js" */
import { closeDialog, showList } from "./dialog.js";
import { byId, element, setText, speak } from "./dom.js";
import { announce } from "./events.js";
import { call, Lane } from "./program.js";
import { questionInView } from "./views.js";
import { outline } from "./work/editing.js";
import { isSame, update, work } from "./work/store.js";

const MAX_DIFFERENCES = 8;
const pinning = new Lane();

/** @type {{ project: Project, scores: Score[], isFinal: boolean } | undefined} */
let latest;
let isStale = true;
let isRefiningPin = false;

export function outdateScores() {
  isStale = true;
  byId("scores").classList.add("stale");
  byId("pin").ariaDisabled = String(!work.pin);
  setText(byId("method"), "");
}

export function clearScores() {
  latest = undefined;
  pinning.stop();
  draw([]);
}

export function showScores(/** @type {Project} */ project, /** @type {Results} */ { scores, trials, isFinal }) {
  [latest, isStale] = [{ project, scores, isFinal }, false];
  if (isFinal && isSame(work.pin?.project, project)) update({ pin: latest });
  const sampled = isFinal ? `${trials?.toLocaleString("en")} ${trials === 1 ? "trial" : "trials"}` : "Refining…";
  setText(byId("method"), trials === null ? "Solved exactly" : sampled);
  byId("pin").ariaDisabled = "false";
  if (isFinal && !questionInView()) speak(scores.map(({ label, value }) => `${label}: ${value}.`).join(" "));
  compare();
}

async function compare() {
  const [now, pinned] = [latest, work.pin];
  if (!now) return;
  const since = pinned ? (await call("since", { now, pinned })).answer : undefined;
  if (now !== latest || pinned !== work.pin) return;
  draw(now.scores, since);
  if (pinned && !pinned.isFinal && !isSame(pinned.project, now.project)) refinePin(pinned.project);
}

/** A first figure that was pinned gets its finer one too, and so does a figure that was added since. */
async function refinePin(/** @type {Project} */ project) {
  if (isRefiningPin) return;
  isRefiningPin = true;
  const { answer } = await call("run", { project, haste: "none", watched: work.watched }, { signal: pinning.next() });
  isRefiningPin = false;
  if (!answer || !isSame(work.pin?.project, project)) return;
  update({ pin: { project, scores: answer.scores, isFinal: true } });
  compare();
}

function draw(/** @type {Score[]} */ scores, /** @type {Since | undefined} */ since = undefined) {
  byId("scores").replaceChildren(...scores.map((score, index) => tile(score, since?.changes[index])));
  byId("scores").classList.toggle("stale", isStale);
  setText(byId("pin"), work.pin ? "Unpin" : "Pin");
  byId("pin").classList.toggle("primary", work.pin !== null);
  const all = since?.differences ?? [];
  const lines = all.slice(0, MAX_DIFFERENCES);
  if (all.length > lines.length) lines.push(`and ${all.length - lines.length} more`);
  byId("since-pinned").hidden = lines.length === 0;
  byId("differences").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

function tile(/** @type {Score} */ score, /** @type {Since["changes"][0] | undefined} */ moved) {
  const note = (/** @type {string} */ className, /** @type {string} */ text) => element("dd", { className }, text);
  const notes = moved
    ? [
        note(/^[+-]/.test(moved.change) ? "change moved" : "change", moved.change),
        note("pinned", `pinned ${moved.pinned}`),
      ]
    : [element("dd", { title: "The true figure is very likely in this range" }, score.interval ?? "\u00a0")];
  const className = work.watched.includes(score.metric) ? "watched" : "";
  return element("div", { className }, element("dt", {}, score.label), note("value", score.value), ...notes);
}

byId("pin").onclick = () => {
  if (!work.pin && isStale) return;
  pinning.stop();
  update({ pin: work.pin ? null : latest });
  compare();
  announce("viewed");
};

byId("watch").onclick = () => {
  const toggle = (/** @type {string} */ name) => {
    const watched = work.watched.includes(name)
      ? work.watched.filter((other) => other !== name)
      : [...work.watched, name];
    update({ watched, pin: work.pin && { ...work.pin, isFinal: false } });
    closeDialog();
    announce("changed");
  };
  const isWatched = (/** @type {string} */ name) => work.watched.includes(name);
  const metrics = (outline?.metrics ?? []).filter(
    ({ name }) => isWatched(name) || !latest?.scores.some(({ metric }) => metric === name),
  );
  const entries = metrics.sort((a, b) => Number(isWatched(b.name)) - Number(isWatched(a.name)));
  showList(
    "Keep another figure in view",
    entries.map(({ name, label, group }) => ({
      name: label,
      summary: isWatched(name) ? "In view: press to take it away" : group,
      pick: () => toggle(name),
    })),
  );
};
