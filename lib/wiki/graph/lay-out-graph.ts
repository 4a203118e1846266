import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { GraphView } from "./choose-view";

/** Each node gets a cell of a grid to itself, so no two labels can overlap. */
export const CELL = { width: 150, height: 62 };
const MAX_COLUMNS = 6;

export type Layout = {
  readonly width: number;
  readonly height: number;
  readonly places: Map<string, { x: number; y: number }>;
};

/** The same view always gives the same picture. */
export function layOutGraph({ nodes, edges, centreId }: GraphView): Layout {
  const bodies: (SimulationNodeDatum & { id: string })[] = nodes.map(({ id }) =>
    id === centreId ? { id, fx: 0, fy: 0 } : { id },
  );
  forceSimulation(bodies)
    .force(
      "link",
      forceLink(edges.map(({ fromId, toId }) => ({ source: fromId, target: toId })))
        .id((body) => (body as { id: string }).id)
        .distance(70),
    )
    .force("apart", forceManyBody().strength(-220))
    .force("room", forceCollide(28))
    .force("x", forceX().strength(0.09))
    .force("y", forceY().strength(0.09))
    .stop()
    .tick(300);
  const columns = Math.min(MAX_COLUMNS, Math.max(3, Math.ceil(Math.sqrt(nodes.length * 1.5))));
  const rows = Math.max(3, Math.ceil((nodes.length * 2) / columns));
  const reach = (axis: "x" | "y"): number => Math.max(1, ...bodies.map((body) => Math.abs(body[axis] ?? 0)));
  const [width, height] = [columns * CELL.width, rows * CELL.height];
  // Odd rows are shifted by half a cell, which keeps lines off the labels between their ends.
  const free = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns - (row % 2) }, (_, column) => ({
      x: (column + 0.5 + (row % 2) / 2) * CELL.width,
      y: (row + 0.4) * CELL.height,
    })),
  ).flat();
  const places = new Map(
    bodies.map(({ id, x = 0, y = 0 }) => {
      const wanted = { x: (width / 2) * (1 + (0.85 * x) / reach("x")), y: (height / 2) * (1 + (0.9 * y) / reach("y")) };
      const away = (cell: typeof wanted): number => Math.hypot(cell.x - wanted.x, cell.y - wanted.y);
      return [id, free.sort((a, b) => away(b) - away(a)).pop() ?? wanted];
    }),
  );
  return { width, height, places };
}
