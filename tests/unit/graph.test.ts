import { expect, test } from "vitest";
import { chooseView } from "@/lib/wiki/graph/choose-view";
import { CELL, layOutGraph } from "@/lib/wiki/graph/lay-out-graph";

const nodes = Array.from({ length: 1000 }, (_, at) => ({
  id: `${at}`,
  slug: `${at}`,
  title: `Subject ${at}`,
  type: "concept",
}));
const edges = nodes.flatMap((_, at) =>
  [2, 3, 7].map((share) => ({
    fromId: `${at}`,
    toId: `${Math.floor(at / share ** 3)}`,
    label: share === 2 ? "uses" : null,
  })),
);

test.each([
  ["overview", undefined],
  ["neighbours", nodes[0]],
])("the %s of a thousand entities is a few dozen, and no label covers another", (_view, centre) => {
  const view = chooseView(nodes, edges, centre);
  expect([
    view.nodes.length > 20,
    view.nodes.length <= 40,
    view.edges.length <= 90,
    view.nodes.some(({ id }) => id === "0"),
  ]).toEqual([true, true, true, true]);
  const places = [...layOutGraph(view).places.values()];
  const overlaps = places.flatMap((a, at) =>
    places.slice(at + 1).filter((b) => Math.abs(a.x - b.x) < CELL.width - 1 && Math.abs(a.y - b.y) < CELL.height - 1),
  );
  expect(overlaps).toEqual([]);
});
