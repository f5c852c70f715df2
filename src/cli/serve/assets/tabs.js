// Which view is shown.

import { announce, byId } from "./dom.js";

const TOOLS = ["sweep", "tune", "replay"];
const isNarrow = matchMedia("(max-width: 52rem)");

/** The tool in view, if any. */
export const currentTool = () => TOOLS.find((tool) => tool === document.body.dataset.tab);

function open(tab) {
  document.body.dataset.tab = tab;
  for (const button of byId("tabs").children) button.ariaCurrent = button.dataset.tab === tab ? "true" : null;
  for (const tool of TOOLS) byId(tool).hidden = tool !== tab;
  byId("results").hidden = TOOLS.includes(tab);
  byId("tool-results").hidden = !TOOLS.includes(tab);
  byId("output").scrollTop = 0;
  announce("tab");
}

for (const button of byId("tabs").children) button.onclick = () => open(button.dataset.tab);
isNarrow.onchange = () => document.body.dataset.tab === "values" && open("results");
if (isNarrow.matches) open("values");
