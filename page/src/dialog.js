// The one dialog, in which everything that is a step away is shown.

/** @import { Reason } from "./types.js" */
import { byId, card, element, matches, showReasons, withQuotes } from "./dom.js";

const dialog = byId("dialog", HTMLDialogElement);

/**
 * @param {string} title
 * @param {(Node | string)[]} parts
 */
export function showDialog(title, ...parts) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...parts);
  showReasons(byId("dialog-problem"));
  if (!dialog.open) dialog.showModal();
  byId("dialog-body")
    .querySelector(/** @type {"input"} */ ("input, select, button"))
    ?.focus();
}

export const closeDialog = () => dialog.close();

/** Closes the dialog if what it asked for was done, and otherwise says why not. Gives whether it was done. */
export function conclude(/** @type {Reason[] | undefined} */ refusal) {
  if (refusal) showReasons(byId("dialog-problem"), refusal);
  else closeDialog();
  return !refusal;
}

/**
 * A list to pick from, which can be searched if it is long.
 * @param {string} title
 * @param {{ name: string, summary: string, words?: string, pick: () => unknown }[]} entries
 */
export function showList(title, entries) {
  const cards = entries.map(({ name, summary, words = "", pick }) => ({
    text: `${name} ${summary} ${words}`,
    button: card(name, summary, pick),
  }));
  const search = element("input", { type: "search", ariaLabel: "Search", placeholder: "Search" });
  search.oninput = () => {
    for (const { text, button } of cards) button.hidden = !matches(text, search.value);
  };
  const list = element("div", { className: "cards" }, ...cards.map(({ button }) => button));
  showDialog(title, ...(entries.length > 8 ? [search] : []), list);
}

/**
 * Asks for one line, or for one of some choices.
 * @param {string} title
 * @param {{ label: string, value?: string, choices?: string[], verb: string }} wanted
 * @param {(text: string) => unknown} submit
 */
export function showPrompt(title, { label, value = "", choices, verb }, submit) {
  const field = choices
    ? element("select", {}, ...choices.map((choice) => new Option(choice, choice, false, choice === value)))
    : element("input", { value, required: true, autocapitalize: "off", spellcheck: false });
  const done = element("button", { className: "button primary" }, verb);
  const form = element("form", { className: "fields" }, element("label", {}, withQuotes(label), field), done);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(field.value.trim());
  };
  showDialog(title, form);
  if (field instanceof HTMLInputElement) field.select();
}

byId("dialog-close").onclick = closeDialog;
