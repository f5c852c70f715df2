// The values that the user has changed on the page, and their list above the results.

import { announce, byId, element } from "./dom.js";

/** From path to value, in the order in which they were made. */
export const changes = new Map();

export function change(path, value) {
  if (changes.get(path) === value) return;
  changes.set(path, value);
  list();
  announce("changed", path);
}

export function reset(paths) {
  for (const path of paths) changes.delete(path);
  list();
  announce("changed");
}

/** Takes the server's wording of the same changes, which needs no new results. */
export function tidy(tidied) {
  if (JSON.stringify(tidied) === JSON.stringify(Object.fromEntries(changes))) return;
  changes.clear();
  for (const [path, value] of Object.entries(tidied)) changes.set(path, value);
  list();
}

function list() {
  const chip = ([path, value]) => {
    const undo = element("button", { ariaLabel: `Reset ${path}`, title: "Reset" }, "×");
    undo.onclick = () => {
      reset([path]);
      byId("output").focus();
    };
    return element("li", {}, `${path} = ${value}`, undo);
  };
  byId("changed").querySelector("ul").replaceChildren(...[...changes].map(chip));
  byId("changed").hidden = byId("reset").disabled = changes.size === 0;
}

byId("reset").onclick = () => reset([...changes.keys()]);
