// The kinds of control. Each takes a control's description and a function to call with a new value, and gives
// its `parts`, the first of which its label names, and `show`, which brings it up to date.

/** @import { Control } from "../types.js" */
import { element, fillMenu } from "../dom.js";

/**
 * @typedef {{ parts: HTMLElement[], show: (control: Control) => void }} Widget
 * @typedef {(name: string, set: (value: string) => void) => Widget} Maker `name` is what a screen reader calls it.
 */

/** A finger has to move this many pixels sideways before it is dragging, rather than scrolling. */
const DRAG = 8;

/** A value counts once it is entered, so that half-typed dice raise no error. @type {Maker} */
function field(name, set) {
  const input = element("input", { ariaLabel: name, spellcheck: false, autocapitalize: "off" });
  let shown = "";
  input.onchange = () => {
    shown = input.value;
    set(shown);
  };
  const show = (/** @type {Control} */ { value }) => {
    const isBeingTyped = document.activeElement === input && input.value !== shown;
    if (!isBeingTyped) input.value = shown = value;
  };
  return { parts: [input], show };
}

/** @type {Maker} */
function slider(name, set) {
  const range = element("input", { type: "range", min: "0", ariaLabel: name });
  const track = element("div", { className: "track" }, range);
  const typed = field(`${name}, typed`, set);
  /** @type {string[]} */
  let stops = [];
  /** @type {Control} */
  let latest;
  /** @type {{ x: number, stop: number, isDragging: boolean } | undefined} */
  let held;
  const choose = () => set(stops[range.valueAsNumber] ?? "");
  const show = (/** @type {Control} */ control) => {
    const { value, options } = control;
    latest = control;
    typed.show(control);
    range.ariaValueText = value;
    // The scale must not shift under the thumb.
    if (held) return;
    stops = options;
    range.max = String(stops.length - 1);
    const stop = stops.includes(value) ? stops.indexOf(value) : stops.findIndex((stop) => +stop >= +value);
    if (stop >= 0) range.valueAsNumber = stop;
  };
  range.oninput = choose;
  // On a touch screen the track takes the finger, since a plain slider jumps to wherever a scroll begins.
  track.onpointerdown = ({ clientX }) => {
    held = { x: clientX, stop: range.valueAsNumber, isDragging: false };
  };
  track.onpointermove = ({ clientX, target }) => {
    if (!held || target === range) return;
    held.isDragging ||= Math.abs(clientX - held.x) > DRAG;
    const stop = range.valueAsNumber;
    if (held.isDragging) range.valueAsNumber = held.stop + ((clientX - held.x) / range.offsetWidth) * stops.length;
    if (range.valueAsNumber !== stop) choose();
  };
  track.onpointerup =
    track.onpointercancel =
    track.onpointerleave =
      () => {
        held = undefined;
        if (stops[range.valueAsNumber] === latest.value) show(latest);
      };
  return { parts: [track, ...typed.parts], show };
}

/** @type {Maker} */
function menu(name, set) {
  const select = element("select", { ariaLabel: name, onchange: () => set(select.value) });
  const options = (/** @type {Control} */ { options, value }) =>
    [...new Set([...options, value])].map((word) => ({ value: word, text: word }));
  return { parts: [select], show: (control) => fillMenu(select, options(control), control.value) };
}

/** @type {Maker} */
function tickBox(name, set) {
  const box = element("input", { type: "checkbox", ariaLabel: name, onchange: () => set(String(box.checked)) });
  return { parts: [box], show: ({ value }) => Object.assign(box, { checked: value === "true" }) };
}

/** @type {Maker} */
function ticks(name, set) {
  const list = element("div", { className: "ticks", role: "group", ariaLabel: name });
  const boxes = () => [...list.querySelectorAll("input")];
  list.onchange = () =>
    set(
      boxes()
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join("+") || "none",
    );
  const show = (/** @type {Control} */ { value, options }) => {
    if (boxes().length === 0)
      list.append(
        ...options.map((word) => element("label", {}, element("input", { type: "checkbox", value: word }), word)),
      );
    for (const box of boxes()) box.checked = value.split("+").includes(box.value);
  };
  return { parts: [list], show };
}

export const widgets = { slider, menu, ticks, switch: tickBox, text: field };
