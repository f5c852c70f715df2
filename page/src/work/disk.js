// Follows the scenario that `doomdie serve` was started with. A save on disk is merged with the page's changes.

/** @import { Project } from "../types.js" */
import { byId, inWords, notify } from "../dom.js";
import { announce, on } from "../events.js";
import { call } from "../program.js";
import { post } from "../transport/http.js";
import { edit } from "./editing.js";
import { allKept } from "./storage.js";
import { changeAll, editedFiles, fresh, isSame, update, work } from "./store.js";

/** @typedef {{ revision: string, path: string, project: Project | null, changes: [string, string][], start: string }} Disk */

const EVERY = 400;

/** @type {Disk | undefined} */
let disk;
let wasAnswering = true;
/** @type {Promise<unknown>} */
let merging = Promise.resolve();

/** Gives the work on the file that is served, if one is. */
export async function followDisk() {
  await look();
  const follow = () => look().then(() => setTimeout(follow, EVERY));
  setTimeout(follow, EVERY);
  on("opened", catchUp);
  return disk?.project ? (allKept().find(({ id }) => id === disk?.path) ?? fresh(disk.project, disk.path)) : undefined;
}

async function look() {
  const reply = await post(`disk/${disk?.revision ?? ""}`).catch(() => undefined);
  byId("unanswered").hidden = reply !== undefined;
  if (reply !== undefined && !wasAnswering && work.id) announce("changed");
  wasAnswering = reply !== undefined;
  disk = JSON.parse(reply ?? "null") ?? disk;
  await catchUp();
}

function catchUp() {
  merging = merging.then(merge).then(takeOptions);
  return merging;
}

async function merge() {
  byId("missing").hidden = disk?.path !== work.id || disk.project !== null;
  const onDisk = disk?.path === work.id ? disk.project : null;
  if (!onDisk || isSame(onDisk, work.saved)) return;
  const { project, saved } = work;
  const { answer } = await call("merge", { project, saved, disk: onDisk });
  if (!answer || project !== work.project) return;
  update({ saved: onDisk });
  changeAll(answer.files, "the save on disk");
  // The marks of changed values follow the saved text, even if the page's is as it was.
  if (project === work.project) announce("changed");
  if (answer.overruled.length > 0) {
    notify(
      `${answer.overruled.join(", ")} was saved on disk, which replaced some of your changes. Undo brings them back.`,
    );
  } else if (editedFiles().length > 0) {
    notify("The file was saved on disk. Your changes on this page are kept.");
  }
}

/** `--set` and its like are changes like any other, made once for each start of the program. */
async function takeOptions() {
  if (disk?.path !== work.id || disk.start === work.start) return;
  update({ start: disk.start });
  const edits = disk.changes.map(([path, value]) => ({ edit: "set", path, value }));
  const refusal = edits.length > 0 ? await edit("the command line's changes", ...edits) : undefined;
  if (refusal) notify(`The command line's changes were not made. ${refusal.map(inWords).join(" ")}`);
}
