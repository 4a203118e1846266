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

/** Gives each number the icon that a rule draws for it. Where that is not known, the number shows alone. */
export function applyIcons(set: XmlElement | undefined, areas: readonly Area[], visit: VisitCells): void {
  const cells: StoredCell[] = [];
  for (const area of areas) visit(area, (cell) => typeof cell.value === "number" && cells.push(cell));
  const values = cells.map(({ value }) => Number(value)).sort((a, b) => a - b);
  const steps = children(set, "cfvo")
    .slice(1, 5)
    .map((step) => ({ from: findThreshold(step, values), isIncluded: !isFalse(step.attribs.gte) }));
  if (steps.some(({ from }) => Number.isNaN(from))) return;
  const own = children(set, "cfIcon").map(({ attribs }) => iconsOf(attribs.iconSet)[Number(attribs.iconId)]);
  const icons = own.length > 0 ? own : iconsOf(set?.attribs.iconSet);
  const ordered = isTrue(set?.attribs.reverse) ? icons.toReversed() : icons;
  for (const cell of cells) {
    const value = Number(cell.value);
    const icon =
      ordered[steps.findLastIndex(({ from, isIncluded }) => value > from || (isIncluded && value === from)) + 1];
    if (icon) cell.icon ??= { text: icon, isAlone: isFalse(set?.attribs.showValue) };
  }
}

function findThreshold(step: XmlElement, sorted: readonly number[]): number {
  const given = Number(step.attribs.val ?? (textOf(child(step, "f")) || Number.NaN));
  const between = (low = 0, high = low, share = 0): number => low + (high - low) * share;
  if (step.attribs.type === "percent") return between(sorted[0], sorted.at(-1), given / 100);
  if (step.attribs.type !== "percentile") return given;
  const rank = ((sorted.length - 1) * given) / 100;
  return between(sorted[Math.floor(rank)], sorted[Math.ceil(rank)], rank % 1);
}
