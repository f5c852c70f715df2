// Has the program make changes to the scenario's text, and describe the result.

/** @import { Edit, Outline, Project, Reason } from "../types.js" */
import { announce, on } from "../events.js";
import { call } from "../program.js";
import { change, work } from "./store.js";

/** The last description of a scenario that had no mistake. @type {Outline | undefined} */
export let outline;
/** What is wrong with the files. @type {Reason[]} */
export let mistakes = [];
/** @type {Reason[]} */
export let inPlay = [];
/** The value that the designer last changed. */
export let touched = "";

/** @type {Promise<unknown>} */
let edits = Promise.resolve();
/** @type {Promise<unknown>} */
let outlines = Promise.resolve();
/** The newest edit of each value. One that a later one has overtaken is never sent. @type {Map<unknown, Edit>} */
const newest = new Map();
/** @type {Project | undefined} */
let outlined;

/**
 * Makes these changes after any that are waiting, as one step to undo. Gives the reasons, if they were refused.
 * @param {string} label
 * @param {Edit[]} list
 * @returns {Promise<Reason[] | undefined>}
 */
export function edit(label, ...list) {
  const { id } = work;
  const set = list.length === 1 && list[0]?.edit === "set" ? list[0] : undefined;
  if (set) newest.set(set.path, set);
  const made = edits.then(async () => {
    while (work.id === id && (!set || newest.get(set.path) === set)) {
      const { project } = work;
      const { answer, refusal } = await call("edit", { project, edits: list });
      // The text was changed in some other way meanwhile.
      if (project !== work.project) continue;
      touched = set ? String(set.path) : "";
      if (answer) change({ [project.main]: answer.text }, label);
      return refusal;
    }
  });
  edits = made;
  return made;
}

/** Waits until the controls show the text as it is now. */
export async function whenOutlined() {
  await edits;
  await outlines;
}

/** A script's mistake may show only in play. It then joins those that are shown at their lines. */
export function noteInPlay(/** @type {Reason[]} */ found) {
  if (found.length + inPlay.length === 0) return;
  inPlay = found;
  announce("outlined");
}

export const isOutlined = () => outlined === work.project;

let wanted = 0;

on("opened", () => {
  [outline, mistakes, inPlay, touched] = [undefined, [], [], ""];
});

on("changed", () => {
  const own = ++wanted;
  outlines = outlines.then(async () => {
    if (own !== wanted) return;
    const { id, project, saved } = work;
    const { answer, refusal } = await call("outline", { project, saved });
    if (id !== work.id) return;
    [outline, mistakes, outlined] = [answer ?? outline, refusal ?? [], project];
    announce("outlined");
  });
});
