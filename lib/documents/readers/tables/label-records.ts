import { splitWhere, unique } from "@/lib/base/collections";
import { firstColumn, isLone, isMerged, isTotal, type Line, lookOf, type Slot } from "./line";

/** A row of a table with the labels of the groups that it lies in, or a line of text that interrupts the table. */
export type Entry = { readonly line: Line; readonly groups: readonly Slot[]; readonly isText?: boolean };

/** In characters. A longer line across a table is a remark. */
const LONGEST_LABEL = 80;
const OPTIONAL = /^(?:owner|who|assign|responsible|lead|status|done|paid|priority|note|comment|title|due|id\b)/i;

/** Gives each record the labels that a reader carries down to it, so that it can stand alone. */
export function labelRecords(body: readonly Line[], names: readonly Slot[][]): Entry[] {
  const hasHeader = names.length > 0;
  // Where nobody is named, the matter may be nobody's.
  const isOptional = names.find(({ length }) => length > 0)?.some(({ words }) => OPTIONAL.test(words));
  const repeat = (lines: readonly Line[]): readonly Line[] => (hasHeader && !isOptional ? repeatLabels(lines) : lines);
  const isBand = findBands(body);
  // A table with groups has them from its start. A band further down, such as "Lunch", may say nothing of what follows.
  if (!hasHeader || !body[0] || !isBand(body[0])) {
    return repeat(body).map((line, at) => ({ line, groups: [], isText: isBand(body[at] as Line) }));
  }
  const runs = splitWhere(body, (line) => isBand(line) && !isSentence(line));
  const members = listMembers(runs);
  let open: Line[] = [];
  const entries = runs.flatMap(([band, ...lines], at): Entry[] => {
    const label = band as Line;
    const [isInner, level] = [runs[at - 1]?.length === 1, open.findIndex((one) => rankOf(one) === rankOf(label))];
    open = [...open.slice(0, level >= 0 ? level : isInner ? open.length : 0).slice(-2), label];
    const groups = isRemark(label) ? [] : open.map(({ cells }) => cells[0]);
    const records = repeat(lines).map((line, nth) => ({
      line,
      groups: members.has(lines[nth] as Line) ? groups : [],
      isText: isBand(lines[nth] as Line),
    }));
    return [{ line: label, groups: [], isText: true }, ...records];
  });
  const carried = new Set(entries.flatMap(({ groups, isText }) => (isText ? [] : groups)));
  return entries.filter(({ line, isText }) => !isText || !carried.has(line.cells[0]));
}

const isSentence = ({ cells: [{ words }] }: Line): boolean => words.endsWith(".") && words.split(" ").length > 2;
const isRemark = (band: Line): boolean => band.cells[0].words.length > LONGEST_LABEL || isSentence(band);
const rankOf = (band: Line): string => `${firstColumn(band)} ${lookOf(band)}`;

/** A band is a row of one label, which is not a record with its other cells still empty. */
function findBands(body: readonly Line[]): (line: Line) => boolean {
  const records = body.filter((line) => !isLone(line));
  const margin = records.reduce((least, line) => Math.min(least, firstColumn(line)), Number.POSITIVE_INFINITY);
  const isLabel = (line: Line | undefined): boolean =>
    line !== undefined && isLone(line) && firstColumn(line) <= margin && line.cells[0].kind !== "figure";
  const plain = new Set(records.filter((line) => !isTotal(line)).map(({ cells }) => cells[0].look));
  const isSetApart = (line: Line): boolean => {
    const [{ look, isHeader, words }] = line.cells;
    const isAcross =
      isMerged(line) && !records[0]?.slots.every((slot, at) => !line.slots[at] || slot === records[0]?.cells[0]);
    const isMarked = isHeader && !records[0]?.cells[0].isHeader;
    return (
      isAcross || isMarked || firstColumn(line) < margin || words.endsWith(":") || (look !== "" && !plain.has(look))
    );
  };
  // With nothing to set them apart, labels are bands when there are several, each over a few records or after a gap.
  const labels = body.flatMap((line, at) => (isLabel(line) ? [at] : []));
  const leadsRecords = (at: number): boolean =>
    body.slice(at + 1, at + ((body[at]?.gap ?? 0) > 0 ? 2 : 3)).every((line) => !isLone(line)) && at + 1 < body.length;
  const isRegular = labels.length > 1 && labels[0] === 0 && labels.every(leadsRecords);
  const bands = new Set(body.filter((line) => isLabel(line) && (isRegular || isSetApart(line))));
  return (line) => bands.has(line);
}

/** The lines that belong to their run's label. A subtotal is its group's last, and the grand total is in none. */
function listMembers(runs: readonly (readonly Line[])[]): Set<Line> {
  const hasSubtotals = runs.slice(0, -1).some((run) => run.some(isTotal));
  return new Set(
    runs.flatMap((run, nth) => {
      const end = run.findIndex((line, at) => at > 0 && (isTotal(line) || (at > 1 && line.gap > 0 && lookOf(line))));
      const total = run[end];
      if (!total) return run;
      const words = total.cells.map((cell) => cell.words.toLowerCase()).join(" ");
      const isOwn = /^sub/.test(words) || words.includes(run[0]?.cells[0].words.toLowerCase() ?? "");
      const isSubtotal = isOwn || (!/^(?:grand|overall)/.test(words) && (hasSubtotals || nth < runs.length - 1));
      return run.slice(0, isTotal(total) && isSubtotal ? end + 1 : end);
    }),
  );
}

/** Without merged cells, a label over several rows is typed once, and left empty beside the labels of the rows below. */
function repeatLabels(
  lines: readonly Line[],
  column = lines[0] ? firstColumn(lines[0]) : 0,
  depth = 0,
): readonly Line[] {
  const runs = splitWhere(
    lines,
    ({ slots }, before) => slots[column] !== undefined && slots[column] !== before.slots[column],
  );
  const labels = runs.flatMap(([line]) => line?.slots[column] ?? []);
  const bare = lines.filter((line) => !line.slots[column] && !isLone(line) && !isTotal(line));
  const isOutline =
    depth < 2 &&
    (depth > 0 || lines.every((line) => firstColumn(line) >= column)) &&
    labels.length === runs.length &&
    bare.length > 0 &&
    runs.filter((run) => run.slice(1).some((line) => !isTotal(line))).length >= runs.length / 2 &&
    runs.every(([line]) => line?.cells.find((slot) => line.slots.indexOf(slot) > column)?.kind !== "figure") &&
    labels.every(({ kind, words }) => ["words", "date", "year"].includes(kind) && words.length > 1) &&
    (depth > 0 || unique(labels.map(({ words }) => words)).length === labels.length) &&
    lines.every(({ slots }, at) => !slots[column] || slots[column] !== lines[at - 1]?.slots[column]) &&
    bare.every(({ cells: [{ kind }] }) => kind !== "figure");
  if (!isOutline) return lines;
  const members = listMembers(runs);
  return runs.flatMap((run) => {
    const label = run[0]?.slots[column] as Slot;
    const inner = repeatLabels(run, column + 1, depth + 1);
    return inner.map((line, at) => {
      if (line.slots[column] || !members.has(run[at] as Line) || isLone(line)) return line;
      return { ...line, slots: Object.assign([...line.slots], { [column]: label }), cells: [label, ...line.cells] };
    });
  });
}
