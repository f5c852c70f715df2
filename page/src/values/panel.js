// The list of values, in a group for each combatant, action, trait, step and kind of rule.

/** @import { Control, Group } from "../types.js" */
import { arrange, button, byId, element, matches, setText } from "../dom.js";
import { on } from "../events.js";
import { mistakes, outline } from "../work/editing.js";
import { change, editedFiles, work } from "../work/store.js";
import { showAdding, showArranging } from "./arranging.js";
import { controlView } from "./control.js";

/** With more combatants and steps than this, each starts folded. */
const MAX_OPEN = 3;
const search = byId("search", HTMLInputElement);

/** @type {Map<string, ReturnType<typeof groupView>>} */
let views = new Map();

/**
 * Keeps the views of what is still there, so that they keep their focus, and makes those of what is new.
 * @template Item, View
 * @param {Map<string, View>} known
 * @param {Item[]} items
 * @param {(item: Item) => string} key
 * @param {(item: Item) => View} make
 */
function renewed(known, items, key, make) {
  return new Map(items.map((item) => [key(item), known.get(key(item)) ?? make(item)]));
}

const groupKey = (/** @type {Group} */ group) => `${group.path} ${group.title}`;
const controlKey = (/** @type {Control} */ control) => `${control.path} ${control.widget}`;

function groupView(/** @type {Group} */ group, /** @type {boolean} */ startsOpen) {
  const [tag, about] = [element("span", { className: "tag" }), element("span", { className: "about" })];
  const [shown, folded] = [element("div"), element("div")];
  const moreTitle = element("summary");
  const more = element("details", { className: "more" }, moreTitle, folded);
  const arranging = button("Change…", () => showArranging(group), {
    className: "link arranging",
    ariaLabel: `Change ${group.title}`,
    hidden: !group.path,
  });
  const summary = element("summary", {}, element("h2", {}, group.title), " ", tag, " ", about);
  const details = element("details", { open: startsOpen }, summary, shown, more);
  const root = element("section", { className: `group ${group.kind}` }, details, arranging);
  root.dataset.path = group.path;
  /** @type {Map<string, ReturnType<typeof controlView>>} */
  let controls = new Map();
  /** How it was folded before a search opened it. @type {[boolean, boolean] | undefined} */
  let beforeSearch;

  function show(/** @type {Group} */ latest) {
    group = latest;
    setText(
      tag,
      [group.path && group.kind !== "step" ? group.kind : "", group.isNew ? "new" : ""].filter(Boolean).join(" · "),
    );
    setText(about, group.summary);
    const isFirst = controls.size === 0;
    const wasFolded = new Set(folded.children);
    const known = controls;
    controls = renewed(known, group.controls, controlKey, (control) => controlView(control, group.title));
    /** @type {[HTMLElement[], HTMLElement[]]} */
    const places = [[], []];
    for (const control of group.controls) {
      const view = controls.get(controlKey(control));
      if (!view) continue;
      view.show(control);
      view.root.hidden = !matches(
        [group.title, control.label, control.meaning, ...control.spellings].join(" "),
        search.value,
      );
      // A control stays where it first was, or it would jump away as it is used.
      const isFolded = !isFirst && known.has(controlKey(control)) ? wasFolded.has(view.root) : control.isFolded;
      places[isFolded ? 1 : 0].push(view.root);
    }
    arrange(shown, places[0]);
    arrange(folded, places[1]);
    setText(moreTitle, `Tactics and more (${places[1].length})`);
    more.hidden = places[1].every((control) => control.hidden);
    root.hidden = search.value.trim() !== "" && places.flat().every((control) => control.hidden);
    if (search.value.trim() && !beforeSearch) {
      beforeSearch = [details.open, more.open];
      details.open = more.open = true;
    } else if (!search.value.trim() && beforeSearch) {
      [details.open, more.open] = beforeSearch;
      beforeSearch = undefined;
    }
  }
  return { root, show };
}

/** The actions of a combatant or a trait are folded away with it. */
function tuckActions() {
  let isOwnerOpen = true;
  for (const { root } of views.values()) {
    if (root.matches(".action")) root.classList.toggle("tucked", !isOwnerOpen);
    else isOwnerOpen = root.querySelector("details")?.open ?? true;
  }
}

function refresh() {
  const groups = outline?.groups ?? [];
  const main = groups.filter(({ kind }) => ["hero", "foe", "step"].includes(kind));
  const startsOpen = (/** @type {Group} */ group) => {
    if (views.size > 0) return group.isNew;
    return main.includes(group)
      ? main.length <= MAX_OPEN || group === main[0]
      : main.length === 0 && group === groups[0];
  };
  views = renewed(views, groups, groupKey, (group) => groupView(group, startsOpen(group)));
  for (const group of groups) views.get(groupKey(group))?.show(group);
  const roots = [...views.values()].map(({ root }) => root);
  arrange(byId("groups"), roots);
  tuckActions();
  byId("nothing-found").hidden = roots.length === 0 || roots.some((root) => !root.hidden);
  // The controls describe a text that has been replaced.
  byId("groups").inert = mistakes.length > 0;
  byId("mend-first").hidden = mistakes.length === 0;
  byId("add").hidden = !outline?.hasFights || mistakes.length > 0;
  byId("reset").ariaDisabled = String(!editedFiles().some((name) => name in work.saved.files));
}

search.oninput = refresh;
byId("groups").addEventListener("toggle", tuckActions, { capture: true });
byId("add").onclick = showAdding;
// A file that was added since, such as a baseline, stays.
byId("reset").onclick = () => change(work.saved.files, "resetting everything");
on("outlined", refresh);
on("opened", () => {
  views.clear();
  search.value = "";
  refresh();
});
