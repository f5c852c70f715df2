// Taking work out of the page: as files, or as a link.

import { closeDialog, showDialog } from "./dialog.js";
import { button, byId, card, element, fillMenu, notify } from "./dom.js";
import { csv, download, downloadCsv } from "./download.js";
import { answer } from "./questions/questions.js";
import { results } from "./results.js";
import { questionInView, view } from "./views.js";
import { linkTo } from "./work/link.js";
import { editedFiles, work } from "./work/store.js";

const cards = (/** @type {HTMLElement[]} */ parts) => element("div", { className: "cards" }, ...parts);

function filesToSave() {
  const { main, files } = work.project;
  const note = (/** @type {string} */ name) =>
    (name === main ? "The scenario" : "Keep it beside the scenario") +
    (editedFiles().includes(name) ? ", with your changes" : "");
  return cards(Object.entries(files).map(([name, contents]) => card(name, note(name), () => download(name, contents))));
}

function resultToSave() {
  const report = questionInView() ? answer : ["results", "values"].includes(view()) ? results : undefined;
  const shown = report?.current;
  if (!shown) return [element("p", {}, "There is no finished result in view.")];
  const stem = `${work.project.main.replace(/\.[^.]*$/, "")}-${questionInView() ?? "results"}`;
  // A save on disk, or in another tab, can outdate it while the dialog is open.
  const ifCurrent = (/** @type {() => void} */ save) => () => (report.current === shown ? save() : showSaving());
  const dialect = element("select", { onchange: () => Object.assign(csv, { dialect: dialect.value }) });
  const dialects = [
    { value: "comma", text: "Decimal points: 0.75" },
    { value: "semicolon", text: "Decimal commas: 0,75" },
  ];
  fillMenu(dialect, dialects, csv.dialect);
  return [
    cards([
      card(
        `${stem}.html`,
        "The report, as one page to share",
        ifCurrent(() => download(`${stem}.html`, shown.html)),
      ),
      ...shown.tables.map((table) =>
        card(
          table.name,
          "For a spreadsheet",
          ifCurrent(() => downloadCsv(table)),
        ),
      ),
    ]),
    element("div", { className: "fields" }, element("label", {}, "Numbers in CSV", dialect)),
  ];
}

function showSaving() {
  showDialog(
    "Save",
    element("h3", {}, "Your work"),
    filesToSave(),
    element("h3", {}, "The result in view"),
    ...resultToSave(),
  );
}

async function showLink() {
  const link = element("input", { readOnly: true, value: await linkTo(work.project) });
  const copy = async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    closeDialog();
    notify("The link is copied.");
  };
  const isLocal = location.protocol === "file:" || ["127.0.0.1", "localhost"].includes(location.hostname);
  const opening = isLocal ? " This page is on your computer, so others paste the link under Open in their own." : "";
  showDialog(
    "Share",
    element("p", {}, `This link holds the scenario and its files as they are now. Nothing is uploaded.${opening}`),
    element(
      "div",
      { className: "fields" },
      element("label", {}, "Link", link),
      ...(isSecureContext ? [button("Copy", copy)] : []),
    ),
  );
  link.select();
}

byId("save").onclick = showSaving;
byId("share").onclick = showLink;
