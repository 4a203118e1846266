import type { Row } from "../markdown/blocks";
import { flatten, plainText, tidy } from "../markdown/flatten";
import type { Inline, Span } from "../markdown/inlines";
import type { Inset, Link, Paragraph, Unsaid } from "../paragraph";
import { placeInsets } from "../place-insets";
import { nameTypedColumns } from "../readers/tables/name-typed-columns";

export type RowLine = Span &
  Pick<Paragraph, "columns" | "row"> & {
    readonly kind: "row";
    readonly cells: [string, string][];
    readonly links: Link[];
    readonly insets: Inset[];
  };

const FIELD = /^(?:status|date|title|authors?|owners?|deciders|version):?$/i;

/** A table's rows, each with its columns' names. */
export function listTableRows(rows: readonly Row[]): (RowLine | (Unsaid & { readonly kind: "unsaid" }))[] {
  const header = rows[0]?.cells.map(plainText) ?? [];
  // "Status | Accepted" over "Date | 5 March" is a list of fields, and its first row no header.
  const isFields =
    header.length === 2 &&
    FIELD.test(header[0] ?? "") &&
    rows.slice(1).some(({ cells: [name = []] }) => FIELD.test(plainText(name)));
  const usual = isFields ? undefined : header;
  const isCrossedOut = (read: readonly ReadCell[]): boolean =>
    read.some(({ text, insets }) => !text && insets.some(({ struck }) => struck));
  const deadColumns = new Set(
    (usual ? (rows[0]?.cells ?? []) : []).flatMap((cell, at) => (isCrossedOut([readCell(cell)]) ? at : [])),
  );
  const typed = nameTypedColumns(isFields ? [] : rows);
  const records = rows.filter((row, at) => (typed.has(row) ? typed.get(row) : isFields || at > 0));
  return records.map((record) => {
    const { start, end, cells: inlines } = record;
    const columns = typed.get(record) ?? usual;
    const read = Array.from({ length: Math.max(header.length, inlines.length) }, (_, at) =>
      deadColumns.has(at) ? strikeCell(readCell(inlines[at] ?? [])) : readCell(inlines[at] ?? []),
    );
    const row = read.map(({ text }) => text);
    const named = row.map((value, at): [string, string] => [columns?.[at] ?? "", value]);
    const insets = read.flatMap((one, cell) => one.insets.map((inset) => ({ ...inset, cell })));
    // With its label struck, the rest of a row is about nothing.
    const label = read.find(
      ({ text, insets }, at) => !deadColumns.has(at) && /\p{L}/u.test(text + insets.map((one) => one.text).join("")),
    );
    if ((label && isCrossedOut([label])) || (insets.length > 0 && !row.some(Boolean)))
      return { kind: "unsaid", text: "", cells: named, insets };
    const cells = named.filter(([, value]) => value);
    const gaps = cells.length < row.length ? row : undefined;
    return { kind: "row", start, end, columns, cells, row: gaps, links: read.flatMap(({ links }) => links), insets };
  });
}

type ReadCell = { readonly text: string; readonly insets: Inset[]; readonly links: Link[] };

function readCell(inlines: readonly Inline[]): ReadCell {
  const flat = flatten(inlines);
  const words: { text: string; insets?: Inset[] } = { text: tidy(flat.text) };
  const [{ insets = [] } = words] = flat.insets.length > 0 ? placeInsets([words], flat, 0, flat.insets) : [];
  return { text: words.text, insets, links: flat.links.map(({ at: _at, ...link }) => link) };
}

/** A column whose name is struck is struck. */
function strikeCell({ text, insets }: ReadCell): ReadCell {
  const all = [...insets.map((inset) => ({ ...inset, at: 0 })), ...(text ? [{ at: 0, text, struck: true }] : [])];
  return { text: "", insets: all, links: [] };
}
