import { child, children, isFalse, isTrue, textOf, type XmlElement } from "../archive/xml";
import type { Area } from "../tables/write-sheet";
import type { StoredCell } from "./read-cells";
import type { VisitCells } from "./visit-cells";

/** Each set's icons, from the lowest value up. */
const SETS: readonly (readonly [RegExp, string[]])[] = [
  [/^3Symbols/, ["❌", "⚠️", "✅"]],
  [/^3(?:TrafficLights|Signs|Flags)/, ["🔴", "🟡", "🟢"]],
  [/^4TrafficLights/, ["⚫", "🔴", "🟡", "🟢"]],
  [/^3Arrows/, ["↓", "→", "↑"]],
  [/^4Arrows/, ["↓", "↘", "↗", "↑"]],
  [/^5Arrows/, ["↓", "↘", "→", "↗", "↑"]],
  [/^3Triangles/, ["▼", "▬", "▲"]],
  [/^5Quarters/, ["○", "◔", "◑", "◕", "●"]],
];

const iconsOf = (name = "3TrafficLights1"): string[] => SETS.find(([set]) => set.test(name))?.[1] ?? [];

export type IconSet = {
  readonly name?: string;
  /** Where each icon begins, the lowest too. */
  readonly steps: readonly { readonly type: string; readonly value: number; readonly isIncluded?: boolean }[];
  readonly isReversed?: boolean;
  /** Icons that were chosen one by one, in place of the set's. */
  readonly own?: readonly (string | undefined)[];
};

/** Gives each number the icon that a rule draws for it. Where that is not known, the number shows alone. */
export function applyIcons(set: XmlElement | undefined, areas: readonly Area[], visit: VisitCells): void {
  const cells: StoredCell[] = [];
  for (const area of areas) visit(area, (cell) => typeof cell.value === "number" && cells.push(cell));
  const steps = children(set, "cfvo").map((step) => ({
    type: step.attribs.type ?? "num",
    value: Number(step.attribs.val ?? (textOf(child(step, "f")) || Number.NaN)),
    isIncluded: !isFalse(step.attribs.gte),
  }));
  const own = children(set, "cfIcon").map(({ attribs }) => iconsOf(attribs.iconSet)[Number(attribs.iconId)]);
  const iconOf = chooseIcons(
    { name: set?.attribs.iconSet, steps, isReversed: isTrue(set?.attribs.reverse), own },
    cells.map(({ value }) => Number(value)),
  );
  for (const cell of cells) {
    const text = iconOf(Number(cell.value));
    if (text) cell.icon ??= { text, isAlone: isFalse(set?.attribs.showValue) };
  }
}

/** `values` are all the numbers that the rule covers, since a step may be a share of their range. */
export function chooseIcons(set: IconSet, values: readonly number[]): (value: number) => string | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  const steps = set.steps.slice(1, 5).map((step) => ({ ...step, from: findThreshold(step, sorted) }));
  if (steps.some(({ from }) => Number.isNaN(from))) return () => undefined;
  const icons = set.own?.length ? set.own : iconsOf(set.name);
  const ordered = set.isReversed ? icons.toReversed() : icons;
  return (value) =>
    ordered[steps.findLastIndex(({ from, isIncluded = true }) => value > from || (isIncluded && value === from)) + 1];
}

function findThreshold({ type, value }: IconSet["steps"][number], sorted: readonly number[]): number {
  const between = (low = 0, high = low, share = 0): number => low + (high - low) * share;
  if (type === "percent") return between(sorted[0], sorted.at(-1), value / 100);
  if (type !== "percentile") return value;
  const rank = ((sorted.length - 1) * value) / 100;
  return between(sorted[Math.floor(rank)], sorted[Math.ceil(rank)], rank % 1);
}
