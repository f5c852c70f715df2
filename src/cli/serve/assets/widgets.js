// The kinds of control. Each takes a control's description and a function to call with a new value, and gives
// its `parts`, the first of which its label names, and `show`, which brings it up to date.

import { element } from "./dom.js";

/** A value counts once it is entered, so that half-typed dice raise no error. */
function field(control, set, className = "") {
  const input = element("input", { className, ariaLabel: control.path, spellcheck: false, autocapitalize: "off" });
  let shown;
  input.onchange = () => set((shown = input.value));
  const show = (value) => {
    const isBeingTyped = document.activeElement === input && input.value !== shown;
    if (!isBeingTyped) input.value = shown = value;
  };
  return { parts: [input], show };
}

function slider(control, set) {
  const range = element("input", { type: "range", min: 0, ariaLabel: control.path });
  const typed = field(control, set);
  let stops = [];
  let isHeld = false;
  range.oninput = () => set(stops[range.valueAsNumber]);
  range.onpointerdown = () => (isHeld = true);
  range.onpointerup = range.onpointercancel = range.onblur = () => (isHeld = false);
  const show = (value, { options }) => {
    typed.show(value);
    range.ariaValueText = value;
    // The scale must not shift under the thumb.
    if (isHeld) return;
    stops = options;
    range.max = stops.length - 1;
    const stop = stops.includes(value) ? stops.indexOf(value) : stops.findIndex((stop) => +stop >= +value);
    if (stop >= 0) range.value = stop;
  };
  return { parts: [range, ...typed.parts], show };
}

function menu(control, set) {
  const select = element("select", { ariaLabel: control.path }, ...control.options.map((word) => new Option(word)));
  select.onchange = () => set(select.value);
  return { parts: [select], show: (value) => (select.value = value) };
}

function tickBox(control, set) {
  const box = element("input", { type: "checkbox", ariaLabel: control.path });
  box.onchange = () => set(String(box.checked));
  return { parts: [box], show: (value) => (box.checked = value === "true") };
}

function ticks(control, set) {
  const boxes = control.options.map((value) => element("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => element("label", {}, box, box.value));
  const list = element("div", { className: "ticks", role: "group", ariaLabel: control.path }, ...labels);
  list.onchange = () => set(boxes.filter((box) => box.checked).map((box) => box.value).join("+") || "none");
  const show = (value) => boxes.forEach((box) => (box.checked = value.split("+").includes(box.value)));
  return { parts: [list], show };
}

export const widgets = { slider, menu, ticks, switch: tickBox, text: (control, set) => field(control, set, "wide") };
