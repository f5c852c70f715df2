// A place where a report is shown. It knows whether the report still answers what is on the page.

/** @import { Csv, Shown } from "./types.js" */
import { button, element } from "./dom.js";
import { download, downloadCsv } from "./download.js";
import { reword } from "./wording.js";
import { editedFiles, work } from "./work/store.js";

export class ReportView {
  /** The report, if it is the last word on the scenario and the question as they are now. @type {Shown | undefined} */
  current;
  #box;

  constructor(/** @type {HTMLElement} */ box) {
    this.#box = box;
  }

  /** Dims the report, which no longer answers what is asked. */
  outdate() {
    this.current = undefined;
    this.#box.classList.add("stale");
    this.#box.ariaBusy = "true";
    for (const saving of this.#box.querySelectorAll("button")) saving.disabled = true;
  }

  clear() {
    this.current = undefined;
    this.#box.ariaBusy = null;
    this.#box.replaceChildren();
  }

  /** The program has written and escaped the report. */
  show(/** @type {Shown} */ shown, isFinal = true) {
    const page = element("template", { innerHTML: shown.html }).content;
    const article = page.querySelector("article") ?? element("article");
    // The masthead has the title.
    article.querySelector("h1")?.remove();
    reword(article);
    const wasOpen = [...this.#box.querySelectorAll("details")].map((details) => details.open);
    article.querySelectorAll("figure").forEach((figure, index) => {
      const points = shown.points[index];
      if (points && isFinal) figure.querySelector("summary")?.after(saveButtons(figure, points));
    });
    if (shown.command) article.append(inTerminal(shown.command));
    article.querySelectorAll("details").forEach((details, index) => {
      details.open = wasOpen[index] ?? false;
    });
    this.#box.replaceChildren(article);
    this.#box.classList.remove("stale");
    this.#box.ariaBusy = isFinal ? null : "true";
    this.current = isFinal ? shown : undefined;
  }

  /** The report's answer, in a sentence or two. */
  get answer() {
    return this.#box.querySelector(".answer")?.textContent ?? "";
  }
}

function saveButtons(/** @type {HTMLElement} */ figure, /** @type {Csv} */ points) {
  const svg = () => new XMLSerializer().serializeToString(figure.querySelector("svg") ?? figure);
  return element(
    "p",
    { className: "buttons" },
    button("Save as CSV", () => downloadCsv(points)),
    button("Save the picture", () => download(points.name.replace(/csv$/, "svg"), svg())),
  );
}

function inTerminal(/** @type {string} */ command) {
  const where =
    editedFiles().length > 0
      ? "Save the scenario, with your changes. Then, in its folder:"
      : `In the folder of ${work.project.main}:`;
  const parts = [element("p", {}, where), element("pre", { className: "command", tabIndex: 0 }, command)];
  return element("details", { className: "terminal" }, element("summary", {}, "The same in a terminal"), ...parts);
}
