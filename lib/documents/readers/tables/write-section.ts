import { inGroupsOf, splitWhere } from "@/lib/base/collections";
import { joinRich, type Rich } from "../../markdown/rich";
import { writeLine, writeLines, writeTable } from "../../markdown/write";
import { hasSideHeading, isFields } from "./count-header-rows";
import { fillRows, withBold } from "./fill-rows";
import { type Entry, labelRecords } from "./label-records";
import { isLone, type Line, type Slot, toLines } from "./line";
import { nameColumns } from "./name-columns";
import type { Spend } from "./place-cells";
import type { Section } from "./split-stacked";

export type Setting = { readonly isSheet: boolean; readonly spend: Spend };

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

function writeEntries(names: readonly Slot[][], entries: readonly Entry[], { spend }: Setting): string[] {
  const records = entries.filter(({ isText }) => !isText);
  const { header, toRow } = fillRows(names, records);
  const paid = (row: Rich[]): Rich[] => {
    spend(row.reduce((sum, text) => sum + sizeOf(text), row.length));
    return row;
  };
  return splitWhere(entries, (entry, before) => Boolean(entry.isText || before.isText)).flatMap((run) => {
    const lines = run.map(({ line }) => line);
    if (run[0]?.isText) return lines.map(({ cells }) => writeLines(withBold(cells[0].text, false)));
    if (names.length === 0 && lines.every(({ cells }) => cells.length === 2 && BOX.test(cells[0].words))) {
      return lines.map(({ cells: [box, task] }) => writeTask(box, task as Slot)).join("\n");
    }
    return writeTable([paid(header), ...run.map((record) => paid(toRow(record)))]);
  });
}

function sizeOf(text: Rich): number {
  return typeof text === "string" ? text.length : text.reduce((sum, run) => sum + run.text.length, 0);
}
