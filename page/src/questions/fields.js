// The kinds of field in a question's form. Each reads and writes its own entries of `form`, and nothing else does,
// so what a designer has chosen or typed stays until they change it.

/** @import { Field, Group, Metric } from "../types.js" */
import { button, element, fillMenu } from "../dom.js";
import { owners } from "../wording.js";
import { outline, touched } from "../work/editing.js";
import { others } from "./others.js";

/**
 * @typedef {Record<string, string>} Form
 * @typedef {{ parts: HTMLElement[], show: (assumed: Form) => void }} FieldView
 * @typedef {(field: Field, form: Form, changed: (isTyping?: boolean) => void) => FieldView} Maker
 */

const labelled = (/** @type {string} */ label, /** @type {HTMLElement} */ input) => element("label", {}, label, input);
const mayBeEmpty = (/** @type {Field} */ field) => field.isFolded || field.hint !== "";
const blank = (/** @type {Field} */ field) => (mayBeEmpty(field) ? [{ value: "", text: field.hint || "Nothing" }] : []);

/** @type {Maker} */
function text({ name, label, hint }, form, changed) {
  const input = element("input", { name, autocapitalize: "off", spellcheck: false, autocomplete: "off" });
  input.oninput = () => {
    form[name] = input.value;
    changed(true);
  };
  const show = (/** @type {Form} */ assumed) => {
    if (input.value !== (form[name] ?? "")) input.value = form[name] ?? "";
    input.placeholder = assumed[name] ?? hint;
  };
  return { parts: [labelled(label, input)], show };
}

/** @returns {Maker} */
function menuOf(/** @type {(field: Field) => Parameters<typeof fillMenu>[1]} */ options) {
  return (field, form, changed) => {
    const select = element("select", { name: field.name });
    select.onchange = () => {
      form[field.name] = select.value;
      changed();
    };
    const show = () => {
      fillMenu(select, options(field), form[field.name] ?? "");
      form[field.name] = select.value;
    };
    return { parts: [labelled(field.label, select)], show };
  };
}

function metricsWhere(/** @type {(metric: Metric) => boolean} */ wanted) {
  const options = () =>
    (outline?.metrics ?? []).filter(wanted).map(({ name, label, group }) => ({ value: name, text: label, group }));
  return menuOf((field) => [...blank(field), ...options()]);
}

/** The value that was last changed, or else a foe's hit points or the like. */
function likeliest(/** @type {Group[]} */ groups) {
  const paths = (/** @type {Group[]} */ some) => some.flatMap(({ controls }) => controls.map(({ path }) => path));
  const ofFoes = paths(groups.filter(({ kind }) => kind === "foe"));
  return (
    paths(groups).find((path) => path === touched) ??
    ofFoes.find((path) => path.endsWith(".hp")) ??
    paths(groups)[0] ??
    ""
  );
}

/** Two short menus: whose value, and which. @type {Maker} */
function path(field, form, changed) {
  const [who, what] = [element("select", { name: `${field.name}.owner` }), element("select", { name: field.name })];
  const choose = (/** @type {string} */ chosen) => {
    form[field.name] = chosen;
    // A list that was typed for one value seldom suits another.
    form[`${field.name}.values`] = "";
    changed();
  };
  who.onchange = () => {
    const controls = (who.value && owners()[Number(who.value)]?.controls) || [];
    choose((controls.find(({ label }) => label === what.selectedOptions[0]?.text) ?? controls[0])?.path ?? "");
  };
  what.onchange = () => choose(what.value);
  const second = labelled("Which value", what);
  what.ariaLabel = `Which value: ${field.label}`;
  const show = () => {
    const groups = owners();
    const find = () => groups.findIndex(({ controls }) => controls.some(({ path }) => path === form[field.name]));
    if (find() < 0) form[field.name] = mayBeEmpty(field) ? "" : likeliest(groups);
    fillMenu(
      who,
      [...blank(field), ...groups.map(({ title }, index) => ({ value: String(index), text: title }))],
      String(find()),
    );
    fillMenu(
      what,
      groups[find()]?.controls.map(({ path, label }) => ({ value: path, text: label })) ?? [],
      form[field.name] ?? "",
    );
    second.hidden = find() < 0;
  };
  return { parts: [labelled(field.label, who), second], show };
}

/**
 * A field with a line of text after it, which shows once something is chosen.
 * @param {Maker} first
 * @param {string} suffix
 * @param {Pick<Field, "label" | "hint">} words
 * @returns {Maker}
 */
function withText(first, suffix, words) {
  return (field, form, changed) => {
    const [chosen, typed] = [
      first(field, form, changed),
      text({ ...field, ...words, name: field.name + suffix }, form, changed),
    ];
    const show = (/** @type {Form} */ assumed) => {
      chosen.show(assumed);
      typed.show(assumed);
      for (const part of typed.parts) part.hidden = !form[field.name];
    };
    return { parts: [...chosen.parts, ...typed.parts], show };
  };
}

/** @type {Maker} */
function ordinal(field, form, changed) {
  const typed = text({ ...field, hint: "1" }, form, changed);
  const number = () => Number.parseInt(form[field.name] ?? "", 10) || 1;
  const step = (/** @type {number} */ by) => {
    form[field.name] = String(Math.max(1, number() + by));
    changed();
  };
  const back = button("Previous", () => step(-1));
  const show = (/** @type {Form} */ assumed) => {
    typed.show(assumed);
    back.ariaDisabled = String(number() === 1);
  };
  return { parts: [...typed.parts, back, button("Another", () => step(1), { className: "button primary" })], show };
}

const menu = menuOf(({ choices }) => choices.map(([value, text]) => ({ value, text })));
const metric = metricsWhere(() => true);
const metricAndTarget = withText(metric, ".is", { label: "Is", hint: "3 to 5, at least 85%" });

/** One that has to be filled in opens with an example. @type {Maker} */
function target(field, form, changed) {
  if (!mayBeEmpty(field)) form[`${field.name}.is`] ??= outline?.metrics[0]?.isChance ? "75%" : "10";
  return metricAndTarget(field, form, changed);
}

/** @type {Record<Field["kind"], Maker>} */
export const fields = {
  text,
  path,
  metric,
  ordinal,
  vary: withText(path, ".values", { label: "Over", hint: "such as 1 to 6, or d4, d6" }),
  target,
  ending: metricsWhere(({ isChance }) => isChance),
  menu,
  earlier: menu,
  other: menuOf((field) => [...blank(field), ...others().map(({ value, text, group }) => ({ value, text, group }))]),
};
