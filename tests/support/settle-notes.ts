import { groupBy } from "@/lib/base/collections";
import { dayOf, orderOf } from "@/lib/documents/said";
import rule from "@/lib/truth/rule.thread";
import { readChunks, renderNote } from "./read-note";

export type Note = [name: string, text: string];

async function readEvidence([name, text]: Note) {
  const rendered = await renderNote(text, name);
  if ("refusal" in rendered) return [];
  const source = { name, ...rendered };
  const chunks = rendered.nodes.flatMap((node) => (node.content ? [node.content] : []));
  const { claims } = readChunks(source, chunks).accepted;
  return claims.map((claim) => ({
    claim,
    testimony: {
      date: dayOf(claim.spans[0].said, source.date),
      sourceId: name,
      start: claim.spans[0].start,
      wording: { ...claim.wording, order: orderOf(claim.spans[0].said), holdsOne: claim.predicate?.holdsOne },
    },
  }));
}

/** Notes in, settled claims out, as the extractive compiler gives them, without a database. A note's name is its id. */
export async function settleNotes(notes: readonly Note[], asOf?: string) {
  const found = (await Promise.all(notes.map(readEvidence))).flat();
  const claims = [...groupBy(found, ({ claim }) => claim.id).values()].map((pieces) => ({
    ...pieces[0].claim,
    text: pieces[0].claim.wording.text,
    evidence: pieces.map(({ testimony }) => testimony),
  }));
  const { outcomes } = rule({
    claims: claims.map((claim) => ({ ...claim, predicate: claim.predicate?.name ?? null })),
    asOf,
  });
  return claims.flatMap((claim) => (outcomes.has(claim.id) ? [{ ...claim, ...outcomes.get(claim.id) }] : []));
}
