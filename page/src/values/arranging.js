// Adding, copying, renaming and removing: combatants, their traits and actions, and the steps of a day.

/** @import { Catalogue, Edit, Group } from "../types.js" */
import { conclude, showList, showPrompt } from "../dialog.js";
import { byId, notify } from "../dom.js";
import { call } from "../program.js";
import { edit, outline, whenOutlined } from "../work/editing.js";
import { work } from "../work/store.js";

const groupsOf = (/** @type {Group["kind"]} */ kind) => (outline?.groups ?? []).filter((group) => group.kind === kind);
const entry = (/** @type {string} */ name, /** @type {string} */ summary, /** @type {() => unknown} */ pick) => ({
  name,
  summary,
  pick,
});

/** @returns {Promise<Catalogue>} */
async function catalogue(path = "") {
  const { answer } = await call("catalogue", { project: work.project, path });
  return answer ?? { levels: [], heroes: [], foes: [], traits: [], steps: [], keys: [] };
}

/**
 * Makes the edit, and takes the designer to the group with this path, or else to the one that is new.
 * @param {string} label
 * @param {Edit | Edit[]} change
 * @param {() => string | undefined} [destination]
 */
async function make(label, change, destination) {
  const before = new Set(outline?.groups.map(({ path }) => path));
  if (!conclude(await edit(label, ...[change].flat()))) return;
  await whenOutlined();
  notify(`Done: ${label}. Undo takes it back.`);
  const path = destination?.() ?? outline?.groups.find(({ path }) => !before.has(path))?.path;
  const section = [...byId("groups").children].find(
    (group) => path && group instanceof HTMLElement && group.dataset.path === path,
  );
  section?.querySelector("details")?.setAttribute("open", "");
  (section?.querySelector("summary") ?? byId("add")).focus();
  section?.scrollIntoView({ block: "nearest" });
}

export async function showAdding() {
  const { levels } = await catalogue();
  const advance = (/** @type {string} */ level) => make(`advancing to level ${level}`, { edit: "advance", level });
  const askLevel = () =>
    showPrompt("Advance the heroes", { label: "To level", choices: levels, verb: "Advance" }, advance);
  showList("Add", [
    entry("A hero", "Plain, or like another", () => addCombatant("heroes", "hero")),
    entry("A foe", "Plain, or from the bestiary", () => addCombatant("foes", "foe")),
    entry("A step of the day", "A fight, a hazard or a rest. Wounds carry over from one to the next", addStep),
    entry("A trait", "A change to a sheet: a weapon, a condition, a gift", () => addTrait()),
    ...(levels.length > 0
      ? [entry("Levels", "Advance every hero, with the attributes and gifts that this brings", askLevel)]
      : []),
  ]);
}

async function addCombatant(/** @type {"heroes" | "foes"} */ to, /** @type {string} */ kind) {
  const add = (/** @type {string} */ name, /** @type {string | undefined} */ like = undefined) =>
    make(`adding ${name}`, { edit: "add", to, name, like });
  const plain = () => showPrompt(`A new ${kind}`, { label: "Name", value: kind, verb: "Add" }, add);
  const models = (await catalogue())[to].map((model) => ({ ...model, pick: () => add(model.name, model.name) }));
  if (models.length === 0) plain();
  else showList(`Add a ${kind}`, [entry(`A plain ${kind}`, "With every value at its default", plain), ...models]);
}

async function addStep() {
  const add = (/** @type {string} */ kind) => make("adding a step", { edit: "addStep", kind });
  showList(
    "Add a step",
    (await catalogue()).steps.map(({ name, summary }) => entry(name, summary, () => add(name))),
  );
}

/** @param {Group} [owner] The combatant that gets it. */
function addTrait(owner) {
  const add = (/** @type {string} */ name) =>
    make(`adding ${name}`, [{ edit: "addTrait", name }, ...(owner ? [{ edit: "give", name, to: owner.path }] : [])]);
  showPrompt("A new trait", { label: "Name", verb: "Add" }, add);
}

