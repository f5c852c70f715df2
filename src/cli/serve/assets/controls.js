// The list of values: a control for each, in groups, with its meaning and what the file has.

import { change, changes, reset } from "./changes.js";
import { announce, byId, element, on } from "./dom.js";
import { widgets } from "./widgets.js";

const SIDES = { heroes: "hero", foes: "foe" };
const OPEN_AT_FIRST = 8;

/** From path to `{ control, row, refresh }`. */
let rows = new Map();
let shape;
let selected;
/** Whether each fold is open, so that a saved file leaves the list as the user had it. */
const folds = new Map();

/** Shows the controls as the server describes them, in place if they are the same ones. */
export function showControls(groups) {
  const outline = ({ path, widget, folded }) => [path, widget, folded];
  const newShape = JSON.stringify(groups.map((group) => group.controls.map(outline)));
  if (newShape !== shape) {
    shape = newShape;
    rebuild(groups);
  }
  for (const control of groups.flatMap((group) => group.controls)) rows.get(control.path).control = control;
  rows.forEach((entry) => entry.refresh());
  announce("controls", [...rows.values()].map((entry) => entry.control));
}

/** Marks the value that the tools work on. */
export function select(path) {
  if (path === selected) return;
  rows.get(selected)?.row.classList.remove("selected");
  rows.get(path)?.row.classList.add("selected");
  selected = path;
  announce("selected", path);
}

function rebuild(groups) {
  const focused = document.activeElement.closest(".control")?.dataset.path;
  rows = new Map();
  byId("groups").replaceChildren(...groups.map(groupOf));
  rows.get(selected)?.row.classList.add("selected");
  rows.get(focused)?.row.querySelector("input, select").focus();
  filter();
}

function groupOf({ title, kind, controls }, index) {
  // A step's first value says what kind of step it is.
  const tag = kind === "step" ? controls[0].label.split(".")[0] : SIDES[kind];
  const heading = [element("h2", {}, title), tag ? element("span", { className: "tag" }, tag) : ""];
  const group = fold(`${kind}.${title}`, "group", kind !== "rules" && index < OPEN_AT_FIRST, ...heading);
  const folded = controls.filter((control) => control.folded);
  group.append(...controls.filter((control) => !control.folded).map(rowOf));
  if (folded.length > 0) {
    const more = fold(`more.${kind}.${title}`, "more", false, `Tactics and more (${folded.length})`);
    more.append(...folded.map(rowOf));
    group.append(more);
  }
  return group;
}

function fold(key, className, isOpen, ...heading) {
  if (!folds.has(key)) folds.set(key, isOpen);
  const details = element("details", { className }, element("summary", {}, ...heading));
  details.dataset.key = key;
  details.ontoggle = () => byId("search").value || folds.set(key, details.open);
  return details;
}

function rowOf(control) {
  const { path } = control;
  const id = `control-${rows.size}`;
  const { parts, show } = widgets[control.widget](control, (value) => change(path, value));
  const meaning = element("span", { id: `${id}-meaning` }, control.meaning.replaceAll("`", ""));
  const undo = element("button", { className: "was" });
  const follows = element("span", { className: "was", title: "It follows another value" });
  const label = element("label", { htmlFor: id, title: path }, control.label);
  const note = element("div", { className: "note" }, meaning, undo, follows);
  const row = element("div", { className: "control" }, label, ...parts, note);
  row.dataset.path = path;
  parts[0].id = id;
  parts[0].setAttribute("aria-describedby", meaning.id);
  for (const event of ["focusin", "input"]) row.addEventListener(event, () => control.varies && select(path));
  undo.onclick = () => {
    reset([path]);
    row.querySelector("input, select").focus();
  };
  const entry = { control, row };
  entry.refresh = () => {
    const { value, saved } = entry.control;
    const isChanged = changes.has(path);
    show(changes.get(path) ?? value, entry.control);
    row.classList.toggle("changed", isChanged);
    undo.hidden = !isChanged;
    follows.hidden = isChanged || value === saved;
    undo.textContent = isChanged ? `Reset to ${saved}` : "";
    follows.textContent = follows.hidden ? "" : `was ${saved}`;
  };
  rows.set(path, entry);
  return row;
}

function filter() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(byId("search").value).split(/\s+/).filter(Boolean);
  for (const { control, row } of rows.values()) {
    const text = plain(`${control.path} ${control.meaning}`);
    row.hidden = !words.every((word) => text.includes(word));
  }
  for (const details of byId("groups").querySelectorAll("details")) {
    details.hidden = !details.querySelector(".control:not([hidden])");
    details.open = words.length > 0 || folds.get(details.dataset.key);
  }
  byId("nothing-found").hidden = [...rows.values()].some(({ row }) => !row.hidden);
}

byId("search").oninput = filter;

on("changed", (path) => {
  for (const entry of path ? [rows.get(path)].filter(Boolean) : rows.values()) {
    // Until the server answers, a value that has been reset is taken to be the file's.
    if (entry.row.classList.contains("changed")) entry.control.value = entry.control.saved;
    entry.refresh();
  }
});
