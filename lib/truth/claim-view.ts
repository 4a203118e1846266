import { isPresent, unique } from "@/lib/base/collections";
import type { Place } from "@/lib/base/places";
import type { ClaimKind } from "@/lib/claims/candidate";
import { entityId } from "@/lib/claims/entity-id";
import { glossDays } from "@/lib/claims/gloss-days";
import type { Wording } from "@/lib/claims/wording";
import { db } from "@/lib/platform/db";
import { listCurrentItems } from "./corrected-items";
import { listLater } from "./later/list-later";
import type { SettledClaim } from "./load-settled";
import type { Outcome, Spell } from "./ruling";

export type EvidenceView = {
  readonly sourceId: string;
  readonly sourceName: string;
  readonly date: string | null;
  readonly quote: string;
  /** The quote as plain text. */
  readonly excerpt: string;
  readonly start: number;
  readonly end: number;
  readonly speaker: string | null;
  readonly place: Place | null;
};

type Optional =
  | "subject"
  | "predicate"
  | "value"
  | "objectId"
  | "owner"
  | "ownerId"
  | "due"
  | "rationale"
  | "supersededBy"
  | "amendedBy";

export type ClaimView = Pick<Outcome, "status" | "validFrom" | "validTo"> &
  Record<Optional, string | null> & {
    readonly id: string;
    readonly kind: ClaimKind;
    readonly text: string;
    readonly subjectId: string;
    readonly spells: Spell[];
    readonly learntAt: string;
    /** A person corrected it, or ruled against it. */
    readonly overruled: boolean;
    /** Later claims that may have changed it, and that nobody has judged. */
    readonly laterIds: string[];
    /** The title of the item that it was said under. */
    readonly item: string | null;
    readonly items: string[] | null;
    /** The days that words such as "yesterday" meant. */
    readonly dates: NonNullable<Wording["dates"]>;
    readonly evidence: EvidenceView[];
  };

/** Subjects and owners go by the names that they have after merges. An action's value is how it stands. */
export async function viewClaims(
  spaceId: string,
  claims: readonly SettledClaim[],
  asOf?: string,
): Promise<ClaimView[]> {
  const ownerIdOf = ({ wording }: SettledClaim): string | null =>
    wording.owner ? entityId(wording.owner, "person") : null;
  const ids = unique(claims.flatMap((claim) => [claim.subjectId, claim.objectId, ownerIdOf(claim)]).filter(isPresent));
  const rows = await db().$queryRaw<{ id: string; headId: string; name: string }[]>`
    SELECT n.id, n."headId", head.name FROM "Entity" n JOIN "Entity" head ON head."spaceId" = n."spaceId" AND head.id = n."headId"
    WHERE n."spaceId" = ${spaceId} AND n.id = ANY(${ids}::text[])`;
  const heads = new Map<string | null, (typeof rows)[number]>(rows.map((row) => [row.id, row]));
  const later = await listLater(
    spaceId,
    claims.flatMap(({ id, wording }) => (wording.passage ? id : [])),
    asOf,
  );
  return claims.map((claim) => {
    const { id, kind, subjectId, predicate, status, validFrom, validTo, learntAt, wording } = claim;
    const { value = null, due = null, rationale = null } = wording;
    const dates = (wording.dates ?? []).map(({ words, day }) => ({ words, day }));
    const text = glossDays(wording);
    const owner = heads.get(ownerIdOf(claim));
    const lines = listCurrentItems(claim);
    const items = wording.items ?? (lines.length > 0 ? lines : null);
    return {
      ...{
        id,
        kind,
        text,
        subjectId,
        subject: heads.get(subjectId)?.name ?? null,
        predicate,
        value: claim.progress ?? value,
      },
      ...{
        objectId: heads.get(claim.objectId)?.headId ?? null,
        status,
        validFrom,
        validTo,
        spells: claim.spells ?? [],
        learntAt,
      },
      ...{
        supersededBy: claim.supersededBy ?? null,
        amendedBy: claim.amendedBy?.at(-1) ?? null,
        overruled: claim.overruled ?? false,
      },
      ...{ owner: owner?.name ?? wording.owner ?? null, ownerId: owner?.headId ?? null, due, rationale, items, dates },
      laterIds: later.get(id)?.map((one) => one.id) ?? [],
      item: wording.section ?? null,
      evidence: claim.evidence.map(
        ({ sourceId, sourceName, date, quote, start, end, wording: { excerpt, speaker = null, place = null } }) => {
          return { sourceId, sourceName, date, quote, excerpt, start, end, speaker, place };
        },
      ),
    };
  });
}
