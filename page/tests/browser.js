// What the browser tests and the benchmark share: a browser, the program, and a designer's few moves.
// They need `chromium` and Firefox on the PATH, doomdie.html, and the program in target/debug or in $DOOMDIE.

/** @import { Browser, Page, Viewport } from "puppeteer-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const repository = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const example = (/** @type {string} */ name) => readFileSync(repository(`scenarios/${name}.toml`), "utf8");
export const STANDALONE = new URL("../../doomdie.html", import.meta.url).href;
export const DOOMDIE = process.env.DOOMDIE ?? repository("target/debug/doomdie");
export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 320, height: 640, isMobile: true, hasTouch: true };

/** Only a test that is failing waits this long. */
const PATIENCE = 90_000;

function onPath(/** @type {string[]} */ ...names) {
  const places = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return places.find(existsSync) ?? assert.fail(`these tests need ${names[0]} on the PATH`);
}

export function chromium() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return puppeteer.launch({
    executablePath: onPath("chromium"),
    args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args,
    timeout: PATIENCE,
  });
}

export const firefox = () =>
  puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox", "firefox-esr"), timeout: PATIENCE });

/** A folder with these files, which goes when the test ends. */
export function folderWith(
  /** @type {Pick<TestContext, "after">} */ test,
  /** @type {Record<string, string | Buffer>} */ files,
) {
  const folder = mkdtempSync(join(tmpdir(), "doomdie-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

export function doomdie(/** @type {string} */ cwd, /** @type {string[]} */ ...words) {
  return execFileSync(DOOMDIE, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

export async function serve(
  /** @type {Pick<TestContext, "after">} */ test,
  /** @type {string} */ cwd,
  /** @type {string[]} */ ...words
) {
  const child = spawn(DOOMDIE, ["serve", ...words, ...(words.includes("--port") ? [] : ["--port", "0"])], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  test.after(stop);
  const [line] = await Promise.race([once(child.stdout, "data"), ended.then(() => assert.fail("serve did not start"))]);
  return { address: String(line).trim(), stop };
}

/** A tab in a browser that has kept nothing. The test fails if its page throws, or logs an error. */
export async function visit(
  /** @type {Pick<TestContext, "after">} */ test,
  /** @type {Browser} */ browser,
  address = STANDALONE,
  /** @type {Viewport} */ screen = DESKTOP,
) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  // A server may be stopped before a request, or in the middle of its reply.
  const isCutOff = (/** @type {string} */ text) =>
    /ERR_(CONNECTION|CONTENT_LENGTH|EMPTY_RESPONSE|INCOMPLETE)/.test(text);
  page.on(
    "console",
    (message) => message.type() === "error" && !isCutOff(message.text()) && errors.push(message.text()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(screen);
  await page.goto(address);
  // The workbench has no work in hand for its first moments.
  await page.waitForFunction(() => document.querySelector("#file-name")?.textContent !== "", { polling: 30 });
  return new Tab(page);
}

/** The selector of a value's control, or of a part of it. */
export const control = (/** @type {string} */ path, part = "") => `.control[data-path=${JSON.stringify(path)}] ${part}`;

export class Tab {
  constructor(/** @type {Page} */ page) {
    this.page = page;
  }

  /** The text of what is visible of these elements, or what is typed in them. */
  text(/** @type {string} */ selector) {
    return this.page.$$eval(selector, (all) =>
      all
        .filter((one) => one.checkVisibility())
        .map((one) => ("value" in one && !one.matches("button, li") ? one.value : one.textContent))
        .join("\n"),
    );
  }

  /** Waits until the text matches, and gives it. */
  async sees(/** @type {string} */ selector, /** @type {RegExp | string} */ wanted) {
    const matches = (/** @type {string} */ text) => (typeof wanted === "string" ? text === wanted : wanted.test(text));
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const text = await this.text(selector);
      if (matches(text)) return text;
      if (Date.now() > deadline)
        assert.fail(
          `${selector} has ${JSON.stringify(text.slice(0, 500))}, not ${wanted}; ${await this.text(".problem")}`,
        );
      await setTimeout(30);
    }
  }

  /** Waits for the last word on the scenario as it is now, and gives the main figure. */
  async settled() {
    await this.sees("#method", /exactly|trials/);
    return this.sees("#scores:not(.stale) > :first-child .value", /\d/);
  }

  answered() {
    return this.sees("#answer:not(.stale) .answer", /./);
  }

  /** Presses the visible button whose words start so. */
  async press(/** @type {string} */ words) {
    const find = (/** @type {string} */ words) => {
      const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
      return [...buttons].find((one) => one.checkVisibility() && (one.ariaLabel ?? one.textContent).startsWith(words));
    };
    await this.#click(find, words);
  }

  async #click(/** @type {(words: string) => Element | undefined} */ find, /** @type {string} */ words) {
    const found = await this.page
      .waitForFunction(find, { polling: 30 }, words)
      .catch(() => assert.fail(`there is no “${words}” to press`));
    await /** @type {import("puppeteer-core").ElementHandle} */ (found).click();
  }

  /** Replaces what is in a field. */
  async type(/** @type {string} */ selector, /** @type {string} */ text, enter = true) {
    await this.page.waitForSelector(selector, { visible: true });
    await this.page.focus(selector);
    await this.page.$eval(selector, (field) => /** @type {HTMLInputElement} */ (field).select());
    await this.page.keyboard.type(text);
    if (enter) await this.page.keyboard.press("Enter");
  }

  /** Types a value into its control, unfolding that if need be, and waits until the text has it. */
  async set(/** @type {string} */ path, /** @type {string} */ value) {
    await this.page.waitForSelector(control(path));
    await this.page.$eval(control(path), (one) => {
      for (let box = one.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
    });
    const before = await this.kept();
    await this.type(control(path, "> input"), value);
    while ((await this.kept()) === before && (await this.text(control(path, ".problem"))) === "") await setTimeout(20);
  }

  /** The scenario's text, as the browser has kept it. @returns {Promise<string>} */
  kept() {
    return this.page.evaluate(() => {
      const { project } = Object.values(localStorage)
        .map((text) => JSON.parse(text))
        .find(({ id }) => id === history.state.work);
      return project.files[project.main];
    });
  }

  async open(/** @type {string[]} */ ...paths) {
    await this.press("Open");
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.press("Choose files")]);
    await chooser.accept(paths);
  }

  async openExample(/** @type {string} */ name) {
    await this.press("Open");
    const find = (/** @type {string} */ name) =>
      [...document.querySelectorAll("dialog[open] .card")].find(
        (card) => card.querySelector("small")?.textContent === name,
      );
    await this.#click(find, name);
    await this.sees("#file-name", new RegExp(`^${name}\\.toml|^$`));
  }

  /** The name and the text of the file that a button saves. */
  async download(/** @type {string} */ words) {
    const saved = this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const [create, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
          /** @type {Blob} */
          let file;
          URL.createObjectURL = (blob) => {
            file = /** @type {Blob} */ (blob);
            return create(blob);
          };
          HTMLAnchorElement.prototype.click = async function () {
            [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [create, click];
            resolve({ name: this.download, text: await file.text() });
          };
        }),
    );
    await this.press(words);
    return /** @type {{ name: string, text: string }} */ (await saved);
  }

  /** Presses Save, takes one file, and closes the dialog. */
  async save(/** @type {string} */ name) {
    await this.press("Save");
    const { text } = await this.download(name);
    await this.press("Close");
    return text;
  }
}
