import { isPresent, unique } from "@/lib/base/collections";
import { isMerged, kindOfColumn, type Line, SAMPLE, type Slot, type Slots } from "./line";

/** For each column, the header's cells that name it, from the top tier down. */
export function nameColumns(header: readonly Line[], body: readonly Line[]): Slot[][] {
  const width = header.reduce((most, { slots }) => Math.max(most, slots.length), 0);
  const tiers: Slots[] = [];
  for (const [at, line] of header.entries()) {
    const below = header.slice(at + 1);
    // A file that can merge cells has said how far each name reaches.
    const isExact = below.length === 0 || isMerged(line);
    tiers.push(isExact ? line.slots : (spreadByPattern(line, below) ?? spreadRight(line, below, tiers.at(-1), body)));
  }
  return Array.from({ length: width }, (_, column) => unique(tiers.map((tier) => tier[column]).filter(isPresent)));
}

/** Where the names below come round again, each round has the one name above it, wherever in the round that is typed. */
function spreadByPattern({ slots }: Line, [below]: readonly Line[]): Slots | null {
  const names = Array.from(below?.slots ?? [], (slot, at) => (slot === below?.slots[at - 1] ? undefined : slot?.words));
  const opener = names.find((name, at) => name && names.includes(name, at + 1));
  const starts = opener ? names.flatMap((name, column) => (name === opener ? [column] : [])) : [];
  const [first, second] = starts;
  if (first === undefined || second === undefined) return null;
  const spread = [...slots];
  for (const [at, start] of starts.entries()) {
    const end = starts[at + 1] ?? start + second - first;
    const columns = Array.from({ length: end - start }, (_, offset) => start + offset);
    // A name with none below it belongs to its own column alone.
    const named = columns.filter((column) => below?.slots[column] || !slots[column]);
    const own = named.flatMap((column) => slots[column] ?? []);
    if (own.length !== 1) return null;
    for (const column of named) spread[column] = own[0];
  }
  return spread;
}

/** A name reaches right, over the columns that have one only lower down. */
function spreadRight({ slots }: Line, below: readonly Line[], above: Slots = [], body: readonly Line[]): Slots {
  const isNamedBelow = (column: number): boolean => below.some((line) => line.slots[column]);
  const width = Math.max(...below.map((line) => line.slots.length), slots.length);
  const corner = below.at(-1)?.slots.findIndex(Boolean) ?? 0;
  const isOverLabels = kindOfColumn(body.slice(0, SAMPLE), corner) === "words";
  const isOverValues = kindOfColumn(body.slice(0, SAMPLE), corner + 1) === "figure";
  const spread: (Slot | undefined)[] = [];
  // Accounts set their one period at the right-hand edge, over all the figures.
  const [only, ...others] = slots.filter((slot, column) => slot && isNamedBelow(column));
  const isPeriod = only && others.length === 0 && slots[width - 1] === only && /\b\d{4}\b/.test(only.words);
  if (isPeriod) return Array.from({ length: width }, (_, column) => (isNamedBelow(column) ? only : slots[column]));
  for (let column = 0; column < width; column++) {
    const reaches =
      isNamedBelow(column) &&
      isNamedBelow(column - 1) &&
      above[column] === above[column - 1] &&
      !(column - 1 === corner && isOverLabels && isOverValues);
    spread[column] = slots[column] ?? (reaches ? spread[column - 1] : undefined);
  }
  return spread;
}
