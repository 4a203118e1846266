import { inGroupsOf, splitWhere } from "@/lib/base/collections";
import { isBlank, joinRich, type Rich, splitLines, toRuns, wordsIn } from "../../markdown/rich";
import { writeLine, writeLines, writeTable } from "../../markdown/write";
import { GROUP_COLUMN, isTotalLabel } from "./classify-cell";
import { hasSideHeading, isFields } from "./count-header-rows";
import { type Entry, labelRecords } from "./label-records";
import { isLone, kindOfColumn, type Line, SAMPLE, type Slot, toLines } from "./line";
import { nameColumns } from "./name-columns";
import type { Spend } from "./place-cells";
import type { Section } from "./split-stacked";

export type Setting = { readonly isSheet: boolean; readonly spend: Spend };

/** In characters. A longer cell that is merged across columns is a remark, and not a value of each. */
const LONGEST_SHARED = 60;
const BOX = /^[☐☑☒]$/;

/** A table without its titles, in which every row has all of its labels. */
export function writeSection({ header, body }: Section, setting: Setting): string[] {
  if (body.length === 0) return header.flatMap((line) => writeRow(line, setting));
  if (header.length === 0 && body.length === 1) return writeRow(body[0] as Line, setting);
  const isForm = body.every((line) => isLone(line) || isFields(line) || hasSideHeading(line));
  if (isForm && header.every((line) => line.cells.length > 2 && hasSideHeading(line))) {
    return writeEntries([], labelRecords([...header, ...body].flatMap(splitFields), []), setting);
  }
  const names = nameColumns(header, body);
  const entries = labelRecords(body, names);
  if (entries.every(({ isText }) => isText)) return [...header, ...body].flatMap((line) => writeRow(line, setting));
  return writeEntries(names, entries, setting);
}

/** A row that is in no table. */
export function writeRow({ cells }: Line, { isSheet }: Setting): string[] {
  const texts = cells.map(({ text }) => text);
  const [first, second] = cells;
  if (!second) return [writeLines(first.text)];
  if (cells.length === 2 && BOX.test(first.words)) return [writeTask(first, second)];
  if (cells.length === 2 && first.words.endsWith(":")) return [writeLine(joinRich(texts, " "))];
  if (cells.slice(1).some(({ kind }) => kind !== "words")) return [writeTable([[], texts])];
  return isSheet ? [writeLine(joinRich(texts, " · "))] : texts.map(writeLines);
}

const writeTask = (box: Slot, { text }: Slot): string => `- [${box.words === "☐" ? " " : "x"}] ${writeLine(text)}`;

/** A form may have several fields on a row. */
function splitFields({ cells, gap }: Line): Line[] {
  return toLines(inGroupsOf(2, cells).map((slots) => ({ slots, gap })));
}

