import { readAction } from "./read-action";
import { findAmended, findOverturned } from "./read-decision";
import { findPerson, type Reading, type Setting } from "./reading";

const COLUMNS = {
  task: /^(?:task|action|to-?do|what|item|description)/i,
  owner: /^(?:owner|who|assign|responsible)/i,
  due: /^(?:due|deadline|when|by)\b/i,
  status: /^(?:status|state|done)/i,
  decision: /^(?:decision|resolution|outcome)/i,
  reason: /^(?:rationale|reason|why)/i,
};

/** A table's row: a decision or an action where its columns or its heading say so, else the row as it is. */
export function readRow(setting: Setting): Reading | null {
  const { paragraph, people, verdict } = setting;
  const cells = paragraph.cells ?? [];
  const worded = cells.filter(([, value]) => /\p{L}{2}/u.test(value));
  const cell = (column: keyof typeof COLUMNS): string | undefined =>
    (column === "due" ? cells : worded).find(([name]) => COLUMNS[column].test(name))?.[1];
  const longest = worded.map(([, value]) => value).reduce((a, b) => (b.length > a.length ? b : a), "");
  const names = paragraph.columns ?? [];
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const isSummary = longest.includes(" ") && !cell("reason");
  const owner = cell("owner");

  if (has(/\bdecision|^resolution/i) || (verdict === "decision" && isSummary && names.length <= 3 && !owner)) {
    // "Decision item" may hold only the item's number.
    const text = cell("decision")?.includes(" ") || !isSummary ? (cell("decision") ?? longest) : longest;
    const task = has(/^action/i) ? readAction(text, false, setting) : null;
    if (!text || task) return task;
    const rationale = cell("reason");
    return { kind: "decision", text, rationale, replaces: findOverturned(text), amends: findAmended(text) };
  }
  const isTask = has(/^action/i) || (verdict === "action" && isSummary);
  const task = isTask && !cell("task")?.includes(" ") && isSummary ? longest : cell("task");
  if (task && (owner || isTask)) {
    const named = owner ? null : readAction(task, false, setting);
    return {
      kind: "action",
      text: task,
      owner: owner ? (findPerson(owner, people) ?? owner) : named?.owner,
      due: cell("due") ?? named?.due,
      done: /^(?:done|complete|closed|yes)/i.test(cell("status") ?? "") || undefined,
      dropped: /^(?:dropped|cancel|abandon|won['’]t)/i.test(cell("status") ?? "") || undefined,
    };
  }
  const text = paragraph.sentences[0]?.text;
  return cells.length > 1 && text ? { kind: "fact", text, topic: null } : null;
}
