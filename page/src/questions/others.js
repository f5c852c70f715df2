// The scenarios that the one in hand can be compared with.

/** @import { Example, Project } from "../types.js" */
import { examples } from "../work/opening.js";
import { earlierWork, editedFiles, work } from "../work/store.js";

/** @type {Example[] | undefined} */
let builtIn;

export async function loadOthers() {
  builtIn ??= await examples();
}

/** @returns {{ value: string, text: string, group?: string, project: Project }[]} */
export function others() {
  return [
    ...(work.pin ? [{ value: "pin", text: "The pinned version", project: work.pin.project }] : []),
    ...(editedFiles().length > 0 ? [{ value: "saved", text: "Itself, before your changes", project: work.saved }] : []),
    ...earlierWork().map(({ id, title, project }) => ({
      value: `work ${id}`,
      text: `${title} (${project.main})`,
      group: "Earlier work",
      project,
    })),
    ...(builtIn ?? [])
      .filter(({ isStarter }) => !isStarter)
      .map(({ name, summary, project }) => ({
        value: `example ${name}`,
        text: `${summary} (${name})`,
        group: "Examples",
        project,
      })),
  ];
}