function writeEntries(names: readonly Slot[][], entries: readonly Entry[], setting: Setting): string[] {
  const records = entries.filter(({ isText }) => !isText);
  const columns = listColumns(names, records);
  const hasGroups = records.some(({ groups }) => groups.length > 0);
  const header = columns.map((column) => join(names[column] ?? [], " "));
  const headerSize = names.flat().reduce((sum, { words }) => sum + words.length, columns.length);
  const carried = listCarried(records);
  const sample = records.slice(0, SAMPLE).map(({ line }) => line);
  const holdsWords = columns.map((column) => kindOfColumn(sample, column) === "words");
  const toRow = ({ line: { slots, cells }, groups }: Entry): Rich[] => {
    // A record whose own label is struck is struck, whatever labels it shares with others.
    const label = cells.find((slot) => !carried.has(slot) && /\p{L}/u.test(slot.words));
    const strike = (text: Rich): Rich =>
      label && isStruck(label.text) ? toRuns(text).map((run) => ({ ...run, struck: true })) : text;
    const row = columns.map((column, at) => {
      const [slot, left] = [slots[column], columns[at - 1] ?? -1];
      if (!slot) return "";
      const isShared = slot !== cells[0] && slot.words.length <= LONGEST_SHARED && !isTotalLabel(slot.words);
      const isNamedAnew = names[column]?.at(-1) !== names[left]?.at(-1);
      // A sum that is merged over several columns is in none of those that hold words.
      const isOverWords = slot.kind === "figure" && slot === slots[columns[at + 1] ?? -1] && holdsWords[at];
      if (isOverWords) return "";
      const isPlaced = slot === slots[left] && !(slot.kind === "figure" && holdsWords[at - 1]);
      if (isPlaced && !(isShared && isNamedAnew)) return "";
      return carried.has(slot) ? strike(partLines(slot.text)) : partLines(slot.text);
    });
    const all = hasGroups ? [strike(join(groups, ", ")), ...row] : row;
    setting.spend(all.reduce((sum, text) => sum + sizeOf(text), all.length));
    return all;
  };
  return splitWhere(entries, (entry, before) => Boolean(entry.isText || before.isText)).flatMap((run) => {
    const lines = run.map(({ line }) => line);
    if (run[0]?.isText) return lines.map(({ cells }) => writeLines(withBold(cells[0].text, false)));
    if (names.length === 0 && lines.every(({ cells }) => cells.length === 2 && BOX.test(cells[0].words))) {
      return lines.map(({ cells: [box, task] }) => writeTask(box, task as Slot)).join("\n");
    }
    setting.spend(headerSize);
    return writeTable([hasGroups ? [GROUP_COLUMN, ...header] : header, ...run.map(toRow)]);
  });
}

/** The cells that lie in more than one record. */
function listCarried(records: readonly Entry[]): Set<Slot> {
  const carried = new Set<Slot>();
  for (const [at, { line }] of records.entries()) {
    line.slots.forEach((slot, column) => {
      if (slot && slot === records[at - 1]?.line.slots[column]) carried.add(slot);
    });
  }
  return carried;
}

export function isStruck(text: Rich): boolean {
  return !isBlank(text) && toRuns(text).every((run) => run.struck || !run.text.trim());
}

/** The columns in which a cell begins, and those of a name that has nothing under it. */
function listColumns(names: readonly Slot[][], records: readonly Entry[]): number[] {
  const used = new Set<number>();
  for (const { line } of records) {
    line.slots.forEach((slot, column) => {
      if (slot && slot !== line.slots[column - 1]) used.add(column);
    });
  }
  const named = new Set([...used].flatMap((column) => names[column] ?? []));
  for (const [column, tiers] of names.entries()) {
    if (tiers.some((name) => !named.has(name))) used.add(column);
    for (const name of tiers) named.add(name);
  }
  return [...used].sort((a, b) => a - b);
}

function join(slots: readonly Slot[], separator: string): Rich {
  if (slots.length < 2) return withBold(slots[0]?.text ?? "", false);
  return joinRich(
    slots.map(({ text }) => withBold(text, false)),
    separator,
  );
}

export function withBold(text: Rich, bold: boolean): Rich {
  return typeof text === "string" && !bold ? text : toRuns(text).map((run) => ({ ...run, bold }));
}

function sizeOf(text: Rich): number {
  return typeof text === "string" ? text.length : text.reduce((sum, run) => sum + run.text.length, 0);
}

/** A row is one line of Markdown, on which "12" over "500" must not read as 12 500. */
function partLines(text: Rich): Rich {
  if (!toRuns(text).some((run) => run.text.includes("\n"))) return text;
  const lines = splitLines(text).filter((line) => line.some((run) => run.picture || run.text.trim()));
  return lines.flatMap((line, at) => {
    const wouldFuse =
      /\d/.test(
        wordsIn(lines[at - 1] ?? "")
          .trimEnd()
          .slice(-1),
      ) && /^\s*\d/.test(wordsIn(line));
    return at === 0 ? line : [{ text: wouldFuse ? " / " : " " }, ...line];
  });
}
