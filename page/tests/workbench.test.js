// A designer's whole job, in doomdie.html opened from the disk.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium, control, doomdie, example, firefox, folderWith, repository, visit } from "./browser.js";

const browser = await chromium();
after(() => browser.close());
const otherBrowser = await firefox();
after(() => otherBrowser.close());

/** The tutorial's first steps. The figures are those of its commands, which tests/cli/manual.rs runs. */
async function mainPath(/** @type {import("./browser.js").Tab} */ tab) {
  await tab.settled();
  await tab.press("Text");
  const ford = readFileSync(repository("docs/tutorial.md"), "utf8").match(/```toml file=ford.toml\n([^`]*)/)?.[1] ?? "";
  await tab.type("#source", ford, false);
  await tab.sees("#scores > :first-child .value", "43.13%");
  await tab.press("Pin");
  await tab.set("foes.bandit.count", "1");
  await tab.sees("#scores > :first-child .change", "+47.71 points");
  await tab.press("Undo");
  await tab.sees(control("foes.bandit.count", "> input"), "2");
  await tab.press("Tune");
  await tab.page.select("[name=vary]", "foes.bandit.hp");
  await tab.type("[name='target.is']", "75%");
  await tab.press("Set bandit's hp to 4");
  await tab.sees("#scores > :first-child .value", "76.05%");
  await tab.page.reload();
  await tab.sees("#scores > :first-child .pinned", "pinned 43.13%");
  assert.equal(await tab.save("doom-duel.toml"), ford.replace("hp = 8", "hp = 4"));
}

test("the main path, in Chromium", async (t) => mainPath(await visit(t, browser)));

test("the main path, in Firefox", async (t) => mainPath(await visit(t, otherBrowser)));

test("every example gives the command line's figures, to the last digit", async (t) => {
  const tab = await visit(t, browser);
  const names = readdirSync(repository("scenarios"))
    .filter((name) => name.endsWith(".toml"))
    .map((name) => name.slice(0, -5));
  for (const name of names.filter((name) => /^title/m.test(example(name)))) {
    await tab.openExample(name);
    await tab.set("trials", "20000");
    await tab.settled();
    const command = await tab.page.$eval(".terminal pre", (line) => line.textContent);
    const expected = doomdie(repository("scenarios"), ...command.split(" ").slice(1), "--format=csv");
    assert.equal(await tab.save("summary.csv"), expected, command);
  }
});

test("every question is answered, and every plotted point is in a CSV that can be saved", async (t) => {
  const tab = await visit(t, browser);
  await tab.settled();
  await tab.press("Questions");
  const titles = (await tab.text("#question-list strong")).split("\n");
  assert.ok(titles.length >= 10, `${titles}`);
  let charts = 0;
  for (const title of ["Results", ...titles]) {
    await tab.press("Questions");
    await tab.press(title);
    if (title === "Tune") await tab.type("[name='target.is']", "60-80%");
    if (title === "Compare")
      await tab.page
        .waitForSelector("[value='example pool-duel']")
        .then(() => tab.page.select("[name=other]", "example pool-duel"));
    if (title === "Weapons") await tab.type("[name=weapons]", "berserker, bloodlust");
    if (title === "Encounters") await tab.type("[name=levels]", "1-2");
    if (title === "Promises") await tab.type("[name=min]", "10%");
    if (title !== "Results") await tab.answered();
    for (const figure of await tab.page.$$(`${title === "Results" ? "#results" : "#answer"} figure`)) {
      await figure.$eval("summary", (summary) => summary.click());
      const rows = await figure.$$eval("tbody tr, pre", (all) =>
        all.reduce((sum, one) => sum + (one.matches("tr") ? 1 : one.textContent.trim().split("\n").length - 1), 0),
      );
      const { name, text } = await tab.download("Save as CSV");
      assert.ok(rows > 0 && text.trim().split("\n").length === rows + 1, `${title}: ${name}`);
      await figure.$eval("summary", (summary) => summary.click());
      charts++;
    }
  }
  assert.ok(charts >= 15, `${charts}`);
});

