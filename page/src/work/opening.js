// Starting a piece of work: from an example, from nothing, from files, from a link or from earlier.

/** @import { Example, Project } from "../types.js" */
/** @import { Work } from "./store.js" */
import { closeDialog, showDialog } from "../dialog.js";
import { button, byId, card, element, inWords, notify } from "../dom.js";
import { call } from "../program.js";
import { holdsWork, readLink } from "./link.js";
import { allKept, forget } from "./storage.js";
import { change, earlierWork, editedFiles, fresh, isSame, open, work } from "./store.js";

const FIRST_EXAMPLE = "doom-duel";
/** The program's limit on a scenario with all its files. */
const MAX_BYTES = 10 << 20;

/** @param {Work} [served] The work on the file that `doomdie serve` was started with. */
export async function begin(served) {
  const link = location.href;
  if (holdsWork(link) && (await openLink(link))) return;
  const kept = allKept();
  const earlier = kept.find(({ id }) => id === history.state?.work) ?? served ?? kept[0];
  if (earlier) open(earlier);
  else openProject((await examples()).find(({ name }) => name === FIRST_EXAMPLE)?.project);
  if (holdsWork(link)) refuseLink();
  else if (!earlier) notify("This is an example. Move a slider, or press Open for other starts and your own files.");
}

export async function examples() {
  return (await call("examples", {})).answer ?? [];
}

/** Earlier work stays as it is, unless it is this very project with no change. */
function openProject(/** @type {Project | undefined} */ project) {
  if (!project) return;
  closeDialog();
  const isUntouched = (/** @type {Work} */ kept) => kept.past.length === 0 && !kept.start;
  open(allKept().find((kept) => isUntouched(kept) && isSame(kept.project, project)) ?? fresh(project));
}

async function openLink(/** @type {string} */ link) {
  const project = await readLink(link.trim());
  openProject(project);
  return project !== undefined;
}

function refuseLink() {
  closeDialog();
  notify("That link is damaged, or was cut short. Ask for it again, or for the scenario's file.");
}

/** Opens the scenario among these files. With none among them, or with `adding`, they join the work in hand. */
export async function openFiles(/** @type {File[]} */ picked, adding = false) {
  closeDialog();
  if (picked.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
    return notify("Those files are over the limit of 10 MiB. Check that they are the right ones.");
  }
  const read = picked.map(async (file) => [file.name, [...new Uint8Array(await file.arrayBuffer())]]);
  const { answer, refusal } = await call("import", { files: Object.fromEntries(await Promise.all(read)) });
  if (!answer) return notify(refusal?.map(inWords).join(" "));
  const { main, files } = answer;
  if (main && !adding) return openProject({ main, files });
  const named = await call("attach", {
    project: { ...work.project, files: { ...work.project.files, ...files } },
    added: Object.keys(files),
  });
  change(named.answer ? { ...files, [work.project.main]: named.answer.text } : files, "adding files");
  notify(`Added ${Object.keys(files).join(", ")}. ${named.answer?.advice ?? ""}`);
}

/** Asks for files, in the browser's own way. */
export function pickFiles(adding = false) {
  const picker = byId("picker", HTMLInputElement);
  picker.value = "";
  picker.onchange = () => openFiles([...(picker.files ?? [])], adding);
  picker.click();
}

function keptRow(/** @type {Work} */ kept) {
  const when = new Date(kept.usedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const note = `${kept.project.main}${editedFiles(kept).length > 0 ? ", edited" : ""} · ${when}`;
  const reopen = () => {
    closeDialog();
    open(kept);
  };
  const drop = () => {
    if (editedFiles(kept).length > 0 && !confirm(`Forget “${kept.title}”? Its changes cannot be brought back.`)) return;
    forget(kept);
    showChoices();
  };
  const dropping = button("Forget", drop, { ariaLabel: `Forget ${kept.title}`, className: "link" });
  return element("div", { className: "row" }, card(kept.title, note, reopen), dropping);
}

async function showChoices() {
  const all = await examples();
  const cards = (/** @type {(example: Example) => boolean} */ isWanted) =>
    all
      .filter(isWanted)
      .map(({ name, summary, isStarter, project }) =>
        card(isStarter ? `New: ${name}` : summary, isStarter ? summary : name, () => openProject(project)),
      );
  const isScript = (/** @type {Example} */ { project }) =>
    Object.keys(project.files).some((name) => name.endsWith(".rhai"));
  const link = element("input", {
    ariaLabel: "Paste a link that holds work",
    placeholder: "Or paste a link that holds work",
  });
  link.onchange = async () => (await openLink(link.value)) || refuseLink();
  const section = (/** @type {string} */ title, /** @type {HTMLElement[]} */ parts) =>
    parts.length > 0 ? [element("h3", {}, title), element("div", { className: "cards" }, ...parts)] : [];
  showDialog(
    "Open",
    ...section("Your files", [
      card("Choose files…", "A scenario, with any rosters, scripts and baseline that go with it", () => pickFiles()),
      link,
    ]),
    ...section("Earlier work in this browser", earlierWork().map(keptRow)),
    ...section(
      "From nothing",
      cards(({ isStarter }) => isStarter),
    ),
    ...section(
      "Examples",
      cards((example) => !example.isStarter && !isScript(example)),
    ),
    ...section("Your own game, from a script", cards(isScript)),
  );
}

byId("open").onclick = showChoices;
addEventListener(
  "hashchange",
  async () => holdsWork(location.href) && !(await openLink(location.href)) && refuseLink(),
);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]);
});
