import { groupBy, uniqueBy } from "@/lib/base/collections";
import type { PageLink } from "../read/page";

/** More than these cannot be read at once, however large the space. */
const MAX_NODES = { overview: 40, around: 28 };
const EDGES_PER_NODE = 2;

export type GraphNode = PageLink & { readonly id: string };
/** `label` is the predicate of a relation, and null for a mere mention. */
export type GraphEdge = { readonly fromId: string; readonly toId: string; readonly label: string | null };
export type GraphView = {
  readonly nodes: (GraphNode & { readonly degree: number })[];
  readonly edges: GraphEdge[];
  readonly centreId: string | null;
  /** How many there were to choose from. */
  readonly total: number;
};

/** `edges` have relations first, and of two between one pair the first is kept. */
export function chooseView(all: readonly GraphNode[], allEdges: readonly GraphEdge[], centre?: GraphNode): GraphView {
  const known = new Set(all.map(({ id }) => id));
  const edges = uniqueBy(
    allEdges.filter(({ fromId, toId }) => fromId !== toId && known.has(fromId) && known.has(toId)),
    ({ fromId, toId }) => [fromId, toId].sort().join(),
  );
  const ends = groupBy(
    edges.flatMap((edge) => [
      { id: edge.fromId, other: edge.toId, edge },
      { id: edge.toId, other: edge.fromId, edge },
    ]),
    ({ id }) => id,
  );
  const degreeOf = (id: string): number => ends.get(id)?.length ?? 0;
  const toCentre = new Map((ends.get(centre?.id ?? "") ?? []).map(({ other, edge }) => [other, edge]));
  const merit = (id: string): number => degreeOf(id) + (id === centre?.id ? 2e6 : toCentre.get(id)?.label ? 1e6 : 0);
  const candidates = all
    .filter(({ id }) => !centre || id === centre.id || toCentre.has(id))
    .sort((a, b) => merit(b.id) - merit(a.id));
  const chosen = candidates.slice(0, MAX_NODES[centre ? "around" : "overview"]);
  const shown = new Set(chosen.map(({ id }) => id));
  // Each node keeps its relations and its rarest neighbours, since a line to a hub says least.
  const kept = chosen.flatMap(({ id }) => {
    const own = (ends.get(id) ?? []).filter(({ other }) => shown.has(other));
    if (centre) return id === centre.id ? own : own.filter(({ edge }) => edge.label).slice(0, EDGES_PER_NODE);
    return own
      .sort((a, b) => Number(!a.edge.label) - Number(!b.edge.label) || degreeOf(a.other) - degreeOf(b.other))
      .slice(0, EDGES_PER_NODE);
  });
  return {
    nodes: chosen.map((node) => ({ ...node, degree: degreeOf(node.id) })),
    edges: [...new Set(kept.map(({ edge }) => edge))],
    centreId: centre?.id ?? null,
    total: candidates.length,
  };
}