test("a party and a day are put together with no text", async (t) => {
  const tab = await visit(t, browser);
  /** Presses some buttons, types any answer that the last asks for, and waits until that is done. */
  const choose = async (/** @type {string[]} */ buttons, answer = "") => {
    await tab.page.$eval("#notice", (notice) => notice.replaceChildren());
    for (const words of buttons) await tab.press(words);
    if (answer) await tab.type("dialog form input", answer);
    await tab.sees("#notice", /^Done/);
  };
  await tab.settled();
  await choose(["Add…", "A foe", "giant bear"]);
  await choose(["Change sellsword", "Copy"]);
  await choose(["Change sellsword 2", "Rename"], "Doña Inés");
  await choose(["Change Doña Inés", "Give it a trait", "A new trait"], "nimble");
  await choose(["Change nimble", "Set another value", "add: bonus"], "2");
  await choose(["Change Doña Inés", "Give it a trait", "berserker"]);
  await choose(["Change bandit", "Give it an action"], "stab");
  await tab.set("foes.bandit.actions.stab.damage", "d4");
  await choose(["Add…", "Levels", "Advance"]);
  await choose(["Add…", "A step", "rest"]);
  await choose(["Add…", "A step", "fight"]);
  await choose(["Change Step 3", "Set another value", "bandit"], "2");
  await choose(["Change Step 3", "Move earlier"]);
  await choose(["Change giant bear", "Remove"]);
  await tab.set("trials", "5000");
  await tab.settled();

  const folder = folderWith(t, { "made.toml": await tab.save("doom-duel.toml") });
  doomdie(folder, "run", "made.toml", "--out=out");
  const { heroes, foes, traits, steps } = JSON.parse(readFileSync(join(folder, "out/run.json"), "utf8")).runs[0]
    .scenario;
  assert.deepEqual([Object.keys(heroes), Object.keys(foes)], [["sellsword", "Doña Inés"], ["bandit"]]);
  assert.deepEqual(
    [heroes["Doña Inés"].with.slice(0, 2), traits.nimble.add.bonus, foes.bandit.actions.stab.damage],
    [["nimble", "berserker"], 2, "d4"],
  );
  assert.equal(heroes.sellsword.level, 2);
  assert.deepEqual(
    steps.map((/** @type {object} */ step) => Object.keys(step)[0]),
    ["fight", "fight", "rest"],
  );
});

test("files open as they were saved, and a mistake is shown at its line", async (t) => {
  const tab = await visit(t, browser);
  const scenario =
    'system = "doom"\r\nroster = "../beasts.xlsx"\r\n[heroes.niña]\r\nfuerza = 12\r\n[foes.x]\r\nlevel = 1\r\n';
  const folder = folderWith(t, { "year.toml": Buffer.from(scenario, "latin1"), "more.csv": "nombre;nivel\nlobo;2\n" });
  await tab.settled();
  await tab.open(join(folder, "year.toml"));
  await tab.sees("#mistakes", /^Line 2: .*beasts.xlsx.* is not open/);
  await tab.press("Line 2");
  assert.equal(
    await tab.page.$eval("textarea", (area) => area.value.slice(area.selectionStart, area.selectionEnd)),
    'roster = "../beasts.xlsx"',
  );
  for (const path of [repository("tests/scenario/workbooks/beasts.xlsx"), join(folder, "more.csv")]) {
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press("Add a roster")]);
    await chooser.accept([path]);
    await tab.sees("#notice", new RegExp(`Added ${path.split("/").at(-1)}`));
    await tab.settled();
  }
  await tab.press("Add…");
  await tab.press("A foe");
  await tab.press("lobo");
  await tab.sees(control("foes.lobo.level", "> input"), "2");
  assert.match(await tab.save("year.toml"), /niña"?\]\r\nfuerza = 12\r\n/);
});

