import { splitWhere, unique } from "@/lib/base/collections";
import type { Drawing } from "./drawing";
import { looksAlike } from "./drop-hidden";
import { type Box, encloses, grow, heightOf, middleOf, touches, unite, widthOf } from "./geometry";
import type { Run } from "./list-runs";
import { endsSentence } from "./split-stack";

export type Chart = { readonly box: Box; readonly labels: readonly Run[] };

const LONGEST_LABEL = 30;
const MOST_AXES = 30;

/**
 * Takes the labels of drawn charts from a page's text, in which they would make sentences and tables that say nothing
 * true. A chart is known by its axis: numbers that rise evenly, evenly spaced, beside something drawn.
 */
export function takeCharts(runs: readonly Run[], drawing: Drawing): { runs: readonly Run[]; charts: Chart[] } {
  const charts: Chart[] = [];
  let rest = runs;
  if (drawing.shapes.length === 0) return { runs, charts };
  for (const isUpright of [true, false]) {
    for (const ticks of listAxes(rest, isUpright).slice(0, MOST_AXES)) {
      const plot = ticks.every((tick) => rest.includes(tick)) ? findPlot(ticks, isUpright, drawing) : null;
      const size = ticks[0]?.size ?? 0;
      if (
        !plot ||
        isTable(
          ticks,
          rest.filter(({ box }) => touches(box, plot)),
          isUpright,
        )
      )
        continue;
      const labels = rest.filter(({ box, text }) => {
        const isLabel = text.length <= LONGEST_LABEL && !endsSentence(text);
        return encloses(grow(plot, size), box) || (isLabel && touches(grow(plot, size * 3, size * 1.8), box));
      });
      const taken = new Set(labels);
      rest = rest.filter((run) => !taken.has(run));
      charts.push({ box: grow(unite([plot, ...labels.map(({ box }) => box)]), size / 2), labels });
    }
  }
  return { runs: rest, charts };
}

function readTick(text: string): number {
  const digits = /^\p{Sc}?([-−]?\d[\d,. ]*) ?[%kKMm]?$/u.exec(text)?.[1];
  return digits
    ? Number(
        digits
          .replace("−", "-")
          .replace(/[, ](?=\d{3}\b)/g, "")
          .replace(",", "."),
      )
    : Number.NaN;
}

/** Each from its least number. Those of an upright axis end at one edge, and those of a level one share a baseline. */
function listAxes(runs: readonly Run[], isUpright: boolean): Run[][] {
  const placeOf = ({ box }: Run): number => (isUpright ? -middleOf(box).y : middleOf(box).x);
  const edgeOf = ({ box }: Run): number => (isUpright ? box.right : box.bottom);
  const numbers = runs.filter(({ text }) => !Number.isNaN(readTick(text))).sort((a, b) => edgeOf(a) - edgeOf(b));
  const aligned = splitWhere(numbers, (run, before) => edgeOf(run) - edgeOf(before) > (isUpright ? run.size * 0.7 : 1));
  return aligned.flatMap((line) => {
    const sorted = line.sort((a, b) => placeOf(a) - placeOf(b));
    const steps = sorted.slice(1).map((to, at) => {
      const from = sorted[at] as Run;
      return { from, to, rise: readTick(to.text) - readTick(from.text), gap: placeOf(to) - placeOf(from) };
    });
    return splitWhere(
      steps,
      (step, before) => Math.abs(step.rise - before.rise) > 1e-6 || Math.abs(step.gap - before.gap) > 1.5,
    )
      .filter((even) => even.length > 2 && even.every(({ rise }) => rise > 0))
      .map((even) => unique(even.flatMap(({ from, to }) => [from, to])));
  });
}

/** The axis, with all that is drawn to its right or above it, if any of that is a bar, a line or a point. */
function findPlot(ticks: readonly Run[], isUpright: boolean, { shapes, rules }: Drawing): Box | null {
  const axis = unite(ticks.map(({ box }) => box));
  const slack = (ticks[0]?.size ?? 0) * 2;
  const band = isUpright ? { ...grow(axis, slack), right: Infinity } : { ...grow(axis, slack), top: -Infinity };
  const [near, far] = isUpright
    ? [(box: Box) => box.left - axis.right, (box: Box) => box.right - axis.right]
    : [(box: Box) => axis.top - box.bottom, (box: Box) => axis.top - box.top];
  const marks = [...shapes, ...rules].filter(({ box, colour }) => encloses(band, box) && !looksAlike(colour));
  const step = (isUpright ? heightOf(axis) : widthOf(axis) / 3) * 0.5;
  let reach = 0;
  const drawn = marks
    .sort((a, b) => near(a.box) - near(b.box))
    .filter(({ box }) => {
      if (near(box) > reach + (isUpright ? step : slack)) return false;
      reach = Math.max(reach, far(box));
      return true;
    });
  const plotted = drawn.filter((mark) => "kind" in mark && (mark.kind !== "outline" || mark.isSlanted));
  const extents = new Set(
    plotted.map(
      ({ box }) => Math.round(far(box) - near(box)) * 10_000 + Math.round(isUpright ? heightOf(box) : widthOf(box)),
    ),
  );
  // Shaded rows and cells are all alike.
  const isPlot = extents.size > 1 || plotted.some((mark) => "kind" in mark && mark.kind === "trail");
  return isPlot && reach > slack * 2 ? unite([axis, ...drawn.map(({ box }) => box)]) : null;
}

/** A table's years or numbers each have cells in line with them. */
function isTable(ticks: readonly Run[], inside: readonly Run[], isUpright: boolean): boolean {
  const isInLine = (tick: Run, run: Run): boolean =>
    isUpright
      ? Math.abs(run.box.bottom - tick.box.bottom) < 1
      : run.box.left < tick.box.right && tick.box.left < run.box.right;
  const followed = ticks.filter((tick) => inside.some((run) => run !== tick && isInLine(tick, run)));
  return (
    followed.length > ticks.length * 0.75 || inside.filter(({ text }) => text.length > LONGEST_LABEL * 2).length > 1
  );
}
