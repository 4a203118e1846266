import { isBlank, joinRich, type Rich, splitLines, toRuns, wordsIn } from "../../markdown/rich";
import { GROUP_COLUMN, isTotalLabel } from "./classify-cell";
import type { Entry } from "./label-records";
import { firstColumn, isTotal, kindOfColumn, type Line, SAMPLE, type Slot } from "./line";

/** A table without spans, as Markdown needs it. */
export type Filled = { readonly header: Rich[]; readonly toRow: (record: Entry) => Rich[] };

/** In characters. A longer cell that is merged across columns is a remark, and not a value of each. */
const LONGEST_SHARED = 60;

export function fillRows(names: readonly Slot[][], records: readonly Entry[]): Filled {
  const lines = records.map(({ line }) => line);
  const columns = listColumns(names, lines);
  const carried = listCarried(lines);
  const hasGroups = records.some(({ groups }) => groups.length > 0);
  const holdsWords = columns.map((column) => kindOfColumn(lines.slice(0, SAMPLE), column) === "words");

  /** A value that is merged across columns is each one's. A label is written once. */
  const showsAt = ({ slots, cells }: Line, slot: Slot, at: number): boolean => {
    const [left = -1, column = -1, right = -1] = [columns[at - 1], columns[at], columns[at + 1]];
    const isFigure = slot.kind === "figure";
    // A sum that is merged over several columns is in none of those that hold words.
    if (isFigure && slot === slots[right] && holdsWords[at]) return false;
    if (slot !== slots[left] || (isFigure && holdsWords[at - 1])) return true;
    const isValue = slot !== cells[0] && slot.words.length <= LONGEST_SHARED && !isTotalLabel(slot.words);
    return isValue && names[column]?.at(-1) !== names[left]?.at(-1);
  };

  const hasTotals = lines.some(isTotal);
  /** An invoice sets "Subtotal" and "Tax" beside their sums, in a column of figures whose name is not theirs. */
  const withLabelFirst = (line: Line): Line => {
    const [[label, ...sums], from, [margin = 0]] = [line.cells, firstColumn(line), columns];
    const isAstray = from > margin && label.kind === "words" && lines[0]?.slots[from]?.kind === "figure";
    if (!hasTotals || !isAstray || !holdsWords[0] || !sums.every(({ kind }) => kind === "figure")) return line;
    const slots = line.slots.map((slot) => (slot === label ? undefined : slot));
    return { ...line, slots: Object.assign(slots, { [margin]: label }) };
  };

  const toRow = ({ line: written, groups }: Entry): Rich[] => {
    const line = withLabelFirst(written);
    // A record whose own label is struck is struck, whatever labels it shares with others.
    const label = line.cells.find((slot) => !carried.has(slot) && /\p{L}/u.test(slot.words));
    const share = (text: Rich): Rich =>
      label && isStruck(label.text) ? toRuns(text).map((run) => ({ ...run, struck: true })) : text;
    const row = columns.map((column, at) => {
      const slot = line.slots[column];
      if (!slot || !showsAt(line, slot, at)) return "";
      return carried.has(slot) ? share(partLines(slot.text)) : partLines(slot.text);
    });
    return hasGroups ? [share(join(groups, ", ")), ...row] : row;
  };

  const header = columns.map((column) => join(names[column] ?? [], " "));
  return { header: hasGroups ? [GROUP_COLUMN, ...header] : header, toRow };
}

export function isStruck(text: Rich): boolean {
  return !isBlank(text) && toRuns(text).every((run) => run.struck || !run.text.trim());
}

export function withBold(text: Rich, bold: boolean): Rich {
  return typeof text === "string" && !bold ? text : toRuns(text).map((run) => ({ ...run, bold }));
}

/** The columns in which a cell begins, and those of a name that has nothing under it. */
function listColumns(names: readonly Slot[][], lines: readonly Line[]): number[] {
  const used = new Set<number>();
  for (const { slots } of lines) {
    slots.forEach((slot, column) => {
      if (slot && slot !== slots[column - 1]) used.add(column);
    });
  }
  const named = new Set([...used].flatMap((column) => names[column] ?? []));
  for (const [column, tiers] of names.entries()) {
    if (tiers.some((name) => !named.has(name))) used.add(column);
    for (const name of tiers) named.add(name);
  }
  return [...used].sort((a, b) => a - b);
}

/** The cells that lie in more than one record. */
function listCarried(lines: readonly Line[]): Set<Slot> {
  const carried = new Set<Slot>();
  for (const [at, { slots }] of lines.entries()) {
    slots.forEach((slot, column) => {
      if (slot && slot === lines[at - 1]?.slots[column]) carried.add(slot);
    });
  }
  return carried;
}

function join(slots: readonly Slot[], separator: string): Rich {
  const texts = slots.map(({ text }) => withBold(text, false));
  return texts.length > 1 ? joinRich(texts, separator) : (texts[0] ?? "");
}

/** A row is one line of Markdown, on which "12" over "500" must not read as 12 500. */
function partLines(text: Rich): Rich {
  if (!toRuns(text).some((run) => run.text.includes("\n"))) return text;
  const lines = splitLines(text).filter((line) => !isBlank(line));
  return lines.flatMap((line, at) => {
    const above = wordsIn(lines[at - 1] ?? "").trimEnd();
    const wouldFuse = /\d/.test(above.slice(-1)) && /^\s*\d/.test(wordsIn(line));
    return at === 0 ? line : [{ text: wouldFuse ? " / " : " " }, ...line];
  });
}
