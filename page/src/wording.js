// The program's words name values by path and figures by code. On the page they get the names that its controls have.

import { outline } from "./work/editing.js";

/** The groups that have values to vary, and each whole side. */
export function owners() {
  const groups = (outline?.groups ?? []).map((group) => ({
    ...group,
    title: group.kind === "action" ? `${group.owner}'s ${group.title}` : group.title,
    controls: group.controls.filter(({ varies }) => varies),
  }));
  const whole = (/** @type {string} */ kind, /** @type {string} */ side) => {
    const [first, second] = groups.filter((group) => group.kind === kind);
    const forAll = (/** @type {string} */ path) => path.replace(`${first?.path}.`, `${side}.*.`);
    const controls = first?.controls.map((control) => ({ ...control, path: forAll(control.path) })) ?? [];
    return first && second ? [{ ...first, title: `Every ${kind}`, controls }] : [];
  };
  return [...groups, ...whole("hero", "heroes"), ...whole("foe", "foes"), ...whole("trait", "traits")].filter(
    ({ controls }) => controls.length > 0,
  );
}

/** Gives a function that turns `foes.bandit.hp` into `bandit's hp` wherever it is in a text. */
export function pathsInWords() {
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const { kind, path: owner, title, controls } of owners()) {
    const whose = owner ? `${title}${kind === "action" ? "" : "'s"} ` : "";
    for (const { path, label } of controls) if (path.includes(".")) names.set(path, whose + label);
  }
  const longest = Math.max(0, ...[...new Set([...names.keys()].map((path) => path.length))]);
  return (/** @type {string} */ text) => {
    const starts = /(?<![\w.])(heroes|foes|traits|steps|rules|usage)\./g;
    let [worded, copied] = ["", 0];
    for (const { index } of text.matchAll(starts)) {
      for (let end = Math.min(text.length, index + longest); index >= copied && end > index; end--) {
        const name = names.get(text.slice(index, end));
        if (name && !/^\.?\w/.test(text.slice(end, end + 2)))
          [worded, copied] = [worded + text.slice(copied, index) + name, end];
      }
    }
    return worded + text.slice(copied);
  };
}

/** Rewords a report, but for its listings, which are there to be copied. */
export function reword(/** @type {HTMLElement} */ article) {
  const inWords = pathsInWords();
  const labels = new Map(outline?.metrics.map(({ name, label }) => [name, label]));
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [text, parent] = [node.nodeValue ?? "", node.parentElement];
    const worded = parent?.closest("pre, style") ? text : (parent?.matches("th") && labels.get(text)) || inWords(text);
    if (worded !== text) node.nodeValue = worded;
  }
  // A column of codes says nothing beside that of their meanings.
  for (const table of article.querySelectorAll("table")) {
    const [first, second] = [...table.querySelectorAll("th")].map((heading) => heading.textContent);
    if (first === "Metric" && second === "Meaning") for (const row of table.rows) row.deleteCell(0);
  }
}
