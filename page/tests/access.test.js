// The keyboard alone, a finger, small screens and screen readers.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium, control, DESKTOP, folderWith, PHONE, STANDALONE, visit } from "./browser.js";
import { assertAccessible, assertNamesStayedText, assertNothingIsCut, HOSTILE, setDark } from "./checks.js";

const browser = await chromium();
after(() => browser.close());

test("the keyboard alone reaches everything from the top of the page", async (t) => {
  const tab = await visit(t, browser);
  const { keyboard } = tab.page;
  const before = await tab.settled();
  const focused = () =>
    tab.page.evaluate(() => {
      const one = document.activeElement ?? document.body;
      return one === document.body ? "nothing" : (one.ariaLabel ?? one.getAttribute("name") ?? one.textContent).trim();
    });
  const tabTo = async (/** @type {string} */ name) => {
    for (let presses = 0; !(await focused()).startsWith(name); presses++) {
      assert.ok(presses < 150, `Tab does not reach ${name}`);
      await keyboard.press("Tab");
    }
  };
  const use = (/** @type {string} */ name) => tabTo(name).then(() => keyboard.press("Enter"));

  await use("Save");
  await tab.sees("#dialog-title", "Save");
  await keyboard.press("Escape");
  assert.equal(await focused(), "Save");
  await use("Add…");
  await tab.sees("#dialog-title", "Add");
  await use("A foe");
  await tab.sees("#dialog-title", "Add a foe");
  await keyboard.type("peasant");
  await use("angry peasant");
  await tab.sees("summary:focus h2", "angry peasant");
  await keyboard.down("Control");
  await keyboard.press("z");
  await keyboard.up("Control");
  await tab.sees("#notice", /Undone/);

  await tabTo("sellsword: str");
  await keyboard.press("ArrowRight");
  await tab.sees(control("heroes.sellsword.str", "> input"), "14");
  await use("Reset to 13");
  assert.equal(await focused(), "sellsword: str");
  await tab.sees("#scores:not(.stale) > :first-child .value", before);

  await use("Sweep");
  await tabTo("vary.values");
  await keyboard.type("1-3");
  await keyboard.press("Enter");
  await tab.answered();
  await use("Text");
  await tabTo("The file's text");
  await use("Skip to the results");
  assert.equal(await focused(), "Text");
  await use("Undo");
  await use("Sweep");
  assert.equal(await tab.text("[name='vary.values']"), "1-3");
});

test("a finger that scrolls moves no slider, and one that drags does", async (t) => {
  const tab = await visit(t, browser, STANDALONE, PHONE);
  await tab.settled();
  await tab.page.tap("#tabs [value=values]");
  const swipe = async (/** @type {number} */ right, /** @type {number} */ down) => {
    const track = await tab.page.$(control("heroes.sellsword.level", ".track"));
    await track?.scrollIntoView();
    const { x = 0, y = 0, width = 0, height = 0 } = (await track?.boundingBox()) ?? {};
    const [fromX, fromY] = [x + width * 0.6, y + height / 2];
    const finger = await tab.page.touchscreen.touchStart(fromX, fromY);
    for (let step = 1; step <= 8; step++) await finger.move(fromX + (right * step) / 8, fromY + (down * step) / 8);
    await finger.end();
  };
  await swipe(40, 0);
  const level = await tab.sees(control("heroes.sellsword.level", "> input"), /^[2-9]/);
  await tab.settled();
  await tab.page.$eval("#values", (list) => list.scrollTo(0, 0));
  const text = await tab.kept();
  await swipe(3, -120);
  await tab.page.waitForFunction(() => document.querySelector("#values")?.scrollTop);
  await tab.settled();
  assert.equal(await tab.kept(), text, `the level was ${level}`);
});

/** Shows each screen in turn. @param {(name: string) => Promise<void>} check */
async function eachScreen(/** @type {import("./browser.js").Tab} */ tab, check) {
  for (const view of ["Results", "Text", "Questions", ...((await tab.text("#tabs .narrow")) ? ["Values"] : [])]) {
    await tab.press(view);
    await check(view);
  }
  for (const question of ["Sweep", "Replay"]) {
    await tab.press("Questions");
    await tab.press(question);
    await tab.answered();
    await tab.page.$eval("#more-fields", (more) => more.setAttribute("open", ""));
    await check(question);
  }
  for (const dialog of ["Open", "Save", "Share", "Keep another figure"]) {
    await tab.press(dialog);
    await tab.page.waitForSelector("dialog[open]");
    await check(dialog);
    await tab.press("Close");
  }
}

test("nothing is cut at any width, and names stay text", async (t) => {
  const tab = await visit(t, browser);
  await tab.settled();
  await tab.open(join(folderWith(t, { "hostile.toml": HOSTILE }), "hostile.toml"));
  await tab.sees("#file-name", "hostile.toml");
  await tab.settled();
  await tab.press("Pin");
  await tab.set("seed", "2");
  await tab.settled();
  for (const width of [320, 580, 833, 929]) {
    await tab.page.setViewport({ ...DESKTOP, width });
    await eachScreen(tab, (name) => assertNothingIsCut(tab, name));
  }
  await assertNamesStayedText(tab);
});

for (const [name, screen, isDark] of /** @type {const} */ ([
  ["wide and light", DESKTOP, false],
  ["narrow and dark", PHONE, true],
])) {
  test(`axe finds nothing on any screen, ${name}`, async (t) => {
    const tab = await visit(t, browser, STANDALONE, screen);
    await setDark(tab, isDark);
    await tab.settled();
    await tab.press("Pin");
    if (screen === PHONE) await tab.press("Values");
    await tab.set("heroes.sellsword.con", "14");
    await tab.set("heroes.sellsword.damage", "banana");
    await tab.settled();
    await eachScreen(tab, (name) => assertAccessible(tab, name));
  });
}
