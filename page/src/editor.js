// The text of the scenario and of the files that it names, with each mistake at its line.

/** @import { Reason } from "./types.js" */
import { button, byId, element, fillMenu, inWords, setText } from "./dom.js";
import { on } from "./events.js";
import { show, view } from "./views.js";
import { inPlay, isOutlined, mistakes } from "./work/editing.js";
import { pickFiles } from "./work/opening.js";
import { change, work } from "./work/store.js";

const area = byId("source", HTMLTextAreaElement);
const menu = byId("file", HTMLSelectElement);
const gutter = byId("gutter");

const allMistakes = () => (mistakes.length > 0 ? mistakes : inPlay);

/** A mistake names a file by the path that led to it. */
function fileOf(/** @type {Reason} */ { file }) {
  const last = (/** @type {string} */ path) => path.split(/[/\\]/).at(-1)?.toLowerCase();
  const names = Object.keys(work.project.files);
  return names.find((name) => name === file) ?? names.find((name) => file && last(name) === last(file));
}

function showText() {
  if (view() !== "text") return;
  const { main, files } = work.project;
  fillMenu(
    menu,
    Object.keys(files).map((name) => ({ value: name, text: name })),
    menu.value in files ? menu.value : main,
  );
  const contents = files[menu.value];
  area.readOnly = typeof contents !== "string";
  const text =
    typeof contents === "string"
      ? contents.replace(/\r\n?/g, "\n")
      : "A workbook cannot be edited here. Change it, and add it again.";
  if (area.value !== text) {
    // After an undo, the cursor goes to where the text changed.
    const at = text.split("").findIndex((letter, index) => letter !== area.value[index]);
    area.value = text;
    if (at >= 0) area.setSelectionRange(at, at);
  }
  byId("remove-file").hidden = menu.value === main;
  showLines();
}

function showLines() {
  const own = allMistakes().filter((mistake) => fileOf(mistake) === menu.value);
  const count = area.value.split("\n").length;
  setText(byId("numbers"), Array.from({ length: count }, (_, index) => index + 1).join("\n"));
  const mark = (/** @type {number} */ line) => {
    const made = element("div", { className: "mark" });
    made.style.setProperty("--line", String(line - 1));
    return made;
  };
  byId("marks").replaceChildren(...own.flatMap(({ line }) => (line && line <= count ? [mark(line)] : [])));
  area.ariaInvalid = String(own.length > 0);
  followScroll();
}

function followScroll() {
  gutter.style.translate = `0 ${-area.scrollTop}px`;
}

function goTo(/** @type {Reason} */ mistake) {
  show("text");
  menu.value = fileOf(mistake) ?? work.project.main;
  showText();
  const lines = area.value.split("\n");
  const index = Math.min(mistake.line ?? 1, lines.length) - 1;
  const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[index]?.length ?? 0));
  area.scrollTop = (index * area.scrollHeight) / lines.length - area.clientHeight / 2;
}

function showMistakes() {
  if (!isOutlined()) return;
  const list = byId("mistakes");
  const row = (/** @type {Reason} */ mistake) => {
    const file = fileOf(mistake) === work.project.main ? "" : mistake.file;
    const place = [file, mistake.line && `line ${mistake.line}`].filter(Boolean).join(", ") || "the text";
    const link = mistake.file
      ? [
          button(
            place.replace(/^(line|the)/, (word) => word.replace(/./, (first) => first.toUpperCase())),
            () => goTo(mistake),
            { className: "link" },
          ),
          ": ",
        ]
      : [];
    return element("p", {}, ...link, inWords(mistake));
  };
  const key = JSON.stringify(allMistakes());
  if (list.dataset.shown !== key) list.replaceChildren(...allMistakes().map(row));
  list.dataset.shown = key;
  showLines();
}

area.oninput = () => {
  // A text box has only line feeds.
  const hadReturns = String(work.project.files[menu.value]).includes("\r\n");
  change({ [menu.value]: hadReturns ? area.value.replaceAll("\n", "\r\n") : area.value }, "typing");
};
area.onscroll = followScroll;
menu.onchange = showText;
byId("add-file").onclick = () => pickFiles(true);
byId("remove-file").onclick = () => {
  change({ [menu.value]: null }, `removing ${menu.value}`);
  menu.focus();
};
on("opened", () => fillMenu(menu, [], ""));
on("changed", showText);
on("viewed", () => {
  // Above the text, the list would move it with each mistake that came and went.
  const place = view() === "text" ? byId("editor") : byId("problems");
  if (place.nextElementSibling !== byId("mistakes")) place.after(byId("mistakes"));
  showText();
});
on("outlined", showMistakes);