test("a script is edited, and its mistakes are shown at their lines", async (t) => {
  const tab = await visit(t, browser);
  await tab.openExample("d20-duel");
  await tab.settled();
  await tab.press("Text");
  await tab.page.select("#file", "d20.rhai");
  const script = await tab.text("#source");
  const line = script.split("\n").findIndex((line) => line.startsWith("fn act(")) + 1;
  const addToAct = (/** @type {string} */ code) =>
    tab.page.$eval(
      "textarea",
      (area, value) => Object.assign(area, { value }).dispatchEvent(new Event("input")),
      script.replace(/^fn act\(.*/m, `$& ${code}`),
    );
  for (const mistake of ["let = 1;", "foe.hurt(1 / (d(2) - 1));"]) {
    await addToAct(mistake);
    await tab.sees("#mistakes", new RegExp(`^d20.rhai, line ${line}: ${mistake.includes("/") ? "This divides" : ""}`));
  }
  await addToAct("me.knock_out(); return;");
  await tab.sees("#mistakes", "");
  await tab.sees("#scores:not(.stale) > :nth-child(3) .value", /^1(\.0+)?$/);
});

test("an answer follows its form, and only what is in view is saved", async (t) => {
  const tab = await visit(t, browser);
  await tab.press("Tune");
  await tab.type("[name='vary.values']", "1 to 20");
  await tab.type("[name='target.is']", "50%");
  const first = await tab.sees("#offer", /^Set bandit's hp/);
  await tab.type("[name='target.is']", "95%", false);
  assert.notEqual(await tab.text("#offer"), first);
  await tab.set("heroes.sellsword.str", "14");
  await tab.sees("#offer", /^Set bandit's hp/);
  assert.equal(await tab.text("[name='vary.values']"), "1 to 20");
  await tab.press("Set bandit's hp");
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "asks");
  await tab.sees("#spoken", await tab.answered());
  assert.equal(await tab.text("#offer"), "");

  await tab.type("[name='target.is']", "most");
  await tab.sees("#question-problem", /70 to 80%/);
  await tab.press("Save");
  await tab.sees("#dialog-body > p", /no finished result/);
  await tab.press("Close");

  await tab.press("Results");
  await tab.set("heroes.sellsword.damage", "banana");
  await tab.sees(".control.bad .problem", /banana.*It is still d6/s);
  await tab.openExample("doom-party");
  await tab.set("trials", "1e9");
  await tab.sees("#method", "Refining…");
  await tab.press("Save");
  await tab.sees("#dialog-body > p", /no finished result/);
});

test("a baseline is recorded once, and then catches a change in any work", async (t) => {
  const tab = await visit(t, browser);
  const promises = async () => {
    await tab.press("Questions");
    await tab.press("Promises");
  };
  await tab.settled();
  await tab.openExample("pool-duel");
  await tab.settled();
  await promises();
  await tab.page.select("[name=which]", "earlier");
  await tab.page.select("[name=update]", "update");
  await tab.sees("#answer:not(.stale) .answer", /Recorded 2 scenarios/);
  await tab.press("Keep this baseline");
  await tab.sees("#answer:not(.stale) .answer", /^Passed: \d+ tests in 2 scenarios\.$/);
  await tab.set("heroes.traveller.bonus", "3");
  await tab.sees("#answer:not(.stale) pre", /bonus: 2 → 3/);
  await tab.press("Reset all");

  const files = { "baseline.txt": await tab.save("baseline.txt") };
  const folder = folderWith(t, {
    ...files,
    "doom-duel.toml": example("doom-duel"),
    "pool-duel.toml": example("pool-duel"),
  });
  assert.match(doomdie(folder, "check", ".", "--baseline=baseline.txt"), /Passed: \d+ tests in 2 scenarios/);
});

test("a replay goes forwards and back, and follows the seed", async (t) => {
  const tab = await visit(t, browser);
  const seed = (/** @type {number} */ wanted) =>
    tab.page.waitForFunction(
      (wanted) => document.querySelector("#answer:not(.stale) .command")?.textContent.endsWith(`--seed=${wanted}`),
      {},
      wanted,
    );
  await tab.press("Replay");
  await seed(1);
  await tab.press("Another");
  await seed(2);
  await tab.set("seed", "70");
  await seed(71);
  await tab.press("Previous");
  await seed(70);
});

test("a value is found in English or in Spanish", async (t) => {
  const tab = await visit(t, browser);
  await tab.settled();
  for (const [search, name] of [
    ["armour", "armor"],
    ["fuerza", "str"],
    ["DANO", "damage"],
    ["daño", "damage"],
  ]) {
    await tab.type("#search", `${search}`, false);
    await tab.sees(control(`heroes.sellsword.${name}`, ".name"), `${name}`);
    assert.equal(await tab.text(control("heroes.sellsword.count", ".name")), "");
  }
});
