import { groupBy } from "@/lib/base/collections";
import type { Tx } from "@/lib/platform/db";
import type { ClaimKind } from "./candidate";
import { LIVE_EVIDENCE } from "./live-evidence";
import type { Wording } from "./wording";

export type Evidence = {
  readonly sourceId: string;
  readonly sourceName: string;
  readonly authority: number;
  readonly start: number;
  readonly end: number;
  readonly quote: string;
  readonly date: string | null;
  readonly wording: Wording;
  readonly subjectIds: string[];
  readonly personIds: string[];
};

export type Claim = {
  readonly id: string;
  readonly kind: ClaimKind;
  readonly subjectId: string;
  readonly predicate: string | null;
  readonly objectId: string | null;
  readonly slot: string | null;
  /** When Ibid first read it, in UTC. */
  readonly learntAt: string;
  /** From sources that still count, oldest first. The first piece gives the claim its words. */
  readonly evidence: [Evidence, ...Evidence[]];
};

/** The claims among `ids` that still have evidence, in an order that does not depend on when they arrived. */
export async function loadClaims(
  tx: Tx,
  spaceId: string,
  ids: readonly string[],
  evidence = LIVE_EVIDENCE,
): Promise<Claim[]> {
  const rows = await tx.$queryRaw<{ claim: Omit<Claim, "evidence">; evidence: Evidence }[]>`
    SELECT
      json_build_object('id', c.id, 'kind', c.kind, 'subjectId', c."subjectId", 'predicate', c.predicate,
        'objectId', c."objectId", 'slot', c.slot, 'learntAt', to_char(c."learntAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')) AS claim,
      json_build_object('sourceId', e."sourceId", 'sourceName', e."sourceName", 'authority', e.authority, 'start', e.start, 'end', e."end", 'quote', e.quote,
        'date', e.date, 'wording', e.wording, 'subjectIds', e."subjectIds", 'personIds', e."personIds") AS evidence
    FROM "Claim" c
    JOIN ${evidence} e ON e."spaceId" = c."spaceId" AND e."claimId" = c.id
    WHERE c."spaceId" = ${spaceId} AND c.id = ANY(${ids}::text[])
    ORDER BY e.date COLLATE "C" NULLS LAST, e."sourceName" COLLATE "C", e."contentHash", e.start, c.id`;
  return [...groupBy(rows, ({ claim }) => claim.id).values()].map(([first, ...more]) => ({
    ...first.claim,
    evidence: withoutRepeats([first.evidence, ...more.map(({ evidence }) => evidence)]),
  }));
}

/** A message counts once, however many replies quote it: in its own words if the space has them, else in the first quote. */
function withoutRepeats(all: Claim["evidence"]): Claim["evidence"] {
  const [own, ...more] = all.filter(({ wording }) => !wording.repeated);
  return own ? [own, ...more] : [all[0]];
}
