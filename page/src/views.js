// Which view is shown: the results, a question, the list of questions, the text or, on a narrow screen, the values.

import { byId } from "./dom.js";
import { announce, on } from "./events.js";
import { update, work } from "./work/store.js";

const PLAIN = ["values", "results", "questions", "text"];
const narrow = matchMedia("(max-width: 58rem)");
const tabs = [...byId("tabs").querySelectorAll("button")];

/** A wide screen always shows the values, beside another view. */
export const view = () => (work.view === "values" && !narrow.matches ? "results" : work.view);

/** The name of the question in view, if one is. */
export const questionInView = () => (view().startsWith("?") ? view().slice(1) : undefined);

export function show(/** @type {string} */ name) {
  update({ view: name });
  refresh();
  byId("output").scrollTop = 0;
}

function refresh() {
  const name = view();
  document.body.dataset.view = PLAIN.includes(name) ? name : "question";
  for (const section of ["results", "questions", "question", "text"]) {
    byId(section).hidden = section !== document.body.dataset.view;
  }
  const current = tabs.find((tab) => tab.value === name && tab.offsetWidth > 0)?.value ?? "questions";
  for (const tab of tabs) tab.ariaCurrent = tab.value === current ? "true" : null;
  announce("viewed");
}

for (const tab of tabs) tab.onclick = () => show(tab.value);
narrow.onchange = refresh;
on("opened", refresh);
byId("skip").onclick = (event) => {
  event.preventDefault();
  tabs.find((tab) => tab.ariaCurrent)?.focus();
};
