import { compareText } from "@/lib/base/collections";

export type Edge = {
  readonly id: string;
  readonly fromId: string;
  readonly intoId: string;
  readonly state: string;
  readonly by: string;
};

const TRUST = ["person", "model", "rule"];

/**
 * The entity that each merged one now goes by. No chain of matches joins two that were found different.
 * The head is one that a source still mentions, and where it can be, the one that the others were merged into.
 */
export function findHeads(edges: readonly Edge[], isLive: (id: string) => boolean): Map<string, string> {
  const apart = edges.filter(({ state }) => state === "different");
  const same = edges
    .filter(({ state }) => state === "same")
    .sort((a, b) => TRUST.indexOf(a.by) - TRUST.indexOf(b.by) || compareText(a.id, b.id));
  const groups = new Map<string, string[]>();
  for (const { fromId, intoId } of same) {
    const [from, into] = [groups.get(fromId) ?? [fromId], groups.get(intoId) ?? [intoId]];
    const joined = [...into, ...from];
    if (from === into || apart.some((edge) => joined.includes(edge.fromId) && joined.includes(edge.intoId))) continue;
    for (const id of joined) groups.set(id, joined);
  }
  return new Map(
    [...groups].flatMap(([id, group]) => {
      const head = group.find(isLive);
      return head && head !== id ? [[id, head]] : [];
    }),
  );
}
