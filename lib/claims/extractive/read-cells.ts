import { wordsOf } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import { flatten } from "../grammar/noun-phrase";
import { readField } from "../grammar/read-assertion";
import { readTerms } from "../grammar/terms";
import { isUnsure } from "../grammar/trim-clause";
import { findValues } from "../values/find-values";
import { toReading } from "./read-slot";
import type { Reading, Setting } from "./reading";

/** A wider or longer table is a data set, which reads better by rows. */
const MAX_COLUMNS = 5;
const MAX_ROWS = 25;
const ANY_VALUE =
  /^(?:value|setting|amount|details?|current(?: value)?|figure|name|person|who|holder|now|new(?: value)?|after|)$/i;
const OLD_VALUE = /^(?:old|previous|former|was|before)\b/i;

/** A row that describes the thing in its first cell, as a claim for each other cell. None if it is any other row. */
export function readCells(paragraphs: readonly Paragraph[], setting: Setting): Reading[] {
  const [[heading, key] = ["", ""], ...cells] = setting.paragraph.cells ?? [];
  const rows = paragraphs.filter(
    (other) => other.cells?.[0]?.[0] === heading && other.headings.at(-1) === setting.paragraph.headings.at(-1),
  );
  // A log names the same thing on many rows, or starts them with a date or a number.
  const isLog =
    new Set(rows.map((row) => row.cells?.[0]?.[1])).size < rows.length ||
    /^(?:date|amount|time)$/.test(
      findValues(key).find(({ at, end }) => end - at === key.length && !/^Q\d/.test(key))?.type ?? "",
    );
  if (setting.supposed || isLog || cells.length >= MAX_COLUMNS || rows.length > MAX_ROWS || wordsOf(key).length > 6)
    return [];
  const old = cells.find(([column]) => OLD_VALUE.test(column));
  const kind =
    /^(?:plan|tier|room|team|office|environment|service|project|branch|ticket|class)$/i.test(heading) &&
    !key.toLowerCase().includes(heading.toLowerCase())
      ? heading.toLowerCase()
      : "";
  const readings = cells
    .filter((cell) => cell !== old)
    .map(([column, value]): Reading => {
      const text = [[heading, key], ...(old ? [old] : []), [column, value]]
        .map((cell) => cell.filter(Boolean).join(": "))
        .join("; ");
      const label = ANY_VALUE.test(column)
        ? ""
        : column.replace(/^new /i, "").replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
      const field = old ? `${old[1]} → ${value}` : value;
      const found =
        wordsOf(value).length > 6 || isUnsure(value) ? null : readField(label ? `The ${label}` : key, field);
      const about = label ? flatten(readTerms(`${key}`)) : [];
      const context = `${kind} ${setting.context}`;
      return (
        (found && toReading(text, { ...found, about: [...about, ...found.about] }, { ...setting, context })) ?? {
          kind: "fact",
          text,
          topic: null,
        }
      );
    });
  return readings.some(({ predicate }) => predicate) ? readings : [];
}
