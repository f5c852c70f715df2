// What has to hold on every screen.

/** @import { Tab } from "./browser.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";

export const HOSTILE = readFileSync(new URL("hostile.toml", import.meta.url), "utf8");

export async function assertNamesStayedText(/** @type {Tab} */ { page }) {
  assert.deepEqual(
    await page.evaluate(() => ["ran" in window, document.querySelectorAll("marquee, [onerror]").length]),
    [false, 0],
  );
  assert.match(await page.title(), /^<\/title><script>/);
}

/** Only a table, a chart, a command or the text may scroll sideways, each in a box of its own. */
export async function assertNothingIsCut(/** @type {Tab} */ { page }, where = "") {
  const width = page.viewport()?.width ?? 0;
  const cut = await page.evaluate((width) => {
    const shown = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const scrolling = shown("html, main, #values, #output, header, dialog, #headline, #scores *").filter(
      (box) => box.scrollWidth > Math.min(box.clientWidth + (box.matches("main, #output") ? 12 : 1), width),
    );
    const offScreen = shown("button, input, select").filter((one) => one.getBoundingClientRect().right > width + 1);
    return [...scrolling, ...offScreen].map((one) => `${one.tagName} ${one.id} ${one.textContent.slice(0, 30)}`);
  }, width);
  assert.deepEqual(cut, [], `${where} at ${width} pixels`);
}

export async function assertAccessible(/** @type {Tab} */ { page }, where = "") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (
    await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 120)} ${nodes[0]?.failureSummary}`),
    [],
    where,
  );
}

export function setDark(/** @type {Tab} */ { page }, isDark = true) {
  return page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: isDark ? "dark" : "light" }]);
}
