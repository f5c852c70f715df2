// Follows the file on disk, and the progress of long work.

import { changes, reset } from "./changes.js";
import { showControls } from "./controls.js";
import { byId, on, showNotice, showProblem } from "./dom.js";
import { call } from "./server.js";

const INTERVAL = 300;

let revision = "";
let saved = new Map();

export async function followFile() {
  if (!document.hidden || !revision) await look();
  setTimeout(followFile, INTERVAL);
}

async function look() {
  const { file, error, progress, unreachable } = await call("status", { revision });
  showProblem("server-problem", unreachable ? "" : null);
  byId("progress").hidden = progress == null;
  byId("progress").value = progress ?? 0;
  // A program that has been started again knows nothing of this page.
  if (unreachable) return void (revision &&= "lost");
  showProblem("file-problem", error);
  if (file) adopt(file);
}

/** Changes made on the page stay, except where the file has changed the same value since. */
function adopt(file) {
  const now = new Map(file.groups.flatMap((group) => group.controls).map(({ path, saved }) => [path, saved]));
  const overtaken = [...changes.keys()].filter((path) => now.get(path) !== saved.get(path));
  [revision, saved] = [file.revision, now];
  byId("file-name").textContent = file.name;
  showControls(file.groups);
  reset(overtaken);
  if (overtaken.length > 0) showNotice(`The saved file has replaced your change to ${overtaken.join(", ")}.`);
}

on("changed", () => showNotice(null));
