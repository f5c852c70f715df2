// The title, and undoing.

import { byId, setText } from "./dom.js";
import { on } from "./events.js";
import { outline } from "./work/editing.js";
import { editedFiles, redo, undo, update, work } from "./work/store.js";

on("changed", () => {
  setText(byId("file-name"), work.project.main + (editedFiles().length > 0 ? ", edited" : ""));
  for (const [id, verb, steps] of /** @type {const} */ ([
    ["undo", "Undo", work.past],
    ["redo", "Redo", work.future],
  ])) {
    // A disabled button would drop the keyboard's focus.
    byId(id).ariaDisabled = String(steps.length === 0);
    byId(id).title = `${verb} ${steps.at(-1)?.label ?? ""}`.trim();
  }
});

on("outlined", () => {
  const title = outline?.title ?? work.project.main;
  setText(byId("title"), title);
  document.title = `${title} · doomdie`;
  if (title !== work.title) update({ title });
});

byId("undo").onclick = undo;
byId("redo").onclick = redo;

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // A line that is being typed has the browser's own undo.
  const isTyping = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || isTyping) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});
