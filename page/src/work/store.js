// The work in hand. Every change to its files passes through here, and so is kept and can be undone.

/** @import { Files, Project, Score } from "../types.js" */
import { byId, notify } from "../dom.js";
import { announce } from "../events.js";
import { allKept, keep, onKeptElsewhere } from "./storage.js";

/**
 * @typedef {{ label: string, files: Record<string, Files[string] | null> }} Step The files that going back restores.
 * @typedef {object} Work
 * @property {string} id
 * @property {Project} project
 * @property {Project} saved The same as it was opened, or as it is on disk.
 * @property {Step[]} past
 * @property {Step[]} future
 * @property {{ project: Project, scores: Score[], isFinal: boolean } | null} pin
 * @property {string[]} watched Metrics to keep in view.
 * @property {Record<string, Record<string, string>>} forms What is in each question's fields.
 * @property {string} view
 * @property {string} title
 * @property {number} usedAt
 * @property {string} [start] Which start of `serve` last gave it changes.
 */

const MAX_STEPS = 100;
/** Changes of one kind, as in a drag or in typing, are undone together until they pause this long. */
const PAUSE = 1000;

/** @returns {Work} */
export function fresh(/** @type {Project} */ project, id = `${Date.now()} ${Math.random()}`) {
  const unused = { past: [], future: [], pin: null, watched: [], forms: {}, view: "results", usedAt: 0 };
  return { id, project, saved: project, title: project.main, ...unused };
}

export let work = fresh({ main: "", files: {} }, "");
let changedAt = 0;

export function open(/** @type {Work} */ chosen) {
  work = chosen;
  changedAt = 0;
  // A reload then comes back to this work, whatever other tabs have open.
  history.replaceState({ work: work.id }, "", location.href.split("#")[0]);
  notify();
  update({});
  announce("opened");
  announce("changed");
}

/** Changes anything but the files. */
export function update(/** @type {Partial<Work>} */ parts) {
  Object.assign(work, parts, { usedAt: Date.now() });
  if (work.id) byId("unkept").hidden = keep(work);
}

/**
 * @param {Step["files"]} files The new contents of some files, or null to take one away.
 * @param {string} label What it is, to follow "Undo".
 */
export function change(files, label) {
  const before = replace(files);
  if (Object.keys(before).length === 0) return;
  const last = work.past.at(-1);
  if (last?.label === label && Date.now() - changedAt < PAUSE) last.files = { ...before, ...last.files };
  else work.past.push({ label, files: before });
  changedAt = Date.now();
  notify();
  update({ past: work.past.slice(-MAX_STEPS), future: [] });
  announce("changed");
}

/** The same for all the files at once. */
export function changeAll(/** @type {Files} */ files, /** @type {string} */ label) {
  change({ ...Object.fromEntries(Object.keys(work.project.files).map((name) => [name, null])), ...files }, label);
}

export const undo = () => travel(work.past, work.future, "Undone");
export const redo = () => travel(work.future, work.past, "Redone");

function travel(/** @type {Step[]} */ from, /** @type {Step[]} */ to, /** @type {string} */ verb) {
  const step = from.pop();
  if (!step) return;
  to.push({ label: step.label, files: replace(step.files) });
  changedAt = 0;
  notify(`${verb}: ${step.label}.`);
  update({});
  announce("changed");
}

/** Gives what was there of the files that differ. A project is never altered, so a pin can share it. */
function replace(/** @type {Step["files"]} */ changed) {
  const files = { ...work.project.files };
  /** @type {Step["files"]} */
  const before = {};
  for (const [name, contents] of Object.entries(changed)) {
    if (isSame(contents, files[name] ?? null)) continue;
    before[name] = files[name] ?? null;
    if (contents === null) delete files[name];
    else files[name] = contents;
  }
  if (Object.keys(before).length > 0) work.project = { ...work.project, files };
  return before;
}

export function isSame(/** @type {unknown} */ a, /** @type {unknown} */ b) {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** All that the browser keeps but for the work in hand, the latest first. */
export const earlierWork = () => allKept().filter(({ id }) => id !== work.id);

/** The names of the files that are not as they were opened, or as they are on disk. */
export function editedFiles({ project, saved } = work) {
  const names = Object.keys({ ...project.files, ...saved.files });
  return names.filter((name) => !isSame(project.files[name], saved.files[name]));
}

// Two tabs with one piece of work stay alike, or the next change in one would undo the other's.
onKeptElsewhere((other) => {
  if (other.id !== work.id) return;
  const isChanged = !isSame(
    [other.project, other.saved, other.pin?.project],
    [work.project, work.saved, work.pin?.project],
  );
  work = { ...other, view: work.view, forms: work.forms, project: isChanged ? other.project : work.project };
  if (isChanged) announce("changed");
});