async function giveTrait(/** @type {Group} */ owner) {
  const give = (/** @type {string} */ name) =>
    make(`giving ${name} to ${owner.title}`, { edit: "give", name, to: owner.path }, () => owner.path);
  const known = (await catalogue(owner.path)).traits.map((known) => ({ ...known, pick: () => give(known.name) }));
  showList(`A trait for ${owner.title}`, [
    entry("A new trait", "You then say what it does", () => addTrait(owner)),
    ...known,
  ]);
}

function addAction(/** @type {Group} */ owner) {
  const add = (/** @type {string} */ name) => make(`adding ${name}`, { edit: "addAction", name, to: owner.path });
  showPrompt(`A new action for ${owner.title}`, { label: "Name", verb: "Add" }, add);
}

/** The keys that a group shows only once they are written. */
async function addValue(/** @type {Group} */ group) {
  const ask = (/** @type {Catalogue["keys"][0]} */ { path, label, meaning, widget, options }) => {
    const set = (/** @type {string} */ value) =>
      make(`setting ${group.title}'s ${label}`, { edit: "set", path, value }, () => group.path);
    if (widget === "switch") return set("true");
    showPrompt(
      `${group.title}: ${label}`,
      { label: meaning, choices: widget === "menu" ? options : undefined, verb: "Set" },
      set,
    );
  };
  const { keys } = await catalogue(group.path);
  showList(
    `Another value for ${group.title}`,
    keys.map((key) => ({ ...entry(key.label, key.meaning, () => ask(key)), words: key.spellings.join(" ") })),
  );
}

export function showArranging(/** @type {Group} */ group) {
  const { kind, path, title } = group;
  const isCombatant = kind === "hero" || kind === "foe";
  const rename = (/** @type {string} */ name) => make(`renaming ${title}`, { edit: "rename", path, name });
  const value = entry("Set another value", "One that is not shown yet", () => addValue(group));
  if (kind === "step") return showList(title, [...stepChoices(group), value]);
  showList(title, [
    ...(isCombatant
      ? [entry("Give it a trait", "A weapon, a background, a gift or one of your own", () => giveTrait(group))]
      : []),
    ...(kind === "action"
      ? []
      : [
          entry("Give it an action", "Something that it does on its turn, or when something happens", () =>
            addAction(group),
          ),
        ]),
    value,
    ...(kind === "action"
      ? [
          entry("Move it up", "The first action that is allowed is taken", () =>
            make(`moving ${title}`, { edit: "promote", path }, () => path),
          ),
        ]
      : []),
    ...(isCombatant
      ? [
          entry("Rename", "", () =>
            showPrompt(`Rename ${title}`, { label: "Name", value: title, verb: "Rename" }, rename),
          ),
        ]
      : []),
    ...(isCombatant ? [entry("Copy", "", () => make(`copying ${title}`, { edit: "copy", path }))] : []),
    entry("Remove", "", () => make(`removing ${title}`, { edit: "remove", path })),
  ]);
}

function stepChoices(/** @type {Group} */ group) {
  const steps = groupsOf("step");
  const step = steps.findIndex(({ path }) => path === group.path) + 1;
  const pathOf = (/** @type {number} */ number) => () => groupsOf("step")[number - 1]?.path;
  const move = (/** @type {string} */ name, /** @type {number} */ to) =>
    to >= 1 && to <= steps.length
      ? [entry(name, "", () => make(`moving step ${step}`, { edit: "moveStep", step, to }, pathOf(to)))]
      : [];
  return [
    ...move("Move earlier", step - 1),
    ...move("Move later", step + 1),
    entry("Copy", "", () => make(`copying step ${step}`, { edit: "copyStep", step }, pathOf(step + 1))),
    entry("Remove", "", () => make(`removing step ${step}`, { edit: "removeStep", step })),
  ];
}
