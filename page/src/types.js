// The shapes that pass between the page and `src/workbench`.

/**
 * @typedef {Record<string, string | number[]>} Files Text, or the bytes of a workbook, by name.
 * @typedef {{ main: string, files: Files }} Project
 * @typedef {{ file?: string | null, line?: number | null, cause: string, fix: string }} Reason
 * @typedef {{ edit: string, [field: string]: unknown }} Edit
 * @typedef {{ name: string, summary: string, isStarter: boolean, project: Project }} Example
 */

/**
 * @typedef {object} Choices What a key takes.
 * @property {string} label
 * @property {string} meaning
 * @property {string[]} spellings
 * @property {"slider" | "switch" | "menu" | "ticks" | "text"} widget
 * @property {string[]} options
 */

/**
 * @typedef {object} ControlState
 * @property {string} path
 * @property {string} value
 * @property {string | null} was
 * @property {string | null} reset
 * @property {boolean} isChanged
 * @property {boolean} isRemovable
 * @property {boolean} isFolded
 * @property {boolean} varies
 * @typedef {Choices & ControlState} Control
 */

/**
 * @typedef {object} Group
 * @property {"hero" | "foe" | "action" | "trait" | "step" | "scenario" | "rules"} kind
 * @property {string} path
 * @property {string} title
 * @property {string} owner For an action, the title of the group that it belongs to.
 * @property {string} summary
 * @property {boolean} isNew
 * @property {Control[]} controls
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"path" | "vary" | "metric" | "target" | "ending" | "other" | "menu" | "earlier" | "text" | "ordinal"} kind
 * @property {string} hint
 * @property {[string, string][]} choices
 * @property {boolean} isFolded
 */

/**
 * @typedef {{ name: string, label: string, group: string, isChance: boolean }} Metric
 * @typedef {{ name: string, title: string, asks: string, fields: Field[] }} Question
 * @typedef {{ title: string, hasFights: boolean, groups: Group[], metrics: Metric[], questions: Question[] }} Outline
 * @typedef {{ name: string, summary: string, words?: string }} Entry
 * @typedef {{ levels: string[], heroes: Entry[], foes: Entry[], traits: Entry[], steps: Entry[], keys: (Choices & { path: string })[] }} Catalogue
 * @typedef {{ name: string, comma: string, semicolon: string }} Csv
 * @typedef {{ html: string, tables: Csv[], points: Csv[], command: string | null }} Shown
 * @typedef {{ metric: string, label: string, value: string, interval: string | null }} Score
 * @typedef {{ shown: Shown, scores: Score[], trials: number | null, isFinal: boolean }} Results
 * @typedef {{ changes: ({ pinned: string, change: string } | null)[], differences: string[] }} Since
 * @typedef {{ label: string, file: string | null, text: string, clears: string | null }} Offer
 * @typedef {{ shown: Shown, offer: Offer | null, assumed: Record<string, string> }} Answer
 */

/**
 * @typedef {object} Answers What each call gives.
 * @property {Example[]} examples
 * @property {{ main: string | null, files: Files }} import
 * @property {{ text: string, advice: string }} attach
 * @property {Outline} outline
 * @property {Catalogue} catalogue
 * @property {{ text: string }} edit
 * @property {{ files: Files, overruled: string[] }} merge
 * @property {Results} run
 * @property {Since} since
 * @property {Answer} ask
 */

/**
 * @typedef {object} Job One call on its way.
 * @property {string} name
 * @property {string} request
 * @property {AbortSignal} [signal] Stops the work.
 * @property {(share: number) => void} [onProgress]
 * @typedef {(job: Job) => Promise<string>} Transport Takes a call to the program, and gives the reply.
 */

export {};
