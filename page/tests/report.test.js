// The report.html of `run --out`, opened from the disk with nothing beside it.

/** @import { TestContext } from "node:test" */
/** @import { Viewport } from "puppeteer-core" */
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, DESKTOP, doomdie, example, folderWith, PHONE, visit } from "./browser.js";
import { assertAccessible, assertNamesStayedText, assertNothingIsCut, HOSTILE, setDark } from "./checks.js";

const browser = await chromium();
after(() => browser.close());

function openReport(
  /** @type {TestContext} */ t,
  /** @type {string} */ scenario,
  /** @type {Viewport} */ screen = DESKTOP,
) {
  const folder = folderWith(t, { "scenario.toml": scenario });
  doomdie(folder, "run", "scenario.toml", "--trials=2000", "--detail", "--out=out");
  renameSync(join(folder, "out/report.html"), join(folder, "alone.html"));
  return visit(t, browser, pathToFileURL(join(folder, "alone.html")).href, screen);
}

async function assertLabelsStayInTheirCharts(/** @type {import("./browser.js").Tab} */ { page }) {
  const strays = await page.$$eval("svg text", (labels) =>
    labels
      .filter((label) => {
        const [own, chart] = [label.getBoundingClientRect(), (label.closest("svg") ?? label).getBoundingClientRect()];
        return own.left < chart.left - 1 || own.right > chart.right + 1 || own.bottom > chart.bottom + 1;
      })
      .map((label) => label.textContent),
  );
  assert.deepEqual(strays, []);
}

test("a report opens with its answer, and needs no other file", async (t) => {
  const tab = await openReport(t, example("doom-duel"));
  assert.match(await tab.text(".answer"), /^The heroes win/);
  assert.match(await tab.text(".command"), /^doomdie repeat\n/);
  const parts = [".answer", "svg", "section > .table", ".assumptions", ".command"];
  const tops = await Promise.all(parts.map((part) => tab.page.$eval(part, (one) => one.getBoundingClientRect().top)));
  assert.deepEqual(
    tops,
    tops.toSorted((a, b) => a - b),
  );
  assert.equal((await tab.page.$$("script, link, [src]")).length, 0);
});

test("a report can be read on a phone, whatever its names", async (t) => {
  for (const scenario of [example("doom-day"), HOSTILE]) {
    const tab = await openReport(t, scenario, { ...PHONE, width: 360 });
    await assertNothingIsCut(tab);
    await assertLabelsStayInTheirCharts(tab);
    const rights = await tab.page.$$eval("section > .table", (all) =>
      all.map((box) => box.querySelector("td.number")?.getBoundingClientRect().right ?? 0),
    );
    assert.ok(Math.max(...rights) <= 360, "a main figure is out of sight");
    const heights = await tab.page.$$eval("text", (labels) =>
      labels.map(
        (label) =>
          Number.parseFloat(getComputedStyle(label).fontSize) *
          Math.hypot(label.getScreenCTM()?.a ?? 0, label.getScreenCTM()?.b ?? 0),
      ),
    );
    assert.ok(Math.min(...heights) >= 8, `a label is ${Math.min(...heights)} pixels high`);
    if (scenario === HOSTILE) await assertNamesStayedText(tab);
  }
});

test("nothing in a printed report is cut off", async (t) => {
  for (const scenario of [example("doom-day"), HOSTILE]) {
    const tab = await openReport(t, scenario);
    await tab.page.emulateMediaType("print");
    const cut = await tab.page.$$eval("section > .table table, svg, pre, p, h1", (parts) => {
      // A4, less the usual margins.
      document.body.style.width = "19cm";
      const edge = document.body.getBoundingClientRect().right + 1;
      return parts
        .filter((part) => part.getBoundingClientRect().right > edge)
        .map((part) => part.textContent.slice(0, 60));
    });
    assert.deepEqual(cut, []);
    await assertLabelsStayInTheirCharts(tab);
  }
});

test("a report follows a dark setting, and axe finds nothing in either", async (t) => {
  const tab = await openReport(t, example("doom-duel"));
  const isLight = () =>
    tab.page.$eval(".report", (report) => {
      const red = (/** @type {string} */ colour) => Number.parseInt(colour.slice(4), 10);
      return red(getComputedStyle(document.body).backgroundColor) > red(getComputedStyle(report).color);
    });
  for (const isDark of [false, true]) {
    await setDark(tab, isDark);
    assert.equal(await isLight(), !isDark);
    await assertAccessible(tab);
  }
});
