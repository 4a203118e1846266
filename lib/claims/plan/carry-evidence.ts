import { groupBy } from "@/lib/base/collections";
import type { Paragraph } from "@/lib/documents/paragraph";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import type { Wording } from "../wording";

export type Handover = {
  readonly sourceId: string;
  readonly before: string;
  readonly planId: string;
  readonly revisionId: string;
};

const OPENING = 5;

/**
 * For a new revision that could not be read in full: gives its plan the old evidence whose sentences it still
 * has word for word. What was changed or removed goes, and nothing else does.
 */
export async function carryEvidence(
  tx: Tx,
  spaceId: string,
  { sourceId, before, planId, revisionId }: Handover,
): Promise<void> {
  const { text, nodes } = await tx.revision.findUniqueOrThrow({
    where: { spaceId_id: { spaceId, id: revisionId } },
    select: { text: true, nodes: { where: { kind: "chunk" }, select: { content: true } } },
  });
  const sentences = nodes.flatMap(({ content }) => content as Paragraph[]).flatMap((paragraph) => paragraph.sentences);
  const byOpening = groupBy(sentences, ({ start }) => text.slice(start, start + OPENING));
  const ends = new Set(sentences.map(({ end }) => end));
  const old = { spaceId, sourceId, planId: before };
  const carried = (await tx.evidence.findMany({ where: old })).flatMap((piece) => {
    const [before = "", after = ""] = (piece.wording as Wording).around ?? [];
    const quote = before + piece.quote + after;
    const found = byOpening
      .get(quote.slice(0, OPENING))
      ?.find(({ start }) => ends.has(start + quote.length) && text.startsWith(quote, start));
    if (!found) return [];
    return [
      {
        ...piece,
        planId,
        revisionId,
        start: found.start + before.length,
        end: found.start + quote.length - after.length,
        wording: { ...(piece.wording as object), place: found.place },
      },
    ];
  });
  await insertRows(tx, "Evidence", carried);
  const named = new Set(
    carried.flatMap(({ subjectIds, personIds, own }) => [subjectIds, personIds, ...Object.values(own ?? {})].flat()),
  );
  const mentions = await tx.mention.findMany({ where: old });
  await insertRows(
    tx,
    "Mention",
    mentions.filter(({ entityId }) => named.has(entityId)).map((mention) => ({ ...mention, planId })),
  );
}
