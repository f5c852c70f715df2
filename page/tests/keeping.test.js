// Work is never lost: not by a reload, a restart, a save on disk, another tab or a slip.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium, control, example, folderWith, STANDALONE, serve, Tab, visit } from "./browser.js";

const browser = await chromium();
after(() => browser.close());

const DUEL = example("doom-duel");
const typed = (/** @type {string} */ path) => control(path, "> input");

test("changes, the pin and undo outlast a reload, Back and a restart", async (t) => {
  const folder = folderWith(t, { "duel.toml": DUEL });
  const { address, stop } = await serve(t, folder, "duel.toml");
  const tab = await visit(t, browser, address);
  const before = await tab.settled();
  await tab.press("Pin");
  await tab.set("foes.bandit.hp", "30");
  const isKept = async () => {
    await tab.sees(typed("foes.bandit.hp"), "30");
    await tab.sees("#scores > :first-child .pinned", `pinned ${before}`);
  };
  await tab.page.reload();
  await isKept();
  await tab.page.goto("about:blank");
  await tab.page.goBack();
  await isKept();
  await stop();
  await tab.sees("#unanswered", /not answering/);
  await serve(t, folder, "duel.toml", "--port", new URL(address).port);
  await tab.sees("#unanswered", "");
  await tab.page.reload();
  await isKept();
  await tab.press("Undo");
  await tab.sees("#scores > :first-child .value", before);
  await tab.press("Redo");
  await isKept();
  assert.equal(readFileSync(join(folder, "duel.toml"), "utf8"), DUEL);
});

test("a save on disk keeps the page's changes, and those of --set are like any other", async (t) => {
  const folder = folderWith(t, { "duel.toml": DUEL });
  const save = (/** @type {string} */ text) => writeFileSync(join(folder, "duel.toml"), text);
  const tab = await visit(
    t,
    browser,
    (await serve(t, folder, "duel.toml", "--set", "heroes.sellsword.str=16")).address,
  );
  await tab.sees(control("heroes.sellsword.str", "button"), "Reset to 13");
  await tab.set("foes.bandit.hp", "7");
  save(DUEL.replace("level = 2", "level = 4"));
  await tab.sees(typed("foes.bandit.level"), "4");
  assert.equal(await tab.text(typed("foes.bandit.hp")), "7");

  save(DUEL.replace("level = 2", "level = 4").replace("str = 13", "str = 9"));
  await tab.sees(typed("heroes.sellsword.str"), "9");
  await tab.sees("#notice", /replaced some of your changes/);
  await tab.press("Undo");
  await tab.sees(control("heroes.sellsword.str", "button"), "Reset to 9");

  save(`${DUEL}\n[foes.wolf]\nlevle = 1\n`);
  await tab.sees("#mistakes", /^Line \d+: .*levle/);
});

test("a reset does what its label says", async (t) => {
  const tab = await visit(t, browser, (await serve(t, folderWith(t, {}))).address);
  await tab.set("foes.bandit.level", "3");
  await tab.set("foes.bandit.hp", "10");
  await tab.set("foes.bandit.level", "2");
  await tab.set("foes.bandit.level", "3");
  await tab.sees(control("foes.bandit.level", "button"), "Reset to 2");
  assert.equal(await tab.text(typed("foes.bandit.hp")), "10");
  await tab.press("Reset: bandit: hp");
  await tab.sees(typed("foes.bandit.hp"), "15");
  await tab.press("Reset to 2: bandit: level");
  await tab.sees("#file-name", "doom-duel.toml");
});

test("a link holds the work, and opening one or an example replaces nothing", async (t) => {
  const tab = await visit(t, browser);
  await tab.openExample("doom-bestiary");
  await tab.set("title", "Año");
  const figure = await tab.settled();
  await tab.press("Share");
  const link = await tab.sees("dialog input", /#work=/);

  const other = await visit(t, browser);
  await other.set("foes.bandit.hp", "30");
  await other.page.goto(link);
  await other.sees("#title", "Año");
  assert.equal(await other.settled(), figure);
  await other.page.goto(link.slice(0, -40));
  await other.sees("#notice", /damaged/);
  await other.openExample("doom-duel");
  await other.sees(typed("foes.bandit.hp"), "10");
  await other.press("Open");
  await other.page.locator("::-p-text(doom-duel.toml, edited)").click();
  await other.sees(typed("foes.bandit.hp"), "30");
});

test("two tabs with the same work keep each other's changes", async (t) => {
  const tab = await visit(t, browser);
  await tab.set("foes.bandit.hp", "30");
  const second = new Tab(await tab.page.browserContext().newPage());
  await second.page.setViewport(tab.page.viewport());
  await second.page.goto(STANDALONE);
  await second.set("foes.bandit.level", "5");
  await tab.page.bringToFront();
  await tab.sees(typed("foes.bandit.level"), "5");
  assert.equal(await tab.text(typed("foes.bandit.hp")), "30");
});

test("a browser that cannot keep the work says so", async (t) => {
  const tab = await visit(t, browser);
  await tab.settled();
  await tab.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size > 0; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.type("#search", "title", false);
  await tab.type(typed("title"), "A longer title than the one that it had before, by some way");
  await tab.sees("#unkept", /cannot keep/);
});
