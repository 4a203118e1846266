import { writeLine, writeTable } from "../../markdown/write";

export type Row = readonly string[];

export function countFilled(row: Row): number {
  return row.filter(Boolean).length;
}

/** A number that is not a year. */
export function isFigure(cell: string): boolean {
  return /^[-(]?\p{Sc}?[\d.,]+[%)]?$/u.test(cell) && !/^(?:19|20)\d\d$/.test(cell);
}

/** Neighbouring rows of a sheet: titles, then a header and its records. */
export function writeRegion(rows: readonly Row[]): string[] {
  const fullest = rows.reduce((most, row) => Math.max(most, countFilled(row)), 0);
  const isTitle = (row: Row): boolean =>
    countFilled(row) === 1 || (countFilled(row) === 2 && (fullest > 5 || (fullest > 2 && isLabelled(row))));
  const first = rows.findIndex((row) => !isTitle(row));
  const asLine = (row: Row): string => writeLine(row.filter(Boolean).join(" "));
  if (first === -1 || first === rows.length - 1) return rows.map(asLine);

  const header = asLine(rows[first] ?? []);
  const name = rows[first]?.find(Boolean) ?? "";
  const starts = rows.flatMap((row, index) =>
    index >= first && row.includes(name) && asLine(row) === header ? [index] : [],
  );
  // A header that comes round again opens another table, and the title rows just above it are that table's.
  let from = 0;
  return starts.flatMap((start, nth) => {
    let end = starts[nth + 1] ?? rows.length;
    while (end < rows.length && end > start + 2 && isTitle(rows[end - 1] ?? [])) end--;
    const titles = rows.slice(from, start).map(asLine);
    from = end;
    const table = rows.slice(start, end);
    if (!hasGroups(table)) return [...titles, writeColumns(table)];
    const [groups = [], names = [], ...records] = table;
    return [...titles, asLine(groups), writeColumns([qualify(names, groups), ...records])];
  });
}

/** Whether the first row only spans groups of the columns that the second names. */
function hasGroups([groups = [], names = [], record = []]: readonly Row[]): boolean {
  const spans = names.some((name, column) => name && !groups[column] && column > groups.findIndex(Boolean));
  return spans && countFilled(names) > countFilled(groups) && !names.some(isFigure) && record.some(isFigure);
}

/** A name that two columns share takes its group's. */
function qualify(names: Row, groups: Row): Row {
  return names.map((name, column) => {
    const isShared = name && names.indexOf(name) !== names.lastIndexOf(name);
    return isShared ? `${groups.slice(0, column + 1).findLast(Boolean) ?? ""} ${name}` : name || (groups[column] ?? "");
  });
}

function writeColumns(rows: readonly Row[]): string {
  const used = new Set(rows.flatMap((row) => row.flatMap((cell, column) => (cell ? [column] : []))));
  const columns = [...used].sort((a, b) => a - b);
  const table = rows.map((row) => columns.map((column) => row[column] ?? ""));
  const amounts = table[0]?.filter((cell) => isFigure(cell) && /\d[.,]\d/.test(cell)) ?? [];
  // A first row of amounts is data, and the table has no header.
  return writeTable(amounts.length >= columns.length / 2 ? [[], ...table] : table);
}

/** "Date:" in one cell and its value in the next. */
function isLabelled(row: Row): boolean {
  return row.find(Boolean)?.endsWith(":") ?? false;
}
