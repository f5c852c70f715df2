// One value: its name, its widget, its meaning and whether it has changed.

/** @import { Control, Edit } from "../types.js" */
import { button, element, setText, showReasons, withQuotes } from "../dom.js";
import { pathsInWords } from "../wording.js";
import { edit, isOutlined, whenOutlined } from "../work/editing.js";
import { widgets } from "./widgets.js";

let lastId = 0;

/** @param {string} owner The title of its group. */
export function controlView(/** @type {Control} */ control, owner) {
  const name = `${owner}: ${control.label}`;
  const problem = element("p", { className: "problem", role: "alert", id: `problem-${++lastId}` });
  const meaning = element("span", { id: `meaning-${lastId}` }, withQuotes(control.meaning));
  const follows = element("span", { className: "was" });
  const reset = button("", () => restore(), { className: "was link" });
  const widget = widgets[control.widget](name, (value) => make({ edit: "set", path: control.path, value }));
  const note = element("div", { className: "note" }, meaning, follows, reset);
  const root = element(
    "div",
    { className: `control ${control.widget}` },
    element("span", { className: "name" }, control.label),
    ...widget.parts,
    note,
    problem,
  );
  const inputs = () => [...root.querySelectorAll(/** @type {"input"} */ ("input, select"))];
  root.dataset.path = control.path;
  let waiting = 0;

  /** What was typed stays beside its mistake, until it is mended or put back. */
  function showRefusal(/** @type {import("../types.js").Reason[] | undefined} */ refusal = undefined) {
    const reasons = refusal?.map(({ cause, fix }) => ({ cause: pathsInWords()(cause), fix }));
    showReasons(problem, reasons && [...reasons, { cause: `It is still ${control.value}`, fix: "" }]);
    root.classList.toggle("bad", refusal !== undefined);
    for (const input of inputs()) input.ariaInvalid = refusal ? "true" : null;
  }

  async function make(/** @type {Edit} */ change) {
    waiting++;
    const refusal = await edit(`the change to ${owner}'s ${control.label}`, change);
    await whenOutlined();
    if (--waiting > 0) return;
    showRefusal(refusal);
    if (!refusal || document.activeElement?.matches("[type=checkbox], [type=range], select")) widget.show(control);
  }

  function restore() {
    const { path, reset: value, isChanged } = control;
    const section = root.closest("details");
    inputs()[0]?.focus();
    make(value !== null && isChanged ? { edit: "set", path, value } : { edit: "unset", path }).then(() => {
      if (!root.isConnected) section?.querySelector("summary")?.focus();
    });
  }

  function show(/** @type {Control} */ latest) {
    control = latest;
    // An outline that a later change has overtaken would pull the control back.
    if (waiting === 0 && (isOutlined() || !root.isConnected)) {
      showRefusal();
      widget.show(control);
    }
    root.classList.toggle("changed", control.isChanged);
    const action =
      control.isChanged && control.reset !== null
        ? `Reset to ${control.reset}`
        : control.isRemovable
          ? "Remove"
          : "Reset";
    setText(reset, action);
    reset.ariaLabel = `${action}: ${name}`;
    reset.hidden = !control.isChanged && !control.isRemovable;
    setText(follows, !control.isChanged && control.was !== null ? `was ${control.was}` : "");
  }

  widget.show(control);
  for (const input of inputs()) input.setAttribute("aria-describedby", `${meaning.id} ${problem.id}`);
  return { root, show };
}
