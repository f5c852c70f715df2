// The figures that stay in view, and the pin.

import { byId, element, showProblem } from "./dom.js";
import { call } from "./server.js";

const MOST_DIFFERENCES = 12;

export function showScores({ scores, sincePinned }) {
  byId("scores").replaceChildren(...scores.map(tile));
  byId("scores").classList.remove("stale");
  byId("pin").ariaPressed = String(sincePinned !== null);
  byId("pin").textContent = sincePinned ? "Unpin" : "Pin";
  const lines = (sincePinned ?? []).slice(0, MOST_DIFFERENCES);
  if (sincePinned?.length > lines.length) lines.push(`and ${sincePinned.length - lines.length} more`);
  byId("since-pinned").hidden = lines.length === 0;
  byId("since-pinned").querySelector("ul").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

export function showMethod(trials, isFinal) {
  const sampled = isFinal ? `${trials?.toLocaleString("en")} ${trials === 1 ? "trial" : "trials"}` : "Refining…";
  byId("method").textContent = trials === null ? "Solved exactly" : sampled;
  const lead = [...byId("scores").querySelectorAll("div:first-child > *")].map((part) => part.textContent);
  if (isFinal) byId("spoken").textContent = lead.join(" ");
}

function tile({ label, value, interval, pinned, change }) {
  const className = /^[+-]/.test(change) ? "change moved" : "change";
  const notes = pinned
    ? [element("dd", { className }, change), element("dd", { className: "pinned" }, `pinned ${pinned}`)]
    : [element("dd", { title: "The 95% interval" }, interval ?? "\u00a0")];
  return element("div", {}, element("dt", {}, label), element("dd", { className: "value" }, value), ...notes);
}

byId("pin").onclick = async () => {
  const answer = await call("pin", { pinned: byId("pin").ariaPressed !== "true" });
  if (answer.error) showProblem("server-problem", "");
  else showScores(answer);
};
