// The list of questions, and the one in view: its form, and an answer that follows the form and the text.

/** @import { Answer, Field, Project, Question } from "../types.js" */
/** @import { FieldView } from "./fields.js" */
import { byId, card, element, notify, setText, showReasons, speak } from "../dom.js";
import { on } from "../events.js";
import { call, Lane } from "../program.js";
import { ReportView } from "../report.js";
import { questionInView, show } from "../views.js";
import { pathsInWords } from "../wording.js";
import { isOutlined, mistakes, outline } from "../work/editing.js";
import { change, earlierWork, update, work } from "../work/store.js";
import { fields } from "./fields.js";
import { loadOthers, others } from "./others.js";

/** How long typing, and a slider, must rest before the question is put again. */
const [TYPING, MOVING] = [700, 200];

export const answer = new ReportView(byId("answer"));
const progress = byId("asking", HTMLProgressElement);
const asking = new Lane();

/** @type {{ question: Question, views: FieldView[] } | undefined} */
let inView;
/** The request that is answered, or being answered. */
let asked = "";
/** @type {Answer | undefined} */
let latest;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function request(/** @type {Question} */ question) {
  const form = work.forms[question.name] ?? {};
  /** @type {(field: Field) => { project: Project }[]} */
  const namedBy = ({ kind, name }) => {
    if (kind === "earlier" && form[name] === "earlier") return earlierWork();
    return kind === "other" ? others().filter(({ value }) => value === form[name]) : [];
  };
  const named = question.fields.flatMap(namedBy);
  return { project: work.project, question: question.name, form, others: named.map(({ project }) => project) };
}

function build(/** @type {Question} */ question) {
  const form = work.forms[question.name] ?? {};
  work.forms[question.name] = form;
  const changed = (isTyping = false) => {
    update({});
    refresh(isTyping ? TYPING : 0);
  };
  const views = question.fields.map((field) => fields[field.kind](field, form, changed));
  const rows = (/** @type {boolean} */ folded) =>
    views
      .filter((_, index) => question.fields[index]?.isFolded === folded)
      .map(({ parts }) => element("div", { className: "field" }, ...parts));
  byId("usual-fields").replaceChildren(...rows(false));
  byId("folded-fields").replaceChildren(...rows(true));
  byId("more-fields").hidden = question.fields.every(({ isFolded }) => !isFolded);
  byId("more-fields", HTMLDetailsElement).open = question.fields.some(({ isFolded, name }) => isFolded && form[name]);
  setText(byId("asks"), question.asks);
  answer.clear();
  showReasons(byId("question-problem"));
  if (question.fields.some(({ kind }) => kind === "other")) loadOthers().then(() => refresh());
  return { question, views };
}

/** Whatever was being worked out, or was shown, no longer answers what is asked. */
function outdate() {
  asking.stop();
  clearTimeout(timer);
  [asked, latest] = ["", undefined];
  answer.outdate();
  byId("offer").hidden = byId("working").hidden = byId("again").hidden = true;
}

function refresh(wait = 0) {
  const question = outline?.questions.find(({ name }) => name === questionInView());
  if (!question) {
    // Work that nobody is watching stops, and a finished answer is kept.
    if (!latest) outdate();
    if (outline && questionInView()) show("questions");
    return;
  }
  if (question.name !== inView?.question.name) inView = build(question);
  for (const view of inView.views) view.show(latest?.assumed ?? {});
  if (JSON.stringify(request(question)) === asked) return;
  outdate();
  if (isOutlined() && mistakes.length === 0) timer = setTimeout(() => ask(question), wait);
}

async function ask(/** @type {Question} */ question) {
  const sent = request(question);
  asked = JSON.stringify(sent);
  progress.removeAttribute("value");
  byId("working").hidden = false;
  showReasons(byId("question-problem"));
  const signal = asking.next();
  const reply = await call("ask", sent, { signal, onProgress: (value) => Object.assign(progress, { value }) });
  if (signal.aborted) return;
  keepFocus(() => Object.assign(byId("working"), { hidden: true }));
  const inWords = pathsInWords();
  showReasons(
    byId("question-problem"),
    reply.refusal?.map(({ cause, fix }) => ({ cause: inWords(cause), fix: inWords(fix) })),
  );
  latest = reply.answer;
  if (!latest) return answer.clear();
  answer.show(latest.shown);
  speak(answer.answer);
  Object.assign(byId("offer"), { hidden: !latest.offer, textContent: latest.offer?.label });
  for (const view of inView?.views ?? []) view.show(latest.assumed);
}

/** If a button goes away while it has the focus, that goes to the question's heading. */
function keepFocus(/** @type {() => void} */ hide) {
  const focused = document.activeElement;
  hide();
  if (focused instanceof HTMLElement && focused.closest("#question [hidden]")) byId("asks").focus();
}

function showList() {
  const list = byId("question-list");
  const questions = outline?.questions ?? [];
  const key = questions.map(({ name }) => name).join();
  const choose = (/** @type {string} */ name) => {
    show(`?${name}`);
    byId("asks").focus();
  };
  if (list.dataset.shown !== key)
    list.replaceChildren(...questions.map(({ name, title, asks }) => card(title, asks, () => choose(name))));
  list.dataset.shown = key;
}

function askAgain() {
  keepFocus(outdate);
  refresh();
}

byId("form").onsubmit = (event) => event.preventDefault();
byId("form").onkeydown = ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement) askAgain();
};
byId("again").onclick = askAgain;
byId("stop").onclick = () => {
  outdate();
  answer.clear();
  byId("again").hidden = false;
  byId("again").focus();
};
byId("offer").onclick = () => {
  const offer = latest?.offer;
  if (!offer) return;
  if (offer.clears && inView) delete work.forms[inView.question.name]?.[offer.clears];
  keepFocus(() => change({ [offer.file ?? work.project.main]: offer.text }, `“${offer.label}”`));
  refresh();
  notify(`Done: “${offer.label}”. Undo takes it back.`);
};
on("opened", () => {
  inView = undefined;
  for (const id of ["usual-fields", "folded-fields"]) byId(id).replaceChildren();
  answer.clear();
});
on("changed", outdate);
on("viewed", refresh);
on("outlined", () => {
  showList();
  refresh(MOVING);
});
