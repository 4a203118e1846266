import { splitWhere } from "@/lib/base/collections";
import { type TextRun, wordsIn } from "../../markdown/rich";
import type { Run } from "./list-runs";
import { dropStart } from "./mend-lines";

/** A footnote's number, and its lines without that. */
export type Footnote = { readonly marker: string; readonly lines: Pick<Run, "rich" | "text">[] };

/** Takes a page's footnotes from its text, so that they cut no sentence that runs on to the next page. */
export function takeFootnotes(runs: readonly Run[]): { runs: readonly Run[]; footnotes: Footnote[] } {
  /** For each raised number in the text, the line that has it. */
  const marks = new Map<string, Run>();
  const openers = new Map<Run, string>();
  const notes: Run[] = [];
  for (const [at, run] of runs.entries()) {
    const [first] = run.rich;
    const number = /^\d{1,3}(?=$|[^\d,.%]|\.(?!\d))/.exec(first?.text ?? "")?.[0] ?? "";
    const [marked, before, next] = [marks.get(number), runs[at - 1], runs[at + 1]];
    const words = /\p{L}/u.test(run.text) ? run : next && Math.abs(next.y - run.y) < next.size * 0.6 ? next : undefined;
    const startsLine = !before || Math.abs(before.y - run.y) > run.size * 0.6;
    const standsApart = words !== run && run.height > 0.8 && before && run.y - before.y > run.size * 2;
    const isNote = marked && words && (words.size < marked.size * 0.95 || first?.script === "super" || standsApart);
    const last = notes.at(-1);
    if (isNote && startsLine && !run.cell && run.y > marked.y && run.height > 0.5) {
      openers.set(run, number);
      marks.delete(number);
      notes.push(run);
    } else if (last && last === before && goesOnFrom(last, run)) notes.push(run);
    else for (const mark of listMarks(run.rich)) if (!marks.has(mark)) marks.set(mark, run);
  }
  const taken = new Set(notes);
  const footnotes = splitWhere(notes, (run) => openers.has(run)).map(([opener, ...rest]) => {
    const marker = openers.get(opener as Run) ?? "";
    const rich = dropStart((opener as Run).rich, marker.length + Number((opener as Run).text[marker.length] === "."));
    return { marker, lines: [{ rich, text: wordsIn(rich) }, ...rest].filter(({ text }) => text) };
  });
  return { runs: runs.filter((run) => !taken.has(run)), footnotes };
}

function goesOnFrom(last: Run, run: Run): boolean {
  const drop = (run.y - last.y) / run.size;
  return Math.abs(drop) < 0.6 || (drop > 0 && drop < 1.6 && Math.abs(run.size - last.size) < 0.5);
}

function listMarks(rich: readonly TextRun[]): string[] {
  return rich.slice(1).flatMap(({ text, script }) => (script === "super" ? (text.match(/\d+/g) ?? []) : []));
}
