import { groupBy } from "@/lib/base/collections";
import extract from "@/lib/claims/extractive/extract.thread";
import validate from "@/lib/claims/validate.thread";
import { reacherFinder } from "@/lib/truth/find-reachers";
import { settleSlot } from "@/lib/truth/settle-slot";
import { DEFAULT_POLICY } from "@/lib/truth/verdicts";
import { renderNote } from "./read-note";

export type Note = [name: string, text: string];

async function readEvidence([name, text]: Note) {
  const rendered = await renderNote(text, name);
  if ("refusal" in rendered) return [];
  const source = { name, ...rendered };
  const chunks = rendered.nodes.flatMap((node) => (node.content ? [node.content] : []));
  const { claims } = validate({ source, chunks, staged: extract({ source, chunks }) }).accepted;
  return claims.map((claim) => ({
    claim,
    testimony: { date: source.date, sourceId: name, start: claim.spans[0].start, wording: claim.wording },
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
  const findReachers = reacherFinder(claims);
  const many = new Set(
    found.flatMap(({ claim }) => (claim.predicate?.holdsOne === false ? [claim.predicate.name] : [])),
  );
  return [...groupBy(claims, ({ slot, id }) => slot ?? id).values()].flatMap((rivals) => {
    const { predicate } = rivals[0];
    const holdsOne = predicate !== null && !many.has(predicate.name);
    const { outcomes } = settleSlot(rivals, { holdsOne, policy: DEFAULT_POLICY, reachers: findReachers(rivals), asOf });
    return rivals.flatMap((claim) => (outcomes.has(claim.id) ? [{ ...claim, ...outcomes.get(claim.id) }] : []));
  });
}
