// Handing a file to the browser.

/** @import { Csv, Files } from "./types.js" */
import { element } from "./dom.js";

/** The form of CSV that the designer's spreadsheet is likely to expect, until they choose. */
export const csv = {
  dialect: /** @type {"comma" | "semicolon"} */ ((0.5).toLocaleString().includes(",") ? "semicolon" : "comma"),
};

export function download(/** @type {string} */ name, /** @type {Files[string]} */ contents) {
  const blob = new Blob([typeof contents === "string" ? contents : new Uint8Array(contents)], {
    type: "application/octet-stream",
  });
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadCsv(/** @type {Csv} */ table) {
  download(table.name, table[csv.dialect]);
}
