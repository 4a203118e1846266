import { GROUP_COLUMN, isTotalLabel } from "@/lib/documents/readers/tables/classify-cell";
import { resolvePerson } from "@/lib/documents/resolve-person";
import { findDue, readAction, readState } from "./read-action";
import { readDecision, readMotion } from "./read-decision";
import { readValue } from "./read-value";
import type { Reading, Setting } from "./setting";

const COLUMNS = {
  motion: /\b(?:motion|proposal|resolution)s?\b(?! (?:no|number|by))/i,
  result: /^(?:result|outcome|status|vote|decision)/i,
  decision: /^(?:decision|resolution)/i,
  reason: /^(?:rationale|reason|why)/i,
  task: /^(?:task|action|to-?do)/i,
  owner: /^(?:owner|who|assign|responsible)/i,
  due: /^(?:due|deadline|when)\b/i,
  state: /^(?:status|state|done)/i,
};

const TICKED = /^(?:[☑☒✓✔]|true$)/i;

/** A table's row, where its columns or its heading say that it is a motion, a decision, an action or a value. */
export function readRow(text: string, setting: Setting): Reading | null {
  const { paragraph, source, listed } = setting;
  const { cells = [], columns = [] } = paragraph;
  const [, label = ""] = cells.find(([name, value]) => name !== GROUP_COLUMN && /\p{L}/u.test(value)) ?? [];
  // A total, or a header that is typed again, is no task or thing of its own.
  if (isTotalLabel(label) || cells.every(([name, value]) => name === value)) return null;
  const cell = (column: keyof typeof COLUMNS): string | undefined =>
    cells.find(([name]) => COLUMNS[column].test(name))?.[1];
  const has = (column: keyof typeof COLUMNS): boolean => columns.some((name) => COLUMNS[column].test(name));
  // "Decision item" may hold only the item's number, with its words in the next column.
  const longest = cells.map(([, value]) => value).reduce((a, b) => (b.length > a.length ? b : a), "");
  const wordsIn = (column: keyof typeof COLUMNS): string =>
    /\p{L}{3}/u.test(cell(column) ?? "") ? (cell(column) ?? "") : longest;

  if (has("motion") && has("result"))
    return cell("motion") ? readMotion(wordsIn("motion"), cell("result") ?? "") : null;
  if (has("decision") || (listed === "decision" && !has("owner")))
    return longest.includes(" ") ? { kind: "decision", text: wordsIn("decision"), rationale: cell("reason") } : null;
  if ((has("task") && (setting.frame.minuted || has("owner"))) || listed === "action") {
    const [task, owner, state = ""] = [wordsIn("task"), cell("owner"), cell("state")];
    if (task === owner || !/\p{L}{3}/u.test(task)) return null;
    return {
      kind: "action",
      text: task,
      owner: owner ? (resolvePerson(owner, source.people) ?? owner) : readAction(task, false, setting)?.owner,
      due: cell("due") ?? findDue(task),
      ...readState(TICKED.test(state) ? "done" : state),
    };
  }
  return readValue(text, setting) ?? (paragraph.items ? readDecision(longest, false, setting) : null);
}
